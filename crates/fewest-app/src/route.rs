//! A solution, in the forms that it is shown in.

use std::fmt;

use fewest::grid::{Cell, Step};
use fewest_puzzles::text::{Message, joined, message, printable};
use fewest_puzzles::{AnyPuzzle, AnyState, Route};
use serde::{Serialize, Serializer};

use crate::Loaded;

/// The names of a route's moves, made one at a time, since there may be many millions. They
/// display as `verify --solution` takes them.
#[derive(Clone, Copy)]
pub struct MoveNames<'a> {
    pub puzzle: &'a AnyPuzzle,
    pub route: &'a Route,
}

impl<'a> MoveNames<'a> {
    fn each(self) -> impl Iterator<Item = String> + 'a {
        let mut spelt = self.puzzle.spell(&self.route.start, &self.route.moves).into_iter().flatten();
        self.route.moves.iter().map(move |&id| spelt.next().unwrap_or_else(|| self.puzzle.move_name(id)))
    }
}

impl fmt::Display for MoveNames<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(letters) = self.puzzle.spell(&self.route.start, &self.route.moves) {
            return f.write_str(&letters.concat());
        }
        let between = if self.each().any(|name| name.contains(' ')) { ", " } else { " " };
        for (index, name) in self.each().enumerate() {
            write!(f, "{}{}", if index > 0 { between } else { "" }, printable(&name))?;
        }
        Ok(())
    }
}

impl Serialize for MoveNames<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.each())
    }
}

/// The free moves around a route, and the start that the first of them are made from.
pub(crate) struct Adjusted {
    pub origin: AnyState,
    pub before: Vec<String>,
    pub after: Vec<String>,
}

impl Loaded {
    /// For a route from `start`, or else from the puzzle's own, if the puzzle has adjustments.
    pub(crate) fn adjusted(&self, start: Option<&AnyState>, route: &Route) -> Option<Adjusted> {
        let adjustments = self.adjustments()?;
        let origin = self.origin(start);
        let [before, after] = adjustments.around(&origin, route);
        Some(Adjusted { origin, before, after })
    }
}

/// A route's moves, between any free ones in brackets.
pub(crate) struct Solution<'a> {
    pub moves: MoveNames<'a>,
    pub adjusted: Option<&'a Adjusted>,
}

impl Solution<'_> {
    pub fn is_empty(&self) -> bool {
        self.moves.route.moves.is_empty()
            && self.adjusted.is_none_or(|free| free.before.is_empty() && free.after.is_empty())
    }
}

impl fmt::Display for Solution<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Adjusted { before, after, .. }) = self.adjusted else { return self.moves.fmt(f) };
        let bracketed = |names: &[String]| {
            if names.is_empty() { String::new() } else { format!("({})", printable(&names.join(" "))) }
        };
        let parts = [bracketed(before), self.moves.to_string(), bracketed(after)];
        f.write_str(&joined(parts.iter().filter(|part| !part.is_empty()), " "))
    }
}

/// The caption of each state along a route.
pub fn captions<'a>(puzzle: &'a AnyPuzzle, route: &'a Route) -> impl Iterator<Item = Message> {
    let mut spelt = puzzle.spell(&route.start, &route.moves).into_iter().flatten();
    let moves = (1_u64..).zip(&route.moves).map(move |(number, &id)| {
        let name = spelt.next().map_or_else(|| puzzle.move_label(id), Message::verbatim);
        message!("picture-move", number, name)
    });
    std::iter::once(message!("picture-start")).chain(moves)
}

/// The cells along a route through a maze.
pub fn path(puzzle: &AnyPuzzle, route: &Route) -> impl Iterator<Item = Cell> {
    let mut steps = route.moves.iter().map(|&id| Step::ALL[id as usize]);
    std::iter::successors(puzzle.search().cell(&route.start), move |&cell| Some(steps.next()?.from(cell)))
}
