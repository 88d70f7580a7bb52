//! Reads Rush Hour boards, and finds the car that must get out.

use super::drawing::{BoardDrawing, Drawn, MAX_CELLS, characters};
use crate::text::{Collection, Line, Span, is_digit, message, quoted};
use crate::{Error, Result};

/// What the red car is called: in Fogleman's database, on the makers' cards, and after its colour.
const RED_LETTERS: [char; 3] = ['A', 'X', 'R'];
const USUAL_SIDE: usize = 6;
/// A line of fewer cells than this is a row, and no board.
const SMALLEST_LINE_BOARD: usize = 25;
/// A board may have a slip for every so many cells, and a row beside another for every so many.
const CELLS_PER_SLIP: usize = 4;
const CELLS_PER_SLIP_BESIDE_ROW: usize = 2;

fn is_cell(c: char) -> bool {
    c.is_ascii_uppercase() || "o.x".contains(c)
}

/// A line of the public database has a number at each end, which is left out.
fn cells_of(text: Span<'_>) -> Vec<(char, Span<'_>)> {
    let parts = text.words().filter(|word| !word.chars().all(is_digit));
    parts.flat_map(characters).take(MAX_CELLS + 1).collect()
}

fn is_square(count: usize) -> bool {
    count.isqrt().pow(2) == count
}

/// Whether what follows `rush-hour:` is the name of a file, and not a board with perhaps a slip in it.
pub(crate) fn is_path(parameters: &str) -> bool {
    const SMALLEST_BOARD: usize = 16;
    let marks = || parameters.chars().filter(|&c| c.is_alphabetic() || c == '.' || c == '_' || c == '-');
    let has_ending = parameters.to_ascii_lowercase().ends_with(".txt");
    let has_size_of_board = is_square(marks().count()) && marks().count() >= SMALLEST_BOARD;
    let strays = marks().filter(|&c| !is_cell(c)).count();
    let has_folder = parameters.contains(['/', '\\']) && parameters.contains(char::is_lowercase);
    has_ending || (strays > 1 && (has_folder || !has_size_of_board))
}

/// The boards of a file: each on one line, or drawn row under row.
pub(super) fn split(text: Span<'_>) -> Collection<'_> {
    Collection::split(text, |line, row| {
        let cells = cells_of(line);
        let strays = cells.iter().filter(|&&(c, _)| !is_cell(c)).count();
        let is_capital_title =
            line.words().any(|word| word.chars().all(is_digit)) && cells.len() < SMALLEST_LINE_BOARD;
        let is_mostly_cells = !cells.is_empty()
            && CELLS_PER_SLIP * strays <= cells.len()
            && !line.trim().starts_with(['#', ';']);
        match row {
            _ if is_mostly_cells && cells.len() >= SMALLEST_LINE_BOARD => Line::Whole,
            _ if is_mostly_cells && strays == 0 && !is_capital_title => Line::Row,
            Some(row)
                if cells.len() == cells_of(row).len()
                    && CELLS_PER_SLIP_BESIDE_ROW * strays <= cells.len() =>
            {
                Line::Row
            }
            _ => Line::Note,
        }
    })
}

fn is_in_line(car: &Drawn<'_>, side: usize, [down, right]: [isize; 2]) -> bool {
    (0..).zip(car.shape(side)).all(|(n, cell)| cell == (n * down, n * right))
}

fn is_in_row(car: &Drawn<'_>, side: usize) -> bool {
    is_in_line(car, side, [0, 1])
}

/// A square board, row by row.
pub(super) fn read(text: Span<'_>) -> Result<BoardDrawing<'_>> {
    let cells = cells_of(text);
    if let Some(&(_, text)) = cells.iter().find(|&&(c, _)| !is_cell(c)) {
        let error = Error::at(text, message!("not-a-cell", found = quoted(text)));
        return Err(error.help(message!("rush-hour-legend")));
    }
    let side = cells.len().isqrt();
    let drawing = BoardDrawing::new(&cells, side.max(1), ["o.", "x"], text)?;
    if !is_square(cells.len()) || side < 2 {
        let cause = message!("rush-hour-not-square", cells = cells.len());
        return Err(Error::at(text, cause).help(message!("rush-hour-usual-size")));
    }
    let is_car =
        |car: &&Drawn<'_>| car.cells.len() > 1 && (is_in_row(car, side) || is_in_line(car, side, [1, 0]));
    if let Some(piece) = drawing.pieces.iter().find(|piece| !is_car(piece)) {
        let cause = message!("rush-hour-misshapen-car", letter = piece.letter);
        return Err(Error::at(piece.text, cause).help(message!("rush-hour-letter-each-car")));
    }
    Ok(drawing)
}

/// The car that the user has `named`.
pub(super) fn named_car<'d, 'a>(board: &'d BoardDrawing<'a>, named: Span<'_>) -> Result<&'d Drawn<'a>> {
    let named = named.trim();
    let in_rows = board.pieces.iter().filter(|car| is_in_row(car, board.cols));
    let car = in_rows.clone().find(|car| named.eq_ignore_ascii_case(&car.letter.to_string()));
    car.ok_or_else(|| {
        Error::at(named, message!("rush-hour-goal-is-car")).help(message!("rush-hour-other-goals"))
    })
}

/// The car that a board means. The exit is in the third row of six.
pub(super) fn red_car<'d, 'a>(board: &'d BoardDrawing<'a>) -> Result<&'d Drawn<'a>> {
    let side = board.cols;
    let exit_row = (side - 1) / 2;
    let [a, x, r] = RED_LETTERS
        .map(|letter| board.pieces.iter().find(|car| car.letter == letter && is_in_row(car, side)));
    let is_at_exit = |car: &&Drawn<'_>| car.cells[0] / side == exit_row;
    let has_wall_like_car = board.walls[exit_row * side..][..side].windows(2).any(|pair| pair == [true; 2]);
    // Only the usual board is sure to have its exit there.
    let has_other_car =
        side == USUAL_SIDE && board.pieces.iter().any(|car| is_in_row(car, side) && is_at_exit(&car));
    let red = match (a.filter(is_at_exit), x.filter(is_at_exit)) {
        (Some(_), Some(_)) => None,
        (Some(car), None) | (None, Some(car)) => Some(car),
        (None, None) => match (a, x, r.filter(is_at_exit)) {
            (Some(car), None, None) | (None, Some(car), None) => {
                Some(car).filter(|_| !has_wall_like_car && !has_other_car)
            }
            (None, None, Some(car)) => Some(car),
            _ => None,
        },
    };
    red.ok_or_else(|| {
        let has_candidate = [a, x, r].iter().any(Option::is_some);
        let error = if has_candidate {
            Error::at(board.text, message!("rush-hour-unclear-red-car"))
        } else {
            Error::at(board.text, message!("rush-hour-no-red-car"))
        };
        error.help(message!("rush-hour-mark-red-car"))
    })
}
