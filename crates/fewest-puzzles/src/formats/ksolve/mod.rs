//! twsearch `.tws` and ksolve `.def` files, and their scramble files.

mod puzzle;
mod scrambles;
mod sets;
mod syntax;

pub(crate) use puzzle::{load_ksolve, load_twsearch};
pub(crate) use scrambles::split_scrambles;
