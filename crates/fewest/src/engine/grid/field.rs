//! Solves a grid by flooding from its goals.
//!
//! Each cell keeps its distance modulo 3 in two bits. Neighbours differ by at most one, so that is
//! enough to walk downhill from a start, taking the first step in move order each time.

use std::rc::Rc;
use std::sync::Arc;

use super::cells::Tiling;
use super::flood::Flood;
use super::{Cell, Cells, Grid, OnGrid, start_cells};
use crate::runtime::budget::{Budget, Lease};
use crate::search::solutions::{Found, Route, Want};
use crate::{Engine, Limit, Outcome, Proof};

/// Layers between reports of progress.
const LEG: u64 = 1024;

/// The flood from the goals, kept for the next start.
#[derive(Default)]
pub(crate) struct SharedField(Option<Rc<Field>>);

struct Field {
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

impl SharedField {
    pub fn search<'a, S>(
        &mut self,
        view: &'a dyn OnGrid<S>,
        starts: Option<&[S]>,
        want: Want,
        budget: &Arc<Budget>,
    ) -> Outcome<Found<'a, S>> {
        let grid = view.grid();
        let mut field = match self.0.take().map_or_else(|| Field::new(grid, want, budget).map(Rc::new), Ok) {
            Ok(field) => field,
            Err(limit) => return Outcome::Limit { limit, lower_bound: 0 },
        };
        let listed: Option<Vec<_>> =
            starts.map(|starts| starts.iter().map(|start| view.cell(start)).collect());
        let covered = listed.as_deref().and_then(|cells| field.covering(grid, cells));
        let nearest = covered.map_or_else(
            || {
                Rc::get_mut(&mut field)
                    .expect("earlier answers are dropped")
                    .reach(&start_cells(view, starts), budget)
            },
            Outcome::Solved,
        );
        if !matches!(nearest, Outcome::Limit { limit: Limit::Memory { .. }, .. }) {
            self.0 = Some(Rc::clone(&field));
        }
        nearest.map(|(length, mut cells)| {
            cells.sort_unstable();
            if let Some(mut listed) = listed {
                let mut unlisted: foldhash::HashSet<_> = cells.into_iter().collect();
                listed.retain(|cell| unlisted.remove(cell));
                cells = listed;
            }
            let leads_on = Box::new(move |state: &S, steps| {
                field.phases.at(field.flood.tiling, view.cell(state)) == Some((length - steps as u64) % 3)
            });
            let mut starts = cells.into_iter().map(|cell| view.state(cell));
            let route = match want {
                Want::Length => Route::Unknown,
                Want::First => Route::Begun { trail: starts.next().into_iter().collect(), leads_on },
                Want::Every => Route::Guided { starts: starts.collect(), leads_on },
            };
            Found { length, engine: Engine::Grid, route }
        })
    }
}

impl Field {
    fn new(grid: &Grid, want: Want, budget: &Arc<Budget>) -> Result<Self, Limit> {
        let (flood, mut lease) = (Flood::new(grid, &grid.goals, budget)?, Lease::new(budget));
        let mut phases = Phases(Vec::new());
        if want != Want::Length {
            phases.0 = lease.zeroed(grid.open.tiles.len())?;
            flood.frontier.iter().for_each(|&(tile, bits)| phases.mark(0, tile, bits));
        }
        Ok(Self { flood, phases, _lease: lease })
    }

    /// The distance of a lone start that an earlier search has already passed.
    fn covering(&self, grid: &Grid, starts: &[Cell]) -> Option<(u64, Vec<Cell>)> {
        let &[start] = starts else { return None };
        let phase_at =
            |cell| grid.open.contains(cell).then(|| self.phases.at(self.flood.tiling, cell)).flatten();
        let (mut cell, mut phase, mut length) = (start, phase_at(start)?, 0);
        while !grid.goals.contains(cell) {
            phase = (phase + 2) % 3;
            cell = grid
                .steps()
                .iter()
                .map(|step| step.from(cell))
                .find(|&next| phase_at(next) == Some(phase))?;
            length += 1;
        }
        Some((length, vec![start]))
    }

    /// Floods on until the frontier holds some of `starts`, and returns its depth and those.
    fn reach(&mut self, starts: &Cells, budget: &Budget) -> Outcome<(u64, Vec<Cell>)> {
        let Self { flood, phases, .. } = self;
        let is_start = |tile: usize, bits: u64| starts.tiles[tile] & bits != 0;
        loop {
            let touching = flood.frontier.iter().filter(|&&(tile, bits)| is_start(tile, bits));
            let nearest: Vec<_> = touching
                .flat_map(|&(tile, bits)| flood.tiling.cells_in(tile, bits & starts.tiles[tile]))
                .collect();
            if !nearest.is_empty() {
                return Outcome::Solved((flood.depth, nearest));
            }
            budget.report(Engine::Grid, flood.depth, 0);
            let layers = budget.options.max_depth.map_or(LEG, |max| LEG.min(max - flood.depth));
            let flowed = if layers == 0 {
                Err(Limit::Depth)
            } else if phases.0.is_empty() {
                flood.flow(layers, |_, tile, bits| is_start(tile, bits))
            } else {
                flood.flow(layers, |depth, tile, bits| {
                    phases.mark(depth, tile, bits);
                    is_start(tile, bits)
                })
            };
            match flowed {
                Ok(true) => {}
                Ok(false) => return Outcome::Unsolvable(Proof::Exhausted),
                Err(limit) => return Outcome::Limit { limit, lower_bound: flood.depth + 1 },
            }
        }
    }
}
