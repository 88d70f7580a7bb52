//! The puzzles and puzzle files of the `fewest` command.
//!
//! ```
//! use fewest_puzzles::{Setup, Source, load};
//!
//! let goal = Source::new("GOAL", "_,4");
//! let jugs = load("jugs:3,5", &Setup { goal: Some(&goal), ..Setup::default() })?;
//! let route = jugs.search().solve(None, &fewest::Options::default()).solved().unwrap();
//! assert_eq!((route.moves.len(), jugs.move_name(route.moves[0]).as_str()), (6, "fill B"));
//! # Ok::<(), fewest_puzzles::Error>(())
//! ```

mod any;
pub mod arithmetic;
mod digits;
mod distances;
pub mod families;
mod family;
mod file;
mod formats;
mod identity;
mod pack;
mod random_rows;
mod random_walks;
mod registry;
mod row;
pub mod scramble;
mod setup;
mod sliding;
mod start_lines;
mod state_graph;

pub use any::{AnyPuzzle, erase};
pub use distances::Distances;
pub use family::{
    About, Adjusting, Aim, Analysed, Audit, Count, Family, FreeMoves, OnRows, Played, Takes, Walk,
};
pub use fewest_packed::{AnySearch, AnyState, Route};
pub use fewest_text::captions::Captions;
use fewest_text::notation;
pub use fewest_text::{self as text, look};
pub use file::{NeededFile, PuzzleFile};
pub use formats::arrays::{Generator, Generators};
pub use identity::identity;
pub use pack::{Batch, Label, Pack};
pub use random_rows::RandomRows;
pub use random_walks::RandomWalks;
pub use registry::{Entry, FORMATS, Format, PUZZLES, load, needed_file};
pub use row::Row;
pub use setup::{Columns, FirstLine, GraphChoices, Setup};
pub use state_graph::{Node, StateGraph};
pub use text::{Error, Result, Source, Span};
