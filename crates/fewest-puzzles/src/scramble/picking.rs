//! Picks states from layers that are listed. Engines list them in different orders, so those of the
//! least hashes are taken.

use std::collections::BinaryHeap;

use fewest::{Limit, Options};
use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::dice::ScrambleDice;
use super::keys::SeededKey;
use super::question::Question;

/// What the allocator adds to a state's bytes, at most.
const ALLOCATION_OVERHEAD: usize = 32;
/// The states that are kept may take this fraction of the memory.
const KEPT_SHARE: u64 = 2;

pub(super) struct Picker {
    question: Question,
    /// For a state that is kept, and for all of them.
    bytes_each: u64,
    most_bytes: u64,
    largest_layer: u64,
    is_too_large: bool,
    farthest: Option<u64>,
    kept: BinaryHeap<(u128, SeededKey)>,
}

impl Picker {
    /// For states of this `width`. Its own memory is taken out of `options`.
    pub fn new(question: Question, largest_layer: u64, width: usize, options: &mut Options) -> Self {
        let bytes_each = (size_of::<(u128, SeededKey)>() + width + ALLOCATION_OVERHEAD) as u64;
        let share = options.memory.unwrap_or_else(fewest::free_memory) / KEPT_SHARE;
        let most_bytes = share.min(bytes_each.saturating_mul(question.count as u64));
        options.memory = options.memory.map(|bytes| bytes - most_bytes);
        Self {
            question,
            bytes_each,
            most_bytes,
            largest_layer,
            is_too_large: false,
            farthest: None,
            kept: BinaryHeap::new(),
        }
    }

    /// No state comes twice unless they are too few. `None` if the layer was too large.
    pub fn finish(self, dice: &mut ScrambleDice) -> Result<Option<impl Iterator<Item = SeededKey>>, Limit> {
        if self.is_too_large {
            return Ok(None);
        }
        let mut states = self.kept.into_vec();
        states.sort_unstable();
        let different = states.len();
        if different == 0 {
            return Err(Limit::Refused(match self.farthest {
                Some(farthest) => {
                    format!("no state is that far from a goal; the farthest are {farthest} moves away")
                }
                None => "no state that the start can reach is solvable".to_owned(),
            }));
        }
        let indices = (0..self.question.count)
            .map(move |index| if index < different { index } else { dice.below(different) });
        Ok(Some(indices.map(move |index| states[index].1.clone())))
    }

    /// Is told each layer's distance and size, and says whether it wants to be shown its states.
    pub fn wants(&mut self, distance: u64, size: u64) -> bool {
        self.farthest = Some(distance);
        let is_wanted = self.question.distance.is_none_or(|wanted| wanted == distance);
        self.is_too_large |= is_wanted && size > self.largest_layer;
        is_wanted && !self.is_too_large
    }

    pub fn take(&mut self, state: &[u8]) -> Result<(), Limit> {
        let hash = xxh3_128_with_seed(state, self.question.seed);
        if self.kept.len() < self.question.count {
            let needed = (self.kept.len() as u64 + 1) * self.bytes_each;
            if needed > self.most_bytes {
                return Err(Limit::Memory { needed, budget: self.most_bytes });
            }
            self.kept.push((hash, state.to_vec()));
        } else if let Some(mut last) = self.kept.peek_mut().filter(|last| hash < last.0) {
            *last = (hash, state.to_vec());
        }
        Ok(())
    }
}
