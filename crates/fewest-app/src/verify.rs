//! Whether a solution is legal, arrives, and is shortest.

use std::io::{self, Write};

use fewest::{Limit, Options, Outcome};
use fewest_puzzles::AnyState;
use fewest_puzzles::text::printable;
use serde::Serialize;

use crate::Loaded;
use crate::ending::Status;
use crate::route::MoveNames;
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

impl Loaded {
    /// Plays `moves` from `start`, or else from the puzzle's own starts, and looks for fewer.
    pub fn verify(&self, start: Option<&AnyState>, moves: &[u32], mut options: Options) -> Verdict {
        let length = moves.len();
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
        // Of several starts, the one from which the moves do best.
        let starts =
            start.map_or_else(|| self.search().first_starts(usize::MAX), |start| vec![start.clone()]);
        let attempts = starts.into_iter().rev().map(|start| self.search().play(&start, moves));
        let (end, played) = attempts
            .max_by_key(|(end, played)| (*played, self.search().is_goal(end)))
            .expect("a puzzle has a start");
        if let Some(&illegal) = moves.get(played) {
            let message = format!(
                "Illegal: move {}, `{}`, cannot be made from {}{}.",
                played + 1,
                self.move_name(illegal),
                self.write_state(&end),
                self.why_illegal(&end, illegal).map(|reason| format!(": {reason}")).unwrap_or_default()
            );
            return Verdict { legal: false, arrives: false, ..base("illegal", message) };
        }
        if !self.search().is_goal(&end) {
            let message = format!("Legal, but not a solution: it ends at {}.", self.write_state(&end));
            return Verdict { arrives: false, ..base("incomplete", message) };
        }
        options.max_depth = Some((length as u64).saturating_sub(1));
        match self.shortest(start, &options) {
            Outcome::Solved(route) if route.moves.len() < length => {
                let message = format!(
                    "A solution in {counted}, but not a shortest: {} will do: {}",
                    route.moves.len(),
                    MoveNames { puzzle: self, route: &route }
                );
                Verdict { shortest: Some(false), fewest: Some(route.moves.len()), ..base("longer", message) }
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
