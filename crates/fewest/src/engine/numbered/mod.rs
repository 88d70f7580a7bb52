//! A dense rank for a puzzle of stickers, for the puzzles that have no axes to sweep along.

mod combinations;
pub mod puzzle;
