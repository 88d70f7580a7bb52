//! IDA*: depth-first searches in move order, each with a higher threshold than the last. It needs
//! almost no memory, and is fastest where there are few ways to a state.
//!
//! `search` raises the threshold, and `round` shares one search among threads. What they search is a `Tree`:
//! that of a puzzle's own `states`, or that of its stickers as vectors, in `heuristic/walk`.

mod dive;
pub mod round;
pub mod search;
pub mod states;
mod trail;
pub mod tree;
