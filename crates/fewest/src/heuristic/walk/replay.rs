//! Asks the puzzle itself what projections do not know: which moves are legal, which states are goals, and what
//! its other heuristics say.

use crate::group::permutation::{Permutation, moved};
use crate::heuristic::maximum::Heuristics;
use crate::puzzle::bound::Bound;
use crate::puzzle::definition::Puzzle;
use crate::puzzle::views::Stickers;

/// Moves by their numbers.
pub(crate) type Path = Vec<u16>;

/// For paths from one start.
pub(crate) trait PathCheck: Sync {
    /// Whether each move is legal at the end of `path`.
    fn legal_after(&self, path: &[u16]) -> Vec<bool>;

    fn is_goal_after(&self, path: &[u16]) -> bool;

    /// Whether [`bound_after`](Self::bound_after) is ever more than 0.
    fn has_bound(&self) -> bool;

    /// The moves that the other heuristics say are still needed.
    fn bound_after(&self, path: &[u16]) -> usize;
}

pub(crate) struct Replay<'r, 'a, P: Puzzle> {
    heuristics: &'r Heuristics<'a, P>,
    pub view: &'a dyn Stickers<P::State>,
    generators: &'r [Permutation],
    start: &'r [u16],
}

impl<'r, 'a, P: Puzzle> Replay<'r, 'a, P> {
    pub fn new(heuristics: &'r Heuristics<'a, P>, generators: &'r [Permutation], start: &'r [u16]) -> Self {
        let view = heuristics.puzzle.stickers().expect("the plan follows the puzzle");
        Self { heuristics, view, generators, start }
    }

    pub fn end_of(&self, path: &[u16]) -> P::State {
        let play = |colours: Vec<u16>, &step: &u16| moved(&colours, &self.generators[step as usize]);
        self.view.state_of(&path.iter().fold(self.start.to_vec(), play))
    }

    /// From the start to the end.
    pub fn states_along(&self, path: &[u16]) -> Vec<P::State> {
        let mut colours = self.start.to_vec();
        let mut states = vec![self.view.state_of(&colours)];
        for &step in path {
            colours = moved(&colours, &self.generators[step as usize]);
            states.push(self.view.state_of(&colours));
        }
        states
    }
}

impl<P: Puzzle> PathCheck for Replay<'_, '_, P> {
    fn legal_after(&self, path: &[u16]) -> Vec<bool> {
        let state = self.end_of(path);
        (0..self.generators.len()).map(|generator| self.view.allows(&state, generator)).collect()
    }

    fn is_goal_after(&self, path: &[u16]) -> bool {
        self.heuristics.puzzle.is_goal(&self.end_of(path))
    }

    fn has_bound(&self) -> bool {
        self.heuristics.puzzle.lower_bound(&self.end_of(&[])).is_some()
    }

    fn bound_after(&self, path: &[u16]) -> usize {
        self.heuristics.lower_bound(&self.end_of(path)) as usize
    }
}
