//! The states that a walk holds at each depth.
#![allow(clippy::inline_always, reason = "it must be compiled for its caller's instruction set")]

use crate::heuristic::projection::inverses::ProbeSet;
use crate::heuristic::projection::set::MOST_PROBES;
use crate::runtime::gather::CacheLine;

#[derive(Clone, Copy, Default)]
pub(super) struct WalkNode {
    /// By probe. One that is not `tracked` is that of an ancestor.
    pub distances: [u8; MOST_PROBES],
    /// The probes whose distances are its own.
    pub tracked: ProbeSet,
    /// The probes to which its inverse is one of the farthest states.
    pub far_inverse: ProbeSet,
    /// For its children; until it is admitted, for itself.
    pub likeliest: Likeliest,
    pub step: u16,
    /// Its index in the level above.
    pub parent: u32,
    /// The automaton's state.
    pub word: u32,
}

impl WalkNode {
    /// Returns whether a probe was not tracked before.
    #[inline(always)]
    pub fn begin_tracking(&mut self, probe: usize) -> bool {
        let is_new = self.tracked >> probe & 1 == 0;
        self.tracked |= 1 << probe;
        is_new
    }
}

/// The probe that is the likeliest to prune a state.
#[derive(Clone, Copy, Default)]
pub(super) struct Likeliest {
    pub probe: u8,
    /// By how many moves it must reach its goal early.
    pub ahead: u8,
}

/// The children of a few states of the level above.
#[derive(Default)]
pub(super) struct WalkLevel {
    pub states: Vec<CacheLine>,
    /// Those of the admitted states, if the tables have a use for them.
    pub inverses: Vec<CacheLine>,
    pub nodes: Vec<WalkNode>,
    /// The indices of those that the tables admit, and how many of them have been expanded.
    pub admitted: Vec<u32>,
    pub expanded: usize,
    /// The indices of those that are to be looked up next, if not all the admitted ones are.
    pub chosen: Vec<u32>,
}
