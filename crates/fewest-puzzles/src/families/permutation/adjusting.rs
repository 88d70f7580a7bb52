//! Adjustments, in terms of a puzzle's states and routes.

use fewest_packed::{AnyState, IntoWords, Route};

use super::Permutation;
use super::adjustments::{Adjusted, Adjustment, Adjustments};
use super::coding::Value;
use super::definition::{Position, apply};
use super::goal::Goal;
use super::goal_states::list_goal_states;
use super::model::Model;
use super::obstacles::Obstacles;
use super::transform::Transform;
use crate::Result;
use crate::family::{Adjusting, FreeMoves, Played};
use crate::row::Row;
use crate::text::{Message, Span, message};

impl<R: Row<Item: Value> + IntoWords> Permutation<R> {
    fn free_moves(&self) -> &Adjustments {
        self.model.adjustments.as_ref().expect("only a puzzle with adjustments offers them")
    }

    fn position_of(&self, state: &AnyState) -> Position {
        self.coding.decode(&state.get::<R>())
    }

    fn state_at(&self, position: &Position) -> AnyState {
        AnyState::new(&self.coding.encode::<R>(position).expect("moves keep the pieces"))
    }

    fn asked_goals(&self) -> &[Goal] {
        &self.model.ends.goals[..self.model.ends.asked_goals]
    }

    fn transforms(&self, moves: &[u32]) -> Vec<&Transform> {
        moves.iter().map(|&id| &self.model.generators.moves[id as usize].1).collect()
    }

    fn after(&self, start: Position, moves: &[u32]) -> Position {
        self.transforms(moves).into_iter().fold(start, |position, step| apply(step, &position))
    }

    /// Each adjustment that a solution may begin with, and what it makes of `origin`.
    fn beginnings(&self, origin: &AnyState) -> impl Iterator<Item = (&Adjustment, Position)> {
        let (all, origin) = (&self.free_moves().all, self.position_of(origin));
        let numbers = self.beginnings.get_or_init(|| self.free_moves().beginnings(&self.model.ends.goals));
        numbers.iter().map(move |&number| (&all[number], apply(&all[number].transform, &origin)))
    }
}

impl<R: Row<Item: Value> + IntoWords> Adjusting for Permutation<R> {
    fn starts(&self, origin: &AnyState) -> Vec<AnyState> {
        self.beginnings(origin).map(|(_, start)| self.state_at(&start)).collect()
    }

    fn around(&self, origin: &AnyState, route: &Route) -> FreeMoves {
        let start = self.position_of(&route.start);
        let (first, _) =
            self.beginnings(origin).find(|(_, each)| *each == start).expect("a route has one of the starts");
        let unadjusted = self.after(start, &route.moves);
        let last = self.free_moves().ending(&self.model.definition, &unadjusted, self.asked_goals());
        let last = last.expect("a route ends at one of the goals");
        FreeMoves {
            origin: origin.clone(),
            before: first.names.clone(),
            after: last.names.clone(),
            end: self.state_at(&apply(&last.transform, &unadjusted)),
        }
    }

    fn is_padding(&self, origin: &AnyState, route: &Route) -> bool {
        let Model { definition, ends, .. } = &self.model;
        let own = self.position_of(&route.start);
        let is_solved = |start| {
            let end = self.after(start, &route.moves);
            ends.goals.iter().any(|goal| goal.is_met_by(definition, &end))
        };
        let mut earlier = self.beginnings(origin).map(|(_, start)| start).take_while(|start| *start != own);
        self.free_moves().could_spare(&self.transforms(&route.moves)) || earlier.any(is_solved)
    }

    fn play(&self, origin: &AnyState, text: Span<'_>) -> Result<Played> {
        let (Model { definition, generators, .. }, free) = (&self.model, self.free_moves());
        let Adjusted { before, moves, after } = free.read_solution(definition, generators, text)?;
        let choices = |written: Option<Transform>| match written {
            Some(transform) => vec![transform],
            None => free.all.iter().map(|each| each.transform.clone()).collect(),
        };
        let (origin, lasts) = (self.position_of(origin), choices(after));
        let mut first_end = None;
        for first in choices(before) {
            let unadjusted = self.after(apply(&first, &origin), &moves);
            for end in lasts.iter().map(|last| apply(last, &unadjusted)) {
                if self.asked_goals().iter().any(|goal| goal.is_met_by(definition, &end)) {
                    return Ok(Played { length: moves.len(), missed_at: None });
                }
                first_end.get_or_insert(end);
            }
        }
        Ok(Played { length: moves.len(), missed_at: first_end.map(|end| self.state_at(&end)) })
    }
}

/// Tells whether a start that is unsolvable would be so in any orientation.
pub(super) struct Rotations {
    all: Adjustments,
    obstacles: Obstacles,
    /// As `--adjust` takes them.
    names: String,
}

impl Rotations {
    /// `None` if the puzzle has none.
    pub fn new(model: &Model) -> Option<Self> {
        let Model { definition, generators, ends, .. } = model;
        let (all, names) = Adjustments::of_rotations(definition, generators)?;
        let mut goals = ends.goals.clone();
        if model.adjustments.is_none() {
            all.add_goals(&mut goals);
        }
        let obstacles =
            Obstacles::new(model, &goals, list_goal_states(definition, &ends.start, &goals).as_deref());
        obstacles.tests_any_goal().then_some(Self { all, obstacles, names })
    }

    /// The `reason` why a start is unsolvable, with the mend if a rotation is one.
    pub fn with_mend(&self, model: &Model, start: &Position, reason: Message) -> Message {
        let is_solvable = |start: &Position| self.obstacles.before_every_goal(model, start).is_none();
        let mends = |rotation: &&Adjustment| {
            let turned = apply(&rotation.transform, start);
            match &model.adjustments {
                Some(chosen) => chosen.all.iter().any(|first| is_solvable(&apply(&first.transform, &turned))),
                None => is_solvable(&turned),
            }
        };
        match (self.all.all.iter().find(mends), &model.adjustments) {
            (Some(_), None) => message!("permutation-rotation-mends", reason, moves = self.names),
            (Some(rotation), Some(_)) => {
                message!("permutation-rotation-mends-start", reason, moves = rotation.names.join(" "))
            }
            (None, _) => reason,
        }
    }
}
