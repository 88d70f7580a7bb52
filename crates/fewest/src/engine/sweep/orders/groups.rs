//! Splits a state into a pattern and the orders of three groups of pieces.

use super::coordinates::{MAX_GROUP, Orders};
use crate::puzzle::views::Slot;

/// The number of an order for each group.
pub(super) type Arrangement = [u8; 3];

const UNGROUPED: u8 = 3;

pub(super) struct Groups {
    members: [Vec<u8>; 3],
    pub orders: [Orders; 3],
    /// For each piece: its group, its index there, and the piece that stands for it in a pattern.
    roles: [(u8, u8, u8); 256],
}

impl Groups {
    /// Each group takes as many pieces as it can from the largest set of passengers that is left.
    pub fn choose(mut sets: Vec<Vec<u8>>) -> Self {
        let members: [Vec<u8>; 3] = std::array::from_fn(|_| {
            let largest = sets.iter_mut().rev().max_by_key(|set| set.len()).filter(|set| set.len() > 1);
            largest.map_or_else(Vec::new, |set| set.drain(..set.len().min(MAX_GROUP)).collect())
        });
        let mut roles = std::array::from_fn(|piece| (UNGROUPED, 0, piece as u8));
        for (group, members) in (0..).zip(&members) {
            (0..).zip(members).for_each(|(index, &piece)| roles[piece as usize] = (group, index, members[0]));
        }
        Self { orders: members.each_ref().map(|members| Orders::new(members.len())), members, roles }
    }

    /// Turns a state into its pattern, in which the pieces of a group are alike.
    #[inline]
    pub fn split(&self, slots: &mut [Slot]) -> Arrangement {
        let mut codes = [0; 4];
        for slot in slots {
            let (group, index, stand_in) = self.roles[slot.piece as usize];
            codes[group as usize % 4] = Orders::extend_code(codes[group as usize % 4], index);
            slot.piece = stand_in;
        }
        std::array::from_fn(|group| self.orders[group].by_code(codes[group]))
    }

    /// For each group, the slots that it has in `pattern`.
    #[inline]
    pub fn places(&self, pattern: &[Slot]) -> [[usize; MAX_GROUP]; 3] {
        let (mut places, mut met) = ([[0; MAX_GROUP]; 3], [0; 3]);
        for (at, slot) in pattern.iter().enumerate() {
            let (group, ..) = self.roles[slot.piece as usize];
            if group < UNGROUPED {
                places[group as usize][met[group as usize]] = at;
                met[group as usize] += 1;
            }
        }
        places
    }

    /// The inverse of [`split`](Self::split).
    #[inline]
    pub fn join(&self, slots: &mut [Slot], places: &[[usize; MAX_GROUP]; 3], arrangement: Arrangement) {
        for (group, members) in self.members.iter().enumerate() {
            let order = &self.orders[group].all[arrangement[group] as usize];
            for (&at, &index) in places[group].iter().zip(order).take(members.len()) {
                slots[at].piece = members[index as usize];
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
