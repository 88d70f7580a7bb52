//! One thread's depth-first search.
//!
//! It expands a few states at a time. All their children are looked up in one table before any is
//! tested, so that the look-ups overlap, and only those that pass go on to the next table. States are
//! still met in move order.
#![allow(clippy::inline_always, reason = "it must be compiled for its caller's instruction set")]

use std::ops::ControlFlow;

use bytemuck::Zeroable;

use super::replay::{Path, PathCheck};
use crate::group::automaton::Automaton;
use crate::heuristic::projection::gather::{self, Gather, Job, Line};
use crate::heuristic::projection::probe::LookUps;
use crate::heuristic::projection::set::{MOST_PROBES, Projections, apply};

/// About so many children are looked up together.
const BATCH: usize = 128;
/// Children between two reports.
const STRIDE: u64 = 1 << 14;

/// A state that the tables admit, and the way to it.
#[derive(Clone)]
pub(crate) struct Branch {
    pub path: Path,
    pub state: Vec<Line>,
    /// By probe.
    pub distances: [u8; MOST_PROBES],
    /// The automaton's state.
    pub word: u32,
}

/// What stays the same throughout a round.
#[derive(Clone, Copy)]
pub(crate) struct Course<'a> {
    pub projections: &'a Projections,
    pub automaton: &'a Automaton,
    pub check: &'a dyn PathCheck,
    /// Of the solutions that it looks for.
    pub length: usize,
}

/// Is told what a walk finds and does. A break ends the walk.
pub(super) trait Observer {
    fn found(&mut self, branch: Branch) -> ControlFlow<()>;
    fn made(&mut self, children: u64) -> ControlFlow<()>;
}

#[derive(Clone, Copy, Default)]
struct Node {
    distances: [u8; MOST_PROBES],
    step: u16,
    /// Its index in the level above.
    parent: u32,
    word: u32,
}

/// The children of a few states of the level above.
#[derive(Default)]
struct Level {
    states: Vec<Line>,
    nodes: Vec<Node>,
    /// The indices of those that the tables admit, and how many of them have been expanded.
    admitted: Vec<u32>,
    expanded: usize,
}

/// Its buffers, which serve one walk after another.
#[derive(Default)]
pub(super) struct Walker {
    levels: Vec<Level>,
    look_ups: LookUps,
}

struct Walk<'a> {
    walker: &'a mut Walker,
    course: Course<'a>,
    root: &'a Branch,
    depth: usize,
    observer: &'a mut dyn Observer,
}

impl Walker {
    /// The memory of one walker.
    pub fn bytes(course: &Course<'_>) -> usize {
        let each = course.projections.lines * size_of::<Line>() + size_of::<Node>() + size_of::<u32>();
        (course.length + 1) * (BATCH + course.projections.generators.len()) * each
    }

    /// Shows `observer` each admitted state below `root` whose whole path has `depth` moves, in move order.
    pub fn walk(
        &mut self,
        course: Course<'_>,
        root: &Branch,
        depth: usize,
        observer: &mut dyn Observer,
    ) -> ControlFlow<()> {
        let Projections { simd, lines, .. } = *course.projections;
        gather::run(simd, lines, Walk { walker: self, course, root, depth, observer })
    }
}

impl Job for Walk<'_> {
    type Output = ControlFlow<()>;

    #[inline(always)]
    fn run(mut self, gather: impl Gather, lines: usize) -> ControlFlow<()> {
        let last = self.depth - self.root.path.len();
        let levels = &mut self.walker.levels;
        levels.resize_with(levels.len().max(last + 1), Level::default);
        let node = Node { distances: self.root.distances, word: self.root.word, ..Node::default() };
        levels[0] =
            Level { states: self.root.state.clone(), nodes: vec![node], admitted: vec![0], expanded: 0 };

        let mut level = 0;
        let mut made = 0;
        loop {
            let Level { admitted, expanded, .. } = &mut self.walker.levels[level];
            if *expanded == admitted.len() {
                let Some(above) = level.checked_sub(1) else { return self.observer.made(made) };
                level = above;
            } else if level == last {
                let index = admitted[*expanded];
                *expanded += 1;
                let branch = self.branch(level, index as usize);
                self.observer.found(branch)?;
            } else {
                made += self.expand(level, gather, lines) as u64;
                level += 1;
                self.admit(level, gather, lines);
                if made >= STRIDE {
                    self.observer.made(std::mem::take(&mut made))?;
                }
            }
        }
    }
}

impl Walk<'_> {
    /// Fills the next level with the children of some states, and returns how many those are.
    #[inline(always)]
    fn expand(&mut self, level: usize, gather: impl Gather, lines: usize) -> usize {
        let Course { projections, automaton, check, .. } = self.course;
        let has_guards = check.has_guards();
        let room = BATCH + projections.generators.len();
        let mut count = 0;
        while count < BATCH {
            let above = &self.walker.levels[level];
            let Some(&parent) = above.admitted.get(above.expanded) else { break };
            let legal = has_guards.then(|| check.legal_after(&self.branch(level, parent as usize).path));
            let [above, below] = &mut self.walker.levels[level..level + 2] else {
                unreachable!("there are two")
            };
            above.expanded += 1;
            below.nodes.resize(room, Node::default());
            below.states.resize(room * lines, Line::zeroed());
            let Node { distances, word, .. } = above.nodes[parent as usize];
            let state = &above.states[parent as usize * lines..][..lines];
            for transition in automaton.after(word) {
                let step = transition.step as usize;
                if legal.as_ref().is_some_and(|legal| !legal[step]) {
                    continue;
                }
                let child = &mut below.states[count * lines..][..lines];
                apply(&projections.steps[step * lines..][..lines], state, child, gather);
                below.nodes[count] = Node { distances, step: transition.step, parent, word: transition.next };
                count += 1;
            }
        }
        let below = &mut self.walker.levels[level + 1];
        below.admitted.clear();
        below.admitted.extend(0..count as u32);
        below.expanded = 0;
        count
    }

    /// Keeps the states of a level that no table puts too far from the goal.
    #[inline(always)]
    fn admit(&mut self, level: usize, gather: impl Gather, lines: usize) {
        let left = self.course.length - self.root.path.len() - level;
        let Walker { levels, look_ups } = &mut *self.walker;
        let Level { states, nodes, admitted, .. } = &mut levels[level];
        let (states, nodes) = (&states[..], &mut nodes[..]);
        for (number, probe) in self.course.projections.probes.iter().enumerate().take(MOST_PROBES) {
            let chosen = admitted.iter().map(|&index| &states[index as usize * lines..][..lines]);
            probe.look_up(chosen, look_ups, gather);
            let distance_of = probe.distance_finder();
            keep_where(admitted, |at, index| {
                let distance = &mut nodes[index].distances[number];
                *distance = distance_of(look_ups.entries[at], *distance);
                *distance as usize <= left
            });
            if self.course.projections.missing_last_move == Some(number + 1) && left > 0 {
                keep_where(admitted, |_, index| {
                    let distances = &nodes[index].distances[..=number];
                    (distances.iter().copied().fold(u8::MAX, u8::min) as usize) < left
                });
            }
        }
    }

    #[cold]
    fn branch(&self, level: usize, index: usize) -> Branch {
        let levels = &self.walker.levels;
        let mut path = self.root.path.clone();
        let mut at = index;
        for level in levels[..=level].iter().skip(1).rev() {
            path.push(level.nodes[at].step);
            at = level.nodes[at].parent as usize;
        }
        path[self.root.path.len()..].reverse();
        let Node { distances, word, .. } = levels[level].nodes[index];
        let lines = self.course.projections.lines;
        Branch { path, state: levels[level].states[index * lines..][..lines].to_vec(), distances, word }
    }
}

/// Keeps the indices that pass a test, which also gets their place in the list. Which do cannot be
/// predicted, so the others are dropped without a branch.
#[inline(always)]
fn keep_where(indices: &mut Vec<u32>, mut passes: impl FnMut(usize, usize) -> bool) {
    let all = &mut indices[..];
    let mut kept = 0;
    for at in 0..all.len() {
        let index = all[at];
        all[kept] = index;
        kept += usize::from(passes(at, index as usize));
    }
    indices.truncate(kept);
}
