//! Where the sweep's chunks live, apart from what is done to them.

use super::pass::Pass;
use crate::runtime::cluster::Team;
use crate::runtime::limit::Limit;
#[cfg(feature = "disk")]
use crate::runtime::{
    folder::Folder,
    manifest::{FileRecord, Manifest},
};

/// Is shown a chunk's number, its bits, and its bits before the last layer.
pub(super) type VisitChunk<'a> = &'a mut dyn FnMut(usize, &[u8], &[u8]) -> Result<(), Limit>;

pub(super) trait ChunkStorage: Send {
    /// Brings each of this process's chunks and its sources before [`Pass::pull`], which updates
    /// `counts`.
    fn grow(&mut self, pass: Pass<'_>, counts: &mut [u32], team: &Team<'_>) -> Result<(), Limit>;

    /// Makes what was grown the newest layer, or forgets it if no process `found_any` state.
    fn end_layer(&mut self, pass: Pass<'_>, counts: &[u32], found_any: bool);

    /// Visits this process's chunks that the last layer added to.
    fn visit_grown(&self, pass: Pass<'_>, visit: VisitChunk<'_>) -> Result<(), Limit>;

    /// Makes this process's chunks durable, and lists the files that it needs.
    #[cfg(feature = "disk")]
    fn save(&mut self, pass: Pass<'_>, folder: &Folder) -> Result<Vec<FileRecord>, Limit>;

    /// Learns what all the processes have saved.
    #[cfg(feature = "disk")]
    fn saved(&mut self, _pass: Pass<'_>, _manifest: &Manifest) -> Result<(), Limit> {
        Ok(())
    }
}
