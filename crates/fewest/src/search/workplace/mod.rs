//! A census past one process's memory: on disk, shared among several processes, or both.

mod job;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;

use crate::runtime::cluster::Cluster;
pub(crate) use crate::runtime::cluster::Team;
use crate::runtime::disk::{Disk, RealDisk};
pub(crate) use crate::runtime::folder::{Folder, NewFile};
pub(crate) use crate::runtime::manifest::{FileRecord, Manifest, Role};
use job::{Each, Job};

use crate::engine::sorted::{Packed, pack_all};
use crate::engine::sweep::Model;
use crate::runtime::budget::Budget;
use crate::search::wave::smallest;
use crate::{Census, Engine, Limit, Puzzle, Search, Slot, Structure};

/// Where a census may go beyond its own memory.
#[derive(Clone)]
pub struct Workplace<'a> {
    /// A folder for states and checkpoints, which every process must see. A census that finds its
    /// own work there goes on from it.
    pub folder: Option<PathBuf>,
    /// How many states the census will find, if that is known. A sweep that the disk cannot hold is
    /// then refused at once.
    pub states: Option<f64>,
    /// The processes that share the census. Each must make the same call, and gets the same result.
    pub cluster: Option<&'a dyn Cluster>,
    identity: Vec<u8>,
}

impl Workplace<'_> {
    /// No folder and no cluster yet. `identity` must differ whenever the puzzle's moves do: it is
    /// how another puzzle's folder is told from this one's.
    pub fn new(identity: impl Into<Vec<u8>>) -> Self {
        Self { folder: None, states: None, cluster: None, identity: identity.into() }
    }
}

/// A state as an engine holds it.
#[derive(Clone, Copy)]
pub(crate) enum Erased<'a> {
    Slots(&'a [Slot]),
    Packed(&'a [u8]),
}

/// One process's share of a census.
pub(crate) trait Share {
    fn engine(&self) -> Engine;
    /// This share's part of layer 0. Valid before the first advance.
    fn origins(&self) -> u64;
    /// Finds the next layer, and returns its size in all. An empty layer leaves the frontier as it was.
    fn advance(&mut self, team: &Team<'_>) -> Result<u64, Limit>;
    /// Makes this share durable, and lists the files that it needs: none, without a folder.
    fn save(&mut self) -> Result<Vec<FileRecord>, Limit> {
        Ok(Vec::new())
    }
    /// Learns what all the shares have saved.
    fn saved(&mut self, _manifest: &Manifest) -> Result<(), Limit> {
        Ok(())
    }
    fn visit_frontier(&mut self, visit: &mut dyn FnMut(Erased<'_>)) -> Result<(), Limit>;
}

pub(crate) fn census<P: Puzzle<State: Ord>>(
    search: &Search<'_, P>,
    place: &Workplace<'_>,
    deepest: usize,
) -> Census<P::State> {
    census_on(search, place, deepest, Arc::new(RealDisk))
}

fn census_on<P: Puzzle<State: Ord>>(
    search: &Search<'_, P>,
    place: &Workplace<'_>,
    deepest: usize,
    disk: Arc<dyn Disk>,
) -> Census<P::State> {
    let (puzzle, starts) = (search.puzzle, search.start_states());
    let Some(packing) = puzzle.packing() else {
        let limit = Some(Limit::Refused("a census beyond memory needs Puzzle::packing".to_owned()));
        return Census { layers: Vec::new(), limit, deepest: Vec::new(), engine: Engine::Sorted };
    };
    let view = if let Structure::Pieces(view) = puzzle.structure() { Some(view) } else { None };
    let select = |each: &mut Each<'_>| {
        let restore = |state: Erased<'_>| match state {
            Erased::Packed(key) => packing.unpack(key),
            Erased::Slots(slots) => view.expect("only the sweep has slots").write(slots),
        };
        pack_all(packing, &smallest(deepest, |visit| each(&mut |state| visit(restore(state)))))
    };
    let job = Job {
        packed: Packed::of(puzzle, packing, &starts),
        model: view.map(|view| Model::of(puzzle, view, &starts)),
        states: place.states,
        select: (deepest > 0).then_some(&select),
        team: Team::new(place.cluster),
        budget: Budget::start(&search.options),
    };
    job.census(place, disk).map(|key| packing.unpack(&key))
}
