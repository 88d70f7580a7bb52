//! Which engine answers.

use fewest::Options;
use fewest_app::census::Question;
use fewest_app::request::Request;
use fewest_puzzles::{PuzzleFile, Source};
use serde_json::{Value, json};

use crate::Desk;

#[test]
fn the_engine_follows_from_the_structure_and_the_depth() {
    let flips = "version = 1\nkind = \"permutations\"\nstart = \"1 2 3 4 5 6 7 8 9 10\"\n[moves]\na = \"(1 2)\"\nb = \"(1 3)\"\nc = \"(1 10)(2 9)(3 8)(4 7)(5 6)\"\n";
    let desk = Desk::new().with("flips.toml", flips);
    for (arguments, part) in [
        ("pancake:13 --max-depth 6", "if depth 6 is on course"),
        ("pancake:13 --memory 100M", "the sweep would not fit"),
        ("hanoi:4,10", "two bits for each rank"),
        ("tiles:4x4 --moves U,D,L", "IDA*"),
        ("burnt-pancake:12", "IDA*"),
        ("pancake:12 --moves flip2,flip11,flip12", "IDA*"),
        ("flips.toml", "both ends"),
    ] {
        let shown = desk.run(&format!("show {arguments}")).out;
        assert!(shown.contains(part), "{arguments}: {shown}");
    }
    assert_eq!(desk.json("census pancake:13 --max-depth 5").1["engine"], "hashed");
    assert_eq!(desk.json("census hanoi:4,8 --work-dir work").1["engine"], "dense rank");
}

#[test]
fn show_prints_the_pieces_and_symmetries_whatever_the_spelling() {
    // Five burnt pancakes, with a sticker for each side and none of them in a row.
    let stickers = "version = 1\nkind = \"permutations\"\nstart = \"1 2 3 4 5 6 7 8 9 10\"\n[moves]\n\
        a = \"(1 6)\"\nb = \"(1 7)(2 6)\"\nc = \"(1 8)(2 7)(3 6)\"\nd = \"(1 9)(2 8)(3 7)(4 6)\"\n\
        e = \"(1 10)(2 9)(3 8)(4 7)(5 6)\"\n";
    let desk = Desk::new().with("stickers.toml", stickers);
    for (puzzle, pieces, symmetries) in [
        ("stickers.toml", "5 distinct, with 2 orientations", "none"),
        ("burnt-pancake:5", "5 distinct, with 2 orientations", "none"),
        ("loopover:3x4", "12 distinct", "48"),
        ("loopover:3x4 --moves 1L,2L,3L,1U,2U,3U,4U", "12 distinct", "12"),
        ("loopover:6x6", "36 distinct", "at least"),
    ] {
        let shown = desk.run(&format!("show {puzzle}")).out;
        assert!(shown.contains(&format!("pieces:     {pieces}\n  symmetries: {symmetries}")), "{shown}");
    }
    assert!(!desk.run("show hanoi:3,3").out.contains("symmetries"));
}

#[test]
fn a_bound_holds_for_fewer_moves_and_can_end_in_unsolvable() {
    let desk = Desk::new();
    let board = "'5 1 3 4 / 9 2 7 8 / 0 6 10 12 / 13 14 11 15'";
    assert_eq!(desk.json(&format!("solve tiles:4x4 {board} --moves U,D,R")).1["length"], 8);
    let (status, answer) = desk.json(&format!("solve tiles:4x4 {board} --moves U,D,L"));
    assert_eq!((status, &answer["status"]), (1, &json!("unsolvable")));
}

/// Counts on to depth 300. `--memory` would bind loading too, and that takes more than the grid.
fn resume_maze(desk: &Desk, folder: &str, memory: u64) -> Value {
    let mut request = Request::new("maze:maze.txt");
    request.start = Some(Source::from("1,1"));
    request.file = Some(PuzzleFile::new("maze.txt", desk.read("maze.txt").into_bytes()));
    let place = request.workplace(&request.load().unwrap(), Some(&desk.path(folder)));
    let mut options = Options::default();
    options.max_depth = Some(300);
    options.memory = Some(memory);
    let puzzle = request.load().unwrap();
    let question = Question { deepest: 3, to_goal: false, place: Some(place) };
    json!(puzzle.census(&question, &options))
}

#[test]
fn a_maze_resumes_on_the_grid_or_in_sorted_runs() {
    let row = |row: usize| {
        (0..900).map(move |col| if (row * 7 + col * col) % 11 == 3 { '#' } else { '.' }).chain(['\n'])
    };
    let desk = Desk::new().with("maze.txt", (0..900).flat_map(row).collect::<String>());
    let expected = desk.json("census maze:maze.txt 1,1 --max-depth 300 --deepest 3").1;
    for (folder, memory, engine) in [("roomy", 1 << 30, "grid"), ("tight", 200_000, "sorted runs")] {
        let command = format!("census maze:maze.txt 1,1 --work-dir {folder}");
        assert_eq!(desk.json(&format!("{command} --max-depth 270")).1["engine"], "grid");
        let resumed = resume_maze(&desk, folder, memory);
        assert_eq!((&resumed["layers"], &resumed["deepest"]), (&expected["layers"], &expected["deepest"]));
        assert_eq!(resumed["engine"], engine);
    }
}
