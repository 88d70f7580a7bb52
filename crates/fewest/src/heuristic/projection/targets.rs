//! A puzzle's goals as *targets*: single colourings, which tables can be built for.
//!
//! Goals that differ only in a few open slots make one target, in which the pieces there look alike. Any others are
//! a target each. A target names each colour after the first point that has it, so the 24 ways to hold a solved cube
//! all become the same colouring, and share their tables.

use foldhash::HashMap;

use crate::group::permutation::{Colour, Permutation, Point, identity, orbits};
use crate::group::regrouped::Regrouped;
use crate::puzzle::views::Stickers;

/// More goals than this make one target, however much that hides.
const MOST_TARGETS: usize = 256;
/// So do goals that are at least this share of the colourings that would then look like them.
const LEAST_SHARE_OF_MERGED: f64 = 1.0 / 16.0;

pub(crate) struct Target {
    /// The index of its goal pattern, if the puzzle has those.
    pattern: Option<usize>,
    /// For each point, the first that moves can take it to.
    orbit_of: Vec<Point>,
    /// By orbit and colour.
    names: HashMap<(Point, Colour), Colour>,
    pub goal: Vec<Colour>,
    /// Whether all that looks like its goal is one.
    pub is_exact: bool,
}

impl Target {
    /// Those of some `goals`, or of the goal `pattern` that they meet.
    pub(super) fn all(
        pattern: Option<usize>,
        goals: &[Vec<Colour>],
        generators: &[Permutation],
    ) -> Vec<Self> {
        let Some(first) = goals.first() else { return Vec::new() };
        let orbit_of = first_of_each_orbit(generators, first.len());
        let merged = Self::new(pattern, goals, orbit_of.clone());
        if goals.len() == 1 || goals.len() > MOST_TARGETS {
            return vec![merged];
        }
        let arrangements =
            |goal| Regrouped::new(generators, goal).map_or(1.0, |puzzle| puzzle.arrangements());
        let alike = arrangements(first) / arrangements(&merged.goal);
        if goals.len() as f64 >= alike * LEAST_SHARE_OF_MERGED {
            return vec![merged];
        }
        goals.chunks(1).map(|goal| Self::new(pattern, goal, orbit_of.clone())).collect()
    }

    /// Colours that differ between `goals` get one name.
    fn new(pattern: Option<usize>, goals: &[Vec<Colour>], orbit_of: Vec<Point>) -> Self {
        let mut first_points = HashMap::default();
        let mut goal = identity(orbit_of.len());
        for colours in goals {
            for (point, (&orbit, &colour)) in orbit_of.iter().zip(colours).enumerate() {
                let first = *first_points.entry((orbit, colour)).or_insert(point);
                let (kept, dropped) = (goal[first].min(goal[point]), goal[first].max(goal[point]));
                if first != point && kept != dropped {
                    goal.iter_mut().filter(|name| **name == dropped).for_each(|name| *name = kept);
                }
            }
        }
        let names = first_points.into_iter().map(|(colour, point)| (colour, goal[point])).collect();
        Self { pattern, orbit_of, names, goal, is_exact: goals.len() == 1 }
    }

    /// `None` shows that the state can never reach it.
    pub fn colours_of<S>(&self, view: &dyn Stickers<S>, state: &S) -> Option<Vec<Colour>> {
        self.renamed(&match self.pattern {
            Some(pattern) => view.colours_to_goal(state, pattern),
            None => view.colours_of(state),
        })
    }

    fn renamed(&self, colours: &[Colour]) -> Option<Vec<Colour>> {
        self.orbit_of
            .iter()
            .zip(colours)
            .map(|(&orbit, &colour)| self.names.get(&(orbit, colour)).copied())
            .collect()
    }
}

fn first_of_each_orbit(generators: &[Permutation], points: usize) -> Vec<Point> {
    let mut orbit_of = identity(points);
    for orbit in orbits(generators, points) {
        for &point in &orbit {
            orbit_of[point as usize] = orbit[0];
        }
    }
    orbit_of
}
