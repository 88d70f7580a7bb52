//! Run lengths, as boards and solutions may have them: `3#` is `###`, and `2(#-)` is `#-#-`.

use crate::text::{Span, integer, message};
use crate::{Error, Result};

const MOST_NESTING: usize = 64;

/// Each character that `text` stands for, with its offset. At most `most` are allowed.
pub(super) fn expand(text: Span<'_>, most: usize) -> Result<Vec<(char, usize)>> {
    let mut expanded = Vec::new();
    // For each open bracket, where its characters begin and how often they come.
    let mut groups = Vec::new();
    let mut rest = text;
    while !rest.is_empty() {
        let (digits, after) = rest.split_where(|c| !c.is_ascii_digit());
        let Some(symbol) = after.chars().next() else {
            return Err(
                Error::at(digits, message!("sokoban-empty-run")).help(message!("sokoban-run-example"))
            );
        };
        let count =
            if digits.is_empty() { 1 } else { integer(digits, &message!("sokoban-run-length"), 1..=most)? };
        let here = character_at(text, text.len() - after.len());
        rest = after.slice(symbol.len_utf8()..);
        let (first, count) = match symbol {
            '(' if groups.len() == MOST_NESTING => {
                return Err(Error::at(here, message!("sokoban-groups-too-deep", most = MOST_NESTING)));
            }
            '(' => {
                groups.push((expanded.len(), count));
                continue;
            }
            ')' => {
                let group = groups.pop().filter(|_| digits.is_empty());
                group.ok_or_else(|| {
                    Error::at(here, message!("sokoban-stray-bracket")).help(message!("sokoban-group-example"))
                })?
            }
            _ => {
                expanded.push((symbol, text.len() - after.len()));
                (expanded.len() - 1, count)
            }
        };
        let run = first..expanded.len();
        if first.saturating_add(run.len().saturating_mul(count)) > most {
            return Err(Error::at(here, message!("sokoban-runs-too-long", most)));
        }
        if !run.is_empty() {
            (1..count).for_each(|_| expanded.extend_from_within(run.clone()));
        }
    }
    if groups.is_empty() {
        Ok(expanded)
    } else {
        Err(Error::at(text, message!("sokoban-unclosed-bracket")).help(message!("sokoban-close-bracket")))
    }
}

pub(super) fn character_at(text: Span<'_>, offset: usize) -> Span<'_> {
    text.slice(offset..text.ceil_char_boundary(offset + 1))
}
