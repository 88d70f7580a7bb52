//! Takes the states of equal depth plus bound as one bucket, and each bucket depth-first.
//!
//! The states that wait, the fringe, stay in the order of their paths. So the first goal that is
//! met ends the first solution in move order, as long as no move lowers the bound by more than one.

use std::sync::Arc;

use super::depths::{Arrival, Depths};
use super::walk::SecondPass;
use crate::engine::goal_search::{Advance, Found, GoalSearch, Stepped, Want, Way};
use crate::puzzle::bound::Bound;
use crate::puzzle::definition::Puzzle;
use crate::runtime::budget::{Budget, Lease, Pacer};
use crate::runtime::limit::Limit;
use crate::runtime::progress::Engine;
use crate::runtime::weight::HeapLease;

/// A successor that waits for memory on its own takes this many units of work.
const WORK_PER_SUCCESSOR: u64 = 3;
/// There are many ways to a state if one in this many is met again at its own depth.
const MANY_WAYS: u64 = 8;
const ENOUGH_TO_TELL: u64 = 64;
/// A corridor has a level for every state or two, so a step takes several until it has done this work.
const SHORT_STEP: u64 = 512;
const NO_PARENT: u32 = u32::MAX;

/// A state that waits to be expanded.
struct OpenState<S> {
    state: S,
    parent: u32,
    depth: u32,
    /// Its depth plus its bound.
    level: u64,
}

struct Fringe<S> {
    /// The level in hand.
    level: u64,
    /// The entries that this level has yet to look at, the next one last.
    unseen: Vec<OpenState<S>>,
    /// Those that it has put off, in order, and the least of their levels.
    later: Vec<OpenState<S>>,
    next_level: u64,
    /// For each expanded state, the one that it was reached from.
    parents: Vec<u32>,
    /// The states with indices below this were expanded at earlier levels.
    first_of_level: u32,
    /// Whether every state was expanded on the first of its shortest paths.
    is_in_order: bool,
    lease: Lease,
    heap: HeapLease,
}

impl<S> Fringe<S> {
    /// Takes up the next level, if there is one.
    fn turn(&mut self) -> bool {
        if self.later.is_empty() {
            return false;
        }
        std::mem::swap(&mut self.unseen, &mut self.later);
        self.unseen.reverse();
        self.level = std::mem::replace(&mut self.next_level, u64::MAX);
        self.first_of_level = self.parents.len() as u32;
        true
    }

    #[inline]
    fn put_off(&mut self, entry: OpenState<S>) -> Result<(), Limit> {
        self.next_level = self.next_level.min(entry.level);
        self.lease.push(&mut self.later, entry)
    }
}

enum Stage<S> {
    Measuring(Fringe<S>),
    Walking(SecondPass),
}

pub(crate) struct AStar<'m, 'a, P: Puzzle> {
    puzzle: &'a P,
    starts: &'m [P::State],
    want: Want,
    budget: &'m Arc<Budget>,
    /// The expanded states.
    depths: Depths<P::State>,
    stage: Option<Stage<P::State>>,
    proved: u64,
    expanded: u64,
    deepest: u32,
    work: u64,
    /// States that were met again at the same depth.
    second_ways: u64,
}

impl<'m, 'a, P: Puzzle> AStar<'m, 'a, P> {
    pub fn new(puzzle: &'a P, starts: &'m [P::State], want: Want, budget: &'m Arc<Budget>) -> Self {
        Self {
            puzzle,
            starts,
            want,
            budget,
            depths: Depths::new(budget),
            stage: None,
            proved: 0,
            expanded: 0,
            deepest: 0,
            work: 0,
            second_ways: 0,
        }
    }

    fn begin(&self, heuristic: &impl Bound<P::State>) -> Result<Fringe<P::State>, Limit> {
        let mut fringe = Fringe {
            level: 0,
            unseen: Vec::new(),
            later: Vec::new(),
            next_level: u64::MAX,
            parents: Vec::new(),
            first_of_level: 0,
            is_in_order: true,
            lease: Lease::new(self.budget),
            heap: HeapLease::new(self.budget),
        };
        for start in self.starts {
            let level = heuristic.lower_bound(start).into();
            fringe.put_off(OpenState { state: start.clone(), parent: NO_PARENT, depth: 0, level })?;
        }
        Ok(fringe)
    }

    /// Expands states until `self.work` is `until`. It ends with the index of a goal, which lies at
    /// the level in hand, or with `None` if there is none.
    fn measure(
        &mut self,
        fringe: &mut Fringe<P::State>,
        heuristic: &impl Bound<P::State>,
        until: u64,
    ) -> Result<Advance<Option<u32>>, Limit> {
        let mut pacer = Pacer::default();
        let short_until = self.work + SHORT_STEP;
        while self.work < until {
            let Some(entry) = fringe.unseen.pop() else {
                if !fringe.turn() {
                    return Ok(Advance::Done(None));
                }
                if self.work < short_until && self.budget.allow_depth(fringe.level).is_ok() {
                    continue;
                }
                return Ok(Advance::Layer);
            };
            if entry.level > fringe.level {
                self.work += 1;
                fringe.put_off(entry)?;
                continue;
            }
            let OpenState { state, parent, depth, .. } = entry;
            let Some(index) = self.admit(state, parent, depth, fringe)? else { continue };
            if self.puzzle.is_goal(&self.depths.states()[index as usize]) {
                if u64::from(depth) != fringe.level {
                    self.puzzle.promise_is_false("the puzzle's lower bound is too high");
                }
                return Ok(Advance::Done(Some(index)));
            }
            let successors = self.expand(index, parent, fringe, heuristic)?;
            self.expanded += 1;
            self.deepest = self.deepest.max(depth);
            self.work += successors as u64 * WORK_PER_SUCCESSOR;
            pacer.count(successors + 1, self.budget)?;
        }
        Ok(Advance::Partway)
    }

    /// The index of `state`, unless it has been expanded at this depth or a lesser one.
    #[inline]
    fn admit(
        &mut self,
        state: P::State,
        parent: u32,
        depth: u32,
        fringe: &mut Fringe<P::State>,
    ) -> Result<Option<u32>, Limit> {
        Ok(match self.depths.arrive(state, depth)? {
            Arrival::New(index) => {
                fringe.lease.push(&mut fringe.parents, parent)?;
                Some(index)
            }
            Arrival::Nearer(index) => {
                fringe.is_in_order = false;
                Some(index)
            }
            Arrival::Equal(index) => {
                self.second_ways += 1;
                // An earlier level cannot have seen this path, which may be the first.
                fringe.is_in_order &= index >= fringe.first_of_level;
                None
            }
            Arrival::Farther => None,
        })
    }

    /// Puts the successors of the state at `index` in its place, and returns how many they are.
    #[inline]
    fn expand(
        &self,
        index: u32,
        parent: u32,
        fringe: &mut Fringe<P::State>,
        heuristic: &impl Bound<P::State>,
    ) -> Result<usize, Limit> {
        let puzzle = self.puzzle;
        let state = &self.depths.states()[index as usize];
        let before = self.depths.states().get(parent as usize);
        let depth = self.depths.depth(index) + 1;
        let first = fringe.unseen.len();
        let mut successors = 0;
        let mut failure = None;
        puzzle.moves(state, |_, next| {
            successors += 1;
            if Some(&next) == before || failure.is_some() || puzzle.is_dead_end(&next) {
                return;
            }
            let level = u64::from(depth) + u64::from(heuristic.lower_bound(&next));
            if level <= fringe.level {
                self.depths.prefetch(&next);
            }
            if let Err(limit) =
                fringe.lease.push(&mut fringe.unseen, OpenState { state: next, parent: index, depth, level })
            {
                failure = Some(limit);
            }
        });
        if let Some(limit) = failure {
            return Err(limit);
        }
        fringe.unseen[first..].reverse();
        fringe.heap.cover(fringe.unseen.len() + fringe.later.len(), state)?;
        Ok(successors)
    }

    /// Goes on from having met the goal at `index`.
    fn arrive(&mut self, index: u32, fringe: Fringe<P::State>) -> Stepped<'a, P::State> {
        if self.want == Want::Length {
            return Ok(self.found(Way::Unknown));
        }
        if self.want == Want::First && fringe.is_in_order {
            let parent =
                |&index: &u32| Some(fringe.parents[index as usize]).filter(|&parent| parent != NO_PARENT);
            let backwards = std::iter::successors(Some(index), parent);
            let mut trail: Vec<_> =
                backwards.map(|index| self.depths.states()[index as usize].clone()).collect();
            trail.reverse();
            return Ok(self.found(Way::whole(trail)));
        }
        drop(fringe);
        let walk =
            SecondPass::new(self.starts, &mut self.depths, self.proved as u32, self.want, self.budget)?;
        self.stage = Some(Stage::Walking(walk));
        Ok(Advance::Partway)
    }

    fn walk_on(
        &mut self,
        mut walk: SecondPass,
        heuristic: &impl Bound<P::State>,
        allowance: u64,
    ) -> Stepped<'a, P::State> {
        let successors =
            walk.go_on(self.puzzle, &mut self.depths, heuristic, allowance.div_ceil(WORK_PER_SUCCESSOR))?;
        self.work += successors * WORK_PER_SUCCESSOR;
        if !walk.is_over() {
            self.stage = Some(Stage::Walking(walk));
            return Ok(Advance::Partway);
        }
        let depths = std::mem::replace(&mut self.depths, Depths::new(self.budget));
        Ok(self.found(walk.into_way(depths)))
    }

    fn found(&self, way: Way<'a, P::State>) -> Advance<Option<Found<'a, P::State>>> {
        Advance::Done(Some(Found { length: self.proved, engine: Engine::AStar, way }))
    }
}

impl<'a, P: Puzzle, H: Bound<P::State>> GoalSearch<'a, P::State, H> for AStar<'_, 'a, P> {
    fn engine(&self) -> Engine {
        Engine::AStar
    }

    fn proved(&self) -> u64 {
        self.proved
    }

    fn visited(&self) -> u64 {
        self.expanded
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn step(&mut self, heuristic: &H, allowance: u64) -> Stepped<'a, P::State> {
        let mut fringe = match self.stage.take() {
            None => self.begin(heuristic)?,
            Some(Stage::Measuring(fringe)) => fringe,
            Some(Stage::Walking(walk)) => return self.walk_on(walk, heuristic, allowance),
        };
        let advance = self.measure(&mut fringe, heuristic, self.work.saturating_add(allowance))?;
        self.proved = fringe.level;
        let advance = match advance {
            Advance::Partway => Advance::Partway,
            Advance::Layer => Advance::Layer,
            Advance::Done(None) => Advance::Done(None),
            Advance::Done(Some(goal)) => return self.arrive(goal, fringe),
        };
        self.stage = Some(Stage::Measuring(fringe));
        Ok(advance)
    }

    fn reset(&mut self) {
        self.depths = Depths::new(self.budget);
        self.stage = None;
        self.proved = 0;
    }

    fn sees_many_ways(&self) -> Option<bool> {
        // A straight dive meets no state twice, whatever the puzzle.
        let beside_dive = self.expanded.saturating_sub(self.deepest.into());
        (beside_dive >= ENOUGH_TO_TELL).then_some(self.second_ways * MANY_WAYS > beside_dive)
    }
}
