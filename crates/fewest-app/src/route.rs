//! A solution, in the forms that it is shown in.

use std::fmt;

use fewest::grid::{Cell, Step};
use fewest_puzzles::text::{Message, message, printable};
use fewest_puzzles::{AnyPuzzle, Route};
use serde::{Serialize, Serializer};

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
