//! Lower bounds that need tables. The puzzle says which there are; the search builds and keeps them.

use crate::runtime::limit::Limit;
use crate::runtime::options::Options;

/// Tables that a puzzle can build for better bounds than its
/// [`lower_bound`](crate::Puzzle::lower_bound).
pub trait BoundTables<S>: Sync {
    /// The tiers of tables, weakest first. Each replaces the one before.
    fn tiers(&self) -> Vec<Tier>;

    /// Builds the tier with this index. `options` holds the time, and the memory that is left
    /// beside the tier's own [`bytes`](Tier::bytes).
    fn build(&self, tier: usize, options: &Options) -> Result<Box<dyn Bound<S>>, Limit>;

    /// Whether no tier ever says less than the puzzle's own [`lower_bound`](crate::Puzzle::lower_bound). The search
    /// takes the greater of the two, and need then not ask for both.
    fn dominates_own_bound(&self) -> bool {
        false
    }
}

/// What a set of tables costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tier {
    /// The tables are built once the search has looked at this many states without them.
    pub effort: u64,
    /// The memory that they keep.
    pub bytes: u64,
}

/// A heuristic that never overestimates, such as tables that have been built.
pub trait Bound<S>: Send + Sync {
    /// A number of moves that a solution from `state` needs at least.
    fn lower_bound(&self, state: &S) -> u32;

    /// Appends that of each of some states. In a loop of their own, their table look-ups overlap.
    #[doc(hidden)]
    fn lower_bounds(&self, states: &[S], bounds: &mut Vec<u32>) {
        bounds.extend(states.iter().map(|state| self.lower_bound(state)));
    }
}
