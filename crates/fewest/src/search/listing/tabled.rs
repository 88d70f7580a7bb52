//! Lists the solutions of a large puzzle of stickers by IDA*, under tables that go on growing.

use std::ops::ControlFlow;

use super::distinct::moves_from;
use super::question::{Lister, SolutionVisitor, Stop};
use crate::group::automaton::Automaton;
use crate::heuristic::projection::schedule::Workload;
use crate::heuristic::walk::replay::{Path, Replay};
use crate::heuristic::walk::walker::{Branch, Course, Walker};
use crate::puzzle::definition::Puzzle;
use crate::search::plan::goal::SolvePlan;
use crate::search::solver::Solver;

/// `None` unless the puzzle is one for tables.
pub(super) fn list<P: Puzzle<Move: PartialEq>>(
    lister: &Lister<'_, P>,
    solver: &mut Solver<'_, P>,
    starts: &[P::State],
    visit: SolutionVisitor<'_, P>,
) -> Option<Result<(), Stop>> {
    if !P::MAY_HAVE_STICKERS {
        return None;
    }
    let [start] = starts else { return None };
    let SolvePlan::Portfolio(_) = SolvePlan::new(&solver.facts, false, 1) else { return None };
    solver.heuristics.tables.projections.analyse(lister.puzzle, &solver.budget)?;
    Some(rounds(lister, solver, start, visit))
}

fn rounds<P: Puzzle<Move: PartialEq>>(
    lister: &Lister<'_, P>,
    solver: &mut Solver<'_, P>,
    start: &P::State,
    visit: SolutionVisitor<'_, P>,
) -> Result<(), Stop> {
    let Solver { puzzle, budget, heuristics, .. } = solver;
    let colours = puzzle.stickers().expect("the plan follows the puzzle").colours_of(start);
    let projections = heuristics.tables.projections.in_hand().expect("the puzzle has been analysed");
    let moves = projections.generators.len();
    let automaton = match &lister.relations {
        Some(relations) => Automaton::of_pairs(moves, |last, step| relations.allow(&[last], step)),
        None => projections.never_back(),
    };
    let longest = if puzzle.is_goal(start) { 0 } else { *lister.lengths.end() };

    // The rounds that are too short to find anything tell what the next will cost.
    let mut work = 0;
    for length in 0..=longest as usize {
        let workload = Workload { done: 0, threads: 1, ahead: (work * moves as u64) as f64, is_urgent: true };
        if let Some(due) = heuristics.tables.projections.due(*puzzle, workload, budget) {
            heuristics.tables.projections.build(&due, budget)?;
        }
        let projections = heuristics.tables.projections.in_hand().expect("the puzzle has been analysed");
        let replay = Replay::new(heuristics, &projections.generators, &colours);
        let root =
            Branch::root(&colours, projections).expect("a start that has been solved is in the tables");
        let course = Course { projections, automaton: &automaton, check: &replay, length };
        work = 0;
        let mut worked = |more| {
            work += more;
            if budget.check().is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let mut show = |path: Path| show_if_wanted(lister, &replay, &path, visit);
        let ending = Walker::new(length, moves, projections.lines, budget)?.solutions(
            course,
            &root,
            &mut show,
            &mut worked,
        );
        heuristics.tables.projections.add_work(work);
        budget.check()?;
        if ending.is_break() {
            return Err(Stop::Visitor);
        }
    }
    Ok(())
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
