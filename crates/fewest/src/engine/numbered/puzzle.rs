//! The numbers of a puzzle's states, as a puzzle.
//!
//! Each colour of an orbit but the most common is a set of places, which a move carries a byte at a time.
#![allow(clippy::inline_always, reason = "it must be compiled for its caller's instruction set")]

use std::ops::Range;
use std::sync::Arc;

use super::combinations::{Combinations, MOST_PLACES, Recent};
use crate::group::analysis::Analysis;
use crate::group::permutation::{Colour, inverse};
use crate::group::regrouped::Regrouped;
use crate::puzzle::definition::Puzzle;
use crate::puzzle::views::Rank;
use crate::runtime::budget::{Budget, Lease};
use crate::runtime::limit::Limit;
use crate::runtime::simd::Simd;

/// Past this, the tables for the moves no longer stay in any cache.
const MOST_TABLE_BYTES: usize = 16 << 20;
/// No machine has two bits for each of more numbers.
const MOST_NUMBERS: u64 = 1 << 50;

/// Where a move takes the places of each value of one byte of a set.
type ByteTable = [u64; 256];

/// How a puzzle's states are numbered.
pub(crate) struct Numbering {
    digits: Vec<Digit>,
    pub numbers: u64,
    /// The most common colour of each point's orbit.
    background: Vec<Colour>,
    tables_per_move: usize,
}

/// The places of one colour, among those that the orbit's earlier digits leave.
struct Digit {
    colour: Colour,
    points: Range<usize>,
    /// Its orbit's among the tables of a move.
    tables: Range<usize>,
    is_first: bool,
    size: usize,
    values: u64,
}

impl Numbering {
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
            let tables = numbering.tables_per_move..numbering.tables_per_move + start.len().div_ceil(8);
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

pub(crate) struct Numbered {
    analysis: Arc<Analysis>,
    numbering: Numbering,
    combinations: Combinations,
    tables: Vec<ByteTable>,
    simd: Simd,
    _lease: Lease,
}

impl Numbered {
    pub fn new(analysis: &Arc<Analysis>, budget: &Arc<Budget>) -> Result<Self, Limit> {
        let puzzle = &analysis.puzzle;
        let numbering = Numbering::new(puzzle).expect("the plan follows the puzzle");
        let mut lease = Lease::new(budget);
        lease.grow(numbering.table_bytes(puzzle) as u64)?;
        let mut tables = Vec::with_capacity(puzzle.generators.len() * numbering.tables_per_move);
        for generator in &puzzle.generators {
            let targets = inverse(generator);
            for orbit in &puzzle.orbits {
                let bytes = targets[orbit.points.clone()].chunks(8);
                tables.extend(bytes.map(|targets| byte_table(targets, orbit.points.start)));
            }
        }
        Ok(Self {
            analysis: Arc::clone(analysis),
            numbering,
            combinations: Combinations::new(),
            tables,
            simd: budget.simd(),
            _lease: lease,
        })
    }

    pub fn state(&self, number: u64) -> Vec<Colour> {
        let digits = &self.numbering.digits;
        let mut sets = vec![0; digits.len()];
        self.split(number, &mut sets, &mut vec![Recent::default(); digits.len()]);
        let mut state = self.numbering.background.clone();
        for (digit, set) in digits.iter().zip(sets) {
            for (place, point) in digit.points.clone().enumerate() {
                if set >> place & 1 == 1 {
                    state[point] = digit.colour;
                }
            }
        }
        state
    }

    /// Finds each digit's set. The first digit is the least significant.
    #[inline(always)]
    fn split(&self, mut number: u64, sets: &mut [u64], recent: &mut [Recent]) {
        let mut taken = 0;
        for ((digit, set), recent) in self.numbering.digits.iter().zip(sets).zip(recent) {
            if digit.is_first {
                taken = 0;
            }
            let value = if number < digit.values { number } else { number % digit.values };
            number = if number < digit.values { 0 } else { number / digit.values };
            *set = self.combinations.set(value, digit.size, taken, recent);
            taken |= *set;
        }
    }

    /// The inverse of [`split`](Self::split), for the sets that `set_of` makes of `sets`.
    #[inline(always)]
    fn join(&self, sets: &[u64], set_of: impl Fn(&Digit, u64) -> u64) -> u64 {
        let mut number = 0;
        let mut unit = 1;
        let mut taken = 0;
        for (digit, &set) in self.numbering.digits.iter().zip(sets) {
            if digit.is_first {
                taken = 0;
            }
            let set = set_of(digit, set);
            number += unit * self.combinations.number(set, digit.size, taken);
            unit *= digit.values;
            taken |= set;
        }
        number
    }

    #[inline(always)]
    fn expand(&self, numbers: &[u64], visit: &mut impl FnMut(usize, u64)) {
        let mut sets = vec![0; self.numbering.digits.len()];
        let mut recent = vec![Recent::default(); sets.len()];
        for (index, &number) in numbers.iter().enumerate() {
            self.split(number, &mut sets, &mut recent);
            for tables in self.tables.chunks_exact(self.numbering.tables_per_move) {
                visit(index, self.join(&sets, |digit, set| carried(set, &tables[digit.tables.clone()])));
            }
        }
    }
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

impl Puzzle for Numbered {
    type State = u64;
    type Move = ();

    fn starts(&self) -> Vec<u64> {
        let set_of = |digit: &Digit, _| {
            let start = self.analysis.puzzle.start[digit.points.clone()].iter().enumerate();
            start.filter(|&(_, &colour)| colour == digit.colour).fold(0, |set, (place, _)| set | 1 << place)
        };
        vec![self.join(&vec![0; self.numbering.digits.len()], set_of)]
    }

    fn moves(&self, &number: &u64, mut visit: impl FnMut((), u64)) {
        self.successors(&[number], |_, next| visit((), next));
    }

    fn successors(&self, numbers: &[u64], mut visit: impl FnMut(usize, u64)) {
        self.simd.vectorised(
            #[inline(always)]
            || self.expand(numbers, &mut visit),
        );
    }

    fn is_goal(&self, _: &u64) -> bool {
        false
    }

    fn ranking(&self) -> Option<&dyn Rank<u64>> {
        Some(self)
    }
}

impl Rank<u64> for Numbered {
    fn ranks(&self) -> u64 {
        self.numbering.numbers
    }

    #[inline]
    fn rank(&self, &number: &u64) -> u64 {
        number
    }

    #[inline]
    fn unrank(&self, rank: u64) -> u64 {
        rank
    }
}
