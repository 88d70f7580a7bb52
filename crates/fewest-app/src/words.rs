//! Numbers and limits, for people and for JSON.

use std::fmt::Display;

use fewest::{Limit, Proof};
use fewest_puzzles::text::{joined, quoted};
use fewest_puzzles::{AnyPuzzle, Count};

/// `1,234,567`.
pub fn grouped(number: impl Display) -> String {
    joined(number.to_string().as_bytes().rchunks(3).rev().map(String::from_utf8_lossy), ",")
}

/// `1 state`, `1,234 states`.
pub fn amount(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// `1.50 GiB`.
pub fn bytes(bytes: u64) -> String {
    humansize::format_size(bytes, humansize::BINARY)
}

/// A number of states, in powers of ten if it is very long.
pub fn count(count: &Count) -> String {
    let digits = count.states.to_string();
    let number = match digits.len() {
        ..=30 => grouped(digits),
        length => format!("about {}.{} × 10^{}", &digits[..1], &digits[1..3], length - 1),
    };
    format!("{}{number}", if count.is_exact { "" } else { "at most " })
}

/// The rotations that are not among the puzzle's moves, if there are any.
pub(crate) fn left_out(puzzle: &AnyPuzzle) -> Option<String> {
    let names = joined(puzzle.left_out().iter().map(quoted), ", ");
    (!names.is_empty()).then(|| format!("{names}, as turns of the whole puzzle; --moves can name them"))
}

/// Why there is no solution.
pub(crate) fn proof(puzzle: &AnyPuzzle, proof: &Proof) -> String {
    match left_out(puzzle) {
        Some(rotations) => format!("{proof}. Left out: {rotations}"),
        None => proof.to_string(),
    }
}

/// What stopped a search.
pub fn limit(limit: &Limit) -> String {
    match limit {
        Limit::Memory { needed, budget } if needed > budget => {
            format!(
                "out of memory: the next step needs {}, and the search may use {}",
                bytes(*needed),
                bytes(*budget)
            )
        }
        Limit::Memory { .. } => "out of memory: the system gives no more".to_owned(),
        Limit::States { most } => format!("the search can hold no more than {}", amount(most, "state")),
        other => other.to_string(),
    }
}

/// The same in a word, for JSON.
pub(crate) fn limit_name(limit: &Limit) -> &'static str {
    match limit {
        Limit::Depth => "depth",
        Limit::Time => "time",
        Limit::Memory { .. } => "memory",
        Limit::States { .. } => "states",
        Limit::Cancelled => "interrupted",
        _ => "disk",
    }
}

/// ` (htm metric)`, or nothing where there is no choice.
pub(crate) fn in_metric(metric: Option<&str>) -> String {
    metric.map(|metric| format!(" ({metric} metric)")).unwrap_or_default()
}
