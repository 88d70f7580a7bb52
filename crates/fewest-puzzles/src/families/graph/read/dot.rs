//! Reads Graphviz's DOT language.

use foldhash::HashMap;
use indexmap::IndexSet;

use super::meaning::{refuse_weight, usual_way};
use super::tokens::Tokens;
use crate::families::graph::edges::{Draft, Way};
use crate::setup::GraphChoices;
use crate::text::network::Side;
use crate::text::{Span, message, quoted};
use crate::{Error, Result};

const MOST_NESTING: usize = 64;
/// Edges between whole subgraphs are not bounded by the length of the file.
const MOST_PAIRS: usize = 50_000_000;
/// The number of the subgraph that is the whole graph.
const WHOLE: usize = 0;

/// What stands before the `{`.
struct DotOpening<'a> {
    /// Those after it.
    tokens: Tokens<'a>,
    is_strict: bool,
    is_directed: bool,
}

/// It keeps these when it is opened again.
#[derive(Default)]
struct Subgraph {
    /// What `edge [dir=…]` has set in it.
    way: Option<Way>,
    nodes: IndexSet<u32, foldhash::fast::RandomState>,
}

/// What stands at one end of an edge.
enum End {
    Nodes(Vec<u32>),
    Subgraph(usize),
}

/// The attributes of an edge that count.
#[derive(Default)]
struct Attributes {
    way: Option<Way>,
    key: Option<String>,
    /// Of its tail, where it leaves.
    side: Option<Side>,
}

struct DotReader<'a> {
    tokens: Tokens<'a>,
    choices: GraphChoices,
    is_strict: bool,
    is_directed: bool,
    draft: Draft,
    /// Each with its tail and its head. A later statement may still change its way.
    edges: Vec<(u32, u32, Way)>,
    /// The index of each edge that can be named again: by its ends in a strict graph, and else by its key too.
    named_edges: HashMap<([u32; 2], Option<String>), usize>,
    pairs: usize,
    subgraphs: Vec<Subgraph>,
    /// By the subgraph that they are in, and their names.
    named_subgraphs: HashMap<(usize, String), usize>,
    /// The subgraphs that are open, from the whole graph inwards.
    open: Vec<usize>,
}

fn opening_at(text: Span<'_>) -> Option<DotOpening<'_>> {
    let mut tokens = Tokens::new(text);
    let is_strict = tokens.accept("strict");
    let is_directed = tokens.accept("digraph");
    let is_graph = is_directed || tokens.accept("graph");
    let has_brace = is_graph && (tokens.accept("{") || (tokens.text().is_ok() && tokens.accept("{")));
    has_brace.then_some(DotOpening { tokens, is_strict, is_directed })
}

/// It comes first, or under a title.
fn opening(text: Span<'_>) -> Option<DotOpening<'_>> {
    opening_at(text).or_else(|| opening_at(text.lines().next()?.ending().through(text)))
}

pub(super) fn fits(text: Span<'_>) -> bool {
    opening(text).is_some()
}

pub(super) fn read(text: Span<'_>, choices: GraphChoices) -> Result<Draft> {
    let DotOpening { tokens, is_strict, is_directed } = opening(text).expect("it fits");
    let way = usual_way(Some(is_directed), choices)?;
    let mut reader = DotReader {
        tokens,
        choices,
        is_strict,
        is_directed,
        draft: Draft::new(text),
        edges: Vec::new(),
        named_edges: HashMap::default(),
        pairs: 0,
        subgraphs: vec![Subgraph { way: Some(way), ..Subgraph::default() }],
        named_subgraphs: HashMap::default(),
        open: Vec::new(),
    };
    reader.statements(WHOLE)?;
    if !reader.tokens.is_done() {
        return Err(Error::at(reader.tokens.peek(), message!("graph-dot-after-end"))
            .help(message!("graph-dot-keep-one")));
    }
    for (tail, head, way) in reader.edges {
        reader.draft.join(tail, head, way);
    }
    Ok(reader.draft)
}

impl DotReader<'_> {
    /// Reads up to the closing brace of a subgraph.
    fn statements(&mut self, subgraph: usize) -> Result<()> {
        if self.open.len() > MOST_NESTING {
            return Err(Error::at(self.tokens.peek(), message!("graph-dot-too-deep", most = MOST_NESTING)));
        }
        self.open.push(subgraph);
        while !self.tokens.accept("}") {
            let mut ahead = self.tokens.clone();
            if self.tokens.accept("edge") {
                let stated = self.attributes(true)?.way;
                let way = &mut self.subgraphs[subgraph].way;
                *way = stated.or(*way);
            } else if self.tokens.accept("node") || self.tokens.accept("graph") {
                self.attributes(false)?;
            } else if ahead.text().is_ok() && ahead.accept("=") {
                self.tokens = ahead;
                self.tokens.text()?;
            } else {
                self.edge_statement()?;
            }
            self.tokens.accept(";");
        }
        self.open.pop();
        Ok(())
    }

    /// Reads nodes, and any edges between them.
    fn edge_statement(&mut self) -> Result<()> {
        let place = self.tokens.peek();
        let operator = if self.is_directed { "->" } else { "--" };
        let mut ends = vec![self.end()?];
        while self.tokens.accept(operator) {
            ends.push(self.end()?);
        }
        if self.tokens.peek() == "-" {
            let error = self.tokens.unexpected(&message!("graph-dot-sign", sign = quoted(operator)));
            return Err(error.help(message!("graph-dot-operators")));
        }
        let attributes = self.attributes(ends.len() > 1)?;
        for [tails, heads] in ends.array_windows() {
            let pairs = self.size_of(tails) * self.size_of(heads);
            if pairs == 0 {
                continue;
            }
            if pairs > 1 {
                self.pairs += pairs;
            }
            if self.pairs > MOST_PAIRS {
                return Err(Error::at(place, message!("graph-too-many-edges", most = MOST_PAIRS)));
            }
            let heads = self.nodes_of(heads);
            for tail in self.nodes_of(tails) {
                for &head in &heads {
                    self.add_edge(tail, head, &attributes);
                }
            }
        }
        Ok(())
    }

    fn size_of(&self, end: &End) -> usize {
        match end {
            End::Nodes(nodes) => nodes.len(),
            End::Subgraph(number) => self.subgraphs[*number].nodes.len(),
        }
    }

    fn nodes_of(&self, end: &End) -> Vec<u32> {
        match end {
            End::Nodes(nodes) => nodes.clone(),
            End::Subgraph(number) => self.subgraphs[*number].nodes.iter().copied().collect(),
        }
    }

    /// An edge that is named again takes the attributes that are stated, but not the defaults.
    fn add_edge(&mut self, tail: u32, head: u32, attributes: &Attributes) {
        self.draft.sides.extend(attributes.side.map(|side| (head, side)));
        let mut index = self.edges.len();
        if self.is_strict || attributes.key.is_some() {
            let ends = if self.is_directed { [tail, head] } else { [tail.min(head), tail.max(head)] };
            let key = attributes.key.clone().filter(|_| !self.is_strict);
            index = *self.named_edges.entry((ends, key)).or_insert(index);
        }
        if index == self.edges.len() {
            let default = self.open.iter().rev().find_map(|&subgraph| self.subgraphs[subgraph].way);
            self.edges.push((tail, head, default.expect("the whole graph has one")));
        }
        let (.., way) = &mut self.edges[index];
        *way = attributes.way.unwrap_or(*way);
    }

    /// A subgraph, or some nodes with commas between them.
    fn end(&mut self) -> Result<End> {
        let has_keyword = self.tokens.accept("subgraph");
        if has_keyword || self.tokens.peek() == "{" {
            let mut number = self.subgraphs.len();
            if self.tokens.peek() != "{" {
                let name = (self.open[self.open.len() - 1], self.tokens.name()?.into_owned());
                number = *self.named_subgraphs.entry(name).or_insert(number);
            }
            if number == self.subgraphs.len() {
                self.subgraphs.push(Subgraph::default());
            }
            self.tokens.expect("{")?;
            self.statements(number)?;
            return Ok(End::Subgraph(number));
        }
        let mut nodes = Vec::new();
        while nodes.is_empty() || self.tokens.accept(",") {
            let node = self.draft.names.node(&self.tokens.name()?);
            nodes.push(node);
            for &subgraph in self.open.iter().filter(|&&subgraph| subgraph != WHOLE) {
                self.subgraphs[subgraph].nodes.insert(node);
            }
            // A port says only where an edge is drawn.
            while self.tokens.accept(":") {
                self.tokens.text()?;
            }
        }
        Ok(End::Nodes(nodes))
    }

    /// None count unless they are those `of_edges`.
    fn attributes(&mut self, of_edges: bool) -> Result<Attributes> {
        let mut attributes = Attributes::default();
        while self.tokens.accept("[") {
            while !self.tokens.accept("]") {
                let place = self.tokens.peek();
                let key = self.tokens.text()?;
                self.tokens.expect("=")?;
                let value = self.tokens.text()?;
                match (&*key, &*value) {
                    _ if !of_edges => {}
                    ("weight" | "len" | "label", _) => refuse_weight(&value, || place, self.choices)?,
                    ("dir", "forward") => attributes.way = Some(Way::Forward),
                    ("dir", "back") => attributes.way = Some(Way::Backward),
                    ("dir", "both" | "none") => attributes.way = Some(Way::Both),
                    ("tailport", "sw" | "w") => attributes.side = Some(Side::Left),
                    ("tailport", "se" | "e") => attributes.side = Some(Side::Right),
                    ("key", _) => attributes.key = Some(value.into_owned()),
                    _ => {}
                }
                let _ = self.tokens.accept(",") || self.tokens.accept(";");
            }
        }
        Ok(attributes)
    }
}
