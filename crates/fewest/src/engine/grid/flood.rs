//! Advances a frontier of 8×8 tiles: shift within each tile, and spill into its neighbours.

use std::sync::Arc;

use super::steps::{Eight, EightClear, Four, Steps};
use crate::puzzle::cells::{Cells, Tiling};
use crate::puzzle::grid::Grid;
use crate::runtime::budget::{Budget, Lease};
use crate::runtime::limit::Limit;

/// Tiles to advance between looks at the clock.
const CHECK_EVERY: usize = 1 << 14;

const UNREACHED: usize = 0;
const ARRIVING: usize = 1;

pub(super) struct Flood {
    /// For each tile, its open cells that are still unreached, and those that the next layer takes.
    tiles: Vec<[u64; 2]>,
    pub frontier: Vec<(usize, u64)>,
    touched: Vec<usize>,
    pub tiling: Tiling,
    pub depth: u64,
    diagonal: bool,
    /// Only if diagonal steps must keep clear of walls.
    clear: Option<EightClear>,
    unchecked: usize,
    lease: Lease,
}

impl Flood {
    pub fn new(grid: &Grid, origins: &Cells, budget: &Arc<Budget>) -> Result<Self, Limit> {
        let size_of = |cells: &Cells| (cells.rows(), cells.cols());
        assert!(
            [&grid.starts, &grid.goals].map(size_of) == [size_of(&grid.open); 2],
            "the sets differ in size"
        );
        let mut lease = Lease::new(budget);
        let mut tiles: Vec<[u64; 2]> = lease.zeroed(grid.open.tiles.len())?;
        let mut frontier = Vec::new();
        for (index, (&open, &origins)) in grid.open.tiles.iter().zip(&origins.tiles).enumerate() {
            tiles[index][UNREACHED] = open & !origins;
            if open & origins != 0 {
                lease.push(&mut frontier, (index, open & origins))?;
            }
        }
        let mut clear = None;
        if grid.diagonal && !grid.cuts_corners {
            lease.grow(grid.open.bytes())?;
            clear = Some(EightClear { open: grid.open.tiles[..].into() });
        }
        let (tiling, diagonal) = (grid.open.tiling, grid.diagonal);
        Ok(Self {
            tiles,
            frontier,
            touched: Vec::new(),
            tiling,
            depth: 0,
            diagonal,
            clear,
            unchecked: 0,
            lease,
        })
    }

    pub fn unreached(&self) -> impl Iterator<Item = u64> {
        self.tiles.iter().map(|tile| tile[UNREACHED])
    }

    /// The cells of all layers so far. It goes through the whole grid.
    pub fn reached(&self, grid: &Grid) -> u64 {
        let tiles = grid.open.tiles.iter().zip(self.unreached());
        tiles.map(|(open, unreached)| u64::from((open ^ unreached).count_ones())).sum()
    }

    /// Takes cells as reached before the origins.
    pub fn leave_out(&mut self, tile: usize, bits: u64) {
        self.tiles[tile][UNREACHED] &= !bits;
    }

    pub fn count_next_layer(&mut self) -> Result<u64, Limit> {
        let mut size = 0;
        self.flow(1, |_, _, bits| {
            size += bits.count_ones() as u64;
            false
        })?;
        Ok(size)
    }

    /// Advances up to `layers` layers, showing `(depth, tile, cells)` of each to `arrive`, and stops
    /// after a layer for which that returns true. Returns false if nothing was left to reach.
    #[inline]
    pub fn flow(&mut self, layers: u64, arrive: impl FnMut(u64, usize, u64) -> bool) -> Result<bool, Limit> {
        let last = self.depth.saturating_add(layers);
        match self.clear.clone() {
            Some(steps) => self.flow_to(&steps, last, arrive),
            None if self.diagonal => self.flow_to(&Eight, last, arrive),
            None => self.flow_to(&Four, last, arrive),
        }
    }

    fn flow_to(
        &mut self,
        steps: &impl Steps,
        last: u64,
        mut arrive: impl FnMut(u64, usize, u64) -> bool,
    ) -> Result<bool, Limit> {
        let mut is_done = false;
        while self.depth < last && !is_done {
            if self.unchecked >= CHECK_EVERY {
                self.lease.budget.check()?;
                self.unchecked = 0;
            }
            if self.frontier.len() == 1 {
                let before = self.depth;
                is_done = self.creep(steps, last.min(before + CHECK_EVERY as u64), &mut arrive);
                self.unchecked += (self.depth - before) as usize;
                if self.depth > before {
                    continue;
                }
            }
            let touched = self.push_out(steps)?;
            if touched == 0 {
                return Ok(false);
            }
            self.frontier.clear();
            self.lease.reserve(&mut self.frontier, touched)?;
            self.depth += 1;
            self.unchecked += touched;
            self.frontier.extend(self.touched[..touched].iter().map(|&index| {
                let tile = &mut self.tiles[index];
                let bits = std::mem::take(&mut tile[ARRIVING]);
                tile[UNREACHED] ^= bits;
                is_done |= arrive(self.depth, index, bits);
                (index, bits)
            }));
        }
        Ok(true)
    }

    /// Marks the next layer and lists its tiles. Walls are random, so it does so without branches.
    #[inline]
    #[allow(clippy::needless_bitwise_bool, reason = "a branch here is mispredicted")]
    fn push_out(&mut self, steps: &impl Steps) -> Result<usize, Limit> {
        const NEIGHBOURHOOD: usize = 9;
        let room = (NEIGHBOURHOOD * self.frontier.len()).min(self.tiles.len()) + 1;
        if let Some(more @ 1..) = room.checked_sub(self.touched.len()) {
            self.lease.reserve(&mut self.touched, more)?;
            self.touched.resize(room, 0);
        }
        let (tiles, touched) = (self.tiles.as_mut_slice(), self.touched.as_mut_slice());
        let mut count = 0;
        for &(index, bits) in &self.frontier {
            steps.spill(index, bits, self.tiling.stride, |index, bits| {
                let tile = &mut tiles[index];
                let (before, fresh) = (tile[ARRIVING], bits & tile[UNREACHED]);
                tile[ARRIVING] = before | fresh;
                touched[count] = index;
                count += usize::from((before == 0) & (fresh != 0));
            });
        }
        Ok(count)
    }

    /// Follows a corridor in registers for as long as each layer lies in a single tile.
    #[inline]
    fn creep(
        &mut self,
        steps: &impl Steps,
        last: u64,
        arrive: &mut impl FnMut(u64, usize, u64) -> bool,
    ) -> bool {
        let (tiles, stride) = (self.tiles.as_mut_slice(), self.tiling.stride);
        let (mut index, mut bits) = self.frontier[0];
        let mut depth = self.depth;
        let mut is_done = false;
        while depth < last && !is_done {
            let mut inside = 0;
            let mut outside = (0, 0);
            let mut exits = 0;
            steps.spill(index, bits, stride, |to, bits| {
                if to == index {
                    inside = bits & tiles[to][UNREACHED];
                } else if bits != 0 && bits & tiles[to][UNREACHED] != 0 {
                    std::hint::cold_path();
                    outside = (to, bits & tiles[to][UNREACHED]);
                    exits += 1;
                }
            });
            match (exits, inside) {
                (0, 1..) => bits = inside,
                (1, 0) => (index, bits) = outside,
                _ => break,
            }
            tiles[index][UNREACHED] ^= bits;
            depth += 1;
            is_done = arrive(depth, index, bits);
        }
        self.frontier[0] = (index, bits);
        self.depth = depth;
        is_done
    }
}
