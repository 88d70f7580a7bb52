//! The sweep as an engine: a layout, a tally, and some storage.

use std::sync::Arc;

use super::in_memory::InMemory;
use super::layout::{ChunkLayout, VisitSlots};
#[cfg(feature = "disk")]
use super::on_disk::OnDisk;
use super::pass::{Pass, PassTotals};
use super::storage::ChunkStorage;
#[cfg(feature = "disk")]
use super::stored_layer::{NEWEST, StoredLayer};
use crate::engine::layered::{Layered, TryVisit};
use crate::puzzle::views::Slot;
use crate::runtime::budget::{Budget, Lease};
use crate::runtime::cluster::Team;
use crate::runtime::limit::Limit;
use crate::runtime::progress::Engine;
#[cfg(feature = "disk")]
use crate::runtime::{
    folder::Folder,
    manifest::{Checkpoint, Format, Manifest},
};

/// A chunk's count before and during a layer, and whether it has grown, here and as a message.
const TALLY_BYTES: usize = 2 * size_of::<u32>() + 2 * size_of::<bool>();

/// It knows no type of state, so that it is compiled once and not for each puzzle.
pub(crate) struct Sweep {
    layout: ChunkLayout,
    tally: PassTotals,
    storage: Box<dyn ChunkStorage>,
    lease: Lease,
}

impl Sweep {
    /// Begins at the starts.
    pub fn in_memory(layout: ChunkLayout, team: &Team<'_>, budget: &Arc<Budget>) -> Result<Self, Limit> {
        let lease = lease_tally(&layout, budget)?;
        let mut storage = InMemory::new(&layout, team, budget)?;
        let tally = PassTotals::of_origins(&layout, team.part(layout.chunks(), team.rank));
        storage.enter_origins(&layout, &tally);
        Ok(Self { layout, tally, storage: Box::new(storage), lease })
    }

    /// Goes on from a sweep that `found` names, with this layout.
    #[cfg(feature = "disk")]
    pub fn loaded(
        layout: ChunkLayout,
        folder: &Folder,
        found: &Manifest,
        team: &Team<'_>,
        budget: &Arc<Budget>,
    ) -> Result<Self, Limit> {
        let lease = lease_tally(&layout, budget)?;
        let mut storage = InMemory::new(&layout, team, budget)?;
        let tally = stored_tally(&layout, folder, found, team)?;
        storage.load(Pass { layout: &layout, tally: &tally, budget }, folder, found)?;
        Ok(Self { layout, tally, storage: Box::new(storage), lease })
    }

    /// Goes on from `found` if that is a sweep, with this layout, and else begins at the starts. It
    /// must be saved after every layer.
    #[cfg(feature = "disk")]
    pub fn on_disk(
        layout: ChunkLayout,
        folder: &Arc<Folder>,
        found: &Manifest,
        team: &Team<'_>,
        budget: &Arc<Budget>,
    ) -> Result<Self, Limit> {
        let lease = lease_tally(&layout, budget)?;
        let mut storage = OnDisk::new(&layout, folder, found, team, budget)?;
        let tally;
        if let Format::Sweep(_) = found.format {
            tally = stored_tally(&layout, folder, found, team)?;
            storage.saved(Pass { layout: &layout, tally: &tally, budget }, found)?;
        } else {
            tally = PassTotals::of_origins(&layout, team.part(layout.chunks(), team.rank));
            storage.write_origins(&layout, &tally)?;
        }
        Ok(Self { layout, tally, storage: Box::new(storage), lease })
    }

    /// The engine for the states that `write` makes of slots.
    pub fn of<S>(self, write: impl Fn(&[Slot]) -> S + Send) -> impl Layered<S> {
        SweepOf { sweep: self, write }
    }

    fn advance(&mut self, team: &Team<'_>) -> Result<u64, Limit> {
        let pass = Pass { layout: &self.layout, tally: &self.tally, budget: &self.lease.budget };
        let mut counts = self.tally.counts.clone();
        self.storage.grow(pass, &mut counts, team)?;
        let gains = || counts.iter().zip(&pass.tally.counts).map(|(now, before)| now - before);
        let states = gains()
            .zip(pass.tally.owned.clone())
            .map(|(gain, chunk)| u64::from(gain) * self.layout.weight(chunk));
        let found = team.sum(states.sum())?;
        self.storage.end_layer(pass, &counts, found > 0);
        if found > 0 {
            let own: Vec<_> = gains().map(|gain| u8::from(gain > 0)).collect();
            for (has_grown, byte) in
                self.tally.has_grown.iter_mut().zip(team.gather(&own)?.into_iter().flatten())
            {
                *has_grown = byte != 0;
            }
            self.tally.counts = counts;
        }
        Ok(found)
    }

    fn visit_frontier(&self, visit: VisitSlots<'_>) -> Result<(), Limit> {
        let pass = Pass { layout: &self.layout, tally: &self.tally, budget: &self.lease.budget };
        self.storage
            .visit_grown(pass, &mut |chunk, now, before| self.layout.visit_new(chunk, now, before, visit))
    }
}

fn lease_tally(layout: &ChunkLayout, budget: &Arc<Budget>) -> Result<Lease, Limit> {
    let mut lease = Lease::new(budget);
    lease.grow((layout.chunks() * TALLY_BYTES) as u64)?;
    Ok(lease)
}

#[cfg(feature = "disk")]
fn stored_tally(
    layout: &ChunkLayout,
    folder: &Folder,
    found: &Manifest,
    team: &Team<'_>,
) -> Result<PassTotals, Limit> {
    if found.format != Format::Sweep(layout.digest()) {
        return Err(Limit::Refused(
            "the work folder lays out its states in a way that this puzzle does not".to_owned(),
        ));
    }
    Ok(StoredLayer::open(layout, folder, found, NEWEST)?.into_tally(team.part(layout.chunks(), team.rank)))
}

struct SweepOf<W> {
    sweep: Sweep,
    write: W,
}

impl<S, W: Fn(&[Slot]) -> S + Send> Layered<S> for SweepOf<W> {
    fn engine(&self) -> Engine {
        Engine::Sweep(self.sweep.layout.simd)
    }

    fn origins(&self) -> u64 {
        self.sweep.tally.counts.iter().copied().map(u64::from).sum()
    }

    fn advance(&mut self, team: &Team<'_>) -> Result<u64, Limit> {
        self.sweep.advance(team)
    }

    fn visit_frontier(&self, visit: TryVisit<'_, S>) -> Result<(), Limit> {
        self.sweep.visit_frontier(&mut |slots| visit((self.write)(slots)))
    }

    #[cfg(feature = "disk")]
    fn save(&mut self, folder: &Folder) -> Result<Checkpoint, Limit> {
        let Sweep { layout, tally, storage, lease } = &mut self.sweep;
        let files = storage.save(Pass { layout, tally, budget: &lease.budget }, folder)?;
        Ok(Checkpoint { format: Format::Sweep(layout.digest()), files })
    }

    #[cfg(feature = "disk")]
    fn saved(&mut self, manifest: &Manifest) -> Result<(), Limit> {
        let Sweep { layout, tally, storage, lease } = &mut self.sweep;
        storage.saved(Pass { layout, tally, budget: &lease.budget }, manifest)
    }
}
