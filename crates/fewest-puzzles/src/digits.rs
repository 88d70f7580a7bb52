//! States that are a row of small digits in one word, such as the peg of each disc. A puzzle that
//! holds its states so has their rank, packing and text for nothing.

use fewest::{BigUint, Packing, Rank};

use crate::text::{Error, Message, Result, Span, Vocabulary, folded, integer, is_digit, joined, message};

/// `len` digits below `base`, each in as few bits as hold it, the first lowest. They are written as
/// letters from `A`.
pub(crate) struct Digits {
    pub base: u32,
    pub len: u32,
    bits: u32,
    /// Every digit at 1.
    ones: u128,
    /// What a digit is called, and what it belongs to.
    nouns: [Message; 2],
}

pub(crate) fn letter(digit: u32) -> char {
    char::from(b'A' + digit as u8)
}

impl Digits {
    pub const MAX_BASE: u32 = 16;

    /// Reads the base and the length.
    pub fn read([base, len]: [Span<'_>; 2], nouns: [Message; 2]) -> Result<Self> {
        let [digit, owner] = &nouns;
        let base = integer(base, &message!("hanoi-number-of", noun = digit), 2..=Self::MAX_BASE)?;
        let bits = base.next_power_of_two().ilog2();
        let len = integer(len, &message!("hanoi-number-of", noun = owner), 1..=u128::BITS / bits)?;
        Ok(Self { base, len, bits, ones: (0..len).map(|at| 1 << (at * bits)).sum(), nouns })
    }

    /// The state in which every digit is `digit`.
    #[inline]
    pub fn all(&self, digit: u32) -> u128 {
        self.ones * u128::from(digit)
    }

    pub fn of(&self, state: u128) -> impl Iterator<Item = u32> {
        (0..self.len).map(move |at| (state >> (at * self.bits)) as u32 & ((1 << self.bits) - 1))
    }

    fn state_of(&self, digits: impl IntoIterator<Item = u32>) -> u128 {
        (0..).zip(digits).fold(0, |state, (at, digit)| state | u128::from(digit) << (at * self.bits))
    }

    /// For each value, the shift of the first digit that has it; past every digit's if none has.
    #[inline]
    pub fn first_shifts(&self, state: u128) -> [u32; Self::MAX_BASE as usize] {
        let high_bits = self.ones << (self.bits - 1);
        let mut shifts = [0; Self::MAX_BASE as usize];
        for (digit, shift) in (0..self.base).zip(&mut shifts) {
            // Taking one from every digit borrows first at the first that is zero.
            let difference = state ^ self.all(digit);
            let borrows = difference.wrapping_sub(self.ones) & !difference & high_bits;
            *shift = borrows.trailing_zeros() + 1 - self.bits;
        }
        shifts
    }

    /// `4 pegs and 10 discs`.
    pub fn states(&self) -> BigUint {
        BigUint::from(self.base).pow(self.len)
    }

    /// `None` if there are more states than ranks.
    pub fn ranking(&self) -> Option<&dyn Rank<u128>> {
        u64::from(self.base).checked_pow(self.len).and(Some(self))
    }

    pub fn vocabulary(&self) -> Vocabulary {
        Vocabulary::of_symbols(&joined((0..self.base).map(letter), ""))
    }

    /// Letters from `A`, or numbers from 1. `example` shows how in an error.
    pub fn read_state(&self, text: Span<'_>, example: &Message) -> Result<u128> {
        let [digit, owner] = &self.nouns;
        let text = self.vocabulary().skip_title(text);
        let mut given: Vec<_> = text.words().collect();
        let may_be_long = self.base >= 10 && text.contains(is_digit);
        if given.len() != self.len as usize && folded(&text).is_ascii() && !may_be_long {
            given = given.into_iter().flat_map(Span::characters).collect();
        }
        if given.len() != self.len as usize {
            let cause = message!("hanoi-wrong-count", digit, owner, count = self.len, found = given.len());
            return Err(Error::at(text, cause).help(message!("hanoi-name-each", owner, digit, example)));
        }
        let read = |word: Span<'_>| {
            let is_named = |&value: &u32| folded(&word).eq_ignore_ascii_case(&letter(value).to_string());
            match (0..self.base).find(is_named) {
                Some(value) => Ok(value),
                None => Ok(integer(word, &message!("hanoi-a-digit", digit), 1..=self.base)? - 1),
            }
        };
        Ok(self.state_of(given.into_iter().map(read).collect::<Result<Vec<_>>>()?))
    }

    pub fn write_state(&self, state: u128) -> String {
        self.of(state).map(letter).collect()
    }
}

impl Rank<u128> for Digits {
    fn ranks(&self) -> u64 {
        u64::from(self.base).pow(self.len)
    }

    fn rank(&self, &state: &u128) -> u64 {
        if self.base.is_power_of_two() {
            return state as u64;
        }
        let mut rest = state;
        let mut rank = 0;
        let mut weight = 1_u64;
        for _ in 0..self.len {
            rank += (rest as u64 & ((1 << self.bits) - 1)) * weight;
            rest >>= self.bits;
            weight = weight.wrapping_mul(self.base.into());
        }
        rank
    }

    fn unrank(&self, rank: u64) -> u128 {
        if self.base.is_power_of_two() {
            return rank.into();
        }
        let base = u64::from(self.base);
        let rests = std::iter::successors(Some(rank), |rest| Some(rest / base));
        self.state_of(rests.take(self.len as usize).map(|rest| (rest % base) as u32))
    }
}

impl Packing<u128> for Digits {
    fn width(&self) -> usize {
        (self.len * self.bits).div_ceil(u8::BITS) as usize
    }

    fn pack(&self, state: &u128, bytes: &mut [u8]) {
        bytes.copy_from_slice(&state.to_be_bytes()[size_of::<u128>() - bytes.len()..]);
    }

    fn unpack(&self, bytes: &[u8]) -> u128 {
        bytes.iter().fold(0, |state, &byte| state << u8::BITS | u128::from(byte))
    }
}
