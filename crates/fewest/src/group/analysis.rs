//! All that is known of a puzzle of stickers before a search.

use super::chain::Group;
use super::permutation::{Colour, Permutation};
use super::regrouped::Regrouped;
use super::symmetry::Symmetries;

pub(crate) struct Analysis {
    pub puzzle: Regrouped,
    pub symmetries: Symmetries,
    /// How many states can be reached, at most.
    pub size: f64,
    pub is_reversible: bool,
}

/// What a search finds in a puzzle's [`stickers`](crate::Puzzle::stickers).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Anatomy {
    /// The pieces that a state needs. Those that show nothing, or move in step with these, are left out.
    pub orbits: Vec<PieceSet>,
    /// How many relabellings keep the start and the set of moves, the identity included.
    pub symmetries: usize,
    /// Whether there may be more, which were too many to use or took too long to find.
    pub may_have_more: bool,
}

/// Pieces that travel among the same slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct PieceSet {
    /// How many there are.
    pub pieces: usize,
    /// How many of them can be told apart.
    pub kinds: usize,
    /// The most ways to turn one that can be told apart.
    pub orientations: usize,
}

impl Analysis {
    /// `size` is the puzzle's own bound on its states, if it has one.
    pub fn new(generators: &[Permutation], start: &[Colour], size: Option<f64>) -> Option<Self> {
        let puzzle = Regrouped::new(generators, start)?;
        let order = || {
            let group = Group::generate(puzzle.start.len(), puzzle.generators.iter().cloned())?;
            Some(group.size())
        };
        let size = size.or_else(order).unwrap_or(f64::MAX).min(puzzle.arrangements());
        Some(Self {
            size,
            symmetries: Symmetries::of(&puzzle, size),
            is_reversible: puzzle.is_reversible(),
            puzzle,
        })
    }

    pub fn anatomy(&self) -> Anatomy {
        let orbits = self.puzzle.kinds.chunk_by(|a, b| a.orbit == b.orbit).map(|kinds| PieceSet {
            pieces: kinds.iter().map(|kind| kind.pieces).sum(),
            kinds: kinds.len(),
            orientations: kinds.iter().map(|kind| kind.colours.len()).max().unwrap_or(1),
        });
        Anatomy {
            orbits: orbits.collect(),
            symmetries: self.symmetries.all.len(),
            may_have_more: !self.symmetries.is_complete,
        }
    }

    /// Differs between analyses under which stored states would mean different things.
    #[cfg(feature = "disk")]
    pub fn digest(&self) -> u64 {
        let mut digest = xxhash_rust::xxh3::Xxh3::new();
        let symmetries = self.symmetries.all.iter().map(|symmetry| &symmetry.points);
        for numbers in [&self.puzzle.start].into_iter().chain(&self.puzzle.generators).chain(symmetries) {
            let bytes: Vec<_> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
            digest.update(&bytes);
        }
        digest.digest()
    }
}
