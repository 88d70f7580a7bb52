//! The Towers of Hanoi, with any number of pegs. A state is the peg of each disc, smallest first.

use fewest::{Packing, Puzzle, Rank, Undo};
use fewest_packed::{AnyState, Packable};

use crate::arithmetic::{numbered_pair, pair_number};
use crate::digits::{Digits, letter};
use crate::look::Look;
use crate::text::{Message, Span, Vocabulary, joined, message, two_numbers};
use crate::{About, AnyPuzzle, Count, Family, Result, Setup, erase};

struct Hanoi {
    discs: Digits,
    start: u128,
    goals: Vec<u128>,
}

impl Puzzle for Hanoi {
    type State = u128;
    type Move = u32;

    fn starts(&self) -> Vec<u128> {
        vec![self.start]
    }

    #[inline]
    fn moves(&self, &state: &u128, mut visit: impl FnMut(u32, u128)) {
        let pegs = self.discs.base;
        // Where each peg's smallest disc is in the state: the lower, the smaller.
        let tops = self.discs.first_shifts(state);
        for (from, &top) in (0..pegs).zip(&tops) {
            for (to, _) in (0..pegs).zip(&tops).filter(|&(_, &under)| top < under) {
                visit(pair_number(from, to, pegs), state ^ u128::from(from ^ to) << top);
            }
        }
    }

    fn is_goal(&self, state: &u128) -> bool {
        self.goals.contains(state)
    }

    fn goals(&self) -> Option<Vec<u128>> {
        Some(self.goals.clone())
    }

    fn undo(&self) -> Undo {
        Undo::ByMove
    }

    fn ranking(&self) -> Option<&dyn Rank<u128>> {
        self.discs.ranking()
    }

    fn packing(&self) -> Option<&dyn Packing<u128>> {
        Some(&self.discs)
    }
}

impl Packable for Hanoi {}

impl Family for Hanoi {
    fn about(&self) -> About {
        let title = message!("title-hanoi", pegs = self.discs.base, discs = self.discs.len);
        About {
            title,
            metric: None,
            goal: Ok(Message::verbatim(joined(
                self.goals.iter().map(|&goal| self.discs.write_state(goal)),
                ", or ",
            ))),
        }
    }

    fn move_count(&self) -> u32 {
        self.discs.base * (self.discs.base - 1)
    }

    fn move_name(&self, id: u32) -> String {
        joined(numbered_pair(id, self.discs.base).map(letter), "-")
    }

    fn vocabulary(&self) -> Vocabulary {
        self.discs.vocabulary()
    }

    fn read_state(&self, text: Span<'_>) -> Result<AnyState> {
        self.discs.read_state(text, &message!("hanoi-example")).map(|state| AnyState::new(&state))
    }

    fn write_state(&self, state: &AnyState) -> String {
        self.discs.write_state(state.get())
    }

    fn look(&self, state: &AnyState) -> Look {
        Look::pegs(self.discs.base, self.discs.of(state.get()))
    }

    fn count_with_all_moves(&self) -> Option<Count> {
        Some(Count { states: self.discs.states(), is_exact: self.discs.base > 2 })
    }
}

pub(crate) fn load(parameters: Span<'_>, setup: &Setup<'_>) -> Result<AnyPuzzle> {
    let discs = Digits::read(
        two_numbers(parameters, "hanoi:4,10")?,
        [message!("hanoi-peg"), message!("hanoi-disc")],
    )?;
    let mut hanoi = Hanoi { start: discs.all(0), goals: vec![discs.all(discs.base - 1)], discs };
    hanoi.start =
        setup.read_start(|text| hanoi.read_state(text).map(|state| state.get()))?.unwrap_or(hanoi.start);
    hanoi.goals =
        setup.read_goals(|text| hanoi.read_state(text).map(|state| state.get()))?.unwrap_or(hanoi.goals);
    erase(hanoi, setup.moves)
}
