use std::io::Write;

use fewest::{Limit, Outcome};
use fewest_puzzles::AnyPuzzle;
use fewest_puzzles::text::printable;
use serde::Serialize;

use super::solve::move_list;
use crate::args::VerifyArgs;
use crate::ending::{Ending, Status};
use crate::files::text_or_file;
use crate::progress::Meter;
use crate::request::{Limits, Request};
use crate::words::{self, amount};

#[derive(Serialize)]
struct Verdict {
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

pub fn run(args: &VerifyArgs, out: &mut dyn Write) -> Ending {
    let puzzle = Request::new(&args.puzzle, true)?.load()?;
    puzzle.about().goal?;
    let moves = puzzle.read_moves(text_or_file("--solution", &args.solution)?.span())?;
    let verdict = judge(args, puzzle.as_ref(), &moves);
    if args.search.json {
        words::json_line(out, &verdict)?;
    } else {
        writeln!(out, "{}", printable(&verdict.message))?;
    }
    Ok(match verdict {
        Verdict { arrives: false, .. } => Status::No,
        Verdict { shortest: None, .. } => Status::Limit,
        _ => Status::Done,
    })
}

fn judge(args: &VerifyArgs, puzzle: &dyn AnyPuzzle, moves: &[u32]) -> Verdict {
    let (length, metric) = (moves.len(), puzzle.metric());
    let counted =
        amount(length, "move") + &metric.map(|metric| format!(" ({metric} metric)")).unwrap_or_default();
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
    let attempts = puzzle.first_starts(usize::MAX).into_iter().rev().map(|start| puzzle.play(&start, moves));
    let (end, played) =
        attempts.max_by_key(|(end, played)| (*played, puzzle.is_goal(end))).expect("a puzzle has a start");
    if let Some(&illegal) = moves.get(played) {
        let message = format!(
            "Illegal: move {}, `{}`, cannot be made from {}.",
            played + 1,
            puzzle.move_name(illegal),
            puzzle.write_state(&end)
        );
        return Verdict { legal: false, arrives: false, ..base("illegal", message) };
    }
    if !puzzle.is_goal(&end) {
        let message = format!("Legal, but not a solution: it ends at {}.", puzzle.write_state(&end));
        return Verdict { arrives: false, ..base("incomplete", message) };
    }
    let mut options = Limits::new(&args.search, Some((length as u64).saturating_sub(1))).remaining();
    let _meter = Meter::start(&mut options, || None);
    match puzzle.solve(None, &options) {
        Outcome::Solved(route) if route.moves.len() < length => {
            let message = format!(
                "A solution in {counted}, but not a shortest: {} will do: {}",
                route.moves.len(),
                move_list(puzzle, &route)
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
