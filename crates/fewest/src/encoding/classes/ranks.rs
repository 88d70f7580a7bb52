//! Ranks all the images of a state at once, without making any of them.
//!
//! A state's rank is a sum with a term for each slot and its colour. So is the rank of each image,
//! and of each image of the inverse, and a vector holds the terms of many. The image of the lowest
//! rank stands for its class. Ranks only choose: images that tie are compared exactly.
#![allow(clippy::inline_always, reason = "it must be compiled for its caller's instruction set")]

use crate::group::analysis::Analysis;
use crate::group::permutation::{Colour, mix};
use crate::runtime::budget::Lease;
use crate::runtime::limit::Limit;

const LANES: usize = 32;

/// A number for each of some images.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Vector([i16; LANES]);

pub(super) struct Ranks {
    images: usize,
    /// For each slot, the number of its first row less its first colour.
    rows: Vec<usize>,
    row_count: usize,
    /// For each vector of images, a row for each slot and colour.
    terms: Vec<Vector>,
    /// Keeps the spare lanes of each vector from being the lowest.
    floors: Vec<Vector>,
}

/// The images of the lowest rank.
pub(super) enum Lowest {
    One(usize),
    Several(i16),
}

impl Ranks {
    /// The memory that it would take.
    pub fn bytes(analysis: &Analysis, images: usize) -> usize {
        let orbits = analysis.puzzle.orbits.iter();
        let rows: usize = orbits.map(|orbit| orbit.slots().len() * orbit.colours.len()).sum();
        rows * images.div_ceil(LANES) * size_of::<Vector>()
    }

    /// The images are those under each symmetry, and past those the same of the inverse.
    pub fn new(analysis: &Analysis, images: usize, lease: &mut Lease) -> Result<Self, Limit> {
        lease.grow(Self::bytes(analysis, images) as u64)?;
        let puzzle = &analysis.puzzle;
        let mut rows = Vec::new();
        let mut row_count = 0_usize;
        // For each point, its slot and its side there.
        let mut places = Vec::new();
        for orbit in &puzzle.orbits {
            for _ in orbit.slots() {
                places.extend((0..orbit.sides).map(|side| (rows.len(), side)));
                rows.push(row_count.wrapping_sub(orbit.colours.start));
                row_count += orbit.colours.len();
            }
        }
        let floor = |vector: usize| {
            Vector(std::array::from_fn(
                |lane| if vector * LANES + lane < images { i16::MIN } else { i16::MAX },
            ))
        };
        let floors: Vec<_> = (0..images.div_ceil(LANES)).map(floor).collect();
        let terms = vec![Vector([0; LANES]); floors.len() * row_count];
        let mut ranks = Self { images, rows, row_count, terms, floors };
        ranks.enter_symmetries(analysis, &places);
        if images > analysis.symmetries.all.len() {
            ranks.enter_inverses(analysis, &places);
        }
        Ok(ranks)
    }

    fn term(&mut self, slot: usize, colour: usize, image: usize) -> &mut i16 {
        let row = self.rows[slot].wrapping_add(colour);
        &mut self.terms[image / LANES * self.row_count + row].0[image % LANES]
    }

    fn enter_symmetries(&mut self, analysis: &Analysis, places: &[(usize, usize)]) {
        let puzzle = &analysis.puzzle;
        for point in puzzle.slots() {
            for (image, symmetry) in analysis.symmetries.all.iter().enumerate() {
                let source = symmetry.points[point] as usize;
                let (slot, side) = places[source];
                let orbit = &puzzle.orbits[puzzle.orbits.partition_point(|orbit| orbit.points.end <= source)];
                for colour in orbit.colours.clone() {
                    let shown = symmetry.colours[puzzle.sides(colour as Colour)[side] as usize];
                    *self.term(slot, colour, image) =
                        mix((point as u64) << Colour::BITS | u64::from(shown)) as i16;
                }
            }
        }
    }

    /// Where piece `a` is in the home of `b`, the inverse has `b` in the home of `a`.
    fn enter_inverses(&mut self, analysis: &Analysis, places: &[(usize, usize)]) {
        let puzzle = &analysis.puzzle;
        let symmetries = analysis.symmetries.all.len();
        for orbit in &puzzle.orbits {
            for point in orbit.slots() {
                for colour in orbit.colours.clone() {
                    let (home, home_side) = places[colour];
                    let mut sides = puzzle.sides(colour as Colour).iter();
                    let side = sides.position(|&shown| shown as usize == colour - home_side);
                    let inverse_colour = point + side.expect("a piece shows each of its colours");
                    for image in 0..symmetries {
                        let term = *self.term(home, inverse_colour, image);
                        *self.term(places[point].0, colour, symmetries + image) = term;
                    }
                }
            }
        }
    }

    /// Room for [`lowest`](Self::lowest) to work in.
    pub fn scratch(&self) -> Scratch {
        Scratch { rows: vec![0; self.rows.len()], ranks: self.floors.clone() }
    }

    /// For the state whose slots have the colours of their `sources`.
    #[inline(always)]
    pub fn lowest(&self, sources: &[u16], colour: impl Fn(usize) -> Colour, scratch: &mut Scratch) -> Lowest {
        for ((row, &first), &source) in scratch.rows.iter_mut().zip(&self.rows).zip(sources) {
            *row = first.wrapping_add(colour(source as usize) as usize);
        }
        let mut lows = [i16::MAX; LANES];
        let vectors = self.terms.chunks_exact(self.row_count).zip(&self.floors);
        for (ranks, (terms, floor)) in scratch.ranks.iter_mut().zip(vectors) {
            let mut sums = [0; LANES];
            for &row in &scratch.rows {
                sums = lanewise(sums, terms[row].0, i16::wrapping_add);
            }
            ranks.0 = lanewise(sums, floor.0, i16::max);
            lows = lanewise(lows, ranks.0, i16::min);
        }
        let low = lows.into_iter().fold(i16::MAX, i16::min);

        // Each lowest lane adds its number, and a one above the bits that numbers take.
        let mut tally = 0_u32;
        for (first, ranks) in (0..).step_by(LANES).zip(&scratch.ranks) {
            for (lane, &rank) in ranks.0.iter().enumerate() {
                tally += if rank == low { (1 << u16::BITS) + first + lane as u32 } else { 0 };
            }
        }
        if tally >> u16::BITS == 1 { Lowest::One(tally as u16 as usize) } else { Lowest::Several(low) }
    }

    /// The images that had this rank in the last call of [`lowest`](Self::lowest).
    pub fn images_of(&self, rank: i16, scratch: &Scratch) -> impl Iterator<Item = usize> {
        (0..self.images).filter(move |image| scratch.ranks[image / LANES].0[image % LANES] == rank)
    }
}

pub(super) struct Scratch {
    rows: Vec<usize>,
    ranks: Vec<Vector>,
}

#[inline(always)]
fn lanewise(mut left: [i16; LANES], right: [i16; LANES], combine: impl Fn(i16, i16) -> i16) -> [i16; LANES] {
    for (left, right) in left.iter_mut().zip(right) {
        *left = combine(*left, right);
    }
    left
}
