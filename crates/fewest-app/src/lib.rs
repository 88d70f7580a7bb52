//! What every shell of fewest shares: typed requests and replies, pictures, and the wording.
//!
//! Nothing here reads a file, prints, or starts a process. A shell hands in bytes, and gets values
//! that serialize as JSON or write themselves as text.
//!
//! ```
//! use fewest_app::request::Request;
//! use fewest_app::{Status, census};
//!
//! let puzzle = Request::new("pancake:4").load()?;
//! let report = puzzle.census(&census::Question::default(), &fewest::Options::default());
//! assert_eq!(report.status(), Status::Done);
//! assert_eq!(serde_json::to_value(&report).unwrap()["total"], 24);
//! # Ok::<(), fewest_puzzles::Error>(())
//! ```

pub mod activity;
mod answer;
// A census may use a work folder, which a browser does not have.
#[cfg(not(target_family = "wasm"))]
pub mod census;
pub mod distances;
mod ending;
pub mod list;
mod loaded;
mod measure;
pub mod picture;
pub mod playground;
mod recent;
pub mod request;
mod route;
pub mod scramble;
pub mod show;
pub mod solve;
pub mod stress;
pub mod style;
pub mod suite;
mod terminal;
pub mod verify;
pub mod words;

pub use ending::{Failure, Status};
pub use loaded::Loaded;
pub use recent::Recent;
pub use route::Solution;
