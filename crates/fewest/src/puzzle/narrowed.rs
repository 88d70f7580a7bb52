//! A puzzle with only some of its moves.

use std::fmt;

use super::bound::BoundTables;
use super::definition::{Puzzle, Undo, WhenFull, push_successor, rank_successors};
use super::grid::OnGrid;
use super::views::{Packing, Pieces, Rank, Stickers};

type Choice<M> = Box<dyn Fn(&M) -> bool + Send + Sync>;

/// A puzzle with only some of its moves. It keeps each promise that holds for fewer moves too.
///
/// ```
/// use fewest::{Narrowed, Search};
///
/// let puzzle = fewest::puzzle(|| [1_u32], |&n| [("+1", n + 1), ("*2", n * 2)], |&n| n == 8);
/// let adding = Narrowed::new(puzzle, |&name| name == "+1");
/// assert_eq!(Search::new(&adding).distance().solved(), Some(7));
/// ```
pub struct Narrowed<P: Puzzle> {
    puzzle: P,
    allows: Option<Choice<P::Move>>,
}

impl<P: Puzzle> Narrowed<P> {
    /// `puzzle` with the moves that `allows` accepts.
    pub fn new(puzzle: P, allows: impl Fn(&P::Move) -> bool + Send + Sync + 'static) -> Self {
        Self { puzzle, allows: Some(Box::new(allows)) }
    }

    /// `puzzle` with all its moves and promises, for code that has one type for both cases.
    pub fn whole(puzzle: P) -> Self {
        Self { puzzle, allows: None }
    }

    /// The puzzle with all its moves.
    pub fn inner(&self) -> &P {
        &self.puzzle
    }

    /// Whether it was made by [`whole`](Self::whole).
    pub fn is_whole(&self) -> bool {
        self.allows.is_none()
    }

    /// Whether a move is one of those that are left.
    #[inline]
    pub fn allows(&self, label: &P::Move) -> bool {
        self.allows.as_ref().is_none_or(|allows| allows(label))
    }

    fn has_move(&self, from: &P::State, to: &P::State) -> bool {
        let mut has_move = false;
        self.moves(from, |_, next| has_move |= next == *to);
        has_move
    }
}

impl<P: Puzzle + fmt::Debug> fmt::Debug for Narrowed<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Narrowed").field("puzzle", &self.puzzle).finish_non_exhaustive()
    }
}

// The lint makes each new promise a decision here, so that none is lost by default.
#[warn(clippy::missing_trait_methods)]
impl<P: Puzzle> Puzzle for Narrowed<P> {
    type State = P::State;
    type Move = P::Move;

    const MAY_BE_GRID: bool = P::MAY_BE_GRID;
    const MAY_HAVE_STICKERS: bool = P::MAY_HAVE_STICKERS;
    const HAS_SLOW_MOVES: bool = P::HAS_SLOW_MOVES;

    fn starts(&self) -> Vec<P::State> {
        self.puzzle.starts()
    }

    #[inline]
    fn moves(&self, state: &P::State, mut visit: impl FnMut(P::Move, P::State)) {
        self.puzzle.moves(state, |label, next| {
            if self.allows(&label) {
                visit(label, next);
            }
        });
    }

    #[inline]
    fn successors(&self, states: &[P::State], mut visit: impl FnMut(usize, P::State)) {
        if self.is_whole() {
            return self.puzzle.successors(states, visit);
        }
        for (index, state) in states.iter().enumerate() {
            self.moves(state, |_, next| visit(index, next));
        }
    }

    #[inline]
    fn list_successors(
        &self,
        states: &[P::State],
        list: &mut Vec<(usize, P::State)>,
        most: usize,
        when_full: WhenFull<'_, P::State>,
    ) {
        if self.is_whole() {
            self.puzzle.list_successors(states, list, most, when_full);
        } else {
            self.successors(states, |index, next| push_successor(list, (index, next), most, when_full));
        }
    }

    fn successor_ranks(&self, ranks: &[u64], take: &mut dyn FnMut(&[u64])) {
        if self.is_whole() {
            self.puzzle.successor_ranks(ranks, take);
        } else {
            rank_successors(self, ranks, take);
        }
    }

    fn promise_is_false(&self, symptom: &str) -> ! {
        self.puzzle.promise_is_false(symptom)
    }

    fn bound_prunes(&self) -> bool {
        self.puzzle.bound_prunes()
    }

    fn has_plain_states(&self) -> bool {
        self.puzzle.has_plain_states()
    }

    #[inline]
    fn prefers_batches(&self) -> bool {
        self.is_whole() && self.puzzle.prefers_batches()
    }

    #[inline]
    fn is_goal(&self, state: &P::State) -> bool {
        self.puzzle.is_goal(state)
    }

    fn first_goal(&self, states: &[P::State]) -> Option<usize> {
        self.puzzle.first_goal(states)
    }

    fn goals(&self) -> Option<Vec<P::State>> {
        self.puzzle.goals()
    }

    /// The move that undoes another may be gone.
    fn undo(&self) -> Undo {
        match self.puzzle.undo() {
            Undo::ByMove if !self.is_whole() => Undo::ByPredecessors,
            undo => undo,
        }
    }

    fn predecessors(&self, state: &P::State, mut visit: impl FnMut(P::State)) {
        let mut offer = |before: P::State| {
            if self.is_whole() || self.has_move(&before, state) {
                visit(before);
            }
        };
        if self.puzzle.undo() == Undo::ByMove {
            self.puzzle.moves(state, |_, before| offer(before));
        } else {
            self.puzzle.predecessors(state, offer);
        }
    }

    #[inline]
    fn predecessors_of_each(&self, states: &[P::State], mut visit: impl FnMut(usize, P::State)) {
        if self.is_whole() && self.puzzle.undo() == Undo::ByPredecessors {
            return self.puzzle.predecessors_of_each(states, visit);
        }
        for (index, state) in states.iter().enumerate() {
            self.predecessors(state, |before| visit(index, before));
        }
    }

    fn obstacle(&self, start: &P::State) -> Option<String> {
        self.puzzle.obstacle(start)
    }

    #[inline]
    fn is_dead_end(&self, state: &P::State) -> bool {
        self.puzzle.is_dead_end(state)
    }

    fn size(&self) -> Option<f64> {
        self.puzzle.size()
    }

    fn ranking(&self) -> Option<&dyn Rank<P::State>> {
        self.puzzle.ranking()
    }

    fn pieces(&self) -> Option<&dyn Pieces<P::State>> {
        self.puzzle.pieces()
    }

    fn stickers(&self) -> Option<&dyn Stickers<P::State>> {
        match self.puzzle.stickers() {
            view if self.is_whole() => view,
            // No state need show the labels of all the moves.
            Some(view) if !view.has_guards() => Some(self),
            _ => None,
        }
    }

    /// A grid has all its steps.
    fn on_grid(&self) -> Option<&dyn OnGrid<P::State>> {
        self.puzzle.on_grid().filter(|_| self.is_whole())
    }

    fn packing(&self) -> Option<&dyn Packing<P::State>> {
        self.puzzle.packing()
    }

    /// Fewer moves make no solution shorter.
    #[inline]
    fn lower_bound(&self, state: &P::State) -> Option<u32> {
        self.puzzle.lower_bound(state)
    }

    fn bound_tables(&self) -> Option<&dyn BoundTables<P::State>> {
        self.puzzle.bound_tables()
    }
}

impl<P: Puzzle> Narrowed<P> {
    fn all_stickers(&self) -> &dyn Stickers<P::State> {
        self.puzzle.stickers().expect("only a puzzle of stickers is seen as one")
    }
}

impl<P: Puzzle> Stickers<P::State> for Narrowed<P> {
    fn generators(&self) -> Vec<Vec<u16>> {
        // Every state has every move, so any one shows their labels.
        let mut is_allowed = Vec::new();
        if let Some(start) = self.puzzle.starts().first() {
            self.puzzle.moves(start, |label, _| is_allowed.push(self.allows(&label)));
        }
        let generators = self.all_stickers().generators().into_iter().zip(is_allowed);
        generators.filter(|&(_, is_allowed)| is_allowed).map(|(generator, _)| generator).collect()
    }

    fn colours_of(&self, state: &P::State) -> Vec<u16> {
        self.all_stickers().colours_of(state)
    }

    fn state_of(&self, colours: &[u16]) -> P::State {
        self.all_stickers().state_of(colours)
    }

    fn goal_patterns(&self) -> Option<Vec<Vec<Vec<u16>>>> {
        self.all_stickers().goal_patterns()
    }

    fn colours_to_goal(&self, state: &P::State, pattern: usize) -> Vec<u16> {
        self.all_stickers().colours_to_goal(state, pattern)
    }
}
