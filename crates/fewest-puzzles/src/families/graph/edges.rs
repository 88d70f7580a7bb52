//! The edges of a graph, as they are read.

use super::names::{NodeNames, as_number};
use crate::text::network::{Neighbours, Side};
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
    /// The nodes that are to be drawn to one side of their parents.
    pub sides: Vec<(u32, Side)>,
}

impl Draft {
    pub fn new(text: Span<'_>) -> Self {
        Self { names: NodeNames::new(text.len()), arcs: Vec::new(), is_directed: false, sides: Vec::new() }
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
