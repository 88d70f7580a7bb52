//! The orders in which a group of up to five pieces can be met along the slots, and how a move acts
//! on the three coordinates that they make.
//!
//! A move takes order `o` to `o.then(shuffle)`, where the shuffle depends only on the pattern and
//! the move. Renaming pieces commutes with that, so classes of orders under a renaming move as one.

use super::simd::shuffle::{BitShuffle, LaneShuffle};

pub(super) const MAX_GROUP: usize = 5;

pub(super) type Order = [u8; MAX_GROUP];

/// All orders of one group, numbered lexicographically. Number 0 is the identity.
pub(super) struct Orders {
    pieces: usize,
    pub all: Vec<Order>,
    by_code: Vec<u8>,
}

impl Orders {
    pub fn new(pieces: usize) -> Self {
        let mut orders = Self { pieces, all: Vec::new(), by_code: vec![0; MAX_GROUP.pow(pieces as u32)] };
        for code in 0..orders.by_code.len() {
            let mut order = [0; MAX_GROUP];
            let mut rest = code;
            for digit in order[..pieces].iter_mut().rev() {
                (*digit, rest) = ((rest % MAX_GROUP) as u8, rest / MAX_GROUP);
            }
            if (0..pieces as u8).all(|piece| order[..pieces].contains(&piece)) {
                orders.by_code[code] = orders.all.len() as u8;
                orders.all.push(order);
            }
        }
        orders
    }

    /// Appends a piece to the code of an order, which begins as 0.
    #[inline]
    pub fn extend_code(code: u16, piece: u8) -> u16 {
        code.wrapping_mul(MAX_GROUP as u16).wrapping_add(piece as u16)
    }

    #[inline]
    pub fn by_code(&self, code: u16) -> u8 {
        self.by_code[code as usize]
    }

    fn number(&self, order: impl Iterator<Item = u8>) -> usize {
        self.by_code(order.take(self.pieces).fold(0, Self::extend_code)) as usize
    }

    /// Applies `shuffle` to `order`; equally, renames the pieces of `shuffle` by `order`.
    fn then(&self, order: usize, shuffle: usize) -> usize {
        self.number(self.all[shuffle].iter().map(|&from| self.all[order][from as usize]))
    }

    pub fn is_odd(&self, order: usize) -> bool {
        let order = &self.all[order][..self.pieces];
        (0..order.len())
            .fold(false, |odd, at| odd ^ (order[..at].iter().filter(|&&p| p > order[at]).count() % 2 == 1))
    }

    /// The renamings that are symmetries of a square of pieces: eight, or all if there are fewer.
    fn square_symmetries(&self) -> Vec<usize> {
        let keeps_square =
            |order: &Order| order[..4].iter().all(|&piece| piece < 4) && order[0] ^ order[1] == 1;
        (0..self.all.len()).filter(|&order| self.pieces < 4 || keeps_square(&self.all[order])).collect()
    }

    /// The classes of orders that differ by one of `renamings`, which must be a group. They are numbered
    /// as `sequence` meets them.
    fn classes(&self, renamings: &[usize], sequence: impl IntoIterator<Item = usize>) -> OrderClasses {
        let mut classes = OrderClasses { members: Vec::new(), place: vec![(usize::MAX, 0); self.all.len()] };
        for order in sequence {
            if classes.place[order].0 == usize::MAX {
                let members: Vec<_> = renamings.iter().map(|&renaming| self.then(renaming, order)).collect();
                for (within, &member) in members.iter().enumerate() {
                    classes.place[member] = (classes.members.len(), within);
                }
                classes.members.push(members);
            }
        }
        classes
    }
}

pub(super) struct OrderClasses {
    pub members: Vec<Vec<usize>>,
    /// For each order, its class and its index there.
    pub place: Vec<(usize, usize)>,
}

/// The first group picks a byte of a row. Orders that differ by a symmetry of a square of pieces lie
/// side by side, so a move keeps them together.
pub(super) struct OrderLanes {
    pub classes: OrderClasses,
    pub shuffles: Vec<LaneShuffle>,
}

impl OrderLanes {
    /// If `halved`, orders that differ by exchanging the first two pieces share a lane.
    pub fn new(orders: &Orders, halved: bool) -> Self {
        let exchange = halved.then(|| orders.number([1, 0, 2, 3, 4].into_iter()));
        let squares = orders.classes(&orders.square_symmetries(), 0..orders.all.len());
        let classes =
            orders.classes(&[0].into_iter().chain(exchange).collect::<Vec<_>>(), squares.members.concat());
        let shuffles = (0..orders.all.len()).map(|shuffle| {
            let mut sources = std::array::from_fn(|lane| lane as u8);
            for (lane, members) in classes.members.iter().enumerate() {
                sources[classes.place[orders.then(members[0], shuffle)].0] = lane as u8;
            }
            LaneShuffle(sources)
        });
        Self { shuffles: shuffles.collect(), classes }
    }
}

/// The second group picks a row of a block and a bit of a byte. The eight orders in a byte differ
/// by a symmetry of a square of pieces, so a move keeps them together.
pub(super) struct OrderRows {
    pub classes: OrderClasses,
    /// For each shuffle and each row: the row it goes to, and how its bits are shuffled.
    pub shuffles: Vec<Vec<(u8, BitShuffle)>>,
}

impl OrderRows {
    pub fn new(orders: &Orders) -> Self {
        let renamings = orders.square_symmetries();
        let classes = orders.classes(&renamings, 0..orders.all.len());
        // Where the first bit of a byte goes decides where the others go.
        let bit_shuffles: Vec<_> = renamings
            .iter()
            .map(|&first| {
                BitShuffle::new(renamings.iter().map(|&bit| classes.place[orders.then(bit, first)].1))
            })
            .collect();
        let shuffles = (0..orders.all.len()).map(|shuffle| {
            let places =
                classes.members.iter().map(|members| classes.place[orders.then(members[0], shuffle)]);
            places.map(|(row, first_bit)| (row as u8, bit_shuffles[first_bit])).collect()
        });
        Self { shuffles: shuffles.collect(), classes }
    }
}

/// The third group picks a block of a chunk. For each shuffle and each block, the block it goes to.
pub(super) fn block_shuffles(orders: &Orders) -> Vec<Vec<u8>> {
    let all = 0..orders.all.len();
    all.clone().map(|shuffle| all.clone().map(|order| orders.then(order, shuffle) as u8).collect()).collect()
}
