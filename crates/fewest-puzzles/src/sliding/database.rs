//! Additive pattern databases for boards of up to 64 cells.
//!
//! The tiles are split into groups. A breadth-first search finds, for each placing of one group, the
//! fewest moves *of that group's tiles* that bring it home. Every move belongs to one group, so the
//! sum over the groups is a lower bound.

use std::sync::Arc;

use fewest::{Limit, Options, Puzzle, Tier};

use super::floor::{Floor, MOST_CELLS};
use super::group::{Group, radix};

/// A smaller table is not worth building, and a larger one would take minutes.
const FEWEST_ENTRIES: usize = 1 << 17;
const MOST_ENTRIES: usize = 1 << 28;
const LARGEST_GROUP: usize = 6;
/// Tables are built once the search has looked at one state for this many of their placings.
const PLACINGS_PER_STATE: f64 = 3.0;
/// A board that is one word has at most this many groups, and any other these.
const WORD_GROUPS: usize = 3;
const MOST_GROUPS: usize = 32;
/// The bits of each tile's cell in a board that is one word.
const WORD_CELL_BITS: usize = 4;

/// The tiles in a group, for each tier.
fn group_sizes(floor: &Floor) -> impl Iterator<Item = usize> {
    let is_in_range = move |&size: &usize| {
        (FEWEST_ENTRIES..=MOST_ENTRIES).contains(&radix(floor).saturating_pow(size as u32))
    };
    (1..=LARGEST_GROUP).filter(is_in_range)
}

pub(crate) fn tiers(floor: &Floor) -> Vec<Tier> {
    let tiles: Vec<_> = (1..floor.cells()).collect();
    let groupings = if mirror(floor).is_some() { 1 } else { 2 };
    let tier = |size: usize| {
        let groups = || tiles.chunks(size).map(|tiles| Group::new(floor, tiles));
        let placings: f64 = groups().filter_map(|group| group.size()).sum();
        let entries: usize = groups().map(|group| group.entries()).sum();
        Tier { effort: (placings / PLACINGS_PER_STATE) as u64, bytes: groupings * entries as u64 }
    };
    group_sizes(floor).map(tier).collect()
}

/// The image of each cell in a diagonal of a square, if that goes through the blank's home. Mirrored so, a board is
/// as hard, and the same tables serve.
fn mirror(floor: &Floor) -> Option<Vec<usize>> {
    let side = floor.columns.filter(|&side| side * side == floor.cells())?;
    let images: Vec<_> = (0..floor.cells()).map(|cell| cell % side * side + cell / side).collect();
    (images[floor.homes[0]] == floor.homes[0]).then_some(images)
}

/// Tables for two ways to group the tiles; the larger sum counts.
pub(crate) struct Database {
    groupings: [Grouping; 2],
    group_size: usize,
    word_entries: WordEntries,
}

/// For each byte of a board that is one word, and each of its values: its two cells, at their places in the numbers of
/// the entries. The two groupings lie side by side, so that one load serves both.
struct WordEntries(Box<[[[u64; 2]; 256]; 8]>);

impl WordEntries {
    /// From each grouping's order of the tiles. All are 0 for a board that is not one word.
    fn new(orders: [&[usize]; 2], groupings: &[Grouping; 2]) -> Self {
        let zeros = vec![[[0; 2]; 256]; 8];
        let mut entries: Box<[_; 8]> = zeros.try_into().expect("a word has eight bytes");
        if groupings[0].cells.len() > 1 << WORD_CELL_BITS {
            return Self(entries);
        }
        for (side, grouping) in groupings.iter().enumerate() {
            for (place, &tile) in orders[side].iter().enumerate() {
                for (byte, both) in entries[tile / 2].iter_mut().enumerate() {
                    let cell = (byte >> (tile % 2 * WORD_CELL_BITS)) % (1 << WORD_CELL_BITS);
                    let digit = grouping.cells.get(cell).copied().unwrap_or(0);
                    both[side] |= (digit as u64) << (WORD_CELL_BITS * place);
                }
            }
        }
        Self(entries)
    }

    /// For each grouping, the numbers of the board's entries, one after another.
    #[inline]
    fn of(&self, board: u64) -> [u64; 2] {
        let mut entries = [0; 2];
        for (byte, by_value) in board.to_le_bytes().into_iter().zip(self.0.iter()) {
            let both = by_value[byte as usize];
            entries = [entries[0] | both[0], entries[1] | both[1]];
        }
        entries
    }
}

struct Grouping {
    /// For each tile, its group and what its cell is worth there. The blank's is worth nothing.
    digits: Vec<(usize, usize)>,
    /// What the tables take each cell for.
    cells: Vec<usize>,
    tables: Arc<[Vec<u8>]>,
}

impl Grouping {
    fn new(floor: &Floor, tiles: &[usize], size: usize, cells: Vec<usize>, tables: Arc<[Vec<u8>]>) -> Self {
        let mut digits = vec![(0, 0); floor.cells()];
        for (place, &tile) in tiles.iter().enumerate() {
            digits[tile] = (place / size, radix(floor).pow((place % size) as u32));
        }
        Self { digits, cells, tables }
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
    pub fn build(floor: &Floor, tier: usize, options: &Options) -> Result<Self, Limit> {
        let size = group_sizes(floor).nth(tier).expect("the tier was offered");
        let tables = |tiles: &[usize]| build_tables(floor, &tiles.chunks(size).collect::<Vec<_>>(), options);
        let [by_rows, by_cols] = [false, true].map(|is_turned| neighbourly_order(floor, size, is_turned));
        let cells = 0..floor.cells();
        let first = Grouping::new(floor, &by_rows, size, cells.clone().collect(), tables(&by_rows)?);
        let second = match mirror(floor) {
            Some(images) => Grouping::new(floor, &by_cols, size, images, Arc::clone(&first.tables)),
            None => Grouping::new(floor, &by_cols, size, cells.collect(), tables(&by_cols)?),
        };
        let groupings = [first, second];
        let word_entries = WordEntries::new([&by_rows, &by_cols], &groupings);
        Ok(Self { groupings, group_size: size, word_entries })
    }

    /// For a board of up to 16 cells, with four bits for the cell of each tile.
    #[inline]
    pub fn moves_for_word(&self, word: u64) -> u32 {
        let [first, second] = &self.groupings;
        let entries = self.word_entries.of(word);
        let group_bits = WORD_CELL_BITS * self.group_size;
        first.sum_at(entries[0], group_bits).max(second.sum_at(entries[1], group_bits))
    }

    /// For any board. `unpack` writes the tile in each cell.
    #[inline]
    pub fn moves_for_tiles(&self, unpack: impl FnOnce(&mut [u8])) -> u32 {
        let [first, second] = &self.groupings;
        let mut tiles = [0; MOST_CELLS];
        unpack(&mut tiles[..first.cells.len()]);
        first.sum_of(&tiles).max(second.sum_of(&tiles))
    }
}

fn build_tables(floor: &Floor, groups: &[&[usize]], options: &Options) -> Result<Arc<[Vec<u8>]>, Limit> {
    let groups: Vec<_> = groups.iter().map(|tiles| Group::new(floor, tiles)).collect();
    let tables: Vec<_> =
        groups.iter().map(|group| (group.identity().into_bytes(), group.entries())).collect();
    Ok(options.build_tables(&tables, &|index, table, options| groups[index].fill(table, options))?.into())
}

/// The tiles in an order whose runs are compact, because tiles that are near hinder each other most:
/// along two-row bands and back, or for sixes along three-row bands. The blank's row comes last.
fn neighbourly_order(floor: &Floor, group: usize, is_turned: bool) -> Vec<usize> {
    let Some(cols) = floor.columns else { return clustered_order(floor, group, is_turned) };
    let rows = floor.cells() / cols;
    let blank = (floor.homes[0] / cols, floor.homes[0] % cols);
    let from_far_side =
        |at: usize, blank: usize, len: usize| if 2 * blank >= len { at } else { len - 1 - at };
    let mut tiles: Vec<_> = (1..floor.cells()).collect();
    tiles.sort_by_key(|&tile| {
        let row = from_far_side(floor.homes[tile] / cols, blank.0, rows);
        let col = from_far_side(floor.homes[tile] % cols, blank.1, cols);
        let (across, along) = if is_turned { (col, row) } else { (row, col) };
        let band = across / if group == LARGEST_GROUP { 3 } else { 2 };
        (band, if band % 2 == 0 { along } else { MOST_CELLS - along }, across)
    });
    tiles
}

/// The same on any other board. Each run begins far from the blank, and grows by the tile that is nearest to it all.
/// Two orders differ in which of equals they take.
fn clustered_order(floor: &Floor, group: usize, is_turned: bool) -> Vec<usize> {
    let distances: Vec<_> = floor.homes.iter().map(|&home| floor.distances(home)).collect();
    let apart = |a: usize, b: usize| i32::from(distances[a][floor.homes[b]]);
    let mut left: Vec<_> = (1..floor.cells()).collect();
    if is_turned {
        left.reverse();
    }
    let mut order = Vec::new();
    while !left.is_empty() {
        let run = &order[order.len() / group * group..];
        let rank = |tile: usize| (run.iter().map(|&other| apart(other, tile)).sum::<i32>(), -apart(0, tile));
        let best = (0..left.len()).min_by_key(|&index| rank(left[index])).expect("some are left");
        order.push(left.remove(best));
    }
    order
}
