//! Finds symmetries: relabellings of points and colours that keep the start and the set of moves.
//!
//! The search singles out one point or move after another, until refinement tells them all apart. Any
//! other choice that refines in the same way suggests a symmetry. This is nauty's method.

use foldhash::{HashMap, HashSet};

use super::effort::{Effort, Spent};
use super::permutation::{Colour, Permutation, identity, inverse, moved};
use super::refinement::{Labels, Refiner};
use super::regrouped::Regrouped;

/// Each symmetry costs time for every state, so of a larger group only a subgroup is used.
pub(crate) const MOST_SYMMETRIES: usize = 256;
/// A step takes two or three nanoseconds. Between these, there is one for so many of a census's successors.
const FEWEST_STEPS: f64 = 1e6;
const MOST_STEPS: f64 = 20e6;
const SUCCESSORS_PER_STEP: f64 = 100.0;

/// It takes a state to `colours[state[points[i]]]`, which is as far from the start.
#[derive(Clone)]
pub(crate) struct Symmetry {
    pub points: Permutation,
    pub colours: Vec<Colour>,
}

impl Symmetry {
    pub fn image(&self, state: &[Colour]) -> Vec<Colour> {
        moved(&self.colours, &moved(state, &self.points))
    }

    fn then(&self, next: &Self) -> Self {
        Self { points: moved(&self.points, &next.points), colours: moved(&next.colours, &self.colours) }
    }
}

/// A group of symmetries.
pub(crate) struct Symmetries {
    /// The identity is the first.
    pub all: Vec<Symmetry>,
    /// Whether the puzzle has no others.
    pub is_complete: bool,
}

impl Symmetries {
    /// For a puzzle of about this many states.
    pub fn of(puzzle: &Regrouped, size: f64) -> Self {
        let steps = size * puzzle.generators.len() as f64 / SUCCESSORS_PER_STEP;
        let identity = Symmetry { points: identity(puzzle.start.len()), colours: identity(puzzle.colours()) };
        let mut finder = SymmetryFinder {
            puzzle,
            refiner: Refiner::new(puzzle),
            numbers: puzzle.generators.iter().zip(0..).collect(),
            effort: Effort(steps.clamp(FEWEST_STEPS, MOST_STEPS) as u64),
            base: Vec::new(),
            levels: Vec::new(),
            generators: Vec::new(),
            group: vec![identity],
        };
        let is_complete = finder.find_all().is_ok();
        Self { all: finder.group, is_complete }
    }
}

/// A symmetry, and what it makes of each vertex.
struct Generator {
    symmetry: Symmetry,
    vertices: Vec<usize>,
}

struct SymmetryFinder<'a> {
    puzzle: &'a Regrouped,
    refiner: Refiner<'a>,
    numbers: HashMap<&'a Permutation, usize>,
    effort: Effort,
    /// The vertices that were singled out.
    base: Vec<usize>,
    /// The labels before each of those, and after the last.
    levels: Vec<Labels>,
    generators: Vec<Generator>,
    /// One of each set of symmetries that differ only in how they name the sides of pieces, and so act
    /// alike on states.
    group: Vec<Symmetry>,
}

impl SymmetryFinder<'_> {
    fn find_all(&mut self) -> Result<(), Spent> {
        self.levels.push(self.refiner.first_labels(&mut self.effort)?);
        while self.extend_base()? {}

        // From the bottom up, each level finds the symmetries that keep the base above it.
        for level in (0..self.base.len()).rev() {
            let (labels, vertex) = (self.levels[level].clone(), self.base[level]);
            let mut is_settled = vec![false; labels.0.len()];
            self.mark_images(vertex, &mut is_settled);
            for other in labels.vertices_with(labels.0[vertex]) {
                if is_settled[other] {
                    continue;
                }
                if let Some(found) = self.search(level, &labels, other)? {
                    self.generators.push(found);
                    self.close_group()?;
                    self.mark_images(vertex, &mut is_settled);
                }
                self.mark_images(other, &mut is_settled);
            }
        }
        Ok(())
    }

    /// Singles out a move or a point, whichever tells more vertices apart. Returns whether any was left.
    fn extend_base(&mut self) -> Result<bool, Spent> {
        let labels = &self.levels[self.base.len()];
        let moves = self.puzzle.generators.len();
        let mut choices = Vec::new();
        for vertices in [0..moves, moves..labels.0.len()] {
            if let Some(vertex) = labels.most_ambiguous(vertices) {
                choices.push((vertex, self.refiner.single_out(labels, vertex, &mut self.effort)?));
            }
        }
        let Some((vertex, labels)) = choices.into_iter().max_by_key(|(_, labels)| labels.distinct()) else {
            return Ok(false);
        };
        self.base.push(vertex);
        self.levels.push(labels);
        Ok(true)
    }

    /// Marks what the symmetries that are known make of a vertex.
    fn mark_images(&self, vertex: usize, is_marked: &mut [bool]) {
        let mut met = HashSet::from_iter([vertex]);
        let mut pending = vec![vertex];
        while let Some(vertex) = pending.pop() {
            is_marked[vertex] = true;
            let images = self.generators.iter().map(|generator| generator.vertices[vertex]);
            pending.extend(images.filter(|&image| met.insert(image)));
        }
    }

    /// A symmetry that fits `labels`, and has `vertex` in place of the base's at this level.
    fn search(&mut self, level: usize, labels: &Labels, vertex: usize) -> Result<Option<Generator>, Spent> {
        let labels = self.refiner.single_out(labels, vertex, &mut self.effort)?;
        let wanted = &self.levels[level + 1];
        if labels.signature() != wanted.signature() {
            return Ok(None);
        }
        let Some(&next) = self.base.get(level + 1) else {
            self.effort.spend(self.puzzle.generators.len() * self.puzzle.start.len())?;
            return Ok(self.matching(&labels).and_then(|points| self.checked(points)));
        };
        for other in labels.vertices_with(wanted.0[next]) {
            if let Some(found) = self.search(level + 1, &labels, other)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// For each point, the one that has its label at the end of the base.
    fn matching(&self, labels: &Labels) -> Option<Permutation> {
        let moves = self.puzzle.generators.len();
        let mut unmatched: HashMap<_, _> = self.levels.last()?.0[moves..].iter().zip(0..).collect();
        labels.0[moves..].iter().map(|label| unmatched.remove(label)).collect()
    }

    /// The symmetry with these points, if there is one.
    fn checked(&self, points: Permutation) -> Option<Generator> {
        let Regrouped { start, generators, .. } = self.puzzle;
        let mut colours = vec![0; self.puzzle.colours()];
        for (&colour, shown) in start.iter().zip(moved(start, &points)) {
            colours[shown as usize] = colour;
        }
        let back = inverse(&points);
        let image_of =
            |generator: &Permutation| self.numbers.get(&moved(&back, &moved(generator, &points))).copied();
        let mut vertices: Vec<_> = generators.iter().map(image_of).collect::<Option<_>>()?;
        vertices.extend(back.iter().map(|&point| generators.len() + point as usize));
        let symmetry = Symmetry { points, colours };
        (symmetry.image(start) == *start).then_some(Generator { symmetry, vertices })
    }

    /// Adds all products with the generators, or fails and adds none if they are too many.
    fn close_group(&mut self) -> Result<(), Spent> {
        let known_before = self.group.len();
        let mut known: HashSet<_> =
            self.group.iter().map(|member| self.puzzle.upright(&member.points)).collect();
        let mut next = 0;
        while next < self.group.len() {
            for generator in &self.generators {
                let product = self.group[next].then(&generator.symmetry);
                if known.insert(self.puzzle.upright(&product.points)) {
                    self.group.push(product);
                }
            }
            let steps = self.generators.len() * self.puzzle.start.len();
            if self.group.len() > MOST_SYMMETRIES || self.effort.spend(steps).is_err() {
                self.group.truncate(known_before);
                return Err(Spent);
            }
            next += 1;
        }
        Ok(())
    }
}
