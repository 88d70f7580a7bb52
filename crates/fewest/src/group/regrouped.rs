//! A puzzle of stickers in a standard form, whichever way it was written.
//!
//! Orbits that show nothing or move in step with another are dropped. The sides of a piece lie in a
//! row, and two stickers have one colour only if their whole pieces look alike. So the colour of a
//! slot's first point says which kind of piece is there, and how it is turned.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::effort::Effort;
use super::permutation::{Colour, Permutation, Point, identity, inverse, moved};
use super::twins::{Lead, leads};

/// Finding the pieces takes about a nanosecond a step.
const MOST_STEPS: u64 = 100_000_000;

pub(crate) struct Regrouped {
    /// All different, and none of them the identity.
    pub generators: Vec<Permutation>,
    /// Colours are numbered as they are met here.
    pub start: Vec<Colour>,
    pub orbits: Vec<PieceOrbit>,
    pub kinds: Vec<OrbitKind>,
    /// For each colour, those of all the sides of a piece that shows it first.
    sides: Vec<Vec<Colour>>,
    /// For each point, those of its slot, as they would lie if it came first.
    twins: Vec<Vec<Point>>,
    /// The start as it was written.
    written_start: Vec<Colour>,
    /// For each point, the written points that it stands for,
    written_points: Vec<Vec<Point>>,
    /// and for each colour, their colours.
    written_colours: Vec<Vec<Colour>>,
}

/// The slots that one sort of piece travels among.
pub(crate) struct PieceOrbit {
    pub points: Range<usize>,
    /// The points of each slot.
    pub sides: usize,
    pub colours: Range<usize>,
}

/// Identical pieces.
pub(crate) struct OrbitKind {
    pub orbit: usize,
    /// One for each way to turn such a piece that can be told apart.
    pub colours: Range<usize>,
    pub pieces: usize,
}

impl PieceOrbit {
    /// The first point of each slot.
    pub fn slots(&self) -> impl ExactSizeIterator<Item = usize> + use<> {
        self.points.clone().step_by(self.sides)
    }
}

impl Regrouped {
    /// `None` if no move shows, or the pieces would take too long to find.
    pub fn new(generators: &[Permutation], start: &[Colour]) -> Option<Self> {
        let leads = leads(generators, start, &mut Effort(MOST_STEPS)).ok()?;
        let mut regrouped = Self {
            generators: Vec::new(),
            start: Vec::new(),
            orbits: Vec::new(),
            kinds: Vec::new(),
            sides: Vec::new(),
            twins: Vec::new(),
            written_start: start.to_vec(),
            written_points: Vec::new(),
            written_colours: Vec::new(),
        };
        for lead in &leads {
            regrouped.add_orbit(lead);
        }
        regrouped.add_generators(generators);
        (!regrouped.generators.is_empty()).then_some(regrouped)
    }

    fn add_orbit(&mut self, lead: &Lead) {
        let first_point = self.start.len();
        let first_colour = self.written_colours.len();
        let index_of: HashMap<Point, usize> = lead.points.iter().copied().zip(0..).collect();
        let mut written = lead.points.clone();
        written.sort_unstable();
        let mut placed = HashSet::default();
        let mut colours = HashMap::default();
        for point in written {
            if placed.contains(&point) {
                continue;
            }
            let known_colours = self.written_colours.len();
            for twins in &lead.twins[..lead.sides] {
                let side = twins[index_of[&point]];
                placed.insert(side);
                self.add_point(lead.twins.iter().map(|twins| twins[index_of[&side]]).collect(), &mut colours);
            }
            self.add_piece(known_colours..self.written_colours.len());
        }

        self.sides.resize(self.written_colours.len(), Vec::new());
        let points = first_point..self.start.len();
        let point_of: HashMap<Point, Point> =
            points.clone().map(|point| (self.written_points[point][0], point as Point)).collect();
        for point in points.clone() {
            let twins: Vec<_> =
                self.written_points[point][..lead.sides].iter().map(|side| point_of[side]).collect();
            self.sides[self.start[point] as usize] = moved(&self.start, &twins);
            self.twins.push(twins);
        }
        self.orbits.push(PieceOrbit { points, sides: lead.sides, colours: first_colour..self.sides.len() });
    }

    fn add_point(&mut self, twins: Vec<Point>, colours: &mut HashMap<Vec<Colour>, Colour>) {
        let shown: Vec<_> = twins.iter().map(|&twin| self.written_start[twin as usize]).collect();
        let colour = colours.entry(shown).or_insert_with_key(|shown| {
            self.written_colours.push(shown.clone());
            (self.written_colours.len() - 1) as Colour
        });
        self.start.push(*colour);
        self.written_points.push(twins);
    }

    /// Counts the piece whose points were added last.
    fn add_piece(&mut self, new_colours: Range<usize>) {
        if new_colours.is_empty() {
            let kind = self.kind_of(self.start[self.start.len() - 1]);
            self.kinds[kind].pieces += 1;
        } else {
            self.kinds.push(OrbitKind { orbit: self.orbits.len(), colours: new_colours, pieces: 1 });
        }
    }

    fn add_generators(&mut self, written: &[Permutation]) {
        let mut known = HashSet::from_iter([identity(self.start.len())]);
        let generators = self.moves_of(written).filter(|generator| known.insert(generator.clone())).collect();
        self.generators = generators;
    }

    /// What each of the written moves does here.
    pub fn moves_of(&self, written: &[Permutation]) -> impl Iterator<Item = Permutation> {
        let mut point_of = vec![0; self.written_start.len()];
        for point in 0..self.start.len() {
            point_of[self.written_point(point)] = point as Point;
        }
        written.iter().map(move |generator| {
            let sources = (0..self.start.len()).map(|point| generator[self.written_point(point)]);
            sources.map(|source| point_of[source as usize]).collect()
        })
    }

    pub fn written_point(&self, point: usize) -> usize {
        self.written_points[point][0] as usize
    }

    /// The points of a point's slot, as they would lie if it came first.
    pub fn twins(&self, point: usize) -> &[Point] {
        &self.twins[point]
    }

    pub fn colours(&self) -> usize {
        self.sides.len()
    }

    pub fn kind_of(&self, colour: Colour) -> usize {
        self.kinds.partition_point(|kind| kind.colours.end <= colour as usize)
    }

    /// The first point of each slot, in all orbits.
    pub fn slots(&self) -> impl Iterator<Item = usize> {
        self.orbits.iter().flat_map(PieceOrbit::slots)
    }

    /// The colours of a slot's points, from that of its first.
    #[inline]
    pub fn sides(&self, first: Colour) -> &[Colour] {
        &self.sides[first as usize]
    }

    /// The state whose slots show these colours on their first points.
    #[inline]
    pub fn spread(&self, firsts: impl Iterator<Item = Colour>, state: &mut Vec<Colour>) {
        state.clear();
        if self.orbits.iter().all(|orbit| orbit.sides == 1) {
            return firsts.for_each(|first| state.push(first));
        }
        state.resize(self.start.len(), 0);
        let mut point = 0;
        // Most pieces have too few sides to be worth a call of `memcpy`.
        firsts.flat_map(|first| self.sides(first)).for_each(|&colour| {
            state[point] = colour;
            point += 1;
        });
    }

    /// Turns all pieces of each orbit alike, until the orbit's first point comes from the first of a slot.
    /// No move can tell such turns from none.
    pub fn upright(&self, permutation: &[Point]) -> Permutation {
        let mut upright = Vec::new();
        for orbit in &self.orbits {
            let sources = &permutation[orbit.points.clone()];
            let twins = &self.twins[sources[0] as usize];
            let side = (0..orbit.sides).min_by_key(|&side| twins[side]).unwrap_or(0);
            upright.extend(sources.iter().map(|&source| self.twins[source as usize][side]));
        }
        upright
    }

    /// Whether all stickers differ. Each colour is then the number of the point that it starts at.
    pub fn is_distinct(&self) -> bool {
        self.colours() == self.start.len()
    }

    /// Whether each move is undone by a single move.
    pub fn is_reversible(&self) -> bool {
        let all: HashSet<_> = self.generators.iter().collect();
        self.generators.iter().all(|generator| all.contains(&inverse(generator)))
    }

    /// The ways to place and turn the pieces, which no laws of parity are taken off.
    pub fn arrangements(&self) -> f64 {
        let mut placed = vec![0; self.orbits.len()];
        let mut ways = 1.0;
        for kind in &self.kinds {
            ways *= kind.ways_among(placed[kind.orbit]) * kind.turns();
            placed[kind.orbit] += kind.pieces;
        }
        ways
    }

    /// The inverse of [`as_written`](Self::as_written). `None` shows that no moves lead to the state.
    pub fn state_of(&self, written: &[Colour]) -> Option<Vec<Colour>> {
        let mut state = Vec::with_capacity(self.start.len());
        for orbit in &self.orbits {
            for twins in &self.written_points[orbit.points.clone()] {
                let shown = || twins.iter().map(|&twin| &written[twin as usize]);
                state.push(orbit.colours.clone().find(|&colour| shown().eq(&self.written_colours[colour]))?
                    as Colour);
            }
        }
        (self.as_written(&state) == written).then_some(state)
    }

    /// A state in the colours and points that the puzzle was written with.
    pub fn as_written(&self, state: &[Colour]) -> Vec<Colour> {
        let mut written = self.written_start.clone();
        for (points, &colour) in self.written_points.iter().zip(state) {
            for (&point, &shown) in points.iter().zip(&self.written_colours[colour as usize]) {
                written[point as usize] = shown;
            }
        }
        written
    }
}

impl OrbitKind {
    /// The ways to put these pieces into a row of `others`.
    pub fn ways_among(&self, others: usize) -> f64 {
        (1..=self.pieces).fold(1.0, |ways, piece| ways * (others + piece) as f64 / piece as f64)
    }

    /// The ways to turn them all.
    pub fn turns(&self) -> f64 {
        (0..self.pieces).fold(1.0, |ways, _| ways * self.colours.len() as f64)
    }
}
