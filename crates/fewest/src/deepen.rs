//! IDA*: depth-first searches in move order, each allowed a longer solution than the last.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use foldhash::{HashMap, HashSet};

use crate::solutions::{Found, Route, Want};
use crate::watch::Watch;
use crate::{Engine, Limit, Outcome, Proof, Puzzle, crew};

/// The search recurses once for each move, on threads with small stacks.
const DEEPEST: u64 = 500;
/// A round is shared among threads once the one before it visited this many states.
const WORTH_SHARING: u64 = 4000;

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
        watch: &Arc<Watch>,
    ) -> Option<Outcome<Found<'a, P::State>>>
    where
        P::State: 'a,
    {
        let mut last_round = 0;
        while *length <= DEEPEST {
            if last_round > WORTH_SHARING {
                puzzle.sharpen(self.effort, &watch.remainder());
            }
            let threads = if last_round > WORTH_SHARING { watch.threads() } else { 1 };
            let round = Round { puzzle, watch, want, first_solved: AtomicUsize::new(usize::MAX) };
            let findings =
                match watch.allow_depth(*length).and_then(|()| round.run(starts, *length as u32, threads)) {
                    Ok(findings) => findings,
                    Err(limit) => return Some(Outcome::Limit { limit, lower_bound: *length }),
                };
            last_round = findings.visited;
            self.effort += findings.visited;
            watch.report(Engine::IdaStar, *length, self.effort);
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

struct Round<'a, P> {
    puzzle: &'a P,
    watch: &'a Watch,
    want: Want,
    /// The earliest branch with a solution. Later branches cannot hold the first one, and stop.
    first_solved: AtomicUsize,
}

impl<P: Puzzle> Round<'_, P> {
    fn run(&self, starts: &[P::State], length: u32, threads: usize) -> Result<Findings<P::State>, Limit> {
        let mut total = Findings::default();
        let branches = self.branches(starts, length, if threads > 1 { 128 * threads } else { 0 }, &mut total);
        let total = Mutex::new(total);
        crew::for_each(threads, branches.iter().enumerate(), |(branch, trail)| {
            let mut dive = Dive {
                round: self,
                branch,
                is_over: false,
                findings: Findings::default(),
                waiting: Vec::new(),
            };
            let (tip, left) = (&trail[trail.len() - 1], length + 1 - trail.len() as u32);
            dive.poll();
            let is_solved = !dive.is_over && dive.enter(tip, &trail[trail.len().saturating_sub(2)], left);
            if is_solved {
                trail.iter().rev().zip(left..).skip(1).for_each(|(state, left)| dive.record(state, left));
            }
            let mut total = total.lock().expect("no thread panicked");
            total.visited += dive.findings.visited;
            total.excess = total.excess.min(dive.findings.excess);
            total.on_solutions.extend(dive.findings.on_solutions);
            if is_solved && self.want != Want::Every && self.first_solved.fetch_min(branch, Relaxed) > branch
            {
                total.reversed = dive.findings.reversed;
            }
        });
        self.watch.check()?;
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
                    if !trail.contains(&next) && findings.admits(self.puzzle, &next, left) {
                        trails.push(trail.iter().cloned().chain([next]).collect());
                    }
                });
            }
        }
        trails
    }
}

impl<S> Findings<S> {
    #[inline(always)]
    #[allow(clippy::inline_always, reason = "it is the inner loop")]
    fn admits<P: Puzzle<State = S>>(&mut self, puzzle: &P, state: &S, left: u32) -> bool {
        let needed = puzzle.lower_bound(state, left).unwrap_or(0);
        self.excess = self.excess.min(if needed > left { needed - left } else { u32::MAX });
        needed <= left
    }
}

struct Dive<'a, P: Puzzle> {
    round: &'a Round<'a, P>,
    branch: usize,
    is_over: bool,
    findings: Findings<P::State>,
    /// The successors still to enter, of every state on the way down.
    waiting: Vec<P::State>,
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
            // Bounding all the successors before entering any lets their table look-ups overlap.
            let first = self.waiting.len();
            puzzle.moves(state, |_, next| {
                if next != *parent {
                    let (count, is_admitted) =
                        (self.waiting.len(), self.findings.admits(puzzle, &next, left - 1));
                    self.waiting.push(next);
                    self.waiting.truncate(count + usize::from(is_admitted));
                }
            });
            for index in first..self.waiting.len() {
                if !self.is_over {
                    is_solved |= self.enter(&self.waiting[index].clone(), state, left - 1);
                }
            }
            self.waiting.truncate(first);
        }
        if is_solved {
            self.record(state, left);
        }
        is_solved
    }

    #[cold]
    fn poll(&mut self) {
        self.is_over |=
            self.round.first_solved.load(Relaxed) < self.branch || self.round.watch.check().is_err();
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
