//! Bounds for any puzzle in which pieces slide one at a time into one blank.

mod database;
mod floor;
mod group;
mod orders;
mod partitions;

pub(crate) use database::{Database, tiers};
pub(crate) use floor::{Floor, MOST_CELLS};

use crate::arithmetic::is_odd;
use crate::text::{Message, message};

/// Why a board cannot be solved, if parity shows that. It is given the home of the tile in each cell, and how many
/// steps the blank is from its own. Every way to that must be as even or as odd.
pub(crate) fn parity_obstacle(homes: Vec<usize>, blank_steps: u32) -> Option<Message> {
    match (is_odd(homes), blank_steps % 2 == 1) {
        (true, false) => Some(message!("unsolvable-odd-swaps")),
        (false, true) => Some(message!("unsolvable-even-swaps")),
        _ => None,
    }
}
