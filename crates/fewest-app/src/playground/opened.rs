//! What every view shows of a puzzle, and what the editor begins from.

use std::time::Duration;

use fewest_puzzles::Aim;
use fewest_puzzles::look::Look;
use serde_json::{Value, json};

use super::context::Context;
use super::gestures;
use super::sketch::sketch;
use crate::picture::state::Purpose;
use crate::words;

/// How long to look for a state that meets a goal which is only a condition.
const TIME_FOR_EXAMPLE: Duration = Duration::from_secs(2);

pub fn open(context: &Context<'_>) -> Value {
    let about = context.puzzle.about();

    let look = context.starts_look();
    let (cols, labels): (_, Vec<_>) = match &look {
        Look::Grid { cols, cells, .. } => (*cols, cells.iter().map(|face| face.label.clone()).collect()),
        _ => (0, Vec::new()),
    };
    json!({
        "title": context.title(),
        "goal": about.goal.ok().map(|goal| context.translator.say(&goal)),
        "metric": about.metric,
        "states": context.puzzle.count().map(|count| context.translator.say(&words::count(&count))),
        "start": context.puzzle.write_state(&context.start),
        "hasOneStart": context.shuffled.is_some() || context.puzzle.search().first_starts(2).len() == 1,
        "hasWalks": context.has_walks(),
        "board": gestures::kind(&look, &[]),
        "walker": look.walker(),
        "maxDepth": context.options.max_depth,
        "hasOwnLimit": context.puzzle.within().is_some(),
        "cols": cols,
        "labels": labels,
        "drawing": context.draw(look, Purpose::Showing),
        "sketch": context.kind.and_then(|kind| sketch(context, kind)),
        "kind": context.kind,
    })
}

/// The goal in words, or drawn. A condition is shown as it is written only if no state is found that meets it.
pub fn goal(context: &Context<'_>) -> Value {
    let written = match context.puzzle.about().goal {
        Ok(written) => context.translator.say(&written),
        Err(error) => {
            return json!({ "form": "none", "words": context.translator.say(error.cause()) });
        }
    };
    let drawn = |look| context.draw(look, Purpose::Thumbnail).svg;
    match context.puzzle.aim() {
        Aim::Said(words) => json!({ "form": "said", "words": context.translator.say(&words) }),
        Aim::Drawn(looks) => {
            json!({ "form": "drawn", "svgs": looks.into_iter().map(drawn).collect::<Vec<_>>() })
        }
        Aim::Unsaid => {
            let mut options = context.options.clone();
            options.time_limit = Some(TIME_FOR_EXAMPLE);
            let Some(route) = context.puzzle.shortest(None, &options).solved() else {
                return json!({ "form": "written", "words": written });
            };
            let (example, _) = context.puzzle.search().play(&route.start, &route.moves);
            json!({ "form": "example", "svgs": [drawn(context.puzzle.look(&example))] })
        }
    }
}
