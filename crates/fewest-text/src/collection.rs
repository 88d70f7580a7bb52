//! A file of levels, with notes between them: titles, comments and pars.

use std::borrow::Cow;

use crate::characters::{folded, words};
use crate::error::{Error, Result};
use crate::message;
use crate::span::Span;

/// What a line of a collection is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Line {
    /// One of the rows of a level.
    Row,
    /// A whole level.
    Whole,
    /// A title, a comment or an empty line.
    Note,
}

/// The levels of a file, and the notes between them.
pub struct Collection<'a> {
    /// The text of each.
    pub levels: Vec<Span<'a>>,
    notes: Vec<Note<'a>>,
    /// By level, in a format that has a place for them.
    titles: Vec<Option<Cow<'a, str>>>,
}

struct Note<'a> {
    text: Span<'a>,
    /// How many levels come before it.
    gap: usize,
    stand: Stand,
}

/// Where a note stands between two levels.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stand {
    /// On the line of the level before.
    Beside,
    /// Under the level before, with no empty line between.
    Under,
    Apart,
}

/// What is written about one level.
#[derive(Clone, Default)]
pub struct Remarks<'a> {
    /// Its title.
    pub title: Option<Cow<'a, str>>,
    /// How many moves it should take.
    pub par: Option<u64>,
    /// A second par, which differs from the first.
    pub clash: Option<Span<'a>>,
}

impl<'a> Collection<'a> {
    /// `classify` gets a line. If it calls that a note, it is asked again with a row that the line touches.
    pub fn split(text: Span<'a>, classify: impl Fn(Span<'a>, Option<Span<'a>>) -> Line) -> Self {
        let lines: Vec<_> = text.raw_lines().map(Span::trim_end).collect();
        let kinds = classify_all(&lines, classify);
        let mut collection = Self::of(Vec::new());
        let mut stand = Stand::Apart;
        let mut previous = Line::Note;
        for (line, kind) in lines.into_iter().zip(kinds) {
            let Self { levels, notes, .. } = &mut collection;
            match (kind, levels.last_mut()) {
                (Line::Note, _) if line.is_empty() || is_rule(&line) => stand = Stand::Apart,
                (Line::Note, _) => notes.push(Note { text: line.trim(), gap: levels.len(), stand }),
                (Line::Row, Some(level)) if previous == Line::Row => *level = level.through(line),
                (Line::Row, _) => levels.push(line),
                (Line::Whole, _) => levels.push(split_par(line).0.trim()),
            }
            if kind != Line::Note {
                notes.extend(split_par(line).1.map(|text| Note {
                    text,
                    gap: levels.len(),
                    stand: Stand::Beside,
                }));
                stand = Stand::Under;
            }
            previous = kind;
        }
        collection
    }

    /// Levels with no notes.
    pub fn of(levels: Vec<Span<'a>>) -> Self {
        Self::titled(levels, Vec::new())
    }

    /// Levels that each have a place for their title.
    pub fn titled(levels: Vec<Span<'a>>, titles: Vec<Option<Cow<'a, str>>>) -> Self {
        Self { levels, notes: Vec::new(), titles }
    }

    /// The index of the level that `--level` has `chosen`, or of the only one. `text` is where they were
    /// looked for.
    pub fn pick(&self, chosen: Option<usize>, text: Span<'_>) -> Result<usize> {
        let count = self.levels.len();
        match chosen {
            _ if count == 0 => {
                Err(Error::at(text.beginning(), message!("no-level-here")).help(message!("draw-one")))
            }
            None if count == 1 => Ok(0),
            None => {
                Err(Error::at(self.levels[1], message!("several-levels", count))
                    .help(message!("pick-a-level")))
            }
            Some(number) if (1..=count).contains(&number) => Ok(number - 1),
            Some(number) => Err(Error::new(message!("no-such-level", level = number, count))
                .help(message!("levels-count-from-1"))),
        }
    }

    /// For each level; none at all if nothing is written.
    pub fn remarks(&self) -> Vec<Remarks<'a>> {
        if self.notes.is_empty() || self.levels.is_empty() {
            return self
                .titles
                .iter()
                .map(|title| Remarks { title: title.clone(), ..Remarks::default() })
                .collect();
        }
        let mut remarks = vec![Remarks::default(); self.levels.len()];
        // A title line stands alone, last before its level; or right under it, if that is how the file ends
        // and not how it begins.
        let ends_with_one =
            self.notes.iter().any(|note| note.gap == self.levels.len() && note.stand == Stand::Under);
        let do_trail = ends_with_one && self.notes[0].gap > 0;
        for notes in self.notes.chunk_by(|a, b| a.gap == b.gap) {
            let last = &notes[notes.len() - 1];
            let is_title = !last.text.contains(':') && (last.stand == Stand::Apart || notes.len() == 1);
            let level = last.gap - usize::from(do_trail && last.stand == Stand::Under);
            if let Some(level) = remarks.get_mut(level).filter(|_| is_title && last.stand != Stand::Beside) {
                let title =
                    split_par(last.text).0.trim_matches(|c| matches!(c, ';' | '#' | '/' | '\'' | ' '));
                level.title = Some(title.as_str().into()).filter(|_| !title.is_empty());
            }
        }
        for (level, _, title) in self.owners(|note| value_of(note, "title")) {
            remarks[level].title = Some(title.as_str().into());
        }
        for (level, note, par) in self.owners(|note| par_in(&note)) {
            if *remarks[level].par.get_or_insert(par) != par {
                remarks[level].clash = Some(note);
            }
        }
        remarks
    }

    /// The notes that `read` understands, each after its level. Files put them before their levels or
    /// after them, which shows at the two ends.
    fn owners<T>(&self, read: impl Fn(Span<'a>) -> Option<T>) -> Vec<(usize, Span<'a>, T)> {
        let found: Vec<_> = self.notes.iter().filter_map(|note| Some((note, read(note.text)?))).collect();
        let has_one_in = |gap| found.iter().any(|(note, _)| note.gap == gap && note.stand != Stand::Beside);
        let (do_lead, do_trail) = (has_one_in(0), has_one_in(self.levels.len()));
        let owner = |note: &Note<'_>| {
            let trails = match note.stand {
                Stand::Beside => true,
                _ if note.gap == self.levels.len() => true,
                _ if do_lead != do_trail => do_trail,
                stand => stand == Stand::Under,
            };
            note.gap - usize::from(trails)
        };
        found.into_iter().map(|(note, value)| (owner(note), note.text, value)).collect()
    }
}

/// Whether a line is ruled with dashes or the like.
pub fn is_rule(line: &str) -> bool {
    const SHORTEST: usize = 3;
    let is_ruled_with =
        |mark: char| line.chars().all(|c| c == mark || c == ' ') && line.matches(mark).count() >= SHORTEST;
    ['-', '_', '=', '~'].into_iter().any(is_ruled_with)
}

fn classify_all<'a>(lines: &[Span<'a>], classify: impl Fn(Span<'a>, Option<Span<'a>>) -> Line) -> Vec<Line> {
    let is_prose = prose_lines(lines);
    let is_alphanumeric = |word: Span<'_>| word.chars().all(char::is_alphanumeric);
    let kind = |at: usize, row: Option<Span<'a>>| match split_par(lines[at]) {
        (rest, _) if is_prose[at] || rest.is_empty() => Line::Note,
        // A title may be made of letters that a map has too.
        (rest, Some(_)) if classify(rest, row) == Line::Row && rest.words().all(is_alphanumeric) => {
            Line::Note
        }
        (rest, _) => classify(rest, row),
    };
    let mut kinds: Vec<_> = (0..lines.len()).map(|at| kind(at, None)).collect();
    let downwards = (1..lines.len()).map(|at| (at, at - 1));
    for (at, neighbour) in downwards.clone().chain(downwards.rev().map(|(below, at)| (at, below))) {
        if kinds[at] == Line::Note && kinds[neighbour] == Line::Row {
            kinds[at] = kind(at, Some(lines[neighbour]));
        }
    }
    kinds
}

/// Which lines lie between `Comment:` and `Comment-End:`, where a drawing is only an illustration.
fn prose_lines(lines: &[Span<'_>]) -> Vec<bool> {
    let mut is_prose = vec![false; lines.len()];
    let mut opened = None;
    for (at, &line) in lines.iter().enumerate() {
        if value_of(line, "comment").is_some() {
            opened = Some(at);
        } else if ["comment-end", "comment_end"].iter().any(|key| value_of(line, key).is_some()) {
            is_prose[opened.take().unwrap_or(at)..at].fill(true);
        }
    }
    is_prose
}

/// The value of a line `KEY: VALUE`.
fn value_of<'a>(line: Span<'a>, key: &str) -> Option<Span<'a>> {
    let (name, value) = line.split_once(":")?;
    name.trim_start_matches(|c| c == ';').trim().eq_ignore_ascii_case(key).then(|| value.trim())
}

/// The number after the word `par`.
fn par_in(note: &str) -> Option<u64> {
    let plain = folded(note).replace([':', '=', '#'], " ");
    words(&plain).skip_while(|word| !word.eq_ignore_ascii_case("par")).nth(1)?.parse().ok()
}

/// A line without the `par N` at its end, and that.
fn split_par(line: Span<'_>) -> (Span<'_>, Option<Span<'_>>) {
    const WORD: &str = "par";
    let before_number = line.trim_end_matches(|c| c.is_ascii_digit());
    let through_word = before_number.trim_end_matches(|c| c == ':' || c.is_whitespace());
    let word_start = through_word.len().saturating_sub(WORD.len());
    let has_word = through_word.get(word_start..).is_some_and(|word| word.eq_ignore_ascii_case(WORD));
    if !has_word || through_word.len() == before_number.len() || before_number.len() == line.len() {
        return (line, None);
    }
    let (rest, par) = line.split_at(word_start);
    if rest.ends_with(char::is_alphanumeric) {
        return (line, None);
    }
    let rest = rest.trim_end();
    // A `#` that touches the level is one of its walls.
    let unmarked = [" #", "//", ";", ","].iter().find_map(|mark| rest.strip_suffix(mark));
    (unmarked.unwrap_or(rest).trim_end(), Some(par))
}
