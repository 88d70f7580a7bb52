//! The states that a search has met, and all that the functions have said of them.

use fewest::Options;
use pyo3::prelude::*;

use super::checks::UndoCheck;
use super::definition::{Definition, for_each_move, read_bound};
use super::edges::{Edges, grown_to};
use super::limits::Limits;
use super::numbering::Numbering;
use super::stop::Stop;

pub const START: u32 = 0;
/// One state's moves may have no end, so the limits are checked after each so many.
const MOVES_BETWEEN_CHECKS: usize = 1024;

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

pub struct Explored {
    pub definition: Definition,
    pub states: Numbering,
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
    pub fn new(py: Python<'_>, definition: Definition, options: &Options) -> Result<Self, Stop> {
        let mut states = Numbering::default();
        states.number(definition.start.bind(py).clone())?;
        let goal = definition.goal.as_ref().map(|goal| states.number(goal.bind(py).clone())).transpose()?;
        let claims_undo = definition.is_reversible || definition.predecessors.is_some();
        Ok(Self {
            definition,
            states,
            goal,
            edges: Default::default(),
            names: Numbering::default(),
            edge_names: Vec::new(),
            bounds: Vec::new(),
            goal_tests: Vec::new(),
            undo_check: claims_undo.then(UndoCheck::default),
            limits: Limits::new(options),
        })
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
    pub fn expand(&mut self, py: Python<'_>, state: u32, direction: Direction) -> Result<(), Stop> {
        self.limits.check(py)?;
        if self.edges(direction).is_expanded(state) {
            return Ok(());
        }
        let direction = self.function_for(direction);
        let function = match direction {
            Direction::Forward => &self.definition.moves,
            Direction::Backward => self.definition.predecessors.as_ref().expect("undo has been claimed"),
        };
        let given = function.bind(py).call1((self.states.object(py, state),))?;

        let edges = &mut self.edges[direction as usize];
        let first = edges.len();
        for_each_move(&given, |name, next| {
            if let Some(name) = name.filter(|_| direction == Direction::Forward) {
                self.edge_names.resize(edges.len(), None);
                self.edge_names.push(Some(self.names.number(name)?));
            }
            edges.push(self.states.number(next)?);
            if edges.len().is_multiple_of(MOVES_BETWEEN_CHECKS) { self.limits.check(py) } else { Ok(()) }
        })?;
        edges.finish(state, first)?;

        let opposite = self.function_for(direction.opposite());
        let Some(check) = &mut self.undo_check else { return Ok(()) };
        match check.disagreement(state, &self.edges, [direction, opposite]) {
            Some(other) => Err(self.false_undo(py, state, other, direction).into()),
            None => Ok(()),
        }
    }

    /// That of a forward `edge` of `state`. Without one, it is the edge's index among the state's.
    pub fn name_of<'py>(&self, py: Python<'py>, state: u32, edge: u32) -> Bound<'py, PyAny> {
        if let Some(&Some(name)) = self.edge_names.get(edge as usize) {
            return self.names.object(py, name).clone();
        }
        let edges = self.edges(Direction::Forward).of_state(state).expect("it has this edge");
        pyo3::types::PyInt::new(py, edge - edges.start).into_any()
    }

    #[inline]
    pub fn is_goal(&mut self, py: Python<'_>, state: u32) -> Result<bool, Stop> {
        let Some(is_goal) = &self.definition.is_goal else { return Ok(self.goal == Some(state)) };
        let known = grown_to(&mut self.goal_tests, state);
        if known.is_none() {
            *known = Some(is_goal.bind(py).call1((self.states.object(py, state),))?.is_truthy()?);
        }
        Ok(*known == Some(true))
    }

    /// `None` if the puzzle has no such function.
    #[inline]
    pub fn bound(&mut self, py: Python<'_>, state: u32) -> Result<Option<u32>, Stop> {
        let Some(function) = &self.definition.bound else { return Ok(None) };
        if let Some(&Some(known)) = self.bounds.get(state as usize) {
            return Ok(Some(known));
        }
        let object = self.states.object(py, state);
        let bound = read_bound(&function.bind(py).call1((object,))?, object)?;
        *grown_to(&mut self.bounds, state) = Some(bound);
        // A* would put such a goal off, and might find a farther one.
        if bound > 0 && self.is_goal(py, state)? {
            return Err(self.high_bound(py, state, bound, 0).into());
        }
        Ok(Some(bound))
    }

    /// How many states have been met. `goal=` is among them once an edge has touched it.
    pub fn reached(&self) -> usize {
        self.states.len() - usize::from(self.goal.is_some_and(|goal| !self.has_met(goal)))
    }

    pub fn has_met(&self, state: u32) -> bool {
        state == START || self.edges.iter().any(|edges| edges.touches(state))
    }
}
