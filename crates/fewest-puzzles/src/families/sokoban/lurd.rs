//! Solutions as letters: `l`, `u`, `r` and `d` are steps, and a capital is a step that pushes.

use super::cells::Squares;
use super::position::Position;
use super::rules::{DIRECTIONS, Sokoban, SokobanMetric};
use super::runs::{character_at, expand};
use crate::row::Row;
use crate::text::{Message, Span, Vocabulary, fold, is_separator, message, quoted};
use crate::{Error, Result};

pub(super) const LETTERS: [char; DIRECTIONS] = ['l', 'u', 'r', 'd'];
const MOST_STEPS: usize = 10_000_000;

pub(super) fn letter(direction: usize, pushes: bool) -> char {
    if pushes { LETTERS[direction].to_ascii_uppercase() } else { LETTERS[direction] }
}

/// The same for people.
pub(super) fn label(direction: usize, pushes: bool) -> Message {
    match letter(direction, pushes) {
        'l' => message!("move-walk-left"),
        'u' => message!("move-walk-up"),
        'r' => message!("move-walk-right"),
        'd' => message!("move-walk-down"),
        'L' => message!("move-left"),
        'U' => message!("move-up"),
        'R' => message!("move-right"),
        _ => message!("move-down"),
    }
}

impl<R: Row<Item = u64>> Sokoban<R> {
    /// How many moves there are. The next four numbers are steps that are blocked.
    pub fn legal_ids(&self) -> usize {
        match self.metric {
            SokobanMetric::Push => DIRECTIONS * self.room.numbering.cells,
            SokobanMetric::Step => DIRECTIONS * 2,
        }
    }

    /// For each push, the walk that leads to it and then the push itself.
    pub fn spell_pushes(&self, start: &Position<R>, pushes: &[u32]) -> Vec<String> {
        let (mut boxes, mut player) = (start.boxes.clone(), usize::from(start.player));
        let spell = |&id: &u32| {
            let (cell, direction) = (id as usize / DIRECTIONS, id as usize % DIRECTIONS);
            let step = self.room.steps[direction];
            let mut letters = self.walk(player, cell.wrapping_add_signed(-step), &boxes);
            letters.push(letter(direction, true));
            boxes = boxes.toggled(cell).toggled(cell.wrapping_add_signed(step));
            player = cell;
            letters
        };
        pushes.iter().map(spell).collect()
    }

    /// Each other cell that the player can walk to, nearest first, and the letters of that walk.
    pub fn walks_from(&self, position: &Position<R>) -> impl Iterator<Item = (usize, String)> {
        let (player, boxes) = (usize::from(position.player), &position.boxes);
        let open = &self.room.floor - boxes;
        let cells = fewest::reach(player, move |&cell: &usize| self.neighbours(cell, &open));
        cells.skip(1).map(move |(cell, _)| (cell, self.walk(player, cell, boxes)))
    }

    fn neighbours(&self, cell: usize, open: &Squares<R>) -> Vec<usize> {
        let around = self.room.steps.map(|step| cell.wrapping_add_signed(step));
        around.into_iter().filter(|&next| open.has(next)).collect()
    }

    /// The first shortest walk between two cells.
    fn walk(&self, from: usize, to: usize, boxes: &Squares<R>) -> String {
        let open = &self.room.floor - boxes;
        let onward = |&cell: &usize| self.neighbours(cell, &open);
        let cells = fewest::bfs(from, onward, |&cell| cell == to).expect("the player can get there");
        let direction = |pair: &[usize]| {
            self.room.steps.iter().position(|&step| pair[0].wrapping_add_signed(step) == pair[1])
        };
        cells.windows(2).filter_map(direction).map(|direction| letter(direction, false)).collect()
    }

    /// The moves that some letters make from the start, up to the first step that is blocked. Whether a
    /// step pushes follows from the board, so letter case does not count.
    pub fn read_letters(&self, text: Span<'_>) -> Result<Vec<u32>> {
        let text = Vocabulary::of_symbols("lurd").skip_title(text).trim();
        let letters = expand(text, MOST_STEPS)?.into_iter().filter(|&(symbol, _)| !is_separator(symbol));
        let direction = |(symbol, offset): (char, usize)| {
            LETTERS.iter().position(|&letter| letter == fold(symbol).to_ascii_lowercase()).ok_or_else(|| {
                let place = character_at(text, offset);
                Error::at(place, message!("sokoban-not-a-step", found = quoted(place)))
                    .help(message!("sokoban-write-lurd"))
            })
        };
        let Position { mut boxes, player, .. } = self.position_of(&self.level);
        let mut player = usize::from(player);
        let mut moves = Vec::new();
        for direction in letters.map(direction).collect::<Result<Vec<_>>>()? {
            let step = self.room.steps[direction];
            player = player.wrapping_add_signed(step);
            let Some((after, has_pushed)) = self.step_onto(player, step, &boxes) else {
                moves.push((self.legal_ids() + direction) as u32);
                break;
            };
            boxes = after;
            match self.metric {
                SokobanMetric::Step => moves.push((2 * direction + usize::from(has_pushed)) as u32),
                SokobanMetric::Push if has_pushed => moves.push((DIRECTIONS * player + direction) as u32),
                SokobanMetric::Push => {}
            }
        }
        Ok(moves)
    }
}
