//! A solution, in the forms that it is shown in.

use std::{fmt, io};

use fewest::grid::{Cell, Step};
use fewest_puzzles::text::{Message, Translator, joined, message, printable};
use fewest_puzzles::{AnyPuzzle, AnyState, FreeMoves, Route};
use serde::{Serialize, Serializer};

use crate::{Loaded, terminal};

/// The names of a route's moves, made one at a time, since there may be many millions. They
/// display as `verify --solution` takes them.
#[derive(Clone, Copy)]
pub struct MoveNames<'a> {
    pub puzzle: &'a AnyPuzzle,
    pub start: &'a AnyState,
    pub moves: &'a [u32],
}

impl<'a> MoveNames<'a> {
    pub fn of(puzzle: &'a AnyPuzzle, route: &'a Route) -> Self {
        Self { puzzle, start: &route.start, moves: &route.moves }
    }

    fn each(self) -> impl Iterator<Item = String> + 'a {
        let mut spelt = self.puzzle.spell(self.start, self.moves).into_iter().flatten();
        self.moves.iter().map(move |&id| spelt.next().unwrap_or_else(|| self.puzzle.move_name(id)))
    }
}

impl fmt::Display for MoveNames<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(letters) = self.puzzle.spell(self.start, self.moves) {
            return f.write_str(&letters.concat());
        }
        let names = || self.moves.iter().map(|&id| self.puzzle.written_move(id));
        let between = if names().any(|name| name.contains(' ')) { ", " } else { " " };
        for (index, name) in names().enumerate() {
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

/// A route, and the free moves around it if its puzzle has adjustments.
pub struct Solution {
    pub(crate) route: Route,
    pub(crate) free: Option<FreeMoves>,
}

impl Loaded {
    /// For a route from `start`, or else from the puzzle's own.
    pub(crate) fn solution(&self, start: Option<&AnyState>, route: Route) -> Solution {
        let free = self.adjustments().map(|adjustments| adjustments.around(&self.origin(start), &route));
        Solution { route, free }
    }
}

/// `None` if there are no `names`.
fn bracketed(names: &[String]) -> Option<String> {
    (!names.is_empty()).then(|| format!("({})", printable(&names.join(" "))))
}

impl Solution {
    /// Whether it has no move, not even a free one.
    pub(crate) fn is_empty(&self) -> bool {
        self.step_count() == 1
    }

    /// Its moves, between any free ones in brackets.
    pub(crate) fn written<'a>(&'a self, puzzle: &'a AnyPuzzle) -> impl fmt::Display {
        let moves = MoveNames::of(puzzle, &self.route);
        fmt::from_fn(move |f| {
            let Some(FreeMoves { before, after, .. }) = &self.free else { return write!(f, "{moves}") };
            let moves = Some(moves.to_string()).filter(|moves| !moves.is_empty());
            f.write_str(&joined([bracketed(before), moves, bracketed(after)].into_iter().flatten(), " "))
        })
    }

    /// Each of its states, with a caption. The free moves at one end are one step.
    pub fn steps<'a>(&'a self, puzzle: &'a AnyPuzzle) -> impl Iterator<Item = (Message, AnyState)> {
        let (route, free) = (&self.route, self.free.as_ref());
        let before =
            free.and_then(|free| Some((Message::verbatim(bracketed(&free.before)?), free.origin.clone())));
        let after =
            free.and_then(|free| Some((Message::verbatim(bracketed(&free.after)?), free.end.clone())));
        let (before, origin) = before.unzip();
        let captions =
            [message!("picture-start")].into_iter().chain(before).chain(move_captions(puzzle, route));
        captions.zip(origin.into_iter().chain(puzzle.search().states_along(route))).chain(after)
    }

    /// Draws those for a terminal of this many `columns`.
    pub fn draw(&self, out: &mut dyn io::Write, columns: usize, puzzle: &AnyPuzzle) -> io::Result<()> {
        terminal::draw_route(out, columns, puzzle, self, &Translator::default())
    }

    /// How many those are.
    pub(crate) fn step_count(&self) -> usize {
        let ends = self.free.iter().flat_map(|free| [&free.before, &free.after]);
        1 + self.route.moves.len() + ends.filter(|names| !names.is_empty()).count()
    }
}

fn move_captions<'a>(puzzle: &'a AnyPuzzle, route: &'a Route) -> impl Iterator<Item = Message> {
    let mut spelt = puzzle.spell(&route.start, &route.moves).into_iter().flatten();
    (1_u64..).zip(&route.moves).map(move |(number, &id)| {
        let name = spelt.next().map_or_else(|| puzzle.move_label(id), Message::verbatim);
        message!("picture-move", number, name)
    })
}

/// The cells along a route through a maze.
pub fn path(puzzle: &AnyPuzzle, route: &Route) -> impl Iterator<Item = Cell> {
    let mut steps = route.moves.iter().map(|&id| Step::ALL[id as usize]);
    std::iter::successors(puzzle.search().cell(&route.start), move |&cell| Some(steps.next()?.from(cell)))
}
