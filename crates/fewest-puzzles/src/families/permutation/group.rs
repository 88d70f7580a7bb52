//! The order of a permutation group, and membership in it, by a chain of stabilisers (Schreier–Sims).

use fewest::BigUint;

use super::Transform;

type Permutation = Vec<u16>;

/// Past these, the chain takes longer to build than it is likely to save.
const MAX_POINTS: usize = 400;
const MAX_STEPS: usize = 150_000_000;
/// The chain is outside any search's budget, so it stays small.
const MAX_BYTES: usize = 4 << 20;

/// A point is a slot with one of its orientations.
pub(super) struct Group {
    moduli: Vec<u8>,
    /// Level `k` describes the elements that fix every point below `k`.
    levels: Vec<Level>,
    steps: usize,
    bytes: usize,
}

#[derive(Clone)]
struct Level {
    generators: Vec<Permutation>,
    /// For each point that `k` can go to, an element that takes it there, and its inverse.
    cosets: Vec<Option<Box<(Permutation, Permutation)>>>,
}

impl Group {
    /// `None` if the group is too large to work out quickly.
    pub fn generate<'a>(moves: impl Iterator<Item = &'a Transform>, moduli: &[u8]) -> Option<Self> {
        let points: usize = moduli.iter().map(|&modulus| modulus as usize).sum();
        if points > MAX_POINTS {
            return None;
        }
        let mut levels = vec![Level { generators: Vec::new(), cosets: vec![None; points] }; points];
        let identity: Permutation = (0..points as u16).collect();
        (0..points).for_each(|point| {
            levels[point].cosets[point] = Some(Box::new((identity.clone(), identity.clone())));
        });
        let mut group = Self { moduli: moduli.to_vec(), levels, steps: 0, bytes: 0 };
        for transform in moves {
            group.add(0, group.on_points(transform))?;
        }
        Some(group)
    }

    pub fn order(&self) -> BigUint {
        self.levels.iter().map(|level| level.cosets.iter().flatten().count()).product()
    }

    pub fn contains(&self, transform: &Transform) -> bool {
        self.sift(0, self.on_points(transform)).0
    }

    fn on_points(&self, transform: &Transform) -> Permutation {
        let firsts: Vec<_> = self
            .moduli
            .iter()
            .scan(0, |next, &count| Some(std::mem::replace(next, *next + count as u16)))
            .collect();
        let slots = transform.sources.iter().zip(&transform.twists).zip(&self.moduli);
        let images = slots.flat_map(|((&from, &twist), &modulus)| {
            let first = firsts[from as usize];
            (0..modulus as u16).map(move |turn| first + (turn + twist as u16) % modulus as u16)
        });
        images.collect()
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
        let mut pending: Vec<_> = known.map(|coset| then(&coset.0, &generator)).collect();
        self.levels[level].generators.push(generator);
        while let Some(element) = pending.pop() {
            let Level { generators, cosets } = &mut self.levels[level];
            let image = element[level] as usize;
            if let Some((_, inverse)) = cosets[image].as_deref() {
                let fixer = then(&element, inverse);
                self.add(level + 1, fixer)?;
            } else {
                pending.extend(generators.iter().map(|generator| then(&element, generator)));
                let mut inverse = element.clone();
                (0..).zip(&element).for_each(|(point, &image)| inverse[image as usize] = point);
                self.bytes += 2 * size_of_val(&element[..]);
                cosets[image] = Some(Box::new((element, inverse)));
            }
        }
        Some(())
    }
}

fn then(first: &[u16], second: &[u16]) -> Permutation {
    first.iter().map(|&point| second[point as usize]).collect()
}
