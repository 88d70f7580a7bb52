//! The shortest solutions of a puzzle.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use fewest::{Activity, BigUint, Engine, Limit, Listing, Options, Outcome, Proof, TimeShares};
use fewest_packed::{AnySearch, AnySolutions, AnySolver};
use fewest_puzzles::text::Translator;
use fewest_puzzles::{AnyState, Label, Pack, Route};
use web_time::Instant;

use crate::Loaded;
use crate::activity::also_hear;
pub use crate::answer::Answer;
use crate::answer::{Conclusion, ListPosition};
use crate::words;

/// What is asked beside the first shortest solution.
#[derive(Clone, Copy, Debug, Default)]
pub struct Question {
    /// How many shortest solutions there are.
    pub count: bool,
    /// Each of them.
    pub all: bool,
    /// Which solutions those two are about, if not just the shortest.
    pub listing: Listing,
    /// What a solution must be to pass.
    pub checks: Checks,
}

/// What fails a level.
#[derive(Clone, Copy, Debug, Default)]
pub struct Checks {
    /// That it has a second solution.
    pub unique: bool,
    /// That its length is not its par.
    pub par: bool,
}

/// Takes the answers as they are found.
pub trait Listener {
    /// What is written beside the start with this index.
    fn label(&self, index: usize) -> Label;
    /// Takes one. A break ends the whole question.
    fn hear(&mut self, answer: Answer<'_>) -> ControlFlow<()>;
    /// Whether another solution of the same start is still of use, or the limit that forbids it.
    fn wants_another(&self) -> Result<bool, Limit>;
    /// For a proof, which may advise an option.
    fn translator(&self) -> Translator {
        Translator::default()
    }
}

/// The time for the starts of a `pack` that have these `indices`, when this much is `left` of its `limit`.
pub fn time_for(pack: &Pack<'_>, indices: Range<usize>, limit: Duration, left: Duration) -> Duration {
    let starts = pack.lines().len();
    TimeShares::new(limit, starts).allowance(left, indices.len(), starts - indices.end)
}

/// Where a question's solutions begin.
#[derive(Clone, Copy)]
pub enum Starts<'a> {
    /// At this state, or else at the puzzle's own starts.
    One(Option<&'a AnyState>),
    /// At each of these in turn. An answer names its start.
    Each(&'a [AnyState]),
}

impl<'a> Starts<'a> {
    /// For a batch of `pack`. A drawn level has a puzzle to itself.
    pub fn of_batch(pack: &Pack<'_>, starts: &'a [AnyState]) -> Self {
        if pack.is_drawn() { Self::One(None) } else { Self::Each(starts) }
    }

    /// How many searches they take.
    pub fn count(self) -> usize {
        match self {
            Self::One(_) => 1,
            Self::Each(starts) => starts.len(),
        }
    }
}

impl Loaded {
    /// Tells `listener` the answers for each start.
    pub fn solve(
        &self,
        starts: Starts<'_>,
        question: Question,
        options: &Options,
        listener: &mut dyn Listener,
    ) {
        let question = Question { count: question.count || question.checks.unique, ..question };
        let began = Instant::now();
        let visited = Arc::new(AtomicU64::new(0));
        let mut heard = options.clone();
        let shared = Arc::clone(&visited);
        also_hear(&mut heard.activity, move |activity| {
            if let Activity::Searching(progress) = activity {
                shared.fetch_max(progress.visited, Relaxed);
            }
        });
        let search = match starts {
            Starts::One(start) if question.listing == Listing::default() => self.for_shortest(start),
            Starts::One(start) => self.fastest_from(start),
            Starts::Each(starts) => self.fastest_from(starts),
        };
        _ = self.with_solver(search, starts.count(), &heard, |solver| {
            (0..starts.count()).try_for_each(|index| {
                visited.store(0, Relaxed);
                let (start, names_start) = match starts {
                    Starts::One(start) => (start, false),
                    Starts::Each(starts) => (Some(&starts[index]), true),
                };
                let reply = Reply {
                    puzzle: self,
                    search,
                    visited: &visited,
                    index,
                    start,
                    names_start,
                    question,
                    options,
                    began,
                };
                let start = self.begin_at(start, solver);
                if question.listing != Listing::default() {
                    reply.listed(solver, start, listener)
                } else if question.count || question.all {
                    reply.every(solver.solve_all(start), listener)
                } else {
                    reply.first(solver.solve(start), listener)
                }
            })
        });
    }
}

/// Makes the answers for one start.
struct Reply<'a> {
    puzzle: &'a Loaded,
    search: &'a dyn AnySearch,
    /// The states that it has looked at for this start.
    visited: &'a AtomicU64,
    index: usize,
    start: Option<&'a AnyState>,
    names_start: bool,
    question: Question,
    options: &'a Options,
    began: Instant,
}

impl Reply<'_> {
    fn tell(
        &self,
        outcome: Outcome<Route>,
        count: Option<&BigUint>,
        place: ListPosition,
        listener: &mut dyn Listener,
    ) -> ControlFlow<()> {
        let puzzle = self.puzzle;
        let label = listener.label(self.index);
        let mut faults = Vec::new();
        let ending = match outcome {
            Outcome::Solved(route) => {
                if place != ListPosition::Later {
                    faults = self.faults(&route, count, &label);
                }
                Conclusion::Solved { puzzle, solution: puzzle.solution(self.start, route), count, place }
            }
            Outcome::Unsolvable(proof) => {
                Conclusion::Unsolvable(self.explain(&proof, &listener.translator()))
            }
            Outcome::Limit { limit, lower_bound } => {
                Conclusion::Stopped { limit, lower_bound, visited: self.visited.load(Relaxed) }
            }
        };
        let start = self.start.filter(|_| self.names_start).map(|start| puzzle.write_state(start));
        listener.hear(Answer {
            start,
            origin: self.start.cloned(),
            index: self.index,
            label,
            faults,
            metric: puzzle.metric(),
            slack: self.question.listing.slack,
            ending,
        })
    }

    fn faults(&self, route: &Route, count: Option<&BigUint>, label: &Label) -> Vec<String> {
        let checks = self.question.checks;
        let mut faults = Vec::new();
        if checks.unique && count != Some(&BigUint::from(1_u8)) {
            faults.push("the solution is not unique".to_owned());
        }
        if let Some(par) = label.par.filter(|&par| checks.par && par != route.moves.len() as u64) {
            faults.push(format!("the par is {par}"));
        }
        faults
    }

    /// The states that can be reached, if an exhaustive search has met just those.
    fn counted(&self) -> Option<u64> {
        (self.search.solve_plan(self.options).engines == [Engine::Hashed]).then(|| self.visited.load(Relaxed))
    }

    /// A proof in words, with what the puzzle's audit finds in the time that is left.
    fn explain(&self, proof: &Proof, translator: &Translator) -> String {
        let mut options = self.options.clone();
        options.time_limit = options.time_limit.map(|limit| limit.saturating_sub(self.began.elapsed()));
        options.max_depth = None;
        let audit =
            (*proof == Proof::Exhausted).then(|| self.puzzle.audit(self.start, self.counted(), &options));
        let Some((reached, findings)) = audit.flatten() else {
            return translator.say(&words::proof(self.puzzle, self.start, proof));
        };
        let findings = findings.map(|findings| format!(". {findings}")).unwrap_or_default();
        format!("only {} can be reached, and no goal{findings}", words::amount(reached, "state"))
    }

    fn first(&self, outcome: Outcome<Route>, listener: &mut dyn Listener) -> ControlFlow<()> {
        self.tell(outcome, None, ListPosition::Only, listener)
    }

    fn is_padding(&self, route: &Route) -> bool {
        self.puzzle.adjustments().is_some_and(|free| free.is_padding(&self.puzzle.origin(self.start), route))
    }

    /// Only a look at each solution tells padding.
    fn count(&self, routes: &dyn AnySolutions, listener: &dyn Listener) -> Result<BigUint, Limit> {
        if self.puzzle.adjustments().is_none() {
            return routes.count();
        }
        let mut ways = 0_u64;
        for route in routes.each() {
            listener.wants_another()?;
            ways += u64::from(!self.is_padding(&route));
        }
        Ok(ways.into())
    }

    /// Solutions are printed as they are found, so a count takes a pass of its own before them.
    fn listed(
        &self,
        solver: &mut dyn AnySolver<'_>,
        start: Option<&AnyState>,
        listener: &mut dyn Listener,
    ) -> ControlFlow<()> {
        let question = self.question;
        let mut count = None;
        if question.count {
            let (mut first, mut ways) = (None, 0_u64);
            let outcome = solver.list(start, question.listing, &mut |route| {
                first.get_or_insert_with(route);
                // A count alone need not make the route.
                let is_padding = self.puzzle.adjustments().is_some() && self.is_padding(&route());
                ways += u64::from(!is_padding);
                ControlFlow::Continue(())
            });
            count = Some(BigUint::from(ways));
            if !(question.all && matches!(outcome, Outcome::Solved(_))) {
                let outcome = outcome.map(|_| first.expect("the first shortest solution is always listed"));
                return self.tell(outcome, count.as_ref(), ListPosition::Only, listener);
            }
        }
        let mut place = ListPosition::FirstOfAll;
        let mut heard = ControlFlow::Continue(());
        let mut stop = None;
        let outcome = solver.list(start, question.listing, &mut |route| {
            let route = route();
            if self.is_padding(&route) {
                return ControlFlow::Continue(());
            }
            heard = self.tell(Outcome::Solved(route), count.as_ref(), place, listener);
            place = ListPosition::Later;
            let wants_another = listener.wants_another().unwrap_or_else(|limit| {
                stop = Some(limit);
                false
            });
            if wants_another { heard } else { ControlFlow::Break(()) }
        });
        heard?;
        match (outcome, stop) {
            (Outcome::Solved(_), None) => ControlFlow::Continue(()),
            (Outcome::Solved(lower_bound), Some(limit)) | (Outcome::Limit { limit, lower_bound }, _) => {
                self.first(Outcome::Limit { limit, lower_bound }, listener)
            }
            (Outcome::Unsolvable(proof), _) => self.first(Outcome::Unsolvable(proof), listener),
        }
    }

    fn every(
        &self,
        outcome: Outcome<Box<dyn AnySolutions + '_>>,
        listener: &mut dyn Listener,
    ) -> ControlFlow<()> {
        let question = self.question;
        let routes = match outcome {
            Outcome::Solved(routes) => routes,
            Outcome::Unsolvable(proof) => return self.first(Outcome::Unsolvable(proof), listener),
            Outcome::Limit { limit, lower_bound } => {
                return self.first(Outcome::Limit { limit, lower_bound }, listener);
            }
        };
        let mut each = routes.each();
        let first = each.next().expect("a solved puzzle has a solution");
        let lower_bound = first.moves.len() as u64;
        let mut count = None;
        if question.count {
            match self.count(&*routes, listener) {
                Ok(ways) => count = Some(ways),
                Err(limit) => return self.first(Outcome::Limit { limit, lower_bound }, listener),
            }
        }
        let place = if question.all { ListPosition::FirstOfAll } else { ListPosition::Only };
        self.tell(Outcome::Solved(first), count.as_ref(), place, listener)?;
        if !question.all {
            return ControlFlow::Continue(());
        }
        for route in each {
            match listener.wants_another() {
                Ok(true) if self.is_padding(&route) => {}
                Ok(true) => {
                    self.tell(Outcome::Solved(route), count.as_ref(), ListPosition::Later, listener)?;
                }
                Ok(false) => break,
                Err(limit) => return self.first(Outcome::Limit { limit, lower_bound }, listener),
            }
        }
        ControlFlow::Continue(())
    }
}
