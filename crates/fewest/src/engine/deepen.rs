//! IDA*: depth-first searches in move order, each allowed a longer solution than the last.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use foldhash::{HashMap, HashSet};

use crate::engine::hashed::table::hash_of;
use crate::runtime::budget::Budget;
use crate::runtime::threads;
use crate::search::solutions::{Found, Route, Want};
use crate::{Engine, Limit, Outcome, Proof, Puzzle};

/// The search recurses once for each move, on threads with small stacks.
const DEEPEST: u64 = 500;
/// A round is shared among threads once the one before it visited this many states.
const WORTH_SHARING: u64 = 4000;
/// The most bytes of each thread's [`Failures`], so that they stay in its cache.
const FAILURE_BYTES: usize = 256 << 10;

#[derive(Default)]
pub(crate) struct Deepening {
    /// States visited for all starts so far.
    effort: u64,
}

/// What one round, or one branch of it, has learnt.
struct Findings<S> {
    visited: u64,
    /// The least amount by which a pruned state exceeded the allowance.
    excess: u32,
    /// The first solution, from its goal back to its start.
    reversed: Vec<S>,
    /// For [`Want::Every`]: each state on a solution, with the moves left from it.
    on_solutions: HashMap<S, u32>,
}

impl<S> Default for Findings<S> {
    fn default() -> Self {
        Self { visited: 0, excess: u32::MAX, reversed: Vec::new(), on_solutions: HashMap::default() }
    }
}

impl Deepening {
    /// Raises `length`, a proved lower bound, until a solution has that length. Returns `None` if
    /// solutions are too long for this engine.
    pub fn search<'a, P: Puzzle>(
        &mut self,
        puzzle: &P,
        starts: &[P::State],
        length: &mut u64,
        want: Want,
        budget: &Arc<Budget>,
    ) -> Option<Outcome<Found<'a, P::State>>>
    where
        P::State: 'a,
    {
        let mut last_round = 0;
        while *length <= DEEPEST {
            if last_round > WORTH_SHARING {
                puzzle.sharpen(self.effort, &budget.remainder());
            }
            let threads = if last_round > WORTH_SHARING { budget.threads() } else { 1 };
            let round = Round {
                puzzle,
                budget,
                want,
                first_solved: AtomicUsize::new(usize::MAX),
                failures: Mutex::new((0..threads).map(|_| Failures::new(last_round)).collect()),
            };
            let findings =
                match budget.allow_depth(*length).and_then(|()| round.run(starts, *length as u32, threads)) {
                    Ok(findings) => findings,
                    Err(limit) => return Some(Outcome::Limit { limit, lower_bound: *length }),
                };
            last_round = findings.visited;
            self.effort += findings.visited;
            budget.report(Engine::IdaStar, *length, self.effort);
            if !findings.reversed.is_empty() || !findings.on_solutions.is_empty() {
                return Some(Outcome::Solved(conclude(findings, starts, *length, want)));
            }
            if findings.excess == u32::MAX {
                return Some(Outcome::Unsolvable(Proof::Exhausted));
            }
            *length += findings.excess as u64;
        }
        None
    }
}

fn conclude<'a, S>(findings: Findings<S>, starts: &[S], length: u64, want: Want) -> Found<'a, S>
where
    S: Clone + Eq + std::hash::Hash + 'a,
{
    let Findings { mut reversed, on_solutions, .. } = findings;
    let leads_on =
        Box::new(move |state: &S, steps| on_solutions.get(state) == Some(&(length as u32 - steps as u32)));
    let route = if want == Want::Every {
        let mut seen = HashSet::default();
        let starts =
            starts.iter().filter(|start| leads_on(start, 0) && seen.insert(*start)).cloned().collect();
        Route::Guided { starts, leads_on }
    } else {
        reversed.reverse();
        Route::Begun { trail: reversed, leads_on }
    };
    Found { length, engine: Engine::IdaStar, route }
}

/// Some states from which this round found no goal, each with the moves that were left. A second way
/// to one of them, if it is no shorter, need not be followed.
struct Failures<S>(Vec<Option<(S, u32)>>);

impl<S: Clone + Eq + std::hash::Hash> Failures<S> {
    fn new(expected: u64) -> Self {
        let most = FAILURE_BYTES / size_of::<Option<(S, u32)>>();
        Self(vec![None; most.min(expected as usize).max(1)])
    }

    #[inline]
    fn place_of(&self, state: &S) -> usize {
        ((hash_of(state) as u128 * self.0.len() as u128) >> 64) as usize
    }
}

struct Round<'a, P: Puzzle> {
    puzzle: &'a P,
    budget: &'a Budget,
    want: Want,
    /// The earliest branch with a solution. Later branches cannot hold the first one, and stop.
    first_solved: AtomicUsize,
    /// One for each thread; a dive borrows any.
    failures: Mutex<Vec<Failures<P::State>>>,
}

impl<P: Puzzle> Round<'_, P> {
    fn run(&self, starts: &[P::State], length: u32, threads: usize) -> Result<Findings<P::State>, Limit> {
        let mut total = Findings::default();
        let branches = self.branches(starts, length, if threads > 1 { 128 * threads } else { 0 }, &mut total);
        let total = Mutex::new(total);
        threads::for_each(threads, branches.iter().enumerate(), |(branch, trail)| {
            let mut dive = Dive {
                round: self,
                branch,
                is_over: false,
                findings: Findings::default(),
                waiting: Vec::new(),
                failures: self
                    .failures
                    .lock()
                    .expect("no thread panicked")
                    .pop()
                    .expect("one for each thread"),
            };
            let (tip, left) = (&trail[trail.len() - 1], length + 1 - trail.len() as u32);
            dive.poll();
            let is_solved = !dive.is_over && dive.enter(tip, &trail[trail.len().saturating_sub(2)], left);
            if is_solved {
                trail.iter().rev().zip(left..).skip(1).for_each(|(state, left)| dive.record(state, left));
            }
            self.failures.lock().expect("no thread panicked").push(dive.failures);
            let mut total = total.lock().expect("no thread panicked");
            total.visited += dive.findings.visited;
            total.excess = total.excess.min(dive.findings.excess);
            total.on_solutions.extend(dive.findings.on_solutions);
            if is_solved && self.want != Want::Every && self.first_solved.fetch_min(branch, Relaxed) > branch
            {
                total.reversed = dive.findings.reversed;
            }
        });
        self.budget.check()?;
        Ok(total.into_inner().expect("no thread panicked"))
    }

    /// The beginnings of all solutions of this length, in move order: `wanted` or more if possible.
    fn branches(
        &self,
        starts: &[P::State],
        length: u32,
        wanted: usize,
        findings: &mut Findings<P::State>,
    ) -> Vec<Vec<P::State>> {
        let mut trails: Vec<_> = starts.iter().map(|start| vec![start.clone()]).collect();
        for left in (0..length).rev() {
            if trails.len() >= wanted {
                break;
            }
            for trail in std::mem::take(&mut trails) {
                self.puzzle.moves(&trail[trail.len() - 1], |_, next| {
                    if !trail.contains(&next)
                        && findings.admits(self.puzzle.lower_bound(&next).unwrap_or(0), left)
                    {
                        trails.push(trail.iter().cloned().chain([next]).collect());
                    }
                });
            }
        }
        trails
    }
}

impl<S> Findings<S> {
    #[inline]
    fn admits(&mut self, needed: u32, left: u32) -> bool {
        self.excess = self.excess.min(if needed > left { needed - left } else { u32::MAX });
        needed <= left
    }
}

struct Dive<'a, P: Puzzle> {
    round: &'a Round<'a, P>,
    branch: usize,
    is_over: bool,
    findings: Findings<P::State>,
    /// The successors still to enter, of every state on the way down, each after its bound.
    waiting: Vec<(u32, P::State)>,
    failures: Failures<P::State>,
}

impl<P: Puzzle> Dive<'_, P> {
    /// Whether a goal lies exactly `left` moves from `state`. Earlier rounds ruled out fewer.
    fn enter(&mut self, state: &P::State, parent: &P::State, left: u32) -> bool {
        let puzzle = self.round.puzzle;
        self.findings.visited += 1;
        if self.findings.visited.is_multiple_of(1024) {
            self.poll();
        }
        let mut is_solved = false;
        if left == 0 {
            is_solved = puzzle.is_goal(state);
            self.findings.excess = 1;
        } else if self.round.want == Want::Every && self.findings.on_solutions.get(state) == Some(&left) {
            return true;
        } else {
            let place = self.failures.place_of(state);
            if self.failures.0[place].as_ref().is_some_and(|(other, had)| other == state && *had >= left) {
                return false;
            }
            // Bounding all the successors before entering any lets their table look-ups overlap.
            let (first, visited) = (self.waiting.len(), self.findings.visited);
            puzzle.moves(state, |_, next| {
                if next != *parent {
                    self.waiting.push((puzzle.lower_bound(&next).unwrap_or(0), next));
                }
            });
            for index in first..self.waiting.len() {
                if self.findings.admits(self.waiting[index].0, left - 1) && !self.is_over {
                    is_solved |= self.enter(&self.waiting[index].1.clone(), state, left - 1);
                }
            }
            self.waiting.truncate(first);
            // A smaller search is as quick to repeat as to look up.
            if !is_solved && !self.is_over && self.findings.visited > visited + 2 {
                self.failures.0[place] = Some((state.clone(), left));
            }
        }
        if is_solved {
            self.record(state, left);
        }
        is_solved
    }

    #[cold]
    fn poll(&mut self) {
        self.is_over |=
            self.round.first_solved.load(Relaxed) < self.branch || self.round.budget.check().is_err();
    }

    #[cold]
    fn record(&mut self, state: &P::State, left: u32) {
        if self.round.want == Want::Every {
            self.findings.on_solutions.insert(state.clone(), left);
        } else {
            self.findings.reversed.push(state.clone());
            self.is_over = true;
        }
    }
}
