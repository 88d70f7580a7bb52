//! The orders in which a few tiles can lie on as many cells.

use super::floor::members;

pub(super) const MOST_TILES: usize = 6;

/// For each of the cells in turn, the tile on it. Places past the last tile have their own numbers.
type Order = [u8; MOST_TILES];

/// They are numbered as they are sorted.
pub(super) struct Orders {
    tiles: usize,
    all: Vec<Order>,
    /// For each order and cell, what that cell is worth in the number of an entry.
    worths: Vec<[u32; MOST_TILES]>,
    /// By the places that a tile moves from and to, and the order.
    after_moves: Vec<u16>,
}

impl Orders {
    /// An entry's number has a digit of this `radix` for the cell of each tile.
    pub fn new(tiles: usize, radix: usize) -> Self {
        let mut all: Vec<Order> = vec![std::array::from_fn(|place| place as u8)];
        for last in 1..tiles {
            let with_last_at = |place| all.iter().map(move |&order| moved(order, last, place));
            all = (0..=last).flat_map(with_last_at).collect();
        }
        all.sort_unstable();
        let worths = all.iter().map(|order| {
            order.map(|tile| if usize::from(tile) < tiles { radix.pow(tile.into()) as u32 } else { 0 })
        });
        let mut orders = Self { tiles, worths: worths.collect(), all, after_moves: Vec::new() };
        for (from, to) in (0..tiles).flat_map(|from| (0..tiles).map(move |to| (from, to))) {
            let numbers: Vec<_> =
                orders.all.iter().map(|&order| orders.number(moved(order, from, to))).collect();
            orders.after_moves.extend(numbers);
        }
        orders
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    fn number(&self, order: Order) -> u16 {
        self.all.partition_point(|other| *other < order) as u16
    }

    /// That of tiles which lie on these cells.
    pub fn number_of(&self, cells: &[usize]) -> u16 {
        let mut order = self.all[0];
        order[..self.tiles].sort_unstable_by_key(|&tile| cells[usize::from(tile)]);
        self.number(order)
    }

    /// What becomes of each order when the tile in one place comes to another.
    #[inline]
    pub fn after_move(&self, from: usize, to: usize) -> &[u16] {
        &self.after_moves[(from * self.tiles + to) * self.count()..][..self.count()]
    }

    /// From an order on the `occupied` cells to the number of its entry.
    #[inline]
    pub fn entry_finder(&self, occupied: u64) -> impl Fn(u16) -> usize {
        let mut cells = [0; MOST_TILES];
        cells.iter_mut().zip(members(occupied)).for_each(|(place, cell)| *place = cell as u32);
        move |order| {
            self.worths[usize::from(order)].iter().zip(cells).map(|(worth, cell)| worth * cell).sum::<u32>()
                as usize
        }
    }
}

fn moved(mut order: Order, from: usize, to: usize) -> Order {
    if from < to {
        order[from..=to].rotate_left(1);
    } else {
        order[to..=from].rotate_right(1);
    }
    order
}
