//! One goal: what it wants in each slot, of the pieces as it sees them.

use std::sync::Arc;

use super::definition::{Definition, PieceKind, Position, Spot, apply};
use super::mask::Mask;
use super::transform::Transform;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Goal {
    pub spots: Position,
    /// If it tells fewer pieces apart than states do.
    pub mask: Option<Arc<Mask>>,
}

impl Goal {
    /// For states that have the pieces which it names.
    pub fn plain(spots: Position) -> Self {
        Self { spots, mask: None }
    }

    /// Whether a piece of this `orbit` meets it in a slot.
    #[inline]
    pub fn accepts(&self, orbit: usize, slot: usize, kind: PieceKind, twist: u8) -> bool {
        let Some(mask) = &self.mask else { return self.spots[slot].accepts(kind, twist) };
        let seen = mask.see(orbit, Spot { kind, twist, ..Spot::new(0, 1) });
        self.spots[slot].accepts(seen.kind, seen.twist)
    }

    pub fn is_met_by(&self, definition: &Definition, position: &Position) -> bool {
        let is_met = |(slot, spot): (usize, &Spot)| {
            self.accepts(definition.orbit_of(slot), slot, spot.kind, spot.twist)
        };
        position.iter().enumerate().all(is_met)
    }

    /// What is left of it for positions that are seen through its mask.
    pub fn unmasked(&self) -> Self {
        Self::plain(self.spots.clone())
    }

    pub fn through_mask(&self, definition: &Definition, position: &Position) -> Position {
        let Some(mask) = &self.mask else { return position.clone() };
        position.iter().enumerate().map(|(slot, &spot)| mask.see(definition.orbit_of(slot), spot)).collect()
    }

    /// A position in which all is alike that it does not tell apart.
    pub fn view(&self, definition: &Definition, position: &Position) -> Position {
        let mut seen = self.through_mask(definition, position);
        merge_open_pieces(definition, &mut seen, std::slice::from_ref(self));
        seen
    }

    /// It is met by what a move makes of the positions that meet this one.
    pub fn moved(&self, transform: &Transform) -> Self {
        let mut spots = apply(transform, &self.spots);
        spots.iter_mut().filter(|spot| spot.is_twist_open).for_each(|spot| spot.twist = 0);
        Self { spots, mask: self.mask.clone() }
    }
}

/// Makes alike whatever no goal tells apart, in a position that is seen through their masks.
pub(super) fn merge_open_pieces(definition: &Definition, start: &mut Position, goals: &[Goal]) {
    for orbit in &definition.orbits {
        let wanted = || goals.iter().flat_map(|goal| &goal.spots[orbit.slots.clone()]);
        for spot in &mut start[orbit.slots.clone()] {
            let label = spot.kind.label;
            if !wanted().any(|wanted| !wanted.is_label_open && wanted.kind.label == label) {
                spot.kind.label = 0;
            }
            if wanted()
                .all(|wanted| wanted.is_twist_open || !(wanted.is_label_open || wanted.kind.label == label))
            {
                (spot.kind.modulus, spot.twist) = (1, 0);
            }
        }
    }
}
