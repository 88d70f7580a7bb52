//! Breadth-first search: the shortest solution of a puzzle, a proof that there is none, or a census
//! of every state by distance.
//!
//! ```
//! use fewest::{Outcome, Search};
//!
//! // From 1 to 100, by adding one or doubling.
//! let puzzle = fewest::puzzle(
//!     || [1_u32],
//!     |&n| [("+1", n + 1), ("*2", n * 2)],
//!     |&n| n == 100,
//! );
//! match Search::new(&puzzle).max_depth(20).solve() {
//!     Outcome::Solved(solution) => {
//!         assert_eq!(solution.moves, ["+1", "+1", "*2", "*2", "*2", "+1", "*2", "*2"]);
//!     }
//!     Outcome::Unsolvable(proof) => panic!("no solution: {proof}"),
//!     Outcome::Limit { limit, lower_bound } => panic!("{limit}; at least {lower_bound} moves"),
//! }
//! ```
//!
//! Describe a puzzle with three closures ([`puzzle`]) or with the [`Puzzle`] trait, and ask a
//! [`Search`] about it. The trait's optional methods unlock faster engines; they never change an
//! answer. Of several shortest solutions you always get the first in move order, whatever the
//! engine, the threads or the processor.

mod engine;
mod puzzle;
mod runtime;
mod search;

pub use engine::grid;
pub use engine::sweep::Simd;
pub use num_bigint::BigUint;
pub use puzzle::closures::puzzle;
pub use puzzle::definition::{Puzzle, Undo};
pub use puzzle::views::{Packing, Pieces, Rank, Slot, Structure};
pub use runtime::cluster::Cluster;
pub use runtime::machine::{free_memory, resident_memory};
pub use runtime::options::{Cancel, Options, Progress};
pub use search::builder::Search;
pub use search::map::Map;
pub use search::outcome::{Census, Engine, Limit, Outcome, Proof, Solution};
pub use search::solutions::Solutions;
pub use search::to_goal::GoalCensus;
pub use search::trace::{Trace, Visit};
pub use search::wave::Wave;
pub use search::workplace::Workplace;

/// Runs the README's Rust example as a test.
#[cfg(doctest)]
#[doc = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", env!("CARGO_PKG_README")))]
struct Readme;
