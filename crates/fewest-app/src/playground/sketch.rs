//! A maze or a board of stones in the characters that the editor draws with.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use fewest::grid::Cell;
use fewest_judge::Scene;
use fewest_puzzles::look::{Face, Look, Paint};
use fewest_puzzles::text::message;
use fewest_puzzles::{AnyPuzzle, Error, PuzzleFile, Result, Setup};

use super::context::{Context, require_drawable};

/// A drawn file in the editor's characters, without the start and the goal that are typed over it.
pub fn sketch(context: &Context<'_>, kind: &str) -> Option<Vec<String>> {
    let rows_of = match kind {
        "maze" => maze_rows,
        "stones" => stones_rows,
        _ => return None,
    };
    match (Scene { start: None, goal: None, ..context.scene.clone() }).load() {
        Ok(bare) => rows_of(&bare),
        Err(_) => rows_of(context.puzzle),
    }
}

/// The text of a maze that is a PNG file, which comes in Base64.
pub fn of_picture(name: &str, encoded: &str) -> Result<String> {
    let unreadable =
        |cause: base64::DecodeError| Error::new(message!("png-unreadable", name, cause = cause.to_string()));
    let file = PuzzleFile::new(name, STANDARD.decode(encoded).map_err(unreadable)?);
    let maze =
        fewest_puzzles::load(&format!("maze:{name}"), &Setup { file: Some(&file), ..Setup::default() })?;
    require_drawable(&maze)?;
    Ok(maze_rows(&maze).into_iter().flatten().map(|row| row + "\n").collect())
}

fn maze_rows(puzzle: &AnyPuzzle) -> Option<Vec<String>> {
    // In these characters, a map that cuts no corners would become one that does.
    let grid = puzzle.search().grid().filter(|grid| grid.cuts_corners)?;
    let mark = |cell| match cell {
        _ if !grid.open.contains(cell) => '#',
        _ if grid.starts.contains(cell) => 's',
        _ if grid.goals.contains(cell) => 't',
        _ => '.',
    };
    let row = |row| (0..grid.open.cols()).map(|col| mark(Cell { row, col })).collect();
    Some((0..grid.open.rows()).map(row).collect())
}

fn stones_rows(puzzle: &AnyPuzzle) -> Option<Vec<String>> {
    let Look::Grid { cols, cells, .. } = puzzle.look(&puzzle.search().first_starts(1)[0]) else {
        return None;
    };
    let mark = |face: &Face| match face.paint {
        Paint::Stone => 'S',
        Paint::Walker => 'U',
        Paint::Goal => 'A',
        _ => '.',
    };
    Some(cells.chunks(cols).map(|row| row.iter().map(mark).collect()).collect())
}
