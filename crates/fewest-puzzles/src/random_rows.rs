//! Random states as rows of numbers, a part at a time.

use crate::AnyPuzzle;
use crate::scramble::ScrambleDice;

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
            self.puzzle.write_values(&state, row);
        }
    }
}
