//! Ways to split the tiles into groups, and the tables that those need.

use super::floor::{Floor, MOST_CELLS};
use super::group::Group;
use super::orders::MOST_TILES;

/// A further pair of partitions is worth its tables while all have no more entries than this.
const MOST_CHEAP_ENTRIES: usize = 1 << 26;

/// A group of tiles, and how it is looked up.
pub(super) struct Part {
    /// The index of the group whose table serves it.
    pub table: usize,
    /// Its counterpart for each tile of that.
    pub tiles: Vec<usize>,
    /// What the table takes each cell for.
    pub cells: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Partitions {
    /// Those that have a table. Any other is an image of one of these.
    pub groups: Vec<Group>,
    /// In pairs.
    pub all: Vec<Vec<Part>>,
}

impl Partitions {
    /// Into groups of this `size`, and one of the rest.
    pub fn new(floor: &Floor, size: usize) -> Self {
        let mut orders = Vec::from([false, true].map(|is_turned| neighbourly_order(floor, size, is_turned)));
        let fewer = Self::of(floor, size, &orders);
        if floor.columns.is_none() {
            return fewer;
        }
        orders.extend([false, true].map(|is_turned| winding_order(floor, is_turned)));
        let more = Self::of(floor, size, &orders);
        if more.entries() <= MOST_CHEAP_ENTRIES { more } else { fewer }
    }

    /// The runs of each order are its groups.
    fn of(floor: &Floor, size: usize, orders: &[Vec<usize>]) -> Self {
        let symmetries = floor.symmetries();
        let mut partitions = Self::default();
        for order in orders {
            let parts = order.chunks(size).map(|tiles| partitions.part(floor, tiles, &symmetries)).collect();
            partitions.all.push(parts);
        }
        partitions
    }

    fn part(&mut self, floor: &Floor, tiles: &[usize], symmetries: &[Vec<usize>]) -> Part {
        for (table, group) in self.groups.iter().enumerate() {
            for symmetry in symmetries {
                if let Some(tiles) = group.counterparts(tiles, symmetry) {
                    return Part { table, tiles, cells: symmetry.clone() };
                }
            }
        }
        self.groups.push(Group::new(floor, tiles));
        Part { table: self.groups.len() - 1, tiles: tiles.to_vec(), cells: symmetries[0].clone() }
    }

    /// Of all the tables.
    pub fn entries(&self) -> usize {
        self.groups.iter().map(Group::entries).sum()
    }
}

/// The tiles in an order whose runs are compact, because tiles that are near hinder each other most:
/// along two-row bands and back, or for sixes along three-row bands. The blank's row comes last.
fn neighbourly_order(floor: &Floor, group: usize, is_turned: bool) -> Vec<usize> {
    if floor.columns.is_none() {
        return clustered_order(floor, group, is_turned);
    }
    let mut tiles: Vec<_> = (1..floor.cells()).collect();
    tiles.sort_by_key(|&tile| {
        let (across, along) = from_far_corner(floor, tile, is_turned);
        let band = across / if group == MOST_TILES { 3 } else { 2 };
        (band, if band % 2 == 0 { along } else { MOST_CELLS - along }, across)
    });
    tiles
}

/// Another for a rectangle: in a band two cells wide, up the side that is far from the blank, along the far edge, and down to the
/// blank. Its groups cut across those of the bands, so that tiles which those keep apart meet here.
fn winding_order(floor: &Floor, is_turned: bool) -> Vec<usize> {
    const WIDTH: usize = 2;
    let mut tiles: Vec<_> = (1..floor.cells()).collect();
    tiles.sort_by_key(|&tile| match from_far_corner(floor, tile, is_turned) {
        (row, col) if col < WIDTH => (0, MOST_CELLS - row, col),
        (row, col) if row < WIDTH => (1, col, row),
        (row, col) => (2, row, col),
    });
    tiles
}

/// The row and the column of a tile's home on a rectangle, or the other way round, from the corner that is far from the blank.
fn from_far_corner(floor: &Floor, tile: usize, is_turned: bool) -> (usize, usize) {
    let cols = floor.columns.expect("it is a rectangle");
    let rows = floor.cells() / cols;
    let from_far_side =
        |at: usize, blank: usize, len: usize| if 2 * blank >= len { at } else { len - 1 - at };
    let row = from_far_side(floor.homes[tile] / cols, floor.homes[0] / cols, rows);
    let col = from_far_side(floor.homes[tile] % cols, floor.homes[0] % cols, cols);
    if is_turned { (col, row) } else { (row, col) }
}

/// An order on any other board. Each run begins far from the blank, and grows by the tile that is nearest to it all.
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
