//! Reads drawings of grids into bitmaps, eight characters at a time.

use fewest::grid::{Cell, Cells};

use super::Span;
use super::is_separator;
use super::{Error, Reader, Result, counted, quoted};

/// The most rows, or columns, of a grid.
pub const MAX_SIDE: u32 = 10_000_000;

/// What the characters of a drawing mean. Letters count in either case.
pub struct Legend<const MARKS: usize> {
    /// Characters for a wall.
    pub walls: &'static str,
    /// A character for each kind of marked cell. These are open, as `.` is.
    pub marks: [char; MARKS],
}

/// The rows of a drawing, and the cells that it holds.
pub struct Drawing<'a, const MARKS: usize> {
    /// The text of each row.
    pub rows: Vec<Span<'a>>,
    /// The cells that are not walls.
    pub open: Cells,
    /// The cells with each mark.
    pub marked: [Cells; MARKS],
}

impl<const MARKS: usize> Legend<MARKS> {
    /// Whether `c` can stand in a drawing.
    pub fn knows(&self, c: char) -> bool {
        c == '.' || self.walls.contains(c) || self.marks.iter().any(|mark| mark.eq_ignore_ascii_case(&c))
    }

    /// Reads a drawing of the stated `(rows, columns)`, or else all that is left.
    pub fn read<'a>(&self, reader: &mut Reader<'a>, size: Option<(u32, u32)>) -> Result<Drawing<'a, MARKS>> {
        // Nothing is allocated for the stated size until the text has shown that it is true.
        let (rows, width) = self.split_rows(reader, size)?;
        let none = || Cells::new(rows.len() as u32, width as u32);
        let (mut open, mut marked) = (none(), std::array::from_fn(|_| none()));
        let mut bitmaps = vec![vec![0; width.div_ceil(8)]; MARKS + 1];
        for (index, &row) in (0..).zip(&rows) {
            let packed: Vec<_>;
            let cells = if row.len() == width {
                row.as_bytes()
            } else {
                packed =
                    row.chars().filter(|&c| !is_separator(c)).map(|c| u8::try_from(c).unwrap_or(0)).collect();
                &packed
            };
            let has_marks = self.classify(cells, &mut bitmaps).ok_or_else(|| self.stranger_in(row))?;
            open.insert_row(index, &bitmaps[MARKS]);
            if has_marks {
                for (cells, bitmap) in marked.iter_mut().zip(&mut bitmaps) {
                    Cells::insert_row(cells, index, bitmap);
                    bitmap.fill(0);
                }
            }
        }
        Ok(Drawing { rows, open, marked })
    }

    fn split_rows<'a>(
        &self,
        reader: &mut Reader<'a>,
        size: Option<(u32, u32)>,
    ) -> Result<(Vec<Span<'a>>, usize)> {
        let (mut rows, mut width) = (Vec::new(), size.map(|(_, cols)| cols as usize));
        while size.is_none_or(|(height, _)| rows.len() < height as usize) {
            let before = reader.clone();
            let Some(mut row) = reader.line() else { break };
            if width != Some(row.len()) && row.contains(is_separator) && !is_spaced(row) {
                // Several rows may share a line, but a space between them could be meant as a cell.
                if size.is_none() && !row.contains(|c: char| is_separator(c) && !c.is_whitespace()) {
                    return Err(self.stranger_in(row));
                }
                *reader = before;
                row = reader.word().unwrap_or(row);
            }
            let cells = if width == Some(row.len()) {
                row.len()
            } else {
                row.chars().filter(|&c| !is_separator(c)).count()
            };
            let width = *width.get_or_insert(cells);
            if cells != width {
                return Err(self.misfit(row, rows.len() + 1, cells, width, size.is_some()));
            }
            if rows.len().max(width - 1) >= MAX_SIDE as usize {
                return Err(Error::at(row, format!("the grid is past the limit of {MAX_SIDE} cells a side")));
            }
            rows.push(row);
        }
        match (size, width) {
            (Some((height, _)), _) if rows.len() < height as usize => Err(reader
                .missing(&format!("row {} of {height}", rows.len() + 1))
                .help("add the missing rows, or correct the size")),
            (_, Some(width)) => Ok((rows, width)),
            (_, None) => Err(reader.missing("a grid")),
        }
    }

    fn misfit(&self, row: Span<'_>, number: usize, cells: usize, width: usize, is_stated: bool) -> Error {
        if row.chars().any(|c| !is_separator(c) && !self.knows(c)) {
            return self.stranger_in(row);
        }
        let at =
            row.char_indices().filter(|&(_, c)| !is_separator(c)).nth(width).map_or(row.len(), |(at, _)| at);
        let basis = if is_stated { "the stated width is" } else { "the first row has" };
        Error::at(
            row.slice(at..),
            format!("row {number} has {}, but {basis} {width}", counted(cells, "cell")),
        )
        .help("give every row the same width, with `.` and not a space for an open cell")
    }

    fn stranger_in(&self, row: Span<'_>) -> Error {
        let strangers = row.char_indices().filter(|&(_, c)| !self.knows(c));
        let (at, c) = strangers.min_by_key(|&(_, c)| is_separator(c)).unwrap_or((0, ' '));
        let (span, known) =
            (row.slice(at..).characters().next().unwrap_or(row), ".".chars().chain(self.walls.chars()));
        let known = super::joined(known.chain(self.marks).map(|c| format!("`{c}`")), ", ");
        let hint = match c {
            '0'..='9' => "; if the grid has ended, correct its size",
            ' ' => "; write `.` and not a space for an open cell",
            _ => "",
        };
        Error::at(span, format!("{} is not a cell", quoted(span)))
            .help(format!("a cell is one of {known}{hint}"))
    }

    /// Fills a bitmap for each mark, and one for the open cells. Returns whether there were any
    /// marks, or `None` for a character that is not in the legend.
    fn classify(&self, cells: &[u8], bitmaps: &mut [Vec<u8>]) -> Option<bool> {
        let (marks, [open]) = bitmaps.split_at_mut(MARKS) else {
            unreachable!("one bitmap is for open cells")
        };
        let (whole, tail) = cells.as_chunks::<8>();
        let last = std::array::from_fn(|at| tail.get(at).copied().unwrap_or(b'.'));
        let walls =
            [self.walls.bytes().next(), self.walls.bytes().next_back()].map(|wall| wall.unwrap_or(b'.'));
        let mut has_marks = false;
        for (at, (open, &chunk)) in open.iter_mut().zip(whole.iter().chain([&last])).enumerate() {
            let chunk = u64::from_le_bytes(chunk);
            let (mut passable, walls) =
                (equal_bytes(chunk, b'.'), equal_bytes(chunk, walls[0]) | equal_bytes(chunk, walls[1]));
            if passable | walls != TOP_BITS {
                has_marks = true;
                for (bitmap, mark) in marks.iter_mut().zip(self.marks) {
                    let found = equal_bytes(chunk | (LOW_BITS * 0x20), mark.to_ascii_lowercase() as u8);
                    bitmap[at] = gather(found);
                    passable |= found;
                }
                (passable | walls == TOP_BITS).then_some(())?;
            }
            *open = gather(passable);
        }
        Some(has_marks)
    }
}

impl<const MARKS: usize> Drawing<'_, MARKS> {
    /// The text of a cell, to point at.
    pub fn text_of(&self, cell: Cell) -> Span<'_> {
        let row = self.rows[cell.row as usize];
        let found = row.char_indices().filter(|&(_, c)| !is_separator(c)).nth(cell.col as usize);
        found.map_or(row, |(at, c)| row.slice(at..at + c.len_utf8()))
    }

    /// Fails if no cell has this mark.
    pub fn require(&self, mark: usize, what: &str) -> Result<()> {
        if self.marked[mark].is_empty() {
            return Err(Error::at(self.rows[0], format!("the grid that begins here has no {what}"))
                .help("mark one cell so"));
        }
        Ok(())
    }

    /// The one cell with this mark.
    pub fn only(&self, mark: usize, what: &str) -> Result<Cell> {
        self.require(mark, what)?;
        let found: Vec<_> = self.marked[mark].iter().take(2).collect();
        match found[..] {
            [cell] => Ok(cell),
            _ => {
                Err(Error::at(self.text_of(found[1]), format!("this is a second {what}"))
                    .help("keep only one"))
            }
        }
    }
}

/// Whether every cell stands alone between separators, as in `. # .`.
fn is_spaced(row: Span<'_>) -> bool {
    row.words().all(|word| word.chars().nth(1).is_none())
}

const LOW_BITS: u64 = 0x0101_0101_0101_0101;
const TOP_BITS: u64 = LOW_BITS << 7;

/// The top bit of each byte of `chunk` that equals `byte`.
fn equal_bytes(chunk: u64, byte: u8) -> u64 {
    let difference = chunk ^ (LOW_BITS * byte as u64);
    !(((difference & !TOP_BITS) + !TOP_BITS) | difference) & TOP_BITS
}

/// The top bits of eight bytes as one byte.
fn gather(top_bits: u64) -> u8 {
    ((top_bits >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}
