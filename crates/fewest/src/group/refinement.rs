//! Labels points and moves by their surroundings, so that a symmetry can only exchange equal labels.
//!
//! Labels are hashes. A collision could hide a symmetry, but never make one: each is checked.

use super::effort::{Effort, Spent};
use super::permutation::{Point, mix};
use super::regrouped::Regrouped;

/// Sorting a label takes about as long as this many steps along a move.
const SORTING_STEPS: usize = 4;

/// A label for each move, and then for each point. Both are *vertices*.
#[derive(Clone)]
pub(super) struct Labels(pub Vec<u64>);

pub(super) struct Refiner<'a> {
    puzzle: &'a Regrouped,
    /// For each move, the points that it changes, each with its source.
    arrows: Vec<Vec<(Point, Point)>>,
    steps_per_round: usize,
}

fn pair(first: u64, second: u64) -> u64 {
    mix(first.rotate_left(21).wrapping_add(second))
}

impl Labels {
    /// Equal for labellings that a symmetry relates.
    pub fn signature(&self) -> u64 {
        self.0.iter().fold(0, |sum, &label| sum.wrapping_add(label))
    }

    pub fn distinct(&self) -> usize {
        let mut labels = self.0.clone();
        labels.sort_unstable();
        labels.dedup();
        labels.len()
    }

    pub fn vertices_with(&self, label: u64) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(move |&vertex| self.0[vertex] == label)
    }

    /// Of these vertices, one whose label the most share; `None` if all differ.
    pub fn most_ambiguous(&self, vertices: std::ops::Range<usize>) -> Option<usize> {
        let mut vertices: Vec<_> = vertices.collect();
        vertices.sort_by_key(|&vertex| self.0[vertex]);
        let cells = vertices.chunk_by(|&a, &b| self.0[a] == self.0[b]);
        Some(cells.filter(|cell| cell.len() > 1).max_by_key(|cell| cell.len())?[0])
    }
}

impl<'a> Refiner<'a> {
    pub fn new(puzzle: &'a Regrouped) -> Self {
        let arrows_of = |generator: &Vec<Point>| -> Vec<_> {
            (0..=Point::MAX)
                .zip(generator.iter().copied())
                .filter(|(point, source)| point != source)
                .collect()
        };
        let arrows: Vec<_> = puzzle.generators.iter().map(arrows_of).collect();
        let vertices = arrows.len() + puzzle.start.len();
        let steps_per_round = arrows.iter().map(Vec::len).sum::<usize>() + SORTING_STEPS * vertices;
        Self { puzzle, arrows, steps_per_round }
    }

    pub fn first_labels(&self, effort: &mut Effort) -> Result<Labels, Spent> {
        let moves = self.puzzle.generators.iter().map(|generator| cycle_lengths(generator));
        let points = self.puzzle.start.iter().map(|_| 0);
        self.refined(Labels(moves.chain(points).collect()), effort)
    }

    /// The labels that follow once `vertex` has one of its own.
    pub fn single_out(&self, labels: &Labels, vertex: usize, effort: &mut Effort) -> Result<Labels, Spent> {
        let mut labels = labels.clone();
        labels.0[vertex] = mix(labels.0[vertex]);
        self.refined(labels, effort)
    }

    fn refined(&self, mut labels: Labels, effort: &mut Effort) -> Result<Labels, Spent> {
        let mut distinct = labels.distinct();
        loop {
            effort.spend(self.steps_per_round)?;
            self.relabel(&mut labels);
            let before = std::mem::replace(&mut distinct, labels.distinct());
            if distinct <= before || distinct == labels.0.len() {
                return Ok(labels);
            }
        }
    }

    /// Mixes into each label those of its neighbours.
    fn relabel(&self, labels: &mut Labels) {
        let (moves, points) = labels.0.split_at_mut(self.arrows.len());
        let mut around = vec![0_u64; points.len()];
        for (label, arrows) in moves.iter_mut().zip(&self.arrows) {
            let mut ends = 0_u64;
            for &(point, source) in arrows {
                let arrow = pair(pair(points[point as usize], points[source as usize]), *label);
                ends = ends.wrapping_add(arrow);
                around[point as usize] = around[point as usize].wrapping_add(arrow);
                around[source as usize] = around[source as usize].wrapping_add(arrow.swap_bytes());
            }
            *label = pair(*label, ends);
        }
        // A symmetry may rename colours, but must keep together the points that share one.
        let mut alike = vec![0_u64; self.puzzle.colours()];
        for (&colour, &label) in self.puzzle.start.iter().zip(&*points) {
            alike[colour as usize] = alike[colour as usize].wrapping_add(mix(label));
        }
        for ((label, around), &colour) in points.iter_mut().zip(around).zip(&self.puzzle.start) {
            *label = pair(pair(*label, around), alike[colour as usize]);
        }
    }
}

/// A hash of the lengths of a permutation's cycles.
fn cycle_lengths(permutation: &[Point]) -> u64 {
    let mut is_met = vec![false; permutation.len()];
    let mut hash = 0_u64;
    for first in 0..permutation.len() {
        let mut point = first;
        let mut length = 0;
        while !std::mem::replace(&mut is_met[point], true) {
            point = permutation[point] as usize;
            length += 1;
        }
        hash = hash.wrapping_add(mix(length));
    }
    hash
}
