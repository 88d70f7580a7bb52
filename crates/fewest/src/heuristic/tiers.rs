//! The tables that a puzzle offers, each built once the search has done enough to repay it.

use std::sync::Arc;

use crate::puzzle::bound::{Bound, BoundTables, Tier};
use crate::runtime::budget::{Budget, Lease};
use crate::runtime::limit::Limit;
use crate::runtime::progress::{Activity, TableKind};

/// So that failed builds take a small part of the time.
const RETRY_FACTOR: u64 = 8;

pub(crate) struct BuiltTier<S> {
    pub bound: Box<dyn Bound<S>>,
    /// See [`BoundTables::dominates_own_bound`].
    pub dominates: bool,
    _lease: Lease,
}

pub(crate) struct TierTables<S> {
    built: Option<BuiltTier<S>>,
    tiers: Option<Vec<Tier>>,
    /// The tiers before this one are built, or too large.
    next_tier: usize,
    /// After it had no room, the effort at which it is tried again.
    retry_at: u64,
    /// States looked at under a bound, for all starts so far.
    effort: u64,
}

impl<S> TierTables<S> {
    pub fn new() -> Self {
        Self { built: None, tiers: None, next_tier: 0, retry_at: 0, effort: 0 }
    }

    #[inline]
    pub fn built(&self) -> Option<&BuiltTier<S>> {
        self.built.as_ref()
    }

    pub fn forget_effort(&mut self) {
        self.effort = 0;
    }

    /// Counts `visited` more states, and builds the tables that are then due.
    pub fn grow(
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
        budget.tell(|| Activity::Building { tables: TableKind::Tier(self.next_tier), bytes: tier.bytes });
        let mut lease = Lease::new(budget);
        match lease.grow(tier.bytes).and_then(|()| offer.build(self.next_tier, &budget.remainder())) {
            Ok(bound) => {
                self.built = Some(BuiltTier { bound, dominates: offer.dominates_own_bound(), _lease: lease });
            }
            // Less memory costs time, and not the answer.
            Err(_) if tier.bytes > budget.memory() => {}
            // What other engines hold now may be free later.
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
