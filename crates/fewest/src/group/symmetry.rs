//! Finds symmetries: relabellings of points and colours that keep the start and the set of moves.
//!
//! The search singles out one move after another until refinement tells all vertices apart. Any
//! other choice of moves that refines in the same way suggests a symmetry. This is nauty's method.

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
        let mut finder = Finder {
            puzzle,
            refiner: Refiner::new(puzzle),
            numbers: puzzle.generators.iter().zip(0..).collect(),
            effort: Effort(steps.clamp(FEWEST_STEPS, MOST_STEPS) as u64),
            base: Vec::new(),
            levels: Vec::new(),
            generators: Vec::new(),
            group: vec![Member { symmetry: identity, moves: Vec::new() }],
        };
        let is_complete = finder.find_all().is_ok();
        Self { all: finder.group.into_iter().map(|member| member.symmetry).collect(), is_complete }
    }
}

/// A symmetry, and the numbers of the moves that it makes of some moves.
#[derive(Clone)]
struct Member {
    symmetry: Symmetry,
    moves: Vec<usize>,
}

struct Finder<'a> {
    puzzle: &'a Regrouped,
    refiner: Refiner<'a>,
    numbers: HashMap<&'a Permutation, usize>,
    effort: Effort,
    /// The vertices that were singled out: moves, and then points.
    base: Vec<usize>,
    /// The labels before each of those, and after the last.
    levels: Vec<Labels>,
    /// Each with what it makes of every move.
    generators: Vec<Member>,
    /// Each with what it makes of the moves in the base. Symmetries that agree on those differ
    /// only in how they name the sides of pieces, and act alike on states.
    group: Vec<Member>,
}

impl Finder<'_> {
    fn find_all(&mut self) -> Result<(), Spent> {
        let moves = self.puzzle.generators.len();
        self.levels.push(self.refiner.first_labels(&mut self.effort)?);
        self.extend_base(0..moves)?;
        let base_moves = self.base.clone();
        if base_moves.is_empty() {
            return Ok(());
        }
        self.group[0].moves.clone_from(&base_moves);
        self.extend_base(moves..moves + self.puzzle.start.len())?;

        // From the bottom up, each level finds the symmetries that keep the base's moves above it.
        for (level, &base_move) in base_moves.iter().enumerate().rev() {
            let labels = self.levels[level].clone();
            for other in labels.vertices_with(labels.0[base_move]) {
                if self.group.iter().any(|member| member.moves[level] == other) {
                    continue;
                }
                if let Some(found) = self.search(level, &labels, other)? {
                    self.generators.push(found);
                    self.close_group()?;
                }
            }
        }
        Ok(())
    }

    fn extend_base(&mut self, vertices: std::ops::Range<usize>) -> Result<(), Spent> {
        while let Some(vertex) = self.levels[self.base.len()].most_ambiguous(vertices.clone()) {
            let labels = self.refiner.single_out(&self.levels[self.base.len()], vertex, &mut self.effort)?;
            self.base.push(vertex);
            self.levels.push(labels);
        }
        Ok(())
    }

    /// A symmetry that fits `labels`, and has `vertex` in place of the base's at this level.
    fn search(&mut self, level: usize, labels: &Labels, vertex: usize) -> Result<Option<Member>, Spent> {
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
    fn checked(&self, points: Permutation) -> Option<Member> {
        let Regrouped { start, generators, .. } = self.puzzle;
        let mut colours = vec![0; self.puzzle.colours()];
        for (&colour, shown) in start.iter().zip(moved(start, &points)) {
            colours[shown as usize] = colour;
        }
        let back = inverse(&points);
        let image_of = |generator| self.numbers.get(&moved(&back, &moved(generator, &points))).copied();
        let moves = generators.iter().map(|generator| image_of(generator)).collect::<Option<_>>()?;
        let symmetry = Symmetry { points, colours };
        (symmetry.image(start) == *start).then_some(Member { symmetry, moves })
    }

    /// Adds all products with the generators, or fails and adds none if they are too many.
    fn close_group(&mut self) -> Result<(), Spent> {
        let known_before = self.group.len();
        let mut known: HashSet<_> = self.group.iter().map(|member| member.moves.clone()).collect();
        let mut next = 0;
        while next < self.group.len() {
            for generator in &self.generators {
                let member = &self.group[next];
                let moves: Vec<_> = member.moves.iter().map(|&number| generator.moves[number]).collect();
                if known.insert(moves.clone()) {
                    self.group.push(Member { symmetry: member.symmetry.then(&generator.symmetry), moves });
                }
            }
            if self.group.len() > MOST_SYMMETRIES {
                self.group.truncate(known_before);
                return Err(Spent);
            }
            next += 1;
        }
        Ok(())
    }
}
