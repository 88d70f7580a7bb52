//! The gap bound for pancakes: a flip changes one adjacency, so each pair of neighbours that the
//! goal does not have costs a flip.

use super::coding::{Coding, Value};
use super::definition::Shape;
use super::model::Model;

pub(super) struct Gaps {
    /// For each value, its place in the goal from 1; negative if it is the wrong side up.
    places: Vec<i32>,
    pancakes: usize,
    is_burnt: bool,
}

impl Gaps {
    /// Only for whole pancake puzzles, in which every start can be solved.
    pub fn new(model: &Model, coding: &Coding) -> Option<Self> {
        let [goal] = model.ends.goal_states.as_deref()? else { return None };
        let (orbit, pancakes) = (coding.orbits.first()?, goal.len());
        let is_burnt = orbit.stride > 1;
        let are_distinct =
            orbit.kinds.len() == pancakes && orbit.kinds.iter().all(|kind| is_burnt == (kind.modulus > 1));
        if !matches!(model.definition.shape, Shape::Pancakes) || !model.generators.is_whole || !are_distinct {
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
