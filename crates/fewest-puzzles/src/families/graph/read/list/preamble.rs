//! What the comments above a list say of it, as those of SNAP and KONECT do.

use super::heading::Heading;
use super::syntax::{after_comment_mark, is_sure_comment, names_in};
use crate::Result;
use crate::families::graph::names::as_number;
use crate::families::graph::read::TELLING_LINES;
use crate::families::graph::read::foreign::two_sided_konect;
use crate::setup::{Columns, GraphChoices};
use crate::text::Span;

/// In KONECT's files of these kinds, further columns are how often an edge comes, and when.
const UNWEIGHTED_KINDS: [&str; 2] = ["unweighted", "positive"];
const WEIGHTED_KINDS: [&str; 7] =
    ["posweighted", "signed", "multisigned", "weighted", "multiweighted", "multiposweighted", "dynamic"];
/// After `directed`, these show that it is said of the file.
const GRAPH_WORDS: [&str; 6] = ["graph", "multigraph", "network", "edges", "edge", "edgelist"];

#[derive(Default)]
pub(super) struct Preamble<'a> {
    pub is_directed: Option<bool>,
    /// Whether it is a data set's, under which no row counts the nodes.
    pub is_header: bool,
    is_unweighted: bool,
    /// The count of the nodes, which are numbered from 1, and its line.
    pub nodes: Option<(usize, Span<'a>)>,
    /// That of the last comment that is one.
    pub heading: Option<Heading>,
}

impl<'a> Preamble<'a> {
    pub fn read(text: Span<'a>) -> Result<Self> {
        let mut preamble = Self::default();
        // The first line may be a title.
        let lines = text.lines().take(TELLING_LINES).enumerate();
        let leading = lines.take_while(|(index, line)| *index == 0 || after_comment_mark(line).is_some());
        let mut follows_konect_line = false;
        for (_, line) in leading {
            let Some(comment) = after_comment_mark(line.as_str()) else { continue };
            let lower = comment.to_lowercase();
            let words: Vec<_> =
                lower.split([' ', '\t', ',', ':', '.']).filter(|word| !word.is_empty()).collect();
            let is_konect_line = line.starts_with('%') && preamble.read_konect_line(&words, line)?;
            match words[..] {
                [_, nodes, _] if follows_konect_line => {
                    preamble.nodes = as_number(nodes).map(|nodes| (nodes, line));
                }
                ["nodes", _, "edges", _] => preamble.is_header = true,
                _ => preamble.is_directed = preamble.is_directed.or_else(|| stated_direction(&words)),
            }
            follows_konect_line = is_konect_line;
            if is_sure_comment(&line) {
                preamble.heading = Heading::of_cells(&names_in(comment.trim())).or(preamble.heading);
            }
        }
        Ok(preamble)
    }

    /// Returns whether it is one.
    fn read_konect_line(&mut self, words: &[&str], line: Span<'_>) -> Result<bool> {
        let is_kind = |kind: &&str| UNWEIGHTED_KINDS.contains(kind) || WEIGHTED_KINDS.contains(kind);
        match words {
            [_, kind, ..] if !is_kind(kind) => return Ok(false),
            ["bip", ..] => return Err(two_sided_konect(line)),
            ["asym", ..] => self.is_directed = Some(true),
            ["sym", ..] => self.is_directed = Some(false),
            _ => return Ok(false),
        }
        self.is_header = true;
        self.is_unweighted = words.get(1).is_some_and(|kind| UNWEIGHTED_KINDS.contains(kind));
        Ok(true)
    }

    pub fn applied_to(&self, choices: GraphChoices) -> GraphChoices {
        GraphChoices {
            columns: choices.columns.or(self.is_unweighted.then_some(Columns::Ignored)),
            ..choices
        }
    }
}

/// Whether a comment of these `words` says that the graph is directed, or that it is not.
fn stated_direction(words: &[&str]) -> Option<bool> {
    let at = words.iter().position(|&word| word == "directed" || word == "undirected")?;
    let next = words.get(at + 1);
    let is_of_graph = at == 0 || next.is_none_or(|next| GRAPH_WORDS.contains(next));
    let is_denied = words[..at].contains(&"not") || matches!(next, Some(&("false" | "no" | "0")));
    is_of_graph.then_some((words[at] == "directed") != is_denied)
}
