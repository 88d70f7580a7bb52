//! Other tools' files: random puzzles printed in each format must read back as the same puzzle.

use fewest::{Options, Outcome, Proof};
use fewest_puzzles::text::joined;
use proptest::prelude::*;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{layers, length, open, seeded, solve, total};

/// For each slot, where its piece comes from and the twist that it gains.
type Turn = Vec<(usize, usize)>;

fn cycles(targets: &[usize], write: impl Fn(usize) -> String) -> String {
    let cycle = |first: usize| {
        std::iter::successors(Some(first), move |&at| Some(targets[at]).filter(|&next| next != first))
    };
    joined(
        (0..targets.len())
            .filter(|&first| cycle(first).all(|at| at >= first))
            .map(|first| format!("({})", joined(cycle(first).map(&write), ","))),
        "",
    )
}

fn printings(turns: &[Turn], twists: usize) -> [(&'static str, String); 5] {
    let slots = turns[0].len();
    let each = |write: &dyn Fn(char, &Turn) -> String, separator| {
        joined(('A'..).zip(turns).map(|(name, turn)| write(name, turn)), separator)
    };
    let target = |turn: &Turn, from: usize| turn.iter().position(|&(source, _)| source == from).unwrap();
    let column =
        |turn: &Turn, pick: fn(&(usize, usize)) -> usize, separator| joined(turn.iter().map(pick), separator);
    let old = |name, turn: &Turn| {
        let by_source = joined((0..slots).map(|from| turn[target(turn, from)].1), " ");
        format!("Move {name}\nP\n{}\n{by_source}\nEnd\n", column(turn, |slot| slot.0 + 1, " "))
    };
    let new = |name, turn: &Turn| {
        format!(
            "MoveTransformation {name}\nP\n{}\n{}\nEnd\n",
            column(turn, |s| s.0, " "),
            column(turn, |s| s.1, " ")
        )
    };
    let json = |name, turn: &Turn| {
        format!(
            r#""{name}": {{"P": {{"permutation": [{}], "orientationDelta": [{}]}}}}"#,
            column(turn, |s| s.0, ","),
            column(turn, |s| s.1, ",")
        )
    };
    let own = |name, turn: &Turn| {
        let targets: Vec<_> = (0..slots).map(|from| target(turn, from)).collect();
        format!("{name} = \"{}\"\n", cycles(&targets, |slot| format!("{}+{}", slot + 1, turn[slot].1)))
    };
    let stickers = |name, turn: &Turn| {
        let moved = |point: usize| (target(turn, point / twists), point % twists);
        let targets: Vec<_> = (0..slots * twists)
            .map(moved)
            .map(|(slot, side)| slot * twists + (side + turn[slot].1) % twists)
            .collect();
        format!("{name}:={};\n", cycles(&targets, |point| (point + 1).to_string()))
    };
    let (head, in_order) = (format!("Set P {slots} {twists}\nSolved\nEnd\n"), joined(1..=slots, " "));
    let orbit = format!(r#"[{{"orbitName": "P", "numPieces": {slots}, "numOrientations": {twists}}}]"#);
    [
        ("a.def", head.clone() + &each(&old, "")),
        ("a.tws", head + &each(&new, "")),
        (
            "a.json",
            format!(r#"{{"orbits": {orbit}, "defaultPattern": {{}}, "moves": {{{}}}}}"#, each(&json, ",")),
        ),
        (
            "a.toml",
            format!(
                "version = 1\nkind = 'permutations'\norientations = {twists}\nstart = '{in_order}'\n[moves]\n{}",
                each(&own, "")
            ),
        ),
        (
            "a.gap",
            format!(
                "{}ip:=[{}];",
                each(&stickers, ""),
                joined((0..slots).map(|slot| format!("[{}]", slot * twists + 1)), ",")
            ),
        ),
    ]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_format_reads_the_same_puzzle(slots in 2..6_usize, twists in 1..4_usize, seed: u64) {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut turn = || {
            let mut sources: Vec<_> = (0..slots).collect();
            sources.shuffle(&mut rng);
            sources.into_iter().map(|from| (from, rng.random_range(0..twists))).collect::<Turn>()
        };
        let turns = [turn(), turn()];
        let played = turns[1].iter().map(|&(from, twist)| (turns[0][from].0 + 1, (turns[0][from].1 + twist) % twists));
        let start = joined(played.map(|(piece, twist)| if twist == 0 { piece.to_string() } else { format!("{piece}+{twist}") }), " ");
        let mut readings = Vec::new();
        for (spec, text) in printings(&turns, twists) {
            let puzzle = open(spec, &text, &[("start", "A B"), ("metric", "htm")]);
            prop_assert_eq!(&puzzle.write_state(&puzzle.search().first_starts(1)[0]), &start, "{}", text);
            let (count, layers) = (puzzle.count().unwrap(), layers(&puzzle));
            prop_assert!(count.is_exact && count.states == layers.iter().sum::<u64>().into());
            readings.push((puzzle.explain_moves(), layers, solve(&puzzle)));
        }
        prop_assert!(readings.iter().all(|reading| *reading == readings[0]));
    }
}

pub const POCKET_CUBE: &str = "Name Pocket cube\nSet C 7 3\nSolved\nC\n1 2 3 4 5 6 7\nEnd\n\
    Move U\nC\n2 3 4 1 5 6 7\nEnd\n\
    Move R\nC\n1 3 6 4 2 5 7\n0 1 2 0 2 1 0\nEnd\n\
    Move F\nC\n1 2 4 7 5 3 6\n0 0 1 2 0 2 1\nEnd\n";

/// OEIS A079761 and A079762.
#[test]
fn the_pocket_cube_has_its_published_depths() {
    let cube = POCKET_CUBE.replace("2 3 4 1 5", "4 1 2 3 5");
    for (metric, depth, last) in [("htm", 11, 2644), ("qtm", 14, 276)] {
        let layers = layers(&open("a.def", &cube, &[("metric", metric)]));
        assert_eq!((layers.iter().sum::<u64>(), layers.len() - 1, layers[depth]), (3_674_160, depth, last));
    }
    assert_eq!(total(&open("a.def", &cube, &[("moves", "U,R")])), 29_160);
    assert_eq!(total(&open("a.def", &cube, &[("moves", "U2,R2,F2")])), 24);
    assert_eq!(solve(&open("a.def", &cube, &[("start", "R U2 F'")])).unwrap(), ["F", "U2", "R'"]);
    assert_eq!(crate::read_moves(&open("a.def", &cube, &[("metric", "qtm")]), "U2 R'").unwrap().len(), 3);
    let twisted = open("a.def", &cube, &[("start", "Scramble one\nC\n1 2 3 4 5 6 7\n1 0 0 0 0 0 0\nEnd")]);
    assert!(matches!(
        twisted.search().solve(None, &Options::default()),
        Outcome::Unsolvable(Proof::Invariant(_))
    ));
}

const SWAPS: &str =
    "Set P 4 1\nSolved\nEnd\nMove A\nP\n2 1 3 4\nEnd\nMove B\nP\n1 3 2 4\nEnd\nMove C\nP\n1 2 4 3\nEnd\n";

#[test]
fn guards_wildcards_and_identical_pieces_change_the_count() {
    let count = |text: &str| total(&open("a.tws", text, &[]));
    assert_eq!(count(SWAPS), 24);
    assert_eq!(count(&format!("{SWAPS}Illegal P 3 1\n")), 12);
    assert_eq!(count(&format!("{SWAPS}Block\nP\n1 2\nEnd\n")), 4);
    assert_eq!(count(&format!("{SWAPS}Ignore\nP\n1 1 0 0\nEnd\n")), 24);
    assert_eq!(count(&SWAPS.replace("Solved\n", "Solved\nP\n1 1 2 2\n")), 6);
    assert_eq!(count(&SWAPS.replace("Move C", "Move Cv")), 6);
    assert_eq!(count(&format!("Set CENTRE 1 1\n{SWAPS}Move D\nCENTRE\n1\n1\nEnd\n")), 24);
    assert_eq!(count(&POCKET_CUBE.replace("5 6 7\nEnd\nMove U", "5 6 7\n? ? ? ? ? ? ?\nEnd\nMove U")), 5040);
    assert_eq!(
        total(&open("a.gap", "a:=(1,2,3,4);\nb:=(1,2); # both\nGen:=[\na,b];\nip:=[[1,3]];", &[])),
        12
    );
}

#[test]
fn a_move_sequence_is_a_move_and_an_alias_only_a_name() {
    let swap_ends = |keyword: &str| {
        let text = SWAPS.replace("Move A", &format!("{keyword} E D A D'\nMoveAlias D C B\nMove A"));
        length(&open("a.tws", text, &[("start", "4 2 3 1")]))
    };
    assert_eq!(swap_ends("MoveSequence"), Some(1));
    assert_eq!(swap_ends("MoveAlias"), Some(5));
}

#[test]
fn a_scramble_may_leave_pieces_open() {
    assert_eq!(length(&open("a.def", SWAPS, &[("start", "Scramble s\nP\n4 3 2 1\nEnd")])), Some(6));
    assert_eq!(length(&open("a.def", SWAPS, &[("start", "Scramble s\nP\n2 ?4 1 ?3\nEnd")])), Some(3));
    assert_eq!(length(&open("a.def", SWAPS, &[("start", "Scramble s\nP\n2 1 ? ?\nEnd")])), Some(1));
}

pub const RING: &str = r#"{
  "name": "Ring",
  "orbits": [{"orbitName": "P", "numPieces": 4, "numOrientations": 2}],
  "defaultPattern": {"P": {"pieces": [0, 1, 2, 3], "orientation": [0, 0, 0, 0]}},
  "moves": {
    "A": {"P": {"permutation": [1, 0, 2, 3], "orientationDelta": [1, 0, 0, 0]}},
    "y": {"P": {"permutation": [1, 2, 3, 0], "orientationDelta": [0, 0, 0, 0]}}
  },
  "derivedMoves": {"C": "[y: B]", "B": "[y: A]", "Bv": "[A, B]2"}
}"#;

#[test]
fn kpuzzle_derives_moves_and_leaves_rotations_out() {
    let names = |choices| {
        open("a.json", RING, choices).explain_moves().into_iter().map(|(name, _)| name).collect::<Vec<_>>()
    };
    assert_eq!(names(&[("metric", "qtm")]), ["A", "A'", "C", "C'", "B", "B'"]);
    assert_eq!(names(&[("moves", "y")]), ["y", "y2", "y'"]);
    assert_eq!(open("a.json", RING, &[("moves", "B")]).explain_moves()[0].1, "(2+1 3)");
    // Each move is an odd permutation with an odd twist, so half of the 4! × 2⁴ states are reached.
    assert_eq!(total(&open("a.json", RING, &[])), 192);
    let blurred =
        r#"{"P": {"pieces": [0, 0, 1, 2], "orientation": [0, 0, 0, 0], "orientationMod": [1, 1, 1, 0]}}"#;
    assert_eq!(total(&open("a.json", RING, &[("start", blurred)])), 24);
}

/// One bit a pixel, with a palette in which 0 is white.
pub fn picture(rows: &[u8], claimed_side: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, claimed_side, claimed_side);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(png::BitDepth::One);
    encoder.set_palette(&[255, 255, 255, 0, 0, 0]);
    let mut writer = encoder.write_header().unwrap();
    if claimed_side as usize == rows.len() {
        writer.write_image_data(rows)
    } else {
        writer.write_chunk(png::chunk::IDAT, rows)
    }
    .unwrap();
    drop(writer);
    bytes
}

pub const PIXELS: [u8; 5] = [0b1011_1000, 0b1000_1000, 0b1110_1000, 0b1000_1000, 0b1011_1000];

#[test]
fn a_picture_is_a_maze() {
    assert_eq!(solve(&open("maze:a.png", picture(&PIXELS, 5), &[])).unwrap().concat(), "DRRDDLLD");
}
