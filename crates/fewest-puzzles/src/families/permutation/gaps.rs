//! The gap bound of a puzzle's stickers, for states that hold its pieces.

use fewest::Gaps;

use super::coding::{Coding, Value};
use super::definition::Spot;
use super::model::Model;
use super::stickers::Spread;

pub(super) struct CodedGaps {
    gaps: Gaps,
    /// For each sticker that it looks at: the slot, and what is added to the value there to number what the sticker shows.
    places: Vec<(u32, u32)>,
}

impl CodedGaps {
    /// `None` unless the goals are few, and the bound strong.
    pub fn new(model: &Model, coding: &Coding, spread: &Spread) -> Option<Self> {
        let goals: Vec<_> =
            model.ends.goal_states.as_ref()?.iter().map(|goal| spread.colours(goal)).collect();
        let gaps = Gaps::new(&spread.generators(model), &goals, model.count().approximate())?;
        let mut stickers = Vec::new();
        for (slot, &sides) in spread.sides.iter().enumerate() {
            stickers
                .extend((0..sides).map(|side| (slot as u32, coding.value_number(slot, side.into()) as u32)));
        }
        let mut colours = Vec::new();
        for orbit in &coding.orbits {
            for &kind in &orbit.kinds {
                colours.extend(
                    (0..orbit.stride)
                        .map(|side| spread.colour(Spot { kind, ..Spot::new(0, 1) }, side as u16)),
                );
            }
        }
        let places = gaps.points().iter().map(|&point| stickers[usize::from(point)]).collect();
        Some(Self { gaps: gaps.recoded(&colours)?, places })
    }

    #[inline]
    pub fn moves_needed(&self, state: &[impl Value]) -> u32 {
        self.gaps.moves_needed(&self.places, |&(slot, offset)| offset as usize + state[slot as usize].into())
    }
}
