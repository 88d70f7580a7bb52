//! Nudges nodes until no name covers another, and few cover an edge.

use super::Neighbours;
use super::layout::{GAP, NODE_HEIGHT};

/// The first rounds also clear the edges. The others only part the names, which matters more.
const CLEARING_ROUNDS: usize = 60;
const MOST_ROUNDS: usize = 400;
/// With more edges than this for each node, no nudge keeps them clear.
const MOST_ARCS_EACH: usize = 6;
/// How near an edge may pass by a name, and how much of any shortfall one round makes up.
const CLEARANCE: f32 = 5.0;
const CLEARING_RATE: f32 = 0.4;
/// Names are parted by this much more than they need, so that the rounds end.
const SLACK: f32 = 0.5;

pub(super) fn space_out(places: &mut [[f32; 2]], widths: &[f32], forward: &Neighbours) {
    let is_sparse = forward.arcs().count() <= MOST_ARCS_EACH * places.len();
    for round in 0..MOST_ROUNDS {
        let has_cleared = is_sparse && round < CLEARING_ROUNDS && clear_edges(places, widths, forward);
        if !part_names(places, widths) && !has_cleared {
            break;
        }
    }
}

/// Says whether any were too near.
fn part_names(places: &mut [[f32; 2]], widths: &[f32]) -> bool {
    let mut has_moved = false;
    for (a, b) in (0..places.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let needed = [f32::midpoint(widths[a], widths[b]) + GAP, NODE_HEIGHT + GAP];
        let apart = [0, 1].map(|axis| places[a][axis] - places[b][axis]);
        let lack = [0, 1].map(|axis| needed[axis] - apart[axis].abs());
        let axis = usize::from(lack[1] < lack[0]);
        if lack[axis] > 0.0 {
            let nudge = (lack[axis] / 2.0 + SLACK).copysign(apart[axis]);
            places[a][axis] += nudge;
            places[b][axis] -= nudge;
            has_moved = true;
        }
    }
    has_moved
}

/// An edge that passes under a name would seem to end there. Says whether any did.
fn clear_edges(places: &mut [[f32; 2]], widths: &[f32], forward: &Neighbours) -> bool {
    let dot = |a: [f32; 2], b: [f32; 2]| a[0] * b[0] + a[1] * b[1];
    let mut has_moved = false;
    for [from, to] in forward.arcs().map(|ends| ends.map(|node| node as usize)) {
        let origin = places[from];
        let along = [0, 1].map(|axis| places[to][axis] - origin[axis]);
        let length = dot(along, along).sqrt().max(1.0);
        let aside = [-along[1] / length, along[0] / length];
        for node in (0..places.len()).filter(|&node| node != from && node != to) {
            let place = [0, 1].map(|axis| places[node][axis] - origin[axis]);
            let is_beside = |axis: usize, size: f32| {
                (place[axis] - along[axis] / 2.0).abs() < f32::midpoint(along[axis].abs(), size)
            };
            let extent = f32::midpoint(aside[0].abs() * widths[node], aside[1].abs() * NODE_HEIGHT);
            let lack = extent + CLEARANCE - dot(place, aside).abs();
            if lack > 0.0 && is_beside(0, widths[node]) && is_beside(1, NODE_HEIGHT) {
                let nudge = (lack * CLEARING_RATE).copysign(dot(place, aside));
                for (moved, share) in [(node, 1.0), (from, -0.5), (to, -0.5)] {
                    places[moved] = [0, 1].map(|axis| places[moved][axis] + share * nudge * aside[axis]);
                }
                has_moved = true;
            }
        }
    }
    has_moved
}
