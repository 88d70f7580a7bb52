//! The tree that IDA* searches under projections.
//!
//! Their tables hold distances modulo 3, so a state's distance follows only from its parent's. That is why they
//! need a depth-first search of their own, on stickers as vectors. It also asks the puzzle's other heuristics.

pub mod bundle;
#[cfg(test)]
mod cube_tests;
mod level;
mod pruning;
pub mod replay;
#[cfg(test)]
mod tests;
pub mod tree;
pub mod walker;
