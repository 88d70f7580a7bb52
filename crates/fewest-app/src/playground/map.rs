//! All the states and the moves between them; or if they are too many, their chart.

use fewest::Options;
use fewest_puzzles::{AnyState, StateGraph};
use serde_json::{Value, json};

use super::context::Context;
use super::ending::SearchEnding;
use crate::picture::{chart, svg};

const MOST_STATES: usize = 60_000;

/// `standing` is looked for among the states. A chart is drawn in `width`.
pub fn map(context: &Context<'_>, standing: &AnyState, width: f32) -> Value {
    let puzzle = context.puzzle;
    let most = context.fitting(MOST_STATES);
    // There may be two searches.
    let mut options = context.options.clone();
    options.time_limit = options.time_limit.map(|limit| limit / 2);

    let starts = context.shuffled.map(std::slice::from_ref);
    let Ok(Some(StateGraph { nodes, is_whole })) = StateGraph::of(puzzle.search(), starts, most, &options)
    else {
        let (layers, ending) = census(context, &options);
        let chart = chart::draw_within(&layers, layers.len(), width).translated(&context.translator);
        return json!({ "chart": svg::write(&chart), "ending": ending, "most": most });
    };
    let key = puzzle.search().key(standing);
    json!({
        "states": nodes.iter().map(|node| puzzle.write_state(&node.state)).collect::<Vec<_>>(),
        "depths": nodes.iter().map(|node| node.depth).collect::<Vec<_>>(),
        "toGoal": nodes.iter().map(|node| node.to_goal.map_or(-1, i64::from)).collect::<Vec<_>>(),
        "moves": nodes.iter().map(|node| node.moves.iter().map(|&(_, to)| to).collect::<Vec<_>>()).collect::<Vec<_>>(),
        "isWhole": is_whole,
        "standing": nodes.iter().position(|node| puzzle.search().key(&node.state) == key).unwrap_or(0),
    })
}

fn census(context: &Context<'_>, options: &Options) -> (Vec<u64>, SearchEnding) {
    let search = context.puzzle.fastest_from(context.shuffled);
    let mut layers = search.layers(context.shuffled.map(std::slice::from_ref), options);
    let mut sizes = Vec::new();
    let ending = loop {
        match layers.advance() {
            Ok(Some(size)) => sizes.push(size),
            Ok(None) => break SearchEnding::Explored { depth: sizes.len().saturating_sub(1) },
            Err(limit) => break SearchEnding::stopped(context, &limit, None),
        }
    };
    (sizes, ending)
}
