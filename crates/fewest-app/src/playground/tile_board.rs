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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_gets_the_size_that_it_is_written_in() {
        for (text, puzzle) in [
            ("1 2 3\r\n4 _ 6\r\n7 5 8\r\n", "tiles:3x3"),
            ("1 2 3\r4 0 5\r", "tiles:2x3"),
            ("724506831", "tiles:3x3"),
            ("123\n4x6\n758", "tiles:3x3"),
            ("[[8, 6, 7], [2, 5, 4], [3, 0, 1]]", "tiles:3x3"),
            ("3\n8 6 7\n2 5 4\n3 0 1", "tiles:3x3"),
            ("1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0", "tiles:4x4"),
            ("Puzzle 1\n1\t2\t3\t4\n5\t6\t7\t8\n9\t10\t0\t11\n", "tiles:3x4"),
            ("4 3\n1 2 3\n4 5 6\n7 8 9\n10 0 11\n", "tiles:4x3"),
            ("1 2 3 / 4 0 5", "tiles:2x3"),
        ] {
            let scene = scene(text).expect(text);
            assert_eq!(
                (&*scene.puzzle, scene.start.as_deref(), scene.goal),
                (puzzle, Some(text.trim()), None)
            );
        }
    }

    #[test]
    fn a_second_board_is_the_goal() {
        let scene = scene("Start:\n2 8 3\n1 6 4\n7 0 5\n\nGoal:\n1 2 3\n8 0 4\n7 6 5\n").unwrap();
        assert_eq!(scene.start.unwrap(), "Start:\n2 8 3\n1 6 4\n7 0 5");
        assert_eq!(scene.goal.unwrap(), "Goal:\n1 2 3\n8 0 4\n7 6 5");
    }

    #[test]
    fn a_goal_that_comes_first_is_not_taken_for_the_start() {
        let scene = scene("Goal:\n1 2 3\n4 5 0\nSTART:\n1 2 3\n0 4 5\n").unwrap();
        assert_eq!(scene.start.unwrap(), "START:\n1 2 3\n0 4 5");
        assert_eq!(scene.goal.unwrap(), "Goal:\n1 2 3\n4 5 0");
    }

    #[test]
    fn graphs_and_mazes_are_no_boards() {
        for text in ["0 1\n2 3\n4 5\n", "1 2 5\n2 3 7\n3 1 4\n", "0 1 0\n0 0 0\n1 1 0\n", "", "ann bob\n"] {
            assert_eq!(scene(text), None, "{text}");
        }
    }
}
