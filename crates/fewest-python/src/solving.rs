//! `solve`, for one start or a pack.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Instant;

use fewest::{Limit, Options};
use fewest_app::solve::{self, Answer, Listener};
use fewest_cli::args::SolveArgs;
use fewest_cli::ending::Failure;
use fewest_cli::files::Files;
use fewest_cli::picture_file::PictureFile;
use fewest_puzzles::{AnyState, Label, Pack, Source};

use crate::call::Call;
use crate::loaded::{Drawing, Shared};
use crate::reply::{COLUMNS, Reply, json, text};

/// The lines of JSON for one start, and the text and the drawing of the last that is not a later solution.
type Replies = Vec<Reply>;

struct Collector<'a> {
    args: &'a SolveArgs,
    pack: Option<&'a Pack<'a>>,
    options: &'a Options,
    began: Instant,
    puzzle: Option<Shared>,
    /// The starts of the pack before those in hand.
    solved: usize,
    replies: Replies,
    /// Of all the JSON so far.
    bytes: u64,
    memory: u64,
}

/// `starts` is the text of a pack, in place of a file. Also gives whether there was a pack.
pub fn run(
    call: &Call,
    args: &SolveArgs,
    starts: Option<String>,
    options: &Options,
) -> Result<(Replies, bool), Failure> {
    let picture = PictureFile::new(args.picture.as_deref(), &args.puzzle.puzzle)?;
    let request = call.request(&args.puzzle, true)?;
    let starts = match starts {
        Some(text) => Some(Source::new("starts", text)),
        None => args.starts.as_deref().map(|path| Files::default().input(path)).transpose()?,
    };
    let pack = request.pack(starts.as_ref(), args.par, picture.is_some())?;
    let memory = options.memory.unwrap_or_else(fewest::free_memory);
    let mut collector = Collector {
        args,
        pack: pack.as_ref(),
        options,
        began: Instant::now(),
        puzzle: None,
        solved: 0,
        replies: Vec::new(),
        bytes: 0,
        memory,
    };
    let Some(pack) = &pack else {
        collector.solve(request.load_with_goal()?.into(), None);
        collector.replies[0].2.save(picture.as_ref(), options)?;
        return Ok((collector.replies, false));
    };
    for batch in pack.batches() {
        let batch = batch?;
        batch.puzzle.about().goal?;
        if collector.wants_another() == Err(Limit::Cancelled) {
            break;
        }
        collector.solve(batch.puzzle.into(), (!pack.is_drawn()).then_some(&batch.starts));
        collector.solved += batch.starts.len();
    }
    Ok((collector.replies, true))
}

impl Collector<'_> {
    fn solve(&mut self, puzzle: Shared, starts: Option<&[AnyState]>) {
        let mut options = self.options.clone();
        options.time_limit = options.time_limit.map(|limit| {
            let left = limit.saturating_sub(self.began.elapsed());
            let indices = self.solved..self.solved + starts.map_or(1, <[_]>::len);
            self.pack.map_or(left, |pack| solve::time_for(pack, indices, limit, left))
        });
        self.puzzle = Some(Arc::clone(&puzzle));
        solve::run(puzzle.as_ref(), starts, self.args.question(), &options, self);
    }
}

impl Listener for Collector<'_> {
    fn label(&self, index: usize) -> Label {
        self.pack.map(|pack| pack.label(self.solved + index)).unwrap_or_default()
    }

    fn hear(&mut self, answer: Answer<'_>) -> ControlFlow<()> {
        let line = json(&answer);
        self.bytes += line.len() as u64;
        let index = self.solved + answer.index();
        let mut lines =
            if index < self.replies.len() { std::mem::take(&mut self.replies[index].0) } else { Vec::new() };
        lines.push(line);
        if answer.is_later() {
            self.replies[index].0 = lines;
        } else {
            let text = text(|out| answer.write_text(out, (!self.args.quiet).then_some(COLUMNS)));
            let puzzle = self.puzzle.clone().expect("a puzzle is being solved");
            self.replies.truncate(index);
            self.replies.push((lines, text, Drawing { puzzle, subject: answer.into_subject() }));
        }
        ControlFlow::Continue(())
    }

    fn wants_another(&self) -> Result<bool, Limit> {
        /// Python's lists of names take many times the bytes of their JSON.
        const GROWTH: u64 = 20;
        let needed = GROWTH * self.bytes;
        if self.options.cancel.as_ref().is_some_and(fewest::Cancel::is_cancelled) {
            Err(Limit::Cancelled)
        } else if self.options.time_limit.is_some_and(|limit| self.began.elapsed() >= limit) {
            Err(Limit::Time)
        } else if needed > self.memory {
            Err(Limit::Memory { needed, budget: self.memory })
        } else {
            Ok(true)
        }
    }
}
