//! How a search ended. Every view words its result from this, and from nothing else.

use fewest::{Limit, Outcome};
use fewest_puzzles::{AnyState, Route};
use foldhash::HashMap;
use serde::Serialize;

use super::stage::Stage;
use crate::words;

const MOST_MOVES_LISTED: usize = 20_000;

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Ending {
    /// Of a long solution, `moves` and `states` have only the beginning.
    Solved {
        length: usize,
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

impl Ending {
    pub fn solved(stage: &Stage, start: &AnyState, moves: &[u32]) -> Self {
        let puzzle = &stage.puzzle;
        let listed = &moves[..stage.fitting(MOST_MOVES_LISTED).min(moves.len())];
        let mut labels = HashMap::default();
        let mut state = start.clone();
        let mut states = vec![puzzle.write_state(&state)];
        for &id in listed {
            labels.entry(id).or_insert_with(|| stage.move_label(id));
            state = puzzle.play(&state, &[id]).0;
            states.push(puzzle.write_state(&state));
        }
        Self::Solved {
            length: moves.len(),
            moves: listed.iter().map(|id| labels[id].clone()).collect(),
            states,
            last: puzzle.write_state(&puzzle.play(&state, &moves[listed.len()..]).0),
        }
    }

    pub fn unsolvable(stage: &Stage, reason: &str) -> Self {
        Self::Unsolvable { reason: stage.translator.sentence(reason) }
    }

    pub fn stopped(stage: &Stage, limit: &Limit, at_least: Option<u64>) -> Self {
        match (limit, stage.options.max_depth) {
            (Limit::Depth, Some(depth)) => Self::Depth { depth },
            _ => Self::Stopped { reason: stage.translator.sentence(&words::limit(limit)), at_least },
        }
    }

    pub fn of(stage: &Stage, outcome: &Outcome<Route>) -> Self {
        match outcome {
            Outcome::Solved(route) => Self::solved(stage, &route.start, &route.moves),
            Outcome::Unsolvable(proof) => {
                Self::unsolvable(stage, &words::proof(stage.puzzle.as_ref(), proof))
            }
            Outcome::Limit { limit, lower_bound, .. } => Self::stopped(stage, limit, Some(*lower_bound)),
        }
    }
}
