//! One module for each family of puzzles.

pub(crate) mod blocks;
pub(crate) mod graph;
pub(crate) mod hanoi;
pub mod jugs;
pub mod maze;
pub mod permutation;
pub mod rules;
pub(crate) mod sokoban;
pub mod stones;
pub mod tiles;
