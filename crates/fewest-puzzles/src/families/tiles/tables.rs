//! The pattern databases of a sliding puzzle, for each of its goals.

use fewest::{Bound, BoundTables, Limit, Options, Tier};

use super::frame::Frame;
use super::{Board, Tiles, parity};
use crate::sliding::{self, Database};

impl<B: Board> BoundTables<B> for Tiles<B> {
    fn tiers(&self) -> Vec<Tier> {
        let goals = 1 + self.others.len() as u64;
        // With n goals, both the tables and each state take n times as long, so the effort stays that of one.
        let for_all = |tier: Tier| Tier { bytes: tier.bytes * goals, ..tier };
        sliding::tiers(&self.frame.floor()).into_iter().map(for_all).collect()
    }

    fn build(&self, tier: usize, options: &Options) -> Result<Box<dyn Bound<B>>, Limit> {
        let mut by_parity = [ToAnyGoal::default(), ToAnyGoal::default()];
        for (frame, parity) in self.frames_and_parities() {
            let database = Database::build(&frame.floor(), tier, options)?;
            by_parity[usize::from(parity)].0.push(database);
        }
        Ok(match by_parity {
            [only, none] | [none, only] if none.0.is_empty() => Box::new(only),
            _ => Box::new(ToOwnParity { by_parity, frame: self.frame.clone() }),
        })
    }

    /// A group needs at least the steps of each of its tiles.
    fn dominates_own_bound(&self) -> bool {
        true
    }
}

/// For goals of both parities. One that is out of reach may look near, and would then hide the distance of the others.
struct ToOwnParity {
    by_parity: [ToAnyGoal; 2],
    frame: Frame,
}

impl<B: Board> Bound<B> for ToOwnParity {
    fn lower_bound(&self, board: &B) -> u32 {
        self.by_parity[usize::from(parity(board, &self.frame))].lower_bound(board)
    }

    fn lower_bounds(&self, boards: &[B], bounds: &mut Vec<u32>) {
        let mut rest = boards;
        while let Some(first) = rest.first() {
            let own = parity(first, &self.frame);
            let alike = rest.iter().take_while(|&board| parity(board, &self.frame) == own).count();
            self.by_parity[usize::from(own)].lower_bounds(&rest[..alike], bounds);
            rest = &rest[alike..];
        }
    }
}

/// The tables for each of some goals.
#[derive(Default)]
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

#[cfg(test)]
mod tests {
    use fewest::Puzzle;

    use super::super::{Large, Small};
    use super::*;

    fn check<B: Board>() {
        let near = [2, 1, 3, 4, 5, 6, 7, 8, 0];
        let far = [8, 6, 7, 2, 5, 4, 3, 0, 1];
        let solved = [1, 2, 3, 4, 5, 6, 7, 8, 0];
        let alone = Tiles::<B>::new(3, 3, &solved, &far);
        let both = Tiles::<B>::new(3, 3, &solved, &near).with_more_goals(&[far.to_vec()]);
        let [tables_alone, tables_both] =
            [&alone, &both].map(|tiles| tiles.build(0, &Options::default()).unwrap());
        let (start, other) = (both.board(&solved), both.board(&near));
        let expected = tables_alone.lower_bound(&alone.board(&solved));
        let mut bounds = Vec::new();
        tables_both.lower_bounds(&[start, other, start], &mut bounds);
        assert!(expected > 20);
        assert_eq!(bounds, [expected, 0, expected]);
        assert_eq!(both.lower_bound(&start), alone.lower_bound(&alone.board(&solved)));
    }

    #[test]
    fn a_goal_of_the_other_parity_does_not_weaken_the_bound() {
        check::<Small>();
        check::<Large<36>>();
    }
}
