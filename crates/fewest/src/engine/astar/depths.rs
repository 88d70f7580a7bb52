//! Reached states, each with the least depth at which it was met.

use std::hash::Hash;
use std::sync::Arc;

use crate::engine::bfs::reached::Reached;
use crate::runtime::budget::Budget;
use crate::runtime::limit::Limit;

/// What the walk has learnt of a state at its depth.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DepthVerdict {
    Open,
    Useless,
    OnSolution,
}

/// How a state compares with what was known.
pub(super) enum Arrival {
    New(u32),
    Nearer(u32),
    Equal(u32),
    Farther,
}

/// A state's note is its depth above two bits of verdict.
const VERDICT_BITS: u32 = 2;
const VERDICT_MASK: u32 = (1 << VERDICT_BITS) - 1;
const MAX_DEPTH: u32 = u32::MAX >> VERDICT_BITS;

pub(super) struct Depths<S>(Reached<S>);

impl<S: Eq + Hash + Send + Sync> Depths<S> {
    pub fn new(budget: &Arc<Budget>) -> Self {
        Self(Reached::new(budget, true))
    }

    pub fn states(&self) -> &[S] {
        &self.0.states
    }

    pub fn index_of(&self, state: &S) -> Option<u32> {
        self.0.index_of(state).map(|index| index as u32)
    }

    #[inline]
    pub fn prefetch(&self, state: &S) {
        self.0.prefetch(state);
    }

    #[inline]
    pub fn arrive(&mut self, state: S, depth: u32) -> Result<Arrival, Limit> {
        if depth > MAX_DEPTH {
            return Err(Limit::States { most: MAX_DEPTH.into() });
        }
        let note = depth << VERDICT_BITS;
        let Some(index) = self.0.insert(state, note)? else {
            return Ok(Arrival::New(self.0.states.len() as u32 - 1));
        };
        Ok(match depth.cmp(&self.depth(index as u32)) {
            std::cmp::Ordering::Less => {
                self.0.notes[index] = note;
                Arrival::Nearer(index as u32)
            }
            std::cmp::Ordering::Equal => Arrival::Equal(index as u32),
            std::cmp::Ordering::Greater => Arrival::Farther,
        })
    }

    #[inline]
    pub fn depth(&self, index: u32) -> u32 {
        self.0.notes[index as usize] >> VERDICT_BITS
    }

    #[inline]
    pub fn verdict(&self, index: u32) -> DepthVerdict {
        match self.0.notes[index as usize] & VERDICT_MASK {
            0 => DepthVerdict::Open,
            1 => DepthVerdict::Useless,
            _ => DepthVerdict::OnSolution,
        }
    }

    #[inline]
    pub fn decide(&mut self, index: u32, verdict: DepthVerdict) {
        self.0.notes[index as usize] |= verdict as u32;
    }
}
