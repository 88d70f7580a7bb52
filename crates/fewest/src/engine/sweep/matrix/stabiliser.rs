//! The states of one pattern: its rows and columns, and which of those can occur together.
//!
//! A law such as parity ties rows to columns. Then only some blocks of the whole matrix are in use,
//! and each block is a chunk of its own.

use std::sync::Arc;

use super::axis::Axis;
use super::cosets::CosetTable;
use super::split::{COLUMNS, ROWS, Split};
use crate::group::permutation::mix;
use crate::group::regrouped::Regrouped;
use crate::runtime::budget::{Budget, Lease};
use crate::runtime::limit::Limit;
use crate::runtime::threads;

/// So many arrows are tried on one state each, to see whether they lead anywhere new.
const SAMPLES: usize = 256;
/// A task fills in about this many entries of the tables.
const ENTRIES_PER_TASK: usize = 1 << 14;

pub(super) struct StabiliserOrbit {
    pub axes: [Axis; 2],
    /// Arrows that are enough to reach every row, column and block, as far as is known.
    generators: Vec<GeneratingArrow>,
    /// For each axis and block, its values. Both axes have equally many blocks.
    pub blocks: [Vec<Vec<u16>>; 2],
    /// For each axis and value, its block and its index there.
    places: [Vec<(u16, u16)>; 2],
}

struct GeneratingArrow {
    arrow: usize,
    /// For each axis and value, the value that it comes from.
    sources: [Vec<u16>; 2],
}

/// What each of an axis's actions does.
#[derive(Default)]
pub(super) struct ActionTables {
    /// For each action and block, the block that it comes from.
    pub source_blocks: Vec<u16>,
    /// For each action, block, and index in the source block: the index that it goes to. The last actions are
    /// missing if there was no room for them.
    pub targets: Vec<u16>,
}

impl StabiliserOrbit {
    /// From a sample of the arrows. `None` if an axis would be too long.
    pub fn survey(
        puzzle: &Regrouped,
        split: &Split,
        cosets: &CosetTable,
        budget: &Arc<Budget>,
    ) -> Result<Option<Self>, Limit> {
        let axis = |axis| Axis::new(puzzle, split, axis, cosets, budget);
        let (Some(rows), Some(columns)) = (axis(ROWS)?, axis(COLUMNS)?) else { return Ok(None) };
        let mut orbit = Self {
            axes: [rows, columns],
            generators: Vec::new(),
            blocks: Default::default(),
            places: Default::default(),
        };
        orbit.find_blocks();
        for sample in 0..SAMPLES {
            let chance = mix(sample as u64);
            let examples = &orbit.axes[sample % 2].examples;
            let arrow = examples[(chance % examples.len() as u64) as usize];
            if orbit.leads_outside(arrow, mix(chance), cosets) && !orbit.add(arrow, cosets, puzzle)? {
                return Ok(None);
            }
            budget.check()?;
        }
        Ok(Some(orbit))
    }

    /// Whether an arrow comes from outside the blocks, for a state that `chance` picks.
    fn leads_outside(&self, arrow: usize, chance: u64, cosets: &CosetTable) -> bool {
        let pick = |chance: u64, count: usize| (chance % count as u64) as usize;
        let block = pick(chance, self.blocks[ROWS].len());
        let [rows, columns] = [ROWS, COLUMNS].map(|number| {
            let (axis, values) = (&self.axes[number], &self.blocks[number][block]);
            let value = values[pick(mix(chance ^ number as u64), values.len())];
            Some(self.places[number][axis.before(value as usize, axis.action_of[arrow], cosets)?].0)
        });
        rows.is_none() || rows != columns
    }

    /// Makes an arrow a generator. Returns whether the axes are still short enough.
    fn add(&mut self, arrow: usize, cosets: &CosetTable, puzzle: &Regrouped) -> Result<bool, Limit> {
        self.generators.push(GeneratingArrow { arrow, sources: Default::default() });
        for (number, axis) in self.axes.iter_mut().enumerate() {
            while self.generators.iter().any(|generator| generator.sources[number].len() < axis.len()) {
                for GeneratingArrow { arrow, sources } in &mut self.generators {
                    while sources[number].len() < axis.len() {
                        let value = sources[number].len();
                        let Some(source) = axis.list_before(value, axis.action_of[*arrow], cosets, puzzle)?
                        else {
                            return Ok(false);
                        };
                        sources[number].push(source as u16);
                    }
                }
            }
        }
        self.find_blocks();
        Ok(true)
    }

    /// The start's row and column are in one block, and generators take blocks to blocks.
    fn find_blocks(&mut self) {
        // The rows and then the columns are the members of a union-find forest.
        let rows = self.axes[ROWS].len();
        let mut parents: Vec<_> = (0..rows + self.axes[COLUMNS].len()).collect();
        let source = |generator: &GeneratingArrow, member: usize| match member.checked_sub(rows) {
            None => generator.sources[ROWS][member] as usize,
            Some(column) => rows + generator.sources[COLUMNS][column] as usize,
        };
        let mut pending = vec![(0, rows)];
        while let Some((first, second)) = pending.pop() {
            let (first, second) = (root(&mut parents, first), root(&mut parents, second));
            if first != second {
                parents[first.max(second)] = first.min(second);
                pending
                    .extend(self.generators.iter().map(|each| (source(each, first), source(each, second))));
            }
        }

        self.blocks = Default::default();
        self.places = Default::default();
        for member in 0..parents.len() {
            // A root is the first member of its block, and so a row.
            let root = root(&mut parents, member);
            let block = self.places[ROWS].get(root).map_or(self.blocks[ROWS].len(), |place| place.0 as usize);
            if root == member {
                self.blocks.iter_mut().for_each(|blocks| blocks.push(Vec::new()));
            }
            let axis = if member < rows { ROWS } else { COLUMNS };
            let values = &mut self.blocks[axis][block];
            values.push(self.places[axis].len() as u16);
            self.places[axis].push((block as u16, values.len() as u16 - 1));
        }
    }

    /// The tables for both axes, which prove that the sample missed nothing, or else mend that.
    /// `None` if an axis would then be too long. Their targets take `most_bytes` at most.
    pub fn tabulate(
        &mut self,
        most_bytes: u64,
        cosets: &CosetTable,
        puzzle: &Regrouped,
        lease: &mut Lease,
    ) -> Result<Option<[ActionTables; 2]>, Limit> {
        loop {
            let all_targets: usize = self.axes.iter().map(|axis| axis.actions() * axis.len()).sum();
            let share = (most_bytes as f64 / (all_targets * size_of::<u16>()) as f64).min(1.0);
            let kept = self.axes.each_ref().map(|axis| (axis.actions() as f64 * share) as usize);
            let entries = [ROWS, COLUMNS].map(|number| {
                let axis = &self.axes[number];
                kept[number] * axis.len() + axis.actions() * self.blocks[number].len()
            });
            lease.resize((entries.iter().sum::<usize>() * size_of::<u16>()) as u64)?;
            let tables =
                [ROWS, COLUMNS].map(|number| self.tables(number, kept[number], cosets, &lease.budget));
            lease.budget.check()?;
            match (0..cosets.arrows.len()).find(|&arrow| !self.keeps_blocks(arrow, &tables)) {
                None => return Ok(Some(tables)),
                Some(arrow) if self.add(arrow, cosets, puzzle)? => {}
                Some(_) => return Ok(None),
            }
        }
    }

    fn keeps_blocks(&self, arrow: usize, tables: &[ActionTables; 2]) -> bool {
        let count = self.blocks[ROWS].len();
        let [rows, columns] = [ROWS, COLUMNS].map(|number| {
            &tables[number].source_blocks[self.axes[number].action_of[arrow] as usize * count..][..count]
        });
        rows == columns && !rows.contains(&NO_BLOCK)
    }

    /// With the targets of the first `kept` actions.
    fn tables(&self, number: usize, kept: usize, cosets: &CosetTable, budget: &Budget) -> ActionTables {
        let (axis, blocks) = (&self.axes[number], &self.blocks[number]);
        let mut source_blocks = vec![NO_BLOCK; axis.actions() * blocks.len()];
        let mut targets = vec![0; kept * axis.len()];
        let size = blocks[0].len();
        let per_task = ENTRIES_PER_TASK.div_ceil(size);
        let rooms = targets.chunks_mut(per_task * size).chain(std::iter::repeat_with(Default::default));
        let tasks: Vec<_> =
            source_blocks.chunks_mut(per_task).zip(rooms).zip((0..).step_by(per_task)).collect();
        threads::for_each(budget.threads(), tasks.into_iter(), |((sources, targets), first)| {
            if budget.check().is_err() {
                return;
            }
            let mut rooms = targets.chunks_mut(size);
            let mut unkept = vec![0; size];
            for (table, source) in (first..).zip(sources) {
                let targets = rooms.next().unwrap_or(&mut unkept);
                *source = self.fill_targets(number, table, targets, cosets).unwrap_or(NO_BLOCK);
            }
        });
        ActionTables { source_blocks, targets }
    }

    /// Works out the `table` of one action and block of an axis. Returns the block that it comes from, if there is just one.
    pub fn fill_targets(
        &self,
        number: usize,
        table: usize,
        targets: &mut [u16],
        cosets: &CosetTable,
    ) -> Option<u16> {
        let (axis, blocks) = (&self.axes[number], &self.blocks[number]);
        let (action, block) = ((table / blocks.len()) as u32, table % blocks.len());
        let before = |&value: &u16| Some(self.places[number][axis.before(value as usize, action, cosets)?]);
        fill(targets, blocks[block].iter().map(before))
    }
}

/// Stands for the source of a block that does not come from just one.
const NO_BLOCK: u16 = u16::MAX;

/// Enters where each of a block's values comes from, and returns their block if they share one.
#[inline]
fn fill(targets: &mut [u16], sources: impl Iterator<Item = Option<(u16, u16)>>) -> Option<u16> {
    let mut shared = None;
    for (target, source) in sources.enumerate() {
        let (block, index) = source?;
        if *shared.get_or_insert(block) != block {
            return None;
        }
        targets[index as usize] = target as u16;
    }
    shared
}

fn root(parents: &mut [usize], mut member: usize) -> usize {
    while parents[member] != member {
        parents[member] = parents[parents[member]];
        member = parents[member];
    }
    member
}
