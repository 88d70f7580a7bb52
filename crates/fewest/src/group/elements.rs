//! Multiplies out many elements of one group.

use super::chain::Group;
use super::permutation::{Permutation, Point};
use crate::runtime::gather::{self, CacheLine, Gather, GatherJob, LANES, lines_of};
use crate::runtime::simd::Simd;

/// Gives what [`Group::element`] does, many times as fast.
#[allow(missing_debug_implementations, reason = "it is no interface for others")]
pub struct Elements {
    factors: Factors,
    simd: Simd,
}

/// For each level of the chain, the elements to choose from.
enum Factors {
    /// A permutation fits one line, so a product takes a vector or two.
    Lines(Vec<Vec<CacheLine>>),
    /// Each with the first point that its level moves, and without the points before that.
    Tails(Vec<(usize, Vec<Permutation>)>),
}

impl Elements {
    /// For a `group` on this many `points`.
    pub fn new(group: &Group, points: usize) -> Self {
        let levels = group.transversals();
        let factors = if points <= size_of::<CacheLine>() {
            let line = |element: &Permutation| lines_of(element.iter().map(|&point| point as u8), 1)[0];
            Factors::Lines(levels.map(|(_, elements)| elements.into_iter().map(line).collect()).collect())
        } else {
            let tails = |(first, elements): (Point, Vec<&Permutation>)| {
                let first = usize::from(first);
                (first, elements.into_iter().map(|element| element[first..].to_vec()).collect())
            };
            Factors::Tails(levels.map(tails).collect())
        };
        Self { factors, simd: Simd::best() }
    }

    /// Writes the `element` that `choose` picks.
    pub fn write(&self, choose: &mut dyn FnMut(usize) -> usize, element: &mut [Point]) {
        match &self.factors {
            Factors::Lines(levels) => gather::run(self.simd, 1, Product { levels, choose, element }),
            Factors::Tails(levels) => {
                (0..).zip(element.iter_mut()).for_each(|(point, image)| *image = point);
                let mut tail = Vec::with_capacity(element.len());
                for (first, factors) in levels {
                    let factor = &factors[choose(factors.len())];
                    tail.clear();
                    tail.extend(factor.iter().map(|&source| element[source as usize]));
                    element[*first..].copy_from_slice(&tail);
                }
            }
        }
    }
}

struct Product<'a> {
    levels: &'a [Vec<CacheLine>],
    choose: &'a mut dyn FnMut(usize) -> usize,
    element: &'a mut [Point],
}

impl GatherJob for Product<'_> {
    type Output = ();

    #[inline(always)]
    #[allow(clippy::inline_always, reason = "it must be compiled for its caller's instruction set")]
    fn run(self, gather: impl Gather, _: usize) {
        let identity = |half: usize| std::array::from_fn(|lane| (half * LANES + lane) as u8);
        let mut product = CacheLine(std::array::from_fn(identity));
        let needs_both_halves = self.element.len() > LANES;
        for factors in self.levels {
            let [low, high] = factors[(self.choose)(factors.len())].0;
            let before = [product];
            product.0[0] = gather(&before, low);
            if needs_both_halves {
                product.0[1] = gather(&before, high);
            }
        }
        for (image, &point) in self.element.iter_mut().zip(product.0.as_flattened()) {
            *image = point.into();
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn each_way_to_multiply_gives_the_chains_own_element() {
        for points in [5, 32, 33, 64, 65] {
            let rotation = (0..points).map(|point| (point + 1) % points).collect();
            let swap = [1, 0].into_iter().chain(2..points).collect();
            let group = Group::generate(points.into(), [rotation, swap]).unwrap();
            for simd in Simd::available() {
                let elements = Elements { simd, ..Elements::new(&group, points.into()) };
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
