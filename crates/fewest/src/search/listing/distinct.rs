//! Tells which sequences are mere reorderings of others, or could be made shorter by one.

use foldhash::HashSet;

use crate::group::permutation::{Permutation, moved};
use crate::puzzle::definition::Puzzle;

/// For moves that are fixed permutations, which commute or merge in every state if at all.
pub(super) struct Relations {
    generators: Vec<Permutation>,
    all: HashSet<Permutation>,
}

impl Relations {
    pub fn of<P: Puzzle>(puzzle: &P) -> Option<Self> {
        let generators = puzzle.stickers().filter(|view| !view.has_guards())?.generators();
        Some(Self { all: generators.iter().cloned().collect(), generators })
    }

    fn commute(&self, first: usize, second: usize) -> bool {
        let (first, second) = (&self.generators[first], &self.generators[second]);
        first.iter().zip(second).all(|(&a, &b)| second[a as usize] == first[b as usize])
    }

    /// Whether one move, or none, does what the two do.
    fn merge(&self, first: usize, second: usize) -> bool {
        let both = moved(&self.generators[first], &self.generators[second]);
        both.is_sorted() || self.all.contains(&both)
    }

    /// Whether a sequence that is wanted stays so with one more move. Moves are given by their numbers.
    pub fn allow(&self, sequence: &[usize], last: usize) -> bool {
        // The moves that cannot be brought after `last`.
        let mut stuck = Vec::new();
        for &earlier in sequence.iter().rev() {
            let can_meet = stuck.iter().all(|&between| self.commute(earlier, between));
            if can_meet && self.merge(earlier, last) {
                return false;
            }
            if !can_meet || !self.commute(earlier, last) {
                stuck.push(earlier);
            } else if stuck.is_empty() && last < earlier {
                return false;
            }
        }
        true
    }
}

/// The same for any puzzle. Here two moves commute where both orders are legal and end alike.
///
/// `states` are those before each of `moves`, which are labels with their places in move order.
pub(super) fn allow_here<P: Puzzle<Move: PartialEq>>(
    puzzle: &P,
    states: &[P::State],
    moves: (&[P::Move], &[usize]),
    last: &P::Move,
    mut end: P::State,
) -> bool {
    for ((before, earlier), &place) in states.iter().zip(moves.0).zip(moves.1).rev() {
        let choices = moves_from(puzzle, before);
        if *before == end || choices.iter().any(|(_, next)| *next == end) {
            return false;
        }
        let Some((own_place, (_, between))) =
            choices.into_iter().enumerate().find(|(_, (label, _))| label == last)
        else {
            return true;
        };
        if !moves_from(puzzle, &between).iter().any(|(label, next)| label == earlier && *next == end) {
            return true;
        }
        if own_place < place {
            return false;
        }
        end = between;
    }
    true
}

pub(super) fn moves_from<P: Puzzle>(puzzle: &P, state: &P::State) -> Vec<(P::Move, P::State)> {
    let mut all = Vec::new();
    puzzle.moves(state, |label, next| all.push((label, next)));
    all
}
