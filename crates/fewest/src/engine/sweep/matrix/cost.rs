//! What a census would cost, in nanoseconds of one core.
//!
//! The figures were measured with AVX-512. They are the same for every machine, and only the basic
//! operations touch them, so that every machine picks the same layout.

use super::axis::MOST_VALUES;
use super::kernel::Matrix;
use crate::group::analysis::Analysis;

/// A census that takes more memory than this is charged for it.
const FREE_BITS_PER_STATE: f64 = 2.8;
const FREE_BYTES: f64 = 12e6;
/// To have the system clear a byte.
const BYTE_TIME: f64 = 0.1;

/// To transpose and move a tile, and to fetch a row for that.
const TILE_TIME: f64 = 30.0;
const ROW_TIME: f64 = 1.5;
/// To move a state bit by bit, in all the layers that it is in, and to look at a byte for that.
const BIT_TIME: f64 = 4.0;
const SCAN_TIME: f64 = 0.03;
/// To begin on an arrow, in each layer.
const ARROW_TIME: f64 = 40.0;
/// To list an arrow, and each slot of each of its images.
const LISTING_TIME: f64 = 150.0;
const SLOT_TIME: f64 = 0.7;
/// To fill in an entry of a table.
const ENTRY_TIME: f64 = 8.0;
/// A larger chunk falls out of a core's own cache.
const CACHED_BYTES: f64 = 400e3;
/// Threads and processes need chunks to share, and a small memory needs small ones.
const SHARED_AMONG: f64 = 4.0;
const MOST_CHUNK_BYTES: f64 = 8e6;
/// Tables stay in memory when the chunks go to the disk.
const ROOMY_TABLE_BYTES: f64 = 128e6;
const ARROW_BYTES: f64 = 28.0;
const PATTERN_BYTES: f64 = 100.0;

/// What a layout's cost depends on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Measures {
    pub patterns: f64,
    pub symmetries: f64,
    pub blocks: f64,
    /// The rows and columns of a block.
    pub sides: [f64; 2],
    /// The different actions on each axis.
    pub actions: [f64; 2],
}

/// What a layout is expected to take.
#[derive(Clone, Copy)]
pub(crate) struct Needs {
    pub time: f64,
    /// At two bits for each place in its matrices.
    pub plane_bytes: f64,
    cost: f64,
}

#[derive(Clone, Copy)]
pub(crate) struct Costs {
    pub states: f64,
    pub moves: f64,
    pub slots: f64,
    /// About how many layers touch most chunks.
    pub passes: f64,
    /// Memory past this is charged for.
    pub free_bytes: f64,
    /// The most slots that an axis may know.
    pub most_slots: usize,
}

impl Costs {
    pub fn new(analysis: &Analysis) -> Self {
        /// Layers grow by less than the number of moves, and some come after the largest.
        const LEAST_GROWTH: f64 = 1.6;
        let moves = analysis.puzzle.generators.len() as f64;
        let growth = (moves - 1.0).max(LEAST_GROWTH);
        let layers = std::iter::successors(Some(1.0), |reached| Some(reached * growth));
        let passes = layers.take_while(|&reached| reached < analysis.size).count() as f64;
        Self {
            states: analysis.size,
            moves,
            slots: analysis.puzzle.slots().count() as f64,
            passes,
            free_bytes: analysis.size * FREE_BITS_PER_STATE / 8.0 + FREE_BYTES,
            most_slots: usize::MAX,
        }
    }

    /// `time`, with a steep charge for memory past what is free, which is about three bits a state.
    pub fn with_memory(&self, time: f64, bytes: f64) -> f64 {
        let excess = bytes / self.free_bytes;
        let time = time + bytes * BYTE_TIME;
        if excess > 1.0 { time * 2.0 * excess * excess } else { time }
    }

    /// To list one pattern.
    pub(super) fn of_pattern(&self, symmetries: f64) -> f64 {
        self.moves * (LISTING_TIME + symmetries * self.slots * SLOT_TIME)
    }

    /// The cost of a layout, which is the time with charges for its memory.
    pub(super) fn of(&self, measures: &Measures) -> f64 {
        self.needs(measures).cost
    }

    pub(super) fn needs(&self, measures: &Measures) -> Needs {
        let Measures { patterns, symmetries, blocks, sides: [rows, columns], actions } = *measures;
        // Sizes that no layout can have must still compare, so that a search can leave them.
        let longest = MOST_VALUES as f64;
        let overlong = (rows.max(columns) * blocks / longest).max(1.0);
        let matrix =
            Matrix { rows: rows.min(longest).ceil() as usize, columns: columns.min(longest).ceil() as usize };
        let chunk_bytes = matrix.bytes() as f64;
        let oversize = overlong * (chunk_bytes / MOST_CHUNK_BYTES).max(1.0);
        let chunks = patterns * blocks;

        let dense = self.passes * ((matrix.bands() * matrix.words()) as f64 * TILE_TIME + rows * ROW_TIME);
        let sparse = rows * columns * BIT_TIME + self.passes * chunk_bytes * SCAN_TIME;
        let uncached = 1.0 + 0.5 * chunk_bytes / (chunk_bytes + CACHED_BYTES);
        let carrying = chunks * self.moves * (dense.min(sparse) * uncached + self.passes * ARROW_TIME);
        let entries = blocks * (actions[0] * rows + actions[1] * columns);
        let preparing = patterns * self.of_pattern(symmetries) + entries * ENTRY_TIME;
        let time = carrying * (1.0 + SHARED_AMONG / chunks) + preparing;

        let table_bytes = 2.0 * entries + chunks * (self.moves * ARROW_BYTES + PATTERN_BYTES);
        let cost = self.with_memory(time, 2.0 * chunks * chunk_bytes + table_bytes);
        let cost = cost * (1.0 + table_bytes / (table_bytes + ROOMY_TABLE_BYTES));
        let cost = if oversize > 1.0 { cost * oversize * oversize * longest } else { cost };
        Needs { time, plane_bytes: 2.0 * chunks * chunk_bytes, cost }
    }
}
