//! A puzzle that is nothing but its generators.

use std::fmt;
#[cfg(feature = "groups")]
use std::sync::OnceLock;

use foldhash::HashSet;

use super::definition::{Puzzle, Undo};
use super::views::{Packing, Stickers};
use crate::group::permutation::{Permutation, Point, inverse, is_permutation, moved};
#[cfg(feature = "groups")]
use crate::group::{gaps::Gaps, regrouped::Regrouped};

/// The graph of some permutations: a Cayley graph, or a Schreier graph if colours repeat.
///
/// A state is a row of colours, and move `m` makes `new[i] = old[generators[m][i]]`. The goal is the
/// first start; [`Search::starting_at`](crate::Search::starting_at) solves from other states.
///
/// ```
/// use fewest::{Permutations, Search};
///
/// // Turn a ring of eight either way, or exchange its first two places.
/// let left = vec![1, 2, 3, 4, 5, 6, 7, 0];
/// let right = vec![7, 0, 1, 2, 3, 4, 5, 6];
/// let exchange = vec![1, 0, 2, 3, 4, 5, 6, 7];
/// let ring = Permutations::new(vec![left, right, exchange], (0..8).collect())?;
///
/// let census = Search::new(&ring).census();
/// assert_eq!((census.total(), census.layers.len() - 1), (40_320, 28));
/// # Ok::<(), fewest::NotAPermutation>(())
/// ```
#[derive(Clone, Debug)]
pub struct Permutations {
    generators: Vec<Permutation>,
    inverses: Vec<Permutation>,
    is_reversible: bool,
    start: Vec<u16>,
    #[cfg(feature = "groups")]
    gaps: OnceLock<Option<Gaps>>,
}

/// A generator does not name each point of the start once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct NotAPermutation {
    /// Its place in the list.
    pub generator: usize,
    /// The length of the start.
    pub points: usize,
}

impl fmt::Display for NotAPermutation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { generator, points } = self;
        write!(
            f,
            "generator {generator} must have each number below {points} once, and at most {} in all",
            Point::MAX
        )
    }
}

impl std::error::Error for NotAPermutation {}

impl Permutations {
    /// Equal colours in `start` are identical pieces.
    pub fn new(generators: Vec<Vec<u16>>, start: Vec<u16>) -> Result<Self, NotAPermutation> {
        let points = start.len();
        for (generator, sources) in generators.iter().enumerate() {
            if !is_permutation(sources, points) || points > Point::MAX as usize {
                return Err(NotAPermutation { generator, points });
            }
        }
        let inverses: Vec<_> = generators.iter().map(|generator| inverse(generator)).collect();
        let all: HashSet<_> = generators.iter().collect();
        let is_reversible = inverses.iter().all(|inverse| all.contains(inverse));
        Ok(Self {
            generators,
            inverses,
            is_reversible,
            start,
            #[cfg(feature = "groups")]
            gaps: OnceLock::new(),
        })
    }
}

impl Puzzle for Permutations {
    type State = Vec<u16>;
    /// The place of a generator in the list.
    type Move = usize;

    fn starts(&self) -> Vec<Vec<u16>> {
        vec![self.start.clone()]
    }

    fn moves(&self, state: &Vec<u16>, mut visit: impl FnMut(usize, Vec<u16>)) {
        for (number, generator) in self.generators.iter().enumerate() {
            visit(number, moved(state, generator));
        }
    }

    fn is_goal(&self, state: &Vec<u16>) -> bool {
        *state == self.start
    }

    fn goals(&self) -> Option<Vec<Vec<u16>>> {
        Some(self.starts())
    }

    fn undo(&self) -> Undo {
        if self.is_reversible { Undo::ByMove } else { Undo::ByPredecessors }
    }

    fn predecessors(&self, state: &Vec<u16>, mut visit: impl FnMut(Vec<u16>)) {
        for inverse in &self.inverses {
            visit(moved(state, inverse));
        }
    }

    fn stickers(&self) -> Option<&dyn Stickers<Vec<u16>>> {
        Some(self)
    }

    #[cfg(feature = "groups")]
    fn lower_bound(&self, state: &Vec<u16>) -> Option<u32> {
        let gaps = self.gaps.get_or_init(|| {
            let size = Regrouped::new(&self.generators, &self.start)?.arrangements();
            Gaps::new(&self.generators, &self.starts(), size)
        });
        Some(gaps.as_ref()?.moves_for_colours(state))
    }

    fn packing(&self) -> Option<&dyn Packing<Vec<u16>>> {
        Some(self)
    }
}

impl Stickers<Vec<u16>> for Permutations {
    fn generators(&self) -> Vec<Vec<u16>> {
        self.generators.clone()
    }

    fn colours_of(&self, state: &Vec<u16>) -> Vec<u16> {
        state.clone()
    }

    fn state_of(&self, colours: &[u16]) -> Vec<u16> {
        colours.to_vec()
    }
}

impl Packing<Vec<u16>> for Permutations {
    fn width(&self) -> usize {
        size_of_val(&self.start[..]).max(1)
    }

    fn pack(&self, state: &Vec<u16>, bytes: &mut [u8]) {
        bytes.fill(0);
        for (bytes, colour) in bytes.as_chunks_mut().0.iter_mut().zip(state) {
            *bytes = colour.to_be_bytes();
        }
    }

    fn unpack(&self, bytes: &[u8]) -> Vec<u16> {
        bytes.as_chunks().0.iter().copied().map(u16::from_be_bytes).collect()
    }
}
