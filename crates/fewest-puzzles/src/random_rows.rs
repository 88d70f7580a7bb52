//! Random states and random walks as rows of numbers, a part at a time.

use crate::scramble::ScrambleDice;
use crate::{AnyPuzzle, AnyState};

/// If so many random moves in a row are illegal, the legal ones are listed.
const MOST_GUESSES: usize = 2;

/// The states that [`scramble::draw`](crate::scramble::draw) gives when no distance is asked for.
pub struct RandomRows<'a> {
    puzzle: &'a AnyPuzzle,
    width: usize,
    dice: ScrambleDice,
}

impl<'a> RandomRows<'a> {
    /// `None` if the puzzle has no rows, or its states can be drawn only by a search.
    pub fn new(puzzle: &'a AnyPuzzle, seed: u64) -> Option<Self> {
        let mut dice = ScrambleDice::new(seed);
        // A scramble throws its first state away too.
        let width = puzzle.values(&puzzle.random_state(&mut |count| dice.below(count))?).len();
        (width > 0 && puzzle.search().has_all_moves()).then_some(Self { puzzle, width, dice })
    }

    /// Writes the next `rows`.
    pub fn fill(&mut self, rows: &mut [i32]) {
        let below = &mut |count| self.dice.below(count);
        if self.puzzle.on_rows().is_some_and(|view| view.write_random(below, rows)) {
            return;
        }
        for row in rows.chunks_exact_mut(self.width) {
            let state = self.puzzle.random_state(below).expect("it could draw one");
            row.copy_from_slice(&self.puzzle.values(&state));
        }
    }
}

/// The states of one walk after another, each from the start. Every legal move is equally likely, and a walk that has
/// none stays where it is.
pub struct RandomWalks<'a> {
    puzzle: &'a AnyPuzzle,
    start: AnyState,
    /// The moves in a walk, and the place of the next state in its walk.
    length: usize,
    step: usize,
    /// Whichever is being asked for: the last state, or its row.
    state: AnyState,
    row: Vec<i32>,
    dice: ScrambleDice,
}

impl<'a> RandomWalks<'a> {
    /// Each has `length` moves.
    pub fn new(puzzle: &'a AnyPuzzle, length: usize, seed: u64) -> Self {
        let start = puzzle.search().start();
        let row = puzzle.values(&start);
        Self { puzzle, state: start.clone(), start, length, step: 0, row, dice: ScrambleDice::new(seed) }
    }

    /// Goes on to the next state, and says whether that begins a walk.
    fn begins_walk(&mut self) -> bool {
        let is_first = self.step == 0;
        self.step = if self.step == self.length { 0 } else { self.step + 1 };
        is_first
    }

    /// For a puzzle that has no rows.
    pub fn next_state(&mut self) -> &AnyState {
        if self.begins_walk() {
            self.state = self.start.clone();
        } else if let Some(next) = self.random_successor() {
            self.state = next;
        }
        &self.state
    }

    fn random_successor(&mut self) -> Option<AnyState> {
        let search = self.puzzle.search();
        let move_count = self.puzzle.move_count() as usize;
        for _ in 0..MOST_GUESSES.min(move_count) {
            if let (next, 1) = search.play(&self.state, &[self.dice.below(move_count) as u32]) {
                return Some(next);
            }
        }
        let mut moves = search.moves(&self.state);
        (!moves.is_empty()).then(|| moves.swap_remove(self.dice.below(moves.len())).1)
    }

    /// Writes the next `rows`.
    pub fn fill(&mut self, rows: &mut [i32]) {
        let puzzle = self.puzzle;
        let rows = rows.chunks_exact_mut(self.row.len());
        let move_count = puzzle.move_count() as usize;
        let Some(view) = puzzle.on_rows().filter(|_| move_count > 0 && puzzle.search().has_all_moves())
        else {
            return rows.for_each(|row| row.copy_from_slice(&puzzle.values(self.next_state())));
        };
        let start = puzzle.values(&self.start);
        let last = std::mem::take(&mut self.row);
        let mut before = &last[..];
        for row in rows {
            if self.begins_walk() {
                row.copy_from_slice(&start);
            } else {
                view.write_after(self.dice.below(move_count) as u32, before, row);
            }
            before = row;
        }
        self.row = before.to_vec();
    }
}
