//! The level pack that `--starts` names.

use std::path::Path;

use fewest_puzzles::text::decode;
use fewest_puzzles::{AnyPuzzle, AnyState, Error, Source, split_starts};

use crate::ending::Failure;
use crate::request::{Request, read_input};

pub struct Pack<'a> {
    source: Source,
    request: &'a Request<'a>,
}

impl<'a> Pack<'a> {
    /// Checks every start, so that bad input is refused before any is solved.
    pub fn read(path: &Path, request: &'a Request<'a>) -> Result<Self, Failure> {
        let (name, bytes) = read_input(path)?;
        let pack = Self { source: Source::new(name, decode(&bytes)), request };
        pack.for_each_batch(|puzzle, _| Ok(puzzle.about().goal.map(drop)?))?;
        Ok(pack)
    }

    /// Visits each run of starts that one puzzle can take, and so can share tables. Every line may
    /// need a puzzle of its own, so only one is kept at a time.
    pub fn for_each_batch(
        &self,
        mut visit: impl FnMut(&dyn AnyPuzzle, &[AnyState]) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let is_start = |line: &str| self.request.load_from(&Source::new("", line)).is_ok();
        let mut lines = self.source.parse(|text| split_starts(text, is_start))?.into_iter().peekable();
        while let Some(line) = lines.next() {
            let puzzle = self.source.parse(|_| self.load(line))?;
            let mut starts = puzzle.first_starts(1);
            while let Some(start) = lines.peek().and_then(|line| puzzle.read_state(line).ok()) {
                starts.push(start);
                lines.next();
            }
            visit(puzzle.as_ref(), &starts)?;
        }
        Ok(())
    }

    fn load(&self, line: &str) -> fewest_puzzles::Result<Box<dyn AnyPuzzle>> {
        let start = Source::new(&self.source.name, line);
        let puzzle = self.request.load_from(&start).map_err(|error| error.moved(&start.text, line))?;
        if puzzle.first_starts(2).len() > 1 {
            return Err(Error::at(line, "this line holds several starts").help("write one on each line"));
        }
        Ok(puzzle)
    }
}
