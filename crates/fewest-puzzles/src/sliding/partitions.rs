//! Orders of the tiles whose runs make good groups.

use super::floor::{Floor, MOST_CELLS};
use super::orders::MOST_TILES;

/// The tiles in an order whose runs are compact, because tiles that are near hinder each other most:
/// along two-row bands and back, or for sixes along three-row bands. The blank's row comes last.
pub(super) fn neighbourly_order(floor: &Floor, group: usize, is_turned: bool) -> Vec<usize> {
    let Some(cols) = floor.columns else { return clustered_order(floor, group, is_turned) };
    let rows = floor.cells() / cols;
    let blank = (floor.homes[0] / cols, floor.homes[0] % cols);
    let from_far_side =
        |at: usize, blank: usize, len: usize| if 2 * blank >= len { at } else { len - 1 - at };
    let mut tiles: Vec<_> = (1..floor.cells()).collect();
    tiles.sort_by_key(|&tile| {
        let row = from_far_side(floor.homes[tile] / cols, blank.0, rows);
        let col = from_far_side(floor.homes[tile] % cols, blank.1, cols);
        let (across, along) = if is_turned { (col, row) } else { (row, col) };
        let band = across / if group == MOST_TILES { 3 } else { 2 };
        (band, if band % 2 == 0 { along } else { MOST_CELLS - along }, across)
    });
    tiles
}

/// The same on any other board. Each run begins far from the blank, and grows by the tile that is nearest to it all.
/// Two orders differ in which of equals they take.
fn clustered_order(floor: &Floor, group: usize, is_turned: bool) -> Vec<usize> {
    let distances: Vec<_> = floor.homes.iter().map(|&home| floor.distances(home)).collect();
    let apart = |a: usize, b: usize| i32::from(distances[a][floor.homes[b]]);
    let mut left: Vec<_> = (1..floor.cells()).collect();
    if is_turned {
        left.reverse();
    }
    let mut order = Vec::new();
    while !left.is_empty() {
        let run = &order[order.len() / group * group..];
        let rank = |tile: usize| (run.iter().map(|&other| apart(other, tile)).sum::<i32>(), -apart(0, tile));
        let best = (0..left.len()).min_by_key(|&index| rank(left[index])).expect("some are left");
        order.push(left.remove(best));
    }
    order
}
