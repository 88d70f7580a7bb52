//! Makes each layer from the runs of those before.

use std::sync::Arc;

use super::merge::{FAN_IN, Sorter, merge, merge_last};
use super::packed::{Packed, owner};
use super::run::{Cursor, Run, Store};
use crate::engine::layered::{Age, Layered, Seeds, TryVisit};
use crate::puzzle::definition::Puzzle;
use crate::puzzle::views::Packing;
use crate::runtime::budget::Budget;
use crate::runtime::cluster::Team;
use crate::runtime::folder::Folder;
use crate::runtime::limit::Limit;
use crate::runtime::manifest::{Checkpoint, FileRole, Format, Manifest};
use crate::runtime::progress::Engine;

/// The buffers of one merge take this fraction of the memory, within these sizes for each.
const BUFFER_SHARE: usize = 16;
const LEAST_BUFFER: usize = 256;
const LARGEST_BUFFER: usize = 1 << 20;
/// Sorting more than this at once gains nothing.
const MOST_SORTER_BYTES: u64 = 1 << 30;
/// A run of earlier states is merged into the one before it unless that is this many times as long.
const RUN_RATIO: u64 = 4;

/// What sorted runs begin with.
pub(crate) enum Beginning<'a, S> {
    Seeds(&'a dyn Seeds<S>),
    /// Their own files.
    Stored(&'a Manifest),
}

pub(crate) struct Sorted<'a, S> {
    runs: Runs<'a>,
    packing: &'a dyn Packing<S>,
}

impl<'a, S> Sorted<'a, S> {
    pub fn new<P: Puzzle<State = S>>(
        puzzle: &'a P,
        packing: &'a dyn Packing<S>,
        beginning: &Beginning<'_, S>,
        folder: Option<&Arc<Folder>>,
        team: &Team<'_>,
        budget: &Arc<Budget>,
    ) -> Result<Self, Limit> {
        let mut runs = Runs::new(Packed::of(puzzle, packing), folder, budget)?;
        match beginning {
            Beginning::Stored(manifest) => runs.open(manifest, team)?,
            Beginning::Seeds(seeds) => {
                let mut key = vec![0; packing.width()];
                runs.sow(team, &mut |age, add| {
                    seeds.visit(age, &mut |state| {
                        packing.pack(&state, &mut key);
                        add(&key)
                    })
                })?;
            }
        }
        Ok(Self { runs, packing })
    }
}

impl<S> Layered<S> for Sorted<'_, S> {
    fn engine(&self) -> Engine {
        Engine::Sorted
    }

    fn origins(&self) -> u64 {
        self.runs.frontier.states
    }

    fn advance(&mut self, team: &Team<'_>) -> Result<u64, Limit> {
        self.runs.advance(team)
    }

    fn visit_frontier(&self, visit: TryVisit<'_, S>) -> Result<(), Limit> {
        let mut cursor = Cursor::new(&self.runs.frontier, &self.runs.store)?;

        while let Some(key) = cursor.key() {
            visit(self.packing.unpack(key))?;
            cursor.advance()?;
        }
        Ok(())
    }

    fn save(&mut self, _: &Folder) -> Result<Checkpoint, Limit> {
        self.runs.save()
    }
}

/// Shows the packed states of one age to its second argument.
type PackedSeeds<'a> =
    &'a mut dyn FnMut(Age, &mut dyn FnMut(&[u8]) -> Result<(), Limit>) -> Result<(), Limit>;

struct Runs<'a> {
    puzzle: Packed<'a>,
    store: Store,
    frontier: Run,
    /// The earlier states that a successor might be, largest run first.
    earlier: Vec<Run>,
    sorter_memory: u64,
}

impl<'a> Runs<'a> {
    fn new(puzzle: Packed<'a>, folder: Option<&Arc<Folder>>, budget: &Arc<Budget>) -> Result<Self, Limit> {
        let memory = budget.spare_memory();
        let buffer = (memory as usize / (BUFFER_SHARE * FAN_IN)).clamp(LEAST_BUFFER, LARGEST_BUFFER);
        let store =
            Store { width: puzzle.width, folder: folder.cloned(), buffer, budget: Arc::clone(budget) };
        // Without a folder, most of the memory is for the runs themselves.
        let sorter_memory = (memory / if folder.is_some() { 2 } else { 8 }).min(MOST_SORTER_BYTES);
        let frontier = merge(&store, &[], |_| Ok(true))?;
        Ok(Self { puzzle, store, frontier, earlier: Vec::new(), sorter_memory })
    }

    fn sow(&mut self, team: &Team<'_>, seeds: PackedSeeds<'_>) -> Result<(), Limit> {
        let mut sorted = |age: Age| {
            let mut sorter = Sorter::new(&self.store, self.sorter_memory);
            seeds(age, &mut |key| {
                if owner(key, team.ranks) == team.rank { sorter.add(key) } else { Ok(()) }
            })?;
            merge(&self.store, &sorter.finish()?, |_| Ok(true))
        };
        let earlier = sorted(Age::Earlier)?;
        self.frontier = sorted(Age::Frontier)?;
        if earlier.states > 0 {
            self.earlier.push(earlier);
        }
        Ok(())
    }

    fn open(&mut self, found: &Manifest, team: &Team<'_>) -> Result<(), Limit> {
        let is_resplit = found.parts != team.ranks;
        let open = |role: FileRole| {
            let files = found.files(role).filter(|file| is_resplit || file.part == team.rank);
            let runs = files.map(|file| Run::open(&self.store, file)).collect::<Result<Vec<_>, Limit>>()?;
            if !is_resplit {
                return Ok::<_, Limit>(runs);
            }
            Ok(vec![merge(&self.store, &runs, |key| Ok(owner(key, team.ranks) == team.rank))?])
        };
        let lost = || Limit::Refused("the work folder's manifest lacks a frontier".to_owned());
        self.earlier = open(FileRole::Earlier)?;
        self.frontier = open(FileRole::Frontier)?.pop().ok_or_else(lost)?;
        Ok(())
    }

    /// Runs that hold every successor of the frontier that this process owns.
    fn successors(&mut self, team: &Team<'_>) -> Result<Vec<Run>, Limit> {
        let Self { puzzle, store, .. } = self;
        let mut sorter = Sorter::new(store, self.sorter_memory);
        let mut cursor = Cursor::new(&self.frontier, store)?;
        let mut parents = Vec::new();
        let mut outgoing = team.mailboxes();
        let mut incoming = team.mailboxes();
        let mail_bytes = 2 * store.buffer;
        while team.sum((cursor.key().is_some() || !parents.is_empty()).into())? > 0 {
            store.budget.check()?;
            let wanted = puzzle.parents_for(mail_bytes) * store.width;
            while let Some(key) = cursor.key().filter(|_| parents.len() < wanted) {
                parents.extend_from_slice(key);
                cursor.advance()?;
            }
            puzzle.expand(&mut parents, mail_bytes, &mut outgoing, &store.budget);
            team.exchange(&mut outgoing, &mut incoming)?;
            for keys in &incoming {
                sorter.add(keys)?;
            }
        }
        sorter.finish()
    }

    fn advance(&mut self, team: &Team<'_>) -> Result<u64, Limit> {
        let successors = self.successors(team)?;
        let fresh = self.unknown(&successors)?;
        drop(successors);
        let size = team.sum(fresh.states)?;
        if size > 0 {
            // Where moves can be undone, a successor lies at most one layer back.
            if self.puzzle.is_reversible {
                self.earlier.clear();
            }
            self.earlier.push(std::mem::replace(&mut self.frontier, fresh));
            while matches!(&self.earlier[..], [.., older, newer] if older.states <= RUN_RATIO * newer.states)
            {
                merge_last(&self.store, &mut self.earlier, 2)?;
            }
        }
        Ok(size)
    }

    /// The states of `successors` that no earlier layer has.
    fn unknown(&self, successors: &[Run]) -> Result<Run, Limit> {
        let known = self.earlier.iter().chain([&self.frontier]).rev();
        let mut known = known.map(|run| Cursor::new(run, &self.store)).collect::<Result<Vec<_>, _>>()?;
        merge(&self.store, successors, |key| {
            for cursor in &mut known {
                if cursor.holds(key)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }

    fn save(&mut self) -> Result<Checkpoint, Limit> {
        let folder = self.store.folder.as_ref().expect("only a census in a folder is saved");
        let mut files = Vec::new();
        for run in &mut self.earlier {
            files.push(run.save(folder, FileRole::Earlier)?);
        }
        files.push(self.frontier.save(folder, FileRole::Frontier)?);
        Ok(Checkpoint { format: Format::Sorted, files })
    }
}
