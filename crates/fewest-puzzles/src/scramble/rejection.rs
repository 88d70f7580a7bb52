//! Draws states at a distance by trying random ones, where the layer is too large to list.
//!
//! Far out, a uniformly random state is often at that distance. Nearer, a uniformly random walk is often
//! a shortest one. A state that n such walks lead to is met n times as often, so it is kept one time in n.

use fewest::{Limit, Options, Outcome, Undo};
use foldhash::HashSet;

use super::dice::Dice;
use super::wish::Wish;
use crate::space::{Packed, Space};

/// It gives up after this many searches in a row, or this many walks, that come to nothing.
const MOST_SEARCHES: usize = 5000;
const MOST_WALKS: usize = 2_000_000;
/// For each state that is wanted, about this many searches are expected.
const SEARCHES_EACH: usize = 10;

/// The error is `None` if it gave up.
pub(super) fn draw(
    space: &dyn Space,
    wish: Wish,
    dice: &mut Dice,
    options: &Options,
    take: &mut dyn FnMut(Packed) -> bool,
) -> Result<(), Option<Limit>> {
    let distance = wish.distance.unwrap_or(0);
    let goal = space.goal_states().filter(|goals| goals.len() == 1 && space.way_back() == Undo::ByMove);
    let ways_on = (space.most_moves() - 1) as f64;
    let walks = (0..distance.min(f64::MAX_EXP as u64)).fold(1.0, |walks, _| walks * ways_on);
    let goal =
        goal.filter(|_| space.most_states().is_none_or(|states| walks < states)).map(|goals| goals.concat());

    let mut solver = space.solver(wish.count.saturating_mul(SEARCHES_EACH), options);
    let mut draw_one = || {
        for _ in 0..MOST_SEARCHES {
            let state = match &goal {
                Some(goal) => (0..MOST_WALKS).find_map(|_| walk(space, goal, distance, dice)),
                None => space.random(&mut |count| dice.below(count)),
            };
            let state = state.ok_or(None)?;
            let ways: HashSet<_> = match solver(&state, goal.is_some()) {
                Outcome::Solved(ways) if ways[0].len() as u64 == distance + 1 => ways.into_iter().collect(),
                Outcome::Limit { limit, .. } if limit != Limit::Depth => return Err(Some(limit)),
                _ => continue,
            };
            if dice.below(ways.len()) == 0 {
                return Ok(state);
            }
        }
        Err(None)
    };
    for _ in 0..wish.count {
        if !take(draw_one()?) {
            break;
        }
    }
    Ok(())
}

/// The end of a walk. All that it can return are equally likely, and the shortest ones are among them.
fn walk(space: &dyn Space, goal: &[u8], length: u64, dice: &mut Dice) -> Option<Packed> {
    let mut state = goal.to_vec();
    // The state before, and its neighbours.
    let mut behind = Vec::new();
    for step in 0..length {
        let mut neighbours: Vec<_> = space.after(&state).into_iter().map(|(_, next)| next).collect();
        neighbours.sort_unstable();
        neighbours.dedup();
        let mut onward = neighbours.iter().filter(|&next| Some(next) != behind.last());
        let next = onward.nth(dice.below((space.most_moves() - usize::from(step > 0)).max(1)))?.clone();
        if behind.contains(&next) {
            return None;
        }
        behind = neighbours;
        behind.push(std::mem::replace(&mut state, next));
    }
    Some(state)
}
