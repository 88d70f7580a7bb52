use fewest::BigUint;
use fewest_packed::{AnySearch, AnyState, Route};

use crate::look::Look;
use crate::text::{Message, Span, Vocabulary};
use crate::{Result, notation};

/// What a puzzle adds to its moves to get every command, picture and playground view.
///
/// Moves are numbered from 0, in move order. Work folders store the puzzle's
/// [`packing`](fewest::Puzzle::packing) and [`ranking`](fewest::Puzzle::ranking), so those must not change.
pub trait Family: Send + Sync {
    /// Its name, metric and goal.
    fn about(&self) -> About;

    /// Its goal for those who do not read its notation, if a drawing of its goal states will not do.
    fn own_aim(&self) -> Option<Aim> {
        None
    }

    /// Whether `U`, `D`, `L` and `R` in the names of its moves are ways on the board.
    fn steps_by_letter(&self) -> bool {
        false
    }

    /// If it is a case of a problem that counts no solution of more than so many moves.
    fn within(&self) -> Option<u64> {
        None
    }

    /// Which of the user's rarer choices it has heeded.
    fn takes(&self) -> Takes {
        Takes::default()
    }

    /// The rotations that its file defines, and that are not among its moves.
    fn left_out(&self) -> Vec<String> {
        Vec::new()
    }

    /// The moves that cost nothing before and after a solution, if the user has named any.
    fn adjustments(&self) -> Option<&dyn Adjusting> {
        None
    }

    /// One more than the largest move number.
    fn move_count(&self) -> u32;

    /// What a move is called.
    fn move_name(&self, id: u32) -> String;

    /// The same as it is written in a sequence, so that [`read_moves`](Self::read_moves) finds where it ends.
    fn written_move(&self, id: u32) -> String {
        self.move_name(id)
    }

    /// The same for people, in their language. In English it is the name.
    fn move_label(&self, id: u32) -> Message {
        Message::name(self.move_name(id))
    }

    /// The moves for `show`: a name, and what it does if the name does not say.
    fn explain_all_moves(&self) -> Vec<(String, String)> {
        (0..self.move_count()).map(|id| (self.move_name(id), String::new())).collect()
    }

    /// Reads a sequence of moves.
    fn read_moves(&self, text: Span<'_>) -> Result<Vec<u32>> {
        notation::read_moves(text, &(0..self.move_count()).map(|id| self.move_name(id)).collect::<Vec<_>>())
    }

    /// Moves in a notation of the puzzle's own, in which they run together: the letters for each.
    fn spell(&self, _start: &AnyState, _moves: &[u32]) -> Option<Vec<String>> {
        None
    }

    /// If a move begins with a walk that does not count: up to `most` of the walks from a state, shortest first.
    fn walks(&self, _state: &AnyState, _most: usize) -> Option<Vec<Walk>> {
        None
    }

    /// What forbids a move in a state, if there is more to say than that it is illegal.
    fn why_rules_forbid(&self, _state: &AnyState, _id: u32) -> Option<String> {
        None
    }

    /// The [obstacle](fewest::Puzzle::obstacle) of a start, in any language.
    fn why_unsolvable(&self, _start: &AnyState) -> Option<Message> {
        None
    }

    /// Does the work that loading has put off, so that its memory is not taken from a search.
    fn prepare(&self) {}

    /// Proves what it can of its graph, which may take some milliseconds. `allowed` says of each move whether it may
    /// be made.
    fn analyse(&self, _allowed: Option<Vec<bool>>) -> Option<Analysed> {
        None
    }

    /// If a state counts the moves that led to it, and is never better for being reached later: its graph with each
    /// state at its earliest time alone. That has the same shortest solutions from the puzzle's own starts.
    fn ignoring_clock(&self, _allowed: Option<Vec<bool>>) -> Option<Box<dyn AnySearch>> {
        None
    }

    /// What can tell why there is no solution, once it has seen every state that can be reached.
    fn auditor(&self) -> Option<Box<dyn Audit + '_>> {
        None
    }

    /// What states are written with, to tell a title from a mistyped state.
    fn vocabulary(&self) -> Vocabulary {
        Vocabulary::numbers()
    }

    /// Reads a state. It may fail for a state of the same family that needs a puzzle of its own.
    fn read_state(&self, text: Span<'_>) -> Result<AnyState>;

    /// A state on one line, as [`read_state`](Self::read_state) takes it.
    fn write_state(&self, state: &AnyState) -> String;

    /// A uniformly random state of those that can reach a goal, if that takes no search.
    /// `below(n)` is a uniformly random number below `n`.
    fn random_state(&self, _below: &mut dyn FnMut(usize) -> usize) -> Option<AnyState> {
        None
    }

    /// A state as a row of numbers, such as its pieces or its variables; none if it has no such form.
    fn values(&self, _state: &AnyState) -> Vec<i32> {
        Vec::new()
    }

    /// The same into a `row` of that length.
    fn write_values(&self, state: &AnyState, row: &mut [i32]) {
        row.copy_from_slice(&self.values(state));
    }

    /// The state that has these [`values`](Self::values), if one does.
    fn with_values(&self, _values: &[i32]) -> Option<AnyState> {
        None
    }

    /// Whether a state has the start's pieces. [`with_values`](Self::with_values) takes any mix of those.
    fn has_own_pieces(&self, _state: &AnyState) -> bool {
        true
    }

    /// If every move is always legal, and does the same to the [`values`](Self::values) of every state.
    fn on_rows(&self) -> Option<&dyn OnRows> {
        None
    }

    /// How a state is drawn.
    fn look(&self, state: &AnyState) -> Look;

    /// How many states can be reached, as far as is known without a search.
    fn count_with_all_moves(&self) -> Option<Count> {
        None
    }
}

/// A puzzle whose rows of [`values`](Family::values) can be made without making its states.
pub trait OnRows {
    /// Writes the row that a move makes of another.
    fn write_after(&self, id: u32, before: &[i32], after: &mut [i32]);

    /// Fills `rows` with what as many calls of [`Family::random_state`] would give. Returns false if it cannot, and has
    /// then not called `below`.
    fn write_random(&self, below: &mut dyn FnMut(usize) -> usize, rows: &mut [i32]) -> bool;
}

/// Moves that cost nothing before and after a solution. The puzzle's goals include those that such moves finish, and an
/// `origin` is a start as the user gave it.
pub trait Adjusting {
    /// Where a search begins.
    fn starts(&self, origin: &AnyState) -> Vec<AnyState>;

    /// For a route from one of those starts.
    fn around(&self, origin: &AnyState, route: &Route) -> FreeMoves;

    /// Whether a route is only another one, with other free moves or with some of them counted.
    fn is_padding(&self, origin: &AnyState, route: &Route) -> bool;

    /// Plays a solution. At an end where it has no free moves, any will do.
    fn play(&self, origin: &AnyState, text: Span<'_>) -> Result<Played>;
}

/// The free moves around a route.
#[derive(Clone, Debug)]
pub struct FreeMoves {
    /// The start as the user gave it.
    pub origin: AnyState,
    /// The names of those that lead from there to the route's start.
    pub before: Vec<String>,
    /// Of those that lead from the route's end to a goal.
    pub after: Vec<String>,
    /// That goal.
    pub end: AnyState,
}

/// Steps that cost nothing. A search takes the states before and after them for the same.
pub struct Walk {
    /// One for each step, as they are [spelt](Family::spell).
    pub letters: String,
    /// The state after them.
    pub end: AnyState,
}

/// What came of a solution with free moves.
pub struct Played {
    /// Without those.
    pub length: usize,
    /// Where it ends, unless that is a goal.
    pub missed_at: Option<AnyState>,
}

/// The choices of a [`Setup`](crate::Setup) that only some puzzles have.
#[derive(Clone, Copy, Debug, Default)]
pub struct Takes {
    /// It is a level of a collection.
    pub level: bool,
    /// It has constants to set.
    pub constants: bool,
    /// It is a graph.
    pub graph: bool,
}

/// A puzzle's graph with the facts that have been proved of it. They change how fast it is searched, and no answer.
pub struct Analysed {
    /// It must start only from states that the facts cover. The puzzle's own starts are among those.
    pub search: Box<dyn AnySearch>,
    /// Whether they cover a state.
    pub covers: Box<dyn Fn(&AnyState) -> bool + Send + Sync>,
    /// For people: a heading, and what was found under it.
    pub findings: Vec<(&'static str, String)>,
}

/// Looks at the states of an unsolvable puzzle.
pub trait Audit {
    /// Takes some more.
    fn see(&mut self, states: &[AnyState]);
    /// Whether no further state would change its findings.
    fn is_settled(&self) -> bool;
    /// What it has found about the moves that are `allowed`, if anything.
    fn findings(&self, allowed: &dyn Fn(u32) -> bool) -> Option<String>;
}

/// A puzzle in words.
#[derive(Clone, Debug)]
pub struct About {
    /// What it is.
    pub title: Message,
    /// What counts as one move, where there is a choice.
    pub metric: Option<&'static str>,
    /// The goal, or why there is none to solve for.
    pub goal: Result<Message>,
}

/// A goal, for those who do not read its notation.
#[derive(Clone, Debug)]
pub enum Aim {
    /// In words.
    Said(Message),
    /// Any of these will do.
    Drawn(Vec<Look>),
    /// Only [`About::goal`] describes it.
    Unsaid,
}

/// A number of states.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    /// How many.
    pub states: BigUint,
    /// If not, it is an upper bound.
    pub is_exact: bool,
}

impl Count {
    /// The nearest float; infinite past its range.
    pub fn approximate(&self) -> f64 {
        self.states.to_string().parse().unwrap_or(f64::INFINITY)
    }
}
