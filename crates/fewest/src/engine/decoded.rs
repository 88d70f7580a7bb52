//! An engine that counts the states of an encoding, seen as one that counts those of the puzzle.

use super::layered::{AnyLayered, Layered, TryVisit};
use crate::runtime::cluster::Team;
use crate::runtime::limit::Limit;
use crate::runtime::progress::Engine;
#[cfg(feature = "disk")]
use crate::runtime::{
    folder::Folder,
    manifest::{Checkpoint, Manifest},
};

type Decode<'a, S, T> = Box<dyn Fn(S, TryVisit<'_, T>) -> Result<(), Limit> + Send + 'a>;

pub(crate) struct Decoded<'a, S, T> {
    pub inner: AnyLayered<'a, S>,
    /// Visits the states that one stands for.
    pub decode: Decode<'a, S, T>,
    /// How many those are, if not always one. A start stands only for itself.
    pub weigh: Option<fn(&S) -> u64>,
}

impl<S, T> Layered<T> for Decoded<'_, S, T> {
    fn engine(&self) -> Engine {
        self.inner.engine()
    }

    fn origins(&self) -> u64 {
        self.inner.origins()
    }

    fn advance(&mut self, team: &Team<'_>) -> Result<u64, Limit> {
        let found = self.inner.advance(team)?;
        let Some(weigh) = self.weigh.filter(|_| found > 0) else { return Ok(found) };
        let mut states = 0;
        self.inner.visit_frontier(&mut |encoded| {
            states += weigh(&encoded);
            Ok(())
        })?;
        team.sum(states)
    }

    fn visit_frontier(&self, visit: TryVisit<'_, T>) -> Result<(), Limit> {
        self.inner.visit_frontier(&mut |encoded| (self.decode)(encoded, visit))
    }

    #[cfg(feature = "disk")]
    fn save(&mut self, folder: &Folder) -> Result<Checkpoint, Limit> {
        self.inner.save(folder)
    }

    #[cfg(feature = "disk")]
    fn saved(&mut self, manifest: &Manifest) -> Result<(), Limit> {
        self.inner.saved(manifest)
    }
}
