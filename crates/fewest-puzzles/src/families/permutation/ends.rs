//! Settles where a permutation puzzle starts and where it must end.

use super::definition::{Definition, Position};
use super::goal_states::list_goal_states;
use super::mask::Mask;
use super::positions::{self, Numbering};
use crate::setup::Setup;
use crate::text::{Error, Result, Source, Span, message};

pub(super) struct Ends {
    pub start: Position,
    pub goals: Vec<Position>,
    /// Every position that meets a goal, if they are few.
    pub goal_states: Option<Vec<Position>>,
    /// Where a move sequence that describes a position is played from.
    base: Position,
    mask: Option<Mask>,
    numbering: Numbering,
    /// Whether the goal is a list that shows no numbering of its own, and so took the start's.
    goal_follows_start: bool,
    /// Whether the pieces that no goal tells apart have been made alike.
    is_merged: bool,
}

impl Ends {
    pub fn settle(definition: &Definition, setup: &Setup<'_>) -> Result<Self> {
        let numbering_of = |text: Option<&Source>| positions::numbering(definition, text?.span());
        let numbering = numbering_of(setup.start).or(numbering_of(setup.goal)).unwrap_or(Numbering::FromOne);
        let given_goals =
            setup.read_goals(|text| positions::read(definition, text, &definition.solved, numbering))?;
        let has_open_goal = given_goals.iter().flatten().flatten().any(|spot| spot.is_label_open);
        let mut ends = Self {
            start: Vec::new(),
            goals: Vec::new(),
            goal_states: None,
            base: definition.solved.clone(),
            mask: None,
            numbering,
            goal_follows_start: has_open_goal && numbering_of(setup.goal).is_none(),
            is_merged: false,
        };
        if let Some(goals) = &given_goals {
            ends.see_through(definition, goals, setup)?;
        }
        ends.start = match setup.start {
            Some(text) => ends.read_unmerged(definition, text.span())?,
            None => positions::legal(definition, ends.base.clone())?,
        };
        ends.goals = open_goals(definition, &ends.start, given_goals);
        ends.goal_states = list_goal_states(definition, &ends.start, &ends.goals);
        if ends.goal_states.is_none() && setup.only_solving && !definition.has_guards() {
            merge_open_pieces(definition, &mut ends.start, &ends.goals);
            ends.goal_states = list_goal_states(definition, &ends.start, &ends.goals);
            ends.is_merged = true;
        }
        Ok(ends)
    }

    /// If the goals tell fewer pieces apart than the puzzle does, so must the start.
    fn see_through(&mut self, definition: &Definition, goals: &[Position], setup: &Setup<'_>) -> Result<()> {
        let is_pattern = |start: &Source| (definition.read_native)(definition, start.span()).is_some();
        let mask_of = |goal| match Mask::of(definition, goal) {
            Err(_) if setup.start.is_some_and(is_pattern) => Ok(None),
            mask => mask,
        };
        self.mask = mask_of(&goals[0])?;
        for (goal, text) in goals.iter().zip(setup.goals()) {
            if mask_of(goal)? != self.mask {
                let error = Error::at(text.span(), message!("permutation-goals-differ"));
                return Err(error.help(message!("permutation-open-slots-or-each-goal")));
            }
        }
        let Some(mask) = &self.mask else { return Ok(()) };
        if mask.assumes_goal_is_solved && setup.start.is_none() && setup.only_solving {
            let error = Error::new(message!("permutation-goal-is-solved"));
            return Err(error.help(message!("permutation-give-start")));
        }
        self.base = mask.apply(definition, definition.solved.clone());
        Ok(())
    }

    fn read_unmerged(&self, definition: &Definition, text: Span<'_>) -> Result<Position> {
        let mut position = positions::read(definition, text, &self.base, self.numbering)?;
        if let Some(mask) = &self.mask {
            position = mask.apply(definition, position);
        }
        positions::legal(definition, position).map_err(|error| error.or_at(text))
    }

    /// Another position, seen as the start is.
    pub fn read(&self, definition: &Definition, text: Span<'_>) -> Result<Position> {
        let is_numbered_otherwise =
            positions::numbering(definition, text).is_some_and(|own| own != self.numbering);
        if self.goal_follows_start && is_numbered_otherwise {
            return Err(Error::at(text, message!("permutation-other-numbering")));
        }
        let mut position = self.read_unmerged(definition, text)?;
        if self.is_merged {
            merge_open_pieces(definition, &mut position, &self.goals);
        }
        Ok(position)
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

/// Makes alike whatever no goal tells apart.
pub(super) fn merge_open_pieces(definition: &Definition, start: &mut Position, goals: &[Position]) {
    for orbit in &definition.orbits {
        let wanted = || goals.iter().flat_map(|goal| &goal[orbit.slots.clone()]);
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
