//! A census as a task: it follows its plan from one engine to the next.

use std::sync::Arc;

use super::drive::{Task, drive_with};
use super::launch::storage::Storage;
use super::launch::{Normalised, Running};
use super::plan::census::{CensusPlan, Progression};
use super::plan::cost::{Candidate, Counter};
use crate::engine::goal_search::Advance;
use crate::engine::layered::TryVisit;
use crate::puzzle::definition::Puzzle;
use crate::runtime::budget::{Budget, Lease};
use crate::runtime::limit::Limit;
use crate::runtime::progress::{Engine, Progress};

pub(super) struct Counting<'a, P: Puzzle> {
    /// It may be behind `growth`, and then repeats layers until it has caught up.
    running: Option<Running<'a, P::State>>,
    puzzle: Normalised<'a, P>,
    plan: CensusPlan,
    pub growth: Progression,
    /// Whether `growth` has all the layers that there are.
    pub is_complete: bool,
    /// The engine that was last at work.
    pub engine: Engine,
    /// The size of a layer that the storage has yet to learn of.
    unrecorded: Option<u64>,
    /// Why the engine that was last at work could not go on, or else the first could not begin.
    lack: Option<Limit>,
    pub budget: Arc<Budget>,
}

/// A census with its storage, for as long as it is driven.
pub(super) struct Stepping<'s, 't, 'a, P: Puzzle> {
    pub counting: &'s mut Counting<'a, P>,
    pub storage: &'s mut Storage<'t>,
}

impl<'a, P: Puzzle> Counting<'a, P> {
    pub fn new(
        puzzle: Normalised<'a, P>,
        plan: CensusPlan,
        growth: Progression,
        budget: Arc<Budget>,
    ) -> Self {
        Self {
            running: None,
            puzzle,
            plan,
            growth,
            is_complete: false,
            engine: Engine::Hashed,
            unrecorded: None,
            lack: None,
            budget,
        }
    }

    /// Runs to the end, and adds the size of each new layer to `layers`.
    pub fn run(&mut self, storage: &mut Storage<'_>, layers: &mut Vec<u64>) -> Result<(), Limit> {
        let budget = Arc::clone(&self.budget);
        let mut lease = Lease::new(&budget);
        let mut task = Stepping { counting: self, storage };
        drive_with(&mut task, &budget, |task| lease.push(layers, task.counting.growth.last_size))
    }

    pub fn visit_frontier(&self, visit: TryVisit<'_, P::State>) -> Result<(), Limit> {
        self.running.as_ref().map_or(Ok(()), |running| running.engine.visit_frontier(visit))
    }

    /// Begins `candidate` in place of the engine at work, or rules it out.
    #[cold]
    fn try_engine(&mut self, candidate: Candidate, storage: &Storage<'_>) -> Result<(), Limit> {
        // Every process must take the same engine, even if only one lacks the room for the other.
        let begun = self.agree(storage, self.budget.require(candidate.least_bytes));
        let begun = match begun? {
            Ok(()) => self.agree(storage, self.puzzle.begin(candidate.counter, storage, &self.budget))?,
            Err(lack) => Err(lack),
        };
        match begun {
            Ok(running) => {
                self.engine = running.engine.engine();
                self.running = Some(running);
                self.lack = None;
            }
            Err(_) if self.running.is_some() => self.plan.postpone(candidate.counter),
            Err(lack) => self.rule_out(candidate.counter, lack),
        }
        Ok(())
    }

    /// The inner error is that some process lacks room.
    fn agree<R>(&self, storage: &Storage<'_>, result: Result<R, Limit>) -> Result<Result<R, Limit>, Limit> {
        if let Err(limit) = &result
            && !limit.is_lack_of_room()
        {
            return Err(limit.clone());
        }
        let lacking = storage.team.sum(result.is_err().into())?;
        Ok(if lacking > 0 && result.is_ok() { Err(self.budget.out_of_memory(0)) } else { result })
    }

    fn rule_out(&mut self, counter: Counter, lack: Limit) {
        self.plan.rule_out(counter);
        self.lack.get_or_insert(lack);
    }

    #[inline]
    fn next_depth(&self) -> u64 {
        self.running.as_ref().map_or(0, |running| running.layers)
    }

    #[inline]
    fn step(&mut self, storage: &Storage<'_>) -> Result<Advance<()>, Limit> {
        // 1. Take a faster engine if one pays by now.
        let is_behind = self.next_depth() < self.growth.layers;
        if self.is_complete && self.running.is_some() && !is_behind {
            return Ok(Advance::Done(()));
        }
        let current = self.running.as_ref().map(|running| running.counter);
        if let Some(better) = self.plan.better_than(current, &self.growth) {
            if self.plan.recalls_before(better.counter) {
                self.running = None;
            } else {
                self.try_engine(better, storage)?;
            }
            return Ok(Advance::Partway);
        }
        let Some(running) = &mut self.running else {
            let no_engine = || Limit::Refused("no engine can go on from the work folder".to_owned());
            return Err(self.lack.take().unwrap_or_else(no_engine));
        };

        // 2. Find its next layer. One process that lacks room can still try another engine.
        let team = storage.team;
        let size = if running.layers == 0 {
            team.sum(running.engine.origins())
        } else {
            running.engine.advance(team)
        };
        let size = match size {
            Err(lack) if team.ranks == 1 && lack.is_lack_of_room() => {
                let counter = running.counter;
                self.running = None;
                self.rule_out(counter, lack);
                return Ok(Advance::Partway);
            }
            size => size?,
        };

        // 3. Count it, unless an earlier engine has.
        self.unrecorded = Some(size);
        if size == 0 {
            self.is_complete = true;
            return Ok(Advance::Done(()));
        }
        running.layers += 1;
        if is_behind {
            return Ok(Advance::Partway);
        }
        self.growth.add(size);
        Ok(Advance::Layer)
    }
}

impl<P: Puzzle> Task for Stepping<'_, '_, '_, P> {
    type End = ();

    #[inline]
    fn next_depth(&self) -> u64 {
        self.counting.next_depth()
    }

    #[inline]
    fn step(&mut self) -> Result<Advance<()>, Limit> {
        self.counting.step(self.storage)
    }

    #[inline]
    fn checkpoint(&mut self) -> Result<(), Limit> {
        let Counting { unrecorded, running, budget, .. } = self.counting;
        match (unrecorded.take(), running) {
            (Some(size), Some(running)) => self.storage.record(running, size, budget),
            _ => Ok(()),
        }
    }

    fn progress(&self) -> Progress {
        let Counting { engine, growth, .. } = *self.counting;
        Progress { engine, depth: growth.layers.saturating_sub(1), visited: growth.reached }
    }
}
