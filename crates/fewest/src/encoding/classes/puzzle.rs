//! The classes of symmetric states, as a puzzle.
#![allow(clippy::inline_always, reason = "it must be compiled for its caller's instruction set")]

use std::marker::PhantomData;
use std::sync::Arc;

use super::key::{Key, KeyFields, set_weight, weight};
use super::ranks::{Lowest, Ranks, Scratch};
use crate::group::analysis::Analysis;
use crate::group::permutation::{Colour, Permutation, Point, identity, inverse, moved};
use crate::puzzle::definition::{Puzzle, Undo};
use crate::puzzle::views::Packing;
use crate::runtime::budget::{Budget, Lease};
use crate::runtime::limit::Limit;
use crate::runtime::simd::Simd;

/// Symmetry is not worth a larger table of ranks.
const MOST_RANK_BYTES: usize = 32 << 20;
const BATCH: usize = 256;

/// Empties a list of successors, each after the index of its parent.
type TakeBatch<'a, K> = &'a mut dyn FnMut(&mut Vec<(usize, K)>);

pub(crate) struct Classes<K> {
    analysis: Arc<Analysis>,
    fields: KeyFields,
    /// How many images a state has: one for each symmetry, twice that with inversion, or 1 with neither.
    pub images: usize,
    ranks: Option<Ranks>,
    /// For each symmetry, the point that each slot's colour comes from.
    image_sources: Vec<Vec<Point>>,
    steps: Vec<Turn>,
    simd: Simd,
    key: PhantomData<K>,
    _lease: Lease,
}

/// A move.
struct Turn {
    forward: Permutation,
    backward: Permutation,
    /// The point that each slot's colour comes from.
    slot_sources: Vec<Point>,
}

/// A state, and its inverse if that is in its class.
#[derive(Clone, Copy)]
struct Parent<'a> {
    state: &'a [Colour],
    inverse: &'a [Colour],
}

/// How many states a class has at most.
pub(crate) fn images(analysis: &Analysis) -> usize {
    let symmetries = analysis.symmetries.all.len();
    // A state is as far from the start as its inverse, if states are the elements of a group and
    // moves can be undone. Alone, that saves less time than ranking takes.
    let inverts = symmetries > 1 && analysis.puzzle.is_distinct() && analysis.is_reversible;
    let images = if inverts { 2 * symmetries } else { symmetries };
    if Ranks::bytes(analysis, images) <= MOST_RANK_BYTES { images } else { 1 }
}

impl Turn {
    fn new(forward: Permutation, slots: &[Point]) -> Self {
        Self { backward: inverse(&forward), slot_sources: moved(&forward, slots), forward }
    }
}

impl<K: Key> Classes<K> {
    pub fn new(analysis: &Arc<Analysis>, budget: &Arc<Budget>) -> Result<Self, Limit> {
        /// A step has this many lists, none longer than a state.
        const LISTS: usize = 3;
        let puzzle = &analysis.puzzle;
        let mut lease = Lease::new(budget);
        let step_bytes = size_of::<Turn>() + LISTS * size_of_val(&puzzle.start[..]);
        lease.grow((puzzle.generators.len() * step_bytes) as u64)?;
        let images = images(analysis);
        let slots: Vec<_> = puzzle.slots().map(|point| point as Point).collect();
        Ok(Self {
            analysis: Arc::clone(analysis),
            fields: KeyFields::new(puzzle),
            images,
            ranks: if images > 1 { Some(Ranks::new(analysis, images, &mut lease)?) } else { None },
            image_sources: analysis.symmetries.all.iter().map(|each| moved(&each.points, &slots)).collect(),
            steps: puzzle.generators.iter().map(|generator| Turn::new(generator.clone(), &slots)).collect(),
            simd: budget.simd(),
            key: PhantomData,
            _lease: lease,
        })
    }

    fn inverts(&self) -> bool {
        self.images > self.image_sources.len()
    }

    pub fn class_of(&self, state: &[Colour]) -> K {
        let stay = Turn::new(identity(state.len()), &self.image_sources[0]);
        let inverse = if self.inverts() { inverse(state) } else { Vec::new() };
        self.class_after(Parent { state, inverse: &inverse }, &stay, &mut self.scratch())
    }

    /// The states of a class.
    pub fn members(&self, key: &K) -> Vec<Vec<Colour>> {
        let mut state = Vec::new();
        self.analysis.puzzle.spread(self.fields.unpack(key.as_ref()), &mut state);
        let symmetries = self.analysis.symmetries.all.iter().take(self.images);
        let mut members: Vec<_> = symmetries.map(|symmetry| symmetry.image(&state)).collect();
        if self.inverts() {
            let inverses: Vec<_> = members.iter().map(|member| inverse(member)).collect();
            members.extend(inverses);
        }
        if weight(key) < members.len() as u64 {
            members.sort_unstable();
            members.dedup();
        }
        members
    }

    fn scratch(&self) -> Option<Scratch> {
        self.ranks.as_ref().map(Ranks::scratch)
    }

    #[inline(always)]
    fn class_after(&self, parent: Parent<'_>, step: &Turn, scratch: &mut Option<Scratch>) -> K {
        let (Some(ranks), Some(scratch)) = (&self.ranks, scratch) else {
            let mut key = self.fields.pack(&step.slot_sources, |point| parent.state[point]);
            set_weight(&mut key, 1);
            return key;
        };
        let (mut key, size) = match ranks.lowest(&step.slot_sources, |point| parent.state[point], scratch) {
            Lowest::One(image) => (self.image_after(parent, step, image), self.images),
            Lowest::Several(rank) => self.least_of(parent, step, ranks.images_of(rank, scratch)),
        };
        set_weight(&mut key, size);
        key
    }

    /// The least of some images, and the size of its class: the more of them are equal, the smaller.
    #[cold]
    fn least_of(&self, parent: Parent<'_>, step: &Turn, images: impl Iterator<Item = usize>) -> (K, usize) {
        let keys: Vec<_> = images.map(|image| self.image_after(parent, step, image)).collect();
        let least = keys.iter().min().expect("some image has the lowest rank");
        (least.clone(), self.images / keys.iter().filter(|&key| key == least).count())
    }

    #[inline(always)]
    fn image_after(&self, parent: Parent<'_>, step: &Turn, image: usize) -> K {
        let symmetries = &self.analysis.symmetries.all;
        // A move on one side of a state is its inverse on the other side of the state's inverse.
        let (number, first, second) = match image.checked_sub(symmetries.len()) {
            None => (image, &step.forward[..], parent.state),
            Some(number) => (number, parent.inverse, &step.backward[..]),
        };
        let colours = &symmetries[number].colours;
        self.fields.pack(&self.image_sources[number], |point| colours[second[first[point] as usize] as usize])
    }

    /// Hands `take` the successors a batch at a time, so that the large loop is not compiled again for each caller.
    #[inline(never)]
    fn expand_in_batches(&self, keys: &[K], take: TakeBatch<'_, K>) {
        self.simd.vectorised(
            #[inline(always)]
            || self.expand(keys, take),
        );
    }

    #[inline(always)]
    fn expand(&self, keys: &[K], take: TakeBatch<'_, K>) {
        let mut batch = Vec::with_capacity(BATCH);
        let mut scratch = self.scratch();
        let mut state = Vec::new();
        let mut inverse = if self.inverts() { self.analysis.puzzle.start.clone() } else { Vec::new() };
        for (index, key) in keys.iter().enumerate() {
            self.analysis.puzzle.spread(self.fields.unpack(key.as_ref()), &mut state);
            if self.inverts() {
                for (point, &colour) in state.iter().enumerate() {
                    inverse[colour as usize] = point as Colour;
                }
            }
            let parents =
                [Parent { state: &state, inverse: &inverse }, Parent { state: &inverse, inverse: &state }];
            for &parent in &parents[..=usize::from(self.inverts())] {
                for step in &self.steps {
                    batch.push((index, self.class_after(parent, step, &mut scratch)));
                    if batch.len() == BATCH {
                        take(&mut batch);
                    }
                }
            }
        }
        take(&mut batch);
    }
}

impl<K: Key> Puzzle for Classes<K> {
    type State = K;
    type Move = ();

    fn starts(&self) -> Vec<K> {
        vec![self.class_of(&self.analysis.puzzle.start)]
    }

    fn moves(&self, key: &K, mut visit: impl FnMut((), K)) {
        self.successors(std::slice::from_ref(key), |_, next| visit((), next));
    }

    fn successors(&self, keys: &[K], mut visit: impl FnMut(usize, K)) {
        self.expand_in_batches(keys, &mut |batch| {
            for (parent, next) in batch.drain(..) {
                visit(parent, next);
            }
        });
    }

    fn is_goal(&self, _: &K) -> bool {
        false
    }

    /// A census never follows moves back, but it may forget old layers.
    fn undo(&self) -> Undo {
        if self.analysis.is_reversible { Undo::ByMove } else { Undo::Unknown }
    }

    fn packing(&self) -> Option<&dyn Packing<K>> {
        Some(self)
    }
}

impl<K: Key> Packing<K> for Classes<K> {
    fn width(&self) -> usize {
        self.fields.widths().sum()
    }

    fn pack(&self, key: &K, mut bytes: &mut [u8]) {
        for (word, width) in key.as_ref().iter().zip(self.fields.widths()) {
            let (own, rest) = bytes.split_at_mut(width);
            own.copy_from_slice(&word.to_be_bytes()[size_of::<u64>() - width..]);
            bytes = rest;
        }
    }

    fn unpack(&self, mut bytes: &[u8]) -> K {
        let mut key = K::zeroed(self.fields.words());
        for (word, width) in key.as_mut().iter_mut().zip(self.fields.widths()) {
            let (own, rest) = bytes.split_at(width);
            *word = own.iter().fold(0, |word, &byte| word << u8::BITS | u64::from(byte));
            bytes = rest;
        }
        key
    }
}
