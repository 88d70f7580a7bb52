//! Numbers every arrangement of the stickers. That is dense where pieces have one side, and no law ties them.
//!
//! Each colour of an orbit but the most common is a set of places, which a move carries a byte at a time.
#![allow(clippy::inline_always, reason = "it must be compiled for its caller's instruction set")]

use std::ops::Range;

use super::batch::{BATCH, RankBatch};
use super::combinations::{ByteTable, Combinations, MOST_PLACES, RecentMasks};
use crate::group::permutation::{Colour, inverse};
use crate::group::regrouped::Regrouped;
use crate::runtime::budget::Lease;
use crate::runtime::limit::Limit;

/// Past this, the tables for the moves no longer stay in any cache.
const MOST_TABLE_BYTES: usize = 16 << 20;
/// No machine has two bits for each of more numbers.
const MOST_NUMBERS: u64 = 1 << 50;

/// A state's number has a digit for each set.
#[derive(Clone)]
pub(crate) struct SetNumbering {
    digits: Vec<Digit>,
    pub numbers: u64,
    /// The most common colour of each point's orbit.
    background: Vec<Colour>,
    tables_per_move: usize,
}

/// The places of one colour, among those that the orbit's earlier digits leave.
#[derive(Clone)]
struct Digit {
    colour: Colour,
    points: Range<usize>,
    /// Its orbit's among the tables of a move.
    tables: Range<usize>,
    is_first: bool,
    size: usize,
    values: u64,
}

impl SetNumbering {
    /// `None` if the numbers or the tables would be too large.
    pub fn new(puzzle: &Regrouped) -> Option<Self> {
        let mut numbering =
            Self { digits: Vec::new(), numbers: 1, background: Vec::new(), tables_per_move: 0 };
        for orbit in &puzzle.orbits {
            if orbit.points.len() > MOST_PLACES {
                return None;
            }
            let start = &puzzle.start[orbit.points.clone()];
            let size_of = |colour: usize| start.iter().filter(|&&shown| shown as usize == colour).count();
            let common = orbit.colours.clone().max_by_key(|&colour| size_of(colour))?;
            numbering.background.resize(orbit.points.end, common as Colour);
            // An even number of tables halves the loops that are compiled.
            let tables = numbering.tables_per_move..numbering.tables_per_move + start.len().div_ceil(16) * 2;
            numbering.tables_per_move = tables.end;
            let mut free = start.len();
            for colour in orbit.colours.clone().filter(|&colour| colour != common) {
                let size = size_of(colour);
                let values = binomial(free, size);
                numbering.numbers = numbering.numbers.checked_mul(values)?;
                numbering.digits.push(Digit {
                    colour: colour as Colour,
                    points: orbit.points.clone(),
                    tables: tables.clone(),
                    is_first: free == start.len(),
                    size,
                    values,
                });
                free -= size;
            }
        }
        let is_small = numbering.numbers <= MOST_NUMBERS && numbering.table_bytes(puzzle) <= MOST_TABLE_BYTES;
        is_small.then_some(numbering)
    }

    pub fn digits(&self) -> usize {
        self.digits.len()
    }

    fn table_bytes(&self, puzzle: &Regrouped) -> usize {
        puzzle.generators.len() * self.tables_per_move * size_of::<ByteTable>()
    }
}

fn binomial(places: usize, size: usize) -> u64 {
    (0..size).fold(1, |ways, chosen| ways * (places - chosen) as u128 / (chosen + 1) as u128) as u64
}

pub(super) struct Sets {
    numbering: SetNumbering,
    combinations: Combinations,
    /// For each move, orbit and byte of a set: where the move takes those places.
    tables: Vec<ByteTable>,
}

impl Sets {
    pub fn new(numbering: &SetNumbering, puzzle: &Regrouped, lease: &mut Lease) -> Result<Self, Limit> {
        let set_bytes = numbering.digits.iter().map(|digit| digit.tables.len()).max().unwrap_or(0);
        lease.grow((numbering.table_bytes(puzzle) + Combinations::bytes(set_bytes)) as u64)?;
        let mut tables = Vec::with_capacity(puzzle.generators.len() * numbering.tables_per_move);
        for generator in &puzzle.generators {
            let targets = inverse(generator);
            for orbit in &puzzle.orbits {
                let bytes = targets[orbit.points.clone()].chunks(8);
                tables.extend(bytes.map(|targets| byte_table(targets, orbit.points.start)));
                tables.resize(tables.len().next_multiple_of(2), [0; _]);
            }
        }
        Ok(Self { numbering: numbering.clone(), combinations: Combinations::new(set_bytes), tables })
    }

    pub fn number(&self, state: &[Colour]) -> u64 {
        let mut number = 0;
        for digit in self.numbering.digits.iter().rev() {
            let places_of = |is_wanted: &dyn Fn(Colour) -> bool| {
                let colours = state[digit.points.clone()].iter().enumerate();
                colours.filter(|&(_, &colour)| is_wanted(colour)).fold(0, |set, (place, _)| set | 1 << place)
            };
            let background = self.numbering.background[digit.points.start];
            let set = places_of(&|colour| colour == digit.colour);
            let taken = places_of(&|colour| colour < digit.colour && colour != background);
            number = number * digit.values + self.combinations.number(set, digit.size, taken);
        }
        number
    }

    pub fn state(&self, number: u64) -> Vec<Colour> {
        let digits = &self.numbering.digits;
        let mut sets = vec![[0; BATCH]; digits.len()];
        self.split(&[number], &mut sets, &mut vec![RecentMasks::default(); digits.len()]);
        let mut state = self.numbering.background.clone();
        for (digit, [set, ..]) in digits.iter().zip(sets) {
            for (place, point) in digit.points.clone().enumerate() {
                if set >> place & 1 == 1 {
                    state[point] = digit.colour;
                }
            }
        }
        state
    }

    /// Finds each digit's set, for a batch at most. The first digit is the least significant.
    #[inline(always)]
    fn split(&self, numbers: &[u64], sets: &mut [RankBatch], recent: &mut [RecentMasks]) {
        let mut rests = [0; BATCH];
        rests[..numbers.len()].copy_from_slice(numbers);
        let mut taken = [0; BATCH];
        for ((digit, sets), recent) in self.numbering.digits.iter().zip(sets).zip(recent) {
            if digit.is_first {
                taken = [0; BATCH];
            }
            for ((rest, set), taken) in rests[..numbers.len()].iter_mut().zip(sets).zip(&mut taken) {
                let value;
                (*rest, value) = if *rest < digit.values {
                    (0, *rest)
                } else {
                    (*rest / digit.values, *rest % digit.values)
                };
                *set = self.combinations.set(value, digit.size, *taken, recent);
                *taken |= *set;
            }
        }
    }

    /// Writes the numbers of the states that a move's `tables` make of `sets`.
    #[inline(always)]
    fn join(&self, sets: &[RankBatch], tables: &[ByteTable], numbers: &mut [u64], taken: &mut RankBatch) {
        numbers.fill(0);
        let mut unit = 1;
        for (digit, sets) in self.numbering.digits.iter().zip(sets) {
            let step = DigitMove { digit, unit, sets, tables: &tables[digit.tables.clone()] };
            match digit.tables.len() {
                2 => self.add_digit::<2>(step, numbers, taken),
                4 => self.add_digit::<4>(step, numbers, taken),
                6 => self.add_digit::<6>(step, numbers, taken),
                _ => self.add_digit::<8>(step, numbers, taken),
            }
            unit *= digit.values;
        }
    }

    #[inline(always)]
    fn add_digit<const BYTES: usize>(&self, step: DigitMove<'_>, numbers: &mut [u64], taken: &mut RankBatch) {
        let DigitMove { digit, unit, sets, tables } = step;
        let states = numbers.iter_mut().zip(sets).zip(taken);
        if digit.is_first {
            let number_of = self.combinations.numberer::<BYTES>();
            for ((number, &set), taken) in states {
                *taken = carried(set, &tables[..BYTES]);
                *number += unit * number_of(*taken);
            }
            return;
        }
        for ((number, &set), taken) in states {
            let set = carried(set, &tables[..BYTES]);
            *number += unit * self.combinations.number(set, digit.size, *taken);
            *taken |= set;
        }
    }

    /// Shows `visit` each batch of `numbers` by the index of its first, with a batch for each move.
    #[inline(always)]
    pub fn expand(
        &self,
        numbers: &[u64],
        successors: &mut [RankBatch],
        mut visit: impl FnMut(usize, &[RankBatch]),
    ) {
        let mut sets = vec![[0; BATCH]; self.numbering.digits.len()];
        let mut recent = vec![RecentMasks::default(); sets.len()];
        let mut taken = [0; BATCH];
        for (first, numbers) in (0..).step_by(BATCH).zip(numbers.chunks(BATCH)) {
            self.split(numbers, &mut sets, &mut recent);
            let moves = self.tables.chunks_exact(self.numbering.tables_per_move);
            for (tables, successors) in moves.zip(&mut *successors) {
                self.join(&sets, tables, &mut successors[..numbers.len()], &mut taken);
            }
            visit(first, successors);
        }
    }
}

/// One digit's part of a move.
#[derive(Clone, Copy)]
struct DigitMove<'a> {
    digit: &'a Digit,
    /// What one of that digit is worth.
    unit: u64,
    sets: &'a RankBatch,
    tables: &'a [ByteTable],
}

fn byte_table(targets: &[u16], first_point: usize) -> ByteTable {
    std::array::from_fn(|byte| {
        let moving = targets.iter().enumerate().filter(|(bit, _)| byte >> bit & 1 == 1);
        moving.fold(0, |set, (_, &target)| set | 1 << (target as usize - first_point))
    })
}

#[inline(always)]
fn carried(mut set: u64, tables: &[ByteTable]) -> u64 {
    let mut carried = 0;
    for table in tables {
        carried |= table[set as u8 as usize];
        set >>= u8::BITS;
    }
    carried
}
