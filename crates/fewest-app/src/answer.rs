//! One line of a solve's reply, for people and as JSON.

use std::io::{self, Write};

use fewest::{BigUint, Limit};
use fewest_puzzles::text::printable;
use fewest_puzzles::{AnyPuzzle, AnyState, Label};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::ending::Status;
use crate::picture::Subject;
use crate::route::{MoveNames, Solution};
use crate::style::{BAD, BOLD, GOOD};
use crate::words;

/// One line of the reply.
pub struct Answer<'a> {
    /// Which start it is for, if several were given.
    pub(crate) start: Option<String>,
    /// Where its search began, if not at the puzzle's own starts.
    pub(crate) origin: Option<AnyState>,
    pub(crate) index: usize,
    pub(crate) label: Label,
    /// The checks that its solution fails.
    pub(crate) faults: Vec<String>,
    pub(crate) metric: Option<&'static str>,
    /// How much longer than the shortest the solutions that it counts may be.
    pub(crate) slack: u64,
    pub(crate) ending: Conclusion<'a>,
}

pub(crate) enum Conclusion<'a> {
    Solved {
        puzzle: &'a AnyPuzzle,
        solution: Solution,
        count: Option<&'a BigUint>,
        place: ListPosition,
    },
    Unsolvable(String),
    /// `visited` is 0 if the search never began.
    Stopped {
        limit: Limit,
        lower_bound: u64,
        visited: u64,
    },
}

/// Where a solution stands among those that are shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ListPosition {
    Only,
    FirstOfAll,
    Later,
}

impl Answer<'_> {
    /// For a start whose search a limit kept from giving an answer of its own.
    pub fn stopped(
        start: Option<String>,
        label: Label,
        limit: Limit,
        lower_bound: u64,
        visited: u64,
    ) -> Self {
        Self {
            start,
            origin: None,
            index: 0,
            label,
            faults: Vec::new(),
            metric: None,
            slack: 0,
            ending: Conclusion::Stopped { limit, lower_bound, visited },
        }
    }

    /// How the question ends for this start.
    pub fn status(&self) -> Status {
        match self.ending {
            Conclusion::Solved { .. } if self.faults.is_empty() => Status::Done,
            Conclusion::Solved { .. } | Conclusion::Unsolvable(_) => Status::No,
            Conclusion::Stopped { .. } => Status::Limit,
        }
    }

    /// The place of its start among those that were given together.
    pub fn index(&self) -> usize {
        self.index
    }

    /// Whether it follows another solution of the same start.
    pub fn is_later(&self) -> bool {
        matches!(self.ending, Conclusion::Solved { place: ListPosition::Later, .. })
    }

    /// Whether another solution of the same start may follow.
    pub fn may_have_more(&self) -> bool {
        matches!(
            self.ending,
            Conclusion::Solved { place: ListPosition::FirstOfAll | ListPosition::Later, .. }
        )
    }

    /// What the user can do about a limit.
    pub fn advice(&self) -> Option<&'static str> {
        let is_out_of_memory = matches!(self.ending, Conclusion::Stopped { limit: Limit::Memory { .. }, .. });
        is_out_of_memory
            .then_some("allow more with --memory, or narrow the search with --moves or a nearer --goal")
    }

    /// What a picture of it shows.
    pub fn into_subject(self) -> Subject {
        match self.ending {
            Conclusion::Solved { solution, .. } => Subject::Solved(solution),
            Conclusion::Unsolvable(_) => Subject::Unsolvable { start: self.origin },
            Conclusion::Stopped { lower_bound, .. } => Subject::Stopped { start: self.origin, lower_bound },
        }
    }

    /// What it is called among the answers for a pack.
    fn heading(&self) -> Option<String> {
        match &self.label {
            Label { level: Some(level), title: Some(title), .. } => Some(format!("Level {level} ({title})")),
            Label { level: Some(level), .. } => Some(format!("Level {level}")),
            Label { title, .. } => title.clone().or_else(|| self.start.clone()),
        }
    }

    /// Whether it is the only solution of the only start.
    pub fn is_lone_solution(&self) -> bool {
        matches!(self.ending, Conclusion::Solved { place: ListPosition::Only, .. })
            && self.heading().is_none()
    }

    /// Writes it for people. The states along a lone solution are drawn in `columns`, if that is given.
    pub fn write_text(&self, out: &mut dyn Write, columns: Option<usize>) -> io::Result<()> {
        let heading = self.heading().filter(|_| !self.is_later());
        if let Some(heading) = &heading {
            write!(out, "{}: ", printable(heading))?;
        }
        if !self.faults.is_empty() {
            write!(out, "{BAD}Failed{BAD:#}: {}. ", self.faults.join(", and "))?;
        }
        let (puzzle, solution, count, place) = match &self.ending {
            Conclusion::Solved { puzzle, solution, count, place } => (*puzzle, solution, count, *place),
            Conclusion::Unsolvable(reason) => {
                return writeln!(out, "{BAD}Unsolvable{BAD:#}: {}.", printable(reason));
            }
            Conclusion::Stopped { limit, lower_bound, visited } => {
                let least = words::amount(lower_bound, "move");
                let limit = words::limit(limit);
                let seen = if *visited > 0 {
                    format!(" It saw {}.", words::amount(visited, "state"))
                } else {
                    String::new()
                };
                return writeln!(
                    out,
                    "{BOLD}Stopped{BOLD:#}: {limit}. A solution, if there is one, has at least {least}.{seen}"
                );
            }
        };
        let (route, moves) = (&solution.route, solution.written(puzzle));
        if place == ListPosition::Later {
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
        if !solution.is_empty() {
            write!(out, ":{}{moves}", if place == ListPosition::Only { " " } else { "\n" })?;
        }
        writeln!(out)?;
        match columns {
            Some(columns) if self.is_lone_solution() => solution.draw(out, columns, puzzle),
            _ => Ok(()),
        }
    }
}

/// An answer as docs/puzzles.md describes it.
#[derive(Default, Serialize)]
struct AnswerJson<'a> {
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<MoveNames<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    before: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    after: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    visited: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    metric: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    engine: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    par: Option<u64>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    faults: &'a [String],
}

impl Serialize for Answer<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let common = AnswerJson {
            start: self.start.clone(),
            metric: self.metric,
            level: self.label.level,
            title: self.label.title.as_deref(),
            par: self.label.par,
            faults: &self.faults,
            ..AnswerJson::default()
        };
        let fields = match &self.ending {
            Conclusion::Solved { puzzle, solution: Solution { route, free }, count, .. } => AnswerJson {
                before: free.as_ref().map(|free| &free.before[..]),
                after: free.as_ref().map(|free| &free.after[..]),
                status: "solved",
                length: Some(route.moves.len()),
                moves: Some(MoveNames::of(puzzle, route)),
                count: count.and_then(|count| RawValue::from_string(count.to_string()).ok()),
                start: Some(puzzle.write_state(free.as_ref().map_or(&route.start, |free| &free.origin))),
                engine: Some(route.engine.to_string()),
                ..common
            },
            Conclusion::Unsolvable(reason) => {
                AnswerJson { status: "unsolvable", reason: Some(reason.clone()), ..common }
            }
            Conclusion::Stopped { limit, lower_bound, visited } => AnswerJson {
                status: "limit",
                lower_bound: Some(*lower_bound),
                visited: Some(*visited),
                limit: Some(words::limit_name(limit)),
                reason: Some(words::limit(limit).to_string()),
                ..common
            },
        };
        fields.serialize(serializer)
    }
}
