//! The only place that picks an engine.
//!
//! A puzzle is looked at once, for its `facts`. `cost` says what each engine would take for those, and in which
//! encoding. `census` puts the engines in that order, and `goal` picks those that look for a goal.

pub(super) mod census;
pub(super) mod cost;
pub(super) mod facts;
pub(super) mod goal;

use std::fmt;

use crate::runtime::progress::Engine;

/// The engines that a question would use, and why. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Plan {
    /// For a census, in the order that they take over. For a solution, those that take turns.
    pub engines: Vec<Engine>,
    reason: String,
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)
    }
}
