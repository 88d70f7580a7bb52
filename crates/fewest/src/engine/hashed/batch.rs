//! Expands a wide stretch of the frontier on all threads, with the result of a single queue.
//!
//! 1. Each task expands its parents and drops the successors that are already known.
//! 2. The rest claim places in the table under provisional indices, in queue order; of equal
//!    states the earliest wins.
//! 3. The winners are appended.

use std::hash::Hash;
use std::ops::Range;

use super::Target;
use super::heap::heap_bytes;
use super::reached::Reached;
use super::table::{NONE, hash_of};
use crate::Limit;
use crate::runtime::machine;
use crate::runtime::threads;

/// Successors for one task: enough to outweigh handing it out, few enough to stay in cache.
const TASK_BYTES: usize = 96 << 10;
const TASKS_PER_THREAD: usize = 8;
/// Look-ups that wait for memory together.
const IN_FLIGHT: usize = 256;

pub(super) struct Candidate<S> {
    state: S,
    hash: u64,
    parent: u32,
    /// The likely index of an equal known state, or `NONE`.
    suspect: u32,
}

impl<S> Candidate<S> {
    #[inline]
    pub fn new(state: S, parent: usize) -> Self {
        Self { state, hash: 0, parent: parent as u32, suspect: NONE }
    }
}

/// Aligned so that two threads never write to one cache line.
#[repr(align(128))]
struct Task<S> {
    pending: Vec<Candidate<S>>,
    fresh: Vec<Candidate<S>>,
    generated: usize,
    first_target: Option<usize>,
}

/// Pushes the successors of a range of reached states.
pub(super) type Expand<'a, S> = &'a (dyn Fn(Range<usize>, &Reached<S>, &mut Vec<Candidate<S>>) + Sync);

pub(super) struct Batch<S> {
    tasks: Vec<Task<S>>,
    places: Vec<usize>,
    /// Successors of a state, as last measured.
    branching: usize,
}

impl<S: Eq + Hash + Send + Sync> Batch<S> {
    pub fn new() -> Self {
        Self { tasks: Vec::new(), places: Vec::new(), branching: 256 }
    }

    /// Expands some states from the front of `parents` and removes them from it. Returns the index
    /// of the first new state that is a target.
    pub fn advance(
        &mut self,
        reached: &mut Reached<S>,
        parents: &mut Range<usize>,
        expand: Expand<'_, S>,
        target: Target<'_, S>,
        threads: usize,
    ) -> Result<Option<usize>, Limit> {
        let bytes_each =
            (size_of::<Candidate<S>>() + heap_bytes(&reached.states[parents.start])) * self.branching;
        let most_tasks = threads * (TASKS_PER_THREAD * TASK_BYTES / bytes_each).clamp(1, TASKS_PER_THREAD);
        let fitting = (TASK_BYTES / bytes_each).max(1);
        let per_task = fitting.min(parents.len().div_ceil(most_tasks));
        let taken = parents.start..parents.end.min(parents.start + per_task * most_tasks);
        parents.start = taken.end;
        self.tasks.resize_with(taken.len().div_ceil(per_task), || Task {
            pending: Vec::new(),
            fresh: Vec::new(),
            generated: 0,
            first_target: None,
        });

        let at_once = (IN_FLIGHT / self.branching).max(64).min(per_task);
        let known = &*reached;
        threads::for_each(
            threads,
            self.tasks.iter_mut().zip(taken.clone().step_by(per_task)),
            |(task, first)| {
                let end = taken.end.min(first + per_task);
                task.generated = 0;
                for from in (first..end).step_by(at_once) {
                    expand(from..end.min(from + at_once), known, &mut task.pending);
                    task.keep_unknown(known);
                }
                task.first_target =
                    target.and_then(|is_target| task.fresh.iter().position(|c| is_target(&c.state)));
            },
        );
        let generated: usize = self.tasks.iter().map(|task| task.generated).sum();
        self.branching = generated.div_ceil(taken.len()).max(1);
        self.admit(reached, threads)
    }

    fn admit(&mut self, reached: &mut Reached<S>, threads: usize) -> Result<Option<usize>, Limit> {
        let mut offsets = vec![0];
        for task in &self.tasks {
            offsets.push(offsets[offsets.len() - 1] + task.fresh.len());
        }
        let count = offsets[self.tasks.len()];
        reached.reserve(count)?;
        self.places.resize(count, 0);

        let (base, tasks, table) = (reached.states.len(), &self.tasks, &reached.table);
        let state_at = |offset: usize| {
            let task = offsets.partition_point(|&first| first <= offset) - 1;
            &tasks[task].fresh[offset - offsets[task]].state
        };
        let mut rest = self.places.as_mut_slice();
        let work = tasks.iter().zip(&offsets).map(|(task, &offset)| {
            (&task.fresh, base + offset, rest.split_off_mut(..task.fresh.len()).expect("a place for each"))
        });
        threads::for_each(if count < 4096 { 1 } else { threads }, work, |(fresh, first, places)| {
            for (at, (candidate, place)) in fresh.iter().zip(places).enumerate() {
                if let Some(ahead) = fresh.get(at + 16) {
                    table.prefetch(ahead.hash);
                }
                let is_equal = |other: usize| other >= base && *state_at(other - base) == candidate.state;
                *place = table.claim(candidate.hash, first + at, is_equal);
            }
        });

        let mut first_target = None;
        for (task, &offset) in self.tasks.iter_mut().zip(&offsets) {
            if task.fresh.capacity() > 4 * task.fresh.len() {
                task.fresh.shrink_to(2 * task.fresh.len());
            }
            for (at, candidate) in task.fresh.drain(..).enumerate() {
                // A settled index is below every provisional one still to come, so a loser never
                // mistakes the winner's entry for its own.
                let place = self.places[offset + at];
                if let Some(&ahead) = self.places.get(offset + at + 16) {
                    reached.table.prefetch_place(ahead);
                }
                if reached.table.holds(place, candidate.hash, base + offset + at) {
                    if task.first_target == Some(at) {
                        first_target.get_or_insert(reached.states.len());
                    }
                    reached.settle(place, candidate.hash, candidate.state, candidate.parent);
                }
            }
        }
        Ok(first_target)
    }
}

impl<S: Eq + Hash + Send + Sync> Task<S> {
    fn keep_unknown(&mut self, reached: &Reached<S>) {
        let Reached { states, table, .. } = reached;
        self.generated += self.pending.len();
        for candidate in &mut self.pending {
            candidate.hash = hash_of(&candidate.state);
            table.prefetch(candidate.hash);
        }
        for candidate in &mut self.pending {
            candidate.suspect = table.suspect(candidate.hash);
            let index = std::hint::select_unpredictable(candidate.suspect == NONE, 0, candidate.suspect);
            machine::prefetch(states.as_ptr().wrapping_add(index as usize));
        }
        for candidate in self.pending.drain(..) {
            let is_it = |index: usize| states[index] == candidate.state;
            let is_known = candidate.suspect != NONE
                && (is_it(candidate.suspect as usize) || table.find(candidate.hash, is_it).is_ok());
            if !is_known {
                self.fresh.push(candidate);
            }
        }
    }
}
