//! Multiplies out many elements of one group.
#![allow(clippy::inline_always, reason = "it must be compiled for its caller's instruction set")]

use super::chain::Group;
use super::permutation::{Permutation, Point};
use crate::runtime::gather::{self, CacheLine, Gather, GatherJob, LANES, Lanes, MOST_POINTS, lines_of};
use crate::runtime::simd::Simd;

const LINE: usize = size_of::<CacheLine>();

/// Gives what [`Group::element`] does, with vectors.
#[allow(missing_debug_implementations, reason = "it is no interface for others")]
pub struct Elements {
    levels: Vec<Level>,
    /// Of one permutation.
    lines: usize,
    simd: Simd,
}

/// The factors to choose from at one level of the chain.
struct Level {
    /// No factor moves a point before this.
    first: usize,
    count: usize,
    factors: Vec<CacheLine>,
}

impl Elements {
    /// For a `group` on this many `points`. `None` if a point does not fit a byte.
    pub fn new(group: &Group, points: usize) -> Option<Self> {
        if points > MOST_POINTS {
            return None;
        }
        let lines = points.div_ceil(LINE).next_power_of_two();
        let in_lines = |factor: &Permutation| lines_of(factor.iter().map(|&point| point as u8), lines);
        let level = |(first, factors): (Point, Vec<&Permutation>)| Level {
            first: first.into(),
            count: factors.len(),
            factors: factors.into_iter().flat_map(in_lines).collect(),
        };
        Some(Self { levels: group.transversals().map(level).collect(), lines, simd: Simd::best() })
    }

    /// Writes the `element` that `choose` picks.
    pub fn write(&self, choose: &mut dyn FnMut(usize) -> usize, element: &mut [Point]) {
        let levels = &self.levels;
        match self.lines {
            1 => gather::run(self.simd, 1, Product::<1> { levels, choose, element }),
            2 => gather::run(self.simd, 1, Product::<2> { levels, choose, element }),
            _ => gather::run(self.simd, 1, Product::<4> { levels, choose, element }),
        }
    }
}

struct Product<'a, const LINES: usize> {
    levels: &'a [Level],
    choose: &'a mut dyn FnMut(usize) -> usize,
    element: &'a mut [Point],
}

impl<const LINES: usize> GatherJob for Product<'_, LINES> {
    type Output = ();

    #[inline(always)]
    fn run(self, gather: impl Gather, _: usize) {
        let mut product = [CacheLine([[0; LANES]; 2]); LINES];
        for (point, image) in bytemuck::cast_slice_mut::<_, u8>(&mut product).iter_mut().enumerate() {
            *image = point as u8;
        }
        let vectors = self.element.len().div_ceil(LANES);
        for level in self.levels {
            let factor = &level.factors[(self.choose)(level.count) * LINES..][..LINES];
            let before = product;
            for vector in level.first / LANES..vectors {
                let sources = factor[vector / 2].0[vector % 2];
                product[vector / 2].0[vector % 2] = gather_across(gather, &before, sources);
            }
        }
        for (image, &point) in self.element.iter_mut().zip(bytemuck::cast_slice::<_, u8>(&product)) {
            *image = point.into();
        }
    }
}

/// A gather reaches one line, so each line is asked, and each lane keeps the answer of its own.
#[inline(always)]
fn gather_across<const LINES: usize>(
    gather: impl Gather,
    table: &[CacheLine; LINES],
    sources: Lanes,
) -> Lanes {
    let mut within_line = sources;
    for source in &mut within_line {
        *source %= LINE as u8;
    }
    let mut gathered = gather(&table[..1], within_line);
    for line in 1..LINES {
        let from_line = gather(&table[line..=line], within_line);
        for lane in 0..LANES {
            gathered[lane] =
                if sources[lane] / LINE as u8 == line as u8 { from_line[lane] } else { gathered[lane] };
        }
    }
    gathered
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn each_way_to_multiply_gives_the_chains_own_element() {
        for points in [5, 32, 33, 64, 65, 129, 256] {
            // A swap makes every order, whose chain is too long for many points. Those get a reflection.
            let rotation = (0..points).map(|point| (point + 1) % points).collect();
            let other = if points <= 65 {
                [1, 0].into_iter().chain(2..points).collect()
            } else {
                (0..points).rev().collect()
            };
            let group = Group::generate(points.into(), [rotation, other]).unwrap();
            for simd in Simd::available() {
                let elements = Elements { simd, ..Elements::new(&group, points.into()).unwrap() };
                let [mut one, mut other] = [1; 2].map(ChaCha8Rng::seed_from_u64);
                let mut element = vec![0; points.into()];
                for _ in 0..20 {
                    elements.write(&mut |count| one.random_range(0..count), &mut element);
                    assert_eq!(element, group.element(|count| other.random_range(0..count)));
                }
            }
        }
    }
}
