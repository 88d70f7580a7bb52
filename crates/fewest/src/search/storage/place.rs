//! What the caller offers beyond memory.

use std::fmt;
use std::path::PathBuf;

use crate::runtime::cluster::Cluster;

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
    pub(super) identity: Vec<u8>,
}

impl Workplace<'_> {
    /// No folder and no cluster yet. `identity` must differ whenever the puzzle's moves do: it is
    /// how another puzzle's folder is told from this one's.
    pub fn new(identity: impl Into<Vec<u8>>) -> Self {
        Self { folder: None, states: None, cluster: None, identity: identity.into() }
    }
}

impl fmt::Debug for Workplace<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workplace")
            .field("folder", &self.folder)
            .field("states", &self.states)
            .finish_non_exhaustive()
    }
}
