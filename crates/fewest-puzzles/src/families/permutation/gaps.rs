//! The gap bound of a puzzle's stickers, for states that hold its pieces.

use fewest::Gaps;

use super::coding::{Coding, Value};
use super::definition::Spot;
use super::model::Model;
use super::stickers::Spread;

pub(super) struct CodedGaps {
    gaps: Gaps,
    /// What a sticker shows is numbered by the value in its slot, plus an offset. There are this many numbers.
    numbers: usize,
    /// For each pair of neighbours: their slots, and what both offsets add.
    pairs: Vec<([u16; 2], u32)>,
    /// For each end: its slot and its offset.
    ends: Vec<(u16, u32)>,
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
                .extend((0..sides).map(|side| (slot as u16, coding.value_number(slot, side.into()) as u32)));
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
        let gaps = gaps.recoded(&colours)?;
        let sticker = |point: u16| stickers[usize::from(point)];
        let pair = |&points: &[u16; 2]| {
            let [(first, first_offset), (second, second_offset)] = points.map(sticker);
            ([first, second], first_offset * colours.len() as u32 + second_offset)
        };
        let (pairs, ends) = (
            gaps.neighbours().iter().map(pair).collect(),
            gaps.ends().iter().copied().map(sticker).collect(),
        );
        Some(Self { gaps, numbers: colours.len(), pairs, ends })
    }

    #[inline]
    pub fn moves_needed(&self, state: &[impl Value]) -> u32 {
        let value = |slot: u16| -> usize { state[usize::from(slot)].into() };
        let pairs = self
            .pairs
            .iter()
            .map(|&([first, second], offset)| offset as usize + value(first) * self.numbers + value(second));
        self.gaps.moves_needed(pairs, self.ends.iter().map(|&(slot, offset)| offset as usize + value(slot)))
    }
}
