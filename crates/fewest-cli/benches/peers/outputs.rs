//! Reads each contender's answer from its output, in a form that can be compared.

use serde_json::Value;

use crate::inputs;

fn numbers(values: impl Iterator<Item = u64>) -> String {
    inputs::spaced(values.map(|value| value as usize))
}

fn objects(output: &str) -> impl Iterator<Item = Value> {
    output.lines().filter_map(|line| serde_json::from_str(line).ok())
}

pub fn layers(output: &str) -> String {
    numbers(
        objects(output)
            .filter_map(|census| census["layers"].as_array().cloned())
            .flatten()
            .filter_map(|size| size.as_u64()),
    )
}

pub fn depth(output: &str) -> String {
    (layers(output).split(' ').count() - 1).to_string()
}

pub fn lengths(output: &str) -> String {
    numbers(objects(output).filter_map(|solution| solution["length"].as_u64()))
}

/// -1 for a start that has no solution.
pub fn lengths_or_none(output: &str) -> String {
    let length = |answer: Value| answer["length"].as_i64().unwrap_or(-1).to_string();
    objects(output).map(length).collect::<Vec<_>>().join(" ")
}

pub fn words(output: &str) -> String {
    output.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn first_line(output: &str) -> String {
    output.lines().next().unwrap_or_default().to_owned()
}

pub fn whole(output: &str) -> String {
    output.trim_end().to_owned()
}

/// Under symmetry, `cnt` is of classes and `scnt` of states.
pub fn twsearch_layers(output: &str) -> String {
    let size = |line: &str| line.rsplit_once("cnt ")?.1.split(' ').next()?.parse().ok();
    numbers(output.lines().filter(|line| line.starts_with("Dist ")).filter_map(size).filter(|&size| size > 0))
}

/// For a census whose peer is a yardstick of another size: each must find its own known total.
pub fn has_total<const STATES: u64>(output: &str) -> String {
    let is_right = objects(output).any(|census| census["total"] == STATES);
    if is_right { "the known total".to_owned() } else { String::new() }
}

/// Its threads may each find a solution, so the line begins with any count.
pub fn twsearch_lengths(output: &str) -> String {
    numbers(
        output.lines().filter_map(|line| line.split_once(" max depth ")?.1.split(' ').next()?.parse().ok()),
    )
}

/// A line is a start's number, its time, its length and its moves.
pub fn vcube_lengths(output: &str) -> String {
    numbers(output.lines().filter_map(|line| line.split(' ').nth(2)?.parse().ok()))
}

/// `UL3` is four moves.
pub fn slidy_lengths(output: &str) -> String {
    numbers(output.lines().map(|line| {
        line.split(['U', 'D', 'L', 'R']).skip(1).map(|count| count.trim().parse().unwrap_or(1)).sum()
    }))
}

/// Its last lines for a level are `Moves: N` and `Pushes: N`.
pub fn numbers_after(output: &str, label: &str) -> String {
    numbers(output.lines().filter_map(|line| line.strip_prefix(label)?.trim().parse().ok()))
}
