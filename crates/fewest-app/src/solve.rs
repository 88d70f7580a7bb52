//! The shortest solutions of a puzzle.

use std::io::{self, Write};
use std::ops::ControlFlow;

use fewest::{BigUint, Limit, Listing, Options, Outcome};
use fewest_puzzles::text::printable;
use fewest_puzzles::{AnyPuzzle, AnyState, Lister, Route, Routes};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::ending::Status;
use crate::picture::Subject;
use crate::route::MoveNames;
use crate::style::{BAD, BOLD, GOOD};
use crate::{terminal, words};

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

/// One line of the reply.
pub struct Answer<'a> {
    /// Which start it is for, if several were given.
    start: Option<String>,
    metric: Option<&'static str>,
    /// How much longer than the shortest the solutions that it counts may be.
    slack: u64,
    ending: Ending<'a>,
}

enum Ending<'a> {
    Solved { puzzle: &'a dyn AnyPuzzle, route: Route, count: Option<&'a BigUint>, place: Place },
    Unsolvable(String),
    Stopped { limit: Limit, lower_bound: u64 },
}

/// Where a solution stands among those that are shown.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Only,
    FirstOfAll,
    Later,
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

impl Answer<'_> {
    /// For a start that a limit kept from being searched at all.
    pub fn unsearched(start: Option<String>, limit: Limit) -> Self {
        Self { start, metric: None, slack: 0, ending: Ending::Stopped { limit, lower_bound: 0 } }
    }

    /// How the question ends for this start.
    pub fn status(&self) -> Status {
        match self.ending {
            Ending::Solved { .. } => Status::Done,
            Ending::Unsolvable(_) => Status::No,
            Ending::Stopped { .. } => Status::Limit,
        }
    }

    /// Whether it follows another solution of the same start.
    pub fn is_later(&self) -> bool {
        matches!(self.ending, Ending::Solved { place: Place::Later, .. })
    }

    /// What the user can do about a limit.
    pub fn advice(&self) -> Option<&'static str> {
        let is_out_of_memory = matches!(self.ending, Ending::Stopped { limit: Limit::Memory { .. }, .. });
        is_out_of_memory
            .then_some("allow more with --memory, or narrow the search with --moves or a nearer --goal")
    }

    /// What a picture of it shows.
    pub fn into_subject(self) -> Subject {
        match self.ending {
            Ending::Solved { route, .. } => Subject::Solved(route),
            Ending::Unsolvable(_) => Subject::Unsolvable,
            Ending::Stopped { lower_bound, .. } => Subject::Stopped { lower_bound },
        }
    }

    /// Writes it for people. The states along a lone solution are drawn in `columns`, if that is given.
    pub fn write_text(&self, out: &mut dyn Write, columns: Option<usize>) -> io::Result<()> {
        if let Some(start) = self.start.as_ref().filter(|_| !self.is_later()) {
            write!(out, "{}: ", printable(start))?;
        }
        let (puzzle, route, count, place) = match &self.ending {
            Ending::Solved { puzzle, route, count, place } => (*puzzle, route, count, *place),
            Ending::Unsolvable(reason) => {
                return writeln!(out, "{BAD}Unsolvable{BAD:#}: {}.", printable(reason));
            }
            Ending::Stopped { limit, lower_bound } => {
                let least = words::amount(lower_bound, "move");
                let limit = words::limit(limit);
                return writeln!(
                    out,
                    "{BOLD}Stopped{BOLD:#}: {limit}. A solution, if there is one, has at least {least}."
                );
            }
        };
        let moves = MoveNames { puzzle, route };
        if place == Place::Later {
            return writeln!(out, "{moves}");
        }
        let length = words::amount(route.moves.len(), "move");
        write!(out, "{GOOD}Solved{GOOD:#} in {length}{}", words::in_metric(self.metric))?;
        if let Some(count) = count {
            write!(out, ", in {}", words::amount(count, "way"))?;
            if self.slack > 0 {
                write!(out, " of up to {}", (route.moves.len() as u64).saturating_add(self.slack))?;
            }
        }
        if !route.moves.is_empty() {
            write!(out, ":{}{moves}", if place == Place::Only { " " } else { "\n" })?;
        }
        writeln!(out)?;
        match columns {
            Some(columns) if place == Place::Only && self.start.is_none() => {
                terminal::draw_route(out, columns, puzzle, route)
            }
            _ => Ok(()),
        }
    }
}

/// An answer as docs/puzzles.md describes it.
#[derive(Default, Serialize)]
struct Fields<'a> {
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<MoveNames<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    metric: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    engine: Option<String>,
}

impl Serialize for Answer<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let common = Fields { start: self.start.clone(), metric: self.metric, ..Fields::default() };
        let fields = match &self.ending {
            Ending::Solved { puzzle, route, count, .. } => Fields {
                status: "solved",
                length: Some(route.moves.len()),
                moves: Some(MoveNames { puzzle: *puzzle, route }),
                count: count.and_then(|count| RawValue::from_string(count.to_string()).ok()),
                start: Some(puzzle.write_state(&route.start)),
                engine: Some(route.engine.to_string()),
                ..common
            },
            Ending::Unsolvable(reason) => {
                Fields { status: "unsolvable", reason: Some(reason.clone()), ..common }
            }
            Ending::Stopped { limit, lower_bound } => Fields {
                status: "limit",
                lower_bound: Some(*lower_bound),
                limit: Some(words::limit_name(limit)),
                reason: Some(words::limit(limit)),
                ..common
            },
        };
        fields.serialize(serializer)
    }
}
