//! A file of one start a line: its title, its comments, and the names of its starts.

use crate::any::AnyPuzzle;
use crate::registry::load_unprepared;
use crate::setup::Setup;
use crate::text::{Collection, Line, Remarks, Result, Span, Vocabulary};

/// What stands between a start and a name after it.
const COMMENT_MARKS: [&str; 3] = ["//", " # ", "\t# "];
/// What stands between a name and the start after it.
const NAME_MARKS: [&str; 3] = ["\t", ":", "："];
/// The same after a name that is a number, as timers list their scrambles.
const NUMBER_MARKS: [&str; 2] = [". ", ") "];

pub(crate) fn load_from(start: Span<'_>, spec: &str, setup: Setup<'_>) -> Result<AnyPuzzle> {
    load_unprepared(spec, &Setup { start: Some(&start.to_source()), ..setup })
}

fn is_comment(line: Span<'_>) -> bool {
    line == "#" || line.starts_with("# ") || line.starts_with("//") || line.words().next().is_none()
}

pub(crate) fn start_lines(text: Span<'_>) -> Collection<'_> {
    Collection::split(text, |line, _| if is_comment(line.trim()) { Line::Note } else { Line::Whole })
}

/// Tells starts from names and titles, by what the puzzle can read.
pub(crate) struct LineReader<'a> {
    spec: &'a str,
    setup: Setup<'a>,
    sample: Option<AnyPuzzle>,
}

impl<'a> LineReader<'a> {
    pub fn new(text: Span<'_>, spec: &'a str, setup: Setup<'a>) -> Self {
        let setup = Setup { level: None, ..setup };
        let mut reader = Self { spec, setup, sample: None };
        // Some puzzles cannot be loaded without a start, and the last line is no title.
        let last = text.lines().filter(|&line| !is_comment(line)).last();
        let last = last.and_then(|last| start_lines(last).levels.first().copied());
        let sample = last.and_then(|last| load_from(reader.split_name(last).0, spec, setup).ok());
        reader.sample = sample.or_else(|| load_unprepared(spec, &setup).ok());
        reader
    }

    pub fn skip_title<'t>(&self, text: Span<'t>) -> Span<'t> {
        let first = text.lines().next();
        if first.is_some_and(|first| is_comment(first) || self.split_name(first).1.is_some()) {
            return text;
        }
        self.vocabulary().skip_title(text)
    }

    /// Moves the name on each line of `starts` to its `remarks`. A comment above a start is its name only if most starts have one,
    /// since any other may be the heading of several.
    pub fn take_names<'t>(&self, starts: &mut [Span<'t>], remarks: &mut Vec<Remarks<'t>>) {
        let titled = remarks.iter().filter(|remarks| remarks.title.is_some()).count();
        if 2 * titled <= starts.len() {
            for remarks in &mut *remarks {
                remarks.title = None;
            }
        }
        for index in 0..starts.len() {
            if let (start, Some(name)) = self.split_name(starts[index]) {
                remarks.resize(starts.len(), Remarks::default());
                remarks[index].title = Some(name.as_str().into());
                starts[index] = start;
            }
        }
    }

    /// A line's start, and its name. Those marks may be part of a start too, so what the puzzle can read decides.
    fn split_name<'t>(&self, line: Span<'t>) -> (Span<'t>, Option<Span<'t>>) {
        let split = |mark: &&str| {
            let (first, second) = line.split_once(mark)?;
            Some((first.trim(), second.trim()))
                .filter(|(first, second)| !first.is_empty() && !second.is_empty())
        };
        if let Some((start, name)) =
            COMMENT_MARKS.iter().filter_map(split).find(|&(start, _)| self.is_start(start))
        {
            return (start, Some(name));
        }
        let is_number = |name: Span<'_>| name.chars().all(|c| c.is_ascii_digit());
        let numbered = NUMBER_MARKS.iter().filter_map(split).filter(|&(name, _)| is_number(name));
        let mut headed: Vec<_> = NAME_MARKS.iter().filter_map(split).chain(numbered).collect();
        // Neither the first cell of a row of numbers nor the first half of `[F: R]` is a name.
        headed.retain(|&(name, start)| {
            !(is_number(name) && start.contains('\t'))
                && name.matches('[').count() == name.matches(']').count()
        });
        if headed.is_empty() || self.is_start(line) {
            return (line, None);
        }
        // A start with a slip keeps its name too, so that the error shows the slip.
        let has_slip =
            |start: Span<'_>| start.words().count() > 1 && !self.vocabulary().reads_as_prose(&start);
        let named = headed
            .iter()
            .find(|&&(_, start)| self.is_start(start))
            .or_else(|| headed.iter().find(|&&(_, start)| has_slip(start)));
        named.map_or((line, None), |&(name, start)| (start, Some(name.trim_end_matches(|c| c == ':'))))
    }

    fn vocabulary(&self) -> Vocabulary {
        self.sample.as_ref().map_or_else(Vocabulary::numbers, |puzzle| puzzle.vocabulary())
    }

    fn is_start(&self, text: Span<'_>) -> bool {
        self.sample.as_ref().is_some_and(|puzzle| puzzle.read_state(text).is_ok())
            || load_from(text, self.spec, self.setup).is_ok()
    }
}
