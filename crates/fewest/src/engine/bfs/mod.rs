//! The engine for any `Hash + Eq` state.

mod batch;
pub mod index;
pub mod layers;
pub mod reached;
