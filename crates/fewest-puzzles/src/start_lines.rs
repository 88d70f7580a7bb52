//! A file of one start a line: its title, its comments, and the names of its starts.

use crate::any::AnyPuzzle;
use crate::registry::load_unprepared;
use crate::setup::Setup;
use crate::text::{Collection, Line, Remarks, Result, Span, Vocabulary};

/// What stands between a start and a name after it.
const COMMENT_MARKS: [&str; 3] = ["//", " # ", "\t# "];
/// What stands between a name and the start after it.
const NAME_MARKS: [&str; 3] = ["\t", ":", "："];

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
        self.sample.as_ref().map_or_else(Vocabulary::numbers, |puzzle| puzzle.vocabulary()).skip_title(text)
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

    /// A line's start, and its name. Those marks may be part of a start too, so they count only if the puzzle reads the rest.
    fn split_name<'t>(&self, line: Span<'t>) -> (Span<'t>, Option<Span<'t>>) {
        let is_named = |(start, name): &(Span<'t>, Span<'t>)| {
            !name.is_empty() && !start.is_empty() && self.is_start(*start)
        };
        let trimmed = |(first, second): (Span<'t>, Span<'t>)| (first.trim(), second.trim());
        let commented =
            COMMENT_MARKS.iter().filter_map(|mark| line.split_once(mark)).map(trimmed).find(is_named);
        if let Some((start, name)) = commented {
            return (start, Some(name));
        }
        let mut headed = NAME_MARKS.iter().filter_map(|mark| line.split_once(mark)).map(trimmed).peekable();
        if headed.peek().is_none() || self.is_start(line) {
            return (line, None);
        }
        let named = headed.map(|(name, start)| (start, name.trim_end_matches(|c| c == ':'))).find(is_named);
        named.map_or((line, None), |(start, name)| (start, Some(name)))
    }

    fn is_start(&self, text: Span<'_>) -> bool {
        self.sample.as_ref().is_some_and(|puzzle| puzzle.read_state(text).is_ok())
            || load_from(text, self.spec, self.setup).is_ok()
    }
}
