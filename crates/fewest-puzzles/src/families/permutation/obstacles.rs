//! Why a start can reach no goal, where the moves' group shows that without a search.

use std::sync::OnceLock;

use fewest::Orbit;
use foldhash::HashMap;

use super::Transform;
use super::definition::{Position, Spot};
use super::goal::Goal;
use super::goal_states::list_at_most;
use super::model::Model;
use super::stickers::Spread;
use crate::text::{Message, message};

/// Each position that meets a goal is tested in turn. If they are more than this, less of them is seen.
const MOST_TESTED: usize = 256;

pub(super) struct Obstacles {
    goals: Vec<Goal>,
    /// Empty if the goals are too many to test.
    targets: Vec<TestedGoal>,
}

/// A position that meets a goal.
struct TestedGoal {
    position: Position,
    view: View,
    orbit: OnceLock<Option<(Spread, Orbit)>>,
}

/// What is seen of a position. A start that cannot reach the goal in one view cannot reach it at all.
#[derive(Clone, Copy, PartialEq, Eq)]
enum View {
    Whole,
    /// The pieces are alike that the goal with this index does not tell apart.
    Merged(usize),
    /// So are all those that can travel to a slot that it leaves open.
    ClosedTracks(usize),
}

impl Obstacles {
    /// For some `goals`, and the positions that meet them if those are `listed`.
    pub fn new(model: &Model, goals: &[Goal], listed: Option<&[Position]>) -> Self {
        Self { goals: goals.to_vec(), targets: targets(model, goals, listed).unwrap_or_default() }
    }

    pub fn tests_any_goal(&self) -> bool {
        !self.targets.is_empty()
    }

    /// The reason for the first goal, if each has one.
    pub fn before_every_goal(&self, model: &Model, start: &Position) -> Option<Message> {
        let obstacle =
            |target: &TestedGoal| target.obstacle(model, &target.view.of(model, &self.goals, start));
        let reasons: Option<Vec<_>> = self.targets.iter().map(obstacle).collect();
        reasons?.into_iter().next()
    }
}

fn targets(model: &Model, goals: &[Goal], listed: Option<&[Position]>) -> Option<Vec<TestedGoal>> {
    let target = |position, view| TestedGoal { position, view, orbit: OnceLock::new() };
    if let Some(listed) = listed.filter(|listed| listed.len() <= MOST_TESTED) {
        return Some(listed.iter().map(|position| target(position.clone(), View::Whole)).collect());
    }
    let mut targets = Vec::new();
    for (index, goal) in goals.iter().enumerate() {
        let room = MOST_TESTED.saturating_sub(targets.len()).max(1);
        let list = |view: View, spots: Position| {
            let start = view.of(model, goals, &model.ends.start);
            Some((view, list_at_most(room, &model.definition, &start, &[Goal::plain(spots)])?))
        };
        let closed = || list(View::ClosedTracks(index), without_open_tracks(model, goal, goal.spots.clone()));
        let (view, listed) = list(View::Merged(index), goal.spots.clone()).or_else(closed)?;
        targets.extend(listed.into_iter().map(|position| target(position, view)));
    }
    Some(targets)
}

impl View {
    fn of(self, model: &Model, goals: &[Goal], position: &Position) -> Position {
        match self {
            Self::Whole => position.clone(),
            Self::Merged(goal) => goals[goal].view(&model.definition, position),
            Self::ClosedTracks(goal) => without_open_tracks(
                model,
                &goals[goal],
                goals[goal].through_mask(&model.definition, position),
            ),
        }
    }
}

fn without_open_tracks(model: &Model, goal: &Goal, mut position: Position) -> Position {
    let is_open = |&slot: &usize| goal.spots[slot].is_label_open || goal.spots[slot].is_twist_open;
    for &slot in model.tracks.iter().filter(|track| track.iter().any(is_open)).flatten() {
        position[slot] = Spot::new(0, 1);
    }
    position
}

impl TestedGoal {
    /// `start` is as its view sees it.
    fn obstacle(&self, model: &Model, start: &Position) -> Option<Message> {
        let goal = &self.position;

        // 1. The laws that have names. On a track of distinct pieces, only one change leads to the goal.
        let mut needed = Transform::identity(start.len());
        for track in &model.tracks {
            let kinds = Model::kinds_on(track, start);
            if kinds != Model::kinds_on(track, goal) {
                return Some(message!("unsolvable-slot"));
            }
            if kinds.len() < track.len() {
                continue;
            }
            let places: HashMap<_, _> = track.iter().map(|&slot| (start[slot].kind, slot)).collect();
            for &slot in track {
                let (from, modulus) = (places[&goal[slot].kind], goal[slot].kind.modulus as u16);
                needed.sources[slot] = from as u16;
                needed.twists[slot] =
                    ((goal[slot].twist as u16 + modulus - start[from].twist as u16) % modulus) as u8;
            }
            if needed.is_odd_on(track) && !model.has_odd_move(track) {
                return Some(message!("unsolvable-parity"));
            }
        }

        // 2. Any other. A puzzle whose states have a formula has none.
        if model.known_states().is_some() {
            return None;
        }
        let is_inside = if model.is_faithful() && self.view == View::Whole {
            model.group()?.contains(&needed.on_stickers(&model.definition.moduli))
        } else {
            let (spread, orbit) = self.orbit.get_or_init(|| self.find_orbit(model)).as_ref()?;
            orbit.contains(&spread.colours(start))?
        };
        (!is_inside).then_some(message!("unsolvable-outside-group"))
    }

    fn find_orbit(&self, model: &Model) -> Option<(Spread, Orbit)> {
        let spread = Spread::new(model, &self.position)?;
        let orbit = spread.orbit(model, &self.position);
        Some((spread, orbit))
    }
}
