//! Tries the best proposals, and makes the chunks of the one that turns out best.

use std::sync::Arc;

use super::cosets::CosetTable;
use super::cost::{Costs, Measures};
use super::kernel::{Carry, Matrix, Transposer};
use super::proposals::Proposal;
use super::split::{COLUMNS, ROWS, Split};
use super::stabiliser::{ActionTables, StabiliserOrbit};
use super::transpose::TILE;
use crate::engine::sweep::stickers::slot_of;
use crate::group::analysis::Analysis;
use crate::puzzle::views::Slot;
use crate::runtime::budget::{Budget, Lease};
use crate::runtime::limit::Limit;
use crate::runtime::machine;
use crate::runtime::simd::Simd;

/// A further proposal is tried only if it promises to be this many times as cheap as the best so far.
const WORTH_TRYING: f64 = 1.3;
/// Chunks and tables are numbered in 32 bits, and so are a chunk's states, with a bit to spare.
const MOST_NUMBERED: usize = i32::MAX as usize;

/// What a layout is for.
#[derive(Clone, Copy)]
pub(crate) enum LayoutUse {
    /// Sweeps, with a table for every action.
    Census,
    /// A sweep of two planes, which have this many bytes together with the actions. An action that gets no table is
    /// worked out again in each layer.
    Within(u64),
    /// Finding the bits of an earlier sweep. It cannot sweep, and only its digest shows that it is the same layout.
    #[cfg(feature = "disk")]
    LookUps,
}

/// A proposal as it turned out.
struct Survey {
    cosets: CosetTable,
    orbit: StabiliserOrbit,
    cost: f64,
}

pub(crate) struct MatrixLayout {
    pub(super) analysis: Arc<Analysis>,
    pub(super) cosets: CosetTable,
    pub(super) orbit: StabiliserOrbit,
    tables: [ActionTables; 2],
    pub(super) matrix: Matrix,
    /// The chunks of each pattern.
    pub(super) blocks: usize,
    moves: usize,
    /// For each chunk and move, the chunk that leads there.
    sources: Vec<u32>,
    _lease: Lease,
}

impl Survey {
    /// `None` unless it costs less than `most`.
    fn of(
        analysis: &Analysis,
        proposal: &Proposal,
        model: &Costs,
        most: f64,
        budget: &Arc<Budget>,
    ) -> Result<Option<Self>, Limit> {
        let split = Split::new(analysis, &proposal.roles);
        let symmetries = split.symmetries.len() as f64;
        let most_patterns = ((most / model.of_pattern(symmetries)) as usize).min(MOST_NUMBERED);
        let Some(cosets) = CosetTable::explore(&analysis.puzzle, &split, most_patterns, budget)? else {
            return Ok(None);
        };
        let Some(orbit) = StabiliserOrbit::survey(&analysis.puzzle, &split, &cosets, budget)? else {
            return Ok(None);
        };
        if orbit.axes.iter().any(|axis| axis.slots().len() > model.most_slots) {
            return Ok(None);
        }
        let measures = Measures {
            patterns: cosets.len() as f64,
            symmetries,
            blocks: orbit.blocks[ROWS].len() as f64,
            sides: orbit.blocks.each_ref().map(|blocks| blocks[0].len() as f64),
            actions: orbit.axes.each_ref().map(|axis| axis.actions() as f64),
        };
        let cost = model.of(&measures);
        Ok((cost < most).then_some(Self { cosets, orbit, cost }))
    }
}

fn matrix_of(orbit: &StabiliserOrbit) -> Matrix {
    let [rows, columns] = orbit.blocks.each_ref().map(|blocks| blocks[0].len());
    Matrix { rows, columns }
}

impl MatrixLayout {
    /// `None` if no proposal turns out to cost less than `most`.
    pub fn new(
        analysis: &Arc<Analysis>,
        proposals: &[Proposal],
        model: &Costs,
        mut most: f64,
        used: LayoutUse,
        budget: &Arc<Budget>,
    ) -> Result<Option<Self>, Limit> {
        let mut best = None;
        for proposal in proposals {
            if proposal.cost * if best.is_some() { WORTH_TRYING } else { 1.0 } >= most {
                break;
            }
            if let Some(survey) = Survey::of(analysis, proposal, model, most, budget)? {
                most = survey.cost;
                best = Some(survey);
            }
        }
        best.map_or(Ok(None), |survey| Self::of(analysis, survey, used, budget))
    }

    fn of(
        analysis: &Arc<Analysis>,
        survey: Survey,
        used: LayoutUse,
        budget: &Arc<Budget>,
    ) -> Result<Option<Self>, Limit> {
        let Survey { cosets, mut orbit, .. } = survey;
        let mut lease = Lease::new(budget);
        let plane_bytes = (cosets.len() * orbit.blocks[ROWS].len()) as u64 * matrix_of(&orbit).bytes() as u64;
        let mut tabulate = |most_bytes| orbit.tabulate(most_bytes, &cosets, &analysis.puzzle, &mut lease);
        let tables = match used {
            LayoutUse::Census => tabulate(u64::MAX)?,
            LayoutUse::Within(bytes) => {
                tabulate(bytes.saturating_sub(2 * plane_bytes).min(budget.spare_memory() / 2))?
            }
            #[cfg(feature = "disk")]
            LayoutUse::LookUps => Some(Default::default()),
        };
        let Some(tables) = tables else { return Ok(None) };
        let matrix = matrix_of(&orbit);
        let blocks = orbit.blocks[ROWS].len();
        if (matrix.rows * matrix.columns).max(cosets.len() * blocks) > MOST_NUMBERED {
            return Ok(None);
        }
        let moves = analysis.puzzle.generators.len();
        let mut sources = Vec::new();
        if !tables[ROWS].source_blocks.is_empty() {
            lease.reserve(&mut sources, cosets.arrows.len() * blocks)?;
            for chunk in 0..cosets.len() * blocks {
                for arrow in chunk / blocks * moves..(chunk / blocks + 1) * moves {
                    let table = orbit.axes[ROWS].action_of[arrow] as usize * blocks + chunk % blocks;
                    let first = cosets.arrows[arrow].source * blocks as u32;
                    sources.push(first + u32::from(tables[ROWS].source_blocks[table]));
                }
            }
        }
        // Each thread works on a copy of a chunk, and gathers another in whole bands.
        let gathered = matrix.bands() * TILE * matrix.words() * size_of::<u64>();
        lease.grow((budget.threads() * (matrix.bytes() + gathered)) as u64)?;
        let analysis = Arc::clone(analysis);
        Ok(Some(Self { analysis, cosets, orbit, tables, matrix, blocks, moves, sources, _lease: lease }))
    }

    pub fn chunks(&self) -> usize {
        self.cosets.len() * self.blocks
    }

    pub fn chunk_bytes(&self) -> usize {
        self.matrix.bytes()
    }

    pub fn chunk_states(&self) -> u32 {
        (self.matrix.rows * self.matrix.columns) as u32
    }

    /// How many chunks this one stands for.
    #[inline]
    pub fn weight(&self, chunk: usize) -> u64 {
        self.cosets.weights[chunk / self.blocks].into()
    }

    /// Differs between layouts that give some bit a different meaning.
    #[cfg(feature = "disk")]
    pub fn digest(&self) -> u64 {
        let mut digest = xxhash_rust::xxh3::Xxh3::with_seed(self.chunk_states().into());
        let mut state = self.analysis.puzzle.start.clone();
        for (axis, blocks) in self.orbit.axes.iter().zip(&self.orbit.blocks) {
            for &value in blocks.iter().flatten() {
                axis.write(value as usize, &mut state, &self.analysis.puzzle);
                digest.update(&state.iter().map(|&colour| colour as u8).collect::<Vec<_>>());
            }
        }
        (0..self.cosets.len()).for_each(|pattern| digest.update(self.cosets.route(pattern)));
        digest.digest()
    }

    /// Sets every state of an empty chunk.
    #[cfg(feature = "disk")]
    pub fn fill(&self, bits: &mut [u8]) {
        let Matrix { rows, columns } = self.matrix;
        (0..columns).for_each(|column| self.matrix.set(bits, 0, column));
        let row_bytes = self.matrix.words() * size_of::<u64>();
        (1..rows).for_each(|row| bits.copy_within(..row_bytes, row * row_bytes));
    }

    #[inline]
    pub fn sources(&self, chunk: usize) -> &[u32] {
        &self.sources[chunk * self.moves..][..self.moves]
    }

    #[inline]
    fn targets<'a>(&'a self, axis: usize, chunk: usize, step: usize, unkept: &'a mut Vec<u16>) -> &'a [u16] {
        let arrow = chunk / self.blocks * self.moves + step;
        let table = self.orbit.axes[axis].action_of[arrow] as usize * self.blocks + chunk % self.blocks;
        let size = if axis == ROWS { self.matrix.rows } else { self.matrix.columns };
        self.tables[axis].targets.get(table * size..(table + 1) * size).unwrap_or_else(|| {
            unkept.resize(size, 0);
            self.orbit.fill_targets(axis, table, unkept, &self.cosets);
            unkept
        })
    }

    /// Adds to `bits` every state of `chunk` that is one move from a state that `source` supplies.
    pub fn pull<'s>(
        &self,
        chunk: usize,
        bits: &mut [u8],
        source: &dyn Fn(usize) -> Option<&'s [u8]>,
        simd: Simd,
    ) {
        let sources = self.sources(chunk).iter().enumerate();
        let sources: Vec<_> =
            sources.filter_map(|(step, &from)| Some((step, source(from as usize)?))).collect();
        for (_, from) in &sources {
            machine::prefetch(from.as_ptr());
        }
        let mut transposer = None;
        let (mut unkept_rows, mut unkept_columns) = (Vec::new(), Vec::new());
        for (at, &(step, from)) in sources.iter().enumerate() {
            let carry = Carry {
                rows: self.targets(ROWS, chunk, step, &mut unkept_rows),
                columns: self.targets(COLUMNS, chunk, step, &mut unkept_columns),
            };
            if !simd.vectorised(
                #[inline(always)]
                || self.matrix.carry_sparse(bits, from, &carry),
            ) {
                let upcoming = sources.get(at + 1).map_or(from, |&(_, upcoming)| upcoming);
                let transposer = transposer.get_or_insert_with(|| Transposer::new(self.matrix, simd));
                transposer.gather(from, &carry, upcoming);
            }
        }
        if let Some(transposer) = &mut transposer {
            transposer.add_to(bits);
        }
    }

    /// Visits the states that `chunk` stands for, of those that are in `now` and not in `before`.
    pub fn visit_new(
        &self,
        chunk: usize,
        now: &[u8],
        before: &[u8],
        visit: &mut dyn FnMut(&[Slot]) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        let puzzle = &self.analysis.puzzle;
        let route = self.cosets.route(chunk / self.blocks);
        let symmetries = self.cosets.distinct_images(chunk / self.blocks, &puzzle.start);
        let mut home = puzzle.start.clone();
        let mut slots = Vec::new();
        for (word, (&now, &before)) in now.as_chunks().0.iter().zip(before.as_chunks().0).enumerate() {
            let mut fresh = u64::from_le_bytes(now) & !u64::from_le_bytes(before);
            while fresh != 0 {
                let (row, column) = self.matrix.locate(word, fresh.trailing_zeros());
                for (axis, index) in [(ROWS, row), (COLUMNS, column)] {
                    let value = self.orbit.blocks[axis][chunk % self.blocks][index];
                    self.orbit.axes[axis].write(value as usize, &mut home, puzzle);
                }
                for view in symmetries.iter().map(|&symmetry| &self.cosets.views[symmetry]) {
                    let source = |slot: usize| route[view.points[slot] as usize] as usize;
                    slots.clear();
                    slots.extend(
                        puzzle.slots().map(|slot| slot_of(view.colours[home[source(slot)] as usize].into())),
                    );
                    visit(&slots)?;
                }
                fresh &= fresh - 1;
            }
        }
        Ok(())
    }
}
