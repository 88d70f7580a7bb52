//! A puzzle of stickers in other terms, which an engine counts in its place.

pub mod classes;
pub mod numbered;
pub mod regrouping;
