//! The edges of a graph: as they are read, and then by node.

use super::names::{NodeNames, as_number};
use crate::text::{Span, message};
use crate::{Error, Result};

/// A count of nodes may name nodes that have no edge, up to this many.
const MOST_COUNTED: usize = 10_000_000;

/// How an edge can be taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Forward,
    Backward,
    Both,
}

/// A graph that is being read.
pub(super) struct Draft {
    pub names: NodeNames,
    /// An edge that goes both ways is two.
    arcs: Vec<[u32; 2]>,
    pub is_directed: bool,
}

impl Draft {
    pub fn new(text: Span<'_>) -> Self {
        Self { names: NodeNames::new(text.len()), arcs: Vec::new(), is_directed: false }
    }

    #[inline]
    pub fn join(&mut self, from: u32, to: u32, way: Way) {
        if way != Way::Backward {
            self.arcs.push([from, to]);
        }
        if way != Way::Forward {
            self.arcs.push([to, from]);
        }
        self.is_directed |= way != Way::Both;
    }

    pub fn has_edges(&self) -> bool {
        !self.arcs.is_empty()
    }

    /// Adds the nodes that have no edge, if the others are numbered within the `count` that stands at `place`.
    pub fn add_counted_nodes(&mut self, count: usize, place: Span<'_>) -> Result<()> {
        let first = usize::from(self.names.find("0").is_none());
        let numbers = first..first + count;
        if !self.names.all().all(|name| as_number(name).is_some_and(|number| numbers.contains(&number))) {
            return Ok(());
        }
        if count.saturating_sub(self.names.len()) > MOST_COUNTED {
            return Err(Error::at(place, message!("graph-too-many-lone-nodes", most = MOST_COUNTED)));
        }
        for number in numbers {
            self.names.node(&number.to_string());
        }
        Ok(())
    }

    pub fn neighbours(&self) -> Neighbours {
        Neighbours::of(self.names.len(), || self.arcs.iter().copied())
    }
}

/// For each node, those that its arcs lead to: once each, in the order of the file.
pub(super) struct Neighbours {
    /// Where each node's begin, and then where the last one's end.
    firsts: Vec<u32>,
    all: Vec<u32>,
}

impl Neighbours {
    fn of<I: Iterator<Item = [u32; 2]>>(nodes: usize, arcs: impl Fn() -> I) -> Self {
        // 1. Sort the arcs by counting. Each node's mark moves from its beginning to its end.
        let mut marks = vec![0; nodes + 1];
        arcs().for_each(|[from, _]| marks[from as usize + 1] += 1);
        for node in 1..=nodes {
            marks[node] += marks[node - 1];
        }
        let mut all = vec![0; marks[nodes] as usize];
        for [from, to] in arcs() {
            all[marks[from as usize] as usize] = to;
            marks[from as usize] += 1;
        }

        // 2. Drop repeats, which would count one path twice.
        let mut last_met_from = vec![u32::MAX; nodes];
        let mut firsts = vec![0];
        let (mut kept, mut begin) = (0, 0);
        for (node, &end) in (0..).zip(&marks[..nodes]) {
            for at in begin..end as usize {
                let to = all[at];
                all[kept] = to;
                kept += usize::from(std::mem::replace(&mut last_met_from[to as usize], node) != node);
            }
            firsts.push(kept as u32);
            begin = end as usize;
        }
        all.truncate(kept);
        Self { firsts, all }
    }

    pub fn nodes(&self) -> usize {
        self.firsts.len() - 1
    }

    #[inline]
    pub fn of_node(&self, node: u32) -> &[u32] {
        &self.all[self.firsts[node as usize] as usize..self.firsts[node as usize + 1] as usize]
    }

    pub fn arcs(&self) -> impl Iterator<Item = [u32; 2]> {
        (0..self.nodes() as u32).flat_map(|from| self.of_node(from).iter().map(move |&to| [from, to]))
    }

    /// Whether each arc has one that leads back.
    pub fn is_symmetric(&self) -> bool {
        // Reversing sorts each node's neighbours.
        let reversed = self.reversed();
        let sorted = reversed.reversed();
        (reversed.firsts, reversed.all) == (sorted.firsts, sorted.all)
    }

    pub fn reversed(&self) -> Self {
        Self::of(self.nodes(), || self.arcs().map(|[from, to]| [to, from]))
    }
}
