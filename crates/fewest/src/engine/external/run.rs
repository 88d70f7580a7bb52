//! A run: distinct packed states in ascending order. Each is stored as the length of the prefix that
//! it shares with the one before, and then the rest.

use std::sync::Arc;

use crate::runtime::budget::{Budget, Lease};
use crate::runtime::folder::{Folder, NewFile};
use crate::runtime::limit::Limit;
use crate::runtime::manifest::{FileRecord, FileRole};

/// The most bytes of landmarks for one run.
const LANDMARK_BYTES: usize = 1 << 14;
const LEAST_READ: usize = 4096;

/// Where runs are kept, and how large their buffers are.
#[derive(Clone)]
pub(super) struct Store {
    pub width: usize,
    pub folder: Option<Arc<Folder>>,
    /// Bytes in one read or write. A run no longer than this stays in memory.
    pub buffer: usize,
    pub budget: Arc<Budget>,
}

impl Store {
    fn header(&self) -> usize {
        if self.width < 256 { 1 } else { 4 }
    }
}

pub(super) struct Run {
    pub states: u64,
    /// The whole run, or nothing if it is only in its file.
    bytes: Vec<u8>,
    file: Option<(Arc<Folder>, FileRecord)>,
    is_durable: bool,
    landmarks: Landmarks,
    _lease: Lease,
}

/// Evenly spaced states with the offsets just after them, from which reading can go on.
#[derive(Default)]
struct Landmarks {
    keys: Vec<u8>,
    offsets: Vec<u64>,
    halvings: u32,
}

impl Landmarks {
    /// `count` includes this state.
    #[inline]
    fn offer(&mut self, key: &[u8], offset: u64, count: u64) {
        if count.trailing_zeros() >= 4 + self.halvings {
            self.keys.extend_from_slice(key);
            self.offsets.push(offset);
            if self.offsets.len().is_multiple_of(2)
                && self.keys.len() + 8 * self.offsets.len() > LANDMARK_BYTES
            {
                self.keys = self.keys.chunks(key.len()).skip(1).step_by(2).flatten().copied().collect();
                self.offsets = self.offsets.iter().skip(1).step_by(2).copied().collect();
                self.halvings += 1;
            }
        }
    }
}

impl Run {
    pub fn open(store: &Store, record: &FileRecord) -> Result<Self, Limit> {
        let file = store.folder.clone().map(|folder| (folder, record.clone()));
        let lease = Lease::new(&store.budget);
        let mut run = Self {
            states: 0,
            bytes: Vec::new(),
            file,
            is_durable: true,
            landmarks: Landmarks::default(),
            _lease: lease,
        };
        let mut cursor = Cursor::new(&run, store)?;
        let mut landmarks = Landmarks::default();
        let mut states = 0;
        while let Some(key) = cursor.key() {
            states += 1;
            landmarks.offer(key, cursor.offset, states);
            cursor.advance()?;
        }
        run.landmarks = landmarks;
        run.states = states;
        Ok(run)
    }

    fn len(&self) -> u64 {
        self.file.as_ref().map_or(self.bytes.len() as u64, |(_, record)| record.bytes)
    }

    pub fn save(&mut self, folder: &Arc<Folder>, role: FileRole) -> Result<FileRecord, Limit> {
        let record = match &self.file {
            Some((_, record)) if self.is_durable => return Ok(record.as_role(role)),
            Some((_, record)) => folder.sync(record).map(|()| record.as_role(role))?,
            None => {
                let mut file = folder.create()?;
                file.write(&self.bytes)?;
                file.finish(role, true)?
            }
        };
        self.file = Some((Arc::clone(folder), record.clone()));
        self.is_durable = true;
        Ok(record)
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        if let Some((folder, record)) = &self.file {
            folder.release(record);
        }
    }
}

pub(super) struct Writer<'s> {
    store: &'s Store,
    pending: Vec<u8>,
    file: Option<NewFile<'s>>,
    written: u64,
    last: Vec<u8>,
    states: u64,
    landmarks: Landmarks,
    lease: Lease,
}

impl<'s> Writer<'s> {
    pub fn new(store: &'s Store) -> Self {
        Self {
            store,
            pending: Vec::new(),
            file: None,
            written: 0,
            last: Vec::new(),
            states: 0,
            landmarks: Landmarks::default(),
            lease: Lease::new(&store.budget),
        }
    }

    /// Keys must not descend. A repeat is dropped.
    #[inline]
    pub fn push(&mut self, key: &[u8]) -> Result<(), Limit> {
        let shared = self.last.iter().zip(key).take_while(|(a, b)| a == b).count();
        if shared == key.len() {
            return Ok(());
        }
        if self.pending.len() >= self.store.buffer {
            self.flush()?;
        }
        self.lease.reserve(&mut self.pending, 4 + key.len())?;
        self.pending.extend_from_slice(&(shared as u32).to_le_bytes()[..self.store.header()]);
        self.pending.extend_from_slice(&key[shared..]);
        self.last.truncate(shared);
        self.last.extend_from_slice(&key[shared..]);
        self.states += 1;
        self.landmarks.offer(key, self.written + self.pending.len() as u64, self.states);
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Limit> {
        if let Some(folder) = &self.store.folder {
            let file = self.file.take().map_or_else(|| folder.create(), Ok)?;
            self.file.insert(file).write(&self.pending)?;
            self.written += self.pending.len() as u64;
            self.pending.clear();
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Run, Limit> {
        if self.file.is_some() {
            self.flush()?;
        }
        self.pending.shrink_to_fit();
        self.lease.resize(self.pending.len() as u64)?;
        let record = self.file.map(|file| file.finish(FileRole::Earlier, false)).transpose()?;
        let file = self.store.folder.clone().zip(record);
        Ok(Run {
            states: self.states,
            bytes: self.pending,
            file,
            is_durable: false,
            landmarks: self.landmarks,
            _lease: self.lease,
        })
    }
}

pub(super) struct Cursor<'r> {
    run: &'r Run,
    header: usize,
    key: Vec<u8>,
    is_done: bool,
    /// Where the next state begins.
    offset: u64,
    /// Part of the file, from `window_start`.
    window: Vec<u8>,
    window_start: u64,
    buffer: usize,
    /// The landmarks before this one are behind the cursor.
    landmark: usize,
}

impl<'r> Cursor<'r> {
    pub fn new(run: &'r Run, store: &Store) -> Result<Self, Limit> {
        let mut cursor = Self {
            run,
            header: store.header(),
            key: vec![0; store.width],
            is_done: false,
            offset: 0,
            window: Vec::new(),
            window_start: 0,
            buffer: store.buffer,
            landmark: 0,
        };
        cursor.advance().map(|()| cursor)
    }

    #[inline]
    pub fn key(&self) -> Option<&[u8]> {
        (!self.is_done).then_some(&self.key)
    }

    #[inline]
    pub fn advance(&mut self) -> Result<(), Limit> {
        let end = self.run.len().min(self.offset + (self.header + self.key.len()) as u64);
        if self.offset >= end {
            self.is_done = true;
            return Ok(());
        }
        let bytes = if self.run.bytes.is_empty() {
            if end > self.window_start + self.window.len() as u64 {
                self.refill()?;
            }
            &self.window[(self.offset - self.window_start) as usize..]
        } else {
            &self.run.bytes[self.offset as usize..]
        };
        let shared =
            bytes.iter().take(self.header).rev().fold(0, |shared, &byte| shared << 8 | byte as usize);
        let rest = self
            .key
            .get_mut(shared..)
            .and_then(|rest| Some((bytes.get(self.header..self.header + rest.len())?, rest)));
        let (bytes, rest) =
            rest.ok_or_else(|| Limit::Refused("a file of the work folder changed while in use".to_owned()))?;
        rest.copy_from_slice(bytes);
        self.offset += (self.header + bytes.len()) as u64;
        Ok(())
    }

    /// Reads grow for as long as they follow each other, so a look-up reads little and a scan much.
    #[cold]
    fn refill(&mut self) -> Result<(), Limit> {
        let is_sequential = self.offset <= self.window_start + self.window.len() as u64;
        let wanted = if is_sequential { self.buffer.min(4 * self.window.len()) } else { 0 }
            .max(LEAST_READ + self.key.len());
        self.window.resize(wanted.min((self.run.len() - self.offset) as usize), 0);
        self.window_start = self.offset;
        let (folder, record) = self.run.file.as_ref().expect("a run is in memory or in a file");
        folder.read_at(&record.name, self.offset, &mut self.window)
    }

    /// Whether the run holds `key`. Keys must be asked in ascending order.
    #[inline]
    pub fn holds(&mut self, key: &[u8]) -> Result<bool, Limit> {
        let Landmarks { keys, offsets, .. } = &self.run.landmarks;
        let landmark = |index: usize| &keys[index * key.len()..][..key.len()];
        if self.landmark < offsets.len() && landmark(self.landmark) <= key {
            let (mut low, mut high) = (self.landmark, offsets.len());
            while high - low > 1 {
                let middle = low.midpoint(high);
                (low, high) = if landmark(middle) <= key { (middle, high) } else { (low, middle) };
            }
            self.landmark = high;
            if offsets[low] > self.offset {
                self.key.copy_from_slice(landmark(low));
                self.offset = offsets[low];
            }
        }
        while self.key().is_some_and(|own| own < key) {
            self.advance()?;
        }
        Ok(self.key() == Some(key))
    }
}
