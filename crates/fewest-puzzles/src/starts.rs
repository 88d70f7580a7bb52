//! Files of many starts.

use crate::text::Span;
use crate::text::Vocabulary;
use crate::{Error, Result, formats};

/// Splits a file of starts: one a line, where `#` and a space begin a comment, or the blocks of a
/// twsearch or ksolve scramble file. `vocabulary` tells a title from a mistyped start.
pub fn split_starts<'a>(text: Span<'a>, vocabulary: &Vocabulary) -> Result<Vec<Span<'a>>> {
    if let Some(scrambles) = formats::ksolve::split_scrambles(text) {
        return scrambles;
    }
    if text.trim_start().starts_with('{') && text.lines().next().is_some_and(|line| !line.ends_with('}')) {
        return Ok(vec![text]);
    }
    let is_comment = |line: Span<'_>| line == "#" || line.starts_with("# ") || line.starts_with("//");
    let holds_start = |&line: &Span<'_>| !is_comment(line) && line.words().next().is_some();
    let starts: Vec<_> = vocabulary.skip_title(text).lines().filter(holds_start).collect();
    if starts.is_empty() {
        return Err(Error::at(text.beginning(), "there are no starts").help("write one start on each line"));
    }
    Ok(starts)
}
