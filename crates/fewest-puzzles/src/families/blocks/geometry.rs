//! Where each shape fits on a board.

use super::drawing::BoardDrawing;

/// One bit for each cell.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct CellMask([u64; 4]);

impl CellMask {
    #[inline]
    pub fn toggled(self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] ^ other.0[word]))
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |all, (a, b)| all | (a & b)) != 0
    }

    #[inline]
    pub fn contains(&self, cell: usize) -> bool {
        self.0[cell / 64 % 4] >> (cell % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, cell: usize) {
        self.0[cell / 64 % 4] |= 1 << (cell % 64);
    }
}

/// Up, down, left, right.
const DIRECTIONS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// A shape with its first cell at one place, its *anchor*.
#[derive(Clone, Copy, Default)]
pub(super) struct PiecePlace {
    pub cells: CellMask,
    /// The anchor one step away in each direction, unless a wall or an edge is in the way.
    pub neighbours: [Option<u8>; 4],
}

/// The places of a shape, by anchor. A car moves only along its length.
pub(super) fn places(board: &BoardDrawing<'_>, shape: &[(isize, isize)], is_car: bool) -> Vec<PiecePlace> {
    let (cols, rows) = (board.cols as isize, (board.walls.len() / board.cols) as isize);
    let fit = |top: isize, left: isize| {
        shape.iter().try_fold(CellMask::default(), |mut cells, (down, right)| {
            let (row, col) = (top + down, left + right);
            let cell = ((0..rows).contains(&row) && (0..cols).contains(&col))
                .then_some((row * cols + col) as usize)?;
            cells.insert(cell);
            (!board.walls[cell]).then_some(cells)
        })
    };
    let is_upright = shape.last().is_some_and(|&(down, _)| down > 0);
    let place = |top: isize, left: isize| PiecePlace {
        cells: fit(top, left).unwrap_or_default(),
        neighbours: DIRECTIONS.map(|(down, right)| {
            let is_allowed = !is_car || is_upright == (down != 0);
            fit(top + down, left + right)
                .filter(|_| is_allowed)
                .map(|_| ((top + down) * cols + left + right) as u8)
        }),
    };
    (0..rows * cols).map(|anchor| place(anchor / cols, anchor % cols)).collect()
}
