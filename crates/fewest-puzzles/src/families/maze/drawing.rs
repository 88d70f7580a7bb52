//! Reads a maze in any of the ways that people write one.

use fewest::grid::Grid;

use super::{moving_ai, rows, spaces};
use crate::text::{
    Drawing, Error, Legend, MAX_SIDE, Meaning, Message, Result, Rows, Span, Vocabulary, fold, integer,
    is_digit, message,
};

const WALLS: &str = "#*█";

/// `walls` is the user's own choice of the characters for a wall; all others are then open.
pub(super) fn read(text: Span<'_>, walls: Option<&str>, needs_start: bool) -> Result<Grid> {
    const NO_START: Message = message!("maze-mark-start");
    if moving_ai::has_header(text) {
        let grid = moving_ai::read(text, walls)?;
        return if needs_start {
            Err(Error::new(message!("maze-map-no-start")).help(message!("maze-give-start")))
        } else {
            Ok(grid)
        };
    }
    let text = skip_title(text, walls);
    refuse_decimals(text)?;
    let (size, text) = split_size(text, walls)?;
    let text = rows::without_assignment(text);
    let legend = choose_legend(text, walls);
    let drawing = if spaces::are_cells(text, &legend) {
        let legend = Legend { floor: legend.floor.and(Some(' ')), ..legend };
        legend.draw(&sized(spaces::split(text, &legend)?, size)?)?
    } else {
        let lines = rows::split(text, &legend, size)?;
        legend.draw(&sized(legend.separated(lines, size, text.trim_end().ending())?, size)?)?
    };
    if needs_start {
        drawing
            .require(0, &message!("maze-start-mark", mark = legend.marks[0]))
            .map_err(|error| error.help(NO_START))?;
    }
    let Drawing { open, marked: [starts, goals], .. } = drawing;
    Ok(Grid { open, starts, goals, diagonal: false, cuts_corners: true })
}

/// Marks side by side, as in `SE#`, read as a word; but a line of nothing but cells is a row.
fn skip_title<'a>(text: Span<'a>, walls: Option<&str>) -> Span<'a> {
    let Some(first) = text.lines().next() else { return text };
    let mut legend = choose_legend(first, walls);
    // With --walls any character is open, and so any title would pass for cells.
    legend.floor.get_or_insert('.');
    if first.chars().all(|c| legend.is_gap(c) || legend.meaning(c).is_some()) {
        return text;
    }
    Vocabulary::of_symbols(&format!(".{}", walls.unwrap_or(WALLS))).skip_title(text)
}

/// Numeric libraries save 0 as `0.0`, which would read as three cells.
fn refuse_decimals(text: Span<'_>) -> Result<()> {
    let is_decimal = |word: Span<'_>| {
        let rest = word.as_str().strip_prefix(['0', '1']).and_then(|rest| rest.strip_prefix('.'));
        rest.is_some_and(|rest| rest.chars().all(|c| matches!(c, '0' | 'e' | '+')))
    };
    match text.lines().next() {
        Some(first) if first.words().count() > 1 && first.words().all(is_decimal) => {
            Err(Error::at(first, message!("maze-decimal-cells")).help(message!("maze-save-as-integers")))
        }
        _ => Ok(()),
    }
}

/// The rows and columns, or the side, on a first line that is no row; and the rest.
fn split_size<'a>(text: Span<'a>, walls: Option<&str>) -> Result<(Option<(u32, u32)>, Span<'a>)> {
    let is_number =
        |word: &Span<'_>| word.as_str().trim_start_matches('-').chars().all(is_digit) && *word != "-";
    let mut lines = text.lines().filter(|line| line.words().next().is_some());
    let Some(first) = lines.next().filter(|line| !line.contains(['[', '{'])) else { return Ok((None, text)) };
    let numbers: Vec<_> = first.words().take_while(is_number).take(4).collect();
    if numbers.is_empty() || could_be_row(first, lines.next(), walls) {
        return Ok((None, text));
    }
    let side = |word, what| integer(word, what, 1..=MAX_SIDE);
    let (stated, last) = match numbers[..] {
        [only] => ((side(only, &message!("maze-side"))?, side(only, &message!("maze-side"))?), only),
        [_, _, _]
            if numbers.len() == first.words().count() && !numbers.iter().any(|number| *number == "0") =>
        {
            return Err(Error::at(first, message!("maze-three-sizes")).help(message!("maze-one-floor")));
        }
        [rows, cols, ..] => {
            ((side(rows, &message!("maze-row-count"))?, side(cols, &message!("maze-column-count"))?), cols)
        }
        [] => unreachable!("there is a number"),
    };
    Ok((Some(stated), last.ending().through(text)))
}

/// Whether a first line that begins with digits is more likely cells than a size.
fn could_be_row(first: Span<'_>, second: Option<Span<'_>>, walls: Option<&str>) -> bool {
    let cells = |line: Span<'_>| line.words().map(|word| word.chars().count()).sum::<usize>();
    let is_cell = |c: char| matches!(fold(c), '0' | '1') || walls.is_some_and(|walls| walls.contains(c));
    let has_only_cells = first.chars().filter(|&c| is_digit(c)).all(is_cell);
    let words = first.words().count();
    let is_even = words == 1 || words == cells(first);
    let is_as_wide = second.is_none_or(|second| cells(second) == cells(first));
    // No size begins with 0, or has so many numbers.
    let is_no_size = first.words().any(|word| word.starts_with(|c| fold(c) == '0')) || (words > 3 && is_even);
    let is_over_digits = second.is_none_or(|second| second.contains(is_digit));
    let has_rows = first.contains(['/', ';']) && words > 3;
    (has_only_cells && (is_no_size || has_rows || (is_even && is_as_wide)))
        || (words > 2 && is_even && is_as_wide && is_over_digits)
}

/// One drawing has one legend: `s` with `t`, `e` or `g`, or else `A` with `B`; and 0 with 1, or
/// else `.` with `#`.
fn choose_legend<'a>(text: Span<'_>, walls: Option<&'a str>) -> Legend<'a, 2> {
    let is_used = |letter: char| {
        let is_free = |c: char| walls.is_none_or(|walls| !walls.contains(c));
        let cases = [letter.to_ascii_lowercase(), letter.to_ascii_uppercase()];
        let is_written = |c: char| {
            memchr::memchr(c as u8, text.as_bytes()).is_some()
                || (!text.is_ascii() && text.chars().any(|other| fold(other) == c))
        };
        cases.into_iter().any(|c| is_free(c) && is_written(c))
    };
    let marks = match ['t', 'e', 'g'].into_iter().find(|&goal| is_used(goal)) {
        Some(goal) => ['s', goal],
        None if !is_used('s') && (is_used('A') || is_used('B')) => ['A', 'B'],
        None => ['s', 't'],
    };
    let drawn = Legend { advice: Some(|| message!("maze-cell-advice")), ..Legend::new(WALLS, marks) };
    if let Some(walls) = walls {
        return Legend { floor: None, walls, ..drawn };
    }
    let bits = Legend { floor: Some('0'), walls: "1", ..drawn };
    let is_plain =
        |legend: &Legend<'_, 2>, c: char| matches!(legend.meaning(c), Some(Meaning::Floor | Meaning::Wall));
    match text.chars().find(|&c| is_plain(&drawn, c) || is_plain(&bits, c)) {
        Some(first) if is_plain(&bits, first) => bits,
        _ => drawn,
    }
}

/// Checks `rows` against the stated size.
fn sized(rows: Rows<'_>, size: Option<(u32, u32)>) -> Result<Rows<'_>> {
    let Some((height, width)) = size else { return Ok(rows) };
    if let Some(&extra) = rows.lines.get(height as usize) {
        return Err(Error::at(extra, message!("maze-extra-row")).help(message!("remove-or-correct-size")));
    }
    if (rows.lines.len(), rows.width) != (height as usize, width as usize) {
        let cause =
            message!("maze-size-unlike-stated", rows = rows.lines.len(), cols = rows.width, height, width);
        return Err(Error::at(rows.lines[0], cause).help(message!("maze-correct-size")));
    }
    Ok(rows)
}
