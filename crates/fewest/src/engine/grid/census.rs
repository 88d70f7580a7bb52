//! Counts the cells of a grid by distance.

use std::sync::Arc;

use super::flood::Flood;
use crate::engine::layered::{Age, Layered, Seeds, TryVisit};
use crate::puzzle::cells::Cells;
use crate::puzzle::grid::OnGrid;
use crate::runtime::budget::{Budget, Lease};
use crate::runtime::cluster::Team;
use crate::runtime::limit::Limit;
use crate::runtime::progress::Engine;
#[cfg(feature = "disk")]
use crate::runtime::{
    folder::Folder,
    manifest::{Checkpoint, FileRole, Format},
};

pub(crate) struct GridCensus<'a, S> {
    view: &'a dyn OnGrid<S>,
    flood: Flood,
}

impl<'a, S> GridCensus<'a, S> {
    /// Without `seeds`, it begins at the grid's own starts, which may be too many to list.
    pub fn new(
        view: &'a dyn OnGrid<S>,
        seeds: Option<&dyn Seeds<S>>,
        budget: &Arc<Budget>,
    ) -> Result<Self, Limit> {
        let grid = view.grid();
        let Some(seeds) = seeds else {
            return Ok(Self { view, flood: Flood::new(grid, &grid.starts, budget)? });
        };
        let mut lease = Lease::new(budget);
        lease.grow(grid.open.bytes())?;
        let mut origins = Cells::new(grid.open.rows(), grid.open.cols());
        seeds.visit(Age::Frontier, &mut |state| {
            origins.insert(view.cell(&state));
            Ok(())
        })?;
        let mut flood = Flood::new(grid, &origins, budget)?;
        seeds.visit(Age::Earlier, &mut |state| {
            let (tile, bit) = flood.tiling.locate(view.cell(&state));
            flood.leave_out(tile, bit);
            Ok(())
        })?;
        Ok(Self { view, flood })
    }

    pub fn depth(&self) -> u64 {
        self.flood.depth
    }

    /// Advances up to `layers` layers without counting them. Returns false if nothing was left.
    pub fn skip(&mut self, layers: u64) -> Result<bool, Limit> {
        self.flood.flow(layers, |_, _, _| false)
    }

    /// The cells of all layers so far.
    pub fn covered(&self) -> Cells {
        let mut covered = self.view.grid().open.clone();
        for (tile, unreached) in covered.tiles.iter_mut().zip(self.flood.unreached()) {
            *tile ^= unreached;
        }
        covered
    }
}

impl<S> Layered<S> for GridCensus<'_, S> {
    fn engine(&self) -> Engine {
        Engine::Grid
    }

    fn origins(&self) -> u64 {
        self.flood.frontier.iter().map(|(_, bits)| u64::from(bits.count_ones())).sum()
    }

    fn advance(&mut self, _: &Team<'_>) -> Result<u64, Limit> {
        self.flood.count_next_layer()
    }

    fn visit_frontier(&self, visit: TryVisit<'_, S>) -> Result<(), Limit> {
        for &(tile, bits) in &self.flood.frontier {
            for cell in self.flood.tiling.cells_in(tile, bits) {
                visit(self.view.state(cell))?;
            }
        }
        Ok(())
    }

    /// A word for each tile.
    #[cfg(feature = "disk")]
    fn save(&mut self, folder: &Folder) -> Result<Checkpoint, Limit> {
        self.flood.frontier.sort_unstable();
        let open = &self.view.grid().open.tiles;
        let frontier = || {
            let mut listed = self.flood.frontier.iter().peekable();
            (0..open.len())
                .map(move |tile| listed.next_if(|(at, _)| *at == tile).map_or(0, |&(_, bits)| bits))
        };
        let reached = open.iter().zip(self.flood.unreached()).map(|(open, unreached)| open ^ unreached);
        let earlier = reached.zip(frontier()).map(|(reached, frontier)| reached ^ frontier);
        let encode = |word: u64, bytes: &mut [u8]| bytes.copy_from_slice(&word.to_le_bytes());
        let files = vec![
            folder.write_items(FileRole::Earlier, size_of::<u64>(), earlier, encode)?,
            folder.write_items(FileRole::Frontier, size_of::<u64>(), frontier(), encode)?,
        ];
        Ok(Checkpoint { format: Format::Grid, files })
    }
}
