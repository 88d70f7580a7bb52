//! A puzzle of any family, behind one type.

use std::any::Any;
use std::ops::ControlFlow;
use std::sync::Arc;

use fewest::grid::{Cell, Grid};
use fewest::{Anatomy, BigUint, Census, Engine, GoalCensus, Limit, Listing, Options, Outcome, Plan};

use crate::look::Look;
use crate::space::Space;
use crate::text::Span;
use crate::text::Vocabulary;
use crate::{About, Aim, Captions, Count, Result, Takes};

/// A state. Only the puzzle that made it can use it.
#[derive(Clone)]
pub struct AnyState {
    /// A state, or a list that many share so that each needs no allocation of its own.
    held: Arc<dyn Any + Send + Sync>,
    index: usize,
}

impl AnyState {
    pub(crate) fn new<S: Send + Sync + 'static>(state: S) -> Self {
        Self { held: Arc::new(state), index: 0 }
    }

    pub(crate) fn list<S: Send + Sync + 'static>(states: Vec<S>) -> Vec<Self> {
        let count = states.len();
        let held: Arc<dyn Any + Send + Sync> = Arc::new(states);
        (0..count).map(|index| Self { held: Arc::clone(&held), index }).collect()
    }

    pub(crate) fn get<S: 'static>(&self) -> &S {
        let listed = || self.held.downcast_ref::<Vec<S>>()?.get(self.index);
        self.held.downcast_ref().or_else(listed).expect("a state is used only with the puzzle that made it")
    }
}

/// A shortest solution that has been replayed through the plain rules.
#[derive(Clone)]
pub struct Route {
    /// Where it begins.
    pub start: AnyState,
    /// The moves, by number.
    pub moves: Vec<u32>,
    /// The engine that found it.
    pub engine: Engine,
}

/// The states that can be reached, in the order that a queue meets them.
pub struct Graph {
    /// By number.
    pub nodes: Vec<Node>,
    /// Whether no depth limit has left states out.
    pub is_whole: bool,
}

/// A state in a [`Graph`].
pub struct Node {
    /// The state.
    pub state: AnyState,
    /// Its distance from the starts.
    pub depth: usize,
    /// Its distance to a goal; `None` for a dead end. Under a depth limit, only goals have one.
    pub to_goal: Option<u32>,
    /// Its moves, each with the number of its result.
    pub moves: Vec<(u32, usize)>,
}

/// Every shortest solution.
pub trait Routes {
    /// How many there are.
    fn count(&self) -> std::result::Result<BigUint, Limit>;
    /// Each of them in order.
    fn each(&self) -> Box<dyn Iterator<Item = Route> + '_>;
}

/// Lists solutions from one start after another, with shared tables.
pub trait Lister {
    /// Shows `visit` each solution until it breaks, and gives the length of the shortest. A solution is
    /// made only if it is asked for.
    fn list(
        &mut self,
        start: Option<&AnyState>,
        listing: Listing,
        visit: &mut dyn FnMut(&dyn Fn() -> Route) -> ControlFlow<()>,
    ) -> Outcome<u64>;
}

/// Which distances are asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distances {
    /// From the starts, in the order that a queue meets the states.
    InOrder,
    /// The same, with each layer in the order of the fastest engine.
    ByLayer,
    /// To a goal, of the states that the starts can reach.
    ToGoal,
}

/// Gives the distance of each of some states to a goal, if it has one.
pub type DistanceTable<'a> = dyn Fn(&[AnyState]) -> Vec<Option<u64>> + Send + Sync + 'a;

/// Takes some states that have one distance.
pub type DistanceVisitor<'a> = &'a mut dyn FnMut(Option<u64>, Vec<AnyState>) -> ControlFlow<()>;

/// A [`Family`](crate::Family) with its types erased, and the searches on it.
pub trait AnyPuzzle: Send + Sync {
    /// Its name, metric and goal.
    fn about(&self) -> About;
    /// Its goal, for those who do not read its notation.
    fn aim(&self) -> Aim;
    /// What its file says for people alone.
    fn captions(&self) -> &Captions;
    /// Gives it those.
    fn set_captions(&mut self, captions: Captions);
    /// Whether `U`, `D`, `L` and `R` in the names of its moves are ways on the board.
    fn steps_by_letter(&self) -> bool;
    /// How many states can be reached, as far as is known without a search.
    fn count(&self) -> Option<Count>;
    /// What counts as one move, where there is a choice.
    fn metric(&self) -> Option<&'static str>;
    /// Which of the user's rarer choices it has heeded.
    fn takes(&self) -> Takes;
    /// In a maze, the cell that a state stands on.
    fn cell(&self, state: &AnyState) -> Option<Cell>;
    /// The grid, if it is a maze.
    fn grid(&self) -> Option<&Grid>;

    /// The rotations that its file defines, and that are not among its moves.
    fn left_out(&self) -> Vec<String>;
    /// What a move is called.
    fn move_name(&self, id: u32) -> String;
    /// Each move's name, and what it does if the name does not say.
    fn explain_moves(&self) -> Vec<(String, String)>;
    /// Reads a sequence of moves.
    fn read_moves(&self, text: Span<'_>) -> Result<Vec<u32>>;

    /// A route's moves in a notation of the puzzle's own, in which they run together.
    fn spell(&self, route: &Route) -> Option<Vec<String>>;
    /// What forbids a move in a state, if there is more to say than that it is illegal.
    fn why_illegal(&self, state: &AnyState, id: u32) -> Option<String>;
    /// For a search that has found no goal: how many states it can reach, and what else the puzzle finds
    /// in them. `None` if the puzzle has no such audit, or a limit comes first.
    fn audit(&self, start: Option<&AnyState>, options: &Options) -> Option<(u64, Option<String>)>;

    /// Up to `count` of the starts. There is always one.
    fn first_starts(&self, count: usize) -> Vec<AnyState>;
    /// What states are written with, to tell a title from a mistyped state.
    fn vocabulary(&self) -> Vocabulary;
    /// Reads a state. It may fail for a state of the same family that needs a puzzle of its own.
    fn read_state(&self, text: Span<'_>) -> Result<AnyState>;
    /// A state on one line.
    fn write_state(&self, state: &AnyState) -> String;
    /// A state as a row of numbers, such as its pieces or its variables; none if it has no such form.
    fn values(&self, state: &AnyState) -> Vec<i32>;
    /// The states that have these [`values`](Self::values), row after row; or the index of a row that is none.
    fn with_values(&self, rows: &[i32], width: usize) -> std::result::Result<Vec<AnyState>, usize>;
    /// How a state is drawn.
    fn look(&self, state: &AnyState) -> Look;
    /// Whether a state ends a solution.
    fn is_goal(&self, state: &AnyState) -> bool;
    /// The legal moves and their results.
    fn moves(&self, state: &AnyState) -> Vec<(u32, AnyState)>;
    /// The states from which a move leads to this one, if it has [`goals_to_leave`](Self::goals_to_leave).
    fn predecessors(&self, state: &AnyState) -> Vec<AnyState>;
    /// All the goals, if a search can go backward from them.
    fn goals_to_leave(&self) -> Option<Vec<AnyState>>;
    /// Bytes that are the same just for states that a search takes for the same.
    fn key(&self, state: &AnyState) -> Vec<u8>;
    /// Plays moves for as long as they are legal; returns the last state and how many were played.
    fn play(&self, start: &AnyState, moves: &[u32]) -> (AnyState, usize);

    /// The first shortest solution, from `start` or from the puzzle's own starts.
    fn solve(&self, start: Option<&AnyState>, options: &Options) -> Outcome<Route>;
    /// The same for each of `starts`, with shared tables.
    fn solve_each(
        &self,
        starts: &[AnyState],
        options: &Options,
        take: &mut dyn FnMut(Outcome<Route>) -> ControlFlow<()>,
    );
    /// Every shortest solution.
    fn solve_all(&self, start: Option<&AnyState>, options: &Options) -> Outcome<Box<dyn Routes + '_>>;
    /// The same for each of `starts`, with shared tables.
    fn solve_all_each(
        &self,
        starts: &[AnyState],
        options: &Options,
        take: &mut dyn FnMut(Outcome<&dyn Routes>) -> ControlFlow<()>,
    );
    /// For this many `starts`.
    fn lister(&self, starts: usize, options: &Options) -> Box<dyn Lister + '_>;
    /// Its states as bytes, to draw scrambles from.
    fn space(&self) -> &dyn Space;
    /// The state that [`space`](Self::space) gives as these bytes.
    fn unpacked(&self, bytes: &[u8]) -> AnyState;
    /// The pieces and symmetries that a census finds, if every move is a fixed permutation.
    fn anatomy(&self) -> Option<Anatomy>;
    /// The engines that [`solve`](Self::solve) would use.
    fn solve_plan(&self, options: &Options) -> Plan;
    /// The engines that [`census`](Self::census) would use in memory.
    fn census_plan(&self, options: &Options) -> Plan;
    /// States by distance from the starts, with `deepest` of the farthest.
    fn census(&self, deepest: usize, options: &Options) -> Census<AnyState>;
    /// The same, going on past memory in `place`.
    #[cfg(not(target_family = "wasm"))]
    fn census_in(&self, place: &fewest::Workplace<'_>, deepest: usize, options: &Options)
    -> Census<AnyState>;
    /// States by distance to a goal.
    fn census_to_goal(&self, deepest: usize, options: &Options) -> GoalCensus<AnyState>;
    /// Shows `visit` some states at a time with their distance, until it breaks. Dead ends come last, and have none.
    fn distances(
        &self,
        question: Distances,
        options: &Options,
        visit: DistanceVisitor<'_>,
    ) -> std::result::Result<(), Limit>;
    /// Every state's distance to a goal, for many questions.
    fn distance_table(&self, options: &Options) -> std::result::Result<Box<DistanceTable<'_>>, Limit>;
    /// Every state that can be reached, and the moves between them; `None` if there are more than `most`.
    fn graph(&self, most: usize, options: &Options) -> std::result::Result<Option<Graph>, Limit>;
}

impl dyn AnyPuzzle + '_ {
    /// The states along a route, from its start.
    pub fn states_along<'a>(&'a self, route: &'a Route) -> impl Iterator<Item = AnyState> + 'a {
        let mut moves = route.moves.iter();
        std::iter::successors(Some(route.start.clone()), move |state| {
            Some(self.play(state, &[*moves.next()?]).0)
        })
    }
}
