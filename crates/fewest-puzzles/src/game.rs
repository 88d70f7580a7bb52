//! Puts a family behind [`AnyPuzzle`], with only the moves that the user allows.

use std::ops::ControlFlow;

use fewest::grid::{Cell, Grid};
use fewest::{
    Anatomy, BigUint, Census, GoalCensus, Limit, Listing, Narrowed, Options, Outcome, Plan, Puzzle, Search,
    Solution, Solutions, Solving, Undo,
};

use crate::any::{DistanceTable, DistanceVisitor, Distances};
use crate::look::Look;
use crate::notation;
use crate::space::Space;
use crate::text::Span;
use crate::text::Vocabulary;
use crate::{
    About, Aim, AnyPuzzle, AnyState, Captions, Count, Family, Graph, Lister, Node, Result, Route, Routes,
    Source, Takes,
};

/// An audit is shown this many states at a time.
const AUDITED_TOGETHER: usize = 1024;

/// Erases the type of a puzzle. If `moves` names some of its moves, the others are illegal.
pub fn erase<F: Family>(family: F, moves: Option<&Source>) -> Result<Box<dyn AnyPuzzle>> {
    let names = || (0..family.move_count()).map(|id| family.move_name(id)).collect::<Vec<_>>();
    let allowed = moves.map(|moves| notation::read_choice(moves.span(), &names())).transpose()?;
    let metric = family.about().metric;
    let puzzle = match allowed.filter(|allowed| allowed.contains(&false)) {
        Some(allowed) => Narrowed::new(family, move |&id| allowed[id as usize]),
        None => Narrowed::whole(family),
    };
    Ok(Box::new(Game { puzzle, metric, captions: Captions::default() }))
}

struct Game<F: Family> {
    puzzle: Narrowed<F>,
    metric: Option<&'static str>,
    captions: Captions,
}

impl<F: Family> Game<F> {
    fn family(&self) -> &F {
        self.puzzle.inner()
    }

    fn search(&self, start: Option<&AnyState>, options: &Options) -> Search<'_, Narrowed<F>> {
        let search = Search::new(&self.puzzle).options(options);
        match start {
            Some(start) => search.starting_at([start.get::<F::State>().clone()]),
            None => search,
        }
    }

    fn replay(&self, mut state: F::State, moves: &[u32]) -> (F::State, usize) {
        for (played, &wanted) in moves.iter().enumerate() {
            match self.family().after(&state, wanted).filter(|_| self.puzzle.allows(&wanted)) {
                Some(next) => state = next,
                None => return (state, played),
            }
        }
        (state, moves.len())
    }

    fn erased(&self, mut census: Census<F::State>, options: &Options) -> Census<AnyState> {
        let states = std::mem::take(&mut census.deepest);
        let mut census = census.map(AnyState::new);
        self.add_deepest(&mut census, states, options);
        census
    }

    /// Gives `census` its deepest states, or a limit if their list would not fit.
    fn add_deepest(&self, census: &mut Census<AnyState>, mut states: Vec<F::State>, options: &Options) {
        let needed = (states.len() * (size_of::<F::State>() + size_of::<AnyState>())) as u64;
        if let Some(budget) = options.memory.filter(|&budget| budget < needed) {
            census.limit = Some(Limit::Memory { needed, budget });
            return;
        }
        // Equal states may carry different labels; packing gives the same ones whatever the engine.
        if let Some(packing) = self.puzzle.packing() {
            let mut bytes = vec![0; packing.width()];
            for state in &mut states {
                packing.pack(state, &mut bytes);
                *state = packing.unpack(&bytes);
            }
        }
        census.deepest = AnyState::list(states);
    }

    fn checked(&self, solution: Solution<F::State, u32>) -> Route {
        let start = solution.states[0].clone();
        let (end, played) = self.replay(start.clone(), &solution.moves);
        assert!(
            played == solution.moves.len() && self.family().is_goal(&end),
            "a solution failed its replay"
        );
        Route { start: AnyState::new(start), moves: solution.moves, engine: solution.engine }
    }
}

impl<F: Family> Routes for (&Game<F>, Solutions<'_, Narrowed<F>>) {
    fn count(&self) -> std::result::Result<BigUint, Limit> {
        self.1.count()
    }

    fn each(&self) -> Box<dyn Iterator<Item = Route> + '_> {
        Box::new(self.1.iter().map(|solution| self.0.checked(solution)))
    }
}

impl<F: Family> Lister for (&Game<F>, Solving<'_, Narrowed<F>>) {
    fn list(
        &mut self,
        start: Option<&AnyState>,
        listing: Listing,
        visit: &mut dyn FnMut(&dyn Fn() -> Route) -> ControlFlow<()>,
    ) -> Outcome<u64> {
        let (game, solving) = self;
        let start = start.map(|start| start.get::<F::State>().clone());
        solving.list(start, listing, |solution| visit(&|| game.checked(solution.clone())))
    }
}

impl<F: Family> AnyPuzzle for Game<F> {
    fn about(&self) -> About {
        self.family().about()
    }

    fn aim(&self) -> Aim {
        self.captions.aim.clone().map_or_else(|| self.family().aim(), Aim::Said)
    }

    fn captions(&self) -> &Captions {
        &self.captions
    }

    fn set_captions(&mut self, captions: Captions) {
        self.captions = captions;
    }

    fn steps_by_letter(&self) -> bool {
        self.family().steps_by_letter()
    }

    fn count(&self) -> Option<Count> {
        self.family()
            .count()
            .map(|count| Count { is_exact: count.is_exact && self.puzzle.is_whole(), ..count })
    }

    fn metric(&self) -> Option<&'static str> {
        self.metric
    }

    fn takes(&self) -> Takes {
        self.family().takes()
    }

    fn cell(&self, state: &AnyState) -> Option<Cell> {
        Some(self.family().on_grid()?.cell(state.get()))
    }

    fn grid(&self) -> Option<&Grid> {
        Some(self.puzzle.on_grid()?.grid())
    }

    fn left_out(&self) -> Vec<String> {
        self.family().left_out()
    }

    fn move_name(&self, id: u32) -> String {
        self.family().move_name(id)
    }

    fn explain_moves(&self) -> Vec<(String, String)> {
        if self.puzzle.is_whole() {
            return self.family().explain_moves();
        }
        let ids = (0..self.family().move_count()).filter(|id| self.puzzle.allows(id));
        ids.map(|id| (self.family().move_name(id), String::new())).collect()
    }

    fn read_moves(&self, text: Span<'_>) -> Result<Vec<u32>> {
        self.family().read_moves(text)
    }

    fn spell(&self, route: &Route) -> Option<Vec<String>> {
        self.family().spell(route.start.get(), &route.moves)
    }

    fn why_illegal(&self, state: &AnyState, id: u32) -> Option<String> {
        if id < self.family().move_count() && !self.puzzle.allows(&id) {
            return Some("--moves leaves it out".to_owned());
        }
        self.family().why_illegal(state.get(), id)
    }

    fn audit(&self, start: Option<&AnyState>, options: &Options) -> Option<(u64, Option<String>)> {
        let mut audit = self.family().audit()?;
        let mut wave = self.search(start, options).wave();
        let mut reached = 0;
        let mut batch = Vec::new();
        while let Some(size) = wave.advance().ok()? {
            reached += size;
            wave.for_each(|state| {
                batch.push(state);
                if batch.len() == AUDITED_TOGETHER {
                    audit.see(&std::mem::take(&mut batch));
                }
            });
        }
        audit.see(&batch);
        Some((reached, audit.findings(&|id| id >= self.family().move_count() || self.puzzle.allows(&id))))
    }

    fn first_starts(&self, count: usize) -> Vec<AnyState> {
        match self.family().on_grid() {
            Some(view) => {
                view.grid().starts.iter().take(count).map(|cell| AnyState::new(view.state(cell))).collect()
            }
            None => self.family().starts().into_iter().take(count).map(AnyState::new).collect(),
        }
    }

    fn vocabulary(&self) -> Vocabulary {
        self.family().vocabulary()
    }

    fn read_state(&self, text: Span<'_>) -> Result<AnyState> {
        self.family().read_state(text).map(AnyState::new)
    }

    fn write_state(&self, state: &AnyState) -> String {
        self.family().write_state(state.get())
    }

    fn values(&self, state: &AnyState) -> Vec<i32> {
        self.family().values(state.get())
    }

    fn with_values(&self, rows: &[i32], width: usize) -> std::result::Result<Vec<AnyState>, usize> {
        let states =
            rows.chunks(width).enumerate().map(|(index, row)| self.family().with_values(row).ok_or(index));
        states.collect::<std::result::Result<_, _>>().map(AnyState::list)
    }

    fn look(&self, state: &AnyState) -> Look {
        self.family().look(state.get())
    }

    fn is_goal(&self, state: &AnyState) -> bool {
        self.family().is_goal(state.get())
    }

    fn moves(&self, state: &AnyState) -> Vec<(u32, AnyState)> {
        let mut moves = Vec::new();
        self.puzzle.moves(state.get(), |id, next| moves.push((id, AnyState::new(next))));
        moves
    }

    fn predecessors(&self, state: &AnyState) -> Vec<AnyState> {
        let mut states = Vec::new();
        self.puzzle.predecessors(state.get(), |before| states.push(before));
        AnyState::list(states)
    }

    fn goals_to_leave(&self) -> Option<Vec<AnyState>> {
        if self.puzzle.undo() == Undo::Unknown { None } else { self.puzzle.goals().map(AnyState::list) }
    }

    fn key(&self, state: &AnyState) -> Vec<u8> {
        let packing = self.puzzle.packing().expect("every family can be packed");
        let mut bytes = vec![0; packing.width()];
        packing.pack(state.get(), &mut bytes);
        bytes
    }

    fn play(&self, start: &AnyState, moves: &[u32]) -> (AnyState, usize) {
        let (end, played) = self.replay(start.get::<F::State>().clone(), moves);
        (AnyState::new(end), played)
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
        let starts = starts.iter().map(|start| start.get::<F::State>().clone()).collect();
        let mut outcomes = self.search(None, options).solve_each(starts);
        let _ = outcomes.try_for_each(|outcome| take(outcome.map(|solution| self.checked(solution))));
    }

    fn solve_all(&self, start: Option<&AnyState>, options: &Options) -> Outcome<Box<dyn Routes + '_>> {
        self.search(start, options)
            .solve_all()
            .map(|solutions| Box::new((self, solutions)) as Box<dyn Routes>)
    }

    fn solve_all_each(
        &self,
        starts: &[AnyState],
        options: &Options,
        take: &mut dyn FnMut(Outcome<&dyn Routes>) -> ControlFlow<()>,
    ) {
        let starts = starts.iter().map(|start| start.get::<F::State>().clone()).collect();
        for outcome in self.search(None, options).solve_all_each(starts) {
            let mut routes = None;
            if take(outcome.map(|solutions| &*routes.insert((self, solutions)) as &dyn Routes)).is_break() {
                return;
            }
        }
    }

    fn lister(&self, starts: usize, options: &Options) -> Box<dyn Lister + '_> {
        Box::new((self, self.search(None, options).solving(starts).sharing_time()))
    }

    fn space(&self) -> &dyn Space {
        &self.puzzle
    }

    fn unpacked(&self, bytes: &[u8]) -> AnyState {
        AnyState::new(self.puzzle.packing().expect("every family can be packed").unpack(bytes))
    }

    fn anatomy(&self) -> Option<Anatomy> {
        Search::new(&self.puzzle).anatomy()
    }

    fn solve_plan(&self, options: &Options) -> Plan {
        self.search(None, options).solve_plan()
    }

    fn census_plan(&self, options: &Options) -> Plan {
        self.search(None, options).census_plan()
    }

    fn census(&self, deepest: usize, options: &Options) -> Census<AnyState> {
        self.erased(self.search(None, options).census_with_deepest(deepest), options)
    }

    #[cfg(not(target_family = "wasm"))]
    fn census_in(
        &self,
        place: &fewest::Workplace<'_>,
        deepest: usize,
        options: &Options,
    ) -> Census<AnyState> {
        self.erased(self.search(None, options).census_in(place, deepest), options)
    }

    fn distances(
        &self,
        question: Distances,
        options: &Options,
        visit: DistanceVisitor<'_>,
    ) -> std::result::Result<(), Limit> {
        crate::distances::list(&self.puzzle, question, options, visit)
    }

    fn distance_table(&self, options: &Options) -> std::result::Result<Box<DistanceTable<'_>>, Limit> {
        let table = self.search(None, options).distance_table()?;
        Ok(Box::new(move |states| {
            table.distances(&states.iter().map(|state| state.get::<F::State>().clone()).collect::<Vec<_>>())
        }))
    }

    fn graph(&self, most: usize, options: &Options) -> std::result::Result<Option<Graph>, Limit> {
        let Some(map) = self.search(None, options).map_up_to(most)? else { return Ok(None) };
        let distances = map.distances_to_goal();
        let is_whole = distances.is_ok();
        let distances = match distances {
            Err(Limit::Depth) => {
                map.states().iter().map(|state| self.family().is_goal(state).then_some(0)).collect()
            }
            distances => distances?,
        };
        let nodes = distances.into_iter().enumerate().map(|(index, to_goal)| {
            let mut moves = Vec::new();
            map.moves(index, |id, to| moves.push((id, to)));
            Node {
                state: AnyState::new(map.states()[index].clone()),
                depth: map.depth(index),
                to_goal,
                moves,
            }
        });
        Ok(Some(Graph { nodes: nodes.collect(), is_whole }))
    }

    fn census_to_goal(&self, deepest: usize, options: &Options) -> GoalCensus<AnyState> {
        let mut found = self.search(None, options).census_to_goal(deepest);
        let states = std::mem::take(&mut found.census.deepest);
        let mut found = found.map(AnyState::new);
        self.add_deepest(&mut found.census, states, options);
        found
    }
}
