//! What one case of a problem file comes to.

use fewest_puzzles::Route;

pub(crate) enum ExerciseAnswer {
    /// The first shortest solution if there is one, with the names of its moves if those are wanted.
    Way(Option<(Route, Vec<String>)>),
    Table {
        cols: usize,
        distances: Vec<Option<u32>>,
    },
}

impl ExerciseAnswer {
    /// The moves of the solution, or to the farthest entry of a table.
    pub(super) fn length(&self) -> Option<usize> {
        match self {
            Self::Way(way) => way.as_ref().map(|(route, _)| route.moves.len()),
            Self::Table { distances, .. } => {
                distances.iter().flatten().max().map(|&farthest| farthest as usize)
            }
        }
    }

    pub(super) fn has_impossible(&self) -> bool {
        match self {
            Self::Way(way) => way.is_none(),
            Self::Table { distances, .. } => distances.contains(&None),
        }
    }
}
