//! The Towers of Hanoi, with any number of pegs.

use fewest::{BigUint, Packing, Puzzle, Rank, Structure, Undo};

use crate::look::{Disc, Look};
use crate::text::Span;
use crate::text::Vocabulary;
use crate::text::two_numbers;
use crate::text::{counted, folded, integer, joined};
use crate::{About, AnyPuzzle, Count, Error, Family, Result, Setup, erase};

const MAX_PEGS: u32 = 16;

/// A state holds the peg of each disc in `bits` bits, the smallest disc lowest.
struct Hanoi {
    pegs: u32,
    discs: u32,
    bits: u32,
    /// The lowest bit of each disc.
    low_bits: u128,
    start: u128,
    goal: u128,
}

impl Hanoi {
    fn pegs_of(&self, mut state: u128) -> impl Iterator<Item = u32> {
        (0..self.discs).map(move |_| {
            let peg = state as u32 & ((1 << self.bits) - 1);
            state >>= self.bits;
            peg
        })
    }

    fn state_of(&self, pegs: impl Iterator<Item = u32>) -> u128 {
        (0..).zip(pegs).fold(0, |state, (disc, peg)| state | (peg as u128) << (disc * self.bits))
    }

    fn ranks(&self) -> Option<u64> {
        (self.pegs as u64).checked_pow(self.discs)
    }
}

fn peg_name(peg: u32) -> char {
    char::from(b'A' + peg as u8)
}

impl Puzzle for Hanoi {
    type State = u128;
    type Move = u32;

    fn starts(&self) -> Vec<u128> {
        vec![self.start]
    }

    #[inline]
    fn moves(&self, &state: &u128, mut visit: impl FnMut(u32, u128)) {
        // For each peg, the shift of its smallest disc: the lowest field that equals the peg.
        let (mut tops, high_bits) = ([0; MAX_PEGS as usize], self.low_bits << (self.bits - 1));
        for (peg, top) in (0..self.pegs).zip(&mut tops) {
            let difference = state ^ (self.low_bits * peg as u128);
            *top = (difference.wrapping_sub(self.low_bits) & !difference & high_bits).trailing_zeros() + 1
                - self.bits;
        }
        for (from, &shift) in (0..self.pegs).zip(&tops) {
            for (to, &under) in (0..self.pegs).zip(&tops) {
                if shift < under {
                    let id = from * (self.pegs - 1) + to - u32::from(to > from);
                    visit(id, state ^ ((from ^ to) as u128) << shift);
                }
            }
        }
    }

    fn is_goal(&self, state: &u128) -> bool {
        *state == self.goal
    }

    fn goals(&self) -> Option<Vec<u128>> {
        Some(vec![self.goal])
    }

    fn undo(&self) -> Undo {
        Undo::ByMove
    }

    fn size(&self) -> Option<f64> {
        Some((self.pegs as f64).powi(self.discs as i32))
    }

    fn structure(&self) -> Structure<'_, u128> {
        if self.ranks().is_some() { Structure::Ranked(self) } else { Structure::Plain }
    }
}

impl Rank<u128> for Hanoi {
    fn ranks(&self) -> u64 {
        self.ranks().unwrap_or(u64::MAX)
    }

    fn rank(&self, &state: &u128) -> u64 {
        if self.pegs.is_power_of_two() {
            return state as u64;
        }
        let digits = self.pegs_of(state).map(u64::from);
        digits
            .fold((0, 1_u64), |(rank, weight), peg| {
                (rank + peg * weight, weight.wrapping_mul(self.pegs as u64))
            })
            .0
    }

    fn unrank(&self, rank: u64) -> u128 {
        if self.pegs.is_power_of_two() {
            return rank as u128;
        }
        let rests = std::iter::successors(Some(rank), |rest| Some(rest / self.pegs as u64));
        self.state_of(rests.take(self.discs as usize).map(|rest| (rest % self.pegs as u64) as u32))
    }
}

impl Packing<u128> for Hanoi {
    fn width(&self) -> usize {
        (self.discs * self.bits).div_ceil(8) as usize
    }

    fn pack(&self, state: &u128, bytes: &mut [u8]) {
        bytes.copy_from_slice(&state.to_be_bytes()[16 - bytes.len()..]);
    }

    fn unpack(&self, bytes: &[u8]) -> u128 {
        bytes.iter().fold(0, |state, &byte| state << 8 | byte as u128)
    }
}

impl Family for Hanoi {
    fn about(&self) -> About {
        let title =
            format!("Towers of Hanoi, {} and {}", counted(self.pegs, "peg"), counted(self.discs, "disc"));
        About { title, metric: None, goal: Ok(self.write_state(&self.goal)) }
    }

    fn move_count(&self) -> u32 {
        self.pegs * (self.pegs - 1)
    }

    fn move_name(&self, id: u32) -> String {
        let (from, other) = (id / (self.pegs - 1), id % (self.pegs - 1));
        format!("{}-{}", peg_name(from), peg_name(other + u32::from(other >= from)))
    }

    fn vocabulary(&self) -> Vocabulary {
        Vocabulary::of_symbols(&joined((0..self.pegs).map(peg_name), ""))
    }

    /// The peg of each disc, smallest first: letters from `A`, or numbers from 1.
    fn read_state(&self, text: Span<'_>) -> Result<u128> {
        let text = self.vocabulary().skip_title(text);
        let mut given: Vec<_> = text.words().collect();
        let may_be_long = self.pegs >= 10 && text.contains(crate::text::is_digit);
        if given.len() != self.discs as usize && folded(&text).is_ascii() && !may_be_long {
            given = given.into_iter().flat_map(Span::characters).collect();
        }
        if given.len() != self.discs as usize {
            let cause =
                format!("expected a peg for each of {}, found {}", counted(self.discs, "disc"), given.len());
            return Err(
                Error::at(text, cause).help("name each disc's peg, smallest disc first, as in `AABC`")
            );
        }
        let peg = |word: Span<'_>| match (0..self.pegs)
            .find(|&peg| folded(&word).eq_ignore_ascii_case(&peg_name(peg).to_string()))
        {
            Some(peg) => Ok(peg),
            None => integer(word, "a peg", 1..=self.pegs).map(|peg| peg - 1),
        };
        Ok(self.state_of(given.into_iter().map(peg).collect::<Result<Vec<_>>>()?.into_iter()))
    }

    fn write_state(&self, &state: &u128) -> String {
        joined(self.pegs_of(state).map(peg_name), "")
    }

    fn look(&self, &state: &u128) -> Look {
        let mut stacks = vec![Vec::new(); self.pegs as usize];
        for (size, peg) in (1..).zip(self.pegs_of(state)) {
            stacks[peg as usize].insert(0, Disc { size, is_flipped: false });
        }
        Look::Stacks { stacks }
    }

    fn count(&self) -> Option<Count> {
        Some(Count { states: BigUint::from(self.pegs).pow(self.discs), is_exact: self.pegs > 2 })
    }
}

pub(crate) fn load(parameters: Span<'_>, setup: &Setup<'_>) -> Result<Box<dyn AnyPuzzle>> {
    let [pegs, discs] = two_numbers(parameters, "hanoi:4,10")?;
    let pegs = integer(pegs, "the number of pegs", 2..=MAX_PEGS)?;
    let bits = pegs.next_power_of_two().ilog2();
    let discs = integer(discs, "the number of discs", 1..=u128::BITS / bits)?;
    let mut hanoi = Hanoi { pegs, discs, bits, low_bits: 0, start: 0, goal: 0 };
    hanoi.low_bits = hanoi.state_of((0..discs).map(|_| 1));
    hanoi.start = setup.read_start(|text| hanoi.read_state(text))?.unwrap_or(0);
    let on_last_peg = hanoi.state_of((0..discs).map(|_| pegs - 1));
    hanoi.goal = setup.read_goal(|text| hanoi.read_state(text))?.unwrap_or(on_last_peg);
    erase(hanoi, setup.moves)
}
