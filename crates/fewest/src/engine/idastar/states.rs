//! The tree of a puzzle's own states.

use std::sync::Arc;

use foldhash::HashSet;

use super::dive::{COVERED_BYTES, Dive, Excess};
use super::round::Subtree;
use super::tree::{Cut, Iteration, RoundEnd, RoundSizes, Tree};
use crate::engine::goal_search::{Want, Way};
use crate::puzzle::bound::Bound;
use crate::puzzle::definition::Puzzle;
use crate::runtime::budget::Budget;
use crate::runtime::limit::Limit;
use crate::runtime::progress::Engine;
use crate::runtime::weight::weight;

/// A round is shared among threads once the one before it visited this many states.
const WORTH_SHARING: f64 = 4000.0;
/// Branches differ much in size, so each thread needs many.
const BRANCHES_PER_THREAD: usize = 128;
/// Even the first round has room for this many covered states, since it may be the long one.
const FEWEST_COVERED: u64 = 256;

pub(crate) struct StateTree<'m, 'a, P: Puzzle> {
    puzzle: &'a P,
    starts: &'m [P::State],
    want: Want,
    /// The memory that one state takes.
    weight: usize,
}

impl<'m, 'a, P: Puzzle> StateTree<'m, 'a, P> {
    pub fn new(puzzle: &'a P, starts: &'m [P::State], want: Want) -> Self {
        Self { puzzle, starts, want, weight: starts.first().map_or(0, weight) }
    }

    fn every_solution(&self, dives: Vec<Dive<P::State>>, length: u32) -> Way<'a, P::State> {
        let leads_on = move |state: &P::State, steps: usize| {
            dives.iter().any(|dive| dive.on_solutions.get(state) == Some(&(length - steps as u32)))
        };
        let mut seen = HashSet::default();
        let starts = self.starts.iter().filter(|start| leads_on(start, 0) && seen.insert(*start));
        Way::Guided { starts: starts.cloned().collect(), leads_on: Box::new(leads_on) }
    }
}

impl<'a, P: Puzzle, H: Bound<P::State>> Tree<'a, P::State, H> for StateTree<'_, 'a, P> {
    /// The states along it.
    type Branch = Vec<P::State>;
    type Worker = Dive<P::State>;

    const ENGINE: Engine = Engine::IdaStar;

    fn estimate_starts(&mut self, heuristic: &H) -> Option<u32> {
        self.starts.iter().map(|start| heuristic.lower_bound(start)).min()
    }

    /// A dive can be put aside at any time, so one thread needs no branches.
    fn cut(&self, sizes: RoundSizes, budget: &Budget) -> Cut {
        let mut threads = 1;
        if sizes.last > WORTH_SHARING {
            threads = budget.scratch_buffers(budget.threads(), COVERED_BYTES).max(1);
        }
        Cut { threads, branches: if threads == 1 { 0 } else { BRANCHES_PER_THREAD * threads } }
    }

    fn worker(
        &self,
        _: Iteration<'_, H>,
        sizes: RoundSizes,
        budget: &Arc<Budget>,
    ) -> Result<Self::Worker, Limit> {
        Ok(Dive::new(self.want, FEWEST_COVERED.max(sizes.last as u64), self.weight, budget))
    }

    fn roots(&self, _threshold: u32) -> Vec<Self::Branch> {
        self.starts.iter().map(|start| vec![start.clone()]).collect()
    }

    fn branch_bytes(&self, depth: u32) -> usize {
        (depth as usize + 1) * self.weight
    }

    fn split(
        &self,
        pass: Iteration<'_, H>,
        dive: &mut Self::Worker,
        trail: &Self::Branch,
        children: &mut Vec<Self::Branch>,
    ) {
        let left = pass.threshold - trail.len() as u32;
        self.puzzle.moves(&trail[trail.len() - 1], |_, next| {
            if !trail.contains(&next)
                && !self.puzzle.is_dead_end(&next)
                && dive.excess.admits(pass.heuristic.lower_bound(&next), left)
            {
                children.push(trail.iter().cloned().chain([next]).collect());
            }
        });
    }

    fn search(
        &self,
        pass: Iteration<'_, H>,
        dive: &mut Self::Worker,
        task: &Subtree<'_, Self::Branch>,
    ) -> Result<bool, Limit> {
        dive.go_on(self.puzzle, pass, task)
    }

    fn visited(dive: &Self::Worker) -> u64 {
        dive.visited
    }

    fn conclude(
        &self,
        pass: Iteration<'_, H>,
        mut dives: Vec<Self::Worker>,
    ) -> Result<RoundEnd<'a, P::State>, Limit> {
        let excess = dives.iter().map(|dive| dive.excess.0).fold(Excess::NONE.0, u32::min);
        let first =
            dives.iter_mut().filter_map(|dive| dive.solution.take()).min_by_key(|&(branch, _)| branch);
        Ok(if let Some((_, trail)) = first {
            RoundEnd::Solved(Way::whole(trail))
        } else if dives.iter().any(|dive| !dive.on_solutions.is_empty()) {
            RoundEnd::Solved(self.every_solution(dives, pass.threshold))
        } else if excess == Excess::NONE.0 {
            RoundEnd::Exhausted
        } else {
            RoundEnd::Raise(excess)
        })
    }
}
