//! Files of many starts.

use crate::any::{AnyPuzzle, AnyState};
use crate::formats::ksolve::split_scrambles;
use crate::registry::load;
use crate::setup::Setup;
use crate::text::{Error, Result, Source, Span, Vocabulary, joined};

/// A file of starts for one kind of puzzle: one a line, where `#` and a space or `//` begin a
/// comment, or the blocks of a twsearch or ksolve scramble file.
pub struct Pack<'a> {
    spec: &'a str,
    setup: Setup<'a>,
    /// Each start, with the metric that the file states for it.
    starts: Vec<(Span<'a>, Option<&'static str>)>,
}

/// Starts in a row that one puzzle can take, and that so can share tables.
pub struct Batch {
    /// The puzzle.
    pub puzzle: Box<dyn AnyPuzzle>,
    /// At least one.
    pub starts: Vec<AnyState>,
}

impl<'a> Pack<'a> {
    /// Splits `file` into starts for the puzzle that `spec` and `setup` describe.
    pub fn new(file: &'a Source, spec: &'a str, setup: Setup<'a>) -> Result<Self> {
        let mut pack = Self { spec, setup, starts: Vec::new() };
        let text = file.span();
        if let Some(scrambles) = split_scrambles(text) {
            pack.starts = scrambles?.into_iter().map(|scramble| (scramble.text, scramble.metric)).collect();
        } else if is_one_pattern(text) {
            pack.starts = vec![(text, None)];
        } else {
            pack.starts = start_lines(pack.skip_title(text)).map(|line| (line, None)).collect();
        }
        if pack.starts.is_empty() {
            return Err(
                Error::at(text.beginning(), "there are no starts").help("write one start on each line")
            );
        }
        Ok(pack)
    }

    fn skip_title(&self, text: Span<'a>) -> Span<'a> {
        // Some puzzles cannot be loaded without a start, and the last line is no title.
        let sample = start_lines(text).last().and_then(|last| self.load(last, None).ok());
        let sample = sample.or_else(|| load(self.spec, &self.setup).ok());
        sample.map_or_else(Vocabulary::numbers, |puzzle| puzzle.vocabulary()).skip_title(text)
    }

    /// The text of each start, on one line.
    pub fn lines(&self) -> impl ExactSizeIterator<Item = String> {
        self.starts.iter().map(|(text, _)| joined(text.lines(), " "))
    }

    /// The batches in turn. Every start may need a puzzle of its own, so they are made as needed.
    pub fn batches(&self) -> impl Iterator<Item = Result<Batch>> {
        self.batches_from(0)
    }

    /// The same without this many of the first starts.
    pub fn batches_from(&self, first: usize) -> impl Iterator<Item = Result<Batch>> {
        let mut unread = self.starts[first..].iter().peekable();
        std::iter::from_fn(move || {
            let &(first, metric) = unread.next()?;
            Some(self.load(first, metric).map(|puzzle| {
                let mut starts = puzzle.first_starts(1);
                while let Some(&&(text, stated)) = unread.peek() {
                    let Some(start) = puzzle.read_state(text).ok().filter(|_| stated == metric) else {
                        break;
                    };
                    starts.push(start);
                    unread.next();
                }
                Batch { puzzle, starts }
            }))
        })
    }

    fn load(&self, start: Span<'_>, metric: Option<&'static str>) -> Result<Box<dyn AnyPuzzle>> {
        let source = start.to_source();
        let setup = Setup { start: Some(&source), ..self.setup }.with_stated_metric(metric)?;
        let puzzle = load(self.spec, &setup)?;
        if puzzle.first_starts(2).len() > 1 {
            return Err(Error::at(start, "this line holds several starts").help("write one on each line"));
        }
        Ok(puzzle)
    }
}

/// Whether `text` is one JSON object over several lines.
fn is_one_pattern(text: Span<'_>) -> bool {
    text.lines().next().is_some_and(|line| line.starts_with('{') && !line.ends_with('}'))
}

fn start_lines(text: Span<'_>) -> impl Iterator<Item = Span<'_>> {
    let is_comment = |line: Span<'_>| line == "#" || line.starts_with("# ") || line.starts_with("//");
    text.lines().filter(move |&line| !is_comment(line) && line.words().next().is_some())
}
