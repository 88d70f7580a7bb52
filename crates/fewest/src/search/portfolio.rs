//! Runs several searches for one goal by turns. Which is best cannot be told beforehand: IDA* is
//! fastest where there are few ways to a state, A* where there are many, and the search from both
//! ends where the bound is weak. So each gets time by how well it has done.

use std::sync::Arc;

use super::drive::Task;
use crate::engine::goal_search::{Advance, Found, GoalSearch, Outlook, Stepped};
use crate::heuristic::tiers::Bounds;
use crate::puzzle::bound::BoundTables;
use crate::runtime::budget::Budget;
use crate::runtime::limit::Limit;
use crate::runtime::progress::{Engine, Progress};

/// The work of a member's first turn, and the least of any. Less than this tells nothing.
const FIRST_TURN: u64 = 4096;
/// A later turn is this fraction of the member's work so far.
const TURN_SHARE: u64 = 4;
/// The engine that does not suit the number of ways to a state is taken to be this much slower. With
/// many, IDA* falls further behind in each round.
const A_STAR_HANDICAP: f64 = 4.0;
const IDA_STAR_HANDICAP: f64 = 16.0;
/// Even the worst member gets this share of the best one's time, since it may yet overtake.
const LEAST_SHARE: f64 = 1.0 / 32.0;
/// Past this much work that share falls, so that a loser does not fill the memory in vain. It does
/// not if the whole puzzle fits.
const LOSERS_WORK: f64 = 8e6;
/// Milestones within this fraction of the work are merged, so that a million layers leave a short list.
const NEAR_MILESTONES: u64 = 8;

pub(super) type AnyGoalSearch<'m, 'a, S> = &'m mut dyn GoalSearch<'a, S>;

/// That a member had proved this length after about this much work.
struct Milestone {
    proved: u64,
    work: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Running,
    /// It ran out of memory that another member held, and gets another try if that one drops out.
    CrowdedOut,
    Out,
}

struct Member<'m, 'a, S> {
    search: AnyGoalSearch<'m, 'a, S>,
    milestones: Vec<Milestone>,
    standing: Standing,
}

impl<S> Member<'_, '_, S> {
    fn note_milestone(&mut self) {
        let proved = self.search.proved();
        let work = self.search.work();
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
            && !matches!(self.search.engine(), Engine::IdaStar | Engine::Tables)
    }
}

pub(super) struct Portfolio<'m, 'a, S> {
    members: Vec<Member<'m, 'a, S>>,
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

impl<'m, 'a, S> Portfolio<'m, 'a, S> {
    pub fn new(
        searches: Vec<AnyGoalSearch<'m, 'a, S>>,
        bounds: &'m mut Bounds<S>,
        tables: Option<&'a dyn BoundTables<S>>,
        is_small: bool,
        budget: &'m Arc<Budget>,
    ) -> Self {
        let mut members: Vec<_> = searches
            .into_iter()
            .map(|search| Member { search, milestones: Vec::new(), standing: Standing::Running })
            .collect();
        members.iter_mut().for_each(Member::note_milestone);
        let proved = members.iter().map(|member| member.search.proved()).max().unwrap_or(0);

        let turn = members.iter().position(|member| member.search.is_ready()).unwrap_or(0);
        Self { members, bounds, tables, is_small, turn, turn_ends: FIRST_TURN, proved, budget }
    }

    fn running(&self) -> impl Iterator<Item = (usize, &Member<'m, 'a, S>)> {
        self.members
            .iter()
            .enumerate()
            .filter(|(_, member)| member.standing == Standing::Running && member.search.is_ready())
    }

    /// How many times the work of the best rival it has needed for the same proof.
    fn slowness(&self, member: &Member<'m, 'a, S>) -> f64 {
        let against_best = |length: u64| {
            let own = member.work_to_prove(length).unwrap_or(member.search.work());
            let best =
                self.running().filter_map(|(_, rival)| rival.work_to_prove(length)).fold(own, u64::min);
            (own + FIRST_TURN) as f64 / (best + FIRST_TURN) as f64
        };
        let proved = member.search.proved();
        let measured = against_best(proved).max(against_best(proved + 1));
        let has_many_ways = self.running().find_map(|(_, rival)| rival.search.sees_many_ways());
        match (member.search.engine(), has_many_ways) {
            (Engine::IdaStar, Some(true)) => measured * IDA_STAR_HANDICAP,
            (Engine::AStar, Some(false)) => measured * A_STAR_HANDICAP,
            _ => measured,
        }
    }

    pub fn work(&self) -> u64 {
        self.members.iter().map(|member| member.search.work()).sum()
    }

    /// Lets the members build the tables that they have earned. One that leads may take the others' memory.
    fn grant_wishes(&mut self) -> Result<(), Limit> {
        for index in 0..self.members.len() {
            let rivals = || self.running().filter(|&(other, _)| other != index).map(|(_, rival)| rival);
            let slowness = self.slowness(&self.members[index]);
            let is_leading = rivals().all(|rival| self.slowness(rival) >= slowness);
            let outlook = Outlook { work: self.work(), is_leading, is_alone: rivals().next().is_none() };
            let Some(bytes) = self.members[index].search.wish(outlook) else { continue };
            if is_leading && !self.budget.has_room_for(bytes) {
                for rival in self.members.iter_mut().filter(|rival| rival.holds_states()) {
                    rival.search.reset();
                    rival.standing = Standing::Out;
                }
            }
            self.members[index].search.fulfil()?;
        }
        Ok(())
    }

    /// Gives the turn to the member that has had least of its share. Returns false if none is left.
    fn pass_turn(&mut self) -> bool {
        let least_slowness = self.running().map(|(_, member)| self.slowness(member)).fold(f64::MAX, f64::min);
        let used = |member: &Member<'m, 'a, S>| {
            let work = member.search.work() as f64;
            let least_share =
                if self.is_small { LEAST_SHARE } else { LEAST_SHARE * (LOSERS_WORK / work).min(1.0) };
            // The cube makes a clear loser cheap, and a close race still fair.
            work / (least_slowness / self.slowness(member)).powi(3).max(least_share)
        };
        let by_use = self.running().map(|(index, member)| (used(member), index, member.search.work()));
        let Some((_, next, work)) = by_use.min_by(|a, b| a.0.total_cmp(&b.0)) else { return false };
        self.turn = next;
        self.turn_ends = work + FIRST_TURN.max(work / TURN_SHARE);
        true
    }

    /// Takes out the member whose turn it is, for lack of memory.
    fn drop_out(&mut self) {
        let has_rival = self.running().any(|(index, member)| index != self.turn && member.holds_states());
        let frees_memory = self.members[self.turn].holds_states();
        for member in
            self.members.iter_mut().filter(|member| frees_memory && member.standing == Standing::CrowdedOut)
        {
            member.standing = Standing::Running;
        }
        let member = &mut self.members[self.turn];
        member.search.reset();
        member.standing = if has_rival { Standing::CrowdedOut } else { Standing::Out };
    }
}

impl<'a, S> Task for Portfolio<'_, 'a, S> {
    type End = Option<Found<'a, S>>;

    fn next_depth(&self) -> u64 {
        self.proved
    }

    fn step(&mut self) -> Stepped<'a, S> {
        if self.members[self.turn].search.work() >= self.turn_ends {
            self.grant_wishes()?;
            self.pass_turn();
        }
        let member = &mut self.members[self.turn];
        let visited_before = member.search.visited();
        match member.search.step(self.bounds, self.turn_ends - member.search.work()) {
            Ok(Advance::Done(found)) => return Ok(Advance::Done(found)),
            Ok(_) => member.note_milestone(),
            Err(lack) if lack.is_lack_of_room() => {
                self.drop_out();
                self.grant_wishes()?;
                return if self.pass_turn() { Ok(Advance::Partway) } else { Err(lack) };
            }
            Err(limit) => return Err(limit),
        }
        let proved = member.search.proved();
        if let (Some(tables), Engine::IdaStar | Engine::AStar) = (self.tables, member.search.engine()) {
            self.bounds.earn(member.search.visited() - visited_before, tables, self.budget)?;
        }
        if proved <= self.proved {
            return Ok(Advance::Partway);
        }
        self.proved = proved;
        if member.search.engine() == Engine::Tables {
            // Its next round may be worth better tables.
            self.turn_ends = 0;
        }
        Ok(Advance::Layer)
    }

    fn progress(&self) -> Progress {
        let visited = self.members.iter().map(|member| member.search.visited()).sum();
        Progress { engine: self.members[self.turn].search.engine(), depth: self.proved - 1, visited }
    }
}
