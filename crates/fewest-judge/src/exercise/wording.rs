//! Writes and checks answers as a problem file words them.

use std::io::{self, Write};

use fewest_puzzles::AnyPuzzle;
use fewest_puzzles::text::{Message, joined, message, quoted};
use fewest_rules::exercise::{Piece, Wording};

use super::answer::ExerciseAnswer;
use crate::output::{self, Counts, Fault, Output, Verdict, malformed, wrong};

fn filled(pieces: &[Piece], number: usize, length: usize, path: &str) -> String {
    let text = |piece: &Piece| match piece {
        Piece::Text(text) => text.clone(),
        Piece::Case => number.to_string(),
        Piece::Length(more) => (length as i64 + more).to_string(),
        Piece::Path => path.to_owned(),
    };
    pieces.iter().map(text).collect()
}

pub(super) fn print(
    wording: &Wording,
    number: usize,
    answer: &ExerciseAnswer,
    out: &mut dyn Write,
) -> io::Result<()> {
    let impossible = filled(&wording.impossible, number, 0, "");
    match answer {
        ExerciseAnswer::Way(None) => writeln!(out, "{impossible}"),
        ExerciseAnswer::Way(Some((route, names))) => {
            writeln!(
                out,
                "{}",
                filled(&wording.solved, number, route.moves.len(), &names.join(&wording.between))
            )
        }
        ExerciseAnswer::Table { cols, distances } => {
            let entry = |distance: &Option<u32>| {
                distance.map_or_else(|| impossible.clone(), |distance| distance.to_string())
            };
            distances
                .chunks(*cols)
                .try_for_each(|row| writeln!(out, "{}", joined(row.iter().map(entry), " ")))
        }
    }
}

pub(super) fn check(
    wording: &Wording,
    number: usize,
    puzzle: &AnyPuzzle,
    answer: &ExerciseAnswer,
    output: &mut Output<'_>,
) -> Verdict {
    let way = match answer {
        ExerciseAnswer::Way(way) => way.as_ref().map(|(route, _)| route),
        ExerciseAnswer::Table { cols, distances } => {
            return check_table(&filled(&wording.impossible, number, 0, ""), *cols, distances, output);
        }
    };
    let fewest = way.map(|route| route.moves.len() as u64);
    let claim = |pieces| {
        Claim::read(pieces, &Expecting { wording, number, puzzle, has_moves: fewest != Some(0) }, *output)
    };
    let (says_solved, says_impossible) = (claim(&wording.solved), claim(&wording.impossible));
    // Where the output fits both, as -1 does, the words for "impossible" are meant, unless the other is right.
    let verdict = match (says_solved, says_impossible) {
        (Ok(claim), Ok(none)) if fewest.is_none() || claim.judge(puzzle, fewest).is_err() => {
            none.deny(fewest)
        }
        (Ok(claim), _) => claim.judge(puzzle, fewest).map(|()| claim.rest),
        (Err(_), Ok(none)) => none.deny(fewest),
        (Err(not_solved), Err(not_impossible)) => {
            Err(if fewest.is_some() { not_solved } else { not_impossible })
        }
    };
    *output = verdict?;
    Ok(None)
}

fn check_table(impossible: &str, cols: usize, distances: &[Option<u32>], output: &mut Output<'_>) -> Verdict {
    for (index, distance) in distances.iter().enumerate() {
        let (row, column) = (index / cols + 1, index % cols + 1);
        let expected = distance.map_or_else(|| impossible.to_owned(), |distance| distance.to_string());
        for expected in expected.split_whitespace() {
            let Some(found) = output.take() else {
                return malformed(message!("judge-table-ends", row, column));
            };
            if found != expected {
                let (expected, found) = (quoted(expected), quoted(found));
                return wrong(message!("judge-wrong-entry", row, column, expected, found));
            }
        }
    }
    Ok(None)
}

struct Expecting<'a> {
    wording: &'a Wording,
    number: usize,
    puzzle: &'a AnyPuzzle,
    /// If not, a path is empty, and what follows belongs to the next case.
    has_moves: bool,
}

/// What an output says, if it has some form.
struct Claim<'a> {
    /// With how much the problem adds to the moves.
    length: Option<(i64, i64)>,
    path: Option<Vec<u32>>,
    rest: Output<'a>,
}

fn mismatch<T>(what: &Message, rest: &str) -> Result<T, Fault> {
    let found = Output(rest).word(what)?;
    malformed(message!("expected-found", what, found = quoted(found)))
}

fn text_mismatch<T>(word: &str, rest: &str) -> Result<T, Fault> {
    let expected = quoted(word);
    let Some(found) = Output(rest).peek().map(quoted) else {
        return malformed(message!("judge-output-lacks-text", expected));
    };
    if found.eq_ignore_ascii_case(&expected) {
        return wrong(message!("judge-letter-case", found, expected));
    }
    malformed(message!("judge-expected-text", expected, found))
}

/// What follows some text in an output. How much space there is does not matter.
fn after_text<'a>(text: &str, mut rest: &'a str) -> Result<&'a str, Fault> {
    let mut words = text.split_whitespace().peekable();
    while let Some(word) = words.next() {
        let needs_space = words.peek().is_some() || text.ends_with(char::is_whitespace);
        let after = rest.trim_start().strip_prefix(word).filter(|after| !needs_space || is_at_break(after));
        rest = after.map_or_else(|| text_mismatch(word, rest), Ok)?;
    }
    Ok(rest)
}

fn is_at_break(text: &str) -> bool {
    text.chars().next().is_none_or(char::is_whitespace)
}

impl<'a> Claim<'a> {
    fn read(
        pieces: &[Piece],
        expecting: &Expecting<'_>,
        Output(mut rest): Output<'a>,
    ) -> Result<Self, Fault> {
        let (mut length, mut path) = (None, None);
        for piece in pieces {
            match piece {
                Piece::Text(text) => rest = after_text(text, rest)?,
                Piece::Case => rest = after_text(&expecting.number.to_string(), rest)?,
                Piece::Length(more) => {
                    let text = rest.trim_start();
                    let end = text
                        .bytes()
                        .enumerate()
                        .position(|(at, byte)| !(byte.is_ascii_digit() || (at, byte) == (0, b'-')));
                    let (digits, after) = text.split_at(end.unwrap_or(text.len()));
                    let what = message!("judge-number-of-moves");
                    let stated = Output(digits).number(&what).or_else(|_| mismatch(&what, rest))?;
                    (length, rest) = (Some((stated, *more)), after);
                }
                Piece::Path => path = Some(read_path(expecting, &mut rest)),
            }
        }
        if is_at_break(rest) {
            Ok(Self { length, path, rest: Output(rest) })
        } else {
            mismatch(&message!("judge-end-of-answer"), rest)
        }
    }

    /// It says that there is no solution.
    fn deny(self, fewest: Option<u64>) -> Result<Output<'a>, Fault> {
        output::solvable(false, fewest).map(|()| self.rest)
    }

    /// It says that there is one.
    fn judge(&self, puzzle: &AnyPuzzle, fewest: Option<u64>) -> Result<(), Fault> {
        output::solvable(true, fewest)?;
        if let Some(path) = &self.path {
            if let Some((stated, more)) = self.length {
                let moves = stated.saturating_sub(more);
                let stray = self.rest.0.lines().next().and_then(|line| Output(line).peek());
                if let Some(word) = stray.filter(|_| moves > path.len() as i64) {
                    return malformed(message!(
                        "judge-not-a-move",
                        number = path.len() + 1,
                        found = quoted(word)
                    ));
                }
                output::stated(moves, path.len())?;
            }
            let attempts = puzzle
                .search()
                .first_starts(usize::MAX)
                .into_iter()
                .map(|start| puzzle.search().play(&start, path));
            let (end, played) = attempts
                .max_by_key(|(end, played)| (*played, puzzle.search().is_goal(end)))
                .expect("a puzzle has a start");
            let state = puzzle.write_state(&end);
            if let Some(&illegal) = path.get(played) {
                let name = quoted(puzzle.move_name(illegal));
                return wrong(message!("judge-illegal-move", number = played + 1, name, state));
            }
            if !puzzle.search().is_goal(&end) {
                return wrong(message!("judge-not-at-goal", state));
            }
            return output::too_long(path.len(), fewest.unwrap_or(0) as usize).map_or(Ok(()), wrong);
        }
        let Some((stated, more)) = self.length else { return Ok(()) };
        let counts = if more == 0 { Counts::Moves } else { Counts::States };
        output::length(stated, fewest.map(|moves| moves + more as u64), counts).map(drop)
    }
}

/// As many moves as follow, to the end of their line unless each has a line of its own.
fn read_path(Expecting { wording, puzzle, has_moves, .. }: &Expecting<'_>, rest: &mut &str) -> Vec<u32> {
    let names: Vec<_> = puzzle.explain_moves().into_iter().map(|(name, _)| name).collect();
    let spans_lines = wording.between.contains('\n');
    let mut path = Vec::new();
    if !has_moves {
        return path;
    }
    loop {
        let is_space = |c: char| c.is_whitespace() && (spans_lines || path.is_empty() || c != '\n');
        let separator = if path.is_empty() { "" } else { wording.between.trim() };
        let Some(next) = rest.trim_start_matches(is_space).strip_prefix(separator) else { return path };
        let next = next.trim_start_matches(is_space);
        let fitting = (0..).zip(&names).filter(|(_, name)| next.starts_with(name.as_str()));
        let Some((id, name)) = fitting.max_by_key(|(_, name)| name.len()) else { return path };
        path.push(id);
        *rest = &next[name.len()..];
    }
}
