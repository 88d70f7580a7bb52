//! Decides when a census is saved.

use std::sync::Arc;
use std::time::Instant;

use super::Running;
use crate::runtime::budget::Budget;
use crate::runtime::cluster::Team;
use crate::runtime::folder::Folder;
use crate::runtime::limit::Limit;
use crate::runtime::manifest::{Format, Manifest};
use crate::search::plan::cost::Counter;

/// Sorted runs are on the disk anyway, so up to this depth each of their layers is saved. Past it,
/// layers may be tiny.
const ALWAYS_SAVED: u64 = 1000;

pub(in crate::search) struct Checkpoints {
    pub folder: Arc<Folder>,
    /// The last checkpoint. It has no layers if there is none.
    pub manifest: Manifest,
    /// Every layer that is known, saved or not.
    layers: Vec<u64>,
    next_save: Instant,
}

pub(in crate::search) fn changed_meaning() -> Limit {
    let cause =
        "the work folder's layers are not those of this puzzle as it is now understood; use another folder";
    Limit::Refused(cause.to_owned())
}

impl Checkpoints {
    pub fn new(folder: Folder, manifest: Manifest) -> Self {
        Self {
            folder: Arc::new(folder),
            layers: manifest.layers.clone(),
            manifest,
            next_save: Instant::now(),
        }
    }

    /// Whether there is a checkpoint that `counter` can go on from.
    pub fn can_resume(&self, counter: Counter) -> bool {
        let suits = match self.manifest.format {
            Format::Sweep(_) => counter.is_sweep(),
            Format::Sorted => counter == Counter::Sorted,
            // A class is not one state, so the dense rank begins again.
            Format::Hashed if self.manifest.regrouped.is_some() => {
                !counter.is_sweep() && counter != Counter::Ranked
            }
            Format::Hashed | Format::Ranked | Format::Grid => !counter.is_sweep(),
        };
        suits && !self.manifest.layers.is_empty()
    }

    /// Learns that `running` has just found a layer of this size, which is 0 after the last.
    pub fn record<S>(
        &mut self,
        running: &mut Running<'_, S>,
        size: u64,
        team: &Team<'_>,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let depth = running.layers as usize - usize::from(size > 0);
        let is_repeat = depth < self.layers.len();
        if is_repeat && self.layers[depth] != size {
            return Err(changed_meaning());
        }
        if !is_repeat && size > 0 {
            self.layers.push(size);
        }
        let is_last = size == 0 || budget.allow_depth(running.layers).is_err();
        let must_save = match running.counter {
            // It reads each layer back from the folder.
            Counter::SweepOnDisk => true,
            Counter::Sorted if running.layers <= ALWAYS_SAVED => true,
            // A checkpoint that is further on must not be replaced.
            _ if running.layers < self.manifest.layers.len() as u64 => false,
            _ => is_last || team.sum((Instant::now() >= self.next_save).into())? > 0,
        };
        if must_save { self.save(running, size == 0, team) } else { Ok(()) }
    }

    fn save<S>(
        &mut self,
        running: &mut Running<'_, S>,
        is_complete: bool,
        team: &Team<'_>,
    ) -> Result<(), Limit> {
        let began = Instant::now();
        let checkpoint = running.engine.save(&self.folder)?;
        self.manifest.layers = self.layers[..running.layers as usize].to_vec();
        self.manifest.is_complete = is_complete;
        self.folder.commit(&mut self.manifest, &checkpoint, team)?;
        running.engine.saved(&self.manifest)?;
        self.next_save = Instant::now() + self.folder.time_between_saves(began.elapsed());
        Ok(())
    }
}
