//! The gap bound, where every move flips the top of a stack: a flip changes one adjacency, so each pair of neighbours that the
//! goal does not have costs a flip.

use super::coding::{Coding, Value};
use super::model::Model;
use super::transform::Transform;

pub(super) struct Gaps {
    /// For each value, its place in the goal from 1; negative if it is the wrong side up.
    places: Vec<i32>,
    pancakes: usize,
    is_burnt: bool,
}

impl Gaps {
    /// Only for one stack of distinct pieces, all with two sides or all with one.
    pub fn new(model: &Model, coding: &Coding) -> Option<Self> {
        let [goal] = model.ends.goal_states.as_deref()? else { return None };
        let [orbit] = &coding.orbits[..] else { return None };
        let pancakes = goal.len();
        let sides = model.definition.orbits[0].orientations;
        let is_burnt = sides == 2;
        let are_distinct =
            orbit.kinds.len() == pancakes && orbit.kinds.iter().all(|kind| kind.modulus == sides);
        let are_flips = model.generators.moves.iter().all(|(_, transform)| is_flip(transform, is_burnt));
        if sides > 2 || !are_flips || !are_distinct {
            return None;
        }
        let places = (0..pancakes * orbit.stride).map(|value| {
            let (kind, twist) = coding.piece(0, value);
            let place = goal.iter().position(|spot| spot.kind == kind)?;
            Some((place as i32 + 1) * if goal[place].twist == twist { 1 } else { -1 })
        });
        Some(Self { places: places.collect::<Option<_>>()?, pancakes, is_burnt })
    }

    #[inline]
    pub fn count(&self, stack: &[impl Value]) -> u32 {
        let (mut below, mut gaps) = (self.pancakes as i32 + 1, 0);
        for &value in stack[..self.pancakes].iter().rev() {
            let place = self.places[value.into()];
            gaps += u32::from(if self.is_burnt { below - place } else { (below - place).abs() } != 1);
            below = place;
        }
        gaps
    }
}

/// Whether a move reverses the first slots and no others, and turns over just those if they are burnt.
fn is_flip(transform: &Transform, is_burnt: bool) -> bool {
    let count = transform.sources.first().map_or(0, |&source| source as usize + 1);
    (0..transform.sources.len()).all(|slot| match (count - 1).checked_sub(slot) {
        Some(source) => {
            transform.sources[slot] as usize == source && transform.twists[slot] == u8::from(is_burnt)
        }
        None => !transform.changes(slot),
    })
}
