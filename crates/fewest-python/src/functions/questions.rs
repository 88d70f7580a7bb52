//! `solve` and `census`.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use fewest::{BigUint, Limit, Options, Outcome, Progress, Puzzle, Search, Solution};
use fewest_app::census::Report;
use fewest_app::solve::Answer;
use fewest_app::words;
use fewest_cli::args::MOST_DEEPEST;
use fewest_puzzles::Label;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use super::definition::Definition;
use super::explored::{Explored, START};
use super::picture::Node;
use super::puzzle::Numbered;
use super::stop::{OrStop, stoppable};
use crate::call::{BETWEEN_LOOKS, raise};
use crate::keywords::Keywords;
use crate::reply::{COLUMNS, json, text};

/// Progress is told of each of the first layers, and of later ones only as often as people can read it.
const LAYERS_ALWAYS_TOLD: u64 = 100;
/// The two ends of a search share few states, so a false `undo` may go unseen. After the search, it is therefore tried on
/// this many states around the start: a few for any answer, and many for "unsolvable".
const TRIED_FOR_ANY_ANSWER: usize = 32;
const TRIED_FOR_UNSOLVABLE: usize = 10_000;

/// What both questions give. Python gets it as a dict.
#[derive(IntoPyObject)]
pub struct Reply {
    /// The JSON and the text of the command, if it can word this answer.
    line: Option<String>,
    text: String,
    /// Those along the solution, or the deepest.
    states: Vec<Py<PyAny>>,
    reached: usize,
    nodes: Vec<Node<Py<PyAny>>>,
}

/// What `solve` adds.
#[derive(IntoPyObject)]
pub struct Solutions<'py> {
    /// The moves of each that has been listed.
    listed: Bound<'py, PyList>,
    are_named: bool,
    /// The start's first successor, and whether a dict gave it. It may show a slip in `moves`.
    first_move: Option<(Py<PyAny>, bool)>,
    /// Its bytes, the least significant first.
    count: Option<Vec<u8>>,
    engine: Option<String>,
}

/// One search.
struct Question {
    puzzle: Numbered,
    options: Options,
    /// No solution is shorter.
    proved: Arc<AtomicU64>,
}

impl Question {
    /// Takes the keywords that the question has left.
    fn new(py: Python<'_>, definition: Definition, keywords: Keywords<'_>) -> PyResult<Self> {
        let mut options = keywords.limits()?.options();
        options.max_depth = keywords.any_number("max_depth")?;
        options.threads = Some(1);
        let progress = keywords.take("progress")?.map(Bound::unbind);
        keywords.finish()?;

        let explored = stoppable(|| Explored::new(py, definition, &options))?.map_err(raise)?;
        let puzzle = Numbered::new(explored);
        // The puzzle watches the time.
        options.time_limit = None;
        let proved = Arc::new(AtomicU64::new(0));
        options.progress = Some(Arc::new(listener(progress, Arc::clone(&proved))));
        Ok(Self { puzzle, options, proved })
    }

    fn search(&self) -> Search<'_, Numbered> {
        Search::new(&self.puzzle).options(&self.options)
    }

    /// Without words yet.
    fn reply(&self, py: Python<'_>, states: &[u32], solution: &[u32]) -> Reply {
        let explored = self.puzzle.explored();
        Reply {
            line: None,
            text: String::new(),
            states: states.iter().map(|&state| explored.object(py, state).clone().unbind()).collect(),
            reached: explored.reached(),
            nodes: explored.nodes(py, solution),
        }
    }

    /// Adds the first solution to `listed`, or `all` of them. Gives the first, and how many there are if it is to `count`.
    fn solve(
        &self,
        count: bool,
        all: bool,
        listed: &Bound<'_, PyList>,
    ) -> Outcome<(Solution<u32, u32>, Option<BigUint>)> {
        let list = |solution: &Solution<u32, u32>| {
            let explored = self.puzzle.explored();
            let moves = solution.states.iter().zip(&solution.moves);
            let names = moves.map(|(&state, &edge)| explored.move_of(listed.py(), state, edge));
            listed.append(names.collect::<Vec<_>>()).or_stop();
        };
        // This stops unless the goal's bound is 0.
        for goal in self.puzzle.goals().iter().flatten() {
            self.puzzle.lower_bound(goal);
        }
        if !count && !all {
            return self.search().solve().map(|first| {
                list(&first);
                (first, None)
            });
        }
        self.search().solve_all().map(|solutions| {
            self.proved.store(solutions.length(), Relaxed);
            let count = count.then(|| solutions.count().or_stop());
            let mut each = solutions.iter();
            let Some(first) = each.next() else { self.puzzle.promise_is_false("no moves lead to the goal") };
            list(&first);
            if all {
                each.for_each(|later| list(&later));
            }
            (first, count)
        })
    }

    /// Expands the first `states` around the start backward too, which stops at a false `undo`.
    fn try_undo(&self, states: usize) {
        let successors = |state: &u32| {
            let mut successors = Vec::new();
            self.puzzle.moves(state, |_, next| successors.push(next));
            successors
        };
        for (state, _) in fewest::reach(START, successors).take(states) {
            self.puzzle.predecessors(&state, drop);
        }
    }

    /// Fails if an answer rests on a claim that can be seen to be false. A limit only cuts that short.
    fn check_claims<T>(&self, outcome: &Outcome<T>, solution: &[u32]) -> PyResult<()> {
        let tried = match outcome {
            // No solution can be shorter than one move.
            Outcome::Solved(_) if solution.len() <= 2 => 0,
            Outcome::Solved(_) | Outcome::Limit { limit: Limit::Depth, .. } => TRIED_FOR_ANY_ANSWER,
            Outcome::Unsolvable(_) => TRIED_FOR_UNSOLVABLE,
            Outcome::Limit { .. } => return Ok(()),
        };
        let has_two_ends = self.puzzle.goals().is_some() && self.puzzle.explored().claims_undo();
        if has_two_ends {
            stoppable(|| self.try_undo(tried))?.ok();
        }
        stoppable(|| self.puzzle.check_bounds(solution)).map(drop)
    }
}

/// Notes what has been `proved`, and tells the user's `progress`.
fn listener(progress: Option<Py<PyAny>>, proved: Arc<AtomicU64>) -> impl Fn(&Progress) + Send + Sync {
    let last_told = Mutex::new(Instant::now());
    move |&Progress { depth, visited, .. }| {
        proved.fetch_max(depth + 1, Relaxed);
        let Some(progress) = &progress else { return };
        let mut last_told = last_told.lock().expect("a search that has stopped tells no more");
        if depth < LAYERS_ALWAYS_TOLD || last_told.elapsed() >= BETWEEN_LOOKS {
            Python::attach(|py| progress.call1(py, (depth, visited)).or_stop());
            *last_told = Instant::now();
        }
    }
}

#[pyfunction]
pub fn solve_functions<'py>(
    py: Python<'py>,
    definition: Definition,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<(Reply, Solutions<'py>)> {
    let keywords = Keywords::new(keywords)?;
    let count = keywords.flag("count")?;
    let all = keywords.flag("all")?;
    let question = Question::new(py, definition, keywords)?;
    let mut solutions = Solutions {
        listed: PyList::empty(py),
        are_named: false,
        first_move: None,
        count: None,
        engine: None,
    };
    let outcome = stoppable(|| question.solve(count, all, &solutions.listed))?
        .unwrap_or_else(|limit| Outcome::Limit { limit, lower_bound: question.proved.load(Relaxed) });

    let states = if let Outcome::Solved((first, _)) = &outcome { &first.states[..] } else { &[] };
    let mut reply = question.reply(py, states, states);
    question.check_claims(&outcome, states)?;
    solutions.first_move = question.puzzle.explored().first_move(py);
    match outcome {
        Outcome::Solved((first, count)) => {
            let ways = count.clone().or_else(|| all.then(|| solutions.listed.len().into()));
            let ways = ways.map(|ways| format!(", in {}", words::amount(ways, "way")));
            reply.text =
                format!("Solved in {}{}", words::amount(first.moves.len(), "move"), ways.unwrap_or_default());
            solutions.are_named =
                first.moves.iter().any(|&edge| question.puzzle.explored().name(edge).is_some());
            solutions.count = count.as_ref().map(BigUint::to_bytes_le);
            solutions.engine = Some(first.engine.to_string());
        }
        Outcome::Unsolvable(proof) => reply.text = proof.to_string(),
        Outcome::Limit { limit, lower_bound } => {
            let answer = Answer::stopped(None, Label::default(), limit, lower_bound, reply.reached as u64);
            reply.line = Some(json(&answer));
            reply.text = text(|out| answer.write_text(out, None));
        }
    }
    Ok((reply, solutions))
}

#[pyfunction]
pub fn census_of_functions(
    py: Python<'_>,
    definition: Definition,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<Reply> {
    let keywords = Keywords::new(keywords)?;
    let most_deepest = keywords.number("deepest", 0..=MOST_DEEPEST)?.unwrap_or(0) as usize;
    let question = Question::new(py, Definition { goal: None, ..definition }, keywords)?;
    let mut sizes = Vec::new();
    let mut deepest = Vec::new();
    let ending = stoppable(|| {
        for layer in question.search().layers() {
            deepest = layer?;
            sizes.push(deepest.len() as u64);
        }
        Ok(())
    })?;
    let limit = ending.flatten().err();
    deepest.truncate(if matches!(limit, None | Some(Limit::Depth)) { most_deepest } else { 0 });
    let report = Report::of_layers(sizes, limit);
    Ok(Reply {
        line: Some(json(&report)),
        text: text(|out| report.write_text(out, COLUMNS)),
        ..question.reply(py, &deepest, &[])
    })
}
