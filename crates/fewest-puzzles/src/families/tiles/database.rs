//! Additive pattern databases for boards of up to 16 cells.
//!
//! The tiles are split into groups. A breadth-first search finds, for each placing of one group, the
//! fewest moves *of that group's tiles* that bring it home. Every move belongs to one group, so the
//! sum over the groups is a lower bound.

use std::sync::Arc;
use std::time::Instant;

use fewest::{Limit, Options, Pieces, Puzzle, Search, Slot, Tier};
use memmap2::MmapMut;
use rayon::prelude::*;

use super::frame::Frame;

/// The tiles in a group, and the effort from which such tables repay the time to build them.
const TIERS: [(usize, u64); 2] = [(5, 1 << 19), (6, 1 << 22)];
/// Fifteen tiles make three groups.
const GROUPS: usize = 3;
/// The memory that building takes beside the tables and the sweep: the regions of the blank.
const REGION_BYTES: u64 = 16 << 16;

pub(super) fn tiers(frame: &Frame) -> Vec<Tier> {
    let tier = |(group, effort): (usize, u64)| {
        let tiles: Vec<_> = (1..frame.cells()).collect();
        let one_grouping: u64 = tiles.chunks(group).map(|tiles| 1 << (4 * tiles.len())).sum();
        Tier { effort, bytes: if mirrors_itself(frame) { one_grouping } else { 2 * one_grouping } }
    };
    TIERS.map(tier).into()
}

fn mirrored(frame: &Frame, cell: usize) -> usize {
    cell % frame.cols * frame.cols + cell / frame.cols
}

/// Mirrored in a diagonal through the blank's home, the board is as hard, and the same tables serve.
fn mirrors_itself(frame: &Frame) -> bool {
    frame.rows == frame.cols && mirrored(frame, frame.homes[0]) == frame.homes[0]
}

/// Tables for two ways to group the tiles; the larger sum counts.
pub(super) struct Database {
    groupings: [Grouping; 2],
    group_bits: usize,
}

struct Grouping {
    /// For each byte of a board and each of its values: its two cells, at their places in the indices.
    regroup: Box<[[u64; 256]; 8]>,
    tables: Arc<[MmapMut; GROUPS]>,
}

/// Zeros on huge pages, without which most look-ups would miss the TLB too.
fn table(len: usize) -> Result<MmapMut, Limit> {
    let table = MmapMut::map_anon(len).map_err(|_| Limit::Memory { needed: len as u64, budget: 0 })?;
    #[cfg(target_os = "linux")]
    let _ = table.advise(memmap2::Advice::HugePage);
    Ok(table)
}

impl Grouping {
    fn new(tiles: &[usize], seen_as: impl Fn(usize) -> usize, tables: Arc<[MmapMut; GROUPS]>) -> Self {
        let mut regroup = Box::new([[0; 256]; 8]);
        for (place, &tile) in tiles.iter().enumerate() {
            for (byte, bits) in regroup[tile / 2].iter_mut().enumerate() {
                *bits |= (seen_as(byte >> (tile % 2 * 4) & 15) as u64 & 15) << (4 * place);
            }
        }
        Self { regroup, tables }
    }
}

impl Database {
    pub fn build(frame: &Frame, tier: usize, options: &Options) -> Result<Self, Limit> {
        let (group, _) = TIERS[tier];
        let regions = Regions::new(frame, group);
        let tables = |tiles: &[usize]| {
            Ok(Arc::new(build_tables(frame, &regions, &tiles.chunks(group).collect::<Vec<_>>(), options)?))
        };
        let [by_rows, by_cols] = [false, true].map(|is_turned| neighbourly_order(frame, group, is_turned));
        let first = Grouping::new(&by_rows, |cell| cell, tables(&by_rows)?);
        let second = if mirrors_itself(frame) {
            Grouping::new(&by_cols, |cell| mirrored(frame, cell), Arc::clone(&first.tables))
        } else {
            Grouping::new(&by_cols, |cell| cell, tables(&by_cols)?)
        };
        Ok(Self { groupings: [first, second], group_bits: 4 * group })
    }

    #[inline]
    pub fn moves_needed(&self, board: u64) -> u32 {
        let sum = |Grouping { regroup, tables }: &Grouping| {
            let indices = board
                .to_le_bytes()
                .iter()
                .zip(regroup.iter())
                .fold(0, |all, (&byte, bits)| all | bits[byte as usize]);
            let entry =
                |group: usize| (indices >> (group * self.group_bits)) as usize & ((1 << self.group_bits) - 1);
            (0..GROUPS).map(|group| tables[group][entry(group)] as u32).sum::<u32>()
        };
        sum(&self.groupings[0]).max(sum(&self.groupings[1]))
    }
}

/// A table for each group: side by side if the threads and the memory allow, and else in turn.
fn build_tables(
    frame: &Frame,
    regions: &Regions,
    groups: &[&[usize]],
    options: &Options,
) -> Result<[MmapMut; GROUPS], Limit> {
    let began = Instant::now();
    let distances = |tiles: &&[usize], at_once: u64| {
        let mut options = options.clone();
        options.memory = options.memory.map(|bytes| bytes.saturating_sub(REGION_BYTES) / at_once);
        options.time_limit = options.time_limit.map(|limit| limit.saturating_sub(began.elapsed()));
        Group { frame, regions, tiles }.distances(&options)
    };
    let in_turn = || groups.iter().map(|tiles| distances(tiles, 1)).collect();
    let built: Result<Vec<_>, _> = if options.threads == Some(1) {
        in_turn()
    } else {
        match groups.par_iter().map(|tiles| distances(tiles, GROUPS as u64)).collect() {
            Err(Limit::Memory { .. }) => in_turn(),
            built => built,
        }
    };
    let mut built = built?.into_iter();
    let mut next = || built.next().map_or_else(|| table(1), Ok);
    Ok([next()?, next()?, next()?])
}

/// The tiles in an order whose runs are compact, because tiles that are near hinder each other most:
/// for fives, along two-row bands and back; for sixes, in blocks of 3 × 2 before the blank's row.
fn neighbourly_order(frame: &Frame, group: usize, is_turned: bool) -> Vec<usize> {
    let blank = (frame.homes[0] / frame.cols, frame.homes[0] % frame.cols);
    let from_far_side =
        |at: usize, blank: usize, len: usize| if 2 * blank >= len { at } else { len - 1 - at };
    let mut tiles: Vec<_> = (1..frame.cells()).collect();
    tiles.sort_by_key(|&tile| {
        let row = from_far_side(frame.homes[tile] / frame.cols, blank.0, frame.rows);
        let col = from_far_side(frame.homes[tile] % frame.cols, blank.1, frame.cols);
        let (across, along) = if is_turned { (col, row) } else { (row, col) };
        if group == 5 {
            (across / 2, if across / 2 % 2 == 0 { along } else { 16 - along }, across)
        } else {
            (across / 3, along, across)
        }
    });
    tiles
}

/// For each set of occupied cells and each free cell, the first cell that the blank can get to from it.
struct Regions(Vec<[u8; 16]>);

impl Regions {
    const OCCUPIED: u8 = 16;

    fn new(frame: &Frame, most_tiles: usize) -> Self {
        let mut regions = vec![[0; 16]; 1 << frame.cells()];
        for (occupied, firsts) in
            regions.iter_mut().enumerate().filter(|(set, _)| set.count_ones() as usize <= most_tiles)
        {
            *firsts =
                std::array::from_fn(
                    |cell| if occupied >> cell & 1 == 1 { Self::OCCUPIED } else { cell as u8 },
                );
            let mut before = [u8::MAX; 16];
            while std::mem::replace(&mut before, *firsts) != *firsts {
                for cell in (0..frame.cells()).filter(|cell| occupied >> cell & 1 == 0) {
                    firsts[cell] = frame
                        .exits(cell)
                        .iter()
                        .fold(firsts[cell], |first, &(_, next)| first.min(firsts[next as usize]));
                }
            }
        }
        Self(regions)
    }
}

/// The puzzle of one group's tiles, in which the blank moves among the others for nothing. A state
/// is four bits for the cell of each tile, under four for the blank's region.
struct Group<'a> {
    frame: &'a Frame,
    regions: &'a Regions,
    tiles: &'a [usize],
}

impl Group<'_> {
    fn distances(&self, options: &Options) -> Result<MmapMut, Limit> {
        let mut table = table(1 << (4 * self.tiles.len()))?;
        table.fill(u8::MAX);
        let mut wave = Search::new(self).options(options).wave();
        let mask = table.len() - 1;
        while wave.advance()?.is_some() {
            let depth = wave.depth() as u8;
            // Entered in batches, so that the cache misses overlap.
            let mut enter = |batch: &mut Vec<usize>| {
                batch.drain(..).for_each(|entry| table[entry] = depth.min(table[entry]));
            };
            let mut batch = Vec::new();
            wave.for_each(|state| {
                batch.push(state as usize & mask);
                if batch.len() == 1024 {
                    enter(&mut batch);
                }
            });
            enter(&mut batch);
        }
        Ok(table)
    }

    fn occupied(&self, state: u32) -> usize {
        (0..self.tiles.len()).fold(0, |set, tile| set | 1 << (state >> (4 * tile) & 15))
    }

    fn with_blank(&self, cells: u32, occupied: usize, blank: usize) -> u32 {
        cells | (self.regions.0[occupied][blank] as u32) << (4 * self.tiles.len())
    }
}

impl Puzzle for Group<'_> {
    type State = u32;
    type Move = ();

    fn starts(&self) -> Vec<u32> {
        let cells =
            self.tiles.iter().rev().fold(0, |cells, &tile| cells << 4 | self.frame.homes[tile] as u32);
        vec![self.with_blank(cells, self.occupied(cells), self.frame.homes[0])]
    }

    #[inline]
    fn moves(&self, &state: &u32, mut visit: impl FnMut((), u32)) {
        let bits = 4 * self.tiles.len();
        let (cells, blank, occupied) =
            (state & ((1 << bits) - 1), (state >> bits) as u8, self.occupied(state));
        let regions = &self.regions.0[occupied];
        for shift in (0..bits).step_by(4) {
            let from = (cells >> shift) as usize & 15;
            for &(_, to) in
                self.frame.exits(from).iter().filter(|&&(_, to)| regions[to as usize & 15] == blank)
            {
                let moved = cells ^ (from as u32 ^ to as u32) << shift;
                visit((), self.with_blank(moved, occupied ^ (1 << from) ^ (1 << to), from));
            }
        }
    }

    fn is_goal(&self, _: &u32) -> bool {
        false
    }

    fn size(&self) -> Option<f64> {
        Some((0..self.tiles.len()).map(|placed| (self.frame.cells() - placed) as f64).product())
    }

    fn pieces(&self) -> Option<&dyn Pieces<u32>> {
        Some(self)
    }
}

/// Pieces 0, 1, … are the group's tiles. One more marks the blank's region, and another the rest.
impl Pieces<u32> for Group<'_> {
    fn slots(&self) -> usize {
        self.frame.cells()
    }

    fn passengers(&self) -> Vec<Vec<u8>> {
        vec![(0..self.tiles.len() as u8).collect()]
    }

    fn read(&self, &state: &u32, slots: &mut [Slot]) {
        slots.fill(Slot { piece: self.tiles.len() as u8 + 1, twist: 0 });
        (0..=self.tiles.len() as u8)
            .for_each(|piece| slots[(state >> (4 * piece)) as usize & 15].piece = piece);
    }

    fn write(&self, slots: &[Slot]) -> u32 {
        let all = (0..).zip(slots).fold(0, |all: u64, (cell, slot)| all | cell << (4 * (slot.piece & 15)));
        all as u32 & u32::MAX >> (28 - 4 * self.tiles.len())
    }
}
