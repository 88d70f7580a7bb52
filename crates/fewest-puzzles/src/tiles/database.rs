//! Additive pattern databases for boards of up to 16 cells.
//!
//! The tiles are split into groups. A breadth-first search finds, for each placing of one group, the
//! fewest moves *of that group's tiles* that bring it home. Every move belongs to one group, so the
//! sum over the groups is a lower bound.

use std::sync::OnceLock;

use fewest::{Limit, Options, Puzzle, Rank, Search, Structure};

use super::Frame;

/// The tiles in a group, and the IDA* effort from which such tables repay the time to build them.
const TIERS: [(usize, u64); 2] = [(5, 1 << 20), (6, 1 << 29)];

#[derive(Default)]
pub(super) struct Databases {
    /// `None` inside if the tables did not fit the limits.
    tiers: [OnceLock<Option<Database>>; 2],
}

impl Databases {
    #[inline]
    pub fn best(&self) -> Option<&Database> {
        let built = |tier: usize| self.tiers[tier].get()?.as_ref();
        built(1).or_else(|| built(0))
    }

    pub fn grow(&self, frame: &Frame, effort: u64, options: &Options) {
        for (tier, (group, from_effort)) in self.tiers.iter().zip(TIERS) {
            if frame.cells() <= 16 && effort >= from_effort {
                tier.get_or_init(|| Database::build(frame, group, options).ok());
            }
        }
    }
}

/// Tables for two ways to group the tiles; the larger sum counts.
pub(super) struct Database {
    groupings: [Grouping; 2],
    group_bits: usize,
}

struct Grouping {
    /// For each byte of a board and each of its values: its two cells, at their places in the indices.
    regroup: Box<[[u64; 256]; 8]>,
    tables: [Vec<u8>; 3],
}

impl Database {
    fn build(frame: &Frame, group: usize, options: &Options) -> Result<Self, Limit> {
        let tables = 6 << (4 * group);
        let mut options = options.clone();
        if let Some(budget) = options.memory {
            options.memory =
                Some(budget.checked_sub(tables).ok_or(Limit::Memory { needed: tables, budget })?);
        }
        let regions = Regions::new(frame, group);
        let [by_rows, by_cols] = [false, true].map(|is_turned| {
            let tiles = neighbourly_order(frame, is_turned);
            let mut regroup = Box::new([[0; 256]; 8]);
            for (place, &tile) in tiles.iter().enumerate() {
                for (byte, bits) in regroup[tile / 2].iter_mut().enumerate() {
                    *bits |= (byte as u64 >> (tile % 2 * 4) & 15) << (4 * place);
                }
            }
            let mut tables = [vec![0], vec![0], vec![0]];
            for (table, tiles) in tables.iter_mut().zip(tiles.chunks(group)) {
                *table = Group { frame, regions: &regions, tiles }.distances(&options)?;
            }
            Ok(Grouping { regroup, tables })
        });
        Ok(Self { groupings: [by_rows?, by_cols?], group_bits: 4 * group })
    }

    #[inline]
    pub fn lower_bound(&self, board: u64, enough: u32) -> u32 {
        let sum = |Grouping { regroup, tables }: &Grouping| {
            let indices = board
                .to_le_bytes()
                .iter()
                .zip(regroup.iter())
                .fold(0, |all, (&byte, bits)| all | bits[byte as usize]);
            let entry =
                |group: usize| (indices >> (group * self.group_bits)) as usize & ((1 << self.group_bits) - 1);
            (0..3).map(|group| tables[group][entry(group)] as u32).sum::<u32>()
        };
        let first = sum(&self.groupings[0]);
        if first > enough { first } else { first.max(sum(&self.groupings[1])) }
    }
}

/// The tiles in an order whose runs are compact, because tiles that are near hinder each other most:
/// along two-row bands and back, ending at the blank's side.
fn neighbourly_order(frame: &Frame, is_turned: bool) -> Vec<usize> {
    let blank = (frame.homes[0] / frame.cols, frame.homes[0] % frame.cols);
    let from_far_side =
        |at: usize, blank: usize, len: usize| if 2 * blank >= len { at } else { len - 1 - at };
    let mut tiles: Vec<_> = (1..frame.cells()).collect();
    tiles.sort_by_key(|&tile| {
        let row = from_far_side(frame.homes[tile] / frame.cols, blank.0, frame.rows);
        let col = from_far_side(frame.homes[tile] % frame.cols, blank.1, frame.cols);
        let (across, along) = if is_turned { (col, row) } else { (row, col) };
        (across / 2, if across / 2 % 2 == 0 { along } else { 16 - along }, across)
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
    fn distances(&self, options: &Options) -> Result<Vec<u8>, Limit> {
        let mut table = vec![u8::MAX; 1 << (4 * self.tiles.len())];
        let (mut wave, mask) = (Search::new(self).options(options).wave(), table.len() - 1);
        while wave.advance()?.is_some() {
            let depth = wave.depth() as u8;
            wave.for_each(|state| table[state as usize & mask] = depth.min(table[state as usize & mask]));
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

    fn structure(&self) -> Structure<'_, u32> {
        Structure::Ranked(self)
    }
}

impl Rank<u32> for Group<'_> {
    fn ranks(&self) -> u64 {
        16 << (4 * self.tiles.len())
    }

    fn rank(&self, &state: &u32) -> u64 {
        state as u64
    }

    fn unrank(&self, rank: u64) -> u32 {
        rank as u32
    }
}
