//! The beginning of a solution, which grows only in the ways that are wanted.

use foldhash::HashSet;

use super::distinct::{Relations, allow_here};
use crate::puzzle::definition::Puzzle;
use crate::runtime::progress::Engine;
use crate::search::outcome::Solution;

pub(super) struct Trail<'t, P: Puzzle> {
    puzzle: &'t P,
    distinct: bool,
    relations: Option<&'t Relations>,
    pub solution: Solution<P::State, P::Move>,
    /// Each move's place among those of its state.
    places: Vec<usize>,
    met: HashSet<P::State>,
}

impl<'t, P: Puzzle<Move: PartialEq>> Trail<'t, P> {
    /// `relations` are the puzzle's, if it has them and only `distinct` sequences are wanted.
    pub fn new(
        puzzle: &'t P,
        start: &P::State,
        distinct: bool,
        relations: Option<&'t Relations>,
        engine: Engine,
    ) -> Self {
        let solution = Solution { moves: Vec::new(), states: vec![start.clone()], engine };
        Self {
            puzzle,
            distinct,
            relations,
            solution,
            places: Vec::new(),
            met: HashSet::from_iter([start.clone()]),
        }
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn end(&self) -> &P::State {
        &self.solution.states[self.len()]
    }

    /// Adds a move, unless it repeats a state or makes a sequence that is not wanted.
    pub fn push(&mut self, place: usize, label: P::Move, next: P::State) -> bool {
        if self.met.contains(&next) || (self.distinct && !self.is_distinct(place, &label, &next)) {
            return false;
        }
        self.met.insert(next.clone());
        self.solution.states.push(next);
        self.solution.moves.push(label);
        self.places.push(place);
        true
    }

    fn is_distinct(&self, place: usize, label: &P::Move, next: &P::State) -> bool {
        if let Some(relations) = self.relations {
            return relations.allow(&self.places, place);
        }
        let Solution { states, moves, .. } = &self.solution;
        allow_here(self.puzzle, &states[..self.len()], (moves, &self.places), label, next.clone())
    }

    pub fn truncate(&mut self, moves: usize) {
        let kept = self.len().min(moves) + 1;
        for state in self.solution.states.drain(kept..) {
            self.met.remove(&state);
        }
        self.solution.moves.truncate(moves);
        self.places.truncate(moves);
    }
}
