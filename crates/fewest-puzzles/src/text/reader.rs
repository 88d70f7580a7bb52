use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{Error, Result, counted, quoted};

/// What people put between numbers.
pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace()
        || matches!(
            c,
            ',' | ';' | '/' | '|' | '[' | ']' | '(' | ')' | '"' | '，' | '；' | '、' | '\u{feff}' | '\u{1a}'
        )
}

/// The words of `text`, between spaces, commas, slashes, brackets and the like.
pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Each character as a slice of `word`, so that an error can point at it.
pub(crate) fn characters(word: &str) -> impl Iterator<Item = &str> {
    word.split_inclusive(|_| true)
}

/// The lines of `text` that hold something, trimmed, whatever ends them.
pub fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty())
}

/// A whole number within `range`. `what` names it in a message.
pub fn integer<T>(word: &str, what: &str, range: RangeInclusive<T>) -> Result<T>
where
    T: std::str::FromStr + PartialOrd + Display,
{
    word.parse().ok().filter(|value| range.contains(value)).ok_or_else(|| {
        let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
        let cause = if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
            format!("{} is out of range for {what}", quoted(word))
        } else {
            format!("expected {what}, found {}", quoted(word))
        };
        Error::at(word, cause).help(format!("give a whole number from {} to {}", range.start(), range.end()))
    })
}

/// Exactly `count` words that make up all of `text`; see [`Reader::items`].
pub fn items<'a>(text: &'a str, count: usize, noun: &str) -> Result<Vec<&'a str>> {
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
    pub(super) rest: &'a str,
}

impl<'a> Reader<'a> {
    /// Skips nothing.
    pub fn whole(text: &'a str) -> Self {
        Self { rest: text }
    }

    /// Skips a title: a first line, with more to follow, that is mostly words.
    pub fn new(text: &'a str) -> Self {
        Self::after_title(text, |c| c.is_ascii_digit() || "xX_.".contains(c))
    }

    /// Skips a first line, with more to follow, that is mostly not `is_data` and has letters.
    pub fn after_title(text: &'a str, is_data: impl Fn(char) -> bool) -> Self {
        let mut ahead = Self { rest: text };
        let first = ahead.line().unwrap_or_default();
        let sample = || first.chars().take(200).filter(|&c| !is_separator(c));
        let letters = sample().filter(|&c| c.is_alphabetic() && !is_data(c)).count();
        let opens_with_data = sample().next().is_some_and(|c| c.is_ascii_digit());
        // One word as wide as the drawing below may be its first row, in the wrong characters.
        let may_be_row = || {
            let is_drawn = |row: &str| !row.contains(|c: char| is_separator(c) || c.is_ascii_digit());
            is_drawn(first)
                && ahead.clone().line().is_some_and(|next| next.len() == first.len() && is_drawn(next))
        };
        let is_title = letters >= 2 && 3 * letters >= sample().count() && !opens_with_data && !may_be_row();
        if is_title && !ahead.is_done() { ahead } else { Self { rest: text } }
    }

    /// All that is left.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// Whether only separators are left.
    pub fn is_done(&self) -> bool {
        self.rest.trim_start_matches(is_separator).is_empty()
    }

    /// The next word.
    pub fn word(&mut self) -> Option<&'a str> {
        let start = self.rest.trim_start_matches(is_separator);
        let (word, rest) = start.split_at(start.find(is_separator).unwrap_or(start.len()));
        (!word.is_empty()).then(|| {
            self.rest = rest;
            word
        })
    }

    /// The rest of the next line that holds something, without separators at its ends.
    pub fn line(&mut self) -> Option<&'a str> {
        let start = self.rest.trim_start_matches(is_separator);
        let (line, rest) =
            start.split_at(memchr::memchr2(b'\n', b'\r', start.as_bytes()).unwrap_or(start.len()));
        (!line.is_empty()).then(|| {
            self.rest = rest;
            line.trim_end_matches(is_separator)
        })
    }

    /// An error for input that stops short of `what`.
    pub fn missing(&self, what: &str) -> Error {
        Error::at(&self.rest[..0], format!("the input ends where {what} should come"))
            .help("add what is missing")
    }

    /// The next word as a number, with the word itself for later messages.
    pub fn number<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<(T, &'a str)>
    where
        T: std::str::FromStr + PartialOrd + Display,
    {
        let word = self.word().ok_or_else(|| self.missing(what))?;
        Ok((integer(word, what, range)?, word))
    }

    /// The next `count` numbers or blanks. Up to nine may be written with nothing between them.
    pub fn items(&mut self, count: usize, noun: &str) -> Result<Vec<&'a str>> {
        let is_run = |word: &str| {
            count < 10 && word.bytes().all(|byte| byte.is_ascii_digit() || b"xX_.".contains(&byte))
        };
        // Among separate digits, `12` is a wrong number and not two right ones.
        let first_words: Vec<_> = words(self.rest).take(count).collect();
        let are_runs = first_words.first().is_some_and(|first| first.len() > 1)
            && first_words.iter().take(2).all(|word| word.len() > 1 || first_words[0].len() >= count);
        let mut found = Vec::new();
        while found.len() < count {
            let word = self.word().ok_or_else(|| {
                self.missing(&format!("{noun} {} of {count}", found.len() + 1))
                    .help(format!("give {}, with spaces or commas between them", counted(count, noun)))
            })?;
            if are_runs && is_run(word) {
                found.extend(characters(word).take(count + 1));
            } else {
                found.push(word);
            }
        }
        match found.get(count) {
            Some(extra) => Err(Error::at(extra, format!("there are more than {}", counted(count, noun)))
                .help("remove the extra ones")),
            None => Ok(found),
        }
    }

    /// The next `count` numbers, which must be each of `first`, `first + 1`, … once. If `first` is
    /// 0, it may be written `x`, `_` or `.`.
    pub fn permutation(&mut self, count: usize, first: u8, noun: &str) -> Result<Vec<u8>> {
        let last = (first as usize + count - 1) as u8;
        let words = self.items(count, noun)?;
        let number = |word: &&str| match *word {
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
