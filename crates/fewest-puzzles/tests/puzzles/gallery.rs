//! Each file of `puzzles/`, with its known answer.

use fewest::Options;
use fewest_puzzles::AnyPuzzle;

use crate::{all_solutions, layers, length, open, saved_forms, solve, total};

fn file(spec: &str, choices: &[(&str, &str)]) -> AnyPuzzle {
    let name = spec.rsplit(':').next().unwrap();
    open(
        spec,
        std::fs::read(format!("{}/../../puzzles/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap(),
        choices,
    )
}

#[test]
fn the_classics_take_their_known_moves() {
    for (spec, moves) in [
        ("wolf-goat-cabbage.toml", 7),
        ("missionaries.toml", 11),
        ("frogs-and-toads.toml", 15),
        ("knight.toml", 6),
        ("peg-solitaire.toml", 13),
        ("lights-out.toml", 5),
    ] {
        assert_eq!(length(&file(spec, &[])), Some(moves), "{spec}");
    }
}

#[test]
fn peg_solitaire_has_its_known_number_of_solutions() {
    let puzzle = file("peg-solitaire.toml", &[]);
    assert_eq!(all_solutions(&puzzle).count().unwrap(), 29_760_u32.into());
    let to_goal = puzzle.search().census_to_goal(0, &Options::default());
    assert_eq!(to_goal.census.total() + to_goal.dead_ends.unwrap(), 3016);
}

#[test]
fn lights_out_has_a_quarter_of_all_boards() {
    let layers = layers(&file("lights-out.toml", &[]));
    assert_eq!((layers.iter().sum::<u64>(), layers.len() - 1, layers[15]), (8_388_608, 15, 7350));
}

#[test]
fn the_jugs_and_the_magic_board_agree_with_the_built_in_ones() {
    for (own, built_in) in [
        (file("jugs.toml", &[]), open("jugs:3,5", "", &[("goal", "_,4")])),
        (file("magic-board.toml", &[]), open("magic-board", "", &[("goal", "26845731")])),
    ] {
        assert_eq!((solve(&own), layers(&own)), (solve(&built_in), layers(&built_in)));
    }
}

#[test]
fn klotski_takes_81_90_or_116_moves() {
    for (metric, moves) in [("piece", 81), ("slide", 90), ("step", 116)] {
        let puzzle = file("blocks:klotski.txt", &[("metric", metric)]);
        assert_eq!((length(&puzzle), total(&puzzle)), (Some(moves), 25_955));
    }
}

/// The hardest board without walls in Michael Fogleman's database.
#[test]
fn rush_hour_goes_on_through_its_goal() {
    let puzzle = open("rush-hour:GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo", "", &[]);
    assert_eq!((length(&puzzle), total(&puzzle)), (Some(51), 4780));
    let hardest = puzzle.search().census_to_goal(1, &Options::default());
    assert_eq!((hardest.census.layers.len() - 1, hardest.dead_ends), (51, Some(0)));
    assert_eq!(solve(&open("rush-hour:AAoBoooBoooooooo", "", &[])).unwrap(), ["B+1", "A+2"]);
}

#[test]
fn every_shipped_file_is_the_same_as_windows_saves_it() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let folders = ["puzzles", "crates/fewest-judge/exercises"];
    let mut options = Options::default();
    options.max_depth = Some(3);
    let mut files = 0;
    for entry in folders.into_iter().flat_map(|folder| std::fs::read_dir(root.join(folder)).unwrap()) {
        let path = entry.unwrap().path();
        let spec = match path.file_name().unwrap().to_str().unwrap() {
            "klotski.txt" => "blocks:a",
            "maze.txt" => "maze:a",
            "stones.txt" => "stones:a",
            "trams.txt" => "graph:a",
            "sokoban.xsb" => "sokoban:a",
            "cube.tws" => "a.tws",
            _ => "a.toml",
        };
        let [clean, others @ ..] = saved_forms(&std::fs::read_to_string(&path).unwrap()).map(|bytes| {
            let puzzle = open(spec, bytes, &[]);
            let start = puzzle.write_state(&puzzle.search().first_starts(1)[0]);
            (
                puzzle.about().title,
                puzzle.about().goal.ok(),
                start,
                puzzle.search().census(0, &options).layers,
            )
        });
        assert!(others.iter().all(|other| *other == clean), "{}", path.display());
        files += 1;
    }
    assert!(files > 25);
}
