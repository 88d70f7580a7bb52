//! The library's answers, with states of any width.

use std::any::Any;
use std::ops::ControlFlow;

use fewest::{BigUint, Engine, Limit, Listing, Outcome};

use crate::state::AnyState;

/// A shortest solution that has been replayed through the plain rules.
#[derive(Clone, Debug)]
pub struct Route {
    /// Where it begins.
    pub start: AnyState,
    /// The moves, by number.
    pub moves: Vec<u32>,
    /// The engine that found it.
    pub engine: Engine,
}

/// [`fewest::Solving`]: one start after another, with shared tables. `None` stands for the puzzle's own starts.
pub trait AnySolver<'a> {
    /// Makes `None` stand for these starts from now on.
    fn start_at(&mut self, starts: &[AnyState]);

    /// The first shortest solution.
    fn solve(&mut self, start: Option<&AnyState>) -> Outcome<Route>;

    /// Every shortest solution.
    fn solve_all(&mut self, start: Option<&AnyState>) -> Outcome<Box<dyn AnySolutions + 'a>>;

    /// Shows `visit` each solution until it breaks, and gives the length of the shortest. A solution is
    /// made only if it is asked for.
    fn list(
        &mut self,
        start: Option<&AnyState>,
        listing: Listing,
        visit: &mut dyn FnMut(&dyn Fn() -> Route) -> ControlFlow<()>,
    ) -> Outcome<u64>;

    /// Gives up the heuristic tables that it has built.
    fn take_tables(&mut self) -> AnyTables;
}

/// The heuristic tables of one puzzle, between two solvers. The default is none.
#[derive(Default)]
pub struct AnyTables(pub(crate) Option<Box<dyn Any + Send>>);

/// [`fewest::Solutions`]: every shortest solution.
pub trait AnySolutions {
    /// How many there are.
    fn count(&self) -> Result<BigUint, Limit>;

    /// Each of them in order.
    fn each(&self) -> Box<dyn Iterator<Item = Route> + '_>;
}

/// [`fewest::Wave`]: a census that is advanced by hand.
pub trait AnyLayers {
    /// Finds the next layer, beginning with the starts, and returns its size; `None` after the last.
    fn advance(&mut self) -> Result<Option<u64>, Limit>;

    /// The distance of the newest layer.
    fn depth(&self) -> u64;

    /// Visits the words of each state of the newest layer, in an order that depends on the engine.
    fn visit(&self, visit: &mut dyn FnMut(&[u64]) -> Result<(), Limit>) -> Result<(), Limit>;
}

/// [`fewest::Map`]: the states that can be reached, numbered in the order that a queue meets them.
pub trait AnyMap {
    /// How many they are.
    fn states(&self) -> usize;

    /// The words of one.
    fn words(&self, index: usize) -> &[u64];

    /// Its distance from the starts.
    fn depth(&self, index: usize) -> usize;

    /// Its moves, each with the number of its result.
    fn moves(&self, index: usize) -> Vec<(u32, usize)>;

    /// The moves of the first shortest way to it.
    fn way_to(&self, index: usize) -> Vec<u32>;

    /// For each state, the fewest moves to a goal; `None` for a dead end.
    fn distances_to_goal(&self) -> Result<Vec<Option<u32>>, Limit>;
}

/// [`fewest::DistanceTable`]: gives the distance of each of some states to a goal, if it has one.
pub type AnyDistances<'a> = dyn Fn(&[AnyState]) -> Vec<Option<u64>> + Send + Sync + 'a;
