//! Reads Graphviz's DOT language.

use super::tokens::Tokens;
use crate::families::graph::edges::Draft;
use crate::setup::{Columns, GraphChoices};
use crate::text::{Span, quoted};
use crate::{Error, Result};

const MOST_NESTING: usize = 64;
/// Edges between whole subgraphs are not bounded by the length of the file.
const MOST_PAIRS: usize = 50_000_000;

/// Which way an edge is drawn, and so can be taken.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Forward,
    Back,
    Both,
}

struct DotReader<'a> {
    tokens: Tokens<'a>,
    ignores_weights: bool,
    /// `->` or `--`.
    operator: &'static str,
    draft: Draft,
    pairs: usize,
    /// The nodes of each subgraph that has a name.
    subgraphs: foldhash::HashMap<String, Vec<u32>>,
}

/// The tokens after the `{`, and whether it is a digraph, if the text begins as DOT does.
fn open(text: Span<'_>) -> Option<(Tokens<'_>, bool)> {
    let mut tokens = Tokens::new(text);
    tokens.accept("strict");
    let is_directed = tokens.accept("digraph");
    let is_graph = is_directed || tokens.accept("graph");
    (is_graph && (tokens.accept("{") || (tokens.name().is_ok() && tokens.accept("{"))))
        .then_some((tokens, is_directed))
}

/// `None` if the text is not DOT.
pub fn read(text: Span<'_>, choices: GraphChoices) -> Result<Option<Draft>> {
    let Some((tokens, is_directed)) = open(text) else { return Ok(None) };
    if choices.is_directed && !is_directed {
        return Err(Error::new("this file says that its graph is not directed")
            .help("leave out --directed, or write `digraph`"));
    }
    let mut reader = DotReader {
        tokens,
        ignores_weights: choices.columns == Some(Columns::Ignored),
        operator: if is_directed { "->" } else { "--" },
        draft: Draft::new(text),
        pairs: 0,
        subgraphs: foldhash::HashMap::default(),
    };
    reader.statements(if is_directed { Way::Forward } else { Way::Both }, 0)?;
    if !reader.tokens.is_done() {
        return Err(Error::at(reader.tokens.peek(), "this follows the end of the graph")
            .help("keep one graph in a file"));
    }
    Ok(Some(reader.draft))
}

impl DotReader<'_> {
    /// Reads up to the closing brace. Gives the nodes that a subgraph names.
    fn statements(&mut self, mut way: Way, depth: usize) -> Result<Vec<u32>> {
        if depth > MOST_NESTING {
            return Err(Error::at(
                self.tokens.peek(),
                format!("subgraphs are nested past the limit of {MOST_NESTING}"),
            ));
        }
        let mut named = Vec::new();
        while !self.tokens.accept("}") {
            let mut ahead = self.tokens.clone();
            if self.tokens.accept("edge") {
                way = self.attributes(true)?.unwrap_or(way);
            } else if self.tokens.accept("node") || self.tokens.accept("graph") {
                self.attributes(false)?;
            } else if ahead.name().is_ok() && ahead.accept("=") {
                self.tokens = ahead;
                self.tokens.name()?;
            } else {
                let ends = self.edges(way, depth)?;
                named.extend(ends.into_iter().flatten().filter(|_| depth > 0));
            }
            self.tokens.accept(";");
        }
        Ok(named)
    }

    /// Reads nodes, and any edges between them. Gives the nodes at each end.
    fn edges(&mut self, way: Way, depth: usize) -> Result<Vec<Vec<u32>>> {
        let place = self.tokens.peek();
        let mut ends = vec![self.end(way, depth)?];
        while self.tokens.accept(self.operator) {
            ends.push(self.end(way, depth)?);
        }
        if self.tokens.peek() == "-" {
            return Err(self
                .tokens
                .unexpected(&quoted(self.operator))
                .help("a `digraph` has `->`, and a `graph` has `--`"));
        }
        let way = self.attributes(ends.len() > 1)?.unwrap_or(way);
        for [tails, heads] in ends.array_windows() {
            let pairs = tails.len() * heads.len();
            self.pairs += if pairs > 1 { pairs } else { 0 };
            self.draft.admit(if self.pairs > MOST_PAIRS { usize::MAX } else { pairs }, place)?;
            for (&tail, &head) in tails.iter().flat_map(|tail| heads.iter().map(move |head| (tail, head))) {
                let (from, to) = if way == Way::Back { (head, tail) } else { (tail, head) };
                self.draft.join(from, to, way != Way::Both);
            }
        }
        Ok(ends)
    }

    /// A subgraph, or some nodes with commas between them.
    fn end(&mut self, way: Way, depth: usize) -> Result<Vec<u32>> {
        if self.tokens.accept("subgraph") && self.tokens.peek() != "{" {
            let name = self.tokens.name()?.into_owned();
            self.tokens.expect("{")?;
            let nodes = self.statements(way, depth + 1)?;
            let all = self.subgraphs.entry(name).or_default();
            all.extend(nodes);
            self.pairs += all.len();
            return Ok(all.clone());
        }
        if self.tokens.accept("{") {
            return self.statements(way, depth + 1);
        }
        let mut nodes = Vec::new();
        while nodes.is_empty() || self.tokens.accept(",") {
            nodes.push(self.draft.names.node(&self.tokens.name()?));
            // A port says only where an edge is drawn.
            while self.tokens.accept(":") {
                self.tokens.name()?;
            }
        }
        Ok(nodes)
    }

    /// Gives the way that `dir` states, if they are those `of_edges`.
    fn attributes(&mut self, of_edges: bool) -> Result<Option<Way>> {
        let mut way = None;
        while self.tokens.accept("[") {
            while !self.tokens.accept("]") {
                let place = self.tokens.peek();
                let key = self.tokens.name()?;
                self.tokens.expect("=")?;
                let value = self.tokens.name()?;
                let is_cost = value.trim().parse().is_ok_and(|cost: f64| (cost - 1.0).abs() > 0.0);
                match (&*key, &*value) {
                    _ if !of_edges => {}
                    ("weight" | "len" | "label", _) if is_cost && !self.ignores_weights => {
                        return Err(Error::at(
                            place,
                            "this could be a weight, and every edge counts as one move",
                        )
                        .help("use `--columns ignored` to search without it"));
                    }
                    ("dir", "forward") => way = Some(Way::Forward),
                    ("dir", "back") => way = Some(Way::Back),
                    ("dir", "both" | "none") => way = Some(Way::Both),
                    _ => {}
                }
                let _ = self.tokens.accept(",") || self.tokens.accept(";");
            }
        }
        Ok(way)
    }
}
