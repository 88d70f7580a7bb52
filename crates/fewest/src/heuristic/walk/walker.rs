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
use crate::heuristic::projection::gather::{self, CacheLine, Gather, GatherJob};
use crate::heuristic::projection::probe::LookUps;
use crate::heuristic::projection::set::{MOST_PROBES, Projections, apply};

/// About so many children are looked up together.
const BATCH: usize = 128;
/// Work between two reports.
const STRIDE: u64 = 1 << 14;
/// The work for a child in a search with guards, where any other takes 1.
const GUARDED_WORK: u64 = 4;
/// The work to replay a path and ask the other heuristics about its end.
const ASKING_WORK: u64 = 64;
/// So they are asked about one state in this many, and about `ASKED_AFTER_PRUNING` more for each that they prune.
/// Weak ones then cost little, and strong ones see every state.
const STATES_PER_QUESTION: u64 = 1024;
const ASKED_AFTER_PRUNING: u64 = 8;
const ASKED_AT_FIRST: u64 = 16;

/// A state that the tables admit, and the way to it.
#[derive(Clone)]
pub(crate) struct Branch {
    pub path: Path,
    pub state: Vec<CacheLine>,
    /// By probe.
    pub distances: [u8; MOST_PROBES],
    /// The automaton's state.
    pub word: u32,
}

impl Branch {
    /// The start that has these colours. `None` shows that it can reach no goal.
    pub fn root(colours: &[u16], projections: &Projections) -> Option<Self> {
        let state = projections.state_of(colours)?;
        let mut distances = [0; MOST_PROBES];
        for (distance, probe) in distances.iter_mut().zip(&projections.probes) {
            *distance = projections.distances(probe, &state)[0]?;
        }
        Some(Self { path: Vec::new(), state, distances, word: 0 })
    }

    /// The maximum of the projections.
    pub fn bound(&self) -> usize {
        self.distances.into_iter().max().map_or(0, usize::from)
    }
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

#[derive(Clone, Copy, Default)]
struct WalkNode {
    distances: [u8; MOST_PROBES],
    step: u16,
    /// Its index in the level above.
    parent: u32,
    word: u32,
}

/// The children of a few states of the level above.
#[derive(Default)]
struct WalkLevel {
    states: Vec<CacheLine>,
    nodes: Vec<WalkNode>,
    /// The indices of those that the tables admit, and how many of them have been expanded.
    admitted: Vec<u32>,
    expanded: usize,
}

/// Its buffers, which serve one walk after another.
#[derive(Default)]
pub(crate) struct Walker {
    /// The children that it has made.
    pub visited: u64,
    /// How often the other heuristics were asked, and how often they pruned.
    asked: u64,
    pruned: u64,
    levels: Vec<WalkLevel>,
    look_ups: LookUps,
}

struct WalkTask<'a> {
    walker: &'a mut Walker,
    course: Course<'a>,
    root: &'a Branch,
    depth: usize,
    has_bound: bool,
    /// Is shown each state at that depth. A break from it, or from `worked`, ends the walk.
    found: &'a mut dyn FnMut(Branch) -> ControlFlow<()>,
    worked: &'a mut dyn FnMut(u64) -> ControlFlow<()>,
    unreported_work: u64,
}

impl Walker {
    /// The memory of one walker, for solutions of this length.
    pub fn bytes(projections: &Projections, length: usize) -> usize {
        let each = projections.lines * size_of::<CacheLine>() + size_of::<WalkNode>() + size_of::<u32>();
        (length + 1) * (BATCH + projections.generators.len()) * each
    }

    /// Adds the admitted children of a branch, in move order.
    pub fn children(&mut self, course: Course<'_>, branch: &Branch, children: &mut Vec<Branch>) {
        let mut keep = |child| {
            children.push(child);
            ControlFlow::Continue(())
        };
        let _ =
            self.walk(course, branch, branch.path.len() + 1, &mut keep, &mut |_| ControlFlow::Continue(()));
    }

    /// Shows `visit` each solution below `root`, in move order, and `worked` the work that this takes.
    pub fn solutions(
        &mut self,
        course: Course<'_>,
        root: &Branch,
        visit: &mut dyn FnMut(Path) -> ControlFlow<()>,
        worked: &mut dyn FnMut(u64) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let goal = course.projections.in_lines(&course.projections.goal.puzzle.start);
        let mut found = |leaf: Branch| {
            let is_solution = leaf.state == goal && course.check.is_goal_after(&leaf.path);
            if is_solution { visit(leaf.path) } else { ControlFlow::Continue(()) }
        };
        self.walk(course, root, course.length, &mut found, worked)
    }

    /// Shows `found` each admitted state below `root` whose whole path has `depth` moves, in move order.
    fn walk(
        &mut self,
        course: Course<'_>,
        root: &Branch,
        depth: usize,
        found: &mut dyn FnMut(Branch) -> ControlFlow<()>,
        worked: &mut dyn FnMut(u64) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Projections { simd, lines, .. } = *course.projections;
        let has_bound = course.check.has_bound();
        gather::run(
            simd,
            lines,
            WalkTask { walker: self, course, root, depth, has_bound, found, worked, unreported_work: 0 },
        )
    }
}

impl GatherJob for WalkTask<'_> {
    type Output = ControlFlow<()>;

    #[inline(always)]
    fn run(mut self, gather: impl Gather, lines: usize) -> ControlFlow<()> {
        let last = self.depth - self.root.path.len();
        let levels = &mut self.walker.levels;
        levels.resize_with(levels.len().max(last + 1), WalkLevel::default);
        let node = WalkNode { distances: self.root.distances, word: self.root.word, ..WalkNode::default() };
        levels[0] =
            WalkLevel { states: self.root.state.clone(), nodes: vec![node], admitted: vec![0], expanded: 0 };

        let mut level = 0;
        loop {
            let WalkLevel { admitted, expanded, .. } = &mut self.walker.levels[level];
            if *expanded == admitted.len() {
                let Some(above) = level.checked_sub(1) else { return (self.worked)(self.unreported_work) };
                level = above;
            } else if level == last {
                let index = admitted[*expanded];
                *expanded += 1;
                let branch = self.branch(level, index as usize);
                (self.found)(branch)?;
            } else {
                self.expand(level, gather, lines);
                level += 1;
                self.admit(level, gather, lines);
                if self.unreported_work >= STRIDE {
                    (self.worked)(std::mem::take(&mut self.unreported_work))?;
                }
            }
        }
    }
}

impl WalkTask<'_> {
    /// Fills the next level with the children of some states.
    #[inline(always)]
    fn expand(&mut self, level: usize, gather: impl Gather, lines: usize) {
        let Course { projections, automaton, check, .. } = self.course;
        let has_guards = check.has_guards();
        let room = BATCH + projections.generators.len();
        let mut count = 0;
        while count < BATCH {
            let above = &self.walker.levels[level];
            let Some(&parent) = above.admitted.get(above.expanded) else { break };
            if self.has_bound && self.is_pruned_by_others(level, parent as usize) {
                self.walker.levels[level].expanded += 1;
                continue;
            }
            let legal = has_guards.then(|| check.legal_after(&self.branch(level, parent as usize).path));
            let [above, below] = &mut self.walker.levels[level..level + 2] else {
                unreachable!("there are two")
            };
            above.expanded += 1;
            below.nodes.resize(room, WalkNode::default());
            below.states.resize(room * lines, CacheLine::zeroed());
            let WalkNode { distances, word, .. } = above.nodes[parent as usize];
            let state = &above.states[parent as usize * lines..][..lines];
            for transition in automaton.after(word) {
                let step = transition.step as usize;
                if legal.as_ref().is_some_and(|legal| !legal[step]) {
                    continue;
                }
                let child = &mut below.states[count * lines..][..lines];
                apply(&projections.steps[step * lines..][..lines], state, child, gather);
                below.nodes[count] =
                    WalkNode { distances, step: transition.step, parent, word: transition.next };
                count += 1;
            }
        }
        let below = &mut self.walker.levels[level + 1];
        below.admitted.clear();
        below.admitted.extend(0..count as u32);
        below.expanded = 0;
        self.walker.visited += count as u64;
        self.unreported_work += count as u64 * if has_guards { GUARDED_WORK } else { 1 };
    }

    /// Whether the other heuristics put a state too far from the goal. Not asking them only costs time.
    #[inline(never)]
    fn is_pruned_by_others(&mut self, level: usize, index: usize) -> bool {
        let Walker { visited, asked, pruned, .. } = *self.walker;
        if asked >= ASKED_AT_FIRST + visited / STATES_PER_QUESTION + pruned * ASKED_AFTER_PRUNING {
            return false;
        }
        let path = self.branch(level, index).path;
        let is_too_far = path.len() + self.course.check.bound_after(&path) > self.course.length;
        self.walker.asked += 1;
        self.walker.pruned += u64::from(is_too_far);
        self.unreported_work += ASKING_WORK;
        is_too_far
    }

    /// Keeps the states of a level that no table puts too far from the goal.
    #[inline(always)]
    fn admit(&mut self, level: usize, gather: impl Gather, lines: usize) {
        let left = self.course.length - self.root.path.len() - level;
        let Walker { levels, look_ups, .. } = &mut *self.walker;
        let WalkLevel { states, nodes, admitted, .. } = &mut levels[level];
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
        let WalkNode { distances, word, .. } = levels[level].nodes[index];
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
