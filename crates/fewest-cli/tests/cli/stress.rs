use std::path::Path;

use crate::{Desk, FEWEST};

/// `cargo test` builds the examples too.
fn student() -> String {
    let path = Path::new(FEWEST).with_file_name("examples").join("student");
    shlex::try_quote(&path.to_string_lossy()).unwrap().into_owned()
}

#[test]
fn each_classic_mistake_is_caught_and_shrunk() {
    for (problem, mistake, verdict, most_bytes) in [
        ("maze", "rows-and-columns-swapped", "Wrong answer", 10),
        ("maze", "depth-first", "Wrong answer", 30),
        ("maze", "missing-direction", "Wrong answer", 10),
        ("maze", "arrays-too-small", "Crash", 400),
        ("three-jugs", "goal-only-on-children", "Wrong answer", 10),
        ("stones", "falling-for-each-state", "Wrong answer", 74),
        ("stones", "missing-direction", "Wrong answer", 74),
    ] {
        let desk = Desk::new().with(&format!("{problem}-failure-1.in"), "mine");
        let ran = desk.run(&format!(
            "stress {problem} --time-limit 10m --timeout 1m -- {} {problem} {mistake}",
            student()
        ));
        assert!(ran.status == 1 && ran.out.starts_with(verdict), "{mistake}: {}{}", ran.out, ran.err);
        let saved = desk.read(&format!("{problem}-failure-2.in"));
        assert!(saved.len() <= most_bytes && saved.matches('S').count() <= 8, "{mistake}:\n{saved}");
        assert_eq!(desk.read(&format!("{problem}-failure-1.in")), "mine");
    }
}

#[test]
fn right_programs_pass() {
    for problem in ["maze", "three-jugs", "stones"] {
        let ran = Desk::new().run(&format!(
            "stress {problem} --runs 80 --time-limit 10m --timeout 1m -- {} {problem} none",
            student()
        ));
        assert!(ran.status == 0 && ran.out.starts_with("Passed"), "{}", ran.out);
    }
}

#[test]
fn floods_and_crashes_are_told_apart_and_no_shell_is_used() {
    let desk = Desk::new();
    assert!(desk.run("stress flat-cube --timeout 1m -- yes").out.starts_with("Too much output"));
    assert!(
        desk.run("stress flat-cube -- sh -c 'echo oops >&2; exit 7'")
            .out
            .starts_with("Crash: exit status 7: oops")
    );
    assert!(desk.run("stress flat-cube -- echo '$HOME'").out.contains("found `$HOME`"));
    assert_eq!(desk.run("stress flat-cube -- 'echo 1'").status, 2);
    assert_eq!(desk.run("stress flat-cube --time-limit 100ms --timeout 1m -- sleep 60").status, 3);
}

#[cfg(target_os = "linux")]
#[test]
fn a_hanging_program_leaves_nothing_running() {
    let desk = Desk::new().with(
        "hang.sh",
        "sleep 600 & echo $! >> pids\nsetsid sleep 600 & echo $! >> pids\necho $$ >> pids\nwait",
    );
    assert!(desk.run("stress flat-cube --timeout 500ms -- sh hang.sh").out.starts_with("Time-out"));
    let pids = desk.read("pids");
    assert!(pids.lines().count() >= 3 && pids.lines().all(|pid| !Path::new("/proc").join(pid).exists()));
}
