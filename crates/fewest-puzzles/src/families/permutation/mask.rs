//! A goal pattern that tells fewer pieces or orientations apart than its puzzle does.

use foldhash::HashMap;

use super::definition::{Definition, Orbit, PieceKind, Position, Spot, sorted_kinds};
use super::positions::label_name;
use crate::text::{Error, Result, message, quoted};

/// What each of the puzzle's own pieces is to such a goal.
#[derive(PartialEq, Eq)]
pub(super) struct Mask {
    /// By orbit and kind: the piece, with the twist that its zero stands for.
    seen_as: HashMap<(usize, PieceKind), Spot>,
    /// Whether the goal had to be taken for the solved position, seen through the mask.
    pub assumes_goal_is_solved: bool,
}

fn has_own_pieces(definition: &Definition, position: &Position) -> bool {
    let is_own = |orbit: &Orbit| {
        sorted_kinds(&position[orbit.slots.clone()]) == sorted_kinds(&definition.solved[orbit.slots.clone()])
    };
    definition.orbits.iter().all(is_own)
}

impl Mask {
    /// `None` if `goal` has the puzzle's own pieces, or leaves slots open.
    pub fn of(definition: &Definition, goal: &Position) -> Result<Option<Self>> {
        if goal.iter().any(|spot| spot.is_label_open || spot.is_twist_open)
            || has_own_pieces(definition, goal)
        {
            return Ok(None);
        }
        let mut mask = Self { seen_as: HashMap::default(), assumes_goal_is_solved: false };
        for (index, orbit) in definition.orbits.iter().enumerate() {
            let solved = &definition.solved[orbit.slots.clone()];
            let goal = &goal[orbit.slots.clone()];
            let images =
                mask.images(solved, goal).filter(|images| sorted_kinds(images) == sorted_kinds(goal));
            let unclear = || {
                Error::new(message!("permutation-alike-unclear", set = orbit.name))
                    .help(message!("permutation-number-alike-pieces"))
            };
            for (piece, image) in solved.iter().zip(images.ok_or_else(unclear)?) {
                if *mask.seen_as.entry((index, piece.kind)).or_insert(image) != image {
                    return Err(unclear());
                }
            }
        }
        Ok(Some(mask))
    }

    /// Makes the pieces of each of a goal's teams alike, there too. `None` if it has no team.
    pub fn of_teams(definition: &Definition, goal: &mut Position) -> Result<Option<Self>> {
        let mut seen_as = HashMap::default();
        for (index, orbit) in definition.orbits.iter().enumerate() {
            let (solved, written) =
                (&definition.solved[orbit.slots.clone()], goal[orbit.slots.clone()].to_vec());
            for spot in goal[orbit.slots.clone()].iter_mut().filter(|spot| spot.team.is_some()) {
                let team = || written.iter().filter(|other| other.team == spot.team);
                let is_alike = |other: &&Spot| other.kind.label == spot.kind.label;
                if team().filter(is_alike).count() < solved.iter().filter(is_alike).count() {
                    let piece = quoted(label_name(definition, spot.kind.label));
                    let error = Error::new(message!("permutation-team-splits-alike", piece));
                    return Err(error.help(message!("permutation-mark-all-alike")));
                }
                let label = team().map(|member| member.kind.label).min().expect("it is in its own team");
                let kind = PieceKind { label, ..spot.kind };
                seen_as.insert((index, spot.kind), Spot { kind, ..Spot::new(0, 1) });
                *spot = Spot { kind, team: None, ..*spot };
            }
        }
        Ok((!seen_as.is_empty()).then_some(Self { seen_as, assumes_goal_is_solved: false }))
    }

    /// What the piece in each slot of `solved` is to `goal`.
    fn images(&mut self, solved: &[Spot], goal: &[Spot]) -> Option<Vec<Spot>> {
        let labels =
            |spots: &[Spot]| sorted_kinds(spots).into_iter().map(|kind| kind.label).collect::<Vec<_>>();
        if labels(solved) != labels(goal) {
            let is_at_home = |wanted: &Spot| {
                let label = wanted.kind.label;
                solved
                    .iter()
                    .zip(goal)
                    .any(|(own, there)| own.kind.label == label && there.kind.label == label)
            };
            let has_every_label_at_home = goal.iter().all(is_at_home);
            if has_every_label_at_home || counts_up(goal) {
                let images = by_slot(solved, goal);
                self.assumes_goal_is_solved |=
                    !has_every_label_at_home || images.iter().any(|spot| spot.twist > 0);
                return Some(images);
            }
        }
        by_label(solved, goal)
    }

    /// `position` as the goal sees it, if it has the puzzle's own pieces; else as it is.
    pub fn apply(&self, definition: &Definition, position: Position) -> Position {
        if !has_own_pieces(definition, &position) {
            return position;
        }
        position.iter().enumerate().map(|(slot, &spot)| self.see(definition.orbit_of(slot), spot)).collect()
    }

    /// A piece of this orbit as the goal sees it.
    pub fn see(&self, orbit: usize, spot: Spot) -> Spot {
        let Some(&Spot { kind, twist: zero, .. }) = self.seen_as.get(&(orbit, spot.kind)) else {
            return spot;
        };
        Spot { kind, twist: ((spot.twist as u16 + zero as u16) % kind.modulus as u16) as u8, ..spot }
    }
}

/// Whether labels first appear as 1, 2, …, which is how masks are often numbered.
fn counts_up(goal: &[Spot]) -> bool {
    let mut largest = 0;
    goal.iter().all(|spot| {
        let is_next = spot.kind.label <= largest + 1;
        largest = largest.max(spot.kind.label);
        is_next
    })
}

/// Each piece is what the goal has in its home. Alike pieces that all show one twist there are
/// only marked by it, as twips' own masks are.
fn by_slot(solved: &[Spot], goal: &[Spot]) -> Vec<Spot> {
    let image = |(own, wanted): (&Spot, &Spot)| {
        let alike = || goal.iter().filter(|other| other.kind == wanted.kind);
        let is_mark =
            own.twist == 0 && alike().count() > 1 && alike().all(|other| other.twist == wanted.twist);
        Spot { twist: if is_mark { wanted.twist } else { 0 }, ..*wanted }
    };
    solved.iter().zip(goal).map(image).collect()
}

/// Each piece keeps its label. Those that the goal does not name are of the one kind that it repeats.
fn by_label(solved: &[Spot], goal: &[Spot]) -> Option<Vec<Spot>> {
    let copies = |spots: &[Spot], label: u16| spots.iter().filter(|spot| spot.kind.label == label).count();
    let repeated = goal.iter().find(|spot| copies(goal, spot.kind.label) > copies(solved, spot.kind.label));
    let image = |own: &Spot| {
        let named = goal.iter().find(|wanted| wanted.kind.label == own.kind.label);
        Some(Spot { twist: 0, ..*named.or(repeated)? })
    };
    solved.iter().map(image).collect()
}
