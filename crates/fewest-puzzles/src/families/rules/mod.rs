//! Compiled rules as a puzzle.

mod board;
mod proved;
mod puzzle;
mod state;

use std::marker::PhantomData;
use std::sync::Arc;

use fewest_packed::{AnySearch, AnyState, IntoWords};
use fewest_rules::{Choices, MoveAudit, Rules};
use proved::Proved;
use puzzle::Packed;
use state::{Arrangement, State};

use crate::look::Look;
use crate::row::HAS_ALL_SIZES;
use crate::text::{Message, Source, Span, Vocabulary, message};
use crate::{About, Analysed, AnyPuzzle, Audit, Count, Error, Family, Result, Setup, Takes, erase};

/// It looks at states that are held as `S`.
struct PackedAudit<'a, S>(MoveAudit<'a>, PhantomData<S>);

pub(crate) fn choices<'a>(setup: &Setup<'a>) -> Choices<'a> {
    Choices {
        start: setup.start.map(Source::span),
        goals: setup.goals().map(Source::span).collect(),
        level: setup.level,
        constants: setup.constants,
        names_moves: setup.moves.is_some(),
        ..Choices::default()
    }
}

/// The puzzle that `rules` describe, with only some `moves` if those are given.
pub fn load(rules: Arc<Rules>, moves: Option<&Source>) -> Result<AnyPuzzle> {
    fn held_as<S: State + IntoWords>(rules: Arc<Rules>, moves: Option<&Source>) -> Result<AnyPuzzle> {
        erase(Packed::<S>::new(rules, Arc::default()), moves)
    }
    match (rules.words(), rules.has_interchangeable_things() || rules.has_clock()) {
        // The engines for stickers are not compiled for one word.
        (1, false) if !rules.only_copies() => held_as::<[u64; 1]>(rules, moves),
        (1..=2, false) if HAS_ALL_SIZES => held_as::<[u64; 2]>(rules, moves),
        (3..=4, false) if HAS_ALL_SIZES => held_as::<[u64; 4]>(rules, moves),
        (_, false) => held_as::<Box<[u64]>>(rules, moves),
        (1, true) if HAS_ALL_SIZES => held_as::<Arrangement<[u64; 1]>>(rules, moves),
        (2..=4, true) if HAS_ALL_SIZES => held_as::<Arrangement<[u64; 4]>>(rules, moves),
        (_, true) => held_as::<Arrangement<Box<[u64]>>>(rules, moves),
    }
}

/// The moves that are never legal have the numbers after all the others.
impl<S: State + IntoWords> Family for Packed<S> {
    fn about(&self) -> About {
        let no_goal = || Error::new(message!("rules-puzzle-lacks-goal")).help(message!("rules-add-goal"));
        About {
            title: Message::name(&self.rules.title),
            metric: None,
            goal: self.rules.goal_text().map(Message::verbatim).ok_or_else(no_goal),
        }
    }

    fn takes(&self) -> Takes {
        Takes { level: self.rules.has_map(), constants: true, graph: false }
    }

    fn within(&self) -> Option<u64> {
        self.rules.within()
    }

    fn move_count(&self) -> u32 {
        self.rules.move_count()
    }

    fn move_name(&self, id: u32) -> String {
        self.rules.move_name(id)
    }

    fn explain_all_moves(&self) -> Vec<(String, String)> {
        self.rules.move_patterns().map(|name| (name, String::new())).collect()
    }

    fn move_label(&self, id: u32) -> Message {
        self.rules.move_label(id)
    }

    fn read_moves(&self, text: Span<'_>) -> Result<Vec<u32>> {
        self.rules.read_moves(text)
    }

    fn why_rules_forbid(&self, state: &AnyState, id: u32) -> Option<String> {
        let state = &state.get::<S>();
        self.rules.why_illegal(state.as_ref(), id)
    }

    fn prepare(&self) {
        self.rules.prepare();
    }

    fn analyse(&self, allowed: Option<Vec<bool>>) -> Option<Analysed> {
        let proved = Arc::new(Proved::of(&self.rules));
        let puzzle = Arc::new(Self::new(Arc::clone(&self.rules), Arc::clone(&proved)));
        Some(Analysed {
            findings: proved.findings(&self.rules),
            covers: Box::new(move |state| proved.facts.covers(state.get::<S>().as_ref())),
            search: fewest_packed::erase(puzzle, allowed),
        })
    }

    fn ignoring_clock(&self, allowed: Option<Vec<bool>>) -> Option<Box<dyn AnySearch>> {
        let puzzle = || Arc::new(Self::without_clock(Arc::clone(&self.rules)));
        self.rules.has_clock().then(|| fewest_packed::erase(puzzle(), allowed))
    }

    fn auditor(&self) -> Option<Box<dyn Audit + '_>> {
        Some(Box::new(PackedAudit::<S>(self.rules.audit()?, PhantomData)))
    }

    fn vocabulary(&self) -> Vocabulary {
        self.rules.vocabulary()
    }

    fn read_state(&self, text: Span<'_>) -> Result<AnyState> {
        self.rules.read_state(text).map(|words| AnyState::new(&self.of_words(&words)))
    }

    fn write_state(&self, state: &AnyState) -> String {
        let state = &state.get::<S>();
        self.rules.write_state(state.as_ref())
    }

    fn values(&self, state: &AnyState) -> Vec<i32> {
        let state = &state.get::<S>();
        self.rules.values(state.as_ref())
    }

    fn write_values(&self, state: &AnyState, row: &mut [i32]) {
        self.rules.write_values(state.get::<S>().as_ref(), row);
    }

    fn with_values(&self, values: &[i32]) -> Option<AnyState> {
        self.rules.with_values(values).map(|words| AnyState::new(&self.of_words(&words)))
    }

    fn look(&self, state: &AnyState) -> Look {
        let state = &state.get::<S>();
        self.rules.look(state.as_ref())
    }

    fn count_with_all_moves(&self) -> Option<Count> {
        Some(Count { states: self.rules.most_states(), is_exact: false })
    }
}

impl<S: State + IntoWords> Audit for PackedAudit<'_, S> {
    fn see(&mut self, states: &[AnyState]) {
        let states: Vec<S> = states.iter().map(AnyState::get).collect();
        self.0.see(&states.iter().map(AsRef::as_ref).collect::<Vec<_>>());
    }

    fn is_settled(&self) -> bool {
        self.0.is_settled()
    }

    fn findings(&self, allowed: &dyn Fn(u32) -> bool) -> Option<String> {
        self.0.findings(allowed)
    }
}
