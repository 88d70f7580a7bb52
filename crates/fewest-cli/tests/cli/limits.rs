//! `--memory` and `--time-limit` bind the whole process.

use std::fmt::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use wait4::Wait4;

use crate::failures::under_ulimit;
use crate::{Desk, Ran};

/// 2000 states with one move each, and then with 2000. Its goal gives a bound, which rules nothing out.
const BURST: &str = r#"version = 1
kind = "rules"
goal = "step == 4"
[variables]
step = { values = "0 to 4" }
pair = { values = "0 to 1999", size = 2 }
padding = { values = "0 to 9", size = 70 }
[[moves]]
name = "pick"
for = { k = "0 to 1", n = "0 to 1999" }
when = "step == 2 * k"
do = ["pair[k] = n", "step += 1"]
[[moves]]
name = "rest"
when = "step == 1"
do = "step = 2"
"#;

/// It takes long, and much memory, to compile.
const HEAVY: &str = r#"version = 1
kind = "rules"
goal = "dial[0] == 7"
[variables]
dial = { values = "0 to 7", size = 310 }
[[moves]]
name = "turn"
for = { a = "0 to 309", b = "0 to 309" }
do = ["dial[a] += 1", "dial[b] += 1"]
"#;

/// A* and the plain search grow side by side. No hand has an odd sum.
const CARDS: &str = r#"version = 1
kind = "rules"
goal = "count(taken) == 12 and sum(taken[card] * 2 * card for card in taken) == 301"
variables.taken = { values = "0 to 1", size = 24 }
[[moves]]
name = "take"
for = { card = "taken" }
when = "not taken[card] and count(taken) < 12"
do = "taken[card] = 1"
"#;

/// A child's peak memory starts at its parent's, which other tests raise. So a test that measures one runs again in a
/// process of its own. Returns whether that has happened; in the new process it has not.
fn has_passed_alone(test: &str) -> bool {
    const IS_ALONE: &str = "FEWEST_TEST_IS_ALONE";
    if std::env::var_os(IS_ALONE).is_some() {
        return false;
    }
    let mut again = Command::new(std::env::current_exe().unwrap());
    let ran = Ran::from(again.args(["--exact", test]).env(IS_ALONE, "1").output().unwrap());
    assert!(ran.out.contains("ok. 1 passed"), "{}{}", ran.out, ran.err);
    true
}

#[test]
fn the_whole_process_keeps_within_its_memory() {
    if has_passed_alone("limits::the_whole_process_keeps_within_its_memory") {
        return;
    }
    let desk = Desk::new()
        .with("burst.toml", BURST)
        .with("heavy.toml", HEAVY)
        .with("wide.toml", WIDE)
        .with("cards.toml", CARDS);
    std::fs::File::create(desk.path("huge.txt")).unwrap().set_len(1 << 30).unwrap();
    for (arguments, mebibytes) in [
        ("solve burst.toml --threads 8", 64),
        ("census burst.toml --work-dir work --time-limit 2s", 64),
        ("solve heavy.toml", 32),
        ("solve heavy.toml --threads 8", 160),
        ("solve maze:huge.txt", 64),
        ("solve wide.toml", 64),
        ("solve cards.toml", 48),
        ("census lrx:100 --threads 16", 96),
        ("census pancake:11 --max-depth 8 --deepest 1000000", 40),
    ] {
        let mut command = desk.command(&format!("{arguments} --json --memory {mebibytes}M"));
        let answer = std::fs::File::create(desk.path("answer")).unwrap();
        let ended = command.stdout(answer).stderr(Stdio::null()).spawn().unwrap().wait4().unwrap();
        let answer: Value = serde_json::from_str(&desk.read("answer")).unwrap();
        assert_eq!((ended.status.code(), &answer["status"]), (Some(3), &json!("limit")), "{arguments}");
        let peak = ended.rusage.maxrss >> 20;
        assert!(peak <= mebibytes * 11 / 10, "{arguments}: {peak} MiB");
    }
}

/// One move takes minutes.
const SLOW: &str = r#"version = 1
kind = "rules"
goal = "turns == 3"
variables = { turns = { values = "0 to 3" }, x = { values = "0 to 99999" }, y = { values = "0 to 9999" } }
[[moves]]
name = "wind"
for = { k = "0 to 9999" }
do = ["turns += 1", "x = k", "y = k"]
steps = { repeat = "if x < 99999 then x += 1", bound = 100000 }
"#;

/// The successors of one state take 20 MB.
const WIDE: &str = r#"version = 1
kind = "rules"
goal = "count(lamp) == 9"
variables = { lamp = { values = "0 to 1", size = 1000 }, dial = { values = "0 to 999999", size = 1000 } }
[[moves]]
name = "press"
for = { k = "0 to 999", j = "0 to 6" }
steps = ["lamp[k] = 1 - lamp[k]", "dial[j] += 1"]
"#;

/// Without their limits, most of these would not end.
#[test]
fn every_command_keeps_both_limits_on_every_family() {
    const MEBIBYTES: u64 = 64;
    if has_passed_alone("limits::every_command_keeps_both_limits_on_every_family") {
        return;
    }
    let numbers =
        |count: u32| (1..=count).map(|n| (n * 7 % count + 1).to_string()).collect::<Vec<_>>().join(",");
    let wall = format!("{}\n", "#".repeat(100));
    let floor = |marks: &str| format!("#{marks:98}#\n");
    let hall = [
        wall.clone(),
        floor("@"),
        floor(&" $".repeat(20)),
        floor("").repeat(95),
        floor(&". ".repeat(20)),
        wall,
    ];
    let loose = "ABCDEFGH\nIJKLMNOP\n........\n........\n\n........\n........\nPONMLKJI\nHGFEDCBA\n";
    let cars = ('B'..='P').map(|car| format!("{car}{car}{}", ".".repeat(14))).collect::<Vec<_>>().concat();
    let desk = Desk::new()
        .with("slow.toml", SLOW)
        .with("wide.toml", WIDE)
        .with("hall.xsb", hall.concat())
        .with("loose.txt", loose)
        .with("maze.txt", format!("s{}t\n", ".".repeat(3_000_000)))
        .with(
            "stones.txt",
            format!(
                "{}A\n{}U{}\n",
                ".".repeat(299),
                format!("{}\n", ".".repeat(300)).repeat(298),
                ".".repeat(299)
            ),
        )
        .with("path.txt", (0..300_000).map(|n| format!("{n} -> {}\n", n + 1)).collect::<Vec<_>>().concat());
    let puzzles = [
        ("jugs:1000003,2000003,3000017,5000011 --goal 1".to_owned(), "'fill A'"),
        ("pour:40000003,20000003,3000017,5000011 --goal 1".to_owned(), "'pour A B'"),
        (format!("tiles:6x6 {}", numbers(36).replacen("8,15", "15,8", 1)), "D"),
        (format!("loopover:6x6 {}", numbers(36)), "1L"),
        ("magic-board --goal 26845731".to_owned(), "BCABCCB"),
        (format!("pancake:300 {}", numbers(300)), "flip2"),
        (format!("burnt-pancake:60 {}", numbers(60)), "flip2"),
        (format!("lrx:40 {}", numbers(40)), "L"),
        (format!("topspin:40 {}", numbers(40)), "L"),
        ("hanoi:4,30".to_owned(), "A-B"),
        ("maze:maze.txt".to_owned(), "R"),
        ("stones:stones.txt".to_owned(), "R"),
        (format!("rush-hour:AA{}{cars}", ".".repeat(14)), "A+14"),
        ("blocks:loose.txt".to_owned(), "I:D1"),
        ("sokoban:hall.xsb".to_owned(), "drD"),
        ("graph:path.txt --goal 300000".to_owned(), "1"),
        ("slow.toml".to_owned(), "'wind 1, wind 1, wind 1'"),
        ("wide.toml".to_owned(), "'press 0 0'"),
    ];
    for entry in fewest_puzzles::PUZZLES {
        assert!(puzzles.iter().any(|(puzzle, _)| puzzle.starts_with(entry.name())), "{}", entry.name());
    }
    for (puzzle, solution) in &puzzles {
        let verify = format!("verify --solution {solution}");
        for command in [
            "solve",
            "solve --all",
            "census",
            "census --to-goal",
            "census --distances",
            "scramble -n 9999999",
            &verify,
        ] {
            let arguments = format!("{command} {puzzle} --json --time-limit 150ms --memory {MEBIBYTES}M");
            let error = std::fs::File::create(desk.path("error")).unwrap();
            let ended = desk
                .command(&arguments)
                .stdout(Stdio::null())
                .stderr(error)
                .spawn()
                .unwrap()
                .wait4()
                .unwrap();
            let error = desk.read("error");
            let has_ended_well =
                matches!(ended.status.code(), Some(0 | 1 | 3)) || error.contains("out of reach");
            let peak = ended.rusage.maxrss >> 20;
            assert!(has_ended_well && peak <= MEBIBYTES * 11 / 10, "{arguments}: {peak} MiB, {error}");
        }
    }
}

#[test]
fn a_search_that_cannot_look_at_its_limits_still_ends_with_what_it_proved() {
    let desk = Desk::new().with("slow.toml", SLOW);
    let (status, census) = desk.json("census slow.toml --time-limit 3s");
    assert_eq!((status, &census["limit"], &census["layers"]), (3, &json!("time"), &json!([1])));
}

#[test]
fn a_memory_limit_near_the_size_of_the_program_still_leaves_room() {
    for mebibytes in (8..=40).step_by(3) {
        let (status, census) =
            Desk::new().json(&format!("census burnt-pancake:5 --work-dir work --memory {mebibytes}M"));
        assert_eq!((status, &census["total"]), (0, &json!(3840)), "{mebibytes} MiB");
    }
}

#[test]
fn the_clock_runs_while_a_puzzle_loads_and_each_start_gets_its_line() {
    let desk = Desk::new().with("heavy.toml", HEAVY);
    let (status, census) = desk.json("census heavy.toml --time-limit 10ms");
    assert_eq!((status, &census["limit"], &census["layers"]), (3, &json!("time"), &json!([])));

    let mut pack = String::new();
    for _ in 0..3 {
        writeln!(pack, "{}", "A".repeat(30)).unwrap();
    }
    let ran = desk.with("pack", pack).run("solve hanoi:4,30 --starts pack --time-limit 300ms --json");
    assert_eq!((ran.status, ran.out.matches(r#""limit":"time""#).count()), (3, 3));
}

#[test]
#[cfg(target_os = "linux")]
fn the_default_memory_heeds_ulimit() {
    let ran = under_ulimit(&Desk::new(), "-v 600000", "census lrx:100 --json");
    assert!(ran.status == 3 && ran.out.contains(r#""limit":"memory""#), "{}", ran.err);
}

#[test]
fn a_limit_draws_what_was_proved() {
    let desk = Desk::new().with("maze.txt", "s.....t\n");
    for (question, caption) in [
        ("solve hanoi:3,4 --max-depth 5", "stopped: at least 6 moves"),
        ("solve maze:maze.txt --max-depth 3", "stopped: at least 4 moves"),
        ("census hanoi:4,30 --memory 1M", "stopped by a limit"),
    ] {
        assert_eq!(desk.run(&format!("{question} --picture a.svg")).status, 3);
        assert!(desk.read("a.svg").contains(caption), "{question}");
    }
    assert_eq!(desk.run("solve hanoi:3,9 --max-depth 400 --picture a.dot").status, 3);
    assert!(desk.read("a.dot").contains("stopped: at least 401 moves"));
    let refused = desk.run("census pancake:14 --picture b.dot");
    assert!(refused.status == 2 && refused.out.is_empty());
}

#[test]
fn a_depth_limit_past_the_longest_game_still_ends_in_unsolvable() {
    let desk = Desk::new().with("cards.toml", CARDS.replace("size = 24", "size = 19"));
    assert_eq!(desk.json("solve cards.toml --max-depth 99").1["status"], "unsolvable");
    assert_eq!(desk.json("solve cards.toml --max-depth 11").1["status"], "limit");
}

#[test]
fn a_stopped_solve_says_how_many_states_it_saw() {
    let doubling = "version = 1\nkind = 'rules'\ngoal = 'n % 9999 == 0'\nvariables.n = { values = '1 to 1000000000' }\n\
        [[moves]]\nname = 'append'\nfor = { bit = [0, 1] }\ndo = 'n = n << 1 | bit'";
    let desk = Desk::new().with("a.toml", doubling);
    assert_eq!(desk.json("solve a.toml --max-depth 9").1["visited"], 1023);
    assert!(desk.run("solve a.toml --max-depth 9").out.contains("It saw 1,023 states."));

    let field = format!("s{0}\n{1}{0}t\n", ".".repeat(19), format!("{}\n", ".".repeat(20)).repeat(18));
    let desk = desk.with("field.txt", field);
    assert_eq!(desk.json("solve maze:field.txt --max-depth 9").1["visited"], (1..=10).sum::<u64>());
}
