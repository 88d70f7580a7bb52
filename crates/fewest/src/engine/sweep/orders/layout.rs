//! Gives each state a bit, in a chunk for each pattern, and carries chunks along moves.

use std::sync::Arc;

#[cfg(feature = "disk")]
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::coordinates::{Lanes, Rows, block_shuffles};
use super::groups::{Arrangement, Groups};
use super::model::Model;
use super::patterns::Patterns;
use super::simd::shuffle::Shuffle;
use crate::puzzle::views::Slot;
use crate::runtime::budget::Budget;
use crate::runtime::limit::Limit;
use crate::runtime::machine;
use crate::runtime::simd::Simd;

/// Where the chunks would take more than this many bytes a state, a hash table does better.
const SPARSEST: f64 = 24.0;
/// So few patterns cost little, however sparse their chunks are.
const ALWAYS_LISTED: usize = 256;
/// A row is one vector of AVX-512, or two.
const VECTOR_BYTES: usize = 64;
/// While the patterns are listed, each takes its slots twice, and this much for its hash and edges.
const PATTERN_OVERHEAD: usize = 32;

pub(crate) type VisitSlots<'a> = &'a mut dyn FnMut(&[Slot]) -> Result<(), Limit>;

pub(crate) struct ChunkLayout {
    groups: Groups,
    patterns: Patterns,
    lanes: Lanes,
    rows: Rows,
    blocks: Vec<Vec<u8>>,
    row_bytes: usize,
    row_states: u32,
    pub chunk_bytes: usize,
    /// The states of a full chunk.
    pub chunk_states: u32,
    pub simd: Simd,
}

impl ChunkLayout {
    pub fn new(model: &Model<'_>, budget: &Arc<Budget>) -> Result<Self, Limit> {
        let groups = Groups::choose(model.passengers.clone());
        let [first, second, third] = &groups.orders;
        let (rows, blocks) = (Rows::new(second), block_shuffles(third));
        let rows_in_chunk = rows.classes.members.len() * blocks.len();
        let most = model.size.unwrap_or(f64::MAX) * SPARSEST / (rows_in_chunk * 2 * VECTOR_BYTES) as f64;
        // Refuse a hopeless size before listing its patterns.
        let fewest = model.size.unwrap_or(0.0)
            / groups.orders.iter().map(|orders| orders.all.len() as f64).product::<f64>();
        let pattern_bytes = 2 * model.width * size_of::<Slot>() + PATTERN_OVERHEAD;
        budget.require((fewest * pattern_bytes as f64) as u64)?;
        let patterns =
            Patterns::explore(model, &groups, (most as usize).saturating_add(ALWAYS_LISTED), budget)?;
        let lanes = Lanes::new(first, first.all.len() > 1 && patterns.parity_law.is_some());
        let row_bytes = lanes.classes.members.len().next_multiple_of(VECTOR_BYTES);
        Ok(Self {
            chunk_bytes: rows_in_chunk * row_bytes,
            chunk_states: (lanes.classes.members.len() * second.all.len() * third.all.len()) as u32,
            row_states: (lanes.classes.members.len() * rows.classes.members[0].len()) as u32,
            simd: budget.options.simd.unwrap_or_else(Simd::best),
            groups,
            patterns,
            lanes,
            rows,
            blocks,
            row_bytes,
        })
    }

    pub fn chunks(&self) -> usize {
        self.patterns.len()
    }

    /// Differs between layouts that give some bit a different meaning.
    #[cfg(feature = "disk")]
    pub fn digest(&self) -> u64 {
        let orders =
            [&self.lanes.classes, &self.rows.classes].map(|classes| classes.members.concat()).concat();
        let orders: Vec<_> = orders.into_iter().map(|order| order as u8).collect();
        xxh3_64_with_seed(
            bytemuck::must_cast_slice(&self.patterns.slots),
            xxh3_64_with_seed(&orders, self.chunk_states as u64),
        )
    }

    pub fn count(&self, bits: &[u8]) -> u32 {
        self.simd.count(bits)
    }

    /// Whether a chunk with this count is neither empty nor full.
    #[cfg(feature = "disk")]
    pub fn is_partial(&self, count: u32) -> bool {
        (1..self.chunk_states).contains(&count)
    }

    /// Makes a chunk full, or else empty.
    #[cfg(feature = "disk")]
    pub fn fill(&self, bits: &mut [u8], is_full: bool) {
        let byte = if is_full { u8::MAX >> (8 - self.rows.classes.members[0].len()) } else { 0 };
        for row in bits.chunks_mut(self.row_bytes) {
            let (lanes, padding) = row.split_at_mut(self.lanes.classes.members.len());
            lanes.fill(byte);
            padding.fill(0);
        }
    }

    /// Each chunk that holds a start, in order, with its bits.
    pub fn origin_chunks(&self) -> impl Iterator<Item = (usize, Vec<u8>)> {
        let mut origins: Vec<_> = self.origins().collect();
        origins.sort_unstable();
        let mut origins = origins.into_iter().peekable();
        std::iter::from_fn(move || {
            let &(chunk, ..) = origins.peek()?;
            let mut bits = vec![0; self.chunk_bytes];
            while let Some((_, byte, bit)) = origins.next_if(|&(other, ..)| other == chunk) {
                bits[byte] |= bit;
            }
            Some((chunk, bits))
        })
    }

    /// The chunk, byte and bit of each start.
    fn origins(&self) -> impl Iterator<Item = (usize, usize, u8)> {
        self.patterns.origins.iter().map(|&(chunk, [first, second, block])| {
            let (row, bit) = self.rows.classes.place[second as usize];
            let row = block as usize * self.rows.classes.members.len() + row;
            (chunk, row * self.row_bytes + self.lanes.classes.place[first as usize].0, 1 << bit)
        })
    }

    /// The chunks with a move into `chunk`.
    #[inline]
    pub fn sources(&self, chunk: usize) -> impl Iterator<Item = usize> {
        self.patterns.edges_into(chunk).iter().map(|edge| edge.source as usize)
    }

    /// Adds to `bits` every state of `chunk` that is one move from a state of the chunks that
    /// `source` supplies. `count` is how many `bits` held before, and the result how many it holds now.
    pub fn pull<'s>(
        &self,
        chunk: usize,
        bits: &mut [u8],
        count: u32,
        source: impl Fn(usize) -> Option<&'s [u8]>,
    ) -> u32 {
        // With small chunks, finding each source in its turn would cost more than merging it.
        self.sources(chunk).filter_map(&source).for_each(|from| machine::prefetch(from.as_ptr()));
        let edges = self.patterns.edges_into(chunk).iter();
        let mut edges =
            edges.filter_map(|edge| Some((edge.shuffles, source(edge.source as usize)?))).peekable();
        let may_fill = count > self.chunk_states / 2;
        while let Some(([lanes, rows, blocks], from)) = edges.next() {
            let shuffle = Shuffle {
                row_bytes: self.row_bytes,
                lanes: &self.lanes.shuffles[lanes as usize],
                rows: &self.rows.shuffles[rows as usize],
                blocks: &self.blocks[blocks as usize],
            };
            let upcoming = edges.peek().map_or(from, |&(_, upcoming)| upcoming);
            self.simd.merge(bits, from, &shuffle, upcoming);
            // The first row alone rules out most chunks.
            if may_fill
                && self.simd.count(&bits[..self.row_bytes]) == self.row_states
                && self.simd.count(bits) == self.chunk_states
            {
                return self.chunk_states;
            }
        }
        self.simd.count(bits)
    }

    /// Visits the states of `chunk` that are in `now` and not in `before`.
    pub fn visit_new(
        &self,
        chunk: usize,
        now: &[u8],
        before: &[u8],
        visit: VisitSlots<'_>,
    ) -> Result<(), Limit> {
        let mut slots = self.patterns.row(chunk).to_vec();
        let places = self.groups.places(&slots);
        let rows_in_block = self.rows.classes.members.len();
        let rows = now.chunks(self.row_bytes).zip(before.chunks(self.row_bytes)).enumerate();
        for (row, (now, before)) in rows {
            let (seconds, block) =
                (&self.rows.classes.members[row % rows_in_block], (row / rows_in_block) as u8);
            for (word, (&now, &before)) in now.as_chunks().0.iter().zip(before.as_chunks().0).enumerate() {
                let mut fresh = u64::from_le_bytes(now) & !u64::from_le_bytes(before);
                while fresh != 0 {
                    let bit = fresh.trailing_zeros() as usize;
                    let arrangement: Arrangement = self.lanes.classes.members[8 * word + bit / 8]
                        .iter()
                        .map(|&first| [first as u8, seconds[bit % 8] as u8, block])
                        .find(|&arrangement| self.patterns.allows(chunk, arrangement))
                        .expect("a reached state obeys parity");
                    self.groups.join(&mut slots, &places, arrangement);
                    visit(&slots)?;
                    fresh &= fresh - 1;
                }
            }
        }
        Ok(())
    }
}
