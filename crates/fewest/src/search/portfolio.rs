//! Runs several searches for one goal by turns. Which is best cannot be told beforehand: IDA* is
//! fastest where there are few ways to a state, A* where there are many, and the search from both
//! ends where the bound is weak. So each gets time by how well it has done.

use std::sync::Arc;

use super::drive::{LONGEST_STEP, Task};
use crate::engine::goal_search::{Advance, Found, GoalSearch, Stepped};
use crate::heuristic::maximum::Heuristics;
#[cfg(feature = "groups")]
use crate::heuristic::projection::schedule::Workload;
use crate::puzzle::definition::Puzzle;
use crate::runtime::budget::Budget;
#[cfg(feature = "groups")]
use crate::runtime::limit::Limit;
#[cfg(feature = "groups")]
use crate::runtime::progress::{Activity, TableKind};
use crate::runtime::progress::{Engine, Progress};

/// The work of a member's first turn, and the least of any. Less than this tells nothing.
const FIRST_TURN: u64 = 4096;
/// A later turn is this fraction of the member's work so far.
const TURN_SHARE: u64 = 4;
/// The engine that does not suit the number of ways to a state is taken to be this much slower. With
/// many, IDA* falls further behind in each round.
const A_STAR_HANDICAP: f64 = 4.0;
const IDA_STAR_HANDICAP: f64 = 16.0;
/// Where moves are slow, a close contest would double their cost, so the plain search is taken to be this much slower
/// than A*, and a turn may be this short.
const SLOW_PLAIN_HANDICAP: f64 = 8.0;
const SLOW_LEAST_TURN: u64 = 256;
/// Even the worst member gets this share of the best one's time, since it may yet overtake.
const LEAST_SHARE: f64 = 1.0 / 32.0;
/// Where a puzzle prefers batches, the plain search does this many times the work of the others in a fraction of their
/// time, since they go state by state.
const LEAST_BATCHED_SHARE: f64 = 2.0;
/// Past this much work that share falls, so that a loser does not fill the memory in vain. It does
/// not if the whole puzzle fits.
const LOSERS_WORK: f64 = 8e6;
/// Where another heuristic does better so far, projections are built for this fraction of the work.
#[cfg(feature = "groups")]
const TRAILING_SHARE: u64 = 8;
/// A puzzle's own bound that says this share of the length that has been proved leaves too little for projections.
#[cfg(feature = "groups")]
const SUFFICIENT_BOUND: f64 = 0.7;
/// A later start is expected to take this share of the time of the one in hand.
#[cfg(feature = "groups")]
const LATER_SHARE: f64 = 0.5;
/// Milestones within this fraction of the work are merged, so that a million layers leave a short list.
const NEAR_MILESTONES: u64 = 8;

pub(super) type AnyGoalSearch<'m, 'a, P> =
    &'m mut dyn GoalSearch<'a, <P as Puzzle>::State, Heuristics<'a, P>>;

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

struct Member<'m, 'a, P: Puzzle> {
    search: AnyGoalSearch<'m, 'a, P>,
    milestones: Vec<Milestone>,
    standing: Standing,
}

impl<P: Puzzle> Member<'_, '_, P> {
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

    fn is_plain(&self) -> bool {
        matches!(self.search.engine(), Engine::Hashed | Engine::BothEnds)
    }

    fn holds_states(&self) -> bool {
        self.standing == Standing::Running
            && !matches!(self.search.engine(), Engine::IdaStar | Engine::Tables)
    }
}

pub(super) struct Portfolio<'m, 'a, P: Puzzle> {
    members: Vec<Member<'m, 'a, P>>,
    heuristics: &'m mut Heuristics<'a, P>,
    /// The starts that will use the tables, this one included.
    #[cfg_attr(not(feature = "groups"), allow(dead_code, reason = "only projections look ahead"))]
    sharers: usize,
    /// Whether all the puzzle's states would fit in memory.
    is_small: bool,
    /// Whose turn it is, and at how much of its work that ends.
    turn: usize,
    turn_ends: u64,
    proved: u64,
    /// What the heuristics in hand said of the starts, before any search.
    #[cfg_attr(not(feature = "groups"), allow(dead_code, reason = "only projections ask"))]
    first_bound: u64,
    budget: &'m Arc<Budget>,
}

impl<'m, 'a, P: Puzzle> Portfolio<'m, 'a, P> {
    pub fn new(
        searches: Vec<AnyGoalSearch<'m, 'a, P>>,
        heuristics: &'m mut Heuristics<'a, P>,
        sharers: usize,
        is_small: bool,
        budget: &'m Arc<Budget>,
    ) -> Self {
        let mut members: Vec<_> = searches
            .into_iter()
            .map(|search| Member { search, milestones: Vec::new(), standing: Standing::Running })
            .collect();
        members.iter_mut().for_each(Member::note_milestone);
        let proved = members.iter().map(|member| member.search.proved()).max().unwrap_or(0);

        let turn = members.iter().position(|member| member.search.is_ready(heuristics)).unwrap_or(0);
        Self {
            members,
            heuristics,
            sharers,
            is_small,
            turn,
            turn_ends: FIRST_TURN,
            proved,
            first_bound: proved,
            budget,
        }
    }

    fn running(&self) -> impl Iterator<Item = (usize, &Member<'m, 'a, P>)> {
        self.members.iter().enumerate().filter(|(_, member)| {
            member.standing == Standing::Running && member.search.is_ready(self.heuristics)
        })
    }

    /// How many times the work of the best rival it has needed for the same proof.
    fn slowness(&self, member: &Member<'m, 'a, P>) -> f64 {
        let against_best = |length: u64| {
            let own = member.work_to_prove(length).unwrap_or(member.search.work());
            let best =
                self.running().filter_map(|(_, rival)| rival.work_to_prove(length)).fold(own, u64::min);
            (own + FIRST_TURN) as f64 / (best + FIRST_TURN) as f64
        };
        let proved = member.search.proved();
        let measured = against_best(proved).max(against_best(proved + 1));
        if P::HAS_SLOW_MOVES {
            return if member.is_plain() { measured * SLOW_PLAIN_HANDICAP } else { measured };
        }
        let has_many_ways = self.running().find_map(|(_, rival)| rival.search.sees_many_ways());
        match (member.search.engine(), has_many_ways) {
            (Engine::IdaStar, Some(true)) => measured * IDA_STAR_HANDICAP,
            (Engine::AStar, Some(false)) => measured * A_STAR_HANDICAP,
            _ => measured,
        }
    }

    #[cfg(feature = "groups")]
    fn work(&self) -> u64 {
        self.members.iter().map(|member| member.search.work()).sum()
    }

    /// The work that counts toward the projections of the member with this index, and whether that one leads.
    #[cfg(feature = "groups")]
    fn work_for_projections(&self, index: usize) -> (u64, bool) {
        let own = &self.members[index];
        let slowness = self.slowness(own);
        let is_leading = self.rivals(index).all(|rival| self.slowness(rival) >= slowness);
        let is_ahead = |rival: &Member<'m, 'a, P>| {
            rival.search.engine() == Engine::IdaStar
                && (self.slowness(rival) < slowness || !own.search.is_ready(self.heuristics))
        };
        let share = if self.rivals(index).any(is_ahead) { TRAILING_SHARE } else { 1 };
        (self.work() / share, is_leading)
    }

    #[cfg(feature = "groups")]
    fn rivals(&self, index: usize) -> impl Iterator<Item = &Member<'m, 'a, P>> {
        self.running().filter(move |&(other, _)| other != index).map(|(_, rival)| rival)
    }

    #[cfg(feature = "groups")]
    fn has_sufficient_bound(&self) -> bool {
        let uses_own_bound = self.running().any(|(_, member)| member.search.engine() == Engine::IdaStar);
        uses_own_bound && self.first_bound as f64 >= SUFFICIENT_BOUND * self.proved as f64
    }

    /// The index of the member that uses projections.
    #[cfg(feature = "groups")]
    fn projected(&self) -> Option<usize> {
        self.members.iter().position(|member| member.search.engine() == Engine::Tables)
    }

    /// Builds the projections that are due. If their member leads, they may take the others' memory.
    #[cfg(feature = "groups")]
    fn grow_projections(&mut self) -> Result<(), Limit> {
        if !P::MAY_HAVE_STICKERS {
            return Ok(());
        }
        if self.has_sufficient_bound() {
            return Ok(());
        }
        let Some(index) = self.projected() else { return Ok(()) };
        let Some(states_ahead) = self.members[index].search.states_ahead() else { return Ok(()) };
        let (done, is_leading) = self.work_for_projections(index);
        let starts = 1.0 + LATER_SHARE * (self.sharers - 1) as f64;
        let workload = Workload {
            done,
            threads: self.budget.threads(),
            ahead: if is_leading { states_ahead * starts } else { 0.0 },
            is_urgent: self.rivals(index).next().is_none(),
        };
        let Heuristics { puzzle, tables } = self.heuristics;
        let Some(due) = tables.projections.due(*puzzle, workload, self.budget) else { return Ok(()) };
        if is_leading && !self.budget.has_room_for(due.bytes()) {
            for rival in self.members.iter_mut().filter(|rival| rival.holds_states()) {
                rival.search.reset();
                rival.standing = Standing::Out;
            }
        }
        self.members[index].search.reset();
        self.budget.tell(|| Activity::Building { tables: TableKind::Projection, bytes: due.bytes() });
        let gain = tables.projections.build(&due, self.budget)?;
        self.members[index].search.restart_round(gain);
        Ok(())
    }

    /// Lets its work count toward the tables of later starts.
    #[cfg(feature = "groups")]
    pub fn finish(self) {
        if let Some(index) = self.projected().filter(|_| !self.has_sufficient_bound()) {
            let (work, _) = self.work_for_projections(index);
            self.heuristics.tables.projections.add_work(work);
        }
    }

    /// Gives the turn to the member that has had least of its share. Returns false if none is left.
    fn pass_turn(&mut self) -> bool {
        let least_slowness = self.running().map(|(_, member)| self.slowness(member)).fold(f64::MAX, f64::min);
        let used = |member: &Member<'m, 'a, P>| {
            let work = member.search.work() as f64;
            let is_batched = self.heuristics.puzzle.prefers_batches() && member.is_plain();
            let share = if is_batched { LEAST_BATCHED_SHARE } else { LEAST_SHARE };
            let least_share = if self.is_small { share } else { share * (LOSERS_WORK / work).min(1.0) };
            // The cube makes a clear loser cheap, and a close contest still fair.
            work / (least_slowness / self.slowness(member)).powi(3).max(least_share)
        };
        let by_use = self.running().map(|(index, member)| (used(member), index, member.search.work()));
        let Some((_, next, work)) = by_use.min_by(|a, b| a.0.total_cmp(&b.0)) else { return false };
        self.turn = next;
        let least_turn = if P::HAS_SLOW_MOVES { SLOW_LEAST_TURN } else { FIRST_TURN };
        self.turn_ends = work + least_turn.max(work / TURN_SHARE);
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

impl<'a, P: Puzzle> Task for Portfolio<'_, 'a, P> {
    type End = Option<Found<'a, P::State>>;

    fn next_depth(&self) -> u64 {
        self.proved
    }

    fn step(&mut self) -> Stepped<'a, P::State> {
        if self.members[self.turn].search.work() >= self.turn_ends {
            #[cfg(feature = "groups")]
            self.grow_projections()?;
            self.pass_turn();
        }
        let member = &mut self.members[self.turn];
        let visited_before = member.search.visited();
        match member.search.step(self.heuristics, LONGEST_STEP.min(self.turn_ends - member.search.work())) {
            Ok(Advance::Done(found)) => return Ok(Advance::Done(found)),
            Ok(_) => member.note_milestone(),
            Err(lack) if lack.is_lack_of_room() => {
                self.drop_out();
                #[cfg(feature = "groups")]
                self.grow_projections()?;
                return if self.pass_turn() { Ok(Advance::Partway) } else { Err(lack) };
            }
            Err(limit) => return Err(limit),
        }
        let proved = member.search.proved();
        if matches!(member.search.engine(), Engine::IdaStar | Engine::AStar)
            && let Some(tables) = self.heuristics.puzzle.bound_tables()
        {
            self.heuristics.tables.tiers.grow(
                member.search.visited() - visited_before,
                tables,
                self.budget,
            )?;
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
        Progress {
            engine: self.members[self.turn].search.engine(),
            depth: self.proved.saturating_sub(1),
            visited,
        }
    }
}
