//! All the heuristics of a search. None overestimates, so their maximum does not.

use std::fmt;
use std::sync::Arc;

#[cfg(feature = "groups")]
use super::projection::schedule::ProjectionTables;
use super::tiers::TierTables;
use crate::puzzle::bound::Bound;
use crate::puzzle::definition::Puzzle;
use crate::runtime::budget::Budget;
use crate::runtime::options::Options;

/// The tables that searches have built for one puzzle. They outlive a start, and may outlive a question.
pub struct Tables<S> {
    pub(crate) tiers: TierTables<S>,
    #[cfg(feature = "groups")]
    pub(crate) projections: ProjectionTables,
    /// That of the first question, which has the account of their memory.
    first_budget: Option<Arc<Budget>>,
}

impl<S> Default for Tables<S> {
    fn default() -> Self {
        Self {
            tiers: TierTables::new(),
            #[cfg(feature = "groups")]
            projections: ProjectionTables::default(),
            first_budget: None,
        }
    }
}

impl<S> fmt::Debug for Tables<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tables").finish_non_exhaustive()
    }
}

impl<S> Tables<S> {
    /// The budget of a further question, which counts these tables. They are dropped unless that has the same
    /// memory, folder and instruction set as they were chosen for.
    pub(crate) fn budget_for(&mut self, options: &Options) -> Arc<Budget> {
        let is_alike = |first: &&Arc<Budget>| {
            let Options { memory, tables, simd, .. } = &first.options;
            *memory == options.memory && *tables == options.tables && *simd == options.simd
        };
        if let Some(first) = self.first_budget.as_ref().filter(is_alike) {
            return first.continued(options);
        }
        let budget = Budget::start(options);
        *self = Self { first_budget: Some(Arc::clone(&budget)), ..Self::default() };
        budget
    }

    /// The next start is not to spend its time on the tables that this one had no time for.
    pub(crate) fn forget_effort(&mut self) {
        self.tiers.forget_effort();
        #[cfg(feature = "groups")]
        self.projections.forget_effort();
    }
}

/// A puzzle's own bound, and its tables.
pub(crate) struct Heuristics<'a, P: Puzzle> {
    pub puzzle: &'a P,
    pub tables: Tables<P::State>,
}

/// This leaves out the projections, which need a state's parent. `walk` takes the maximum with those.
impl<P: Puzzle> Bound<P::State> for Heuristics<'_, P> {
    #[inline]
    fn lower_bound(&self, state: &P::State) -> u32 {
        let own = || self.puzzle.lower_bound(state).unwrap_or(0);
        match self.tables.tiers.built() {
            None => own(),
            Some(tier) if tier.dominates => tier.bound.lower_bound(state),
            Some(tier) => tier.bound.lower_bound(state).max(own()),
        }
    }

    fn lower_bounds(&self, states: &[P::State], bounds: &mut Vec<u32>) {
        match self.tables.tiers.built() {
            Some(tier) if tier.dominates => tier.bound.lower_bounds(states, bounds),
            _ => bounds.extend(states.iter().map(|state| self.lower_bound(state))),
        }
    }
}
