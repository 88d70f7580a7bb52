//! Keeps tables in a folder. docs/solving.md describes the files.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::runtime::budget::Budget;
use crate::runtime::limit::Limit;
use crate::runtime::options::Options;
use crate::runtime::threads;

const VERSION: u32 = 1;
const HEADING: &str = "fewest table, version";
/// No header is longer.
const HEADER_BYTES: u64 = 1 << 16;
/// Each part has a checksum of its own, so that threads can share the reading.
const PART_BYTES: usize = 1 << 20;

const DRAFT: &str = ".fewest-draft-";
/// A draft that has not grown for this long was left by a process that was killed.
const ABANDONED: Duration = Duration::from_mins(10);

/// The tables of one puzzle.
pub(crate) struct TableCache {
    folder: PathBuf,
    /// How their names begin.
    prefix: String,
}

/// A file with a sound header.
pub(crate) struct Stored {
    pub path: PathBuf,
    /// What the table's maker needs to understand it.
    pub numbers: Vec<u64>,
    pub bytes: u64,
    checksum: u64,
    header_bytes: usize,
}

impl TableCache {
    /// `puzzle` is a digest of all that its tables depend on.
    pub fn new(folder: &Path, puzzle: u64) -> Self {
        Self { folder: folder.to_owned(), prefix: format!("fewest-{VERSION}-{puzzle:016x}-") }
    }

    /// In the order of their names.
    pub fn list(&self) -> Vec<Stored> {
        let mut stored: Vec<_> = self.files(&self.prefix).filter_map(|path| self.open(path)).collect();
        stored.sort_by(|a, b| a.path.cmp(&b.path));
        stored
    }

    fn files(&self, prefix: &str) -> impl Iterator<Item = PathBuf> {
        let entries = std::fs::read_dir(&self.folder).into_iter().flatten().flatten();
        entries
            .filter(move |entry| entry.file_name().to_string_lossy().starts_with(prefix))
            .map(|entry| entry.path())
    }

    fn remove_abandoned_drafts(&self) {
        let age = |path: &Path| path.metadata().ok()?.modified().ok()?.elapsed().ok();
        for draft in self.files(DRAFT).filter(|draft| age(draft) > Some(ABANDONED)) {
            // Another process may have been first.
            let _ = std::fs::remove_file(draft);
        }
    }

    fn header(&self, numbers: &[u64], bytes: u64, checksum: u64) -> String {
        let numbers: Vec<_> = numbers.iter().map(u64::to_string).collect();
        let text =
            format!("{HEADING} {VERSION}\n{}\n{bytes} {checksum} {}\n", self.prefix, numbers.join(" "));
        format!("{text}{:016x}\n", xxh3_64_with_seed(text.as_bytes(), 0))
    }

    fn open(&self, path: PathBuf) -> Option<Stored> {
        let mut beginning = Vec::new();
        File::open(&path).ok()?.take(HEADER_BYTES).read_to_end(&mut beginning).ok()?;
        let line = str::from_utf8(beginning.split(|&byte| byte == b'\n').nth(2)?).ok()?;
        let numbers: Vec<u64> =
            line.split_whitespace().map(|word| word.parse().ok()).collect::<Option<_>>()?;
        let &[bytes, checksum, ref numbers @ ..] = &numbers[..] else { return None };
        let header = self.header(numbers, bytes, checksum);
        let stored = Stored { path, numbers: numbers.to_vec(), bytes, checksum, header_bytes: header.len() };
        beginning.starts_with(header.as_bytes()).then_some(stored)
    }

    /// Another process sees the whole file or none. One of the same `name` is replaced. The search needs
    /// no file, so a failure is only a warning.
    pub fn save(&self, name: u64, numbers: &[u64], contents: &[u8], options: &Options) {
        let parts = (0..).zip(contents.chunks(PART_BYTES));
        let checksum = parts.map(|(number, part)| xxh3_64_with_seed(part, number)).fold(0, u64::wrapping_add);
        let write = || -> io::Result<()> {
            std::fs::create_dir_all(&self.folder)?;
            self.remove_abandoned_drafts();
            let mut draft = tempfile::Builder::new()
                .prefix(DRAFT)
                .make_in(&self.folder, |path| File::create_new(path))?;
            draft.write_all(self.header(numbers, contents.len() as u64, checksum).as_bytes())?;
            draft.write_all(contents)?;
            // It is not synced: what a crash leaves of it fails its checksum, and is built again.
            draft.persist(self.folder.join(format!("{}{name:016x}.table", self.prefix)))?;
            Ok(())
        };
        if let (Err(error), Some(warn)) = (write(), &options.warn) {
            warn(&format!("cannot write a table in {}: {error}", self.folder.display()));
        }
    }
}

impl Stored {
    /// Returns whether the file was sound.
    pub fn read(&self, contents: &mut [u8], budget: &Budget) -> Result<bool, Limit> {
        let checksum = AtomicU64::new(0);
        let has_its_size = contents.len() as u64 == self.bytes;
        let parts = (0..).zip(contents.chunks_mut(PART_BYTES));
        let read = threads::try_for_each(budget.threads(), parts, |(number, part)| -> io::Result<()> {
            if budget.check().is_ok() {
                let mut file = File::open(&self.path)?;
                file.seek(SeekFrom::Start(self.header_bytes as u64 + number * PART_BYTES as u64))?;
                file.read_exact(part)?;
                checksum.fetch_add(xxh3_64_with_seed(part, number), Relaxed);
            }
            Ok(())
        });
        budget.check()?;
        Ok(has_its_size && read.is_ok() && checksum.into_inner() == self.checksum)
    }
}

impl Options {
    /// Fills a table for [`BoundTables::build`](crate::BoundTables::build): from the folder of
    /// [`tables`](Self::tables) if that has a sound copy, and else by `fill`, whose result it then keeps.
    /// `identity` must differ whenever the contents would.
    pub fn fill_table(
        &self,
        identity: &[u8],
        table: &mut [u8],
        fill: impl FnOnce(&mut [u8]) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        let Some(folder) = &self.tables else { return fill(table) };
        let kept = TableCache::new(folder, xxh3_64_with_seed(identity, 0));
        for stored in kept.list() {
            if stored.read(table, &Budget::start(self))? {
                return Ok(());
            }
        }
        fill(table)?;
        kept.save(0, &[], table, self);
        Ok(())
    }
}
