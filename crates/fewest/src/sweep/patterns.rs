//! Finds the patterns that can be reached, and the moves between them, by playing the puzzle's own
//! moves on one state of each. So guards, blanks and orientations need no code of their own.

use std::sync::Arc;

use super::groups::{Arrangement, Groups};
use crate::hashed::Reached;
use crate::watch::{Lease, Watch};
use crate::{Limit, Puzzle, Slot};

/// A move into a pattern.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    pub source: u32,
    pub shuffles: Arrangement,
}

pub(super) struct Patterns<S> {
    /// Sorted, so that moves among the first slots stay near in memory.
    pub states: Vec<S>,
    pub origins: Vec<(usize, Arrangement)>,
    first_edges: Vec<usize>,
    pub edges: Vec<Edge>,
    parities: Parities,
    _lease: Lease,
}

/// Which groups are in an odd order, as three bits.
struct Parities {
    bits: [Vec<u8>; 3],
    /// For each pattern, those of one reachable state.
    witnesses: Vec<u8>,
    /// Bit `d` is set if two reachable states of a pattern can differ by `d`.
    differences: u8,
}

impl Parities {
    fn of(&self, arrangement: Arrangement) -> u8 {
        (0..3).fold(0, |all, group| all | self.bits[group][arrangement[group] as usize])
    }

    fn note(&mut self, pattern: usize, parities: u8) {
        match self.witnesses.get(pattern) {
            Some(witness) => self.differences |= 1 << (witness ^ parities),
            None => self.witnesses.push(parities),
        }
    }

    /// A set of groups, the first among them, whose combined parity each pattern fixes.
    fn law(&self) -> Option<u8> {
        let holds = |groups: u8| (0..8).all(|d| self.differences >> d & 1 == 0 || is_even(d & groups));
        [1, 3, 5, 7].into_iter().find(|&groups| holds(groups))
    }
}

fn is_even(bits: u8) -> bool {
    bits.count_ones().is_multiple_of(2)
}

impl<S: Clone + Eq + std::hash::Hash + Send + Sync> Patterns<S> {
    /// Gives up, as if out of memory, past `most` patterns.
    pub fn explore<P: Puzzle<State = S>>(
        puzzle: &P,
        groups: &Groups<'_, S>,
        starts: &[S],
        most: usize,
        watch: &Arc<Watch>,
    ) -> Result<Self, Limit> {
        let (mut reached, mut slots, mut lease) =
            (Reached::new(watch, false), groups.scratch(), Lease::new(watch));
        let mut parities = Parities { bits: groups.parity_bits(), witnesses: Vec::new(), differences: 0 };
        let mut origins = Vec::new();
        for start in starts {
            let (pattern, arrangement) = groups.split(start, &mut slots);
            let pattern = reached.insert(pattern, 0)?;
            parities.note(pattern, parities.of(arrangement));
            origins.push((pattern, arrangement));
        }
        let (mut moves, mut results, mut source) = (Vec::new(), Vec::new(), 0);
        while let Some(state) = reached.states.get(source) {
            if source % 256 == 0 {
                watch.check()?;
            }
            if reached.states.len() > most {
                return Err(watch.out_of_memory(0));
            }
            puzzle.moves(state, |_, next| results.push(groups.split(&next, &mut slots)));
            for (pattern, shuffles) in results.drain(..) {
                let target = reached.insert(pattern, 0)?;
                parities.note(target, parities.witnesses[source] ^ parities.of(shuffles));
                lease.push(&mut moves, (target as u32, Edge { source: source as u32, shuffles }))?;
            }
            source += 1;
        }

        let states = std::mem::take(&mut reached.states);
        let order = sorted(&states, groups, &mut lease)?;
        let mut place = vec![0; order.len()];
        (0..).zip(&order).for_each(|(at, &pattern)| place[pattern as usize] = at);
        let mut kept = Lease::new(watch);
        kept.grow((states.len() * (size_of::<S>() + 9) + moves.len() * size_of::<Edge>()) as u64)?;
        let (first_edges, edges) = by_target(&moves, &place);
        parities.witnesses = order.iter().map(|&pattern| parities.witnesses[pattern as usize]).collect();
        Ok(Self {
            states: order.iter().map(|&pattern| states[pattern as usize].clone()).collect(),
            origins: origins
                .into_iter()
                .map(|(pattern, arrangement)| (place[pattern] as usize, arrangement))
                .collect(),
            first_edges,
            edges,
            parities,
            _lease: kept,
        })
    }
}

impl<S> Patterns<S> {
    #[inline]
    pub fn edges_into(&self, pattern: usize) -> &[Edge] {
        &self.edges[self.first_edges[pattern]..self.first_edges[pattern + 1]]
    }

    /// Whether the parity of the first group follows from the rest of a state.
    pub fn fixes_parity(&self) -> bool {
        self.parities.law().is_some()
    }

    /// Whether parity allows this state.
    pub fn allows(&self, pattern: usize, arrangement: Arrangement) -> bool {
        let difference = self.parities.witnesses[pattern] ^ self.parities.of(arrangement);
        self.parities.law().is_none_or(|groups| is_even(difference & groups))
    }
}

fn sorted<S>(states: &[S], groups: &Groups<'_, S>, lease: &mut Lease) -> Result<Vec<u32>, Limit> {
    let width = groups.scratch().len();
    lease.grow((states.len() * (width * size_of::<Slot>() + 8)) as u64)?;
    let mut keys = vec![Slot::default(); states.len() * width];
    states.iter().zip(keys.chunks_mut(width)).for_each(|(state, key)| groups.sort_key(state, key));
    let mut order: Vec<_> = (0..states.len() as u32).collect();
    order.sort_unstable_by_key(|&pattern| &keys[pattern as usize * width..][..width]);
    Ok(order)
}

/// A counting sort of `(target, edge)`, with patterns renumbered by `place`.
fn by_target(moves: &[(u32, Edge)], place: &[u32]) -> (Vec<usize>, Vec<Edge>) {
    let mut firsts = vec![0; place.len() + 1];
    moves.iter().for_each(|&(target, _)| firsts[place[target as usize] as usize] += 1);
    (1..firsts.len()).for_each(|pattern| firsts[pattern] += firsts[pattern - 1]);
    let mut edges = vec![Edge::default(); moves.len()];
    for &(target, edge) in moves {
        let first = &mut firsts[place[target as usize] as usize];
        *first -= 1;
        edges[*first] = Edge { source: place[edge.source as usize], ..edge };
    }
    (firsts, edges)
}
