//! Mistakes get a place, a cause and a mend; untidy files get the same answer; nothing panics.

use fewest::Options;
use proptest::prelude::*;

use crate::formats::{PIXELS, POCKET_CUBE, RING, picture};
use crate::{assert_refused, layers, open, seeded, try_open};

const COUNTER: &str = "version = 1\nkind = \"rules\"\ngoal = \"count == 3\"\n[variables]\ncount = { values = \"0 to 9\" }\n\
    [[moves]]\nname = \"add\"\nfor = { step = \"1 to 2\" }\ndo = \"count += step\"\n";
const SHUFFLE: &str = "version = 1\nkind = \"permutations\"\nstart = \"a b c c\"\ngoal = \"c _ _ a\"\n[moves]\nturn = \"(1 2 3 4)\"\n";
const GAP: &str = "a:=(1,2,3);\nb:=(3,4);\nGen:=[a,b];\n";
const FILES: [(&str, &str); 9] = [
    ("maze:a", "3 4\ns..#\n.#..\n...t\n"),
    ("maze:a", "s..#\n.#..\n...t\n"),
    ("stones:a", "..A\nS..\nU..\n"),
    ("blocks:a", "AB.\nAC.\n\n..A\n..A\n"),
    (
        "a.def",
        "Set P 3 2\nSolved\nP\n1 2 3\nEnd\nMove A\nP\n2 3 1\n1 0 0\nEnd\nIllegal P 1 2\nBlock\nP\n1 3\nEnd\n",
    ),
    ("a.gap", GAP),
    ("a.json", RING),
    ("a.toml", COUNTER),
    ("a.toml", SHUFFLE),
];

#[test]
fn starts_and_names() {
    assert_refused("tiles:3x3", "", &[("start", "1 2 3\n4 5 5\n7 8 0")], Some((2, 5)), "6 is missing");
    assert_refused("tiles:3x3", "", &[("start", "1 2 3 4 5 6 7 8")], Some((1, 16)), "tile 9 of 9");
    assert_refused("tiles:3x3", "", &[("start", "1 2 3 4 5 6 7 8 12")], Some((1, 17)), "from 0 to 8");
    assert_refused("pancake:4", "", &[("start", "1 2 2 4")], Some((1, 5)), "`3` is missing");
    assert_refused("jugs:3,99999999999999999999", "", &[], Some((1, 8)), "out of range");
    assert_refused("jugs:3,5", "", &[("start", "4,0")], Some((1, 1)), "from 0 to 3");
    assert_refused("tiles:17x2", "", &[], Some((1, 7)), "1 to 16");
    assert_refused("pancakes:4", "", &[], Some((1, 1)), "did you mean `pancake`");
    assert_refused("lrx:4", "", &[("moves", "L,Q")], Some((1, 3)), "no move `Q`");
    assert_refused("tiles:3x3", "", &[("metric", "qtm")], None, "--metric");
    assert_refused("rush-hour:AAoBoooooooBoooo", "", &[], Some((1, 14)), "car B");
}

#[test]
fn grids() {
    assert_refused("maze:a", "s..\n..\n..t\n", &[], Some((2, 3)), "row 2 has 2 cells");
    assert_refused("maze:a", "3 3\ns..\n...\n", &[], Some((3, 4)), "row 3 of 3");
    assert_refused("maze:a", "2 3\ns..\n...\n..t\n", &[], Some((4, 1)), "correct the size");
    assert_refused("maze:a", "9000000 9000000\ns.t\n", &[], Some((2, 4)), "stated width");
    assert_refused("maze:a", "...\n..t\n", &[], Some((1, 1)), "no start");
    assert_refused("maze:a", "s.?\r\n..t\r\n", &[], Some((1, 3)), "`?` is not a cell");
    assert_refused("maze:a", "s#.#\n## t\n", &[], Some((2, 3)), "is not a cell");
    assert_refused("maze:a", "s#.#\n#  t\n", &[], Some((2, 2)), "is not a cell");
    assert_refused("maze:a", "#s #\n#.t#\n", &[], Some((1, 3)), "not a space");
    assert_refused("maze:a", "xxxx\ns..t\n", &[], Some((1, 1)), "is not a cell");
    assert_refused("stones:a", "U.A\nU..\n", &[], Some((2, 1)), "second start");
    assert_refused("blocks:a", "AB.\n\n.AA\n", &[], Some((3, 2)), "another shape");
    assert_refused("maze:a.png", picture(&PIXELS, 2_000_000), &[], None, "limit of 40000");
    assert_refused("maze:a.png", picture(&PIXELS, 30_000), &[], None, "too short");
}

#[test]
fn other_tools_files() {
    assert_refused(
        "a.def",
        POCKET_CUBE.replace("2 3 4 1 5", "2 3 4 2 5"),
        &[],
        Some((9, 7)),
        "no permutation",
    );
    assert_refused(
        "a.def",
        format!("{POCKET_CUBE}ForbiddenPairs\nU R\nEnd\n"),
        &[],
        Some((21, 1)),
        "does not implement `ForbiddenPairs`",
    );
    assert_refused(
        "a.def",
        POCKET_CUBE.replace("Move R", "Mvoe R"),
        &[],
        Some((11, 1)),
        "did you mean `Move`",
    );
    assert_refused(
        "a.def",
        POCKET_CUBE.replace("C 7 3", "C 700000000 3"),
        &[],
        Some((2, 5)),
        "limit of 10000",
    );
    let circle = format!("{POCKET_CUBE}MoveSequence A U B\nMoveAlias B A\n");
    assert_refused("a.tws", circle, &[], Some((21, 16)), "in a circle");
    assert_refused("a.gap", GAP.replace("(3,4)", "(3,4)(4,1)"), &[], Some((2, 10)), "no permutation");
    assert_refused("a.gap", format!("{GAP}Print(a);"), &[], Some((4, 1)), "does not implement `Print`");
    assert_refused("a.json", RING.replace("[y: A]", "[y: C]"), &[], None, "in a circle");
    assert_refused("a.json", RING.replace("[y: A]", &"(".repeat(100_000)), &[], None, "limit of 64");
    assert_refused(
        "a.json",
        RING.replace("[1, 0, 2, 3]", "[1, 0, 2, 2]"),
        &[],
        Some((6, 42)),
        "no permutation",
    );
    assert_refused(
        "a.json",
        RING.replace("\"name\"", "\"bandages\""),
        &[],
        None,
        "does not implement the field `bandages`",
    );
}

#[test]
fn our_own_files() {
    let changed = |from: &str, to: &str| COUNTER.replace(from, to);
    assert_refused(
        "a.toml",
        changed("count += step", "count += stpe"),
        &[],
        Some((9, 16)),
        "did you mean `step`",
    );
    assert_refused(
        "a.toml",
        changed("[variables]", "draw.first_row = 1\n[variables]"),
        &[],
        Some((4, 18)),
        "give the file a map",
    );
    assert_refused("a.toml", changed("do =", "does ="), &[], Some((9, 1)), "`do`");
    assert_refused("a.toml", changed("count == 3", "count = 3"), &[], Some((3, 15)), "`==`");
    assert_refused("a.toml", changed("version = 1", "version = 2"), &[], Some((1, 11)), "newer fewest");
    assert_refused(
        "a.toml",
        changed("\"1 to 2\"", "\"1 to 2000000000\""),
        &[],
        Some((8, 22)),
        "limit of 100000",
    );
    assert_refused(
        "a.toml",
        changed("\"1 to 2\"", "\"1 to 9999\", b = \"1 to 9999\""),
        &[],
        None,
        "limit of 100000",
    );
    assert_refused("a.toml", changed("count == 3", &"(".repeat(100_000)), &[], None, "limit of 64");
    assert_refused("a.toml", changed("\"count == 3\"", &"[".repeat(100_000)), &[], None, "limit");
    assert_refused(
        "a.toml",
        changed("count == 3", "count * 1000000000 > 3"),
        &[],
        Some((3, 9)),
        "past the limit of ±2147483647",
    );
    assert_refused(
        "a.toml",
        changed("count == 3", "any(0 for a in 1 to 99999 for b in 1 to 99999)"),
        &[],
        None,
        "limit",
    );
    assert_refused(
        "a.toml",
        changed("count == 3", "any(0 for a in 1 to 99999 for b in 1 to 99999 for c in 1 to 0)"),
        &[],
        None,
        "limit",
    );
    assert_refused("a.toml", SHUFFLE.replace("3 4)", "3 2)"), &[], Some((6, 16)), "no permutation");
}

#[test]
fn an_index_that_is_always_out_of_bounds_is_a_mistake_unless_it_is_guarded() {
    let row = COUNTER.replace("[variables]", "[variables]\nrow = { values = '0 to 1', size = 4 }");
    let with_goal = |goal| row.replace("count == 3", goal);
    assert_refused("a.toml", with_goal("all(row[i] for i in 1 to 4)"), &[], Some((3, 17)), "up to 3");
    assert_refused("a.toml", row.replace("count += step", "row[4] = 1"), &[], None, "always indexes");
    for guarded in
        ["all(i == 4 or row[i] for i in 1 to 4)", "any(if i < 4 then row[i] else 0 for i in 1 to 4)"]
    {
        assert!(try_open("a.toml", with_goal(guarded), &[]).is_ok());
    }
}

#[test]
fn untidy_files_read_as_clean_ones() {
    let utf16 =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    for (spec, clean) in FILES {
        let mut variants = vec![
            utf16(clean),
            format!("\u{feff}\n{}\n\n", clean.replace('\n', " \r\n")).into_bytes(),
            clean.trim_end().into(),
        ];
        if !matches!(spec, "a.json" | "a.toml") {
            variants.extend([
                format!("My first puzzle\n{clean}").into_bytes(),
                clean.replace('\n', "\r").into_bytes(),
            ]);
        }
        if spec.starts_with("maze") {
            variants.extend([
                clean.to_uppercase().into_bytes(),
                clean.chars().flat_map(|c| [c, ' ']).collect::<String>().into_bytes(),
            ]);
        }
        for variant in variants {
            assert_eq!(layers(&open(spec, &variant, &[])), layers(&open(spec, clean, &[])), "{spec}");
        }
    }
}

fn mangled(clean: &[u8], edits: &[(prop::sample::Index, u8, prop::sample::Index)]) -> Vec<u8> {
    let mut bytes = clean.to_vec();
    for (at, kind, from) in edits {
        let at = at.index(bytes.len());
        match kind % 4 {
            0 => bytes[at] = *from.get(clean),
            1 => bytes.insert(at, *from.get(b"09-?_()[]'\n \xff\xc3")),
            2 if bytes.len() > 1 => drop(bytes.remove(at)),
            _ => bytes.truncate(bytes.len().max(at + 20) - (at % 2) * 19),
        }
    }
    bytes
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn a_mangled_file_is_refused_with_a_place_or_can_be_searched(file in 0..=FILES.len(), edits in prop::collection::vec(any::<(prop::sample::Index, u8, prop::sample::Index)>(), 1..4)) {
        let (spec, clean) = FILES.get(file).map_or(("maze:a.png", picture(&PIXELS, 5)), |&(spec, text)| (spec, text.into()));
        match try_open(spec, mangled(&clean, &edits), &[]) {
            Err(error) => prop_assert!(error.place().is_some() || file == FILES.len(), "{}", error),
            Ok(puzzle) => {
                let mut options = Options::default();
                options.max_depth = Some(3);
                prop_assert!(puzzle.search().census(1, &options).total() > 0);
                let start = puzzle.write_state(&puzzle.search().first_starts(1)[0]);
                prop_assert!(crate::read_state(&puzzle, &start).is_ok(), "{}", start);
            }
        }
    }
}
