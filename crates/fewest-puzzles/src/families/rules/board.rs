//! Rules that are a sliding puzzle with one goal. They move by a table, and get the bounds of the built-in tiles.

use fewest::{Limit, Options, Tier};
use fewest_rules::{BitField, Board};

use crate::sliding::{self, Database, Floor, MOST_CELLS};
use crate::text::Message;

/// A state of more words is left to the interpreter.
const MOST_WORDS: usize = 16;
/// The same if the numbers on its tiles are larger than this.
const LARGEST_VALUE: u64 = u8::MAX as u64;
/// Up to this many cells, the tables take a board as one word.
const CELLS_IN_WORD: usize = 16;
const CELL_BITS: usize = CELLS_IN_WORD.ilog2() as usize;

pub(super) struct Sliding {
    board: Board,
    floor: Floor,
    pub layout: Layout,
    /// By cell and then by tile, the steps to its home. The blank's are left out.
    distances: Vec<[u8; MOST_CELLS]>,
}

/// Reads the tile in each cell of the floor.
#[derive(Clone)]
pub(super) struct Layout {
    fields: Vec<BitField>,
    /// By what a field holds.
    tiles: [u8; LARGEST_VALUE as usize + 1],
}

impl Layout {
    #[inline]
    fn tiles(&self, state: &[u64]) -> impl Iterator<Item = usize> {
        self.fields.iter().map(|field| self.tiles[field.raw(state) as u8 as usize] as usize)
    }

    /// Of a small board: the cell of each tile.
    #[inline]
    fn word(&self, state: &[u64]) -> u64 {
        let placed =
            |word: u64, (cell, tile): (u64, usize)| word | cell.wrapping_shl((CELL_BITS * tile) as u32);
        (0..).zip(self.tiles(state)).fold(0, placed)
    }

    /// Appends [`moves_needed`](Self::moves_needed) for each state.
    pub fn moves_for_each(&self, database: &Database, states: &[impl AsRef<[u64]>], moves: &mut Vec<u32>) {
        if self.fields.len() <= CELLS_IN_WORD {
            let words: Vec<_> = states.iter().map(|state| self.word(state.as_ref())).collect();
            database.moves_for_words(&words, moves);
        } else {
            moves.extend(states.iter().map(|state| self.moves_needed(database, state.as_ref())));
        }
    }

    #[inline]
    pub fn moves_needed(&self, database: &Database, state: &[u64]) -> u32 {
        if self.fields.len() <= CELLS_IN_WORD {
            return database.moves_for_word(self.word(state));
        }
        database.moves_for_tiles(|tiles| {
            tiles.iter_mut().zip(self.tiles(state)).for_each(|(slot, tile)| *slot = tile as u8);
        })
    }
}

impl Sliding {
    pub fn new(board: Board, goal: &[u64]) -> Option<Self> {
        let values: Vec<_> = board.fields.iter().map(|field| field.raw(goal)).collect();
        if values.len() > MOST_CELLS
            || goal.len() > MOST_WORDS
            || values.iter().any(|&value| value > LARGEST_VALUE)
        {
            return None;
        }
        // The blank is tile 0, and the others follow in the order of their homes.
        let blank_home = values.iter().position(|&value| value == board.blank)?;
        let others = (0..values.len()).filter(|&place| place != blank_home);
        let homes: Vec<_> = [blank_home].into_iter().chain(others).collect();
        let mut layout = Layout { fields: board.fields.clone(), tiles: [0; _] };
        for (tile, &home) in (0..).zip(&homes) {
            layout.tiles[values[home] as usize] = tile;
        }

        let around = |exits: &Vec<(u32, usize)>| exits.iter().fold(0, |set, &(_, place)| set | 1 << place);
        let mut floor = Floor { neighbours: board.exits.iter().map(around).collect(), homes, columns: None };
        if let Some((rectangle, cells)) = floor.as_rectangle() {
            floor = rectangle;
            for (&field, cell) in board.fields.iter().zip(cells) {
                layout.fields[cell] = field;
            }
        }
        let mut distances = vec![[0; MOST_CELLS]; floor.cells()];
        for (tile, &home) in floor.homes.iter().enumerate().skip(1) {
            for (of_cell, steps) in distances.iter_mut().zip(floor.distances(home)) {
                of_cell[tile] = steps;
            }
        }
        Some(Self { board, floor, layout, distances })
    }

    /// `4 × 4`, or `13 places`.
    pub fn shape(&self) -> String {
        let cells = self.floor.cells();
        self.floor
            .columns
            .map_or_else(|| format!("{cells} places"), |cols| format!("{} × {cols}", cells / cols))
    }

    #[inline]
    pub fn moves(&self, state: &[u64], mut visit: impl FnMut(u32, &[u64])) {
        let Board { fields, blank, exits, patterns } = &self.board;
        let place =
            fields.iter().position(|field| field.raw(state) == *blank).expect("the facts cover the state");
        let mut next = [0; MOST_WORDS];
        for &(id, other) in &exits[place] {
            for (next, (word, (old, new))) in
                next.iter_mut().zip(state.iter().zip(patterns[place].iter().zip(&patterns[other])))
            {
                *next = word ^ old ^ new;
            }
            let tile = fields[other].raw(state);
            for field in [fields[place], fields[other]] {
                next[field.word] ^= tile << field.shift;
            }
            visit(id, &next[..patterns[place].len()]);
        }
    }

    /// The sum of the tiles' distances from home.
    #[inline]
    pub fn lower_bound(&self, state: &[u64]) -> u32 {
        let placed = self.distances.iter().zip(self.layout.tiles(state));
        placed.map(|(distances, tile)| u32::from(distances[tile % MOST_CELLS])).sum()
    }

    pub fn obstacle(&self, state: &[u64]) -> Option<Message> {
        let blank =
            self.layout.tiles(state).position(|tile| tile == 0).filter(|_| self.floor.is_bipartite())?;
        let homes = self.layout.tiles(state).map(|tile| self.floor.homes[tile]).collect();
        sliding::parity_obstacle(homes, self.floor.distances(blank)[self.floor.homes[0]].into())
    }

    pub fn tiers(&self) -> Vec<Tier> {
        sliding::tiers(&self.floor)
    }

    pub fn build(&self, tier: usize, options: &Options) -> Result<Database, Limit> {
        Database::build(&self.floor, tier, options)
    }
}
