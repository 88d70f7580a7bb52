//! Files of many starts.

use std::ops::Range;

use fewest_packed::AnyState;

use crate::any::AnyPuzzle;
use crate::formats::ksolve::split_scrambles;
use crate::registry::levels;
use crate::setup::Setup;
use crate::start_lines::{LineReader, load_from, start_lines};
use crate::text::{Collection, Error, Remarks, Result, Source, Span, joined, message};

/// A file of starts for one kind of puzzle: drawn levels; or one start a line, where `#` and a space or
/// `//` begin a comment; or the blocks of a twsearch or ksolve scramble file.
pub struct Pack<'a> {
    spec: &'a str,
    setup: Setup<'a>,
    starts: Vec<Span<'a>>,
    /// By start, if the file has any.
    remarks: Vec<Remarks<'a>>,
    metrics: Vec<Option<&'static str>>,
    /// The starts that are to be solved.
    chosen: Range<usize>,
    /// Whether each start is a level, which makes a puzzle of its own.
    is_drawn: bool,
}

/// Starts in a row that one puzzle can take, and that so can share tables.
pub struct Batch {
    /// The puzzle.
    pub puzzle: AnyPuzzle,
    /// At least one.
    pub starts: Vec<AnyState>,
}

/// What a pack says of a start.
#[derive(Clone, Debug, Default)]
pub struct Label {
    /// If it is a drawn level, its number from 1.
    pub level: Option<usize>,
    /// Its name, or the title of a drawn level unless that is only its number.
    pub title: Option<String>,
    /// How many moves it should take.
    pub par: Option<u64>,
}

impl<'a> Pack<'a> {
    /// Splits `file` into starts for the puzzle that `spec` and `setup` describe.
    pub fn new(file: &'a Source, spec: &'a str, setup: Setup<'a>) -> Result<Self> {
        let text = file.span();
        if let Some(levels) = levels(spec, Some(text), &setup)? {
            return Self::of(levels, true, spec, setup, text);
        }
        if let Some(scrambles) = split_scrambles(text) {
            let scrambles = scrambles?;
            let names = scrambles.iter().map(|scramble| Some(scramble.name?.as_str().into())).collect();
            let starts = Collection::titled(scrambles.iter().map(|scramble| scramble.text).collect(), names);
            let metrics = scrambles.iter().map(|scramble| scramble.metric).collect();
            return Ok(Self { metrics, ..Self::of(starts, false, spec, setup, text)? });
        }
        if is_one_pattern(text) {
            return Self::of(Collection::of(vec![text]), false, spec, setup, text);
        }
        let reader = LineReader::new(text, spec, setup);
        let mut pack = Self::of(start_lines(reader.skip_title(text)), false, spec, setup, text)?;
        reader.take_names(&mut pack.starts, &mut pack.remarks);
        Ok(pack)
    }

    /// The drawn levels of START, or else of the puzzle's own file, if there are any.
    pub fn own(spec: &'a str, setup: Setup<'a>) -> Result<Option<Self>> {
        let Some(levels) = levels(spec, setup.start.map(Source::span), &setup)? else { return Ok(None) };
        levels.levels.first().copied().map(|first| Self::of(levels, true, spec, setup, first)).transpose()
    }

    fn of(
        starts: Collection<'a>,
        is_drawn: bool,
        spec: &'a str,
        setup: Setup<'a>,
        text: Span<'a>,
    ) -> Result<Self> {
        if starts.levels.is_empty() {
            let help = if is_drawn { message!("pack-draw-level") } else { message!("pack-write-starts") };
            return Err(Error::at(text.beginning(), message!("pack-no-starts")).help(help));
        }
        let chosen = match setup.level {
            Some(_) => starts.pick(setup.level, text).map(|index| index..index + 1)?,
            None => 0..starts.levels.len(),
        };
        let setup = Setup { level: None, ..setup };
        Ok(Self {
            spec,
            setup,
            remarks: starts.remarks(),
            starts: starts.levels,
            metrics: Vec::new(),
            chosen,
            is_drawn,
        })
    }

    /// Whether its starts are drawn levels. Each is then a batch, and is solved from its puzzle's own starts.
    pub fn is_drawn(&self) -> bool {
        self.is_drawn
    }

    /// The text of each start, on one line.
    pub fn lines(&self) -> impl ExactSizeIterator<Item = String> {
        self.starts[self.chosen.clone()].iter().map(|text| joined(text.lines(), " "))
    }

    /// Of the start with this index.
    pub fn label(&self, index: usize) -> Label {
        let index = self.chosen.start + index;
        let Remarks { title, par, .. } = self.remarks.get(index).cloned().unwrap_or_default();
        let title = title.filter(|title| !self.is_drawn || title.parse() != Ok(index + 1));
        Label { level: self.is_drawn.then_some(index + 1), title: title.map(String::from), par }
    }

    /// Fails unless each start has one par.
    pub fn require_pars(&self) -> Result<()> {
        for index in self.chosen.clone() {
            let Remarks { par, clash, .. } = self.remarks.get(index).cloned().unwrap_or_default();
            if let Some(second) = clash {
                return Err(Error::at(second, message!("pack-two-pars", level = index + 1))
                    .help(message!("pack-place-pars")));
            }
            if par.is_none() {
                return Err(Error::at(self.starts[index], message!("pack-no-par", level = index + 1))
                    .help(message!("pack-write-par")));
            }
        }
        Ok(())
    }

    /// The batches in turn. Every start may need a puzzle of its own, so they are made as needed.
    pub fn batches(&self) -> impl Iterator<Item = Result<Batch>> {
        self.batches_from(0)
    }

    /// The same without this many of the first starts.
    pub fn batches_from(&self, first: usize) -> impl Iterator<Item = Result<Batch>> {
        let start = |index: usize| (self.starts[index], self.metrics.get(index).copied().flatten());
        let mut unread = self.chosen.clone().skip(first).map(start).peekable();
        std::iter::from_fn(move || {
            let level = self.chosen.end - unread.len() + 1;
            let (first, metric) = unread.next()?;
            Some(self.load(first, metric).map_err(|error| self.naming_level(error, level, first)).map(
                |puzzle| {
                    let mut starts = puzzle.search().first_starts(1);
                    while let Some(&(text, _)) =
                        unread.peek().filter(|&&(_, stated)| stated == metric && !self.is_drawn)
                    {
                        let Some(start) = puzzle.read_further_start(text) else { break };
                        starts.push(start);
                        unread.next();
                    }
                    Batch { puzzle, starts }
                },
            ))
        })
    }

    /// A level may show a fault that lies in the puzzle's own file.
    fn naming_level(&self, error: Error, level: usize, text: Span<'_>) -> Error {
        let file = |error: &Error| error.place().map(|place| place.source);
        let in_level = Error::at(text, error.cause().clone());
        if self.is_drawn
            && self.starts.len() > 1
            && file(&error).is_some_and(|own| Some(own) != file(&in_level))
        {
            return error.reworded(|cause| message!("pack-with-level", level, cause));
        }
        error
    }

    fn load(&self, start: Span<'_>, metric: Option<&'static str>) -> Result<AnyPuzzle> {
        let puzzle = load_from(start, self.spec, self.setup.with_stated_metric(metric)?)?;
        if !self.is_drawn && puzzle.search().first_starts(2).len() > 1 {
            return Err(Error::at(start, message!("pack-several-starts")).help(message!("pack-one-a-line")));
        }
        Ok(puzzle)
    }
}

/// Whether `text` is one JSON object over several lines.
fn is_one_pattern(text: Span<'_>) -> bool {
    text.lines().next().is_some_and(|line| line.starts_with('{') && !line.ends_with('}'))
}
