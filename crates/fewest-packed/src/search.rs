//! The questions that can be put to a puzzle of any type.

use std::ops::{ControlFlow, Deref};

use fewest::grid::{Cell, Grid};
use fewest::{Anatomy, Census, GoalCensus, Limit, Options, Outcome, Plan, Puzzle, Undo};

use crate::answers::{AnyDistances, AnyLayers, AnyMap, AnySolver, AnyTables, Route};
use crate::batched::{Packable, Packer};
use crate::state::{AnyState, IntoWords};
use crate::words::Width;

/// The searches for a puzzle, which may be borrowed or shared. Where `allowed` is given, it says of each move
/// whether it may be made.
pub fn erase<'a, P: Packable>(
    puzzle: impl Deref<Target = P> + Send + Sync + 'a,
    allowed: Option<Vec<bool>>,
) -> Box<dyn AnySearch + 'a> {
    <<P as Puzzle>::State as IntoWords>::Words::searches(Box::new(Packer(puzzle)), allowed)
}

/// Takes a whole layer: the words of each of its states.
pub type LayerVisitor<'a> = &'a mut dyn FnMut(&mut dyn Iterator<Item = &[u64]>) -> ControlFlow<()>;

/// A puzzle's graph, and [`fewest::Search`] on it.
pub trait AnySearch: Send + Sync {
    /// Up to `count` of the starts.
    fn first_starts(&self, count: usize) -> Vec<AnyState>;

    /// The legal moves and their results.
    fn moves(&self, state: &AnyState) -> Vec<(u32, AnyState)>;

    /// Visits the words of the successors of some states, each after the index of its state, in order.
    fn successors(&self, states: &[AnyState], visit: &mut dyn FnMut(usize, &[u64]));

    /// The states from which a move leads to this one, unless [`undo`](Self::undo) is unknown.
    fn predecessors(&self, state: &AnyState) -> Vec<AnyState>;

    /// Plays moves for as long as they are legal; returns the last state and how many were played.
    fn play(&self, start: &AnyState, moves: &[u32]) -> (AnyState, usize);

    /// Whether a state ends a solution.
    fn is_goal(&self, state: &AnyState) -> bool;

    /// Every goal, if they can be listed.
    fn goals(&self) -> Option<Vec<AnyState>>;

    /// How moves can be followed backwards.
    fn undo(&self) -> Undo;

    /// About how many states can be reached, at most.
    fn size(&self) -> Option<f64>;

    /// Whether a move is one of those that may be made.
    fn allows(&self, id: u32) -> bool;

    /// Whether all are.
    fn has_all_moves(&self) -> bool;

    /// The grid, if states are its cells and all its steps may be made.
    fn grid(&self) -> Option<&Grid>;

    /// If states are cells, the one that this is.
    fn cell(&self, state: &AnyState) -> Option<Cell>;

    /// Bytes that are the same just for states that a search takes for the same, on every machine.
    fn key(&self, state: &AnyState) -> Vec<u8>;

    /// The state that stands for all that have this key.
    fn with_key(&self, key: &[u8]) -> AnyState;

    /// [`solver`](#method.solver), beginning with the `tables` of an earlier one for this puzzle.
    fn solver_with(
        &self,
        tables: AnyTables,
        starts: usize,
        shares_time: bool,
        options: &Options,
    ) -> Box<dyn AnySolver<'_> + '_>;

    /// The length of a shortest solution, without the memory for its moves.
    fn distance(&self, options: &Options) -> Outcome<u64>;

    /// States by distance from the starts, with `deepest` of the farthest.
    fn census(&self, deepest: usize, options: &Options) -> Census<AnyState>;

    /// The same, going on past memory in `place`.
    #[cfg(not(target_family = "wasm"))]
    fn census_in(&self, place: &fewest::Workplace<'_>, deepest: usize, options: &Options)
    -> Census<AnyState>;

    /// States by distance to a goal.
    fn census_to_goal(&self, deepest: usize, options: &Options) -> GoalCensus<AnyState>;

    /// The layers around `starts`, or else around the puzzle's own, on the fastest engine.
    fn layers(&self, starts: Option<&[AnyState]>, options: &Options) -> Box<dyn AnyLayers + '_>;

    /// Shows `visit` each layer in the order that a queue meets its states, until it breaks.
    fn layers_in_order(&self, options: &Options, visit: LayerVisitor<'_>) -> Result<(), Limit>;

    /// Every state that can be reached from `starts`, or else from the puzzle's own; `None` if there are more than `most`.
    fn map_up_to(
        &self,
        starts: Option<&[AnyState]>,
        most: usize,
        options: &Options,
    ) -> Result<Option<Box<dyn AnyMap + '_>>, Limit>;

    /// Every state's distance to a goal, for many questions.
    fn distance_table(&self, options: &Options) -> Result<Box<AnyDistances<'_>>, Limit>;

    /// The pieces and symmetries that a census finds, if every move is a fixed permutation.
    fn anatomy(&self) -> Option<Anatomy>;

    /// The engines that a solution would take.
    fn solve_plan(&self, options: &Options) -> Plan;

    /// The engines that a census would take in memory.
    fn census_plan(&self, options: &Options) -> Plan;
}

impl dyn AnySearch + '_ {
    /// The first of the starts.
    pub fn start(&self) -> AnyState {
        self.first_starts(1).pop().expect("a puzzle has a start")
    }

    /// For about this many `starts`. If it `shares_time`, they must be exactly so many, and each is sure of a
    /// share of the time limit.
    pub fn solver(&self, starts: usize, shares_time: bool, options: &Options) -> Box<dyn AnySolver<'_> + '_> {
        self.solver_with(AnyTables::default(), starts, shares_time, options)
    }

    /// The first shortest solution, from `start` or from the puzzle's own starts.
    pub fn solve(&self, start: Option<&AnyState>, options: &Options) -> Outcome<Route> {
        self.solver(1, false, options).solve(start)
    }

    /// The same for each of `starts`, with shared tables and one time limit.
    pub fn solve_each<'a>(
        &'a self,
        starts: &'a [AnyState],
        options: &Options,
    ) -> impl Iterator<Item = Outcome<Route>> + use<'a> {
        let mut solver = self.solver(starts.len(), true, options);
        starts.iter().map(move |start| solver.solve(Some(start)))
    }

    /// Every state that can be reached.
    pub fn map(&self, options: &Options) -> Result<Box<dyn AnyMap + '_>, Limit> {
        Ok(self.map_up_to(None, usize::MAX, options)?.expect("no memory holds more"))
    }

    /// All the goals, if a search can go backward from them.
    pub fn goals_to_leave(&self) -> Option<Vec<AnyState>> {
        if self.undo() == Undo::Unknown { None } else { self.goals() }
    }

    /// The states along a route, from its start.
    pub fn states_along<'a>(&'a self, route: &'a Route) -> impl Iterator<Item = AnyState> + 'a {
        let mut moves = route.moves.iter();
        std::iter::successors(Some(route.start.clone()), move |state| {
            Some(self.play(state, &[*moves.next()?]).0)
        })
    }
}
