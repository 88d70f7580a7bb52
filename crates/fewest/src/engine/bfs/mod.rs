//! The engine for any `Hash + Eq` state.

mod batch;
pub mod index;
pub mod layers;
mod pending;
pub mod reached;
