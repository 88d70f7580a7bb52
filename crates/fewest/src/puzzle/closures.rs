//! Puzzles that are made of closures.

use std::fmt;
use std::hash::Hash;

use super::definition::{Puzzle, Undo};

/// A puzzle made of three closures: its starts, the labelled moves from a state, and the goal test.
/// The methods of [`Closures`] declare more about it.
#[allow(clippy::type_complexity, reason = "what is not declared then costs nothing")]
pub fn puzzle<S, M, Starts, Moves>(
    starts: impl Fn() -> Starts + Sync,
    moves: impl Fn(&S) -> Moves + Sync,
    is_goal: impl Fn(&S) -> bool + Sync,
) -> Closures<
    impl Puzzle<State = S, Move = M>,
    impl Fn(&S) -> [S; 0] + Sync,
    impl Fn(&S) -> Option<u32> + Sync,
    impl Fn(&S) -> bool + Sync,
>
where
    S: Clone + Eq + Hash + Send + Sync,
    M: Clone,
    Starts: IntoIterator<Item = S>,
    Moves: IntoIterator<Item = (M, S)>,
{
    Closures {
        rules: Rules { starts, moves, is_goal },
        goals: None,
        undo: Undo::Unknown,
        predecessors: |_: &S| [],
        lower_bound: |_: &S| None,
        is_dead_end: |_: &S| false,
    }
}

/// What [`puzzle()`] makes. Each method is a promise that buys speed; a false one gives wrong answers.
///
/// ```
/// use fewest::Search;
///
/// // A king on an endless board.
/// let steps = |&(x, y): &(i32, i32)| (0..9).map(move |to| (to, (x + to % 3 - 1, y + to / 3 - 1)));
/// let king = fewest::puzzle(|| [(0, 0)], steps, |&at| at == (9000, 40))
///     .reversible()
///     .with_goals([(9000, 40)])
///     .with_lower_bound(|&(x, y)| x.abs_diff(9000).max(y.abs_diff(40)));
/// assert_eq!(Search::new(&king).distance().solved(), Some(9000));
/// ```
#[must_use]
pub struct Closures<P: Puzzle, B, L, D> {
    rules: P,
    goals: Option<Vec<P::State>>,
    undo: Undo,
    predecessors: B,
    lower_bound: L,
    is_dead_end: D,
}

impl<P: Puzzle, B, L, D> Closures<P, B, L, D> {
    /// Declares that every move is undone by a single move. A census then forgets its old layers.
    pub fn reversible(self) -> Self {
        Self { undo: Undo::ByMove, ..self }
    }

    /// Lists every goal. If moves can be followed backwards, the search then runs from both ends.
    pub fn with_goals(self, goals: impl IntoIterator<Item = P::State>) -> Self {
        Self { goals: Some(goals.into_iter().collect()), ..self }
    }

    /// Says which states are one move before a state, in a puzzle that is not
    /// [`reversible`](Self::reversible).
    pub fn with_predecessors<F, I>(self, predecessors: F) -> Closures<P, F, L, D>
    where
        F: Fn(&P::State) -> I + Sync,
        I: IntoIterator<Item = P::State>,
    {
        let Self { rules, goals, lower_bound, is_dead_end, .. } = self;
        Closures { rules, goals, undo: Undo::ByPredecessors, predecessors, lower_bound, is_dead_end }
    }

    /// Gives a number of moves that a solution from a state needs at least: see
    /// [`Puzzle::lower_bound`].
    pub fn with_lower_bound<F: Fn(&P::State) -> u32 + Sync>(
        self,
        bound: F,
    ) -> Closures<P, B, impl Fn(&P::State) -> Option<u32> + Sync, D> {
        let Self { rules, goals, undo, predecessors, is_dead_end, .. } = self;
        Closures {
            rules,
            goals,
            undo,
            predecessors,
            lower_bound: move |state: &P::State| Some(bound(state)),
            is_dead_end,
        }
    }

    /// Tells states from which no goal can be reached: see [`Puzzle::is_dead_end`].
    pub fn with_dead_ends<F: Fn(&P::State) -> bool + Sync>(self, is_dead_end: F) -> Closures<P, B, L, F> {
        let Self { rules, goals, undo, predecessors, lower_bound, .. } = self;
        Closures { rules, goals, undo, predecessors, lower_bound, is_dead_end }
    }
}

impl<P: Puzzle, B, L, D> fmt::Debug for Closures<P, B, L, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Closures").field("undo", &self.undo).finish_non_exhaustive()
    }
}

impl<P, B, I, L, D> Puzzle for Closures<P, B, L, D>
where
    P: Puzzle,
    B: Fn(&P::State) -> I + Sync,
    I: IntoIterator<Item = P::State>,
    L: Fn(&P::State) -> Option<u32> + Sync,
    D: Fn(&P::State) -> bool + Sync,
{
    type State = P::State;
    type Move = P::Move;

    fn starts(&self) -> Vec<P::State> {
        self.rules.starts()
    }

    #[inline]
    fn moves(&self, state: &P::State, visit: impl FnMut(P::Move, P::State)) {
        self.rules.moves(state, visit);
    }

    #[inline]
    fn is_goal(&self, state: &P::State) -> bool {
        self.rules.is_goal(state)
    }

    fn goals(&self) -> Option<Vec<P::State>> {
        self.goals.clone()
    }

    fn undo(&self) -> Undo {
        self.undo
    }

    fn predecessors(&self, state: &P::State, visit: impl FnMut(P::State)) {
        (self.predecessors)(state).into_iter().for_each(visit);
    }

    #[inline]
    fn is_dead_end(&self, state: &P::State) -> bool {
        (self.is_dead_end)(state)
    }

    #[inline]
    fn lower_bound(&self, state: &P::State) -> Option<u32> {
        (self.lower_bound)(state)
    }
}

struct Rules<A, B, C> {
    starts: A,
    moves: B,
    is_goal: C,
}

impl<S, M, Starts, Moves, A, B, C> Puzzle for Rules<A, B, C>
where
    S: Clone + Eq + Hash + Send + Sync,
    M: Clone,
    Starts: IntoIterator<Item = S>,
    Moves: IntoIterator<Item = (M, S)>,
    A: Fn() -> Starts + Sync,
    B: Fn(&S) -> Moves + Sync,
    C: Fn(&S) -> bool + Sync,
{
    type State = S;
    type Move = M;

    fn starts(&self) -> Vec<S> {
        (self.starts)().into_iter().collect()
    }

    #[inline]
    fn moves(&self, state: &S, mut visit: impl FnMut(M, S)) {
        (self.moves)(state).into_iter().for_each(|(label, next)| visit(label, next));
    }

    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }
}
