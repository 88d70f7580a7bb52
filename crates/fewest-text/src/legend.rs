//! What the characters of a drawing mean, and a fast way to sort a row of them.

use crate::characters::{UNDECODED, fold, is_separator};
use crate::error::Error;
use crate::phrases::quoted;
use crate::span::Span;
use crate::{Message, message};

const LOW_BITS: u64 = 0x0101_0101_0101_0101;
const TOP_BITS: u64 = LOW_BITS << 7;

/// What the characters of a drawing mean. Letters count in either case, and any sign in either width.
#[derive(Clone, Copy, Debug)]
pub struct Legend<'a, const MARKS: usize> {
    /// The character for an open cell; `None` if all are open that mean nothing else.
    pub floor: Option<char>,
    /// Characters for a wall.
    pub walls: &'a str,
    /// A character for each kind of marked cell. These are open too.
    pub marks: [char; MARKS],
    /// What else to say of a character that is none of these.
    pub advice: Option<fn() -> Message>,
}

/// What a character of a drawing stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// An open cell.
    Floor,
    /// A closed one.
    Wall,
    /// An open cell that has the mark with this index.
    Mark(usize),
}

/// One row of a drawing, a bit for each cell.
pub(super) struct Bitmaps {
    pub open: Vec<u8>,
    /// The cells with a mark: which mark, and the column.
    pub marks: Vec<(usize, u32)>,
}

impl<'a, const MARKS: usize> Legend<'a, MARKS> {
    /// A legend in which `.` is open.
    pub const fn new(walls: &'a str, marks: [char; MARKS]) -> Self {
        Self { floor: Some('.'), walls, marks, advice: None }
    }

    /// `None` for a character that it does not know.
    pub fn meaning(&self, written: char) -> Option<Meaning> {
        let c = fold(written);
        let walls = || self.walls.chars().map(fold);
        if walls().any(|wall| wall == c) {
            return Some(Meaning::Wall);
        }
        if let Some(mark) = self.marks.iter().position(|mark| mark.eq_ignore_ascii_case(&c)) {
            return Some(Meaning::Mark(mark));
        }
        if walls().any(|wall| wall.eq_ignore_ascii_case(&c)) {
            return Some(Meaning::Wall);
        }
        let is_floor = match self.floor {
            Some(floor) => c == floor,
            None => c != UNDECODED && !c.is_control(),
        };
        is_floor.then_some(Meaning::Floor)
    }

    /// Whether `c` stands between cells, and is not one.
    pub fn is_gap(&self, c: char) -> bool {
        (is_separator(c) || c == '\'') && !self.walls.contains(c)
    }

    /// The error for a character that is no cell.
    pub fn stranger(&self, c: Span<'_>) -> Error {
        let known = self.floor.into_iter().chain(self.walls.chars()).chain(self.marks);
        let known = Message::list(known.map(|c| format!("`{c}`")), message!("separator-items"));
        let hint = match (c.as_str(), self.advice) {
            (" ", _) => Some(message!("space-as-cell")),
            (_, Some(advice)) => Some(advice()),
            (_, None) => c.starts_with(|c: char| c.is_ascii_digit()).then(|| message!("grid-may-have-ended")),
        };
        let help = std::iter::once(message!("cell-is-one-of", known)).chain(hint);
        Error::at(c, message!("not-a-cell", found = quoted(c)))
            .help(Message::list(help, message!("separator-clauses")))
    }

    /// Sorts a row of ASCII cells, eight at a time. `false` if one of them is no cell.
    pub(super) fn classify_bytes(&self, cells: &[u8], bitmaps: &mut Bitmaps) -> bool {
        // Nearly every cell is one of these, and the rest are looked up one by one.
        let floor = self.floor.map_or(b' ', |floor| floor as u8);
        let floor = if self.meaning(floor.into()) == Some(Meaning::Floor) { floor } else { u8::MAX };
        let mut ascii_walls = self.walls.bytes().filter(u8::is_ascii);
        let walls = [(); 2].map(|()| ascii_walls.next().unwrap_or(u8::MAX));

        let (whole, tail) = cells.as_chunks::<8>();
        for (index, (open, chunk)) in bitmaps.open.iter_mut().zip(whole).enumerate() {
            let word = u64::from_le_bytes(*chunk);
            let floors = equal_bytes(word, floor);
            if floors | equal_bytes(word, walls[0]) | equal_bytes(word, walls[1]) == TOP_BITS {
                *open = gather(floors);
            } else if let Some(bits) =
                self.classify_eight(chunk.map(char::from), 8 * index, &mut bitmaps.marks)
            {
                *open = bits;
            } else {
                return false;
            }
        }
        let last = self.classify_eight(
            tail.iter().map(|&byte| char::from(byte)),
            8 * whole.len(),
            &mut bitmaps.marks,
        );
        if let (Some(bits), Some(open)) = (last, bitmaps.open.get_mut(whole.len())) {
            *open = bits;
        }
        last.is_some()
    }

    /// A bit for each of up to eight cells from column `first` that is open; `None` if one is no cell.
    pub(super) fn classify_eight(
        &self,
        cells: impl IntoIterator<Item = char>,
        first: usize,
        marks: &mut Vec<(usize, u32)>,
    ) -> Option<u8> {
        let mut open = 0;
        for (offset, c) in cells.into_iter().enumerate() {
            let meaning = self.meaning(c)?;
            open |= u8::from(meaning != Meaning::Wall) << offset;
            if let Meaning::Mark(mark) = meaning {
                marks.push((mark, (first + offset) as u32));
            }
        }
        Some(open)
    }
}

/// The top bit of each byte of `word` that equals `byte`.
fn equal_bytes(word: u64, byte: u8) -> u64 {
    let difference = word ^ (LOW_BITS * byte as u64);
    !(((difference & !TOP_BITS) + !TOP_BITS) | difference) & TOP_BITS
}

/// The top bits of eight bytes as one byte.
fn gather(top_bits: u64) -> u8 {
    /// Shifts the low bit of each byte to its place in the top byte.
    const SHIFTS: u64 = 0x0102_0408_1020_4080;
    ((top_bits >> 7).wrapping_mul(SHIFTS) >> 56) as u8
}
