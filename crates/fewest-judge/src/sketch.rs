//! Small grids as characters, for generating and shrinking: `.` open, `#` wall, and marks.

use fewest::Search;
use fewest::grid::{Cell, Cells, Grid};

use crate::contest::spans;
use crate::dice::Dice;

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Sketch(Vec<Vec<u8>>);

impl Sketch {
    pub fn new(rows: u32, cols: u32, mut cell: impl FnMut(Cell) -> u8) -> Self {
        Self((0..rows).map(|row| (0..cols).map(|col| cell(Cell { row, col })).collect()).collect())
    }

    pub fn of(grid: &Grid) -> Self {
        Self::new(grid.open.rows(), grid.open.cols(), |cell| match cell {
            _ if grid.starts.contains(cell) => b's',
            _ if grid.goals.contains(cell) => b't',
            _ if grid.open.contains(cell) => b'.',
            _ => b'#',
        })
    }

    /// Walls at random, with one chance in a hundred for each point of `density`.
    pub fn scattered(rows: u32, cols: u32, density: u32, dice: &mut Dice) -> Self {
        Self::new(rows, cols, |_| if dice.percent(density) { b'#' } else { b'.' })
    }

    /// One corridor that runs to and fro.
    pub fn serpent(rows: u32, cols: u32) -> Self {
        let is_open = |Cell { row, col }| row % 2 == 0 || col == if row % 4 == 1 { cols - 1 } else { 0 };
        Self::new(rows, cols, |cell| if is_open(cell) { b'.' } else { b'#' })
    }

    /// Corridors that branch and wind in every direction, with one way between any two places.
    pub fn labyrinth(rows: u32, cols: u32, diagonal: bool, dice: &mut Dice) -> Self {
        let (mut sketch, mut trail) = (Self::new(rows, cols, |_| b'#'), vec![Cell::default()]);
        let steps = &fewest::grid::Step::ALL[if diagonal { 4..8 } else { 0..4 }];
        sketch.set(trail[0], b'.');
        while let Some(&cell) = trail.last() {
            let ways = steps.iter().map(|step| (step.from(cell), step.from(step.from(cell))));
            let fresh: Vec<_> = ways
                .filter(|&(_, far)| far.row < rows && far.col < cols && sketch.get(far) == b'#')
                .collect();
            if fresh.is_empty() {
                trail.pop();
            } else {
                let (near, far) = dice.pick(&fresh);
                for cell in [near, far] {
                    sketch.set(cell, b'.');
                }
                trail.push(far);
            }
        }
        sketch
    }

    pub fn rows(&self) -> u32 {
        self.0.len() as u32
    }

    pub fn cols(&self) -> u32 {
        self.0[0].len() as u32
    }

    pub fn get(&self, cell: Cell) -> u8 {
        self.0[cell.row as usize][cell.col as usize]
    }

    pub fn set(&mut self, cell: Cell, mark: u8) {
        self.0[cell.row as usize][cell.col as usize] = mark;
    }

    pub fn all(&self, mark: u8) -> impl Iterator<Item = Cell> {
        let cells = (0..self.rows()).flat_map(|row| (0..self.cols()).map(move |col| Cell { row, col }));
        cells.filter(move |&cell| self.get(cell) == mark)
    }

    /// Puts `mark` on a random open cell, or on a wall if there is none.
    pub fn drop_mark(&mut self, mark: u8, dice: &mut Dice) {
        let free = |mark| Some(self.all(mark).collect::<Vec<_>>()).filter(|cells| !cells.is_empty());
        if let Some(cells) = free(b'.').or_else(|| free(b'#')) {
            self.set(dice.pick(&cells), mark);
        }
    }

    pub fn cells(&self, is_member: impl Fn(u8) -> bool) -> Cells {
        let mut cells = Cells::new(self.rows(), self.cols());
        for (row, line) in (0..).zip(&self.0) {
            (0..)
                .zip(line)
                .filter(|&(_, &mark)| is_member(mark))
                .for_each(|(col, _)| cells.insert(Cell { row, col }));
        }
        cells
    }

    pub fn grid(&self, diagonal: bool) -> Grid {
        let [starts, goals] = [b's', b't'].map(|wanted| self.cells(|mark| mark == wanted));
        Grid { open: self.cells(|mark| mark != b'#'), starts, goals, diagonal, cuts_corners: true }
    }

    /// The cells that the start can reach.
    pub fn reachable(&self, diagonal: bool) -> Cells {
        Search::new(&self.grid(diagonal)).within(u64::MAX).expect("a sketch is small")
    }

    /// The rows, with each character of `from` written as the one in its place in `to`.
    pub fn text(&self, from: &str, to: &str) -> String {
        let write = |&mark: &u8| {
            char::from(from.bytes().position(|other| other == mark).map_or(mark, |at| to.as_bytes()[at]))
        };
        self.0.iter().flat_map(|row| row.iter().map(write).chain(['\n'])).collect()
    }

    /// The sketch without some rows or some columns.
    pub fn cropped(self) -> impl Iterator<Item = Self> {
        let (rows, cols) = (self.0.len(), self.0[0].len());
        let mut cuts: Vec<_> = spans(rows)
            .skip(1)
            .map(|span| (span, 0..0))
            .chain(spans(cols).skip(1).map(|span| (0..0, span)))
            .collect();
        cuts.sort_by_key(|(down, across)| std::cmp::Reverse(down.len() * cols + across.len() * rows));
        cuts.into_iter().map(move |(down, across)| {
            let kept = self.0[..down.start].iter().chain(&self.0[down.end..]);
            Self(kept.map(|row| [&row[..across.start], &row[across.end..]].concat()).collect())
        })
    }

    /// The sketch with some of one mark made open floor.
    pub fn cleared(self, mark: u8) -> impl Iterator<Item = Self> {
        let marked: Vec<_> = self.all(mark).collect();
        spans(marked.len()).map(move |span| {
            let mut fewer = self.clone();
            marked[span].iter().for_each(|&cell| fewer.set(cell, b'.'));
            fewer
        })
    }

    /// The sketch with `mark` one cell up or left, so that more can be cropped.
    pub fn nudged(self, mark: u8) -> impl Iterator<Item = Self> {
        let from = self.all(mark).next();
        [fewest::grid::Step::Up, fewest::grid::Step::Left].into_iter().filter_map(move |step| {
            let (from, mut moved) = (from?, self.clone());
            let to = Some(step.from(from))
                .filter(|&to| to.row < self.rows() && to.col < self.cols() && self.get(to) == b'.')?;
            moved.set(from, b'.');
            moved.set(to, mark);
            Some(moved)
        })
    }
}
