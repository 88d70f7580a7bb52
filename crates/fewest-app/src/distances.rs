//! Each state's distance.

use std::io::{self, Write};
use std::ops::ControlFlow;

use fewest::grid::{Cell, Grid};
use fewest::{Limit, Options};
use fewest_puzzles::text::printable;
use fewest_puzzles::{AnyPuzzle, Distances};
use serde::Serialize;

use crate::Loaded;

/// One line of the reply, as docs/puzzles.md describes it.
#[derive(Serialize)]
pub struct StateDistance {
    state: String,
    /// -1 for a dead end.
    distance: i64,
}

impl StateDistance {
    /// Writes it for people.
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}\t{}", self.distance, printable(&self.state))
    }
}

/// A depth limit is part of the question.
fn unless_depth(ending: Result<(), Limit>) -> Result<(), Limit> {
    ending.or_else(|limit| if limit == Limit::Depth { Ok(()) } else { Err(limit) })
}

impl Loaded {
    /// Shows `take` the states by their distance, until it breaks.
    pub fn list_distances(
        &self,
        to_goal: bool,
        options: &Options,
        take: &mut dyn FnMut(StateDistance) -> ControlFlow<()>,
    ) -> Result<(), Limit> {
        let question = if to_goal { Distances::ToGoal } else { Distances::InOrder };
        unless_depth(question.list(self.search(), options, &mut |distance, states| {
            let distance = distance.map_or(-1, |distance| distance as i64);
            states
                .iter()
                .try_for_each(|state| take(StateDistance { state: self.write_state(state), distance }))
        }))
    }
}

/// The distance of each cell of a maze.
pub struct CellDistances<'a> {
    grid: &'a Grid,
    /// One more than the distance; 0 if a cell is not reached.
    cells: Vec<u32>,
}

impl<'a> CellDistances<'a> {
    /// `grid` is the puzzle's.
    pub fn of(puzzle: &AnyPuzzle, grid: &'a Grid, to_goal: bool, options: &Options) -> Result<Self, Limit> {
        let cols = grid.open.cols() as usize;
        let count = grid.open.rows() as usize * cols;
        let (needed, budget) =
            ((count * size_of::<u32>()) as u64, options.memory.unwrap_or_else(fewest::free_memory));
        let mut options = options.clone();
        options.memory = Some(budget.checked_sub(needed).ok_or(Limit::Memory { needed, budget })?);
        let mut cells = vec![0; count];
        let question = if to_goal { Distances::ToGoal } else { Distances::ByLayer };
        unless_depth(question.list(puzzle.search(), &options, &mut |distance, states| {
            for Cell { row, col } in states.iter().filter_map(|state| puzzle.search().cell(state)) {
                cells[row as usize * cols + col as usize] =
                    distance.map_or(0, |distance| distance as u32 + 1);
            }
            ControlFlow::Continue(())
        }))?;
        Ok(Self { grid, cells })
    }

    /// Writes it in even columns, with `#` for a wall and -1 for a cell that is not reached.
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let farthest = self.cells.iter().max().map_or(0, |cell| cell.saturating_sub(1));
        let width = farthest.to_string().len().max("-1".len());
        for (row, cells) in (0..).zip(self.cells.chunks(self.grid.open.cols() as usize)) {
            for (col, &cell) in (0..).zip(cells) {
                let width = width + usize::from(col > 0);
                if self.grid.open.contains(Cell { row, col }) {
                    write!(out, "{:>width$}", i64::from(cell) - 1)?;
                } else {
                    write!(out, "{:>width$}", '#')?;
                }
            }
            writeln!(out)?;
        }
        Ok(())
    }
}
