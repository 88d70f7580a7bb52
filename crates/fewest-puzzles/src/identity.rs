//! Tells puzzles apart for work folders.

use xxhash_rust::xxh3::xxh3_128;

use crate::registry::{Entry, split_spec};
use crate::setup::{GraphChoices, Setup};
use crate::text::Source;

/// Bytes that differ whenever the moves of `load(spec, setup)` do. A file counts by its contents.
/// Work folders store a digest of this, so it must not change.
pub fn identity(spec: &str, setup: &Setup<'_>) -> Vec<u8> {
    fn text_of(source: Option<&Source>) -> &str {
        source.map_or("", |source| source.span().trim().as_str())
    }
    let (_, parameters, entry) = split_spec(spec.trim());
    let choices = [
        entry.map_or("", Entry::name),
        text_of(setup.start),
        text_of(setup.goal),
        text_of(setup.moves),
        setup.metric.unwrap_or(""),
        if setup.diagonal { "diagonal" } else { "" },
    ];
    let mut digests = Vec::from(choices.map(|choice| xxh3_128(choice.as_bytes())));
    digests.push(setup.file.map_or_else(|| xxh3_128(parameters.as_bytes()), |file| file.digest));
    digests.extend(setup.walls.map(|walls| xxh3_128(walls.as_bytes())));
    digests.extend(setup.more_goals.iter().map(|goal| xxh3_128(text_of(Some(goal)).as_bytes())));
    digests.extend(setup.adjust.map(|moves| xxh3_128(format!("adjust {}", moves.span()).as_bytes())));
    digests.extend(setup.level.map(|level| xxh3_128(format!("level {level}").as_bytes())));
    digests.extend(setup.constants.iter().map(|set| xxh3_128(format!("set {}", set.span()).as_bytes())));
    let GraphChoices { is_directed, first_line, columns } = setup.graph;
    let reading = [
        u8::from(is_directed),
        first_line.map_or(0, |line| line as u8),
        columns.map_or(0, |columns| columns as u8),
    ];
    digests.extend((setup.graph != GraphChoices::default()).then(|| xxh3_128(&reading)));
    digests.into_iter().flat_map(u128::to_le_bytes).collect()
}
