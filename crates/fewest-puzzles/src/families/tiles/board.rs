//! Two ways to hold a sliding puzzle: in one word, or in an array.

use std::hash::Hash;

use fewest_packed::{Boxed, IntoWords, Words, big_endian_bytes, big_endian_words};

use super::frame::Frame;
use crate::arithmetic;

/// The arrangement of a sliding puzzle. Tile 0 is the blank.
pub trait Board: Copy + Ord + Hash + Send + Sync + IntoWords {
    /// From the tile in each cell.
    fn new(tiles: &[u8], frame: &Frame) -> Self;
    /// Writes the tile in each cell.
    fn unpack(&self, tiles: &mut [u8]);
    /// The blank's cell.
    fn blank(&self) -> usize;
    /// The board after the tile in `cell` slides into the blank.
    #[must_use]
    fn slide(&self, cell: usize, frame: &Frame) -> Self;
    /// The sum of the tiles' distances from their homes in any frame.
    fn steps_home(&self, frame: &Frame) -> u32;
    /// The same in the frame that it was made with.
    #[inline]
    fn lower_bound(&self, frame: &Frame) -> u32 {
        self.steps_home(frame)
    }
    /// Whether it takes an odd number of swaps to put its tiles in order.
    fn is_odd(&self, frame: &Frame) -> bool {
        let mut tiles = vec![0; frame.cells()];
        self.unpack(&mut tiles);
        arithmetic::is_odd(tiles.into_iter().map(usize::from).collect())
    }
    /// Four bits for the cell of each tile, if the board is small enough for pattern databases.
    fn word(&self) -> Option<u64> {
        None
    }
}

/// Up to 16 cells: four bits for the cell of each tile, so that a group of tiles is a table index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Small(u64);

const NIBBLES: u64 = 0x1111_1111_1111_1111;

impl IntoWords for Small {
    type Words = Words<1, 64>;

    #[inline]
    fn to_words(&self) -> Self::Words {
        Words([self.0])
    }

    #[inline]
    fn from_words(&Words([word]): &Self::Words) -> Self {
        Self(word)
    }
}

impl Board for Small {
    fn new(tiles: &[u8], _: &Frame) -> Self {
        // Absent tiles lie on absent cells, so that every cell has one tile.
        let tile_in = |cell: u64| tiles.get(cell as usize).map_or(cell, |&tile| tile as u64);
        Self((0..16).fold(0, |word, cell| word | cell << (4 * tile_in(cell))))
    }

    fn unpack(&self, tiles: &mut [u8]) {
        for tile in 0..tiles.len() {
            tiles[(self.0 >> (4 * tile)) as usize & 15] = tile as u8;
        }
    }

    #[inline]
    fn blank(&self) -> usize {
        self.0 as usize & 15
    }

    #[inline]
    fn slide(&self, cell: usize, _: &Frame) -> Self {
        let difference = self.0 ^ (NIBBLES * cell as u64);
        let zero_nibbles = difference.wrapping_sub(NIBBLES) & !difference & (NIBBLES << 3);
        let swap = (cell ^ self.blank()) as u64;
        Self(self.0 ^ swap ^ (swap << (zero_nibbles.trailing_zeros() & !3)))
    }

    #[inline]
    fn steps_home(&self, frame: &Frame) -> u32 {
        (1..frame.cells()).map(|tile| frame.away(tile, (self.0 >> (4 * tile)) as usize & 15)).sum()
    }

    /// Each pair of tiles that is out of order flips one bit.
    #[inline]
    fn is_odd(&self, _: &Frame) -> bool {
        let (mut seen, mut flipped) = (0_u16, 0_u16);
        for tile in 0..16 {
            let cell = (self.0 >> (4 * tile)) & 15;
            flipped ^= seen >> cell;
            seen |= 1 << cell;
        }
        flipped.count_ones() % 2 == 1
    }

    #[inline]
    fn word(&self) -> Option<u64> {
        Some(self.0)
    }
}

/// Up to `N` cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Large<const N: usize> {
    tiles: [u8; N],
    blank: u16,
    /// The sum of the tiles' distances from home, kept up move by move.
    away: u16,
}

impl<const N: usize> Large<N> {
    /// The two numbers that follow from the tiles, in a word.
    #[inline]
    fn summary(&self) -> u64 {
        u64::from(self.blank) << u16::BITS | u64::from(self.away)
    }

    #[inline]
    fn of_words(tiles: &[u64], summary: u64) -> Self {
        Self { tiles: big_endian_bytes(tiles), blank: (summary >> u16::BITS) as u16, away: summary as u16 }
    }
}

impl IntoWords for Large<36> {
    type Words = Words<6, 336>;

    #[inline]
    fn to_words(&self) -> Self::Words {
        let mut words: [u64; 6] = big_endian_words(&self.tiles);
        words[5] = self.summary();
        Words(words)
    }

    #[inline]
    fn from_words(Words([tiles @ .., summary]): &Self::Words) -> Self {
        Self::of_words(tiles, *summary)
    }
}

impl IntoWords for Large<256> {
    type Words = Boxed;

    fn to_words(&self) -> Boxed {
        Boxed::new(0, big_endian_words::<32>(&self.tiles).into_iter(), [self.summary()].into_iter())
    }

    fn from_words(words: &Boxed) -> Self {
        Self::of_words(words.key(), words.tag()[0])
    }
}

impl<const N: usize> Board for Large<N>
where
    Self: IntoWords,
{
    fn new(tiles: &[u8], frame: &Frame) -> Self {
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap_or(0) as u16;
        let mut board = Self { tiles: crate::row::Row::padded(tiles), blank, away: 0 };
        board.away = board.steps_home(frame) as u16;
        board
    }

    fn unpack(&self, tiles: &mut [u8]) {
        tiles.copy_from_slice(&self.tiles[..tiles.len()]);
    }

    #[inline]
    fn blank(&self) -> usize {
        self.blank as usize
    }

    #[inline]
    fn slide(&self, cell: usize, frame: &Frame) -> Self {
        let (mut tiles, tile) = (self.tiles, self.tiles[cell] as usize);
        tiles.swap(cell, self.blank());
        let away = self.away + frame.away(tile, self.blank()) as u16 - frame.away(tile, cell) as u16;
        Self { tiles, blank: cell as u16, away }
    }

    fn steps_home(&self, frame: &Frame) -> u32 {
        let placed = self.tiles[..frame.cells()].iter().enumerate().filter(|&(_, &tile)| tile != 0);
        placed.map(|(cell, &tile)| frame.away(tile.into(), cell)).sum()
    }

    #[inline]
    fn lower_bound(&self, _: &Frame) -> u32 {
        self.away as u32
    }
}
