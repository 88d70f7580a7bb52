//! Whether a solution is legal, arrives, and is shortest.

use std::io::{self, Write};

use fewest::{Limit, Options, Outcome};
use fewest_puzzles::text::printable;
use fewest_puzzles::{AnyState, Played, Span};
use serde::Serialize;

use crate::Loaded;
use crate::ending::Status;
use crate::words::{self, amount};

/// The reply, as docs/puzzles.md describes it.
#[derive(Serialize)]
pub struct Verdict {
    status: &'static str,
    legal: bool,
    arrives: bool,
    /// `None` if it is no solution, or a limit came first.
    shortest: Option<bool>,
    length: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    fewest: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    metric: Option<&'static str>,
    message: String,
}

impl Verdict {
    /// How the question ends.
    pub fn status(&self) -> Status {
        match self {
            Self { arrives: false, .. } => Status::No,
            Self { shortest: None, .. } => Status::Limit,
            _ => Status::Done,
        }
    }

    /// Writes it for people.
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", printable(&self.message))
    }
}

/// A solution that has been read, and played from its start.
pub struct Attempt {
    length: usize,
    fault: Option<Fault>,
}

enum Fault {
    /// The move with this index cannot be made from the state.
    Illegal(usize, u32, AnyState),
    EndsAt(AnyState),
}

impl Loaded {
    /// Plays the moves of `text` from `start`, or else from the puzzle's own starts.
    pub fn attempt(&self, start: Option<&AnyState>, text: Span<'_>) -> fewest_puzzles::Result<Attempt> {
        if let Some(adjustments) = self.adjustments() {
            let Played { length, missed_at } = adjustments.play(&self.origin(start), text)?;
            return Ok(Attempt { length, fault: missed_at.map(Fault::EndsAt) });
        }
        let moves = self.read_moves(text)?;
        // Of several starts, the one from which the moves do best.
        let starts =
            start.map_or_else(|| self.search().first_starts(usize::MAX), |start| vec![start.clone()]);
        let attempts = starts.into_iter().rev().map(|start| self.search().play(&start, &moves));
        let (end, played) = attempts
            .max_by_key(|(end, played)| (*played, self.search().is_goal(end)))
            .expect("a puzzle has a start");
        let fault = match moves.get(played) {
            Some(&illegal) => Some(Fault::Illegal(played, illegal, end)),
            None => (!self.search().is_goal(&end)).then_some(Fault::EndsAt(end)),
        };
        Ok(Attempt { length: moves.len(), fault })
    }

    /// Judges an `attempt` from the same `start`, and looks for fewer moves.
    pub fn verify(&self, start: Option<&AnyState>, attempt: &Attempt, mut options: Options) -> Verdict {
        let length = attempt.length;
        let metric = self.metric();
        let counted = amount(length, "move") + &words::in_metric(metric);
        let base = |status, message| Verdict {
            status,
            legal: true,
            arrives: true,
            shortest: None,
            length,
            fewest: None,
            lower_bound: None,
            metric,
            message,
        };
        match &attempt.fault {
            Some(Fault::Illegal(played, illegal, state)) => {
                let message = format!(
                    "Illegal: move {}, `{}`, cannot be made from {}{}.",
                    played + 1,
                    self.move_name(*illegal),
                    self.write_state(state),
                    self.why_illegal(state, *illegal).map(|reason| format!(": {reason}")).unwrap_or_default()
                );
                return Verdict { legal: false, arrives: false, ..base("illegal", message) };
            }
            Some(Fault::EndsAt(end)) => {
                let message = format!("Legal, but not a solution: it ends at {}.", self.write_state(end));
                return Verdict { arrives: false, ..base("incomplete", message) };
            }
            None => {}
        }
        options.max_depth = Some((length as u64).saturating_sub(1));
        match self.shortest(start, &options) {
            Outcome::Solved(route) if route.moves.len() < length => {
                let fewest = route.moves.len();
                let message = format!(
                    "A solution in {counted}, but not a shortest: {fewest} will do: {}",
                    self.solution(start, route).written(self)
                );
                Verdict { shortest: Some(false), fewest: Some(fewest), ..base("longer", message) }
            }
            Outcome::Limit { limit, lower_bound } if limit != Limit::Depth && lower_bound < length as u64 => {
                let message = format!(
                    "A solution in {counted}. Whether it is shortest is not known: {}. None is shorter than {lower_bound}.",
                    words::limit(&limit)
                );
                Verdict { lower_bound: Some(lower_bound), ..base("limit", message) }
            }
            Outcome::Unsolvable(proof) => unreachable!("a solution was just played, and yet {proof}"),
            _ => Verdict {
                shortest: Some(true),
                fewest: Some(length),
                ..base("shortest", format!("A shortest solution, in {counted}."))
            },
        }
    }
}
