//! Solves a grid by flooding from its goals.
//!
//! Each cell keeps its distance modulo 3 in two bits. Neighbours differ by at most one, so that is
//! enough to walk downhill from a start, taking the first step in move order each time.

use std::borrow::Cow;
use std::sync::Arc;

use super::flood::Flood;
use crate::engine::goal_search::{Advance, Found, GoalSearch, Stepped, Want, Way};
use crate::puzzle::cells::{Cell, Cells, Tiling};
use crate::puzzle::grid::{Grid, OnGrid};
use crate::runtime::budget::{Budget, Lease};
use crate::runtime::limit::Limit;
use crate::runtime::progress::Engine;

/// Layers of a flood in one step.
pub(crate) const LEG: u64 = 1024;
/// The reached cells are counted when a limit ends the search, and whenever the depth has grown by this factor.
const RECOUNT_FACTOR: u64 = 4;

/// The flood from the goals. It outlives one start, so that many starts share it.
pub(crate) struct GoalDistances {
    flood: Flood,
    /// Empty if only a length is wanted.
    phases: Phases,
    _lease: Lease,
}

/// For each tile, two bit planes of `distance % 3 + 1`.
struct Phases(Vec<[u64; 2]>);

impl Phases {
    #[inline]
    fn mark(&mut self, depth: u64, tile: usize, bits: u64) {
        let phase = depth % 3 + 1;
        let planes = &mut self.0[tile];
        planes[0] |= bits * (phase & 1);
        planes[1] |= bits * (phase >> 1);
    }

    #[inline]
    fn at(&self, tiling: Tiling, cell: Cell) -> Option<u64> {
        let (tile, bit) = tiling.locate(cell);
        let [low, high] = self.0.get(tile)?.map(|plane| u64::from(plane & bit != 0));
        (low + 2 * high).checked_sub(1)
    }
}

impl GoalDistances {
    fn new(grid: &Grid, want: Want, budget: &Arc<Budget>) -> Result<Self, Limit> {
        let flood = Flood::new(grid, &grid.goals, budget)?;
        let mut lease = Lease::new(budget);
        let mut phases = Phases(Vec::new());
        if want != Want::Length {
            phases.0 = lease.zeroed(grid.open.tiles.len())?;
            for &(tile, bits) in &flood.frontier {
                phases.mark(0, tile, bits);
            }
        }
        Ok(Self { flood, phases, _lease: lease })
    }

    /// The distance of a cell that an earlier search has already passed.
    fn distance(&self, grid: &Grid, mut cell: Cell) -> Option<u64> {
        let phase_at = |cell| self.phases.at(self.flood.tiling, cell).filter(|_| grid.open.contains(cell));
        let mut phase = phase_at(cell)?;
        let mut length = 0;
        while !grid.goals.contains(cell) {
            phase = (phase + 2) % 3;
            let mut neighbours = grid.steps().iter().filter_map(|&step| grid.after(cell, step));
            cell = neighbours.find(|&next| phase_at(next) == Some(phase))?;
            length += 1;
        }
        Some(length)
    }

    /// Those of `starts` that lie in the frontier.
    fn touched(&self, starts: &Cells) -> impl Iterator<Item = Cell> {
        let touching = self.flood.frontier.iter().filter(|&&(tile, bits)| starts.tiles[tile] & bits != 0);
        touching.flat_map(|&(tile, bits)| self.flood.tiling.cells_in(tile, bits & starts.tiles[tile]))
    }

    /// Floods on for up to `layers`, or until it meets a start. Returns false if nothing was left.
    fn flow(&mut self, layers: u64, starts: &Cells) -> Result<bool, Limit> {
        let Self { flood, phases, .. } = self;
        let is_start = |tile: usize, bits: u64| starts.tiles[tile] & bits != 0;
        if phases.0.is_empty() {
            return flood.flow(layers, |_, tile, bits| is_start(tile, bits));
        }
        flood.flow(layers, |depth, tile, bits| {
            phases.mark(depth, tile, bits);
            is_start(tile, bits)
        })
    }
}

/// The search from some starts.
pub(crate) struct GridSearch<'m, 'a, S> {
    view: &'a dyn OnGrid<S>,
    /// In the caller's order; `None` for the grid's own starts.
    listed: Option<Vec<Cell>>,
    /// The same as a set, once the flood has to look for them.
    starts: Option<Cow<'a, Cells>>,
    want: Want,
    distances: &'m mut Option<Arc<GoalDistances>>,
    proved: u64,
    /// The cells that the flood had reached when they were last counted, and its depth then.
    visited: u64,
    counted_depth: u64,
    lease: Lease,
}

impl<'m, 'a, S> GridSearch<'m, 'a, S> {
    pub fn new(
        view: &'a dyn OnGrid<S>,
        starts: Option<&[S]>,
        want: Want,
        distances: &'m mut Option<Arc<GoalDistances>>,
        budget: &Arc<Budget>,
    ) -> Self {
        let listed = starts.map(|starts| starts.iter().map(|start| view.cell(start)).collect());
        let lease = Lease::new(budget);
        Self { view, listed, starts: None, want, distances, proved: 0, visited: 0, counted_depth: 0, lease }
    }

    fn start_set(&mut self) -> Result<Cow<'a, Cells>, Limit> {
        let grid = self.view.grid();
        let Some(listed) = &self.listed else { return Ok(Cow::Borrowed(&grid.starts)) };
        self.lease.grow(grid.open.bytes())?;
        let mut cells = Cells::new(grid.open.rows(), grid.open.cols());
        for &cell in listed {
            cells.insert(cell);
        }
        Ok(Cow::Owned(cells))
    }

    /// A lone start that the flood has passed already, with its distance.
    fn passed(&self) -> Option<(Cell, u64)> {
        let &[start] = self.listed.as_deref()? else { return None };
        Some((start, self.distances.as_ref()?.distance(self.view.grid(), start)?))
    }

    /// `nearest` are the starts that lie `self.proved` steps from a goal.
    fn conclude(&mut self, mut nearest: Vec<Cell>) -> Advance<Option<Found<'a, S>>> {
        nearest.sort_unstable();
        if let Some(mut listed) = self.listed.take() {
            let mut unlisted: foldhash::HashSet<_> = nearest.into_iter().collect();
            listed.retain(|cell| unlisted.remove(cell));
            nearest = listed;
        }
        let view = self.view;
        let length = self.proved;
        let distances = self.distances.clone().expect("it has begun");
        let leads_on = Box::new(move |state: &S, steps| {
            distances.phases.at(distances.flood.tiling, view.cell(state)) == Some((length - steps as u64) % 3)
        });
        let starts = nearest.into_iter().map(|cell| view.state(cell));
        let way = match self.want {
            Want::Length => Way::Unknown,
            Want::First => Way::Begun { trail: starts.take(1).collect(), leads_on },
            Want::Every => Way::Guided { starts: starts.collect(), leads_on },
        };
        Advance::Done(Some(Found { length, engine: Engine::Grid, way }))
    }
}

impl<'a, S, H> GoalSearch<'a, S, H> for GridSearch<'_, 'a, S> {
    fn engine(&self) -> Engine {
        Engine::Grid
    }

    fn proved(&self) -> u64 {
        self.proved
    }

    fn visited(&self) -> u64 {
        self.visited
    }

    fn work(&self) -> u64 {
        self.proved
    }

    fn step(&mut self, _: &H, _allowance: u64) -> Stepped<'a, S> {
        if self.starts.is_none() {
            if let Some((start, length)) = self.passed() {
                self.proved = length;
                return Ok(self.conclude(vec![start]));
            }
            // An answer that is still in use keeps its distances as they are.
            if self.distances.as_mut().and_then(Arc::get_mut).is_none() {
                *self.distances =
                    Some(Arc::new(GoalDistances::new(self.view.grid(), self.want, &self.lease.budget)?));
            }
            self.starts = Some(self.start_set()?);
        }
        let starts = self.starts.as_ref().expect("it has begun");
        let distances = self.distances.as_mut().and_then(Arc::get_mut).expect("it has begun");
        if distances.touched(starts).next().is_none() {
            let allowed = self.lease.budget.options.max_depth.map_or(LEG, |max| max - distances.flood.depth);
            let has_more = distances.flow(LEG.min(allowed), starts);
            self.proved = distances.flood.depth + 1;
            // Counting cells as they arrive would slow the flood by a tenth.
            let budget = &self.lease.budget;
            let is_stopped =
                has_more.is_err() || budget.check().and(budget.allow_depth(self.proved)).is_err();
            if is_stopped || distances.flood.depth >= RECOUNT_FACTOR * self.counted_depth.max(LEG) {
                self.visited = distances.flood.reached(self.view.grid());
                self.counted_depth = distances.flood.depth;
            }
            if !has_more? {
                return Ok(Advance::Done(None));
            }
        }
        let mut nearest = Vec::new();
        for cell in distances.touched(starts) {
            self.lease.push(&mut nearest, cell)?;
        }
        if nearest.is_empty() {
            return Ok(Advance::Layer);
        }
        self.proved = distances.flood.depth;
        Ok(self.conclude(nearest))
    }

    fn reset(&mut self) {
        *self.distances = None;
        self.starts = None;
    }
}
