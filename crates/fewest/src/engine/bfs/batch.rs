//! Expands a wide stretch of the frontier on all threads, with the result of a single queue.
//!
//! 1. Each task expands its parents and drops the successors that are already known.
//! 2. The rest claim places in the table under provisional indices, in queue order; of equal
//!    states the earliest wins.
//! 3. The winners are appended.
//!
//! One thread meets the successors in queue order anyway, and so appends each at once.

use std::hash::Hash;
use std::ops::Range;
use std::sync::Mutex;

use super::pending::{Expand, Pending, Probed};
use super::reached::Reached;
use crate::runtime::budget::Lease;
use crate::runtime::limit::Limit;
use crate::runtime::threads;
use crate::runtime::weight::heap_bytes;

/// Successors for one task: enough to outweigh handing it out, few enough to stay in cache.
const TASK_BYTES: usize = 96 << 10;
const TASKS_PER_THREAD: usize = 8;
/// Look-ups that wait for memory together.
const IN_FLIGHT: usize = 256;
/// A puzzle gets at least this many states at once, or more if it prefers batches.
const FEWEST_AT_ONCE: usize = 64;
const PREFERRED_AT_ONCE: usize = 256;
/// A task has room for this many times the successors that it is expected to have.
const SLACK: usize = 4;
/// Fewer new states than this are not worth waking threads for.
const WORTH_SHARING: usize = 4096;
/// How many states ahead a place in the table is prefetched.
const LOOKAHEAD: usize = 16;

/// Gives the index of the first of some states that ends a search.
pub(crate) type BatchTarget<'a, S> = Option<&'a (dyn Fn(&[S]) -> Option<usize> + Sync)>;

/// What goes with a successor.
#[derive(Clone, Copy)]
struct Note {
    hash: u64,
    parent: u32,
}

/// The states lie together, so that they can be tested as a batch.
struct Candidates<S> {
    states: Vec<S>,
    notes: Vec<Note>,
}

impl<S> Candidates<S> {
    fn new() -> Self {
        Self { states: Vec::new(), notes: Vec::new() }
    }

    #[inline]
    fn len(&self) -> usize {
        self.states.len()
    }

    #[inline]
    fn push(&mut self, state: S, note: Note) {
        self.states.push(state);
        self.notes.push(note);
    }

    #[inline]
    fn drain(&mut self) -> impl Iterator<Item = (S, Note)> {
        self.states.drain(..).zip(self.notes.drain(..))
    }
}

/// Aligned so that two threads never write to one cache line.
#[repr(align(128))]
struct BatchTask<S> {
    fresh: Candidates<S>,
    generated: usize,
    first_target: Option<usize>,
    /// If it ran out of room: the first parent that is left, and the successors of each there.
    overflow: Option<(usize, usize)>,
}

/// What a search makes of its states.
pub(super) struct Generator<'a, S> {
    pub successors: Expand<'a, S>,
    /// Says which new states are not worth keeping.
    pub is_dead_end: Option<&'a (dyn Fn(&S) -> bool + Sync)>,
    pub target: BatchTarget<'a, S>,
}

/// How a batch is cut up.
#[derive(Clone, Copy)]
pub(super) struct BatchCut {
    threads: usize,
    tasks: usize,
    parents_per_task: usize,
    parents_at_once: usize,
    /// The most successors that a task may hold.
    room: usize,
}

/// What a batch did.
pub(super) struct Expanded {
    /// The first parent that it did not expand.
    pub end: usize,
    pub successors: usize,
    /// The index of the first new state that is a target.
    pub first_target: Option<usize>,
}

pub(super) struct ExpandedBatch<S> {
    tasks: Vec<BatchTask<S>>,
    /// One for each thread that has been at work, so that they stay in its cache.
    spare_pending: Mutex<Vec<Pending<S>>>,
    places: Vec<usize>,
    /// Successors of a state, as last measured.
    pub branching: usize,
    lease: Option<Lease>,
}

impl<S: Eq + Hash + Send + Sync> ExpandedBatch<S> {
    pub fn new() -> Self {
        Self {
            tasks: Vec::new(),
            spare_pending: Mutex::default(),
            places: Vec::new(),
            branching: 1,
            lease: None,
        }
    }

    /// Leases the memory for a batch of `parents`; `None` if there is too little for one. If the puzzle
    /// `prefers_batches`, a task gets whole batches of them, unless those would take far more room.
    pub fn cut(
        &mut self,
        reached: &Reached<S>,
        parents: &Range<usize>,
        threads: usize,
        prefers_batches: bool,
    ) -> Option<BatchCut> {
        let budget = &reached.lease.budget;
        let candidate_bytes = Pending::<S>::BYTES_EACH + heap_bytes(&reached.states[parents.start]);
        let step = if prefers_batches { PREFERRED_AT_ONCE } else { 1 };
        let mut fitting = (TASK_BYTES / (candidate_bytes * self.branching)).max(1);
        if fitting * SLACK >= step {
            fitting = fitting.next_multiple_of(step);
        }
        let room = SLACK * fitting * self.branching;
        let task_bytes = room * candidate_bytes;
        let tasks_per_thread =
            (SLACK * TASKS_PER_THREAD * TASK_BYTES / task_bytes).clamp(1, TASKS_PER_THREAD);
        let tasks = budget.scratch_buffers(threads * tasks_per_thread, task_bytes);
        let lease = self.lease.get_or_insert_with(|| Lease::new(budget));
        if tasks == 0 || lease.resize((tasks * task_bytes) as u64).is_err() {
            self.tasks.clear();
            self.spare_pending = Mutex::default();
            self.lease = None;
            return None;
        }
        let parents_per_task = fitting.min(parents.len().div_ceil(tasks).next_multiple_of(step));
        let fewest_at_once = if prefers_batches { PREFERRED_AT_ONCE } else { FEWEST_AT_ONCE };
        let parents_at_once = (IN_FLIGHT / self.branching).max(fewest_at_once).min(parents_per_task);
        Some(BatchCut { threads, tasks, parents_per_task, parents_at_once, room })
    }

    /// Expands some states from the front of `parents`: perhaps none, if they have far more
    /// successors than the last had.
    pub fn advance(
        &mut self,
        reached: &mut Reached<S>,
        parents: Range<usize>,
        cut: BatchCut,
        generator: &Generator<'_, S>,
    ) -> Result<Expanded, Limit> {
        let per_task = cut.parents_per_task;
        let taken = parents.start..parents.end.min(parents.start + per_task * cut.tasks);
        if cut.threads == 1 {
            return self.advance_alone(reached, taken, cut, generator);
        }
        self.tasks.resize_with(taken.len().div_ceil(per_task), BatchTask::new);

        let known = &*reached;
        let work = self.tasks.iter_mut().zip(taken.clone().step_by(per_task));
        threads::for_each(cut.threads, work, |(task, first)| {
            if known.lease.budget.check().is_err() {
                return;
            }
            let mut pending = threads::lock(&self.spare_pending).pop().unwrap_or_else(Pending::new);
            task.expand(first..taken.end.min(first + per_task), &cut, &mut pending, known, generator);
            threads::lock(&self.spare_pending).push(pending);
            task.first_target = generator.target.and_then(|first_target| first_target(&task.fresh.states));
        });
        known.lease.budget.check()?;

        let successors: usize = self.tasks.iter().map(|task| task.generated).sum();
        let overflow = self.tasks.iter().enumerate().find_map(|(at, task)| Some((at, task.overflow?)));
        let mut end = taken.end;
        if let Some((last_task, (first_left, branching))) = overflow {
            // Queue order allows no gap, so the later tasks are done again.
            self.tasks.truncate(last_task + 1);
            self.branching = branching.max(2 * self.branching);
            end = first_left;
        } else {
            self.branching = successors.div_ceil(taken.len()).max(1);
        }
        let first_target = self.admit(reached, cut.threads)?;
        Ok(Expanded { end, successors, first_target })
    }

    fn advance_alone(
        &mut self,
        reached: &mut Reached<S>,
        parents: Range<usize>,
        cut: BatchCut,
        generator: &Generator<'_, S>,
    ) -> Result<Expanded, Limit> {
        self.tasks.clear();
        let mut spare = threads::lock(&self.spare_pending);
        spare.resize_with(1, Pending::new);
        let pending = &mut spare[0];
        let known = reached.states.len();
        let mut expanded = Expanded { end: parents.start, successors: 0, first_target: None };
        while expanded.end < parents.end {
            reached.lease.budget.check()?;
            let group = expanded.end..parents.end.min(expanded.end + cut.parents_at_once);
            if let Err(branching) =
                pending.fill(group.clone(), cut.room, &reached.states, generator.successors)
            {
                self.branching = branching.max(2 * self.branching);
                break;
            }
            expanded.end = group.end;
            expanded.successors += pending.states().len();
            let Some(sample) = pending.states().next() else { continue };
            reached.reserve(pending.states().len(), sample)?;
            pending.drain(reached, |reached, Probed { parent, state, hash, place }| {
                if let Some(place) = reached.place_if_new(&state, hash, place)
                    && generator.keeps(&state)
                {
                    reached.settle(place, hash, state, (group.start + parent) as u32);
                }
            });
        }
        if expanded.end == parents.end {
            self.branching = expanded.successors.div_ceil(parents.len()).max(1);
        }
        let first_target = generator.target.and_then(|first_target| first_target(&reached.states[known..]));
        Ok(Expanded { first_target: first_target.map(|offset| known + offset), ..expanded })
    }

    fn admit(&mut self, reached: &mut Reached<S>, threads: usize) -> Result<Option<usize>, Limit> {
        let Some(sample) = self.tasks.iter().find_map(|task| task.fresh.states.first()) else {
            return Ok(None);
        };
        let mut offsets = vec![0];
        for task in &self.tasks {
            offsets.push(offsets[offsets.len() - 1] + task.fresh.len());
        }
        let count = offsets[self.tasks.len()];
        reached.reserve(count, sample)?;
        self.places.resize(count, 0);
        self.claim_places(reached, &offsets, if count < WORTH_SHARING { 1 } else { threads });
        Ok(self.append_winners(reached, &offsets))
    }

    /// `offsets` says where each task's new states begin among those of the batch.
    fn claim_places(&mut self, reached: &Reached<S>, offsets: &[usize], threads: usize) {
        let base = reached.states.len();
        let tasks = &self.tasks;
        let state_at = |offset: usize| {
            let task = offsets.partition_point(|&first| first <= offset) - 1;
            &tasks[task].fresh.states[offset - offsets[task]]
        };
        let mut rest = self.places.as_mut_slice();
        let work = tasks.iter().zip(offsets).map(|(task, &offset)| {
            (&task.fresh, base + offset, rest.split_off_mut(..task.fresh.len()).expect("a place for each"))
        });
        threads::for_each(threads, work, |(fresh, first, places)| {
            for (at, (note, place)) in fresh.notes.iter().zip(places).enumerate() {
                if let Some(ahead) = fresh.notes.get(at + LOOKAHEAD) {
                    reached.table.prefetch(ahead.hash);
                }
                let is_equal = |other: usize| other >= base && *state_at(other - base) == fresh.states[at];
                *place = reached.table.claim(note.hash, first + at, is_equal);
            }
        });
    }

    /// Returns the index of the first that is a target.
    fn append_winners(&mut self, reached: &mut Reached<S>, offsets: &[usize]) -> Option<usize> {
        let base = reached.states.len();
        let mut first_target = None;
        for (task, &offset) in self.tasks.iter_mut().zip(offsets) {
            let count = task.fresh.len();
            if task.fresh.states.capacity() > 4 * count {
                task.fresh.states.shrink_to(2 * count);
                task.fresh.notes.shrink_to(2 * count);
            }
            for (at, (state, note)) in task.fresh.drain().enumerate() {
                // A settled index is below every provisional one still to come, so a loser never
                // mistakes the winner's entry for its own.
                let place = self.places[offset + at];
                if let Some(&ahead) = self.places.get(offset + at + LOOKAHEAD) {
                    reached.table.prefetch_place(ahead);
                }
                if reached.table.holds(place, note.hash, base + offset + at) {
                    if task.first_target == Some(at) {
                        first_target.get_or_insert(reached.states.len());
                    }
                    reached.settle(place, note.hash, state, note.parent);
                }
            }
        }
        first_target
    }
}

impl<S: Eq + Hash + Send + Sync> BatchTask<S> {
    fn new() -> Self {
        Self { fresh: Candidates::new(), generated: 0, first_target: None, overflow: None }
    }

    fn expand(
        &mut self,
        parents: Range<usize>,
        cut: &BatchCut,
        pending: &mut Pending<S>,
        mut known: &Reached<S>,
        generator: &Generator<'_, S>,
    ) {
        self.generated = 0;
        self.first_target = None;
        self.overflow = None;
        for first in parents.clone().step_by(cut.parents_at_once) {
            let group = first..parents.end.min(first + cut.parents_at_once);
            let room = cut.room - self.fresh.len();
            if let Err(branching) = pending.fill(group, room, &known.states, generator.successors) {
                self.overflow = Some((first, branching));
                return;
            }
            self.generated += pending.states().len();
            pending.drain(&mut known, |known, Probed { parent, state, hash, place }| {
                if known.place_if_new(&state, hash, place).is_some() && generator.keeps(&state) {
                    self.fresh.push(state, Note { hash, parent: (first + parent) as u32 });
                }
            });
        }
    }
}

impl<S> Generator<'_, S> {
    #[inline]
    fn keeps(&self, state: &S) -> bool {
        self.is_dead_end.is_none_or(|is_dead_end| !is_dead_end(state))
    }
}
