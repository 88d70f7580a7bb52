//! Other encodings, full-width characters, and the numbering of courses.

use crate::{assert_refused, length, open, read_moves, solve, total};

const SHUFFLE: &[u8] = b"version = 1\nkind = 'permutations'\nname = 'TITLE' # NOTE\nstart = 'PIECE b'\ngoal = 'b PIECE'\n[moves]\n'MOVE' = '(1 2)'\n";
const GBK: &[u8] = b"\xba\xec";

fn with(file: &[u8], word: &str, bytes: &[u8]) -> Vec<u8> {
    let parts: Vec<_> = std::str::from_utf8(file).unwrap().split(word).map(str::as_bytes).collect();
    parts.join(bytes)
}

#[test]
fn a_name_that_did_not_decode_is_refused_and_a_remark_is_harmless() {
    for word in ["PIECE", "MOVE"] {
        assert_refused("a.toml", with(SHUFFLE, word, GBK), &[], None, "save the file as UTF-8");
    }
    for word in ["TITLE", "NOTE"] {
        assert_eq!(length(&open("a.toml", with(SHUFFLE, word, GBK), &[])), Some(1));
    }
    let def = b"Name TITLE\nSet SET 2 1 # NOTE\nSolved\nEnd\nMove MOVE\nSET\n2 1\nEnd\n";
    for (word, is_name) in [("TITLE", false), ("NOTE", false), ("SET", true), ("MOVE", true)] {
        if is_name {
            assert_refused("a.def", with(def, word, b"\xe9"), &[], None, "save the file as UTF-8");
        } else {
            assert_eq!(total(&open("a.def", with(def, word, b"\xe9"), &[])), 2);
        }
    }
    assert_refused("blocks:a", with(b"AX.\n\n..A\n", "X", b"\xe9"), &[], Some((1, 2)), "UTF-8");
    assert_refused("maze:a", with(b"sXt\n", "X", b"\xe9"), &[("walls", "#")], Some((1, 2)), "UTF-8");
    assert_eq!(length(&open("blocks:a", with(b"X Xs\nA..\n\n..A\n", "X", GBK), &[])), Some(1));
}

#[test]
fn floor_and_wall_are_never_taken_for_blocks() {
    for empty in ["．", "_", "。"] {
        assert_eq!(length(&open("blocks:a", format!("A{empty}\n\n.A\n"), &[])), Some(1));
    }
    assert_eq!(length(&open("blocks:a", "A.\n＃#\n..\n\n..\n..\nA.\n", &[])), None);
    assert_refused("blocks:a", "A-.\n\n..A\n", &[], Some((1, 2)), "could be");
    assert_refused("blocks:a", "A*.\n\n.*A\n", &[], Some((1, 2)), "could be");
    assert_refused("blocks:a", "A0\n\n.A\n", &[], Some((1, 1)), "no empty cell");
    assert_eq!(length(&open("blocks:a", "*.\n\n.*\n", &[])), Some(1));
}

#[test]
fn full_width_digits_are_digits() {
    let rules = "version = 1\nkind = 'rules'\ngoal = 'n == ２'\n[variables]\nn = { values = '０ to ３' }\n[[moves]]\nname = 'up'\ndo = 'n += １'\n";
    for (spec, file, start, moves) in [
        ("tiles:３x３", "", "１ ２ ３ ４ ０ ６ ７ ５ ８", 2),
        ("tiles:3x3", "", "１２３４０６７５８", 2),
        ("pancake:３", "", "２，１，３", 1),
        ("pancake:3", "", "flip２", 1),
        ("lrx:5", "", "L２", 2),
        ("hanoi:3,2", "", "１３", 1),
        ("a.toml", rules, "n=１", 1),
        ("a.gap", "a:=(１,２);", "a", 1),
        ("a.def", "Set P ２ １\nSolved\nEnd\nMove A\nP\n２ １\nEnd\n", "A", 1),
    ] {
        assert_eq!(length(&open(spec, file, &[("start", start)])), Some(moves), "{spec} {start}");
    }
    assert_eq!(read_moves(&open("rush-hour:AAoo", "", &[]), "A+１").unwrap().len(), 1);
}

#[test]
fn tiles_may_begin_with_their_size_and_have_the_largest_as_the_blank() {
    for start in ["3\n1 2 3\n0 4 6\n7 5 8\n", "3 3\n123046758", "1 2 3 9 4 6 7 5 8"] {
        assert_eq!(length(&open("tiles:3x3", "", &[("start", start)])), Some(3), "{start}");
    }
    assert_eq!(length(&open("tiles:2x2", "", &[("start", "1 2\n0 3\n")])), Some(1));
    assert_refused("tiles:2x3", "", &[("start", "3 2\n1 2\n3 4\n5 0")], Some((1, 1)), "3 × 2");
    assert_refused("tiles:2x2", "", &[("start", "1 2 4 0")], Some((1, 5)), "out of range");
}

#[test]
fn pieces_may_count_from_zero() {
    assert_eq!(solve(&open("pancake:5", "", &[("start", "2 1 0 3 4")])).unwrap(), ["flip3"]);
    // A goal that shows no numbering of its own has the start's.
    let choices = [("start", "2 1 0 3 4"), ("goal", "1 _ _ _ _")];
    assert_eq!(solve(&open("pancake:5", "", &choices)).unwrap(), ["flip2"]);
    assert_refused("pancake:3", "", &[("start", "0 1 3")], Some((1, 1)), "no piece `0`");
}
