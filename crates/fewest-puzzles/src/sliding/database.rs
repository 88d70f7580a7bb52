//! Additive pattern databases for boards of up to 64 cells.
//!
//! The tiles are split into groups. A breadth-first search finds, for each placing of one group, the
//! fewest moves *of that group's tiles* that bring it home. Every move belongs to one group, so the
//! sum over the groups is a lower bound.

use std::sync::Arc;

use fewest::{Limit, Options, Tier};

use super::floor::{Floor, MOST_CELLS};
use super::group::{Group, radix};
use super::orders::MOST_TILES;
use super::partitions::neighbourly_order;

/// A smaller table is not worth building, and a larger one would take minutes.
const FEWEST_ENTRIES: usize = 1 << 17;
const MOST_ENTRIES: usize = 1 << 28;
/// Tables are built once the search has looked at one state for this many of their placings.
const PLACINGS_PER_STATE: f64 = 8.0;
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
    (1..=MOST_TILES).filter(is_in_range)
}

pub(crate) fn tiers(floor: &Floor) -> Vec<Tier> {
    let tiles: Vec<_> = (1..floor.cells()).collect();
    let groupings = if mirror(floor).is_some() { 1 } else { 2 };
    let tier = |size: usize| {
        let groups = || tiles.chunks(size).map(|tiles| Group::new(floor, tiles));
        let placings: f64 = groups().map(|group| group.placings()).sum();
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

    /// Of a board that is one word, from the numbers of its entries.
    #[inline]
    fn sum_finder(&self, group_bits: usize) -> impl Fn(u64) -> u32 {
        // A group that the board does not have adds its only entry, which is 0.
        let tables: [&[u8]; WORD_GROUPS] =
            std::array::from_fn(|group| self.tables.get(group).map_or(&[0][..], Vec::as_slice));
        let mask = (1 << group_bits) - 1;
        move |entries| {
            let distance =
                |group: usize| u32::from(tables[group][(entries >> (group * group_bits)) as usize & mask]);
            (0..WORD_GROUPS).map(distance).sum()
        }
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
        let entries = self.word_entries.of(word);
        let sum =
            |side: usize| self.groupings[side].sum_finder(WORD_CELL_BITS * self.group_size)(entries[side]);
        sum(0).max(sum(1))
    }

    /// Appends the same for many. Their entries are numbered first, so that the loop which waits for them is short.
    #[inline]
    pub fn moves_for_words(&self, words: impl Iterator<Item = u64>, moves: &mut Vec<u32>) {
        let entries: Vec<_> = words.map(|word| self.word_entries.of(word)).collect();
        let [first, second] =
            self.groupings.each_ref().map(|grouping| grouping.sum_finder(WORD_CELL_BITS * self.group_size));
        moves.extend(entries.into_iter().map(|entries| first(entries[0]).max(second(entries[1]))));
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
