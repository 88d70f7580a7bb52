//! Uniformly random solvable states.
//!
//! The method depends only on the puzzle and the question, so a seed gives the same states everywhere.

mod dice;
mod keys;
mod making;
mod picking;
mod question;
mod rejection;

pub(crate) use dice::ScrambleDice;
use fewest::{Limit, Options};
pub use making::Maker;
use picking::Picker;
pub use question::Question;
use web_time::Instant;

use crate::{AnyPuzzle, AnyState};

/// Layers are walked only in a puzzle of at most this many states,
const MOST_WALKED: f64 = 1e10;
/// and a larger layer is picked from only if nothing else will do.
const MOST_PICKED_FROM: u64 = 20_000_000;

/// Where only a far larger bound is known, a search for this many states may show that there are no more.
const MOST_TRIED: usize = 200_000;

fn out_of_reach(cause: &str) -> Limit {
    Limit::Refused(format!("uniformly random states are out of reach: {cause}"))
}

/// Shows `take` the states one by one, until it returns false.
pub fn draw(
    puzzle: &AnyPuzzle,
    question: Question,
    options: &Options,
    take: &mut dyn FnMut(AnyState) -> bool,
) -> Result<(), Limit> {
    let search = puzzle.search();
    let take = &mut |key: keys::SeededKey| take(search.with_key(&key));
    let began = Instant::now();
    let mut dice = ScrambleDice::new(question.seed);
    let can_draw = keys::random(puzzle, &mut dice).is_some();
    let is_walkable = keys::most_states(puzzle).is_none_or(|states| states <= MOST_WALKED);
    let mut options = options.clone();
    options.max_depth = question.distance;

    if can_draw && question.distance.is_none() {
        for _ in 0..question.count {
            if !take(keys::random(puzzle, &mut dice).expect("it could draw one")) {
                break;
            }
        }
        return Ok(());
    }
    if !is_walkable && question.distance.is_none() && !keys::are_at_most(MOST_TRIED, search, &options)? {
        return Err(out_of_reach("this puzzle's states could only be listed, and they are too many"));
    }
    if is_walkable || !can_draw {
        let largest_layer = if can_draw { MOST_PICKED_FROM } else { u64::MAX };
        let mut options = options.clone();
        let mut picker =
            Picker::new(question, largest_layer, search.key(&search.start()).len(), &mut options);
        match keys::solvable_layers(search, &options, &mut picker) {
            Ok(()) | Err(Limit::Depth) => {}
            Err(limit) => return Err(limit),
        }
        if let Some(mut states) = picker.finish(&mut dice)? {
            let _ = states.all(take);
            return Ok(());
        }
    }
    // The walk has had its part of the time.
    options.time_limit = options.time_limit.map(|limit| limit.saturating_sub(began.elapsed()));
    rejection::draw(puzzle, question, &mut dice, &options, take).map_err(|failure| match failure {
        Some(limit) => limit,
        None => out_of_reach("states at this distance are too many to list, and too rare to find by chance"),
    })
}
