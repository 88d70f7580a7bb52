use std::hash::Hash;

use crate::{Options, Packing, Structure};

/// What a search needs to know: where it starts, how to move, and when it has arrived.
///
/// The first three methods are enough. Each further one is a promise that buys speed; a false
/// promise gives wrong answers.
///
/// ```
/// use fewest::{Puzzle, Search, Undo};
///
/// /// A combination lock of four wheels.
/// struct Lock([u8; 4]);
///
/// impl Puzzle for Lock {
///     type State = [u8; 4];
///     type Move = (usize, u8);
///
///     fn starts(&self) -> Vec<[u8; 4]> {
///         vec![[0; 4]]
///     }
///     fn moves(&self, state: &[u8; 4], mut visit: impl FnMut((usize, u8), [u8; 4])) {
///         for wheel in 0..4 {
///             for turn in [1, 9] {
///                 let mut next = *state;
///                 next[wheel] = (next[wheel] + turn) % 10;
///                 visit((wheel, turn), next);
///             }
///         }
///     }
///     fn is_goal(&self, state: &[u8; 4]) -> bool {
///         *state == self.0
///     }
///     // These two let the search run from both ends.
///     fn goals(&self) -> Option<Vec<[u8; 4]>> {
///         Some(vec![self.0])
///     }
///     fn undo(&self) -> Undo {
///         Undo::ByMove
///     }
/// }
///
/// let lock = Lock([2, 0, 9, 0]);
/// let all = Search::new(&lock).solve_all().solved().unwrap();
/// assert_eq!((all.length(), all.count().unwrap()), (3, 3_u8.into()));
/// assert_eq!(Search::new(&lock).census().total(), 10_000);
/// ```
pub trait Puzzle: Sync {
    /// A position. States are compared exactly, never by fingerprint.
    type State: Clone + Eq + Hash + Send + Sync;
    /// The label of a move.
    type Move: Clone;

    /// Where the search begins. Of two starts equally near a goal, the earlier wins.
    fn starts(&self) -> Vec<Self::State>;

    /// Visits each legal move and its result, always in the same order: the *move order*.
    fn moves(&self, state: &Self::State, visit: impl FnMut(Self::Move, Self::State));

    /// Whether `state` ends a solution.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Every goal state, if they can be listed. With [`undo`](Self::undo), the search runs from
    /// both ends.
    fn goals(&self) -> Option<Vec<Self::State>> {
        None
    }

    /// How moves can be followed backwards.
    fn undo(&self) -> Undo {
        Undo::Unknown
    }

    /// Visits every state that is one move before `state`. Called only under
    /// [`Undo::ByPredecessors`], which must come with its own version of this method.
    fn predecessors(&self, _state: &Self::State, _visit: impl FnMut(Self::State)) {
        panic!("a puzzle that declares Undo::ByPredecessors must define `predecessors`");
    }

    /// Why no goal can be reached from `start`, where an invariant such as parity shows it at once.
    fn obstacle(&self, _start: &Self::State) -> Option<String> {
        None
    }

    /// About how many states can be reached, at most. It guides the choice of engine.
    fn size(&self) -> Option<f64> {
        None
    }

    /// A regularity that a specialised engine can use.
    fn structure(&self) -> Structure<'_, Self::State> {
        Structure::Plain
    }

    /// How states become bytes. [`Search::census_in`](crate::Search::census_in) needs it.
    fn packing(&self) -> Option<&dyn Packing<Self::State>> {
        None
    }

    /// A number of moves that a solution from `state` needs at least: for every state or for none.
    ///
    /// With a bound, deep solutions are found by IDA* in almost no memory. IDA* cannot exhaust a
    /// puzzle, so [`obstacle`](Self::obstacle) must recognise every unsolvable start.
    fn lower_bound(&self, _state: &Self::State) -> Option<u32> {
        None
    }

    /// Tells the puzzle that IDA* has visited `effort` states, so that it can build tables for a
    /// better bound once they would pay. `options` holds the time and memory that are left.
    fn sharpen(&self, _effort: u64, _options: &Options) {}

    /// [`moves`](Self::moves) for a batch, without labels: visits `(index into states, successor)`
    /// by index and then in move order. For puzzles that are faster on many states at once.
    fn successors(&self, states: &[Self::State], mut visit: impl FnMut(usize, Self::State)) {
        for (index, state) in states.iter().enumerate() {
            self.moves(state, |_, next| visit(index, next));
        }
    }
}

/// How a puzzle's moves can be followed backwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undo {
    /// They cannot.
    Unknown,
    /// Through [`Puzzle::predecessors`].
    ByPredecessors,
    /// Every move is undone by a single move. A census then forgets its old layers.
    ByMove,
}
