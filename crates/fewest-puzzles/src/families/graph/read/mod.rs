//! Reads a graph: first its format is known, and then its text is read by that format's rules.

mod dimacs;
mod dot;
mod foreign;
mod json;
mod list;
mod matrix_market;
mod meaning;
mod numbered;
mod tokens;

pub(super) use list::{names_in, quoted_in_line};

use super::edges::Draft;
use crate::Result;
use crate::setup::GraphChoices;
use crate::text::Span;

/// So many of a file's first lines show its format.
const TELLING_LINES: usize = 100;

/// The ending of the file's `path` counts only where its text could be of two formats.
pub(super) fn read(text: Span<'_>, path: &str, choices: GraphChoices) -> Result<Draft> {
    let ending = path.rsplit_once('.').map_or("", |(_, ending)| ending).to_ascii_lowercase();
    if dot::fits(text) {
        return dot::read(text, choices);
    }
    foreign::refuse(text, &ending)?;
    if matrix_market::fits(text) {
        matrix_market::read(text, choices)
    } else if dimacs::fits(text, choices) {
        dimacs::read(text, choices)
    } else if json::fits(text) {
        json::read(text, choices)
    } else {
        list::read(text, &ending, choices)
    }
}
