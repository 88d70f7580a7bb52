//! Where a census keeps its states: in one process's memory, or also in a folder and in other processes.

use std::sync::Arc;

use super::Running;
#[cfg(feature = "disk")]
use super::{checkpoints::Checkpoints, stored_states::StoredStates};
use crate::engine::bfs::layers::Hashed;
#[cfg(feature = "disk")]
use crate::engine::external::census::{Beginning, Sorted};
use crate::engine::layered::{AnyLayered, Seeds};
use crate::engine::sweep::census::Sweep;
use crate::engine::sweep::layout::ChunkLayout;
use crate::puzzle::definition::Puzzle;
use crate::runtime::budget::Budget;
use crate::runtime::cluster::Team;
use crate::runtime::limit::Limit;
#[cfg(feature = "disk")]
use crate::runtime::manifest::Format;
use crate::search::plan::cost::Counter;

pub(in crate::search) struct Storage<'t> {
    pub team: &'t Team<'t>,
    #[cfg(feature = "disk")]
    pub checkpoints: Option<&'t mut Checkpoints>,
}

/// Where one engine is to begin.
pub(super) struct Origin<'t> {
    pub counter: Counter,
    pub budget: &'t Arc<Budget>,
    team: &'t Team<'t>,
    /// The work folder, and the same again if the engine can go on from its checkpoint.
    #[cfg(feature = "disk")]
    checkpoints: Option<&'t Checkpoints>,
    #[cfg(feature = "disk")]
    pub resumed: Option<&'t Checkpoints>,
}

impl<'t> Storage<'t> {
    /// With no folder.
    #[inline]
    pub fn in_memory(team: &'t Team<'t>) -> Self {
        Self {
            team,
            #[cfg(feature = "disk")]
            checkpoints: None,
        }
    }

    pub(super) fn origin_for<'o>(&'o self, counter: Counter, budget: &'o Arc<Budget>) -> Origin<'o> {
        Origin {
            counter,
            budget,
            team: self.team,
            #[cfg(feature = "disk")]
            checkpoints: self.checkpoints.as_deref(),
            #[cfg(feature = "disk")]
            resumed: self.checkpoints.as_deref().filter(|checkpoints| checkpoints.can_resume(counter)),
        }
    }

    /// Learns that `running` has just found a layer of this size, which is 0 after the last.
    #[inline]
    #[cfg_attr(
        not(feature = "disk"),
        allow(unused_variables, clippy::unused_self, clippy::unnecessary_wraps)
    )]
    pub fn record<S>(
        &mut self,
        running: &mut Running<'_, S>,
        size: u64,
        budget: &Budget,
    ) -> Result<(), Limit> {
        #[cfg(feature = "disk")]
        if let Some(checkpoints) = &mut self.checkpoints {
            return checkpoints.record(running, size, self.team, budget);
        }
        Ok(())
    }
}

#[cfg_attr(not(feature = "disk"), allow(clippy::unused_self))]
impl Origin<'_> {
    /// How many layers the engine begins with.
    pub fn layers(&self) -> u64 {
        #[cfg(feature = "disk")]
        if let Some(resumed) = self.resumed {
            return resumed.manifest.layers.len() as u64;
        }
        0
    }

    /// The checkpoint's states, or else `starts`, or else the puzzle's own.
    pub fn seeds<'s, P: Puzzle>(
        &'s self,
        puzzle: &'s P,
        starts: Option<&[P::State]>,
    ) -> Box<dyn Seeds<P::State> + 's> {
        #[cfg(feature = "disk")]
        if let Some(Checkpoints { folder, manifest, .. }) = self.resumed {
            return Box::new(StoredStates { puzzle, folder, manifest, budget: self.budget });
        }
        Box::new(starts.map_or_else(|| puzzle.starts(), <[_]>::to_vec))
    }

    pub fn sweep(&self, layout: ChunkLayout) -> Result<Sweep, Limit> {
        #[cfg(feature = "disk")]
        if let Some(Checkpoints { folder, manifest, .. }) = self.checkpoints {
            if self.counter == Counter::SweepOnDisk {
                return Sweep::on_disk(layout, folder, manifest, self.team, self.budget);
            }
            if self.resumed.is_some() {
                return Sweep::loaded(layout, folder, manifest, self.team, self.budget);
            }
        }
        Sweep::in_memory(layout, self.team, self.budget)
    }

    /// The two engines that take any states.
    pub fn hashed_or_sorted<'a, P: Puzzle>(
        &self,
        puzzle: &'a P,
        seeds: &dyn Seeds<P::State>,
    ) -> Result<AnyLayered<'a, P::State>, Limit> {
        #[cfg(feature = "disk")]
        if self.counter == Counter::Sorted {
            let runs =
                self.resumed.map(|resumed| &resumed.manifest).filter(|found| found.format == Format::Sorted);
            let beginning = runs.map_or(Beginning::Seeds(seeds), Beginning::Stored);
            let folder = self.checkpoints.map(|checkpoints| &checkpoints.folder);
            let packing = puzzle.packing().expect("a census beyond memory has a packing");
            return Ok(Box::new(Sorted::new(puzzle, packing, &beginning, folder, self.team, self.budget)?));
        }
        Ok(Box::new(Hashed::counting(puzzle, seeds, self.budget)?))
    }
}
