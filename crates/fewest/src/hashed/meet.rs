//! Finds a goal with hash tables: from both ends where the puzzle allows, else from the start.

use std::rc::Rc;
use std::sync::Arc;

use super::{Hashed, Purpose};
use crate::solutions::{Found, Route, Want};
use crate::watch::{Lease, Watch};
use crate::{Engine, Limit, Outcome, Proof, Puzzle, Undo};

/// The goal's end of the search. It outlives one start, so that many starts share it.
pub(crate) struct Meeting<'a, P: Puzzle> {
    puzzle: &'a P,
    watch: Arc<Watch>,
    goals: Option<Vec<P::State>>,
    backward: Option<Rc<Hashed<'a, P>>>,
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
    pub fn new(puzzle: &'a P, watch: &Arc<Watch>) -> Self {
        let goals = if puzzle.undo() == Undo::Unknown { None } else { puzzle.goals() };
        Self { puzzle, watch: Arc::clone(watch), goals, backward: None, lower_bound: 0 }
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
            Hashed::new(self.puzzle, starts, Purpose::Paths, &self.watch).and_then(|mut forward| {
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
            self.backward = Some(Rc::new(Hashed::new(self.puzzle, goals, Purpose::Distances, &self.watch)?));
        }
        let mut contact = self.nearest_in_frontier(forward);
        while contact.is_none() {
            let (depth, far_states, far_frontier) = self.backward.as_deref().map_or((0, 0, 0), |backward| {
                (backward.depth(), backward.reached.states.len(), backward.frontier.len())
            });
            let searched = (forward.depth() + depth) as u64;
            self.lower_bound = searched + 1;
            self.watch.report(self.engine(), searched, (forward.reached.states.len() + far_states) as u64);
            self.watch.allow_depth(searched + 1)?;
            if forward.reached.states.len() > patience {
                return Ok(Ending::GaveUp);
            }
            let backward_is_cheaper = far_frontier < forward.frontier.len().saturating_mul(sharers);
            match self.backward.as_mut().and_then(Rc::get_mut) {
                Some(backward) if backward_is_cheaper => {
                    backward.expand(None)?;
                    if backward.close_layer()? == 0 {
                        return Ok(Ending::Exhausted);
                    }
                    contact = self.nearest_in_frontier(forward);
                }
                _ => {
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
        }
        Ok(contact.map_or(Ending::Exhausted, Ending::Touched))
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
        self.watch.allow_depth(length as u64)?;
        let is_near = move |state: &P::State, steps: usize| {
            distance(puzzle, backward.as_deref(), state) == Some(length - steps)
        };
        let route = match want {
            Want::Length => Route::Unknown,
            Want::First => {
                Route::Begun { trail: forward.reached.trail(index, from_start), leads_on: Box::new(is_near) }
            }
            Want::Every => {
                let mut lease = Lease::new(&self.watch);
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
                lease.watch.check()?;
            }
            forward.puzzle.moves(&states[index], |_, next| {
                useful[index] |=
                    forward.index_of(&next).is_some_and(|at| next_layer.contains(&at) && useful[at]);
            });
        }
    }
    Ok(useful)
}
