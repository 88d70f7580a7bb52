//! Lists the positions that meet a goal with open slots.

use super::definition::{Definition, PieceKind, Position, Spot, sorted_kinds};
use super::goal::Goal;

/// Goals with open slots are listed, for a search from both ends, if there are at most this many,
/// with at most this many slots in all.
const MAX_GOAL_STATES: usize = 50_000;
const MAX_GOAL_SLOTS: usize = 1_000_000;

/// Every way to place the pieces of `start` that meets a goal; `None` if there are too many.
pub(super) fn list_goal_states(
    definition: &Definition,
    start: &Position,
    goals: &[Goal],
) -> Option<Vec<Position>> {
    list_at_most(MAX_GOAL_STATES.min(MAX_GOAL_SLOTS / start.len().max(1)), definition, start, goals)
}

/// The same, unless there are more than `most`.
pub(super) fn list_at_most(
    most: usize,
    definition: &Definition,
    start: &Position,
    goals: &[Goal],
) -> Option<Vec<Position>> {
    let mut all = Vec::new();
    for goal in goals {
        let mut placings = Placings::new(definition, start, goal);
        while placings.advance()? {
            if all.len() == most {
                return None;
            }
            all.push(placings.position.clone());
        }
    }
    all.retain(|position| definition.illegal_piece(position).is_none());
    Some(all)
}

/// Goes through the positions that meet one goal, by backtracking.
struct Placings<'a> {
    goal: &'a Goal,
    /// Those that want one piece come first, so that open slots share out only what is left.
    slots: Vec<SlotChoices>,
    /// The pieces of each orbit in turn, each with how many are not placed.
    stock: Vec<(PieceKind, usize)>,
    /// For each slot that is filled, its index into `stock` and its twist.
    chosen: Vec<(usize, u8)>,
    position: Position,
    has_begun: bool,
    /// Backtracking can fail slowly, so it has only this many more steps.
    steps_left: usize,
}

#[derive(Clone)]
struct SlotChoices {
    slot: usize,
    orbit: usize,
    /// The part of the stock that it chooses from.
    pieces: std::ops::Range<usize>,
}

impl<'a> Placings<'a> {
    const STEPS: usize = 20 * MAX_GOAL_SLOTS;

    fn new(definition: &Definition, start: &Position, goal: &'a Goal) -> Self {
        let mut stock = Vec::new();
        let mut slots = Vec::new();
        for (index, orbit) in definition.orbits.iter().enumerate() {
            let kinds = sorted_kinds(&start[orbit.slots.clone()]);
            let first = stock.len();
            stock.extend(kinds.chunk_by(PieceKind::eq).map(|alike| (alike[0], alike.len())));
            let after = |label: u16| first + stock[first..].partition_point(|(kind, _)| kind.label < label);
            for slot in orbit.slots.clone() {
                let Spot { kind, is_label_open, .. } = goal.spots[slot];
                let has_choice = is_label_open || goal.mask.is_some();
                let pieces =
                    if has_choice { first..stock.len() } else { after(kind.label)..after(kind.label + 1) };
                slots.push(SlotChoices { slot, orbit: index, pieces });
            }
        }
        slots.sort_by_key(|choices| goal.spots[choices.slot].is_label_open);
        let position = goal.spots.clone();
        Self { goal, slots, stock, chosen: Vec::new(), position, has_begun: false, steps_left: Self::STEPS }
    }

    /// Whether there is another position; `None` if finding it takes too long.
    fn advance(&mut self) -> Option<bool> {
        let mut must_go_back = std::mem::replace(&mut self.has_begun, true);
        loop {
            let mut tried = None;
            if must_go_back {
                let Some((piece, twist)) = self.chosen.pop() else { return Some(false) };
                self.stock[piece].1 += 1;
                tried = Some((piece, twist));
            }
            let Some(SlotChoices { slot, orbit, pieces }) = self.slots.get(self.chosen.len()).cloned() else {
                return Some(true);
            };
            self.steps_left = self.steps_left.checked_sub(pieces.len())?;
            let available = pieces.filter(|&piece| self.stock[piece].1 > 0);
            let mut choices =
                available.flat_map(|piece| (0..self.stock[piece].0.modulus).map(move |twist| (piece, twist)));
            let choice = choices.find(|&(piece, twist)| {
                Some((piece, twist)) > tried && self.goal.accepts(orbit, slot, self.stock[piece].0, twist)
            });
            must_go_back = choice.is_none();
            if let Some((piece, twist)) = choice {
                self.stock[piece].1 -= 1;
                self.chosen.push((piece, twist));
                self.position[slot] = Spot { kind: self.stock[piece].0, twist, ..Spot::new(0, 1) };
            }
        }
    }
}
