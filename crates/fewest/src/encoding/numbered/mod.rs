//! Dense ranks for a puzzle of stickers, for the puzzles that have no axes to sweep along.

mod batch;
mod combinations;
pub mod elements;
pub mod puzzle;
pub mod sets;
