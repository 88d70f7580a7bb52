//! Carries a matrix of bits along a move, which permutes its rows and its columns.
//!
//! Rows move as they are read. To move columns, tiles of 64×64 bits are transposed, so that each
//! column of a tile is one word. The results of all moves are gathered in that form, and transposed
//! back once. A matrix with few bits is carried bit by bit instead.
#![allow(clippy::inline_always, reason = "it must be compiled for its caller's instruction set")]

use crate::runtime::machine;

/// The rows of a band, and the columns of a word.
pub(super) const TILE: usize = u64::BITS as usize;
/// So many tiles are transposed side by side: one vector of AVX-512.
const LANES: usize = 8;
const WORD_BYTES: usize = size_of::<u64>();
pub(super) const LINE_BYTES: usize = LANES * WORD_BYTES;
/// Narrow matrices are transposed a few bands at a time, up to about this many tiles.
const TILES_AT_ONCE: usize = 32;
/// Moving one bit alone takes as long as this many words of a tile.
pub(super) const WORDS_PER_BIT: usize = 5;
/// A matrix is not judged to be dense by fewer bits than these.
const FIRST_BITS: usize = 16;

/// Words in little-endian order, at any address.
type Word = [u8; WORD_BYTES];
type Vector = [u64; LANES];

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Line(Vector);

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
            let words: Vector = std::array::from_fn(|lane| u64::from_le_bytes(line.as_chunks().0[lane]));
            if words.iter().fold(0, |any, word| any | word) == 0 {
                continue;
            }
            carried += words.iter().map(|word| word.count_ones() as usize).sum::<usize>();
            let is_dense =
                carried.saturating_sub(FIRST_BITS) * WORDS_PER_BIT * lines.len() > tile_words * (index + 1);
            if can_transpose && is_dense {
                return false;
            }
            let mut lanes = (0..LANES).fold(0_u32, |lanes, lane| lanes | u32::from(words[lane] != 0) << lane);
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize % LANES;
                let (row, first) = self.locate(index * LANES + lane, 0);
                let (row, mut word) = (carry.rows[row] as usize, words[lane]);
                while word != 0 {
                    self.set(into, row, carry.columns[first + word.trailing_zeros() as usize] as usize);
                    word &= word - 1;
                }
                lanes &= lanes - 1;
            }
        }
        true
    }
}

/// Gathers dense matrices in transposed form.
pub(super) struct Transposer {
    matrix: Matrix,
    bands_at_once: usize,
    /// For each row of a band, `stride` lines: that row of some bands, one after another.
    stage: Vec<Line>,
    stride: usize,
    /// For each band, a word for each column.
    gathered: Vec<u64>,
    /// The row that each row comes from.
    sources: Vec<u16>,
}

impl Transposer {
    pub fn new(matrix: Matrix) -> Self {
        let passes = matrix.bands().div_ceil(TILES_AT_ONCE.div_ceil(matrix.words()));
        let bands_at_once = matrix.bands().div_ceil(passes);
        // A row is copied in whole lines, which may reach into one more. An odd stride spreads a
        // tile over the cache.
        let stride = ((bands_at_once * matrix.words()).div_ceil(LANES) + 1) | 1;
        Self {
            matrix,
            bands_at_once,
            stage: vec![Line([0; LANES]); TILE * stride],
            stride,
            gathered: vec![0; matrix.bands() * matrix.words() * TILE],
            sources: vec![0; matrix.rows],
        }
    }

    /// Gathers `from`, while `upcoming` is fetched.
    #[inline(always)]
    pub fn gather(&mut self, from: &[u8], carry: &Carry<'_>, upcoming: &[u8]) {
        for (row, &target) in carry.rows.iter().enumerate() {
            self.sources[target as usize] = row as u16;
        }
        let words = self.matrix.words();
        let mut ahead = upcoming.as_ptr();
        for first in (0..self.matrix.bands()).step_by(self.bands_at_once) {
            let bands = self.bands_at_once.min(self.matrix.bands() - first);
            for band in 0..bands {
                self.stage_band(from.as_chunks().0, first + band, band * words);
            }
            self.transpose_stage(bands * words);
            let stride = self.stride * LANES;
            let stage: &[u64] = bytemuck::cast_slice(&self.stage);
            let gathered = self.gathered[first * words * TILE..].chunks_exact_mut(words * TILE);
            for (band, gathered) in gathered.take(bands).enumerate() {
                for (word, targets) in carry.columns.chunks(TILE).enumerate() {
                    for _ in 0..TILE * WORD_BYTES / LINE_BYTES {
                        machine::prefetch(ahead);
                        ahead = ahead.wrapping_add(LINE_BYTES);
                    }
                    let tile = band * words + word;
                    for (&target, line) in targets.iter().zip(stage.chunks_exact(stride)) {
                        gathered[target as usize] |= line[tile];
                    }
                }
            }
        }
    }

    /// Copies the rows of a band to the stage, from this tile on. Rows past the last are left as they
    /// are, and dropped in the end.
    #[inline(always)]
    fn stage_band(&mut self, from: &[Word], band: usize, tile: usize) {
        let words = self.matrix.words();
        let padded = words.next_multiple_of(LANES);
        let stage: &mut [u64] = bytemuck::cast_slice_mut(&mut self.stage);
        for (line, &source) in stage.chunks_exact_mut(self.stride * LANES).zip(&self.sources[band * TILE..]) {
            let from = from[source as usize * words..][..padded].as_chunks::<LANES>().0;
            let into = line[tile..][..padded].as_chunks_mut::<LANES>().0;
            for (into, from) in into.iter_mut().zip(from) {
                // Without this, the loop becomes a call of `memcpy`, which is slow for a line or two.
                *std::hint::black_box(into) = from.map(u64::from_le_bytes);
            }
        }
    }

    #[inline(always)]
    fn transpose_stage(&mut self, tiles: usize) {
        for first in 0..tiles.div_ceil(LANES) {
            transpose(&mut self.stage[first..], self.stride);
        }
    }

    /// Adds all that was gathered to `into`.
    #[inline(always)]
    pub fn add_to(mut self, into: &mut [u8]) {
        let words = self.matrix.words();
        let stride = self.stride * LANES;
        let into = into.as_chunks_mut::<WORD_BYTES>().0;
        for first in (0..self.matrix.bands()).step_by(self.bands_at_once) {
            let bands = self.bands_at_once.min(self.matrix.bands() - first);
            let stage: &mut [u64] = bytemuck::cast_slice_mut(&mut self.stage);
            let tiles = self.gathered[first * words * TILE..].chunks_exact(TILE).take(bands * words);
            for (tile, columns) in tiles.enumerate() {
                for (line, &column) in stage.chunks_exact_mut(stride).zip(columns) {
                    line[tile] = column;
                }
            }
            self.transpose_stage(bands * words);
            let stage: &[u64] = bytemuck::cast_slice(&self.stage);
            for row in first * TILE..self.matrix.rows.min((first + bands) * TILE) {
                let from = &stage[row % TILE * stride + (row / TILE - first) * words..][..words];
                for (into, from) in into[row * words..][..words].iter_mut().zip(from) {
                    *into = (u64::from_le_bytes(*into) | from).to_le_bytes();
                }
            }
        }
    }
}

/// Transposes the tiles whose rows are every `stride`th line. Each pass holds eight rows in registers.
#[inline(always)]
fn transpose(lines: &mut [Line], stride: usize) {
    let lines = &mut lines[..=(TILE - 1) * stride];
    for first in 0..8 {
        exchange_among::<8>(lines, first * stride, 8 * stride);
    }
    for first in 0..8 {
        exchange_among::<1>(lines, 8 * first * stride, stride);
    }
}

/// Three of the six steps, for eight rows that are `APART` in their tile.
#[inline(always)]
fn exchange_among<const APART: u32>(lines: &mut [Line], first: usize, step: usize) {
    let mut rows: [Vector; 8] = std::array::from_fn(|row| lines[first + row * step].0);
    for distance in [4, 2, 1] {
        let shift = APART * distance as u32;
        // Runs of `shift` ones and zeros.
        let mask = u64::MAX / ((1 << shift) + 1);
        for upper in [0, 1, 2, 3].map(|pair| pair / distance * 2 * distance + pair % distance) {
            for lane in 0..LANES {
                let (high, low) = (rows[upper][lane], rows[upper + distance][lane]);
                rows[upper][lane] = (high & mask) | ((low << shift) & !mask);
                rows[upper + distance][lane] = ((high >> shift) & mask) | (low & !mask);
            }
        }
    }
    for (row, vector) in rows.into_iter().enumerate() {
        lines[first + row * step].0 = vector;
    }
}
