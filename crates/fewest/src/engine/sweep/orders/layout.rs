//! A chunk for each pattern, with a bit for each combination of orders.

use std::sync::Arc;

#[cfg(feature = "disk")]
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::coordinates::{OrderLanes, OrderRows, block_shuffles};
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

pub(crate) struct OrderLayout {
    groups: Groups,
    patterns: Patterns,
    lanes: OrderLanes,
    rows: OrderRows,
    blocks: Vec<Vec<u8>>,
    row_bytes: usize,
    row_states: u32,
    pub chunk_bytes: usize,
    /// The states of a full chunk.
    pub chunk_states: u32,
    pub simd: Simd,
}

impl OrderLayout {
    pub fn new(model: &Model<'_>, budget: &Arc<Budget>) -> Result<Self, Limit> {
        let groups = Groups::choose(model.passengers.clone());
        let [first, second, third] = &groups.orders;
        let (rows, blocks) = (OrderRows::new(second), block_shuffles(third));
        let rows_in_chunk = rows.classes.members.len() * blocks.len();
        let most = model.size.unwrap_or(f64::MAX) * SPARSEST / (rows_in_chunk * 2 * VECTOR_BYTES) as f64;
        // Refuse a hopeless size before listing its patterns.
        let fewest = model.size.unwrap_or(0.0)
            / groups.orders.iter().map(|orders| orders.all.len() as f64).product::<f64>();
        let pattern_bytes = 2 * model.width * size_of::<Slot>() + PATTERN_OVERHEAD;
        budget.require((fewest * pattern_bytes as f64) as u64)?;
        let patterns =
            Patterns::explore(model, &groups, (most as usize).saturating_add(ALWAYS_LISTED), budget)?;
        let lanes = OrderLanes::new(first, first.all.len() > 1 && patterns.parity_law.is_some());
        let row_bytes = lanes.classes.members.len().next_multiple_of(VECTOR_BYTES);
        Ok(Self {
            chunk_bytes: rows_in_chunk * row_bytes,
            chunk_states: (lanes.classes.members.len() * second.all.len() * third.all.len()) as u32,
            row_states: (lanes.classes.members.len() * rows.classes.members[0].len()) as u32,
            simd: budget.simd(),
            groups,
            patterns,
            lanes,
            rows,
            blocks,
            row_bytes,
        })
    }

    /// The states that a chunk would have if parity played no part, and their share of its bits.
    #[cfg(feature = "groups")]
    pub fn chunk_of(model: &Model<'_>) -> (f64, f64) {
        let orders = Groups::choose(model.passengers.clone()).orders;
        let [lanes, second, third] = orders.each_ref().map(|orders| orders.all.len());
        let bits = second.min(u8::BITS as usize);
        let density =
            (lanes * bits) as f64 / (lanes.next_multiple_of(VECTOR_BYTES) * u8::BITS as usize) as f64;
        ((lanes * second * third) as f64, density)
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

    /// Sets every state of an empty chunk.
    #[cfg(feature = "disk")]
    pub fn fill(&self, bits: &mut [u8]) {
        let byte = u8::MAX >> (8 - self.rows.classes.members[0].len());
        for row in bits.chunks_mut(self.row_bytes) {
            row[..self.lanes.classes.members.len()].fill(byte);
        }
    }

    /// The chunk, byte and bit of each start.
    pub fn origins(&self) -> impl Iterator<Item = (usize, usize, u8)> {
        self.patterns.origins.iter().map(|&(chunk, [first, second, block])| {
            let (row, bit) = self.rows.classes.place[second as usize];
            let row = block as usize * self.rows.classes.members.len() + row;
            (chunk, row * self.row_bytes + self.lanes.classes.place[first as usize].0, 1 << bit)
        })
    }

    /// The chunks with a move into `chunk`.
    #[inline]
    pub fn sources(&self, chunk: usize) -> &[u32] {
        self.patterns.edges_into(chunk).0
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
        let (sources, shuffles) = self.patterns.edges_into(chunk);
        let source = |&chunk: &u32| source(chunk as usize);
        sources.iter().filter_map(source).for_each(|from| machine::prefetch(from.as_ptr()));
        let edges = sources.iter().zip(shuffles);
        let mut edges = edges.filter_map(|(from, &shuffles)| Some((shuffles, source(from)?))).peekable();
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
        visit: &mut dyn FnMut(&[Slot]) -> Result<(), Limit>,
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
