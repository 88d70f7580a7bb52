//! Carries a matrix of bits along a move, which permutes its rows and its columns.
//!
//! Rows move as they are read. To move columns, tiles of 64×64 bits are transposed, so that each
//! column of a tile is one word. The results of all moves are gathered in that form, and transposed
//! back once. A matrix with few bits is carried bit by bit instead.
#![allow(clippy::inline_always, reason = "it must be compiled for its caller's instruction set")]

use bytemuck::Zeroable;

use super::transpose::{LANES, LINE_BYTES, Strip, TILE, Tiles, WORD_BYTES, transpose};
use crate::runtime::machine;
use crate::runtime::simd::Simd;

/// Moving one bit alone takes as long as this many words of a tile.
pub(super) const WORDS_PER_BIT: usize = 5;
/// A matrix is not judged to be dense by fewer bits than these.
const FIRST_BITS: usize = 16;

/// The size of a matrix, whose rows are padded to whole words.
#[derive(Clone, Copy)]
pub(super) struct Matrix {
    pub rows: usize,
    pub columns: usize,
}

/// Where a move takes each row and each column.
pub(super) struct Carry<'a> {
    pub rows: &'a [u16],
    pub columns: &'a [u16],
}

impl Matrix {
    /// Of one row.
    #[inline]
    pub fn words(self) -> usize {
        self.columns.div_ceil(TILE)
    }

    /// Of 64 rows each.
    #[inline]
    pub fn bands(self) -> usize {
        self.rows.div_ceil(TILE)
    }

    /// Where there are enough rows to be worth transposing, the last is followed by room to read a line.
    pub fn bytes(self) -> usize {
        let spare = if self.rows >= WORDS_PER_BIT { LANES - 1 } else { 0 };
        ((self.rows * self.words() + spare) * WORD_BYTES).next_multiple_of(LINE_BYTES)
    }

    #[inline(always)]
    pub fn set(self, bits: &mut [u8], row: usize, column: usize) {
        bits[row * self.words() * WORD_BYTES + column / 8] |= 1 << (column % 8);
    }

    /// The row and column of a bit.
    #[inline(always)]
    pub fn locate(self, word: usize, bit: u32) -> (usize, usize) {
        let (word, words) = (word as u32, self.words() as u32);
        ((word / words) as usize, (word % words) as usize * TILE + bit as usize)
    }

    /// Carries `from` into `into` bit by bit, and returns whether it did. It gives up as soon as
    /// transposing looks faster.
    #[inline(always)]
    pub fn carry_sparse(self, into: &mut [u8], from: &[u8], carry: &Carry<'_>) -> bool {
        let lines = from.as_chunks::<LINE_BYTES>().0;
        let can_transpose = self.rows >= WORDS_PER_BIT;
        let tile_words = self.bands() * self.words() * TILE;
        let mut carried = 0;
        for (index, line) in lines.iter().enumerate() {
            let words: [u64; LANES] =
                std::array::from_fn(|lane| u64::from_le_bytes(line.as_chunks().0[lane]));
            if words.iter().fold(0, |any, word| any | word) == 0 {
                continue;
            }
            carried += words.iter().map(|word| word.count_ones() as usize).sum::<usize>();
            let is_dense =
                carried.saturating_sub(FIRST_BITS) * WORDS_PER_BIT * lines.len() > tile_words * (index + 1);
            if can_transpose && is_dense {
                return false;
            }
            let mut occupied = (0..LANES).fold(0_u32, |all, lane| all | u32::from(words[lane] != 0) << lane);
            while occupied != 0 {
                let lane = occupied.trailing_zeros() as usize % LANES;
                let (row, first) = self.locate(index * LANES + lane, 0);
                let (row, mut word) = (carry.rows[row] as usize, words[lane]);
                while word != 0 {
                    self.set(into, row, carry.columns[first + word.trailing_zeros() as usize] as usize);
                    word &= word - 1;
                }
                occupied &= occupied - 1;
            }
        }
        true
    }
}

/// Gathers dense matrices in transposed form.
pub(super) struct Transposer {
    matrix: Matrix,
    simd: Simd,
    tiles: Tiles,
    /// For each band, a word for each column.
    gathered: Vec<u64>,
    /// Where the row that each row comes from begins. Rows past the last copy the first, and are dropped
    /// in the end.
    offsets: Vec<[u32; TILE]>,
}

impl Transposer {
    pub fn new(matrix: Matrix, simd: Simd) -> Self {
        Self {
            matrix,
            simd,
            tiles: Tiles::zeroed(),
            gathered: vec![0; matrix.bands() * matrix.words() * TILE],
            offsets: vec![[0; TILE]; matrix.bands()],
        }
    }

    /// Gathers `from`, while `upcoming` is fetched.
    pub fn gather(&mut self, from: &[u8], carry: &Carry<'_>, upcoming: &[u8]) {
        let words = self.matrix.words();
        let offsets = self.offsets.as_flattened_mut();
        for (offset, &target) in (0..).step_by(words * WORD_BYTES).zip(carry.rows) {
            offsets[target as usize] = offset;
        }
        let mut ahead = upcoming.as_ptr();
        for (offsets, gathered) in self.offsets.iter().zip(self.gathered.chunks_exact_mut(words * TILE)) {
            for (strip, targets) in carry.columns.chunks(LANES * TILE).enumerate() {
                let tiles = targets.len().div_ceil(TILE);
                transpose(
                    self.simd,
                    Strip { bytes: &from[strip * LINE_BYTES..], offsets, tiles },
                    &mut self.tiles,
                );
                let (whole, rest) = targets.as_chunks::<TILE>();
                for (lane, targets) in whole.iter().enumerate() {
                    for _ in 0..TILE * WORD_BYTES / LINE_BYTES {
                        machine::prefetch(ahead);
                        ahead = ahead.wrapping_add(LINE_BYTES);
                    }
                    scatter(&self.tiles, lane, targets, gathered);
                }
                scatter(&self.tiles, whole.len(), rest, gathered);
            }
        }
    }

    /// Adds all that was gathered to `into`.
    pub fn add_to(&mut self, into: &mut [u8]) {
        let words = self.matrix.words();
        let offsets = std::array::from_fn(|column| (column * LINE_BYTES) as u32);
        let mut columns = Tiles::zeroed();
        let bands = into[..self.matrix.rows * words * WORD_BYTES].as_chunks_mut().0.chunks_mut(words * TILE);
        for (band, gathered) in bands.zip(self.gathered.chunks_exact(words * TILE)) {
            for (strip, gathered) in gathered.as_chunks::<TILE>().0.chunks(LANES).enumerate() {
                for (lane, tile) in gathered.iter().enumerate() {
                    for (line, &column) in columns.0.iter_mut().zip(tile) {
                        line[lane % LANES] = column;
                    }
                }
                let from =
                    Strip { bytes: bytemuck::bytes_of(&columns), offsets: &offsets, tiles: gathered.len() };
                transpose(self.simd, from, &mut self.tiles);
                for (row, line) in band.chunks_exact_mut(words).zip(&self.tiles.0) {
                    for (word, found) in row[strip * LANES..].iter_mut().zip(line) {
                        *word = (u64::from_ne_bytes(*word) | found).to_ne_bytes();
                    }
                }
            }
        }
    }
}

/// Adds each column of one tile to its target.
#[inline(always)]
fn scatter(tiles: &Tiles, lane: usize, targets: &[u16], gathered: &mut [u64]) {
    const AT_ONCE: usize = 8;
    let mut add = |targets: &[u16], lines: &[[u64; LANES]]| {
        for (&target, line) in targets.iter().zip(lines) {
            gathered[target as usize] |= line[lane % LANES];
        }
    };
    let (whole, rest) = targets.as_chunks::<AT_ONCE>();
    for (targets, lines) in whole.iter().zip(tiles.0.as_chunks::<AT_ONCE>().0) {
        add(targets, lines);
    }
    add(rest, &tiles.0[whole.len() * AT_ONCE..]);
}
