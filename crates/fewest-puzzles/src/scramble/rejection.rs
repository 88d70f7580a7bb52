//! Draws states at a distance by trying random ones, where the layer is too large to list.
//!
//! Far out, a uniformly random state is often at that distance. Nearer, a uniformly random walk is often
//! a shortest one. A state that n such walks lead to is met n times as often, so it is kept one time in n.

use fewest::{Limit, Options, Outcome, Undo};
use foldhash::HashSet;

use super::dice::ScrambleDice;
use super::keys::{self, SeededKey};
use super::question::Question;
use crate::{AnyPuzzle, AnySearch, Route};

/// It gives up after this many searches in a row, or this many walks, that come to nothing.
const MOST_SEARCHES: usize = 5000;
const MOST_WALKS: usize = 2_000_000;
/// For each state that is wanted, about this many searches are expected.
const SEARCHES_EACH: usize = 10;

/// The error is `None` if it gave up.
pub(super) fn draw(
    puzzle: &AnyPuzzle,
    question: Question,
    dice: &mut ScrambleDice,
    options: &Options,
    take: &mut dyn FnMut(SeededKey) -> bool,
) -> Result<(), Option<Limit>> {
    let search = puzzle.search();
    let distance = question.distance.unwrap_or(0);
    let goal = search.goals().filter(|goals| goals.len() == 1 && search.undo() == Undo::ByMove);
    let ways_on = (puzzle.move_count() as usize - 1) as f64;
    let walks = (0..distance.min(f64::MAX_EXP as u64)).fold(1.0, |walks, _| walks * ways_on);
    let goal = goal
        .filter(|_| keys::most_states(puzzle).is_none_or(|states| walks < states))
        .map(|goals| search.key(&goals[0]));

    let mut solver = search.solver(question.count.saturating_mul(SEARCHES_EACH), false, options);
    let mut draw_one = || {
        for _ in 0..MOST_SEARCHES {
            let state = match &goal {
                Some(goal) => (0..MOST_WALKS).find_map(|_| walk(puzzle, goal, distance, dice)),
                None => keys::random(puzzle, dice),
            };
            let state = state.ok_or(None)?;
            let start = search.with_key(&state);
            let routes: Outcome<Vec<_>> = match goal {
                Some(_) => solver.solve_all(Some(&start)).map(|all| all.each().collect()),
                None => solver.solve(Some(&start)).map(|first| vec![first]),
            };
            let ways: HashSet<_> = match routes {
                Outcome::Solved(routes) if routes[0].moves.len() as u64 == distance => {
                    routes.iter().map(|route| keys_along(search, route)).collect()
                }
                Outcome::Limit { limit, .. } if limit != Limit::Depth => return Err(Some(limit)),
                _ => continue,
            };
            if dice.below(ways.len()) == 0 {
                return Ok(state);
            }
        }
        Err(None)
    };
    for _ in 0..question.count {
        if !take(draw_one()?) {
            break;
        }
    }
    Ok(())
}

fn keys_along(search: &dyn AnySearch, route: &Route) -> Vec<SeededKey> {
    search.states_along(route).map(|state| search.key(&state)).collect()
}

/// The end of a walk. All that it can return are equally likely, and the shortest ones are among them.
fn walk(puzzle: &AnyPuzzle, goal: &[u8], length: u64, dice: &mut ScrambleDice) -> Option<SeededKey> {
    let mut state = goal.to_vec();
    // The state before, and its neighbours.
    let mut behind = Vec::new();
    for step in 0..length {
        let mut neighbours: Vec<_> =
            keys::moves(puzzle.search(), &state).into_iter().map(|(_, next)| next).collect();
        neighbours.sort_unstable();
        neighbours.dedup();
        let mut onward = neighbours.iter().filter(|&next| Some(next) != behind.last());
        let next =
            onward.nth(dice.below((puzzle.move_count() as usize - usize::from(step > 0)).max(1)))?.clone();
        if behind.contains(&next) {
            return None;
        }
        behind = neighbours;
        behind.push(std::mem::replace(&mut state, next));
    }
    Some(state)
}
