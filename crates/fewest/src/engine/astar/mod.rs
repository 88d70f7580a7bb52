//! A* for moves that cost one. It expands each state once, so unlike IDA* it does not mind many ways
//! to one state, and it can exhaust a puzzle.

mod depths;
pub mod fringe;
mod walk;
