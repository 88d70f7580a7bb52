//! Takes words, numbers and rows from the front of a text.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::characters::{fold, folded, is_digit, is_separator};
use crate::error::{Error, Result};
use crate::numbers::integer;
use crate::phrases::quoted;
use crate::span::Span;
use crate::{Message, message};

/// Exactly `count` words that make up all of `text`; see [`Reader::items`].
pub fn items<'a>(text: Span<'a>, count: usize, noun: &Message) -> Result<Vec<Span<'a>>> {
    let mut reader = Reader::new(text);
    let found = reader.items(count, &noun.clone())?;
    match reader.word() {
        Some(extra) => Err(surplus(extra, count, noun)),
        None => Ok(found),
    }
}

/// Takes words and rows from the front of a text.
#[derive(Clone)]
pub struct Reader<'a> {
    rest: Span<'a>,
}

impl<'a> Reader<'a> {
    /// A reader at the beginning of `text`.
    pub fn new(text: Span<'a>) -> Self {
        Self { rest: text }
    }

    /// All that is left.
    pub fn rest(&self) -> Span<'a> {
        self.rest
    }

    /// Whether only separators are left.
    pub fn is_done(&self) -> bool {
        self.rest.trim_start_matches(is_separator).is_empty()
    }

    /// The next word.
    pub fn word(&mut self) -> Option<Span<'a>> {
        let (word, rest) = self.rest.trim_start_matches(is_separator).split_where(is_separator);
        if word.is_empty() {
            return None;
        }
        self.rest = rest;
        Some(word)
    }

    /// The rest of the next line that holds something, without separators at its ends.
    pub fn line(&mut self) -> Option<Span<'a>> {
        let start = self.rest.trim_start_matches(is_separator);
        let line = start.raw_lines().next()?;
        self.rest = start.slice(line.len()..);
        Some(line.trim_end_matches(is_separator))
    }

    /// An error for input that stops short of `what`.
    pub fn missing(&self, what: &Message) -> Error {
        Error::at(self.rest.beginning(), message!("input-ends-early", what))
            .help(message!("add-what-is-missing"))
    }

    /// The next word as a number, with the word itself for later messages.
    pub fn number<T>(&mut self, what: &Message, range: RangeInclusive<T>) -> Result<(T, Span<'a>)>
    where
        T: std::str::FromStr + PartialOrd + Display,
    {
        let Some(word) = self.word() else { return Err(self.missing(what)) };
        Ok((integer(word, what, range)?, word))
    }

    /// The next `count` numbers or blanks. Up to nine may be written with nothing between them.
    pub fn items(&mut self, count: usize, noun: &Message) -> Result<Vec<Span<'a>>> {
        let are_runs = self.has_runs(count);
        let mut found: Vec<Span<'a>> = Vec::new();
        while found.len() < count {
            let word = self.word().ok_or_else(|| {
                if let [only] = &found[..]
                    && !only.chars().all(|c| is_digit(c) || is_blank(c))
                {
                    let cause = message!("found-only-one", count, noun, only = quoted(*only));
                    return Error::at(*only, cause).help(message!("separate-them"));
                }
                self.missing(&message!("item-of", noun, number = found.len() + 1, count)).help(message!(
                    "give-items",
                    count,
                    noun
                ))
            })?;
            if are_runs && word.chars().all(|c| is_digit(c) || is_blank(c)) {
                found.extend(word.characters().take(count + 1));
            } else {
                found.push(word);
            }
        }
        match found.get(count) {
            Some(&extra) => Err(surplus(extra, count, noun)),
            None => Ok(found),
        }
    }

    /// Whether the next `count` items run together. Among separate digits, `12` is one wrong number
    /// and not two right ones.
    fn has_runs(&self, count: usize) -> bool {
        let mut lengths = self.rest.words().map(|word| word.chars().count());
        let first = lengths.next().unwrap_or(0);
        count < 10 && first > 1 && (first >= count || lengths.next() != Some(1))
    }

    /// The next `count` tiles: each of 1, 2, … once, and the blank as 0. That may be written `x`,
    /// `_` or `.`, or as the largest number.
    pub fn tiles(&mut self, count: usize) -> Result<Vec<u8>> {
        let words = self.items(count, &message!("noun-tile"))?;
        let is_zero =
            |word: Span<'_>| word.chars().count() == 1 && word.starts_with(|c| is_blank(c) || fold(c) == '0');
        let is_largest = |word: Span<'_>| folded(&word) == count.to_string();
        let has_zero = words.iter().copied().any(is_zero);
        let number = |word: Span<'_>| {
            if is_zero(word) || (is_largest(word) && !has_zero) {
                return Ok(0);
            }
            integer(word, &message!("an-item", noun = message!("noun-tile")), 0..=(count - 1) as u8)
        };
        let numbers = words.iter().copied().map(number).collect::<Result<Vec<_>>>()?;
        require_distinct(&words, &numbers, 0, &message!("noun-tile"))?;
        Ok(numbers)
    }

    /// The next `count` numbers, which must be each of 1, 2, … once. They may be written from 0.
    pub fn permutation(&mut self, count: usize, noun: &Message) -> Result<Vec<u8>> {
        let words = self.items(count, &noun.clone())?;
        let has = |number: usize| words.iter().any(|word| folded(word) == number.to_string());
        let first = u8::from(has(count) || !has(0));
        let number = |&word| integer(word, &message!("an-item", noun), first..=first + (count - 1) as u8);
        let numbers = words.iter().map(number).collect::<Result<Vec<_>>>()?;
        require_distinct(&words, &numbers, first, noun)?;
        Ok(numbers.into_iter().map(|number| number + 1 - first).collect())
    }

    /// Fails if anything is left after `what`.
    pub fn finish(mut self, what: &Message) -> Result<()> {
        self.word().map_or(Ok(()), |extra| {
            Err(Error::at(extra, message!("extra-after", extra = quoted(extra), what))
                .help(message!("remove-or-correct-size")))
        })
    }
}

fn is_blank(c: char) -> bool {
    matches!(fold(c), 'x' | 'X' | '_' | '.')
}

fn surplus(extra: Span<'_>, count: usize, noun: &Message) -> Error {
    Error::at(extra, message!("too-many-items", count, noun)).help(message!("remove-extra-items"))
}

/// `numbers` were read from `words`, and count from `first`.
fn require_distinct(words: &[Span<'_>], numbers: &[u8], first: u8, noun: &Message) -> Result<()> {
    let Some(repeat) = (0..numbers.len()).find(|&index| numbers[..index].contains(&numbers[index])) else {
        return Ok(());
    };
    let last = first + (numbers.len() - 1) as u8;
    let absent = (first..=last).find(|number| !numbers.contains(number)).unwrap_or(first);
    let error = Error::at(words[repeat], message!("item-twice", noun, item = words[repeat]));
    Err(error.help(message!("use-each-once", first, last, absent)))
}
