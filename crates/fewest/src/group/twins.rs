//! Finds the stickers that travel together.
//!
//! Point `q` is a *twin* of `p` if every sequence of moves that brings `p` home brings `q` home too.
//! Twins in one orbit are the sides of a piece. A twin in another orbit makes that orbit a mere
//! shadow of the first.

use std::cmp::Reverse;

use super::effort::{Effort, Spent};
use super::permutation::{Colour, Permutation, Point, mix, orbits};

/// A twin is kept in several tables. Charging for that bounds their memory, to some tens of MB.
const STEPS_TO_KEEP: usize = 50;

/// An orbit, with all that moves in step with it.
pub(super) struct Lead {
    pub points: Vec<Point>,
    /// Each gives a twin for each of `points`. Those within the orbit come first, and the very
    /// first is `points` itself.
    pub twins: Vec<Vec<Point>>,
    /// How many of `twins` lie within the orbit.
    pub sides: usize,
}

/// The orbits that a state needs: none of one colour, and no shadows.
pub(super) fn leads(
    generators: &[Permutation],
    start: &[Colour],
    effort: &mut Effort,
) -> Result<Vec<Lead>, Spent> {
    let mut orbits = orbits(generators, start.len());
    orbits.retain(|orbit| orbit.iter().any(|&point| start[point as usize] != start[orbit[0] as usize]));
    // A shadow is never larger than its lead.
    orbits.sort_by_key(|orbit| Reverse(orbit.len()));
    let mut index_of = vec![0; start.len()];
    for orbit in &orbits {
        for (index, &point) in orbit.iter().enumerate() {
            index_of[point as usize] = index;
        }
    }

    let mut movers = vec![0; start.len()];
    for (number, generator) in generators.iter().enumerate() {
        let bit = 1 << (mix(number as u64) % u64::from(u64::BITS));
        for ((point, movers), &source) in movers.iter_mut().enumerate().zip(generator) {
            *movers |= if source as usize == point { 0 } else { bit };
        }
    }

    let mut leads = Vec::new();
    while !orbits.is_empty() {
        let points = orbits.remove(0);
        let walk = TwinWalk { generators, points: &points, index_of: &index_of, movers: &movers };
        let mut twins = walk.twins_among(&points, effort)?;
        let sides = twins.len();
        let mut independent = Vec::new();
        for orbit in orbits {
            let shadows = walk.twins_among(&orbit, effort)?;
            if shadows.is_empty() {
                independent.push(orbit);
            }
            twins.extend(shadows);
        }
        orbits = independent;
        leads.push(Lead { points, twins, sides });
    }
    leads.sort_by_key(|lead| lead.points[0]);
    Ok(leads)
}

/// The queue's walk over one orbit, which a twin must be able to repeat step for step.
struct TwinWalk<'a> {
    generators: &'a [Permutation],
    points: &'a [Point],
    /// Each point's place in its own orbit.
    index_of: &'a [usize],
    /// For each point, a bit for each move that changes it. Moves may share bits.
    movers: &'a [u64],
}

impl TwinWalk<'_> {
    fn twins_among(&self, orbit: &[Point], effort: &mut Effort) -> Result<Vec<Vec<Point>>, Spent> {
        let mut found = Vec::new();
        if !self.points.len().is_multiple_of(orbit.len()) {
            return Ok(found);
        }
        let mut twins = Vec::new();
        effort.spend(orbit.len())?;
        let others = !self.movers[self.points[0] as usize];
        for &first in orbit.iter().filter(|&&first| self.movers[first as usize] & others == 0) {
            twins.clear();
            twins.push(first);
            let (is_in_step, steps) = self.repeat(&mut twins);
            effort.spend(steps)?;
            if is_in_step {
                effort.spend(STEPS_TO_KEEP * twins.len())?;
                found.push(twins.clone());
            }
        }
        Ok(found)
    }

    /// Extends the first point's twin to the others. Returns whether that works, and the steps taken.
    fn repeat(&self, twins: &mut Vec<Point>) -> (bool, usize) {
        let mut steps = 0;
        for (index, &point) in self.points.iter().enumerate() {
            for generator in self.generators {
                steps += 1;
                let twin = generator[twins[index] as usize];
                match twins.get(self.index_of[generator[point as usize] as usize]) {
                    None => twins.push(twin),
                    Some(&known) if known != twin => return (false, steps),
                    Some(_) => {}
                }
            }
        }
        (true, steps)
    }
}
