//! Other tools' files mean here what they mean there.

use fewest_puzzles::{Pack, PuzzleFile, Setup, Source};

use crate::formats::{POCKET_CUBE, RING};
use crate::{assert_refused, layers, length, open, read_moves, solve, total};

const CYCLE: &str = r#"{"orbits": [{"orbitName": "P", "numPieces": 4, "numOrientations": 2}],
    "defaultPattern": {"P": {"pieces": [0, 1, 2, 3]}}, "moves": {"A": {"P": {"permutation": [1, 2, 3, 0]}}}}"#;

fn pattern(fields: &str) -> String {
    format!(r#"{{"P": {{"pieces": {fields}}}}}"#)
}

#[test]
fn a_goal_pattern_is_never_the_start() {
    for (goal, start, moves) in [
        ("[1, 2, 3, 0], \"orientationMod\": [1, 1, 1, 1]", None, &["A"][..]),
        ("[1, 2, 3, 0], \"orientationMod\": [1, 1, 1, 1]", Some("A2"), &["A'"]),
        ("[1, 0, 0, 0]", None, &["A"]),
        ("[0, 0, 2, 3]", None, &[]),
        ("[0, 0, 2, 3]", Some("A"), &["A'"]),
        ("[0, 0, 1, 2]", Some("A"), &["A'"]),
        ("[0, 0, 2, 3]", Some(r#"{"P": {"pieces": [2, 3, 0, 1]}}"#), &["A2"]),
    ] {
        let goal = pattern(goal);
        let choices: Vec<_> = [("goal", goal.as_str()), ("only solving", "")]
            .into_iter()
            .chain(start.map(|start| ("start", start)))
            .collect();
        assert_eq!(solve(&open("a.json", CYCLE, &choices)).unwrap(), moves, "{goal} {start:?}");
    }
    assert_refused(
        "a.json",
        CYCLE,
        &[("goal", &pattern("[0, 0, 1, 2]")), ("only solving", "")],
        None,
        "give a START",
    );
    assert_eq!(
        length(&open("a.json", CYCLE, &[("goal", &pattern("[0, 0, 2, 3], \"orientation\": [0, 0, 1, 0]"))])),
        None
    );
}

#[test]
fn what_cubing_js_writes_is_read() {
    let reference = layers(&open("a.json", RING, &[]));
    for (from, to) in [
        ("\"name\"", "\"experimentalPuzzleDescription\": \"c f 0\", \"name\""),
        ("\"orientationDelta\": [1, 0", "\"orientationDelta\": [-1, 4"),
        ("\"Bv\":", "\"pause\": \".\", \"A\": \"_\", \"uv\": \"y\", \"Bv\":"),
        ("\"A\": {", "\"A\": {\"SPARE\": {\"permutation\": [0]}, "),
    ] {
        assert_eq!(layers(&open("a.json", RING.replace(from, to), &[])), reference, "{to}");
    }
    assert_refused("a.json", RING.replace("\"A\": {\"P\"", "\"A\": {\"Q\""), &[], None, "no set `Q`");
    assert_eq!(open("a.json", RING, &[]).left_out(), ["y", "Bv"]);
    assert!(open("a.json", RING, &[("moves", "A")]).left_out().is_empty());
}

const BANDAGED: &str = "Set E 4 1\nSet C 1 1\nSolved\nEnd\nMove U\nE 4 1 2 3\nC 1 1\nEnd\nMove B E 1 3 2 4 End\nBlock\nC\n1\nE\n1\nEnd\n";

#[test]
fn a_turned_centre_moves_its_block() {
    assert_eq!(layers(&open("a.def", BANDAGED, &[("moves", "U")])), [1, 3]);
    assert_eq!(length(&open("a.def", BANDAGED, &[("start", "B U2")])), Some(2));
    for blocked in ["U B", "(B U)2", "[U: B]", "(B U')'", "ScrambleAlg s\nU\nB\nEnd"] {
        assert_refused("a.def", BANDAGED, &[("start", blocked)], None, "is blocked");
    }
}

#[test]
fn each_tool_has_its_own_rotations() {
    let file = "Set P 3 1\nSolved\nEnd\nMove A\nP\n2 1 3\nEnd\nMove NAME\nP\n1 3 2\nEnd\n";
    for (spec, name, states) in
        [("a.def", "x", 6), ("a.def", "Uv", 6), ("a.tws", "x", 2), ("a.tws", "Uv", 2), ("a.tws", "rev", 6)]
    {
        let puzzle = open(spec, file.replace("NAME", name), &[]);
        assert_eq!((total(&puzzle), puzzle.left_out().is_empty()), (states, states == 6), "{spec} {name}");
    }
}

#[test]
fn names_are_split_only_where_the_tool_would() {
    let cube = format!("{POCKET_CUBE}MoveSequence Fv F\n");
    assert_refused("a.tws", &cube, &[("start", "UFv")], Some((1, 1)), "no move `UFv`");
    let cube = format!("{cube}MoveAlias R1 R\n");
    assert_eq!(solve(&open("a.tws", &cube, &[("start", "R12 // squared\nU'")])).unwrap(), ["U", "R2"]);
    let scramble = "ScrambleAlg with a very long name\nU'\nEnd\n";
    assert_eq!(solve(&open("a.tws", &cube, &[("start", scramble)])).unwrap(), ["U"]);
    assert_eq!(read_moves(&open("magic-board", "", &[]), "BCA").unwrap(), [1, 2, 0]);
    assert_refused("pancake:4", "", &[("start", "flip22")], Some((1, 1)), "no move");
}

#[test]
fn between_commas_a_sequence_is_one_move() {
    let cube = open("a.def", POCKET_CUBE, &[("moves", "F, R  U R'"), ("metric", "qtm")]);
    let names: Vec<_> = cube.explain_moves().into_iter().map(|(name, _)| name).collect();
    assert_eq!(names, ["F", "F'", "(R U R')", "(R U R')'"]);
    assert_eq!(read_moves(&cube, &names.join(", ")).unwrap(), [0, 1, 2, 3]);
    assert_eq!(
        open("a.def", POCKET_CUBE, &[("moves", "[R, U], F"), ("metric", "listed")]).explain_moves().len(),
        2
    );
    assert_eq!(
        open("a.def", POCKET_CUBE, &[("moves", "R U"), ("metric", "listed")]).explain_moves().len(),
        2
    );
    assert_refused("tiles:3x3", "", &[("moves", "U,D L")], Some((1, 3)), "sequence");
}

#[test]
fn what_cannot_change_the_answer_is_passed_over() {
    let old = format!("{POCKET_CUBE}ParallelMoves\nU R\nEnd\nMultiplicators\nU U = U2\nEnd\n// the end\n");
    assert_eq!(total(&open("a.def", old, &[("moves", "U")])), 4);
    assert_eq!(total(&open("a.gap", "a:=(3,4);\nGen:=[(1,2), (1,2,3)(4,5),\na];", &[])), 120);

    let scrambles = "Slack 2\nMaxDepth 9\nScrambleAlg one\nU2\nEnd\nRandomScramble two\nEnd\nQTM\nScrambleAlg three\nU2\nEnd";
    let (file, scrambles) = (PuzzleFile::new("a.def", POCKET_CUBE.into()), Source::from(scrambles));
    let pack = Pack::new(&scrambles, "a.def", Setup { file: Some(&file), ..Setup::default() }).unwrap();
    let batches: Vec<_> = pack.batches().map(Result::unwrap).collect();
    let read: Vec<_> = batches.iter().map(|batch| (batch.starts.len(), length(&batch.puzzle))).collect();
    assert_eq!(read, [(2, Some(1)), (1, Some(2))]);
    assert!(!batches[0].puzzle.search().is_goal(&batches[0].starts[1]));
    assert_eq!(length(&open("a.def", POCKET_CUBE, &[("start", "QTM\nScrambleAlg s\nU2\nEnd")])), Some(2));
    assert_refused(
        "a.def",
        POCKET_CUBE,
        &[("start", "MoveLimits\nU 1\nEnd")],
        Some((1, 1)),
        "does not implement",
    );
}

#[test]
fn a_set_that_a_twsearch_scramble_omits_has_no_twists() {
    let file = "Set P 2 1\nSet C 1 4\nSolved\nC\n1\n1\nEnd\nMove A\nP\n2 1\nEnd\nMove T\nC\n1\n1\nEnd\n";
    assert_eq!(length(&open("a.tws", file, &[("start", "Scramble s\nP\n2 1\nEnd")])), Some(2));
}
