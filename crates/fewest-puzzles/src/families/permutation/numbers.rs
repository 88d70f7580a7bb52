//! A position as a row of numbers: each slot's piece, and then if pieces can turn, each slot's twist.

use foldhash::HashMap;

use super::coding::{Coding, Value};
use super::model::Model;
use crate::row::Row;

pub(super) struct Numbers {
    /// For each orbit, the number of each of its kinds. That is the piece's name, if all names are numbers.
    by_kind: Vec<Vec<i32>>,
    /// The other way.
    kinds: HashMap<(usize, i32), usize>,
    has_twists: bool,
}

impl Numbers {
    pub fn new(model: &Model, coding: &Coding) -> Self {
        let named: Vec<i32> = model
            .definition
            .label_names
            .iter()
            .map(|name| name.parse().ok())
            .collect::<Option<_>>()
            .unwrap_or_default();
        let number = |label: u16| *named.get(usize::from(label).wrapping_sub(1)).unwrap_or(&label.into());
        let by_kind: Vec<Vec<_>> = coding
            .orbits
            .iter()
            .map(|orbit| orbit.kinds.iter().map(|kind| number(kind.label)).collect())
            .collect();
        let numbered = (0..).zip(&by_kind).flat_map(|(orbit, numbers)| {
            (0..).zip(numbers).map(move |(kind, &number)| ((orbit, number), kind))
        });
        let kinds: HashMap<_, _> = numbered.collect();
        Self { has_twists: coding.orbits.iter().any(|orbit| orbit.stride > 1), kinds, by_kind }
    }

    /// Whether a row tells every two states apart.
    pub fn is_faithful(&self) -> bool {
        self.kinds.len() == self.by_kind.iter().map(Vec::len).sum::<usize>()
    }

    pub fn of<R: Row<Item: Value>>(&self, state: &R, coding: &Coding) -> Vec<i32> {
        if !self.is_faithful() {
            return Vec::new();
        }
        let slots = || {
            coding
                .orbit_of
                .iter()
                .zip(state.as_ref())
                .map(|(&orbit, &value)| (orbit, value.into(), coding.orbits[orbit].stride))
        };
        let pieces = slots().map(|(orbit, value, stride)| self.by_kind[orbit][value / stride]);
        let twists = slots().filter(|_| self.has_twists).map(|(_, value, stride)| (value % stride) as i32);
        pieces.chain(twists).collect()
    }

    pub fn state<R: Row<Item: Value>>(&self, numbers: &[i32], coding: &Coding) -> Option<R> {
        let slots = coding.orbit_of.len();
        let mut is_sound = self.is_faithful() && numbers.len() == slots * (1 + usize::from(self.has_twists));
        let value = |slot: usize| {
            let orbit = &coding.orbits[coding.orbit_of[slot]];
            let kind = *self.kinds.get(&(coding.orbit_of[slot], *numbers.get(slot)?))?;
            let twist = numbers.get(slots + slot).map_or(0, |&twist| twist as usize);
            (twist < orbit.kinds[kind].modulus.into()).then_some(kind * orbit.stride + twist)
        };
        let state = R::build(slots, |slot| {
            let value = if slot < slots { value(slot) } else { Some(0) };
            is_sound &= value.is_some();
            R::Item::from_usize(value.unwrap_or(0))
        });
        is_sound.then_some(state)
    }
}
