//! Numbers and limits, for people and for JSON.

use fewest::{Limit, Proof};
use fewest_puzzles::text::{Message, message, quoted};
pub use fewest_puzzles::text::{amount, grouped};
use fewest_puzzles::{AnyPuzzle, AnyState, Count};

/// A count with more digits is written in powers of ten.
const MOST_DIGITS: usize = 30;

/// `1.50 GiB`.
pub fn bytes(bytes: u64) -> String {
    humansize::format_size(bytes, humansize::BINARY)
}

/// A number of states, in powers of ten if it is very long.
pub fn count(count: &Count) -> Message {
    let all = count.states.to_string();
    let number = if all.len() <= MOST_DIGITS {
        Message::verbatim(grouped(all))
    } else {
        message!("count-about", digits = format!("{}.{}", &all[..1], &all[1..3]), power = all.len() - 1)
    };
    if count.is_exact { number } else { message!("count-at-most", count = number) }
}

/// The rotations that are not among the puzzle's moves, if there are any.
pub(crate) fn left_out(puzzle: &AnyPuzzle) -> Option<Message> {
    let rotations = puzzle.left_out();
    let names = Message::list(rotations.iter().map(quoted), message!("separator-items"));
    (!rotations.is_empty()).then(|| message!("rotations-left-out", names))
}

/// Why there is no solution from `start`, or else from the puzzle's own starts.
pub(crate) fn proof(puzzle: &AnyPuzzle, start: Option<&AnyState>, proof: &Proof) -> Message {
    let proof = match proof {
        Proof::Invariant(english) => {
            let start = start.cloned().unwrap_or_else(|| puzzle.search().start());
            puzzle.why_unsolvable(&start).unwrap_or_else(|| Message::verbatim(english))
        }
        Proof::Exhausted => message!("proof-exhausted"),
    };
    match left_out(puzzle) {
        Some(rotations) => message!("proof-without-rotations", proof, rotations),
        None => proof,
    }
}

/// What stopped a search.
pub fn limit(limit: &Limit) -> Message {
    match *limit {
        Limit::Depth => message!("limit-depth"),
        Limit::Time => message!("limit-time"),
        Limit::Cancelled => message!("limit-interrupted"),
        Limit::Memory { needed, budget } if needed > budget => {
            message!("limit-memory", needed = bytes(needed), budget = bytes(budget))
        }
        Limit::Memory { .. } => message!("limit-system-memory"),
        Limit::States { most } => message!("limit-states", most),
        _ => Message::verbatim(limit.to_string()),
    }
}

/// The same in a word, for JSON.
pub(crate) fn limit_name(limit: &Limit) -> &'static str {
    match limit {
        Limit::Depth => "depth",
        Limit::Time => "time",
        Limit::Memory { .. } => "memory",
        Limit::States { .. } => "states",
        Limit::Cancelled => "interrupted",
        _ => "disk",
    }
}

/// ` (htm metric)`, or nothing where there is no choice.
pub(crate) fn in_metric(metric: Option<&str>) -> String {
    metric.map(|metric| format!(" ({metric} metric)")).unwrap_or_default()
}
