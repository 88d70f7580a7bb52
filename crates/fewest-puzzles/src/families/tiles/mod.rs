//! Sliding tiles: the 8-puzzle, the 15-puzzle and every other rectangle.

mod board;
mod frame;
mod tables;

pub use board::{Board, Large, Small};
use fewest::{BoundTables, Packing, Pieces, Puzzle, Slot, Undo};
use fewest_packed::{AnyState, Packable};
use frame::Frame;

use crate::arithmetic::factorial;
use crate::families::maze::{STEP_NAMES, step_label};
use crate::look::{Face, Look, Paint};
use crate::row::HAS_ALL_SIZES;
use crate::sliding;
use crate::text::{Message, Reader, Span, Vocabulary, folded, integer, items, joined, message, two_numbers};
use crate::{About, AnyPuzzle, Count, Error, Family, Result, Setup, erase};

/// The puzzle, with its states held as `B`.
pub struct Tiles<B> {
    frame: Frame,
    start: B,
    goal: B,
    /// The goals past the first, each with its own frame.
    others: Vec<(B, Frame)>,
    /// That of each goal, from the first.
    parities: Vec<bool>,
}

/// `1 2 … 0`.
pub fn solved(cells: usize) -> Vec<u8> {
    (1..=cells).map(|tile| (tile % cells) as u8).collect()
}

/// No move changes this, so a goal that differs in it is out of reach.
#[inline]
fn parity(board: &impl Board, frame: &Frame) -> bool {
    board.is_odd(frame) != (frame.away(0, board.blank()) % 2 == 1)
}

impl<B: Board> Tiles<B> {
    /// `start` and `goal` list the tile in each cell, and must hold each of `0..rows * cols` once.
    pub fn new(rows: usize, cols: usize, start: &[u8], goal: &[u8]) -> Self {
        let frame = Frame::new(rows, cols, goal);
        let goal = B::new(goal, &frame);
        let parities = vec![parity(&goal, &frame)];
        Self { start: B::new(start, &frame), goal, frame, others: Vec::new(), parities }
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

    /// A board on one line.
    pub fn write(&self, board: &B) -> String {
        joined(self.tiles(board).chunks(self.frame.cols).map(|row| joined(row, " ")), " / ")
    }

    fn with_more_goals(mut self, goals: &[Vec<u8>]) -> Self {
        let Frame { rows, cols, .. } = self.frame;
        self.others = goals.iter().map(|goal| (self.board(goal), Frame::new(rows, cols, goal))).collect();
        self.parities.extend(self.others.iter().map(|(goal, _)| parity(goal, &self.frame)));
        self
    }

    /// Why a board cannot reach the goal of `frame`, if parity shows that.
    fn parity_obstacle(&self, start: &B, frame: &Frame) -> Option<Message> {
        let homes = self.tiles(start).into_iter().map(|tile| frame.homes[tile as usize]).collect();
        sliding::parity_obstacle(homes, frame.away(0, start.blank()))
    }

    /// The reason for the first goal, if each has one.
    fn obstacle_to_every_goal(&self, start: &B) -> Option<Message> {
        let reason = self.parity_obstacle(start, &self.frame)?;
        self.others.iter().all(|(_, frame)| self.parity_obstacle(start, frame).is_some()).then_some(reason)
    }

    /// For each goal, the frame in which it is home, and its parity.
    fn frames_and_parities(&self) -> impl Iterator<Item = (&Frame, bool)> {
        let frames = [&self.frame].into_iter().chain(self.others.iter().map(|(_, frame)| frame));
        frames.zip(self.parities.iter().copied())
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
        *board == self.goal || self.others.iter().any(|(goal, _)| goal == board)
    }

    fn goals(&self) -> Option<Vec<B>> {
        Some([self.goal].into_iter().chain(self.others.iter().map(|&(goal, _)| goal)).collect())
    }

    fn undo(&self) -> Undo {
        Undo::ByMove
    }

    fn obstacle(&self, start: &B) -> Option<String> {
        self.obstacle_to_every_goal(start).as_ref().map(Message::to_string)
    }

    fn size(&self) -> Option<f64> {
        let cells = self.frame.cells();
        Some(if self.is_strip() { cells as f64 } else { (3..=cells).map(|factor| factor as f64).product() })
    }

    fn pieces(&self) -> Option<&dyn Pieces<B>> {
        Some(self)
    }

    #[inline]
    fn lower_bound(&self, board: &B) -> Option<u32> {
        if self.others.is_empty() {
            return Some(board.lower_bound(&self.frame));
        }
        let own = parity(board, &self.frame);
        let within_reach = self.frames_and_parities().filter(|&(_, parity)| parity == own);
        within_reach.map(|(frame, _)| board.steps_home(frame)).min().or(Some(0))
    }

    fn bound_tables(&self) -> Option<&dyn BoundTables<B>> {
        if self.frame.cells() <= sliding::MOST_CELLS { Some(self) } else { None }
    }

    fn packing(&self) -> Option<&dyn Packing<B>> {
        Some(self)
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

impl<B: Board> Packable for Tiles<B> {}

impl<B: Board> Family for Tiles<B> {
    fn about(&self) -> About {
        let title = message!("title-tiles", rows = self.frame.rows, cols = self.frame.cols);
        About {
            title,
            metric: None,
            goal: Ok(Message::verbatim(joined(
                self.goals().iter().flatten().map(|goal| self.write(goal)),
                ", or ",
            ))),
        }
    }

    fn steps_by_letter(&self) -> bool {
        true
    }

    fn move_count(&self) -> u32 {
        4
    }

    fn move_name(&self, id: u32) -> String {
        STEP_NAMES[id as usize].to_owned()
    }

    fn move_label(&self, id: u32) -> Message {
        step_label(fewest::grid::Step::ALL[id as usize])
    }

    fn why_unsolvable(&self, start: &AnyState) -> Option<Message> {
        self.obstacle_to_every_goal(&start.get())
    }

    fn explain_all_moves(&self) -> Vec<(String, String)> {
        let ways = (0..).zip(["up", "down", "left", "right"]);
        ways.map(|(id, way)| (self.move_name(id), format!("the blank goes {way}"))).collect()
    }

    fn read_state(&self, text: Span<'_>) -> Result<AnyState> {
        read_tiles(text, self.frame.rows, self.frame.cols).map(|tiles| AnyState::new(&self.board(&tiles)))
    }

    fn write_state(&self, state: &AnyState) -> String {
        self.write(&state.get())
    }

    fn values(&self, state: &AnyState) -> Vec<i32> {
        let board = &state.get::<B>();
        self.tiles(board).into_iter().map(i32::from).collect()
    }

    fn with_values(&self, values: &[i32]) -> Option<AnyState> {
        let mut sorted = values.to_vec();
        sorted.sort_unstable();
        let tiles: Vec<_> = values.iter().map(|&tile| tile as u8).collect();
        sorted.into_iter().eq(0..self.frame.cells() as i32).then(|| AnyState::new(&self.board(&tiles)))
    }

    fn random_state(&self, below: &mut dyn FnMut(usize) -> usize) -> Option<AnyState> {
        // On a strip, parity is not all that stands in the way.
        while !self.is_strip() {
            let mut tiles = solved(self.frame.cells());
            for last in 1..tiles.len() {
                tiles.swap(last, below(last + 1));
            }
            let board = self.board(&tiles);
            if self.parities.contains(&parity(&board, &self.frame)) {
                return Some(AnyState::new(&board));
            }
        }
        None
    }

    fn look(&self, state: &AnyState) -> Look {
        let board = &state.get::<B>();
        let face = |tile: u8| match tile {
            0 => Face::plain(Paint::Empty),
            _ => Face {
                label: tile.to_string(),
                paint: Paint::Tile((self.frame.homes[tile as usize] / self.frame.cols) as u16),
            },
        };
        Look::grid(self.frame.cols, self.tiles(board).into_iter().map(face).collect())
    }

    fn count_with_all_moves(&self) -> Option<Count> {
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
    reader.finish(&message!("tiles-last-cell", cells))?;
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
    if items(rest, rows * cols, &message!("noun-tile")).is_err() {
        return Ok(text);
    }
    if size != (rows, cols) {
        let cause = message!("tiles-size-unlike-puzzle", height = size.0, width = size.1, rows, cols);
        return Err(Error::at(line, cause).help(message!("tiles-correct-size")));
    }
    Ok(rest)
}

pub(crate) fn load(parameters: Span<'_>, setup: &Setup<'_>) -> Result<AnyPuzzle> {
    let [rows, cols] = two_numbers(parameters, "tiles:3x4")?;
    let (rows, cols) = (
        integer(rows, &message!("tiles-row-count"), 1..=16)?,
        integer(cols, &message!("tiles-column-count"), 1..=16)?,
    );
    let cells = rows * cols;
    let start = setup.read_start(|text| read_tiles(text, rows, cols))?.unwrap_or_else(|| solved(cells));
    let goals = setup.read_goals(|text| read_tiles(text, rows, cols))?.unwrap_or_else(|| vec![solved(cells)]);
    let (goal, others) = goals.split_first().expect("there is a goal");
    match cells {
        ..=16 => erase(Tiles::<Small>::new(rows, cols, &start, goal).with_more_goals(others), setup.moves),
        17..=36 if HAS_ALL_SIZES => {
            erase(Tiles::<Large<36>>::new(rows, cols, &start, goal).with_more_goals(others), setup.moves)
        }
        _ => erase(Tiles::<Large<256>>::new(rows, cols, &start, goal).with_more_goals(others), setup.moves),
    }
}
