//! Finds the values that moves only carry about: the *pieces*.
//!
//! All else in a state is its *pattern*, such as where a blank is. At first nearly every value is taken for a piece.
//! The patterns are explored from the start with [tokens] for the pieces, and whatever the rules then look at goes
//! into the pattern, until the exploration gets through.

mod board;
mod exploration;
mod tokens;

pub use board::Board;
use exploration::{Exploration, Transition};
use fewest::Slot;

use super::Steps;
use crate::Rules;
use crate::graph::{Graph, TRUE};
use crate::model::{Cells, Change, Move};
use crate::operator::Operator;
use crate::program::BitField;

/// Each start must be seen to have the pieces of the first.
const MOST_STARTS: usize = 4096;
/// With more transitions than this, moves are better followed back by algebra.
const MOST_FOLLOWED_BACK: usize = 512;
/// In a slot, it says that the twist is a value of the pattern.
const NO_PIECE: u8 = u8::MAX;

/// The states that have one of the start's patterns, and its pieces in any order.
pub struct Pieces {
    explored: Exploration,
    fields: Vec<BitField>,
    start: Vec<u64>,
    /// For each cell, the first of those that pieces can travel to from there.
    orbits: Vec<usize>,
    /// Each piece as its orbit and its value, in order.
    stock: Vec<(usize, i32)>,
    /// The same without repeats.
    kinds: Vec<(usize, i32)>,
    is_reversible: bool,
}

impl Pieces {
    pub(super) fn find(rules: &Rules, steps: &mut Steps) -> Option<Self> {
        let is_simple = rules.model().graph.loops.is_empty() && !rules.has_interchangeable_things();
        if !is_simple || rules.starts().nth(MOST_STARTS).is_some() {
            return None;
        }
        let start = rules.starts().next()?;
        let explored = Exploration::new(rules, &rules.values(start), steps)?;
        explored.all().find(|(_, each)| !each.carried.is_empty())?;
        let mut pieces = Self {
            fields: rules.variables.fields.clone(),
            start: start.to_vec(),
            orbits: explored.orbits(),
            stock: Vec::new(),
            kinds: Vec::new(),
            is_reversible: explored.is_reversible(),
            explored,
        };
        pieces.stock = pieces.stock_of(start);
        pieces.kinds.clone_from(&pieces.stock);
        pieces.kinds.dedup();
        rules.starts().all(|start| pieces.covers(start)).then_some(pieces)
    }

    fn values(&self, state: &[u64]) -> impl Iterator<Item = i32> {
        self.fields.iter().map(|field| field.get(state[field.word]))
    }

    fn stock_of(&self, state: &[u64]) -> Vec<(usize, i32)> {
        let held =
            self.values(state).enumerate().filter(|&(cell, value)| self.explored.split.is_token(cell, value));
        let mut stock: Vec<_> = held.map(|(cell, value)| (self.orbits[cell], value)).collect();
        stock.sort_unstable();
        stock
    }

    pub(super) fn covers(&self, state: &[u64]) -> bool {
        let Exploration { split, patterns, .. } = &self.explored;
        patterns.contains(&split.pattern(self.values(state))) && self.stock_of(state) == self.stock
    }

    pub(super) fn is_reversible(&self) -> bool {
        self.is_reversible
    }

    /// Each transition the other way, if they are few. They lead to all the predecessors that it covers.
    pub(super) fn backward_moves(&self, graph: &mut Graph, cells: &Cells) -> Option<Vec<Move>> {
        let patterns = &self.explored.patterns;
        let backward = |(source, each): (usize, &Transition)| {
            let (before, after) = (&patterns[source], &patterns[each.target]);
            let mut has_pattern = TRUE;
            let mut writes: Vec<_> = each.carried.iter().map(|&[from, to]| (from, cells.nodes[to])).collect();
            for (cell, &node) in cells.nodes.iter().enumerate() {
                if let Some(value) = after[cell] {
                    let is_equal = graph.fold_with(Operator::Equal, node, value);
                    has_pattern = graph.both(has_pattern, is_equal);
                }
                let restored = before[cell].filter(|_| before[cell] != after[cell]);
                writes.extend(restored.map(|value| (cell, graph.literal(value))));
            }
            let fault = graph.negation(has_pattern);
            Move { guard: fault, change: Change { fault, writes } }
        };
        (self.explored.all().count() <= MOST_FOLLOWED_BACK)
            .then(|| self.explored.all().map(backward).collect())
    }

    /// How many pieces there are.
    pub fn count(&self) -> usize {
        self.stock.len()
    }

    /// Whether no two in one orbit are alike.
    pub fn are_distinct(&self) -> bool {
        self.kinds.len() == self.stock.len()
    }

    /// How many patterns there are.
    pub fn patterns(&self) -> usize {
        self.explored.patterns.len()
    }

    /// How many states it covers.
    pub fn size(&self) -> f64 {
        let mut size = self.patterns() as f64;
        for orbit in self.stock.chunk_by(|a, b| a.0 == b.0) {
            let repeats = orbit.chunk_by(|a, b| a == b).flat_map(|alike| 1..=alike.len());
            size *=
                (1..).zip(repeats).map(|(placed, repeat)| f64::from(placed) / repeat as f64).product::<f64>();
        }
        size
    }

    /// If there is one pattern and it has all `moves`: each as `new[i] = old[generator[i]]`, over the cells.
    pub fn generators(&self, moves: usize) -> Option<Vec<Vec<u16>>> {
        let [transitions] = &self.explored.transitions[..] else { return None };
        let generator = |each: &Transition| {
            let mut sources: Vec<_> = (0..self.fields.len() as u16).collect();
            for &[from, to] in &each.carried {
                sources[to] = from as u16;
            }
            sources
        };
        (transitions.len() == moves).then(|| transitions.iter().map(generator).collect())
    }

    /// The number of a piece's kind, if a cell holds a piece.
    #[inline]
    fn kind(&self, cell: usize, value: i32) -> Option<usize> {
        self.kinds.binary_search(&(self.orbits[cell], value)).ok()
    }

    /// Where there is one pattern: for each cell, one more than the kind of its piece, or else 0.
    pub fn colours(&self, state: &[u64]) -> Vec<u16> {
        let colour = |(cell, value)| self.kind(cell, value).map_or(0, |kind| kind as u16 + 1);
        self.values(state).enumerate().map(colour).collect()
    }

    /// The inverse of that.
    pub fn with_colours(&self, colours: &[u16]) -> Vec<u64> {
        let mut state = self.start.clone();
        for (field, &colour) in self.fields.iter().zip(colours).filter(|&(_, &colour)| colour > 0) {
            state[field.word] = field.set(state[field.word], self.kinds[colour as usize - 1].1);
        }
        state
    }

    /// The kinds that there is one piece of, by orbit. None unless every cell fits a [`Slot`].
    pub fn passengers(&self) -> Vec<Vec<u8>> {
        let fits = |(value, field): (&Option<i32>, &BitField)| {
            value.is_none_or(|value| u8::try_from(value.abs_diff(field.least)).is_ok())
        };
        let all_fit = self.explored.patterns.iter().all(|pattern| pattern.iter().zip(&self.fields).all(fits));
        if !all_fit || self.kinds.len() > NO_PIECE as usize {
            return Vec::new();
        }
        let kinds = self.stock.chunk_by(|a, b| a == b).zip(0..);
        let single: Vec<_> =
            kinds.filter(|(alike, _)| alike.len() == 1).map(|(alike, kind)| (alike[0].0, kind)).collect();
        single
            .chunk_by(|a, b| a.0 == b.0)
            .map(|orbit| orbit.iter().map(|&(_, kind)| kind).collect())
            .collect()
    }

    /// How many slots a state has: one for each cell.
    pub fn slots(&self) -> usize {
        self.fields.len()
    }

    /// Spreads a state over them.
    pub fn read(&self, state: &[u64], slots: &mut [Slot]) {
        for (cell, (slot, field)) in slots.iter_mut().zip(&self.fields).enumerate() {
            *slot = match self.kind(cell, field.get(state[field.word])) {
                Some(kind) => Slot { piece: kind as u8, twist: 0 },
                None => Slot { piece: NO_PIECE, twist: field.raw(state) as u8 },
            };
        }
    }

    /// The inverse of that.
    pub fn write(&self, slots: &[Slot]) -> Vec<u64> {
        let mut state = vec![0; self.start.len()];
        for (slot, field) in slots.iter().zip(&self.fields) {
            let value = self
                .kinds
                .get(slot.piece as usize)
                .map_or(field.least + i32::from(slot.twist), |kind| kind.1);
            state[field.word] = field.set(state[field.word], value);
        }
        state
    }
}
