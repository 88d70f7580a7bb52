//! Lists one pattern of each class of symmetric ones, and the moves that lead into it.
//!
//! Each pattern has a *route*: a sequence of moves from the start, as one permutation. Its states are
//! those of the start's pattern, taken along that route. So all matrices share their rows and columns.

use std::sync::Arc;

use foldhash::HashMap;

use super::keys::{ByteMap, Keys, SlotKey, byte_map};
use super::point_map::PointMap;
use super::split::Split;
use crate::group::permutation::{Colour, identity, inverse};
use crate::group::regrouped::Regrouped;
use crate::runtime::budget::{Budget, Lease, Pacer};
use crate::runtime::limit::Limit;

/// A hash map's memory for each pattern, when it has just grown.
const INDEX_BYTES: usize = 3 * size_of::<(SlotKey, u32)>();

/// A move into a pattern comes from an image of a listed one.
#[derive(Clone, Copy)]
pub(super) struct Arrow {
    pub source: u32,
    /// It takes that image to the listed pattern.
    pub symmetry: u8,
}

/// A symmetry, in bytes.
pub(super) struct View {
    pub points: ByteMap,
    pub colours: ByteMap,
    /// The points that the slots of a pattern's key come from.
    key_sources: Vec<u8>,
}

pub(super) struct CosetTable {
    points: usize,
    pub keys: Keys,
    /// For each colour, the first that a pattern cannot tell from it.
    pub looks: ByteMap,
    pub views: Vec<View>,
    /// The inverse of each move.
    undoing: Vec<ByteMap>,
    routes: Vec<u8>,
    /// How many patterns each stands for.
    pub weights: Vec<u16>,
    /// One for each pattern and move.
    pub arrows: Vec<Arrow>,
    lease: Lease,
}

/// The image of a pattern that has the least key.
struct Least {
    key: SlotKey,
    symmetry: usize,
    /// How many symmetries give it.
    ties: usize,
}

impl CosetTable {
    /// `None` past `most` patterns, or if they are too long to number.
    pub fn explore(
        puzzle: &Regrouped,
        split: &Split,
        most: usize,
        budget: &Arc<Budget>,
    ) -> Result<Option<Self>, Limit> {
        let Some(keys) = Keys::new(puzzle, |_| true, |colour| Some(split.looks[colour])) else {
            return Ok(None);
        };
        let views = split.symmetries.iter().map(|symmetry| {
            let points = byte_map(&symmetry.points);
            let key_sources = keys.slots.iter().map(|&slot| points[slot as usize]).collect();
            View { points, colours: byte_map(&symmetry.colours), key_sources }
        });
        let mut lease = Lease::new(budget);
        lease.grow((puzzle.generators.len() * size_of::<ByteMap>()) as u64)?;
        let mut cosets = Self {
            points: puzzle.start.len(),
            views: views.collect(),
            keys,
            looks: byte_map(&split.looks),
            undoing: puzzle.generators.iter().map(|generator| byte_map(&inverse(generator))).collect(),
            routes: Vec::new(),
            weights: Vec::new(),
            arrows: Vec::new(),
            lease,
        };
        Ok(cosets.list(&byte_map(&puzzle.start), most)?.then_some(cosets))
    }

    /// Returns whether there are at most `most` patterns.
    fn list(&mut self, start: &ByteMap, most: usize) -> Result<bool, Limit> {
        let budget = Arc::clone(&self.lease.budget);
        let mut index_lease = Lease::new(&budget);
        let mut pacer = Pacer::default();
        let home = self.least(start);
        let mut numbers = HashMap::from_iter([(home.key, 0)]);
        self.add(&byte_map(&identity(self.points)), &home)?;

        let mut before = *start;
        let mut state = *start;
        let mut pattern = 0;
        while pattern < self.len() {
            for step in 0..self.undoing.len() {
                let route = self.route(pattern);
                for point in 0..self.points {
                    before[point] = route[self.undoing[step][point] as usize];
                    state[point] = start[before[point] as usize];
                }
                let least = self.least(&state);
                let source = *numbers.entry(least.key).or_insert(self.len() as u32);
                if source as usize == self.len() {
                    index_lease.grow(INDEX_BYTES as u64)?;
                    self.add(&before, &least)?;
                }
                self.lease.push(&mut self.arrows, Arrow { source, symmetry: least.symmetry as u8 })?;
                pacer.count(self.views.len(), &budget)?;
            }
            if self.len() > most {
                return Ok(false);
            }
            pattern += 1;
        }
        Ok(true)
    }

    fn image_keys(&self, state: &ByteMap) -> impl Iterator<Item = SlotKey> {
        self.views
            .iter()
            .map(|view| self.keys.of(&view.key_sources, |point| view.colours[state[point as usize] as usize]))
    }

    fn least(&self, state: &ByteMap) -> Least {
        let mut least = Least { key: SlotKey::MAX, symmetry: 0, ties: 0 };
        for (symmetry, key) in self.image_keys(state).enumerate() {
            if key < least.key {
                least = Least { key, symmetry, ties: 0 };
            }
            least.ties += usize::from(key == least.key);
        }
        least
    }

    /// Lists the least image of the pattern at the end of `route`.
    fn add(&mut self, route: &ByteMap, least: &Least) -> Result<(), Limit> {
        let view = &self.views[least.symmetry].points[..self.points];
        let back = inverse_bytes(view);
        self.lease.reserve(&mut self.routes, self.points)?;
        self.routes.extend(view.iter().map(|&point| back[route[point as usize] as usize]));
        self.lease.push(&mut self.weights, (self.views.len() / least.ties) as u16)
    }

    pub fn len(&self) -> usize {
        self.weights.len()
    }

    pub fn route(&self, pattern: usize) -> &[u8] {
        &self.routes[pattern * self.points..][..self.points]
    }

    /// Takes a state of the start's pattern along the route to an arrow's target, back along the arrow,
    /// and back along the route of its source. Gives the point that each colour then comes from,
    /// before the arrow's symmetry renames it.
    pub fn round_trip(&self, arrow: usize) -> impl PointMap {
        let Arrow { source, symmetry } = self.arrows[arrow];
        let home = inverse_bytes(self.route(source as usize));
        let view = &self.views[symmetry as usize].points[..];
        let undo = &self.undoing[arrow % self.undoing.len()][..];
        let route = self.route(arrow / self.undoing.len());
        home.then(view).then(undo).then(route)
    }

    /// The number of a symmetry for each pattern that this one stands for.
    pub fn distinct_images(&self, pattern: usize, start: &[Colour]) -> Vec<usize> {
        let state: Vec<_> = self.route(pattern).iter().map(|&point| start[point as usize]).collect();
        let mut images: Vec<_> = self.image_keys(&byte_map(&state)).zip(0..).collect();
        images.sort_unstable();
        images.dedup_by_key(|&mut (key, _)| key);
        images.into_iter().map(|(_, symmetry)| symmetry).collect()
    }
}

#[inline]
pub(super) fn inverse_bytes(permutation: &[u8]) -> ByteMap {
    let mut inverse = [0; _];
    for (point, &source) in permutation.iter().enumerate() {
        inverse[source as usize] = point as u8;
    }
    inverse
}
