use std::io::{self, Write};
use std::ops::ControlFlow;

use fewest::Limit;
use fewest_app::Status;
use fewest_app::picture::Subject;
use fewest_app::solve::{self, Answer, Listener};
use fewest_puzzles::{AnyPuzzle, AnyState, Batch, Label, Pack};

use crate::args::SolveArgs;
use crate::ending::{Ending, Failure, note};
use crate::files::Files;
use crate::limits::Limits;
use crate::output::{Stdout, columns, json_line, styled};
use crate::picture_file::PictureFile;
use crate::progress::Meter;
use crate::watchdog::within;
use fewest_app::request::Request;

pub fn run(args: &SolveArgs, out: &mut dyn Write) -> Ending {
    let picture = PictureFile::new(args.picture.as_deref(), &args.puzzle.puzzle)?;
    let limits = Limits::new(&args.search, args.max_depth);
    let files = Files { memory: limits.most_resident() };
    let unread = |out: &mut dyn Write, limit| write_unread(args, out, limit);
    let (request, starts) = within(&limits, &unread, || {
        let request = files.request(&args.puzzle, true)?;
        Ok((request, args.starts.as_deref().map(|path| files.input(path)).transpose()?))
    })?;
    let pack =
        within(&limits, &unread, || Ok(request.pack(starts.as_ref(), args.par, picture.is_some())?))?;
    let mut printer = Printer {
        args,
        out,
        limits,
        pack: pack.as_ref(),
        solved: 0,
        meter: None,
        status: Status::Done,
        subject: None,
        failure: None,
    };
    match &pack {
        Some(pack) => solve_pack(args, pack, &mut printer),
        None => solve_one(&request, picture, &mut printer),
    }
}

fn solve_one(request: &Request, picture: Option<PictureFile>, printer: &mut Printer<'_>) -> Ending {
    let args = printer.args;
    let unread = |out: &mut dyn Write, limit| write_unread(args, out, limit);
    let puzzle = within(&printer.limits, &unread, || Ok(request.load_with_goal()?))?;
    printer.solve(puzzle.as_ref(), None)?;
    let (Some(picture), Some(subject)) = (picture, &printer.subject) else { return Ok(printer.status) };
    Ok(printer.status.max(picture.save(subject, puzzle.as_ref(), &printer.limits)?))
}

fn solve_pack(args: &SolveArgs, pack: &Pack<'_>, printer: &mut Printer<'_>) -> Ending {
    // Each start gets a line, even if a limit comes before it is loaded.
    let unsearched_from = |first: usize| {
        move |out: &mut dyn Write, limit: Limit| {
            for (index, start) in pack.lines().enumerate().skip(first) {
                let start = Some(start).filter(|_| !pack.is_drawn());
                write(args, out, &Answer::unsearched(start, pack.label(index), limit.clone()))?;
            }
            Ok(Status::Limit)
        }
    };

    let mut next = within(&printer.limits, &unsearched_from(0), || check_all(pack))?;
    let mut later_batches = pack.batches_from(next.starts.len());
    loop {
        printer.solve(next.puzzle.as_ref(), (!pack.is_drawn()).then_some(&next.starts))?;
        printer.solved += next.starts.len();
        drop(next);
        if printer.solved == pack.lines().len() {
            return Ok(printer.status);
        }
        if let Err(limit) = printer.limits.check() {
            return unsearched_from(printer.solved)(printer.out, limit);
        }
        let load = || Ok(later_batches.next().expect("starts are left")?);
        next = within(&printer.limits, &unsearched_from(printer.solved), load)?;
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

fn write_unread(args: &SolveArgs, out: &mut dyn Write, limit: Limit) -> Ending {
    write(args, out, &Answer::unsearched(None, Label::default(), limit))?;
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
    pack: Option<&'a Pack<'a>>,
    /// The starts of the pack before those in hand.
    solved: usize,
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
        if self.pack.is_none() {
            self.meter = Some(Meter::start(&mut options, || None));
        }
        solve::run(puzzle, starts, self.args.question(), &options, self);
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
    fn label(&self, index: usize) -> Label {
        self.pack.map(|pack| pack.label(self.solved + index)).unwrap_or_default()
    }

    fn hear(&mut self, answer: Answer<'_>) -> ControlFlow<()> {
        self.failure = self.print(answer).err();
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn wants_another(&self) -> Result<bool, Limit> {
        self.limits.check()?;
        Ok(!Stdout::is_closed())
    }
}
