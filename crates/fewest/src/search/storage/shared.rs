//! The site of a census that has a work folder or other processes.

use super::checkpoints::Checkpoints;
use super::launch::Launch;
use super::stored_states::StoredStates;
use crate::engine::external::census::{Beginning, Sorted};
use crate::engine::layered::Boxed;
use crate::engine::sweep::census::Sweep;
use crate::puzzle::definition::Puzzle;
use crate::puzzle::views::Packing;
use crate::runtime::cluster::Team;
use crate::runtime::limit::Limit;
use crate::runtime::manifest::Format;
use crate::search::plan::Counter;
use crate::search::site::{Alone, Running, Site};

pub(super) struct Shared<'t, 'a, P: Puzzle> {
    pub alone: &'t Alone<'a, P>,
    pub packing: &'a dyn Packing<P::State>,
    pub team: &'t Team<'t>,
    pub checkpoints: Option<&'t mut Checkpoints>,
}

impl<'a, P: Puzzle> Shared<'_, 'a, P> {
    /// The checkpoint, if `counter` can go on from it.
    fn usable_checkpoint(&self, counter: Counter) -> Option<&Checkpoints> {
        let checkpoints = self.checkpoints.as_deref().filter(|found| !found.manifest.layers.is_empty())?;
        let is_sweep = matches!(counter, Counter::Sweep | Counter::SweepOnDisk);
        let is_usable = match checkpoints.manifest.format {
            Format::Sweep(_) => is_sweep,
            Format::Sorted => counter == Counter::Sorted,
            // A class is not one state, so the dense rank begins again.
            Format::Hashed if self.alone.stickers.is_some() => !is_sweep && counter != Counter::Ranked,
            Format::Hashed | Format::Ranked | Format::Grid => !is_sweep,
        };
        is_usable.then_some(checkpoints)
    }

    fn sweep(&self, counter: Counter, found: Option<&Checkpoints>) -> Result<Boxed<'a, P::State>, Limit> {
        let Self { team, alone: Alone { budget, .. }, .. } = self;
        let layout = self.alone.layout()?;
        let sweep = match (counter, self.checkpoints.as_deref(), found) {
            (Counter::SweepOnDisk, Some(Checkpoints { folder, manifest, .. }), _) => {
                Sweep::on_disk(layout, folder, manifest, team, budget)?
            }
            (_, _, Some(Checkpoints { folder, manifest, .. })) => {
                Sweep::loaded(layout, folder, manifest, team, budget)?
            }
            _ => Sweep::in_memory(layout, team, budget)?,
        };
        Ok(self.alone.swept(sweep))
    }

    fn sorted(&self, beginning: &Beginning<'_, P::State>) -> Result<Boxed<'a, P::State>, Limit> {
        let folder = self.checkpoints.as_ref().map(|checkpoints| &checkpoints.folder);
        let Alone { puzzle, budget, .. } = self.alone;
        Ok(Box::new(Sorted::new(*puzzle, self.packing, beginning, folder, self.team, budget)?))
    }
}

impl<'a, P: Puzzle> Site<'a> for Shared<'_, 'a, P> {
    type State = P::State;

    fn with_team<T>(&self, work: impl FnOnce(&Team<'_>) -> T) -> T {
        work(self.team)
    }

    fn begin(&self, counter: Counter) -> Result<Running<'a, P::State>, Limit> {
        let found = self.usable_checkpoint(counter);
        let Alone { puzzle, budget, .. } = self.alone;
        let stored = found.map(|Checkpoints { folder, manifest, .. }| StoredStates {
            puzzle: *puzzle,
            folder,
            manifest,
            budget,
        });
        let engine = match (counter, &stored) {
            (Counter::Sweep | Counter::SweepOnDisk, _) => self.sweep(counter, found)?,
            _ if let Some(stickers) = &self.alone.stickers => {
                let folder = self.checkpoints.as_ref().map(|checkpoints| &checkpoints.folder);

                let launch = Launch { counter, stickers, folder, found, team: self.team, budget };
                stickers.ungrouped(*puzzle, launch.begin()?)
            }
            (Counter::Sorted, None) => self.sorted(&Beginning::Seeds(&self.alone.start_states()))?,
            (Counter::Sorted, Some(stored)) if stored.manifest.format == Format::Sorted => {
                self.sorted(&Beginning::Stored(stored.manifest))?
            }
            (Counter::Sorted, Some(stored)) => self.sorted(&Beginning::Seeds(stored))?,
            (_, Some(stored)) => self.alone.seeded(counter, stored)?,
            (_, None) => return self.alone.begin(counter),
        };
        Ok(Running { engine, counter, layers: found.map_or(0, |found| found.manifest.layers.len() as u64) })
    }

    fn record(&mut self, running: &mut Running<'a, P::State>, size: u64) -> Result<(), Limit> {
        match &mut self.checkpoints {
            Some(checkpoints) => checkpoints.record(running, size, self.team, &self.alone.budget),
            None => Ok(()),
        }
    }
}
