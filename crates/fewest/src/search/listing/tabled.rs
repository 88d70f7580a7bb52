//! Lists the solutions of a large puzzle of stickers by IDA*, under tables that go on growing.

use std::ops::ControlFlow;

use super::distinct::moves_from;
use super::question::{Lister, Stop, Visit};
use crate::group::automaton::Automaton;
use crate::heuristic::projection::growth::SearchTime;
use crate::heuristic::walk::replay::{Path, Replay};
use crate::heuristic::walk::round::{self, Branch, Course};
use crate::heuristic::walk::seeker::{WORK_TIME, never_back};
use crate::puzzle::definition::Puzzle;
use crate::search::plan::SolvePlan;
use crate::search::solver::Solver;

/// `None` unless the puzzle is one for tables.
pub(super) fn list<P: Puzzle<Move: PartialEq>>(
    lister: &Lister<'_, P>,
    solver: &mut Solver<'_, P>,
    starts: &[P::State],
    visit: Visit<'_, P>,
) -> Option<Result<(), Stop>> {
    let ([start], SolvePlan::Tables) = (starts, SolvePlan::new(lister.puzzle, 1, || false)) else {
        return None;
    };
    solver.earnings.look_at(lister.puzzle, &solver.budget)?;
    Some(rounds(lister, solver, start, visit))
}

fn rounds<P: Puzzle<Move: PartialEq>>(
    lister: &Lister<'_, P>,
    solver: &mut Solver<'_, P>,
    start: &P::State,
    visit: Visit<'_, P>,
) -> Result<(), Stop> {
    let Solver { puzzle, budget, earnings, .. } = solver;
    let view = puzzle.stickers().expect("the plan follows the puzzle");
    let tables = earnings.tables.as_mut().expect("the puzzle has been looked at");
    let moves = tables.projections.generators.len();
    let automaton = match &lister.relations {
        Some(relations) => Automaton::of_pairs(moves, |last, step| relations.allow(&[last], step)),
        None => never_back(&tables.projections),
    };
    let longest = if puzzle.is_goal(start) { 0 } else { *lister.lengths.end() };
    // The rounds that are too short to find anything tell what the next will cost.
    let mut children = 0;
    for length in 0..=longest as usize {
        let time = SearchTime {
            spent: earnings.work as f64 * WORK_TIME,
            ahead: (children * moves as u64) as f64 * WORK_TIME,
        };
        if let Some(due) = tables.due(time, budget) {
            tables.build_due(&due, budget)?;
        }
        let projections = &tables.projections;
        let replay = Replay {
            puzzle: *puzzle,
            view,
            generators: &projections.generators,
            start: view.colours_of(start),
        };
        let root = projections.state_of(&replay.start).and_then(|state| Branch::root(state, projections));
        let root = root.expect("a start that has been solved is in the tables");
        let course = Course { projections, automaton: &automaton, check: &replay, length };
        children = 0;
        let mut made = |more| {
            children += more;
            if budget.check().is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let mut show = |path: Path| show_if_wanted(lister, &replay, &path, visit);
        let ending = round::solutions(course, &root, &mut show, &mut made);
        earnings.work += children;
        budget.check()?;
        if ending.is_break() {
            return Err(Stop::Visitor);
        }
    }
    Ok(())
}

fn show_if_wanted<P: Puzzle<Move: PartialEq>>(
    lister: &Lister<'_, P>,
    replay: &Replay<'_, P>,
    path: &[u16],
    visit: Visit<'_, P>,
) -> ControlFlow<()> {
    let mut trail = lister.trail_from(&replay.view.state_of(&replay.start));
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
