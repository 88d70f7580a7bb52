//! What stays the same while the tiles slide.

use crate::sliding::Floor;

/// The shape of the board and the goal's place for each tile.
#[derive(Clone)]
pub struct Frame {
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) homes: Vec<usize>,
    /// For each cell, the blank's moves from it and where they lead.
    exits: Vec<Exits>,
    /// Steps from home, by tile and then cell.
    distances: Vec<u8>,
}

#[derive(Clone, Copy, Default)]
struct Exits {
    moves: [(u8, u8); 4],
    count: u8,
}

impl Frame {
    pub(super) fn new(rows: usize, cols: usize, goal: &[u8]) -> Self {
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
        Self { rows, cols, exits: exits.collect(), distances, homes }
    }

    pub(super) fn floor(&self) -> Floor {
        Floor::rectangle(self.cols, self.homes.clone())
    }

    #[inline]
    pub(super) fn cells(&self) -> usize {
        self.homes.len()
    }

    #[inline]
    pub(super) fn away(&self, tile: usize, cell: usize) -> u32 {
        self.distances[tile * self.cells() + cell] as u32
    }

    #[inline]
    pub(super) fn exits(&self, cell: usize) -> &[(u8, u8)] {
        &self.exits[cell].moves[..self.exits[cell].count as usize]
    }
}
