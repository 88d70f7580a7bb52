//! The one rule for titles: a first line is a title only if it could not be a slip for data.

use crate::characters::{UNDECODED, fold, folded, is_separator, words};
use crate::reader::Reader;
use crate::span::Span;

/// A title is short, so this many of a line's words, and of a word's characters, tell.
const MOST_WORDS: usize = 40;
const LONGEST_WORD: usize = 200;

/// What a format's data is made of, besides digits. Letter case does not count.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    names: Vec<String>,
    symbols: Vec<char>,
}

/// What a word of a first line looks like.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Likeness {
    /// One of the format's names, or a slip for one.
    Name,
    /// Mostly the format's digits and symbols.
    Symbols,
    /// A word of a human language.
    Prose,
    /// Such as a lone letter or a dash.
    Neither,
}

impl Vocabulary {
    /// For data that is made of numbers, and marks for a blank.
    pub fn numbers() -> Self {
        Self::of_symbols("x_.")
    }

    /// For data in which each of `symbols` means something.
    pub fn of_symbols(symbols: &str) -> Self {
        Self { names: Vec::new(), symbols: symbols.to_lowercase().chars().map(fold).collect() }
    }

    /// For data that is made of these names. Those of one character may run together.
    pub fn of_names(names: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let mut vocabulary = Self::default();
        for name in names {
            let name = folded(name.as_ref()).to_lowercase();
            for part in name.split(|c: char| !c.is_alphanumeric()) {
                match part.chars().nth(1) {
                    None => vocabulary.symbols.extend(part.chars()),
                    Some(_) if part.contains(char::is_alphabetic) => vocabulary.names.push(part.to_owned()),
                    Some(_) => {}
                }
            }
        }
        vocabulary.names.sort_unstable();
        vocabulary.names.dedup();
        vocabulary.symbols.sort_unstable();
        vocabulary.symbols.dedup();
        vocabulary
    }

    /// `text` without its first line, if that is a title and more follows.
    pub fn skip_title<'a>(&self, text: Span<'a>) -> Span<'a> {
        let mut reader = Reader::new(text);
        let Some(first) = reader.line() else { return text };
        let rest = reader.rest();
        let is_prose = self.reads_as_prose(&first) && self.reads_as_prose(before_comment(&first));
        match reader.line() {
            Some(second) if is_prose && !could_be_row(first, second) => rest,
            _ => text,
        }
    }

    /// Whether a line is words for people, and could not be a slip for data.
    pub fn reads_as_prose(&self, line: &str) -> bool {
        // No title assigns anything.
        if line.contains('=') {
            return false;
        }
        let words = words(line);
        // A keyword may have any name after it.
        if words.clone().next().is_some_and(|first| self.names.contains(&folded(first).to_lowercase())) {
            return false;
        }
        let words: Vec<_> = words.take(MOST_WORDS).map(|word| self.weigh(word)).collect();
        let of_kind = |kind| words.iter().filter(move |(likeness, _)| *likeness == kind);
        let count = |kind| of_kind(kind).count();
        let length = |kind| of_kind(kind).map(|(_, length)| length).sum::<usize>();

        let has_many_names = 2 * count(Likeness::Name) >= words.len();
        let is_mostly_data = 2 * (count(Likeness::Name) + count(Likeness::Symbols)) > words.len();
        let prose_outweighs = length(Likeness::Prose) >= length(Likeness::Name) + length(Likeness::Symbols);
        count(Likeness::Prose) > 0 && prose_outweighs && !has_many_names && !is_mostly_data
    }

    /// What a word looks like, and its length.
    fn weigh(&self, word: &str) -> (Likeness, usize) {
        let plain = word.chars().take(LONGEST_WORD).map(fold).collect::<String>().to_lowercase();
        let length = plain.chars().count();
        let bare = plain.trim_matches(|c: char| !c.is_alphanumeric());
        let symbols = plain.chars().filter(|c| c.is_ascii_digit() || self.symbols.contains(c)).count();
        // A title in an encoding that did not decode is still a title.
        let is_letter = |c: &char| c.is_alphabetic() || *c == UNDECODED;
        let letters: Vec<_> = plain.chars().filter(is_letter).collect();
        let is_varied = letters.windows(2).any(|pair| pair[0] != pair[1] || !pair[0].is_ascii());
        let likeness = if self.names.iter().any(|name| is_slip_for(bare, name)) {
            Likeness::Name
        } else if 3 * symbols >= 2 * length {
            Likeness::Symbols
        } else if is_varied && 3 * letters.len() >= 2 * length {
            Likeness::Prose
        } else {
            Likeness::Neither
        };
        (likeness, length)
    }
}

/// Data may have a comment after it, and that is prose too.
fn before_comment(line: &str) -> &str {
    let starts = ["//", " #", "\t#"].into_iter().filter_map(|mark| line.find(mark));
    &line[..starts.filter(|&at| at > 0).min().unwrap_or(line.len())]
}

/// A slip changes about one letter in three at most.
fn is_slip_for(word: &str, name: &str) -> bool {
    let most_changes = name.chars().count() / 3;
    let differ_in_length = word.chars().count().abs_diff(name.chars().count()) > most_changes;
    !differ_in_length && strsim::damerau_levenshtein(word, name) <= most_changes
}

/// One word as long as the word below may be a row of a drawing, in the wrong characters.
fn could_be_row(first: Span<'_>, second: Span<'_>) -> bool {
    let is_one_word = |line: Span<'_>| !line.contains(is_separator);
    is_one_word(first) && is_one_word(second) && first.chars().count() == second.chars().count()
}
