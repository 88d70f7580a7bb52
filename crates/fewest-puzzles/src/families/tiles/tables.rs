//! The pattern databases of a sliding puzzle, for each of its goals.

use fewest::{Bound, BoundTables, Limit, Options, Tier};

use super::{Board, Tiles};
use crate::sliding::{self, Database};

impl<B: Board> BoundTables<B> for Tiles<B> {
    fn tiers(&self) -> Vec<Tier> {
        let goals = 1 + self.others.len() as u64;
        let for_all = |Tier { effort, bytes }| Tier { effort: effort * goals, bytes: bytes * goals };
        sliding::tiers(&self.frame.floor()).into_iter().map(for_all).collect()
    }

    fn build(&self, tier: usize, options: &Options) -> Result<Box<dyn Bound<B>>, Limit> {
        let frames = [&self.frame].into_iter().chain(self.others.iter().map(|(_, frame)| frame));
        let databases = frames.map(|frame| Database::build(&frame.floor(), tier, options));
        Ok(Box::new(ToAnyGoal(databases.collect::<Result<_, _>>()?)))
    }

    /// A group needs at least the steps of each of its tiles.
    fn dominates_own_bound(&self) -> bool {
        true
    }
}

/// The tables for each goal.
struct ToAnyGoal(Vec<Database>);

impl<B: Board> Bound<B> for ToAnyGoal {
    fn lower_bound(&self, board: &B) -> u32 {
        let moves = |database: &Database| match board.word() {
            Some(word) => database.moves_for_word(word),
            None => database.moves_for_tiles(|tiles| board.unpack(tiles)),
        };
        self.0.iter().map(moves).fold(u32::MAX, u32::min)
    }

    fn lower_bounds(&self, boards: &[B], bounds: &mut Vec<u32>) {
        if boards.first().and_then(B::word).is_none() {
            return bounds.extend(boards.iter().map(|board| self.lower_bound(board)));
        }
        let words: Vec<_> = boards.iter().map(|board| board.word().unwrap_or_default()).collect();
        let first = bounds.len();
        self.0[0].moves_for_words(&words, bounds);
        let mut to_other = Vec::new();
        for database in &self.0[1..] {
            database.moves_for_words(&words, &mut to_other);
            for (bound, other) in bounds[first..].iter_mut().zip(to_other.drain(..)) {
                *bound = other.min(*bound);
            }
        }
    }
}
