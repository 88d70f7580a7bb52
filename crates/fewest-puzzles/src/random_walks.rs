//! Random walks from a puzzle's start.

use std::collections::VecDeque;

use crate::scramble::ScrambleDice;
use crate::{AnyPuzzle, AnyState};

/// Rules run on many states at once, so up to this many walks take their steps together,
const MOST_ABREAST: usize = 256;
/// as long as they have no more states than this. Of a longer walk, so many are made at a time.
const MOST_AHEAD: usize = 1 << 15;

/// The states of one walk after another. Every legal move is equally likely, and a walk that has none stays where it is.
pub struct RandomWalks<'a> {
    puzzle: &'a AnyPuzzle,
    start: AnyState,
    /// The walks that have not begun, the states in each, and how many of the last one's have been made.
    walks_left: usize,
    states_each: usize,
    made: usize,
    /// The last state that was made; or its row, if moves are made on those.
    last: AnyState,
    last_row: Vec<i32>,
    ahead: VecDeque<AnyState>,
    dice: ScrambleDice,
}

impl<'a> RandomWalks<'a> {
    /// There are `count` walks of `length` moves.
    pub fn new(puzzle: &'a AnyPuzzle, count: usize, length: usize, seed: u64) -> Self {
        let start = puzzle.search().start();
        Self {
            puzzle,
            walks_left: count,
            states_each: length + 1,
            made: 0,
            last: start.clone(),
            last_row: puzzle.values(&start),
            start,
            ahead: VecDeque::new(),
            dice: ScrambleDice::new(seed),
        }
    }

    /// Writes the next `rows`.
    pub fn fill(&mut self, rows: &mut [i32]) {
        let puzzle = self.puzzle;
        let rows = rows.chunks_exact_mut(self.last_row.len());
        let move_count = puzzle.move_count() as usize;
        let Some(view) = puzzle.on_rows().filter(|_| move_count > 0 && puzzle.search().has_all_moves())
        else {
            return rows.zip(self).for_each(|(row, state)| puzzle.write_values(&state, row));
        };
        let start = puzzle.values(&self.start);
        let mut before = &self.last_row[..];
        for row in rows {
            if self.made == 0 {
                row.copy_from_slice(&start);
            } else {
                view.write_after(self.dice.below(move_count) as u32, before, row);
            }
            self.made = if self.made + 1 == self.states_each { 0 } else { self.made + 1 };
            before = row;
        }
        self.last_row = before.to_vec();
    }

    /// Makes some whole walks, or a part of a long one.
    fn look_ahead(&mut self) {
        let mut states = vec![self.last.clone()];
        if self.made == 0 {
            let abreast = (MOST_AHEAD / self.states_each).clamp(1, MOST_ABREAST).min(self.walks_left);
            self.walks_left -= abreast;
            states = vec![self.start.clone(); abreast];
        }
        let steps = MOST_AHEAD.min(self.states_each - self.made);
        self.ahead.resize(states.len() * steps, self.start.clone());
        for step in 0..steps {
            if self.made + step > 0 {
                self.take_step(&mut states);
            }
            for (walk, state) in states.iter().enumerate() {
                self.ahead[walk * steps + step] = AnyState::from(state.words());
            }
        }
        self.made = (self.made + steps) % self.states_each;
        if let Some(last) = states.pop() {
            self.last = last;
        }
    }

    fn take_step(&mut self, states: &mut [AnyState]) {
        let mut counts = vec![0; states.len()];
        let mut words = Vec::new();
        let mut ends = vec![0];
        self.puzzle.search().successors(states, &mut |index, next| {
            counts[index] += 1;
            words.extend_from_slice(next);
            ends.push(words.len());
        });
        let mut first = 0;
        for (state, count) in states.iter_mut().zip(counts).filter(|&(_, count)| count > 0) {
            let chosen = first + self.dice.below(count);
            *state = AnyState::from(&words[ends[chosen]..ends[chosen + 1]]);
            first += count;
        }
    }
}

impl Iterator for RandomWalks<'_> {
    type Item = AnyState;

    fn next(&mut self) -> Option<AnyState> {
        if self.ahead.is_empty() {
            self.look_ahead();
        }
        self.ahead.pop_front()
    }
}
