//! Shares each round among threads, and decides the length of the next.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use foldhash::HashSet;

use super::dive::{Dive, Excess, FAILURE_BYTES, Round};
use crate::engine::goal_search::{Advance, Found, GoalSearch, Stepped, Want, Way};
use crate::heuristic::tiers::Bounds;
use crate::puzzle::definition::Puzzle;
use crate::runtime::budget::{Budget, Lease};
use crate::runtime::limit::Limit;
use crate::runtime::progress::Engine;
use crate::runtime::threads;
use crate::runtime::weight::weight;

/// A round is shared among threads once the one before it visited this many states.
const WORTH_SHARING: u64 = 4000;
/// Branches differ much in size, so each thread needs many.
const BRANCHES_PER_THREAD: usize = 128;
/// A tree that is still narrow at this depth is not split further.
const LONGEST_BRANCH: u32 = 64;
/// Even the first round has room for this many failures, since it may be the long one.
const FEWEST_FAILURES: u64 = 256;

/// A round in progress.
struct Running<S> {
    round: Round<S>,
    dives: Vec<Dive<S>>,
    /// Of the states that were pruned in making the branches.
    excess: Excess,
    _lease: Lease,
}

pub(crate) struct Deepening<'m, 'a, P: Puzzle> {
    puzzle: &'a P,
    starts: &'m [P::State],
    want: Want,
    budget: &'m Arc<Budget>,
    length: u32,
    running: Option<Running<P::State>>,
    /// States visited in the last round, and in all finished ones.
    last_visited: u64,
    visited: u64,
    work: u64,
}

impl<'m, 'a, P: Puzzle> Deepening<'m, 'a, P> {
    /// No solution is shorter than `length`.
    pub fn new(
        puzzle: &'a P,
        starts: &'m [P::State],
        length: u32,
        want: Want,
        budget: &'m Arc<Budget>,
    ) -> Self {
        Self { puzzle, starts, want, budget, length, running: None, last_visited: 0, visited: 0, work: 0 }
    }

    fn begin_round(&self, bounds: &Bounds<P::State>) -> Result<Running<P::State>, Limit> {
        let mut threads = 1;
        if self.last_visited > WORTH_SHARING {
            threads = self.budget.scratch_buffers(self.budget.threads(), FAILURE_BYTES).max(1);
        }
        let weight = self.starts.first().map_or(0, weight);
        let mut lease = Lease::new(self.budget);
        let mut excess = Excess::NONE;
        let mut branches: Vec<_> = self.starts.iter().map(|start| vec![start.clone()]).collect();
        for depth in 1..=self.length.min(LONGEST_BRANCH) {
            if threads == 1 || branches.len() >= BRANCHES_PER_THREAD * threads {
                break;
            }
            for trail in std::mem::take(&mut branches) {
                self.extend(&trail, self.length - depth, bounds, &mut excess, &mut branches);
                lease.resize((2 * branches.len() * (depth as usize + 1) * weight) as u64)?;
            }
        }
        let round = Round {
            length: self.length,
            want: self.want,
            branches,
            next_branch: AtomicUsize::new(0),
            first_solved: AtomicUsize::new(usize::MAX),
            successors: AtomicU64::new(0),
            weight,
        };
        let expected = self.last_visited.max(FEWEST_FAILURES);
        let dives = (0..threads).map(|_| Dive::new(expected, weight, self.budget)).collect();
        Ok(Running { round, dives, excess, _lease: lease })
    }

    /// Adds to `branches` each way to go on from `trail` that may reach a goal in `left` more moves.
    fn extend(
        &self,
        trail: &[P::State],
        left: u32,
        bounds: &Bounds<P::State>,
        excess: &mut Excess,
        branches: &mut Vec<Vec<P::State>>,
    ) {
        let puzzle = self.puzzle;
        puzzle.moves(&trail[trail.len() - 1], |_, next| {
            if !trail.contains(&next)
                && !puzzle.is_dead_end(&next)
                && excess.admits(bounds.of(puzzle, &next), left)
            {
                branches.push(trail.iter().cloned().chain([next]).collect());
            }
        });
    }

    fn run(
        &mut self,
        running: &mut Running<P::State>,
        bounds: &Bounds<P::State>,
        allowance: u64,
    ) -> Result<(), Limit> {
        let Running { round, dives, .. } = running;
        let puzzle = self.puzzle;
        let threads = dives.len();
        let before = round.successors.load(Relaxed);
        let until = before.saturating_add(allowance.saturating_mul(threads as u64));
        let ending =
            threads::try_for_each(threads, dives.iter_mut(), |dive| dive.go_on(puzzle, bounds, round, until));
        self.work += (round.successors.load(Relaxed) - before).div_ceil(threads as u64) + 1;
        ending
    }

    fn end_round(&mut self, running: Running<P::State>) -> Stepped<'a, P::State> {
        let Running { mut dives, excess, .. } = running;
        self.last_visited = dives.iter().map(|dive| dive.visited).sum();
        self.visited += self.last_visited;
        let excess = dives.iter().map(|dive| dive.excess.0).fold(excess.0, u32::min);
        let first =
            dives.iter_mut().filter_map(|dive| dive.solution.take()).min_by_key(|&(branch, _)| branch);
        let way = if let Some((_, trail)) = first {
            Way::whole(trail)
        } else if dives.iter().any(|dive| !dive.on_solutions.is_empty()) {
            self.guide(dives)
        } else if excess == Excess::NONE.0 {
            return Ok(Advance::Done(None));
        } else {
            self.length = self.length.checked_add(excess).ok_or(Limit::States { most: u32::MAX.into() })?;
            return Ok(Advance::Layer);
        };
        Ok(Advance::Done(Some(Found { length: self.length.into(), engine: Engine::IdaStar, way })))
    }

    fn guide(&self, dives: Vec<Dive<P::State>>) -> Way<'a, P::State> {
        let length = self.length;
        let leads_on = move |state: &P::State, steps: usize| {
            dives.iter().any(|dive| dive.on_solutions.get(state) == Some(&(length - steps as u32)))
        };
        let mut seen = HashSet::default();
        let starts = self.starts.iter().filter(|start| leads_on(start, 0) && seen.insert(*start));
        Way::Guided { starts: starts.cloned().collect(), leads_on: Box::new(leads_on) }
    }
}

impl<'a, P: Puzzle> GoalSearch<'a, P::State> for Deepening<'_, 'a, P> {
    fn engine(&self) -> Engine {
        Engine::IdaStar
    }

    fn proved(&self) -> u64 {
        self.length.into()
    }

    fn visited(&self) -> u64 {
        let dives = self.running.iter().flat_map(|running| &running.dives);
        self.visited + dives.map(|dive| dive.visited).sum::<u64>()
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn step(&mut self, bounds: &Bounds<P::State>, allowance: u64) -> Stepped<'a, P::State> {
        let mut running = match self.running.take() {
            Some(running) => running,
            None => self.begin_round(bounds)?,
        };
        self.run(&mut running, bounds, allowance)?;
        let are_all_taken = running.round.next_branch.load(Relaxed) >= running.round.branches.len();
        if are_all_taken && running.dives.iter().all(Dive::is_idle) {
            return self.end_round(running);
        }
        self.running = Some(running);
        Ok(Advance::Partway)
    }

    fn reset(&mut self) {
        self.running = None;
    }
}
