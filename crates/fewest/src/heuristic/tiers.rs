//! The best lower bound that a search has: the puzzle's own, or tables that the search has earned.

use std::sync::Arc;

use crate::puzzle::bound::{Bound, BoundTables, Tier};
use crate::puzzle::definition::Puzzle;
use crate::runtime::budget::{Budget, Lease};
use crate::runtime::limit::Limit;

/// So that failed builds take a small part of the time.
const RETRY_FACTOR: u64 = 8;

/// It outlives one start, so that many starts share the tables.
pub(crate) struct Bounds<S> {
    tables: Option<(Box<dyn Bound<S>>, Lease)>,
    tiers: Option<Vec<Tier>>,
    /// The tiers before this one are built, or too large.
    next_tier: usize,
    /// After it had no room, the effort at which it is tried again.
    retry_at: u64,
    /// States looked at under a bound, for all starts so far.
    effort: u64,
}

impl<S> Bounds<S> {
    pub fn new() -> Self {
        Self { tables: None, tiers: None, next_tier: 0, retry_at: 0, effort: 0 }
    }

    #[inline]
    pub fn has_tables(&self) -> bool {
        self.tables.is_some()
    }

    #[inline]
    pub fn of<P: Puzzle<State = S>>(&self, puzzle: &P, state: &S) -> u32 {
        match &self.tables {
            Some((tables, _)) => tables.lower_bound(state),
            None => puzzle.lower_bound(state).unwrap_or(0),
        }
    }

    /// Tables must be earned anew.
    pub fn forget_effort(&mut self) {
        self.effort = 0;
    }

    /// Counts `visited` more states, and builds the tables that they have earned.
    pub fn earn(
        &mut self,
        visited: u64,
        offer: &dyn BoundTables<S>,
        budget: &Arc<Budget>,
    ) -> Result<(), Limit> {
        self.effort += visited;
        let tiers = self.tiers.get_or_insert_with(|| offer.tiers());
        let Some(tier) =
            tiers.get(self.next_tier).copied().filter(|tier| tier.effort.max(self.retry_at) <= self.effort)
        else {
            return Ok(());
        };
        let mut lease = Lease::new(budget);
        match lease.grow(tier.bytes).and_then(|()| offer.build(self.next_tier, &budget.remainder())) {
            Ok(tables) => self.tables = Some((tables, lease)),
            // Less memory costs time, and not the answer.
            Err(_) if tier.bytes > budget.memory() => {}
            // What the members hold now may be free later.
            Err(limit) if limit.is_lack_of_room() => {
                self.retry_at = self.effort.saturating_mul(RETRY_FACTOR);
                return Ok(());
            }
            Err(limit) => return Err(limit),
        }
        self.next_tier += 1;
        Ok(())
    }
}
