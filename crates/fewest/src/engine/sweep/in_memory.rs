//! Chunks in the memory of one process or of several. Each has two copies: the states reached so
//! far, and those reached before it last grew.

use std::sync::Arc;

use super::aligned::Aligned;
use super::exchange::Exchange;
use super::layout::ChunkLayout;
use super::pass::{Pass, PassTotals, Targets};
use super::storage::{ChunkStorage, VisitChunk};
#[cfg(feature = "disk")]
use super::stored_layer::{EARLIER, LayerWriter, NEWEST, StoredLayer};
use crate::runtime::budget::{Budget, Lease};
use crate::runtime::cluster::Team;
use crate::runtime::limit::Limit;
#[cfg(feature = "disk")]
use crate::runtime::{
    folder::Folder,
    manifest::{FileRecord, Manifest},
};

pub(super) struct InMemory {
    chunk_bytes: usize,
    copies: [Aligned; 2],
    /// For each chunk, whether its second copy is the newer.
    is_flipped: Vec<bool>,
    exchange: Exchange,
    _lease: Lease,
}

impl InMemory {
    /// With no state reached yet.
    pub fn new(layout: &ChunkLayout, team: &Team<'_>, budget: &Arc<Budget>) -> Result<Self, Limit> {
        let chunks = team.part(layout.chunks(), team.rank).len();
        let bytes = chunks.saturating_mul(layout.chunk_bytes);
        let mut lease = Lease::new(budget);
        // A pass holds a slice of each copy.
        lease.grow((chunks * (2 * size_of::<&[u8]>() + size_of::<bool>())) as u64)?;
        budget.require((bytes as u64).saturating_mul(2))?;
        Ok(Self {
            chunk_bytes: layout.chunk_bytes,
            copies: [Aligned::new(bytes, &mut lease)?, Aligned::new(bytes, &mut lease)?],
            is_flipped: vec![false; chunks],
            exchange: Exchange::new(layout, team, &mut lease)?,
            _lease: lease,
        })
    }

    pub fn enter_origins(&mut self, layout: &ChunkLayout, tally: &PassTotals) {
        for (chunk, bits) in layout.origin_chunks().filter(|(chunk, _)| tally.owned.contains(chunk)) {
            self.copies[0][(chunk - tally.owned.start) * self.chunk_bytes..][..bits.len()]
                .copy_from_slice(&bits);
        }
    }

    #[cfg(feature = "disk")]
    pub fn load(&mut self, pass: Pass<'_>, folder: &Folder, manifest: &Manifest) -> Result<(), Limit> {
        let Pass { layout, tally, .. } = pass;
        let [newer, older] = &mut self.copies;
        let newest = StoredLayer::open(layout, folder, manifest, NEWEST)?;
        newest.load(pass, folder, tally.owned.start, newer, |chunk| tally.count(chunk) > 0)?;
        let earlier = StoredLayer::open(layout, folder, manifest, EARLIER)?;
        earlier.load(pass, folder, tally.owned.start, older, |chunk| tally.has_grown[chunk])
    }

    /// The newer and the older copy of this process's chunk at this index.
    fn copies_at(&self, index: usize) -> [&[u8]; 2] {
        let [first, second] =
            self.copies.each_ref().map(|copy| &copy[index * self.chunk_bytes..][..self.chunk_bytes]);
        if self.is_flipped[index] { [second, first] } else { [first, second] }
    }
}

impl ChunkStorage for InMemory {
    fn grow(&mut self, pass: Pass<'_>, counts: &mut [u32], team: &Team<'_>) -> Result<(), Limit> {
        let PassTotals { owned, has_grown, .. } = pass.tally;
        let [first, second] = self.copies.each_mut().map(|copy| copy.chunks_mut(self.chunk_bytes));
        let pairs = first.zip(second).zip(&self.is_flipped);
        let (reached, mut spares): (Vec<&[u8]>, Vec<&mut [u8]>) = pairs
            .map(
                |((first, second), &is_flipped)| {
                    if is_flipped { (&*second, first) } else { (&*first, second) }
                },
            )
            .unzip();
        let own = |chunk: usize| reached.get(chunk.wrapping_sub(owned.start)).copied();
        for round in self.exchange.rounds(owned.len()) {
            let chunks = owned.start + round.start..owned.start + round.end;
            let foreign =
                chunks.clone().flat_map(|chunk| pass.sources(chunk)).filter(|source| !owned.contains(source));
            self.exchange.fetch(team, foreign, |chunk| reached[chunk - owned.start])?;
            let exchange = &self.exchange;
            let source = |chunk: usize| {
                has_grown[chunk].then(|| own(chunk).unwrap_or_else(|| exchange.fetched(chunk)))
            };
            let targets =
                Targets { first: chunks.start, bits: &mut spares[round.clone()], counts: &mut counts[round] };
            pass.pull(targets, own, source)?;
        }
        Ok(())
    }

    fn end_layer(&mut self, pass: Pass<'_>, counts: &[u32], _found_any: bool) {
        for (is_flipped, (now, before)) in
            self.is_flipped.iter_mut().zip(counts.iter().zip(&pass.tally.counts))
        {
            *is_flipped ^= now > before;
        }
    }

    fn visit_grown(&self, pass: Pass<'_>, visit: VisitChunk<'_>) -> Result<(), Limit> {
        for (index, chunk) in pass.tally.owned.clone().enumerate() {
            if pass.tally.has_grown[chunk] {
                let [now, before] = self.copies_at(index);
                visit(chunk, now, before)?;
            }
        }
        Ok(())
    }

    #[cfg(feature = "disk")]
    fn save(&mut self, pass: Pass<'_>, folder: &Folder) -> Result<Vec<FileRecord>, Limit> {
        let Pass { layout, tally, budget } = pass;
        let mut newest = LayerWriter::new(layout, folder, folder.recycle()?);
        let mut earlier = LayerWriter::new(layout, folder, folder.create()?);
        for (index, chunk) in tally.owned.clone().enumerate() {
            budget.check()?;
            let [now, before] = self.copies_at(index);
            let has_grown = tally.has_grown[chunk];
            newest.push(now, tally.count(chunk), has_grown)?;
            // The layer before is read only where it differs.
            earlier.push(before, if has_grown { layout.count(before) } else { 0 }, false)?;
        }
        Ok([newest.finish(NEWEST)?, earlier.finish(EARLIER)?].concat())
    }
}
