//! What a stress test found.

use std::io::{self, Write};
use std::time::Duration;

use fewest::Options;
use fewest_judge::Problem;
use fewest_judge::stress::{Failure as Fault, Finding};
use fewest_puzzles::text::printable;

use crate::ending::Status;
use crate::style::{BAD, BOLD, GOOD};
use crate::terminal;
use crate::words::{self, amount};

const SHOWN_LINES: usize = 30;
const SHOWN_COLUMNS: usize = 120;

/// What one run of the program may take.
#[derive(Clone, Copy, Debug)]
pub struct Allowed {
    /// How long it may run.
    pub time: Duration,
    /// How much it may print.
    pub output_bytes: u64,
}

/// Says that the program passed some of the inputs that were asked for, or all.
pub fn write_passed(out: &mut dyn Write, passed: u32, asked: u32, is_contest: bool) -> io::Result<Status> {
    let inputs = amount(asked, "input");
    if passed == asked {
        let reach = if is_contest { ", up to the contest's limits" } else { "" };
        writeln!(out, "{GOOD}Passed{GOOD:#} {inputs}{reach}.")?;
        return Ok(Status::Done);
    }
    let left = if is_contest { " The largest were not tried." } else { "" };
    writeln!(out, "{BOLD}Stopped{BOLD:#} after {passed} of {inputs}, which all passed.{left}")?;
    writeln!(out, "help: give it longer with --time-limit, or fewer inputs with --runs")?;
    Ok(Status::Limit)
}

/// Shows the input on which the program fails, on a terminal of this many `columns`.
pub fn write_finding(
    out: &mut dyn Write,
    columns: usize,
    problem: Option<&Problem>,
    finding: &Finding,
    cause: Option<&str>,
    allowed: Allowed,
) -> io::Result<()> {
    let (kind, details) = match &finding.failure {
        Fault::Wrong { verdict, .. } => ("Wrong answer", verdict.clone()),
        Fault::Crashed(how) => ("Crash", how.clone()),
        Fault::TimedOut => ("Time-out", format!("still running after {:?}", allowed.time)),
        Fault::Flooded => ("Too much output", format!("more than {}", words::bytes(allowed.output_bytes))),
    };
    writeln!(out, "{BAD}{kind}{BAD:#}: {}", printable(&details))?;
    if let Some(cause) = cause {
        writeln!(out, "{BOLD}Cause{BOLD:#}: {}.", printable(cause))?;
    }
    excerpt(out, "Input", &finding.input)?;
    excerpt(out, "A right answer", &finding.expected)?;
    if let Fault::Wrong { output, .. } = &finding.failure {
        excerpt(out, "Your program's answer", output)?;
    }
    let puzzle = problem.and_then(|problem| problem.read(&finding.input).ok()?.scene()?.load().ok());
    if let Some(puzzle) = puzzle.filter(|puzzle| puzzle.about().goal.is_ok())
        && let Some(route) = puzzle.solve(None, &Options::default()).solved()
    {
        writeln!(out, "\n{BOLD}A shortest solution{BOLD:#}, of {}", amount(route.moves.len(), "move"))?;
        terminal::draw_route(out, columns, puzzle.as_ref(), &route)?;
    }
    Ok(())
}

fn excerpt(out: &mut dyn Write, heading: &str, text: &str) -> io::Result<()> {
    writeln!(out, "\n{BOLD}{heading}{BOLD:#}{}", if text.trim().is_empty() { ": nothing" } else { "" })?;
    for line in text.trim_end().lines().take(SHOWN_LINES) {
        let shown: String = line.chars().take(SHOWN_COLUMNS).collect();
        writeln!(out, "{}{}", printable(&shown), if shown.len() < line.len() { "…" } else { "" })?;
    }
    match text.trim_end().lines().count().saturating_sub(SHOWN_LINES) {
        0 => Ok(()),
        more => writeln!(out, "… and {}", amount(more, "more line")),
    }
}
