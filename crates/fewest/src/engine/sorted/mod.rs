//! The census of any puzzle beyond one process's memory: successors are sorted into runs, and
//! duplicates are removed late, by merging against the runs of earlier layers.

mod merge;
mod run;

use std::sync::{Arc, Mutex};

use merge::{FAN_IN, Sorter, merge, merge_last};
use run::{Cursor, Run, Store};
use xxhash_rust::xxh3::xxh3_64;

use crate::runtime::budget::Budget;
use crate::runtime::threads;
use crate::search::workplace::{Erased, FileRecord, Folder, Manifest, Role, Share, Team};
use crate::{Engine, Limit, Packing, Puzzle, Undo};

const PARENTS_PER_TASK: usize = 256;

/// Visits the packed successors of some packed states.
type Successors<'a> = Box<dyn Fn(&[u8], &mut dyn FnMut(&[u8])) + Sync + 'a>;

/// A puzzle seen only as bytes, so that this engine is compiled once and not for each puzzle.
pub(crate) struct Packed<'a> {
    pub width: usize,
    pub starts: Vec<u8>,
    is_reversible: bool,
    successors: Successors<'a>,
}

impl<'a> Packed<'a> {
    pub fn of<P: Puzzle>(puzzle: &'a P, packing: &'a dyn Packing<P::State>, starts: &[P::State]) -> Self {
        let width = packing.width();
        let successors = Box::new(move |keys: &[u8], visit: &mut dyn FnMut(&[u8])| {
            let (parents, mut key): (Vec<_>, _) =
                (keys.chunks(width).map(|key| packing.unpack(key)).collect(), vec![0; width]);
            puzzle.successors(&parents, |_, next| {
                packing.pack(&next, &mut key);
                visit(&key);
            });
        });
        Self {
            width,
            starts: pack_all(packing, starts),
            is_reversible: puzzle.undo() == Undo::ByMove,
            successors,
        }
    }
}

pub(crate) fn pack_all<S>(packing: &dyn Packing<S>, states: &[S]) -> Vec<u8> {
    let mut keys = vec![0; states.len() * packing.width()];
    states.iter().zip(keys.chunks_mut(packing.width())).for_each(|(state, key)| packing.pack(state, key));
    keys
}

pub(crate) struct Sorted<'a> {
    puzzle: &'a Packed<'a>,
    store: Store<'a>,
    frontier: Run<'a>,
    /// The earlier states that a successor might be, largest run first.
    earlier: Vec<Run<'a>>,
    sorter_memory: u64,
    /// Successors of a state, as last measured.
    branching: usize,
}

/// A hash that is the same on every machine.
fn owner(key: &[u8], ranks: usize) -> usize {
    if ranks == 1 { 0 } else { (xxh3_64(key) % ranks as u64) as usize }
}

impl<'a> Sorted<'a> {
    pub fn new(
        puzzle: &'a Packed<'a>,
        folder: Option<&'a Folder>,
        found: Option<&Manifest>,
        team: &Team<'_>,
        budget: &Arc<Budget>,
    ) -> Result<Self, Limit> {
        let memory = budget.spare_memory();
        let buffer = (memory as usize / (16 * FAN_IN)).clamp(256, 1 << 20);
        let store = Store { width: puzzle.width, folder, buffer, budget: Arc::clone(budget) };
        let sorter_memory = (memory / if folder.is_some() { 2 } else { 8 }).min(1 << 30);
        let is_own = |key: &[u8]| Ok(owner(key, team.ranks) == team.rank);
        let (frontier, earlier) = if let Some(found) = found {
            let open = |role: Role| {
                let is_resplit = found.parts != team.ranks;
                let files = found.files(role).filter(|file| is_resplit || file.part == team.rank);
                let runs = files.map(|file| Run::open(&store, file)).collect::<Result<Vec<_>, _>>()?;
                if is_resplit { Ok(vec![merge(&store, &runs, is_own)?]) } else { Ok::<_, Limit>(runs) }
            };
            let lost = || Limit::Refused("the work folder's manifest lacks a frontier".to_owned());
            (open(Role::Frontier)?.pop().ok_or_else(lost)?, open(Role::Earlier)?)
        } else {
            let mut sorter = Sorter::new(&store, sorter_memory);
            sorter.add(&puzzle.starts)?;
            (merge(&store, &sorter.finish()?, is_own)?, Vec::new())
        };
        Ok(Self { puzzle, store, frontier, earlier, sorter_memory, branching: 256 })
    }

    /// Appends the packed successors of `parents` to their owners' mailboxes.
    fn expand(&self, parents: &[u8], mailboxes: &mut [Vec<u8>]) {
        let (puzzle, width, ranks) = (self.puzzle, self.store.width, mailboxes.len());
        let threads =
            if parents.len() > 4 * PARENTS_PER_TASK * width { self.store.budget.threads() } else { 1 };
        let mailboxes = Mutex::new(mailboxes);
        threads::for_each(threads, parents.chunks(PARENTS_PER_TASK * width), |parents| {
            let mut own = vec![Vec::new(); ranks];
            (puzzle.successors)(parents, &mut |key| own[owner(key, ranks)].extend_from_slice(key));
            mailboxes
                .lock()
                .expect("no thread panicked")
                .iter_mut()
                .zip(own)
                .for_each(|(mailbox, keys)| mailbox.extend(keys));
        });
    }

    /// Runs that hold every successor of the frontier that this process owns.
    fn successors(&mut self, team: &Team<'_>) -> Result<Vec<Run<'a>>, Limit> {
        let (width, mut branching) = (self.store.width, self.branching);
        let (mut sorter, mut cursor) =
            (Sorter::new(&self.store, self.sorter_memory), Cursor::new(&self.frontier, &self.store)?);
        let (mut parents, mut outgoing, mut incoming) = (Vec::new(), team.mailboxes(), team.mailboxes());
        while team.sum(cursor.key().is_some().into())? > 0 {
            self.store.budget.check()?;
            parents.clear();
            while let Some(key) = cursor.key().filter(|_| parents.len() * branching <= 2 * self.store.buffer)
            {
                parents.extend_from_slice(key);
                cursor.advance()?;
            }
            self.expand(&parents, &mut outgoing);
            branching = outgoing.iter().map(Vec::len).sum::<usize>() / parents.len().max(width) + 1;
            team.exchange(&mut outgoing, &mut incoming)?;
            incoming.iter().try_for_each(|keys| sorter.add(keys))?;
        }
        let runs = sorter.finish();
        self.branching = branching;
        runs
    }
}

impl Share for Sorted<'_> {
    fn engine(&self) -> Engine {
        Engine::Sorted
    }

    fn origins(&self) -> u64 {
        self.frontier.states
    }

    fn advance(&mut self, team: &Team<'_>) -> Result<u64, Limit> {
        let successors = self.successors(team)?;
        let known =
            self.earlier.iter().chain([&self.frontier]).rev().map(|run| Cursor::new(run, &self.store));
        let mut known = known.collect::<Result<Vec<_>, _>>()?;
        let is_new =
            |key: &[u8]| known.iter_mut().try_fold(true, |is_new, cursor| Ok(is_new && !cursor.holds(key)?));
        let fresh = merge(&self.store, &successors, is_new)?;
        drop((known, successors));
        let size = team.sum(fresh.states)?;
        if size > 0 {
            // Where moves can be undone, a successor lies at most one layer back.
            if self.puzzle.is_reversible {
                self.earlier.clear();
            }
            self.earlier.push(std::mem::replace(&mut self.frontier, fresh));
            while matches!(&self.earlier[..], [.., older, newer] if older.states <= 4 * newer.states) {
                merge_last(&self.store, &mut self.earlier, 2)?;
            }
        }
        Ok(size)
    }

    fn save(&mut self) -> Result<Vec<FileRecord>, Limit> {
        let Some(folder) = self.store.folder else { return Ok(Vec::new()) };
        let runs = self
            .earlier
            .iter_mut()
            .map(|run| (run, Role::Earlier))
            .chain([(&mut self.frontier, Role::Frontier)]);
        runs.map(|(run, role)| run.save(folder, role)).collect()
    }

    fn visit_frontier(&mut self, visit: &mut dyn FnMut(Erased<'_>)) -> Result<(), Limit> {
        let mut cursor = Cursor::new(&self.frontier, &self.store)?;
        while let Some(key) = cursor.key() {
            visit(Erased::Packed(key));
            cursor.advance()?;
        }
        Ok(())
    }
}
