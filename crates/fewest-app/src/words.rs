//! Numbers and limits, for people and for JSON.

use std::fmt::Display;

use fewest::{Limit, Proof};
use fewest_puzzles::text::{joined, quoted};
use fewest_puzzles::{AnyPuzzle, Count};
use indicatif::BinaryBytes;

/// `1,234,567`.
pub fn grouped(number: impl Display) -> String {
    joined(number.to_string().as_bytes().rchunks(3).rev().map(String::from_utf8_lossy), ",")
}

/// `1 state`, `1,234 states`.
pub fn amount(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

pub fn count(count: &Count) -> String {
    let digits = count.states.to_string();
    let number = match digits.len() {
        ..=30 => grouped(digits),
        length => format!("about {}.{} × 10^{}", &digits[..1], &digits[1..3], length - 1),
    };
    format!("{}{number}", if count.is_exact { "" } else { "at most " })
}

/// The rotations that are not among the puzzle's moves, if there are any.
pub fn left_out(puzzle: &dyn AnyPuzzle) -> Option<String> {
    let names = joined(puzzle.left_out().iter().map(quoted), ", ");
    (!names.is_empty()).then(|| format!("{names}, as turns of the whole puzzle; --moves can name them"))
}

/// Why there is no solution.
pub fn proof(puzzle: &dyn AnyPuzzle, proof: &Proof) -> String {
    match left_out(puzzle) {
        Some(rotations) => format!("{proof}. Left out: {rotations}"),
        None => proof.to_string(),
    }
}

pub fn limit(limit: &Limit) -> String {
    match limit {
        Limit::Memory { needed, budget } if needed > budget => {
            format!(
                "out of memory: the next step needs {}, and the search may use {}",
                BinaryBytes(*needed),
                BinaryBytes(*budget)
            )
        }
        Limit::Memory { .. } => {
            "out of memory: the system, or the hash table's 4 billion places, can hold no more".to_owned()
        }
        other => other.to_string(),
    }
}

pub fn limit_name(limit: &Limit) -> &'static str {
    match limit {
        Limit::Depth => "depth",
        Limit::Time => "time",
        Limit::Memory { .. } => "memory",
        Limit::Cancelled => "interrupted",
        _ => "disk",
    }
}

/// This command line with more arguments, safe to paste into a shell.
pub fn command_with(more: &[&str]) -> String {
    let given = std::env::args_os()
        .skip(1)
        .map(|argument| fewest_puzzles::text::printable(&argument.to_string_lossy()));
    let arguments: Vec<_> = given.chain(more.iter().map(|&argument| argument.to_owned())).collect();
    format!("fewest {}", shlex::try_join(arguments.iter().map(String::as_str)).unwrap_or_default())
}

/// Writes one object on one line.
pub fn json_line(out: &mut dyn std::io::Write, value: &impl serde::Serialize) -> std::io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}
