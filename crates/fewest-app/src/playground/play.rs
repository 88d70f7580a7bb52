//! The moves from a state, and its distance.

use fewest_puzzles::AnyState;
use fewest_puzzles::look::Look;
use fewest_puzzles::scramble;
use serde_json::{Value, json};

use super::context::Context;
use super::ending::SearchEnding;
use super::gestures::{self, Gestures};
use crate::ending::Failure;
use crate::picture::state::Purpose;

const MOST_MOVES: usize = 1000;
/// Each arrow key, and the letter and the word that name a step its way.
const ARROWS: [[&str; 3]; 4] = [
    ["ArrowUp", "U", "up"],
    ["ArrowDown", "D", "down"],
    ["ArrowLeft", "L", "left"],
    ["ArrowRight", "R", "right"],
];

pub fn position(context: &Context<'_>, state: &AnyState) -> Value {
    let puzzle = context.puzzle;
    let text = puzzle.write_state(state);
    let mut moves = puzzle.search().moves(state);
    moves.retain(|(_, next)| puzzle.write_state(next) != text);
    let count = moves.len();
    moves.truncate(MOST_MOVES);

    let look = puzzle.look(state);
    let results: Vec<_> = moves.iter().map(|(_, next)| puzzle.look(next)).collect();
    let gestures = gestures::find(&look, &results);
    let has_taps = matches!(look, Look::Jugs { .. }) && gestures.iter().any(|own| !own.presses.is_empty());
    let describe = |((id, next), Gestures { drags, presses }): (&(u32, AnyState), Gestures)| {
        json!({
            "label": context.move_label(*id),
            "state": puzzle.write_state(next),
            "key": arrow(context, *id),
            "drags": drags,
            "presses": presses,
        })
    };
    json!({
        "state": text,
        "isGoal": context.has_goal && puzzle.search().is_goal(state),
        "board": gestures::kind(&look),
        "drawing": context.draw(look, if has_taps { Purpose::Filling } else { Purpose::Showing }),
        "moves": moves.iter().zip(gestures).map(describe).collect::<Vec<_>>(),
        "moveCount": count,
    })
}

fn arrow(context: &Context<'_>, id: u32) -> Option<&'static str> {
    let name = context.puzzle.move_name(id);
    let is_its_way = |[_, letter, word]: &[&str; 3]| {
        name.eq_ignore_ascii_case(if context.puzzle.steps_by_letter() { letter } else { word })
    };
    ARROWS.into_iter().find(is_its_way).map(|[key, ..]| key)
}

/// From `state`, or else from all the starts.
pub fn solve(context: &Context<'_>, state: Option<&AnyState>) -> Value {
    json!(SearchEnding::of(context, state, &context.puzzle.shortest(state, &context.options)))
}

/// What `fewest scramble` gives for this `seed`.
pub fn shuffle(context: &Context<'_>, seed: u64) -> Result<String, Failure> {
    context.puzzle.about().goal?;
    let mut text = String::new();
    let question = scramble::Question { count: 1, seed, distance: None };
    let mut take = |state| {
        text = context.puzzle.write_state(&state);
        false
    };
    scramble::draw(context.puzzle, question, &context.options, &mut take).map_err(Failure::Limit)?;
    Ok(text)
}
