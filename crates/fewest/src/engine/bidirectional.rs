//! Finds a goal with hash tables: from both ends where the puzzle allows, else from the start.

use std::sync::Arc;

use super::bfs::layers::{Expansion, Hashed, NARROW, Purpose};
use super::goal_search::{Advance, Found, GoalSearch, Stepped, Want, Way};
use crate::puzzle::definition::{Puzzle, Undo};
use crate::runtime::budget::{Budget, Lease, Pacer};
use crate::runtime::limit::Limit;
use crate::runtime::progress::Engine;

/// The units of work for a successor in a batch, and for one that waits for both ends' tables alone.
const WORK_IN_BATCH: u64 = 2;
const WORK_ALONE: u64 = 6;
/// From this width, the start's end is likely to touch the goal's early in a layer.
const WIDE: usize = 4096;

/// So many states of the last layer are asked at once whether they arrive.
const TESTED_TOGETHER: usize = 64;

/// The goal's end of the search. It outlives one start, so that many starts share it.
pub(crate) struct GoalEnd<'a, P: Puzzle> {
    /// `None` if the search runs only from the start.
    goals: Option<Vec<P::State>>,
    /// Shared with the answers that still need it, and then it does not grow.
    layers: Option<Arc<Hashed<'a, P>>>,
}

impl<P: Puzzle> GoalEnd<'_, P> {
    pub fn new(puzzle: &P) -> Self {
        let goals = if puzzle.undo() == Undo::Unknown { None } else { puzzle.goals() };
        Self { goals, layers: None }
    }

    pub fn engine(&self) -> Engine {
        if self.goals.is_some() { Engine::BothEnds } else { Engine::Hashed }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Start,
    Goal,
}

/// Where the two ends touch: a state of the start's end, and its distance from either.
#[derive(Clone, Copy)]
struct Contact {
    index: usize,
    from_start: usize,
    to_goal: usize,
}

pub(crate) struct Bidirectional<'m, 'a, P: Puzzle> {
    puzzle: &'a P,
    starts: &'m [P::State],
    want: Want,
    /// The searches that will use the goal's end, this one included.
    sharers: usize,
    budget: &'m Arc<Budget>,
    goal_end: &'m mut GoalEnd<'a, P>,
    start_end: Option<Hashed<'a, P>>,
    /// The end whose layer is partly expanded.
    unfinished: Option<Side>,
    /// Whether the ends have touched in that layer, and the start's end has less to expand than the rest of it.
    is_cheaper_from_start: bool,
    contact: Option<Contact>,
    work: u64,
}

impl<'m, 'a, P: Puzzle> Bidirectional<'m, 'a, P> {
    pub fn new(
        puzzle: &'a P,
        starts: &'m [P::State],
        want: Want,
        sharers: usize,
        goal_end: &'m mut GoalEnd<'a, P>,
        budget: &'m Arc<Budget>,
    ) -> Self {
        Self {
            puzzle,
            starts,
            want,
            sharers,
            budget,
            goal_end,
            start_end: None,
            unfinished: None,
            is_cheaper_from_start: false,
            contact: None,
            work: 0,
        }
    }

    #[inline(never)]
    fn begin(&mut self) -> Result<(), Limit> {
        if self.goal_end.layers.is_none()
            && let Some(goals) = &self.goal_end.goals
        {
            let layers = Hashed::new(self.puzzle, goals, Purpose::Distances, self.budget)?;
            self.goal_end.layers = Some(Arc::new(layers));
        }
        self.start_end = Some(Hashed::new(self.puzzle, self.starts, Purpose::Solving, self.budget)?);
        self.contact = self.nearest_in_frontier();
        Ok(())
    }

    /// A layer at the goal's end is paid once, and one at the start's end by each of the sharers.
    /// But the latter ends at the first contact, which comes early once the frontiers are wide.
    #[inline]
    fn cheaper_side(&self) -> Side {
        let (Some(start_end), Some(goal_end)) = (&self.start_end, &self.goal_end.layers) else {
            return Side::Start;
        };
        let near = start_end.frontier().len();
        let far = goal_end.frontier().len();
        let mut until_contact = near;
        if self.sharers > 1
            && (WIDE..=far).contains(&near)
            && let Some(size) = self.puzzle.size()
        {
            until_contact = near.min((size / far as f64) as usize);
        }
        let may_grow = Arc::strong_count(goal_end) == 1;
        if may_grow && far < until_contact.saturating_mul(self.sharers) { Side::Goal } else { Side::Start }
    }

    /// Returns the size of the new layer, or `None` if the allowance ended first.
    fn grow_goal_end(&mut self, allowance: u64) -> Result<Option<usize>, Limit> {
        let layers = self.goal_end.layers.as_mut().and_then(Arc::get_mut).expect("it was free to grow");
        let before = layers.successors;
        let work_each = work_per_successor(layers);
        let successors = allowance / WORK_IN_BATCH + 1;
        let start_end = self.start_end.as_ref().expect("it has begun");
        let first_touching = |states: &[P::State]| start_end.first_known(states);
        let may_end_early = P::HAS_SLOW_MOVES && self.want != Want::Every;
        let expansion = layers.expand(may_end_early.then_some(&first_touching), successors)?;
        self.work += (layers.successors - before) * work_each;
        if let Expansion::Hit(index) = expansion {
            // The first solution leaves the start's frontier at the state that is touched, or before it.
            let touched = start_end.index_of(&layers.states()[index]).expect("it is known");
            let before_it = touched.checked_sub(start_end.frontier().start);
            self.is_cheaper_from_start = before_it.is_some_and(|states| states < layers.unexpanded());
        }
        if expansion != Expansion::Finished {
            return Ok(None);
        }
        let size = layers.close_layer()?;
        self.contact = self.nearest_in_frontier();
        Ok(Some(size))
    }

    /// Returns the size of the new layer, or `None` if the allowance ended first.
    #[inline]
    fn grow_start_end(&mut self, allowance: u64) -> Result<Option<usize>, Limit> {
        let puzzle = self.puzzle;
        let layers = self.start_end.as_mut().expect("it has begun");
        let goal_end = self.goal_end.layers.as_deref();
        let before = layers.successors;
        let work_each = work_per_successor(layers);
        let successors = allowance / WORK_IN_BATCH + 1;
        let first_target = |states: &[P::State]| match goal_end {
            Some(goal_end) => goal_end.first_known(states),
            None if puzzle.prefers_batches() => puzzle.first_goal(states),
            None => states.iter().position(|state| puzzle.is_goal(state)),
        };
        let expansion = layers.expand(Some(&first_target), successors)?;
        self.work += (layers.successors - before) * work_each;
        match expansion {
            Expansion::Paused => return Ok(None),
            Expansion::Finished => {}
            Expansion::Hit(index) => {
                let to_goal = goal_end.map_or(0, Hashed::depth);
                self.contact = Some(Contact { index, from_start: layers.depth() + 1, to_goal });
                if self.want == Want::Every {
                    layers.expand(None, u64::MAX)?;
                }
            }
        }
        layers.close_layer().map(Some)
    }

    /// Queue order is move order, so the earliest of the nearest states is on the first solution.
    fn nearest_in_frontier(&self) -> Option<Contact> {
        let layers = self.start_end.as_ref()?;
        let touching = layers.frontier().filter_map(|index| {
            let to_goal = distance(self.puzzle, self.goal_end.layers.as_deref(), &layers.states()[index])?;
            Some(Contact { index, from_start: layers.depth(), to_goal })
        });
        touching.min_by_key(|contact| contact.to_goal)
    }

    #[inline(never)]
    fn conclude(&mut self, contact: Contact) -> Result<Found<'a, P::State>, Limit> {
        let Contact { index, from_start, to_goal } = contact;
        let start_end = self.start_end.take().expect("it has begun");
        let puzzle = self.puzzle;
        let goal_end = self.goal_end.layers.clone();
        let length = from_start + to_goal;
        let is_near = move |state: &P::State, steps: usize| {
            distance(puzzle, goal_end.as_deref(), state) == Some(length - steps)
        };
        let way = match self.want {
            Want::Length => Way::Unknown,
            Want::First => Way::Begun { trail: start_end.trail(index), leads_on: Box::new(is_near) },
            Want::Every => {
                let mut lease = Lease::new(self.budget);
                let is_one_ended = self.goal_end.layers.is_none();
                let first_arrival = |states: &[P::State]| {
                    if is_one_ended && puzzle.prefers_batches() {
                        return puzzle.first_goal(states);
                    }
                    states.iter().position(|state| is_near(state, from_start))
                };
                let useful = useful_states(&start_end, first_arrival, &mut lease)?;
                let starts = start_end.layer(0).filter(|&index| useful[index]);
                let starts = starts.map(|index| start_end.states()[index].clone()).collect();
                let leads_on = move |state: &P::State, steps: usize| {
                    let _held = &lease;
                    if steps >= from_start {
                        return is_near(state, steps);
                    }
                    start_end
                        .index_of(state)
                        .is_some_and(|at| useful[at] && start_end.layer(steps).contains(&at))
                };
                Way::Guided { starts, leads_on: Box::new(leads_on) }
            }
        };
        Ok(Found { length: length as u64, engine: self.goal_end.engine(), way })
    }
}

impl<'a, P: Puzzle, H> GoalSearch<'a, P::State, H> for Bidirectional<'_, 'a, P> {
    fn engine(&self) -> Engine {
        self.goal_end.engine()
    }

    #[inline]
    fn proved(&self) -> u64 {
        let length = match (self.contact, &self.start_end) {
            (Some(contact), _) => contact.from_start + contact.to_goal,
            (None, Some(start_end)) => {
                start_end.depth() + self.goal_end.layers.as_deref().map_or(0, Hashed::depth) + 1
            }
            (None, None) => 0,
        };
        length as u64
    }

    fn visited(&self) -> u64 {
        let ends = self.start_end.iter().chain(self.goal_end.layers.as_deref());
        ends.map(|end| end.states().len() as u64).sum()
    }

    fn work(&self) -> u64 {
        self.work
    }

    #[inline(always)]
    #[allow(clippy::inline_always, reason = "a small search has a step for every few states")]
    fn step(&mut self, _: &H, allowance: u64) -> Stepped<'a, P::State> {
        if let Some(contact) = self.contact {
            return Ok(Advance::Done(Some(self.conclude(contact)?)));
        }
        if self.start_end.is_none() {
            self.begin()?;
            return Ok(Advance::Layer);
        }
        let growing = self.unfinished.take().unwrap_or_else(|| self.cheaper_side());
        let size = match growing {
            Side::Start => self.grow_start_end(allowance)?,
            Side::Goal => self.grow_goal_end(allowance)?,
        };
        Ok(match size {
            None => {
                self.unfinished = Some(if self.is_cheaper_from_start { Side::Start } else { growing });
                Advance::Partway
            }
            Some(0) => Advance::Done(None),
            Some(_) if self.contact.is_some() => Advance::Partway,
            Some(_) => Advance::Layer,
        })
    }

    fn reset(&mut self) {
        self.goal_end.layers = None;
        self.start_end = None;
        self.unfinished = None;
        self.is_cheaper_from_start = false;
        self.contact = None;
    }
}

#[inline]
fn work_per_successor<P: Puzzle>(layers: &Hashed<'_, P>) -> u64 {
    if layers.frontier().len() < NARROW { WORK_ALONE } else { WORK_IN_BATCH }
}

fn distance<P: Puzzle>(puzzle: &P, goal_end: Option<&Hashed<'_, P>>, state: &P::State) -> Option<usize> {
    match goal_end {
        Some(goal_end) => goal_end.index_of(state).map(|index| goal_end.depth_at(index)),
        None => puzzle.is_goal(state).then_some(0),
    }
}

/// Which states lie on a shortest way to a frontier state that arrives.
fn useful_states<P: Puzzle>(
    layers: &Hashed<'_, P>,
    first_arrival: impl Fn(&[P::State]) -> Option<usize>,
    lease: &mut Lease,
) -> Result<Vec<bool>, Limit> {
    let states = layers.states();
    let mut useful = lease.zeroed(states.len())?;
    let mut unseen = layers.frontier();
    let mut pacer = Pacer::default();
    while !unseen.is_empty() {
        let batch = &states[unseen.start..unseen.end.min(unseen.start + TESTED_TOGETHER)];
        let first = first_arrival(batch);
        let seen = first.map_or(batch.len(), |first| first + 1);
        useful[unseen.start + seen - 1] = first.is_some();
        unseen.start += seen;
        pacer.count(batch.len(), &lease.budget)?;
    }
    for depth in (0..layers.depth()).rev() {
        let next_layer = layers.layer(depth + 1);
        layers.each_move(layers.layer(depth), &mut |source, result| {
            useful[source] |= result.is_some_and(|at| next_layer.contains(&at) && useful[at]);
        })?;
    }
    Ok(useful)
}
