//! What a puzzle is, and what it may declare.

pub mod closures;
pub mod definition;
pub mod views;
