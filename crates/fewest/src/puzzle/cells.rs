//! Cells, and sets of them.

/// A place on a grid, counted from 0 at the top left. Cells are ordered as text is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// From the top.
    pub row: u32,
    /// From the left.
    pub col: u32,
}

/// A set of cells, one bit each.
///
/// A word holds a tile of 8×8 cells, a byte for each row. A border of empty tiles spares the search
/// its edge cases.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cells {
    rows: u32,
    cols: u32,
    pub(crate) tiling: Tiling,
    pub(crate) tiles: Vec<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tiling {
    /// Tiles in a row of tiles, the border included.
    pub stride: usize,
}

impl Tiling {
    #[inline]
    pub fn locate(self, Cell { row, col }: Cell) -> (usize, u64) {
        ((row as usize / 8 + 1) * self.stride + col as usize / 8 + 1, 1 << (row % 8 * 8 + col % 8))
    }

    pub fn cells_in(self, tile: usize, mut bits: u64) -> impl Iterator<Item = Cell> {
        let (top, left) = ((tile / self.stride - 1) as u32 * 8, (tile % self.stride - 1) as u32 * 8);
        std::iter::from_fn(move || {
            let bit = bits.trailing_zeros();
            bits &= bits.checked_sub(1)?;
            Some(Cell { row: top + bit / 8, col: left + bit % 8 })
        })
    }
}

impl Cells {
    /// The memory that any set of this size takes.
    pub(crate) fn bytes(&self) -> u64 {
        size_of_val(&self.tiles[..]) as u64
    }

    /// No cells, on a grid of this size.
    pub fn new(rows: u32, cols: u32) -> Self {
        let stride = cols.div_ceil(8) as usize + 2;
        Self {
            rows,
            cols,
            tiling: Tiling { stride },
            tiles: vec![0; (rows.div_ceil(8) as usize + 2) * stride],
        }
    }

    /// The height of the grid.
    pub fn rows(&self) -> u32 {
        self.rows
    }

    /// The width of the grid.
    pub fn cols(&self) -> u32 {
        self.cols
    }

    /// Whether `cell` is in the set. A cell off the grid is not.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        let (tile, bit) = self.tiling.locate(cell);
        cell.row < self.rows && cell.col < self.cols && self.tiles[tile] & bit != 0
    }

    /// Adds `cell`, which must be on the grid.
    pub fn insert(&mut self, cell: Cell) {
        assert!(cell.row < self.rows && cell.col < self.cols, "{cell:?} is off the grid");
        let (tile, bit) = self.tiling.locate(cell);
        self.tiles[tile] |= bit;
    }

    /// Adds cells of a row from a bitmap: column `c` is bit `c % 8` of byte `c / 8`.
    pub fn insert_row(&mut self, row: u32, bitmap: &[u8]) {
        let (tiles, shift) = self.row_span(row);
        let last = tiles.end - 1;
        for (tile, &byte) in self.tiles[tiles].iter_mut().zip(bitmap) {
            *tile |= (byte as u64) << shift;
        }
        self.tiles[last] &= (0xff >> (self.cols.wrapping_neg() % 8)) * 0x0101_0101_0101_0101;
    }

    /// A row as a bitmap, in the form that [`insert_row`](Self::insert_row) takes.
    pub fn row(&self, row: u32) -> impl Iterator<Item = u8> {
        let (tiles, shift) = self.row_span(row);
        self.tiles[tiles].iter().map(move |tile| (tile >> shift) as u8)
    }

    fn row_span(&self, row: u32) -> (std::ops::Range<usize>, u32) {
        assert!(row < self.rows, "row {row} is off the grid");
        let first = self.tiling.locate(Cell { row, col: 0 }).0;
        (first..first + self.tiling.stride - 2, row % 8 * 8)
    }

    /// The number of cells in the set.
    pub fn len(&self) -> u64 {
        self.tiles.iter().map(|tile| tile.count_ones() as u64).sum()
    }

    /// Whether the set has no cells.
    pub fn is_empty(&self) -> bool {
        self.tiles.iter().all(|&tile| tile == 0)
    }

    /// The cells in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |row| {
            let (tiles, shift) = self.row_span(row);
            let in_row = tiles.map(move |tile| (tile, self.tiles[tile] & (0xff << shift)));
            in_row.filter(|&(_, bits)| bits != 0).flat_map(|(tile, bits)| self.tiling.cells_in(tile, bits))
        })
    }
}
