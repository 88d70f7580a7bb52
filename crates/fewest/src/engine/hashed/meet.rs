//! Finds a goal with hash tables: from both ends where the puzzle allows, else from the start.

use std::rc::Rc;
use std::sync::Arc;

use super::{Hashed, Purpose};
use crate::runtime::budget::{Budget, Lease};
use crate::search::builder::first;
use crate::search::solutions::{Found, Route, Want};
use crate::{Engine, Limit, Outcome, Proof, Puzzle, Trace, Undo, Visit};

/// The goal's end of the search. It outlives one start, so that many starts share it.
pub(crate) struct Meeting<'a, P: Puzzle> {
    puzzle: &'a P,
    budget: Arc<Budget>,
    goals: Option<Vec<P::State>>,
    backward: Option<Rc<Hashed<'a, P>>>,
    /// When tracing: for each layer after the two first, whether the goal's end made it.
    turns: Option<Vec<bool>>,
    /// No solution from the current starts is shorter.
    pub lower_bound: u64,
}

/// Where the two ends touch: a state of the forward end, and its distance from either.
struct Contact {
    index: usize,
    from_start: usize,
    to_goal: usize,
}

enum Ending {
    Touched(Contact),
    Exhausted,
    GaveUp,
}

impl<'a, P: Puzzle> Meeting<'a, P> {
    pub fn new(puzzle: &'a P, budget: &Arc<Budget>) -> Self {
        let goals = if puzzle.undo() == Undo::Unknown { None } else { puzzle.goals() };
        Self { puzzle, budget: Arc::clone(budget), goals, backward: None, turns: None, lower_bound: 0 }
    }

    /// Searches from `starts`, with `sharers` searches still to use the goal's end (this one
    /// included). Gives up, with `None`, when the start's end outgrows `patience` states.
    pub fn search(
        &mut self,
        starts: Vec<P::State>,
        want: Want,
        sharers: usize,
        patience: usize,
    ) -> Option<Outcome<Found<'a, P::State>>> {
        self.lower_bound = 0;
        let attempt =
            Hashed::new(self.puzzle, starts, Purpose::Paths, &self.budget).and_then(|mut forward| {
                Ok(match self.approach(&mut forward, want, sharers, patience)? {
                    Ending::Touched(contact) => {
                        Some(Outcome::Solved(self.conclude(forward, &contact, want)?))
                    }
                    Ending::Exhausted => Some(Outcome::Unsolvable(Proof::Exhausted)),
                    Ending::GaveUp => None,
                })
            });
        attempt.unwrap_or_else(|limit| {
            if limit != Limit::Depth {
                // It may have stopped half way through a step.
                self.backward = None;
            }
            Some(Outcome::Limit { limit, lower_bound: self.lower_bound })
        })
    }

    pub fn trace(
        mut self,
        starts: Vec<P::State>,
        both_ends: bool,
        most: usize,
    ) -> Result<Trace<P::State, P::Move>, Limit> {
        self.goals.take_if(|_| !both_ends);
        self.turns = Some(Vec::new());
        let mut forward = Hashed::new(self.puzzle, starts, Purpose::Paths, &self.budget)?;
        let ending = self.approach(&mut forward, Want::First, 1, most);
        let mut visits = self.visits(&forward);
        let lower_bound = self.lower_bound;
        let outcome = match ending {
            Ok(Ending::Touched(contact)) => {
                // A batch may have run on past the state that ended the search.
                if self.turns.as_ref().and_then(|turns| turns.last()) == Some(&false) {
                    visits.truncate(visits.len() - (forward.reached.states.len() - 1 - contact.index));
                }
                first(self.puzzle, self.conclude(forward, &contact, Want::First)?, &self.budget)
            }
            Ok(Ending::Exhausted) => Outcome::Unsolvable(Proof::Exhausted),
            Ok(Ending::GaveUp) => Outcome::Limit { limit: self.budget.out_of_memory(0), lower_bound },
            Err(Limit::Depth) => Outcome::Limit { limit: Limit::Depth, lower_bound },
            Err(limit) => return Err(limit),
        };
        Ok(Trace { visits, outcome })
    }

    /// The layers of the two ends, in the order that they were made.
    fn visits(&self, forward: &Hashed<'a, P>) -> Vec<Visit<P::State>> {
        let (mut visits, mut places, mut depths) = (Vec::new(), [Vec::new(), Vec::new()], 0..);
        let mut back_depths = depths.clone();
        for &is_backward in [false, true].iter().chain(self.turns.iter().flatten()) {
            let (end, depth) = if is_backward {
                (self.backward.as_deref(), back_depths.next())
            } else {
                (Some(forward), depths.next())
            };
            let Some((end, depth)) = end.zip(depth).filter(|(end, depth)| *depth <= end.depth()) else {
                continue;
            };
            let places: &mut Vec<usize> = &mut places[usize::from(is_backward)];
            for index in end.layer(depth) {
                let parent = end
                    .reached
                    .parents
                    .as_ref()
                    .filter(|_| depth > 0)
                    .map(|parents| places[parents[index] as usize]);
                places.push(visits.len());
                visits.push(Visit { state: end.reached.states[index].clone(), is_backward, depth, parent });
            }
        }
        visits
    }

    fn engine(&self) -> Engine {
        if self.goals.is_some() { Engine::BothEnds } else { Engine::Hashed }
    }

    fn approach(
        &mut self,
        forward: &mut Hashed<'a, P>,
        want: Want,
        sharers: usize,
        patience: usize,
    ) -> Result<Ending, Limit> {
        if let (None, Some(goals)) = (&self.backward, &self.goals) {
            let goals = goals.iter().cloned();
            self.backward = Some(Rc::new(Hashed::new(
                self.puzzle,
                goals,
                if self.turns.is_some() { Purpose::PathsBack } else { Purpose::Distances },
                &self.budget,
            )?));
        }
        let mut contact = self.nearest_in_frontier(forward);
        while contact.is_none() {
            let (depth, far_states, far_frontier) = self.backward.as_deref().map_or((0, 0, 0), |backward| {
                (backward.depth(), backward.reached.states.len(), backward.frontier.len())
            });
            let searched = (forward.depth() + depth) as u64;
            self.lower_bound = searched + 1;
            self.budget.report(self.engine(), searched, (forward.reached.states.len() + far_states) as u64);
            self.budget.allow_depth(searched + 1)?;
            if forward.reached.states.len() + if self.turns.is_some() { far_states } else { 0 } > patience {
                return Ok(Ending::GaveUp);
            }
            let backward_is_cheaper = self.is_backward_cheaper(forward.frontier.len(), far_frontier, sharers);
            let backward = self.backward.as_mut().and_then(Rc::get_mut).filter(|_| backward_is_cheaper);
            if let Some(turns) = &mut self.turns {
                turns.push(backward.is_some());
            }
            if let Some(backward) = backward {
                backward.expand(None)?;
                if backward.close_layer()? == 0 {
                    return Ok(Ending::Exhausted);
                }
                contact = self.nearest_in_frontier(forward);
            } else {
                let from_start = forward.depth() + 1;
                let hit = self.expand_forward(forward)?;
                contact = hit.map(|index| Contact { index, from_start, to_goal: depth });
                if hit.is_some() && want == Want::Every {
                    forward.expand(None)?;
                }
                if forward.close_layer()? == 0 {
                    return Ok(Ending::Exhausted);
                }
            }
        }
        Ok(contact.map_or(Ending::Exhausted, Ending::Touched))
    }

    /// A layer at the goal's end is paid once, and one at the start's end by each of `sharers`. But
    /// the latter ends at the first contact, which comes early once the frontiers are wide.
    fn is_backward_cheaper(&self, near: usize, far: usize, sharers: usize) -> bool {
        const WIDE: usize = 4096;
        let size = (sharers > 1 && (WIDE..=far).contains(&near)).then(|| self.puzzle.size()).flatten();
        let until_contact = size.map_or(near, |size| near.min((size / far as f64) as usize));
        far < until_contact.saturating_mul(sharers)
    }

    fn expand_forward(&self, forward: &mut Hashed<'a, P>) -> Result<Option<usize>, Limit> {
        let puzzle = self.puzzle;
        match self.backward.as_deref() {
            Some(backward) => forward.expand(Some(&|state| backward.index_of(state).is_some())),
            None => forward.expand(Some(&|state| puzzle.is_goal(state))),
        }
    }

    /// Queue order is move order, so the earliest of the nearest states is on the first solution.
    fn nearest_in_frontier(&self, forward: &Hashed<'a, P>) -> Option<Contact> {
        let touching = forward.frontier.clone().filter_map(|index| {
            let to_goal = distance(self.puzzle, self.backward.as_deref(), &forward.reached.states[index])?;
            Some(Contact { index, from_start: forward.depth(), to_goal })
        });
        touching.min_by_key(|contact| contact.to_goal)
    }

    fn conclude(
        &mut self,
        forward: Hashed<'a, P>,
        contact: &Contact,
        want: Want,
    ) -> Result<Found<'a, P::State>, Limit> {
        let &Contact { index, from_start, to_goal } = contact;
        let (puzzle, backward, length) = (self.puzzle, self.backward.clone(), from_start + to_goal);
        self.lower_bound = length as u64;
        self.budget.allow_depth(length as u64)?;
        let is_near = move |state: &P::State, steps: usize| {
            distance(puzzle, backward.as_deref(), state) == Some(length - steps)
        };
        let route = match want {
            Want::Length => Route::Unknown,
            Want::First => {
                Route::Begun { trail: forward.reached.trail(index, from_start), leads_on: Box::new(is_near) }
            }
            Want::Every => {
                let mut lease = Lease::new(&self.budget);
                let useful = useful_states(&forward, |state| is_near(state, from_start), &mut lease)?;
                let starts = forward.layer(0).filter(|&index| useful[index]);
                Route::Guided {
                    starts: starts.map(|index| forward.reached.states[index].clone()).collect(),
                    leads_on: Box::new(move |state, steps| {
                        let _held = &lease;
                        if steps >= from_start {
                            return is_near(state, steps);
                        }
                        forward
                            .index_of(state)
                            .is_some_and(|at| useful[at] && forward.layer(steps).contains(&at))
                    }),
                }
            }
        };
        Ok(Found { length: length as u64, engine: self.engine(), route })
    }
}

fn distance<P: Puzzle>(puzzle: &P, backward: Option<&Hashed<'_, P>>, state: &P::State) -> Option<usize> {
    match backward {
        Some(backward) => backward.index_of(state).map(|index| backward.depth_at(index)),
        None => puzzle.is_goal(state).then_some(0),
    }
}

/// Which forward states lie on a shortest way to a frontier state that `arrives`.
fn useful_states<P: Puzzle>(
    forward: &Hashed<'_, P>,
    arrives: impl Fn(&P::State) -> bool,
    lease: &mut Lease,
) -> Result<Vec<bool>, Limit> {
    let states = &forward.reached.states;
    let mut useful = lease.zeroed(states.len())?;
    for index in forward.frontier.clone() {
        useful[index] = arrives(&states[index]);
    }
    for depth in (0..forward.depth()).rev() {
        let next_layer = forward.layer(depth + 1);
        for index in forward.layer(depth) {
            if index % 256 == 0 {
                lease.budget.check()?;
            }
            forward.puzzle.moves(&states[index], |_, next| {
                useful[index] |=
                    forward.index_of(&next).is_some_and(|at| next_layer.contains(&at) && useful[at]);
            });
        }
    }
    Ok(useful)
}
