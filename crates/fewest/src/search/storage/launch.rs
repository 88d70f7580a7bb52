//! Begins an engine on stand-ins, where there is a work folder or other processes.

use std::sync::Arc;

use super::checkpoints::Checkpoints;
use super::stored_states::StoredStates;
use crate::encoding::classes::key::Key;
use crate::encoding::classes::puzzle::Classes;
use crate::encoding::numbered::puzzle::Numbered;
use crate::engine::bfs::layers::Hashed;
use crate::engine::external::census::{Beginning, Sorted};
use crate::engine::layered::{Age, Boxed, Seeds, TryVisit};
use crate::engine::ranked;
use crate::group::permutation::Colour;
use crate::puzzle::definition::Puzzle;
use crate::runtime::budget::Budget;
use crate::runtime::cluster::Team;
use crate::runtime::folder::Folder;
use crate::runtime::limit::Limit;
use crate::runtime::manifest::Format;
use crate::search::plan::Counter;
use crate::search::stand_ins::{self, Launcher};
use crate::search::sticker_plan::StickerPlan;

pub(super) struct Launch<'t> {
    pub counter: Counter,
    pub stickers: &'t StickerPlan,
    pub folder: Option<&'t Arc<Folder>>,
    /// The checkpoint to go on from.
    pub found: Option<&'t Checkpoints>,
    pub team: &'t Team<'t>,
    pub budget: &'t Arc<Budget>,
}

impl Launch<'_> {
    pub fn begin(&self) -> Result<Boxed<'static, Vec<Colour>>, Limit> {
        stand_ins::begin(self.counter, self.stickers, self, self.budget)
    }

    /// The checkpoint's states, or else the start.
    fn seeds<'s, P: Puzzle>(&'s self, puzzle: &'s P) -> Box<dyn Seeds<P::State> + 's> {
        match self.found {
            Some(Checkpoints { folder, manifest, .. }) => {
                Box::new(StoredStates { puzzle, folder, manifest, budget: self.budget })
            }
            None => Box::new(puzzle.starts()),
        }
    }

    fn sorted<'a, K: Key>(
        &self,
        classes: &'a Classes<K>,
        beginning: &Beginning<'_, K>,
    ) -> Result<Boxed<'a, K>, Limit> {
        Ok(Box::new(Sorted::new(classes, classes, beginning, self.folder, self.team, self.budget)?))
    }

    fn seeded<'a, K: Key>(
        &self,
        classes: &'a Classes<K>,
        seeds: &dyn Seeds<K>,
    ) -> Result<Boxed<'a, K>, Limit> {
        if self.counter == Counter::Sorted {
            return self.sorted(classes, &Beginning::Seeds(seeds));
        }
        Ok(Box::new(Hashed::counting(classes, seeds, self.budget)?))
    }
}

impl Launcher for Launch<'_> {
    fn on_classes<'a, K: Key>(&self, classes: &'a Classes<K>) -> Result<Boxed<'a, K>, Limit> {
        match self.found.map(|found| &found.manifest) {
            Some(manifest) if manifest.format == Format::Sorted => {
                self.sorted(classes, &Beginning::Stored(manifest))
            }
            Some(manifest) if manifest.format == Format::Ranked => {
                let numbered = self.stickers.numbered(self.budget)?;
                let numbers = self.seeds(&numbered);
                self.seeded(classes, &ClassesOf { numbers: &*numbers, numbered: &numbered, classes })
            }
            _ => self.seeded(classes, &*self.seeds(classes)),
        }
    }

    fn on_numbers<'a>(&self, numbered: &'a Numbered) -> Result<Boxed<'a, u64>, Limit> {
        ranked::begin(numbered, &*self.seeds(numbered), self.budget)
    }
}

/// What the dense rank has saved, for the other engines.
struct ClassesOf<'a, K> {
    numbers: &'a dyn Seeds<u64>,
    numbered: &'a Numbered,
    classes: &'a Classes<K>,
}

impl<K: Key> Seeds<K> for ClassesOf<'_, K> {
    fn visit(&self, age: Age, visit: TryVisit<'_, K>) -> Result<(), Limit> {
        self.numbers.visit(age, &mut |number| visit(self.classes.class_of(&self.numbered.state(number))))
    }
}
