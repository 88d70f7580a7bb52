use std::path::Path;
use std::process::Stdio;

use serde_json::json;

use crate::{Desk, root};

/// Waits until the folder `work` has this many layers.
pub fn await_layers(desk: &Desk, layers: usize) {
    let saved = || {
        let manifest = std::fs::read_to_string(desk.path("work/fewest.manifest")).unwrap_or_default();
        manifest.lines().find(|line| line.starts_with("layers")).map_or(0, |line| line.split(' ').count() - 1)
    };
    let has_them = (0..60_000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(1));
        saved() >= layers
    });
    assert!(has_them);
}

#[test]
fn a_census_killed_five_times_ends_with_the_same_layers() {
    for puzzle in ["lrx:10", "jugs:31,37,41,43"] {
        let desk = Desk::new();
        let expected = desk.json(&format!("census {puzzle} --deepest 2")).1;
        let depth = expected["layers"].as_array().unwrap().len();
        for kill in 1..=5 {
            let arguments =
                format!("census {puzzle} --work-dir work --threads {} --memory {}M", kill % 2 + 1, 8 * kill);
            let mut child = desk.command(&arguments).stdout(Stdio::null()).spawn().unwrap();
            await_layers(&desk, kill * depth / 8);
            child.kill().unwrap();
            child.wait().unwrap();
        }
        let (status, resumed) = desk.json(&format!("census {puzzle} --work-dir work --deepest 2"));
        assert_eq!(
            (status, &resumed["layers"], &resumed["deepest"]),
            (0, &expected["layers"], &expected["deepest"])
        );
    }
}

#[test]
fn another_puzzle_damage_and_a_second_process_are_status_2() {
    let desk = Desk::new();
    let mut endless =
        desk.command("census hanoi:3,60 --work-dir work").stdout(Stdio::null()).spawn().unwrap();
    await_layers(&desk, 2);
    let second = desk.run("census hanoi:3,60 --work-dir work");
    endless.kill().unwrap();
    endless.wait().unwrap();
    let other = desk.run("census hanoi:3,60 --work-dir work --moves A-B,B-C");
    let manifest = desk.read("work/fewest.manifest").replace("layers 1 2", "layers 1 3");
    let damaged = desk.with("work/fewest.manifest", manifest).run("census hanoi:3,60 --work-dir work");
    for (ran, cause) in [(second, "in use"), (other, "another puzzle"), (damaged, "damaged")] {
        assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains(cause), "{}", ran.err);
    }
}

/// These folders were left half done by the first release. They must never be made again: if one
/// no longer opens, the change needs a migration.
#[test]
fn folders_of_version_1_resume() {
    resume_all(&root().join("crates/fewest-cli/tests/folders"));
}

/// The same for the second release, with a folder for each engine.
#[test]
fn folders_of_version_2_resume() {
    resume_all(&root().join("crates/fewest-cli/tests/folders/version-2"));
}

fn resume_all(stored: &Path) {
    for line in std::fs::read_to_string(stored.join("commands.txt")).unwrap().lines() {
        let ((name, puzzle), desk) = (line.split_once(' ').unwrap(), Desk::new());
        let puzzle = puzzle.replace("FILES", &shlex::try_quote(&stored.to_string_lossy()).unwrap());
        for file in std::fs::read_dir(stored.join(name)).unwrap().map(Result::unwrap) {
            std::fs::copy(file.path(), desk.path(&file.file_name().to_string_lossy())).unwrap();
        }
        let (status, resumed) = desk.json(&format!("census {puzzle} --work-dir ."));
        assert_eq!((status, &resumed["status"]), (0, &json!("complete")));
        assert_eq!(resumed["layers"], desk.json(&format!("census {puzzle}")).1["layers"], "{name}");
    }
}

#[test]
fn space_is_checked_first_only_where_the_need_is_known() {
    let desk = Desk::new();
    let (status, census) = desk.json("census pancake:20 --work-dir large");
    assert_eq!((status, &census["limit"], &census["layers"]), (3, &json!("disk"), &json!([])));
    assert_eq!(desk.json("census tiles:4x4 --moves U,D --work-dir small").1["total"], 4);
}
