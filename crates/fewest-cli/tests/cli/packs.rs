//! Packs of levels, as a designer's CI runs them.

use serde_json::Value;

use crate::Desk;

const PACK: &str = "; par 2\n######\n#@$ .#\n######\n\n; Two ways, par 2\n#######\n#.$@$.#\n#######\n";

#[test]
fn a_level_fails_if_it_is_not_unique_or_not_at_par() {
    let desk = Desk::new().with("a.sok", PACK).with("b.sok", PACK.replacen("par 2", "par 3", 1));
    for (question, status, failures) in [
        ("sokoban:a.sok", 0, [false, false]),
        ("sokoban:a.sok --par", 0, [false, false]),
        ("sokoban:a.sok --unique", 1, [false, true]),
        ("sokoban --starts b.sok --par", 1, [true, false]),
    ] {
        let ran = desk.run(&format!("solve {question} --json"));
        let lines: Vec<Value> = ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!(
            (ran.status, [0, 1].map(|level| lines[level]["faults"].is_array())),
            (status, failures),
            "{question}"
        );
        assert_eq!((&lines[1]["level"], &lines[1]["title"]), (&2.into(), &"Two ways".into()));
    }
    assert_eq!(desk.json("solve sokoban:a.sok --level 2").1["moves"], serde_json::json!(["L", "rR"]));
    assert_eq!(desk.run("census sokoban:a.sok").status, 2);
    assert_eq!(desk.run("solve pancake:3 312 --par").status, 2);
}

#[test]
fn verify_reads_lurd() {
    let desk = Desk::new().with("a.sok", PACK);
    for (solution, metric, status) in [
        ("LrR", "push", "shortest"),
        ("lrlrr", "push", "shortest"),
        ("lrlrr", "step", "longer"),
        ("2L", "push", "illegal"),
        ("L", "step", "incomplete"),
    ] {
        let question = format!("verify sokoban:a.sok --level 2 --metric {metric} --solution {solution}");
        assert_eq!(desk.json(&question).1["status"], status, "{question}");
    }
}

#[test]
fn rush_hour_needs_no_board_of_its_own() {
    let desk = Desk::new().with("boards.txt", "AAoBoooBoooooooo ; par 2\nAAoo ; par 0\n");
    let ran = desk.run("solve rush-hour --starts boards.txt --par");
    assert_eq!((ran.status, ran.out.lines().count()), (0, 2), "{}", ran.err);
}

#[test]
fn titles_may_stand_under_their_levels() {
    let desk = Desk::new().with("a.xsb", "#####\n#@$.#\n#####\n; One\n\n######\n#@ $.#\n######\n; Two\n");
    let out = desk.run("solve sokoban:a.xsb").out;
    assert!(out.contains("Level 1 (One)") && out.contains("Level 2 (Two)"), "{out}");
}

#[test]
fn a_hard_start_does_not_starve_the_easy_ones_after_it() {
    let statuses = |ran: crate::Ran| -> Vec<Value> {
        ran.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["status"].clone()).collect()
    };
    let boxes = "# $ $ $ $ $  #\n#            #\n".repeat(3);
    let targets = "########### ##\n#            #\n#   ......   #\n#  ......... #\n#            #\n";
    let room = format!("##############\n#@           #\n{boxes}{targets}##############\n");
    let towers = format!("{}\nA{}\n", "A".repeat(30), "D".repeat(29));
    let desk = Desk::new().with("a.sok", format!("{room}\n{PACK}")).with("towers.txt", towers);
    assert_eq!(
        statuses(desk.run("solve sokoban:a.sok --time-limit 4s --json")),
        ["limit", "solved", "solved"]
    );
    assert_eq!(
        statuses(desk.run("solve hanoi:4,30 --starts towers.txt --time-limit 4s --json")),
        ["limit", "solved"]
    );
}

#[test]
fn a_fault_in_the_rules_names_the_level_that_shows_it() {
    let rules = "version = 1\nkind = 'rules'\ngoal = 'box[1] == box[0]'\nlegend = { '.' = '', o = 'box' }\n\
        variables.box = 'places'\n[[moves]]\nname = 'go'\ndo = 'box[0] += right'";
    let desk = Desk::new().with("a.toml", rules).with("pack.txt", "o.o\n\no..\n");
    let ran = desk.run("solve a.toml --starts pack.txt");
    assert!(ran.status == 2 && ran.err.contains("with level 2, "), "{}", ran.err);
}
