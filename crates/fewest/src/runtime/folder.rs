//! A work folder. Data files are written once, synced, and only then named in a manifest that is
//! renamed into place; so a crash at any moment leaves the last manifest and all that it names.

use std::fs::{File, TryLockError};
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Duration;

use xxhash_rust::xxh3::Xxh3;

use super::budget::Budget;
use super::cluster::Team;
use super::disk::Disk;
use super::limit::Limit;
use super::manifest::{Checkpoint, FileRecord, FileRole, Manifest, VERSION};
use super::threads::lock;

const MANIFEST: &str = "fewest.manifest";
const LOCK: &str = "fewest.lock";
/// Syncing begins in the background whenever this much has been written, to overlap with the search.
const SYNC_EVERY: u64 = 32 << 20;
const BUFFER_BYTES: usize = 128 << 10;

pub(crate) struct Folder {
    path: PathBuf,
    puzzle: u128,
    rank: usize,
    disk: Arc<dyn Disk>,
    budget: Arc<Budget>,
    serial: AtomicU64,
    /// The files that a manifest on disk may name.
    saved: Mutex<Vec<String>>,
    /// This process's last outdated file of bits. Writing over it spares the system finding new
    /// blocks and new pages for the next layer.
    spare: Mutex<Option<String>>,
    _lock: Option<File>,
}

impl Folder {
    /// Locks the folder and checks what it holds.
    pub fn open(
        path: &Path,
        puzzle: u128,
        disk: Arc<dyn Disk>,
        team: &Team<'_>,
        budget: &Arc<Budget>,
    ) -> Result<(Self, Option<Manifest>), Limit> {
        let refusal = |cause: String| Limit::Refused(format!("the work folder {} {cause}", path.display()));
        let mut held = None;
        if team.rank == 0 {
            held = Some(take_lock(path).map_err(refusal)?);
        }
        team.gather(&[])?;
        let manifest = match std::fs::read(path.join(MANIFEST)) {
            Ok(bytes) => Some(
                Manifest::parse(&bytes).map_err(|cause| refusal(format!("has a {MANIFEST} that {cause}")))?,
            ),
            Err(error) if error.kind() == io::ErrorKind::NotFound && path.join(LOCK).exists() => None,
            Err(error) => return Err(refusal(format!("cannot be read by every process: {error}"))),
        };
        if manifest.as_ref().is_some_and(|manifest| manifest.puzzle != puzzle) {
            return Err(refusal("belongs to another puzzle, start or set of moves, or the puzzle's file has changed; use another folder, or undo the change".to_owned()));
        }
        let files = manifest.iter().flat_map(|manifest| &manifest.files);
        let saved = Mutex::new(files.clone().map(|file| file.name.clone()).collect());
        let folder = Self {
            path: path.to_owned(),
            puzzle,
            rank: team.rank,
            disk,
            budget: Arc::clone(budget),
            serial: AtomicU64::new(0),
            saved,
            spare: Mutex::default(),
            _lock: held,
        };
        for file in files.clone() {
            let foreign = || refusal("names a file that is not its own".to_owned());
            let (_, serial) = folder.origin_of(&file.name).ok_or_else(foreign)?;
            folder.serial.fetch_max(serial + 1, Relaxed);
        }
        files.skip(team.rank).step_by(team.ranks).try_for_each(|file| folder.verify(file))?;
        team.gather(&[])?;
        if team.rank == 0 {
            folder.discard(|_| true);
        }
        team.gather(&[])?;
        Ok((folder, manifest))
    }

    /// Names carry the puzzle's digest, which is how fewest knows its own files from the user's.
    fn name(&self, rank: usize, serial: u64) -> String {
        format!("fewest-{:032x}-{rank}-{serial}", self.puzzle)
    }

    /// The rank and the serial number, if this is one of our names.
    fn origin_of(&self, name: &str) -> Option<(usize, u64)> {
        let mut numbers = name.rsplit('-');
        let (serial, rank) = (numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?);
        (name == self.name(rank, serial)).then_some((rank, serial))
    }

    fn verify(&self, record: &FileRecord) -> Result<(), Limit> {
        let mut hasher = Xxh3::new();
        let mut buffer = vec![0; BUFFER_BYTES];
        let mut bytes = 0;
        let mut file = self.open_at(&record.name, 0)?;
        while let read @ 1.. = file.read(&mut buffer).map_err(|error| self.damaged(&record.name, &error))? {
            self.budget.check()?;
            hasher.update(&buffer[..read]);
            bytes += read as u64;
        }
        if (bytes, hasher.digest()) == (record.bytes, record.checksum) {
            Ok(())
        } else {
            Err(self.damaged(&record.name, &"its checksum is wrong"))
        }
    }

    pub fn damaged(&self, name: &str, cause: &dyn std::fmt::Display) -> Limit {
        Limit::Refused(format!("{} is damaged: {cause}", self.path.join(name).display()))
    }

    fn failure(&self, error: &io::Error) -> Limit {
        Limit::Disk(format!("cannot write to {}: {error}", self.path.display()))
    }

    fn open_at(&self, name: &str, offset: u64) -> Result<File, Limit> {
        let file = File::open(self.path.join(name))
            .and_then(|mut file| file.seek(SeekFrom::Start(offset)).map(|_| file));
        file.map_err(|error| self.damaged(name, &error))
    }

    pub fn read_at(&self, name: &str, offset: u64, buffer: &mut [u8]) -> Result<(), Limit> {
        self.open_at(name, offset)?.read_exact(buffer).map_err(|error| self.damaged(name, &error))
    }

    /// Shows `visit` each of a file's items of `width` bytes.
    pub fn read_items(
        &self,
        record: &FileRecord,
        width: usize,
        visit: &mut dyn FnMut(&[u8]) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        if !record.bytes.is_multiple_of(width as u64) {
            return Err(self.damaged(&record.name, &"it does not hold this puzzle's states"));
        }
        let mut file = BufReader::with_capacity(BUFFER_BYTES, self.open_at(&record.name, 0)?);
        let mut item = vec![0; width];
        for _ in 0..record.bytes / width as u64 {
            file.read_exact(&mut item).map_err(|error| self.damaged(&record.name, &error))?;
            visit(&item)?;
        }
        Ok(())
    }

    /// Writes a durable file of items of `width` bytes, each of which `encode` fills in.
    pub fn write_items<T>(
        &self,
        role: FileRole,
        width: usize,
        items: impl Iterator<Item = T>,
        mut encode: impl FnMut(T, &mut [u8]),
    ) -> Result<FileRecord, Limit> {
        let mut file = self.create()?;
        let mut buffer = vec![0; BUFFER_BYTES.next_multiple_of(width)];
        let mut filled = 0;
        for item in items {
            encode(item, &mut buffer[filled..filled + width]);
            filled += width;
            if filled == buffer.len() {
                self.budget.check()?;
                file.write(&buffer)?;
                file.sync_soon()?;
                filled = 0;
            }
        }
        file.write(&buffer[..filled])?;
        file.finish(role, true)
    }

    pub fn time_between_saves(&self, took: Duration) -> Duration {
        self.disk.time_between_saves(took)
    }

    pub fn require_space(&self, bytes: u64) -> Result<(), Limit> {
        let free = self.disk.free_space(&self.path).map_err(|error| self.failure(&error))?;
        let [needed, has] = [bytes, free].map(|bytes| bytes.div_ceil(1 << 20));
        let lack = || {
            Limit::Disk(format!(
                "the census needs {needed} MiB or more in {}, which has {has} MiB free",
                self.path.display()
            ))
        };
        if free >= bytes { Ok(()) } else { Err(lack()) }
    }

    pub fn create(&self) -> Result<NewFile<'_>, Limit> {
        let name = self.name(self.rank, self.serial.fetch_add(1, Relaxed));
        self.begin(File::create_new(self.path.join(&name)), name)
    }

    /// A file for a layer's bits.
    pub fn recycle(&self) -> Result<NewFile<'_>, Limit> {
        let spare = lock(&self.spare).take();
        spare.map_or_else(
            || self.create(),
            |name| self.begin(File::options().write(true).open(self.path.join(&name)), name),
        )
    }

    fn begin(&self, file: io::Result<File>, name: String) -> Result<NewFile<'_>, Limit> {
        let file = file.map_err(|error| self.failure(&error))?;
        Ok(NewFile {
            folder: self,
            file: Arc::new(file),
            name,
            hasher: Box::default(),
            bytes: 0,
            synced: 0,
            syncing: None,
        })
    }

    /// Makes a file that was closed without syncing durable.
    pub fn sync(&self, record: &FileRecord) -> Result<(), Limit> {
        let file = File::options().write(true).open(self.path.join(&record.name));
        file.and_then(|file| self.disk.sync(&file)).map_err(|error| self.failure(&error))
    }

    /// Deletes a file that is no longer needed, unless the manifest still names it.
    pub fn release(&self, record: &FileRecord) {
        if !lock(&self.saved).contains(&record.name) {
            // A file that stays is deleted when the folder is next opened.
            let _ = self.disk.remove(&self.path.join(&record.name));
        }
    }

    /// Records the checkpoint of every process in `manifest`, and makes that the folder's state.
    pub fn commit(
        &self,
        manifest: &mut Manifest,
        checkpoint: &Checkpoint,
        team: &Team<'_>,
    ) -> Result<(), Limit> {
        let own: String = checkpoint.files.iter().map(FileRecord::to_string).collect();
        let all = String::from_utf8_lossy(&team.gather(own.as_bytes())?.concat()).into_owned();
        let outdated =
            std::mem::replace(&mut manifest.files, all.lines().filter_map(FileRecord::parse).collect());
        manifest.version = VERSION;
        manifest.puzzle = self.puzzle;
        manifest.format = checkpoint.format;
        manifest.parts = team.ranks;
        let names = || manifest.files.iter().map(|file| file.name.clone());
        // Until the commit is known to have ended, either manifest may be the one on disk.
        lock(&self.saved).extend(names());
        if team.rank == 0 {
            let mut draft = self.create()?;
            draft.write(manifest.to_text().as_bytes())?;
            let draft = self.path.join(draft.finish(FileRole::Index, true)?.name);
            let renamed =
                self.sync_entries().and_then(|()| self.disk.rename(&draft, &self.path.join(MANIFEST)));
            renamed.and_then(|()| self.sync_entries()).map_err(|error| self.failure(&error))?;
        }
        team.gather(&[])?;
        *lock(&self.saved) = names().collect();
        for file in outdated
            .iter()
            .filter(|file| file.part % team.ranks == team.rank && !names().any(|name| name == file.name))
        {
            if file.role == FileRole::EarlierBits && file.part == team.rank {
                *lock(&self.spare) = Some(file.name.clone());
            } else {
                self.release(file);
            }
        }
        Ok(())
    }

    fn sync_entries(&self) -> io::Result<()> {
        // Only Unix lets a folder be opened, and only Unix needs it.
        if cfg!(unix) { self.disk.sync(&File::open(&self.path)?) } else { Ok(()) }
    }

    /// Deletes this process's files that no manifest names.
    pub fn discard_unsaved(&self) {
        self.discard(|rank| rank == self.rank);
    }

    fn discard(&self, is_ours: impl Fn(usize) -> bool) {
        let saved = lock(&self.saved);
        for entry in std::fs::read_dir(&self.path).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if self.origin_of(&name).is_some_and(|(rank, _)| is_ours(rank)) && !saved.contains(&name) {
                // If it stays, creating that name again fails and says so.
                let _ = self.disk.remove(&entry.path());
            }
        }
    }
}

fn take_lock(path: &Path) -> Result<File, String> {
    // Windows cannot lock a file that is open only to append.
    let open = || File::options().create(true).truncate(false).read(true).write(true).open(path.join(LOCK));
    let file = std::fs::create_dir_all(path)
        .and_then(|()| open())
        .map_err(|error| format!("cannot be used: {error}"))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err("is in use by another process".to_owned()),
        Err(TryLockError::Error(error)) => Err(format!("cannot be locked: {error}")),
    }
}

/// A data file that is being written.
pub(crate) struct NewFile<'a> {
    folder: &'a Folder,
    file: Arc<File>,
    name: String,
    hasher: Box<Xxh3>,
    bytes: u64,
    synced: u64,
    syncing: Option<JoinHandle<io::Result<()>>>,
}

impl NewFile<'_> {
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Limit> {
        for piece in bytes.chunks(1 << 20) {
            self.hasher.update(piece);
            self.folder.disk.write(&self.file, piece).map_err(|error| self.folder.failure(&error))?;
            self.bytes += piece.len() as u64;
        }
        Ok(())
    }

    /// For a file that will be kept: lets the disk catch up while the search goes on.
    pub fn sync_soon(&mut self) -> Result<(), Limit> {
        if self.bytes - self.synced >= SYNC_EVERY && self.syncing.as_ref().is_none_or(JoinHandle::is_finished)
        {
            self.await_sync()?;
            let (disk, file) = (Arc::clone(&self.folder.disk), Arc::clone(&self.file));
            self.syncing = Some(std::thread::spawn(move || disk.sync(&file)));
            self.synced = self.bytes;
        }
        Ok(())
    }

    /// A failed sync is reported only once, so its result must not be lost.
    fn await_sync(&mut self) -> Result<(), Limit> {
        let result =
            self.syncing.take().map_or(Ok(()), |thread| thread.join().expect("syncing does not panic"));
        result.map_err(|error| self.folder.failure(&error))
    }

    pub fn finish(mut self, role: FileRole, is_durable: bool) -> Result<FileRecord, Limit> {
        self.await_sync()?;
        self.file.set_len(self.bytes).map_err(|error| self.folder.failure(&error))?;
        if is_durable {
            self.folder.disk.sync(&self.file).map_err(|error| self.folder.failure(&error))?;
        }
        Ok(FileRecord {
            role,
            part: self.folder.rank,
            name: self.name,
            bytes: self.bytes,
            checksum: self.hasher.digest(),
        })
    }
}
