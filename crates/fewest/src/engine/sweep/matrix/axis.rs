//! The rows of a matrix, or its columns: what some slots of the start's pattern can hold.

use std::sync::Arc;

use foldhash::HashMap;

use super::cosets::CosetTable;
use super::keys::{Keys, SlotKey};
use super::point_map::PointMap;
use super::split::Split;
use crate::group::permutation::Colour;
use crate::group::regrouped::Regrouped;
use crate::runtime::budget::{Budget, Lease};
use crate::runtime::limit::Limit;

/// Values are numbered in 16 bits.
pub(super) const MOST_VALUES: usize = u16::MAX as usize;
/// A hash map's memory for each entry, when it has just grown.
const INDEX_BYTES: usize = 3 * size_of::<(SlotKey, u32)>();

pub(super) struct Axis {
    keys: Keys,
    points: usize,
    /// For each value, the start with that value in the axis's slots.
    values: Vec<u8>,
    numbers: HashMap<SlotKey, u16>,
    /// The different things that arrows do to it: a symmetry's number, and the source of each slot.
    actions: Vec<u8>,
    /// The number of each arrow's action.
    pub action_of: Vec<u32>,
    /// An arrow for each action.
    pub examples: Vec<usize>,
    lease: Lease,
}

impl Axis {
    /// With only the start's value. `None` if values are too long to number.
    pub fn new(
        puzzle: &Regrouped,
        split: &Split,
        axis: usize,
        cosets: &CosetTable,
        budget: &Arc<Budget>,
    ) -> Result<Option<Self>, Limit> {
        let is_own = |colour: usize| split.axes[colour] == Some(axis);
        let look = |colour: usize| is_own(colour).then_some(colour as Colour);
        let Some(keys) = Keys::new(puzzle, |slot| is_own(puzzle.start[slot] as usize), look) else {
            return Ok(None);
        };
        let values: Vec<_> = puzzle.start.iter().map(|&colour| colour as u8).collect();
        let numbers = HashMap::from_iter([(keys.of(&keys.slots, |point| values[point as usize]), 0)]);
        let mut axis = Self {
            keys,
            points: values.len(),
            values,
            numbers,
            actions: Vec::new(),
            action_of: Vec::new(),
            examples: Vec::new(),
            lease: Lease::new(budget),
        };
        axis.list_actions(cosets)?;
        Ok(Some(axis))
    }

    fn list_actions(&mut self, cosets: &CosetTable) -> Result<(), Limit> {
        let mut index_lease = Lease::new(&self.lease.budget);
        let mut numbers: HashMap<Vec<u8>, u32> = HashMap::default();
        let mut action = Vec::new();
        self.lease.reserve(&mut self.action_of, cosets.arrows.len())?;
        for (number, arrow) in cosets.arrows.iter().enumerate() {
            action.clear();
            action.push(arrow.symmetry);
            let round_trip = cosets.round_trip(number);
            action.extend(self.keys.slots.iter().map(|&slot| round_trip.image(slot)));
            if let Some(&known) = numbers.get(&action) {
                self.action_of.push(known);
                continue;
            }
            self.lease.budget.check()?;
            index_lease.grow((INDEX_BYTES + action.len()) as u64)?;
            self.lease.reserve(&mut self.actions, action.len())?;
            self.actions.extend_from_slice(&action);
            self.action_of.push(numbers.len() as u32);
            self.lease.push(&mut self.examples, number)?;
            numbers.insert(action.clone(), numbers.len() as u32);
        }
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    pub fn actions(&self) -> usize {
        self.examples.len()
    }

    /// The first point of each slot that it knows.
    pub fn slots(&self) -> &[u8] {
        &self.keys.slots
    }

    pub fn value(&self, value: usize) -> &[u8] {
        &self.values[value * self.points..][..self.points]
    }

    /// The symmetry's number and the sources.
    fn action(&self, action: u32) -> (usize, &[u8]) {
        let width = 1 + self.keys.slots.len();
        let action = &self.actions[action as usize * width..][..width];
        (action[0] as usize, &action[1..])
    }

    #[inline]
    fn key_before(&self, value: usize, action: u32, cosets: &CosetTable) -> SlotKey {
        let (symmetry, sources) = self.action(action);
        let (colours, value) = (&cosets.views[symmetry].colours, self.value(value));
        self.keys.of(sources, |point| colours[value[point as usize] as usize])
    }

    /// The value that an action takes to this one, if it is listed.
    #[inline]
    pub fn before(&self, value: usize, action: u32, cosets: &CosetTable) -> Option<usize> {
        self.numbers.get(&self.key_before(value, action, cosets)).map(|&number| number as usize)
    }

    /// [`before`](Self::before), which lists the value if need be. `None` if there are too many.
    pub fn list_before(
        &mut self,
        value: usize,
        action: u32,
        cosets: &CosetTable,
        puzzle: &Regrouped,
    ) -> Result<Option<usize>, Limit> {
        let key = self.key_before(value, action, cosets);
        if let Some(&number) = self.numbers.get(&key) {
            return Ok(Some(number as usize));
        }
        let number = self.len();
        if number == MOST_VALUES {
            return Ok(None);
        }
        let mut new = self.value(0).to_vec();
        let (symmetry, sources) = self.action(action);
        for (&slot, &source) in self.keys.slots.iter().zip(sources) {
            let first = cosets.views[symmetry].colours[self.value(value)[source as usize] as usize];
            for (shown, &colour) in new[slot as usize..].iter_mut().zip(puzzle.sides(first.into())) {
                *shown = colour as u8;
            }
        }
        self.lease.grow(INDEX_BYTES as u64)?;
        self.lease.reserve(&mut self.values, new.len())?;
        self.values.extend(new);
        self.numbers.insert(key, number as u16);
        Ok(Some(number))
    }

    /// Writes a value into a state of the start's pattern.
    pub fn write(&self, value: usize, state: &mut [Colour], puzzle: &Regrouped) {
        for &slot in &self.keys.slots {
            let sides = puzzle.sides(self.value(value)[slot as usize].into());
            state[slot as usize..][..sides.len()].copy_from_slice(sides);
        }
    }
}
