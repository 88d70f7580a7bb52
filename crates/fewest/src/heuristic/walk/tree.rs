//! The walker as a tree for IDA*.

use std::ops::ControlFlow;
use std::sync::Arc;

use foldhash::HashMap;

use super::replay::{Path, Replay};
use super::walker::{Branch, Course, Walker};
use crate::engine::goal_search::{Want, Way};
use crate::engine::idastar::round::Subtree;
use crate::engine::idastar::tree::{Cut, Iteration, RoundEnd, RoundSizes, Tree};
use crate::heuristic::maximum::Heuristics;
use crate::heuristic::projection::gather::{CacheLine, lines_of};
use crate::heuristic::projection::set::Projections;
use crate::puzzle::bound::Bound;
use crate::puzzle::definition::Puzzle;
use crate::puzzle::views::Stickers;
use crate::runtime::budget::{Budget, Lease};
use crate::runtime::limit::Limit;
use crate::runtime::progress::Engine;
use crate::runtime::weight::{MAP_OVERHEAD, weight};

/// A walk cannot be put aside, so even one thread gets branches, of about this many states.
const BRANCH_STATES: f64 = 16_384.0;
/// Branches differ much in size, so each thread needs many.
const BRANCHES_PER_THREAD: usize = 512;

pub(crate) struct StickerTree<'m, 'a, P: Puzzle> {
    start: &'m P::State,
    want: Want,
    view: &'a dyn Stickers<P::State>,
    colours: Vec<u16>,
    /// The start under the tables in hand.
    root: Option<Branch>,
}

/// A thread's walker, and the solutions that it has found, each after the number of its branch.
pub(crate) struct Finder {
    walker: Walker,
    solutions: Vec<(usize, Path)>,
    lease: Lease,
}

fn projections<'h, P: Puzzle>(heuristics: &'h Heuristics<'_, P>) -> &'h Projections {
    heuristics.tables.projections.in_hand().expect("the tree is ready")
}

fn go_on_if(condition: bool) -> ControlFlow<()> {
    if condition { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

impl<'m, 'a, P: Puzzle> StickerTree<'m, 'a, P> {
    pub fn new(puzzle: &'a P, start: &'m P::State, want: Want) -> Self {
        let view = puzzle.stickers().expect("the plan follows the puzzle");
        Self { start, want, view, colours: view.colours_of(start), root: None }
    }

    fn replay<'r>(&'r self, heuristics: &'r Heuristics<'a, P>) -> Replay<'r, 'a, P> {
        Replay::new(heuristics, &projections(heuristics).generators, &self.colours)
    }

    fn with_course<T>(
        &self,
        pass: Iteration<'_, Heuristics<'a, P>>,
        work: impl FnOnce(Course<'_>) -> T,
    ) -> T {
        let heuristics = pass.heuristic;
        work(Course {
            projections: projections(heuristics),
            automaton: heuristics.tables.projections.automaton(self.want, self.view.has_guards()),
            check: &self.replay(heuristics),
            length: pass.threshold as usize,
        })
    }

    fn every_solution(
        &self,
        replay: &Replay<'_, 'a, P>,
        finders: &[Finder],
    ) -> Result<Way<'a, P::State>, Limit> {
        let mut lease = Lease::new(&finders[0].lease.budget);
        let bytes_each = MAP_OVERHEAD * (weight(self.start) + size_of::<usize>());
        let mut steps_to = HashMap::default();
        for (_, path) in finders.iter().flat_map(|finder| &finder.solutions) {
            lease.budget.check()?;
            steps_to.extend(replay.states_along(path).into_iter().zip(0..));
            lease.resize((steps_to.len() * bytes_each) as u64)?;
        }
        let leads_on = move |state: &P::State, steps: usize| {
            let _held = &lease;
            steps_to.get(state) == Some(&steps)
        };
        Ok(Way::Guided { starts: vec![self.start.clone()], leads_on: Box::new(leads_on) })
    }
}

impl<'a, P: Puzzle> Tree<'a, P::State, Heuristics<'a, P>> for StickerTree<'_, 'a, P> {
    type Branch = Branch;
    type Worker = Finder;

    const ENGINE: Engine = Engine::Tables;

    fn is_ready(&self, heuristics: &Heuristics<'a, P>) -> bool {
        heuristics.tables.projections.in_hand().is_some()
    }

    fn estimate_starts(&mut self, heuristics: &Heuristics<'a, P>) -> Option<u32> {
        self.root = Branch::root(&self.colours, projections(heuristics));
        let projected = self.root.as_ref()?.bound() as u32;
        Some(projected.max(heuristics.lower_bound(self.start)))
    }

    /// With every state's true distance, solutions need not be listed to be known.
    fn solved_by_heuristic(&self, pass: Iteration<'_, Heuristics<'a, P>>) -> Option<Way<'a, P::State>> {
        let projections = projections(pass.heuristic);
        let probe = Arc::clone(projections.exact().filter(|_| self.want == Want::Every)?);
        let goal = Arc::clone(&projections.goal);
        let (view, lines, length) = (self.view, projections.lines, pass.threshold as usize);
        let leads_on = move |state: &P::State, steps: usize| {
            let Some(state) = goal.puzzle.state_of(&view.colours_of(state)) else { return false };
            let state = lines_of(state.into_iter().map(|colour| colour as u8), lines);
            let left = (length - steps) as u8;
            probe.distance(&state, left + 1) == left
        };
        Some(Way::Guided { starts: vec![self.start.clone()], leads_on: Box::new(leads_on) })
    }

    fn cut(&self, sizes: RoundSizes, budget: &Budget) -> Cut {
        let branches = (sizes.expected_next() / BRANCH_STATES) as usize;
        let branches = branches.min(BRANCHES_PER_THREAD * budget.threads());
        Cut { threads: budget.threads().min(branches).max(1), branches }
    }

    fn worker(
        &self,
        pass: Iteration<'_, Heuristics<'a, P>>,
        _: RoundSizes,
        budget: &Arc<Budget>,
    ) -> Result<Finder, Limit> {
        let Projections { generators, lines, .. } = projections(pass.heuristic);
        let walker = Walker::new(pass.threshold as usize, generators.len(), *lines, budget)?;
        Ok(Finder { walker, solutions: Vec::new(), lease: Lease::new(budget) })
    }

    fn roots(&self, threshold: u32) -> Vec<Branch> {
        self.root.iter().filter(|root| root.bound() <= threshold as usize).cloned().collect()
    }

    fn branch_bytes(&self, depth: u32) -> usize {
        let lines = self.root.as_ref().map_or(0, |root| root.state.len());
        size_of::<Branch>() + lines * size_of::<CacheLine>() + depth as usize * size_of::<u16>()
    }

    fn split(
        &self,
        pass: Iteration<'_, Heuristics<'a, P>>,
        finder: &mut Finder,
        branch: &Branch,
        children: &mut Vec<Branch>,
    ) {
        self.with_course(pass, |course| finder.walker.children(course, branch, children));
    }

    fn search(
        &self,
        pass: Iteration<'_, Heuristics<'a, P>>,
        finder: &mut Finder,
        task: &Subtree<'_, Branch>,
    ) -> Result<bool, Limit> {
        self.with_course(pass, |course| finder.search(course, task, self.want))?;
        Ok(true)
    }

    fn visited(finder: &Finder) -> u64 {
        finder.walker.visited
    }

    fn conclude(
        &self,
        pass: Iteration<'_, Heuristics<'a, P>>,
        finders: Vec<Finder>,
    ) -> Result<RoundEnd<'a, P::State>, Limit> {
        let solutions = finders.iter().flat_map(|finder| &finder.solutions);
        let Some((_, first)) = solutions.min_by_key(|&(branch, _)| branch) else {
            return Ok(RoundEnd::Raise(1));
        };
        let replay = self.replay(pass.heuristic);
        Ok(RoundEnd::Solved(match self.want {
            Want::Every => self.every_solution(&replay, &finders)?,
            Want::First | Want::Length => Way::whole(replay.states_along(first)),
        }))
    }
}

impl Finder {
    fn search(&mut self, course: Course<'_>, task: &Subtree<'_, Branch>, want: Want) -> Result<(), Limit> {
        let Self { walker, solutions, lease } = self;
        let budget = Arc::clone(&lease.budget);
        let mut kept = Ok(());
        let mut keep = |path: Path| {
            let bytes = size_of_val(&path[..]) as u64;
            kept = lease.grow(bytes).and_then(|()| lease.push(solutions, (task.number, path)));
            if want != Want::Every {
                task.stop_later_branches();
            }
            go_on_if(want == Want::Every && kept.is_ok())
        };
        let mut worked = |work| {
            task.add_work(work);
            go_on_if(task.is_wanted() && budget.check().is_ok())
        };
        let _ = walker.solutions(course, task.branch, &mut keep, &mut worked);
        kept
    }
}
