use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;

use fewest::{Limit, Listing};
use fewest_app::Status;
use fewest_app::picture::Subject;
use fewest_app::solve::{self, Answer, Listener, Question};
use fewest_puzzles::{AnyPuzzle, AnyState, Batch, Pack};

use crate::args::SolveArgs;
use crate::ending::{Ending, Failure, note};
use crate::files::Files;
use crate::limits::Limits;
use crate::output::{Stdout, columns, json_line, styled};
use crate::picture_file::PictureFile;
use crate::progress::Meter;
use crate::watchdog::within;

pub fn run(args: &SolveArgs, out: &mut dyn Write) -> Ending {
    let limits = Limits::new(&args.search, args.max_depth);
    let mut printer =
        Printer { args, out, limits, meter: None, status: Status::Done, subject: None, failure: None };
    match &args.starts {
        Some(path) => solve_pack(args, path, &mut printer),
        None => solve_one(args, &mut printer),
    }
}

fn solve_one(args: &SolveArgs, printer: &mut Printer<'_>) -> Ending {
    let picture = PictureFile::new(args.picture.as_deref(), &args.puzzle.puzzle)?;
    let unsearched = |out: &mut dyn Write, limit| write_unsearched(args, out, [None], &limit);
    let puzzle = within(&printer.limits, &unsearched, || {
        Ok(Files { memory: printer.limits.most_resident() }.request(&args.puzzle, true)?.load_with_goal()?)
    })?;
    printer.solve(puzzle.as_ref(), None)?;
    let (Some(picture), Some(subject)) = (picture, &printer.subject) else { return Ok(printer.status) };
    Ok(printer.status.max(picture.save(subject, puzzle.as_ref(), &printer.limits)?))
}

fn solve_pack(args: &SolveArgs, path: &Path, printer: &mut Printer<'_>) -> Ending {
    let files = Files { memory: printer.limits.most_resident() };
    let unread = |out: &mut dyn Write, limit| write_unsearched(args, out, [None], &limit);
    let (request, file) =
        within(&printer.limits, &unread, || Ok((files.request(&args.puzzle, true)?, files.input(path)?)))?;
    let pack = within(&printer.limits, &unread, || Ok(request.pack(&file)?))?;
    // Each start gets a line, even if a limit comes before it is loaded.
    let pack = &pack;
    let unsearched_from = |first: usize| {
        move |out: &mut dyn Write, limit| {
            write_unsearched(args, out, pack.lines().skip(first).map(Some), &limit)
        }
    };

    let mut next = within(&printer.limits, &unsearched_from(0), || check_all(pack))?;
    let mut later_batches = pack.batches_from(next.starts.len());
    let mut solved = 0;
    loop {
        printer.solve(next.puzzle.as_ref(), Some(&next.starts))?;
        solved += next.starts.len();
        drop(next);
        if solved == pack.lines().len() {
            return Ok(printer.status);
        }
        if let Err(limit) = printer.limits.check() {
            return unsearched_from(solved)(printer.out, limit);
        }
        let load = || Ok(later_batches.next().expect("starts are left")?);
        next = within(&printer.limits, &unsearched_from(solved), load)?;
    }
}

/// Refuses bad input before any start is solved, and returns the first batch.
fn check_all(pack: &Pack<'_>) -> Result<Batch, Failure> {
    let mut first = None;
    for batch in pack.batches() {
        let batch = batch?;
        batch.puzzle.about().goal?;
        first.get_or_insert(batch);
    }
    Ok(first.expect("a pack has a start"))
}

fn write_unsearched(
    args: &SolveArgs,
    out: &mut dyn Write,
    starts: impl IntoIterator<Item = Option<String>>,
    limit: &Limit,
) -> Ending {
    for start in starts {
        write(args, out, &Answer::unsearched(start, limit.clone()))?;
    }
    Ok(Status::Limit)
}

fn write(args: &SolveArgs, out: &mut dyn Write, answer: &Answer<'_>) -> io::Result<()> {
    if args.search.json {
        json_line(out, answer)
    } else if answer.is_later() {
        answer.write_text(out, None)
    } else {
        answer.write_text(&mut *styled(out), (!args.quiet).then(columns))
    }
}

struct Printer<'a> {
    args: &'a SolveArgs,
    out: &'a mut dyn Write,
    limits: Limits,
    /// It must be gone before anything is printed.
    meter: Option<Meter>,
    status: Status,
    /// The first answer, for the picture.
    subject: Option<Subject>,
    failure: Option<io::Error>,
}

impl Printer<'_> {
    fn solve(&mut self, puzzle: &dyn AnyPuzzle, starts: Option<&[AnyState]>) -> Result<(), Failure> {
        self.limits.heed_interrupts();
        let mut options = self.limits.remaining();
        if starts.is_none() {
            self.meter = Some(Meter::start(&mut options, || None));
        }
        let listing = Listing { slack: self.args.slack.unwrap_or(0), distinct: self.args.distinct };
        let question = Question { count: self.args.count, all: self.args.all, listing };
        solve::run(puzzle, starts, question, &options, self);
        self.out.flush()?;
        self.failure.take().map_or(Ok(()), |error| Err(error.into()))
    }

    fn print(&mut self, answer: Answer<'_>) -> io::Result<()> {
        self.meter = None;
        write(self.args, self.out, &answer)?;
        // Longer solutions may be far apart in time.
        if !answer.is_later() || self.args.slack.is_some() || self.args.distinct {
            self.out.flush()?;
        }
        if let Some(advice) = answer.advice().filter(|_| self.status != Status::Limit) {
            note(format_args!("help: {advice}"));
        }
        self.status = self.status.max(answer.status());
        if self.args.picture.is_some() && self.subject.is_none() {
            self.subject = Some(answer.into_subject());
        }
        Ok(())
    }
}

impl Listener for Printer<'_> {
    fn hear(&mut self, answer: Answer<'_>) -> ControlFlow<()> {
        self.failure = self.print(answer).err();
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn wants_another(&self) -> Result<bool, Limit> {
        self.limits.check()?;
        Ok(!Stdout::is_closed())
    }
}
