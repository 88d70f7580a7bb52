//! The engine for grids, which moves 64 cells at a time.

pub mod census;
pub mod distances;
mod flood;
mod steps;
