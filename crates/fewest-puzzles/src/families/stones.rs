//! Cross a board while stones fall one row a turn.

use fewest::grid::{Cell, Cells, Step};
use fewest::{Packing, Puzzle};
use fewest_packed::{AnyState, IntoWords, Packable, Words};

use crate::families::maze::{STEP_NAMES, read_cell, step_label};
use crate::look::{Look, Paint};
use crate::row::{pack_numbers, unpack_number};
use crate::text::{Legend, Message, Reader, Span, Vocabulary, message};
use crate::{About, Aim, AnyPuzzle, Count, Error, Family, Result, Setup, erase};

/// The marks of a board: a stone, the walker, the goal.
pub const LEGEND: Legend<'_, 3> = Legend::new("", ['S', 'U', 'A']);

/// The puzzle.
#[derive(Clone)]
pub struct Stones {
    /// Where the stones are before the first turn.
    at_first: Cells,
    start: Walker,
    goals: Vec<Cell>,
    /// The turn by which every stone has gone. Later turns are all alike.
    calm: u32,
}

/// Where the walker stands, and how many rows the stones have fallen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Walker {
    cell: Cell,
    turn: u32,
}

impl IntoWords for Walker {
    type Words = Words<2, 128>;

    #[inline]
    fn to_words(&self) -> Self::Words {
        [self.cell.row, self.cell.col, self.turn, 0].to_words()
    }

    #[inline]
    fn from_words(words: &Self::Words) -> Self {
        let [row, col, turn, _] = <[u32; 4]>::from_words(words);
        Self { cell: Cell { row, col }, turn }
    }
}

impl Stones {
    /// The walker must get from `start` to `goal`.
    pub fn new(stones: Cells, start: Cell, goal: Cell) -> Self {
        let calm = stones.iter().next().map_or(0, |highest| stones.rows() - highest.row);
        Self { at_first: stones, start: Walker { cell: start, turn: 0 }, goals: vec![goal], calm }
    }

    fn has_stone(&self, Cell { row, col }: Cell, turn: u32) -> bool {
        self.at_first.contains(Cell { row: row.wrapping_sub(turn), col })
    }
}

impl Puzzle for Stones {
    type State = Walker;
    type Move = u32;

    fn starts(&self) -> Vec<Walker> {
        vec![self.start]
    }

    #[inline]
    fn moves(&self, &Walker { cell, turn }: &Walker, mut visit: impl FnMut(u32, Walker)) {
        for (id, cell) in (0..).zip(Step::ALL.map(|step| step.from(cell)).into_iter().chain([cell])) {
            let is_on_board = cell.row < self.at_first.rows() && cell.col < self.at_first.cols();
            if is_on_board && !self.has_stone(cell, turn) && !self.has_stone(cell, turn + 1) {
                visit(id, Walker { cell, turn: self.calm.min(turn + 1) });
            }
        }
    }

    fn is_goal(&self, walker: &Walker) -> bool {
        self.goals.contains(&walker.cell)
    }

    fn packing(&self) -> Option<&dyn Packing<Walker>> {
        Some(self)
    }
}

impl Packing<Walker> for Stones {
    fn width(&self) -> usize {
        12
    }

    fn pack(&self, walker: &Walker, bytes: &mut [u8]) {
        pack_numbers([walker.turn, walker.cell.row, walker.cell.col], 4, bytes);
    }

    fn unpack(&self, bytes: &[u8]) -> Walker {
        let [turn, row, col] = [0, 1, 2].map(|index| unpack_number(bytes, 4, index) as u32);
        Walker { cell: Cell { row, col }, turn }
    }
}

impl Packable for Stones {}

impl Family for Stones {
    fn about(&self) -> About {
        let title = message!("title-stones", rows = self.at_first.rows(), cols = self.at_first.cols());
        let goals = self.goals.iter().map(|goal| format!("{},{}", goal.row + 1, goal.col + 1));
        About { title, metric: None, goal: Ok(Message::verbatim(crate::text::joined(goals, " or "))) }
    }

    fn own_aim(&self) -> Option<Aim> {
        Some(Aim::Said(message!("aim-stones")))
    }

    fn steps_by_letter(&self) -> bool {
        true
    }

    fn move_count(&self) -> u32 {
        9
    }

    fn move_name(&self, id: u32) -> String {
        (*STEP_NAMES.get(id as usize).unwrap_or(&"wait")).to_owned()
    }

    fn move_label(&self, id: u32) -> Message {
        Step::ALL.get(id as usize).map_or(message!("move-wait"), |&step| step_label(step))
    }

    /// `ROW,COLUMN`, and optionally the turns that have passed.
    fn read_state(&self, text: Span<'_>) -> Result<AnyState> {
        let mut reader = Reader::new(Vocabulary::numbers().skip_title(text));
        let (cell, span) = read_cell(&mut reader, self.at_first.rows(), self.at_first.cols())?;
        let turn = if reader.is_done() {
            0
        } else {
            reader.number(&message!("stones-turn"), 0..=u32::MAX)?.0.min(self.calm)
        };
        if self.has_stone(cell, turn) {
            return Err(Error::at(span, message!("stones-cell-has-stone"))
                .help(message!("stones-cells-count-from-1")));
        }
        reader.finish(&message!("stones-row-column-turn")).map(|()| AnyState::new(&Walker { cell, turn }))
    }

    fn write_state(&self, state: &AnyState) -> String {
        let Walker { cell, turn }: Walker = state.get();
        format!("{},{},{turn}", cell.row + 1, cell.col + 1)
    }

    fn look(&self, state: &AnyState) -> Look {
        let Walker { cell: walker, turn }: Walker = state.get();
        let board = Look::board(self.at_first.rows(), self.at_first.cols(), |cell| match cell {
            _ if cell == walker => Paint::Walker,
            _ if self.has_stone(cell, turn) => Paint::Stone,
            _ if self.goals.contains(&cell) => Paint::Goal,
            _ => Paint::Empty,
        });
        board.unwrap_or_else(|| {
            Look::numbers([("row", walker.row + 1), ("column", walker.col + 1), ("turn", turn)])
        })
    }

    fn count_with_all_moves(&self) -> Option<Count> {
        let sides = [self.at_first.rows(), self.at_first.cols(), self.calm + 1];
        Some(Count { states: sides.into_iter().product(), is_exact: false })
    }
}

pub(crate) fn load(_path: Span<'_>, setup: &Setup<'_>) -> Result<AnyPuzzle> {
    let mut stones = setup.read_file(|text| {
        let mut reader = Reader::new(Vocabulary::of_symbols(".SUA").skip_title(text));
        // A contest input of one board begins with its count.
        if reader.clone().word().is_some_and(|word| word == "1") {
            reader.word();
        }
        let drawing = LEGEND.read(&mut reader, None)?;
        let (start, goal) = (
            drawing.only(1, &message!("stones-start-mark"))?,
            drawing.only(2, &message!("stones-goal-mark"))?,
        );
        let [stones, ..] = drawing.marked;
        Ok(Stones::new(stones, start, goal))
    })?;
    if let Some(start) = setup.read_start(|text| stones.read_state(text))? {
        stones.start = start.get();
    }
    let read_goal = |text: Span<'_>| {
        let mut reader = Reader::new(Vocabulary::numbers().skip_title(text));
        let (cell, _) = read_cell(&mut reader, stones.at_first.rows(), stones.at_first.cols())?;
        reader.finish(&message!("maze-row-and-column")).map(|()| cell)
    };
    stones.goals = setup.read_goals(read_goal)?.unwrap_or(stones.goals);
    erase(stones, setup.moves)
}
