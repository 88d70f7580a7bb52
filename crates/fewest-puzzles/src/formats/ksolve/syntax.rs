//! The lines and blocks that these files are made of.

use crate::text::{Error, Message, Reader, Result, Span, Vocabulary, message};

/// The two tools read the same syntax a little differently.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tool {
    Twsearch,
    Ksolve,
}

pub(super) const PUZZLE_KEYWORDS: [&str; 14] = [
    "Name",
    "Set",
    "Solved",
    "StartState",
    "Move",
    "MoveTransformation",
    "MoveAlias",
    "MoveSequence",
    "Illegal",
    "Block",
    "Ignore",
    "ParallelMoves",
    "Multiplicators",
    "MoveLimits",
];
pub(super) const SCRAMBLE_KEYWORDS: [&str; 9] = [
    "Scramble",
    "ScrambleState",
    "StartState",
    "ScrambleAlg",
    "RandomScramble",
    "Slack",
    "MaxDepth",
    "QTM",
    "HTM",
];
/// They change which solutions count, so to pass over them would give a wrong answer.
pub(super) const REFUSED_KEYWORDS: [&str; 5] =
    ["ForbiddenPairs", "ForbiddenGroups", "MoveLimits", "CPOS", "SwizzleSet"];

pub(super) fn keyword_among(word: &str, known: &[&'static str]) -> Option<&'static str> {
    known.iter().copied().find(|keyword| keyword.eq_ignore_ascii_case(word))
}

/// A line without its comment, split into words. It has at least one.
pub(super) struct Statement<'a> {
    pub text: Span<'a>,
    pub words: Vec<Span<'a>>,
}

/// The lines of `text` that hold more than a comment.
pub(super) fn lines(text: Span<'_>) -> impl Iterator<Item = Statement<'_>> {
    let uncommented = text.lines().map(|line| line.until("#").until("//").trim_end());
    uncommented
        .map(|text| Statement { text, words: text.words().collect() })
        .filter(|line| !line.words.is_empty())
}

pub(super) fn skip_title(text: Span<'_>) -> Span<'_> {
    Vocabulary::of_names(PUZZLE_KEYWORDS.iter().chain(&SCRAMBLE_KEYWORDS).chain(&REFUSED_KEYWORDS))
        .skip_title(text)
}

pub(super) fn is_end(word: Span<'_>) -> bool {
    word.eq_ignore_ascii_case("End")
}

impl<'a> Statement<'a> {
    pub fn keyword(&self, known: &[&'static str]) -> Result<&'static str> {
        let word = self.words[0];
        if let Some(keyword) = keyword_among(&word, known) {
            return Ok(keyword);
        }
        match keyword_among(&word, &REFUSED_KEYWORDS) {
            Some(refused) => Err(Error::at(word, message!("ksolve-not-implemented", keyword = refused))
                .help(message!("ksolve-remove-if-unneeded"))),
            None => Err(Error::unknown(word, &message!("ksolve-noun-keyword"), known)),
        }
    }

    /// The words after the keyword. `help` shows how the line is written.
    pub fn arguments<const N: usize>(&self, help: Message) -> Result<[Span<'a>; N]> {
        let miscounted =
            |_| Error::at(self.text, message!("ksolve-expected-arguments", count = N)).help(help);
        self.words[1..].try_into().map_err(miscounted)
    }

    /// The text after the first `count` words.
    pub fn after(&self, count: usize) -> Span<'a> {
        let mut reader = Reader::new(self.text);
        for _ in 0..count {
            reader.word();
        }
        reader.rest().trim()
    }

    /// The block that this line opens with its first `heading` words: all up to the word `End`.
    pub fn body(&self, heading: usize, lines: &mut impl Iterator<Item = Statement<'a>>) -> Result<Body<'a>> {
        let rest = Statement {
            text: self.after(heading),
            words: self.words.iter().skip(heading).copied().collect(),
        };
        let mut body = Vec::new();
        for mut line in std::iter::once(rest).chain(lines) {
            let end = line.words.pop_if(|word| is_end(*word));
            if let Some(end) = end {
                line.text = line.text.through(end.beginning());
            }
            body.extend((!line.words.is_empty()).then_some(line));
            if let Some(end) = end {
                return Ok(Body { lines: body, whole: self.text.through(end) });
            }
        }
        Err(Error::at(self.text, message!("ksolve-block-never-closed"))
            .help(message!("ksolve-add-end-after")))
    }
}

pub(super) struct Body<'a> {
    pub lines: Vec<Statement<'a>>,
    /// From the keyword to `End`.
    pub whole: Span<'a>,
}
