//! The one model of puzzles whose moves permute and twist pieces, built in or from a file.

mod adjusting;
mod adjustments;
pub(crate) mod algorithm;
pub mod builtin;
mod coding;
pub(crate) mod definition;
mod derived;
mod ends;
mod family;
mod gaps;
mod generators;
mod goal;
mod goal_states;
mod guards;
mod mask;
mod model;
mod naming;
mod numbers;
mod obstacles;
mod patterns;
mod positions;
mod random;
mod stickers;
mod transform;

use std::sync::OnceLock;

use adjusting::Rotations;
use coding::{CodedMove, Coding, Value};
pub(crate) use definition::Definition;
pub(crate) use derived::Derived;
use ends::Ends;
use fewest::{Packing, Pieces, Puzzle, Slot, Stickers, Undo};
use fewest_packed::{IntoWords, Packable};
use gaps::CodedGaps;
use guards::Guards;
use model::Model;
use numbers::Numbers;
use obstacles::Obstacles;
use patterns::GoalPatterns;
pub(crate) use positions::{Numbering, play, read_list};
use random::Sampler;
use stickers::Spread;
pub(crate) use transform::Transform;

use crate::row::{HAS_ALL_SIZES, Row, pack_numbers, unpack_number};
use crate::text::Message;
use crate::{AnyPuzzle, Result, Setup, erase};

/// The sweep numbers pieces in a byte, and gains nothing on the orders of fewer than three.
const MOST_KINDS: usize = 256;
const FEWEST_PASSENGERS: usize = 3;

/// A permutation puzzle, with its states held as `R`.
pub struct Permutation<R> {
    model: Model,
    coding: Coding,
    steps: Vec<CodedMove>,
    /// Empty if every move's inverse is a move.
    inverse_steps: Vec<CodedMove>,
    guards: Option<Guards>,
    start: R,
    /// How many of each kind of piece the start has.
    own_stock: Vec<u16>,
    only_goal: Option<R>,
    gaps: OnceLock<Option<CodedGaps>>,
    spread: Option<Spread>,
    numbers: Numbers,
    suits_sweep: OnceLock<bool>,
    obstacles: OnceLock<Obstacles>,
    patterns: OnceLock<Option<GoalPatterns>>,
    /// The numbers of the adjustments that a solution may begin with.
    beginnings: OnceLock<Vec<usize>>,
    rotations: OnceLock<Option<Rotations>>,
    sampler: OnceLock<Option<Sampler>>,
}

pub(crate) fn load(definition: Definition, setup: &Setup<'_>) -> Result<AnyPuzzle> {
    let model = Model::new(definition, setup)?;
    match (model.ends.start.len(), Coding::new(&model).value_bytes) {
        (..=16, 1) => erase(Permutation::<[u8; 16]>::new(model), None),
        (..=32, 1) if HAS_ALL_SIZES => erase(Permutation::<[u8; 32]>::new(model), None),
        _ => erase(Permutation::<Box<[u16]>>::new(model), None),
    }
}

impl<R: Row<Item: Value>> Permutation<R> {
    fn new(model: Model) -> Self {
        let coding = Coding::new(&model);
        let start: R = coding.encode(&model.ends.start).expect("the coding is made from the start");
        let (moduli, has_blocks) = (&model.definition.moduli, !model.definition.blocks.is_empty());
        let step = |transform: &Transform| coding.step(transform, start.as_ref().len(), has_blocks);
        let transforms = || model.generators.moves.iter().map(|(_, transform)| transform);
        let needs_inverses = !model.generators.is_reversible(moduli);
        Self {
            steps: transforms().map(step).collect(),
            inverse_steps: transforms()
                .filter(|_| needs_inverses)
                .map(|transform| step(&transform.inverse(moduli)))
                .collect(),
            guards: Guards::new(&model, &coding),
            only_goal: model
                .ends
                .goal_states
                .as_ref()
                .filter(|goals| goals.len() == 1)
                .and_then(|goals| coding.encode(&goals[0])),
            gaps: OnceLock::new(),
            spread: Spread::new(&model, &model.ends.start),
            suits_sweep: OnceLock::new(),
            obstacles: OnceLock::new(),
            patterns: OnceLock::new(),
            beginnings: OnceLock::new(),
            rotations: OnceLock::new(),
            sampler: OnceLock::new(),
            numbers: Numbers::new(&model, &coding),
            own_stock: coding.stock(&start),
            start,
            coding,
            model,
        }
    }

    fn spread(&self) -> &Spread {
        self.spread.as_ref().expect("only a puzzle that can be spread is seen as stickers")
    }

    fn patterns(&self) -> Option<&GoalPatterns> {
        self.patterns.get_or_init(|| GoalPatterns::new(&self.model, self.spread())).as_ref()
    }

    #[inline]
    fn take_steps(&self, steps: &[CodedMove], state: &R, mut visit: impl FnMut(u32, R)) {
        if let Some(guards) = &self.guards {
            return guards.take_steps(&self.coding, steps, state, &mut visit);
        }
        for (id, step) in (0..).zip(steps) {
            visit(id, self.coding.apply(step, state));
        }
    }

    fn obstacle_to_every_goal(&self, start: &R) -> Option<Message> {
        let Ends { goals, goal_states, .. } = &self.model.ends;
        let obstacles =
            self.obstacles.get_or_init(|| Obstacles::new(&self.model, goals, goal_states.as_deref()));
        obstacles.before_every_goal(&self.model, &self.coding.decode(start))
    }
}

impl<R: Row<Item: Value>> Puzzle for Permutation<R> {
    type State = R;
    type Move = u32;

    fn starts(&self) -> Vec<R> {
        vec![self.start.clone()]
    }

    #[inline]
    fn moves(&self, state: &R, visit: impl FnMut(u32, R)) {
        self.take_steps(&self.steps, state, visit);
    }

    fn is_goal(&self, state: &R) -> bool {
        if let Some(goal) = &self.only_goal {
            return goal == state;
        }
        self.model.ends.goals.iter().any(|goal| {
            self.coding.orbit_of.iter().zip(state.as_ref()).enumerate().all(|(slot, (&orbit, &value))| {
                let (kind, twist) = self.coding.piece(slot, value.into());
                goal.accepts(orbit, slot, kind, twist)
            })
        })
    }

    fn goals(&self) -> Option<Vec<R>> {
        self.model.ends.goal_states.as_ref()?.iter().map(|goal| self.coding.encode(goal)).collect()
    }

    fn undo(&self) -> Undo {
        if self.inverse_steps.is_empty() { Undo::ByMove } else { Undo::ByPredecessors }
    }

    fn predecessors(&self, state: &R, mut visit: impl FnMut(R)) {
        self.take_steps(&self.inverse_steps, state, |_, before| visit(before));
    }

    fn obstacle(&self, start: &R) -> Option<String> {
        self.obstacle_to_every_goal(start).as_ref().map(Message::to_string)
    }

    fn size(&self) -> Option<f64> {
        Some(self.model.count().approximate())
    }

    fn pieces(&self) -> Option<&dyn Pieces<R>> {
        let suits_sweep = self.suits_sweep.get_or_init(|| {
            let kinds: usize = self.coding.orbits.iter().map(|orbit| orbit.kinds.len()).sum();
            kinds <= MOST_KINDS && self.passengers().iter().any(|set| set.len() >= FEWEST_PASSENGERS)
        });
        if *suits_sweep { Some(self) } else { None }
    }

    fn stickers(&self) -> Option<&dyn Stickers<R>> {
        if self.spread.is_some() { Some(self) } else { None }
    }

    #[inline]
    fn lower_bound(&self, state: &R) -> Option<u32> {
        let gaps = self.gaps.get_or_init(|| CodedGaps::new(&self.model, &self.coding, self.spread.as_ref()?));
        Some(gaps.as_ref()?.moves_needed(state.as_ref()))
    }

    fn packing(&self) -> Option<&dyn Packing<R>> {
        Some(self)
    }
}

impl<R: Row<Item: Value>> Pieces<R> for Permutation<R> {
    fn slots(&self) -> usize {
        self.model.ends.start.len()
    }

    fn passengers(&self) -> Vec<Vec<u8>> {
        let Model { definition, ends: Ends { start, .. }, tracks, .. } = &self.model;
        let stock = positions::stock(definition, start, |_| false);
        let on_track = |track: &Vec<usize>| {
            let (index, orbit) = (self.coding.orbit_of[track[0]], self.coding.orbit_at(track[0]));
            let is_watched =
                |label| self.guards.as_ref().is_some_and(|guards| guards.watches(&self.coding, index, label));
            let mut kinds: Vec<_> = track.iter().map(|&slot| start[slot].kind).collect();
            kinds.retain(|kind| stock[&(index, kind.label)] == 1 && !is_watched(kind.label));
            kinds.sort_unstable_by_key(|kind| (kind.modulus, kind.label));
            let number = |kind| (orbit.first_kind + orbit.kinds.partition_point(|other| other < kind)) as u8;
            kinds
                .chunk_by(|a, b| a.modulus == b.modulus)
                .map(|set| set.iter().map(number).collect())
                .collect::<Vec<_>>()
        };
        tracks.iter().flat_map(on_track).collect()
    }

    fn read(&self, state: &R, slots: &mut [Slot]) {
        for (orbit, coding) in self.model.definition.orbits.iter().zip(&self.coding.orbits) {
            // One division for the orbit, not one for each slot; exact for values of 16 bits.
            let reciprocal = u64::from(u32::MAX / coding.stride as u32) + 1;
            for (slot, &value) in
                slots[orbit.slots.clone()].iter_mut().zip(&state.as_ref()[orbit.slots.clone()])
            {
                let value = value.into() as u64;
                let kind = (value * reciprocal) >> 32;
                *slot = Slot {
                    piece: coding.first_kind as u8 + kind as u8,
                    twist: (value - kind * coding.stride as u64) as u8,
                };
            }
        }
    }

    fn write(&self, slots: &[Slot]) -> R {
        let mut state = self.start.clone();
        for (orbit, coding) in self.model.definition.orbits.iter().zip(&self.coding.orbits) {
            for (value, slot) in
                state.as_mut()[orbit.slots.clone()].iter_mut().zip(&slots[orbit.slots.clone()])
            {
                *value = R::Item::from_usize(
                    (slot.piece as usize - coding.first_kind) * coding.stride + slot.twist as usize,
                );
            }
        }
        state
    }
}

impl<R: Row<Item: Value>> Stickers<R> for Permutation<R> {
    fn generators(&self) -> Vec<Vec<u16>> {
        self.spread().generators(&self.model)
    }

    fn has_guards(&self) -> bool {
        self.guards.is_some()
    }

    fn allows(&self, state: &R, generator: usize) -> bool {
        let mut is_legal = false;
        self.take_steps(&self.steps[generator..=generator], state, |_, _| is_legal = true);
        is_legal
    }

    fn colours_of(&self, state: &R) -> Vec<u16> {
        self.spread().colours(&self.coding.decode(state))
    }

    fn state_of(&self, colours: &[u16]) -> R {
        self.coding.encode(&self.spread().position(colours)).expect("moves keep the pieces")
    }

    fn goal_patterns(&self) -> Option<Vec<Vec<Vec<u16>>>> {
        Some(self.patterns()?.colourings.clone())
    }

    fn colours_to_goal(&self, state: &R, pattern: usize) -> Vec<u16> {
        let patterns = self.patterns().expect("only a puzzle that has patterns is asked");
        patterns.colours(&self.model, pattern, &self.coding.decode(state))
    }
}

impl<R: Row<Item: Value>> Packing<R> for Permutation<R> {
    fn width(&self) -> usize {
        self.slots() * self.coding.value_bytes
    }

    fn pack(&self, state: &R, bytes: &mut [u8]) {
        pack_numbers(state.as_ref().iter().map(|&value| value.into() as u64), self.coding.value_bytes, bytes);
    }

    fn unpack(&self, bytes: &[u8]) -> R {
        R::build(self.slots(), |slot| {
            R::Item::from_usize(unpack_number(bytes, self.coding.value_bytes, slot) as usize)
        })
    }
}

impl<R: Row<Item: Value> + IntoWords> Packable for Permutation<R> {}
