//! A projection's table as a file on a cache.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::distances::DistanceCodes;
use super::probe::{Design, Draft, PatternDatabase};
use crate::engine::sweep::matrix::layout::LayoutUse;
use crate::group::projection::Projection;
use crate::group::regrouped::Regrouped;
use crate::heuristic::cache::{Stored, TableCache};
use crate::runtime::budget::Budget;
use crate::runtime::limit::Limit;

/// `layout` is the digest of the table's.
pub(super) fn save(table: &PatternDatabase, layout: u64, cache: &TableCache, budget: &Budget) {
    let PatternDatabase { design, distances, .. } = table;
    let mut numbers = vec![
        layout,
        distances.depth.into(),
        distances.is_complete.into(),
        design.bytes,
        design.states.to_bits(),
    ];
    numbers.extend(design.projection.0.iter().copied().map(u64::from));
    let name: Vec<_> = design.projection.0.iter().flat_map(|look| look.to_le_bytes()).collect();
    cache.save(xxh3_64(&name), &numbers, &distances.planes, &budget.options);
}

/// `None` if the file is damaged, or its layout is not made in the same way any more.
pub(super) fn load(
    stored: &Stored,
    puzzle: &Regrouped,
    budget: &Arc<Budget>,
) -> Result<Option<PatternDatabase>, Limit> {
    let &[digest, depth, is_complete, bytes, states, ref looks @ ..] = &stored.numbers[..] else {
        return Ok(None);
    };
    if looks.len() != puzzle.colours() || looks.iter().any(|&look| look >= looks.len() as u64) {
        return Ok(None);
    }
    let projection = Projection(looks.iter().map(|&look| look as u16).collect());
    let design = Design { projection, states: f64::from_bits(states), bytes };
    // A layout that is only surveyed is quicker to make, and nearly always the same.
    let mut draft = None;
    for used in [LayoutUse::LookUps, LayoutUse::Within(0)] {
        if draft.is_none() {
            draft = Draft::new(design.clone(), puzzle, used, &|_| false, budget)?
                .filter(|draft| draft.layout.digest() == digest);
        }
    }
    let Some(draft) = draft else { return Ok(None) };
    draft.finish(budget, |layout| {
        let bytes = DistanceCodes::bytes(&layout);
        drop(layout);
        let mut distances = DistanceCodes::empty(bytes, budget)?;
        distances.depth = depth as u8;
        distances.is_complete = is_complete != 0;
        Ok(stored.read(&mut distances.planes, budget)?.then_some(distances))
    })
}
