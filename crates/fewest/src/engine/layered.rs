//! What every engine does for a census.

use crate::runtime::cluster::Team;
#[cfg(feature = "disk")]
use crate::runtime::folder::Folder;
use crate::runtime::limit::Limit;
#[cfg(feature = "disk")]
use crate::runtime::manifest::{Checkpoint, Manifest};
use crate::runtime::progress::Engine;

/// One process's share of a census.
pub(crate) trait Layered<S>: Send {
    fn engine(&self) -> Engine;

    /// This share's part of the layer that it began with. Valid before the first advance.
    fn origins(&self) -> u64;

    /// Finds the next layer, and returns its size in all. An empty layer leaves the frontier as it was.
    fn advance(&mut self, team: &Team<'_>) -> Result<u64, Limit>;

    fn visit_frontier(&self, visit: TryVisit<'_, S>) -> Result<(), Limit>;

    /// Makes this share durable.
    #[cfg(feature = "disk")]
    fn save(&mut self, folder: &Folder) -> Result<Checkpoint, Limit>;

    /// Learns what all the shares have saved.
    #[cfg(feature = "disk")]
    fn saved(&mut self, _manifest: &Manifest) -> Result<(), Limit> {
        Ok(())
    }
}

pub(crate) type AnyLayered<'a, S> = Box<dyn Layered<S> + 'a>;

/// Which of the reached states.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Age {
    /// Those before the newest layer that a successor might still be.
    Earlier,
    Frontier,
}

pub(crate) type TryVisit<'a, S> = &'a mut dyn FnMut(S) -> Result<(), Limit>;

/// What an engine begins with: the starts, or what another engine has saved.
pub(crate) trait Seeds<S> {
    /// Visits states of one age, perhaps more than once.
    fn visit(&self, age: Age, visit: TryVisit<'_, S>) -> Result<(), Limit>;
}

impl<S: Clone> Seeds<S> for Vec<S> {
    fn visit(&self, age: Age, visit: TryVisit<'_, S>) -> Result<(), Limit> {
        match age {
            Age::Earlier => Ok(()),
            Age::Frontier => self.iter().cloned().try_for_each(visit),
        }
    }
}

/// Seeds in other terms.
pub(crate) struct MappedSeeds<'a, S, T> {
    pub seeds: &'a dyn Seeds<S>,
    pub convert: &'a dyn Fn(S) -> T,
}

impl<S, T> Seeds<T> for MappedSeeds<'_, S, T> {
    fn visit(&self, age: Age, visit: TryVisit<'_, T>) -> Result<(), Limit> {
        self.seeds.visit(age, &mut |state| visit((self.convert)(state)))
    }
}
