//! Runs one process's part of a census, from its work folder if there is one.

use std::sync::Arc;
use std::time::{Duration, Instant};

use xxhash_rust::xxh3::xxh3_128;

use super::{Erased, Folder, Manifest, Share, Team, Workplace};
use crate::engine::sorted::{Packed, Sorted};
use crate::engine::sweep::{Layout, Model, StoredSweep, Sweep};
use crate::runtime::budget::Budget;
use crate::runtime::disk::Disk;
use crate::{Census, Engine, Limit};

/// Up to this depth every layer is saved. Past it layers may be tiny, and saving takes at most a
/// fifth of the time.
const ALWAYS_SAVED: usize = 1000;

/// Visits some states.
pub(super) type Each<'a> = dyn FnMut(&mut dyn FnMut(Erased<'_>)) + 'a;
/// Packs those of some states that are to be reported as the deepest.
type Select<'a> = &'a dyn Fn(&mut Each<'_>) -> Vec<u8>;

pub(super) struct Job<'a> {
    pub packed: Packed<'a>,
    pub model: Option<Model<'a>>,
    pub states: Option<f64>,
    pub select: Option<Select<'a>>,
    pub team: Team<'a>,
    pub budget: Arc<Budget>,
}

impl Job<'_> {
    pub fn census(&self, place: &Workplace<'_>, disk: Arc<dyn Disk>) -> Census<Vec<u8>> {
        let engine = self.engine(self.model.is_some());
        let mut census = Census { layers: Vec::new(), limit: None, deepest: Vec::new(), engine };
        let digest = xxh3_128(
            &[&place.identity, &self.packed.starts].map(|part| xxh3_128(part).to_le_bytes()).concat(),
        );
        let ending = self.team.gather(&digest.to_le_bytes()).and_then(|digests| {
            if digests.iter().any(|other| *other != digest.to_le_bytes()) {
                return Err(Limit::Refused("the processes were given different puzzles".to_owned()));
            }
            let Some(path) = &place.folder else { return self.run(None, None, &mut census) };
            let (folder, found) = Folder::open(path, digest, disk, &self.team)?;
            let ending = self.run(Some(&folder), found, &mut census);
            folder.discard_unsaved();
            ending
        });
        if let Err(limit) = self.team.finish(ending) {
            (census.limit, census.deepest) = (Some(limit), Vec::new());
        }
        census
    }

    fn engine(&self, is_sweep: bool) -> Engine {
        if is_sweep { Engine::Sweep(Layout::simd_for(&self.budget)) } else { Engine::Sorted }
    }

    fn run(
        &self,
        folder: Option<&Folder>,
        found: Option<Manifest>,
        census: &mut Census<Vec<u8>>,
    ) -> Result<(), Limit> {
        let wanted =
            self.budget.options.max_depth.map_or(usize::MAX, |depth| (depth as usize).saturating_add(1));
        if let Some(found) = &found {
            census.layers = found.layers.iter().copied().take(wanted).collect();
            census.engine = self.engine(found.layout.is_some());
            census.limit = (found.layers.len() >= wanted).then_some(Limit::Depth);
            if found.layers.len() > wanted && self.select.is_some() {
                return Err(Limit::Refused(
                    "the work folder has gone past that depth, and no longer holds its states".to_owned(),
                ));
            }
            if (found.is_complete || census.limit.is_some()) && self.select.is_none() {
                return Ok(());
            }
        }
        let (mut share, layout) = self.begin(folder, found.as_ref())?;
        census.engine = share.engine();
        let mut manifest = found.unwrap_or(Manifest { layout, ..Manifest::default() });
        let mut saver = Saver { last_took: Duration::ZERO, last_ended: Instant::now() };
        let mut visited = manifest.layers.iter().sum();
        while !manifest.is_complete && manifest.layers.len() < wanted {
            let size = if manifest.layers.is_empty() {
                self.team.sum(share.origins())?
            } else {
                share.advance(&self.team)?
            };
            manifest.is_complete = size == 0;
            manifest.layers.extend((size > 0).then_some(size));
            let must_save = manifest.is_complete
                || manifest.layers.len() <= ALWAYS_SAVED
                || manifest.layers.len() == wanted;
            if let Some(folder) = folder
                && (must_save || layout.is_some() || self.team.sum(saver.is_due().into())? > 0)
            {
                saver.save(folder, share.as_mut(), &mut manifest, &self.team)?;
            }
            if size > 0 {
                census.layers.push(size);
                visited += size;
                self.budget.report(census.engine, census.layers.len() as u64 - 1, visited);
            }
        }
        census.limit = (manifest.layers.len() >= wanted).then_some(Limit::Depth);
        if let Some(select) = self.select {
            let mut ending = Ok(());
            let own = select(&mut |visit| ending = share.visit_frontier(visit));
            let all = ending.and_then(|()| self.team.gather(&own))?.concat();
            let chosen =
                select(&mut |visit| all.chunks(self.packed.width).map(Erased::Packed).for_each(visit));
            census.deepest = chosen.chunks(self.packed.width).map(<[u8]>::to_vec).collect();
        }
        Ok(())
    }

    /// The sweep where the puzzle and the memory allow it, and else sorted runs. A folder keeps the
    /// engine that began it.
    fn begin<'s>(
        &'s self,
        folder: Option<&'s Folder>,
        found: Option<&Manifest>,
    ) -> Result<(Box<dyn Share + 's>, Option<u64>), Limit> {
        let budget = &self.budget;
        let layout = match &self.model {
            Some(model) if found.is_none_or(|found| found.layout.is_some()) => {
                if let (Some(folder), Some(size), None, None) =
                    (folder, self.states, found, budget.options.max_depth)
                {
                    folder.require_space((size / 8.0) as u64)?;
                }
                match Layout::new(model, budget) {
                    Err(Limit::Memory { .. }) if found.is_none() => None,
                    layout => Some(layout?),
                }
            }
            _ => None,
        };
        let all_have_one = self.team.sum(layout.is_none().into())? == 0;
        let layout = layout.filter(|_| all_have_one);
        let digest = layout.as_ref().map(Layout::digest);
        if found.is_some_and(|found| found.layout != digest) {
            return Err(Limit::Refused(
                "the work folder lays out its states in a way that this puzzle does not".to_owned(),
            ));
        }
        let share: Box<dyn Share> = match (layout, folder) {
            (Some(layout), Some(folder)) => {
                Box::new(StoredSweep::new(layout, folder, found, &self.team, budget)?)
            }
            (Some(layout), None) => Box::new(Sweep::with_share(layout, &self.team, budget)?),
            (None, folder) => Box::new(Sorted::new(&self.packed, folder, found, &self.team, budget)?),
        };
        Ok((share, digest))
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

    fn save(
        &mut self,
        folder: &Folder,
        share: &mut dyn Share,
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
