//! The level pack that `--starts` names.

use std::path::Path;

use fewest_puzzles::{AnyPuzzle, AnyState, Error, Source, Span, split_starts};

use crate::ending::Failure;
use crate::request::Request;
use fewest_puzzles::text::Vocabulary;

pub struct Pack<'a> {
    source: Source,
    request: &'a Request<'a>,
}

impl<'a> Pack<'a> {
    /// Checks every start, so that bad input is refused before any is solved.
    pub fn read(path: &Path, request: &'a Request<'a>) -> Result<Self, Failure> {
        let pack = Self { source: crate::files::input(path)?, request };
        pack.for_each_batch(|puzzle, _| Ok(puzzle.about().goal.map(drop)?))?;
        Ok(pack)
    }

    /// Visits each run of starts that one puzzle can take, and so can share tables. Every line may
    /// need a puzzle of its own, so only one is kept at a time.
    pub fn for_each_batch(
        &self,
        mut visit: impl FnMut(&dyn AnyPuzzle, &[AnyState]) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        // Some puzzles cannot be loaded without a start, and the last line is no title.
        let last = self.source.span().lines().last().map(Span::to_source);
        let sample =
            last.and_then(|start| self.request.load_from(&start).ok()).or_else(|| self.request.load().ok());
        let vocabulary = sample.map_or_else(Vocabulary::numbers, |puzzle| puzzle.vocabulary());
        let mut lines = split_starts(self.source.span(), &vocabulary)?.into_iter().peekable();
        while let Some(line) = lines.next() {
            let puzzle = self.load(line)?;
            let mut starts = puzzle.first_starts(1);
            while let Some(start) = lines.peek().and_then(|&line| puzzle.read_state(line).ok()) {
                starts.push(start);
                lines.next();
            }
            visit(puzzle.as_ref(), &starts)?;
        }
        Ok(())
    }

    fn load(&self, line: Span<'_>) -> fewest_puzzles::Result<Box<dyn AnyPuzzle>> {
        let puzzle = self.request.load_from(&line.to_source())?;
        if puzzle.first_starts(2).len() > 1 {
            return Err(Error::at(line, "this line holds several starts").help("write one on each line"));
        }
        Ok(puzzle)
    }
}
