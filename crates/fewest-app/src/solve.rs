//! The shortest solutions of a puzzle.

use std::ops::ControlFlow;

use fewest::{BigUint, Limit, Listing, Options, Outcome};
use fewest_puzzles::{AnyPuzzle, AnyState, Lister, Route, Routes};

pub use crate::answer::Answer;
use crate::answer::{Ending, Place};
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
}

/// Takes the answers as they are found.
pub trait Listener {
    /// Takes one. A break ends the whole question.
    fn hear(&mut self, answer: Answer<'_>) -> ControlFlow<()>;
    /// Whether another solution of the same start is still of use, or the limit that forbids it.
    fn wants_another(&self) -> Result<bool, Limit>;
}

/// Solves from the puzzle's own starts, or from each of `starts` with shared tables.
pub fn run(
    puzzle: &dyn AnyPuzzle,
    starts: Option<&[AnyState]>,
    question: Question,
    options: &Options,
    listener: &mut dyn Listener,
) {
    let mut in_turn = starts.unwrap_or_default().iter();
    let mut next_reply = || Reply { puzzle, start: in_turn.next(), slack: question.listing.slack };
    if question.listing != Listing::default() {
        let count = starts.map_or(1, <[_]>::len);
        let mut lister = puzzle.lister(count, options);
        _ = (0..count).try_for_each(|_| next_reply().listed(lister.as_mut(), question, listener));
        return;
    }
    match (starts, question.count || question.all) {
        (None, false) => _ = next_reply().first(puzzle.solve(None, options), listener),
        (Some(starts), false) => {
            puzzle.solve_each(starts, options, &mut |outcome| next_reply().first(outcome, listener));
        }
        (None, true) => {
            let mut routes = None;
            let outcome = puzzle.solve_all(None, options).map(|found| &**routes.insert(found));
            _ = next_reply().every(outcome, question, listener);
        }
        (Some(starts), true) => {
            puzzle.solve_all_each(starts, options, &mut |outcome| {
                next_reply().every(outcome, question, listener)
            });
        }
    }
}

/// Makes the answers for one start.
struct Reply<'a> {
    puzzle: &'a dyn AnyPuzzle,
    start: Option<&'a AnyState>,
    slack: u64,
}

impl<'a> Reply<'a> {
    fn answer(&self, outcome: Outcome<Route>, count: Option<&'a BigUint>, place: Place) -> Answer<'a> {
        let puzzle = self.puzzle;
        let ending = match outcome {
            Outcome::Solved(route) => Ending::Solved { puzzle, route, count, place },
            Outcome::Unsolvable(proof) => Ending::Unsolvable(words::proof(puzzle, &proof)),
            Outcome::Limit { limit, lower_bound } => Ending::Stopped { limit, lower_bound },
        };
        Answer {
            start: self.start.map(|start| puzzle.write_state(start)),
            metric: puzzle.metric(),
            slack: self.slack,
            ending,
        }
    }

    fn first(&self, outcome: Outcome<Route>, listener: &mut dyn Listener) -> ControlFlow<()> {
        listener.hear(self.answer(outcome, None, Place::Only))
    }

    /// Solutions are printed as they are found, so a count takes a pass of its own before them.
    fn listed(
        &self,
        lister: &mut dyn Lister,
        question: Question,
        listener: &mut dyn Listener,
    ) -> ControlFlow<()> {
        let mut count = None;
        if question.count {
            let (mut first, mut ways) = (None, 0_u64);
            let outcome = lister.list(self.start, question.listing, &mut |route| {
                first.get_or_insert_with(route);
                ways += 1;
                ControlFlow::Continue(())
            });
            count = Some(BigUint::from(ways));
            if !(question.all && matches!(outcome, Outcome::Solved(_))) {
                let outcome = outcome.map(|_| first.expect("the first shortest solution is always listed"));
                return listener.hear(self.answer(outcome, count.as_ref(), Place::Only));
            }
        }
        let mut place = Place::FirstOfAll;
        let mut heard = ControlFlow::Continue(());
        let mut stop = None;
        let outcome = lister.list(self.start, question.listing, &mut |route| {
            heard = listener.hear(self.answer(Outcome::Solved(route()), count.as_ref(), place));
            place = Place::Later;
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
        outcome: Outcome<&dyn Routes>,
        question: Question,
        listener: &mut dyn Listener,
    ) -> ControlFlow<()> {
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
            match routes.count() {
                Ok(ways) => count = Some(ways),
                Err(limit) => return self.first(Outcome::Limit { limit, lower_bound }, listener),
            }
        }
        let place = if question.all { Place::FirstOfAll } else { Place::Only };
        listener.hear(self.answer(Outcome::Solved(first), count.as_ref(), place))?;
        if !question.all {
            return ControlFlow::Continue(());
        }
        for route in each {
            match listener.wants_another() {
                Ok(true) => {
                    listener.hear(self.answer(Outcome::Solved(route), count.as_ref(), Place::Later))?;
                }
                Ok(false) => break,
                Err(limit) => return self.first(Outcome::Limit { limit, lower_bound }, listener),
            }
        }
        ControlFlow::Continue(())
    }
}

