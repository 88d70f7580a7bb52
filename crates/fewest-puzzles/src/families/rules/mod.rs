//! Compiled rules as a puzzle.

mod state;

use std::marker::PhantomData;

use fewest::{Packing, Puzzle, Rank};
use fewest_packed::{AnyState, IntoWords, Packable};
use fewest_rules::{Choices, MoveAudit, Rules};
use state::{Arrangement, State};

use crate::look::Look;
use crate::row::{HAS_ALL_SIZES, unpack_number};
use crate::text::{Message, Source, Span, Vocabulary, message};
use crate::{About, AnyPuzzle, Audit, Count, Error, Family, Result, Setup, Takes, erase};

/// Two bits for each of more ranks than this would fit in no machine.
const MOST_RANK_BITS: u32 = 42;

/// Rules, or their audit, with their states held as `S`.
struct Packed<S, T = Rules>(T, PhantomData<S>);

pub(crate) fn choices<'a>(setup: &Setup<'a>) -> Choices<'a> {
    Choices {
        start: setup.start.map(Source::span),
        goals: setup.goals().map(Source::span).collect(),
        level: setup.level,
        constants: setup.constants,
        names_moves: setup.moves.is_some(),
    }
}

/// The puzzle that `rules` describe, with only some `moves` if those are given.
pub fn load(rules: Rules, moves: Option<&Source>) -> Result<AnyPuzzle> {
    fn held_as<S: State + IntoWords>(rules: Rules, moves: Option<&Source>) -> Result<AnyPuzzle> {
        erase(Packed::<S, _>(rules, PhantomData), moves)
    }
    match (rules.words(), rules.has_interchangeable_things()) {
        (1, false) => held_as::<[u64; 1]>(rules, moves),
        (2..=4, false) if HAS_ALL_SIZES => held_as::<[u64; 4]>(rules, moves),
        (_, false) => held_as::<Box<[u64]>>(rules, moves),
        (1, true) if HAS_ALL_SIZES => held_as::<Arrangement<[u64; 1]>>(rules, moves),
        (2..=4, true) if HAS_ALL_SIZES => held_as::<Arrangement<[u64; 4]>>(rules, moves),
        (_, true) => held_as::<Arrangement<Box<[u64]>>>(rules, moves),
    }
}

impl<S: State> Packed<S> {
    #[inline]
    fn of_words(&self, words: &[u64]) -> S {
        S::new(words, &self.0)
    }
}

impl<S: State> Puzzle for Packed<S> {
    type State = S;
    type Move = u32;

    fn starts(&self) -> Vec<S> {
        self.0.starts().map(|words| self.of_words(words)).collect()
    }

    fn moves(&self, state: &S, mut visit: impl FnMut(u32, S)) {
        self.0.expand(&mut std::iter::once(state.as_ref()), |_, id, next| visit(id, self.of_words(next)));
    }

    #[inline]
    fn successors(&self, states: &[S], mut visit: impl FnMut(usize, S)) {
        self.0.expand(&mut states.iter().map(AsRef::as_ref), |index, _, next| {
            visit(index, self.of_words(next))
        });
    }

    fn prefers_batches(&self) -> bool {
        true
    }

    fn is_goal(&self, state: &S) -> bool {
        self.0.is_goal(state.as_ref())
    }

    fn first_goal(&self, states: &[S]) -> Option<usize> {
        self.0.first_goal(&mut states.iter().map(AsRef::as_ref))
    }

    fn ranking(&self) -> Option<&dyn Rank<S>> {
        if self.0.bits() <= MOST_RANK_BITS { Some(self) } else { None }
    }

    fn packing(&self) -> Option<&dyn Packing<S>> {
        Some(self)
    }
}

impl<S: State> Rank<S> for Packed<S> {
    fn ranks(&self) -> u64 {
        1 << self.0.bits()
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
        self.0.bits().div_ceil(8).max(1) as usize
    }

    fn pack(&self, state: &S, bytes: &mut [u8]) {
        bytes
            .iter_mut()
            .rev()
            .zip(state.key().iter().flat_map(|word| word.to_le_bytes()))
            .for_each(|(to, byte)| *to = byte);
    }

    fn unpack(&self, bytes: &[u8]) -> S {
        let word = |index| bytes.rchunks(8).nth(index).map_or(0, |bytes| unpack_number(bytes, 8, 0));
        self.of_words(&(0..self.0.words()).map(word).collect::<Vec<_>>())
    }
}

impl<S: State + IntoWords> Packable for Packed<S> {}

/// The moves that are never legal have the numbers after all the others.
impl<S: State + IntoWords> Family for Packed<S> {
    fn about(&self) -> About {
        let no_goal = || Error::new(message!("rules-puzzle-lacks-goal")).help(message!("rules-add-goal"));
        About {
            title: Message::name(&self.0.title),
            metric: None,
            goal: self.0.goal_text().map(Message::verbatim).ok_or_else(no_goal),
        }
    }

    fn takes(&self) -> Takes {
        Takes { level: self.0.has_map(), constants: true, graph: false }
    }

    fn move_count(&self) -> u32 {
        self.0.move_count()
    }

    fn move_name(&self, id: u32) -> String {
        self.0.move_name(id).to_owned()
    }

    fn move_label(&self, id: u32) -> Message {
        self.0.move_label(id)
    }

    fn read_moves(&self, text: Span<'_>) -> Result<Vec<u32>> {
        self.0.read_moves(text)
    }

    fn why_rules_forbid(&self, state: &AnyState, id: u32) -> Option<String> {
        let state = &state.get::<S>();
        self.0.why_illegal(state.as_ref(), id)
    }

    fn auditor(&self) -> Option<Box<dyn Audit + '_>> {
        Some(Box::new(Packed::<S, _>(self.0.audit(), PhantomData)))
    }

    fn vocabulary(&self) -> Vocabulary {
        self.0.vocabulary()
    }

    fn read_state(&self, text: Span<'_>) -> Result<AnyState> {
        self.0.read_state(text).map(|words| AnyState::new(&self.of_words(&words)))
    }

    fn write_state(&self, state: &AnyState) -> String {
        let state = &state.get::<S>();
        self.0.write_state(state.as_ref())
    }

    fn values(&self, state: &AnyState) -> Vec<i32> {
        let state = &state.get::<S>();
        self.0.values(state.as_ref())
    }

    fn with_values(&self, values: &[i32]) -> Option<AnyState> {
        self.0.with_values(values).map(|words| AnyState::new(&self.of_words(&words)))
    }

    fn look(&self, state: &AnyState) -> Look {
        let state = &state.get::<S>();
        self.0.look(state.as_ref())
    }

    fn count_with_all_moves(&self) -> Option<Count> {
        Some(Count { states: self.0.most_states(), is_exact: false })
    }
}

impl<S: State + IntoWords> Audit for Packed<S, MoveAudit<'_>> {
    fn see(&mut self, states: &[AnyState]) {
        let states: Vec<S> = states.iter().map(AnyState::get).collect();
        self.0.see(&states.iter().map(AsRef::as_ref).collect::<Vec<_>>());
    }

    fn findings(&self, allowed: &dyn Fn(u32) -> bool) -> Option<String> {
        self.0.findings(allowed)
    }
}
