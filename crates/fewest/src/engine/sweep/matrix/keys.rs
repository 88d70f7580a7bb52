//! Exact numbers for what some slots hold.

use std::ops::Range;

use crate::group::permutation::Colour;
use crate::group::regrouped::Regrouped;

/// Points and colours are held in bytes.
pub(super) const MOST_POINTS: usize = 256;

pub(super) type SlotKey = u128;

/// A table with a place for every byte, so that looking one up needs no check.
pub(super) type ByteMap<T = u8> = [T; MOST_POINTS];

pub(super) fn byte_map(numbers: &[u16]) -> ByteMap {
    std::array::from_fn(|at| numbers.get(at).map_or(0, |&number| number as u8))
}

/// A key is a number with a digit for each slot.
pub(super) struct Keys {
    /// The first point of each slot that has a digit.
    pub slots: Vec<u8>,
    /// For each of those, what each colour adds.
    terms: Vec<ByteMap<SlotKey>>,
}

impl Keys {
    /// For the slots that `includes` their first point. Colours of one `look` count as equal, and those
    /// with none never occur. `None` if the keys would be too long.
    pub fn new(
        puzzle: &Regrouped,
        includes: impl Fn(usize) -> bool,
        look: impl Fn(usize) -> Option<Colour>,
    ) -> Option<Self> {
        let mut keys = Self { slots: Vec::new(), terms: Vec::new() };
        let mut unit: SlotKey = 1;
        for orbit in &puzzle.orbits {
            let (digits, radix) = digits(orbit.colours.clone(), &look);
            for slot in orbit.slots().filter(|&slot| radix > 1 && includes(slot)) {
                let next_unit = unit.checked_mul(radix)?;
                keys.slots.push(slot as u8);
                keys.terms.push(digits.map(|digit| unit * SlotKey::from(digit)));
                unit = next_unit;
            }
        }
        Some(keys)
    }

    /// The key of the slots that take the colours at `sources`.
    #[inline]
    pub fn of(&self, sources: &[u8], colour: impl Fn(u8) -> u8) -> SlotKey {
        self.terms.iter().zip(sources).map(|(terms, &source)| terms[colour(source) as usize]).sum()
    }
}

/// A digit for each of these colours, and how many there are.
fn digits(colours: Range<usize>, look: impl Fn(usize) -> Option<Colour>) -> (ByteMap, SlotKey) {
    let mut looks: Vec<_> = colours.clone().filter_map(&look).collect();
    looks.sort_unstable();
    looks.dedup();
    let mut digits = [0; MOST_POINTS];
    for colour in colours {
        digits[colour] = looks.partition_point(|&other| Some(other) < look(colour)) as u8;
    }
    (digits, looks.len() as SlotKey)
}
