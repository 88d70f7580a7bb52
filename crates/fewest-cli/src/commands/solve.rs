use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard};

use fewest::{Activity, Limit, Listing};
use fewest_app::activity::also_hear;
use fewest_app::picture::Subject;
use fewest_app::request::Request;
use fewest_app::solve::{self, Answer, Listener, Starts};
use fewest_app::{Loaded, Status};
use fewest_puzzles::{Batch, Label, Pack};

use crate::args::SolveArgs;
use crate::ending::{Ending, note};
use crate::failure::Failure;
use crate::files::Files;
use crate::limits::Limits;
use crate::output::{Stdout, columns, json_line, styled};
use crate::picture_file::PictureFile;
use crate::progress::Meter;
use crate::watchdog::{SharedOut, overseen, within};

pub fn run(args: &SolveArgs, out: &mut (dyn Write + Send)) -> Ending {
    let picture = PictureFile::new(args.picture.as_deref(), &args.puzzle.puzzle)?;
    let limits = Limits::new(args.search.options(args.max_depth));
    let files = Files { memory: limits.most_resident() };
    let mut replies = Replies::new(args);
    let unread = |out: &mut dyn Write, limit| replies.stop(out, &limit);
    let (request, starts) = within(&limits, &unread, || {
        let request = args.adjust.add_to(files.request(&args.puzzle, true)?);
        Ok((request, args.starts.as_deref().map(|path| files.input(path)).transpose()?))
    })?;
    let pack =
        within(&limits, &unread, || Ok(request.pack(starts.as_ref(), args.par, picture.is_some())?))?;
    replies.pack = pack.as_ref();
    let mut solver = SolveCommand { replies, out: SharedOut::new(out), limits, picture };
    match &pack {
        Some(pack) => solver.solve_pack(pack),
        None => solver.solve_one(&request),
    }
}

/// What has been answered, and how the rest is if a limit ends the command.
struct Replies<'a> {
    args: &'a SolveArgs,
    pack: Option<&'a Pack<'a>>,
    standing: Arc<Mutex<Standing>>,
}

struct Standing {
    /// The starts before this one have their whole answers.
    next: usize,
    /// What has been proved of that one.
    lower_bound: u64,
    /// The states that have been seen for it.
    visited: u64,
    status: Status,
    /// The first answer, for the picture.
    subject: Option<Subject>,
}

impl<'a> Replies<'a> {
    fn new(args: &'a SolveArgs) -> Self {
        let standing = Standing { next: 0, lower_bound: 0, visited: 0, status: Status::Done, subject: None };
        Self { args, pack: None, standing: Arc::new(Mutex::new(standing)) }
    }

    fn standing(&self) -> MutexGuard<'_, Standing> {
        self.standing.lock().expect("no thread panicked")
    }

    fn label(&self, index: usize) -> Label {
        self.pack.map(|pack| pack.label(index)).unwrap_or_default()
    }

    /// Writes the answer for the start with this `index`.
    fn write(&self, out: &mut dyn Write, index: usize, answer: Answer<'_>) -> io::Result<()> {
        let args = self.args;
        if args.search.json {
            json_line(out, &answer)?;
        } else if answer.is_later() {
            answer.write_text(out, None)?;
        } else {
            answer.write_text(&mut *styled(out), (!args.quiet).then(columns))?;
        }
        // Longer solutions may be far apart in time.
        if !answer.is_later() || args.slack.is_some() || args.distinct {
            out.flush()?;
        }
        let mut standing = self.standing();
        if let Some(advice) = answer.advice().filter(|_| standing.status != Status::Limit) {
            note(format_args!("help: {advice}"));
        }
        standing.next = if answer.may_have_more() { index } else { index + 1 };
        standing.lower_bound = 0;
        standing.visited = 0;
        standing.status = standing.status.max(answer.status());
        if args.picture.is_some() && standing.subject.is_none() {
            standing.subject = Some(answer.into_subject());
        }
        Ok(())
    }

    /// Gives each start that is left its line.
    fn stop(&self, out: &mut dyn Write, limit: &Limit) -> Ending {
        let starts: Box<dyn Iterator<Item = Option<String>>> = match self.pack {
            Some(pack) => Box::new(pack.lines().map(|start| Some(start).filter(|_| !pack.is_drawn()))),
            None => Box::new([None].into_iter()),
        };
        let next = self.standing().next;
        for (index, start) in starts.enumerate().skip(next) {
            let Standing { lower_bound, visited, .. } = *self.standing();
            self.write(
                out,
                index,
                Answer::stopped(start, self.label(index), limit.clone(), lower_bound, visited),
            )?;
        }
        Ok(self.standing().status)
    }
}

struct SolveCommand<'a> {
    replies: Replies<'a>,
    out: SharedOut<'a>,
    limits: Limits,
    picture: Option<PictureFile>,
}

impl SolveCommand<'_> {
    fn load<T>(&self, load: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
        within(&self.limits, &|out: &mut dyn Write, limit| self.replies.stop(out, &limit), load)
    }

    fn solve_one(&mut self, request: &Request) -> Ending {
        let puzzle = self.load(|| Ok(request.load_with_goal()?))?;
        self.solve(&puzzle, Starts::One(None))?;
        self.finish(&puzzle)
    }

    fn solve_pack(&mut self, pack: &Pack<'_>) -> Ending {
        let mut batch = self.load(|| check_all(pack))?;
        let mut later_batches = pack.batches_from(batch.starts.len());
        loop {
            let puzzle = Loaded::from(batch.puzzle);
            self.solve(&puzzle, Starts::of_batch(pack, &batch.starts))?;
            if self.replies.standing().next == pack.lines().len() {
                return self.finish(&puzzle);
            }
            drop(puzzle);
            if let Err(limit) = self.limits.check() {
                return self.replies.stop(&mut **self.out.lock(), &limit);
            }
            batch = self.load(|| Ok(later_batches.next().expect("starts are left")?))?;
        }
    }

    /// Saves any picture, and gives the status of the whole command.
    fn finish(&self, puzzle: &Loaded) -> Ending {
        let (status, subject) = {
            let mut standing = self.replies.standing();
            (standing.status, standing.subject.take())
        };
        let (Some(picture), Some(subject)) = (&self.picture, subject) else { return Ok(status) };
        // The picture may need their memory.
        puzzle.forget_heuristics();
        Ok(status.max(picture.save(&subject, puzzle, &self.limits)?))
    }

    fn solve(&mut self, puzzle: &Loaded, starts: Starts<'_>) -> Result<(), Failure> {
        // The proofs take memory, which the search is then not given.
        self.load(|| Ok(puzzle.fastest()))?;
        self.limits.heed_interrupts();
        let Self { replies, limits, .. } = &*self;
        let question = replies.args.question();
        let first = replies.standing().next;
        let indices = first..first + starts.count();

        let mut options = limits.remaining();
        if let (Some(pack), Some(limit)) = (replies.pack, limits.options.time_limit) {
            options.time_limit =
                options.time_limit.map(|left| solve::time_for(pack, indices.clone(), limit, left));
        }
        let meter = Meter::start(&mut options, || None);
        let standing = Arc::clone(&replies.standing);
        also_hear(&mut options.activity, move |activity| {
            if let Activity::Searching(progress) = activity {
                // A search that runs out of memory forgets its states.
                let mut standing = standing.lock().expect("no thread panicked");
                standing.visited = standing.visited.max(progress.visited);
            }
        });
        // A listing reports the progress of its own further searches.
        if question.listing == Listing::default() {
            let standing = Arc::clone(&replies.standing);
            also_hear(&mut options.progress, move |progress| {
                standing.lock().expect("no thread panicked").lower_bound = progress.depth;
            });
        }

        let mut printer = Printer { solver: self, first, meter, failure: None };
        let last_words =
            |out: &mut dyn Write, limit| replies.stop(out, &limit).and_then(|_| self.finish(puzzle));
        overseen(limits, &self.out, &last_words, || {
            puzzle.solve(starts, question, &options, &mut printer);
        });
        printer.meter.hide();
        replies.standing().next = indices.end;
        self.out.lock().flush()?;
        printer.failure.map_or(Ok(()), |error| Err(error.into()))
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

/// Prints the answers for one batch.
struct Printer<'s, 'a> {
    solver: &'s SolveCommand<'a>,
    /// The starts of the pack before those in hand.
    first: usize,
    meter: Meter,
    failure: Option<io::Error>,
}

impl Listener for Printer<'_, '_> {
    fn label(&self, index: usize) -> Label {
        self.solver.replies.label(self.first + index)
    }

    fn hear(&mut self, answer: Answer<'_>) -> ControlFlow<()> {
        self.meter.hide();
        let has_ended = !answer.may_have_more();
        let out = &mut **self.solver.out.lock();
        self.failure = self.solver.replies.write(out, self.first + answer.index(), answer).err();
        if has_ended {
            self.meter.show(None);
        }
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn wants_another(&self) -> Result<bool, Limit> {
        self.solver.limits.check()?;
        Ok(!Stdout::is_closed())
    }
}
