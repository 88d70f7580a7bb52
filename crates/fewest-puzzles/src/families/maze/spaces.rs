//! Mazes in which a space is an open cell, so that where a character stands matters.

use super::rows::{filled_lines, is_list, refuse_floors};
use crate::text::{Error, Legend, Meaning, Result, Rows, Spacing, Span, message};

/// A narrower wall encloses nothing.
const SMALLEST_FRAME: usize = 3;

fn is_space(c: char) -> bool {
    c.is_whitespace() && c != '\t'
}

fn width(line: Span<'_>) -> usize {
    line.chars().count()
}

fn indent(line: Span<'_>) -> usize {
    line.chars().take_while(|&c| is_space(c)).count()
}

/// Whether the spaces of `text` are cells, and not just gaps between cells.
pub(super) fn are_cells(text: Span<'_>, legend: &Legend<'_, 2>) -> bool {
    let has_spaces = memchr::memchr(b' ', text.as_bytes()).is_some() || !text.is_ascii();
    if !has_spaces
        || text.trim().is_empty()
        || is_list(text, legend)
        || text.contains(|c| matches!(c, ',' | ';' | '/' | '\t') && legend.is_gap(c))
    {
        return false;
    }
    let lines = || filled_lines(text, legend);
    let cells = lines().next().map(|first| legend.count_cells(first));
    let is_rectangle = lines().all(|line| legend.is_even(line) && Some(legend.count_cells(line)) == cells);
    let has_floor = text.contains(|c| !legend.is_gap(c) && legend.meaning(c) == Some(Meaning::Floor));
    if has_floor || legend.floor == Some('0') {
        // With --walls, any character is open, so one more kind of open cell is no slip.
        return legend.floor.is_none() && !is_rectangle;
    }
    let is_indented_unevenly = || {
        let mut indents = text.raw_lines().filter(|line| !line.trim().is_empty()).map(indent);
        indents.next().is_some_and(|first| indents.any(|other| other != first))
    };
    let is_typed_with_spaces =
        typed_rectangle(text).is_some_and(|rows| rows.iter().any(|row| row.contains(is_space)));
    is_typed_with_spaces
        || lines().any(|line| line.contains(is_space))
        || (!is_rectangle && is_indented_unevenly())
}

/// The lines, those of only spaces included, if all have one width.
fn typed_rectangle(text: Span<'_>) -> Option<Vec<Span<'_>>> {
    let lines: Vec<_> = text.raw_lines().filter(|line| !line.is_empty()).collect();
    lines.iter().all(|&line| width(line) == width(lines[0])).then_some(lines)
}

pub(super) fn split<'a>(text: Span<'a>, legend: &Legend<'_, 2>) -> Result<Rows<'a>> {
    let filled: Vec<_> = text.raw_lines().filter(|line| !line.trim().is_empty()).collect();
    let rectangle = typed_rectangle(text);
    let cells_in_first = width(filled[0].trim());
    // If every row is whole without its indent, and the lines differ, that is only a stray space.
    let are_stray = rectangle.is_none() && filled.iter().all(|&line| is_walled(line, cells_in_first, legend));
    let tight =
        if are_stray { filled.iter().map(|line| line.trim()).collect() } else { without_margins(&filled) };
    let widest = tight.iter().map(|&line| width(line)).max().unwrap_or(0);
    let is_wall = |c: char| legend.meaning(c) == Some(Meaning::Wall);

    let has_gap_after_each_cell =
        widest > 1 && tight.iter().all(|line| line.chars().skip(1).step_by(2).all(is_space));
    let pitch = if has_gap_after_each_cell { 2 } else { 1 };
    let cells = widest.div_ceil(pitch);
    let is_frame = |line: Span<'_>| {
        indent(line) == 0 && width(line) == widest && 2 * line.chars().filter(|&c| is_wall(c)).count() > cells
    };
    let is_framed = cells >= SMALLEST_FRAME && is_frame(tight[0]) && is_frame(tight[tight.len() - 1]);
    let has_open_space =
        tight.iter().any(|&line| width(line) < widest || line.chars().step_by(pitch).any(is_space));
    let has_open_row = text.raw_lines().any(|line| width(line) == width(filled[0]) && line.trim().is_empty());

    if has_gap_after_each_cell {
        let is_lone_row = text.raw_lines().filter(|line| !line.is_empty()).count() == 1;
        let is_clear = if has_open_space { is_framed && !has_open_row } else { is_lone_row };
        if !is_clear {
            let cause = message!("maze-unclear-spaces");
            return Err(Error::at(filled[0], cause).help(message!("maze-write-dots")));
        }
    } else if let Some(lines) = rectangle {
        // Only around a closed wall are spaces a margin, and not cells.
        let is_closed = is_framed
            && filled.len() >= SMALLEST_FRAME
            && has_open_space
            && filled.iter().all(|&line| is_walled(line, widest, legend));
        if !is_closed || has_open_row {
            refuse_floors(&lines)?;
            return Ok(Rows { width: width(lines[0]), lines, spacing: Spacing::Pitch(1) });
        }
    }
    if is_framed || has_gap_after_each_cell {
        refuse_floors(&tight)?;
        return Ok(Rows { lines: tight, width: cells, spacing: Spacing::Pitch(pitch) });
    }
    as_typed(text, filled[0].through(filled[filled.len() - 1]))
}

/// Whether a line is this wide without its margins, and has no open cell at either end.
fn is_walled(line: Span<'_>, cells: usize, legend: &Legend<'_, 2>) -> bool {
    let line = line.trim();
    let is_wall = |c: char| legend.meaning(c).is_some_and(|meaning| meaning != Meaning::Floor);
    line.starts_with(is_wall) && line.ends_with(is_wall) && width(line) == cells
}

/// The lines without the indent that they share, and without spaces at their ends.
fn without_margins<'a>(lines: &[Span<'a>]) -> Vec<Span<'a>> {
    let shared = lines.iter().map(|&line| indent(line)).min().unwrap_or(0);
    let unindented = |&line: &Span<'a>| {
        line.slice(line.chars().take(shared).map(char::len_utf8).sum::<usize>()..).trim_end()
    };
    lines.iter().map(unindented).collect()
}

/// With no wall around it, a maze may have open cells at any edge, so every space counts. `drawn`
/// runs from the first to the last line of `text` that shows something.
fn as_typed<'a>(text: Span<'a>, drawn: Span<'a>) -> Result<Rows<'a>> {
    let widest = drawn.raw_lines().map(width).max().unwrap_or(0);
    if let Some(short) = drawn.raw_lines().find(|&line| width(line) < widest) {
        let cause = message!("maze-short-row");
        return Err(Error::at(short.ending(), cause).help(message!("maze-same-width-or-dots")));
    }
    let lines = text.raw_lines().filter(|&line| width(line) == widest).collect();
    Ok(Rows { lines, width: widest, spacing: Spacing::Pitch(1) })
}
