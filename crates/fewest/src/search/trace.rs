//! A search for a goal, state by state.

use std::sync::Arc;

use super::drive::Task;
use super::outcome::{Outcome, Solution};
use super::solutions::first;
use super::solver::{Solo, conclude};
use crate::engine::bounds::Bounds;
use crate::engine::hashed::layers::{Hashed, Purpose};
use crate::engine::meet::{GoalEnd, Meeting, Side};
use crate::engine::seeker::{Found, Seeker, Sought, Want};
use crate::puzzle::definition::Puzzle;
use crate::runtime::budget::{Budget, Lease};
use crate::runtime::limit::Limit;
use crate::runtime::progress::Progress;
use crate::runtime::weight::heap_bytes;

/// A search state by state, for showing how it went.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Trace<S, M> {
    /// The states in the order that they were reached.
    pub visits: Vec<Visit<S>>,
    /// How it ended. A search that outgrows the trace ends in [`Limit::States`].
    pub outcome: Outcome<Solution<S, M>>,
}

/// The reaching of one state.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Visit<S> {
    /// The state.
    pub state: S,
    /// Whether the goal's end of the search reached it.
    pub is_backward: bool,
    /// Its distance from that end.
    pub depth: usize,
    /// The visit that was being expanded; `None` for a start or a goal.
    pub parent: Option<usize>,
}

impl<S> Visit<S> {
    /// Converts the state.
    pub fn map<T>(self, convert: impl FnOnce(S) -> T) -> Visit<T> {
        let Self { state, is_backward, depth, parent } = self;
        Visit { state: convert(state), is_backward, depth, parent }
    }
}

/// The search from the start or from both ends, which copies out each layer that it makes.
struct Tracing<'m, 'a, P: Puzzle> {
    solo: Solo<'m, 'a, Meeting<'m, 'a, P>, P::State>,
    most: usize,
    visits: Vec<Visit<P::State>>,
    /// For each end, the visit of each of its states so far.
    places: [Vec<usize>; 2],
    lease: Lease,
}

impl<P: Puzzle> Tracing<'_, '_, P> {
    /// Copies the states of `side` that are new.
    fn copy(&mut self, side: Side) -> Result<(), Limit> {
        let meeting = &*self.solo.seeker;
        let layers: Option<&Hashed<'_, P>> = match side {
            Side::Start => meeting.start_end.as_ref(),
            Side::Goal => meeting.goal_end.layers.as_deref(),
        };
        let Some(layers) = layers else { return Ok(()) };
        let places = &mut self.places[side as usize];
        // A batch may have run on past the state that ended the search.
        let end = match meeting.contact {
            Some(contact) if side == Side::Start && layers.depth() > 0 => contact.index + 1,
            _ => layers.frontier().end,
        };
        for index in places.len()..end {
            let state = layers.states()[index].clone();
            let parent = layers.parent(index).map(|parent| places[parent]);
            self.lease.grow(heap_bytes(&state) as u64)?;
            self.lease.push(places, self.visits.len())?;
            let visit = Visit { state, is_backward: side == Side::Goal, depth: layers.depth(), parent };
            self.lease.push(&mut self.visits, visit)?;
        }
        Ok(())
    }
}

impl<'a, P: Puzzle> Task for Tracing<'_, 'a, P> {
    type End = Option<Found<'a, P::State>>;

    fn next_depth(&self) -> u64 {
        self.solo.next_depth()
    }

    fn step(&mut self) -> Sought<'a, P::State> {
        if self.solo.seeker.contact.is_none() && self.solo.seeker.visited() > self.most as u64 {
            return Err(Limit::States { most: self.most as u64 });
        }
        let advance = self.solo.step()?;
        self.copy(Side::Start)?;
        self.copy(Side::Goal)?;
        Ok(advance)
    }

    fn progress(&self) -> Progress {
        self.solo.progress()
    }
}

pub(super) fn trace<P: Puzzle>(
    puzzle: &P,
    starts: &[P::State],
    both_ends: bool,
    most: usize,
    budget: &Arc<Budget>,
) -> Result<Trace<P::State, P::Move>, Limit> {
    let mut goal_end = if both_ends { GoalEnd::new(puzzle, Purpose::PathsBack) } else { GoalEnd::none() };
    let mut meeting = Meeting::new(puzzle, starts, Want::First, 1, &mut goal_end, budget);
    let bounds = Bounds::new();
    let solo = Solo::new(&mut meeting, &bounds);
    let mut tracing =
        Tracing { solo, most, visits: Vec::new(), places: Default::default(), lease: Lease::new(budget) };
    match conclude(&mut tracing, budget) {
        Outcome::Limit { limit, .. } if !matches!(limit, Limit::Depth | Limit::States { .. }) => Err(limit),
        outcome => Ok(Trace {
            visits: tracing.visits,
            outcome: outcome.and_then(|found| first(puzzle, found, budget)),
        }),
    }
}
