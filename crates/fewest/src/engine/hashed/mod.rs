//! The engine for any `Hash + Eq` state.

mod batch;
pub mod layers;
pub mod reached;
pub mod table;
