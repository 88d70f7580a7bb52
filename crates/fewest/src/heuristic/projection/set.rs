//! A puzzle of stickers as its tables see it, and the tables that it has so far.
#![allow(clippy::inline_always, reason = "it must be compiled for its caller's instruction set")]

use std::sync::Arc;

use super::choice::Chooser;
pub(crate) use super::choice::MOST_VIEWS;
use super::distances::code_before;
use super::inverses::{Inverses, ProbeSet};
use super::probe::{LookUps, PatternDatabase, Probe};
use crate::group::analysis::Analysis;
use crate::group::permutation::{Colour, Permutation, inverse};
use crate::group::projection::Projection;
use crate::runtime::gather::{self, CacheLine, Gather, GatherJob, LANES, MOST_POINTS, lines_of};
use crate::runtime::simd::Simd;

pub(crate) const MOST_PROBES: usize = ProbeSet::BITS as usize;
/// Past this many, a smaller table is kept only if it sees what all the others together do not.
const ENOUGH_VIEWS: usize = 3;
/// So many states walk down a table together, so that their look-ups overlap.
const WALKERS: usize = 64;

pub(crate) struct Projections {
    /// Its start is the goal.
    pub goal: Arc<Analysis>,
    /// What each written move does there, in move order.
    moves: Vec<Permutation>,
    /// The lines of one state.
    pub lines: usize,
    /// Each move, in move order.
    pub steps: Vec<CacheLine>,
    /// The moves that tables are built with: each move's inverse too.
    table_steps: Vec<CacheLine>,
    pub(super) chooser: Chooser,
    /// The strongest first.
    pub probes: Vec<Arc<Probe>>,
    /// How many of them are those of the largest table.
    pub strongest_views: usize,
    /// If the first few miss every last move, how many those are.
    pub missing_last_move: Option<usize>,
    /// For those of the largest table.
    pub inverses: Option<Inverses>,
    pub simd: Simd,
}

/// Makes a move.
#[inline(always)]
pub(crate) fn apply(step: &[CacheLine], state: &[CacheLine], next: &mut [CacheLine], gather: impl Gather) {
    for (next, step) in next.iter_mut().zip(step) {
        *next = CacheLine([gather(state, step.0[0]), gather(state, step.0[1])]);
    }
}

impl Projections {
    /// `None` if the puzzle has too many stickers. `size` is its own bound on its states, if it has one.
    pub(super) fn new(
        generators: &[Permutation],
        goal: &[Colour],
        size: Option<f64>,
        simd: Simd,
    ) -> Option<Self> {
        let goal =
            Analysis::new(generators, goal, size).filter(|goal| goal.puzzle.start.len() <= MOST_POINTS)?;
        let puzzle = &goal.puzzle;
        let lines = puzzle.start.len().div_ceil(2 * LANES);
        // Spare points stay where they are.
        let in_lines = |step: Permutation| {
            lines_of(
                (0..=u8::MAX).map(|point| step.get(point as usize).map_or(point, |&source| source as u8)),
                lines,
            )
        };
        let inverses =
            puzzle.generators.iter().filter(|_| !goal.is_reversible).map(|generator| inverse(generator));
        let moves: Vec<_> = puzzle.moves_of(generators).collect();
        Some(Self {
            steps: moves.iter().cloned().flat_map(in_lines).collect(),
            table_steps: puzzle.generators.iter().cloned().chain(inverses).flat_map(in_lines).collect(),

            chooser: Chooser::new(&goal),
            goal: Arc::new(goal),
            moves,
            lines,
            probes: Vec::new(),
            missing_last_move: None,
            inverses: None,
            strongest_views: 0,
            simd,
        })
    }

    /// The state that has these colours as written. `None` shows that it can reach no goal.
    pub fn state_of(&self, colours: &[Colour]) -> Option<Vec<CacheLine>> {
        Some(self.in_lines(&self.goal.puzzle.state_of(colours)?))
    }

    pub fn in_lines(&self, state: &[Colour]) -> Vec<CacheLine> {
        lines_of(state.iter().map(|&colour| colour as u8), self.lines)
    }

    /// Whether no table could tell more.
    pub fn has_whole_table(&self) -> bool {
        self.probes.first().is_some_and(|probe| probe.projection == Projection::whole(&self.goal.puzzle))
    }

    /// The table of every state's distance to this goal, where all moves are legal, if it has that.
    pub fn exact(&self) -> Option<&Arc<Probe>> {
        let is_exact = |probe: &&Arc<Probe>| {
            self.goal.is_reversible && self.has_whole_table() && probe.table.distances.is_complete
        };
        self.probes.first().filter(is_exact)
    }

    /// The probes that miss every last move between them, if the largest table has them all.
    pub fn strongest_missing_last_move(&self) -> Option<ProbeSet> {
        Some((1 << self.missing_last_move.filter(|&count| count <= self.strongest_views)?) - 1)
    }

    /// The memory of its largest table.
    pub fn table_bytes(&self) -> u64 {
        self.probes.first().map_or(0, |probe| probe.table.bytes())
    }

    /// The memory of all its tables.
    pub(super) fn held_bytes(&self) -> u64 {
        let tables = self.probes.chunk_by(|a, b| Arc::ptr_eq(&a.table, &b.table));
        tables.map(|views| views[0].table.bytes()).sum()
    }

    /// What its tables see together.
    pub(super) fn seen(&self) -> Option<Projection> {
        self.probes.iter().map(|probe| probe.projection.clone()).reduce(|all, one| all.with(&one))
    }

    /// Keeps the largest tables, and of the others what they add.
    pub(super) fn add(&mut self, table: PatternDatabase) {
        let table = Arc::new(table);
        let views = self.chooser.views(&table.design.projection, &self.goal);
        let new = views.iter().map(|view| Arc::new(Probe::new(&table, view, &self.goal.puzzle, self.lines)));
        let mut all: Vec<_> = new.chain(std::mem::take(&mut self.probes)).collect();
        all.sort_by(|a, b| b.table.design.states.total_cmp(&a.table.design.states));
        for probe in all {
            let includes = |seen: &Projection| seen.with(&probe.projection) == *seen;
            let is_of_use =
                if self.probes.len() < ENOUGH_VIEWS || Arc::ptr_eq(&probe.table, &self.probes[0].table) {
                    !self.probes.iter().any(|other| includes(&other.projection))
                } else {
                    !self.seen().is_some_and(|seen| includes(&seen))
                };
            if is_of_use && self.probes.len() < MOST_PROBES {
                self.probes.push(probe);
            }
        }
        self.review();
    }

    fn review(&mut self) {
        let projections: Vec<_> = self.probes.iter().map(|probe| probe.projection.clone()).collect();
        let do_miss =
            |&count: &usize| Projection::miss_every_last_move(&projections[..count], &self.goal.puzzle);
        // A written move that does nothing here is missed by them all.
        self.missing_last_move = (1..=projections.len()).find(do_miss);
        let strongest =
            self.probes.chunk_by(|a, b| Arc::ptr_eq(&a.table, &b.table)).next().unwrap_or_default();
        self.strongest_views = strongest.len();
        self.inverses = Inverses::new(&self.goal.puzzle, &self.moves, strongest, self.lines);
    }

    pub(super) fn drop_largest(&mut self) {
        if let Some(largest) = self.probes.first().map(|probe| Arc::clone(&probe.table)) {
            self.probes.retain(|probe| !Arc::ptr_eq(&probe.table, &largest));
        }
        self.review();
    }

    /// Each state's distance in a table, which it finds by walking down to the goal. `None` shows that a
    /// state can reach no goal.
    pub fn distances(&self, probe: &Probe, states: &[CacheLine]) -> Vec<Option<u8>> {
        let batches = states.chunks(WALKERS * self.lines);
        let walks = batches.map(|states| WalkTables { projections: self, probe, states: states.to_vec() });
        walks.flat_map(|walk| gather::run(self.simd, self.lines, walk)).collect()
    }
}

struct WalkTables<'a> {
    projections: &'a Projections,
    probe: &'a Probe,
    states: Vec<CacheLine>,
}

/// One state on its way down.
struct Descending {
    index: usize,
    /// The code of the distance one less.
    wanted: usize,
    walked: u8,
    /// The next move to try.
    step: usize,
}

impl GatherJob for WalkTables<'_> {
    type Output = Vec<Option<u8>>;

    #[inline(always)]
    fn run(mut self, gather: impl Gather, lines: usize) -> Self::Output {
        let Self { projections, probe, .. } = self;
        let distances = &probe.table.distances;
        let mut found = vec![None; self.states.len() / lines];
        let mut walking = Vec::new();
        let planes = distances.planes();
        let mut look_ups = LookUps::default();
        let mut indices: Vec<_> = (0..found.len() as u32).collect();
        probe.look_up(&self.states, &indices, &mut look_ups, (gather, lines));
        for (index, &entry) in look_ups.entries[..found.len()].iter().enumerate() {
            match planes.code(entry) {
                0 => found[index] = (!distances.is_complete).then_some(distances.depth + 1),
                code => walking.push(Descending { index, wanted: code_before(code), walked: 0, step: 0 }),
            }
        }
        let mut tried = self.states.clone();
        while !walking.is_empty() {
            for walker in &walking {
                let place = walker.index * lines..(walker.index + 1) * lines;
                let step = &projections.table_steps[walker.step * lines..][..lines];
                apply(step, &self.states[place.clone()], &mut tried[place], gather);
            }
            indices.clear();
            indices.extend(walking.iter().map(|walker| walker.index as u32));
            probe.look_up(&tried, &indices, &mut look_ups, (gather, lines));
            let mut codes = look_ups.entries.iter().map(|&entry| planes.code(entry));
            walking.retain_mut(|walker| {
                let place = walker.index * lines..(walker.index + 1) * lines;
                if codes.next() == Some(walker.wanted) {
                    self.states[place.clone()].copy_from_slice(&tried[place]);
                    *walker = Descending {
                        wanted: code_before(walker.wanted),
                        walked: walker.walked + 1,
                        step: 0,
                        ..*walker
                    };
                    return walker.walked <= distances.depth;
                }
                walker.step += 1;
                // Only the goal has no way down, unless the state is not in the table at all.
                let is_down = walker.step * lines == projections.table_steps.len();
                if is_down && probe.sees_goal(&self.states[place], &projections.goal.puzzle.start) {
                    found[walker.index] = Some(walker.walked);
                }
                !is_down
            });
        }
        found
    }
}
