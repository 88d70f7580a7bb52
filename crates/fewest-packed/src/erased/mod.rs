//! The searches for one width.

mod answers;
mod puzzle;

use answers::ErasedSolver;
use fewest::grid::{Cell, Grid};
use fewest::{
    Anatomy, Census, GoalCensus, Limit, Narrowed, Options, Outcome, Packing, Plan, Puzzle, Search, Solution,
    Undo,
};
use puzzle::ErasedPuzzle;

use crate::answers::{AnyDistances, AnyLayers, AnyMap, AnySolver, AnyTables, Route};
use crate::batched::BatchedPuzzle;
use crate::search::{AnySearch, LayerVisitor};
use crate::state::AnyState;
use crate::words::Width;

/// A puzzle with only the moves that may be made.
type AllowedMoves<'a, W> = Narrowed<ErasedPuzzle<'a, W>>;

pub(crate) struct Searches<'a, W: Width>(AllowedMoves<'a, W>);

fn erase_all(states: &[impl Width]) -> Vec<AnyState> {
    states.iter().map(AnyState::of).collect()
}

fn typed_all<W: Width>(states: &[AnyState]) -> Vec<W> {
    states.iter().map(AnyState::width).collect()
}

impl<'a, W: Width> Searches<'a, W> {
    pub fn new(puzzle: Box<dyn BatchedPuzzle<W> + 'a>, allowed: Option<Vec<bool>>) -> Self {
        let puzzle = ErasedPuzzle::new(puzzle);
        Self(match allowed.filter(|allowed| allowed.contains(&false)) {
            // A move past the list is never legal anyway, and the puzzle can say why.
            Some(allowed) => Narrowed::new(puzzle, move |&id| allowed.get(id as usize) != Some(&false)),
            None => Narrowed::whole(puzzle),
        })
    }

    fn search(&self, options: &Options) -> Search<'_, AllowedMoves<'a, W>> {
        Search::new(&self.0).options(options)
    }

    fn search_from(&self, starts: Option<&[AnyState]>, options: &Options) -> Search<'_, AllowedMoves<'a, W>> {
        match starts {
            Some(starts) => self.search(options).starting_at(typed_all(starts)),
            None => self.search(options),
        }
    }

    fn packing(&self) -> &dyn Packing<W> {
        self.0.packing().expect("only a puzzle with a packing is asked for keys")
    }

    fn replay(&self, mut state: W, moves: &[u32]) -> (W, usize) {
        for (played, &wanted) in moves.iter().enumerate() {
            match self.0.inner().batched.after(&state, wanted).filter(|_| self.allows(wanted)) {
                Some(next) => state = next,
                None => return (state, played),
            }
        }
        (state, moves.len())
    }

    fn checked(&self, solution: Solution<W, u32>) -> Route {
        let start = &solution.states[0];
        let (end, played) = self.replay(start.clone(), &solution.moves);
        assert!(played == solution.moves.len() && self.0.is_goal(&end), "a solution failed its replay");
        Route { start: AnyState::of(start), moves: solution.moves, engine: solution.engine }
    }

    /// Equal states may have different tags. This gives the same one whatever the engine has met first.
    fn canonical(&self, state: &W) -> AnyState {
        let state = AnyState::of(state);
        if self.0.packing().is_some() { self.with_key(&self.key(&state)) } else { state }
    }
}

/// Gives `census` a limit in place of its deepest states, if their list would not fit.
fn require_room<W: Width>(census: &mut Census<W>, options: &Options) {
    let words = census.deepest.first().map_or(0, |state| state.as_ref().len());
    let needed = (census.deepest.len() * (words * size_of::<u64>() + AnyState::bytes(words))) as u64;
    if let Some(budget) = options.memory.filter(|&budget| budget < needed) {
        census.limit = Some(Limit::Memory { needed, budget });
        census.deepest = Vec::new();
    }
}

impl<W: Width> AnySearch for Searches<'_, W> {
    fn first_starts(&self, count: usize) -> Vec<AnyState> {
        // A grid's starts may be too many to list.
        if let Some(view) = self.0.inner().on_grid() {
            return view
                .grid()
                .starts
                .iter()
                .take(count)
                .map(|cell| AnyState::of(&view.state(cell)))
                .collect();
        }
        let starts = self.0.starts();
        erase_all(&starts[..count.min(starts.len())])
    }

    fn moves(&self, state: &AnyState) -> Vec<(u32, AnyState)> {
        let mut moves = Vec::new();
        self.0.moves(&state.width(), |id, next| moves.push((id, AnyState::of(&next))));
        moves
    }

    fn successors(&self, states: &[AnyState], visit: &mut dyn FnMut(usize, &[u64])) {
        self.0.successors(&typed_all(states), |index, next| visit(index, next.as_ref()));
    }

    fn predecessors(&self, state: &AnyState) -> Vec<AnyState> {
        let mut states = Vec::new();
        self.0.predecessors(&state.width(), |before| states.push(AnyState::of(&before)));
        states
    }

    fn play(&self, start: &AnyState, moves: &[u32]) -> (AnyState, usize) {
        let (end, played) = self.replay(start.width(), moves);
        (AnyState::of(&end), played)
    }

    fn is_goal(&self, state: &AnyState) -> bool {
        self.0.is_goal(&state.width())
    }

    fn goals(&self) -> Option<Vec<AnyState>> {
        Some(erase_all(&self.0.goals()?))
    }

    fn undo(&self) -> Undo {
        self.0.undo()
    }

    fn size(&self) -> Option<f64> {
        self.0.size()
    }

    fn allows(&self, id: u32) -> bool {
        self.0.allows(&id)
    }

    fn has_all_moves(&self) -> bool {
        self.0.is_whole()
    }

    fn grid(&self) -> Option<&Grid> {
        Some(self.0.on_grid()?.grid())
    }

    fn cell(&self, state: &AnyState) -> Option<Cell> {
        Some(self.0.inner().on_grid()?.cell(&state.width()))
    }

    fn key(&self, state: &AnyState) -> Vec<u8> {
        let mut bytes = vec![0; self.packing().width()];
        self.packing().pack(&state.width(), &mut bytes);
        bytes
    }

    fn with_key(&self, key: &[u8]) -> AnyState {
        AnyState::of(&self.packing().unpack(key))
    }

    fn solver_with(
        &self,
        tables: AnyTables,
        starts: usize,
        shares_time: bool,
        options: &Options,
    ) -> Box<dyn AnySolver<'_> + '_> {
        let tables =
            tables.0.map_or_else(Box::default, |tables| tables.downcast().expect("they are this puzzle's"));
        let solving = self.search(options).solving_with(starts, *tables);
        Box::new(ErasedSolver {
            searches: self,
            solving: if shares_time { solving.sharing_time() } else { solving },
        })
    }

    fn distance(&self, options: &Options) -> Outcome<u64> {
        self.search(options).distance()
    }

    fn census(&self, deepest: usize, options: &Options) -> Census<AnyState> {
        let mut census = self.search(options).census_with_deepest(deepest);
        require_room(&mut census, options);
        census.map(|state| self.canonical(&state))
    }

    #[cfg(not(target_family = "wasm"))]
    fn census_in(
        &self,
        place: &fewest::Workplace<'_>,
        deepest: usize,
        options: &Options,
    ) -> Census<AnyState> {
        let mut census = self.search(options).census_in(place, deepest);
        require_room(&mut census, options);
        census.map(|state| self.canonical(&state))
    }

    fn census_to_goal(&self, deepest: usize, options: &Options) -> GoalCensus<AnyState> {
        let mut found = self.search(options).census_to_goal(deepest);
        require_room(&mut found.census, options);
        found.map(|state| self.canonical(&state))
    }

    fn layers(&self, starts: Option<&[AnyState]>, options: &Options) -> Box<dyn AnyLayers + '_> {
        Box::new(self.search_from(starts, options).wave())
    }

    fn layers_in_order(&self, options: &Options, visit: LayerVisitor<'_>) -> Result<(), Limit> {
        for layer in self.search(options).layers() {
            if visit(&mut layer?.iter().map(AsRef::as_ref)).is_break() {
                break;
            }
        }
        Ok(())
    }

    fn map_up_to(
        &self,
        starts: Option<&[AnyState]>,
        most: usize,
        options: &Options,
    ) -> Result<Option<Box<dyn AnyMap + '_>>, Limit> {
        Ok(self.search_from(starts, options).map_up_to(most)?.map(|map| Box::new(map) as _))
    }

    fn distance_table(&self, options: &Options) -> Result<Box<AnyDistances<'_>>, Limit> {
        let table = self.search(options).distance_table()?;
        Ok(Box::new(move |states| table.distances(&typed_all(states))))
    }

    fn anatomy(&self) -> Option<Anatomy> {
        Search::new(&self.0).anatomy()
    }

    fn solve_plan(&self, options: &Options) -> Plan {
        self.search(options).solve_plan()
    }

    fn census_plan(&self, options: &Options) -> Plan {
        self.search(options).census_plan()
    }
}
