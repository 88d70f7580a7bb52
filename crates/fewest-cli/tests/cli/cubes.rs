//! What a cuber asks: free moves, partial goals, and the names of moves, metrics and cases.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::{Desk, root};

const SCRAMBLE: &str = "\"R2 D' B2 L2 F2 U' F2 D R2 U' B' R' F D2 L' U B' D' R' F2\"";

fn desk() -> Desk {
    Desk::new().with("cube.tws", std::fs::read(root().join("puzzles/cube.tws")).unwrap())
}

fn lines(desk: &Desk, arguments: &str) -> Vec<Value> {
    let ran = desk.run(&format!("{arguments} --json"));
    assert_eq!(ran.status, 0, "{arguments}: {}{}", ran.out, ran.err);
    ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The moves in these fields of an answer.
fn played(answer: &Value, fields: &[&str]) -> String {
    let moves = fields.iter().flat_map(|&field| answer[field].as_array().unwrap());
    moves.map(|name| name.as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[test]
fn adjustments_find_the_best_of_every_start_and_goal_that_they_make() {
    let desk = desk();
    let turns = ["", "U", "U2", "U'"].map(String::from).to_vec();
    let spins = ["", "y", "y2", "y'"].map(String::from).to_vec();
    for (case, moves, adjust, free) in [
        ("U F R U R' U' F' U2", "U,R,F", "U", &turns),
        ("D U R U R' D2 U'", "U,R,D", "U", &turns),
        ("y L U2 L' y2", "U,R", "y", &spins),
        ("R U F' y", "U,R,F,D,L,B", "y", &spins),
    ] {
        let solve = format!("solve cube.tws \"{case}\" --moves {moves} --adjust {adjust}");
        let pairs = free.iter().flat_map(|before| free.iter().map(move |after| (before, after)));
        let alone = |(before, after)| {
            desk.json(&format!("solve cube.tws \"{case} {before}\" --moves {moves} --goal \"({after})'\""))
        };
        let shortest = pairs.filter_map(|pair| alone(pair).1["length"].as_u64()).min();
        let all = lines(&desk, &format!("{solve} --all --count --slack 2"));
        assert_eq!((all[0]["length"].as_u64(), &all[0]["count"]), (shortest, &json!(all.len())), "{case}");
        assert_eq!(played(&all[0], &["before", "moves"]), played(&desk.json(&solve).1, &["before", "moves"]));

        // Each solves the case with no free moves, and has moves of its own, none of them an adjustment at an end.
        let wholes: Vec<_> = all
            .iter()
            .map(|answer| format!("{case} {}", played(answer, &["before", "moves", "after"])))
            .collect();
        let ends =
            lines(&self::desk().with("ends.txt", wholes.join("\n")), "solve cube.tws --starts ends.txt");
        assert!(ends.iter().all(|end| end["length"] == 0), "{case}");
        let sequences: HashSet<_> = all.iter().map(|answer| played(answer, &["moves"])).collect();
        assert_eq!(sequences.len(), all.len(), "{case}");
        for sequence in &sequences {
            let without_d: Vec<_> = sequence.split(' ').filter(|name| !name.starts_with('D')).collect();
            assert!(
                !without_d[0].starts_with(adjust) && !without_d[without_d.len() - 1].starts_with(adjust),
                "{sequence}"
            );
        }
    }
}

#[test]
fn a_case_that_every_adjustment_keeps_is_listed_once() {
    let solve = |more: &str| {
        desk().json(&format!("solve cube.tws \"M2 U M2 U2 M2 U M2\" --moves M,U --count {more}")).1["count"]
            .clone()
    };
    // Two of the four need a turn of U after them.
    assert_eq!((solve(""), solve("--adjust U")), (json!(2), json!(4)));
}

#[test]
fn adjustments_are_verified_as_they_are_written() {
    let desk = desk();
    let question = "cube.tws \"U R U2 R' U' R U' R' U2\" --moves U,R --adjust U";
    let printed = desk.run(&format!("solve {question} --quiet")).out;
    assert_eq!(printed, "Solved in 7 moves (htm metric): (U2) R U R' U R U2 R' (U')\n");
    for (solution, status) in [
        ("(U2) R U R' U R U2 R' (U')", "shortest"),
        ("U U R U R' U R U2 R' U'", "shortest"),
        ("R U R' U R U2 R'", "shortest"),
        ("(U2) (R U R' U) (R U2 R')", "shortest"),
        ("(U2) R2 R' U R' U R U2 R'", "longer"),
        ("(U) R U R' U R U2 R'", "incomplete"),
        ("(U2) R U R' U R U2 R' (U)", "incomplete"),
    ] {
        assert_eq!(
            desk.json(&format!("verify {question} --solution \"{solution}\"")).1["status"],
            status,
            "{solution}"
        );
    }
    assert_eq!(desk.run("solve cube.tws U --adjust U -q").out, "Solved in 0 moves (htm metric): (U')\n");
    assert_eq!(desk.json("verify cube.tws U --adjust U --solution U").1["status"], "incomplete");
}

#[test]
fn slips_are_refused() {
    for (arguments, words) in [
        ("cube.tws R --adjust U,R", "more than 256 ways"),
        ("cube.tws R --adjust Q", "no move `Q`"),
        ("cube.tws '(R U)x3' --adjust x,y", "a repeat or a move"),
        ("cube.tws R --goal '_ _ _ _ 5 6 7 8 _ _ _ / _ _ _ _ _ _ _ _ _ / 1 2 3 4 5 6'", "11"),
        ("tiles:3x3 --adjust U", "written as permutations"),
    ] {
        let ran = desk().run(&format!("solve {arguments}"));
        assert!(ran.status == 2 && ran.err.contains(words), "{}", ran.err);
    }
}

#[test]
fn an_unsolvable_says_so_only_if_a_rotation_would_mend_it() {
    let flipped = "\"1+1 2 3 4 5 6 7 8 9 10 11 12 / 1 2 3 4 5 6 7 8 / 1 2 3 4 5 6\"";
    for (question, is_mended) in
        [("\"R x\"", true), ("\"L D\" --moves R,U", true), ("\"R L\" --moves R,U", false), (flipped, false)]
    {
        let (status, answer) = desk().json(&format!("solve cube.tws {question}"));
        assert_eq!(
            (status, answer["reason"].as_str().unwrap().contains("add `--adjust x,y`")),
            (1, is_mended),
            "{question}"
        );
        assert_eq!(
            desk().run(&format!("solve cube.tws {question} --adjust x,y")).status == 0,
            is_mended,
            "{question}"
        );
    }
}

#[test]
fn a_case_that_ends_in_another_orientation_is_told_how_to_turn_back() {
    let reason = desk().json("solve cube.tws 'x R U R' --adjust U").1["reason"].clone();
    assert!(reason.as_str().unwrap().ends_with("end the start with `x'`"), "{reason}");
}

#[test]
fn the_states_that_are_drawn_go_from_the_start_to_the_goal() {
    let desk = desk();
    let drawn = desk.run("solve cube.tws 'U R U' --adjust U").out;
    let edges = |start: &str| {
        desk.json(&format!("solve cube.tws '{start}'")).1["start"]
            .as_str()
            .unwrap()
            .split(" / ")
            .next()
            .unwrap()
            .to_owned()
    };
    let words = drawn.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains(&edges("U R U")) && words.contains(&edges("()")), "{drawn}");
    assert_eq!(drawn.matches("(U')").count(), 4, "{drawn}");
}

#[test]
fn of_goals_that_name_different_pieces_all_the_nearest_solutions_are_found() {
    let desk = desk();
    let goals = [
        "_ _ _ _ 5 6 7 8 _ _ _ _ / _ _ _ _ _ _ _ _ / _ _ _ _ _ _",
        "1 2 3 4 _ _ _ _ _ _ _ _ / _ _ _ _ _ _ _ _ / _ _ _ _ _ _",
        "1~ _ _ _ 5~ _ _ _ 9~ 10~ _ _ / 1+_ _ _ _ 5+_ _ _ 8 / _ _ _ _ _ _",
    ]
    .map(|goal| format!("--goal \"{goal}\""));
    let all = |goals: &str| lines(&desk, &format!("solve cube.tws {SCRAMBLE} --all {goals}"));
    let alone: Vec<_> = goals.iter().flat_map(|goal| all(goal)).collect();
    let shortest = alone.iter().map(|answer| answer["length"].as_u64()).min().unwrap();
    let nearest = alone.iter().filter(|answer| answer["length"].as_u64() == shortest);
    let expected: HashSet<_> = nearest.map(|answer| played(answer, &["moves"])).collect();
    let together = all(&goals.join(" "));
    assert_eq!(together[0]["engine"], "IDA* with tables");
    assert_eq!(together.len(), expected.len());
    assert!(together.iter().all(|answer| expected.contains(&played(answer, &["moves"]))));
}

/// Four coins in a row, of which a move turns a pair over and exchanges it.
const COINS: &str = r#"{"orbits": [{"orbitName": "C", "numPieces": 4, "numOrientations": 2}],
    "defaultPattern": {"C": {"pieces": [0, 1, 2, 3]}},
    "moves": {"A": {"C": {"permutation": [1, 0, 2, 3], "orientationDelta": [1, 1, 0, 0]}},
              "B": {"C": {"permutation": [0, 2, 1, 3]}},
              "D": {"C": {"permutation": [0, 1, 3, 2], "orientationDelta": [0, 0, 1, 0]}}}}"#;

#[test]
fn a_goal_in_any_order_or_twist_is_all_the_goals_that_it_stands_for() {
    let desk = Desk::new()
        .with("coins.json", COINS)
        .with("left.json", r#"{"C": {"pieces": [0, 0, 2, 3]}}"#)
        .with("right.json", r#"{"C": {"pieces": [0, 1, 2, 2], "orientationMod": [1, 2, 2, 2]}}"#);
    let starts = desk.run("scramble coins.json -n 40 --seed 1").out;
    let desk = desk.with("starts.txt", starts);
    let solve = |goals: &[&str]| {
        let goals: Vec<_> = goals.iter().map(|goal| format!("--goal '{goal}'")).collect();
        let answers =
            lines(&desk, &format!("solve coins.json --starts starts.txt --count {}", goals.join(" ")));
        answers.iter().map(|answer| (answer["moves"].clone(), answer["count"].clone())).collect::<Vec<_>>()
    };
    for (short, long) in [
        (&["1~ 2~ 3 4"][..], &["1 2 3 4", "2 1 3 4"][..]),
        (&["1~a 2~b 3~b+1 4~a"], &["1 2 3+1 4", "4 2 3+1 1", "1 3 2+1 4", "4 3 2+1 1"]),
        (&["1 _+1 _+0 4"], &["1 2+1 3 4", "1 3+1 2 4"]),
        (&["1+_ 2 3 4"], &["1 2 3 4", "1+1 2 3 4"]),
        (&["left.json", "right.json"], &["1 2 3 4", "2 1 3 4", "1 2 4 3", "1+1 2 3 4", "1+1 2 4 3"]),
    ] {
        assert_eq!(solve(short), solve(long), "{short:?}");
    }
    for (arguments, words) in [
        ("'1~ 2~ 3 4'", "this is a start"),
        ("A --goal '_~ 2 3 4'", "names none"),
        ("A --goal '1~ab 2 3 4'", "one letter"),
    ] {
        let ran = desk.run(&format!("solve coins.json {arguments}"));
        assert!(ran.status == 2 && ran.err.contains(words), "{}", ran.err);
    }
}

#[test]
fn moves_and_metrics_go_by_the_names_that_cubers_gave() {
    let derived = COINS.replace("}}}}", r#"}}}, "derivedMoves": {"E": "D'", "2D": "D"}}"#);
    let desk = desk().with("coins.json", derived);
    for (arguments, moves, metric) in [
        ("coins.json '1 2 4+1 3' --metric qtm", "D'", "qtm"),
        ("coins.json D", "D'", "htm"),
        ("coins.json 2D", "2D'", "htm"),
        ("cube.tws 'R U' --moves '<R,U>'", "U' R'", "htm"),
        ("cube.tws 'r U' --moves '⟨r, U⟩'", "U' r'", "obtm"),
        ("cube.tws 'M U' --moves M,U --metric stm", "U' M'", "stm"),
        ("cube.tws 'M U' --moves M,U,r --metric qtm", "U' M'", "sqtm"),
    ] {
        let answer = desk.json(&format!("solve {arguments}")).1;
        assert_eq!(
            (played(&answer, &["moves"]).as_str(), &answer["metric"]),
            (moves, &json!(metric)),
            "{arguments}"
        );
    }
}

#[test]
fn a_batch_keeps_the_names_of_its_cases() {
    for cases in [
        "Sexy move: R U R' U'\nSetup: [F: R]\n",
        "My cases\nSexy move\tR U R' U'\r\nSetup\t[F: R]\r\n",
        "R U R' U' // Sexy move\n[F: R] # Setup\n",
        "# Sexy move\nR U R' U'\n\n// Setup\n[F: R]\n",
        "ScrambleAlg Sexy move\nR U R' U'\nEnd\nScrambleAlg Setup\n[F: R]\nEnd\n",
    ] {
        let desk = desk().with("cases.txt", cases);
        let text = "Sexy move: Solved in 4 moves (htm metric): U R U' R'\nSetup: Solved in 3 moves (htm metric): F R' F'\n";
        assert_eq!(desk.run("solve cube.tws --starts cases.txt").out, text, "{cases}");
        assert_eq!(lines(&desk, "solve cube.tws --starts cases.txt")[1]["title"], "Setup", "{cases}");
    }
    for slip in ["Fat Sune: R U Q R\nT: F R\n", "T: F R\nFat Sune: R U Q R\n", "1. R U Q R\n2. F R\n"] {
        let ran = desk().with("cases.txt", slip).run("solve cube.tws --starts cases.txt");
        assert!(ran.status == 2 && ran.err.contains("no move `Q`"), "{}{}", ran.out, ran.err);
    }
    let titled = desk().with("cases.txt", "Cases: those of last week\n1) R\n2) F\n");
    assert_eq!(
        lines(&titled, "solve cube.tws --starts cases.txt")
            .iter()
            .map(|answer| answer["title"].clone())
            .collect::<Vec<_>>(),
        ["1", "2"]
    );
    let headed = desk().with("cases.txt", "# My cases\nR\n[F: R]\n");
    assert!(
        lines(&headed, "solve cube.tws --starts cases.txt").iter().all(|answer| answer["title"].is_null())
    );
}
