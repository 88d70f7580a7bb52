//! Projections: ways to recolour a puzzle so that it has fewer states, and no solution gets longer.

use foldhash::HashMap;

use super::analysis::Analysis;
use super::chain::Group;
use super::permutation::{Colour, Point, identity, moved};
use super::regrouped::{PieceOrbit, Regrouped};
use super::symmetry::Symmetry;

/// For each colour, the first that looks like it. Whole pieces look alike if any of their sides do.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Projection(pub Vec<Colour>);

impl Projection {
    /// It keeps everything.
    pub fn whole(puzzle: &Regrouped) -> Self {
        Self(identity(puzzle.colours()))
    }

    /// Colours are alike where their marks are equal.
    fn of_marks<T: Eq + std::hash::Hash>(marks: impl Iterator<Item = T>) -> Self {
        let mut firsts = HashMap::default();
        Self(marks.zip(0..).map(|(mark, colour)| *firsts.entry(mark).or_insert(colour)).collect())
    }

    /// Makes two colours alike, and all that must follow for it to keep `symmetries`.
    pub fn merge(&mut self, pair: [Colour; 2], puzzle: &Regrouped, symmetries: &[&Symmetry]) {
        let mut pending = vec![pair];
        while let Some(pair) = pending.pop() {
            let [first, second] = pair.map(|colour| self.0[colour as usize]);
            if first == second {
                continue;
            }
            for look in self.0.iter_mut().filter(|look| **look == first.max(second)) {
                *look = first.min(second);
            }
            pending.extend(puzzle.sides(first).iter().zip(puzzle.sides(second)).map(|(&a, &b)| [a, b]));
            pending.extend(
                symmetries.iter().map(|each| [first, second].map(|colour| each.colours[colour as usize])),
            );
        }
    }

    pub fn is_kept_by(&self, symmetry: &Symmetry) -> bool {
        let look = |colour: usize| self.0[symmetry.colours[colour] as usize];
        self.0.iter().enumerate().all(|(colour, &first)| look(colour) == look(first as usize))
    }

    /// Take three tables for the cube, one along each axis, of which each cannot tell the solved cube from one with
    /// a face of its own axis turned. The last move of a solution turns about some axis, so that axis's table
    /// sees the goal a move early. If all three say 10, a solution therefore takes 11.
    ///
    /// This is whether that holds for `projections`: whether each move leaves the goal as it is to one of them.
    pub fn miss_every_last_move(projections: &[Self], puzzle: &Regrouped) -> bool {
        let is_missed =
            |generator: &Vec<Point>| projections.iter().any(|each| each.misses(generator, puzzle));
        puzzle.generators.iter().all(is_missed)
    }

    /// Whether a move leaves the goal as it is to this projection.
    pub fn misses(&self, generator: &[Point], puzzle: &Regrouped) -> bool {
        let look_at = |point: usize| self.0[puzzle.start[point] as usize];
        generator.iter().enumerate().all(|(point, &source)| look_at(point) == look_at(source as usize))
    }

    /// What it sees of a state if it is shown the state's image.
    pub fn through(&self, symmetry: &Symmetry) -> Self {
        Self::of_marks(moved(&self.0, &symmetry.colours).into_iter())
    }

    /// The projection that sees all that either does.
    pub fn with(&self, other: &Self) -> Self {
        Self::of_marks(self.0.iter().zip(&other.0))
    }
}

/// Estimates how many states a projection has, from the laws within each orbit.
pub(crate) struct Sizer {
    laws: Vec<Laws>,
    most: f64,
}

struct Laws {
    /// The ways that moves can place the orbit's pieces, if all were distinct.
    placings: f64,
    /// By how much they fall short of turning each piece freely.
    twist_ties: f64,
}

impl Sizer {
    pub fn new(analysis: &Analysis) -> Self {
        let puzzle = &analysis.puzzle;
        let free = || Laws { placings: f64::MAX, twist_ties: 1.0 };
        let laws = puzzle.orbits.iter().map(|orbit| Laws::of(orbit, puzzle).unwrap_or_else(free));
        Self { laws: laws.collect(), most: analysis.size }
    }

    pub fn states(&self, projection: &Projection, puzzle: &Regrouped) -> f64 {
        let mut states = 1.0;
        // By a kind's least look, the pieces so far that look like it.
        let mut alike = vec![0; projection.0.len()];
        for (kinds, laws) in puzzle.kinds.chunk_by(|a, b| a.orbit == b.orbit).zip(&self.laws) {
            let (mut placings, mut turns, mut placed) = (1.0, 1.0, 0);
            let mut shows_every_turn = true;
            for kind in kinds {
                let looks = &projection.0[kind.colours.clone()];
                let sides = looks.len() / looks.iter().filter(|&&look| look == looks[0]).count();
                shows_every_turn &= sides == puzzle.orbits[kind.orbit].sides;
                let alike = &mut alike[looks.iter().copied().min().unwrap_or(0) as usize];
                for _ in 0..kind.pieces {
                    (placed, *alike) = (placed + 1, *alike + 1);
                    placings *= f64::from(placed) / f64::from(*alike);
                    turns *= sides as f64;
                }
            }
            states *=
                laws.placings.min(placings) * if shows_every_turn { turns / laws.twist_ties } else { turns };
        }
        states.min(self.most)
    }
}

impl Laws {
    fn of(orbit: &PieceOrbit, puzzle: &Regrouped) -> Option<Self> {
        // With `sides` points to a place, this is the group on slots, or else on stickers.
        let order = |sides: usize| {
            let on_places = |generator: &Vec<Point>| {
                let sources = generator[orbit.points.clone()].iter().step_by(sides);
                sources.map(|&source| ((source as usize - orbit.points.start) / sides) as Point).collect()
            };
            Some(Group::generate(orbit.points.len() / sides, puzzle.generators.iter().map(on_places))?.size())
        };
        let placings = order(orbit.sides)?;
        let turns = if orbit.sides == 1 { 1.0 } else { order(1)? / placings };
        let free_turns = orbit.slots().fold(1.0, |turns, _| turns * orbit.sides as f64);
        Some(Self { placings, twist_ties: free_turns / turns })
    }
}
