//! The walker as a tree for IDA*.

use std::ops::ControlFlow;
use std::sync::Arc;

use foldhash::HashMap;

use super::bundle::{Bundle, drop_images};
use super::replay::{Path, Replay};
use super::walker::{Branch, Course, Walker};
use crate::engine::goal_search::{Want, Way};
use crate::engine::idastar::round::Subtree;
use crate::engine::idastar::tree::{Cut, Iteration, RoundEnd, RoundSizes, Tree};
use crate::heuristic::maximum::Heuristics;
use crate::heuristic::projection::goals::GoalTables;
use crate::puzzle::bound::Bound;
use crate::puzzle::definition::Puzzle;
use crate::puzzle::views::Stickers;
use crate::runtime::budget::{Budget, Lease};
use crate::runtime::gather::lines_of;
use crate::runtime::limit::Limit;
use crate::runtime::progress::Engine;
use crate::runtime::weight::{MAP_OVERHEAD, weight};

/// A walk cannot be put aside, so even one thread gets branches, of about this many states.
const BRANCH_STATES: f64 = 16_384.0;
/// Branches differ much in size, so each thread needs many.
const BRANCHES_PER_THREAD: usize = 512;
/// For each branch that a round is cut into, the images of this many states take a small part of its time.
const MOST_COMPARED: usize = 4;

pub(crate) struct StickerTree<'m, 'a, P: Puzzle> {
    starts: &'m [P::State],
    want: Want,
    view: &'a dyn Stickers<P::State>,
    /// Those of each start.
    colours: Vec<Vec<u16>>,
    /// The starts under the tables in hand.
    roots: Vec<Bundle>,
    /// Whether some branches below them are images of earlier ones, and not needed.
    has_images: bool,
}

/// A thread's walker, and the solutions that it has found, each after the index of its start.
pub(crate) struct Finder {
    walker: Walker,
    solutions: Vec<(usize, Path)>,
    lease: Lease,
}

fn tables<'h, P: Puzzle>(heuristics: &'h Heuristics<'_, P>) -> &'h GoalTables {
    heuristics.tables.projections.in_hand().expect("the tree is ready")
}

fn go_on_if(condition: bool) -> ControlFlow<()> {
    if condition { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

impl<'m, 'a, P: Puzzle> StickerTree<'m, 'a, P> {
    pub fn new(puzzle: &'a P, starts: &'m [P::State], want: Want) -> Self {
        let view = puzzle.stickers().expect("the plan follows the puzzle");
        let colours = starts.iter().map(|start| view.colours_of(start)).collect();
        Self { starts, want, view, colours, roots: Vec::new(), has_images: false }
    }

    fn replay<'r>(&'r self, heuristics: &'r Heuristics<'a, P>, start: usize) -> Replay<'r, 'a, P> {
        Replay::new(heuristics, &tables(heuristics).generators, &self.colours[start])
    }

    fn with_course<T>(
        &self,
        pass: Iteration<'_, Heuristics<'a, P>>,
        start: usize,
        work: impl FnOnce(Course<'_>) -> T,
    ) -> T {
        let tables = tables(pass.heuristic);
        work(Course {
            tables,
            automaton: tables.automaton(self.want),
            check: &self.replay(pass.heuristic, start),
            length: pass.threshold as usize,
        })
    }

    fn every_solution(
        &self,
        heuristics: &Heuristics<'a, P>,
        finders: &[Finder],
    ) -> Result<Way<'a, P::State>, Limit> {
        let mut lease = Lease::new(&finders[0].lease.budget);
        let bytes_each = MAP_OVERHEAD * (weight(&self.starts[0]) + size_of::<usize>());
        let mut steps_to = HashMap::default();
        for (start, path) in finders.iter().flat_map(|finder| &finder.solutions) {
            lease.budget.check()?;
            steps_to.extend(self.replay(heuristics, *start).states_along(path).into_iter().zip(0..));
            lease.resize((steps_to.len() * bytes_each) as u64)?;
        }
        let mut starts = Vec::new();
        for start in self.starts {
            if steps_to.get(start) == Some(&0) && !starts.contains(start) {
                starts.push(start.clone());
            }
        }
        let leads_on = move |state: &P::State, steps: usize| {
            let _held = &lease;
            steps_to.get(state) == Some(&steps)
        };
        Ok(Way::Guided { starts, leads_on: Box::new(leads_on) })
    }
}

impl<'a, P: Puzzle> Tree<'a, P::State, Heuristics<'a, P>> for StickerTree<'_, 'a, P> {
    type Branch = Bundle;
    type Worker = Finder;

    const ENGINE: Engine = Engine::Tables;

    fn is_ready(&self, heuristics: &Heuristics<'a, P>) -> bool {
        heuristics.tables.projections.in_hand().is_some()
    }

    fn estimate_starts(&mut self, heuristics: &Heuristics<'a, P>) -> Option<u32> {
        let tables = tables(heuristics);
        let root = |(index, start)| Bundle::root(index, start, self.view, tables);
        self.roots = self.starts.iter().enumerate().map(root).collect();
        if self.want != Want::Every && tables.are_targets_exact() {
            drop_images(&mut self.roots, tables);
            self.has_images = self.roots.iter().any(|root| root.is_symmetric(tables));
        }
        let bound = |root: &Bundle| {
            Some((root.bound()? as u32).max(heuristics.lower_bound(&self.starts[root.start])))
        };
        self.roots.iter().filter_map(bound).min()
    }

    /// With every state's true distance, solutions need not be listed to be known.
    fn solved_by_heuristic(&self, pass: Iteration<'_, Heuristics<'a, P>>) -> Option<Way<'a, P::State>> {
        let tables = tables(pass.heuristic);
        if self.want != Want::Every || self.starts.len() > 1 || !tables.is_exact() {
            return None;
        }
        let (target, projections) = (Arc::clone(&tables.targets[0].0), tables.projections(0));
        let (probe, goal) = (Arc::clone(projections.exact()?), Arc::clone(&projections.goal));
        let (view, lines, length) = (self.view, projections.lines, pass.threshold as usize);
        let leads_on = move |state: &P::State, steps: usize| {
            let state = target.colours_of(view, state).and_then(|colours| goal.puzzle.state_of(&colours));
            let Some(state) = state else { return false };
            let state = lines_of(state.into_iter().map(|colour| colour as u8), lines);
            let left = (length - steps) as u8;
            probe.distance(&state, left + 1) == left
        };
        Some(Way::Guided { starts: self.starts.to_vec(), leads_on: Box::new(leads_on) })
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
        let walker = Walker::new(pass.threshold as usize, tables(pass.heuristic), budget)?;
        Ok(Finder { walker, solutions: Vec::new(), lease: Lease::new(budget) })
    }

    fn roots(&self, threshold: u32) -> Vec<Bundle> {
        self.roots
            .iter()
            .map(|root| root.within(threshold as usize))
            .filter(|root| !root.branches.is_empty())
            .collect()
    }

    fn branch_bytes(&self, depth: u32) -> usize {
        let bytes = |branch: &Branch| {
            size_of::<Branch>() + size_of_val(&branch.state[..]) + depth as usize * size_of::<u16>()
        };
        let of_root = |root: &Bundle| size_of::<Bundle>() + root.branches.iter().map(bytes).sum::<usize>();
        self.roots.iter().map(of_root).max().unwrap_or(0)
    }

    fn split(
        &self,
        pass: Iteration<'_, Heuristics<'a, P>>,
        finder: &mut Finder,
        bundle: &Bundle,
        children: &mut Vec<Bundle>,
    ) {
        self.with_course(pass, bundle.start, |course| bundle.split(&mut finder.walker, course, children));
    }

    fn drop_needless(&self, pass: Iteration<'_, Heuristics<'a, P>>, bundles: &mut Vec<Bundle>, cut: &Cut) {
        let states: usize = bundles.iter().map(|bundle| bundle.branches.len()).sum();
        if self.has_images && states <= MOST_COMPARED * cut.branches {
            drop_images(bundles, tables(pass.heuristic));
        }
    }

    fn search(
        &self,
        pass: Iteration<'_, Heuristics<'a, P>>,
        finder: &mut Finder,
        task: &Subtree<'_, Bundle>,
    ) -> Result<bool, Limit> {
        self.with_course(pass, task.branch.start, |course| finder.search(course, task, self.want))?;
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
        let Some((start, first)) = solutions.min() else {
            return Ok(RoundEnd::Raise(1));
        };
        Ok(RoundEnd::Solved(match self.want {
            Want::Every => self.every_solution(pass.heuristic, &finders)?,
            Want::First | Want::Length => Way::whole(self.replay(pass.heuristic, *start).states_along(first)),
        }))
    }
}

impl Finder {
    fn search(&mut self, course: Course<'_>, task: &Subtree<'_, Bundle>, want: Want) -> Result<(), Limit> {
        let Self { walker, solutions, lease } = self;
        let budget = Arc::clone(&lease.budget);
        let mut kept = Ok(());
        let mut keep = |path: Path| {
            let bytes = size_of_val(&path[..]) as u64;
            kept = kept
                .clone()
                .and_then(|()| lease.grow(bytes))
                .and_then(|()| lease.push(solutions, (task.branch.start, path)));
            if want != Want::Every {
                task.stop_later_branches();
            }
            go_on_if(want == Want::Every && kept.is_ok())
        };
        let mut worked = |work| {
            task.add_work(work);
            go_on_if(task.is_wanted() && budget.check().is_ok())
        };
        // Each target has a first solution of its own.
        for branch in task.branch.branches.iter().take_while(|_| task.is_wanted() && budget.check().is_ok()) {
            let _ = walker.solutions(course, branch, &mut keep, &mut worked);
        }
        kept
    }
}
