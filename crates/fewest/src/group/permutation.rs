//! Permutations of points, and the colourings that they move.

/// A place that holds one sticker.
pub(crate) type Point = u16;
#[cfg(feature = "groups")]
pub(crate) type Colour = u16;

/// Point `i` receives what was at `permutation[i]`.
pub(crate) type Permutation = Vec<Point>;

pub(crate) fn identity(points: usize) -> Permutation {
    (0..points).map(|point| point as Point).collect()
}

pub(crate) fn is_permutation(sources: &[Point], points: usize) -> bool {
    let mut is_used = vec![false; points];
    let mut is_new =
        |source: &Point| is_used.get_mut(*source as usize).is_some_and(|used| !std::mem::replace(used, true));
    sources.len() == points && sources.iter().all(&mut is_new)
}

/// `items` after a move. If they are a permutation too, that is the two moves in a row.
#[inline]
pub(crate) fn moved<T: Copy>(items: &[T], permutation: &[Point]) -> Vec<T> {
    permutation.iter().map(|&source| items[source as usize]).collect()
}

pub(crate) fn inverse(permutation: &[Point]) -> Permutation {
    let mut inverse = vec![0; permutation.len()];
    for (point, &source) in permutation.iter().enumerate() {
        inverse[source as usize] = point as Point;
    }
    inverse
}

/// Each orbit's points, in the order that a queue meets them.
#[cfg(feature = "groups")]
pub(crate) fn orbits(generators: &[Permutation], points: usize) -> Vec<Vec<Point>> {
    let mut orbits = Vec::new();
    let mut is_met = vec![false; points];
    for first in 0..points {
        if std::mem::replace(&mut is_met[first], true) {
            continue;
        }
        let mut orbit = vec![first as Point];
        let mut next = 0;
        while let Some(&point) = orbit.get(next) {
            for generator in generators {
                let source = generator[point as usize];
                if !std::mem::replace(&mut is_met[source as usize], true) {
                    orbit.push(source);
                }
            }
            next += 1;
        }
        orbits.push(orbit);
    }
    orbits
}

/// Scrambles a number, in the same way on every machine and in every release. It is `SplitMix64`.
#[inline]
#[cfg(feature = "groups")]
pub(crate) fn mix(number: u64) -> u64 {
    let mut mixed = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
    mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}
