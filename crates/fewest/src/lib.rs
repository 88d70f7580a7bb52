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

mod beyond;
mod closures;
mod crew;
mod deepen;
pub mod grid;
mod hashed;
mod machine;
mod map;
mod options;
mod outcome;
mod puzzle;
mod ranked;
mod search;
mod solutions;
mod solver;
mod sorted;
mod structure;
mod sweep;
mod to_goal;
mod trace;
mod watch;
mod wave;

pub use beyond::{Cluster, Workplace};
pub use closures::puzzle;
pub use machine::{free_memory, resident_memory};
pub use map::Map;
pub use num_bigint::BigUint;
pub use options::{Cancel, Options, Progress};
pub use outcome::{Census, Engine, Limit, Outcome, Proof, Solution};
pub use puzzle::{Puzzle, Undo};
pub use search::Search;
pub use solutions::Solutions;
pub use structure::{Packing, Pieces, Rank, Slot, Structure};
pub use sweep::Simd;
pub use to_goal::GoalCensus;
pub use trace::{Trace, Visit};
pub use wave::Wave;

/// Runs the README's Rust example as a test.
#[cfg(doctest)]
#[doc = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", env!("CARGO_PKG_README")))]
struct Readme;
