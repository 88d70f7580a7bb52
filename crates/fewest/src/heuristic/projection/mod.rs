//! Distance tables for a puzzle of stickers: of the whole, or of projections that bound it.
//! docs/solving.md explains the method.

mod choice;
mod distances;
pub mod goals;
pub mod growth;
mod index;
pub mod inverses;
mod perfect;
pub mod probe;
pub mod schedule;
pub mod set;
#[cfg(feature = "disk")]
mod stored;
pub mod targets;
