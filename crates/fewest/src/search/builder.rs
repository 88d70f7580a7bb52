//! The questions that can be asked about a puzzle.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::distances::DistanceTable;
use super::drive::next_layer;
use super::launch::Normalised;
use super::layers::Wave;
use super::map::Map;
use super::outcome::{Census, Outcome, Solution};
use super::plan::Plan;
#[cfg(feature = "groups")]
use super::plan::facts::analyse;
use super::plan::facts::{Facts, has_bound};
use super::plan::goal::SolvePlan;
use super::queue::Queue;
use super::solutions::{Solutions, first};
use super::solver::Solver;
use super::solving::Solving;
#[cfg(feature = "disk")]
use super::storage::{self, place::Workplace};
use super::to_goal::{self, GoalCensus};
use super::within;
use crate::engine::bfs::layers::{Hashed, Purpose};
use crate::engine::goal_search::Want;
use crate::engine::layered::Seeds;
#[cfg(feature = "groups")]
use crate::group::analysis::Anatomy;
use crate::heuristic::maximum::Tables;
use crate::puzzle::cells::{Cell, Cells};
use crate::puzzle::definition::Puzzle;
use crate::puzzle::grid::Grid;
use crate::runtime::budget::Budget;
#[cfg(feature = "disk")]
use crate::runtime::disk::RealDisk;
use crate::runtime::limit::Limit;
use crate::runtime::options::{Cancel, Options};
use crate::runtime::progress::{Activity, Progress};
use crate::runtime::simd::Simd;
use crate::runtime::weight::weight;

/// Asks questions about a puzzle, and picks the engine for each.
///
/// The time limit starts anew with each question.
#[must_use]
pub struct Search<'a, P: Puzzle> {
    puzzle: &'a P,
    starts: Option<Vec<P::State>>,
    options: Options,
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
    /// What states such as `Vec` hold on the heap is estimated from what they give a hasher. With
    /// the `system` feature, the growth of the whole process is then watched too.
    pub fn memory(mut self, bytes: u64) -> Self {
        self.options.memory = Some(bytes);
        self
    }

    /// Stops after this long.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.options.time_limit = Some(limit);
        self
    }

    /// Looks no further than this many moves. A puzzle is then unsolvable only by its
    /// [`obstacle`](Puzzle::obstacle), or if a plain search runs out of states within that depth.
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

    /// Calls `report` after each step, and before a table is built.
    pub fn activity(mut self, report: impl Fn(&Activity) + Send + Sync + 'static) -> Self {
        self.options.activity = Some(Arc::new(report));
        self
    }

    /// Sweeps with this instruction set in place of the best one that the processor has.
    pub fn simd(mut self, simd: Simd) -> Self {
        self.options.simd = Some(simd);
        self
    }

    /// Keeps distance tables in this folder, and takes those that it finds there. Several processes may
    /// share it. Without it, nothing is written.
    #[cfg(feature = "disk")]
    pub fn tables(mut self, folder: impl Into<std::path::PathBuf>) -> Self {
        self.options.tables = Some(folder.into());
        self
    }

    /// Tells `hear` of trouble that does not stop the search, such as a table that cannot be saved.
    pub fn warn(mut self, hear: impl Fn(&str) + Send + Sync + 'static) -> Self {
        self.options.warn = Some(Arc::new(hear));
        self
    }

    /// The first shortest solution: from the earliest start that has one, the first in move order.
    pub fn solve(&self) -> Outcome<Solution<P::State, P::Move>> {
        let mut solver = self.solver(Want::First, 1);
        solver.find(self.starts.clone()).and_then(|found| first(self.puzzle, found, &solver.budget))
    }

    /// The length of a shortest solution, without the memory for its moves.
    pub fn distance(&self) -> Outcome<u64> {
        self.solver(Want::Length, 1).find(self.starts.clone()).map(|found| found.length)
    }

    /// Every shortest solution, to count or to list.
    pub fn solve_all(&self) -> Outcome<Solutions<'a, P>> {
        let mut solver = self.solver(Want::Every, 1);
        solver.find(self.starts.clone()).and_then(|found| Solutions::of(self.puzzle, found, &solver.budget))
    }

    /// The first shortest solution from each of `starts` in turn. They share their tables, and one
    /// time limit, of which each is sure of [a share](crate::TimeShares).
    pub fn solve_each(
        &self,
        starts: Vec<P::State>,
    ) -> impl Iterator<Item = Outcome<Solution<P::State, P::Move>>> + use<'a, P> {
        let mut solving = self.solving(starts.len()).sharing_time();
        starts.into_iter().map(move |start| solving.solve(Some(start)))
    }

    /// Every shortest solution from each of `starts` in turn. They share one time limit, and their
    /// tables; those grow only while no earlier answer is kept.
    pub fn solve_all_each(
        &self,
        starts: Vec<P::State>,
    ) -> impl Iterator<Item = Outcome<Solutions<'a, P>>> + use<'a, P> {
        let mut solving = self.solving(starts.len()).sharing_time();
        starts.into_iter().map(move |start| solving.solve_all(Some(start)))
    }

    /// For about this many `questions` that are not known beforehand, or for solutions that need not be
    /// shortest. The more there are, the sooner larger tables pay.
    pub fn solving(&self, questions: usize) -> Solving<'a, P> {
        Solving { solver: self.solver(Want::First, questions), starts: self.starts.clone() }
    }

    /// The same with the `tables` of earlier questions about this puzzle. [`Solving::take_tables`] gives them back.
    #[doc(hidden)]
    pub fn solving_with(&self, questions: usize, mut tables: Tables<P::State>) -> Solving<'a, P> {
        let mut solver = Solver::new(self.puzzle, Want::First, questions, tables.budget_for(&self.options));
        solver.heuristics.tables = tables;
        Solving { solver, starts: self.starts.clone() }
    }

    /// Every state's distance to a goal, for many questions. For stickers whose moves can be undone, it
    /// takes two bits for each class of symmetric states.
    pub fn distance_table(&self) -> Result<DistanceTable<'a, P>, Limit> {
        let mut options = self.options.clone();
        options.max_depth = None;
        DistanceTable::new(self.puzzle, &self.start_states(), &Budget::start(&options))
    }

    /// The engines that [`solve`](Self::solve) would use, and why.
    pub fn solve_plan(&self) -> Plan {
        let puzzle = self.puzzle;
        let facts = Facts::of(puzzle);
        let has_bound = !facts.is_grid && has_bound(puzzle, &self.start_states());
        let lists_goals = facts.is_grid || puzzle.goals().is_some();
        SolvePlan::new(&facts, has_bound, 1).explain(
            puzzle.undo(),
            lists_goals,
            puzzle.bound_tables().is_some(),
        )
    }

    /// The engines that [`census`](Self::census) would use, and why.
    pub fn census_plan(&self) -> Plan {
        let budget = self.budget();
        self.normalised().plan(&budget).explain(&budget)
    }

    /// The pieces and symmetries that a census finds in the puzzle's [`stickers`](Puzzle::stickers).
    /// `None` if it has none that move, or several starts.
    #[cfg(feature = "groups")]
    pub fn anatomy(&self) -> Option<Anatomy> {
        Some(analyse(self.puzzle, self.starts.as_deref())?.anatomy())
    }

    /// How many states lie at each distance from the starts. Goals play no part.
    pub fn census(&self) -> Census<P::State> {
        self.wave().count()
    }

    /// A [`census`](Self::census) that also keeps the `count` smallest states of its last layer.
    pub fn census_with_deepest(&self, count: usize) -> Census<P::State>
    where
        P::State: Ord,
    {
        self.wave().count_with_deepest(count)
    }

    /// A [`census_with_deepest`](Self::census_with_deepest) that may use a disk and other processes.
    /// The puzzle must have a [`packing`](Puzzle::packing).
    #[cfg(feature = "disk")]
    pub fn census_in(&self, place: &Workplace<'_>, deepest: usize) -> Census<P::State>
    where
        P::State: Ord,
    {
        storage::census::run(self.normalised(), self.budget(), place, deepest, Arc::new(RealDisk))
    }

    /// Of the states that the starts can reach, how many lie at each distance from a goal, with the
    /// `deepest` smallest of the farthest, and how many are dead ends.
    pub fn census_to_goal(&self, deepest: usize) -> GoalCensus<P::State>
    where
        P::State: Ord,
    {
        to_goal::census(self.puzzle, self.start_states(), deepest, &self.options)
    }

    /// A census to advance by hand, with a look at the states of each layer, on the fastest engine.
    pub fn wave(&self) -> Wave<'a, P> {
        Wave::new(self.puzzle, self.starts.clone(), self.budget())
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
        let budget = self.budget();
        let hashed = Hashed::new(self.puzzle, &self.start_states(), Purpose::Counting, &budget);
        let mut unfinished = Some(hashed.map(|hashed| Queue::new(hashed, usize::MAX)));
        std::iter::from_fn(move || {
            let mut queue = match unfinished.take()? {
                Ok(queue) => queue,
                Err(limit) => return Some(Err(limit)),
            };
            match next_layer(&mut queue, &budget) {
                Ok(None) => {}
                Ok(Some(())) => return None,
                Err(limit) => return Some(Err(limit)),
            }
            let frontier = &queue.hashed.states()[queue.hashed.frontier()];
            if let Err(limit) = budget.require((frontier.len() * frontier.first().map_or(0, weight)) as u64) {
                return Some(Err(limit));
            }
            let layer = frontier.to_vec();
            unfinished = Some(Ok(queue));
            Some(Ok(layer))
        })
    }

    /// Every state that the starts can reach, kept in memory for further questions.
    pub fn map(&self) -> Result<Map<'a, P>, Limit> {
        Map::explore(self.puzzle, &self.start_states(), usize::MAX, &self.budget())
    }

    /// A [`map`](Self::map), unless there are more than `most` states.
    pub fn map_up_to(&self, most: usize) -> Result<Option<Map<'a, P>>, Limit> {
        match Map::explore(self.puzzle, &self.start_states(), most, &self.budget()) {
            Err(Limit::States { most: reached }) if reached == most as u64 => Ok(None),
            map => map.map(Some),
        }
    }

    fn start_states(&self) -> Vec<P::State> {
        self.starts.clone().unwrap_or_else(|| self.puzzle.starts())
    }

    pub(super) fn budget(&self) -> Arc<Budget> {
        Budget::start(&self.options)
    }

    fn solver(&self, want: Want, searches: usize) -> Solver<'a, P> {
        Solver::new(self.puzzle, want, searches, self.budget())
    }

    pub(super) fn normalised(&self) -> Normalised<'a, P> {
        Normalised::new(self.puzzle, self.starts.clone())
    }
}

impl Search<'_, Grid> {
    /// The cells at most `steps` from a start.
    pub fn within(&self, steps: u64) -> Result<Cells, Limit> {
        let starts = self.starts.as_ref().map(|starts| starts as &dyn Seeds<Cell>);
        within::within(self.puzzle, starts, steps, &self.budget())
    }
}

impl<P: Puzzle> Clone for Search<'_, P> {
    fn clone(&self) -> Self {
        Self { puzzle: self.puzzle, starts: self.starts.clone(), options: self.options.clone() }
    }
}

impl<P: Puzzle> fmt::Debug for Search<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("options", &self.options).finish_non_exhaustive()
    }
}
