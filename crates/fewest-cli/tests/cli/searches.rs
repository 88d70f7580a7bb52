use std::io::Read;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::{Desk, Ran};

#[test]
fn the_three_endings_have_their_own_status_and_words() {
    let desk = Desk::new();
    let (status, answer) = desk.json("solve tiles:3x3 '1 2 3 / 4 x 6 / 7 5 8' --count");
    assert_eq!(
        (status, &answer["moves"], &answer["length"], &answer["count"]),
        (0, &json!(["D", "R"]), &json!(2), &json!(1))
    );
    let (status, answer) = desk.json("solve jugs:4,6 --goal 3");
    assert_eq!((status, &answer["status"], answer.get("lower_bound")), (1, &json!("unsolvable"), None));
    for (limit, name) in
        [("--max-depth 5", "depth"), ("--memory 1M", "memory"), ("--time-limit 50ms", "time")]
    {
        let (status, answer) = desk.json(&format!("solve hanoi:4,30 {limit}"));
        assert_eq!((status, &answer["status"], &answer["limit"]), (3, &json!("limit"), &json!(name)));
        assert!(answer["lower_bound"].as_u64() > Some(0));
    }
}

#[test]
fn a_start_may_begin_with_a_minus() {
    assert_eq!(Desk::new().json("solve burnt-pancake:3 '-2 -1 3'").1["moves"], json!(["flip2"]));
    assert_eq!(Desk::new().json("solve burnt-pancake:3 -2,-1,3 --goal -1,2,3").1["length"], 2);
}

#[test]
fn a_census_that_does_not_fit_keeps_its_layers_and_says_what_to_run() {
    let ran = Desk::new().run("census pancake:14 --memory 32M --json");
    let census: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((ran.status, &census["status"], &census["layers"][4]), (3, &json!("limit"), &json!(20703)));
    assert!(ran.err.contains("fewest census pancake:14 --memory 32M --json --work-dir fewest-work"));
    let (status, census) = Desk::new().json("census pancake:30 --max-depth 2");
    assert_eq!(
        (status, &census["status"], &census["layers"]),
        (0, &json!("max-depth"), &json!([1, 29, 812]))
    );
}

#[test]
fn answers_do_not_depend_on_threads_memory_or_processor() {
    let desk = Desk::new();
    for question in [
        "census tiles:2x5 --deepest 2",
        "census topspin:9 --deepest 3",
        "solve loopover:3x4 12,5,3,9,1,7,2,11,6,10,8,4 --count",
    ] {
        let answers = ["", "--threads 1", "--threads 5 --simd portable", "--memory 200M"].map(|options| {
            let (_, mut answer) = desk.json(&format!("{question} {options}"));
            answer["engine"].take();
            answer
        });
        assert!(
            answers.iter().all(|answer| *answer == answers[0] && answer["status"] != "limit"),
            "{question}"
        );
    }
}

#[test]
fn a_level_pack_gets_a_line_each_and_the_highest_status() {
    let desk = Desk::new()
        .with("pack.txt", "Three boards\r\n123456708\r\n\r\n# hard\r\n213456780\r\n1,2,3,4,5,6,7,8,0");
    let ran = desk.run("solve tiles:3x3 --starts pack.txt --json");
    let statuses: Vec<_> =
        ran.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["status"].clone()).collect();
    assert_eq!((ran.status, statuses), (1, ["solved", "unsolvable", "solved"].map(Value::from).to_vec()));

    let desk = desk
        .with("cars.txt", "AAoBoooBoooooooo\nooooAAoooooooooo\n")
        .with("bad.txt", "123456780\n123456788\n");
    assert_eq!(desk.run("solve rush-hour:AAoo --starts cars.txt").out.matches("Solved").count(), 2);
    let ran = desk.run("solve tiles:3x3 --starts bad.txt");
    assert!(
        ran.status == 2 && ran.out.is_empty() && ran.err.contains("bad.txt, line 2, column 9"),
        "{}",
        ran.err
    );
}

#[test]
fn all_solutions_come_in_move_order() {
    let ran = Desk::new().with("field.txt", "s..\n..t\n").run("solve maze:field.txt --all --count");
    assert_eq!(ran.out, "Solved in 3 moves, in 3 ways:\nD R R\nR D R\nR R D\n");
}

#[test]
fn verify_tells_legal_from_arriving_from_shortest() {
    for (solution, status, verdict) in
        [("dr", 0, "shortest"), ("U,D,D,R", 0, "longer"), ("D", 1, "incomplete"), ("D D", 1, "illegal")]
    {
        let (exit, answer) = Desk::new().json(&format!("verify tiles:3x3 123406758 --solution '{solution}'"));
        assert_eq!((exit, &answer["status"]), (status, &json!(verdict)));
    }
    assert_eq!(Desk::new().run("verify jugs:3,5 --goal 2 --solution 'fill B pour B A'").status, 0);
    assert_eq!(Desk::new().run("verify tiles:3x3 --solution Q").status, 2);
}

#[test]
fn bad_usage_is_status_2_with_nothing_printed() {
    for arguments in [
        "solve jugs:3,5",
        "solve maze:absent.txt",
        "census pancake:5 --memory lots",
        "census pancake:5 --picture a.bmp",
        "judge absent",
    ] {
        let ran = Desk::new().run(arguments);
        assert!(ran.status == 2 && ran.out.is_empty() && ran.err.starts_with("error"), "{arguments}");
    }
}

#[test]
fn a_closed_pipe_is_quiet() {
    let desk = Desk::new();
    let mut child =
        desk.command("solve hanoi:4,7 --all").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let ran = Ran::from(child.wait_with_output().unwrap());
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_what_was_proved() {
    let desk = Desk::new();
    let child = desk
        .command("census hanoi:3,60 --json --work-dir work")
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    crate::work_dir::await_layers(&desk, 3);
    rustix::process::kill_process(rustix::process::Pid::from_child(&child), rustix::process::Signal::INT)
        .unwrap();
    let ran = Ran::from(child.wait_with_output().unwrap());
    assert!(
        ran.status == 3 && ran.out.contains(r#""layers":[1,2,2"#) && ran.out.contains("interrupted"),
        "{}",
        ran.out
    );
}

#[test]
fn what_could_be_misread_is_refused() {
    let desk = Desk::new()
        .with("maze.txt", "s....t\n")
        .with("two.txt", "1,1 1,5\n")
        .with("typo.txt", "flip3 flip9\n2 1 3 4\n");
    for (arguments, cause) in [
        ("solve maze:maze.txt --starts two.txt", "several starts"),
        ("solve pancake:4 --starts typo.txt", "no move `flip9`"),
        ("verify lrx:5 [L,X] --solution [X,L]", "brackets"),
        ("census hanoi:12,3 '1 12'", "found 2"),
    ] {
        let ran = desk.run(arguments);
        assert!(ran.status == 2 && ran.err.contains(cause), "{arguments}: {}", ran.err);
    }
}

#[test]
fn distances_are_a_grid_for_a_maze_and_lines_for_the_rest() {
    let desk =
        Desk::new().with("room.txt", "s.#.\n.t##\n").with("ring.txt", "a -> b\nb -> c\nb -> d\nc -> a\n");
    assert_eq!(desk.run("census maze:room.txt --distances").out, " 0  1  # -1\n 1  2  #  #\n");
    assert_eq!(desk.run("census maze:room.txt --distances --to-goal").out, " 2  1  # -1\n 1  0  #  #\n");
    assert_eq!(desk.json("census maze:room.txt").1["unreached"], 1);
    assert_eq!(desk.run("census graph:ring.txt --distances").out, "0\ta\n1\tb\n2\tc\n2\td\n");
    assert_eq!(
        desk.run("census graph:ring.txt --distances --to-goal --goal a").out,
        "0\ta\n1\tc\n2\tb\n-1\td\n"
    );
    assert_eq!(
        desk.json("census graph:ring.txt c --distances --max-depth 0").1,
        serde_json::json!({ "state": "c", "distance": 0 })
    );
    assert_eq!(desk.run("census pancake:12 --distances --memory 20M").status, 3);
}
