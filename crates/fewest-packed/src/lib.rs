//! The library's searches for puzzles whose type is not known, compiled once for each width of state.
//!
//! A puzzle's state becomes a few [`Words`]. [`erase`] puts its moves behind one object-safe trait that takes
//! states in batches, and gives the searches for that width. So a further puzzle costs no further engine.
//!
//! ```
//! use fewest::{Options, Puzzle};
//! use fewest_packed::{Packable, erase};
//!
//! /// From 1 to 10, by adding one or doubling.
//! struct Doubling;
//!
//! impl Puzzle for Doubling {
//!     type State = u32;
//!     type Move = u32;
//!
//!     fn starts(&self) -> Vec<u32> {
//!         vec![1]
//!     }
//!     fn moves(&self, &n: &u32, mut visit: impl FnMut(u32, u32)) {
//!         visit(0, n + 1);
//!         visit(1, n * 2);
//!     }
//!     fn is_goal(&self, &n: &u32) -> bool {
//!         n == 10
//!     }
//! }
//!
//! impl Packable for Doubling {}
//!
//! let route = erase(&Doubling, None).solve(None, &Options::default()).solved().unwrap();
//! assert_eq!(route.moves, [0, 1, 0, 1]);
//! ```

mod answers;
mod batched;
mod conversions;
mod erased;
mod search;
mod state;
mod widths;
mod words;

pub use answers::{AnyDistances, AnyLayers, AnyMap, AnySolutions, AnySolver, AnyTables, Route};
pub use batched::{After, Packable};
pub use conversions::{big_endian_bytes, big_endian_words};
pub use search::{AnySearch, erase};
pub use state::{AnyState, IntoWords};
pub use words::{Boxed, Width, Words};
