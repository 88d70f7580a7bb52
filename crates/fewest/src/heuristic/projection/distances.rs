//! Sweeps a layout in place, into each state's distance modulo 3.
//!
//! That is enough, since a move changes the distance by one at most. A chunk has two planes of bits.
//! A state that is not reached is in neither. The newest layer's residue is in the first plane alone,
//! the residue before it in both, and the next in the second alone. So a layer reads only first planes,
//! and writes only second ones.
#![allow(clippy::inline_always, reason = "it must be compiled for its caller's instruction set")]

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::engine::sweep::aligned::Aligned;
use crate::engine::sweep::matrix::layout::MatrixLayout;
use crate::group::permutation::mix;
use crate::runtime::budget::{Budget, Lease};
use crate::runtime::limit::Limit;
use crate::runtime::{machine, threads};

/// Distances are held in bytes, with room for one more.
const DEEPEST: u8 = u8::MAX - 2;
/// Bytes of chunks for one task.
const TASK_BYTES: usize = 256 << 10;
const WORD_BYTES: usize = size_of::<u64>();
/// Once this many moves' worth of all states are reached, the next layer has nearly all the rest.
const NEARLY_ALL: f64 = 4.0;

// A state's code has its bit in the first plane, and above that its bit in the second.
const UNREACHED: usize = 0b00;
const FIRST_PLANE: usize = 0b01;
const SECOND_PLANE: usize = 0b10;
const BOTH_PLANES: usize = FIRST_PLANE | SECOND_PLANE;
/// The codes of the last layer and of the two before it. Earlier layers repeat them.
const CODES_FROM_LAST: [usize; 3] = [FIRST_PLANE, BOTH_PLANES, SECOND_PLANE];

pub(super) struct DistanceCodes {
    pub planes: Aligned,
    /// The last layer that was found. A state that is not reached counts as one more.
    pub depth: u8,
    /// Whether every state that can be reached is.
    pub is_complete: bool,
    _lease: Lease,
}

/// A chunk's planes, and what is known of it without them.
struct Chunk<'a> {
    first: &'a mut [u8],
    second: &'a mut [u8],
    count: u32,
    has_grown: bool,
}

impl DistanceCodes {
    pub fn bytes(layout: &MatrixLayout) -> usize {
        layout.chunks().saturating_mul(2 * layout.chunk_bytes())
    }

    /// With no state reached.
    pub fn empty(bytes: usize, budget: &Arc<Budget>) -> Result<Self, Limit> {
        let mut lease = Lease::new(budget);
        Ok(Self { planes: Aligned::new(bytes, &mut lease)?, depth: 0, is_complete: false, _lease: lease })
    }

    /// Unless it must be `whole`, it leaves out the last layers, which cost the most and tell the least.
    pub fn sweep(layout: &MatrixLayout, whole: bool, budget: &Arc<Budget>) -> Result<Self, Limit> {
        let mut distances = Self::empty(Self::bytes(layout), budget)?;
        let mut lease = Lease::new(budget);
        lease.grow((layout.chunks() * 2 * size_of::<Chunk<'_>>()) as u64)?;
        let size = layout.chunk_bytes();
        let planes = distances.planes.chunks_mut(2 * size).map(|both| both.split_at_mut(size));
        let mut chunks: Vec<_> =
            planes.map(|(first, second)| Chunk { first, second, count: 0, has_grown: false }).collect();
        chunks[0].first[0] = 1;
        (chunks[0].count, chunks[0].has_grown) = (1, true);

        let states = layout.chunks() as f64 * f64::from(layout.chunk_states());
        let enough =
            if whole { f64::MAX } else { states * NEARLY_ALL / (layout.sources(0).len() + 1) as f64 };
        let mut reached = 1;
        while distances.depth < DEEPEST && (reached as f64) < enough {
            let found = find_layer(layout, &mut chunks, budget)?;
            if found == 0 {
                distances.is_complete = true;
                break;
            }
            reached += found;
            distances.depth += 1;
            for_each_chunk(&mut chunks, size, budget, |_, chunk| chunk.pass_on_residues());
        }
        let is_swapped = distances.depth % 2 == 1;
        for_each_chunk(&mut chunks, size, budget, |scratch, chunk| chunk.interleave(is_swapped, scratch));
        budget.check()?;
        Ok(distances)
    }

    #[inline(always)]
    pub fn planes(&self) -> Planes<'_> {
        Planes(bytemuck::cast_slice(&self.planes))
    }

    /// About what share of the entries lie past the last layer. The padding of rows counts among them.
    pub fn unreached_share(&self) -> f64 {
        const SAMPLES: u64 = 1000;
        let entries = self.planes.len() as u64 * u64::from(u8::BITS) / 2;
        let is_unreached =
            |&sample: &u64| !self.is_complete && self.planes().is_unreached(mix(sample) % entries);
        (0..SAMPLES).filter(is_unreached).count() as f64 / SAMPLES as f64
    }

    /// The code of the states at a distance.
    pub fn code_at(&self, distance: u8) -> usize {
        match self.depth.checked_sub(distance) {
            Some(before_last) => CODES_FROM_LAST[before_last as usize % CODES_FROM_LAST.len()],
            None => UNREACHED,
        }
    }
}

/// For each 64 entries, a word of the first plane and one of the second.
#[derive(Clone, Copy)]
pub(super) struct Planes<'a>(&'a [[u64; 2]]);

impl Planes<'_> {
    #[inline(always)]
    pub fn prefetch(self, entry: u64) {
        machine::prefetch(self.0.as_ptr().wrapping_add(entry as usize / 64));
    }

    #[inline(always)]
    pub fn is_unreached(self, entry: u64) -> bool {
        self.code(entry) == UNREACHED
    }

    /// An entry's bit in the first plane, plus twice that in the second.
    #[inline(always)]
    pub fn code(self, entry: u64) -> usize {
        let words = self.0[entry as usize / 64];
        let bit = |plane: usize| (u64::from_le(words[plane]) >> (entry % 64)) as usize & 1;
        bit(0) + 2 * bit(1)
    }
}

/// The code of the distance before one that has been reached.
#[inline(always)]
pub(super) fn code_before(code: usize) -> usize {
    // A table, since a branch on a code cannot be predicted.
    const BEFORE: [usize; 4] = {
        let [last, second_last, third_last] = CODES_FROM_LAST;
        let mut before = [UNREACHED; 4];
        before[last] = second_last;
        before[second_last] = third_last;
        before[third_last] = last;
        before
    };
    BEFORE[code]
}

/// Returns how many bits it adds.
fn find_layer(layout: &MatrixLayout, chunks: &mut [Chunk<'_>], budget: &Budget) -> Result<u64, Limit> {
    let size = layout.chunk_bytes();
    let mut sources = Vec::with_capacity(chunks.len());
    let mut targets = Vec::with_capacity(chunks.len());
    for Chunk { first, second, count, has_grown } in chunks {
        sources.push(has_grown.then_some(&**first));
        targets.push((&**first, &mut **second, count, has_grown));
    }
    let simd = budget.simd();
    let found = AtomicU64::new(0);
    let per_task = TASK_BYTES.div_ceil(size);
    threads::for_each(
        budget.threads(),
        targets.chunks_mut(per_task).zip((0..).step_by(per_task)),
        |(targets, from)| {
            let mut near = None;
            for (chunk, (first, second, count, has_grown)) in (from..).zip(targets) {
                **has_grown = false;
                let can_grow = layout.sources(chunk).iter().any(|&source| sources[source as usize].is_some());
                if !can_grow || **count == layout.chunk_states() || budget.check().is_err() {
                    continue;
                }
                let near = near.get_or_insert_with(|| Aligned::scratch(size));
                layout.pull(chunk, near, &|source| sources[source], simd);
                let added = simd.vectorised(
                    #[inline(always)]
                    || add_unreached(near, first, second),
                );
                **count += added;
                **has_grown = added > 0;
                found.fetch_add(added.into(), Relaxed);
            }
        },
    );
    budget.check()?;
    Ok(found.into_inner())
}

/// Moves into the second plane the bits of `near` that neither plane has, and counts them. Clears `near`.
#[inline(always)]
fn add_unreached(near: &mut [u8], first: &[u8], second: &mut [u8]) -> u32 {
    let (near, second): (&mut [u64], &mut [u64]) =
        (bytemuck::cast_slice_mut(near), bytemuck::cast_slice_mut(second));
    let mut added = 0;
    for ((near, second), first) in near.iter_mut().zip(second).zip(bytemuck::cast_slice::<_, u64>(first)) {
        let new = std::mem::take(near) & !(first | *second);
        *second |= new;
        added += u64::from(new.count_ones());
    }
    added as u32
}

fn for_each_chunk<'a>(
    chunks: &mut [Chunk<'a>],
    size: usize,
    budget: &Budget,
    work: impl Fn(&mut Vec<u8>, &mut Chunk<'a>) + Sync,
) {
    threads::for_each(budget.threads(), chunks.chunks_mut(TASK_BYTES.div_ceil(size)), |chunks| {
        let mut scratch = Vec::new();
        for chunk in chunks {
            work(&mut scratch, chunk);
        }
    });
}

impl Chunk<'_> {
    /// Makes the layer that was just found the newest.
    fn pass_on_residues(&mut self) {
        if self.count > 0 {
            for (second, first) in self.second.iter_mut().zip(&*self.first) {
                *second ^= first;
            }
        }
        std::mem::swap(&mut self.first, &mut self.second);
    }

    /// Puts both bits of an entry into one cache line. `is_swapped` if the first plane lies second.
    fn interleave(&mut self, is_swapped: bool, scratch: &mut Vec<u8>) {
        if self.count == 0 {
            return;
        }
        scratch.resize(2 * self.first.len(), 0);
        let words =
            self.first.as_chunks::<WORD_BYTES>().0.iter().zip(self.second.as_chunks::<WORD_BYTES>().0);
        for (pair, (&first, &second)) in scratch.as_chunks_mut::<{ 2 * WORD_BYTES }>().0.iter_mut().zip(words)
        {
            *pair = bytemuck::must_cast([first, second]);
        }
        if is_swapped {
            std::mem::swap(&mut self.first, &mut self.second);
        }
        let (lower, upper) = scratch.split_at(self.first.len());
        self.first.copy_from_slice(lower);
        self.second.copy_from_slice(upper);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Options;
    use crate::engine::sweep::matrix::cost::Costs;
    use crate::engine::sweep::matrix::layout::LayoutUse;
    use crate::engine::sweep::matrix::proposals::proposals;
    use crate::group::analysis::Analysis;
    use crate::group::permutation::identity;

    #[test]
    fn a_sweep_with_no_room_for_some_actions_finds_the_same() {
        const PANCAKES: u16 = 9;
        let flip = |count| (0..count).rev().chain(count..PANCAKES).collect();
        let flips: Vec<_> = (2..=PANCAKES).map(flip).collect();
        let analysis = Arc::new(Analysis::new(&flips, &identity(PANCAKES.into()), None).unwrap());
        let costs = Costs::new(&analysis);
        let sweep = |used| {
            let budget = Budget::start(&Options { memory: Some(1 << 30), ..Options::default() });
            let layout =
                MatrixLayout::new(&analysis, &proposals(&analysis, &costs), &costs, f64::MAX, used, &budget);
            let (layout, spare) = (layout.unwrap().unwrap(), budget.spare_memory());
            (DistanceCodes::sweep(&layout, true, &budget).unwrap().planes.to_vec(), spare)
        };
        let (planes, least_spare) = sweep(LayoutUse::Census);
        let (without_any, most_spare) = sweep(LayoutUse::Within(0));
        let (with_half, spare) =
            sweep(LayoutUse::Within(planes.len() as u64 + (most_spare - least_spare) / 2));
        assert!(least_spare < spare && spare < most_spare);
        assert!(planes == without_any && planes == with_half);
    }
}
