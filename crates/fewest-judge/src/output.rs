//! Reads a program's output, and says what is wrong with it.

use fewest::Puzzle;
use fewest_puzzles::text::{counted, quoted};

/// Acceptance, perhaps with a remark, or why not.
pub type Verdict = Result<Option<String>, Fault>;

/// Why an output is not accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Whether it is not even in the form of an answer.
    pub is_malformed: bool,
    /// What is wrong, for the program's author.
    pub message: String,
}

pub(crate) fn wrong<T>(message: impl Into<String>) -> Result<T, Fault> {
    Err(Fault { is_malformed: false, message: message.into() })
}

pub(crate) fn malformed<T>(message: impl Into<String>) -> Result<T, Fault> {
    Err(Fault { is_malformed: true, message: message.into() })
}

/// The part of an output that is still to be checked. Spacing does not matter.
#[derive(Clone, Copy)]
pub(crate) struct Output<'a>(pub &'a str);

impl<'a> Output<'a> {
    pub fn peek(self) -> Option<&'a str> {
        self.0.split_whitespace().next()
    }

    pub fn word(&mut self, what: &str) -> Result<&'a str, Fault> {
        let Some(word) = self.peek() else {
            return malformed(format!("the output ends where {what} should come"));
        };
        self.0 = &self.0.trim_start()[word.len()..];
        Ok(word)
    }

    /// The next word, as an index into `choices`.
    pub fn choice(&mut self, choices: &[&str]) -> Result<usize, Fault> {
        let expected = fewest_puzzles::text::joined(choices.iter().map(quoted), " or ");
        let word = self.word(&expected)?;
        match choices.iter().position(|choice| choice.eq_ignore_ascii_case(word)) {
            Some(index) if choices[index] == word => Ok(index),
            Some(index) => wrong(format!(
                "{} must be written {}: letter case counts",
                quoted(word),
                quoted(choices[index])
            )),
            None => malformed(format!("expected {expected}, found {}", quoted(word))),
        }
    }

    pub fn number(&mut self, what: &str) -> Result<i64, Fault> {
        let word = self.word(what)?;
        let number = word.parse().ok().filter(|number: &i64| number.to_string() == word);
        number.map_or_else(|| malformed(format!("expected {what}, found {}", quoted(word))), Ok)
    }

    /// A line of one-letter moves, as indices into `letters`. Only if `may_be_empty` is an empty
    /// line an answer, and not mere spacing.
    pub fn letters(&mut self, letters: &str, may_be_empty: bool) -> Result<Vec<u32>, Fault> {
        let line_end = |text: &str| text.find('\n').map_or(text.len(), |at| at + 1);
        let is_empty = may_be_empty && self.0[..line_end(self.0)].trim().is_empty();
        let moves = if is_empty { Vec::new() } else { spelled(self.word("the moves")?, letters)? };
        self.end_line();
        Ok(moves)
    }

    /// Passes the end of the line, if nothing else is on it.
    pub fn end_line(&mut self) {
        let rest = self.0.trim_start_matches([' ', '\t', '\r']);
        self.0 = rest.strip_prefix('\n').unwrap_or(self.0);
    }
}

pub(crate) fn spelled(word: &str, letters: &str) -> Result<Vec<u32>, Fault> {
    let read = |(index, letter): (usize, char)| match letters.find(letter) {
        Some(id) => Ok(id as u32),
        None => malformed(format!(
            "move {} is {}, which is none of `{letters}`",
            index + 1,
            quoted(letter.to_string())
        )),
    };
    word.chars().enumerate().map(read).collect()
}

/// Compares whether the program says that a solution exists with whether one does.
pub(crate) fn solvable(claimed: bool, fewest: Option<u64>) -> Result<(), Fault> {
    match (claimed, fewest) {
        (false, Some(moves)) => wrong(format!("there is a solution, of {}", counted(moves, "move"))),
        (true, None) => wrong("there is no solution, but the output says that there is"),
        _ => Ok(()),
    }
}

/// Compares a number of moves. `one_more` and `one_less` explain the usual slips.
pub(crate) fn length(claimed: i64, fewest: Option<u64>, [one_less, one_more]: [&str; 2]) -> Verdict {
    solvable(claimed >= 0, fewest)?;
    match fewest.map_or(-1, |moves| moves as i64) {
        right if claimed == right => Ok(None),
        -1 => wrong(format!("no solution is written -1, not {claimed}")),
        right if claimed + 1 == right && !one_less.is_empty() => {
            wrong(format!("off by one: {one_less} (expected {right}, found {claimed})"))
        }
        right if claimed - 1 == right && !one_more.is_empty() => {
            wrong(format!("off by one: {one_more} (expected {right}, found {claimed})"))
        }
        right if claimed > right => wrong(format!("{claimed} is not the fewest: {right} will do")),
        right => wrong(format!("{claimed} is too few: it takes {right}")),
    }
}

pub(crate) const COUNTS_MOVES: [&str; 2] = ["", "this contest counts moves, and the start is not one"];

/// Plays `moves`; an error is the index of the first illegal one, with the state before it.
pub(crate) fn replay<P: Puzzle<Move = u32>>(
    puzzle: &P,
    mut state: P::State,
    moves: &[u32],
) -> Result<P::State, (usize, P::State)> {
    for (index, &wanted) in moves.iter().enumerate() {
        let mut result = None;
        puzzle.moves(&state, |id, next| {
            if id == wanted {
                result = Some(next);
            }
        });
        state = result.ok_or((index, state))?;
    }
    Ok(state)
}

pub(crate) fn too_long(moves: usize, fewest: usize) -> Option<String> {
    (moves > fewest).then(|| format!("legal, but {} where {fewest} will do", counted(moves, "move")))
}

/// Compares the length that an output states with the moves that it lists.
pub(crate) fn stated(length: i64, listed: usize) -> Result<(), Fault> {
    if length == listed as i64 {
        Ok(())
    } else {
        wrong(format!("the output says {length}, but lists {}", counted(listed, "move")))
    }
}
