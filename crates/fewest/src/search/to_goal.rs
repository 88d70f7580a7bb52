//! The census by distance to the goal.

use std::sync::Arc;

use crate::runtime::budget::{Budget, Lease};
use crate::search::solutions::Want;
use crate::search::solver::Solver;
use crate::{Census, Engine, Limit, Map, Options, Puzzle, Search, Undo, Wave};

/// The states that the starts can reach, by their distance to a goal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GoalCensus<S> {
    /// Layer 0 holds the goals, and the last layer the hardest starts.
    pub census: Census<S>,
    /// How many states can reach no goal; `None` if a limit came first.
    pub dead_ends: Option<u64>,
}

impl<S> GoalCensus<S> {
    /// Converts the deepest states.
    pub fn map<T>(self, convert: impl FnMut(S) -> T) -> GoalCensus<T> {
        GoalCensus { census: self.census.map(convert), dead_ends: self.dead_ends }
    }
}

pub(crate) fn census<P: Puzzle<State: Ord>>(search: &Search<'_, P>, deepest: usize) -> GoalCensus<P::State> {
    // The depth limit counts from the goal, so it must not cut short the look for reachable states.
    let unbounded = Budget::start(&Options { max_depth: None, ..search.options.clone() });
    let attempt = if search.puzzle.undo() == Undo::ByMove {
        from_goals(search, deepest, &unbounded)
    } else {
        over_map(search, deepest, &unbounded)
    };
    attempt.unwrap_or_else(|limit| GoalCensus {
        census: Census {
            layers: Vec::new(),
            limit: Some(limit),
            deepest: Vec::new(),
            engine: Engine::Hashed,
        },
        dead_ends: None,
    })
}

/// Where moves can be undone, this is an ordinary census from the goals that can be reached.
fn from_goals<P: Puzzle<State: Ord>>(
    search: &Search<'_, P>,
    deepest: usize,
    budget: &Arc<Budget>,
) -> Result<GoalCensus<P::State>, Limit> {
    let puzzle = search.puzzle;
    let mut goals = puzzle.goals().filter(|goals| goals.len() == 1).unwrap_or_default();
    let is_one_component = !goals.is_empty()
        && search.start_states().len() == 1
        && Solver::new(puzzle, Arc::clone(budget))
            .find(search.starts.clone(), Want::Length, 1)
            .into_result()?
            .is_some();
    let mut lease = Lease::new(budget);
    let mut reachable = 0;
    if !is_one_component {
        goals.clear();
        let mut wave = Wave::new(puzzle, search.starts.clone(), Arc::clone(budget));
        while let Some(size) = wave.advance()? {
            reachable += size;
            let mut room = Ok(());
            wave.for_each(|state| {
                if room.is_ok() && puzzle.is_goal(&state) {
                    room = lease.push(&mut goals, state);
                }
            });
            room?;
        }
    }
    let Options { max_depth, progress, .. } = search.options.clone();
    let back = Budget::start(&Options { max_depth, progress, ..budget.remainder() });
    let census = Wave::new(puzzle, Some(goals), back).count(|wave| wave.smallest(deepest));
    let dead_ends =
        if is_one_component { Some(0) } else { census.limit.is_none().then(|| reachable - census.total()) };
    Ok(GoalCensus { census, dead_ends })
}

fn over_map<P: Puzzle<State: Ord>>(
    search: &Search<'_, P>,
    deepest: usize,
    budget: &Arc<Budget>,
) -> Result<GoalCensus<P::State>, Limit> {
    let map =
        Map::explore(search.puzzle, search.start_states(), usize::MAX, budget)?.expect("no map is larger");
    let distances = map.distances_to_goal()?;
    let mut layers = vec![0; distances.iter().flatten().max().map_or(0, |&farthest| farthest as usize + 1)];
    distances.iter().flatten().for_each(|&distance| layers[distance as usize] += 1);
    let dead_ends = distances.len() as u64 - layers.iter().sum::<u64>();
    let cut = search.options.max_depth.filter(|&max| max < layers.len() as u64);
    layers.truncate(cut.map_or(usize::MAX, |max| max as usize + 1));
    let last = layers.len().checked_sub(1).map(|last| last as u32);
    let hardest =
        map.states().iter().zip(&distances).filter(|(_, distance)| distance.is_some() && **distance == last);
    let mut hardest: Vec<_> = hardest.map(|(state, _)| state).collect();
    hardest.sort_unstable();
    let deepest = hardest.into_iter().take(deepest).cloned().collect();
    let census = Census { layers, limit: cut.map(|_| Limit::Depth), deepest, engine: Engine::Hashed };
    Ok(GoalCensus { census, dead_ends: Some(dead_ends) })
}
