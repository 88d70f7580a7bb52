use std::fs::File;
use std::io::{self, Write};
use std::time::Instant;

use fewest::Options;
use fewest_judge::Problem;
use fewest_judge::stress::{self, Failure as Fault, Finding, Hunt, Ran, Unjudged};
use fewest_puzzles::Error;
use fewest_puzzles::text::printable;

use crate::args::StressArgs;
use crate::ending::{Ending, Status};
use crate::request::cancel_on_interrupt;
use crate::terminal::{self, BAD, BOLD, GOOD, styled};
use crate::words::amount;
use crate::{child, progress};

/// Each time-out takes its full time, so shrinking one gets only this many.
const MOST_TIMEOUTS: u32 = 4;
const SHOWN_LINES: usize = 30;

pub fn run(args: &StressArgs, out: &mut dyn Write) -> Ending {
    let (problem, out) = (fewest_judge::find(&args.problem)?, &mut *styled(out));
    let (cancel, began, bar) = (cancel_on_interrupt(), Instant::now(), progress::bar(Some(args.runs as u64)));
    let must_stop = || cancel.is_cancelled() || began.elapsed() >= args.time_limit;
    let (mut broken, mut timeouts) = (None, 0);
    let mut program = |input: &str| {
        bar.inc(1);
        if must_stop() || timeouts == MOST_TIMEOUTS {
            return Ran::Stopped;
        }
        let ran = child::run(&args.command, input, args.timeout, must_stop).unwrap_or_else(|error| {
            broken = Some(error);
            Ran::Stopped
        });
        timeouts += u32::from(matches!(ran, Ran::Failed(Fault::TimedOut)));
        ran
    };
    bar.set_message("testing");
    let hunt = match stress::hunt(problem, args.seed, args.runs, &mut program) {
        Hunt::Failed(finding, seed, size) => {
            bar.set_message("found a failure; shrinking it");
            Hunt::Failed(stress::shrink(problem, finding, &mut program), seed, size)
        }
        other => other,
    };
    bar.finish_and_clear();
    match (hunt, broken) {
        (Hunt::Failed(finding, seed, size), _) => {
            report(out, problem, &finding, args)?;
            writeln!(out, "\nShrunk from `fewest gen {} --seed {seed} --size {size}`.", problem.name)?;
            match save(problem, &finding.input) {
                Ok(name) => writeln!(out, "The input is saved as {name}.")?,
                Err(error) => writeln!(out, "The input could not be saved here: {error}.")?,
            }
            Ok(Status::No)
        }
        (Hunt::Unjudged(Unjudged::Unsolved(limit), ..), _) => Err(limit.into()),
        (Hunt::Unjudged(_, seed, size), _) => {
            let input = format!("`fewest gen {} --seed {seed} --size {size}`", problem.name);
            let error = Error::new(format!("the input from {input} is not one that the contest would set"));
            Err(error.help("this is a fault of fewest; another --seed passes it by").into())
        }
        (Hunt::Passed(_), Some(error)) => {
            let mend = if error.kind() == io::ErrorKind::NotFound {
                "no shell is used: write ./program for one in this folder, and each argument as its own word"
            } else {
                "make it executable, or name its interpreter, as in `python3 maze.py`"
            };
            Err(Error::new(format!("cannot run {}: {error}", args.command[0].display())).help(mend).into())
        }
        (Hunt::Passed(passed), None) if passed == args.runs => {
            writeln!(out, "{GOOD}Passed{GOOD:#} {}, up to the contest's limits.", amount(passed, "input"))?;
            Ok(Status::Done)
        }
        (Hunt::Passed(passed), None) => {
            writeln!(
                out,
                "{BOLD}Stopped{BOLD:#} after {passed} of {}, which all passed. The largest were not tried.",
                amount(args.runs, "input")
            )?;
            writeln!(out, "help: give it longer with --time-limit, or fewer inputs with --runs")?;
            Ok(Status::Limit)
        }
    }
}

fn report(out: &mut dyn Write, problem: &Problem, finding: &Finding, args: &StressArgs) -> io::Result<()> {
    let (kind, details) = match &finding.failure {
        Fault::Wrong { verdict, .. } => ("Wrong answer", verdict.clone()),
        Fault::Crashed(how) => ("Crash", how.clone()),
        Fault::TimedOut => {
            ("Time-out", format!("still running after {}", humantime::format_duration(args.timeout)))
        }
        Fault::Flooded => ("Too much output", format!("more than {} MiB", child::MAX_OUTPUT >> 20)),
    };
    writeln!(out, "{BAD}{kind}{BAD:#}: {details}")?;
    excerpt(out, "Input", &finding.input)?;
    excerpt(out, "A right answer", &finding.expected)?;
    if let Fault::Wrong { output, .. } = &finding.failure {
        excerpt(out, "Your program's answer", output)?;
    }
    let puzzle = problem.read(&finding.input).ok().and_then(|input| input.scene()?.load().ok());
    if let Some(puzzle) = puzzle.filter(|puzzle| puzzle.about().goal.is_ok())
        && let Some(route) = puzzle.solve(None, &Options::default()).solved()
    {
        writeln!(out, "\n{BOLD}A shortest solution{BOLD:#}, of {}", amount(route.moves.len(), "move"))?;
        terminal::draw_route(out, puzzle.as_ref(), &route)?;
    }
    Ok(())
}

fn excerpt(out: &mut dyn Write, heading: &str, text: &str) -> io::Result<()> {
    writeln!(out, "\n{BOLD}{heading}{BOLD:#}{}", if text.trim().is_empty() { ": nothing" } else { "" })?;
    for line in text.trim_end().lines().take(SHOWN_LINES) {
        let shown: String = line.chars().take(120).collect();
        writeln!(out, "{}{}", printable(&shown), if shown.len() < line.len() { "…" } else { "" })?;
    }
    match text.trim_end().lines().count().saturating_sub(SHOWN_LINES) {
        0 => Ok(()),
        more => writeln!(out, "… and {}", amount(more, "more line")),
    }
}

/// Under the first name that is free.
fn save(problem: &Problem, input: &str) -> io::Result<String> {
    let mut names = (1_u64..).map(|number| format!("{}-failure-{number}.in", problem.name));
    loop {
        let name = names.next().unwrap_or_default();
        match File::create_new(&name) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            file => return file?.write_all(input.as_bytes()).map(|()| name),
        }
    }
}
