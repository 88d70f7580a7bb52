//! A plain graph, from any of several formats. docs/graphs.md describes the files.

mod edges;
mod names;
mod read;

use std::sync::OnceLock;

use fewest::{Packing, Puzzle, Rank, Undo};
use fewest_packed::{AnyState, Packable};
use names::NodeNames;

use crate::look::{Dot, Face, Look, Paint};
use crate::row::{pack_numbers, unpack_number};
use crate::text::network::{self, MOST_DRAWN, Neighbours, Side};
use crate::text::{Message, Span, Vocabulary, counted, joined, message};
use crate::{About, Aim, AnyPuzzle, Count, Error, Family, Result, Setup, Takes, erase};

/// Of a large graph's names, these are enough to tell a title from a mistyped name.
const TELLING_NAMES: usize = 10_000;
/// So many neighbours are gone through without a look at the edges that arrive.
const FEW_NEIGHBOURS: usize = 64;

/// A state is a node, and so is a move: the one that it goes to.
struct Graph {
    names: NodeNames,
    forward: Neighbours,
    /// Only if some edge is directed; made when it is first needed.
    backward: Option<OnceLock<Neighbours>>,
    starts: Vec<u32>,
    /// Sorted.
    goals: Vec<u32>,
    sides: Vec<(u32, Side)>,
    places: OnceLock<Vec<[u32; 2]>>,
}

impl Graph {
    fn backward(&self) -> &Neighbours {
        self.backward
            .as_ref()
            .map_or(&self.forward, |backward| backward.get_or_init(|| self.forward.reversed()))
    }

    fn node(&self, name: Span<'_>) -> Result<u32> {
        let bare = name.trim().trim_matches(|c| c == '"');
        let found = self.names.find(&name).or_else(|| self.names.find(&bare));
        found.ok_or_else(|| Error::unknown(bare, &message!("graph-noun-node"), self.names.all()))
    }

    /// One name, or several as a line of a list has them.
    fn nodes(&self, text: Span<'_>) -> Result<Vec<u32>> {
        let mut nodes = Vec::new();
        for line in text.lines() {
            if let Ok(node) = self.node(line) {
                nodes.push(node);
                continue;
            }
            for name in read::names_in(line.as_str()) {
                nodes.push(self.node(line.locate(name))?);
            }
        }
        Ok(nodes)
    }

    fn some_nodes(&self, text: Span<'_>) -> Result<Vec<u32>> {
        Some(self.nodes(text)?)
            .filter(|nodes| !nodes.is_empty())
            .ok_or_else(|| Error::at(text, message!("graph-expected-node-name")))
    }
}

impl Puzzle for Graph {
    type State = u32;
    type Move = u32;

    fn starts(&self) -> Vec<u32> {
        self.starts.clone()
    }

    #[inline]
    fn moves(&self, &node: &u32, mut visit: impl FnMut(u32, u32)) {
        self.forward.of_node(node).iter().for_each(|&next| visit(next, next));
    }

    fn has_plain_states(&self) -> bool {
        true
    }

    fn is_goal(&self, node: &u32) -> bool {
        self.goals.binary_search(node).is_ok()
    }

    fn goals(&self) -> Option<Vec<u32>> {
        (!self.goals.is_empty()).then(|| self.goals.clone())
    }

    fn undo(&self) -> Undo {
        if self.backward.is_some() { Undo::ByPredecessors } else { Undo::ByMove }
    }

    fn predecessors(&self, &node: &u32, visit: impl FnMut(u32)) {
        self.backward().of_node(node).iter().copied().for_each(visit);
    }

    fn size(&self) -> Option<f64> {
        Some(self.names.len() as f64)
    }

    fn ranking(&self) -> Option<&dyn Rank<u32>> {
        Some(self)
    }

    fn packing(&self) -> Option<&dyn Packing<u32>> {
        Some(self)
    }
}

impl Rank<u32> for Graph {
    fn ranks(&self) -> u64 {
        self.names.len() as u64
    }

    fn rank(&self, &node: &u32) -> u64 {
        node.into()
    }

    fn unrank(&self, rank: u64) -> u32 {
        rank as u32
    }
}

impl Packing<u32> for Graph {
    fn width(&self) -> usize {
        size_of::<u32>()
    }

    fn pack(&self, &node: &u32, bytes: &mut [u8]) {
        pack_numbers([node], size_of::<u32>(), bytes);
    }

    fn unpack(&self, bytes: &[u8]) -> u32 {
        unpack_number(bytes, size_of::<u32>(), 0) as u32
    }
}

impl Packable for Graph {
    const AFTER: Option<fewest_packed::After<Self>> = Some(Self::after);
}

impl Graph {
    /// A hub has too many moves to go through for each step of each solution.
    #[allow(clippy::trivially_copy_pass_by_ref, reason = "it is an `After`")]
    fn after(&self, &from: &u32, to: u32) -> Option<u32> {
        let leaving = self.forward.of_node(from);
        if leaving.len() <= FEW_NEIGHBOURS {
            return leaving.contains(&to).then_some(to);
        }
        let arriving = self.backward().of_node(to);
        let has_edge =
            if arriving.len() < leaving.len() { arriving.contains(&from) } else { leaving.contains(&to) };
        has_edge.then_some(to)
    }
}

impl Family for Graph {
    fn about(&self) -> About {
        let nodes = self.names.len();
        let title = match self.backward {
            Some(_) => message!("title-directed-graph", nodes),
            None => message!("title-graph", nodes),
        };
        let no_goal = || Error::new(message!("graph-no-goal")).help(message!("graph-name-goal"));
        let goal = (!self.goals.is_empty())
            .then(|| joined(self.goals.iter().map(|&goal| self.names.name(goal)), ", or "))
            .ok_or_else(no_goal);
        About { title, metric: None, goal: goal.map(Message::verbatim) }
    }

    fn takes(&self) -> Takes {
        Takes { graph: true, ..Takes::default() }
    }

    fn own_aim(&self) -> Option<Aim> {
        let names = self.goals.iter().map(|&goal| self.names.name(goal));
        let nodes = Message::list(names, message!("separator-comma-or"));
        (!self.goals.is_empty()).then(|| Aim::Said(message!("aim-node", nodes)))
    }

    fn move_count(&self) -> u32 {
        self.names.len() as u32
    }

    fn move_name(&self, node: u32) -> String {
        self.names.name(node).to_owned()
    }

    fn written_move(&self, node: u32) -> String {
        read::quoted_in_line(self.names.name(node))
    }

    fn explain_all_moves(&self) -> Vec<(String, String)> {
        let is_counted = |&[from, to]: &[u32; 2]| self.backward.is_some() || from <= to;
        let edges = counted(self.forward.arcs().filter(is_counted).count(), "edge");
        vec![(
            "NODE".to_owned(),
            format!("along an edge to that node, in the order of the file; {edges} in all"),
        )]
    }

    /// A path may be written with its start.
    fn read_moves(&self, text: Span<'_>) -> Result<Vec<u32>> {
        let mut nodes = self.nodes(text)?;
        if nodes.first().is_some_and(|&first| self.starts == [first]) {
            nodes.remove(0);
        }
        Ok(nodes)
    }

    fn why_rules_forbid(&self, _: &AnyState, _: u32) -> Option<String> {
        Some("no edge leads there".to_owned())
    }

    fn vocabulary(&self) -> Vocabulary {
        Vocabulary::of_names(self.names.all().take(TELLING_NAMES))
    }

    fn read_state(&self, text: Span<'_>) -> Result<AnyState> {
        self.node(text).map(|node| AnyState::new(&node))
    }

    fn write_state(&self, state: &AnyState) -> String {
        self.move_name(state.get())
    }

    fn look(&self, state: &AnyState) -> Look {
        let at: u32 = state.get();
        if self.names.len() > MOST_DRAWN {
            return Look::Values { rows: vec![("node".to_owned(), vec![self.move_name(at)])] };
        }
        let places = self.places.get_or_init(|| {
            let widths: Vec<_> = self.names.all().map(network::node_width).collect();
            network::places(&self.forward, &widths, &self.sides)
        });
        let dot = |(node, &place): (u32, &[u32; 2])| {
            let paint = match node {
                _ if node == at => Paint::Walker,
                _ if self.is_goal(&node) => Paint::Goal,
                _ => Paint::Empty,
            };
            Dot {
                face: Face { label: self.move_name(node), paint },
                place,
                leads_to: self.forward.of_node(node).to_vec(),
            }
        };
        Look::Graph { nodes: (0..).zip(places).map(dot).collect() }
    }

    fn count_with_all_moves(&self) -> Option<Count> {
        Some(Count { states: self.names.len().into(), is_exact: false })
    }
}

pub(crate) fn load(path: Span<'_>, setup: &Setup<'_>) -> Result<AnyPuzzle> {
    let draft = setup.read_file(|text| read::read(text, &path, setup.graph))?;
    if draft.names.len() == 0 {
        return Err(Error::new(message!("graph-no-nodes")));
    }
    let mut graph = Graph {
        forward: draft.neighbours(),
        backward: draft.is_directed.then(OnceLock::new),
        names: draft.names,
        sides: draft.sides,
        starts: vec![0],
        goals: Vec::new(),
        places: OnceLock::new(),
    };
    if let Some(starts) = setup.read_start(|text| graph.some_nodes(text))? {
        graph.starts = starts;
    }
    graph.goals = setup.read_goals(|text| graph.some_nodes(text))?.unwrap_or_default().concat();
    graph.goals.sort_unstable();
    graph.goals.dedup();
    erase(graph, setup.moves)
}
