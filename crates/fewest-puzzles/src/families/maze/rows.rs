//! Finds the rows of a maze whose open cells have a character: on lines, or in lists.

use crate::text::{Error, Legend, Result, Span, is_separator, message};

/// What may stand between rows that share a line, the likeliest first.
const BETWEEN_ROWS: [char; 4] = ['/', ';', ',', '|'];
/// What a spreadsheet puts between cells.
const BETWEEN_FIELDS: [char; 3] = [',', ';', '\t'];

fn opens(c: char) -> bool {
    matches!(c, '[' | '{' | '(')
}

fn closes(c: char) -> bool {
    matches!(c, ']' | '}' | ')')
}

/// The value, if `text` is a program's `maze = [[…]]`.
pub(super) fn without_assignment(text: Span<'_>) -> Span<'_> {
    let Some((_, value)) = text.lines().next().and_then(|first| first.split_once("=")) else { return text };
    let value = value.beginning().through(text);
    if value.trim_start().starts_with(opens) { value } else { text }
}

/// Whether the maze is written in brackets.
pub(super) fn is_list(text: Span<'_>, legend: &Legend<'_, 2>) -> bool {
    text.trim_start().starts_with(|c| opens(c) && !legend.walls.contains(c))
}

/// The lines that hold a cell, without the gaps at their ends.
pub(super) fn filled_lines<'a>(text: Span<'a>, legend: &Legend<'_, 2>) -> impl Iterator<Item = Span<'a>> {
    text.raw_lines().map(|line| line.trim_matches(|c| legend.is_gap(c))).filter(|line| !line.is_empty())
}

pub(super) fn split<'a>(
    text: Span<'a>,
    legend: &Legend<'_, 2>,
    size: Option<(u32, u32)>,
) -> Result<Vec<Span<'a>>> {
    let lines = if is_list(text, legend) {
        innermost_lists(text)?
    } else {
        let lines: Vec<_> = filled_lines(text, legend).collect();
        refuse_empty_rows(&lines)?;
        if size.is_none() {
            refuse_floors(&lines)?;
        }
        lines
    };
    let mut rows = Vec::new();
    for line in lines {
        if legend.has_gaps(line) {
            add_rows(line, legend, size, &mut rows)?;
        } else {
            rows.push(line);
        }
    }
    Ok(rows)
}

/// Between rows, a spreadsheet's line of empty cells may be a row of open ones.
fn refuse_empty_rows(lines: &[Span<'_>]) -> Result<()> {
    for pair in lines.windows(2) {
        let between = pair[0].ending().through(pair[1].beginning());
        // The gaps that begin the next row are no line of their own.
        let between = between.slice(..between.rfind(['\n', '\r']).unwrap_or(0));
        if let Some(empty) = between.raw_lines().skip(1).find(|line| line.contains([',', ';'])) {
            return Err(Error::at(empty, message!("maze-empty-row")).help(message!("maze-fill-row")));
        }
    }
    Ok(())
}

/// What stands in the brackets that hold no others.
fn innermost_lists(text: Span<'_>) -> Result<Vec<Span<'_>>> {
    let mut lists = Vec::new();
    let mut unclosed = Vec::new();
    let mut is_innermost = false;
    for c in text.characters() {
        if c.starts_with(opens) {
            unclosed.push(c);
            is_innermost = true;
            if unclosed.len() > 2 {
                return Err(Error::at(c, message!("maze-lists-too-deep")).help(message!("maze-one-floor")));
            }
        } else if c.starts_with(closes) {
            let opening = unclosed.pop().ok_or_else(|| {
                Error::at(c, message!("maze-stray-bracket")).help(message!("maze-remove-bracket"))
            })?;
            if std::mem::take(&mut is_innermost) {
                lists.push(opening.ending().through(c.beginning()).trim());
            }
        } else if !is_innermost && !c.starts_with(is_separator) {
            return Err(
                Error::at(c, message!("maze-outside-brackets")).help(message!("maze-bracket-each-row"))
            );
        }
    }
    match unclosed.pop() {
        Some(opening) => {
            Err(Error::at(opening, message!("maze-unclosed-bracket")).help(message!("maze-close-bracket")))
        }
        None => Ok(lists),
    }
}

/// Adds the one or several rows of a line that has gaps.
fn add_rows<'a>(
    line: Span<'a>,
    legend: &Legend<'_, 2>,
    size: Option<(u32, u32)>,
    rows: &mut Vec<Span<'a>>,
) -> Result<()> {
    let bare = |part: Span<'a>| part.trim_matches(|c| legend.is_gap(c));
    let parts = |between: char| line.split(move |c| c == between).map(bare).filter(|part| !part.is_empty());
    let parts_rows = |&between: &char| {
        let least_cells = if between == '/' { 1 } else { 2 };
        legend.is_gap(between)
            && line.contains(between)
            && parts(between).all(|part| legend.count_cells(part) >= least_cells)
    };
    let mut found: Vec<_> = match BETWEEN_ROWS.iter().find(|between| parts_rows(between)) {
        Some(&between) => parts(between).collect(),
        None => vec![bare(line)],
    };
    if let (Some((_, width)), [only]) = (size, &found[..])
        && only.words().all(|word| word.chars().count() == width as usize)
    {
        found = only.words().collect();
    }
    for row in found {
        if !legend.is_even(row) {
            return Err(legend.stranger_in(row));
        }
        let mut fields = row.split(|c| {
            BETWEEN_FIELDS.contains(&c) && legend.is_gap(c) && (c != '\t' || !row.contains([',', ';']))
        });
        if let Some(empty) = fields.find(|&field| bare(field).is_empty()) {
            return Err(Error::at(empty, message!("maze-empty-cell")).help(message!("maze-fill-cell")));
        }
        rows.push(row);
    }
    Ok(())
}

/// Empty lines are passed over, unless they cut the rows into equal blocks.
pub(super) fn refuse_floors(rows: &[Span<'_>]) -> Result<()> {
    let gaps: Vec<_> = rows
        .windows(2)
        .map(|pair| pair[0].ending().through(pair[1].beginning()).raw_lines().count())
        .collect();
    let Some(&usual) = gaps.iter().min() else { return Ok(()) };
    let Some(height) = gaps.iter().position(|&gap| gap > usual).map(|last| last + 1) else { return Ok(()) };
    let is_cut_evenly = (1..).zip(&gaps).all(|(above, &gap)| (gap > usual) == (above % height == 0));
    if is_cut_evenly && rows.len().is_multiple_of(height) {
        let cause = message!("maze-equal-blocks", count = rows.len() / height);
        return Err(Error::at(rows[height], cause).help(message!("maze-remove-empty-lines")));
    }
    Ok(())
}
