//! What a file says about its edges, whatever its format: their direction and their weights.

use crate::families::graph::edges::Way;
use crate::setup::{Columns, GraphChoices};
use crate::text::{Span, message};
use crate::{Error, Result};

/// What the numbers are called that say nothing of an edge's length.
const LABELS: [&str; 16] = [
    "",
    "id",
    "edge",
    "edgeid",
    "index",
    "unnamed0",
    "row",
    "no",
    "key",
    "name",
    "color",
    "colour",
    "timestamp",
    "timeset",
    "date",
    "year",
];

/// The way of an edge with no arrow of its own. `is_directed` is what the file says, if anything.
pub(super) fn usual_way(is_directed: Option<bool>, choices: GraphChoices) -> Result<Way> {
    match is_directed {
        Some(false) if choices.is_directed => {
            Err(Error::new(message!("graph-file-says-undirected")).help(message!("graph-leave-out-directed")))
        }
        _ if is_directed.unwrap_or(choices.is_directed) => Ok(Way::Forward),
        _ => Ok(Way::Both),
    }
}

/// The letters and digits of a heading or a key, in lower case.
pub(super) fn plain_key(key: &str) -> String {
    key.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether numbers under this heading or key are surely no weights.
pub(super) fn is_label(key: &str) -> bool {
    LABELS.contains(&plain_key(key).as_str())
}

/// It may have a decimal comma.
pub(super) fn number_in(text: &str) -> Option<f64> {
    let has_digit = text.contains(|c: char| c.is_ascii_digit());
    has_digit.then(|| text.trim().replace(',', ".").parse().ok()).flatten()
}

#[allow(clippy::float_cmp, reason = "any way to write 1 is parsed exactly")]
pub(super) fn is_one(text: &str) -> bool {
    text == "1" || number_in(text) == Some(1.0)
}

/// Fails if the `value` at `place` is a number other than 1, unless the user wants weights ignored.
pub(super) fn refuse_weight<'a>(
    value: &str,
    place: impl FnOnce() -> Span<'a>,
    choices: GraphChoices,
) -> Result<()> {
    if choices.columns == Some(Columns::Ignored) || is_one(value) || number_in(value).is_none() {
        return Ok(());
    }
    Err(possible_weight(place()).help(message!("graph-ignore-weight")))
}

pub(super) fn possible_weight(place: Span<'_>) -> Error {
    Error::at(place, message!("graph-possible-weight"))
}

pub(super) fn adjacency_matrix(place: Span<'_>) -> Error {
    Error::at(place, message!("graph-adjacency-matrix")).help(message!("graph-edge-on-each-line"))
}
