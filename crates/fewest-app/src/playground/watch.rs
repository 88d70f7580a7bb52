//! A search, state by state.

use fewest_puzzles::look::Paint;
use fewest_puzzles::text::message;
use foldhash::{HashMap, HashSet};
use serde_json::{Value, json};

use super::context::Context;
use super::ending::SearchEnding;
use super::textbook::{End, Textbook, Visit};

const MOST_STATES: usize = 200_000;
/// A board with more parts than this is not searched for its one piece.
const MOST_PARTS: usize = 1000;

/// Null if both ends are asked for, and the puzzle has just one.
pub fn watch(context: &Context<'_>, both_ends: bool) -> Value {
    let most = context.fitting(MOST_STATES);
    let may_go_back = both_ends && context.has_goal && context.options.max_depth.is_none();
    let goals = may_go_back
        .then(|| context.puzzle.search().goals_to_leave())
        .flatten()
        .filter(|goals| goals.len() < most / 2);
    let goals = goals.unwrap_or_default();
    if both_ends && goals.is_empty() {
        return Value::Null;
    }
    let mut search = Textbook::new(context.puzzle, context.shuffled, most);
    let end = search.run(goals, &context.options);
    let Textbook { visits, expansions, .. } = &search;

    let mut labels = Vec::new();
    let mut numbers = HashMap::default();
    let mut label_number = |id: Option<u32>| {
        *numbers.entry(id).or_insert_with(|| {
            labels.push(id.map(|id| context.move_label(id)));
            labels.len() - 1
        })
    };
    let tries = || expansions.iter().flat_map(|expansion| &expansion.tries);
    let moves: Vec<_> = tries().map(|&(id, _)| label_number(id)).collect();
    json!({
        "states": visits.iter().map(|visit| context.puzzle.write_state(&visit.state)).collect::<Vec<_>>(),
        "parents": visits.iter().map(|visit| visit.parent.map_or(-1, |parent| parent as i64)).collect::<Vec<_>>(),
        "depths": visits.iter().map(|visit| visit.depth).collect::<Vec<_>>(),
        "sides": visits.iter().map(|visit| visit.side).collect::<Vec<_>>(),
        "places": places(context, visits),
        "taken": expansions.iter().map(|expansion| expansion.visit).collect::<Vec<_>>(),
        "tryCounts": expansions.iter().map(|expansion| expansion.tries.len()).collect::<Vec<_>>(),
        "results": tries().map(|&(_, visit)| visit).collect::<Vec<_>>(),
        "moves": moves,
        "labels": labels,
        "meeting": if let End::Met(visits) = end { Some(visits) } else { None },
        "ending": ending(context, &search, &end),
    })
}

fn ending(context: &Context<'_>, search: &Textbook<'_>, end: &End) -> SearchEnding {
    let solved = |(start, moves): (_, Vec<u32>)| SearchEnding::solved(context, &start, &moves);
    match end {
        End::Found(goal) => solved(search.solution(*goal, None)),
        End::Met([near, far]) => solved(search.solution(*near, Some(*far))),
        End::Exhausted if context.has_goal => {
            SearchEnding::unsolvable(context, &message!("proof-empty-queue"))
        }
        End::Exhausted => {
            SearchEnding::Explored { depth: search.visits.last().map_or(0, |visit| visit.depth) }
        }
        End::Stopped(limit) => SearchEnding::stopped(context, limit, None),
    }
}

/// Each state's cell or node, if that is all there is to a state. One board can then show the whole search.
fn places(context: &Context<'_>, visits: &[Visit]) -> Option<Vec<usize>> {
    if let Some(grid) = context.puzzle.search().grid() {
        let cells = visits.iter().map(|visit| context.puzzle.search().cell(&visit.state));
        return cells
            .map(|cell| cell.map(|cell| (cell.row * grid.open.cols() + cell.col) as usize))
            .collect();
    }
    let states = context.puzzle.count()?.approximate();
    let place = |visit: &Visit| {
        let look = context.puzzle.look(&visit.state);
        let paints = look.paints();
        let place = look.walker().or_else(|| only_piece(&paints));
        place.filter(|_| paints.len() <= MOST_PARTS && states <= paints.len() as f64)
    };
    let places: Vec<_> = visits.iter().map(place).collect::<Option<_>>()?;
    (places.iter().collect::<HashSet<_>>().len() == places.len()).then_some(places)
}

fn only_piece(paints: &[Paint]) -> Option<usize> {
    let mut pieces = (0..paints.len()).filter(|&part| matches!(paints[part], Paint::Tile(_)));
    pieces.next().filter(|_| pieces.next().is_none())
}
