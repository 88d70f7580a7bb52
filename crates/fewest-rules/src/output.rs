//! The `[output]` of a problem file.

use crate::compile::Compiler;
use crate::variables::{Variables, constant};
use fewest_text::toml::{Field, Item};
use fewest_text::{Error, Result, Span, integer, message, quoted};

const KEYS: [&str; 5] = ["solved", "impossible", "between", "within", "distances"];
/// The most numbers in a table of distances.
const LARGEST_TABLE: u64 = 100_000_000;

/// A part of an answer's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    /// As it stands.
    Text(String),
    /// The number of the case, from 1.
    Case,
    /// The number of moves, plus this.
    Length(i64),
    /// The names of the moves.
    Path,
}

/// How an answer is written.
#[derive(Clone, Debug)]
pub struct Wording {
    /// If there is a solution.
    pub solved: Vec<Piece>,
    /// If there is none, or in a table, for what is not reached.
    pub impossible: Vec<Piece>,
    /// Between two moves of a path.
    pub between: String,
}

/// What is asked about one case.
#[derive(Clone, Debug, Default)]
pub struct Question {
    /// A solution of more moves does not count.
    pub within: Option<i32>,
    /// If it is a table of distances: for each of its axes, which of a state's values that is, and their range.
    pub axes: Vec<(usize, [i32; 2])>,
    /// Whether the start breaks the invariant, so that nothing can be reached.
    pub is_start_broken: bool,
}

fn read_piece(inner: Span<'_>) -> Result<Piece> {
    let (name, rest) = inner.trim().split_where(|c| !c.is_alphabetic());
    match (name.as_str(), rest.trim().strip_prefix("+")) {
        ("case", _) if rest.is_empty() => Ok(Piece::Case),
        ("path", _) if rest.is_empty() => Ok(Piece::Path),
        ("length", _) if rest.is_empty() => Ok(Piece::Length(0)),
        ("length", Some(more)) => {
            integer(more.trim(), &message!("rules-a-number"), 0..=i32::MAX.into()).map(Piece::Length)
        }
        _ => Err(Error::at(inner, message!("rules-unknown-placeholder", name = quoted(inner)))
            .help(message!("rules-placeholders"))),
    }
}

fn read_pieces(text: Span<'_>) -> Result<Vec<Piece>> {
    let mut parts = text.trim_end().split(|c| c == '{');
    let mut pieces = Vec::from_iter(parts.next().map(|first| Piece::Text(first.to_string())));
    for part in parts {
        let (inner, after) = part.split_once("}").ok_or_else(|| {
            Error::at(part, message!("rules-brace-not-closed")).help(message!("rules-close-brace"))
        })?;
        pieces.extend([read_piece(inner)?, Piece::Text(after.to_string())]);
    }
    Ok(pieces)
}

impl Wording {
    pub(crate) fn read(output: Option<Item<'_>>) -> Result<Self> {
        let mut wording = Self {
            solved: vec![Piece::Length(0)],
            impossible: vec![Piece::Text("-1".to_owned())],
            between: " ".to_owned(),
        };
        let Some(output) = output else { return Ok(wording) };
        let [solved, impossible, between, _, distances] = output.fields(KEYS)?;
        if let Some(solved) = solved.item {
            wording.solved = solved.parse(read_pieces)?;
            if distances.item.is_some() {
                return Err(solved
                    .error(message!("rules-solved-with-distances"))
                    .help(message!("rules-remove-one-of-them")));
            }
        }
        if let Some(impossible) = impossible.item {
            wording.impossible = impossible.parse(read_pieces)?;
            if wording.impossible.iter().any(|piece| matches!(piece, Piece::Length(_) | Piece::Path)) {
                return Err(impossible.error(message!("rules-impossible-has-no-path")));
            }
        }
        if let Some(between) = between.item {
            wording.between = between.string()?.to_string();
        }
        Ok(wording)
    }
}

impl Question {
    pub(crate) fn read(
        output: Field<'_>,
        variables: &Variables,
        compiler: &mut Compiler<'_>,
    ) -> Result<Self> {
        let Some(output) = output.item else { return Ok(Self::default()) };
        let [.., within, distances] = output.fields(KEYS)?;
        let mut axes = Vec::new();
        let mut size = 1_u64;
        for item in distances.one_or_many() {
            let variable = item.parse(|name| variables.find(name))?;
            for cell in variable.cells.clone() {
                let range @ [least, greatest] = variable.range(cell);
                size = size.saturating_mul(u64::from(greatest.abs_diff(least)) + 1);
                axes.push((cell, range));
            }
            if size > LARGEST_TABLE {
                return Err(item.error(message!("rules-table-too-large", most = LARGEST_TABLE)));
            }
        }
        Ok(Self {
            within: within.item.map(|item| constant(item, compiler)).transpose()?,
            axes,
            is_start_broken: false,
        })
    }
}
