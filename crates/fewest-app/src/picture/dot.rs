//! The state graph for Graphviz.

use std::collections::HashSet;

use fewest::Options;
use fewest_puzzles::text::printable;
use fewest_puzzles::{AnyPuzzle, Error, Graph};

use super::Subject;
use crate::ending::Failure;

const MOST_STATES: usize = 5000;

/// A DOT string. Graphviz reads `\N` and `&amp;` in labels, so those are escaped too.
fn quoted(text: &str) -> String {
    format!("\"{}\"", printable(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;"))
}

pub fn write(subject: &Subject<'_>, puzzle: &dyn AnyPuzzle, options: &Options) -> Result<String, Failure> {
    let route = if let Subject::Solution(route) = subject { *route } else { None };
    let mut graph = puzzle.graph(MOST_STATES, options)?;
    if let (None, Some(route)) = (&graph, route) {
        let mut options = options.clone();
        options.max_depth = Some(route.moves.len() as u64);
        graph = puzzle.graph(MOST_STATES, &options)?;
    }
    let too_large =
        Error::new(format!("the graph is past the limit of {MOST_STATES} states for a .dot file"));
    let Graph { nodes } = graph.ok_or(
        too_large.help("draw its first layers with `census --max-depth`, or use another kind of picture"),
    )?;

    // Each step of the solution, as a state and its move.
    let (mut steps, mut on_path) = (HashSet::new(), HashSet::new());
    if let Some(route) = route {
        let start = puzzle.write_state(&route.start);
        let mut at = nodes.iter().position(|node| puzzle.write_state(&node.state) == start);
        for &wanted in &route.moves {
            steps.extend(at.map(|at| (at, wanted)));
            on_path.extend(at);
            at = at.and_then(|at| nodes[at].moves.iter().find(|&&(id, _)| id == wanted)).map(|&(_, to)| to);
        }
        on_path.extend(at);
    }
    let mut lines = vec![
        format!("digraph {} {{", quoted(&puzzle.about().title)),
        "  rankdir=LR;".to_owned(),
        "  node [shape=box, style=\"rounded,filled\", fillcolor=\"#e8ecf1\", fontname=\"sans-serif\"];"
            .to_owned(),
        "  edge [color=\"#99a2b0\", fontname=\"sans-serif\", fontsize=10];".to_owned(),
    ];
    for (index, node) in nodes.iter().enumerate() {
        let goal = if puzzle.is_goal(&node.state) { ", peripheries=2" } else { "" };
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
