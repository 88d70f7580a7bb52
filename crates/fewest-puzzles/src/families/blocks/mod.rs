//! Sliding blocks of any shape. Rush Hour is the case in which each block keeps to its lane.

mod cars;
mod drawing;
mod geometry;
mod loading;
mod placement;

use std::ops::Range;

pub(crate) use cars::is_path;
use drawing::{BoardDrawing, Drawn};
use fewest::grid::Step;
use fewest::{Packing, Puzzle, Undo};
use fewest_packed::{AnyState, IntoWords, Packable};
use geometry::{CellMask, PiecePlace};
pub(crate) use loading::{load_drawing, load_rush_hour, rush_hour_levels};
use placement::Placement;

use crate::families::maze::step_label;
use crate::look::{Face, Look, Paint};
use crate::row::Row;
use crate::text::{Message, Span, Vocabulary, joined, message};
use crate::{About, Aim, Error, Family, Result, Takes};

/// What counts as one move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum BlockMetric {
    /// One piece, by any route.
    Piece,
    /// One piece, in a straight line.
    Slide,
    /// One piece, by one cell.
    Step,
}

/// What a board of Rush Hour has that other blocks have not.
#[derive(Clone, Copy)]
struct Cars {
    /// Whether the user has named the red car. If not, each board shows its own.
    is_red_named: bool,
    is_from_file: bool,
}

struct Blocks<const N: usize> {
    rows: usize,
    cols: usize,
    walls: Vec<bool>,
    cars: Option<Cars>,
    metric: (&'static str, BlockMetric),
    /// Interchangeable pieces are adjacent.
    pieces: Vec<Piece>,
    start: Placement<N>,
    /// For each goal, the index of each piece that it shows, and where.
    goals: Vec<Vec<(usize, u8)>>,
}

struct Piece {
    letter: char,
    shape: Vec<(isize, isize)>,
    places: Vec<PiecePlace>,
    /// The pieces that it is interchangeable with, itself included.
    kin: Range<usize>,
    /// Whether some goal shows it.
    has_home: bool,
}

/// What a move does.
struct Slide {
    letter: char,
    down: isize,
    right: isize,
    /// Whether a car goes along its length.
    is_drive: bool,
}

impl<const N: usize> Blocks<N> {
    fn new(
        start: &BoardDrawing<'_>,
        goals: &[Vec<(char, u8)>],
        cars: Option<Cars>,
        merges_alike: bool,
        metric: (&'static str, BlockMetric),
    ) -> Self {
        let has_home = |letter: char| goals.iter().flatten().any(|&(named, _)| named == letter);
        let class = |drawn: &Drawn<'_>| {
            let is_alike = |other: &&Drawn<'_>| {
                merges_alike
                    && [drawn, other].iter().all(|piece| !has_home(piece.letter))
                    && other.shape(start.cols) == drawn.shape(start.cols)
            };
            start.pieces.iter().find(is_alike).unwrap_or(drawn).letter
        };
        let mut drawn: Vec<_> =
            start.pieces.iter().map(|piece| (class(piece), piece.cells[0] as u8, piece)).collect();
        drawn.sort_by_key(|&(class, anchor, _)| (class, anchor));
        let pieces = drawn.iter().map(|&(class, _, piece)| {
            let shape = piece.shape(start.cols);
            let kin = drawn.partition_point(|other| other.0 < class)
                ..drawn.partition_point(|other| other.0 <= class);
            Piece {
                letter: piece.letter,
                places: geometry::places(start, &shape, cars.is_some()),
                shape,
                kin,
                has_home: has_home(piece.letter),
            }
        });
        let anchors = std::array::from_fn(|index| drawn.get(index).map_or(0, |&(_, anchor, _)| anchor));
        let index_of = |letter: char| drawn.iter().take_while(|(.., piece)| piece.letter != letter).count();
        let by_index =
            |goal: &Vec<(char, u8)>| goal.iter().map(|&(letter, home)| (index_of(letter), home)).collect();
        Self {
            goals: goals.iter().map(by_index).collect(),
            rows: start.walls.len() / start.cols,
            cols: start.cols,
            walls: start.walls.clone(),
            cars,
            metric,
            pieces: pieces.collect(),
            start: Placement { anchors, pieces: std::array::from_fn(|index| index as u8) },
        }
    }

    fn are_cars(&self) -> bool {
        self.cars.is_some()
    }

    /// Among the pieces of Rush Hour.
    fn red_index(&self) -> usize {
        self.goals[0][0].0
    }

    /// Whether a board of the same cars has the same goal.
    fn has_same_exit(&self, board: &BoardDrawing<'_>) -> bool {
        let (red, home) = self.goals[0][0];
        let letter = self.pieces[red].letter;
        let is_same_car = self.cars.is_some_and(|cars| cars.is_red_named)
            || cars::red_car(board).is_ok_and(|car| car.letter == letter);
        let is_in_lane =
            |car: &Drawn<'_>| car.letter == letter && car.cells[0] / self.cols == home as usize / self.cols;
        is_same_car && board.pieces.iter().any(is_in_lane)
    }

    /// How many ways a piece can be displaced. A move's number is a piece and one of these.
    fn shifts(&self) -> (usize, usize) {
        (2 * self.rows - 1, 2 * self.cols - 1)
    }

    fn slide(&self, id: u32) -> Slide {
        let (height, width) = self.shifts();
        let id = id as usize;
        let Piece { letter, shape, .. } = &self.pieces[id / (height * width)];
        let down = (id / width % height) as isize + 1 - self.rows as isize;
        let right = (id % width) as isize + 1 - self.cols as isize;
        let is_lengthwise = || if shape[1].0 == 0 { down == 0 } else { right == 0 };
        Slide { letter: *letter, down, right, is_drive: self.are_cars() && is_lengthwise() }
    }

    #[inline]
    fn move_id(&self, piece: u8, from: u8, to: u8) -> u32 {
        let (height, width) = self.shifts();
        let spread =
            |anchor: u8| anchor as usize + (anchor as u16 / self.cols as u16) as usize * (self.cols - 1);
        (piece as usize * height * width + height * width / 2 + spread(to) - spread(from)) as u32
    }

    /// Visits where a piece can get to in one move, nearest first along each way.
    #[inline]
    fn destinations(&self, places: &[PiecePlace], from: u8, others: &CellMask, mut visit: impl FnMut(u8)) {
        let step = |anchor: u8, way: usize| {
            places[anchor as usize].neighbours[way].filter(|&to| !places[to as usize].cells.meets(others))
        };
        if self.metric.1 != BlockMetric::Piece {
            let reach = if self.metric.1 == BlockMetric::Step { 1 } else { usize::MAX };
            for way in 0..4 {
                std::iter::successors(step(from, way), |&anchor| step(anchor, way))
                    .take(reach)
                    .for_each(&mut visit);
            }
            return;
        }
        let (mut reached, mut pending, mut anchor) = (CellMask::default(), Vec::new(), from);
        reached.insert(from as usize);
        loop {
            for to in (0..4).filter_map(|way| step(anchor, way)) {
                if !reached.contains(to as usize) {
                    reached.insert(to as usize);
                    pending.push(to);
                    visit(to);
                }
            }
            let Some(next) = pending.pop() else { return };
            anchor = next;
        }
    }

    /// The piece on each cell, given `(index, anchor)` pairs.
    fn occupants(&self, placed: impl Iterator<Item = (usize, u8)>) -> Vec<Option<&Piece>> {
        let mut cells = vec![None; self.walls.len()];
        for (piece, anchor) in placed.map(|(index, anchor)| (&self.pieces[index], anchor)) {
            let mask = piece.places[anchor as usize].cells;
            (0..cells.len()).filter(|&cell| mask.contains(cell)).for_each(|cell| cells[cell] = Some(piece));
        }
        cells
    }

    fn placed(&self, placement: &Placement<N>) -> impl Iterator<Item = (usize, u8)> {
        placement.pieces.map(usize::from).into_iter().zip(placement.anchors).take(self.pieces.len())
    }

    /// The empty cells of the `homes` are marked.
    fn look_of(&self, placed: impl Iterator<Item = (usize, u8)>, homes: &[(usize, u8)]) -> Look {
        let occupants = self.occupants(placed);
        let wanted = self.occupants(homes.iter().copied());
        let paint = |piece: &Piece| match (piece.has_home, self.are_cars()) {
            (true, true) => Paint::RedCar,
            (true, false) => Paint::Block(0),
            (false, _) => Paint::Block(1 + piece.kin.start as u16 % 7),
        };
        let face = |cell: usize| match occupants[cell] {
            Some(piece) => Face { label: piece.letter.to_string(), paint: paint(piece) },
            None if self.walls[cell] => Face::plain(Paint::Wall),
            None => Face::plain(if wanted[cell].is_some() { Paint::Goal } else { Paint::Empty }),
        };
        Look::grid(self.cols, (0..self.walls.len()).map(face).collect())
    }

    fn draw(&self, placed: impl Iterator<Item = (usize, u8)>) -> String {
        let (bare, separator) = if self.are_cars() { (['o', 'x'], "") } else { (['.', '#'], "/") };
        let cells = self.occupants(placed).into_iter().zip(&self.walls);
        let cells: Vec<_> = cells
            .map(|(piece, &is_wall)| piece.map_or(bare[usize::from(is_wall)], |piece| piece.letter))
            .collect();
        joined(cells.chunks(self.cols).map(String::from_iter), separator)
    }
}

impl<const N: usize> Puzzle for Blocks<N> {
    type State = Placement<N>;
    type Move = u32;

    fn starts(&self) -> Vec<Placement<N>> {
        vec![self.start]
    }

    #[inline]
    fn moves(&self, placement: &Placement<N>, mut visit: impl FnMut(u32, Placement<N>)) {
        let placed = || self.pieces.iter().zip(placement.anchors);
        let occupied = placed().fold(CellMask::default(), |all, (piece, anchor)| {
            all.toggled(&piece.places[anchor as usize].cells)
        });
        for (index, (piece, from)) in placed().enumerate() {
            self.destinations(
                &piece.places,
                from,
                &occupied.toggled(&piece.places[from as usize].cells),
                |to| {
                    visit(
                        self.move_id(placement.pieces[index], from, to),
                        placement.with(index, to, &piece.kin),
                    );
                },
            );
        }
    }

    fn is_goal(&self, placement: &Placement<N>) -> bool {
        self.goals.iter().any(|goal| goal.iter().all(|&(index, home)| placement.anchors[index] == home))
    }

    fn undo(&self) -> Undo {
        Undo::ByMove
    }

    fn packing(&self) -> Option<&dyn Packing<Placement<N>>> {
        Some(self)
    }
}

impl<const N: usize> Packing<Placement<N>> for Blocks<N> {
    fn width(&self) -> usize {
        self.pieces.len()
    }

    fn pack(&self, placement: &Placement<N>, bytes: &mut [u8]) {
        bytes.copy_from_slice(&placement.anchors[..bytes.len()]);
    }

    fn unpack(&self, bytes: &[u8]) -> Placement<N> {
        Placement { anchors: Row::padded(bytes), ..self.start }
    }
}

impl<const N: usize> Packable for Blocks<N> where Placement<N>: IntoWords {}

impl<const N: usize> Family for Blocks<N>
where
    Placement<N>: IntoWords,
{
    fn about(&self) -> About {
        let Self { rows, cols, .. } = *self;
        let (title, goal) = if self.are_cars() {
            let goal = format!("{} at the right edge", self.pieces[self.red_index()].letter);
            (message!("title-rush-hour", rows, cols), goal)
        } else {
            let goals = self.goals.iter().map(|goal| self.draw(goal.iter().copied()));
            (message!("title-blocks", rows, cols), joined(goals, ", or "))
        };
        About { title, metric: Some(self.metric.0), goal: Ok(Message::verbatim(goal)) }
    }

    fn takes(&self) -> Takes {
        Takes { level: self.cars.is_some_and(|cars| cars.is_from_file), ..Takes::default() }
    }

    fn own_aim(&self) -> Option<Aim> {
        if self.are_cars() {
            return Some(Aim::Said(message!("aim-rush-hour")));
        }
        Some(Aim::Drawn(self.goals.iter().map(|goal| self.look_of(goal.iter().copied(), &[])).collect()))
    }

    fn move_count(&self) -> u32 {
        (self.pieces.len() * self.shifts().0 * self.shifts().1) as u32
    }

    fn move_name(&self, id: u32) -> String {
        let Slide { letter, down, right, is_drive } = self.slide(id);
        if is_drive {
            return format!("{letter}{:+}", down + right);
        }
        let leg = |amount: isize, [back, forth]: [char; 2]| match amount {
            0 => String::new(),
            _ => format!("{}{}", if amount < 0 { back } else { forth }, amount.abs()),
        };
        format!("{letter}:{}{}", leg(down, ['U', 'D']), leg(right, ['L', 'R']))
    }

    fn move_label(&self, id: u32) -> Message {
        let Slide { letter, down, right, is_drive } = self.slide(id);
        let leg = |amount: isize, [back, forth]: [Step; 2]| {
            let way = step_label(if amount < 0 { back } else { forth });
            (amount != 0).then(|| message!("move-slide-leg", way, cells = amount.abs()))
        };
        let legs = match (leg(down, [Step::Up, Step::Down]), leg(right, [Step::Left, Step::Right])) {
            (Some(first), Some(second)) => message!("move-slide-legs", first, second),
            (Some(only), None) | (None, Some(only)) if !is_drive => only,
            _ => return Message::verbatim(self.move_name(id)),
        };
        message!("move-slide", letter, legs)
    }

    fn explain_all_moves(&self) -> Vec<(String, String)> {
        let explain = |piece: &Piece| {
            let kin = self.pieces[piece.kin.clone()]
                .iter()
                .map(|other| other.letter)
                .filter(|&letter| letter != piece.letter);
            let kin = joined(kin, ", ");
            match (self.are_cars(), piece.shape.last()) {
                (true, Some((0, _))) => {
                    (format!("{}±N", piece.letter), "N cells right (+) or left (-)".to_owned())
                }
                (true, _) => (format!("{}±N", piece.letter), "N cells down (+) or up (-)".to_owned()),
                _ if kin.is_empty() => (
                    format!("{}:…", piece.letter),
                    "cells up or down, then left or right, as in D1R2".to_owned(),
                ),
                _ => (format!("{}:…", piece.letter), format!("interchangeable with {kin}")),
            }
        };
        self.pieces.iter().map(explain).collect()
    }

    fn vocabulary(&self) -> Vocabulary {
        Vocabulary::of_symbols(&format!("{}.#ox", self.draw(self.placed(&self.start))))
    }

    fn read_state(&self, text: Span<'_>) -> Result<AnyState> {
        let board = if self.are_cars() { cars::read(text) } else { BoardDrawing::of_blocks(text) }?;
        let misfit = || Error::at(text, message!("blocks-unlike-start"));
        let mut placed = Vec::new();
        for (index, piece) in self.pieces.iter().enumerate() {
            let drawn = board
                .pieces
                .iter()
                .find(|drawn| drawn.letter == piece.letter && drawn.shape(board.cols) == piece.shape);
            placed.push((piece.kin.start, drawn.ok_or_else(misfit)?.cells[0] as u8, index as u8));
        }
        let changes_exit = self.are_cars() && !self.has_same_exit(&board);
        if (board.cols, &board.walls, board.pieces.len()) != (self.cols, &self.walls, placed.len())
            || changes_exit
        {
            return Err(misfit());
        }
        placed.sort_unstable();
        let mut placement = self.start;
        for (index, (_, anchor, piece)) in placed.into_iter().enumerate() {
            (placement.anchors[index], placement.pieces[index]) = (anchor, piece);
        }
        Ok(AnyState::new(&placement))
    }

    fn write_state(&self, state: &AnyState) -> String {
        let placement = &state.get::<Placement<N>>();
        self.draw(self.placed(placement))
    }

    fn look(&self, state: &AnyState) -> Look {
        let placement = &state.get::<Placement<N>>();
        self.look_of(self.placed(placement), &self.goals.concat())
    }
}
