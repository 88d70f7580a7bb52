//! Chooses the scenes for a subject.

use fewest::{Limit, Options};
use fewest_puzzles::AnyPuzzle;
use fewest_puzzles::text::{Message, message};

use super::heat::Heat;
use super::scene::{Scene, spaced};
use super::subject::Subject;
use super::{chart, state};
use crate::route::{Solution, path};

/// A longer solution is shown by this many of its states, evenly spaced.
const MOST_IN_STRIP: usize = 120;
const MOST_FRAMES: usize = 400;
const MOST_CHART_FRAMES: usize = 100;

/// One scene, or the frames of an animation; and the limit that cut a maze's colours short, if any.
pub fn scenes(
    subject: &Subject,
    puzzle: &AnyPuzzle,
    title: &Message,
    is_moving: bool,
    options: &Options,
) -> (Vec<Scene>, Option<Limit>) {
    let mut cut_short = None;
    let scenes = match (subject, puzzle.search().grid()) {
        (_, Some(grid)) => {
            let mut heat = Heat::new(grid, is_moving, options);
            let from_goals = matches!(subject, Subject::Census { to_goal: true, .. });
            cut_short = heat.spread(grid, from_goals, subject.last_depth(), options).err();
            let mut caption = None;
            if let Some(route) = subject.route() {
                heat.trace(path(puzzle, route));
                caption = Some(message!("picture-solved", steps = route.moves.len()));
            }
            heat.scenes(is_moving, caption)
        }
        (Subject::Census { layers, .. }, None) if is_moving && !layers.is_empty() => {
            spaced(layers.len(), MOST_CHART_FRAMES).map(|last| chart::draw(layers, last + 1)).collect()
        }
        (Subject::Census { layers, .. }, None) => vec![chart::draw(layers, layers.len())],
        (Subject::Unsolvable { start } | Subject::Stopped { start, .. }, None) => {
            let start = start.clone().unwrap_or_else(|| puzzle.search().start());
            vec![state::draw(&puzzle.look(&start))]
        }
        (Subject::Solved(solution), None) => replay(puzzle, solution, is_moving),
    };
    let remarks = subject.remarks();
    let finish = |scene: Scene| remarks.iter().fold(scene, super::scene::Scene::captioned).framed(title);
    (Scene::evened(scenes.into_iter().map(finish).collect()), cut_short)
}

fn replay(puzzle: &AnyPuzzle, solution: &Solution, is_moving: bool) -> Vec<Scene> {
    let mut shown =
        spaced(solution.step_count(), if is_moving { MOST_FRAMES } else { MOST_IN_STRIP }).peekable();
    let steps = solution.steps(puzzle).enumerate();
    let steps = steps.filter(|(index, _)| shown.next_if_eq(index).is_some());
    let panels =
        steps.map(|(_, (caption, step))| state::draw(&puzzle.look(&step)).captioned(&caption)).collect();
    if is_moving { Scene::evened(panels) } else { vec![Scene::strip(panels)] }
}
