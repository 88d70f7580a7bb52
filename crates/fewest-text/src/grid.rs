//! Reads drawings of grids into sets of cells.

use fewest::grid::{Cell, Cells};

use crate::characters::is_separator;
use crate::error::{Error, Result};
use crate::legend::{Bitmaps, Legend};
use crate::reader::Reader;
use crate::span::Span;
use crate::{Message, message};

/// The most rows, or columns, of a grid.
pub const MAX_SIDE: u32 = 10_000_000;

/// Which characters of a row are its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spacing {
    /// All but the separators.
    Separated,
    /// Every one, or every second, for a pitch of 2. A space is an open cell, and a short row ends
    /// in such cells.
    Pitch(usize),
}

/// The rows of a drawing, before their cells are read.
pub struct Rows<'a> {
    /// The text of each row.
    pub lines: Vec<Span<'a>>,
    /// The number of cells in a row.
    pub width: usize,
    /// How the cells of a row are set apart.
    pub spacing: Spacing,
}

/// The rows of a drawing, and the cells that it holds.
pub struct Drawing<'a, const MARKS: usize> {
    first_row: Span<'a>,
    /// For each mark, where it is written for the second time.
    repeats: [Option<Span<'a>>; MARKS],
    /// The cells that are not walls.
    pub open: Cells,
    /// The cells with each mark.
    pub marked: [Cells; MARKS],
}

impl<const MARKS: usize> Legend<'_, MARKS> {
    /// Reads a drawing of the stated `(rows, columns)`, or else all that is left.
    pub fn read<'a>(&self, reader: &mut Reader<'a>, size: Option<(u32, u32)>) -> Result<Drawing<'a, MARKS>> {
        let mut lines = Vec::new();
        let width = size.map(|(_, cols)| cols as usize);
        while size.is_none_or(|(height, _)| lines.len() < height as usize) {
            let before = reader.clone();
            let Some(mut row) = reader.line() else { break };
            // Several rows may share a line, but a space between them could be meant as a cell.
            if width != Some(row.len()) && !self.is_even(row) {
                if size.is_none() && !row.contains(|c: char| is_separator(c) && !c.is_whitespace()) {
                    return Err(self.stranger_in(row));
                }
                *reader = before;
                row = reader.word().unwrap_or(row);
            }
            lines.push(row);
        }
        self.draw(&self.separated(lines, size, reader.rest())?)
    }

    /// Whether the cells of `row` all run together, as in `.#.`, or all stand alone, as in `. # .`.
    pub fn is_even(&self, row: Span<'_>) -> bool {
        let mut words = row.as_str().split(|c| self.is_gap(c)).filter(|word| !word.is_empty());
        !self.has_gaps(row) || words.all(|word| word.chars().nth(1).is_none())
    }

    /// Whether anything stands between the cells of a row.
    pub fn has_gaps(&self, row: Span<'_>) -> bool {
        // Looking at bytes first spares a large plain maze the decoding of each character.
        let is_plain =
            |byte: u8| matches!(byte, b'#' | b'*' | b'.' | b'0' | b'1' | b'A'..=b'Z' | b'a'..=b'z');
        !row.bytes().fold(true, |all, byte| all & is_plain(byte)) && row.contains(|c| self.is_gap(c))
    }

    /// How many cells a row has.
    pub fn count_cells(&self, row: Span<'_>) -> usize {
        if row.is_ascii() && !self.has_gaps(row) {
            row.len()
        } else {
            self.cells(row, Spacing::Separated).count()
        }
    }

    fn cells<'a>(&self, row: Span<'a>, spacing: Spacing) -> impl Iterator<Item = Span<'a>> {
        let pitch = if let Spacing::Pitch(pitch) = spacing { pitch } else { 1 };
        let is_cell = move |c: &Span<'_>| spacing != Spacing::Separated || !c.starts_with(|c| self.is_gap(c));
        row.characters().filter(is_cell).step_by(pitch)
    }

    /// Checks that `lines` make a rectangle, of the stated size if there is one. `end` follows them.
    pub fn separated<'a>(
        &self,
        lines: Vec<Span<'a>>,
        size: Option<(u32, u32)>,
        end: Span<'_>,
    ) -> Result<Rows<'a>> {
        let end = Reader::new(end);
        let width = match (size, lines.first()) {
            (Some((_, cols)), _) => cols as usize,
            (None, Some(&first)) => self.count_cells(first),
            (None, None) => return Err(end.missing(&message!("a-grid"))),
        };
        for (index, &row) in lines.iter().enumerate() {
            // A gap in a row of the right length is found when its cells are read.
            if !(row.len() == width && row.is_ascii()) && self.count_cells(row) != width {
                return Err(self.misfit(row, index + 1, width, size.is_some()));
            }
        }
        if let Some((height, _)) = size.filter(|&(height, _)| lines.len() < height as usize) {
            let error = end.missing(&message!("row-of", row = lines.len() + 1, height));
            return Err(error.help(message!("add-missing-rows")));
        }
        Ok(Rows { lines, width, spacing: Spacing::Separated })
    }

    /// Reads the cells. Nothing is allocated for a stated size until its rows have been seen.
    pub fn draw<'a>(&self, rows: &Rows<'a>) -> Result<Drawing<'a, MARKS>> {
        let Rows { lines, width, spacing } = rows;
        if lines.len().max(*width) > MAX_SIDE as usize {
            return Err(Error::at(lines[0], message!("grid-too-large", most = MAX_SIDE)));
        }
        let none = || Cells::new(lines.len() as u32, *width as u32);
        let mut drawing = Drawing {
            first_row: lines[0],
            repeats: [None; MARKS],
            open: none(),
            marked: std::array::from_fn(|_| none()),
        };
        let mut bitmaps = Bitmaps { open: vec![0; width.div_ceil(8)], marks: Vec::new() };
        let mut counts = [0_u64; MARKS];
        for (row, &line) in (0..).zip(lines) {
            self.classify(line, rows, &mut bitmaps)?;
            drawing.open.insert_row(row, &bitmaps.open);
            for (mark, col) in bitmaps.marks.drain(..) {
                drawing.marked[mark].insert(Cell { row, col });
                counts[mark] += 1;
                if counts[mark] == 2 {
                    drawing.repeats[mark] = self.cells(line, *spacing).nth(col as usize);
                }
            }
        }
        Ok(drawing)
    }

    fn classify(&self, line: Span<'_>, rows: &Rows<'_>, bitmaps: &mut Bitmaps) -> Result<()> {
        let is_one_byte_a_cell = line.len() == rows.width && line.is_ascii();
        let has_hidden_gap =
            || self.floor.is_none() && rows.spacing == Spacing::Separated && self.has_gaps(line);
        if is_one_byte_a_cell && rows.spacing != Spacing::Pitch(2) {
            let is_read = !has_hidden_gap() && self.classify_bytes(line.as_bytes(), bitmaps);
            return if is_read { Ok(()) } else { Err(self.stranger_in(line)) };
        }
        let written = self.cells(line, rows.spacing).flat_map(|c| c.as_str().chars());
        let mut cells = written
            .map(|c| if c.is_whitespace() { ' ' } else { c })
            .chain(std::iter::repeat(' '))
            .take(rows.width);
        for (index, open) in bitmaps.open.iter_mut().enumerate() {
            let bits = self.classify_eight(cells.by_ref().take(8), 8 * index, &mut bitmaps.marks);
            *open = bits.ok_or_else(|| self.stranger_in(line))?;
        }
        Ok(())
    }

    fn misfit(&self, row: Span<'_>, number: usize, width: usize, is_stated: bool) -> Error {
        if row.chars().any(|c| !self.is_gap(c) && self.meaning(c).is_none()) {
            return self.stranger_in(row);
        }
        let place = self.cells(row, Spacing::Separated).nth(width).unwrap_or(row.ending());
        let cells = self.count_cells(row);
        let cause = if is_stated {
            message!("row-unlike-stated", row = number, cells, width)
        } else {
            message!("row-unlike-first", row = number, cells, width)
        };
        Error::at(place, cause).help(message!("give-same-width"))
    }

    /// The error for the first character of `row` that is no cell; for a gap, only if there is no other.
    pub fn stranger_in(&self, row: Span<'_>) -> Error {
        let is_unknown = |c: char| self.meaning(c).is_none() && !self.is_gap(c);
        let unknown = row.characters().find(|c| c.starts_with(is_unknown));
        let gap = || row.characters().find(|c| c.starts_with(|c| self.is_gap(c)));
        self.stranger(unknown.or_else(gap).unwrap_or(row))
    }
}

impl<const MARKS: usize> Drawing<'_, MARKS> {
    /// Fails if no cell has this mark.
    pub fn require(&self, mark: usize, what: &Message) -> Result<()> {
        if self.marked[mark].is_empty() {
            let error = Error::at(self.first_row, message!("grid-lacks-mark", what));
            return Err(error.help(message!("mark-one-cell")));
        }
        Ok(())
    }

    /// The one cell with this mark.
    pub fn only(&self, mark: usize, what: &Message) -> Result<Cell> {
        self.require(mark, what)?;
        if let Some(repeat) = self.repeats[mark] {
            return Err(Error::at(repeat, message!("second-mark", what)).help(message!("keep-only-one")));
        }
        Ok(self.marked[mark].iter().next().expect("there is one"))
    }
}
