//! Holds each slot as one small number, and compiles moves to table look-ups on them.

use super::Transform;
use super::definition::{PieceKind, Position, Spot, sorted_kinds};
use super::model::Model;
use crate::row::Row;

/// The number in a slot.
pub trait Value: Copy + Default + Into<usize> + Eq + Send + Sync {
    /// From a number that is known to fit.
    fn from_usize(value: usize) -> Self;
}

impl Value for u8 {
    fn from_usize(value: usize) -> Self {
        value as Self
    }
}

impl Value for u16 {
    fn from_usize(value: usize) -> Self {
        value as Self
    }
}

/// A slot's value is `kind * stride + twist`. The stride leaves room to add a twist before `wrap`
/// reduces it.
pub(super) struct Coding {
    pub orbits: Vec<OrbitCoding>,
    pub orbit_of: Vec<usize>,
    /// The bytes that a value needs: 1 or 2.
    pub value_bytes: usize,
    /// By an orbit's `first_value` plus a value: the same with its twist reduced.
    wrap: Vec<u16>,
}

pub(super) struct OrbitCoding {
    pub kinds: Vec<PieceKind>,
    pub stride: usize,
    /// How many kinds the earlier orbits have.
    pub first_kind: usize,
    pub first_value: usize,
}

/// A transform, padded to the length of a state's array.
pub(super) struct CodedMove {
    sources: Vec<u16>,
    /// Where in `wrap` each slot's value is looked up; empty if nothing twists.
    offsets: Vec<u32>,
    /// The slots that it changes; kept only for a puzzle with blocks.
    pub changed: Vec<usize>,
}

impl Coding {
    pub fn new(model: &Model) -> Self {
        let (mut orbits, mut wrap, mut first_kind) = (Vec::new(), Vec::new(), 0);
        for orbit in &model.definition.orbits {
            let mut kinds = sorted_kinds(&model.ends.start[orbit.slots.clone()]);
            kinds.dedup();
            let (stride, first_value) = (2 * orbit.orientations as usize - 1, wrap.len());
            for (index, kind) in kinds.iter().enumerate() {
                wrap.extend((0..stride).map(|twist| (index * stride + twist % kind.modulus as usize) as u16));
            }
            let count = kinds.len();
            orbits.push(OrbitCoding { kinds, stride, first_kind, first_value });
            first_kind += count;
        }
        Self {
            value_bytes: if orbits.iter().all(|orbit| orbit.kinds.len() * orbit.stride <= 256) {
                1
            } else {
                2
            },
            orbits,
            orbit_of: (0..model.ends.start.len()).map(|slot| model.definition.orbit_of(slot)).collect(),
            wrap,
        }
    }

    #[inline]
    pub fn orbit_at(&self, slot: usize) -> &OrbitCoding {
        &self.orbits[self.orbit_of[slot]]
    }

    /// `None` if the position has a kind of piece that the start does not.
    pub fn encode<R: Row<Item: Value>>(&self, position: &Position) -> Option<R> {
        let values = position.iter().enumerate().map(|(slot, spot)| {
            let orbit = self.orbit_at(slot);
            Some(R::Item::from_usize(
                orbit.kinds.binary_search(&spot.kind).ok()? * orbit.stride + spot.twist as usize,
            ))
        });
        Some(R::padded(&values.collect::<Option<Vec<_>>>()?))
    }

    #[inline]
    pub fn piece(&self, slot: usize, value: usize) -> (PieceKind, u8) {
        let orbit = self.orbit_at(slot);
        (orbit.kinds[value / orbit.stride], (value % orbit.stride) as u8)
    }

    /// How many pieces of each kind a state has, orbit by orbit.
    pub fn stock<R: Row<Item: Value>>(&self, state: &R) -> Vec<u16> {
        let mut stock = vec![0; self.orbits.iter().map(|orbit| orbit.kinds.len()).sum()];
        for (&orbit, &value) in self.orbit_of.iter().zip(state.as_ref()) {
            let orbit = &self.orbits[orbit];
            stock[orbit.first_kind + value.into() / orbit.stride] += 1;
        }
        stock
    }

    /// Numbers the values of all orbits in a row.
    #[inline]
    pub fn value_number(&self, slot: usize, value: usize) -> usize {
        self.orbit_at(slot).first_value + value
    }

    pub fn decode<R: Row<Item: Value>>(&self, state: &R) -> Position {
        let pieces = (0..self.orbit_of.len()).map(|slot| self.piece(slot, state.as_ref()[slot].into()));
        pieces.map(|(kind, twist)| Spot { kind, twist, ..Spot::new(0, 1) }).collect()
    }

    pub fn step(&self, transform: &Transform, width: usize, has_blocks: bool) -> CodedMove {
        let slots = self.orbit_of.len();
        let offset = |slot: usize| {
            if slot < slots { self.orbit_at(slot).first_value + transform.twists[slot] as usize } else { 0 }
        };
        let twists = transform.twists.iter().any(|&twist| twist != 0);
        CodedMove {
            sources: (0..width)
                .map(|slot| transform.sources.get(slot).copied().unwrap_or(slot as u16))
                .collect(),
            offsets: (0..if twists { width } else { 0 }).map(|slot| offset(slot) as u32).collect(),
            changed: if has_blocks { transform.disturbed().collect() } else { Vec::new() },
        }
    }

    #[inline]
    pub fn apply<R: Row<Item: Value>>(&self, step: &CodedMove, state: &R) -> R {
        let old = state.as_ref();
        let sources = &step.sources[..old.len()];
        // For an array the length is a constant, so this costs less than a bounds check.
        let source = |slot: usize| old[(sources[slot] as usize).min(old.len() - 1)];
        if step.offsets.is_empty() {
            return R::build(old.len(), source);
        }
        let offsets = &step.offsets[..old.len()];
        R::build(old.len(), |slot| {
            R::Item::from_usize(self.wrap[offsets[slot] as usize + source(slot).into()] as usize)
        })
    }
}
