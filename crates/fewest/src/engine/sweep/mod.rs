//! The bit-parallel census of permutation puzzles. docs/architecture.md explains the method.

mod aligned;
pub mod census;
mod exchange;
mod groups;
mod in_memory;
pub mod layout;
pub mod model;
#[cfg(feature = "disk")]
mod on_disk;
mod orders;
mod pass;
mod patterns;
mod simd;
mod storage;
#[cfg(feature = "disk")]
mod stored_layer;
