//! What both ways to list solutions are given.

use std::ops::{ControlFlow, RangeInclusive};

use super::distinct::Relations;
use super::trail::Trail;
use crate::puzzle::definition::Puzzle;
use crate::runtime::limit::Limit;
use crate::runtime::progress::Engine;
use crate::search::outcome::Solution;

pub(in crate::search) type SolutionVisitor<'v, P> =
    &'v mut dyn FnMut(&Solution<<P as Puzzle>::State, <P as Puzzle>::Move>) -> ControlFlow<()>;

/// Why a listing ends early.
pub(super) enum Stop {
    Visitor,
    Limit(Limit),
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// One question.
pub(super) struct Lister<'l, P: Puzzle> {
    pub puzzle: &'l P,
    pub lengths: RangeInclusive<u64>,
    pub distinct: bool,
    pub relations: Option<Relations>,
    pub engine: Engine,
}

impl<P: Puzzle<Move: PartialEq>> Lister<'_, P> {
    pub fn trail_from(&self, start: &P::State) -> Trail<'_, P> {
        Trail::new(self.puzzle, start, self.distinct, self.relations.as_ref(), self.engine)
    }
}
