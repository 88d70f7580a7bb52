//! Turns arguments into a puzzle and the options of a search.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use fewest::{Cancel, Limit, Options};
use fewest_puzzles::{AnyPuzzle, PuzzleFile, Result, Setup, Source};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::args::{PuzzleArgs, SearchArgs};
use crate::ending::Failure;
use crate::files::{puzzle_file, text_or_file};

pub struct Request<'a> {
    args: &'a PuzzleArgs,
    start: Option<Source>,
    goal: Option<Source>,
    moves: Option<Source>,
    file: Option<PuzzleFile>,
    only_solving: bool,
}

impl<'a> Request<'a> {
    pub fn new(args: &'a PuzzleArgs, only_solving: bool) -> std::result::Result<Self, Failure> {
        Ok(Self {
            args,
            start: args.start.as_deref().map(|start| text_or_file("START", start)).transpose()?,
            goal: args.goal.as_deref().map(|goal| text_or_file("--goal", goal)).transpose()?,
            moves: args.moves.as_deref().map(|moves| Source::new("--moves", moves)),
            file: puzzle_file(&args.puzzle)?,
            only_solving,
        })
    }

    pub fn setup(&self) -> Setup<'_> {
        Setup {
            start: self.start.as_ref(),
            goal: self.goal.as_ref(),
            moves: self.moves.as_ref(),
            metric: self.args.metric.as_deref(),
            diagonal: self.args.diagonal,
            walls: self.args.walls.as_deref(),
            only_solving: self.only_solving,
            file: self.file.as_ref(),
        }
    }

    pub fn load(&self) -> Result<Box<dyn AnyPuzzle>> {
        fewest_puzzles::load(&self.args.puzzle, &self.setup())
    }

    pub fn identity(&self) -> Vec<u8> {
        fewest_puzzles::identity(&self.args.puzzle, &self.setup())
    }
}

/// Makes the first Ctrl-C a request to stop, and the second an order.
pub fn cancel_on_interrupt() -> Cancel {
    let flag = Arc::new(AtomicBool::new(false));
    // Without a handler Ctrl-C just ends the process, which is safe too.
    let _ = signal_hook::flag::register_conditional_shutdown(SIGINT, 130, Arc::clone(&flag));
    for signal in [SIGINT, SIGTERM] {
        let _ = signal_hook::flag::register(signal, Arc::clone(&flag));
    }
    flag.into()
}

/// The limits of a whole command, which may make several searches.
pub struct Limits {
    pub options: Options,
    began: Instant,
}

impl Limits {
    pub fn new(args: &SearchArgs, max_depth: Option<u64>) -> Self {
        let mut options = Options::default();
        options.threads = args.threads.map(usize::from);
        if let Some(threads @ 2..) = options.threads {
            // If threads cannot be had, the default pool does the work.
            let _ = rayon::ThreadPoolBuilder::new().num_threads(threads).build_global();
        }
        // The budget is for the whole process, and the puzzle has taken some of it.
        options.memory =
            args.memory.map(|bytes| bytes.saturating_sub(fewest::resident_memory()).max(bytes / 4));
        (options.time_limit, options.max_depth, options.simd) = (args.time_limit, max_depth, args.simd);
        options.cancel = Some(cancel_on_interrupt());
        Self { options, began: Instant::now() }
    }

    /// The options for a search that begins now.
    pub fn remaining(&self) -> Options {
        let mut options = self.options.clone();
        options.time_limit = options.time_limit.map(|limit| limit.saturating_sub(self.began.elapsed()));
        options
    }

    pub fn check(&self) -> std::result::Result<(), Limit> {
        if self.options.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            return Err(Limit::Cancelled);
        }
        if self.options.time_limit.is_some_and(|limit| self.began.elapsed() >= limit) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }
}
