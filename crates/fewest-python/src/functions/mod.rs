//! Searches whose states are Python's objects, and whose moves are its functions.
//!
//! `explored.rs` numbers the states and keeps what the functions have said of each, so that none is called twice for
//! one state. The library's engines search those numbers through `puzzle.rs`, on the caller's thread.

mod checks;
mod definition;
mod edges;
mod explored;
mod limits;
mod numbering;
mod picture;
mod plain;
mod puzzle;
mod questions;
mod stop;

pub use picture::{draw_chart, draw_layers};
pub use plain::{Reach, bfs};
pub use questions::{census_of_functions, solve_functions};
