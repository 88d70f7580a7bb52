//! The bit-parallel census of permutation puzzles. docs/architecture.md explains the method.

pub mod aligned;
pub mod census;
mod exchange;
mod in_memory;
pub mod layout;
#[cfg(feature = "groups")]
pub mod matrix;
#[cfg(feature = "disk")]
mod on_disk;
pub mod orders;
mod pass;
#[cfg(feature = "groups")]
pub mod stickers;
mod storage;
#[cfg(feature = "disk")]
mod stored_layer;
