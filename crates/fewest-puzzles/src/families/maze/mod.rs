//! Mazes, from text or from a picture.

mod drawing;
mod moving_ai;
mod rows;
mod spaces;

use fewest::grid::{Cell, Cells, Grid, OnGrid, Step};
use fewest::{Packing, Puzzle, Undo};
use fewest_packed::{AnyState, Packable};

use crate::file::Contents;
use crate::look::{Look, Paint};
use crate::row::{pack_numbers, unpack_number};
use crate::text::{Legend, MAX_SIDE, Message, Reader, Span, Vocabulary, joined, message};
use crate::{About, Aim, AnyPuzzle, Count, Error, Family, Result, Setup, erase, formats};

pub(crate) const STEP_NAMES: [&str; 8] = ["U", "D", "L", "R", "UL", "UR", "DL", "DR"];

pub(crate) fn step_label(step: Step) -> Message {
    match step {
        Step::Up => message!("move-up"),
        Step::Down => message!("move-down"),
        Step::Left => message!("move-left"),
        Step::Right => message!("move-right"),
        Step::UpLeft => message!("move-up-left"),
        Step::UpRight => message!("move-up-right"),
        Step::DownLeft => message!("move-down-left"),
        Step::DownRight => message!("move-down-right"),
    }
}
/// The marks of a contest's maze: its starts and its goals.
pub const LEGEND: Legend<'_, 2> = Legend::new("#*", ['s', 't']);

/// A grid with names for its moves and cells.
pub struct Maze(pub Grid);

/// The numbers of rows and of columns.
pub fn read_size(reader: &mut Reader<'_>) -> Result<(u32, u32)> {
    Ok((
        reader.number(&message!("maze-row-count"), 1..=MAX_SIDE)?.0,
        reader.number(&message!("maze-column-count"), 1..=MAX_SIDE)?.0,
    ))
}

/// `ROW,COLUMN`, counted from 1 at the top left, with the text of the row.
pub fn read_cell<'a>(reader: &mut Reader<'a>, rows: u32, cols: u32) -> Result<(Cell, Span<'a>)> {
    let (row, text) = reader.number(&message!("maze-a-row"), 1..=rows)?;
    Ok((Cell { row: row - 1, col: reader.number(&message!("maze-a-column"), 1..=cols)?.0 - 1 }, text))
}

pub(crate) fn write_cell(cell: Cell) -> String {
    format!("{},{}", cell.row + 1, cell.col + 1)
}

impl Maze {
    fn read_open_cell(&self, reader: &mut Reader<'_>) -> Result<Cell> {
        let (cell, text) = read_cell(reader, self.0.open.rows(), self.0.open.cols())?;
        if !self.0.open.contains(cell) {
            return Err(
                Error::at(text, message!("maze-cell-is-wall")).help(message!("maze-cells-count-from-1"))
            );
        }
        Ok(cell)
    }

    fn read_cells(&self, text: Span<'_>) -> Result<Cells> {
        let (mut reader, mut cells) = (
            Reader::new(Vocabulary::numbers().skip_title(text)),
            Cells::new(self.0.open.rows(), self.0.open.cols()),
        );
        loop {
            cells.insert(self.read_open_cell(&mut reader)?);
            if reader.is_done() {
                return Ok(cells);
            }
        }
    }
}

impl Puzzle for Maze {
    type State = Cell;
    type Move = u32;

    fn starts(&self) -> Vec<Cell> {
        self.0.starts()
    }

    #[inline]
    fn moves(&self, cell: &Cell, mut visit: impl FnMut(u32, Cell)) {
        self.0.moves(cell, |step, next| visit(step as u32, next));
    }

    fn is_goal(&self, cell: &Cell) -> bool {
        self.0.is_goal(cell)
    }

    fn goals(&self) -> Option<Vec<Cell>> {
        self.0.goals()
    }

    fn undo(&self) -> Undo {
        Undo::ByMove
    }

    fn on_grid(&self) -> Option<&dyn OnGrid<Cell>> {
        Some(&self.0)
    }

    fn packing(&self) -> Option<&dyn Packing<Cell>> {
        Some(self)
    }
}

impl Packing<Cell> for Maze {
    fn width(&self) -> usize {
        8
    }

    fn pack(&self, cell: &Cell, bytes: &mut [u8]) {
        pack_numbers([cell.row, cell.col], 4, bytes);
    }

    fn unpack(&self, bytes: &[u8]) -> Cell {
        Cell { row: unpack_number(bytes, 4, 0) as u32, col: unpack_number(bytes, 4, 1) as u32 }
    }
}

impl Packable for Maze {}

impl Family for Maze {
    fn about(&self) -> About {
        let Grid { open, goals, .. } = &self.0;
        let goal = match goals.len() {
            0 => Err(Error::new(message!("maze-no-goal")).help(message!("maze-give-goal"))),
            1..=8 => Ok(joined(goals.iter().map(write_cell), " or ")),
            many => Ok(format!("any of {many} cells")),
        };
        About {
            title: message!("title-maze", rows = open.rows(), cols = open.cols()),
            metric: None,
            goal: goal.map(Message::verbatim),
        }
    }

    fn own_aim(&self) -> Option<Aim> {
        Some(Aim::Said(message!("aim-maze")))
    }

    fn steps_by_letter(&self) -> bool {
        true
    }

    fn move_count(&self) -> u32 {
        self.0.steps().len() as u32
    }

    fn move_name(&self, id: u32) -> String {
        STEP_NAMES[id as usize].to_owned()
    }

    fn move_label(&self, id: u32) -> Message {
        step_label(Step::ALL[id as usize])
    }

    fn read_state(&self, text: Span<'_>) -> Result<AnyState> {
        let mut reader = Reader::new(Vocabulary::numbers().skip_title(text));
        let cell = self.read_open_cell(&mut reader)?;
        reader.finish(&message!("maze-row-and-column")).map(|()| AnyState::new(&cell))
    }

    fn write_state(&self, state: &AnyState) -> String {
        write_cell(state.get())
    }

    fn look(&self, state: &AnyState) -> Look {
        let walker: Cell = state.get();
        let Grid { open, goals, .. } = &self.0;
        let board = Look::board(open.rows(), open.cols(), |cell| match cell {
            _ if cell == walker => Paint::Walker,
            _ if !open.contains(cell) => Paint::Wall,
            _ if goals.contains(cell) => Paint::Goal,
            _ => Paint::Empty,
        });
        board.unwrap_or_else(|| Look::numbers([("row", walker.row + 1), ("column", walker.col + 1)]))
    }

    fn count_with_all_moves(&self) -> Option<Count> {
        Some(Count { states: self.0.open.len().into(), is_exact: false })
    }
}

pub(crate) fn load(_path: Span<'_>, setup: &Setup<'_>) -> Result<AnyPuzzle> {
    let needs_start = setup.start.is_none();
    let grid = match setup.contents()? {
        Contents::Png { .. } if setup.walls.is_some() => {
            return Err(Error::new(message!("maze-walls-need-text")));
        }
        Contents::Png { name, bytes } => formats::png::read(name, bytes, needs_start)?,
        _ => drawing::read(setup.file()?.text()?.span(), setup.walls, needs_start)?,
    };
    let mut maze = Maze(Grid { diagonal: setup.diagonal, ..grid });
    if let Some(starts) = setup.read_start(|text| maze.read_cells(text))? {
        maze.0.starts = starts;
    }
    if let Some(goals) = setup.read_goals(|text| maze.read_cells(text))? {
        maze.0.goals = Cells::new(maze.0.open.rows(), maze.0.open.cols());
        for cell in goals.iter().flat_map(Cells::iter) {
            maze.0.goals.insert(cell);
        }
    }
    erase(maze, setup.moves)
}
