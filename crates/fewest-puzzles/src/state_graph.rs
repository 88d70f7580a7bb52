//! A small puzzle's states and moves, to draw.

use fewest::{Limit, Options};
use fewest_packed::{AnySearch, AnyState};

/// The states that can be reached, in the order that a queue meets them.
pub struct StateGraph {
    /// By number.
    pub nodes: Vec<Node>,
    /// Whether no depth limit has left states out.
    pub is_whole: bool,
}

/// A state in a [`StateGraph`].
pub struct Node {
    /// The state.
    pub state: AnyState,
    /// Its distance from the starts.
    pub depth: usize,
    /// Its distance to a goal; `None` for a dead end. Under a depth limit, only goals have one.
    pub to_goal: Option<u32>,
    /// Its moves, each with the number of its result.
    pub moves: Vec<(u32, usize)>,
}

impl StateGraph {
    /// From `starts`, or else from the puzzle's own. `None` if there are more than `most` states.
    pub fn of(
        search: &dyn AnySearch,
        starts: Option<&[AnyState]>,
        most: usize,
        options: &Options,
    ) -> Result<Option<Self>, Limit> {
        let Some(map) = search.map_up_to(starts, most, options)? else { return Ok(None) };
        let distances = match map.distances_to_goal() {
            Err(Limit::Depth) => None,
            distances => Some(distances?),
        };
        let node = |index: usize| {
            let state = AnyState::from(map.words(index));
            let to_goal = match &distances {
                Some(distances) => distances[index],
                None => search.is_goal(&state).then_some(0),
            };
            Node { state, depth: map.depth(index), to_goal, moves: map.moves(index) }
        };
        Ok(Some(Self { nodes: (0..map.states()).map(node).collect(), is_whole: distances.is_some() }))
    }
}
