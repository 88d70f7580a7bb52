//! What the planner knows of a puzzle. Nothing after this depends on the puzzle's types.

#[cfg(feature = "groups")]
use crate::group::analysis::Analysis;
use crate::puzzle::definition::Puzzle;
use crate::puzzle::views::Rank;

/// What a puzzle declares. Each fact is independent of the others.
#[derive(Clone, Copy)]
#[allow(clippy::struct_excessive_bools, reason = "they are independent")]
pub(in crate::search) struct Facts {
    pub is_grid: bool,
    pub has_pieces: bool,
    pub has_stickers: bool,
    pub bound_prunes: bool,
    pub has_slow_moves: bool,
    pub ranks: Option<u64>,
    pub size: Option<f64>,
}

impl Facts {
    #[inline]
    pub fn of<P: Puzzle>(puzzle: &P) -> Self {
        let is_grid = puzzle.on_grid().is_some();
        Self {
            is_grid,
            has_pieces: puzzle.pieces().is_some(),
            has_stickers: cfg!(feature = "groups") && puzzle.stickers().is_some(),
            bound_prunes: puzzle.bound_prunes(),
            has_slow_moves: P::HAS_SLOW_MOVES,
            ranks: puzzle.ranking().map(Rank::ranks),
            // Counting a grid's cells may take longer than a search in it.
            size: if is_grid { None } else { puzzle.size() },
        }
    }
}

pub(in crate::search) fn has_bound<P: Puzzle>(puzzle: &P, starts: &[P::State]) -> bool {
    starts.first().is_some_and(|start| puzzle.lower_bound(start).is_some())
}

/// The pieces and symmetries that can be found from one start, if the puzzle is one of stickers.
#[cfg(feature = "groups")]
pub(in crate::search) fn analyse<P: Puzzle>(puzzle: &P, starts: Option<&[P::State]>) -> Option<Analysis> {
    let view = puzzle.stickers().filter(|view| !view.has_guards())?;
    let starts = starts.map_or_else(|| puzzle.starts(), <[_]>::to_vec);
    let [start] = &starts[..] else { return None };
    Analysis::new(&view.generators(), &view.colours_of(start), puzzle.size())
}
