//! Feeds any bytes to the readers: none may panic, and what they accept must be searchable.
//!
//! The first line names a puzzle or a problem, unless `FEWEST_READER` does. For a puzzle, zero
//! bytes part its file from a START, a goal and a solution.
#![no_main]

use std::time::Duration;

use fewest::Options;
use fewest_puzzles::{PuzzleFile, Setup, Source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (name, bytes) = std::env::var("FEWEST_READER").map(|name| (name, bytes)).unwrap_or_else(|_| {
        let (name, rest) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').unwrap_or(0));
        (String::from_utf8_lossy(name).into_owned(), rest.get(1..).unwrap_or_default())
    });
    let mut options = Options::default();
    (options.threads, options.memory) = (Some(1), Some(64 << 20));
    options.time_limit = Some(Duration::from_millis(20));
    match fewest_judge::find(&name) {
        Ok(problem) => judge(problem, &Source::decode("input", bytes.to_vec()).span(), &options),
        Err(_) => search(&name, bytes, options),
    }
});

fn judge(problem: &fewest_judge::Problem, text: &str, options: &Options) {
    let (text, output) = text.split_once('\0').unwrap_or((text, ""));
    let input = problem.read(text).map_err(|error| error.to_string());
    if let Some(answers) = input.as_ref().ok().and_then(|input| input.solve(options).ok()) {
        let _ = answers.check(output);
        assert!(!answers.is_valid() || answers.check(&answers.to_text()).is_ok());
    }
}

fn search(spec: &str, bytes: &[u8], mut options: Options) {
    let mut parts = bytes.split(|&byte| byte == 0 && !spec.ends_with(".png"));
    let file = PuzzleFile::new(spec, parts.next().unwrap_or_default().to_vec());
    let [start, goal, solution] = [(); 3].map(|()| parts.next().map(|part| Source::decode("", part.to_vec())));
    let setup = Setup { file: Some(&file), start: start.as_ref(), goal: goal.as_ref(), ..Setup::default() };
    let Ok(puzzle) = fewest_puzzles::load(spec, &setup).map_err(|error| error.to_string()) else { return };
    let start = &puzzle.search().start();
    puzzle.look(start);
    if let Some(moves) = solution.and_then(|solution| puzzle.read_moves(solution.span()).ok()) {
        puzzle.search().play(start, &moves);
    }
    options.max_depth = Some(3);
    let _ = puzzle.search().census(1, &options);
    let _ = puzzle.search().solve(None, &options);
}
