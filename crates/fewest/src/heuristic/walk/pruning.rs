//! Drops the states of a walk's newest level that the tables put too far from the goal.
//!
//! All of them are looked up in one table before any is tested, so that the look-ups overlap. Only those that
//! pass go on to the next. Near the root no distance is large enough to prune, so none is looked up; a probe catches up on the
//! few ancestors whose descendants come to need it.
#![allow(clippy::inline_always, reason = "it must be compiled for its caller's instruction set")]

use super::level::{Likeliest, WalkLevel, WalkNode};
use crate::heuristic::projection::inverses::Inverses;
use crate::heuristic::projection::probe::{LookUps, Probe};
use crate::heuristic::projection::set::{MOST_PROBES, MOST_VIEWS, Projections, apply};
use crate::runtime::gather::{Gather, state_at};
use crate::runtime::indices::keep_where;

pub(super) struct Pruning<'a, G> {
    pub projections: &'a Projections,
    /// From the root down to the newest.
    pub levels: &'a mut [WalkLevel],
    pub look_ups: &'a mut LookUps,
    /// The moves that a solution has after a state of the newest level.
    pub left: usize,
    /// Whether every state needs all its distances, and not only where they can prune.
    pub needs_distances: bool,
    pub gather: G,
    pub lines: usize,
}

impl<G: Gather> Pruning<'_, G> {
    #[inline(always)]
    pub fn run(mut self) {
        let Projections { probes, missing_last_move, inverses, .. } = self.projections;
        let Some(strongest) = probes.first() else { return };
        let is_near = self.left < strongest.farthest();
        if is_near {
            self.by_likeliest();
        } else if let Some(inverses) = inverses {
            self.by_inverse(inverses);
        }
        for (number, probe) in probes.iter().enumerate().take(MOST_PROBES) {
            if self.left > probe.farthest() && !self.needs_distances {
                continue;
            }
            self.catch_up(number, probe);
            self.by_distance(number, probe);
            // The distance in a probe that was skipped is too small to prune here.
            if *missing_last_move == Some(number + 1) && self.left > 0 {
                self.by_last_move(number + 1);
            }
        }
        if let Some(inverses) = inverses.as_ref().filter(|_| is_near) {
            self.by_inverse(inverses);
        }
        if self.left <= strongest.farthest() {
            self.choose_likeliest();
        }
    }

    /// Tells each state which probe is the likeliest to prune its children.
    #[inline(always)]
    fn choose_likeliest(&mut self) {
        let strongest_views = self.projections.strongest_views;
        let [.., WalkLevel { nodes, admitted, .. }] = self.levels else { return };
        let ruled = self.projections.strongest_missing_last_move().filter(|_| self.left > 1).unwrap_or(0);
        for &index in &*admitted {
            let node = &mut nodes[index as usize];
            let distances = &node.distances[..strongest_views.min(MOST_VIEWS)];
            // A rank holds the probe's number below its distance, so the largest is found without a branch.
            let mut ranks = [0; MOST_VIEWS];
            for (number, (rank, &distance)) in ranks.iter_mut().zip(distances).enumerate() {
                *rank = usize::from(distance) * MOST_VIEWS + number;
            }
            let farthest = ranks.into_iter().fold(0, usize::max) % MOST_VIEWS;

            // If all others have no move to spare, one alone is left to be a move ahead. That is the hardest to pass.
            let has_spare =
                |(number, &distance): (usize, &u8)| u8::from(usize::from(distance) < self.left) << number;
            let spare = distances.iter().enumerate().map(has_spare).fold(0, |all, one| all | one) & ruled;
            let is_ahead = spare.is_power_of_two();
            let probe = if is_ahead { spare.trailing_zeros() as u8 } else { farthest as u8 };
            node.likeliest = Likeliest { probe, ahead: is_ahead.into() };
        }
    }

    /// Looks each state up in the probe that its parent has chosen.
    #[inline(always)]
    fn by_likeliest(&mut self) {
        let Self { left, gather, lines, .. } = *self;
        let [.., WalkLevel { states, nodes, admitted, chosen, .. }] = self.levels else { return };
        let nodes = &mut nodes[..];
        for (number, probe) in self.projections.probes[..self.projections.strongest_views].iter().enumerate()
        {
            chosen.clone_from(admitted);
            keep_where(chosen, |_, index| usize::from(nodes[index].likeliest.probe) == number);
            probe.look_up(states, chosen, self.look_ups, (gather, lines));
            let distance_of = probe.distance_finder();
            for (&index, &entry) in chosen.iter().zip(&self.look_ups.entries) {
                let node = &mut nodes[index as usize];
                node.distances[number] = distance_of(entry, node.distances[number]);
                node.tracked |= 1 << number;
            }
        }
        keep_where(admitted, |_, index| {
            let WalkNode { distances, likeliest, .. } = &nodes[index];
            usize::from(distances[usize::from(likeliest.probe) % MOST_PROBES]) + usize::from(likeliest.ahead)
                <= left
        });
    }

    /// For the states that `catch_up` has chosen.
    #[inline(always)]
    fn by_distance(&mut self, number: usize, probe: &Probe) {
        let Self { left, gather, lines, .. } = *self;
        let [.., WalkLevel { states, nodes, admitted, chosen, .. }] = self.levels else { return };
        let nodes = &mut nodes[..];
        probe.look_up(states, chosen, self.look_ups, (gather, lines));
        let distance_of = probe.distance_finder();
        for (&index, &entry) in chosen.iter().zip(&self.look_ups.entries) {
            let distance = &mut nodes[index as usize].distances[number];
            *distance = distance_of(entry, *distance);
        }
        keep_where(admitted, |_, index| usize::from(nodes[index].distances[number]) <= left);
    }

    /// Each last move is unseen by one of the first `count` probes, so that one must be a move ahead.
    #[inline(always)]
    fn by_last_move(&mut self, count: usize) {
        let left = self.left;
        let [.., WalkLevel { nodes, admitted, .. }] = self.levels else { return };
        keep_where(admitted, |_, index| {
            let least = nodes[index].distances[..count].iter().copied().fold(u8::MAX, u8::min);
            (least as usize) < left
        });
    }

    #[inline(always)]
    fn by_inverse(&mut self, inverses: &Inverses) {
        let Self { left, gather, lines, .. } = *self;
        let [.., above, level] = self.levels else { return };
        let nodes = &mut level.nodes[..];

        // 1. Make the inverses.
        level.inverses.resize(level.states.len(), bytemuck::Zeroable::zeroed());
        for &index in &level.admitted {
            let node = &nodes[index as usize];
            let undo = state_at(&inverses.undoing, node.step.into(), lines);
            let inverse = &mut level.inverses[index as usize * lines..][..lines];
            apply(state_at(&above.inverses, node.parent, lines), undo, inverse, gather);
        }

        // 2. Look them up, from the level before the first that this can prune. Its children inherit some answers.
        let Projections { probes, strongest_views, .. } = self.projections;
        let farthest = probes[0].farthest();
        if left > farthest + 1 {
            return;
        }
        for (number, probe) in probes[..*strongest_views].iter().enumerate() {
            level.chosen.clone_from(&level.admitted);
            keep_where(&mut level.chosen, |_, index| {
                inverses.missed_by[nodes[index].step as usize] >> number & 1 == 0
            });
            probe.look_up(&level.inverses, &level.chosen, self.look_ups, (gather, lines));
            let is_farthest = probe.farthest_finder();
            for (&index, &entry) in level.chosen.iter().zip(&self.look_ups.entries) {
                nodes[index as usize].far_inverse |= u8::from(is_farthest(entry)) << number;
            }
            if left < farthest {
                keep_where(&mut level.admitted, |_, index| nodes[index].far_inverse == 0);
            }
        }

        // 3. As for the state itself, one of the probes must be a move ahead.
        if let Some(ruled) = self.projections.strongest_missing_last_move().filter(|_| left == farthest) {
            keep_where(&mut level.admitted, |_, index| nodes[index].far_inverse & ruled != ruled);
        }
    }

    /// Gives each admitted state its parent's distance in a probe, after following that down from the last
    /// ancestor that has it.
    #[inline(always)]
    fn catch_up(&mut self, number: usize, probe: &Probe) {
        let Self { gather, lines, .. } = *self;
        let newest = self.levels.len() - 1;
        let WalkLevel { nodes, admitted, chosen, .. } = &mut self.levels[newest];
        chosen.clone_from(admitted);
        keep_where(chosen, |_, index| nodes[index].begin_tracking(number));

        let mut highest = newest;
        while let [.., above, level] = &mut self.levels[..=highest] {
            above.chosen.clear();
            above.chosen.extend(level.chosen.iter().map(|&index| level.nodes[index as usize].parent));
            keep_where(&mut above.chosen, |_, index| above.nodes[index].begin_tracking(number));
            if above.chosen.is_empty() {
                break;
            }
            highest -= 1;
        }

        let distance_of = probe.distance_finder();
        for depth in highest..=newest {
            let [.., above, level] = &mut self.levels[..=depth] else { unreachable!("the root is tracked") };
            for &index in &level.chosen {
                let node = &mut level.nodes[index as usize];
                node.distances[number] = above.nodes[node.parent as usize].distances[number];
            }
            if depth < newest {
                probe.look_up(&level.states, &level.chosen, self.look_ups, (gather, lines));
                for (&index, &entry) in level.chosen.iter().zip(&self.look_ups.entries) {
                    let distance = &mut level.nodes[index as usize].distances[number];
                    *distance = distance_of(entry, *distance);
                }
            }
        }
    }
}
