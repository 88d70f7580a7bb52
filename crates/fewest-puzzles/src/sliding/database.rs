//! Additive pattern databases for boards of up to 64 cells.
//!
//! The tiles are split into groups. A breadth-first search finds, for each placing of one group, the
//! fewest moves *of that group's tiles* that bring it home. Every move belongs to one group, so the
//! sum over the groups is a lower bound.

use fewest::{Limit, Options, Tier};

use super::floor::{Floor, MOST_CELLS};
use super::group::{Group, radix};
use super::orders::MOST_TILES;
use super::partitions::{Part, Partitions};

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
    let tier = |size: usize| {
        let partitions = Partitions::new(floor, size);
        let placings: f64 = partitions.groups.iter().map(Group::placings).sum();
        Tier { effort: (placings / PLACINGS_PER_STATE) as u64, bytes: partitions.entries() as u64 }
    };
    group_sizes(floor).map(tier).collect()
}

/// Tables for a few partitions of the tiles; the largest sum counts.
pub(crate) struct Database {
    tables: Vec<Vec<u8>>,
    sums: Vec<Sum>,
    /// For each pair of those, if the board is one word.
    word_entries: Vec<WordEntries>,
    group_size: usize,
    cells: usize,
}

/// The look-ups of one partition.
struct Sum {
    /// For each group, the index of its table.
    tables: Vec<usize>,
    /// By tile and then cell: its group, and what it adds to the number of that one's entry. The blank adds nothing.
    terms: Vec<(u32, u32)>,
}

impl Sum {
    fn new(floor: &Floor, parts: &[Part]) -> Self {
        let cells = floor.cells();
        let mut terms = vec![(0, 0); cells * cells];
        for (group, part) in (0..).zip(parts) {
            for (digit, &tile) in (0..).zip(&part.tiles) {
                for (term, &cell) in terms[tile * cells..].iter_mut().zip(&part.cells) {
                    *term = (group, (cell * radix(floor).pow(digit)) as u32);
                }
            }
        }
        Self { tables: parts.iter().map(|part| part.table).collect(), terms }
    }
}

/// For each byte of a board that is one word, and each of its values: its two cells, at their places in the numbers of
/// the entries. Two partitions lie side by side, so that one load serves both.
struct WordEntries(Box<[[[u64; 2]; 256]; 8]>);

impl WordEntries {
    fn new(sums: &[Sum], cells: usize, group_bits: usize) -> Self {
        let zeros = vec![[[0; 2]; 256]; 8];
        let mut entries: Box<[_; 8]> = zeros.try_into().expect("a word has eight bytes");
        for (side, sum) in sums.iter().enumerate() {
            for (tile, terms) in sum.terms.chunks(cells).enumerate() {
                for (byte, both) in entries[tile / 2].iter_mut().enumerate() {
                    let cell = (byte >> (tile % 2 * WORD_CELL_BITS)) % (1 << WORD_CELL_BITS);
                    let (group, term) = terms.get(cell).copied().unwrap_or_default();
                    both[side] |= u64::from(term) << (group as usize * group_bits);
                }
            }
        }
        Self(entries)
    }

    /// For each partition, the numbers of the board's entries, one after another.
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

impl Database {
    pub fn build(floor: &Floor, tier: usize, options: &Options) -> Result<Self, Limit> {
        let group_size = group_sizes(floor).nth(tier).expect("the tier was offered");
        let Partitions { groups, all } = Partitions::new(floor, group_size);
        let wanted: Vec<_> =
            groups.iter().map(|group| (group.identity().into_bytes(), group.entries())).collect();
        let tables =
            options.build_tables(&wanted, &|index, table, options| groups[index].fill(table, options))?;
        let sums: Vec<_> = all.iter().map(|parts| Sum::new(floor, parts)).collect();
        let cells = floor.cells();
        let pairs = sums.chunks(2).filter(|_| cells <= 1 << WORD_CELL_BITS);
        let word_entries =
            pairs.map(|pair| WordEntries::new(pair, cells, WORD_CELL_BITS * group_size)).collect();
        Ok(Self { tables, sums, word_entries, group_size, cells })
    }

    /// For the pair of partitions with this index: from the numbers of a word's entries to the larger sum.
    #[inline]
    fn moves_finder(&self, pair: usize) -> impl Fn([u64; 2]) -> u32 {
        let tables = [2 * pair, 2 * pair + 1].map(|sum| -> [&[u8]; WORD_GROUPS] {
            // A group that the board does not have adds its only entry, which is 0.
            std::array::from_fn(|group| {
                self.sums[sum].tables.get(group).map_or(&[0][..], |&table| &self.tables[table])
            })
        });
        let group_bits = WORD_CELL_BITS * self.group_size;
        let mask = (1 << group_bits) - 1;
        move |entries| {
            let distance = |side: usize, group: usize| {
                tables[side][group][(entries[side] >> (group * group_bits)) as usize & mask]
            };
            let sum =
                |side: usize| (0..WORD_GROUPS).map(|group| u32::from(distance(side, group))).sum::<u32>();
            sum(0).max(sum(1))
        }
    }

    /// For a board of up to 16 cells, with four bits for the cell of each tile.
    #[inline]
    pub fn moves_for_word(&self, word: u64) -> u32 {
        let pairs = self.word_entries.iter().enumerate();
        pairs.map(|(pair, entries)| self.moves_finder(pair)(entries.of(word))).fold(0, u32::max)
    }

    /// Appends the same for many. Their entries are numbered first, so that the loop which waits for them is short.
    #[inline]
    pub fn moves_for_words(&self, words: &[u64], moves: &mut Vec<u32>) {
        let first = moves.len();
        moves.resize(first + words.len(), 0);
        let mut entries = Vec::with_capacity(words.len());
        for (pair, word_entries) in self.word_entries.iter().enumerate() {
            entries.clear();
            entries.extend(words.iter().map(|&word| word_entries.of(word)));
            let moves_for = self.moves_finder(pair);
            for (moves, &entries) in moves[first..].iter_mut().zip(&entries) {
                *moves = moves_for(entries).max(*moves);
            }
        }
    }

    /// For any board. `unpack` writes the tile in each cell.
    #[inline]
    pub fn moves_for_tiles(&self, unpack: impl FnOnce(&mut [u8])) -> u32 {
        let mut tiles = [0; MOST_CELLS];
        unpack(&mut tiles[..self.cells]);
        let moves = |sum: &Sum| {
            let mut entries = [0; MOST_GROUPS];
            for (cell, &tile) in tiles[..self.cells].iter().enumerate() {
                let (group, term) = sum.terms[usize::from(tile) * self.cells + cell];
                entries[group as usize] += term;
            }
            sum.tables
                .iter()
                .zip(entries)
                .map(|(&table, entry)| u32::from(self.tables[table][entry as usize]))
                .sum()
        };
        self.sums.iter().map(moves).fold(0, u32::max)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sliding::floor::members;

    #[test]
    fn tables_that_serve_several_groups_never_overestimate() {
        const CHECKED: usize = 20_000;
        let mut shared = 0;
        for (columns, cells, blank) in [(3, 9, 8), (3, 9, 4), (4, 12, 1), (2, 10, 0), (4, 16, 15), (4, 16, 6)]
        {
            let homes: Vec<_> = [blank].into_iter().chain((0..cells).filter(|&cell| cell != blank)).collect();
            let floor = Floor::rectangle(columns, homes.clone());
            let database = Database::build(&floor, 0, &Options::default()).unwrap();
            shared +=
                usize::from(database.tables.len() < database.sums.iter().map(|sum| sum.tables.len()).sum());
            // A state is the cell of each tile.
            let moves = |places: &Vec<usize>| {
                let exchange = |cell| {
                    let mut next = places.clone();
                    next.swap(0, places.iter().position(|&place| place == cell).unwrap());
                    next
                };
                members(floor.neighbours[places[0]]).map(exchange).collect::<Vec<_>>()
            };
            let mut exact = 0;
            for (places, distance) in fewest::reach(homes, moves).take(CHECKED) {
                let word = places.iter().rev().fold(0, |word, &cell| word << WORD_CELL_BITS | cell as u64);
                let bound = database.moves_for_word(word);
                let unpack =
                    |tiles: &mut [u8]| (0..).zip(&places).for_each(|(tile, &cell)| tiles[cell] = tile);
                assert!(
                    bound as usize <= distance && bound == database.moves_for_tiles(unpack),
                    "{places:?}"
                );
                exact += usize::from(bound as usize == distance);
            }
            assert!(exact > CHECKED / 4, "{exact} of {cells} cells");
        }
        assert!(shared >= 4, "{shared}");
    }
}
