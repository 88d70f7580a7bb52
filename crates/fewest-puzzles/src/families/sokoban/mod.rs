//! Sokoban. docs/sokoban.md describes its files and its notation.

mod cells;
mod level;
mod lurd;
mod matching;
mod position;
mod room;
mod rules;
mod runs;
mod xml;

use fewest::BigUint;
use fewest_packed::{AnyState, IntoWords, Packable};
use level::Level;
use lurd::{label, letter};
use position::Position;
use room::{Room, SquareNumbering};
use rules::{DIRECTIONS, Sokoban, SokobanMetric};

use crate::arithmetic::factorial;
use crate::look::{Backdrop, Face, Look, Paint};
use crate::row::{HAS_ALL_SIZES, Row};
use crate::text::{Collection, Message, Source, Span, joined, message};
use crate::{About, Aim, AnyPuzzle, Count, Error, Family, Result, Setup, Takes, Walk, erase};

const METRICS: [(&str, SokobanMetric); 2] = [("push", SokobanMetric::Push), ("step", SokobanMetric::Step)];
const WAYS: [&str; DIRECTIONS] = ["left", "up", "right", "down"];
/// The words of a small board's cells, and of the classic size's.
const SMALL: usize = 2;
const MIDDLING: usize = 5;
/// The numbers of the colours of a box, and of one on a target.
const BOX_COLOURS: [u16; 2] = [2, 5];

impl<R: Row<Item = u64>> Sokoban<R> {
    /// A position in the usual characters.
    fn rows(&self, position: &Position<R>) -> Vec<Vec<char>> {
        let mut rows = self.level.backdrop.clone();
        let boxes = position.boxes.iter().map(|cell| (cell, ['$', '*']));
        for (cell, symbols) in boxes.chain([(position.player.into(), ['@', '+'])]) {
            let (row, col) = self.room.numbering.square(cell);
            rows[row][col] = symbols[usize::from(self.room.targets.has(cell))];
        }
        rows
    }
}

impl<R: Row<Item = u64>> Packable for Sokoban<R>
where
    Position<R>: IntoWords,
{
    const HAS_DEAD_ENDS: bool = true;
}

impl<R: Row<Item = u64>> Family for Sokoban<R>
where
    Position<R>: IntoWords,
{
    fn about(&self) -> About {
        let metric = METRICS.iter().find(|&&(_, metric)| metric == self.metric).map(|&(name, _)| name);
        About { title: self.title.clone(), metric, goal: Ok(message!("aim-sokoban")) }
    }

    fn takes(&self) -> Takes {
        Takes { level: true, ..Takes::default() }
    }

    fn own_aim(&self) -> Option<Aim> {
        Some(Aim::Said(message!("aim-sokoban")))
    }

    fn steps_by_letter(&self) -> bool {
        true
    }

    fn move_count(&self) -> u32 {
        self.legal_ids() as u32
    }

    fn move_name(&self, id: u32) -> String {
        let id = id as usize;
        match (id.checked_sub(self.legal_ids()), self.metric) {
            (Some(blocked), _) => letter(blocked, false).into(),
            (None, SokobanMetric::Step) => letter(id / 2, id % 2 == 1).into(),
            (None, SokobanMetric::Push) => {
                let (row, col) = self.room.numbering.square(id / DIRECTIONS);
                format!("{},{} {}", row + 1, col + 1, letter(id % DIRECTIONS, true))
            }
        }
    }

    fn move_label(&self, id: u32) -> Message {
        let id = id as usize;
        match (id.checked_sub(self.legal_ids()), self.metric) {
            (Some(blocked), _) => label(blocked, false),
            (None, SokobanMetric::Step) => label(id / 2, id % 2 == 1),
            (None, SokobanMetric::Push) => {
                let (row, col) = self.room.numbering.square(id / DIRECTIONS);
                message!("move-push-box", row = row + 1, col = col + 1, way = label(id % DIRECTIONS, true))
            }
        }
    }

    fn why_unsolvable(&self, start: &AnyState) -> Option<Message> {
        self.why_lost(&start.get())
    }

    fn explain_all_moves(&self) -> Vec<(String, String)> {
        let explain = |(direction, way): (usize, &str)| {
            let [step, push] = [false, true].map(|pushes| letter(direction, pushes));
            match self.metric {
                SokobanMetric::Step => {
                    (format!("{step} {push}"), format!("a step {way}; as a capital, one that pushes"))
                }
                SokobanMetric::Push => {
                    (push.into(), format!("a walk to a box, and a push {way}; boxes in reading order"))
                }
            }
        };
        WAYS.into_iter().enumerate().map(explain).collect()
    }

    fn read_moves(&self, text: Span<'_>) -> Result<Vec<u32>> {
        self.read_letters(text)
    }

    fn spell(&self, state: &AnyState, moves: &[u32]) -> Option<Vec<String>> {
        let start = &state.get::<Position<R>>();
        Some(match self.metric {
            SokobanMetric::Push => self.spell_pushes(start, moves),
            SokobanMetric::Step => moves.iter().map(|&id| self.move_name(id)).collect(),
        })
    }

    fn walks(&self, state: &AnyState, most: usize) -> Option<Vec<Walk>> {
        (self.metric == SokobanMetric::Push).then(|| {
            let start = state.get::<Position<R>>();
            let walk = |(cell, letters): (usize, String)| Walk {
                letters,
                end: AnyState::new(&Position { player: cell as u16, ..start.clone() }),
            };
            self.walks_from(&start).take(most).map(walk).collect()
        })
    }

    fn why_rules_forbid(&self, _: &AnyState, id: u32) -> Option<String> {
        let way = WAYS[(id as usize).checked_sub(self.legal_ids())?];
        let when = if self.metric == SokobanMetric::Push { "before the next push, " } else { "" };
        Some(format!("{when}a step {way} meets a wall, or a box that cannot move"))
    }

    fn read_state(&self, text: Span<'_>) -> Result<AnyState> {
        let collection = level::split(text)?;
        let level = Level::read(collection.levels[collection.pick(None, text)?])?;
        if level.backdrop != self.level.backdrop || level.floor != self.level.floor {
            return Err(Error::at(text, message!("sokoban-unlike-level")));
        }
        Ok(AnyState::new(&self.position_of(&level)))
    }

    fn write_state(&self, state: &AnyState) -> String {
        let position = &state.get::<Position<R>>();
        joined(self.rows(position).into_iter().map(String::from_iter), "|")
    }

    fn look(&self, state: &AnyState) -> Look {
        let position = &state.get::<Position<R>>();
        let rows = self.rows(position);
        let cols = rows.iter().map(Vec::len).max().unwrap_or(1);
        let face = |symbol: Option<&char>| match symbol {
            Some('#') => Face::plain(Paint::Wall),
            Some('.') => Face::plain(Paint::Goal),
            Some('@' | '+') => Face::plain(Paint::Walker),
            Some('$') => Face { label: "$".to_owned(), paint: Paint::Tile(BOX_COLOURS[0]) },
            Some('*') => Face { label: "&".to_owned(), paint: Paint::Tile(BOX_COLOURS[1]) },
            _ => Face::plain(Paint::Empty),
        };
        let symbols = || rows.iter().flat_map(|row| (0..cols).map(|col| row.get(col)));
        let goals = symbols().enumerate().filter(|(_, symbol)| matches!(symbol, Some('.' | '+' | '*')));
        let backdrop = Backdrop { goals: goals.map(|(cell, _)| cell).collect(), first_row: None };
        Look::Grid { cols, cells: symbols().map(face).collect(), backdrop }
    }

    fn count_with_all_moves(&self) -> Option<Count> {
        let (floor, boxes) = (self.level.floor.len(), self.level.boxes.len());
        let placings: BigUint = (floor - boxes..=floor).product();
        Some(Count { states: placings / factorial(boxes), is_exact: false })
    }
}

/// START if there is one, and else the file.
fn text_of<'a>(given: Option<Span<'a>>, setup: &Setup<'a>) -> Result<Span<'a>> {
    given.map_or_else(|| setup.read_file(Ok), Ok)
}

pub(crate) fn levels<'a>(text: Option<Span<'a>>, setup: &Setup<'a>) -> Result<Option<Collection<'a>>> {
    if text.is_none() && setup.file.is_none() {
        return Ok(None);
    }
    Ok(Some(level::split(text_of(text, setup)?)?))
}

pub(crate) fn load(_path: Span<'_>, setup: &Setup<'_>) -> Result<AnyPuzzle> {
    fn build<R: Row<Item = u64>>(title: Message, level: Level, setup: &Setup<'_>) -> Result<AnyPuzzle>
    where
        Position<R>: IntoWords,
    {
        let (_, metric) = setup.metric(&METRICS)?;
        erase(Sokoban::<R> { title, room: Room::new(&level), level, metric }, setup.moves)
    }

    if setup.goal.is_some() {
        return Err(Error::new(message!("sokoban-fixed-goal")).help(message!("sokoban-move-targets")));
    }
    let text = text_of(setup.start.map(Source::span), setup)?;
    let collection = level::split(text)?;
    let index = collection.pick(setup.level, text)?;
    let title = match collection.remarks().get(index).and_then(|remarks| remarks.title.as_ref()) {
        Some(title) => message!("title-sokoban-level", title),
        None => message!("title-sokoban"),
    };
    let level = Level::read(collection.levels[index])?;
    match SquareNumbering::of(&level).cells.div_ceil(u64::BITS as usize) {
        words if HAS_ALL_SIZES && words <= SMALL => build::<[u64; SMALL]>(title, level, setup),
        words if HAS_ALL_SIZES && words <= MIDDLING => build::<[u64; MIDDLING]>(title, level, setup),
        _ => build::<Box<[u64]>>(title, level, setup),
    }
}
