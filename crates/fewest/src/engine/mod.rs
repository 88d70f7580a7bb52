//! The engines.

pub mod deepen;
pub mod grid;
pub mod hashed;
pub mod ranked;
pub mod sorted;
pub mod sweep;
