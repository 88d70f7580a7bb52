//! Breadth-first search: the shortest solution of a puzzle, a proof that there is none, or a census
//! of every state by distance.
//!
//! [`bfs`] and [`reach`] need only a start and a closure:
//!
//! ```
//! // From 1 to 10, by adding one or doubling.
//! let path = fewest::bfs(1, |&n| [n + 1, n * 2], |&n| n == 10);
//! assert_eq!(path, Some(vec![1, 2, 4, 5, 10]));
//!
//! let within_three = fewest::reach(1, |&n| [n + 1, n * 2]).take_while(|&(_, distance)| distance <= 3);
//! assert_eq!(within_three.count(), 7);
//! ```
//!
//! A [`Search`] adds named moves, limits, threads and faster engines:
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
//! Describe a puzzle with three closures ([`puzzle()`]), with its generators ([`Permutations`]) or
//! with the [`Puzzle`] trait, and ask a [`Search`] about it.
//! The trait's optional methods unlock faster engines; they never change an
//! answer. Of several shortest solutions you always get the first in move order, whatever the
//! engine, the threads or the processor.
//!
//! # Features
//!
//! All are on by default, and a search needs none. Without them the crate builds for
//! `wasm32-unknown-unknown`, which has no clock for a time limit.
//!
//! | Feature | Adds |
//! |---|---|
//! | `threads` | Every core, through rayon |
//! | `system` | A default memory limit from what is free, and huge pages |
//! | `vectors` | Hash tables that are probed a vector at a time |
//! | `groups` | Pieces and symmetries from [`Puzzle::stickers`], and the engines that use them |
//! | `disk` | `Search::census_in`: work folders, and censuses across processes; implies `groups` |
#![warn(missing_debug_implementations)]

#[cfg(feature = "groups")]
mod encoding;
mod engine;
pub mod grid;
mod group;
mod heuristic;
mod puzzle;
mod runtime;
mod search;

#[cfg(feature = "groups")]
pub use group::analysis::{Anatomy, PieceSet};
pub use group::chain::Group;
#[cfg(feature = "groups")]
#[doc(hidden)]
pub use group::elements::Elements;
#[cfg(feature = "groups")]
#[doc(hidden)]
pub use group::gaps::Gaps;
#[cfg(feature = "groups")]
#[doc(hidden)]
pub use group::orbit::Orbit;
#[doc(hidden)]
pub use heuristic::maximum::Tables;
pub use num_bigint::BigUint;
pub use puzzle::bound::{Bound, BoundTables, Tier};
pub use puzzle::closures::{Closures, puzzle};
pub use puzzle::definition::{Puzzle, Undo, WhenFull};
#[doc(hidden)]
pub use puzzle::narrowed::Narrowed;
pub use puzzle::permutations::{NotAPermutation, Permutations};
pub use puzzle::views::{Packing, Pieces, Rank, Slot, Stickers};
#[cfg(feature = "disk")]
pub use runtime::cluster::Cluster;
pub use runtime::limit::Limit;
pub use runtime::machine::free_memory;
#[doc(hidden)]
pub use runtime::machine::{fit_allocator_to, release_freed_memory, resident_memory};
pub use runtime::options::{Cancel, Options};
pub use runtime::progress::{Activity, Engine, Progress, TableKind};
#[doc(hidden)]
pub use runtime::shares::TimeShares;
pub use runtime::simd::Simd;
pub use search::builder::Search;
pub use search::distances::DistanceTable;
pub use search::layers::Wave;
pub use search::listing::lister::Listing;
pub use search::map::Map;
pub use search::outcome::{Census, Outcome, Proof, Solution};
pub use search::plain::{Reach, bfs, reach};
pub use search::plan::Plan;
pub use search::solutions::Solutions;
pub use search::solving::Solving;
#[cfg(feature = "disk")]
pub use search::storage::place::Workplace;
pub use search::to_goal::GoalCensus;

/// Runs the README's Rust example as a test.
#[cfg(doctest)]
#[doc = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", env!("CARGO_PKG_README")))]
struct Readme;
