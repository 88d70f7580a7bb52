//! The bit-parallel census of permutation puzzles. docs/architecture.md explains the method.

mod groups;
mod layout;
mod orders;
mod patterns;
mod simd;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use layout::Layout;
pub use simd::Simd;

use crate::watch::{Lease, Watch};
use crate::wave::Spread;
use crate::{Engine, Limit, Pieces, Puzzle, crew};

/// Bytes of chunks for one task.
const TASK_BYTES: usize = 256 << 10;

/// Each chunk has two copies: the states reached so far, and those reached before it last grew.
pub(crate) struct Sweep<'a, S> {
    layout: Layout<'a, S>,
    copies: [Aligned; 2],
    status: Vec<Status>,
    depth: u32,
    lease: Lease,
}

#[derive(Clone, Copy, Default)]
struct Status {
    count: u32,
    /// One more than the depth at which the chunk last grew.
    grew_before: u32,
    current: u8,
}

/// Zeroed bytes that begin on a cache line.
struct Aligned {
    buffer: Vec<u8>,
    span: std::ops::Range<usize>,
}

impl Aligned {
    fn new(len: usize, lease: &mut Lease) -> Result<Self, Limit> {
        Ok(Self::within(lease.zeroed(len + 64)?))
    }

    fn scratch(len: usize) -> Self {
        Self::within(vec![0; len + 64])
    }

    fn within(buffer: Vec<u8>) -> Self {
        let lead = buffer.as_ptr().addr().wrapping_neg() % 64;
        Self { span: lead..lead + buffer.len() - 64, buffer }
    }

    fn bytes(&self) -> &[u8] {
        &self.buffer[self.span.clone()]
    }

    fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.buffer[self.span.clone()]
    }
}

impl<'a, S: Clone + Eq + std::hash::Hash + Send + Sync> Sweep<'a, S> {
    pub fn new<P: Puzzle<State = S>>(
        puzzle: &P,
        view: &'a dyn Pieces<S>,
        starts: &[S],
        watch: &Arc<Watch>,
    ) -> Result<Self, Limit> {
        let mut lease = Lease::new(watch);
        // Refuse a hopeless size before listing its patterns.
        lease.resize((puzzle.size().unwrap_or(0.0) / 8.0) as u64)?;
        lease.resize(0)?;
        let layout = Layout::new(puzzle, view, starts, watch)?;
        let bytes = layout.chunks() * layout.chunk_bytes;
        lease.grow((layout.chunks() * (size_of::<Status>() + 2 * size_of::<&[u8]>())) as u64)?;
        let mut copies = [Aligned::new(bytes, &mut lease)?, Aligned::new(bytes, &mut lease)?];
        let mut status = vec![Status::default(); layout.chunks()];
        for (chunk, byte, bit) in layout.origins() {
            let byte = &mut copies[0].bytes_mut()[chunk * layout.chunk_bytes + byte];
            status[chunk].count += u32::from(*byte & bit == 0);
            status[chunk].grew_before = 1;
            *byte |= bit;
        }
        Ok(Self { layout, copies, status, depth: 0, lease })
    }
}

impl<S: Sync> Spread<S> for Sweep<'_, S> {
    fn engine(&self) -> Engine {
        Engine::Sweep(self.layout.simd)
    }

    fn origins(&self) -> u64 {
        self.status.iter().map(|status| status.count as u64).sum()
    }

    fn advance(&mut self) -> Result<u64, Limit> {
        let (layout, watch, depth) = (&self.layout, &self.lease.watch, self.depth + 1);
        let [first, second] =
            self.copies.each_mut().map(|copy| copy.bytes_mut().chunks_mut(layout.chunk_bytes));
        let (reached, mut spares): (Vec<&[u8]>, Vec<&mut [u8]>) = (first.zip(second).zip(&self.status))
            .map(
                |((first, second), status)| {
                    if status.current == 0 { (&*first, second) } else { (&*second, first) }
                },
            )
            .unzip();
        // Only a chunk that has just grown can lead anywhere new.
        let has_grown: Vec<_> = self.status.iter().map(|status| status.grew_before == depth).collect();
        let source = |chunk: usize| has_grown[chunk].then(|| reached[chunk]);

        let per_task = (TASK_BYTES / layout.chunk_bytes).max(1);
        let tasks = spares.chunks_mut(per_task).zip(self.status.chunks_mut(per_task)).enumerate();
        let found = AtomicU64::new(0);
        crew::for_each(watch.threads(), tasks, |(task, (spares, statuses))| {
            if watch.check().is_err() {
                return;
            }
            let (mut scratch, mut fresh) = (Aligned::scratch(layout.chunk_bytes), 0);
            let bits = scratch.bytes_mut();
            for (chunk, (spare, status)) in (task * per_task..).zip(spares.iter_mut().zip(statuses)) {
                if status.count == layout.chunk_states
                    || !layout.sources(chunk).any(|source| has_grown[source])
                {
                    continue;
                }
                if status.count == 0 {
                    bits.fill(0);
                } else {
                    bits.copy_from_slice(reached[chunk]);
                }
                let count = layout.pull(chunk, bits, status.count, source);
                if count > status.count {
                    spare.copy_from_slice(bits);
                    fresh += (count - status.count) as u64;
                    *status = Status { count, grew_before: depth + 1, current: status.current ^ 1 };
                }
            }
            found.fetch_add(fresh, Relaxed);
        });
        watch.check()?;
        let found = found.into_inner();
        self.depth += u32::from(found > 0);
        Ok(found)
    }

    fn visit_frontier(&self, visit: &mut dyn FnMut(S)) {
        let size = self.layout.chunk_bytes;
        for (chunk, status) in
            self.status.iter().enumerate().filter(|(_, status)| status.grew_before > self.depth)
        {
            let copy = |which: u8| &self.copies[which as usize].bytes()[chunk * size..][..size];
            self.layout.visit_new(chunk, copy(status.current), copy(status.current ^ 1), visit);
        }
    }
}
