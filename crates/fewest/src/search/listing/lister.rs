//! Walks all sequences of one length after another.

use std::ops::RangeInclusive;

use super::distinct::{Relations, moves_from};
use super::nearness::Nearness;
use super::question::{Lister, SolutionVisitor, Stop};
use crate::puzzle::bound::Bound;
use crate::puzzle::definition::Puzzle;
use crate::runtime::budget::{Lease, Pacer};
use crate::runtime::limit::Limit;
use crate::runtime::progress::Engine;
use crate::runtime::weight::{MAP_OVERHEAD, weight};
use crate::search::solver::Solver;

/// Which solutions [`Solving::list`](crate::Solving::list) is to list. None of them repeats a state, or meets
/// a goal before its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Listing {
    /// Those up to this many moves longer than the shortest, too.
    pub slack: u64,
    /// Leaves out a sequence if exchanging neighbours that commute gives an earlier one, or brings
    /// together two moves that merge or cancel.
    pub distinct: bool,
}

/// The shortest solution from `starts` is known to have the first of `lengths`.
pub(in crate::search) fn list<P: Puzzle<Move: PartialEq>>(
    solver: &mut Solver<'_, P>,
    starts: &[P::State],
    (lengths, engine): (RangeInclusive<u64>, Engine),
    distinct: bool,
    visit: SolutionVisitor<'_, P>,
) -> Result<(), Limit> {
    let puzzle = solver.puzzle;
    let relations = if distinct { Relations::of(puzzle) } else { None };
    let lister = Lister { puzzle, lengths, distinct, relations, engine };
    #[cfg(feature = "groups")]
    let tabled = super::tabled::list(&lister, solver, starts, visit);
    #[cfg(not(feature = "groups"))]
    let tabled = None;
    #[allow(clippy::unnecessary_literal_unwrap, reason = "it is a literal only without `groups`")]
    match tabled.unwrap_or_else(|| lister.walk(solver, starts, visit)) {
        Ok(()) | Err(Stop::Visitor) => Ok(()),
        Err(Stop::Limit(limit)) => Err(limit),
    }
}

impl<P: Puzzle<Move: PartialEq>> Lister<'_, P> {
    fn walk(
        &self,
        solver: &Solver<'_, P>,
        starts: &[P::State],
        visit: SolutionVisitor<'_, P>,
    ) -> Result<(), Stop> {
        let nearness = Nearness::new(self.puzzle, starts, *self.lengths.end(), &solver.budget)?;
        let at_least =
            |state: &P::State| nearness.at_least(state).max(solver.heuristics.lower_bound(state).into());
        let mut lease = Lease::new(&solver.budget);
        for length in self.lengths.clone() {
            let mut may_be_longer = false;
            for (index, start) in starts.iter().enumerate() {
                if !starts[..index].contains(start) {
                    may_be_longer |= self.walk_from(start, length, &at_least, &mut lease, visit)?;
                }
            }
            if !may_be_longer {
                break;
            }
        }
        Ok(())
    }

    /// Returns whether it turned back anywhere only for lack of moves.
    fn walk_from(
        &self,
        start: &P::State,
        length: u64,
        at_least: &dyn Fn(&P::State) -> u64,
        lease: &mut Lease,
        visit: SolutionVisitor<'_, P>,
    ) -> Result<bool, Stop> {
        let mut trail = self.trail_from(start);
        let mut may_be_longer = false;
        let mut pacer = Pacer::default();
        // The choices not yet tried, the next one last, each after the moves before it.
        let mut untried = Vec::new();
        loop {
            let left = length - trail.len() as u64;
            if self.puzzle.is_goal(trail.end()) {
                if left == 0 && visit(&trail.solution).is_break() {
                    return Err(Stop::Visitor);
                }
            } else {
                for (place, (label, next)) in
                    moves_from(self.puzzle, trail.end()).into_iter().enumerate().rev()
                {
                    pacer.count(1, &lease.budget)?;
                    match at_least(&next) {
                        needed if needed < left => untried.push((trail.len(), place, label, next)),
                        needed => may_be_longer |= needed != u64::MAX,
                    }
                }
            }
            let held =
                (untried.capacity() + MAP_OVERHEAD * trail.len()) * (weight(start) + size_of::<[usize; 3]>());
            lease.resize(held as u64)?;
            loop {
                let Some((moves, place, label, next)) = untried.pop() else { return Ok(may_be_longer) };
                trail.truncate(moves);
                if trail.push(place, label, next) {
                    break;
                }
            }
        }
    }
}
