//! The one scheduler of the sweep: which chunks a layer can add to, and which thread does it.

use std::ops::Range;

use super::aligned::Aligned;
use super::layout::ChunkLayout;
use crate::runtime::budget::Budget;
use crate::runtime::limit::Limit;
use crate::runtime::threads;

/// Bytes of chunks for one task.
const TASK_BYTES: usize = 256 << 10;

/// What is known of the chunks without their bits.
pub(super) struct PassTotals {
    /// The chunks that this process holds.
    pub owned: Range<usize>,
    /// How many states each of those has reached.
    pub counts: Vec<u32>,
    /// For every chunk, owned or not, whether the last layer added to it. Only those lead anywhere new.
    pub has_grown: Vec<bool>,
}

impl PassTotals {
    /// Of layer 0.
    pub fn of_origins(layout: &ChunkLayout, owned: Range<usize>) -> Self {
        let mut counts = vec![0; owned.len()];
        let mut has_grown = vec![false; layout.chunks()];
        for (chunk, bits) in layout.origin_chunks() {
            has_grown[chunk] = true;
            if owned.contains(&chunk) {
                counts[chunk - owned.start] = layout.count(&bits);
            }
        }
        Self { owned, counts, has_grown }
    }

    #[inline]
    pub fn count(&self, chunk: usize) -> u32 {
        self.counts[chunk - self.owned.start]
    }
}

/// Some chunks in a row that are to grow.
pub(super) struct Targets<'t, 'b> {
    pub first: usize,
    /// Where each goes.
    pub bits: &'t mut [&'b mut [u8]],
    /// How many states each has by now.
    pub counts: &'t mut [u32],
}

/// One layer's pass over the chunks.
#[derive(Clone, Copy)]
pub(super) struct Pass<'a> {
    pub layout: &'a ChunkLayout,
    pub tally: &'a PassTotals,
    pub budget: &'a Budget,
}

impl Pass<'_> {
    /// The chunks that can add to `chunk`, which this process owns.
    #[inline]
    pub fn sources(&self, chunk: usize) -> impl Iterator<Item = usize> {
        let has_room = self.tally.count(chunk) < self.layout.chunk_states;
        self.layout.sources(chunk).filter(move |&source| has_room && self.tally.has_grown[source])
    }

    /// Adds to `targets` what the chunks that `source` supplies lead to.
    ///
    /// A chunk for which `before` gives its old bits is written only if it grows. Any other grows
    /// in place.
    pub fn pull<'b, 's>(
        &self,
        targets: Targets<'_, '_>,
        before: impl Fn(usize) -> Option<&'b [u8]> + Sync,
        source: impl Fn(usize) -> Option<&'s [u8]> + Sync,
    ) -> Result<(), Limit> {
        let Targets { first, bits, counts } = targets;
        let layout = self.layout;
        let per_task = (TASK_BYTES / layout.chunk_bytes).max(1);
        let tasks =
            bits.chunks_mut(per_task).zip(counts.chunks_mut(per_task)).zip((first..).step_by(per_task));
        threads::for_each(self.budget.threads(), tasks, |((bits, counts), first)| {
            if self.budget.check().is_err() {
                return;
            }
            let mut scratch = None;
            for (chunk, (bits, count)) in (first..).zip(bits.iter_mut().zip(counts)) {
                if *count == layout.chunk_states || !layout.sources(chunk).any(|from| source(from).is_some())
                {
                    continue;
                }
                let Some(before) = before(chunk) else {
                    *count = layout.pull(chunk, bits, *count, &source);
                    continue;
                };
                let scratch = scratch.get_or_insert_with(|| Aligned::scratch(layout.chunk_bytes));
                // The pages of an empty chunk may never have been touched.
                if *count == 0 {
                    scratch.fill(0);
                } else {
                    scratch.copy_from_slice(before);
                }
                let grown = layout.pull(chunk, scratch, *count, &source);
                if grown > *count {
                    bits.copy_from_slice(scratch);
                    *count = grown;
                }
            }
        });
        self.budget.check()
    }
}
