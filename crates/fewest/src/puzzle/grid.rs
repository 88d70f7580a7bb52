//! A grid, and the view of a puzzle as one.

use super::cells::{Cell, Cells};

/// A grid to walk on. The three sets must have one size; starts and goals count only where open.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    /// The cells that can be entered.
    pub open: Cells,
    /// Where walks begin.
    pub starts: Cells,
    /// Where walks end.
    pub goals: Cells,
    /// Whether there are eight steps or four. A diagonal step may pass between two walls.
    pub diagonal: bool,
}

/// A step to a neighbouring cell, in move order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Step {
    Up,
    Down,
    Left,
    Right,
    UpLeft,
    UpRight,
    DownLeft,
    DownRight,
}

impl Step {
    /// Every step, in move order.
    pub const ALL: [Self; 8] = [
        Self::Up,
        Self::Down,
        Self::Left,
        Self::Right,
        Self::UpLeft,
        Self::UpRight,
        Self::DownLeft,
        Self::DownRight,
    ];

    /// Where the step leads. A step over the top or left edge gives a cell far off any grid.
    #[inline]
    pub fn from(self, Cell { row, col }: Cell) -> Cell {
        let (down, right) =
            [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)][self as usize];
        Cell { row: row.wrapping_add_signed(down), col: col.wrapping_add_signed(right) }
    }
}

impl Grid {
    /// A grid that is all wall, with four steps.
    pub fn new(rows: u32, cols: u32) -> Self {
        let none = || Cells::new(rows, cols);
        Self { open: none(), starts: none(), goals: none(), diagonal: false }
    }

    /// The steps that this grid allows, in move order.
    pub fn steps(&self) -> &'static [Step] {
        &Step::ALL[..if self.diagonal { 8 } else { 4 }]
    }
}

/// A view of a puzzle as a [`Grid`] with the same starts, moves and goals.
pub trait OnGrid<S>: Sync {
    /// The grid.
    fn grid(&self) -> &Grid;
    /// The cell that a state stands for.
    fn cell(&self, state: &S) -> Cell;
    /// The state of standing on a cell.
    fn state(&self, cell: Cell) -> S;
}

impl OnGrid<Cell> for Grid {
    fn grid(&self) -> &Grid {
        self
    }

    fn cell(&self, state: &Cell) -> Cell {
        *state
    }

    fn state(&self, cell: Cell) -> Cell {
        cell
    }
}
