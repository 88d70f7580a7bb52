//! Splits a state into a pattern and the orders of three groups of pieces.

use super::orders::{MAX_GROUP, Orders};
use crate::{Pieces, Slot};

/// The number of an order for each group.
pub(super) type Arrangement = [u8; 3];

const UNGROUPED: u8 = 3;

pub(super) struct Groups<'a, S> {
    view: &'a dyn Pieces<S>,
    members: [Vec<u8>; 3],
    pub orders: [Orders; 3],
    /// For each piece, its group and its index there.
    roles: [(u8, u8); 256],
}

impl<'a, S> Groups<'a, S> {
    /// Each group takes as many pieces as it can from the largest set of passengers that is left.
    pub fn choose(view: &'a dyn Pieces<S>) -> Self {
        let mut sets = view.passengers();
        let members: [Vec<u8>; 3] = std::array::from_fn(|_| {
            let largest = sets.iter_mut().rev().max_by_key(|set| set.len()).filter(|set| set.len() > 1);
            largest.map_or_else(Vec::new, |set| set.drain(..set.len().min(MAX_GROUP)).collect())
        });
        let mut roles = [(UNGROUPED, 0); 256];
        for (group, members) in (0..).zip(&members) {
            (0..).zip(members).for_each(|(index, &piece)| roles[piece as usize] = (group, index));
        }
        Self { view, orders: members.each_ref().map(|members| Orders::new(members.len())), members, roles }
    }

    pub fn scratch(&self) -> Vec<Slot> {
        vec![Slot::default(); self.view.slots()]
    }

    /// The pattern of `state`, as the state with every group in its natural order, and its arrangement.
    #[inline]
    pub fn split(&self, state: &S, slots: &mut [Slot]) -> (S, Arrangement) {
        self.view.read(state, slots);
        let (mut codes, mut met) = ([0; 3], [0; 3]);
        for slot in slots.iter_mut() {
            if let (group @ ..UNGROUPED, index) = self.roles[slot.piece as usize] {
                let group = group as usize;
                codes[group] = Orders::extend_code(codes[group], index);
                slot.piece = self.members[group][met[group]];
                met[group] += 1;
            }
        }
        (self.view.write(slots), std::array::from_fn(|group| self.orders[group].by_code(codes[group])))
    }

    /// The inverse of [`split`](Self::split).
    pub fn join(&self, pattern: &S, arrangement: Arrangement, slots: &mut [Slot]) -> S {
        self.view.read(pattern, slots);
        for slot in slots.iter_mut() {
            if let (group @ ..UNGROUPED, index) = self.roles[slot.piece as usize] {
                let group = group as usize;
                let order = self.orders[group].all[arrangement[group] as usize];
                slot.piece = self.members[group][order[index as usize] as usize];
            }
        }
        self.view.write(slots)
    }

    /// Writes a key that sorts patterns by their last slots first.
    pub fn sort_key(&self, pattern: &S, key: &mut [Slot]) {
        self.view.read(pattern, key);
        key.reverse();
        for slot in key {
            if let (group @ ..UNGROUPED, _) = self.roles[slot.piece as usize] {
                slot.piece = self.members[group as usize][0];
            }
        }
    }

    /// For each group and each of its orders, the group's bit if the order is odd.
    pub fn parity_bits(&self) -> [Vec<u8>; 3] {
        std::array::from_fn(|group| {
            let orders = &self.orders[group];
            (0..orders.all.len()).map(|order| u8::from(orders.is_odd(order)) << group).collect()
        })
    }
}
