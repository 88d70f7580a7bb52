//! The trait that every search is written over.

use std::hash::Hash;

use super::bound::BoundTables;
use super::grid::OnGrid;
use super::views::{Packing, Pieces, Rank, Stickers};

/// What a search needs to know: where it starts, how to move, and when it has arrived.
///
/// The first three methods are enough. Each further one is a promise that buys speed, and any of
/// them can be made together; a false promise gives wrong answers.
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

    /// Whether it is certain that no goal can be reached from `state`, as with a box in a corner.
    /// A search for a goal does not go on from such a state. A census counts it like any other.
    fn is_dead_end(&self, _state: &Self::State) -> bool {
        false
    }

    /// About how many states can be reached, at most. It guides the choice of engine.
    fn size(&self) -> Option<f64> {
        None
    }

    /// A numbering of the states: a census then takes two bits for each number.
    fn ranking(&self) -> Option<&dyn Rank<Self::State>> {
        None
    }

    /// States as pieces that moves permute: a census then takes two bits a state, and moves
    /// hundreds at a time. It also needs [`size`](Self::size).
    fn pieces(&self) -> Option<&dyn Pieces<Self::State>> {
        None
    }

    /// Moves as permutations of stickers: a census from one start then finds the pieces and the
    /// symmetries, and the fastest engine for them. This goes before all other views.
    fn stickers(&self) -> Option<&dyn Stickers<Self::State>> {
        None
    }

    /// States as the cells of a grid: a search then moves 64 at a time.
    fn on_grid(&self) -> Option<&dyn OnGrid<Self::State>> {
        None
    }

    /// How states become bytes. A census on disk or across processes needs it.
    fn packing(&self) -> Option<&dyn Packing<Self::State>> {
        None
    }

    /// A number of moves that a solution from `state` needs at least: for every state or for none.
    ///
    /// A* and IDA* then take turns with the plain search, so a weak bound costs little and a good one saves much.
    fn lower_bound(&self, _state: &Self::State) -> Option<u32> {
        None
    }

    /// Tables for a better bound, which the search builds once they would pay.
    fn bound_tables(&self) -> Option<&dyn BoundTables<Self::State>> {
        None
    }

    /// [`moves`](Self::moves) for a batch, without labels: visits `(index into states, successor)`
    /// by index and then in move order. For puzzles that are faster on many states at once.
    fn successors(&self, states: &[Self::State], mut visit: impl FnMut(usize, Self::State)) {
        for (index, state) in states.iter().enumerate() {
            self.moves(state, |_, next| visit(index, next));
        }
    }

    /// [`predecessors`](Self::predecessors) for a batch, as [`successors`](Self::successors) is for moves.
    #[doc(hidden)]
    #[inline]
    fn predecessors_of_each(&self, states: &[Self::State], mut visit: impl FnMut(usize, Self::State)) {
        for (index, state) in states.iter().enumerate() {
            self.predecessors(state, |before| visit(index, before));
        }
    }

    /// The index of the first of some states that is a goal. Asked only if the puzzle prefers batches.
    #[doc(hidden)]
    fn first_goal(&self, states: &[Self::State]) -> Option<usize> {
        states.iter().position(|state| self.is_goal(state))
    }

    /// Appends the [`successors`](Self::successors) to a list, and shows `when_full` that whenever it has `most` or
    /// more. A puzzle whose type is hidden does that in one call, and one that works in batches does it in bulk.
    #[doc(hidden)]
    #[inline]
    fn list_successors(
        &self,
        states: &[Self::State],
        list: &mut Vec<(usize, Self::State)>,
        most: usize,
        when_full: WhenFull<'_, Self::State>,
    ) {
        self.successors(states, |index, next| push_successor(list, (index, next), most, when_full));
    }

    /// False if the [`lower_bound`](Self::lower_bound) leads the way but hardly ever rules a state out. IDA* would
    /// then try every way to every state, and go on for ever where the other searches have run out of memory.
    #[doc(hidden)]
    fn bound_prunes(&self) -> bool {
        true
    }

    /// False promises that [`on_grid`](Self::on_grid) gives nothing, so that no engine for that is compiled.
    #[doc(hidden)]
    const MAY_BE_GRID: bool = true;

    /// The same for [`stickers`](Self::stickers).
    #[doc(hidden)]
    const MAY_HAVE_STICKERS: bool = true;

    /// Whether the moves of a state cost far more than storing it, as where they call an interpreter. The search then
    /// expands as few states as it can: none ahead in a batch, none again as IDA* does, and few for a rival of A*.
    #[doc(hidden)]
    const HAS_SLOW_MOVES: bool = false;

    /// Ends a search that has found one of the promises to be false, by this `symptom`.
    #[doc(hidden)]
    #[cold]
    fn promise_is_false(&self, symptom: &str) -> ! {
        panic!("{symptom}")
    }

    /// [`successors`](Self::successors) from ranks to ranks, in any order. It is here so that the engine for
    /// ranks is compiled once, and this loop for each puzzle.
    #[doc(hidden)]
    fn successor_ranks(&self, ranks: &[u64], take: &mut dyn FnMut(&[u64])) {
        rank_successors(self, ranks, take);
    }

    /// Whether equal states have the same moves under the same labels. Listing all solutions then goes
    /// through the moves of a state that has many only once.
    fn has_plain_states(&self) -> bool {
        false
    }

    /// Whether [`successors`](Self::successors) is so much faster that even a narrow layer should be a batch.
    fn prefers_batches(&self) -> bool {
        false
    }
}

/// See [`Puzzle::list_successors`]. It may empty the list.
#[doc(hidden)]
pub type WhenFull<'a, S> = &'a mut dyn FnMut(&mut Vec<(usize, S)>);

#[inline]
pub(crate) fn push_successor<S>(
    list: &mut Vec<(usize, S)>,
    successor: (usize, S),
    most: usize,
    when_full: WhenFull<'_, S>,
) {
    list.push(successor);
    if list.len() >= most {
        when_full(list);
    }
}

#[inline]
pub(super) fn rank_successors<P: Puzzle + ?Sized>(puzzle: &P, ranks: &[u64], take: &mut dyn FnMut(&[u64])) {
    /// About as many loads as a core can wait for at once.
    const TOGETHER: usize = 16;
    let Some(ranking) = puzzle.ranking() else { return };
    let parents: Vec<_> = ranks.iter().map(|&rank| ranking.unrank(rank)).collect();
    let mut found = [0; TOGETHER];
    let mut count = 0;
    puzzle.successors(&parents, |_, next| {
        found[count % TOGETHER] = ranking.rank(&next);
        count += 1;
        if count % TOGETHER == 0 {
            take(&found);
        }
    });
    take(&found[..count % TOGETHER]);
}

/// How a puzzle's moves can be followed backwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Undo {
    /// They cannot.
    Unknown,
    /// Through [`Puzzle::predecessors`].
    ByPredecessors,
    /// Every move is undone by a single move. A census then forgets its old layers.
    ByMove,
}
