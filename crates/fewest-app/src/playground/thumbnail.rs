//! A state as the page shows it.

use fewest_puzzles::look::{Face, Look, Paint};
use fewest_puzzles::{AnyPuzzle, AnyState};

use crate::picture::state_svg;

/// A state as SVG; with `all_starts`, a maze shows every start and not just the walker.
pub fn drawn(puzzle: &dyn AnyPuzzle, state: &AnyState, all_starts: bool) -> String {
    let mut look = puzzle.look(state);
    if let (Look::Grid { cols, cells }, Some(grid), true) = (&mut look, puzzle.grid(), all_starts) {
        grid.starts.iter().for_each(|cell| {
            cells[cell.row as usize * *cols + cell.col as usize] = Face::plain(Paint::Walker);
        });
    }
    state_svg(&look)
}
