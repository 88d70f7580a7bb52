//! What a move does to the slots.

use crate::arithmetic::{gcd, is_odd};
use crate::text::joined;

/// A rearrangement: slot `i` receives the piece from `sources[i]`, twisted by `twists[i]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Transform {
    pub sources: Vec<u16>,
    pub twists: Vec<u8>,
    /// Slots, in order, whose pieces turn where they are though nothing shows it. To a `Block`,
    /// such a piece has moved.
    pub unseen_turns: Vec<u16>,
}

/// Methods take `moduli`, the number of orientations in each slot.
impl Transform {
    pub fn identity(slots: usize) -> Self {
        Self::from_fn(slots, |slot| slot)
    }

    pub fn from_fn(slots: usize, source: impl Fn(usize) -> usize) -> Self {
        Self {
            sources: (0..slots).map(|slot| source(slot) as u16).collect(),
            twists: vec![0; slots],
            unseen_turns: Vec::new(),
        }
    }

    /// Sends the piece in each slot of `cycle` to the next.
    pub fn add_cycle(&mut self, cycle: &[usize]) {
        for (&from, &to) in cycle.iter().zip(cycle.iter().cycle().skip(1)) {
            self.sources[to] = from as u16;
        }
    }

    pub fn changes(&self, slot: usize) -> bool {
        self.sources[slot] as usize != slot || self.twists[slot] != 0
    }

    /// The slots whose pieces a `Block` counts as moved.
    pub fn disturbed(&self) -> impl Iterator<Item = usize> {
        let is_turned = |slot: usize| self.unseen_turns.binary_search(&(slot as u16)).is_ok();
        (0..self.sources.len()).filter(move |&slot| self.changes(slot) || is_turned(slot))
    }

    /// The slots of the cycle that `first` is in.
    pub fn cycle_of(&self, first: usize) -> impl Iterator<Item = usize> {
        let source = move |&slot: &usize| Some(self.sources[slot] as usize).filter(|&source| source != first);
        std::iter::successors(Some(first), source)
    }

    /// How often it must be repeated to change nothing; at most `u32::MAX`.
    pub fn order(&self, moduli: &[u8]) -> u32 {
        let mut order = 1_u32;
        let mut is_met = vec![false; self.sources.len()];
        for first in 0..self.sources.len() {
            if is_met[first] {
                continue;
            }
            let (mut length, mut twist) = (0, 0);
            for slot in self.cycle_of(first) {
                is_met[slot] = true;
                length += 1;
                twist += u32::from(self.twists[slot]);
            }
            let modulus = u32::from(moduli[first]);
            let period = length * (modulus / gcd(twist, modulus));
            order = order.saturating_mul(period / gcd(order, period));
        }
        order
    }

    /// The same on stickers, of which each slot has as many in a row as its modulus. Twists that a
    /// smaller modulus than the slot's own does not show are dropped.
    pub fn on_stickers(&self, moduli: &[u8]) -> Vec<u16> {
        let mut firsts = vec![0];
        for &modulus in moduli {
            firsts.push(firsts[firsts.len() - 1] + u16::from(modulus));
        }
        let mut sources = Vec::new();
        for ((&from, &twist), &modulus) in self.sources.iter().zip(&self.twists).zip(moduli) {
            let sides = u16::from(modulus);
            sources.extend((0..sides).map(|side| firsts[from as usize] + (side + u16::from(twist)) % sides));
        }
        sources
    }

    /// Writes the row that it makes of another, which has each slot's piece and then perhaps each slot's twist.
    #[inline]
    pub fn move_row(&self, moduli: &[u8], before: &[i32], after: &mut [i32]) {
        let (pieces_before, twists_before) = before.split_at(self.sources.len());
        let (pieces, twists) = after.split_at_mut(self.sources.len());
        for (piece, &from) in pieces.iter_mut().zip(&self.sources) {
            *piece = pieces_before[from as usize];
        }
        for (slot, twist) in twists.iter_mut().enumerate() {
            let sum = twists_before[self.sources[slot] as usize] + i32::from(self.twists[slot]);
            let modulus = i32::from(moduli[slot]);
            *twist = if sum < modulus { sum } else { sum - modulus };
        }
    }

    /// Whether it is an odd number of swaps among these sorted slots, which it keeps to themselves.
    pub fn is_odd_on(&self, slots: &[usize]) -> bool {
        let place_of_source =
            |&slot: &usize| slots.partition_point(|&other| other < self.sources[slot] as usize);
        is_odd(slots.iter().map(place_of_source).collect())
    }

    pub fn is_identity(&self) -> bool {
        !(0..self.sources.len()).any(|slot| self.changes(slot))
    }

    pub fn then(&self, next: &Self, moduli: &[u8]) -> Self {
        let steps = next.sources.iter().zip(&next.twists).zip(moduli).map(|((&from, &twist), &modulus)| {
            (
                self.sources[from as usize],
                ((self.twists[from as usize] as u16 + twist as u16) % modulus as u16) as u8,
            )
        });
        let (sources, twists) = steps.unzip();
        let mut unseen_turns = [&self.unseen_turns[..], &next.unseen_turns].concat();
        unseen_turns.sort_unstable();
        unseen_turns.dedup();
        Self { sources, twists, unseen_turns }
    }

    pub fn inverse(&self, moduli: &[u8]) -> Self {
        let mut inverse = self.clone();
        for (slot, &from) in self.sources.iter().enumerate() {
            inverse.sources[from as usize] = slot as u16;
            inverse.twists[from as usize] = (moduli[slot] - self.twists[slot]) % moduli[slot];
        }
        inverse
    }

    pub fn power(&self, exponent: i32, moduli: &[u8]) -> Self {
        let mut square = if exponent < 0 { self.inverse(moduli) } else { self.clone() };
        let (mut result, mut left) = (Self::identity(moduli.len()), exponent.unsigned_abs());
        while left > 0 {
            if left % 2 == 1 {
                result = result.then(&square, moduli);
            }
            left /= 2;
            if left > 0 {
                square = square.then(&square, moduli);
            }
        }
        result
    }

    /// The cycles among `slots`, counted from 1; `+n` is the twist that a piece gains on arriving.
    pub fn cycles(&self, slots: std::ops::Range<usize>) -> String {
        let mut targets = vec![0; self.sources.len()];
        self.sources.iter().enumerate().for_each(|(slot, &from)| targets[from as usize] = slot);
        let (mut is_written, mut text) = (vec![false; targets.len()], String::new());
        for first in slots.clone().filter(|&slot| self.changes(slot)) {
            let cycle = std::iter::successors(Some(first), |&slot| Some(targets[slot]));
            let unwritten = cycle.take_while(|&slot| !std::mem::replace(&mut is_written[slot], true));
            let members = unwritten.map(|slot| match self.twists[slot] {
                0 => (slot - slots.start + 1).to_string(),
                twist => format!("{}+{twist}", slot - slots.start + 1),
            });
            let members = joined(members, " ");
            if !members.is_empty() {
                text.extend(["(", &members, ")"]);
            }
        }
        text
    }
}
