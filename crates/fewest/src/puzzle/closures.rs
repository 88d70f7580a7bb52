use std::hash::Hash;

use crate::Puzzle;

/// A puzzle made of three closures: its starts, the labelled moves from a state, and the goal test.
pub fn puzzle<S, M, Starts, Moves>(
    starts: impl Fn() -> Starts + Sync,
    moves: impl Fn(&S) -> Moves + Sync,
    is_goal: impl Fn(&S) -> bool + Sync,
) -> impl Puzzle<State = S, Move = M>
where
    S: Clone + Eq + Hash + Send + Sync,
    M: Clone,
    Starts: IntoIterator<Item = S>,
    Moves: IntoIterator<Item = (M, S)>,
{
    Closures { starts, moves, is_goal }
}

struct Closures<A, B, C> {
    starts: A,
    moves: B,
    is_goal: C,
}

impl<S, M, Starts, Moves, A, B, C> Puzzle for Closures<A, B, C>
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
