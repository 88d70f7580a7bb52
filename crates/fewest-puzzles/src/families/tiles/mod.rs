//! Sliding tiles: the 8-puzzle, the 15-puzzle and every other rectangle.

mod board;
mod database;

pub use board::{Board, Large, Small};
use database::Databases;
use fewest::{Options, Packing, Pieces, Puzzle, Slot, Structure, Undo};

use crate::arithmetic::{factorial, is_odd};
use crate::look::{Face, Look, Paint};
use crate::text::Span;
use crate::text::Vocabulary;
use crate::text::two_numbers;
use crate::text::{Reader, folded, integer, items, joined};
use crate::{About, AnyPuzzle, Count, Error, Family, Result, Setup, erase};

/// The puzzle, with its states held as `B`.
pub struct Tiles<B> {
    frame: Frame,
    start: B,
    goal: B,
}

/// The shape of the board and the goal's place for each tile.
pub struct Frame {
    rows: usize,
    cols: usize,
    homes: Vec<usize>,
    /// For each cell, the blank's moves from it and where they lead.
    exits: Vec<Exits>,
    /// Steps from home, by tile and then cell.
    distances: Vec<u8>,
    databases: Databases,
}

#[derive(Clone, Copy, Default)]
struct Exits {
    moves: [(u8, u8); 4],
    count: u8,
}

impl Frame {
    fn new(rows: usize, cols: usize, goal: &[u8]) -> Self {
        let mut homes = vec![0; goal.len()];
        goal.iter().enumerate().for_each(|(cell, &tile)| homes[tile as usize] = cell);
        let exits = (0..goal.len()).map(|cell| {
            let (row, col, mut exits) = (cell / cols, cell % cols, Exits::default());
            let steps =
                [(row.wrapping_sub(1), col), (row + 1, col), (row, col.wrapping_sub(1)), (row, col + 1)];
            for (id, (row, col)) in (0..).zip(steps).filter(|&(_, (row, col))| row < rows && col < cols) {
                exits.moves[exits.count as usize] = (id, (row * cols + col) as u8);
                exits.count += 1;
            }
            exits
        });
        let steps =
            |a: usize, b: usize| ((a / cols).abs_diff(b / cols) + (a % cols).abs_diff(b % cols)) as u8;
        let distances =
            homes.iter().flat_map(|&home| (0..goal.len()).map(move |cell| steps(home, cell))).collect();
        Self { rows, cols, exits: exits.collect(), distances, homes, databases: Databases::default() }
    }

    #[inline]
    fn cells(&self) -> usize {
        self.homes.len()
    }

    #[inline]
    fn away(&self, tile: usize, cell: usize) -> u32 {
        self.distances[tile * self.cells() + cell] as u32
    }

    #[inline]
    fn exits(&self, cell: usize) -> &[(u8, u8)] {
        &self.exits[cell].moves[..self.exits[cell].count as usize]
    }
}

/// `1 2 … 0`.
pub fn solved(cells: usize) -> Vec<u8> {
    (1..=cells).map(|tile| (tile % cells) as u8).collect()
}

impl<B: Board> Tiles<B> {
    /// `start` and `goal` list the tile in each cell, and must hold each of `0..rows * cols` once.
    pub fn new(rows: usize, cols: usize, start: &[u8], goal: &[u8]) -> Self {
        let frame = Frame::new(rows, cols, goal);
        Self { start: B::new(start, &frame), goal: B::new(goal, &frame), frame }
    }

    /// The state with these tiles.
    pub fn board(&self, tiles: &[u8]) -> B {
        B::new(tiles, &self.frame)
    }

    /// The tile in each cell.
    pub fn tiles(&self, board: &B) -> Vec<u8> {
        let mut tiles = vec![0; self.frame.cells()];
        board.unpack(&mut tiles);
        tiles
    }

    fn is_strip(&self) -> bool {
        self.frame.rows.min(self.frame.cols) == 1
    }
}

impl<B: Board> Puzzle for Tiles<B> {
    type State = B;
    type Move = u32;

    fn starts(&self) -> Vec<B> {
        vec![self.start]
    }

    #[inline]
    fn moves(&self, board: &B, mut visit: impl FnMut(u32, B)) {
        for &(id, cell) in self.frame.exits(board.blank()) {
            visit(id as u32, board.slide(cell as usize, &self.frame));
        }
    }

    fn is_goal(&self, board: &B) -> bool {
        *board == self.goal
    }

    fn goals(&self) -> Option<Vec<B>> {
        Some(vec![self.goal])
    }

    fn undo(&self) -> Undo {
        Undo::ByMove
    }

    fn obstacle(&self, start: &B) -> Option<String> {
        let swaps_are_odd =
            is_odd(self.tiles(start).into_iter().map(|tile| self.frame.homes[tile as usize]).collect());
        let steps_are_odd = self.frame.away(0, start.blank()) % 2 == 1;
        let [swaps, steps] = [swaps_are_odd, steps_are_odd].map(|is_odd| if is_odd { "odd" } else { "even" });
        (swaps != steps).then(|| {
            format!(
                "parity: each move is one swap and one step of the blank, but the goal is an {swaps} number of \
                 swaps away and the blank an {steps} number of steps from home"
            )
        })
    }

    fn size(&self) -> Option<f64> {
        let cells = self.frame.cells();
        Some(if self.is_strip() { cells as f64 } else { (3..=cells).map(|factor| factor as f64).product() })
    }

    fn structure(&self) -> Structure<'_, B> {
        Structure::Pieces(self)
    }

    #[inline]
    fn lower_bound(&self, board: &B) -> Option<u32> {
        Some(board.lower_bound(&self.frame))
    }

    fn sharpen(&self, effort: u64, options: &Options) {
        self.frame.databases.grow(&self.frame, effort, options);
    }
}

impl<B: Board> Pieces<B> for Tiles<B> {
    fn slots(&self) -> usize {
        self.frame.cells()
    }

    fn passengers(&self) -> Vec<Vec<u8>> {
        vec![(1..self.frame.cells()).map(|tile| tile as u8).collect()]
    }

    fn read(&self, board: &B, slots: &mut [Slot]) {
        let mut tiles = [0; 256];
        board.unpack(&mut tiles[..slots.len()]);
        slots.iter_mut().zip(tiles).for_each(|(slot, piece)| *slot = Slot { piece, twist: 0 });
    }

    fn write(&self, slots: &[Slot]) -> B {
        let mut tiles = [0; 256];
        tiles.iter_mut().zip(slots).for_each(|(tile, slot)| *tile = slot.piece);
        self.board(&tiles[..slots.len()])
    }
}

impl<B: Board> Packing<B> for Tiles<B> {
    fn width(&self) -> usize {
        self.frame.cells()
    }

    fn pack(&self, board: &B, bytes: &mut [u8]) {
        board.unpack(bytes);
    }

    fn unpack(&self, bytes: &[u8]) -> B {
        self.board(bytes)
    }
}

impl<B: Board> Family for Tiles<B> {
    fn about(&self) -> About {
        let title = format!("Sliding tiles, {} × {}", self.frame.rows, self.frame.cols);
        About { title, metric: None, goal: Ok(self.write_state(&self.goal)) }
    }

    fn move_count(&self) -> u32 {
        4
    }

    fn move_name(&self, id: u32) -> String {
        crate::families::maze::STEP_NAMES[id as usize].to_owned()
    }

    fn explain_moves(&self) -> Vec<(String, String)> {
        let ways = (0..).zip(["up", "down", "left", "right"]);
        ways.map(|(id, way)| (self.move_name(id), format!("the blank goes {way}"))).collect()
    }

    fn read_state(&self, text: Span<'_>) -> Result<B> {
        read_tiles(text, self.frame.rows, self.frame.cols).map(|tiles| self.board(&tiles))
    }

    fn write_state(&self, board: &B) -> String {
        joined(self.tiles(board).chunks(self.frame.cols).map(|row| joined(row, " ")), " / ")
    }

    fn look(&self, board: &B) -> Look {
        let face = |tile: u8| match tile {
            0 => Face::plain(Paint::Empty),
            _ => Face {
                label: tile.to_string(),
                paint: Paint::Tile((self.frame.homes[tile as usize] / self.frame.cols) as u16),
            },
        };
        Look::Grid { cols: self.frame.cols, cells: self.tiles(board).into_iter().map(face).collect() }
    }

    fn count(&self) -> Option<Count> {
        let cells = self.frame.cells();
        Some(Count {
            states: if self.is_strip() { cells.into() } else { factorial(cells) / 2_u8 },
            is_exact: true,
        })
    }
}

fn read_tiles(text: Span<'_>, rows: usize, cols: usize) -> Result<Vec<u8>> {
    let cells = rows * cols;
    let mut reader = Reader::new(skip_size(Vocabulary::numbers().skip_title(text), rows, cols)?);
    let tiles = reader.tiles(cells)?;
    reader.finish(&format!("the last of the board's {cells} cells"))?;
    Ok(tiles)
}

/// Courses begin a board with its side, or with its rows and columns, on a line of their own.
fn skip_size(text: Span<'_>, rows: usize, cols: usize) -> Result<Span<'_>> {
    let mut reader = Reader::new(text);
    let Some(line) = reader.line() else { return Ok(text) };
    let stated: Vec<_> = line.words().take(3).map(|word| folded(&word).parse::<usize>().ok()).collect();
    let size = match stated[..] {
        [Some(side)] => (side, side),
        [Some(rows), Some(cols)] => (rows, cols),
        _ => return Ok(text),
    };
    // It is no part of the board only if a whole board follows.
    let rest = reader.rest();
    if items(rest, rows * cols, "tile").is_err() {
        return Ok(text);
    }
    if size != (rows, cols) {
        let cause =
            format!("this gives the size as {} × {}, but the puzzle is {rows} × {cols}", size.0, size.1);
        return Err(Error::at(line, cause).help("correct one of them"));
    }
    Ok(rest)
}

pub(crate) fn load(parameters: Span<'_>, setup: &Setup<'_>) -> Result<Box<dyn AnyPuzzle>> {
    let [rows, cols] = two_numbers(parameters, "tiles:3x4")?;
    let (rows, cols) =
        (integer(rows, "the number of rows", 1..=16)?, integer(cols, "the number of columns", 1..=16)?);
    let cells = rows * cols;
    let start = setup.read_start(|text| read_tiles(text, rows, cols))?.unwrap_or_else(|| solved(cells));
    let goal = setup.read_goal(|text| read_tiles(text, rows, cols))?.unwrap_or_else(|| solved(cells));
    match cells {
        ..=16 => erase(Tiles::<Small>::new(rows, cols, &start, &goal), setup.moves),
        17..=36 => erase(Tiles::<Large<36>>::new(rows, cols, &start, &goal), setup.moves),
        _ => erase(Tiles::<Large<256>>::new(rows, cols, &start, &goal), setup.moves),
    }
}
