//! `--memory` and `--time-limit` bind the whole process.

use std::fmt::Write;
use std::process::Stdio;

use serde_json::{Value, json};
use wait4::Wait4;

use crate::Desk;
use crate::failures::under_ulimit;

/// 2000 states with one move each, and then with 2000.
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

#[test]
fn the_whole_process_keeps_within_its_memory() {
    let desk = Desk::new().with("burst.toml", BURST).with("heavy.toml", HEAVY);
    std::fs::File::create(desk.path("huge.txt")).unwrap().set_len(1 << 30).unwrap();
    for (arguments, mebibytes) in [
        ("solve burst.toml --threads 8", 64),
        ("census burst.toml --work-dir work --time-limit 2s", 64),
        ("solve heavy.toml", 32),
        ("solve heavy.toml --threads 8", 160),
        ("solve maze:huge.txt", 64),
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
