//! A puzzle that is kept between questions.

use std::sync::Arc;

use fewest::{Engine, Options};
use fewest_app::request::Request;
use fewest_app::{Loaded, Recent};
use fewest_puzzles::{Generator, Generators, PuzzleFile, Route, Setup, Source, identity};

fn solve(puzzle: &Loaded, start: &str) -> Route {
    let start = puzzle.read_state(Source::new("START", start).span()).unwrap();
    puzzle.shortest(Some(&start), &Options::default()).solved().unwrap()
}

#[test]
fn a_later_question_has_the_tables_of_an_earlier_one() {
    let near = "2 3 4 1 / 5 6 7 8 / 9 10 11 12";
    let puzzle = Request::new("loopover:3x4").load().unwrap();
    let first = solve(&puzzle, near);
    assert_eq!(first.engine, Engine::BothEnds);
    assert_eq!(solve(&puzzle, "8 3 1 10 / 11 9 5 12 / 6 7 2 4").engine, Engine::Tables);

    let again = solve(&puzzle, near);
    assert_eq!((again.engine, again.moves), (Engine::Tables, first.moves));
    puzzle.forget_heuristics();
    assert_eq!(solve(&puzzle, near).engine, Engine::BothEnds);
}

#[test]
fn a_puzzle_is_loaded_again_only_if_it_differs() {
    let kept = Recent::default();
    let jugs = |start: &str, goal: &str| Request {
        start: Some(Source::new("START", start)),
        goal: Some(Source::new("--goal", goal)),
        ..Request::new("jugs:3,5")
    };
    let first = jugs("0 0", "4").load_once(&kept).unwrap();
    assert!(Arc::ptr_eq(&first, &jugs("0 0", "4").load_once(&kept).unwrap()));

    let (same, start) = jugs("1 2", "4").load_once_from_anywhere(&kept).unwrap();
    assert!(Arc::ptr_eq(&first, &same));
    assert_eq!(same.write_state(&start.unwrap()), "1,2");

    for other in [jugs("1 2", "4"), jugs("0 0", "2")] {
        assert!(!Arc::ptr_eq(&first, &other.load_once(&kept).unwrap()));
    }
}

/// Released work folders of the Python module know their puzzle by this text.
#[test]
fn arrays_have_the_identity_of_their_file() {
    let text = "version = 1\nkind = \"permutations\"\nstart = \"0 1 1 3 4\"\n[moves]\n\
                \"L\" = \"(4 3 2 1 5)\"\n\"X\" = \"(4 5)(1 2)\"";
    let file = PuzzleFile::new("permutations.toml", text.into());
    let named = |name: &str, sources| Generator { alias: name.to_owned(), name: name.to_owned(), sources };
    let moves = vec![named("L", vec![1, 2, 3, 4, 0]), named("X", vec![1, 0, 2, 4, 3])];
    let arrays = PuzzleFile::of_arrays("permutations", Generators::new(vec![0, 1, 1, 3, 4], moves).unwrap());
    let [old, new] = [("permutations.toml", &file), ("permutations", &arrays)].map(|(spec, file)| {
        let setup = Setup { file: Some(file), ..Setup::default() };
        (identity(spec, &setup), fewest_puzzles::load(spec, &setup).unwrap().explain_moves())
    });
    assert_eq!(old, new);
}

/// The gaps say 9 of this stack, and it takes 17 flips, as Cohen and Blum found.
#[test]
fn a_weak_bound_does_not_shut_out_the_tables() {
    let puzzle = Request::new("burnt-pancake:9").load().unwrap();
    let route = solve(&puzzle, "-1 -2 -3 -4 -5 -6 -7 -8 -9");
    assert_eq!((route.moves.len(), route.engine), (17, Engine::Tables));
}
