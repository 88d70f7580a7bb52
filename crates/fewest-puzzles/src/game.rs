//! Puts a family behind [`AnyPuzzle`], with only the moves that the user allows.

use std::ops::ControlFlow;
use std::sync::Arc;

use fewest::grid::{Cell, Grid};
use fewest::{
    BigUint, Census, GoalCensus, Limit, Options, Outcome, Packing, Puzzle, Search, Solution, Solutions,
    Structure, Undo, Visit, Workplace,
};

use crate::look::Look;
use crate::notation;
use crate::text::Span;
use crate::text::Vocabulary;
use crate::{About, AnyPuzzle, AnyState, Count, Family, Graph, Node, Result, Route, Routes, Source};

/// Erases the type of a puzzle. If `moves` names some of its moves, the others are illegal.
pub fn erase<F: Family>(family: F, moves: Option<&Source>) -> Result<Box<dyn AnyPuzzle>> {
    let names = || (0..family.move_count()).map(|id| family.move_name(id)).collect::<Vec<_>>();
    let allowed = moves.map(|moves| notation::read_choice(moves.span(), &names())).transpose()?;
    Ok(Box::new(Game { metric: family.about().metric, family, allowed }))
}

struct Game<F> {
    family: F,
    allowed: Option<Vec<bool>>,
    metric: Option<&'static str>,
}

impl<F> Game<F> {
    /// The family, if its promises still hold: most assume all of its moves.
    #[inline]
    fn whole(&self) -> Option<&F> {
        self.allowed.is_none().then_some(&self.family)
    }
}

impl<F: Family> Puzzle for Game<F> {
    type State = F::State;
    type Move = u32;

    fn starts(&self) -> Vec<F::State> {
        self.family.starts()
    }

    #[inline]
    fn moves(&self, state: &F::State, mut visit: impl FnMut(u32, F::State)) {
        self.family.moves(state, |id, next| {
            if self.allowed.as_ref().is_none_or(|allowed| allowed[id as usize]) {
                visit(id, next);
            }
        });
    }

    #[inline]
    fn successors(&self, states: &[F::State], mut visit: impl FnMut(usize, F::State)) {
        if let Some(family) = self.whole() {
            return family.successors(states, visit);
        }
        for (index, state) in states.iter().enumerate() {
            Puzzle::moves(self, state, |_, next| visit(index, next));
        }
    }

    #[inline]
    fn is_goal(&self, state: &F::State) -> bool {
        self.family.is_goal(state)
    }

    fn goals(&self) -> Option<Vec<F::State>> {
        self.family.goals()
    }

    fn undo(&self) -> Undo {
        self.whole().map_or(Undo::Unknown, F::undo)
    }

    #[inline]
    fn predecessors(&self, state: &F::State, visit: impl FnMut(F::State)) {
        self.family.predecessors(state, visit);
    }

    fn obstacle(&self, start: &F::State) -> Option<String> {
        self.family.obstacle(start)
    }

    fn size(&self) -> Option<f64> {
        self.family.size()
    }

    fn structure(&self) -> Structure<'_, F::State> {
        match self.family.structure() {
            Structure::Grid(_) if self.allowed.is_some() => Structure::Plain,
            structure => structure,
        }
    }

    #[inline]
    fn lower_bound(&self, state: &F::State) -> Option<u32> {
        self.whole()?.lower_bound(state)
    }

    fn packing(&self) -> Option<&dyn Packing<F::State>> {
        Some(&self.family)
    }

    fn sharpen(&self, effort: u64, options: &Options) {
        self.family.sharpen(effort, options);
    }
}

fn wrap<S: Send + Sync + 'static>(state: S) -> AnyState {
    AnyState(Arc::new(state))
}

fn unwrap<S: 'static>(state: &AnyState) -> &S {
    state.0.downcast_ref().expect("a state is used only with the puzzle that made it")
}

impl<F: Family> Game<F> {
    fn search(&self, start: Option<&AnyState>, options: &Options) -> Search<'_, Self> {
        let search = Search::new(self).options(options);
        match start {
            Some(start) => search.starting_at([unwrap::<F::State>(start).clone()]),
            None => search,
        }
    }

    fn replay(&self, mut state: F::State, moves: &[u32]) -> (F::State, usize) {
        for (played, &wanted) in moves.iter().enumerate() {
            let mut result = None;
            Puzzle::moves(self, &state, |id, next| {
                if id == wanted {
                    result = Some(next);
                }
            });
            match result {
                Some(next) => state = next,
                None => return (state, played),
            }
        }
        (state, moves.len())
    }

    fn checked(&self, solution: Solution<F::State, u32>) -> Route {
        let start = solution.states[0].clone();
        let (end, played) = self.replay(start.clone(), &solution.moves);
        assert!(played == solution.moves.len() && self.family.is_goal(&end), "a solution failed its replay");
        Route { start: wrap(start), moves: solution.moves, engine: solution.engine }
    }
}

impl<F: Family> Routes for (&Game<F>, Solutions<'_, Game<F>>) {
    fn count(&self) -> std::result::Result<BigUint, Limit> {
        self.1.count()
    }

    fn each(&self) -> Box<dyn Iterator<Item = Route> + '_> {
        Box::new(self.1.iter().map(|solution| self.0.checked(solution)))
    }
}

impl<F: Family> AnyPuzzle for Game<F> {
    fn about(&self) -> About {
        self.family.about()
    }

    fn count(&self) -> Option<Count> {
        self.family.count().map(|count| Count { is_exact: count.is_exact && self.allowed.is_none(), ..count })
    }

    fn metric(&self) -> Option<&'static str> {
        self.metric
    }

    fn cell(&self, state: &AnyState) -> Option<Cell> {
        if let Structure::Grid(view) = self.family.structure() {
            Some(view.cell(unwrap(state)))
        } else {
            None
        }
    }

    fn grid(&self) -> Option<&Grid> {
        match self.structure() {
            Structure::Grid(view) => Some(view.grid()),
            _ => None,
        }
    }

    fn left_out(&self) -> Vec<String> {
        self.family.left_out()
    }

    fn move_name(&self, id: u32) -> String {
        self.family.move_name(id)
    }

    fn explain_moves(&self) -> Vec<(String, String)> {
        let Some(allowed) = &self.allowed else { return self.family.explain_moves() };
        let ids = (0..).zip(allowed).filter(|(_, is_allowed)| **is_allowed);
        ids.map(|(id, _)| (self.family.move_name(id), String::new())).collect()
    }

    fn read_moves(&self, text: Span<'_>) -> Result<Vec<u32>> {
        self.family.read_moves(text)
    }

    fn first_starts(&self, count: usize) -> Vec<AnyState> {
        match self.family.structure() {
            Structure::Grid(view) => {
                view.grid().starts.iter().take(count).map(|cell| wrap(view.state(cell))).collect()
            }
            _ => self.family.starts().into_iter().take(count).map(wrap).collect(),
        }
    }

    fn vocabulary(&self) -> Vocabulary {
        self.family.vocabulary()
    }

    fn read_state(&self, text: Span<'_>) -> Result<AnyState> {
        self.family.read_state(text).map(wrap)
    }

    fn write_state(&self, state: &AnyState) -> String {
        self.family.write_state(unwrap(state))
    }

    fn look(&self, state: &AnyState) -> Look {
        self.family.look(unwrap(state))
    }

    fn is_goal(&self, state: &AnyState) -> bool {
        self.family.is_goal(unwrap(state))
    }

    fn moves(&self, state: &AnyState) -> Vec<(u32, AnyState)> {
        let mut moves = Vec::new();
        Puzzle::moves(self, unwrap(state), |id, next| moves.push((id, wrap(next))));
        moves
    }

    fn play(&self, start: &AnyState, moves: &[u32]) -> (AnyState, usize) {
        let (end, played) = self.replay(unwrap::<F::State>(start).clone(), moves);
        (wrap(end), played)
    }

    fn solve(&self, start: Option<&AnyState>, options: &Options) -> Outcome<Route> {
        self.search(start, options).solve().map(|solution| self.checked(solution))
    }

    fn solve_each(
        &self,
        starts: &[AnyState],
        options: &Options,
        take: &mut dyn FnMut(Outcome<Route>) -> ControlFlow<()>,
    ) {
        let starts = starts.iter().map(|start| unwrap::<F::State>(start).clone()).collect();
        let mut outcomes = self.search(None, options).solve_each(starts);
        let _ = outcomes.try_for_each(|outcome| take(outcome.map(|solution| self.checked(solution))));
    }

    fn solve_all(&self, start: Option<&AnyState>, options: &Options) -> Outcome<Box<dyn Routes + '_>> {
        self.search(start, options)
            .solve_all()
            .map(|solutions| Box::new((self, solutions)) as Box<dyn Routes>)
    }

    fn census(&self, deepest: usize, place: Option<&Workplace<'_>>, options: &Options) -> Census<AnyState> {
        let search = self.search(None, options);
        let census = place
            .map_or_else(|| search.census_with_deepest(deepest), |place| search.census_in(place, deepest));
        // Equal states may carry different labels; packing gives the same ones whatever the engine.
        let mut bytes = vec![0; self.family.width()];
        census.map(|state| {
            self.family.pack(&state, &mut bytes);
            wrap(self.family.unpack(&bytes))
        })
    }

    fn trace(
        &self,
        both_ends: bool,
        most: usize,
        options: &Options,
    ) -> std::result::Result<(Vec<Visit<AnyState>>, Outcome<Route>), Limit> {
        let trace = self.search(None, options).trace(both_ends, most)?;
        let visits = trace.visits.into_iter().map(|visit| visit.map(wrap)).collect();
        Ok((visits, trace.outcome.map(|solution| self.checked(solution))))
    }

    fn graph(&self, most: usize, options: &Options) -> std::result::Result<Option<Graph>, Limit> {
        let Some(map) = self.search(None, options).map_up_to(most)? else { return Ok(None) };
        let distances = match map.distances_to_goal() {
            Err(Limit::Depth) => {
                map.states().iter().map(|state| self.family.is_goal(state).then_some(0)).collect()
            }
            distances => distances?,
        };
        let nodes = distances.into_iter().enumerate().map(|(index, to_goal)| {
            let mut moves = Vec::new();
            map.moves(index, |id, to| moves.push((id, to)));
            Node { state: wrap(map.states()[index].clone()), depth: map.depth(index), to_goal, moves }
        });
        Ok(Some(Graph { nodes: nodes.collect() }))
    }

    fn census_to_goal(&self, deepest: usize, options: &Options) -> GoalCensus<AnyState> {
        self.search(None, options).census_to_goal(deepest).map(wrap)
    }
}
