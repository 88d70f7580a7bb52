use std::sync::Arc;
use std::time::Duration;

use crate::engine::hashed::{Hashed, Meeting, Purpose};
use crate::runtime::budget::Budget;
use crate::search::solutions::{Found, Want};
use crate::search::solver::Solver;
use crate::search::to_goal;
use crate::search::wave::Spread;
use crate::search::workplace;
use crate::{
    Cancel, Census, GoalCensus, Limit, Map, Options, Outcome, Progress, Puzzle, Simd, Solution, Solutions,
    Trace, Wave, Workplace,
};

/// Asks questions about a puzzle, and picks the engine for each.
///
/// The time limit starts anew with each question.
#[must_use]
pub struct Search<'a, P: Puzzle> {
    pub(crate) puzzle: &'a P,
    pub(crate) starts: Option<Vec<P::State>>,
    pub(crate) options: Options,
}

impl<'a, P: Puzzle> Search<'a, P> {
    /// A search on every core, within the memory that is free.
    pub fn new(puzzle: &'a P) -> Self {
        Self { puzzle, starts: None, options: Options::default() }
    }

    /// Begins at these states in place of the puzzle's own starts.
    pub fn starting_at(mut self, starts: impl IntoIterator<Item = P::State>) -> Self {
        self.starts = Some(starts.into_iter().collect());
        self
    }

    /// Replaces all the options.
    pub fn options(mut self, options: &Options) -> Self {
        self.options = options.clone();
        self
    }

    /// Uses at most this many threads: the caller's, and others from rayon's current pool.
    pub fn threads(mut self, threads: usize) -> Self {
        self.options.threads = Some(threads);
        self
    }

    /// Allocates at most this many bytes. The default is [`free_memory`](crate::free_memory).
    ///
    /// What states such as `Vec` hold on the heap cannot be reserved ahead. For them the growth of
    /// the whole process is watched, so the limit holds to within a few megabytes.
    pub fn memory(mut self, bytes: u64) -> Self {
        self.options.memory = Some(bytes);
        self
    }

    /// Stops after this long.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.options.time_limit = Some(limit);
        self
    }

    /// Looks no further than this many moves.
    pub fn max_depth(mut self, depth: u64) -> Self {
        self.options.max_depth = Some(depth);
        self
    }

    /// Stops once `cancel` is thrown.
    pub fn cancel(mut self, cancel: &Cancel) -> Self {
        self.options.cancel = Some(cancel.clone());
        self
    }

    /// Calls `report` as layers finish, at most once for each.
    pub fn progress(mut self, report: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        self.options.progress = Some(Arc::new(report));
        self
    }

    /// Sweeps with this instruction set in place of the best one that the processor has.
    pub fn simd(mut self, simd: Simd) -> Self {
        self.options.simd = Some(simd);
        self
    }

    /// The first shortest solution: from the earliest start that has one, the first in move order.
    pub fn solve(&self) -> Outcome<Solution<P::State, P::Move>> {
        let mut solver = self.solver();
        solver
            .find(self.starts.clone(), Want::First, 1)
            .and_then(|found| first(self.puzzle, found, &solver.budget))
    }

    /// The length of a shortest solution, without the memory for its moves.
    pub fn distance(&self) -> Outcome<u64> {
        self.solver().find(self.starts.clone(), Want::Length, 1).map(|found| found.length)
    }

    /// Every shortest solution, to count or to list.
    pub fn solve_all(&self) -> Outcome<Solutions<'a, P>> {
        let mut solver = self.solver();
        let found = solver.find(self.starts.clone(), Want::Every, 1);
        found.map(|found| Solutions::new(self.puzzle, found, &solver.budget))
    }

    /// The first shortest solution from each of `starts` in turn. They share their tables, and one
    /// time limit.
    pub fn solve_each(
        &self,
        starts: Vec<P::State>,
    ) -> impl Iterator<Item = Outcome<Solution<P::State, P::Move>>> + use<'a, P> {
        let (puzzle, mut solver) = (self.puzzle, self.solver());
        let sharers = (1..=starts.len()).rev();
        starts.into_iter().zip(sharers).map(move |(start, sharers)| {
            let found = solver.find(Some(vec![start]), Want::First, sharers);
            found.and_then(|found| first(puzzle, found, &solver.budget))
        })
    }

    /// How many states lie at each distance from the starts. Goals play no part.
    pub fn census(&self) -> Census<P::State> {
        self.wave().count(|_| Vec::new())
    }

    /// A [`census`](Self::census) that also keeps the `count` smallest states of its last layer.
    pub fn census_with_deepest(&self, count: usize) -> Census<P::State>
    where
        P::State: Ord,
    {
        self.wave().count(|wave| wave.smallest(count))
    }

    /// A [`census_with_deepest`](Self::census_with_deepest) that may use a disk and other processes.
    /// The puzzle must have a [`packing`](Puzzle::packing).
    pub fn census_in(&self, place: &Workplace<'_>, deepest: usize) -> Census<P::State>
    where
        P::State: Ord,
    {
        workplace::census(self, place, deepest)
    }

    /// Of the states that the starts can reach, how many lie at each distance from a goal, with the
    /// `deepest` smallest of the farthest, and how many are dead ends.
    pub fn census_to_goal(&self, deepest: usize) -> GoalCensus<P::State>
    where
        P::State: Ord,
    {
        to_goal::census(self, deepest)
    }

    /// A census to advance by hand, with a look at the states of each layer, on the fastest engine.
    pub fn wave(&self) -> Wave<'a, P> {
        Wave::new(self.puzzle, self.starts.clone(), Budget::start(&self.options))
    }

    /// The states of each layer in turn, in the order that a textbook queue meets them. A limit is
    /// the last item.
    ///
    /// ```
    /// let tree = fewest::puzzle(|| [1_u8], |&n| [((), 2 * n), ((), 2 * n + 1)], |_| false);
    /// let layers: Result<Vec<_>, _> = fewest::Search::new(&tree).layers().take(3).collect();
    /// assert_eq!(layers.unwrap(), [vec![1], vec![2, 3], vec![4, 5, 6, 7]]);
    /// ```
    pub fn layers(&self) -> impl Iterator<Item = Result<Vec<P::State>, Limit>> + use<'a, P> {
        let budget = Budget::start(&self.options);
        let mut engine = Some(Hashed::new(self.puzzle, self.start_states(), Purpose::Counting, &budget));
        let (mut depth, mut visited) = (0, 0);
        std::iter::from_fn(move || {
            let advanced = engine.take()?.and_then(|mut hashed| {
                budget.allow_depth(depth)?;
                let size = if depth == 0 { hashed.origins() } else { hashed.advance()? };
                Ok((size > 0).then_some(hashed))
            });
            Some(advanced.transpose()?.map(|hashed| {
                let layer = hashed.frontier().to_vec();
                visited += layer.len() as u64;
                budget.report(hashed.engine(), depth, visited);
                (engine, depth) = (Some(Ok(hashed)), depth + 1);
                layer
            }))
        })
    }

    /// Every state that the starts can reach, kept in memory for further questions.
    pub fn map(&self) -> Result<Map<'a, P>, Limit> {
        self.map_up_to(usize::MAX).map(|map| map.expect("no map is larger"))
    }

    /// A [`map`](Self::map), unless there are more than `most` states.
    pub fn map_up_to(&self, most: usize) -> Result<Option<Map<'a, P>>, Limit> {
        Map::explore(self.puzzle, self.start_states(), most, &Budget::start(&self.options))
    }

    /// The hashed engine's search for a goal, state by state, until it has reached about `most`.
    /// With `both_ends`, it also runs from the goal if the puzzle allows that.
    pub fn trace(&self, both_ends: bool, most: usize) -> Result<Trace<P::State, P::Move>, Limit> {
        Meeting::new(self.puzzle, &Budget::start(&self.options)).trace(self.start_states(), both_ends, most)
    }

    pub(crate) fn start_states(&self) -> Vec<P::State> {
        self.starts.clone().unwrap_or_else(|| self.puzzle.starts())
    }

    fn solver(&self) -> Solver<'a, P> {
        Solver::new(self.puzzle, Budget::start(&self.options))
    }
}

pub(crate) fn first<P: Puzzle>(
    puzzle: &P,
    found: Found<'_, P::State>,
    budget: &Arc<Budget>,
) -> Outcome<Solution<P::State, P::Move>> {
    let lower_bound = found.length;
    found.first(puzzle, budget).map_or_else(|limit| Outcome::Limit { limit, lower_bound }, Outcome::Solved)
}
