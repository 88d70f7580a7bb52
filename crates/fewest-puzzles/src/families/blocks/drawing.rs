//! Reads boards on which each character is a piece.

use crate::text::{Message, Span, Vocabulary, fold, message, quoted};
use crate::{Error, Result};

pub(super) const MAX_CELLS: usize = 256;
pub(super) const MAX_PIECES: usize = 64;

/// What people type for an empty cell.
const EMPTY: &str = "._。·・";
const MEND: Message = message!("blocks-legend");
/// As likely to be meant for floor or wall as for a block.
const DOUBTFUL: &str = "-*□■█⬜⬛○";

/// A board as drawn.
pub(super) struct BoardDrawing<'a> {
    pub cols: usize,
    pub walls: Vec<bool>,
    /// In the order of their letters.
    pub pieces: Vec<Drawn<'a>>,
    pub text: Span<'a>,
}

pub(super) struct Drawn<'a> {
    pub letter: char,
    /// In reading order.
    pub cells: Vec<usize>,
    pub text: Span<'a>,
}

impl Drawn<'_> {
    /// Each cell's rows and columns from the first.
    pub fn shape(&self, cols: usize) -> Vec<(isize, isize)> {
        let place = |cell: usize| ((cell / cols) as isize, (cell % cols) as isize);
        let (top, left) = place(self.cells[0]);
        self.cells.iter().map(|&cell| place(cell)).map(|(row, col)| (row - top, col - left)).collect()
    }
}

pub(super) fn characters(text: Span<'_>) -> impl Iterator<Item = (char, Span<'_>)> {
    text.words().flat_map(|word| word.as_str().chars().map(fold).zip(word.characters()))
}

impl<'a> BoardDrawing<'a> {
    pub fn new(
        cells: &[(char, Span<'a>)],
        cols: usize,
        [empty, wall]: [&str; 2],
        text: Span<'a>,
    ) -> Result<Self> {
        if cells.len() > MAX_CELLS {
            return Err(Error::at(text, message!("blocks-too-many-cells", most = MAX_CELLS)));
        }
        let mut pieces: Vec<Drawn<'a>> = Vec::new();
        for (cell, &(letter, text)) in
            cells.iter().enumerate().filter(|(_, (c, _))| !empty.contains(*c) && !wall.contains(*c))
        {
            match pieces.iter().position(|piece| piece.letter == letter) {
                Some(known) => pieces[known].cells.push(cell),
                None if pieces.len() == MAX_PIECES => {
                    return Err(Error::at(text, message!("blocks-too-many-pieces", most = MAX_PIECES)));
                }
                None => pieces.push(Drawn { letter, cells: vec![cell], text }),
            }
        }
        pieces.sort_by_key(|piece| piece.letter);
        Ok(Self { cols, walls: cells.iter().map(|&(c, _)| wall.contains(c)).collect(), pieces, text })
    }

    /// Rows on lines of their own, or between slashes.
    pub fn of_blocks(text: Span<'a>) -> Result<Self> {
        let text = text.decoded()?;
        let rows: Vec<_> = text
            .lines()
            .flat_map(|line| line.split(|c| c == '/'))
            .filter(|row| row.words().next().is_some())
            .collect();
        let width = |row: Span<'_>| characters(row).take(MAX_CELLS + 1).count();
        let cols = rows.first().map(|&row| width(row)).ok_or_else(|| {
            Error::at(text, message!("blocks-empty-board")).help(message!("blocks-draw-board"))
        })?;
        if let Some(ragged) = rows.iter().copied().find(|&row| width(row) != cols) {
            let cause = message!("blocks-row-unlike-first", cells = width(ragged), cols);
            return Err(Error::at(ragged, cause).help(message!("blocks-give-same-width")));
        }
        let cells: Vec<_> = rows.iter().flat_map(|&row| characters(row)).take(MAX_CELLS + 1).collect();
        Self::new(&cells, cols, [EMPTY, "#"], rows[0])
    }

    /// Refuses a start in which floor or wall may have been taken for a block. The goal wants the
    /// blocks of `homes` with their first cells there.
    pub fn refuse_doubtful(&self, homes: &[(char, u8)]) -> Result<()> {
        let must_move = |piece: &Drawn<'_>| {
            homes.iter().any(|&(letter, home)| letter == piece.letter && home as usize != piece.cells[0])
        };
        let is_doubtful = |piece: &&Drawn<'_>| {
            piece.letter.is_control() || (DOUBTFUL.contains(piece.letter) && !must_move(piece))
        };
        if let Some(piece) = self.pieces.iter().find(is_doubtful) {
            let cause = message!("blocks-doubtful-cell", found = quoted(piece.text));
            return Err(Error::at(piece.text, cause).help(MEND));
        }
        Ok(())
    }

    /// Refuses a start in which nothing can move, as where spaces were meant for empty cells.
    pub fn refuse_full(&self) -> Result<()> {
        let walls = self.walls.iter().filter(|&&is_wall| is_wall).count();
        let covered: usize = self.pieces.iter().map(|piece| piece.cells.len()).sum();
        if walls + covered == self.walls.len() {
            return Err(Error::at(self.text, message!("blocks-full-board")).help(MEND));
        }
        Ok(())
    }
}

/// Enough of the lines that hold cells for two boards, and to show that there are too many.
fn rows_of(text: Span<'_>) -> impl Iterator<Item = Span<'_>> {
    text.lines().filter(|line| line.words().next().is_some()).take(2 * MAX_CELLS + 2)
}

pub(super) fn skip_title(text: Span<'_>) -> Span<'_> {
    // Any character can be a block, so the data is whatever the later rows use.
    let used: String = rows_of(text).skip(1).flat_map(|row| row.as_str().chars().take(MAX_CELLS)).collect();
    Vocabulary::of_symbols(&used.replace(char::REPLACEMENT_CHARACTER, "")).skip_title(text)
}

/// The start and the goal of a blocks file.
pub(super) fn split_file(text: Span<'_>) -> Result<[Span<'_>; 2]> {
    let rows: Vec<_> = rows_of(skip_title(text)).collect();
    let is_after_blank_line = |&at: &usize| rows[at - 1].through(rows[at]).raw_lines().count() > 2;
    let breaks: Vec<_> = (1..rows.len()).filter(is_after_blank_line).collect();
    match breaks.iter().find(|&&at| 2 * at == rows.len()).or(breaks.first()) {
        Some(&at) => Ok([rows[0].through(rows[at - 1]), rows[at].through(text)]),
        None => Err(Error::at(text.trim_end().ending(), message!("blocks-no-goal"))
            .help(message!("blocks-draw-goal"))),
    }
}
