use crate::text::joined;

/// A rearrangement: slot `i` receives the piece from `sources[i]`, twisted by `twists[i]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Transform {
    pub sources: Vec<u16>,
    pub twists: Vec<u8>,
}

/// Methods take `moduli`, the number of orientations in each slot.
impl Transform {
    pub fn identity(slots: usize) -> Self {
        Self::from_fn(slots, |slot| slot)
    }

    pub fn from_fn(slots: usize, source: impl Fn(usize) -> usize) -> Self {
        Self { sources: (0..slots).map(|slot| source(slot) as u16).collect(), twists: vec![0; slots] }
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
        Self { sources, twists }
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
            (square, left) = (square.then(&square, moduli), left / 2);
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
