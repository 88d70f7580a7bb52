//! The sweep's chunks in a work folder: for each process a file of bits and a file that indexes it.
//! Chunks that are empty or full take no room.

use std::ops::Range;
use std::sync::Mutex;

use super::Layout;
use crate::Limit;
use crate::runtime::budget::Budget;
use crate::runtime::threads;
use crate::search::workplace::{FileRecord, Folder, Manifest, Role};

/// Bytes of chunks in one read.
const PIECE_BYTES: usize = 1 << 20;
/// An index entry is a chunk's count, with this bit set if the last layer added to it.
const GROWN: u32 = 1 << 31;

pub(super) fn index_entry(count: u32, has_grown: bool) -> [u8; 4] {
    (count | if has_grown { GROWN } else { 0 }).to_le_bytes()
}

/// The states reached up to one layer.
#[derive(Default)]
pub(super) struct StoredLayer {
    pub counts: Vec<u32>,
    pub has_grown: Vec<bool>,
    /// For each chunk, how many before it in its part are stored.
    places: Vec<u32>,
    /// Each part's chunks and its two files.
    pub parts: Vec<(Range<usize>, [FileRecord; 2])>,
}

impl StoredLayer {
    pub const BYTES_PER_CHUNK: usize = 13;

    /// Reads the indexes. Without any, no state has been reached.
    pub fn open(
        layout: &Layout,
        folder: &Folder,
        manifest: &Manifest,
        [bits, index]: [Role; 2],
    ) -> Result<Self, Limit> {
        let mut shelf = Self::default();
        for (bits, index) in manifest.files(bits).zip(manifest.files(index)) {
            let (mut entries, first, mut stored) = (vec![0; index.bytes as usize], shelf.counts.len(), 0);
            folder.read_at(&index.name, 0, &mut entries)?;
            for entry in entries.as_chunks().0.iter().copied().map(u32::from_le_bytes) {
                shelf.counts.push(entry & !GROWN);
                shelf.has_grown.push(entry & GROWN != 0);
                shelf.places.push(stored);
                stored += u32::from(layout.is_partial(entry & !GROWN));
            }
            shelf.parts.push((first..shelf.counts.len(), [bits.clone(), index.clone()]));
        }
        shelf.counts.resize(layout.chunks(), 0);
        shelf.has_grown.resize(layout.chunks(), false);
        Ok(shelf)
    }

    /// Fills `buffer` with the chunks from `first` on; those that are not `wanted` perhaps not.
    pub fn load(
        &self,
        (layout, folder, budget): (&Layout, &Folder, &Budget),
        first: usize,
        buffer: &mut [u8],
        wanted: impl Fn(usize) -> bool + Sync,
    ) -> Result<(), Limit> {
        let per_piece = (PIECE_BYTES / layout.chunk_bytes).max(1);
        let ending = Mutex::new(Ok(()));
        threads::for_each(
            budget.threads(),
            buffer.chunks_mut(per_piece * layout.chunk_bytes).enumerate(),
            |(piece, buffer)| {
                let start = first + piece * per_piece;
                let chunks = start..start + buffer.len() / layout.chunk_bytes;
                let (Some(low), Some(high)) =
                    (chunks.clone().find(|&c| wanted(c)), chunks.clone().rfind(|&c| wanted(c)))
                else {
                    return;
                };
                let buffer = &mut buffer[(low - start) * layout.chunk_bytes..];
                if let Err(limit) =
                    budget.check().and_then(|()| self.load_piece(layout, folder, low..high + 1, buffer))
                {
                    *ending.lock().expect("no thread panicked") = Err(limit);
                }
            },
        );
        ending.into_inner().expect("no thread panicked")
    }

    fn load_piece(
        &self,
        layout: &Layout,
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
