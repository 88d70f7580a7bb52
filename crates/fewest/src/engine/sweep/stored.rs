//! The sweep on disk: each stretch of chunks that fits in memory is loaded, grown from windows of
//! the last layer's files, and appended to the next layer's.

use std::ops::Range;
use std::sync::Arc;

use super::aligned::Aligned;
use super::stored_layer::{StoredLayer, index_entry};
use super::{Layout, TASK_BYTES};
use crate::runtime::budget::{Budget, Lease};
use crate::runtime::threads;
use crate::search::workplace::{Erased, FileRecord, Folder, Manifest, NewFile, Role, Share, Team};
use crate::{Engine, Limit};

/// A window no larger than this is still in cache when it is used.
const WINDOW_BYTES: usize = 64 << 20;

pub(crate) struct StoredSweep<'a> {
    layout: Layout,
    folder: &'a Folder,
    owned: Range<usize>,
    shelf: StoredLayer,
    earlier: StoredLayer,
    /// The files of a layer that the manifest does not name yet.
    unsaved: Option<[FileRecord; 2]>,
    /// Chunks in memory at once: as targets, and as sources.
    stretch: usize,
    window: usize,
    buffers: Option<[Aligned; 2]>,
    origins: u64,
    rank: usize,
    lease: Lease,
}

impl<'a> StoredSweep<'a> {
    pub fn new(
        layout: Layout,
        folder: &'a Folder,
        found: Option<&Manifest>,
        team: &Team<'_>,
        budget: &Arc<Budget>,
    ) -> Result<Self, Limit> {
        let (mut lease, owned) = (Lease::new(budget), team.part(layout.chunks(), team.rank));
        lease.grow((layout.chunks() * (3 * StoredLayer::BYTES_PER_CHUNK + 9)) as u64)?;
        if budget.options.max_depth.is_none() && found.is_none_or(|found| !found.is_complete) {
            // The last two layers stay until the next is whole.
            let held: u64 = found.iter().flat_map(|found| &found.files).map(|file| file.bytes).sum();
            folder.require_space((3 * (layout.chunks() * layout.chunk_bytes) as u64).saturating_sub(held))?;
        }
        let room = (budget.spare_memory() as usize / 16 * 15).saturating_sub(128) / layout.chunk_bytes;
        let window = (room / 4).min(WINDOW_BYTES / layout.chunk_bytes).clamp(1, layout.chunks().max(1));
        let stretches = owned.len().div_ceil(room.saturating_sub(window).max(1)).max(1);
        let (stretch, [shelf, earlier]) = (owned.len().div_ceil(stretches).max(1), Default::default());
        let mut sweep = Self {
            layout,
            folder,
            owned,
            shelf,
            earlier,
            unsaved: None,
            stretch,
            window,
            buffers: None,
            origins: 0,
            rank: team.rank,
            lease,
        };
        sweep.saved(found.unwrap_or(&Manifest::default()))?;
        if found.is_none() {
            sweep.write_origins()?;
        }
        Ok(sweep)
    }

    fn write_origins(&mut self) -> Result<(), Limit> {
        let mut origins: Vec<_> =
            self.layout.origins().filter(|(chunk, ..)| self.owned.contains(chunk)).collect();
        origins.sort_unstable();
        let (mut file, mut counts) = (self.folder.create()?, vec![0; self.owned.len()]);
        for in_chunk in origins.chunk_by(|a, b| a.0 == b.0) {
            let mut bits = vec![0; self.layout.chunk_bytes];
            for &(_, byte, bit) in in_chunk {
                bits[byte] |= bit;
            }
            let count = self.layout.count(&bits);
            counts[in_chunk[0].0 - self.owned.start] = count;
            file.write(if self.layout.is_partial(count) { &bits } else { &[] })?;
        }
        self.origins = self.finish_layer(file, &counts)?;
        Ok(())
    }

    /// Closes the bits, indexes them, and returns how many states are new.
    fn finish_layer(&mut self, bits: NewFile<'_>, counts: &[u32]) -> Result<u64, Limit> {
        let changes = || counts.iter().zip(&self.shelf.counts[self.owned.clone()]);
        let mut index = self.folder.create()?;
        index.write(
            &changes().flat_map(|(&count, &before)| index_entry(count, count > before)).collect::<Vec<_>>(),
        )?;
        self.unsaved = Some([bits.finish(Role::Bits, true)?, index.finish(Role::Index, true)?]);
        Ok(changes().map(|(count, before)| (count - before) as u64).sum())
    }

    /// Loads the chunks from `first` on into `bits`, and adds the next layer to them.
    fn grow(
        &self,
        first: usize,
        bits: &mut [u8],
        counts: &mut [u32],
        window: &mut [u8],
    ) -> Result<(), Limit> {
        let (layout, reached, budget, size) =
            (&self.layout, &self.shelf, &*self.lease.budget, self.layout.chunk_bytes);
        let context = (layout, self.folder, budget);
        let may_grow = |chunk: usize, count: u32| layout.may_grow(chunk, count, &reached.has_grown);
        let is_needed =
            |chunk: usize| layout.is_partial(reached.counts[chunk]) || may_grow(chunk, reached.counts[chunk]);
        reached.load(context, first, bits, is_needed)?;
        let mut is_source = vec![false; layout.chunks()];
        for (chunk, _) in (first..).zip(&*counts).filter(|&(chunk, &count)| may_grow(chunk, count)) {
            layout.sources(chunk).for_each(|source| is_source[source] = reached.has_grown[source]);
        }
        let (mut next, per_task) = (0, (4 * TASK_BYTES / size).max(1));
        while let Some(start) = (next..is_source.len()).find(|&chunk| is_source[chunk]) {
            next = is_source.len().min(start + self.window);
            let window = &mut window[..(next - start) * size];
            reached.load(context, start, window, |chunk| is_source[chunk])?;
            let is_here = |chunk: usize| (start..next).contains(&chunk) && is_source[chunk];
            let source = |chunk: usize| is_here(chunk).then(|| &window[(chunk - start) * size..][..size]);
            let tasks = bits
                .chunks_mut(per_task * size)
                .zip(counts.chunks_mut(per_task))
                .zip((first..).step_by(per_task));
            threads::for_each(budget.threads(), tasks, |((bits, counts), first)| {
                for (chunk, (bits, count)) in (first..).zip(bits.chunks_mut(size).zip(counts)) {
                    if *count < layout.chunk_states && layout.sources(chunk).any(is_here) {
                        *count = layout.pull(chunk, bits, *count, source);
                    }
                }
            });
        }
        Ok(())
    }
}

impl Share for StoredSweep<'_> {
    fn engine(&self) -> Engine {
        Engine::Sweep(self.layout.simd)
    }

    fn origins(&self) -> u64 {
        self.origins
    }

    fn advance(&mut self, team: &Team<'_>) -> Result<u64, Limit> {
        let size = self.layout.chunk_bytes;
        let mut allocate = || {
            Ok::<_, Limit>([
                Aligned::new(self.stretch * size, &mut self.lease)?,
                Aligned::new(self.window * size, &mut self.lease)?,
            ])
        };
        let [mut bits, mut window] = self.buffers.take().map_or_else(&mut allocate, Ok)?;
        let (mut file, mut counts) = (self.folder.recycle()?, self.shelf.counts[self.owned.clone()].to_vec());
        for (first, counts) in self.owned.clone().step_by(self.stretch).zip(counts.chunks_mut(self.stretch)) {
            self.grow(first, &mut bits[..counts.len() * size], counts, &mut window)?;
            let mut kept = 0;
            for (at, _) in counts.iter().enumerate().filter(|&(_, &count)| self.layout.is_partial(count)) {
                if kept < at {
                    bits.copy_within(at * size..(at + 1) * size, kept * size);
                }
                kept += 1;
            }
            for piece in bits[..kept * size].chunks(16 << 20) {
                file.write(piece)?;
                file.sync_soon()?;
            }
        }
        self.buffers = Some([bits, window]);
        let found = self.finish_layer(file, &counts).and_then(|found| team.sum(found))?;
        if found == 0 {
            self.unsaved.take().iter().flatten().for_each(|file| self.folder.release(file));
        }
        Ok(found)
    }

    fn save(&mut self) -> Result<Vec<FileRecord>, Limit> {
        // The older files may come from another number of processes, so the first lists them all.
        let files = |shelf: &StoredLayer, roles: [Role; 2]| -> Vec<_> {
            let parts = shelf.parts.iter().filter(|_| self.rank == 0);
            parts
                .flat_map(|(_, files)| files.iter().zip(roles).map(|(file, role)| file.as_role(role)))
                .collect()
        };
        Ok(match self.unsaved.take() {
            Some(newest) => [newest.into(), files(&self.shelf, EARLIER)].concat(),
            None => [files(&self.shelf, NEWEST), files(&self.earlier, EARLIER)].concat(),
        })
    }

    fn saved(&mut self, manifest: &Manifest) -> Result<(), Limit> {
        self.shelf = StoredLayer::open(&self.layout, self.folder, manifest, NEWEST)?;
        self.earlier = StoredLayer::open(&self.layout, self.folder, manifest, EARLIER)?;
        Ok(())
    }

    fn visit_frontier(&mut self, visit: &mut dyn FnMut(Erased<'_>)) -> Result<(), Limit> {
        self.buffers = None;
        let (size, has_grown) = (self.layout.chunk_bytes, |chunk: usize| self.shelf.has_grown[chunk]);
        let mut buffers = [(); 2].map(|()| Aligned::scratch(self.window * size));
        for first in self.owned.clone().step_by(self.window) {
            let chunks = first..self.owned.end.min(first + self.window);
            for (shelf, buffer) in [&self.shelf, &self.earlier].into_iter().zip(&mut buffers) {
                shelf.load(
                    (&self.layout, self.folder, &self.lease.budget),
                    first,
                    &mut buffer[..chunks.len() * size],
                    has_grown,
                )?;
            }
            for chunk in chunks.filter(|&chunk| has_grown(chunk)) {
                let [now, before] =
                    buffers.each_ref().map(|buffer| &buffer[(chunk - first) * size..][..size]);
                self.layout.visit_new(chunk, now, before, &mut |slots| visit(Erased::Slots(slots)));
            }
        }
        Ok(())
    }
}

const NEWEST: [Role; 2] = [Role::Bits, Role::Index];
const EARLIER: [Role; 2] = [Role::EarlierBits, Role::EarlierIndex];
