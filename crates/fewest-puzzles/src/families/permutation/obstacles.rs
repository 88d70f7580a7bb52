//! Why a start can reach no goal, where the moves' group shows that without a search.

use std::sync::OnceLock;

use fewest::Orbit;
use foldhash::HashMap;

use super::Transform;
use super::definition::{Position, Spot};
use super::ends::merge_open_pieces;
use super::goal_states::list_at_most;
use super::model::Model;
use super::stickers::Spread;
use crate::text::{Message, message};

/// Each position that meets a goal is tested in turn. If they are more than this, less of them is seen.
const MOST_TESTED: usize = 256;

pub(super) struct Obstacles {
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
    pub fn new(model: &Model) -> Self {
        let mut targets = Vec::new();
        let target = |position, view| TestedGoal { position, view, orbit: OnceLock::new() };
        if let Some(listed) = model.ends.goal_states.as_ref().filter(|listed| listed.len() <= MOST_TESTED) {
            targets.extend(listed.iter().map(|position| target(position.clone(), View::Whole)));
            return Self { targets };
        }
        for (index, goal) in model.ends.goals.iter().enumerate() {
            let room = MOST_TESTED.saturating_sub(targets.len()).max(1);
            let list = |view: View, goal: Position| {
                let start = view.of(model, &model.ends.start);
                Some((view, list_at_most(room, &model.definition, &start, &[goal])?))
            };
            let closed = View::ClosedTracks(index);
            let found =
                list(View::Merged(index), goal.clone()).or_else(|| list(closed, closed.of(model, goal)));
            let Some((view, listed)) = found else { return Self { targets: Vec::new() } };
            targets.extend(listed.into_iter().map(|position| target(position, view)));
        }
        Self { targets }
    }

    /// The reason for the first goal, if each has one.
    pub fn before_every_goal(&self, model: &Model, start: &Position) -> Option<Message> {
        let reasons: Option<Vec<_>> =
            self.targets.iter().map(|target| target.obstacle(model, start)).collect();
        reasons?.into_iter().next()
    }
}

impl View {
    fn of(self, model: &Model, position: &Position) -> Position {
        let mut seen = position.clone();
        match self {
            Self::Whole => {}
            Self::Merged(goal) => {
                merge_open_pieces(&model.definition, &mut seen, &model.ends.goals[goal..=goal]);
            }
            Self::ClosedTracks(goal) => {
                let goal = &model.ends.goals[goal];
                let is_open = |&slot: &usize| goal[slot].is_label_open || goal[slot].is_twist_open;
                for &slot in model.tracks.iter().filter(|track| track.iter().any(is_open)).flatten() {
                    seen[slot] = Spot::new(0, 1);
                }
            }
        }
        seen
    }
}

impl TestedGoal {
    fn obstacle(&self, model: &Model, start: &Position) -> Option<Message> {
        let start = &self.view.of(model, start);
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
