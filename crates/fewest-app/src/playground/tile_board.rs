//! Knows a board of sliding tiles. That puzzle reads no file, so the board becomes its start.

use fewest_judge::Scene;

/// No two boards with their titles are longer.
const MOST_BYTES: usize = 4096;
/// Rows of two numbers are the edges of a graph.
const FEWEST_COLUMNS: usize = 3;
/// Of two boards, the second is the start if its title has one of these, in lower case.
const START_WORDS: [&str; 4] = ["start", "initial", "初始", "起点"];

/// `None` unless `text` is a board, or a start and a goal.
pub fn scene(text: &str) -> Option<Scene> {
    if text.len() > MOST_BYTES {
        return None;
    }
    let line_ends = text.match_indices(['\n', '\r']).map(|(at, _)| at);
    let two_boards = line_ends.map(|at| match text.split_at(at) {
        (first, second) if is_called_start(second) => (second, Some(first)),
        (first, second) => (first, Some(second)),
    });
    [(text, None)].into_iter().chain(two_boards).find_map(|(start, goal)| {
        let (rows, cols) = size(start)?;
        let scene = Scene {
            puzzle: format!("tiles:{rows}x{cols}"),
            start: Some(start.trim().to_owned()),
            goal: goal.map(|goal| goal.trim().to_owned()),
            ..Scene::default()
        };
        scene.load().is_ok().then_some(scene)
    })
}

fn is_called_start(board: &str) -> bool {
    let board = board.to_lowercase();
    START_WORDS.iter().any(|word| board.contains(word))
}

/// The rows and columns that a board is written in. One that is all in one row is square.
fn size(board: &str) -> Option<(usize, usize)> {
    let is_row = |line: &&str| {
        line.contains(|c: char| c.is_ascii_digit()) && line.matches(char::is_alphabetic).count() <= 1
    };
    let widths: Vec<_> = board.split(['\n', '\r', '/', ']']).filter(is_row).map(width).collect();
    let cols = *widths.last()?;
    let rows = widths.iter().filter(|&&width| width == cols).count();
    let (rows, cols) = if rows == 1 { (cols.isqrt(), cols.isqrt()) } else { (rows, cols) };
    (cols >= FEWEST_COLUMNS).then_some((rows, cols))
}

fn width(row: &str) -> usize {
    let is_gap = |c: char| !c.is_alphanumeric() && !"_.".contains(c);
    let tiles: Vec<_> = row.split(is_gap).filter(|tile| !tile.is_empty()).collect();
    match tiles[..] {
        [run_together] => run_together.chars().count(),
        _ => tiles.len(),
    }
}
