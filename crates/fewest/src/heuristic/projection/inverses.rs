//! What it takes to look up a state's inverse, where all pieces differ.
//!
//! The moves that solve a cube, played backwards, solve its inverse. So the two are equally far from the goal,
//! but a table sees different things in them. A move changes the inverse at its other end, and its distance in a
//! table may then jump, so distances modulo 3 cannot be followed. But the entries past a table's last layer have a
//! code of their own, and are often most of it. The inverse is asked only whether it is one of those *farthest* states.

use std::sync::Arc;

use super::probe::Probe;
use crate::group::permutation::{Permutation, inverse};
use crate::group::regrouped::Regrouped;
use crate::runtime::gather::{CacheLine, lines_of};

/// If fewer of the entries than this are the farthest, asking for them costs more than it prunes.
const LEAST_SHARE: f64 = 0.2;

/// A bit for each probe.
pub(crate) type ProbeSet = u8;

pub(crate) struct Inverses {
    /// The inverse of each move, in move order.
    pub undoing: Vec<CacheLine>,
    /// For each move, the probes that cannot see it at the goal. To them, it leaves a state's inverse as it is.
    pub missed_by: Vec<ProbeSet>,
}

impl Inverses {
    /// For the `probes` of one table. `None` unless states have inverses, and enough of them are its farthest.
    pub(super) fn new(
        puzzle: &Regrouped,
        moves: &[Permutation],
        probes: &[Arc<Probe>],
        lines: usize,
    ) -> Option<Self> {
        if !puzzle.is_distinct() || probes.first()?.table.distances.unreached_share() < LEAST_SHARE {
            return None;
        }
        let missed_by = |step: &Permutation| {
            let missing = (0..probes.len()).filter(|&number| probes[number].projection.misses(step, puzzle));
            missing.fold(0, |set, number| set | 1 << number)
        };
        let undoing =
            |step: &Permutation| lines_of(inverse(step).into_iter().map(|point| point as u8), lines);
        Some(Self {
            undoing: moves.iter().flat_map(undoing).collect(),
            missed_by: moves.iter().map(missed_by).collect(),
        })
    }
}

/// Of a state that has this many points, and as many colours.
pub(crate) fn inverse_of(state: &[CacheLine], points: usize) -> Vec<CacheLine> {
    let colours: &[u8] = bytemuck::cast_slice(state);
    let mut places = vec![0; points];
    for (point, &colour) in colours[..points].iter().enumerate() {
        places[colour as usize] = point as u8;
    }
    lines_of(places, state.len())
}
