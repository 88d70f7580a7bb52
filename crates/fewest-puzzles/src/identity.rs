//! Tells puzzles apart for work folders.

use xxhash_rust::xxh3::xxh3_128;

use crate::registry::split_spec;
use crate::{Entry, Result, Setup};

/// Bytes that differ whenever the moves of `load(spec, setup)` do. A file counts by its contents.
/// Work folders store a digest of this, so it must not change.
pub fn identity(spec: &str, setup: &Setup<'_>) -> Result<Vec<u8>> {
    let (_, parameters, entry) = split_spec(spec.trim());
    let definition = match entry {
        Some(entry) if entry.form.ends_with("FILE") => setup.bytes(parameters)?,
        Some(_) => parameters.as_bytes().into(),
        None => setup.bytes(spec.trim())?,
    };
    let [start, goal, moves] =
        [setup.start, setup.goal, setup.moves].map(|source| source.map_or("", |source| source.text.trim()));
    let texts = [
        entry.map_or("", Entry::name),
        start,
        goal,
        moves,
        setup.metric.unwrap_or(""),
        if setup.diagonal { "diagonal" } else { "" },
    ];
    Ok(texts
        .map(str::as_bytes)
        .into_iter()
        .chain([&*definition])
        .flat_map(|part| xxh3_128(part).to_le_bytes())
        .collect())
}
