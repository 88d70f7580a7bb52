//! The bit-parallel census of permutation puzzles. docs/architecture.md explains the method.

mod aligned;
mod exchange;
mod groups;
mod layout;
mod model;
mod orders;
mod patterns;
mod simd;
mod stored;
mod stored_layer;

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use aligned::Aligned;
use exchange::Exchange;
pub(crate) use layout::Layout;
pub(crate) use model::Model;
pub use simd::Simd;
pub(crate) use stored::StoredSweep;

use crate::runtime::budget::{Budget, Lease};
use crate::runtime::threads;
use crate::search::wave::Spread;
use crate::search::workplace::{Erased, Share, Team};
use crate::{Engine, Limit, Pieces, Slot};

/// Bytes of chunks for one task.
const TASK_BYTES: usize = 256 << 10;

/// The sweep in memory. Each chunk has two copies: the states reached so far, and those reached
/// before it last grew.
pub(crate) struct Sweep {
    layout: Layout,
    /// The chunks that this process holds.
    owned: Range<usize>,
    copies: [Aligned; 2],
    status: Vec<Status>,
    /// For every chunk, owned or not, whether the last layer added to it. Only those lead anywhere new.
    has_grown: Vec<bool>,
    exchange: Exchange,
    lease: Lease,
}

#[derive(Clone, Copy, Default)]
struct Status {
    count: u32,
    current: u8,
    is_growing: bool,
}

impl Sweep {
    pub fn new(model: &Model<'_>, budget: &Arc<Budget>) -> Result<Self, Limit> {
        // Refuse a hopeless size before listing its patterns.
        Lease::new(budget).resize((model.size.unwrap_or(0.0) / 8.0) as u64)?;
        Self::with_share(Layout::new(model, budget)?, &Team::new(None), budget)
    }

    fn visit_slots(&self, visit: &mut dyn FnMut(&[Slot])) {
        let size = self.layout.chunk_bytes;
        for (at, (chunk, status)) in
            self.owned.clone().zip(&self.status).enumerate().filter(|(_, (chunk, _))| self.has_grown[*chunk])
        {
            let copy = |which: u8| &self.copies[which as usize][at * size..][..size];
            self.layout.visit_new(chunk, copy(status.current), copy(status.current ^ 1), visit);
        }
    }

    pub fn with_share(layout: Layout, team: &Team<'_>, budget: &Arc<Budget>) -> Result<Self, Limit> {
        let (mut lease, owned) = (Lease::new(budget), team.part(layout.chunks(), team.rank));
        lease.grow(
            (owned.len() * (size_of::<Status>() + 2 * size_of::<&[u8]>()) + 2 * layout.chunks()) as u64,
        )?;
        let bytes = owned.len() * layout.chunk_bytes;
        Lease::new(budget).resize(2 * bytes as u64)?;
        let mut copies = [Aligned::new(bytes, &mut lease)?, Aligned::new(bytes, &mut lease)?];
        let (mut status, mut has_grown) =
            (vec![Status::default(); owned.len()], vec![false; layout.chunks()]);
        for (chunk, byte, bit) in layout.origins() {
            has_grown[chunk] = true;
            if owned.contains(&chunk) {
                let byte = &mut copies[0][(chunk - owned.start) * layout.chunk_bytes + byte];
                status[chunk - owned.start].count += u32::from(*byte & bit == 0);
                *byte |= bit;
            }
        }
        let exchange = Exchange::new(&layout, team, &mut lease)?;
        Ok(Self { layout, owned, copies, status, has_grown, exchange, lease })
    }
}

impl Share for Sweep {
    fn engine(&self) -> Engine {
        Engine::Sweep(self.layout.simd)
    }

    fn origins(&self) -> u64 {
        self.status.iter().map(|status| status.count as u64).sum()
    }

    fn advance(&mut self, team: &Team<'_>) -> Result<u64, Limit> {
        let Self { layout, owned, has_grown, exchange, lease: Lease { budget, .. }, .. } = self;
        let [first, second] = self.copies.each_mut().map(|copy| copy.chunks_mut(layout.chunk_bytes));
        let (reached, mut spares): (Vec<&[u8]>, Vec<&mut [u8]>) = (first.zip(second).zip(&self.status))
            .map(
                |((first, second), status)| {
                    if status.current == 0 { (&*first, second) } else { (&*second, first) }
                },
            )
            .unzip();
        let (found, per_task) = (AtomicU64::new(0), (TASK_BYTES / layout.chunk_bytes).max(1));
        for round in exchange.rounds(owned.len()) {
            let (spares, statuses, first) =
                (&mut spares[round.clone()], &mut self.status[round.clone()], owned.start + round.start);
            let unfilled = (first..).zip(&*statuses).filter(|(_, status)| status.count < layout.chunk_states);
            let wanted = unfilled
                .flat_map(|(chunk, _)| layout.sources(chunk))
                .filter(|source| has_grown[*source] && !owned.contains(source));
            exchange.fetch(team, wanted, |chunk| reached[chunk - owned.start])?;
            let source = |chunk: usize| {
                has_grown[chunk].then(|| {
                    reached
                        .get(chunk.wrapping_sub(owned.start))
                        .copied()
                        .unwrap_or_else(|| exchange.fetched(chunk))
                })
            };
            let tasks = spares
                .chunks_mut(per_task)
                .zip(statuses.chunks_mut(per_task))
                .zip((first..).step_by(per_task));
            threads::for_each(budget.threads(), tasks, |((spares, statuses), first)| {
                if budget.check().is_err() {
                    return;
                }
                let (mut bits, mut fresh) = (Aligned::scratch(layout.chunk_bytes), 0);
                for (chunk, (spare, status)) in (first..).zip(spares.iter_mut().zip(statuses)) {
                    if !layout.may_grow(chunk, status.count, has_grown) {
                        continue;
                    }
                    if status.count == 0 {
                        bits.fill(0);
                    } else {
                        bits.copy_from_slice(reached[chunk - owned.start]);
                    }
                    let count = layout.pull(chunk, &mut bits, status.count, source);
                    if count > status.count {
                        spare.copy_from_slice(&bits);
                        fresh += (count - status.count) as u64;
                        *status = Status { count, current: status.current ^ 1, is_growing: true };
                    }
                }
                found.fetch_add(fresh, Relaxed);
            });
            budget.check()?;
        }
        let found = team.sum(found.into_inner())?;
        if found > 0 {
            let own: Vec<_> = self
                .status
                .iter_mut()
                .map(|status| u8::from(std::mem::take(&mut status.is_growing)))
                .collect();
            has_grown
                .iter_mut()
                .zip(team.gather(&own)?.into_iter().flatten())
                .for_each(|(flag, byte)| *flag = byte != 0);
        }
        Ok(found)
    }

    fn visit_frontier(&mut self, visit: &mut dyn FnMut(Erased<'_>)) -> Result<(), Limit> {
        self.visit_slots(&mut |slots| visit(Erased::Slots(slots)));
        Ok(())
    }
}

impl<S> Spread<S> for (Sweep, &dyn Pieces<S>) {
    fn engine(&self) -> Engine {
        self.0.engine()
    }

    fn origins(&self) -> u64 {
        self.0.origins()
    }

    fn advance(&mut self) -> Result<u64, Limit> {
        self.0.advance(&Team::new(None))
    }

    fn visit_frontier(&self, visit: &mut dyn FnMut(S)) {
        self.0.visit_slots(&mut |slots| visit(self.1.write(slots)));
    }
}
