//! Numbers the elements of any group without a gap, for puzzles whose stickers all differ.
//!
//! A state is known by where the stickers of a base are. A chain of stabilisers gives a digit for
//! each: which of its possible places it has, once those before it are taken home.
#![allow(clippy::inline_always, reason = "it must be compiled for its caller's instruction set")]

use super::batch::{BATCH, RankBatch};
use crate::group::chain::Group;
use crate::group::permutation::{Colour, Permutation, Point, identity, inverse, moved};
use crate::group::regrouped::Regrouped;

pub(crate) struct Elements {
    points: usize,
    levels: Vec<DigitLevel>,
    /// For each move, where it takes what is at each point.
    moves: Vec<Permutation>,
    pub numbers: u64,
}

struct DigitLevel {
    /// The places that the base point can have, its own first.
    places: Vec<Point>,
    /// For each of those, its digit times the digit's worth,
    worth: Vec<u64>,
    /// an element that takes the base point there, and that element's inverse.
    there: Vec<Point>,
    back: Vec<Point>,
}

impl Elements {
    /// `None` if stickers repeat, or the group is too large.
    pub fn new(puzzle: &Regrouped) -> Option<Self> {
        let points = puzzle.start.len();
        if !puzzle.is_distinct() {
            return None;
        }
        let group = Group::generate(points, puzzle.generators.iter().cloned())?;
        let mut levels = Vec::new();
        let mut numbers = 1_u64;
        for (base, elements) in group.transversals() {
            let mut level = DigitLevel {
                places: elements.iter().map(|element| element[base as usize]).collect(),
                worth: vec![0; points],
                there: vec![0; points * points],
                back: vec![0; points * points],
            };
            let unit = numbers;
            numbers = numbers.checked_mul(elements.len() as u64)?;
            for (digit, element) in (0..).zip(elements) {
                let place = element[base as usize] as usize;
                level.worth[place] = digit * unit;
                level.there[place * points..][..points].copy_from_slice(element);
                level.back[place * points..][..points].copy_from_slice(&inverse(element));
            }
            levels.push(level);
        }
        let moves = puzzle.generators.iter().map(|generator| inverse(generator)).collect();
        Some(Self { points, levels, moves, numbers })
    }

    pub fn base_len(&self) -> usize {
        self.levels.len()
    }

    /// The start has the number 0.
    pub(super) fn state(&self, mut number: u64) -> Vec<Colour> {
        let mut places = identity(self.points);
        for level in &self.levels {
            let place = level.take_digit(&mut number) as usize;
            places = moved(&places, &level.there[place * self.points..][..self.points]);
        }
        inverse(&places)
    }

    /// Finds where the base's stickers are, for a batch at most.
    #[inline(always)]
    fn split(&self, numbers: &[u64], places: &mut [RankBatch<Point>]) {
        for (index, mut number) in numbers.iter().copied().enumerate() {
            for (level, places) in self.levels.iter().zip(&mut *places) {
                places[index] = level.take_digit(&mut number);
            }
        }
        for (at, level) in self.levels.iter().enumerate().rev() {
            self.carry_later(&level.there, &mut places[at..], numbers.len());
        }
    }

    /// Applies to the later stickers the element that the first one's place picks.
    #[inline(always)]
    fn carry_later(&self, elements: &[Point], places: &mut [RankBatch<Point>], count: usize) {
        let Some((first, later)) = places.split_first_mut() else { return };
        for places in later {
            for (place, &first) in places[..count].iter_mut().zip(&*first) {
                *place = elements[first as usize * self.points + *place as usize];
            }
        }
    }

    /// Shows `visit` each batch of `numbers` by the index of its first, with a batch for each move.
    #[inline(always)]
    pub(super) fn expand(
        &self,
        numbers: &[u64],
        successors: &mut [RankBatch],
        mut visit: impl FnMut(usize, &[RankBatch]),
    ) {
        let mut parents = vec![[0; BATCH]; self.levels.len()];
        let mut places = parents.clone();
        for (first, numbers) in (0..).step_by(BATCH).zip(numbers.chunks(BATCH)) {
            self.split(numbers, &mut parents);
            for (targets, successors) in self.moves.iter().zip(&mut *successors) {
                for (places, parents) in places.iter_mut().zip(&parents) {
                    for (place, &parent) in places[..numbers.len()].iter_mut().zip(parents) {
                        *place = targets[parent as usize];
                    }
                }
                successors.fill(0);
                for (at, level) in self.levels.iter().enumerate() {
                    for (number, &place) in successors[..numbers.len()].iter_mut().zip(&places[at]) {
                        *number += level.worth[place as usize];
                    }
                    self.carry_later(&level.back, &mut places[at..], numbers.len());
                }
            }
            visit(first, successors);
        }
    }
}

impl DigitLevel {
    /// Takes the lowest digit off `number`, and gives the place that it stands for.
    #[inline(always)]
    fn take_digit(&self, number: &mut u64) -> Point {
        let radix = self.places.len() as u64;
        let digit = *number % radix;
        *number /= radix;
        self.places[digit as usize]
    }
}
