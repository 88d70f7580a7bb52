//! Runs several searches for one goal by turns. Which is best cannot be told beforehand: IDA* is
//! fastest where there are few ways to a state, A* where there are many, and the search from both
//! ends where the bound is weak. So each gets time by how well it has done.

use std::sync::Arc;

use super::drive::Task;
use crate::engine::bounds::Bounds;
use crate::engine::seeker::{Advance, Found, Outlook, Seeker, Sought};
use crate::puzzle::bound::BoundTables;
use crate::runtime::budget::Budget;
use crate::runtime::limit::Limit;
use crate::runtime::progress::{Engine, Progress};

/// The work of a racer's first turn, and the least of any. Less than this tells nothing.
const FIRST_TURN: u64 = 4096;
/// A later turn is this fraction of the racer's work so far.
const TURN_SHARE: u64 = 4;
/// The engine that does not suit the number of ways to a state is taken to be this much slower. With
/// many, IDA* falls further behind in each round.
const A_STAR_HANDICAP: f64 = 4.0;
const IDA_STAR_HANDICAP: f64 = 16.0;
/// Even the worst racer gets this share of the best one's time, since it may yet overtake.
const LEAST_SHARE: f64 = 1.0 / 32.0;
/// Past this much work that share falls, so that a loser does not fill the memory in vain. It does
/// not if the whole puzzle fits.
const LOSERS_WORK: f64 = 8e6;
/// Milestones within this fraction of the work are merged, so that a million layers leave a short list.
const NEAR_MILESTONES: u64 = 8;

pub(super) type AnySeeker<'m, 'a, S> = &'m mut dyn Seeker<'a, S>;

/// That a racer had proved this length after about this much work.
struct Milestone {
    proved: u64,
    work: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Running,
    /// It ran out of memory that another racer held, and gets another try if that one drops out.
    CrowdedOut,
    Out,
}

struct Racer<'m, 'a, S> {
    seeker: AnySeeker<'m, 'a, S>,
    milestones: Vec<Milestone>,
    standing: Standing,
}

impl<S> Racer<'_, '_, S> {
    fn note_milestone(&mut self) {
        let proved = self.seeker.proved();
        let work = self.seeker.work();
        match self.milestones.last_mut() {
            Some(last) if last.proved >= proved => {}
            Some(last) if work <= last.work + last.work / NEAR_MILESTONES => last.proved = proved,
            _ => self.milestones.push(Milestone { proved, work }),
        }
    }

    fn work_to_prove(&self, length: u64) -> Option<u64> {
        let first = self.milestones.partition_point(|milestone| milestone.proved < length);
        self.milestones.get(first).map(|milestone| milestone.work)
    }

    fn holds_states(&self) -> bool {
        self.standing == Standing::Running
            && !matches!(self.seeker.engine(), Engine::IdaStar | Engine::Tables)
    }
}

pub(super) struct Race<'m, 'a, S> {
    racers: Vec<Racer<'m, 'a, S>>,
    bounds: &'m mut Bounds<S>,
    tables: Option<&'a dyn BoundTables<S>>,
    /// Whether all the puzzle's states would fit in memory.
    is_small: bool,
    /// Whose turn it is, and at how much of its work that ends.
    turn: usize,
    turn_ends: u64,
    proved: u64,
    budget: &'m Arc<Budget>,
}

impl<'m, 'a, S> Race<'m, 'a, S> {
    pub fn new(
        seekers: Vec<AnySeeker<'m, 'a, S>>,
        bounds: &'m mut Bounds<S>,
        tables: Option<&'a dyn BoundTables<S>>,
        is_small: bool,
        budget: &'m Arc<Budget>,
    ) -> Self {
        let mut racers: Vec<_> = seekers
            .into_iter()
            .map(|seeker| Racer { seeker, milestones: Vec::new(), standing: Standing::Running })
            .collect();
        racers.iter_mut().for_each(Racer::note_milestone);
        let proved = racers.iter().map(|racer| racer.seeker.proved()).max().unwrap_or(0);

        let turn = racers.iter().position(|racer| racer.seeker.is_ready()).unwrap_or(0);
        Self { racers, bounds, tables, is_small, turn, turn_ends: FIRST_TURN, proved, budget }
    }

    fn running(&self) -> impl Iterator<Item = (usize, &Racer<'m, 'a, S>)> {
        self.racers
            .iter()
            .enumerate()
            .filter(|(_, racer)| racer.standing == Standing::Running && racer.seeker.is_ready())
    }

    /// How many times the work of the best rival it has needed for the same proof.
    fn slowness(&self, racer: &Racer<'m, 'a, S>) -> f64 {
        let against_best = |length: u64| {
            let own = racer.work_to_prove(length).unwrap_or(racer.seeker.work());
            let best =
                self.running().filter_map(|(_, rival)| rival.work_to_prove(length)).fold(own, u64::min);
            (own + FIRST_TURN) as f64 / (best + FIRST_TURN) as f64
        };
        let proved = racer.seeker.proved();
        let measured = against_best(proved).max(against_best(proved + 1));
        let has_many_ways = self.running().find_map(|(_, rival)| rival.seeker.sees_many_ways());
        match (racer.seeker.engine(), has_many_ways) {
            (Engine::IdaStar, Some(true)) => measured * IDA_STAR_HANDICAP,
            (Engine::AStar, Some(false)) => measured * A_STAR_HANDICAP,
            _ => measured,
        }
    }

    pub fn work(&self) -> u64 {
        self.racers.iter().map(|racer| racer.seeker.work()).sum()
    }

    /// Lets the racers build the tables that they have earned. One that leads may take the others' memory.
    fn grant_wishes(&mut self) -> Result<(), Limit> {
        for index in 0..self.racers.len() {
            let rivals = || self.running().filter(|&(other, _)| other != index).map(|(_, rival)| rival);
            let slowness = self.slowness(&self.racers[index]);
            let is_leading = rivals().all(|rival| self.slowness(rival) >= slowness);
            let outlook = Outlook { work: self.work(), is_leading, is_alone: rivals().next().is_none() };
            let Some(bytes) = self.racers[index].seeker.wish(outlook) else { continue };
            if is_leading && !self.budget.has_room_for(bytes) {
                for rival in self.racers.iter_mut().filter(|rival| rival.holds_states()) {
                    rival.seeker.reset();
                    rival.standing = Standing::Out;
                }
            }
            self.racers[index].seeker.fulfil()?;
        }
        Ok(())
    }

    /// Gives the turn to the racer that has had least of its share. Returns false if none is left.
    fn pass_turn(&mut self) -> bool {
        let least_slowness = self.running().map(|(_, racer)| self.slowness(racer)).fold(f64::MAX, f64::min);
        let used = |racer: &Racer<'m, 'a, S>| {
            let work = racer.seeker.work() as f64;
            let least_share =
                if self.is_small { LEAST_SHARE } else { LEAST_SHARE * (LOSERS_WORK / work).min(1.0) };
            // The cube makes a clear loser cheap, and a close race still fair.
            work / (least_slowness / self.slowness(racer)).powi(3).max(least_share)
        };
        let by_use = self.running().map(|(index, racer)| (used(racer), index, racer.seeker.work()));
        let Some((_, next, work)) = by_use.min_by(|a, b| a.0.total_cmp(&b.0)) else { return false };
        self.turn = next;
        self.turn_ends = work + FIRST_TURN.max(work / TURN_SHARE);
        true
    }

    /// Takes out the racer whose turn it is, for lack of memory.
    fn drop_out(&mut self) {
        let has_rival = self.running().any(|(index, racer)| index != self.turn && racer.holds_states());
        let frees_memory = self.racers[self.turn].holds_states();
        for racer in
            self.racers.iter_mut().filter(|racer| frees_memory && racer.standing == Standing::CrowdedOut)
        {
            racer.standing = Standing::Running;
        }
        let racer = &mut self.racers[self.turn];
        racer.seeker.reset();
        racer.standing = if has_rival { Standing::CrowdedOut } else { Standing::Out };
    }
}

impl<'a, S> Task for Race<'_, 'a, S> {
    type End = Option<Found<'a, S>>;

    fn next_depth(&self) -> u64 {
        self.proved
    }

    fn step(&mut self) -> Sought<'a, S> {
        if self.racers[self.turn].seeker.work() >= self.turn_ends {
            self.grant_wishes()?;
            self.pass_turn();
        }
        let racer = &mut self.racers[self.turn];
        let visited_before = racer.seeker.visited();
        match racer.seeker.seek(self.bounds, self.turn_ends - racer.seeker.work()) {
            Ok(Advance::Done(found)) => return Ok(Advance::Done(found)),
            Ok(_) => racer.note_milestone(),
            Err(lack) if lack.is_lack_of_room() => {
                self.drop_out();
                self.grant_wishes()?;
                return if self.pass_turn() { Ok(Advance::Partway) } else { Err(lack) };
            }
            Err(limit) => return Err(limit),
        }
        let proved = racer.seeker.proved();
        if let (Some(tables), Engine::IdaStar | Engine::AStar) = (self.tables, racer.seeker.engine()) {
            self.bounds.earn(racer.seeker.visited() - visited_before, tables, self.budget)?;
        }
        if proved <= self.proved {
            return Ok(Advance::Partway);
        }
        self.proved = proved;
        if racer.seeker.engine() == Engine::Tables {
            // Its next round may be worth better tables.
            self.turn_ends = 0;
        }
        Ok(Advance::Layer)
    }

    fn progress(&self) -> Progress {
        let visited = self.racers.iter().map(|racer| racer.seeker.visited()).sum();
        Progress { engine: self.racers[self.turn].seeker.engine(), depth: self.proved - 1, visited }
    }
}
