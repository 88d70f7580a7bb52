//! Which car of a Rush Hour board is the red one, and boards in files.

use fewest_puzzles::{Pack, PuzzleFile, Setup, Source};

use crate::{assert_refused, length, open, saved_forms};

/// `1` lies in the top row, and needs one move; `2` lies in the row of the exit, and needs two.
const BOARD: &str = "11....\n....B.\n22..B.\n......\n......\n......\n";

fn board(top: &str, middle: &str) -> String {
    BOARD.replace('1', top).replace('2', middle)
}

#[test]
fn the_red_car_is_the_one_that_the_board_means() {
    for (top, middle, red, moves) in
        [("C", "A", 'A', 2), ("A", "X", 'X', 2), ("X", "A", 'A', 2), ("A", ".", 'A', 1), ("C", "R", 'R', 2)]
    {
        let puzzle = open(&format!("rush-hour:{}", board(top, middle).replace('\n', "")), "", &[]);
        assert_eq!(puzzle.about().goal.unwrap().to_string(), format!("{red} at the right edge"));
        assert_eq!(length(&puzzle), Some(moves));
    }
}

#[test]
fn a_board_in_doubt_is_refused_until_its_car_is_named() {
    let both_at_exit = board("C", "X").replace("XX..", "XXAA");
    for file in [board("A", "R"), board("A", "Z"), board("A", "x"), both_at_exit] {
        assert_refused("rush-hour:a.txt", &file, &[], None, "not clear which car");
        assert!(length(&open("rush-hour:a.txt", &file, &[("goal", "A")])).is_some());
    }
    assert_refused("rush-hour:a.txt", board("C", "D"), &[], None, "no red car");
    assert_refused("rush-hour:a.txt", board("C", "A"), &[("goal", "B")], None, "lies in a row");
    assert_refused(
        "rush-hour:a.txt",
        board("C", "A").replacen("...\n", "..?\n", 1),
        &[],
        Some((1, 6)),
        "not a cell",
    );
}

#[test]
fn each_board_of_a_pack_has_its_own_red_car() {
    let boards = [board("A", "X"), board("A", "."), board("X", "A")];
    let lengths = |pack: Pack<'_>| -> Vec<_> {
        let options = fewest::Options::default();
        let solve = |batch: fewest_puzzles::Batch| -> Vec<_> {
            batch
                .starts
                .iter()
                .map(|start| batch.puzzle.search().solve(Some(start), &options).solved().unwrap().moves.len())
                .collect()
        };
        pack.batches().map(Result::unwrap).flat_map(solve).collect()
    };
    let on_lines = boards.clone().map(|board| board.replace('\n', "")).join("\n");
    assert_eq!(
        lengths(Pack::new(&Source::from(&on_lines), "rush-hour", Setup::default()).unwrap()),
        [2, 1, 2]
    );
    assert_eq!(
        lengths(Pack::new(&Source::from(&boards.join("\n")), "rush-hour", Setup::default()).unwrap()),
        [2, 1, 2]
    );
    for bytes in
        [on_lines, format!("My cards\n{}", boards.join("CARD 2\n"))].iter().flat_map(|text| saved_forms(text))
    {
        let file = PuzzleFile::new("cards.txt", bytes);
        let pack = Pack::own("rush-hour:cards.txt", Setup { file: Some(&file), ..Setup::default() });
        assert_eq!(lengths(pack.unwrap().unwrap()), [2, 1, 2]);
    }
}
