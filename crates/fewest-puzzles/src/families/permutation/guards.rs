//! `Illegal` and `Block`, as table look-ups.

use foldhash::HashMap;

use super::coding::{CodedMove, Coding, Value};
use super::model::Model;
use crate::row::Row;

pub(super) struct Guards {
    illegal: Vec<(usize, u16)>,
    /// Each block, as indices of `members`.
    blocks: Vec<Vec<usize>>,
    members: HashMap<(usize, u16), usize>,
    /// By the number of a value: its piece's label, and its index in `members` or one past the last.
    pieces: Vec<(u16, usize)>,
}

impl Guards {
    pub fn new(model: &Model, coding: &Coding) -> Option<Self> {
        let definition = &model.definition;
        if !definition.has_guards() {
            return None;
        }
        let mut members = HashMap::default();
        let mut number = |&member: &(usize, u16)| {
            let next = members.len();
            *members.entry(member).or_insert(next)
        };
        let blocks = definition.blocks.iter().map(|block| block.iter().map(&mut number).collect()).collect();
        let mut pieces = Vec::new();
        for (index, orbit) in coding.orbits.iter().enumerate() {
            for kind in &orbit.kinds {
                let member = members.get(&(index, kind.label)).copied().unwrap_or(members.len());
                pieces.extend(std::iter::repeat_n((kind.label, member), orbit.stride));
            }
        }
        Some(Self { illegal: definition.illegal.clone(), blocks, members, pieces })
    }

    pub fn watches(&self, coding: &Coding, orbit: usize, label: u16) -> bool {
        self.members.contains_key(&(orbit, label))
            || self.illegal.iter().any(|&(slot, banned)| banned == label && coding.orbit_of[slot] == orbit)
    }

    /// Visits the steps that are legal in `state`, each with its number and its result.
    pub fn take_steps<R: Row<Item: Value>>(
        &self,
        coding: &Coding,
        steps: &[CodedMove],
        state: &R,
        visit: &mut dyn FnMut(u32, R),
    ) {
        let piece =
            |state: &R, slot: usize| self.pieces[coding.value_number(slot, state.as_ref()[slot].into())];
        // For each member, the last step that moved it.
        let mut moved_by = vec![u32::MAX; self.members.len() + 1];
        for (id, step) in (0..).zip(steps) {
            for &slot in &step.changed {
                moved_by[piece(state, slot).1] = id;
            }
            let has_moved = |member: usize| moved_by[member] == id;
            if self
                .blocks
                .iter()
                .any(|block| block.iter().any(|&member| has_moved(member) != has_moved(block[0])))
            {
                continue;
            }
            let next = coding.apply(step, state);
            if self.illegal.iter().all(|&(slot, banned)| piece(&next, slot).0 != banned) {
                visit(id, next);
            }
        }
    }
}
