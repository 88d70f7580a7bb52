//! What a puzzle is, and what it may declare.

pub mod bound;
pub mod cells;
pub mod closures;
pub mod definition;
pub mod grid;
pub mod narrowed;
pub mod permutations;
pub mod views;
pub mod walk;
