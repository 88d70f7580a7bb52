//! The moves from a state, and its distance.

use fewest::Limit;
use fewest_puzzles::look::Look;
use fewest_puzzles::scramble;
use fewest_puzzles::text::message;
use fewest_puzzles::{AnyState, Error, Walk};
use serde::Serialize;
use serde_json::{Value, json};

use super::context::Context;
use super::ending::SearchEnding;
use super::gestures::{self, Gestures};
use crate::ending::Failure;
use crate::picture::state::Purpose;
use crate::route::MoveNames;

const MOST_MOVES: usize = 1000;
/// Each arrow key, and the letter and the word that name a step its way.
const ARROWS: [[&str; 3]; 4] = [
    ["ArrowUp", "U", "up"],
    ["ArrowDown", "D", "down"],
    ["ArrowLeft", "L", "left"],
    ["ArrowRight", "R", "right"],
];

/// A move, or a walk that does not count as one.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Choice {
    label: String,
    /// As `fewest verify` reads it.
    written: String,
    state: String,
    key: Option<&'static str>,
    is_free: bool,
    #[serde(flatten)]
    gestures: Gestures,
}

pub fn position(context: &Context<'_>, state: &AnyState) -> Value {
    let puzzle = context.puzzle;
    let text = puzzle.write_state(state);
    let mut moves = puzzle.search().moves(state);
    moves.retain(|(_, next)| puzzle.write_state(next) != text);
    let count = moves.len();
    moves.truncate(MOST_MOVES);

    let look = puzzle.look(state);
    let results: Vec<_> = moves.iter().map(|(_, next)| puzzle.look(next)).collect();
    let mut choices = counted_choices(context, state, &moves, &look, &results);
    let has_taps =
        matches!(look, Look::Jugs { .. }) && choices.iter().any(|choice| !choice.gestures.presses.is_empty());
    let walks = puzzle.walks(state, context.fitting(MOST_MOVES)).unwrap_or_default();
    choices.extend(walks.into_iter().map(|walk| free_choice(context, &look, walk)));
    json!({
        "state": text,
        "isGoal": context.has_goal && puzzle.search().is_goal(state),
        "board": gestures::kind(&look, &results),
        "walker": look.walker(),
        "drawing": context.draw(look, if has_taps { Purpose::Filling } else { Purpose::Showing }),
        "moves": choices,
        "moveCount": count,
        "isSpelt": puzzle.spell(state, &[]).is_some(),
    })
}

fn counted_choices(
    context: &Context<'_>,
    state: &AnyState,
    moves: &[(u32, AnyState)],
    look: &Look,
    results: &[Look],
) -> Vec<Choice> {
    let puzzle = context.puzzle;
    let written = |&(id, _): &(u32, AnyState)| MoveNames { puzzle, start: state, moves: &[id] }.to_string();
    let names: Vec<_> = moves.iter().map(written).collect();
    let has_walks = context.has_walks();
    let begins_with_walk: Vec<_> = names.iter().map(|letters| has_walks && letters.len() > 1).collect();
    let gestures = gestures::find(look, results, &begins_with_walk);
    let choice = |(number, gestures): (usize, Gestures)| {
        let (id, next) = &moves[number];
        let written = names[number].clone();
        Choice {
            label: context.move_label(*id),
            key: arrow(context, &written),
            written,
            state: puzzle.write_state(next),
            is_free: false,
            gestures,
        }
    };
    gestures.into_iter().enumerate().map(choice).collect()
}

fn free_choice(context: &Context<'_>, look: &Look, Walk { letters, end }: Walk) -> Choice {
    Choice {
        label: letters.clone(),
        state: context.puzzle.write_state(&end),
        key: arrow(context, &letters),
        is_free: true,
        gestures: gestures::of_walk(look, &context.puzzle.look(&end), letters.len() == 1),
        written: letters,
    }
}

fn arrow(context: &Context<'_>, name: &str) -> Option<&'static str> {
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
    scramble::draw(context.puzzle, question, &context.options, &mut take).map_err(|limit| match limit {
        Limit::Refused(_) => Error::new(message!("playground-cannot-shuffle")).into(),
        limit => Failure::Limit(limit),
    })?;
    Ok(text)
}
