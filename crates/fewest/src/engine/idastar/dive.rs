//! One thread's depth-first search, through one branch of a round after another.

use std::hash::Hash;
use std::sync::Arc;

use foldhash::HashMap;

use super::round::Subtree;
use super::tree::Iteration;
use crate::engine::bfs::index::hash_of;
use crate::engine::goal_search::Want;
use crate::puzzle::bound::Bound;
use crate::puzzle::definition::Puzzle;
use crate::runtime::budget::{Budget, Lease};
use crate::runtime::limit::Limit;
use crate::runtime::weight::MAP_OVERHEAD;

/// The most bytes of each thread's [`Failures`], so that they stay in its cache.
pub(super) const FAILURE_BYTES: usize = 256 << 10;
/// A search of no more states than this is as quick to repeat as to look up.
const NOT_WORTH_NOTING: u64 = 2;
/// Successors between two looks at the clock and at the other threads.
const STRIDE: u64 = 2048;
/// In place of the bound of a successor that is not worth entering at any depth.
const SKIPPED: usize = usize::MAX;

/// The least amount by which a pruned state exceeded the moves that were left; `u32::MAX` if none was.
#[derive(Clone, Copy)]
pub(super) struct Excess(pub u32);

impl Excess {
    pub const NONE: Self = Self(u32::MAX);

    #[inline]
    pub fn admits(&mut self, needed: u32, left: u32) -> bool {
        let is_admitted = needed <= left;
        let excess = needed.wrapping_sub(left).min(u32::MAX - 1);
        self.0 = self.0.min(if is_admitted { u32::MAX } else { excess });
        is_admitted
    }
}

/// Some states from which this round found no goal, each with the moves that were left. A second way
/// to one of them, if it is no shorter, need not be followed.
struct Failures<S>(Vec<Option<(S, u32)>>);

impl<S: Eq + Hash> Failures<S> {
    #[inline]
    fn place_of(&self, state: &S) -> usize {
        ((hash_of(state) as u128 * self.0.len() as u128) >> 64) as usize
    }

    #[inline]
    fn has(&self, place: usize, state: &S, left: u32) -> bool {
        self.0[place].as_ref().is_some_and(|(other, had)| other == state && *had >= left)
    }
}

/// A state on the way down.
struct DiveFrame<S> {
    state: S,
    /// Where its successors begin among those that wait.
    first_waiting: usize,
    /// Its place among the failures.
    place: usize,
    visited_before: u64,
    is_on_solution: bool,
}

pub(crate) struct Dive<S> {
    want: Want,
    /// The memory that one state takes.
    weight: usize,
    /// From the branch's tip down.
    frames: Vec<DiveFrame<S>>,
    /// The successors still to enter, the next one last.
    waiting: Vec<S>,
    /// Those of one state, each after its bound.
    successors: Vec<(usize, S)>,
    failures: Failures<S>,
    pub visited: u64,
    pub(super) excess: Excess,
    /// The first solution in a branch, after the number of that.
    pub solution: Option<(usize, Vec<S>)>,
    /// For [`Want::Every`]: each state on a solution, with the moves left from it.
    pub on_solutions: HashMap<S, u32>,
    lease: Lease,
}

impl<S: Clone + Eq + Hash> Dive<S> {
    /// `expected` is about how many states it will visit.
    pub(super) fn new(want: Want, expected: u64, weight: usize, budget: &Arc<Budget>) -> Self {
        let most_failures = FAILURE_BYTES / (weight - size_of::<S>() + size_of::<Option<(S, u32)>>());
        Self {
            want,
            weight,
            frames: Vec::new(),
            waiting: Vec::new(),
            successors: Vec::new(),
            failures: Failures(vec![None; expected.min(most_failures as u64).max(1) as usize]),
            visited: 0,
            excess: Excess::NONE,
            solution: None,
            on_solutions: HashMap::default(),
            lease: Lease::new(budget),
        }
    }

    /// Searches a branch for a while. Returns whether it is finished.
    pub(super) fn go_on<P: Puzzle<State = S>>(
        &mut self,
        puzzle: &P,
        pass: Iteration<'_, impl Bound<S>>,
        task: &Subtree<'_, Vec<S>>,
    ) -> Result<bool, Limit> {
        if task.is_new {
            self.frames.clear();
            self.waiting.clear();
            self.waiting.extend(task.branch.last().cloned());
        }
        task.add_work(self.descend(puzzle, pass, task));
        let kept = self.failures.0.len()
            + self.frames.capacity()
            + self.waiting.capacity()
            + self.successors.capacity();
        let states = kept + MAP_OVERHEAD * self.on_solutions.len();
        self.lease.resize((states * (self.weight + size_of::<u64>())) as u64)?;
        Ok(self.frames.is_empty() && self.waiting.is_empty())
    }

    /// Returns how many successors it made.
    fn descend<P: Puzzle<State = S>>(
        &mut self,
        puzzle: &P,
        pass: Iteration<'_, impl Bound<S>>,
        task: &Subtree<'_, Vec<S>>,
    ) -> u64 {
        let above_tip = &task.branch[..task.branch.len() - 1];
        let left_at_tip = pass.threshold - above_tip.len() as u32;
        let mut made = 0;
        while made < STRIDE {
            // 1. Leave a state whose successors have all been tried.
            if let Some(frame) = self.frames.pop_if(|frame| frame.first_waiting == self.waiting.len()) {
                let left = left_at_tip - self.frames.len() as u32;
                if frame.is_on_solution {
                    self.note_solution(frame.state, left, above_tip);
                } else if self.visited > frame.visited_before + NOT_WORTH_NOTING {
                    self.failures.0[frame.place] = Some((frame.state, left));
                }
                continue;
            }
            // 2. Take the next state.
            let Some(state) = self.waiting.pop() else { break };
            let left = left_at_tip - self.frames.len() as u32;
            self.visited += 1;
            // 3. See whether a goal lies exactly `left` moves on. Earlier rounds ruled out fewer.
            let is_known = self.want == Want::Every && self.on_solutions.get(&state) == Some(&left);
            if is_known || (left == 0 && puzzle.is_goal(&state)) {
                if self.want != Want::Every {
                    self.keep_first(state, above_tip, task.number);
                    task.stop_later_branches();
                    break;
                }
                self.note_solution(state, left, above_tip);
            } else if left == 0 {
                self.excess = Excess(1);
            } else {
                made += self.enter(puzzle, pass.heuristic, state, left, above_tip.last());
            }
        }
        made
    }

    /// Puts `state` on the way down, with the successors that the bound admits. Returns how many
    /// successors it made.
    #[inline]
    fn enter<P: Puzzle<State = S>>(
        &mut self,
        puzzle: &P,
        heuristic: &impl Bound<S>,
        state: S,
        left: u32,
        above_tip: Option<&S>,
    ) -> u64 {
        let place = self.failures.place_of(&state);
        if self.failures.has(place, &state, left) {
            return 0;
        }
        let parent = self.frames.last().map(|frame| &frame.state).or(above_tip).unwrap_or(&state);
        let first_waiting = self.waiting.len();
        // Bounding all the successors before testing any lets their table look-ups overlap.
        puzzle.list_successors(std::slice::from_ref(&state), &mut self.successors, usize::MAX, &mut |_| {});
        let mut made = 1;
        for (needed, next) in &mut self.successors {
            if next == parent || puzzle.is_dead_end(next) {
                *needed = SKIPPED;
            } else {
                *needed = heuristic.lower_bound(next) as usize;
                made += 1;
            }
        }
        while let Some((needed, next)) = self.successors.pop() {
            if needed != SKIPPED && self.excess.admits(needed as u32, left - 1) {
                self.waiting.push(next);
            }
        }
        if self.waiting.len() > first_waiting {
            self.frames.push(DiveFrame {
                state,
                first_waiting,
                place,
                visited_before: self.visited,
                is_on_solution: false,
            });
        }
        made
    }

    #[cold]
    fn keep_first(&mut self, goal: S, above_tip: &[S], branch: usize) {
        let below_tip = self.frames.drain(..).map(|frame| frame.state);
        self.solution = Some((branch, above_tip.iter().cloned().chain(below_tip).chain([goal]).collect()));
        self.waiting.clear();
    }

    #[cold]
    fn note_solution(&mut self, state: S, left: u32, above_tip: &[S]) {
        self.on_solutions.insert(state, left);
        match self.frames.last_mut() {
            Some(parent) => parent.is_on_solution = true,
            None => self.on_solutions.extend(above_tip.iter().rev().cloned().zip(left + 1..)),
        }
    }
}
