//! Lists the solutions of a large puzzle of stickers by IDA*, under tables that go on growing.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::distinct::moves_from;
use super::question::{Lister, SolutionVisitor, Stop};
use crate::group::automaton::Automaton;
use crate::heuristic::projection::schedule::Workload;
use crate::heuristic::walk::bundle::Bundle;
use crate::heuristic::walk::replay::{Path, Replay};
use crate::heuristic::walk::walker::{Course, Walker};
use crate::puzzle::definition::Puzzle;
use crate::runtime::budget::{Budget, Lease};
use crate::search::plan::goal::{MOST_STARTS, SolvePlan};
use crate::search::solver::Solver;

/// `None` unless the puzzle is one for tables.
pub(super) fn list<P: Puzzle<Move: PartialEq>>(
    lister: &Lister<'_, P>,
    solver: &mut Solver<'_, P>,
    starts: &[P::State],
    visit: SolutionVisitor<'_, P>,
) -> Option<Result<(), Stop>> {
    if !P::MAY_HAVE_STICKERS || starts.len() > MOST_STARTS {
        return None;
    }
    let SolvePlan::Portfolio(_) = SolvePlan::new(&solver.facts, false, 1) else { return None };
    solver.heuristics.tables.projections.analyse(lister.puzzle, &solver.budget)?;
    Some(rounds(lister, solver, starts, visit))
}

fn rounds<P: Puzzle<Move: PartialEq>>(
    lister: &Lister<'_, P>,
    solver: &mut Solver<'_, P>,
    starts: &[P::State],
    visit: SolutionVisitor<'_, P>,
) -> Result<(), Stop> {
    let Solver { puzzle, budget, heuristics, .. } = solver;
    let view = puzzle.stickers().expect("the plan follows the puzzle");
    let tables = heuristics.tables.projections.in_hand().expect("the puzzle has been analysed");
    let moves = tables.generators.len();
    let automaton = match &lister.relations {
        Some(relations) => Automaton::of_pairs(moves, |last, step| relations.allow(&[last], step)),
        None => tables.never_back(),
    };
    let mut useful = Vec::new();
    for start in starts {
        if !useful.contains(&start) && puzzle.obstacle(start).is_none() {
            useful.push(start);
        }
    }

    // The rounds that are too short to find anything tell what the next will cost.
    let mut work = 0;
    for length in 0..=*lister.lengths.end() as usize {
        let workload = Workload { done: 0, threads: 1, ahead: (work * moves as u64) as f64, is_urgent: true };
        if let Some(due) = heuristics.tables.projections.due(*puzzle, workload, budget) {
            heuristics.tables.projections.build(&due, budget)?;
        }
        let tables = heuristics.tables.projections.in_hand().expect("the puzzle has been analysed");
        work = 0;
        for &start in &useful {
            let colours = view.colours_of(start);
            let replay = Replay::new(heuristics, &tables.generators, &colours);
            let course = Course { tables, automaton: &automaton, check: &replay, length };
            let root = Bundle::root(0, start, view, tables).within(length);
            work += walk(course, &root, budget, &mut |path| show_if_wanted(lister, &replay, &path, visit))?;
        }
        heuristics.tables.projections.add_work(work);
        // No solution goes on from a goal.
        useful.retain(|start| !puzzle.is_goal(start));
        if useful.is_empty() {
            break;
        }
    }
    Ok(())
}

/// Shows each solution in move order, and returns the work that this took.
fn walk(
    course: Course<'_>,
    root: &Bundle,
    budget: &Arc<Budget>,
    show: &mut dyn FnMut(Path) -> ControlFlow<()>,
) -> Result<u64, Stop> {
    let mut walker = Walker::new(course.length, course.tables, budget)?;
    let mut work = 0;
    let mut worked = |more| {
        work += more;
        if budget.check().is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let ending = if let [branch] = &root.branches[..] {
        walker.solutions(course, branch, show, &mut worked)
    } else {
        // Those for several targets are found out of order, and one may reach two.
        let mut lease = Lease::new(budget);
        let mut paths = Vec::new();
        for branch in &root.branches {
            let mut kept = Ok(());
            let mut keep = |path: Path| {
                kept = lease.grow(size_of_val(&path[..]) as u64).and_then(|()| lease.push(&mut paths, path));
                if kept.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            let _ = walker.solutions(course, branch, &mut keep, &mut worked);
            kept.and_then(|()| budget.check())?;
        }
        paths.sort_unstable();
        paths.dedup();
        paths.into_iter().try_for_each(show)
    };
    budget.check()?;
    if ending.is_break() { Err(Stop::Visitor) } else { Ok(work) }
}

fn show_if_wanted<P: Puzzle<Move: PartialEq>>(
    lister: &Lister<'_, P>,
    replay: &Replay<'_, '_, P>,
    path: &[u16],
    visit: SolutionVisitor<'_, P>,
) -> ControlFlow<()> {
    let mut trail = lister.trail_from(&replay.end_of(&[]));
    for step in path.iter().map(|&step| step as usize) {
        let is_legal = |&other: &usize| !replay.view.has_guards() || replay.view.allows(trail.end(), other);
        let place = (0..step).filter(is_legal).count();
        let (label, next) = moves_from(lister.puzzle, trail.end()).swap_remove(place);
        if lister.puzzle.is_goal(trail.end()) || !trail.push(place, label, next) {
            return ControlFlow::Continue(());
        }
    }
    visit(&trail.solution)
}
