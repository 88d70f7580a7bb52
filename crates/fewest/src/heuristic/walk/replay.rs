//! Asks the puzzle itself what its tables do not know: which moves are legal, and which states are goals.

use crate::group::permutation::{Permutation, moved};
use crate::puzzle::definition::Puzzle;
use crate::puzzle::views::Stickers;

/// Moves by their numbers.
pub(crate) type Path = Vec<u16>;

/// For paths from one start.
pub(crate) trait PathCheck: Sync {
    fn has_guards(&self) -> bool;
    /// Whether each move is legal at the end of `path`.
    fn legal_after(&self, path: &[u16]) -> Vec<bool>;
    fn is_goal_after(&self, path: &[u16]) -> bool;
}

pub(crate) struct Replay<'a, P: Puzzle> {
    pub puzzle: &'a P,
    pub view: &'a dyn Stickers<P::State>,
    pub generators: &'a [Permutation],
    pub start: Vec<u16>,
}

impl<P: Puzzle> Replay<'_, P> {
    fn end_of(&self, path: &[u16]) -> P::State {
        let play = |colours: Vec<u16>, &step: &u16| moved(&colours, &self.generators[step as usize]);
        self.view.state_of(&path.iter().fold(self.start.clone(), play))
    }

    /// From the start to the end.
    pub fn states_along(&self, path: &[u16]) -> Vec<P::State> {
        let mut colours = self.start.clone();
        let mut states = vec![self.view.state_of(&colours)];
        for &step in path {
            colours = moved(&colours, &self.generators[step as usize]);
            states.push(self.view.state_of(&colours));
        }
        states
    }
}

impl<P: Puzzle> PathCheck for Replay<'_, P> {
    fn has_guards(&self) -> bool {
        self.view.has_guards()
    }

    fn legal_after(&self, path: &[u16]) -> Vec<bool> {
        let state = self.end_of(path);
        (0..self.generators.len()).map(|generator| self.view.allows(&state, generator)).collect()
    }

    fn is_goal_after(&self, path: &[u16]) -> bool {
        self.puzzle.is_goal(&self.end_of(path))
    }
}
