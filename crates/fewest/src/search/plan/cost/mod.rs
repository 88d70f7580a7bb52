//! What each engine would take for a census. Times are in nanoseconds of one core.

#[cfg(feature = "groups")]
pub mod stickers;

use super::facts::Facts;
use crate::runtime::options::Options;
use crate::runtime::progress::Engine;
use crate::runtime::simd::Simd;

/// For a successor in the hash table, and under the dense rank.
const HASHED_TIME: f64 = 30.0;
const RANKED_TIME: f64 = 6.0;
/// For a bit and a move of the sweep along orders, in each layer.
const ORDERS_BIT_TIME: f64 = 0.005;

/// A dense engine pays for all states at once, and then repeats the early layers. So it takes over
/// only when the hash table holds one state for this many of its own.
const SWEEP_FROM: f64 = 16_384.0;
const RANKED_FROM: f64 = 1024.0;
/// Under a depth limit, the hash table must also be on course for one state in this many, where the
/// two take about as long.
const SWEEP_BREAK_EVEN: f64 = 256.0;
const RANKED_BREAK_EVEN: f64 = 128.0;
/// Fewer states than this are counted before a dense engine could be set up.
const FEWEST_FOR_DENSE: f64 = 256.0;
/// A dense engine has two bits for each state.
const DENSE_STATES_PER_BYTE: u64 = 4;

/// An engine for a census.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) enum Counter {
    Grid,
    Sweep,
    #[cfg(feature = "disk")]
    SweepOnDisk,
    Ranked,
    Hashed,
    #[cfg(feature = "disk")]
    Sorted,
}

impl Counter {
    pub fn is_sweep(self) -> bool {
        #[cfg(feature = "disk")]
        if self == Self::SweepOnDisk {
            return true;
        }
        self == Self::Sweep
    }

    pub fn engine(self, options: &Options) -> Engine {
        match self {
            Self::Grid => Engine::Grid,
            Self::Ranked => Engine::Ranked,
            Self::Hashed => Engine::Hashed,
            #[cfg(feature = "disk")]
            Self::Sorted => Engine::Sorted,
            Self::Sweep => Engine::Sweep(options.simd.unwrap_or_else(Simd::best)),
            #[cfg(feature = "disk")]
            Self::SweepOnDisk => Self::Sweep.engine(options),
        }
    }
}

/// An engine that suits a puzzle.
#[derive(Clone, Copy)]
pub(in crate::search) struct Candidate {
    pub counter: Counter,
    /// Its time for the whole census, in proportion to the others'.
    pub cost: f64,
    /// It pays once this many states are reached,
    pub from: f64,
    /// and if this many are expected within the depth limit.
    pub break_even: f64,
    /// It cannot do with less memory.
    pub least_bytes: u64,
    /// How many symmetries it divides the states by.
    pub symmetries: usize,
    /// Whether it had no room beside the engine at work.
    pub is_postponed: bool,
}

impl Candidate {
    /// One that takes nothing to set up.
    pub const fn at_once(counter: Counter, cost: f64) -> Self {
        Self { counter, cost, from: 0.0, break_even: 0.0, least_bytes: 0, symmetries: 1, is_postponed: false }
    }

    fn sweep(cost: f64, size: f64, symmetries: usize) -> Self {
        let bytes = size / symmetries as f64 / DENSE_STATES_PER_BYTE as f64;
        Self {
            from: (size / SWEEP_FROM).max(FEWEST_FOR_DENSE),
            break_even: size / SWEEP_BREAK_EVEN,
            // The size may be too high.
            least_bytes: (bytes / 2.0) as u64,
            symmetries,
            ..Self::at_once(Counter::Sweep, cost)
        }
    }

    fn ranked(cost: f64, ranks: u64) -> Self {
        Self {
            from: (ranks as f64 / RANKED_FROM).max(FEWEST_FOR_DENSE),
            break_even: ranks as f64 / RANKED_BREAK_EVEN,
            least_bytes: ranks / DENSE_STATES_PER_BYTE,
            ..Self::at_once(Counter::Ranked, cost)
        }
    }
}

/// The engines for a puzzle as it is written. Its moves are not known, so the costs are for one successor.
pub(in crate::search) fn as_written(facts: &Facts) -> Vec<Candidate> {
    let grid = facts.is_grid.then_some(Candidate::at_once(Counter::Grid, 0.0));
    let sweep =
        facts.size.filter(|_| facts.has_pieces).map(|size| Candidate::sweep(ORDERS_BIT_TIME, size, 1));
    let ranked = facts.ranks.map(|ranks| Candidate::ranked(RANKED_TIME, ranks));
    [grid, ranked, sweep, Some(Candidate::at_once(Counter::Hashed, HASHED_TIME))]
        .into_iter()
        .flatten()
        .collect()
}
