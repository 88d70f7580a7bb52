//! What a stress test found.

use std::io::{self, Write};
use std::time::Duration;

use fewest::Options;
use fewest_judge::Problem;
use fewest_judge::stress::{Failure as Fault, Finding};
use fewest_puzzles::text::printable;

use crate::ending::Status;
use crate::language::{Language, Translator};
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

/// What came of the seeds that were tried.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// The inputs that the program passed.
    pub passed: u32,
    /// The seeds that gave one of those again.
    pub repeated: u32,
}

/// Says that the program passed some of the inputs that were asked for, or all.
pub fn write_passed(
    out: &mut dyn Write,
    language: Language,
    Tally { passed, repeated }: Tally,
    asked: u32,
    is_contest: bool,
) -> io::Result<Status> {
    let translator = Translator::new(language);
    let say = |sentence: &str| translator.sentence(sentence);
    let inputs = amount(asked - repeated, "input");
    if passed + repeated == asked {
        let reach = if is_contest { ", up to the contest's limits" } else { "" };
        writeln!(out, "{GOOD}{}{GOOD:#} {}", say("Passed"), say(&format!("{inputs}{reach}.")))?;
        if repeated > 0 {
            writeln!(
                out,
                "{}",
                say(&format!("Of the {asked} seeds, {repeated} gave the same input as an earlier one."))
            )?;
        }
        return Ok(Status::Done);
    }
    write!(out, "{BOLD}{}{BOLD:#} ", say("Stopped"))?;
    write!(out, "{}", say(&format!("after {passed} of {inputs}, which all passed.")))?;
    if is_contest {
        write!(out, " {}", say("The largest were not tried."))?;
    }
    writeln!(out, "\n{}", say("help: give it longer with --time-limit, or fewer inputs with --runs"))?;
    Ok(Status::Limit)
}

/// Shows the input on which the program fails, on a terminal of this many `columns`.
pub fn write_finding(
    out: &mut dyn Write,
    language: Language,
    columns: usize,
    problem: Option<&Problem>,
    finding: &Finding,
    cause: Option<&str>,
    allowed: Allowed,
) -> io::Result<()> {
    let translator = Translator::new(language);
    let say = |sentence: &str| translator.sentence(&printable(sentence));
    let (kind, details) = match &finding.failure {
        Fault::Wrong { verdict, .. } => ("Wrong answer", verdict.to_string()),
        Fault::Crashed(how) => ("Crash", how.to_string()),
        Fault::TimedOut => ("Time-out", format!("still running after {:?}", allowed.time)),
        Fault::Flooded => ("Too much output", format!("more than {}", words::bytes(allowed.output_bytes))),
    };
    writeln!(out, "{BAD}{}{BAD:#}: {}", say(kind), say(&details))?;
    if let Some(cause) = cause {
        writeln!(out, "{BOLD}{}{BOLD:#}: {}", say("Cause"), say(&format!("{cause}.")))?;
    }
    excerpt(out, &translator, "Input", &finding.input)?;
    excerpt(out, &translator, "A right answer", &finding.expected)?;
    if let Fault::Wrong { output, .. } = &finding.failure {
        excerpt(out, &translator, "Your program's answer", output)?;
    }
    let puzzle = problem.and_then(|problem| problem.read(&finding.input).ok()?.scene()?.load().ok());
    if let Some(puzzle) = puzzle.filter(|puzzle| puzzle.about().goal.is_ok())
        && let Some(route) = puzzle.search().solve(None, &Options::default()).solved()
    {
        let length = say(&format!(", of {}", amount(route.moves.len(), "move")));
        writeln!(out, "\n{BOLD}{}{BOLD:#}{length}", say("A shortest solution"))?;
        terminal::draw_route(out, columns, &puzzle, &route, &Translator::of_puzzle(language, &puzzle))?;
    }
    Ok(())
}

fn excerpt(out: &mut dyn Write, translator: &Translator, heading: &str, text: &str) -> io::Result<()> {
    let remark = translator.sentence(if text.trim().is_empty() { ": nothing" } else { "" });
    writeln!(out, "\n{BOLD}{}{BOLD:#}{remark}", translator.sentence(heading))?;
    for line in text.trim_end().lines().take(SHOWN_LINES) {
        let shown: String = line.chars().take(SHOWN_COLUMNS).collect();
        writeln!(out, "{}{}", printable(&shown), if shown.len() < line.len() { "…" } else { "" })?;
    }
    match text.trim_end().lines().count().saturating_sub(SHOWN_LINES) {
        0 => Ok(()),
        more => writeln!(out, "{}", translator.sentence(&format!("… and {}", amount(more, "more line")))),
    }
}
