use fewest::grid::{Cell, Grid};
use fewest::{Engine, Puzzle, Search};
use proptest::prelude::*;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::plain;

fn random_grid(rows: u32, cols: u32, diagonal: bool, seed: u64) -> Grid {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut grid = Grid { diagonal, ..Grid::new(rows, cols) };
    let openness = rng.random_range(0.4..1.0);
    for (row, col) in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
        if rng.random_bool(openness) {
            grid.open.insert(Cell { row, col });
        }
    }
    for marks in [&mut grid.starts, &mut grid.goals] {
        for _ in 0..rng.random_range(1..4) {
            marks.insert(Cell { row: rng.random_range(0..rows), col: rng.random_range(0..cols) });
        }
    }
    grid
}

proptest! {
    #![proptest_config(plain::seeded(300))]

    #[test]
    fn random_grids(rows in 1..34_u32, cols in 1..34_u32, diagonal: bool, cuts_corners: bool, seed: u64, steps in 0..20_usize) {
        let grid = Grid { cuts_corners, ..random_grid(rows, cols, diagonal, seed) };
        prop_assert_eq!(plain::assert_counts(&grid, &Search::new(&grid)), Engine::Grid);
        plain::assert_shares_tables(&grid, &grid.open.iter().step_by(37).collect::<Vec<_>>());
        let mut near: Vec<_> = plain::layers(&grid, &grid.starts()).into_iter().take(steps + 1).flatten().collect();
        near.sort();
        prop_assert_eq!(Search::new(&grid).within(steps as u64).unwrap().iter().collect::<Vec<_>>(), near);
        if rows * cols < 100 {
            plain::assert_counts_to_goal(&grid);
        }
        plain::assert_solves(&grid, 1);
    }
}

#[test]
fn a_winding_corridor_is_followed_to_its_end() {
    let mut grid = Grid::new(301, 300);
    for row in 0..301 {
        match row % 4 {
            1 => grid.open.insert(Cell { row, col: 299 }),
            3 => grid.open.insert(Cell { row, col: 0 }),
            _ => grid.open.insert_row(row, &[0xff; 38]),
        }
    }
    grid.starts.insert(Cell { row: 0, col: 0 });
    grid.goals.insert(Cell { row: 300, col: 299 });
    assert_eq!(Search::new(&grid).solve().solved().unwrap().moves.len() as u64, grid.open.len() - 1);
    assert_eq!(Search::new(&grid).census().layers.len() as u64, grid.open.len());
}
