//! The sweep's chunks in a work folder: for each process a file of bits and a file that indexes it.
//! Chunks that are empty or full take no room.

use std::ops::Range;

use super::layout::ChunkLayout;
use super::pass::{Pass, PassTotals};
use crate::runtime::folder::{Folder, NewFile};
use crate::runtime::limit::Limit;
use crate::runtime::manifest::{FileRecord, FileRole, Manifest};
use crate::runtime::threads;

pub(super) const NEWEST: [FileRole; 2] = [FileRole::Bits, FileRole::Index];
pub(super) const EARLIER: [FileRole; 2] = [FileRole::EarlierBits, FileRole::EarlierIndex];

/// Bytes of chunks in one read.
const PIECE_BYTES: usize = 1 << 20;
/// An index entry is a chunk's count, with this bit set if the last layer added to it.
const GROWN: u32 = 1 << 31;

/// Smaller chunks than this are gathered into one write.
const LEAST_WRITE: usize = 128 << 10;

/// Writes one process's chunks, in order.
pub(super) struct LayerWriter<'a> {
    layout: &'a ChunkLayout,
    folder: &'a Folder,
    bits: NewFile<'a>,
    pending: Vec<u8>,
    index: Vec<u32>,
}

impl<'a> LayerWriter<'a> {
    pub fn new(layout: &'a ChunkLayout, folder: &'a Folder, bits: NewFile<'a>) -> Self {
        Self { layout, folder, bits, pending: Vec::new(), index: Vec::new() }
    }

    pub fn push(&mut self, bits: &[u8], count: u32, has_grown: bool) -> Result<(), Limit> {
        self.index.push(count | if has_grown { GROWN } else { 0 });
        if !self.layout.is_partial(count) {
            return Ok(());
        }
        if bits.len() >= LEAST_WRITE {
            self.bits.write(bits)?;
        } else {
            self.pending.extend_from_slice(bits);
        }
        if self.pending.len() >= LEAST_WRITE {
            self.bits.write(&self.pending)?;
            self.pending.clear();
        }
        self.bits.sync_soon()
    }

    pub fn finish(mut self, [bits, index]: [FileRole; 2]) -> Result<[FileRecord; 2], Limit> {
        self.bits.write(&self.pending)?;
        let bits = self.bits.finish(bits, true)?;
        let encode = |entry: u32, bytes: &mut [u8]| bytes.copy_from_slice(&entry.to_le_bytes());
        Ok([bits, self.folder.write_items(index, size_of::<u32>(), self.index.into_iter(), encode)?])
    }
}

/// The states reached up to one layer.
#[derive(Default)]
pub(super) struct StoredLayer {
    counts: Vec<u32>,
    has_grown: Vec<bool>,
    /// For each chunk, how many before it in its part are stored.
    places: Vec<u32>,
    /// Each part's chunks and its two files.
    pub parts: Vec<(Range<usize>, [FileRecord; 2])>,
}

impl StoredLayer {
    pub const BYTES_PER_CHUNK: usize = 13;

    /// Reads the indexes. Without any, no state has been reached.
    pub fn open(
        layout: &ChunkLayout,
        folder: &Folder,
        manifest: &Manifest,
        [bits, index]: [FileRole; 2],
    ) -> Result<Self, Limit> {
        let mut layer = Self::default();
        for (bits, index) in manifest.files(bits).zip(manifest.files(index)) {
            let first = layer.counts.len();
            let mut stored = 0;
            folder.read_items(index, size_of::<u32>(), &mut |bytes| {
                let entry = u32::from_le_bytes(bytes.try_into().expect("an entry has four bytes"));
                layer.counts.push(entry & !GROWN);
                layer.has_grown.push(entry & GROWN != 0);
                layer.places.push(stored);
                stored += u32::from(layout.is_partial(entry & !GROWN));
                Ok(())
            })?;
            layer.parts.push((first..layer.counts.len(), [bits.clone(), index.clone()]));
        }
        layer.counts.resize(layout.chunks(), 0);
        layer.has_grown.resize(layout.chunks(), false);
        Ok(layer)
    }

    pub fn into_tally(self, owned: Range<usize>) -> PassTotals {
        PassTotals { counts: self.counts[owned.clone()].to_vec(), has_grown: self.has_grown, owned }
    }

    /// Fills `buffer` with the chunks from `first` on; those that are not `wanted` perhaps not.
    pub fn load(
        &self,
        pass: Pass<'_>,
        folder: &Folder,
        first: usize,
        buffer: &mut [u8],
        wanted: impl Fn(usize) -> bool + Sync,
    ) -> Result<(), Limit> {
        let Pass { layout, budget, .. } = pass;
        let size = layout.chunk_bytes;
        let per_piece = (PIECE_BYTES / size).max(1);
        let pieces = buffer.chunks_mut(per_piece * size).zip((first..).step_by(per_piece));
        threads::try_for_each(budget.threads(), pieces, |(buffer, start)| {
            let mut chunks = (start..start + buffer.len() / size).filter(|&chunk| wanted(chunk));
            let Some(low) = chunks.next() else { return Ok(()) };
            let high = chunks.next_back().unwrap_or(low);
            let buffer = &mut buffer[(low - start) * size..];
            budget.check()?;
            self.load_piece(layout, folder, low..high + 1, buffer)
        })
    }

    fn load_piece(
        &self,
        layout: &ChunkLayout,
        folder: &Folder,
        chunks: Range<usize>,
        buffer: &mut [u8],
    ) -> Result<(), Limit> {
        let size = layout.chunk_bytes;
        let mut stored = 0;
        for (part, [bits, _]) in
            self.parts.iter().filter(|(part, _)| part.start < chunks.end && chunks.start < part.end)
        {
            let shared = part.start.max(chunks.start)..part.end.min(chunks.end);
            let count = self.counts[shared.clone()].iter().filter(|&&count| layout.is_partial(count)).count();
            if count > 0 {
                folder.read_at(
                    &bits.name,
                    self.places[shared.start] as u64 * size as u64,
                    &mut buffer[stored * size..][..count * size],
                )?;
                stored += count;
            }
        }
        // Spread the stored chunks out to their places, last first.
        for (at, &count) in self.counts[chunks].iter().enumerate().rev() {
            if layout.is_partial(count) {
                stored -= 1;
                if stored < at {
                    buffer.copy_within(stored * size..(stored + 1) * size, at * size);
                }
            } else {
                layout.fill(&mut buffer[at * size..][..size], count > 0);
            }
        }
        Ok(())
    }
}
