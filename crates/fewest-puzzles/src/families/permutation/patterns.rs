//! Each goal as the easier puzzle in which all is alike that it does not tell apart. The search builds tables for those.

use super::definition::Position;
use super::goal_states::list_goal_states;
use super::model::Model;
use super::stickers::Spread;

pub(super) struct GoalPatterns {
    /// For each goal, the stickers of the pieces that it sees.
    spreads: Vec<Spread>,
    /// For each goal, the colourings of those that meet it.
    pub colourings: Vec<Vec<Vec<u16>>>,
}

impl GoalPatterns {
    /// `None` if one position is the only goal anyway, or too many meet one.
    pub fn new(model: &Model, spread: &Spread) -> Option<Self> {
        let Model { definition, ends, .. } = model;
        if ends.goal_states.as_ref().is_some_and(|listed| listed.len() <= 1) {
            return None;
        }
        let mut patterns = Self { spreads: Vec::new(), colourings: Vec::new() };
        for goal in &ends.goals {
            let start = goal.view(definition, &ends.start);
            let spread = spread.with_pieces(&start);
            let listed = list_goal_states(definition, &start, &[goal.unmasked()])?;
            patterns.colourings.push(listed.iter().map(|position| spread.colours(position)).collect());
            patterns.spreads.push(spread);
        }
        Some(patterns)
    }

    /// Those of a position, to the goal with this index.
    pub fn colours(&self, model: &Model, goal: usize, position: &Position) -> Vec<u16> {
        self.spreads[goal].colours(&model.ends.goals[goal].view(&model.definition, position))
    }
}
