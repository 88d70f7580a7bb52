//! The built-in permutation puzzles.

use fewest::BigUint;

use super::definition::{Metric, Role, Shape, Spot};
use super::model::Model;
use super::{Definition, Permutation, Transform};
use crate::arithmetic::factorial;
use crate::text::{Message, Span, integer, message, two_numbers};
use crate::{AnyPuzzle, Result, Setup};

const MAX_PIECES: usize = 1000;

/// A puzzle of at most 16 numbered pieces.
pub type SmallPermutation = Permutation<[u8; 16]>;

impl SmallPermutation {
    /// Rubik's Magic Squares, with moves `A`, `B` and `C`.
    pub fn magic_board() -> Self {
        Self::new(Model::new(magic_board(), &Setup::default()).expect("it is well formed"))
    }

    /// The 3 × 3 loopover.
    pub fn flat_cube() -> Self {
        Self::new(Model::new(loopover(3, 3), &Setup::default()).expect("it is well formed"))
    }

    /// The state with these pieces, which must be each of 1, 2, … once.
    pub fn state(&self, pieces: &[u8]) -> [u8; 16] {
        let position = pieces.iter().map(|&piece| Spot::new(piece as usize, 1)).collect();
        self.coding.encode(&position).expect("the pieces are the puzzle's own")
    }

    /// The numbers of a state's pieces.
    pub fn numbers(&self, state: &[u8; 16]) -> Vec<u8> {
        self.coding.decode(state).iter().map(|spot| spot.kind.label as u8).collect()
    }
}

fn define(title: Message, pieces: usize, orientations: u8, moves: Vec<(String, Transform)>) -> Definition {
    let mut definition = Definition::new(Some(title), Metric::Listed);
    definition.shape = Shape::Grid { cols: pieces, slots: (0..pieces).collect() };
    let added = definition.add_orbit("pieces", pieces, orientations);
    let added = added.and(
        moves
            .into_iter()
            .try_for_each(|(name, transform)| definition.add_named(&name, transform, Role::Move)),
    );
    added.expect("built-in puzzles are within the limits");
    definition
}

fn loopover(rows: usize, cols: usize) -> Definition {
    let cells = rows * cols;
    let shift = |name: String, line: Vec<usize>| {
        let mut transform = Transform::identity(cells);
        transform.add_cycle(&line);
        (name, transform)
    };
    let mut moves = Vec::new();
    for row in 0..rows {
        let line = row * cols..(row + 1) * cols;
        moves.extend([
            shift(format!("{}L", row + 1), line.clone().rev().collect()),
            shift(format!("{}R", row + 1), line.collect()),
        ]);
    }
    for col in 0..cols {
        let line = (col..cells).step_by(cols);
        moves.extend([
            shift(format!("{}U", col + 1), line.clone().rev().collect()),
            shift(format!("{}D", col + 1), line.collect()),
        ]);
    }
    let states = if rows.min(cols) == 1 { cells.into() } else { factorial(cells) / (1 + rows * cols % 2) };
    Definition {
        shape: Shape::Grid { cols, slots: (0..cells).collect() },
        known_states: Some(states),
        ..define(message!("title-loopover", rows, cols), cells, 1, moves)
    }
}

fn magic_board() -> Definition {
    let results =
        [("A", [8, 7, 6, 5, 4, 3, 2, 1]), ("B", [4, 1, 2, 3, 6, 7, 8, 5]), ("C", [1, 7, 2, 4, 5, 3, 6, 8])];
    let moves =
        results.map(|(name, result)| (name.to_owned(), Transform::from_fn(8, |slot| result[slot] - 1)));
    Definition {
        shape: Shape::Grid { cols: 4, slots: vec![0, 1, 2, 3, 7, 6, 5, 4] },
        known_states: Some(factorial(8)),
        ..define(message!("title-magic-board"), 8, 1, moves.into())
    }
}

fn reversal(pieces: usize, count: usize) -> Transform {
    Transform::from_fn(pieces, |slot| if slot < count { count - 1 - slot } else { slot })
}

fn pancakes(parameters: Span<'_>, sides: u8) -> Result<Definition> {
    let pieces = integer(parameters, &message!("permutation-number-of-pancakes"), 1..=MAX_PIECES)?;
    let flips = (3 - sides as usize..=pieces).map(|count| {
        let mut flip = reversal(pieces, count);
        flip.twists[..count].fill(sides - 1);
        (format!("flip{count}"), flip)
    });
    let title = if sides == 2 {
        message!("title-burnt-pancakes", pieces)
    } else {
        message!("title-pancakes", pieces)
    };
    Ok(Definition {
        shape: Shape::Pancakes,
        known_states: Some(factorial(pieces) * BigUint::from(sides).pow(pieces as u32)),
        ..define(title, pieces, sides, flips.collect())
    })
}

fn ring(title: fn(usize) -> Message, parameters: Span<'_>, reversed: usize) -> Result<Definition> {
    let pieces = integer(parameters, &message!("permutation-number-of-pieces"), reversed..=MAX_PIECES)?;
    let rotation = |by: usize| Transform::from_fn(pieces, |slot| (slot + by) % pieces);
    let moves = [("L", rotation(1)), ("R", rotation(pieces - 1)), ("X", reversal(pieces, reversed))];
    Ok(define(title(pieces), pieces, 1, moves.map(|(name, turn)| (name.to_owned(), turn)).into()))
}

pub(crate) fn load_loopover(parameters: Span<'_>, setup: &Setup<'_>) -> Result<AnyPuzzle> {
    let [rows, cols] = two_numbers(parameters, "loopover:3x4")?;
    let (rows, cols) = (
        integer(rows, &message!("permutation-number-of-rows"), 1..=64)?,
        integer(cols, &message!("permutation-number-of-columns"), 1..=64)?,
    );
    super::load(loopover(rows, cols), setup)
}

pub(crate) fn load_magic_board(_: Span<'_>, setup: &Setup<'_>) -> Result<AnyPuzzle> {
    super::load(magic_board(), setup)
}

pub(crate) fn load_pancake(parameters: Span<'_>, setup: &Setup<'_>) -> Result<AnyPuzzle> {
    super::load(pancakes(parameters, 1)?, setup)
}

pub(crate) fn load_burnt_pancake(parameters: Span<'_>, setup: &Setup<'_>) -> Result<AnyPuzzle> {
    super::load(pancakes(parameters, 2)?, setup)
}

pub(crate) fn load_lrx(parameters: Span<'_>, setup: &Setup<'_>) -> Result<AnyPuzzle> {
    let definition = ring(|pieces| message!("title-lrx", pieces), parameters, 2)?;
    super::load(Definition { known_states: Some(factorial(definition.slots())), ..definition }, setup)
}

pub(crate) fn load_topspin(parameters: Span<'_>, setup: &Setup<'_>) -> Result<AnyPuzzle> {
    super::load(ring(|pieces| message!("title-top-spin", pieces), parameters, 4)?, setup)
}
