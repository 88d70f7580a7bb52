//! The puzzle of walking on a grid.

use super::cells::Cell;
use super::definition::{Puzzle, Undo};
use super::grid::{Grid, OnGrid, Step};

impl Puzzle for Grid {
    type State = Cell;
    type Move = Step;

    fn starts(&self) -> Vec<Cell> {
        self.starts.iter().filter(|&cell| self.open.contains(cell)).collect()
    }

    #[inline]
    fn moves(&self, &cell: &Cell, mut visit: impl FnMut(Step, Cell)) {
        for &step in self.steps() {
            if let Some(next) = self.after(cell, step) {
                visit(step, next);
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

    fn on_grid(&self) -> Option<&dyn OnGrid<Cell>> {
        Some(self)
    }
}
