//! A first line is a title only if it could not be a slip for data.

use fewest_puzzles::{Pack, PuzzleFile, Setup, Source};

use crate::{assert_refused, length, open};

const COLOURS: &str =
    "version = 1\nkind = 'permutations'\nstart = 'red green blue'\n[moves]\nA = '(1 2)'\nB = '(1 2 3)'\n";

/// How many starts each batch has, or the line of the error.
fn batches(spec: &str, pack: &str) -> Result<Vec<usize>, usize> {
    let (file, pack) = (PuzzleFile::new(spec, COLOURS.into()), Source::from(pack));
    let setup = Setup { file: Some(&file), only_solving: true, ..Setup::default() };
    let pack = Pack::new(&pack, spec, setup).unwrap();
    let sizes = pack.batches().map(|batch| batch.map(|batch| batch.starts.len()));
    sizes.collect::<Result<_, _>>().map_err(|error| error.place().unwrap().line)
}

#[test]
fn a_title_is_passed_over() {
    for title in [
        "My first puzzle",
        "Level 1",
        "Puzzle 3x3",
        "# a note to myself",
        "迷宫第一关",
        "\u{fffd}\u{fffd} \u{fffd}\u{fffd}",
    ] {
        assert_eq!(length(&open("maze:a", format!("{title}\ns.#\n..t\n"), &[])), Some(3), "{title}");
        let board = format!("{title}\n1 2 3\n4 5 6\n7 0 8\n");
        assert_eq!(length(&open("tiles:3x3", "", &[("start", &board)])), Some(1), "{title}");
        assert_eq!(length(&open("a.toml", COLOURS, &[("start", &format!("{title}\nA\n"))])), Some(1));
        assert_eq!(batches("hanoi:3,4", &format!("{title}\nAABB\nABCC\n")), Ok(vec![2]), "{title}");
    }
}

#[test]
fn a_slip_in_the_first_line_is_refused() {
    for (spec, pack) in [
        ("hanoi:3,4", "aabbc\nAABB\n"),
        ("hanoi:3,4", "abxd\nAABB\n"),
        ("pancake:3", "one 2 3\n3 2 1\n"),
        ("pancake:3", "filp2 flip3\n3 2 1\n"),
        ("tiles:2x2", "l 2 3 o\n1 2 3 0\n"),
        ("a.toml", "purple green red\nred green blue\n"),
        ("a.toml", "bleu gren\nred green blue\n"),
        ("rush-hour:AAoo", "AAoBoooBooooooo\nooooAAoooooooooo\n"),
    ] {
        assert_eq!(batches(spec, pack), Err(1), "{pack}");
    }
    for maze in ["s X X t\n. . . .\ns . . t\n", "sxot\ns..t\n", "s.Xt\ns..t\n"] {
        assert_refused("maze:a", maze, &[], None, "line 1");
    }
    assert_refused(
        "a.toml",
        COLOURS,
        &[("start", "blue green red\ngreen red blue\n")],
        Some((2, 1)),
        "more than",
    );
    assert_refused("a.def", "Sett P 3 1\nSolved\nEnd\n", &[], Some((1, 1)), "did you mean `Set`");
}

#[test]
fn starts_share_a_puzzle_even_if_its_goal_leaves_pieces_open() {
    let pack = Source::from("7 6 4 2 11 3 1 5 12 8 9 10\n10 5 7 2 8 11 4 12 6 9 1 3\n");
    let goal = Source::from("1 2 _ _ _ _ _ _ _ _ _ _");
    let pack =
        Pack::new(&pack, "lrx:12", Setup { goal: Some(&goal), only_solving: true, ..Setup::default() })
            .unwrap();
    assert_eq!(pack.batches().map(|batch| batch.unwrap().starts.len()).collect::<Vec<_>>(), [2]);
}
