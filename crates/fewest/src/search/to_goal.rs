//! The census by distance to the goal.

use std::sync::Arc;

use super::layers::Wave;
use super::map::Map;
use super::outcome::Census;
use super::smallest::smallest;
use super::solver::Solver;
use crate::engine::goal_search::Want;
use crate::puzzle::definition::{Puzzle, Undo};
use crate::runtime::budget::{Budget, Lease, Pacer};
use crate::runtime::limit::Limit;
use crate::runtime::options::Options;
use crate::runtime::progress::Engine;
use crate::runtime::weight::heap_bytes;

/// The states that the starts can reach, by their distance to a goal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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

pub(super) fn census<P: Puzzle<State: Ord>>(
    puzzle: &P,
    starts: Vec<P::State>,
    deepest: usize,
    options: &Options,
) -> GoalCensus<P::State> {
    // The depth limit counts from the goal, so it must not cut short the look for reachable states.
    let unbounded = Budget::start(&Options { max_depth: None, ..options.clone() });
    let attempt = if puzzle.undo() == Undo::ByMove {
        from_goals(puzzle, starts, deepest, options, &unbounded)
    } else {
        over_map(puzzle, &starts, deepest, options, &unbounded)
    };
    attempt.unwrap_or_else(|limit| {
        let census =
            Census { layers: Vec::new(), limit: Some(limit), deepest: Vec::new(), engine: Engine::Hashed };
        GoalCensus { census, dead_ends: None }
    })
}

/// Where moves can be undone, this is an ordinary census from the goals that can be reached.
fn from_goals<P: Puzzle<State: Ord>>(
    puzzle: &P,
    starts: Vec<P::State>,
    deepest: usize,
    options: &Options,
    budget: &Arc<Budget>,
) -> Result<GoalCensus<P::State>, Limit> {
    let mut lease = Lease::new(budget);
    let mut goals = puzzle.goals().unwrap_or_default();
    let mut reachable = None;
    // If one start reaches one goal, so does every state that it reaches.
    let is_one_component = goals.len() == 1 && starts.len() == 1 && is_solvable(puzzle, &starts, budget)?;
    if !is_one_component {
        goals.clear();
        reachable = Some(find_goals(puzzle, starts, &mut goals, &mut lease)?);
    }
    let back = Options {
        max_depth: options.max_depth,
        progress: options.progress.clone(),
        activity: options.activity.clone(),
        ..budget.remainder()
    };
    let census = Wave::new(puzzle, Some(goals), Budget::start(&back)).count_with_deepest(deepest);
    let dead_ends = match reachable {
        None => Some(0),
        Some(reachable) if census.limit.is_none() => Some(reachable - census.total()),
        Some(_) => None,
    };
    Ok(GoalCensus { census, dead_ends })
}

fn is_solvable<P: Puzzle>(puzzle: &P, starts: &[P::State], budget: &Arc<Budget>) -> Result<bool, Limit> {
    let outcome = Solver::new(puzzle, Want::Length, 1, Arc::clone(budget)).find(Some(starts.to_vec()));
    Ok(outcome.into_result()?.is_some())
}

/// Lists the goals that `starts` can reach, and returns how many states they can.
fn find_goals<P: Puzzle>(
    puzzle: &P,
    starts: Vec<P::State>,
    goals: &mut Vec<P::State>,
    lease: &mut Lease,
) -> Result<u64, Limit> {
    let mut wave = Wave::new(puzzle, Some(starts), Arc::clone(&lease.budget));
    let mut pacer = Pacer::default();
    let mut reachable = 0;
    while let Some(size) = wave.advance()? {
        reachable += size;
        wave.visit_layer(&mut |state| {
            if puzzle.is_goal(&state) {
                lease.grow(heap_bytes(&state) as u64)?;
                lease.push(goals, state)?;
            }
            pacer.count(1, &lease.budget)
        })?;
    }
    Ok(reachable)
}

fn over_map<P: Puzzle<State: Ord>>(
    puzzle: &P,
    starts: &[P::State],
    deepest: usize,
    options: &Options,
    budget: &Arc<Budget>,
) -> Result<GoalCensus<P::State>, Limit> {
    let map = Map::explore(puzzle, starts, usize::MAX, budget)?;
    let distances = map.distances_to_goal()?;
    let mut lease = Lease::new(budget);
    lease.grow(size_of_val(&distances[..]) as u64)?;
    let mut layers: Vec<u64> =
        lease.zeroed(distances.iter().flatten().max().map_or(0, |&farthest| farthest as usize + 1))?;
    for &distance in distances.iter().flatten() {
        layers[distance as usize] += 1;
    }
    let dead_ends = distances.len() as u64 - layers.iter().sum::<u64>();

    let mut limit = None;
    if let Some(max) = options.max_depth.filter(|&max| max < layers.len() as u64) {
        layers.truncate(max as usize + 1);
        limit = Some(Limit::Depth);
    }
    let is_last =
        |distance: &Option<u32>| distance.is_some_and(|distance| distance as usize + 1 == layers.len());
    let mut hardest = map.states().iter().zip(&distances).filter(|(_, distance)| is_last(distance));
    let deepest = smallest(deepest, budget, |visit| hardest.try_for_each(|(state, _)| visit(state.clone())))?;
    Ok(GoalCensus {
        census: Census { layers, limit, deepest, engine: Engine::Hashed },
        dead_ends: Some(dead_ends),
    })
}
