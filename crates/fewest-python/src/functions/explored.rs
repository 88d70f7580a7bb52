//! The states that a search has met, and all that the functions have said of them.

use fewest::Options;
use pyo3::prelude::*;
use pyo3::types::PyInt;

use super::checks::UndoCheck;
use super::definition::{Definition, for_each_move, read_bound};
use super::edges::{Edges, grown_to};
use super::limits::Limits;
use super::numbering::Numbering;
use super::stop::{OrStop, stop};

pub const START: u32 = 0;
/// One state's moves may have no end, so the limits are checked after each so many.
const MOVES_BETWEEN_CHECKS: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Backward,
}

impl Direction {
    pub fn opposite(self) -> Self {
        if self == Self::Forward { Self::Backward } else { Self::Forward }
    }
}

/// Whatever calls Python [`stop`]s the search at an exception, a limit or a false claim.
pub struct Explored {
    pub definition: Definition,
    states: Numbering,
    /// For each, the state whose expansion first gave it. Most moves can be undone, and then that comes up again.
    parents: Vec<u32>,
    /// The state that `goal=` gives.
    pub goal: Option<u32>,
    /// By the function's direction. If moves are their own undoing, all are forward.
    edges: [Edges; 2],
    /// Those of the moves, and the number of each forward edge's own, if it has one.
    names: Numbering,
    edge_names: Vec<Option<u32>>,
    pub bounds: Vec<Option<u32>>,
    pub goal_tests: Vec<Option<bool>>,
    undo_check: Option<UndoCheck>,
    limits: Limits,
}

impl Explored {
    pub fn new(py: Python<'_>, definition: Definition, options: &Options) -> Self {
        let mut states = Numbering::default();
        states.number(definition.start.bind(py).clone(), None);
        let goal = definition.goal.as_ref().map(|goal| states.number(goal.bind(py).clone(), None));
        let claims_undo = definition.is_reversible || definition.predecessors.is_some();
        Self {
            definition,
            parents: vec![START; states.len()],
            states,
            goal,
            edges: Default::default(),
            names: Numbering::default(),
            edge_names: Vec::new(),
            bounds: Vec::new(),
            goal_tests: Vec::new(),
            undo_check: claims_undo.then(UndoCheck::default),
            limits: Limits::new(options),
        }
    }

    /// How many states have a number.
    pub fn count(&self) -> usize {
        self.states.len()
    }

    pub fn object<'py>(&self, py: Python<'py>, state: u32) -> &Bound<'py, PyAny> {
        self.states.object(py, state)
    }

    pub fn claims_undo(&self) -> bool {
        self.undo_check.is_some()
    }

    /// That of the function which gives a state's neighbours in `direction`.
    #[inline]
    fn function_for(&self, direction: Direction) -> Direction {
        if self.definition.is_reversible { Direction::Forward } else { direction }
    }

    #[inline]
    pub fn edges(&self, direction: Direction) -> &Edges {
        &self.edges[self.function_for(direction) as usize]
    }

    /// Calls the function for `direction`, unless that has been done for this state.
    pub fn expand(&mut self, py: Python<'_>, state: u32, direction: Direction) {
        self.limits.check(py);
        if self.edges(direction).is_expanded(state) {
            return;
        }
        let direction = self.function_for(direction);
        let function = match direction {
            Direction::Forward => &self.definition.moves,
            Direction::Backward => self.definition.predecessors.as_ref().expect("undo has been claimed"),
        };
        let given = function.bind(py).call1((self.object(py, state),)).or_stop();

        let edges = &mut self.edges[direction as usize];
        let first = edges.len();
        let parent = self.parents[state as usize];
        for_each_move(&given, |name, next| {
            if let Some(name) = name.filter(|_| direction == Direction::Forward) {
                self.edge_names.resize(edges.len(), None);
                self.edge_names.push(Some(self.names.number(name, None)));
            }
            edges.push(self.states.number(next, Some(parent)));
            if self.parents.len() < self.states.len() {
                self.parents.push(state);
            }
            if edges.len().is_multiple_of(MOVES_BETWEEN_CHECKS) {
                self.limits.check(py);
            }
        });
        edges.finish(state, first).or_stop();

        let opposite = self.function_for(direction.opposite());
        let Some(check) = &mut self.undo_check else { return };
        if let Some(other) = check.disagreement(state, &self.edges, [direction, opposite]) {
            stop(self.false_undo(py, state, other, direction));
        }
    }

    /// The number of a forward edge's name, if it has one.
    pub fn name(&self, edge: u32) -> Option<u32> {
        *self.edge_names.get(edge as usize)?
    }

    /// What Python calls a forward `edge` of `state`: its name, or else its index among the state's.
    pub fn move_of<'py>(&self, py: Python<'py>, state: u32, edge: u32) -> Bound<'py, PyAny> {
        if let Some(name) = self.name(edge) {
            return self.names.object(py, name).clone();
        }
        let edges = self.edges(Direction::Forward).of_state(state).expect("it has this edge");
        PyInt::new(py, edge - edges.start).into_any()
    }

    /// The start's first successor, and whether its move has a name.
    pub fn first_move(&self, py: Python<'_>) -> Option<(Py<PyAny>, bool)> {
        let forward = self.edges(Direction::Forward);
        let next = *forward.targets_of(START).first()?;
        Some((self.object(py, next).clone().unbind(), self.name(forward.of_state(START)?.start).is_some()))
    }

    #[inline]
    pub fn is_goal(&mut self, py: Python<'_>, state: u32) -> bool {
        let Some(is_goal) = &self.definition.is_goal else { return self.goal == Some(state) };
        if let Some(&Some(known)) = self.goal_tests.get(state as usize) {
            return known;
        }
        let answer = is_goal.bind(py).call1((self.object(py, state),)).or_stop().is_truthy().or_stop();
        *grown_to(&mut self.goal_tests, state) = Some(answer);
        answer
    }

    /// `None` if the puzzle has no such function.
    #[inline]
    pub fn bound(&mut self, py: Python<'_>, state: u32) -> Option<u32> {
        let function = self.definition.bound.as_ref()?;
        if let Some(&Some(known)) = self.bounds.get(state as usize) {
            return Some(known);
        }
        let object = self.object(py, state);
        let bound = read_bound(&function.bind(py).call1((object,)).or_stop(), object).or_stop();
        *grown_to(&mut self.bounds, state) = Some(bound);
        // A* would put such a goal off, and might find a farther one.
        if bound > 0 && self.is_goal(py, state) {
            stop(self.high_bound(py, state, bound, 0));
        }
        Some(bound)
    }

    /// How many states have been met. `goal=` is among them once an edge has touched it.
    pub fn reached(&self) -> usize {
        self.count() - usize::from(self.goal.is_some_and(|goal| !self.has_met(goal)))
    }

    pub fn has_met(&self, state: u32) -> bool {
        state == START || self.edges.iter().any(|edges| edges.touches(state))
    }
}
