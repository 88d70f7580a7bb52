//! One thread's depth-first search, through one branch of a round after another.
//!
//! It takes many states off its stack at once, and puts all their children in their place. Their table look-ups then
//! overlap, and no branch depends on one. The stack stays in move order with the deepest states on top, so the states of each
//! depth are still met in move order.

use std::hash::Hash;
use std::sync::Arc;

use foldhash::HashMap;

use super::round::Subtree;
use super::trail::{Link, Trail};
use super::tree::Iteration;
use crate::engine::bfs::index::hash_of;
use crate::engine::goal_search::Want;
use crate::puzzle::bound::Bound;
use crate::puzzle::definition::Puzzle;
use crate::runtime::budget::{Budget, Lease};
use crate::runtime::indices::keep_where;
use crate::runtime::limit::Limit;
use crate::runtime::weight::MAP_OVERHEAD;

/// The most bytes of each thread's [`Covered`] states, so that they stay in its cache.
pub(super) const COVERED_BYTES: usize = 256 << 10;
/// The successors of one batch take about this many bytes at most.
const BATCH_BYTES: usize = 4 << 10;
/// Batches on every level may reach past the first solution, by one over this of the states so far.
const OVERSHOOT_SHARE: u64 = 2;
/// The trail is cleared of finished states once it has doubled, and has grown by this many bytes.
const LEAST_COLLECTED_BYTES: usize = 16 << 10;
/// Successors between two looks at the clock and at the other threads.
const STRIDE: u64 = 2048;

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

/// Some states that need not be entered again unless more moves are left, each with the moves that were. If only the first
/// solution is wanted, that is any that was entered; otherwise, any from which no goal was found.
struct Covered<S>(Vec<Option<(S, u32)>>);

impl<S: Eq + Hash> Covered<S> {
    #[inline]
    fn place_of(&mut self, state: &S) -> &mut Option<(S, u32)> {
        let place = (hash_of(state) as u128 * self.0.len() as u128) >> u64::BITS;
        &mut self.0[place as usize]
    }
}

pub(crate) struct Dive<S> {
    want: Want,
    /// The memory that one state takes.
    weight: usize,
    /// The states that the last round visited.
    expected: u64,
    trail: Trail<S>,
    /// The length of the trail at which it is cleared of finished states.
    collect_at: usize,
    /// The states still to enter, the next one last.
    waiting: Vec<(S, Link)>,
    /// Those of one batch, each after its parent's place there.
    successors: Vec<(usize, S)>,
    /// The same apart, so that the bound gets only states; and the places of those that are still of use.
    parents: Vec<u32>,
    children: Vec<S>,
    useful: Vec<u32>,
    bounds: Vec<u32>,
    /// For each state of the last batch.
    successors_each: usize,
    covered: Covered<S>,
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
        let most_covered = COVERED_BYTES / (weight - size_of::<S>() + size_of::<Option<(S, u32)>>());
        Self {
            want,
            weight: weight.max(1),
            expected,
            trail: Trail::new(),
            collect_at: 0,
            waiting: Vec::new(),
            successors: Vec::new(),
            useful: Vec::new(),
            parents: Vec::new(),
            children: Vec::new(),
            bounds: Vec::new(),
            successors_each: usize::MAX,
            covered: Covered(vec![None; expected.min(most_covered as u64).max(1) as usize]),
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
            let (tip, above_tip) = task.branch.split_last().expect("a branch has its start");
            self.waiting.clear();
            self.waiting.push((tip.clone(), self.trail.restart(above_tip, pass.threshold)));
        }
        let mut made = 0;
        while made < STRIDE && !self.waiting.is_empty() {
            let first = self.trail.states.len();
            self.enter_batch(puzzle, pass.threshold, task);
            made += self.expand(puzzle, pass.heuristic, first);
            if self.trail.states.len() >= self.collect_at {
                self.collect();
            }
        }
        task.add_work(made);
        let kept = self.covered.0.len()
            + self.trail.states.capacity()
            + self.waiting.capacity()
            + 2 * self.successors.capacity();
        let states = kept + MAP_OVERHEAD * self.on_solutions.len();
        self.lease.resize((states * (self.weight + size_of::<Link>())) as u64)?;
        Ok(self.waiting.is_empty())
    }

    fn batch_size(&self, threshold: u32) -> usize {
        let by_memory = BATCH_BYTES / self.weight / self.successors_each;
        let by_overshoot = (self.visited + self.expected) / OVERSHOOT_SHARE / (u64::from(threshold) + 1);
        (by_overshoot.min(by_memory as u64) as usize).clamp(1, self.waiting.len())
    }

    /// Moves the next few states to the trail, unless it is known whether a goal lies exactly as many moves on as are left.
    /// Earlier rounds ruled out fewer.
    fn enter_batch<P: Puzzle<State = S>>(&mut self, puzzle: &P, threshold: u32, task: &Subtree<'_, Vec<S>>) {
        let wants_every = self.want == Want::Every;
        for _ in 0..self.batch_size(threshold) {
            let Some((state, link)) = self.waiting.pop() else { break };
            self.visited += 1;
            let is_known = wants_every && self.on_solutions.get(&state) == Some(&link.left);
            if is_known || (link.left == 0 && puzzle.is_goal(&state)) {
                self.note_solution(state, link, task);
            } else if link.left == 0 {
                self.excess = Excess(1);
            } else {
                let place = self.covered.place_of(&state);
                if place.as_ref().is_some_and(|(other, left)| *other == state && *left >= link.left) {
                    continue;
                }
                if !wants_every {
                    *place = Some((state.clone(), link.left));
                }
                self.trail.push(state, link);
            }
        }
    }

    /// Stacks the successors that the bound admits, of the trail's states from the `first` on. Returns how many it made.
    fn expand<P: Puzzle<State = S>>(&mut self, puzzle: &P, heuristic: &impl Bound<S>, first: usize) -> u64 {
        let Self {
            trail: Trail { states, links, .. },
            successors,
            parents,
            children,
            useful,
            bounds,
            waiting,
            ..
        } = self;
        let (batch, links) = (&states[first..], &links[first..]);
        puzzle.list_successors(batch, successors, usize::MAX, &mut |_| {});
        self.successors_each = successors.len() / batch.len().max(1) + 1;

        // 1. Drop those that go straight back, and dead ends.
        useful.clear();
        useful.extend(0..successors.len() as u32);
        keep_where(useful, |_, place| {
            let (parent, next) = &successors[place];
            next != states.get(links[*parent].parent as usize).unwrap_or(&batch[*parent])
        });
        useful.retain(|&place| !puzzle.is_dead_end(&successors[place as usize].1));
        parents.clear();
        parents.extend(useful.iter().map(|&place| successors[place as usize].0 as u32));
        children.clear();
        children.extend(successors.drain(..).map(|(_, next)| next));
        for (kept, &place) in useful.iter().enumerate() {
            children.swap(kept, place as usize);
        }
        children.truncate(useful.len());

        // 2. Bound the others.
        bounds.clear();
        heuristic.lower_bounds(children, bounds);
        let link_of = |child: usize| Link {
            parent: first as u32 + parents[child],
            left: links[parents[child] as usize].left - 1,
        };
        let (bounds, mut excess) = (&bounds[..], self.excess);
        useful.clear();
        useful.extend(0..children.len() as u32);
        keep_where(useful, |_, child| excess.admits(bounds[child], link_of(child).left));
        self.excess = excess;

        // 3. Stack those that pass.
        waiting.extend(
            useful.iter().rev().map(|&child| (children[child as usize].clone(), link_of(child as usize))),
        );
        (batch.len() + children.len()) as u64
    }

    fn collect(&mut self) {
        let Self { want, trail, waiting, covered, on_solutions, .. } = self;
        trail.collect(waiting, |state, left| {
            if *want == Want::Every && on_solutions.get(&state) != Some(&left) {
                let place = covered.place_of(&state);
                *place = Some((state, left));
            }
        });
        let kept = self.trail.states.len();
        self.collect_at = kept + (kept + self.waiting.len()).max(LEAST_COLLECTED_BYTES / self.weight);
    }

    #[cold]
    fn note_solution(&mut self, state: S, link: Link, task: &Subtree<'_, Vec<S>>) {
        let ancestors = self.trail.ancestors(link.parent);
        if self.want == Want::Every {
            self.on_solutions.insert(state, link.left);
            for (state, left) in ancestors {
                self.on_solutions.insert(state.clone(), left);
            }
            return;
        }
        let mut path: Vec<_> = [state].into_iter().chain(ancestors.map(|(state, _)| state.clone())).collect();
        path.reverse();
        self.solution = Some((task.number, path));
        self.waiting.clear();
        task.stop_later_branches();
    }
}
