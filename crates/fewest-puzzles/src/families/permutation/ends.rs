//! Settles where a permutation puzzle starts and where it must end.

use std::sync::Arc;

use super::adjustments::Adjustments;
use super::definition::{Definition, Position, Spot};
use super::goal::{Goal, merge_open_pieces};
use super::goal_states::list_goal_states;
use super::mask::Mask;
use super::positions::{self, Numbering};
use crate::setup::Setup;
use crate::text::{Error, Result, Source, Span, joined, message};

pub(super) struct Ends {
    pub start: Position,
    /// Those that were asked for, and then those that an adjustment takes to them.
    pub goals: Vec<Goal>,
    pub asked_goals: usize,
    /// Those that were asked for, in words.
    pub description: String,
    /// Every position that meets a goal, if they are few.
    pub goal_states: Option<Vec<Position>>,
    /// Where a move sequence that describes a position is played from.
    base: Position,
    /// That of every goal, if the puzzle itself is taken to have only the pieces that they tell apart.
    mask: Option<Arc<Mask>>,
    numbering: Numbering,
    /// Whether the goal is a list that shows no numbering of its own, and so took the start's.
    goal_follows_start: bool,
    /// The goals as they were, if the pieces that none of them tells apart have been made alike.
    merged_for: Option<Vec<Goal>>,
}

impl Ends {
    pub fn settle(
        definition: &Definition,
        setup: &Setup<'_>,
        adjustments: Option<&Adjustments>,
    ) -> Result<Self> {
        let numbering_of = |text: Option<&Source>| positions::numbering(definition, text?.span());
        let numbering = numbering_of(setup.start).or(numbering_of(setup.goal)).unwrap_or(Numbering::FromOne);
        let given_goals =
            setup.read_goals(|text| positions::read(definition, text, &definition.solved, numbering))?;
        let has_open_goal = given_goals.iter().flatten().flatten().any(|spot| spot.is_label_open);
        let mut ends = Self {
            start: Vec::new(),
            goals: Vec::new(),
            asked_goals: 0,
            description: String::new(),
            goal_states: None,
            base: definition.solved.clone(),
            mask: None,
            numbering,
            goal_follows_start: has_open_goal && numbering_of(setup.goal).is_none(),
            merged_for: None,
        };

        // 1. The pieces, and the start.
        let mut masks = Vec::new();
        if let Some(goals) = &given_goals {
            masks = ends.see_through(definition, goals, setup)?;
        }
        ends.start = match setup.start {
            Some(text) => ends.read_unmerged(definition, text.span())?,
            None => positions::legal(definition, ends.base.clone())?,
        };

        // 2. The goals.
        let written = open_goals(definition, &ends.start, given_goals);
        ends.description = joined(written.iter().map(|goal| positions::write(definition, goal)), ", or ");
        masks.resize(written.len(), None);
        for (mut spots, mask) in written.into_iter().zip(masks) {
            let teams = Mask::of_teams(definition, &mut spots)?.map(Arc::new);
            ends.goals.push(Goal { spots, mask: teams.or(mask) });
        }
        ends.asked_goals = ends.goals.len();
        if let Some(adjustments) = adjustments {
            adjustments.add_goals(&mut ends.goals);
        }

        // 3. The positions that meet them.
        ends.goal_states = list_goal_states(definition, &ends.start, &ends.goals);
        let first_mask = &ends.goals[0].mask;
        let is_worth_merging = ends.goal_states.is_none() || first_mask.is_some();
        let can_merge = ends.goals.iter().all(|goal| goal.mask == *first_mask) && !definition.has_guards();
        if setup.only_solving && is_worth_merging && can_merge {
            let unmasked = ends.goals.iter().map(Goal::unmasked).collect();
            ends.merged_for = Some(std::mem::replace(&mut ends.goals, unmasked));
            ends.start = ends.merged(definition, ends.start.clone());
            ends.goal_states = list_goal_states(definition, &ends.start, &ends.goals);
        }
        Ok(ends)
    }

    /// If all goals tell the same few pieces apart, so must the start. Otherwise, returns the mask that each keeps for itself.
    fn see_through(
        &mut self,
        definition: &Definition,
        goals: &[Position],
        setup: &Setup<'_>,
    ) -> Result<Vec<Option<Arc<Mask>>>> {
        let is_pattern = |start: &Source| (definition.read_native)(definition, start.span()).is_some();
        let mut masks = Vec::new();
        for goal in goals {
            masks.push(match Mask::of(definition, goal) {
                Err(_) if setup.start.is_some_and(is_pattern) => None,
                mask => mask?.map(Arc::new),
            });
        }
        let assumes_solved = masks.iter().flatten().any(|mask| mask.assumes_goal_is_solved);
        if assumes_solved && setup.start.is_none() && setup.only_solving {
            let error = Error::new(message!("permutation-goal-is-solved"));
            return Err(error.help(message!("permutation-give-start")));
        }
        if masks.iter().any(|mask| *mask != masks[0]) {
            return Ok(masks);
        }
        self.mask = masks.swap_remove(0);
        if let Some(mask) = &self.mask {
            self.base = mask.apply(definition, definition.solved.clone());
        }
        Ok(Vec::new())
    }

    fn read_unmerged(&self, definition: &Definition, text: Span<'_>) -> Result<Position> {
        let mut position = positions::read(definition, text, &self.base, self.numbering)?;
        let is_for_goal = |spot: &Spot| spot.team.is_some() || (spot.is_twist_open && !spot.is_label_open);
        // A scramble block may leave a twist open.
        if position.iter().any(is_for_goal) && (definition.read_native)(definition, text).is_none() {
            return Err(Error::at(text, message!("permutation-only-in-goal"))
                .help(message!("permutation-write-as-it-is")));
        }
        if let Some(mask) = &self.mask {
            position = mask.apply(definition, position);
        }
        positions::legal(definition, position).map_err(|error| error.or_at(text))
    }

    fn merged(&self, definition: &Definition, position: Position) -> Position {
        let Some(goals) = &self.merged_for else { return position };
        let mut position = goals[0].through_mask(definition, &position);
        merge_open_pieces(definition, &mut position, goals);
        position
    }

    /// Another position, seen as the start is.
    pub fn read(&self, definition: &Definition, text: Span<'_>) -> Result<Position> {
        let is_numbered_otherwise =
            positions::numbering(definition, text).is_some_and(|own| own != self.numbering);
        if self.goal_follows_start && is_numbered_otherwise {
            return Err(Error::at(text, message!("permutation-other-numbering")));
        }
        Ok(self.merged(definition, self.read_unmerged(definition, text)?))
    }
}

/// The given goals, or else the puzzle's own, which leave open the slots that the start does.
fn open_goals(definition: &Definition, start: &Position, given: Option<Vec<Position>>) -> Vec<Position> {
    let is_given = given.is_some();
    let mut goals = match given {
        Some(goals) => goals,
        None if definition.goals.is_empty() => vec![definition.solved.clone()],
        None => definition.goals.clone(),
    };
    for orbit in &definition.orbits {
        let spots = &start[orbit.slots.clone()];
        let are_alike = spots.iter().all(|spot| spot.kind.label == spots[0].kind.label);
        for goal in &mut goals {
            for (wanted, spot) in goal[orbit.slots.clone()].iter_mut().zip(spots) {
                if !(is_given && spot.is_label_open) {
                    wanted.is_label_open |= spot.is_label_open || are_alike;
                    wanted.is_twist_open |= spot.is_twist_open;
                }
            }
        }
    }
    goals
}
