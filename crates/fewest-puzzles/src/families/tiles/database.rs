//! Additive pattern databases for boards of up to 64 cells.
//!
//! The tiles are split into groups. A breadth-first search finds, for each placing of one group, the
//! fewest moves *of that group's tiles* that bring it home. Every move belongs to one group, so the
//! sum over the groups is a lower bound.

use std::sync::Arc;

use fewest::{Limit, Options, Puzzle, Tier};

use super::board::Board;
use super::frame::Frame;
use super::group::{Group, MOST_CELLS, radix};

/// A smaller table is not worth building, and a larger one would take minutes.
const FEWEST_ENTRIES: usize = 1 << 17;
const MOST_ENTRIES: usize = 1 << 28;
const LARGEST_GROUP: usize = 6;
/// Tables are built once the search has looked at one state for this many of their placings.
const PLACINGS_PER_STATE: f64 = 3.0;
/// A board that is one word has at most this many groups, and any other these.
const WORD_GROUPS: usize = 3;
const MOST_GROUPS: usize = 32;

/// The tiles in a group, for each tier.
fn group_sizes(frame: &Frame) -> impl Iterator<Item = usize> {
    let is_in_range = move |&size: &usize| {
        (FEWEST_ENTRIES..=MOST_ENTRIES).contains(&radix(frame).saturating_pow(size as u32))
    };
    (1..=LARGEST_GROUP).filter(is_in_range)
}

pub(super) fn tiers(frame: &Frame) -> Vec<Tier> {
    let tiles: Vec<_> = (1..frame.cells()).collect();
    let groupings = if mirrors_itself(frame) { 1 } else { 2 };
    let tier = |size: usize| {
        let groups = || tiles.chunks(size).map(|tiles| Group::new(frame, tiles));
        let placings: f64 = groups().filter_map(|group| group.size()).sum();
        let entries: usize = groups().map(|group| group.entries()).sum();
        Tier { effort: (placings / PLACINGS_PER_STATE) as u64, bytes: groupings * entries as u64 }
    };
    group_sizes(frame).map(tier).collect()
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
    group_size: usize,
}

struct Grouping {
    /// For each tile, its group and what its cell is worth there. The blank's is worth nothing.
    digits: Vec<(usize, usize)>,
    /// What the tables take each cell for.
    cells: Vec<usize>,
    /// For each byte of a board that is one word, and each of its values: its two cells, at their places
    /// in the numbers of the entries.
    regroup: Box<[[u64; 256]; 8]>,
    tables: Arc<[Vec<u8>]>,
}

impl Grouping {
    fn new(frame: &Frame, tiles: &[usize], size: usize, cells: Vec<usize>, tables: Arc<[Vec<u8>]>) -> Self {
        let mut digits = vec![(0, 0); frame.cells()];
        let mut regroup = Box::new([[0; 256]; 8]);
        for (place, &tile) in tiles.iter().enumerate() {
            digits[tile] = (place / size, radix(frame).pow((place % size) as u32));
            if frame.cells() <= 16 {
                for (byte, bits) in regroup[tile / 2].iter_mut().enumerate() {
                    let cell = cells.get(byte >> (tile % 2 * 4) & 15).copied().unwrap_or(0);
                    *bits |= (cell as u64) << (4 * place);
                }
            }
        }
        Self { digits, cells, regroup, tables }
    }

    /// The entries of a board that is one word, four bits for each tile.
    #[inline]
    fn entries_of_word(&self, board: u64) -> u64 {
        let bytes = board.to_le_bytes().into_iter().zip(self.regroup.iter());
        bytes.fold(0, |all, (byte, bits)| all | bits[byte as usize])
    }

    #[inline]
    fn sum_at(&self, entries: u64, group_bits: usize) -> u32 {
        let mut sum = 0;
        for (group, table) in self.tables.iter().enumerate().take(WORD_GROUPS) {
            sum += u32::from(table[(entries >> (group * group_bits)) as usize & ((1 << group_bits) - 1)]);
        }
        sum
    }

    fn sum_of(&self, tiles: &[u8]) -> u32 {
        let mut entries = [0; MOST_GROUPS];
        for (&tile, &cell) in tiles.iter().zip(&self.cells) {
            let (group, worth) = self.digits[tile as usize];
            entries[group] += cell * worth;
        }
        self.tables.iter().zip(entries).map(|(table, entry)| u32::from(table[entry])).sum()
    }
}

impl Database {
    pub fn build(frame: &Frame, tier: usize, options: &Options) -> Result<Self, Limit> {
        let size = group_sizes(frame).nth(tier).expect("the tier was offered");
        let tables = |tiles: &[usize]| build_tables(frame, &tiles.chunks(size).collect::<Vec<_>>(), options);
        let [by_rows, by_cols] = [false, true].map(|is_turned| neighbourly_order(frame, size, is_turned));
        let cells = 0..frame.cells();
        let first = Grouping::new(frame, &by_rows, size, cells.clone().collect(), tables(&by_rows)?);
        let second = if mirrors_itself(frame) {
            let cells = cells.map(|cell| mirrored(frame, cell)).collect();
            Grouping::new(frame, &by_cols, size, cells, Arc::clone(&first.tables))
        } else {
            Grouping::new(frame, &by_cols, size, cells.collect(), tables(&by_cols)?)
        };
        Ok(Self { groupings: [first, second], group_size: size })
    }

    #[inline]
    pub fn moves_needed(&self, board: &impl Board) -> u32 {
        let [first, second] = &self.groupings;
        if let Some(word) = board.word() {
            let sum =
                |grouping: &Grouping| grouping.sum_at(grouping.entries_of_word(word), 4 * self.group_size);
            return sum(first).max(sum(second));
        }
        let mut tiles = [0; MOST_CELLS];
        board.unpack(&mut tiles[..first.cells.len()]);
        first.sum_of(&tiles).max(second.sum_of(&tiles))
    }
}

fn build_tables(frame: &Frame, groups: &[&[usize]], options: &Options) -> Result<Arc<[Vec<u8>]>, Limit> {
    let groups: Vec<_> = groups.iter().map(|tiles| Group::new(frame, tiles)).collect();
    let tables: Vec<_> =
        groups.iter().map(|group| (group.identity().into_bytes(), group.entries())).collect();
    Ok(options.build_tables(&tables, &|index, table, options| groups[index].fill(table, options))?.into())
}

/// The tiles in an order whose runs are compact, because tiles that are near hinder each other most:
/// along two-row bands and back, or for sixes along three-row bands. The blank's row comes last.
fn neighbourly_order(frame: &Frame, group: usize, is_turned: bool) -> Vec<usize> {
    let blank = (frame.homes[0] / frame.cols, frame.homes[0] % frame.cols);
    let from_far_side =
        |at: usize, blank: usize, len: usize| if 2 * blank >= len { at } else { len - 1 - at };
    let mut tiles: Vec<_> = (1..frame.cells()).collect();
    tiles.sort_by_key(|&tile| {
        let row = from_far_side(frame.homes[tile] / frame.cols, blank.0, frame.rows);
        let col = from_far_side(frame.homes[tile] % frame.cols, blank.1, frame.cols);
        let (across, along) = if is_turned { (col, row) } else { (row, col) };
        let band = across / if group == LARGEST_GROUP { 3 } else { 2 };
        (band, if band % 2 == 0 { along } else { MOST_CELLS - along }, across)
    });
    tiles
}
