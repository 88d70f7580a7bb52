//! Compiled rules as a puzzle.

use std::marker::PhantomData;

use fewest::{BigUint, Packing, Puzzle, Rank};

use super::Rules;
use super::audit::MoveAudit;
use super::stages::Builder;
use super::state::{Arrangement, State};
use crate::look::Look;
use crate::row::{HAS_ALL_SIZES, unpack_number};
use crate::text::{Span, Vocabulary, joined, words};
use crate::{About, AnyPuzzle, Audit, Count, Error, Family, Result, Setup, Takes, erase, notation};

/// Two bits for each of more ranks than this would fit in no machine.
const MOST_RANK_BITS: u32 = 42;

/// Rules, with their states held as `S`.
struct Packed<S>(Rules, PhantomData<S>);

pub(crate) fn load(rules: Rules, setup: &Setup<'_>) -> Result<Box<dyn AnyPuzzle>> {
    fn held_as<S: State>(rules: Rules, setup: &Setup<'_>) -> Result<Box<dyn AnyPuzzle>> {
        erase(Packed::<S>(rules, PhantomData), setup.moves)
    }
    match (rules.variables.words(), rules.things.are_several()) {
        (1, false) => held_as::<[u64; 1]>(rules, setup),
        (2..=4, false) if HAS_ALL_SIZES => held_as::<[u64; 4]>(rules, setup),
        (_, false) => held_as::<Box<[u64]>>(rules, setup),
        (1, true) if HAS_ALL_SIZES => held_as::<Arrangement<[u64; 1]>>(rules, setup),
        (2..=4, true) if HAS_ALL_SIZES => held_as::<Arrangement<[u64; 4]>>(rules, setup),
        (_, true) => held_as::<Arrangement<Box<[u64]>>>(rules, setup),
    }
}

impl<S: State> Builder<S> for &Packed<S> {
    #[inline]
    fn state(self, word: impl FnMut(usize) -> u64) -> S {
        S::new(self.0.mover.words, word, &self.0.things)
    }
}

impl<S: State> Packed<S> {
    #[inline]
    fn of_words(&self, words: &[u64]) -> S {
        self.state(|word| words.get(word).copied().unwrap_or(0))
    }

    fn bits(&self) -> u32 {
        self.0.variables.fields.last().map_or(0, |last| u64::BITS * last.word as u32 + last.end())
    }
}

impl<S: State> Puzzle for Packed<S> {
    type State = S;
    type Move = u32;

    fn starts(&self) -> Vec<S> {
        self.0.starts.chunks(self.0.mover.words).map(|words| self.of_words(words)).collect()
    }

    fn moves(&self, state: &S, mut visit: impl FnMut(u32, S)) {
        self.0.mover.expand(std::slice::from_ref(state), self, |_, id, next| visit(id, next));
    }

    #[inline]
    fn successors(&self, states: &[S], mut visit: impl FnMut(usize, S)) {
        self.0.mover.expand(states, self, |index, _, next| visit(index, next));
    }

    fn prefers_batches(&self) -> bool {
        true
    }

    fn is_goal(&self, state: &S) -> bool {
        self.0.goal.holds(state.as_ref())
    }

    fn ranking(&self) -> Option<&dyn Rank<S>> {
        if self.bits() <= MOST_RANK_BITS { Some(self) } else { None }
    }

    fn packing(&self) -> Option<&dyn Packing<S>> {
        Some(self)
    }
}

impl<S: State> Rank<S> for Packed<S> {
    fn ranks(&self) -> u64 {
        1 << self.bits()
    }

    fn rank(&self, state: &S) -> u64 {
        state.key()[0]
    }

    fn unrank(&self, rank: u64) -> S {
        self.of_words(&[rank])
    }
}

impl<S: State> Packing<S> for Packed<S> {
    fn width(&self) -> usize {
        self.bits().div_ceil(8).max(1) as usize
    }

    fn pack(&self, state: &S, bytes: &mut [u8]) {
        bytes
            .iter_mut()
            .rev()
            .zip(state.key().iter().flat_map(|word| word.to_le_bytes()))
            .for_each(|(to, byte)| *to = byte);
    }

    fn unpack(&self, bytes: &[u8]) -> S {
        self.state(|word| bytes.rchunks(8).nth(word).map_or(0, |bytes| unpack_number(bytes, 8, 0)))
    }
}

/// The moves that are never legal have the numbers after all the others.
impl<S: State> Family for Packed<S> {
    fn about(&self) -> About {
        let no_goal = || {
            Error::new("the puzzle has no goal")
                .help("add `goal = \"…\"` near the top of the file, or use --goal")
        };
        About {
            title: self.0.title.clone(),
            metric: None,
            goal: self.0.goal_text.clone().ok_or_else(no_goal),
        }
    }

    fn takes(&self) -> Takes {
        Takes { level: self.0.has_map, constants: true, graph: false }
    }

    fn move_count(&self) -> u32 {
        self.0.move_names.len() as u32
    }

    fn move_name(&self, id: u32) -> String {
        let Rules { move_names, impossible, .. } = &self.0;
        move_names
            .get(id as usize)
            .unwrap_or_else(|| &impossible[id as usize - move_names.len()].name)
            .clone()
    }

    fn read_moves(&self, text: Span<'_>) -> Result<Vec<u32>> {
        let Rules { move_names, impossible, .. } = &self.0;
        notation::read_moves(text, move_names).or_else(|unknown| {
            let phrase = |name: &str| joined(words(name), " ");
            let taken: foldhash::HashSet<_> = move_names.iter().map(|name| phrase(name)).collect();
            let others = impossible.iter().map(|each| {
                if taken.contains(&phrase(&each.name)) { String::new() } else { each.name.clone() }
            });
            let names: Vec<_> = move_names.iter().cloned().chain(others).collect();
            notation::read_moves(text, &names).map_err(|_| unknown)
        })
    }

    fn why_illegal(&self, state: &S, id: u32) -> Option<String> {
        let Rules { move_names, impossible, mover, faults, .. } = &self.0;
        let mut found = (id as usize).checked_sub(move_names.len()).map(|index| impossible[index].fault);
        let refuse = |step, fault| {
            if step == id {
                found = Some(fault);
            }
        };
        mover.try_all(&[state.as_ref()], refuse, &mut |_, _, _| {});
        Some(faults.reason(found?).to_owned())
    }

    fn audit(&self) -> Option<Box<dyn Audit<S> + '_>> {
        Some(Box::new(MoveAudit::new(&self.0)))
    }

    fn vocabulary(&self) -> Vocabulary {
        self.0.variables.vocabulary()
    }

    fn read_state(&self, text: Span<'_>) -> Result<S> {
        self.0.read_state(text).map(|words| self.of_words(&words))
    }

    fn write_state(&self, state: &S) -> String {
        self.0.variables.write(state.as_ref())
    }

    fn values(&self, state: &S) -> Vec<i32> {
        self.0.variables.fields.iter().map(|field| field.get(state.as_ref()[field.word])).collect()
    }

    fn with_values(&self, values: &[i32]) -> Option<S> {
        let variables = &self.0.variables;
        let mut cells = variables
            .all
            .iter()
            .flat_map(|variable| variable.cells.clone().map(|cell| (cell, variable.range(cell))));
        let fits = values.len() == variables.fields.len()
            && cells.all(|(cell, [least, greatest])| (least..=greatest).contains(&values[cell]));
        fits.then(|| variables.pack(values))
            .filter(|words| self.0.invariant.holds(words))
            .map(|words| self.of_words(&words))
    }

    fn look(&self, state: &S) -> Look {
        self.0.draw.look(&self.0.variables, state.as_ref())
    }

    fn count(&self) -> Option<Count> {
        let ranges = self
            .0
            .variables
            .all
            .iter()
            .flat_map(|variable| variable.cells.clone().map(|cell| variable.range(cell)));
        let states =
            ranges.map(|[least, greatest]| BigUint::from(u64::from(greatest.abs_diff(least)) + 1)).product();
        Some(Count { states, is_exact: false })
    }
}
