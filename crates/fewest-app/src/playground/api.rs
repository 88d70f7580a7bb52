//! What the page can ask. web/api.js has the same shapes as types.

use fewest::grid::{Cell, Grid};
use fewest::{Limit, Options, Outcome};
use fewest_judge::Scene;
use fewest_puzzles::look::Look;
use fewest_puzzles::{AnyPuzzle, AnyState, Error, Graph, Source};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::thumbnail::drawn;
use crate::picture::{chart, svg};
use crate::words;

const MAP_STATES: usize = 60_000;
const WATCH_STATES: usize = 200_000;
/// Bytes of states, moves or pictures in one answer. Large states lower the two limits above.
const ANSWER_BYTES: usize = 24 << 20;
const LONGEST_ROUTE: usize = 20_000;
const MOST_DRAWN: usize = 500;
const MOST_MOVES: usize = 1000;
const WATCH_BYTES: u64 = 64 << 20;

/// What the page sends with any question.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Query {
    scene: Scene,
    states: Vec<String>,
    both_ends: bool,
    seed: u64,
    problem: String,
    input: String,
}

/// Why a question has no answer, and the place of the fault if it has one.
#[derive(Serialize)]
pub struct Refusal {
    message: String,
    source: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let place = error.place();
        let (line, column) = place.as_ref().map(|place| (place.line, place.column)).unzip();
        Self { message: error.to_string(), source: place.map(|place| place.source), line, column }
    }
}

impl From<Limit> for Refusal {
    fn from(limit: Limit) -> Self {
        Error::new(format!("{}; the fewest command has no such limit", words::limit(&limit))).into()
    }
}

/// Answers the question of this name, within `options`.
pub fn answer(question: &str, query: &Query, mut options: Options) -> Result<Value, Refusal> {
    match question {
        "gallery" => return Ok(super::gallery::gallery()?),
        "import" => return import(query),
        _ => options.max_depth = query.scene.max_depth,
    }
    let puzzle = query.scene.load()?;
    if let Some(grid) = puzzle.grid() {
        check_size(grid.open.rows() as u64 * grid.open.cols() as u64)?;
    }
    let puzzle = puzzle.as_ref();
    let start = puzzle.first_starts(1).swap_remove(0);
    let read = |text: &String| puzzle.read_state(Source::new("state", text).span());
    match question {
        "open" => Ok(open(puzzle, &start)),
        "draw" => {
            let shown = query
                .states
                .iter()
                .take((ANSWER_BYTES / drawn(puzzle, &start, false).len()).clamp(1, MOST_DRAWN));
            Ok(shown.map(|text| Ok(drawn(puzzle, &read(text)?, false))).collect::<Result<_, Error>>()?)
        }
        "shuffle" => Ok(shuffle(puzzle, start, query.seed).into()),
        "play" => Ok(play(puzzle, &query.states.first().map_or(Ok(start), read)?, &options)),
        "watch" => watch(puzzle, query.both_ends, fitting(puzzle, &start, WATCH_STATES), options),
        "map" => map(puzzle, fitting(puzzle, &start, MAP_STATES), options),
        _ => Err(Error::new("there is no such question").into()),
    }
}

fn check_size(cells: u64) -> Result<(), Error> {
    let too_large = || {
        Error::new(format!("the playground shows grids up to the limit of {} cells", Look::MAX_CELLS))
            .help("use `fewest solve --picture`")
    };
    if cells <= Look::MAX_CELLS { Ok(()) } else { Err(too_large()) }
}

/// At most `most`, and no more states than fit in an answer with their moves.
fn fitting(puzzle: &dyn AnyPuzzle, start: &AnyState, most: usize) -> usize {
    most.min(ANSWER_BYTES / (puzzle.write_state(start).len() + 6 * puzzle.moves(start).len() + 16))
}

fn import(query: &Query) -> Result<Value, Refusal> {
    let problem = fewest_judge::find(&query.problem)?;
    let source = Source::new("input", &query.input);
    check_size(query.input.len() as u64 / 4)?;
    let scene = problem.read(source)?.scene();
    Ok(json!(scene.ok_or_else(|| Error::new("the input has no case"))?))
}

fn open(puzzle: &dyn AnyPuzzle, start: &AnyState) -> Value {
    let about = puzzle.about();
    json!({
        "title": about.title,
        "goal": about.goal.ok(),
        "metric": about.metric,
        "states": puzzle.count().as_ref().map(words::count),
        "start": puzzle.write_state(start),
        "look": puzzle.look(start),
        "svg": drawn(puzzle, start, true),
        "maze": puzzle.grid().map(plain_maze),
    })
}

/// A maze in the characters that the editor draws with, however its file has it.
fn plain_maze(grid: &Grid) -> String {
    let mark = |cell| match cell {
        _ if !grid.open.contains(cell) => '#',
        _ if grid.starts.contains(cell) => 's',
        _ if grid.goals.contains(cell) => 't',
        _ => '.',
    };
    let row = |row| (0..grid.open.cols()).map(move |col| mark(Cell { row, col })).chain(['\n']);
    (0..grid.open.rows()).flat_map(row).collect()
}

fn shuffle(puzzle: &dyn AnyPuzzle, mut state: AnyState, seed: u64) -> String {
    /// One more for an odd seed, so that both parities turn up.
    const MOVES: u64 = 60;
    /// A puzzle with very many moves is shuffled less, in the same time.
    const MOST_SUCCESSORS: usize = 500_000;
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
    let mut successors = 0;
    for _ in 0..MOVES + seed % 2 {
        let moves = puzzle.moves(&state);
        successors += moves.len();
        match moves.choose(&mut rng) {
            Some((_, next)) if successors <= MOST_SUCCESSORS => state = next.clone(),
            _ => break,
        }
    }
    puzzle.write_state(&state)
}

fn outcome(puzzle: &dyn AnyPuzzle, outcome: &Outcome<fewest_puzzles::Route>) -> Value {
    match outcome {
        Outcome::Solved(route) => {
            let states: Vec<_> = puzzle
                .states_along(route)
                .take(LONGEST_ROUTE + 1)
                .map(|state| puzzle.write_state(&state))
                .collect();
            let moves: Vec<_> =
                route.moves.iter().take(LONGEST_ROUTE).map(|&id| puzzle.move_name(id)).collect();
            json!({ "status": "solved", "length": route.moves.len(), "moves": moves, "states": states })
        }
        Outcome::Unsolvable(_) => json!({ "status": "unsolvable" }),
        Outcome::Limit { limit: Limit::Depth, .. } => json!({ "status": "depth" }),
        Outcome::Limit { lower_bound, .. } => json!({ "status": "limit", "length": lower_bound }),
    }
}

fn play(puzzle: &dyn AnyPuzzle, state: &AnyState, options: &Options) -> Value {
    let faces =
        |state: &AnyState| if let Look::Grid { cells, .. } = puzzle.look(state) { cells } else { Vec::new() };
    let before = faces(state);
    let text = puzzle.write_state(state);
    let moves = puzzle.moves(state).into_iter().take(MOST_MOVES).filter_map(|(id, next)| {
        let changes: Vec<_> =
            faces(&next).into_iter().enumerate().filter(|(cell, face)| before[*cell] != *face).collect();
        let next = Some(puzzle.write_state(&next)).filter(|next| *next != text)?;
        Some(json!({ "name": puzzle.move_name(id), "state": next, "changes": changes }))
    });
    let distance = puzzle.about().goal.is_ok().then(|| outcome(puzzle, &puzzle.solve(Some(state), options)));
    json!({ "state": text, "svg": drawn(puzzle, state, false), "faces": before, "moves": moves.collect::<Vec<_>>(), "outcome": distance })
}

fn watch(
    puzzle: &dyn AnyPuzzle,
    both_ends: bool,
    most: usize,
    mut options: Options,
) -> Result<Value, Refusal> {
    // A layer is always finished, so memory is what stops one that is far too wide.
    options.memory = options.memory.map(|bytes| bytes.min(WATCH_BYTES));
    let (mut visits, ending) = puzzle.trace(both_ends && puzzle.about().goal.is_ok(), most, &options)?;
    let ending = if visits.len() > 2 * most {
        json!({ "status": "limit", "length": visits[2 * most].depth })
    } else {
        outcome(puzzle, &ending)
    };
    visits.truncate(2 * most);
    Ok(json!({
        "states": visits.iter().map(|visit| puzzle.write_state(&visit.state)).collect::<Vec<_>>(),
        "parents": visits.iter().map(|visit| visit.parent.map_or(-1, |parent| parent as i64)).collect::<Vec<_>>(),
        "depths": visits.iter().map(|visit| visit.depth).collect::<Vec<_>>(),
        "sides": visits.iter().map(|visit| u8::from(visit.is_backward)).collect::<Vec<_>>(),
        "outcome": ending,
    }))
}

fn map(puzzle: &dyn AnyPuzzle, most: usize, mut options: Options) -> Result<Value, Refusal> {
    options.time_limit = options.time_limit.map(|limit| limit / 2);
    let graph = puzzle
        .graph(most, &options)
        .or_else(|limit| if limit == Limit::Cancelled { Err(limit) } else { Ok(None) })?;
    let Some(Graph { nodes }) = graph else {
        let census = puzzle.census(0, None, &options);
        let is_complete = matches!(census.limit, None | Some(Limit::Depth));
        return Ok(
            json!({ "chart": svg::write(&chart::draw(&census.layers, census.layers.len())), "isComplete": is_complete, "most": most }),
        );
    };
    Ok(json!({
        "states": nodes.iter().map(|node| puzzle.write_state(&node.state)).collect::<Vec<_>>(),
        "depths": nodes.iter().map(|node| node.depth).collect::<Vec<_>>(),
        "toGoal": nodes.iter().map(|node| node.to_goal.map_or(-1, i64::from)).collect::<Vec<_>>(),
        "moves": nodes.iter().map(|node| node.moves.iter().map(|&(_, to)| to).collect::<Vec<_>>()).collect::<Vec<_>>(),
    }))
}
