//! Chunks in a work folder: each stretch of them that fits in memory is loaded, grown from windows
//! of the last layer's files, and appended to the next layer's.

use std::sync::{Arc, Mutex};

use super::aligned::Aligned;
use super::layout::ChunkLayout;
use super::pass::{Pass, PassTotals, Targets};
use super::storage::{ChunkStorage, VisitChunk};
use super::stored_layer::{EARLIER, LayerWriter, NEWEST, StoredLayer};
use crate::runtime::budget::{Budget, Lease};
use crate::runtime::cluster::Team;
use crate::runtime::folder::Folder;
use crate::runtime::limit::Limit;
use crate::runtime::manifest::{FileRecord, FileRole, Manifest};
use crate::runtime::threads;

/// A window no larger than this is still in cache when it is used.
const WINDOW_BYTES: usize = 64 << 20;
/// The last two layers stay until the next is whole.
const LAYERS_HELD: usize = 3;
/// Aligning the two buffers takes this many bytes more.
const PADDING: usize = 128;

pub(super) struct OnDisk {
    folder: Arc<Folder>,
    newest: StoredLayer,
    earlier: StoredLayer,
    /// The files of a layer that the manifest does not name yet.
    unsaved: Option<[FileRecord; 2]>,
    /// Chunks in memory at once: as targets, and as sources.
    stretch: usize,
    window: usize,
    /// For those two. Visiting borrows them too.
    buffers: Mutex<[Aligned; 2]>,
    rank: usize,
    _lease: Lease,
}

impl OnDisk {
    /// It holds no layer before the first save. `found` is what the folder has.
    pub fn new(
        layout: &ChunkLayout,
        folder: &Arc<Folder>,
        found: &Manifest,
        team: &Team<'_>,
        budget: &Arc<Budget>,
    ) -> Result<Self, Limit> {
        let mut lease = Lease::new(budget);
        lease.grow(
            (layout.chunks() * (LAYERS_HELD * StoredLayer::BYTES_PER_CHUNK + size_of::<bool>())) as u64,
        )?;
        if budget.options.max_depth.is_none() && !found.is_complete {
            let held: u64 = found.files.iter().map(|file| file.bytes).sum();
            let needed = (LAYERS_HELD * layout.chunks()) as u64 * layout.chunk_bytes as u64;
            folder.require_space(needed.saturating_sub(held))?;
        }
        let owned = team.part(layout.chunks(), team.rank).len();
        // A sixteenth is left for the threads' own buffers.
        let room = (budget.spare_memory() as usize / 16 * 15).saturating_sub(PADDING);
        let window = (room / 4).min(WINDOW_BYTES) / layout.chunk_bytes;
        let window = window.clamp(1, layout.chunks().max(1));
        let fitting =
            room.saturating_sub(window * layout.chunk_bytes) / (layout.chunk_bytes + size_of::<&[u8]>());
        let stretches = owned.div_ceil(fitting.max(1)).max(1);
        let stretch = owned.div_ceil(stretches).max(1);
        let buffers = [
            Aligned::new(stretch * layout.chunk_bytes, &mut lease)?,
            Aligned::new(window * layout.chunk_bytes, &mut lease)?,
        ];
        Ok(Self {
            folder: Arc::clone(folder),
            newest: StoredLayer::default(),
            earlier: StoredLayer::default(),
            unsaved: None,
            stretch,
            window,
            buffers: Mutex::new(buffers),
            rank: team.rank,
            _lease: lease,
        })
    }

    pub fn write_origins(&mut self, layout: &ChunkLayout, tally: &PassTotals) -> Result<(), Limit> {
        let mut writer = LayerWriter::new(layout, &self.folder, self.folder.create()?);
        let mut origins = layout.origin_chunks().filter(|(chunk, _)| tally.owned.contains(chunk));
        for chunk in tally.owned.clone() {
            let has_origins = tally.has_grown[chunk];
            let bits = if has_origins { origins.next().map(|(_, bits)| bits) } else { None };
            writer.push(&bits.unwrap_or_default(), tally.count(chunk), has_origins)?;
        }
        self.unsaved = Some(writer.finish(NEWEST)?);
        Ok(())
    }

    /// Loads the chunks from `first` on into `bits`, and adds the next layer to them.
    fn grow_stretch(
        &self,
        pass: Pass<'_>,
        first: usize,
        bits: &mut [u8],
        counts: &mut [u32],
        window: &mut [u8],
    ) -> Result<(), Limit> {
        let Pass { layout, tally, .. } = pass;
        let size = layout.chunk_bytes;
        let is_needed =
            |chunk: usize| layout.is_partial(tally.count(chunk)) || pass.sources(chunk).next().is_some();
        self.newest.load(pass, &self.folder, first, bits, is_needed)?;
        let mut is_source = vec![false; layout.chunks()];
        for source in (first..first + counts.len()).flat_map(|chunk| pass.sources(chunk)) {
            is_source[source] = true;
        }
        let mut bits: Vec<_> = bits.chunks_mut(size).collect();
        let mut end = 0;
        while let Some(start) = (end..is_source.len()).find(|&chunk| is_source[chunk]) {
            end = is_source.len().min(start + self.window);
            let window = &mut window[..(end - start) * size];
            self.newest.load(pass, &self.folder, start, window, |chunk| is_source[chunk])?;
            let source = |chunk: usize| {
                let is_here = (start..end).contains(&chunk) && is_source[chunk];
                is_here.then(|| &window[(chunk - start) * size..][..size])
            };
            pass.pull(Targets { first, bits: &mut bits, counts }, |_| None, source)?;
        }
        Ok(())
    }

    /// The files of an older layer. They may come from another number of processes, so the first
    /// lists them all.
    fn older_files(&self, layer: &StoredLayer, roles: [FileRole; 2]) -> Vec<FileRecord> {
        let parts = layer.parts.iter().filter(|_| self.rank == 0);
        parts.flat_map(|(_, files)| files.iter().zip(roles).map(|(file, role)| file.as_role(role))).collect()
    }
}

impl ChunkStorage for OnDisk {
    fn grow(&mut self, pass: Pass<'_>, counts: &mut [u32], _: &Team<'_>) -> Result<(), Limit> {
        let Pass { layout, tally, .. } = pass;
        let mut writer = LayerWriter::new(layout, &self.folder, self.folder.recycle()?);
        let [bits, window] = &mut *threads::lock(&self.buffers);
        for (first, counts) in tally.owned.clone().step_by(self.stretch).zip(counts.chunks_mut(self.stretch))
        {
            let bits = &mut bits[..counts.len() * layout.chunk_bytes];
            self.grow_stretch(pass, first, bits, counts, window)?;
            for (chunk, (bits, &count)) in (first..).zip(bits.chunks(layout.chunk_bytes).zip(&*counts)) {
                writer.push(bits, count, count > tally.count(chunk))?;
            }
        }
        self.unsaved = Some(writer.finish(NEWEST)?);
        Ok(())
    }

    fn end_layer(&mut self, _: Pass<'_>, _counts: &[u32], found_any: bool) {
        for file in self.unsaved.take_if(|_| !found_any).iter().flatten() {
            self.folder.release(file);
        }
    }

    fn visit_grown(&self, pass: Pass<'_>, visit: VisitChunk<'_>) -> Result<(), Limit> {
        let Pass { layout, tally, .. } = pass;
        let size = layout.chunk_bytes;
        let has_grown = |chunk: usize| tally.has_grown[chunk];
        let at_once = self.stretch.min(self.window);
        let [now, before] = &mut *threads::lock(&self.buffers);
        for first in tally.owned.clone().step_by(at_once) {
            let chunks = first..tally.owned.end.min(first + at_once);
            self.newest.load(pass, &self.folder, first, &mut now[..chunks.len() * size], has_grown)?;
            self.earlier.load(pass, &self.folder, first, &mut before[..chunks.len() * size], has_grown)?;
            for (chunk, (now, before)) in chunks.zip(now.chunks(size).zip(before.chunks(size))) {
                if has_grown(chunk) {
                    visit(chunk, now, before)?;
                }
            }
        }
        Ok(())
    }

    fn save(&mut self, _: Pass<'_>, _: &Folder) -> Result<Vec<FileRecord>, Limit> {
        Ok(match self.unsaved.take() {
            Some(unsaved) => [unsaved.into(), self.older_files(&self.newest, EARLIER)].concat(),
            None => {
                [self.older_files(&self.newest, NEWEST), self.older_files(&self.earlier, EARLIER)].concat()
            }
        })
    }

    fn saved(&mut self, pass: Pass<'_>, manifest: &Manifest) -> Result<(), Limit> {
        self.newest = StoredLayer::open(pass.layout, &self.folder, manifest, NEWEST)?;
        self.earlier = StoredLayer::open(pass.layout, &self.folder, manifest, EARLIER)?;
        Ok(())
    }
}
