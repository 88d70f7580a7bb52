//! A census as a task: it follows its plan from one engine to the next.

use std::sync::Arc;

use super::drive::{Task, drive_with};
use super::plan::{Candidate, CensusPlan, Counter, Growth};
use super::site::{Running, Site};
use crate::engine::goal_search::Advance;
use crate::engine::layered::TryVisit;
use crate::runtime::budget::{Budget, Lease};
use crate::runtime::limit::Limit;
use crate::runtime::progress::{Engine, Progress};

pub(super) struct Counting<'a, T: Site<'a>> {
    /// It may be behind `growth`, and then repeats layers until it has caught up.
    running: Option<Running<'a, T::State>>,
    pub site: T,
    plan: CensusPlan,
    pub growth: Growth,
    /// Whether `growth` has all the layers that there are.
    pub is_complete: bool,
    /// The engine that was last at work.
    pub engine: Engine,
    /// The size of a layer that the site has yet to learn of.
    unrecorded: Option<u64>,
    /// Why the engine that was last at work could not go on, or else the first could not begin.
    lack: Option<Limit>,
    pub budget: Arc<Budget>,
}

impl<'a, T: Site<'a>> Counting<'a, T> {
    pub fn new(site: T, plan: CensusPlan, growth: Growth, budget: Arc<Budget>) -> Self {
        Self {
            running: None,
            site,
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
    pub fn run(&mut self, layers: &mut Vec<u64>) -> Result<(), Limit> {
        let budget = Arc::clone(&self.budget);
        let mut lease = Lease::new(&budget);
        drive_with(self, &budget, |counting| lease.push(layers, counting.growth.last_size))
    }

    pub fn visit_frontier(&self, visit: TryVisit<'_, T::State>) -> Result<(), Limit> {
        self.running.as_ref().map_or(Ok(()), |running| running.engine.visit_frontier(visit))
    }

    /// Begins `candidate` in place of the engine at work, or rules it out.
    #[cold]
    fn try_engine(&mut self, candidate: Candidate) -> Result<(), Limit> {
        // Every process must take the same engine, even if only one lacks the room for the other.
        let begun = self.agree(self.budget.require(candidate.least_bytes));
        let begun = match begun? {
            Ok(()) => self.agree(self.site.begin(candidate.counter))?,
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
    fn agree<R>(&self, result: Result<R, Limit>) -> Result<Result<R, Limit>, Limit> {
        if let Err(limit) = &result
            && !limit.is_lack_of_room()
        {
            return Err(limit.clone());
        }
        let lacking = self.site.with_team(|team| team.sum(result.is_err().into()))?;
        Ok(if lacking > 0 && result.is_ok() { Err(self.budget.out_of_memory(0)) } else { result })
    }

    fn rule_out(&mut self, counter: Counter, lack: Limit) {
        self.plan.rule_out(counter);
        self.lack.get_or_insert(lack);
    }
}

impl<'a, T: Site<'a>> Task for Counting<'a, T> {
    type End = ();

    #[inline]
    fn next_depth(&self) -> u64 {
        self.running.as_ref().map_or(0, |running| running.layers)
    }

    #[inline]
    fn step(&mut self) -> Result<Advance<()>, Limit> {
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
                self.try_engine(better)?;
            }
            return Ok(Advance::Partway);
        }
        let Some(running) = &mut self.running else {
            let no_engine = || Limit::Refused("no engine can go on from the work folder".to_owned());
            return Err(self.lack.take().unwrap_or_else(no_engine));
        };

        // 2. Find its next layer. One process that lacks room can still try another engine.
        let (size, is_alone) = self.site.with_team(|team| {
            let size = if running.layers == 0 {
                team.sum(running.engine.origins())
            } else {
                running.engine.advance(team)
            };
            (size, team.ranks == 1)
        });
        let size = match size {
            Err(lack) if is_alone && lack.is_lack_of_room() => {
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

    #[inline]
    fn checkpoint(&mut self) -> Result<(), Limit> {
        match (self.unrecorded.take(), &mut self.running) {
            (Some(size), Some(running)) => self.site.record(running, size),
            _ => Ok(()),
        }
    }

    fn progress(&self) -> Progress {
        Progress { engine: self.engine, depth: self.growth.layers - 1, visited: self.growth.reached }
    }
}
