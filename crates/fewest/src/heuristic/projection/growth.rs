//! The table budget: which table is worth its time, and how it is built.
//!
//! Times are in nanoseconds of one core. They decide only which tables are built, and never an answer.

use std::sync::Arc;

use super::choice::TablePurpose;
use super::distances::DistanceCodes;
use super::probe::{Design, Draft, PatternDatabase};
use super::set::Projections;
#[cfg(feature = "disk")]
use super::stored;
use crate::engine::sweep::matrix::cost::{Costs, Needs};
use crate::engine::sweep::matrix::layout::LayoutUse;
use crate::group::projection::Projection;
#[cfg(feature = "disk")]
use crate::heuristic::cache::{Stored, TableCache};
use crate::runtime::budget::Budget;
use crate::runtime::limit::Limit;

const SMALLEST_TABLE: u64 = 256 << 10;
/// If no table of a size fits, one this many times as small is tried, down to the last resort.
const RETREAT: u64 = 2;
const LAST_RESORT: u64 = 1 << 10;
/// A new table is at least this many times as large as the last, or twice if memory allows no more.
const LEAST_GROWTH: u64 = 8;
/// It must also promise to be this many times as good.
const LEAST_GAIN: f64 = 1.5;
/// To sweep a byte of a table along one move in one layer, and to choose and lay out any table.
const BYTE_TIME: f64 = 0.03;
const SETUP_TIME: f64 = 10e6;
/// The whole puzzle's table ends all searching, so it is due after this fraction of its time to build.
const WHOLE_SHARE: f64 = 0.3;
/// To try one projection. Choosing gets a share of the time that building takes, within these trials.
const TRIAL_TIME: f64 = 100e3;
const CHOOSING_SHARE: f64 = 0.15;
const TRIALS: (usize, usize) = (40, 4000);
/// If the tables together see less than this part of the puzzle, one more is built, of this share of the size.
const MOST_UNSEEN: f64 = 1000.0;
const COMPLEMENT_SHARE: u64 = 16;
/// Less than this share of the memory is left for the search itself.
const SEARCH_SHARE: u64 = 32;
/// This share is kept from the tables of a sweep, for the rest of its layout and for the index.
const INDEX_SHARE: u64 = 100;
/// In place of a stored table that is due, one up to this many times as large is loaded, since it soon would be.
#[cfg(feature = "disk")]
const LOADED_AHEAD: u64 = 4;
#[cfg(feature = "disk")]
const LOADING_TIME: f64 = 0.5;

/// The time that a search has taken, and is about to.
#[derive(Clone, Copy)]
pub(crate) struct SearchTime {
    pub spent: f64,
    /// With the tables that it has. A table that is n times as large takes about an nth of that.
    pub ahead: f64,
}

/// A table that is due.
pub(crate) enum DueTable {
    Whole(u64),
    Projection(u64),
    #[cfg(feature = "disk")]
    Stored(usize, u64),
}

impl DueTable {
    pub fn bytes(&self) -> u64 {
        match *self {
            Self::Whole(bytes) | Self::Projection(bytes) => bytes,
            #[cfg(feature = "disk")]
            Self::Stored(_, bytes) => bytes,
        }
    }
}

pub(crate) struct Growth {
    pub projections: Projections,
    costs: Costs,
    /// The goals whose tables share the memory, this one included.
    sharers: u64,
    /// The size of the whole puzzle's table, until that has been tried.
    whole_bytes: Option<f64>,
    /// The largest size that was tried, whatever came of it.
    tried_bytes: u64,
    /// Whether a table is wanted for its own sake, however long it takes.
    is_patient: bool,
    /// The folder, and its tables that have not been tried.
    #[cfg(feature = "disk")]
    cache: Option<(TableCache, Vec<Stored>)>,
}

impl Growth {
    pub fn new(
        projections: Projections,
        sharers: usize,
        #[allow(unused_variables, reason = "it has the folder")] budget: &Budget,
    ) -> Self {
        let goal = &projections.goal;
        Self {
            costs: Costs::new(goal),
            sharers: sharers as u64,
            whole_bytes: Some(projections.chooser.bytes(&Projection::whole(&goal.puzzle), goal)),
            tried_bytes: 0,
            is_patient: false,
            #[cfg(feature = "disk")]
            cache: budget.options.tables.as_ref().map(|folder| {
                let cache = TableCache::new(folder, goal.digest());
                let stored = cache.list();
                (cache, stored)
            }),
            projections,
        }
    }

    fn build_time(&self, bytes: f64) -> f64 {
        // A smaller table has fewer layers.
        let passes = self.costs.passes * (bytes.max(2.0).log2() / self.costs.states.max(2.0).log2()).min(1.0);
        SETUP_TIME + bytes * self.costs.moves * passes * BYTE_TIME
    }

    /// The table that takes about as long to build as the search, if that is better than those in hand.
    pub fn due(&self, time: SearchTime, budget: &Budget) -> Option<DueTable> {
        if self.projections.has_whole_table() {
            return None;
        }
        let held = self.projections.table_bytes();
        let room = (budget.memory() - budget.memory() / SEARCH_SHARE) / self.sharers;
        // Building takes time in proportion to the size, and what lies ahead the inverse. Their sum is
        // least where they are equal.
        let allowed_time = time.spent + (time.ahead * self.build_time(held as f64)).sqrt();
        #[cfg(feature = "disk")]
        if let Some((_, stored)) = &self.cache {
            let sizes = stored.iter().map(|stored| stored.bytes).enumerate();
            let fitting = sizes.filter(|(_, bytes)| (2 * held..room).contains(bytes));
            let largest_within = |most: u64| {
                fitting.clone().filter(|&(_, bytes)| bytes <= most).max_by_key(|&(_, bytes)| bytes)
            };
            let due = largest_within((allowed_time / LOADING_TIME) as u64);
            if let Some((index, bytes)) = due.and_then(|(_, bytes)| largest_within(LOADED_AHEAD * bytes)) {
                return Some(DueTable::Stored(index, bytes));
            }
        }
        if let Some(whole) = self.whole_bytes.filter(|&whole| whole <= room as f64)
            && self.build_time(whole) * WHOLE_SHARE <= allowed_time
        {
            return Some(DueTable::Whole(whole as u64));
        }
        let last = self.tried_bytes.max(held);
        if self.build_time(room as f64) <= allowed_time {
            return (room >= 2 * last).then_some(DueTable::Projection(room));
        }
        let sizes = std::iter::successors(Some(SMALLEST_TABLE), |bytes| bytes.checked_mul(2));
        let bytes = sizes
            .take_while(|&bytes| bytes <= room && self.build_time(bytes as f64) <= allowed_time)
            .last()?;
        (bytes >= LEAST_GROWTH * last).then_some(DueTable::Projection(bytes))
    }

    /// Builds the whole puzzle's table, if that would have the true distances.
    pub fn build_exact(&mut self, budget: &Arc<Budget>) -> Result<(), Limit> {
        if !self.projections.goal.is_reversible {
            return Ok(());
        }
        // No other way to hold all the states takes less.
        let whole = self.whole_bytes.unwrap_or(0.0);
        budget.require(whole as u64)?;
        self.is_patient = true;
        let time = SearchTime { spent: f64::MAX, ahead: 0.0 };
        while let Some(due) = self.due(time, budget).filter(|due| !matches!(due, DueTable::Projection(_))) {
            self.build_due(&due, budget)?;
        }
        Ok(())
    }

    /// Less memory costs time and not the answer, so a table with no room is left out.
    pub fn build_due(&mut self, due: &DueTable, budget: &Arc<Budget>) -> Result<(), Limit> {
        let table = match *due {
            DueTable::Whole(_) => self.build_whole(budget),
            DueTable::Projection(bytes) => self.build_projection(bytes, budget),
            #[cfg(feature = "disk")]
            DueTable::Stored(index, bytes) => {
                self.make_room(bytes, budget);
                let (_, stored) = self.cache.as_mut().expect("a stored table has a cache");
                stored::load(&stored.remove(index), &self.projections.goal.puzzle, budget)
            }
        };
        let Some(table) = unless_too_large(table)? else { return Ok(()) };
        let bytes = (table.bytes() / COMPLEMENT_SHARE).max(SMALLEST_TABLE);
        self.projections.add(table);

        // A start that looks solved to all the tables, as many algorithms do, would have no bound at all.
        let Projections { chooser, goal, .. } = &self.projections;
        let is_blind = |seen: &Projection| chooser.sizer.states(seen, &goal.puzzle) * MOST_UNSEEN < goal.size;
        if let Some(seen) = self.projections.seen().filter(is_blind) {
            let designs = self.designs(bytes, TablePurpose::Complement(&seen));
            if let Some(table) = self.build_any(designs, budget)? {
                self.projections.add(table);
            }
        }
        Ok(())
    }

    /// Drops the largest tables, for as long as a new one needs their memory.
    fn make_room(&mut self, bytes: u64, budget: &Budget) {
        while !budget.has_room_for(bytes) && !self.projections.probes.is_empty() {
            self.projections.drop_largest();
        }
    }

    fn build_whole(&mut self, budget: &Arc<Budget>) -> Result<Option<PatternDatabase>, Limit> {
        let bytes = (self.whole_bytes.take().unwrap_or(0.0) as u64).max(SMALLEST_TABLE);
        let goal = &self.projections.goal;
        let design = Design { projection: Projection::whole(&goal.puzzle), states: goal.size, bytes };
        self.build(design, true, budget)
    }

    fn build_projection(
        &mut self,
        bytes: u64,
        budget: &Arc<Budget>,
    ) -> Result<Option<PatternDatabase>, Limit> {
        self.tried_bytes = bytes;
        let mut bytes = bytes.min(budget.spare_memory() + self.projections.held_bytes());
        loop {
            let designs = self.better_designs(bytes);
            if designs.is_empty() {
                return Ok(None);
            }
            let table = self.build_any(designs, budget)?;
            // If there is none, their layouts have left no room for them.
            bytes /= RETREAT;
            if table.is_some() || bytes <= self.projections.table_bytes().max(LAST_RESORT) {
                return Ok(table);
            }
        }
    }

    /// Those that promise clearly more than the largest table in hand.
    fn better_designs(&self, bytes: u64) -> Vec<Design> {
        let held = self.projections.probes.first();
        let aim = TablePurpose::Main(held.map(|probe| &probe.projection));
        let merit = |design: &Design| {
            self.projections.chooser.merit(&design.projection, design.states, aim, &self.projections.goal)
        };
        let least = held.map_or(0.0, |probe| LEAST_GAIN * merit(&probe.table.design));
        let mut designs = self.designs(bytes, aim);
        designs.retain(|design| merit(design) > least);
        designs
    }

    fn designs(&self, bytes: u64, aim: TablePurpose<'_>) -> Vec<Design> {
        let trials = (self.build_time(bytes as f64) * CHOOSING_SHARE / TRIAL_TIME) as usize;
        self.projections.chooser.designs(&self.projections.goal, bytes, aim, trials.clamp(TRIALS.0, TRIALS.1))
    }

    /// The first that has a layout, and room.
    fn build_any(
        &mut self,
        designs: Vec<Design>,
        budget: &Arc<Budget>,
    ) -> Result<Option<PatternDatabase>, Limit> {
        for design in designs {
            let is_whole = design.projection == Projection::whole(&self.projections.goal.puzzle);
            if let Some(table) = unless_too_large(self.build(design, is_whole, budget))? {
                return Ok(Some(table));
            }
        }
        Ok(None)
    }

    fn build(
        &mut self,
        design: Design,
        is_whole: bool,
        budget: &Arc<Budget>,
    ) -> Result<Option<PatternDatabase>, Limit> {
        /// A layout may keep fewer symmetries than the projection has.
        const WORST_EXCESS: u64 = 3;
        /// A proposal may be out by this much in its memory. One that takes this many times as long as a usual table of its size
        /// would cost far more than the search that it is due after.
        const WORST_ERROR: f64 = 2.0;
        const WORST_DELAY: f64 = 30.0;
        let most = WORST_EXCESS * design.bytes;
        let longest =
            if self.is_patient { f64::INFINITY } else { WORST_DELAY * self.build_time(design.bytes as f64) };
        let is_too_dear = |needs: Needs| {
            needs.plane_bytes > WORST_ERROR * most.max(SMALLEST_TABLE) as f64 || needs.time > longest
        };
        let room = budget.spare_memory() + self.projections.held_bytes();
        let used = LayoutUse::Within(room - room / INDEX_SHARE);
        let Some(draft) = Draft::new(design, &self.projections.goal.puzzle, used, &is_too_dear, budget)?
        else {
            return Ok(None);
        };
        let bytes = DistanceCodes::bytes(&draft.layout) as u64;
        let smaller = if bytes > self.projections.table_bytes() { self.projections.held_bytes() } else { 0 };
        if bytes > most || bytes > budget.spare_memory() + smaller {
            return Ok(None);
        }
        self.make_room(bytes, budget);
        #[cfg(feature = "disk")]
        let digest = self.cache.as_ref().map(|(cache, _)| (cache, draft.layout.digest()));
        let table =
            draft.finish(budget, |layout| DistanceCodes::sweep(&layout, is_whole, budget).map(Some))?;
        #[cfg(feature = "disk")]
        if let (Some(table), Some((cache, digest))) = (&table, digest) {
            stored::save(table, digest, cache, budget);
        }
        Ok(table)
    }
}

fn unless_too_large(table: Result<Option<PatternDatabase>, Limit>) -> Result<Option<PatternDatabase>, Limit> {
    table.or_else(|limit| if limit.is_lack_of_room() { Ok(None) } else { Err(limit) })
}
