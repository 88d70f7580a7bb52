//! Mazes and other grids, searched 64 cells at a time.
//!
//! ```
//! use fewest::Search;
//! use fewest::grid::{Cell, Grid, Step};
//!
//! let mut grid = Grid::new(2, 3);
//! grid.open.insert_row(0, &[0b101]);
//! grid.open.insert_row(1, &[0b111]);
//! grid.starts.insert(Cell { row: 0, col: 0 });
//! grid.goals.insert(Cell { row: 0, col: 2 });
//! let solution = Search::new(&grid).solve().solved().unwrap();
//! assert_eq!(solution.moves, [Step::Down, Step::Right, Step::Right, Step::Up]);
//! ```

pub use crate::puzzle::cells::{Cell, Cells};
pub use crate::puzzle::grid::{Grid, OnGrid, Step};
