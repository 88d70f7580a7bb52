use std::fs::File;
use std::io::{self, Write};
use std::time::Instant;

use fewest_app::Status;
use fewest_judge::Problem;
use fewest_judge::stress::{self, Failure as Fault, Hunt, Ran, Unjudged};
use fewest_puzzles::Error;

use crate::args::StressArgs;
use crate::ending::Ending;
use crate::limits::cancel_on_interrupt;
use crate::output::{columns, styled};
use crate::{child, progress};
use fewest_app::stress::{Allowed, write_finding, write_passed};

/// Each time-out takes its full time, so shrinking one gets only this many.
const MOST_TIMEOUTS: u32 = 4;

pub fn run(args: &StressArgs, out: &mut dyn Write) -> Ending {
    let problem = fewest_judge::find(&args.problem)?;
    let out = &mut *styled(out);
    let cancel = cancel_on_interrupt();
    let began = Instant::now();
    let bar = progress::bar(Some(args.runs.into()));
    let must_stop = || cancel.is_cancelled() || began.elapsed() >= args.time_limit;
    let mut broken = None;
    let mut timeouts = 0;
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
            let allowed = Allowed { time: args.timeout, output_bytes: child::MAX_OUTPUT };
            write_finding(out, columns(), problem, &finding, allowed)?;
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
        (Hunt::Passed(passed), None) => Ok(write_passed(out, passed, args.runs)?),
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
