//! What moves and metrics are called, where one has several names.

use foldhash::{HashMap, HashSet};

use super::algorithm;
use super::definition::{Definition, Metric, Role};
use super::transform::Transform;
use crate::text::Span;

/// What cubers call the turns of a middle layer, each with a face that lies beside that.
const MIDDLE_LAYERS: [(&str, &str); 3] = [("M", "R"), ("E", "U"), ("S", "F")];

/// The names of the moves in a start, if it is a sequence of them.
pub(super) fn names_in(definition: &Definition, start: Span<'_>) -> Vec<String> {
    let mut names = Vec::new();
    let mut seen = HashSet::default();
    let terms = algorithm::parse(start, definition, 0).unwrap_or_default();
    // A sequence that is too long to write out has shown its names by then.
    let _ = algorithm::for_each_turn(&terms, &mut |_, name, _| {
        if seen.insert(name.to_owned()) {
            names.push(name.to_owned());
        }
        Ok(())
    });
    names
}

/// Gives each of the `moves` that is one of the `preferred` too the first such name.
pub(super) fn rename(moves: &mut [(String, Transform)], preferred: &[(String, Transform)]) {
    let names: HashMap<_, _> = preferred.iter().rev().map(|(name, transform)| (transform, name)).collect();
    for (name, transform) in moves {
        if let Some(&preferred) = names.get(transform) {
            name.clone_from(preferred);
        }
    }
}

/// Which layers of a twisty puzzle a move turns.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Layers {
    /// Or it is no such puzzle.
    Face,
    /// A face, with some of the layers behind it.
    Wide,
    /// Some that are behind a face, without that.
    Slice,
}

impl Layers {
    /// Of a move that has this name: `M`, `2R`, `Rw` and `r` are told by the face that they are named after.
    pub fn of(definition: &Definition, name: &str) -> Self {
        let middle = MIDDLE_LAYERS.iter().find(|(middle, _)| *middle == name).map(|(_, face)| *face);
        let stem = name.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
        let face = middle.unwrap_or(stem.strip_suffix('w').unwrap_or(stem)).to_ascii_uppercase();
        let moves =
            [name, &face].map(|name| definition.named.get(name).filter(|named| named.role != Role::Rotation));
        let [Some(own), Some(face)] = moves.map(|named| Some(&named?.transform)) else { return Self::Face };
        let is_in_step =
            |slot: usize| (own.sources[slot], own.twists[slot]) == (face.sources[slot], face.twists[slot]);
        if own == face {
            Self::Face
        } else if face.disturbed().all(is_in_step) {
            Self::Wide
        } else if face.disturbed().all(|slot| !own.changes(slot)) && !is_tip(own) {
            Self::Slice
        } else {
            Self::Face
        }
    }

    /// The metric's name, where moves turn these layers at most.
    pub fn metric_name(self, metric: Metric) -> &'static str {
        match (metric, self) {
            (Metric::Listed, _) => "listed",
            (Metric::Half, Self::Face) => "htm",
            (Metric::Half, Self::Wide) => "obtm",
            (Metric::Half, Self::Slice) => "stm",
            (Metric::Quarter, Self::Face) => "qtm",
            (Metric::Quarter, Self::Wide) => "obqtm",
            (Metric::Quarter, Self::Slice) => "sqtm",
        }
    }
}

/// On the Pyraminx, a small letter twists a tip where it is.
fn is_tip(own: &Transform) -> bool {
    own.disturbed().all(|slot| own.sources[slot] as usize == slot)
}
