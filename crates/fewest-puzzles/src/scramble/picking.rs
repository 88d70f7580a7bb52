//! Picks states from layers that are listed. Engines list them in different orders, so those of the
//! least hashes are taken.

use std::collections::BinaryHeap;

use fewest::Limit;
use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::dice::Dice;
use super::wish::Wish;
use crate::space::{LayerVisitor, Packed};

pub(super) struct Picker {
    wish: Wish,
    largest_layer: u64,
    is_too_large: bool,
    farthest: Option<u64>,
    kept: BinaryHeap<(u128, Packed)>,
}

impl Picker {
    pub fn new(wish: Wish, largest_layer: u64) -> Self {
        Self { wish, largest_layer, is_too_large: false, farthest: None, kept: BinaryHeap::new() }
    }

    /// No state comes twice unless they are too few. `None` if the layer was too large.
    pub fn finish(self, dice: &mut Dice) -> Result<Option<Vec<Packed>>, Limit> {
        if self.is_too_large {
            return Ok(None);
        }
        let mut states: Vec<_> = self.kept.into_sorted_vec().into_iter().map(|(_, state)| state).collect();
        let different = states.len();
        if different == 0 {
            return Err(Limit::Refused(match self.farthest {
                Some(farthest) => {
                    format!("no state is that far from a goal; the farthest are {farthest} moves away")
                }
                None => "no state that the start can reach is solvable".to_owned(),
            }));
        }
        while states.len() < self.wish.count {
            states.push(states[dice.below(different)].clone());
        }
        Ok(Some(states))
    }
}

impl LayerVisitor for Picker {
    fn wants(&mut self, distance: u64, size: u64) -> bool {
        self.farthest = Some(distance);
        let is_wanted = self.wish.distance.is_none_or(|wanted| wanted == distance);
        self.is_too_large |= is_wanted && size > self.largest_layer;
        is_wanted && !self.is_too_large
    }

    fn take(&mut self, state: &[u8]) {
        let hash = xxh3_128_with_seed(state, self.wish.seed);
        if self.kept.len() < self.wish.count {
            self.kept.push((hash, state.to_vec()));
        } else if let Some(mut last) = self.kept.peek_mut().filter(|last| hash < last.0) {
            *last = (hash, state.to_vec());
        }
    }
}
