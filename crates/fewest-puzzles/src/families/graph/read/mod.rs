//! Reads a graph: first its format is known, and then its text is read by that format's rules.

mod dot;
mod tokens;

pub(super) use dot::read;
