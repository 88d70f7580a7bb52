//! Shows the sweep a puzzle of stickers as slots. A slot's piece is the colour of its first point.

use super::orders::model::Model;
use crate::group::analysis::Analysis;
use crate::group::permutation::Colour;
use crate::group::regrouped::Regrouped;
use crate::puzzle::views::Slot;

/// The colour must fit in a byte.
#[inline]
pub(super) fn slot_of(colour: Colour) -> Slot {
    Slot { piece: colour as u8, twist: 0 }
}

pub(crate) fn state_of(slots: &[Slot], puzzle: &Regrouped) -> Vec<Colour> {
    let mut state = Vec::new();
    puzzle.spread(slots.iter().map(|slot| slot.piece.into()), &mut state);
    state
}

/// The puzzle as orders see it. `None` unless each piece is one sticker, and colours fit in a byte.
pub(crate) fn order_model(analysis: &Analysis) -> Option<Model<'_>> {
    let puzzle = &analysis.puzzle;
    if puzzle.orbits.iter().any(|orbit| orbit.sides > 1) || u8::try_from(puzzle.colours() - 1).is_err() {
        return None;
    }
    let passengers = puzzle.kinds.chunk_by(|a, b| a.orbit == b.orbit).map(|kinds| {
        kinds.iter().filter(|kind| kind.pieces == 1).map(|kind| kind.colours.start as u8).collect()
    });
    Some(Model {
        width: puzzle.start.len(),
        size: Some(analysis.size),
        passengers: passengers.collect(),
        starts: puzzle.start.iter().copied().map(slot_of).collect(),
        successors: Box::new(|slots, rows| {
            for generator in &puzzle.generators {
                rows.extend(generator.iter().map(|&source| slots[source as usize]));
            }
        }),
    })
}
