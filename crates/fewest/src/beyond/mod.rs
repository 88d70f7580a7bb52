//! A census past one process's memory: on disk, shared among several processes, or both.

mod disk;
mod folder;
mod manifest;
mod team;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use disk::{Disk, RealDisk};
pub(crate) use folder::{Folder, NewFile};
pub(crate) use manifest::{FileRecord, Manifest, Role};
pub use team::Cluster;
pub(crate) use team::Team;
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

use crate::sorted::Sorted;
use crate::sweep::{Layout, StoredSweep, Sweep};
use crate::watch::Watch;
use crate::wave::smallest;
use crate::{Census, Engine, Limit, Packing, Puzzle, Search, Structure};

/// Up to this depth every layer is saved. Past it layers may be tiny, and saving takes at most a
/// fifth of the time.
const ALWAYS_SAVED: usize = 1000;

/// Where a census may go beyond its own memory.
#[derive(Clone, Default)]
pub struct Workplace<'a> {
    /// A folder for states and checkpoints, which every process must see. A census that finds its
    /// own work there goes on from it.
    pub folder: Option<PathBuf>,
    /// Bytes that differ whenever the puzzle's moves do, so that another puzzle's folder is refused.
    pub identity: Vec<u8>,
    /// The processes that share the census. Each must make the same call, and gets the same result.
    pub cluster: Option<&'a dyn Cluster>,
}

/// One process's share of a census.
pub(crate) trait Share<S> {
    fn engine(&self) -> Engine;
    /// This share's part of layer 0. Valid before the first advance.
    fn origins(&self) -> u64;
    /// Finds the next layer, and returns its size in all. An empty layer leaves the frontier as it was.
    fn advance(&mut self, team: &Team<'_>) -> Result<u64, Limit>;
    /// Makes this share durable, and lists the files that it needs.
    fn save(&mut self) -> Result<Vec<FileRecord>, Limit>;
    /// Learns what all the shares have saved.
    fn saved(&mut self, _manifest: &Manifest) -> Result<(), Limit> {
        Ok(())
    }
    fn visit_frontier(&self, visit: &mut dyn FnMut(S)) -> Result<(), Limit>;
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
    let (team, watch) = (Team::new(place.cluster), Watch::start(&search.options));
    let packing = search.puzzle.packing().expect("a census beyond memory needs Puzzle::packing");
    let mut census = Census { layers: Vec::new(), limit: None, deepest: Vec::new(), engine: Engine::Sorted };
    let mut attempt = || {
        let starts = search.start_states();
        let digest = digest(&place.identity, packing, &starts);
        if team.gather(&digest.to_le_bytes())?.iter().any(|other| *other != digest.to_le_bytes()) {
            return Err(Limit::Refused("the processes were given different puzzles".to_owned()));
        }
        let opened = place
            .folder
            .as_ref()
            .map(|path| Folder::open(path, digest, Arc::clone(&disk), &team))
            .transpose()?;
        let (folder, manifest) = opened.map_or((None, None), |(folder, manifest)| (Some(folder), manifest));
        let job = Job {
            puzzle: search.puzzle,
            packing,
            starts,
            team: &team,
            watch: &watch,
            folder: folder.as_ref(),
        };
        let ending = job.run(manifest, deepest, &mut census);
        if let (Some(folder), Err(_)) = (&folder, &ending) {
            folder.discard_unsaved();
        }
        ending
    };
    if let Err(limit) = team.finish(attempt()) {
        (census.limit, census.deepest) = (Some(limit), Vec::new());
    }
    census
}

fn digest<S>(identity: &[u8], packing: &dyn Packing<S>, starts: &[S]) -> u128 {
    let (mut hasher, mut bytes) = (Xxh3::new(), vec![0; packing.width()]);
    hasher.update(&xxh3_128(identity).to_le_bytes());
    for start in starts {
        packing.pack(start, &mut bytes);
        hasher.update(&bytes);
    }
    hasher.digest128()
}

struct Job<'a, P: Puzzle> {
    puzzle: &'a P,
    packing: &'a dyn Packing<P::State>,
    starts: Vec<P::State>,
    team: &'a Team<'a>,
    watch: &'a Arc<Watch>,
    folder: Option<&'a Folder>,
}

impl<'a, P: Puzzle<State: Ord>> Job<'a, P> {
    fn run(
        &self,
        found: Option<Manifest>,
        deepest: usize,
        census: &mut Census<P::State>,
    ) -> Result<(), Limit> {
        let wanted =
            self.watch.options.max_depth.map_or(usize::MAX, |depth| (depth as usize).saturating_add(1));
        if let Some(found) = &found {
            census.layers = found.layers.iter().copied().take(wanted).collect();
            census.engine = if found.layout.is_some() {
                Engine::Sweep(Layout::<()>::simd_for(self.watch))
            } else {
                Engine::Sorted
            };
            census.limit = (found.layers.len() >= wanted).then_some(Limit::Depth);
            if found.layers.len() > wanted && deepest > 0 {
                return Err(Limit::Refused(
                    "the work folder has gone past that depth, and no longer holds its states".to_owned(),
                ));
            }
            if (found.is_complete || census.limit.is_some()) && deepest == 0 {
                return Ok(());
            }
        }
        let (mut share, layout) = self.begin(found.as_ref())?;
        census.engine = share.engine();
        let mut manifest = found.unwrap_or(Manifest { layout, ..Manifest::default() });
        let mut saver = Saver { last_took: Duration::ZERO, last_ended: Instant::now() };
        let mut visited = manifest.layers.iter().sum();
        while !manifest.is_complete && manifest.layers.len() < wanted {
            let size = if manifest.layers.is_empty() {
                self.team.sum(share.origins())?
            } else {
                share.advance(self.team)?
            };
            manifest.is_complete = size == 0;
            manifest.layers.extend((size > 0).then_some(size));
            let must_save = manifest.is_complete
                || manifest.layers.len() <= ALWAYS_SAVED
                || manifest.layers.len() == wanted;
            if let Some(folder) = self.folder
                && (must_save || layout.is_some() || self.team.sum(saver.is_due().into())? > 0)
            {
                saver.save(folder, share.as_mut(), &mut manifest, self.team)?;
            }
            if size > 0 {
                census.layers.push(size);
                visited += size;
                self.watch.report(census.engine, census.layers.len() as u64 - 1, visited);
            }
        }
        census.limit = (manifest.layers.len() >= wanted).then_some(Limit::Depth);
        if deepest > 0 {
            census.deepest = self.deepest(share.as_ref(), deepest)?;
        }
        Ok(())
    }

    /// The sweep where the puzzle and the memory allow it, and else sorted runs. A folder keeps the
    /// engine that began it.
    #[allow(clippy::type_complexity, reason = "it is only returned")]
    fn begin(&self, found: Option<&Manifest>) -> Result<(Box<dyn Share<P::State> + 'a>, Option<u64>), Limit> {
        let (puzzle, watch) = (self.puzzle, self.watch);
        let layout = match puzzle.structure() {
            Structure::Pieces(view) if found.is_none_or(|found| found.layout.is_some()) => {
                if let (Some(folder), Some(size), None, None) =
                    (self.folder, puzzle.size(), found, watch.options.max_depth)
                {
                    folder.require_space((size / 8.0) as u64)?;
                }
                match Layout::new(puzzle, view, &self.starts, watch) {
                    Err(Limit::Memory { .. }) if found.is_none() => None,
                    layout => Some(layout?),
                }
            }
            _ => None,
        };
        let all_have_one = self.team.sum(layout.is_none().into())? == 0;
        let layout = layout.filter(|_| all_have_one);
        let digest = layout.as_ref().map(|layout| layout.digest(self.packing));
        if found.is_some_and(|found| found.layout != digest) {
            return Err(Limit::Refused(
                "the work folder lays out its states in a way that this puzzle does not".to_owned(),
            ));
        }
        let share: Box<dyn Share<P::State>> = match (layout, self.folder) {
            (Some(layout), Some(folder)) => {
                Box::new(StoredSweep::new(layout, folder, found, self.team, watch)?)
            }
            (Some(layout), None) => Box::new(Sweep::with_share(layout, self.team, watch)?),
            (None, folder) => {
                Box::new(Sorted::new(puzzle, self.packing, &self.starts, folder, found, self.team, watch)?)
            }
        };
        Ok((share, digest))
    }

    fn deepest(&self, share: &dyn Share<P::State>, count: usize) -> Result<Vec<P::State>, Limit> {
        let (width, mut ending) = (self.packing.width(), Ok(()));
        let own = smallest(count, |visit| ending = share.visit_frontier(visit));
        ending?;
        let mut packed = vec![0; own.len() * width];
        own.iter().zip(packed.chunks_mut(width)).for_each(|(state, bytes)| self.packing.pack(state, bytes));
        let all = self.team.gather(&packed)?.concat();
        Ok(smallest(count, |visit| all.chunks(width).for_each(|bytes| visit(self.packing.unpack(bytes)))))
    }
}

struct Saver {
    last_took: Duration,
    last_ended: Instant,
}

impl Saver {
    fn is_due(&self) -> bool {
        self.last_ended.elapsed() >= 4 * self.last_took
    }

    fn save<S>(
        &mut self,
        folder: &Folder,
        share: &mut dyn Share<S>,
        manifest: &mut Manifest,
        team: &Team<'_>,
    ) -> Result<(), Limit> {
        let began = Instant::now();
        folder.commit(manifest, &share.save()?, team)?;
        share.saved(manifest)?;
        (self.last_took, self.last_ended) = (began.elapsed(), Instant::now());
        Ok(())
    }
}
