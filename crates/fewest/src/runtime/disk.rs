//! The calls that change a work folder.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

/// Everything that changes a work folder, so that tests can make each step fail in turn.
pub(crate) trait Disk: Send + Sync {
    fn write(&self, mut file: &File, bytes: &[u8]) -> io::Result<()> {
        file.write_all(bytes)
    }

    fn sync(&self, file: &File) -> io::Result<()> {
        file.sync_all()
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        std::fs::rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        std::fs::remove_file(path)
    }

    fn free_space(&self, folder: &Path) -> io::Result<u64> {
        fs4::available_space(folder)
    }

    /// How long a search should go on before it saves again, if the last save `took` this long.
    fn time_between_saves(&self, took: Duration) -> Duration {
        // So saving takes a tenth of the time.
        took * 9
    }
}

pub(crate) struct RealDisk;

impl Disk for RealDisk {}
