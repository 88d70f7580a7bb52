//! Edges between nodes that are numbered from 1 to a stated count, as in DIMACS and Matrix Market.

use super::meaning::refuse_weight;
use crate::families::graph::edges::{Draft, Way};
use crate::setup::GraphChoices;
use crate::text::{Span, integer, message};
use crate::{Error, Result};

/// Adds the edge of a `line` whose `fields` are its two ends and any weights.
pub(super) fn add_edge<'a>(
    line: Span<'a>,
    mut fields: impl Iterator<Item = Span<'a>>,
    nodes: usize,
    way: Way,
    choices: GraphChoices,
    draft: &mut Draft,
) -> Result<()> {
    let mut next_end = || -> Result<u32> {
        let field = fields.next().ok_or_else(|| Error::at(line, message!("graph-edge-needs-two-nodes")))?;
        let number = integer(field, &message!("graph-a-node"), 1..=nodes)?;
        Ok(draft.names.node(&number.to_string()))
    };
    let from = next_end()?;
    let to = next_end()?;
    draft.join(from, to, way);
    fields.try_for_each(|weight| refuse_weight(&weight, || weight, choices))
}

pub(super) fn count(field: Span<'_>) -> Result<usize> {
    integer(field, &message!("graph-a-count"), 0..=u32::MAX as usize)
}

/// Fails unless a file has as many edges as it states at `place`.
pub(super) fn check_edges(stated: usize, found: usize, place: Span<'_>) -> Result<()> {
    if stated == found {
        return Ok(());
    }
    Err(Error::at(place, message!("graph-wrong-edge-count", stated, found))
        .help(message!("graph-correct-edge-count")))
}
