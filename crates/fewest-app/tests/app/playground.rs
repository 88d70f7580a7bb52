//! The playground's answers. web/tests has what the page makes of them.

use std::sync::LazyLock;

use fewest::Options;
use fewest_app::playground::Playground;
use fewest_judge::Scene;
use serde_json::{Value, json};

static PLAYGROUND: LazyLock<Playground> = LazyLock::new(Playground::default);

fn try_to_ask(question: &str, query: Value) -> Result<Value, String> {
    PLAYGROUND
        .answer(question, &serde_json::from_value(query).unwrap(), Options::default())
        .map_err(|refusal| json!(refusal)["message"].as_str().unwrap().to_owned())
}

fn ask(question: &str, query: Value) -> Value {
    try_to_ask(question, query).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn cards(language: &str) -> Vec<Value> {
    let gallery = ask("gallery", json!({ "language": language }));
    ["classics", "more", "files"].into_iter().flat_map(|shelf| list(&gallery[shelf]).to_vec()).collect()
}

#[test]
fn the_textbook_loop_agrees_with_the_engines_from_one_end_and_from_both() {
    let mut compared = [0; 2];
    for card in cards("en").iter().filter(|card| !ask("open", json!(card))["goal"].is_null()) {
        let length = &ask("solve", json!(card))["length"];
        for (both_ends, compared) in [false, true].into_iter().zip(&mut compared) {
            let trace = ask("watch", json!({ "scene": card["scene"], "bothEnds": both_ends }));
            if trace["ending"]["status"] == "solved" {
                assert_eq!(&trace["ending"]["length"], length, "{}", card["id"]);
                *compared += 1;
            }
        }
    }
    assert!(compared[0] > 25 && compared[1] > 8, "{compared:?}");
}

#[test]
fn every_card_has_a_goal_in_words_or_drawn_and_is_all_chinese() {
    let is_chinese = |text: &Value| {
        !text.as_str().unwrap().as_bytes().windows(3).any(|run| run.iter().all(u8::is_ascii_lowercase))
    };
    for card in cards("zh") {
        let query = json!({ "scene": card["scene"], "language": "zh" });
        let goal = ask("goal", query.clone());
        assert!(["said", "drawn", "none"].contains(&goal["form"].as_str().unwrap()), "{}", card["id"]);
        assert!(
            is_chinese(&card["title"])
                && (goal["words"].is_null() || card["id"] == "more-graph" || is_chinese(&goal["words"])),
            "{goal}"
        );
        let position = ask("position", query);
        assert!(
            card["id"] == "more-graph"
                || list(&position["moves"]).iter().all(|each| is_chinese(&each["label"])),
            "{}",
            card["id"]
        );
    }
}

#[test]
fn each_cell_of_a_block_drags_it_as_far_as_the_move_does() {
    for card in
        cards("en").iter().filter(|card| card["id"] == "more-rush-hour" || card["id"] == "more-blocks")
    {
        for state in list(&ask("solve", json!(card))["states"]) {
            let cells = |state: &Value| state.as_str().unwrap().replace('/', "").into_bytes();
            for each in list(&ask("position", json!({ "scene": card["scene"], "state": state }))["moves"]) {
                let letter = each["label"].as_str().unwrap().as_bytes()[0];
                let held = |state| {
                    (0..)
                        .zip(cells(state))
                        .filter(|&(_, cell)| cell == letter)
                        .map(|(at, _)| at)
                        .collect::<Vec<u32>>()
                };
                let drags: Vec<_> = held(state).into_iter().zip(held(&each["state"])).collect();
                assert_eq!((&each["drags"], &each["presses"]), (&json!(drags), &json!([])), "{state} {each}");
            }
        }
    }
}

#[test]
fn a_file_with_a_typo_or_a_title_gets_the_reader_of_its_kind() {
    for (file, kind, complaint) in [
        ("My maze\n\ns..#\n.#.t\n", "maze", ""),
        ("s..#\n.X.t\n", "", "`X` is not a cell"),
        ("My Maze\nS..#\n.X.T\n", "", "`X` is not a cell"),
        ("..A\nS..\nU..\n", "stones", ""),
        ("#####\n#@$.#\n#####\n", "sokoban", ""),
        ("AB.\nAC.\n\n..A\n..A\n", "blocks", ""),
        ("AB.\nAC.\n", "", "the file has no goal"),
        ("ann bob\nbob cy\n", "graph", ""),
    ] {
        match try_to_ask("open", json!({ "scene": { "puzzle": "mine.txt", "file": file } })) {
            Ok(opened) => assert_eq!(opened["kind"], kind, "{file}"),
            Err(message) => assert!(kind.is_empty() && message.contains(complaint), "{file}: {message}"),
        }
    }
}

#[test]
fn a_title_and_moves_of_the_users_own_are_not_translated() {
    let file = "version = 1\nkind = 'rules'\nname = '3 in 1'\nvariables = { n = { values = '0 to 3', start = 0 } }\n\
                goal = 'n == 3'\n[[moves]]\nname = 'up'\ndo = 'n += 1'\n[[moves]]\nname = 'fill A'\ndo = 'n = 3'\n";
    let query = json!({ "scene": { "puzzle": "mine.toml", "file": file }, "language": "zh" });
    assert_eq!(ask("open", query.clone())["title"], "3 in 1");
    let position = ask("position", query);
    assert_eq!(
        list(&position["moves"]).iter().map(|each| &each["label"]).collect::<Vec<_>>(),
        ["up", "fill A"]
    );
}

#[test]
fn a_board_in_the_name_goes_before_a_file_that_is_left_over() {
    let [board, other] = ["AAoo", "oAAo"].map(|row| format!("oooo{row}oooooooo"));
    let start =
        |puzzle: &str| ask("open", json!({ "scene": { "puzzle": puzzle, "file": other } }))["start"].clone();
    assert_eq!(start(&format!("rush-hour:{board}")), board);
    assert_eq!(start("rush-hour:box"), other);
}

fn pasted(text: &str) -> Scene {
    Scene { puzzle: "pasted.txt".to_owned(), file: text.to_owned(), ..Scene::default() }
}

/// What the page makes of a pasted text.
fn brought(text: &str) -> Scene {
    serde_json::from_value(ask("own", json!({ "scene": pasted(text) }))).unwrap()
}

#[test]
fn a_board_of_tiles_gets_the_size_that_it_is_written_in() {
    for (text, puzzle) in [
        ("1 2 3\r\n4 _ 6\r\n7 5 8\r\n", "tiles:3x3"),
        ("1 2 3\r4 0 5\r", "tiles:2x3"),
        ("724506831", "tiles:3x3"),
        ("123\n4x6\n758", "tiles:3x3"),
        ("[[8, 6, 7], [2, 5, 4], [3, 0, 1]]", "tiles:3x3"),
        ("3\n8 6 7\n2 5 4\n3 0 1", "tiles:3x3"),
        ("1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0", "tiles:4x4"),
        ("Puzzle 1\n1\t2\t3\t4\n5\t6\t7\t8\n9\t10\t0\t11\n", "tiles:3x4"),
        ("4 3\n1 2 3\n4 5 6\n7 8 9\n10 0 11\n", "tiles:4x3"),
        ("1 2 3 / 4 0 5", "tiles:2x3"),
    ] {
        let scene = brought(text);
        assert_eq!((&*scene.puzzle, scene.start.as_deref(), scene.goal), (puzzle, Some(text.trim()), None));
    }
}

#[test]
fn a_second_board_is_the_goal() {
    let scene = brought("Start:\n2 8 3\n1 6 4\n7 0 5\n\nGoal:\n1 2 3\n8 0 4\n7 6 5\n");
    assert_eq!(scene.start.unwrap(), "Start:\n2 8 3\n1 6 4\n7 0 5");
    assert_eq!(scene.goal.unwrap(), "Goal:\n1 2 3\n8 0 4\n7 6 5");
}

#[test]
fn a_goal_that_comes_first_is_not_taken_for_the_start() {
    let scene = brought("Goal:\n1 2 3\n4 5 0\nSTART:\n1 2 3\n0 4 5\n");
    assert_eq!(scene.start.unwrap(), "START:\n1 2 3\n0 4 5");
    assert_eq!(scene.goal.unwrap(), "Goal:\n1 2 3\n4 5 0");
}

#[test]
fn graphs_and_mazes_are_no_boards_of_tiles() {
    for text in ["0 1\n2 3\n4 5\n", "1 2 5\n2 3 7\n3 1 4\n", "0 1 0\n0 0 0\n1 1 0\n", "", "ann bob\n"] {
        assert_eq!(brought(text), pasted(text), "{text}");
    }
}
