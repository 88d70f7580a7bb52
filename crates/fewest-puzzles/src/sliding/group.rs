//! A projection of a sliding puzzle: one group of its tiles, among which the others move for nothing.

use fewest::{Limit, Options, Pieces, Puzzle, Slot};
use fewest_packed::{Packable, erase};

use super::floor::{Floor, MOST_CELLS, members};

const CELL_BITS: usize = MOST_CELLS.ilog2() as usize;
/// Entries are written this many at a time, so that their cache misses overlap.
const BATCH: usize = 1024;

/// A state is the cell of each tile, and above those the first cell that the blank can get to.
pub(super) struct Group {
    floor: Floor,
    tiles: Vec<usize>,
}

/// An entry's number has a digit of this base for each tile's cell. Up to 16 cells, that is four bits.
pub(super) fn radix(floor: &Floor) -> usize {
    floor.cells().max(16)
}

fn cell_of(state: u64, piece: usize) -> usize {
    (state >> (CELL_BITS * piece)) as usize % MOST_CELLS
}

impl Group {
    pub fn new(floor: &Floor, tiles: &[usize]) -> Self {
        Self { floor: floor.clone(), tiles: tiles.to_vec() }
    }

    pub fn entries(&self) -> usize {
        radix(&self.floor).pow(self.tiles.len() as u32)
    }

    /// All that its table depends on.
    pub fn identity(&self) -> String {
        let Floor { neighbours, homes, columns } = &self.floor;
        let own: Vec<_> = self.tiles.iter().map(|&tile| homes[tile]).collect();
        let shape = columns
            .map_or_else(|| format!("{neighbours:?}"), |cols| format!("{} {cols}", homes.len() / cols));
        format!("sliding tiles {shape} {} {own:?}", homes[0])
    }

    /// For each placing of its tiles, the fewest moves of those that bring them home.
    pub fn fill(&self, table: &mut [u8], options: &Options) -> Result<(), Limit> {
        table.fill(u8::MAX);
        let radix = radix(&self.floor);
        let search = erase(self, None);
        let mut layers = search.layers(None, options);
        let mut batch = Vec::with_capacity(BATCH);
        while layers.advance()?.is_some() {
            let depth = layers.depth().min(u8::MAX.into()) as u8;
            let mut enter = |batch: &mut Vec<usize>| {
                for entry in batch.drain(..) {
                    table[entry] = depth.min(table[entry]);
                }
            };
            layers.visit(&mut |words| {
                let state = words[0];
                batch.push(
                    (0..self.tiles.len()).rev().fold(0, |entry, tile| entry * radix + cell_of(state, tile)),
                );
                if batch.len() == BATCH {
                    enter(&mut batch);
                }
                Ok(())
            })?;
            enter(&mut batch);
        }
        Ok(())
    }

    fn occupied(&self, state: u64) -> u64 {
        (0..self.tiles.len()).fold(0, |set, tile| set | 1 << cell_of(state, tile))
    }

    /// The cells that the blank can get to.
    fn region(&self, blank: usize, occupied: u64) -> u64 {
        let mut region = 1 << blank;
        let mut unexpanded: u64 = region;
        while unexpanded != 0 {
            let new = self.floor.neighbours[unexpanded.trailing_zeros() as usize] & !occupied & !region;
            unexpanded = (unexpanded & (unexpanded - 1)) | new;
            region |= new;
        }
        region
    }

    fn with_blank(&self, cells: u64, blank: usize) -> u64 {
        let first = self.region(blank, self.occupied(cells)).trailing_zeros();
        cells | u64::from(first) << (CELL_BITS * self.tiles.len())
    }
}

impl Puzzle for Group {
    type State = u64;
    type Move = u32;

    fn starts(&self) -> Vec<u64> {
        let homes = &self.floor.homes;
        let cells = self.tiles.iter().rev().fold(0, |cells, &tile| cells << CELL_BITS | homes[tile] as u64);
        vec![self.with_blank(cells, homes[0])]
    }

    #[inline]
    fn moves(&self, &state: &u64, mut visit: impl FnMut(u32, u64)) {
        let cells = state & ((1 << (CELL_BITS * self.tiles.len())) - 1);
        let region = self.region(cell_of(state, self.tiles.len()), self.occupied(state));
        for tile in 0..self.tiles.len() {
            let from = cell_of(state, tile);
            for to in members(self.floor.neighbours[from] & region) {
                visit(tile as u32, self.with_blank(cells ^ ((from ^ to) as u64) << (CELL_BITS * tile), from));
            }
        }
    }

    fn is_goal(&self, _: &u64) -> bool {
        false
    }

    fn size(&self) -> Option<f64> {
        Some((0..self.tiles.len()).map(|placed| (self.floor.cells() - placed) as f64).product())
    }

    fn pieces(&self) -> Option<&dyn Pieces<u64>> {
        Some(self)
    }
}

impl Packable for Group {}

/// Pieces 0, 1, … are the group's tiles. One more marks the blank's region, and another the rest.
impl Pieces<u64> for Group {
    fn slots(&self) -> usize {
        self.floor.cells()
    }

    fn passengers(&self) -> Vec<Vec<u8>> {
        vec![(0..self.tiles.len() as u8).collect()]
    }

    fn read(&self, &state: &u64, slots: &mut [Slot]) {
        slots.fill(Slot { piece: self.tiles.len() as u8 + 1, twist: 0 });
        for piece in 0..=self.tiles.len() {
            slots[cell_of(state, piece)].piece = piece as u8;
        }
    }

    fn write(&self, slots: &[Slot]) -> u64 {
        let all = (0..)
            .zip(slots)
            .fold(0, |all: u64, (cell, slot)| all | cell << (CELL_BITS * slot.piece as usize));
        all & ((1 << (CELL_BITS * (self.tiles.len() + 1))) - 1)
    }
}
