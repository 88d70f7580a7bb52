//! Mazes and other grids, searched 64 cells at a time.
//!
//! ```
//! use fewest::Search;
//! use fewest::grid::{Cell, Grid, Step};
//!
//! let mut grid = Grid::new(2, 3);
//! grid.open.insert_row(0, &[0b101]);
//! grid.open.insert_row(1, &[0b111]);
//! grid.starts.insert(Cell { row: 0, col: 0 });
//! grid.goals.insert(Cell { row: 0, col: 2 });
//! let solution = Search::new(&grid).solve().solved().unwrap();
//! assert_eq!(solution.moves, [Step::Down, Step::Right, Step::Right, Step::Up]);
//! ```

mod cells;
mod field;
mod flood;

use std::sync::Arc;

pub use cells::{Cell, Cells};
pub(crate) use field::SharedField;
use flood::Flood;

use crate::runtime::budget::Budget;
use crate::search::wave::Spread;
use crate::{Engine, Limit, Puzzle, Search, Structure, Undo};

/// A grid to walk on. The three sets must have one size; starts and goals count only where open.
#[derive(Clone, Debug, PartialEq, Eq)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

impl Puzzle for Grid {
    type State = Cell;
    type Move = Step;

    fn starts(&self) -> Vec<Cell> {
        self.starts.iter().filter(|&cell| self.open.contains(cell)).collect()
    }

    #[inline]
    fn moves(&self, &cell: &Cell, mut visit: impl FnMut(Step, Cell)) {
        for &step in self.steps() {
            if self.open.contains(step.from(cell)) {
                visit(step, step.from(cell));
            }
        }
    }

    fn is_goal(&self, &cell: &Cell) -> bool {
        self.goals.contains(cell)
    }

    fn goals(&self) -> Option<Vec<Cell>> {
        Some(self.goals.iter().filter(|&cell| self.open.contains(cell)).collect())
    }

    fn undo(&self) -> Undo {
        Undo::ByMove
    }

    fn size(&self) -> Option<f64> {
        Some(self.open.len() as f64)
    }

    fn structure(&self) -> Structure<'_, Cell> {
        Structure::Grid(self)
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

impl Search<'_, Grid> {
    /// The cells at most `steps` from a start.
    pub fn within(&self, steps: u64) -> Result<Cells, Limit> {
        let mut spreading =
            Spreading::new(self.puzzle, self.starts.as_deref(), &Budget::start(&self.options))?;
        spreading.flood.flow(steps, |_, _, _| false)?;
        let mut covered = self.puzzle.open.clone();
        covered
            .tiles
            .iter_mut()
            .zip(spreading.flood.unreached())
            .for_each(|(tile, unreached)| *tile ^= unreached);
        Ok(covered)
    }
}

/// The given starts as a set, or else the grid's own.
fn start_cells<'a, S>(view: &'a dyn OnGrid<S>, starts: Option<&[S]>) -> std::borrow::Cow<'a, Cells> {
    let grid = view.grid();
    starts.map_or(std::borrow::Cow::Borrowed(&grid.starts), |starts| {
        let mut cells = Cells::new(grid.open.rows(), grid.open.cols());
        for start in starts {
            cells.insert(view.cell(start));
        }
        std::borrow::Cow::Owned(cells)
    })
}

/// The census engine.
pub(crate) struct Spreading<'a, S> {
    view: &'a dyn OnGrid<S>,
    flood: Flood,
}

impl<'a, S> Spreading<'a, S> {
    pub fn new(view: &'a dyn OnGrid<S>, starts: Option<&[S]>, budget: &Arc<Budget>) -> Result<Self, Limit> {
        Ok(Self { view, flood: Flood::new(view.grid(), &start_cells(view, starts), budget)? })
    }
}

impl<S> Spread<S> for Spreading<'_, S> {
    fn engine(&self) -> Engine {
        Engine::Grid
    }

    fn origins(&self) -> u64 {
        self.flood.frontier.iter().map(|(_, bits)| bits.count_ones() as u64).sum()
    }

    fn advance(&mut self) -> Result<u64, Limit> {
        self.flood.count_next_layer()
    }

    fn visit_frontier(&self, visit: &mut dyn FnMut(S)) {
        for &(tile, bits) in &self.flood.frontier {
            self.flood.tiling.cells_in(tile, bits).for_each(|cell| visit(self.view.state(cell)));
        }
    }
}
