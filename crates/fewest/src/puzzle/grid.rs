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
    /// Whether there are eight steps or four.
    pub diagonal: bool,
    /// Whether a diagonal step may pass a wall. If not, both cells beside it must be open.
    pub cuts_corners: bool,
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

impl From<Step> for u32 {
    /// Its place in move order.
    fn from(step: Step) -> Self {
        step as Self
    }
}

impl Grid {
    /// A grid that is all wall, with four steps. Diagonal ones would cut corners.
    pub fn new(rows: u32, cols: u32) -> Self {
        let none = || Cells::new(rows, cols);
        Self { open: none(), starts: none(), goals: none(), diagonal: false, cuts_corners: true }
    }

    /// The steps that this grid allows, in move order.
    pub fn steps(&self) -> &'static [Step] {
        &Step::ALL[..if self.diagonal { 8 } else { 4 }]
    }

    /// Where a step from an open cell leads, if it can be taken.
    #[inline]
    pub fn after(&self, from: Cell, step: Step) -> Option<Cell> {
        let to = step.from(from);
        let beside = [Cell { row: from.row, col: to.col }, Cell { row: to.row, col: from.col }];
        let is_clear = self.cuts_corners || beside.into_iter().all(|cell| self.open.contains(cell));
        (self.open.contains(to) && is_clear).then_some(to)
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
