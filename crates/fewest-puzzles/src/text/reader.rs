use std::fmt::Display;
use std::ops::RangeInclusive;

use super::Span;
use super::{Error, Result, counted, integer, is_separator, quoted};

/// Exactly `count` words that make up all of `text`; see [`Reader::items`].
pub fn items<'a>(text: Span<'a>, count: usize, noun: &str) -> Result<Vec<Span<'a>>> {
    let mut reader = Reader::new(text);
    let found = reader.items(count, noun)?;
    match reader.word() {
        Some(extra) => Err(Error::at(extra, format!("there are more than {}", counted(count, noun)))
            .help("remove the extra ones, or check the puzzle's size")),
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
    pub fn missing(&self, what: &str) -> Error {
        Error::at(self.rest.beginning(), format!("the input ends where {what} should come"))
            .help("add what is missing")
    }

    /// The next word as a number, with the word itself for later messages.
    pub fn number<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<(T, Span<'a>)>
    where
        T: std::str::FromStr + PartialOrd + Display,
    {
        let word = self.word().ok_or_else(|| self.missing(what))?;
        Ok((integer(word, what, range)?, word))
    }

    /// The next `count` numbers or blanks. Up to nine may be written with nothing between them.
    pub fn items(&mut self, count: usize, noun: &str) -> Result<Vec<Span<'a>>> {
        let is_run = |word: Span<'_>| {
            count < 10 && word.bytes().all(|byte| byte.is_ascii_digit() || b"xX_.".contains(&byte))
        };
        // Among separate digits, `12` is a wrong number and not two right ones.
        let first_words: Vec<_> = self.rest.words().take(count).collect();
        let are_runs = first_words.first().is_some_and(|first| first.len() > 1)
            && first_words.iter().take(2).all(|word| word.len() > 1 || first_words[0].len() >= count);
        let mut found = Vec::new();
        while found.len() < count {
            let word = self.word().ok_or_else(|| {
                self.missing(&format!("{noun} {} of {count}", found.len() + 1))
                    .help(format!("give {}, with spaces or commas between them", counted(count, noun)))
            })?;
            if are_runs && is_run(word) {
                found.extend(word.characters().take(count + 1));
            } else {
                found.push(word);
            }
        }
        match found.get(count) {
            Some(&extra) => Err(Error::at(extra, format!("there are more than {}", counted(count, noun)))
                .help("remove the extra ones")),
            None => Ok(found),
        }
    }

    /// The next `count` numbers, which must be each of `first`, `first + 1`, … once. If `first` is
    /// 0, it may be written `x`, `_` or `.`.
    pub fn permutation(&mut self, count: usize, first: u8, noun: &str) -> Result<Vec<u8>> {
        let last = (first as usize + count - 1) as u8;
        let words = self.items(count, noun)?;
        let number = |&word: &Span<'_>| match word.as_str() {
            "x" | "X" | "_" | "." if first == 0 => Ok(0),
            _ => integer(word, &format!("a {noun}"), first..=last),
        };
        let numbers: Vec<_> = words.iter().map(number).collect::<Result<_>>()?;
        match (0..count).find(|&at| numbers[..at].contains(&numbers[at])) {
            Some(at) => {
                let absent = (first..=last).find(|number| !numbers.contains(number)).unwrap_or(first);
                let error = Error::at(words[at], format!("{noun} {} appears twice", numbers[at]));
                Err(error.help(format!("use each of {first} to {last} once; {absent} is missing")))
            }
            None => Ok(numbers),
        }
    }

    /// Fails if anything is left after `what`.
    pub fn finish(mut self, what: &str) -> Result<()> {
        self.word().map_or(Ok(()), |extra| {
            Err(Error::at(extra, format!("{} follows {what}", quoted(extra)))
                .help("remove it, or correct the size"))
        })
    }
}
