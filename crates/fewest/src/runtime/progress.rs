//! What a search tells of itself while it runs.

use std::fmt;

use super::simd::Simd;

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Progress {
    /// The engine at work.
    pub engine: Engine,
    /// Every distance up to this one has been searched.
    pub depth: u64,
    /// States visited so far. A flood on a grid counts them only now and then, or not at all.
    pub visited: u64,
}

/// What a search is doing at this moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Activity {
    /// It has come this far.
    Searching(Progress),
    /// It has begun to build, or to read, the tables of a heuristic.
    Building {
        /// What they are.
        tables: TableKind,
        /// The memory that they take.
        bytes: u64,
    },
}

/// The tables of a heuristic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TableKind {
    /// The puzzle's own [tier](crate::BoundTables::tiers) with this index.
    Tier(usize),
    /// The distances of some of its pieces.
    Projection,
}

/// The engine that did the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// A hash table, from the start.
    Hashed,
    /// Hash tables, from both ends.
    BothEnds,
    /// Two bits for each rank.
    Ranked,
    /// The bit-parallel sweep over permutations.
    Sweep(Simd),
    /// The bit-parallel grid search.
    Grid,
    /// Sorted, compressed runs, on disk or across processes.
    Sorted,
    /// Iterative deepening under a lower bound.
    IdaStar,
    /// Iterative deepening under distance tables of the puzzle, or of its projections.
    Tables,
    /// A*, in buckets of equal depth plus lower bound.
    AStar,
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hashed => f.write_str("hashed"),
            Self::BothEnds => f.write_str("hashed, from both ends"),
            Self::Ranked => f.write_str("dense rank"),
            Self::Sweep(simd) => write!(f, "sweep ({})", simd.name()),
            Self::Sorted => f.write_str("sorted runs"),
            Self::Grid => f.write_str("grid"),
            Self::IdaStar => f.write_str("IDA*"),
            Self::Tables => f.write_str("IDA* with tables"),
            Self::AStar => f.write_str("A*"),
        }
    }
}
