//! The search for the solutions of one length from one start, shared among threads.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::replay::Path;
pub(crate) use super::walker::{Branch, Course};
use super::walker::{Observer, Walker};
use crate::heuristic::projection::gather::Line;
use crate::heuristic::projection::set::{MOST_PROBES, Projections};
use crate::runtime::budget::{Budget, Lease};
use crate::runtime::limit::Limit;
use crate::runtime::threads;

/// A round is split into branches of about this many children, so that it can be shared and put aside.
const BRANCH_CHILDREN: u64 = 1 << 14;
/// Branches differ much in size, so each thread needs many.
const BRANCHES_PER_THREAD: u64 = 512;

impl Branch {
    /// `None` shows that the start can reach no goal.
    pub fn root(state: Vec<Line>, projections: &Projections) -> Option<Self> {
        let mut distances = [0; MOST_PROBES];
        for (distance, probe) in distances.iter_mut().zip(&projections.probes) {
            *distance = projections.distances(probe, &state)[0]?;
        }
        Some(Self { path: Vec::new(), state, distances, word: 0 })
    }

    pub fn bound(&self) -> usize {
        self.distances.into_iter().max().map_or(0, usize::from)
    }
}

/// An observer of two closures.
struct Watching<F, M>(F, M);

impl<F: FnMut(Branch) -> ControlFlow<()>, M: FnMut(u64) -> ControlFlow<()>> Observer for Watching<F, M> {
    fn found(&mut self, branch: Branch) -> ControlFlow<()> {
        (self.0)(branch)
    }

    fn made(&mut self, children: u64) -> ControlFlow<()> {
        (self.1)(children)
    }
}

fn go_on_if(condition: bool) -> ControlFlow<()> {
    if condition { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

/// Shows `visit` each solution below `root`, in move order, and `made` the children that this takes.
pub(crate) fn solutions(
    course: Course<'_>,
    root: &Branch,
    visit: &mut dyn FnMut(Path) -> ControlFlow<()>,
    made: &mut dyn FnMut(u64) -> ControlFlow<()>,
) -> ControlFlow<()> {
    solutions_with(&mut Walker::default(), course, root, visit, made)
}

fn solutions_with(
    walker: &mut Walker,
    course: Course<'_>,
    root: &Branch,
    visit: &mut dyn FnMut(Path) -> ControlFlow<()>,
    made: &mut dyn FnMut(u64) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let goal = course.projections.in_lines(&course.projections.goal.puzzle.start);
    let found = |leaf: Branch| {
        let is_solution = leaf.state == goal && course.check.is_goal_after(&leaf.path);
        if is_solution { visit(leaf.path) } else { ControlFlow::Continue(()) }
    };
    walker.walk(course, root, course.length, &mut Watching(found, made))
}

pub(super) struct Round {
    branches: Vec<Branch>,
    next_branch: AtomicUsize,
    wants_every: bool,
    /// The earliest branch with a solution, if only the first is wanted. Later branches stop.
    first_solved: AtomicUsize,
    /// Each after the number of its branch.
    solutions: Mutex<(Vec<(usize, Path)>, Lease)>,
    pub children: AtomicU64,
    pub threads: usize,
}

impl Round {
    /// It is `expected` to make about so many children.
    pub fn new(
        course: Course<'_>,
        root: &Branch,
        wants_every: bool,
        expected: u64,
        budget: &Arc<Budget>,
    ) -> Result<Self, Limit> {
        let wanted = (expected / BRANCH_CHILDREN).min(BRANCHES_PER_THREAD * budget.threads() as u64) as usize;
        let threads = budget.threads().min(wanted).max(1);
        let mut lease = Lease::new(budget);
        let mut walker = Walker::default();
        let mut branches = Vec::from_iter((root.bound() <= course.length).then(|| root.clone()));
        for depth in 1..=course.length {
            if branches.len() >= wanted {
                break;
            }
            let branch_bytes = size_of::<Branch>() + size_of_val(&root.state[..]) + depth * size_of::<u16>();
            for branch in std::mem::take(&mut branches) {
                let keep = |child| {
                    branches.push(child);
                    ControlFlow::Continue(())
                };
                let _ =
                    walker.walk(course, &branch, depth, &mut Watching(keep, |_| ControlFlow::Continue(())));
                lease.resize((2 * branches.len() * branch_bytes) as u64)?;
            }
        }
        lease.grow((threads * Walker::bytes(&course)) as u64)?;
        Ok(Self {
            branches,
            next_branch: AtomicUsize::new(0),
            wants_every,
            first_solved: AtomicUsize::new(usize::MAX),
            solutions: Mutex::new((Vec::new(), lease)),
            children: AtomicU64::new(0),
            threads,
        })
    }

    pub fn is_finished(&self) -> bool {
        self.next_branch.load(Relaxed) >= self.branches.len().min(self.first_solved.load(Relaxed))
    }

    /// The share of its branches that it has taken.
    pub fn progress(&self) -> f64 {
        self.next_branch.load(Relaxed) as f64 / self.branches.len().max(1) as f64
    }

    /// Takes whole branches, until the round has made `until` children.
    pub fn go_on(&self, course: Course<'_>, until: u64, budget: &Budget) -> Result<(), Limit> {
        threads::try_for_each(self.threads, 0..self.threads, |_| {
            let mut walker = Walker::default();
            while self.children.load(Relaxed) < until {
                let number = self.next_branch.fetch_add(1, Relaxed);
                if number >= self.branches.len().min(self.first_solved.load(Relaxed)) {
                    break;
                }
                self.search(&mut walker, course, number, budget)?;
            }
            Ok(())
        })
    }

    fn search(
        &self,
        walker: &mut Walker,
        course: Course<'_>,
        number: usize,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let mut kept = Ok(());
        let mut keep = |path: Path| {
            let (solutions, lease) = &mut *threads::lock(&self.solutions);
            kept = lease
                .grow(size_of_val(&path[..]) as u64)
                .and_then(|()| lease.push(solutions, (number, path)));
            if !self.wants_every {
                self.first_solved.fetch_min(number, Relaxed);
            }
            go_on_if(self.wants_every && kept.is_ok())
        };
        let mut made = |children| {
            self.children.fetch_add(children, Relaxed);
            go_on_if(number < self.first_solved.load(Relaxed) && budget.check().is_ok())
        };
        let _ = solutions_with(walker, course, &self.branches[number], &mut keep, &mut made);
        kept.and_then(|()| budget.check())
    }

    /// In move order, with the lease that holds them.
    pub fn into_solutions(self) -> (Vec<Path>, Lease) {
        let (mut solutions, lease) = threads::into_inner(self.solutions);
        solutions.sort_by_key(|&(branch, _)| branch);
        (solutions.into_iter().map(|(_, path)| path).collect(), lease)
    }
}
