//! Every puzzle and file format, through the same door as the command.

mod bad_input;
mod built_in;
mod clocks;
mod formats;
mod gallery;
mod graph_formats;
mod graphs;
mod groups;
mod language;
mod levels;
mod mazes;
mod other_tools;
mod plain;
mod random_rules;
mod random_structure;
mod repeats;
mod rules;
mod rush_hour;
mod sokoban;
mod structure;
mod tables;
mod titles;
mod typing;
mod verdicts;

use fewest::Options;
use fewest_packed::AnySolutions;
use fewest_puzzles::{
    AnyPuzzle, AnyState, Columns, FirstLine, GraphChoices, PuzzleFile, Result, Setup, Source, load,
    needed_file,
};
use proptest::test_runner::{Config, RngSeed};

/// A puzzle with the contents of its file, and pairs of an option and its value.
fn try_open(spec: &str, file: impl AsRef<[u8]>, choices: &[(&str, &str)]) -> Result<AnyPuzzle> {
    let chosen = |key: &str| choices.iter().find(|(name, _)| *name == key).map(|&(_, value)| value);
    let [start, goal, moves] =
        ["start", "goal", "moves"].map(|key| chosen(key).map(|text| Source::new(key, text)));
    let file = needed_file(spec).map(|needed| PuzzleFile::new(needed.path, file.as_ref().to_vec()));
    let constants = Vec::from_iter(chosen("set").map(|text| Source::new("set", text)));
    let adjust = chosen("adjust").map(Source::from);
    let setup = Setup {
        start: start.as_ref(),
        goal: goal.as_ref(),
        more_goals: &[],
        moves: moves.as_ref(),
        metric: chosen("metric"),
        diagonal: chosen("diagonal").is_some(),
        walls: chosen("walls"),
        level: chosen("level").map(|level| level.parse().unwrap()),
        constants: &constants,
        graph: GraphChoices {
            is_directed: chosen("directed").is_some(),
            first_line: chosen("first line")
                .map(|line| if line == "header" { FirstLine::Header } else { FirstLine::Data }),
            columns: chosen("columns")
                .map(|rest| if rest == "ignored" { Columns::Ignored } else { Columns::Neighbours }),
        },
        adjust: adjust.as_ref(),
        only_solving: chosen("only solving").is_some(),
        file: file.as_ref(),
    };
    load(spec, &setup)
}

fn open(spec: &str, file: impl AsRef<[u8]>, choices: &[(&str, &str)]) -> AnyPuzzle {
    try_open(spec, file, choices).unwrap_or_else(|error| panic!("{spec}: {error}"))
}

fn read_state(puzzle: &AnyPuzzle, text: &str) -> Result<AnyState> {
    puzzle.read_state(Source::from(text).span())
}

fn read_moves(puzzle: &AnyPuzzle, text: &str) -> Result<Vec<u32>> {
    puzzle.read_moves(Source::from(text).span())
}

#[track_caller]
fn assert_refused(
    spec: &str,
    file: impl AsRef<[u8]>,
    choices: &[(&str, &str)],
    place: Option<(usize, usize)>,
    words: &str,
) {
    let error = try_open(spec, file, choices).err().expect("it was accepted");
    assert!(error.to_string().contains(words), "{error}");
    if place.is_some() {
        assert_eq!(error.place().map(|place| (place.line, place.column)), place, "{error}");
    }
}

fn all_solutions(puzzle: &AnyPuzzle) -> Box<dyn AnySolutions + '_> {
    let mut solver = puzzle.search().solver(1, false, &Options::default());
    solver.solve_all(None).solved().unwrap()
}

fn layers(puzzle: &AnyPuzzle) -> Vec<u64> {
    let census = puzzle.search().census(0, &Options::default());
    assert_eq!(census.limit, None);
    census.layers
}

fn total(puzzle: &AnyPuzzle) -> u64 {
    layers(puzzle).iter().sum()
}

/// The names of the moves, or `None` if it is unsolvable.
fn solve(puzzle: &AnyPuzzle) -> Option<Vec<String>> {
    let route = puzzle.search().solve(None, &Options::default()).into_result().unwrap()?;
    Some(route.moves.iter().map(|&id| puzzle.move_name(id)).collect())
}

fn length(puzzle: &AnyPuzzle) -> Option<usize> {
    solve(puzzle).map(|moves| moves.len())
}

/// As it is; as Windows saves it, in UTF-8 and in UTF-16; and with stray spaces and empty lines at its end.
fn saved_forms(text: &str) -> [Vec<u8>; 4] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let wide = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    [text.into(), windows.into(), wide, format!("{text} \n\n").into()]
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
