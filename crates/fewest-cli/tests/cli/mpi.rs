//! Real MPI jobs on this machine.

use std::process::{Command, Stdio};

use serde_json::Value;

use crate::work_dir::await_layers;
use crate::{Desk, FEWEST, Ran};

fn job(desk: &Desk, ranks: usize, arguments: &str) -> Command {
    let mut command = Command::new("mpirun");
    command.args([
        "--oversubscribe",
        "--mca",
        "btl",
        "self,vader",
        "--mca",
        "oob_tcp_if_include",
        "lo",
        "-n",
        &ranks.to_string(),
        FEWEST,
    ]);
    command.args(arguments.split(' ')).current_dir(desk.0.path()).stdin(Stdio::null());
    command
}

fn assert_same(desk: &Desk, ranks: usize, puzzle: &str, options: &str) {
    let ran = Ran::from(
        job(desk, ranks, &format!("census {puzzle} --deepest 2 --json{options}")).output().unwrap(),
    );
    let (shared, alone): (Value, _) = (
        serde_json::from_str(&ran.out).expect(&ran.err),
        desk.json(&format!("census {puzzle} --deepest 2")).1,
    );
    assert_eq!((ran.status, &shared["layers"], &shared["deepest"]), (0, &alone["layers"], &alone["deepest"]));
    assert_eq!(shared["bytes_exchanged"].as_u64() > Some(0), ranks > 1);
}

#[test]
fn one_two_and_three_ranks_print_the_answer_of_one_process() {
    for ranks in 1..=3 {
        for puzzle in ["pancake:9", "magic-board", "jugs:11,13,17"] {
            assert_same(&Desk::new(), ranks, puzzle, "");
        }
    }
}

#[test]
fn bad_input_is_reported_once() {
    let ran = Ran::from(job(&Desk::new(), 3, "census pancake:x").output().unwrap());
    assert_eq!((ran.status, ran.err.matches("expected the number of pancakes").count()), (2, 1));
}

#[cfg(target_os = "linux")]
#[test]
fn a_killed_rank_stops_the_job_and_other_ranks_resume_it() {
    let desk = Desk::new();
    let launcher = job(&desk, 2, "census lrx:11 --work-dir work --simd portable")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    await_layers(&desk, 10);
    let ranks = std::fs::read_to_string(format!("/proc/{0}/task/{0}/children", launcher.id())).unwrap();
    let rank =
        rustix::process::Pid::from_raw(ranks.split_whitespace().last().unwrap().parse().unwrap()).unwrap();
    rustix::process::kill_process(rank, rustix::process::Signal::KILL).unwrap();
    let ran = Ran::from(launcher.wait_with_output().unwrap());
    assert!(ran.status != 0 && ran.err.contains("signal 9"), "{}", ran.err);
    assert_same(&desk, 3, "lrx:11", " --work-dir work");
}
