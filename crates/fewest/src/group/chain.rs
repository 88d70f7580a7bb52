//! The order of a permutation group, and membership in it, by a chain of stabilisers (Schreier–Sims).

use num_bigint::BigUint;

use super::permutation::{Permutation, identity, inverse, is_permutation, moved};

/// Past these, the chain takes longer to build than it is likely to save.
const MAX_POINTS: usize = 400;
const MAX_STEPS: usize = 150_000_000;
/// The chain is outside any search's budget, so it stays small.
const MAX_BYTES: usize = 4 << 20;

/// The group that some permutations of `0..points` generate.
///
/// ```
/// let even = fewest::Group::generate(4, [vec![1, 2, 0, 3], vec![0, 2, 3, 1]]).unwrap();
/// assert_eq!(even.order(), 12_u8.into());
/// assert!(!even.contains(&[1, 0, 2, 3]));
/// ```
#[derive(Clone, Debug)]
pub struct Group {
    /// Level `k` describes the elements that fix every point below `k`.
    levels: Vec<ChainLevel>,
    steps: usize,
    bytes: usize,
}

#[derive(Clone, Debug)]
struct ChainLevel {
    generators: Vec<Permutation>,
    /// For each point that `k` can go to, an element that takes it there, and its inverse.
    cosets: Vec<Option<Box<(Permutation, Permutation)>>>,
}

impl Group {
    /// `None` if the group is too large to work out quickly.
    ///
    /// # Panics
    ///
    /// If a generator is no permutation of `0..points`.
    pub fn generate(points: usize, generators: impl IntoIterator<Item = Vec<u16>>) -> Option<Self> {
        if points > MAX_POINTS {
            return None;
        }
        let mut levels = vec![ChainLevel { generators: Vec::new(), cosets: vec![None; points] }; points];
        for (point, level) in levels.iter_mut().enumerate() {
            level.cosets[point] = Some(Box::new((identity(points), identity(points))));
        }
        let mut group = Self { levels, steps: 0, bytes: 0 };
        for generator in generators {
            assert!(is_permutation(&generator, points), "{generator:?} does not permute {points} points");
            group.add(0, generator)?;
        }
        Some(group)
    }

    /// How many elements it has.
    pub fn order(&self) -> BigUint {
        self.levels.iter().map(|level| level.cosets.iter().flatten().count()).product()
    }

    /// Its order, roughly.
    #[cfg(feature = "groups")]
    pub(crate) fn size(&self) -> f64 {
        self.transversals().map(|(_, elements)| elements.len() as f64).product()
    }

    /// The element that `choose` picks. It is asked a few times for a number below the one that it is given, and
    /// if those are uniformly random, so is the element.
    pub fn element(&self, mut choose: impl FnMut(usize) -> usize) -> Vec<u16> {
        let factors = self.transversals().map(|(_, elements)| elements[choose(elements.len())]);
        factors.fold(identity(self.levels.len()), |product, factor| moved(&product, factor))
    }

    /// Whether the generators can make `permutation`.
    pub fn contains(&self, permutation: &[u16]) -> bool {
        is_permutation(permutation, self.levels.len()) && self.sift(0, permutation.to_vec()).0
    }

    /// Each point that can move while all before it stay, with an element for each place that it can then
    /// take. The first of those is the identity.
    pub(crate) fn transversals(&self) -> impl Iterator<Item = (u16, Vec<&Permutation>)> {
        let elements = self.levels.iter().map(|level| level.cosets.iter().flatten().map(|coset| &coset.0));
        (0..).zip(elements.map(Vec::from_iter)).filter(|(_, elements)| elements.len() > 1)
    }

    /// For each place that `point` can take while all before it stay, that place and an element that takes it there.
    #[cfg(feature = "groups")]
    pub(crate) fn cosets_of(&self, point: usize) -> impl Iterator<Item = (usize, &Permutation)> {
        let cosets = self.levels[point].cosets.iter().enumerate();
        cosets.filter_map(|(place, coset)| Some((place, &coset.as_ref()?.0)))
    }

    /// Whether the levels from `level` on can undo `element`, and the steps that it took to see.
    fn sift(&self, level: usize, mut element: Permutation) -> (bool, usize) {
        let mut steps = element.len();
        for (point, level) in self.levels.iter().enumerate().skip(level) {
            if element[point] as usize != point {
                let Some((_, inverse)) = level.cosets[element[point] as usize].as_deref() else {
                    return (false, steps);
                };
                element[point..].iter_mut().for_each(|image| *image = inverse[*image as usize]);
                steps += element.len();
            }
        }
        (true, steps)
    }

    fn add(&mut self, level: usize, generator: Permutation) -> Option<()> {
        let (is_member, steps) = self.sift(level, generator.clone());
        self.steps += steps;
        if self.steps > MAX_STEPS || self.bytes > MAX_BYTES {
            return None;
        }
        if is_member {
            return Some(());
        }
        let known = self.levels[level].cosets.iter().flatten();
        let mut pending: Vec<_> = known.map(|coset| moved(&generator, &coset.0)).collect();
        self.levels[level].generators.push(generator);
        while let Some(element) = pending.pop() {
            let ChainLevel { generators, cosets } = &mut self.levels[level];
            let image = element[level] as usize;
            if let Some((_, inverse)) = cosets[image].as_deref() {
                let fixer = moved(inverse, &element);
                self.add(level + 1, fixer)?;
            } else {
                pending.extend(generators.iter().map(|generator| moved(generator, &element)));
                let inverse = inverse(&element);
                self.bytes += 2 * size_of_val(&element[..]);
                cosets[image] = Some(Box::new((element, inverse)));
            }
        }
        Some(())
    }
}
