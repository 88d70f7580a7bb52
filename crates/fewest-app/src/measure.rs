//! The distances of given states to the goal.

use std::sync::Arc;

use fewest::{Cancel, Limit, Options, Outcome};
use fewest_packed::{AnyDistances, AnySearch, AnyState};

use crate::loaded::{Loaded, locked};

/// A table is worth its time if the puzzle has at most this many states for each that is asked about.
const STATES_PER_QUESTION: f64 = 1e6;
/// Between two looks for an interruption.
const LOOKED_UP_TOGETHER: usize = 1 << 16;

type BoxedDistances<'a> = Box<AnyDistances<'a>>;

self_cell::self_cell! {
    /// A table of distances, with the puzzle that it borrows.
    pub(crate) struct KeptDistances {
        owner: Arc<dyn AnySearch>,
        #[covariant]
        dependent: BoxedDistances,
    }
}

impl Loaded {
    /// The fewest moves from each state to a goal; `None` where there is no way. For many states it builds a
    /// table of all distances, and keeps that.
    pub fn distances_to_goal(
        &self,
        states: &[AnyState],
        options: &Options,
    ) -> Result<Vec<Option<u64>>, Limit> {
        let mut kept = locked(&self.distances);
        let size = self.count().map_or(0.0, |count| count.approximate());
        if kept.is_none() && size <= STATES_PER_QUESTION * states.len() as f64 {
            match KeptDistances::try_new(self.shared_search(), |search| search.distance_table(options)) {
                Err(Limit::Memory { .. } | Limit::States { .. }) => {}
                built => *kept = Some(built?),
            }
        }
        let mut distances = match &*kept {
            Some(table) => look_up(table.borrow_dependent(), states, options)?,
            None => vec![None; states.len()],
        };
        // A table from the starts does not know the states that those cannot reach.
        if kept.is_none() || self.search().goals_to_leave().is_none() {
            self.solve_unknown(states, &mut distances, options)?;
        }
        Ok(distances)
    }

    fn solve_unknown(
        &self,
        states: &[AnyState],
        distances: &mut [Option<u64>],
        options: &Options,
    ) -> Result<(), Limit> {
        let unknown: Vec<_> =
            states.iter().zip(distances).filter(|(_, distance)| distance.is_none()).collect();
        let search = self.fastest_from(unknown.iter().map(|&(state, _)| state));
        self.with_solver(search, unknown.len(), options, |solver| {
            for (state, distance) in unknown {
                match solver.solve(Some(state)) {
                    Outcome::Solved(route) => *distance = Some(route.moves.len() as u64),
                    Outcome::Unsolvable(_) => {}
                    Outcome::Limit { limit, .. } => return Err(limit),
                }
            }
            Ok(())
        })
    }
}

fn look_up(
    table: &AnyDistances<'_>,
    states: &[AnyState],
    options: &Options,
) -> Result<Vec<Option<u64>>, Limit> {
    let mut distances = Vec::with_capacity(states.len());
    for states in states.chunks(LOOKED_UP_TOGETHER) {
        if options.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            return Err(Limit::Cancelled);
        }
        distances.extend(table(states));
    }
    Ok(distances)
}
