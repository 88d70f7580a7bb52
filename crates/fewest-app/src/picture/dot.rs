//! The state graph for Graphviz.

use std::collections::HashSet;

use fewest::Options;
use fewest_puzzles::text::{joined, message, printable};
use fewest_puzzles::{AnyPuzzle, Error, Node, Route, StateGraph};

use super::subject::Subject;
use crate::ending::Failure;

const MOST_STATES: usize = 5000;

/// A DOT string. Graphviz reads `\N` and `&amp;` in labels, so those are escaped too.
fn quoted(text: &str) -> String {
    format!("\"{}\"", printable(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;"))
}

fn too_large() -> Failure {
    let error = Error::new(message!("picture-graph-too-large", most = MOST_STATES));
    error.help(message!("picture-draw-first-layers")).into()
}

/// Fails if the graph within the depth limit is too large.
pub fn check(puzzle: &AnyPuzzle, options: &Options) -> Result<(), Failure> {
    StateGraph::of(puzzle.search(), None, MOST_STATES, options)?.map(drop).ok_or_else(too_large)
}

/// The whole graph if it is small, or else its layers as far as the search went. After a limit,
/// as many of those as fit.
fn graph_of(subject: &Subject, puzzle: &AnyPuzzle, options: &Options) -> Result<StateGraph, Failure> {
    // So few states take no time worth limiting.
    let mut options = options.clone();
    options.time_limit = None;
    options.cancel = None;
    let is_stopped = matches!(subject, Subject::Stopped { .. } | Subject::Census { is_stopped: true, .. });
    if !is_stopped && let Some(graph) = StateGraph::of(puzzle.search(), None, MOST_STATES, &options)? {
        return Ok(graph);
    }
    let mut depth = subject.last_depth().ok_or_else(too_large)?;
    loop {
        options.max_depth = Some(depth);
        match StateGraph::of(puzzle.search(), None, MOST_STATES, &options)? {
            Some(graph) => return Ok(graph),
            None if is_stopped && depth > 0 => depth = depth.min(MOST_STATES as u64) * 3 / 4,
            None => return Err(too_large()),
        }
    }
}

/// The states along a route, and each of its steps as a state and its move.
fn trace(puzzle: &AnyPuzzle, nodes: &[Node], route: &Route) -> (HashSet<usize>, HashSet<(usize, u32)>) {
    let mut on_path = HashSet::new();
    let mut steps = HashSet::new();
    let start = puzzle.write_state(&route.start);
    let mut at = nodes.iter().position(|node| puzzle.write_state(&node.state) == start);
    on_path.extend(at);
    for &wanted in &route.moves {
        let Some(from) = at else { break };
        steps.insert((from, wanted));
        at = nodes[from].moves.iter().find(|&&(id, _)| id == wanted).map(|&(_, to)| to);
        on_path.extend(at);
    }
    (on_path, steps)
}

pub fn write(subject: &Subject, puzzle: &AnyPuzzle, options: &Options) -> Result<String, Failure> {
    let StateGraph { nodes, .. } = graph_of(subject, puzzle, options)?;
    let (on_path, steps) = subject.route().map(|route| trace(puzzle, &nodes, route)).unwrap_or_default();
    let mut lines = vec![
        format!("digraph {} {{", quoted(&puzzle.about().title.to_string())),
        "  rankdir=LR;".to_owned(),
        "  node [shape=box, style=\"rounded,filled\", fillcolor=\"#e8ecf1\", fontname=\"sans-serif\"];"
            .to_owned(),
        "  edge [color=\"#99a2b0\", fontname=\"sans-serif\", fontsize=10];".to_owned(),
    ];
    let remarks = subject.remarks();
    if !remarks.is_empty() {
        lines.push(format!("  label={};", quoted(&joined(remarks, "; "))));
    }
    for (index, node) in nodes.iter().enumerate() {
        let goal = if puzzle.search().is_goal(&node.state) { ", peripheries=2" } else { "" };
        let lit = if on_path.contains(&index) { ", fillcolor=\"#f09060\"" } else { "" };
        lines.push(format!("  {index} [label={}{goal}{lit}];", quoted(&puzzle.write_state(&node.state))));
        for &(id, to) in node.moves.iter().filter(|&&(_, to)| to != index) {
            let style = match () {
                () if steps.contains(&(index, id)) => ", color=\"#d55e00\", penwidth=3",
                () if nodes[to].depth <= node.depth => ", constraint=false, style=dotted",
                () => "",
            };
            lines.push(format!("  {index} -> {to} [label={}{style}];", quoted(&puzzle.move_name(id))));
        }
    }
    Ok(lines.join("\n") + "\n}\n")
}
