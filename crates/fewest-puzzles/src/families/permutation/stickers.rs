//! Spreads pieces into stickers, from which the search finds the puzzle's structure.

use fewest::Orbit;
use foldhash::HashMap;

use super::definition::{PieceKind, Position, Spot};
use super::model::Model;

/// Past this many numbers in all the moves, looking at them would cost more than it can save.
const MOST_ENTRIES: usize = 16 << 20;

pub(super) struct Spread {
    /// The stickers of each slot: as many as its orientations, or one where no piece shows any.
    pub sides: Vec<u8>,
    /// For each colour, the piece that has it on its first sticker.
    spots: Vec<Spot>,
    first_colours: HashMap<PieceKind, u16>,
}

impl Spread {
    /// For positions with the pieces of `start`. `None` if the puzzle is too large.
    pub fn new(model: &Model, start: &Position) -> Option<Self> {
        let mut sides = model.definition.moduli.clone();
        for orbit in &model.definition.orbits {
            if start[orbit.slots.clone()].iter().all(|spot| spot.kind.modulus == 1) {
                sides[orbit.slots.clone()].fill(1);
            }
        }
        let stickers: usize = sides.iter().map(|&sides| sides as usize).sum();
        let is_small =
            u16::try_from(stickers).is_ok() && stickers * model.generators.moves.len() <= MOST_ENTRIES;
        if !is_small {
            return None;
        }
        Some(Self::with_sides(sides, start))
    }

    /// The same stickers, for positions with other pieces.
    pub fn with_pieces(&self, start: &Position) -> Self {
        Self::with_sides(self.sides.clone(), start)
    }

    fn with_sides(sides: Vec<u8>, start: &Position) -> Self {
        let mut spots = Vec::new();
        let mut first_colours = HashMap::default();
        for &Spot { kind, .. } in start {
            first_colours.entry(kind).or_insert_with(|| {
                let first = spots.len() as u16;
                spots.extend((0..kind.modulus).map(|twist| Spot { kind, twist, ..Spot::new(0, 1) }));
                first
            });
        }
        Self { sides, spots, first_colours }
    }

    pub fn generators(&self, model: &Model) -> Vec<Vec<u16>> {
        model.generators.moves.iter().map(|(_, transform)| transform.on_stickers(&self.sides)).collect()
    }

    /// All that the moves can make of a position.
    pub fn orbit(&self, model: &Model, position: &Position) -> Orbit {
        Orbit::new(&self.generators(model), &self.colours(position))
    }

    pub fn colours(&self, position: &Position) -> Vec<u16> {
        let mut colours = Vec::new();
        for (&spot, &sides) in position.iter().zip(&self.sides) {
            colours.extend((0..u16::from(sides)).map(|side| self.colour(spot, side)));
        }
        colours
    }

    /// That of one side of a slot.
    pub fn colour(&self, spot: Spot, side: u16) -> u16 {
        self.first_colours[&spot.kind] + (u16::from(spot.twist) + side) % u16::from(spot.kind.modulus)
    }

    pub fn position(&self, colours: &[u16]) -> Position {
        let mut position = Vec::with_capacity(self.sides.len());
        let mut first = 0;
        for &sides in &self.sides {
            position.push(self.spots[colours[first] as usize]);
            first += sides as usize;
        }
        position
    }
}
