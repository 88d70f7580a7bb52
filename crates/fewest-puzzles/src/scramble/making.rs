//! A shortest sequence that makes a state.

use std::sync::Arc;

use fewest::{Limit, Options, Puzzle, Undo};
use fewest_packed::{AnySearch, AnySolver, AnyState, Packable};

use super::keys::{self, SeededKey};
use crate::AnyPuzzle;

/// Finds such sequences, with shared tables.
pub struct Maker<'a> {
    puzzle: &'a AnyPuzzle,
    solver: Box<dyn AnySolver<'a> + 'a>,
    options: Options,
}

impl<'a> Maker<'a> {
    /// For about this many `states`.
    pub fn new(puzzle: &'a AnyPuzzle, states: usize, options: &Options) -> Self {
        Self { puzzle, solver: puzzle.search().solver(states, false, options), options: options.clone() }
    }

    /// Where the sequence is played from, and its moves. That is a nearest goal if each move is undone by
    /// one. Otherwise it is the first goal if the goals can be listed, and else the puzzle's start.
    /// `None` if no sequence leads from there.
    pub fn sequence(&mut self, state: &AnyState) -> Result<Option<(AnyState, Vec<u32>)>, Limit> {
        let search = self.puzzle.search();
        if search.undo() != Undo::ByMove {
            let goal = search.goals().and_then(|goals| goals.into_iter().next());
            let from = search.key(&goal.unwrap_or_else(|| search.start()));
            let between = Between { search: self.puzzle.shared_search(), from, to: search.key(state) };
            let route = fewest_packed::erase(&between, None).solve(None, &self.options).into_result()?;
            return Ok(route.map(|route| (search.with_key(&between.from), route.moves)));
        }
        let Some(route) = self.solver.solve(Some(state)).into_result()? else { return Ok(None) };
        let mut states: Vec<_> = search.states_along(&route).map(|state| search.key(&state)).collect();
        states.reverse();
        let undoing =
            |pair: &[SeededKey]| keys::moves(search, &pair[0]).into_iter().find(|(_, next)| *next == pair[1]);
        let moves = states.windows(2).map(|pair| undoing(pair).expect("each move is undone by one").0);
        Ok(Some((search.with_key(&states[0]), moves.collect())))
    }
}

/// A puzzle's moves, with another start and another goal.
struct Between {
    search: Arc<dyn AnySearch>,
    from: SeededKey,
    to: SeededKey,
}

impl Puzzle for Between {
    type State = Box<[u8]>;
    type Move = u32;

    fn starts(&self) -> Vec<Box<[u8]>> {
        vec![self.from.clone().into()]
    }

    fn moves(&self, key: &Box<[u8]>, mut visit: impl FnMut(u32, Box<[u8]>)) {
        for (id, next) in keys::moves(&*self.search, key) {
            visit(id, next.into());
        }
    }

    fn is_goal(&self, key: &Box<[u8]>) -> bool {
        **key == self.to
    }

    fn goals(&self) -> Option<Vec<Box<[u8]>>> {
        Some(vec![self.to.clone().into()])
    }

    fn undo(&self) -> Undo {
        self.search.undo()
    }

    fn predecessors(&self, key: &Box<[u8]>, mut visit: impl FnMut(Box<[u8]>)) {
        for before in self.search.predecessors(&self.search.with_key(key)) {
            visit(self.search.key(&before).into());
        }
    }
}

impl Packable for Between {}
