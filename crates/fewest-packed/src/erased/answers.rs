//! The library's answers for one width, behind the traits for any.

use std::ops::ControlFlow;

use fewest::{BigUint, Limit, Listing, Map, Outcome, Solutions, Solving, Wave};

use super::{AllowedMoves, Searches};
use crate::answers::{AnyLayers, AnyMap, AnySolutions, AnySolver, AnyTables, Route};
use crate::state::AnyState;
use crate::words::Width;

pub(super) struct ErasedSolver<'s, 'a, W: Width> {
    pub searches: &'s Searches<'a, W>,
    pub solving: Solving<'s, AllowedMoves<'a, W>>,
}

impl<'s, W: Width> AnySolver<'s> for ErasedSolver<'s, '_, W> {
    fn start_at(&mut self, starts: &[AnyState]) {
        self.solving.start_at(super::typed_all(starts));
    }

    fn solve(&mut self, start: Option<&AnyState>) -> Outcome<Route> {
        let outcome = self.solving.solve(start.map(AnyState::width));
        outcome.map(|solution| self.searches.checked(solution))
    }

    fn solve_all(&mut self, start: Option<&AnyState>) -> Outcome<Box<dyn AnySolutions + 's>> {
        let outcome = self.solving.solve_all(start.map(AnyState::width));
        outcome.map(|solutions| Box::new(Checked { searches: self.searches, solutions }) as _)
    }

    fn list(
        &mut self,
        start: Option<&AnyState>,
        listing: Listing,
        visit: &mut dyn FnMut(&dyn Fn() -> Route) -> ControlFlow<()>,
    ) -> Outcome<u64> {
        let Self { searches, solving } = self;
        let start = start.map(AnyState::width);
        solving.list(start, listing, |solution| visit(&|| searches.checked(solution.clone())))
    }

    fn take_tables(&mut self) -> AnyTables {
        AnyTables(Some(Box::new(self.solving.take_tables())))
    }
}

/// Solutions that are replayed as they are listed.
struct Checked<'s, 'a, W: Width> {
    searches: &'s Searches<'a, W>,
    solutions: Solutions<'s, AllowedMoves<'a, W>>,
}

impl<W: Width> AnySolutions for Checked<'_, '_, W> {
    fn count(&self) -> Result<BigUint, Limit> {
        self.solutions.count()
    }

    fn each(&self) -> Box<dyn Iterator<Item = Route> + '_> {
        Box::new(self.solutions.iter().map(|solution| self.searches.checked(solution)))
    }
}

impl<W: Width> AnyLayers for Wave<'_, AllowedMoves<'_, W>> {
    fn advance(&mut self) -> Result<Option<u64>, Limit> {
        Self::advance(self)
    }

    fn depth(&self) -> u64 {
        Self::depth(self)
    }

    fn visit(&self, visit: &mut dyn FnMut(&[u64]) -> Result<(), Limit>) -> Result<(), Limit> {
        self.try_for_each(|state| visit(state.as_ref()))
    }
}

impl<W: Width> AnyMap for Map<'_, AllowedMoves<'_, W>> {
    fn states(&self) -> usize {
        Self::states(self).len()
    }

    fn words(&self, index: usize) -> &[u64] {
        Self::states(self)[index].as_ref()
    }

    fn depth(&self, index: usize) -> usize {
        Self::depth(self, index)
    }

    fn moves(&self, index: usize) -> Vec<(u32, usize)> {
        let mut moves = Vec::new();
        Self::moves(self, index, |id, result| moves.push((id, result)));
        moves
    }

    fn way_to(&self, index: usize) -> Vec<u32> {
        Self::way_to(self, index).moves
    }

    fn distances_to_goal(&self) -> Result<Vec<Option<u32>>, Limit> {
        Self::distances_to_goal(self)
    }
}
