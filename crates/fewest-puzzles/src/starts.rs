//! Files of many starts.

use crate::text::Reader;
use crate::text::Span;
use crate::{Error, Result, formats};

/// Splits a file of starts: one a line, where `#` and a space begin a comment, or the blocks of a
/// twsearch or ksolve scramble file. A title line is left out if `is_start` rejects it.
pub fn split_starts(text: Span<'_>, is_start: impl Fn(Span<'_>) -> bool) -> Result<Vec<Span<'_>>> {
    if let Some(scrambles) = formats::ksolve::split_scrambles(text) {
        return scrambles;
    }
    if text.trim_start().starts_with('{') && text.lines().next().is_some_and(|line| !line.ends_with('}')) {
        return Ok(vec![text]);
    }
    let is_comment = |line: Span<'_>| line == "#" || line.starts_with("# ");
    let mut starts: Vec<_> =
        text.lines().filter(|line| !is_comment(*line) && line.words().next().is_some()).collect();
    // A title reads as prose: it has a word of several small letters, and no such word is a move.
    let is_word = |word: &Span<'_>| {
        !word.contains(|c: char| c.is_ascii_digit())
            && word.chars().filter(|c| c.is_alphabetic() && !c.is_uppercase()).count() > 2
    };
    let is_prose = |line: Span<'_>| line.words().any(|word| is_word(&word));
    if let [first, _, ..] = starts[..]
        && Reader::new(text).rest().len() < text.len()
        && is_prose(first)
        && !starts[1..].iter().any(|other| is_prose(*other))
        && !is_start(first)
        && !first.words().filter(is_word).take(8).any(&is_start)
    {
        starts.remove(0);
    }
    if starts.is_empty() {
        return Err(Error::at(text.beginning(), "there are no starts").help("write one start on each line"));
    }
    Ok(starts)
}
