//! Gestures on a grid whose numbered rows are poured into each other. Any cell of a row stands for it.

use fewest_puzzles::look::{Face, Look, Paint};

use super::Gestures;

/// For each move, the row that it takes from and the one that it adds to. `None` unless all are of that sort.
fn pours(look: &Look, results: &[Look]) -> Option<Vec<[usize; 2]>> {
    let Look::Grid { cols, cells, backdrop } = look else { return None };
    backdrop.first_row?;
    let pieces = |row: &[Face]| row.iter().filter(|face| face.paint != Paint::Empty).count();
    let pour = |result: &Look| {
        let Look::Grid { cells: after, .. } = result else { return None };
        let rows = cells.chunks(*cols).zip(after.chunks(*cols)).enumerate();
        let changed = rows.filter(|(_, (before, after))| before != after);
        let losses: Vec<_> =
            changed.map(|(row, (before, after))| (row, pieces(after) < pieces(before))).collect();
        match losses[..] {
            [(from, true), (to, false)] | [(to, false), (from, true)] => Some([from, to]),
            _ => None,
        }
    };
    results.iter().map(pour).collect()
}

pub fn fit(look: &Look, results: &[Look]) -> bool {
    pours(look, results).is_some()
}

/// `changes` are the cells in which each of the `results` differs.
pub fn find(look: &Look, cols: usize, results: &[Look], changes: &[Vec<usize>]) -> Option<Vec<Gestures>> {
    let cells = |row: usize| row * cols..(row + 1) * cols;
    let gestures = |([from, to], changes): ([usize; 2], &Vec<usize>)| {
        let mut drags: Vec<_> =
            cells(from).flat_map(|held| cells(to).map(move |landing| [held, landing])).collect();
        // A hint shows the first, so that is one of what is poured.
        drags.sort_by_key(|ends| !ends.iter().all(|cell| changes.contains(cell)));
        Gestures { drags, presses: Vec::new() }
    };
    Some(pours(look, results)?.into_iter().zip(changes).map(gestures).collect())
}
