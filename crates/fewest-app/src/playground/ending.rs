//! How a search ended. Every view words its result from this, and from nothing else.

use fewest::{Limit, Outcome};
use fewest_puzzles::text::Message;
use fewest_puzzles::{AnyState, Route};
use foldhash::HashMap;
use serde::Serialize;

use super::context::Context;
use crate::route::MoveNames;
use crate::words;

const MOST_MOVES_LISTED: usize = 20_000;

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum SearchEnding {
    /// Of a long solution, `written`, `moves` and `states` have only the beginning.
    Solved {
        length: usize,
        /// As `fewest verify` reads it.
        written: String,
        moves: Vec<String>,
        states: Vec<String>,
        last: String,
    },
    Unsolvable {
        reason: String,
    },
    /// Every state has been reached, and no goal was sought.
    Explored {
        depth: usize,
    },
    /// The depth limit that the user set was reached.
    Depth {
        depth: u64,
    },
    /// One of the playground's own limits was.
    Stopped {
        reason: String,
        at_least: Option<u64>,
    },
}

impl SearchEnding {
    pub fn solved(context: &Context<'_>, start: &AnyState, moves: &[u32]) -> Self {
        let puzzle = context.puzzle;
        let listed = &moves[..context.fitting(MOST_MOVES_LISTED).min(moves.len())];
        let mut labels = HashMap::default();
        let mut state = start.clone();
        let mut states = vec![puzzle.write_state(&state)];
        for &id in listed {
            labels.entry(id).or_insert_with(|| context.move_label(id));
            state = puzzle.search().play(&state, &[id]).0;
            states.push(puzzle.write_state(&state));
        }
        Self::Solved {
            length: moves.len(),
            written: MoveNames { puzzle, start, moves: listed }.to_string(),
            moves: listed.iter().map(|id| labels[id].clone()).collect(),
            states,
            last: puzzle.write_state(&puzzle.search().play(&state, &moves[listed.len()..]).0),
        }
    }

    pub fn unsolvable(context: &Context<'_>, reason: &Message) -> Self {
        Self::Unsolvable { reason: context.translator.say(reason) }
    }

    pub fn stopped(context: &Context<'_>, limit: &Limit, at_least: Option<u64>) -> Self {
        match (limit, context.options.max_depth) {
            (Limit::Depth, Some(depth)) => Self::Depth { depth },
            _ => Self::Stopped { reason: context.translator.say(&words::limit(limit)), at_least },
        }
    }

    pub fn of(context: &Context<'_>, start: Option<&AnyState>, outcome: &Outcome<Route>) -> Self {
        match outcome {
            Outcome::Solved(route) => Self::solved(context, &route.start, &route.moves),
            Outcome::Unsolvable(proof) => {
                Self::unsolvable(context, &words::proof(context.puzzle, start, proof))
            }
            Outcome::Limit { limit, lower_bound, .. } => Self::stopped(context, limit, Some(*lower_bound)),
        }
    }
}
