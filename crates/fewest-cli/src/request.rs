//! Turns arguments into a puzzle and the options of a search.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use fewest::{Cancel, Limit, Options};
use fewest_puzzles::text::{decode, read_all, read_file};
use fewest_puzzles::{AnyPuzzle, Result, Setup, Source};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::args::{PuzzleArgs, SearchArgs};

/// The bytes of a file, or of standard input for `-`, with a name for messages.
pub fn read_input(path: &Path) -> Result<(String, Vec<u8>)> {
    if path == "-" {
        let name = "standard input";
        return Ok((name.to_owned(), read_all(name, std::io::stdin().lock(), 0)?));
    }
    Ok((path.display().to_string(), read_file(path)?))
}

/// An argument's text, or the contents of the file that it names. A bare word is always text, so
/// that a stray file called `R` or `4` cannot change an answer.
pub fn text_or_file(name: &str, argument: &str) -> Result<Source> {
    let path = Path::new(argument);
    let has_ending = path
        .extension()
        .is_some_and(|ending| ["txt", "json", "scr", "tws", "def"].iter().any(|known| ending == *known));
    if has_ending || (argument.contains(['.', '/', '\\']) && path.exists() && !path.is_dir()) {
        return Ok(Source::new(argument, decode(&read_file(path)?)));
    }
    Ok(Source::new(name, argument))
}

pub struct Request<'a> {
    args: &'a PuzzleArgs,
    start: Option<Source>,
    goal: Option<Source>,
    moves: Option<Source>,
    only_solving: bool,
}

impl<'a> Request<'a> {
    pub fn new(args: &'a PuzzleArgs, only_solving: bool) -> Result<Self> {
        Ok(Self {
            args,
            start: args.start.as_deref().map(|start| text_or_file("START", start)).transpose()?,
            goal: args.goal.as_deref().map(|goal| text_or_file("--goal", goal)).transpose()?,
            moves: args.moves.as_deref().map(|moves| Source::new("--moves", moves)),
            only_solving,
        })
    }

    fn setup(&self) -> Setup<'_> {
        Setup {
            start: self.start.as_ref(),
            goal: self.goal.as_ref(),
            moves: self.moves.as_ref(),
            metric: self.args.metric.as_deref(),
            diagonal: self.args.diagonal,
            only_solving: self.only_solving,
            ..Setup::default()
        }
    }

    pub fn load(&self) -> Result<Box<dyn AnyPuzzle>> {
        fewest_puzzles::load(&self.args.puzzle, &self.setup())
    }

    pub fn load_from(&self, start: &Source) -> Result<Box<dyn AnyPuzzle>> {
        fewest_puzzles::load(&self.args.puzzle, &Setup { start: Some(start), ..self.setup() })
    }

    pub fn identity(&self) -> Result<Vec<u8>> {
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
