//! One thread's depth-first search.
//!
//! It expands a few states at a time, so that the look-ups of their children overlap. States are still met in move order.
#![allow(clippy::inline_always, reason = "it must be compiled for its caller's instruction set")]

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Arc;

use bytemuck::Zeroable;

use super::level::{WalkLevel, WalkNode};
use super::pruning::Pruning;
use super::replay::{Path, PathCheck};
use crate::group::automaton::{Automaton, Transition};
use crate::heuristic::projection::goals::GoalTables;
use crate::heuristic::projection::inverses::{ProbeSet, inverse_of};
use crate::heuristic::projection::probe::LookUps;
use crate::heuristic::projection::set::{MOST_PROBES, Projections, apply};
use crate::runtime::budget::{Budget, Lease};
use crate::runtime::gather::{self, CacheLine, Gather, GatherJob, state_at};
use crate::runtime::limit::Limit;

/// About so many children are looked up together: as many as this share of the memory allows.
const BATCHES: RangeInclusive<usize> = 16..=512;
const MEMORY_SHARE: u64 = 16;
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
    /// The index of the target that it is headed for.
    pub target: usize,
    pub path: Path,
    pub state: Vec<CacheLine>,
    /// By probe.
    pub distances: [u8; MOST_PROBES],
    /// The automaton's state.
    pub word: u32,
}

impl Branch {
    /// A start, as the tables of a target see it. `None` shows that it cannot reach that.
    pub fn root(target: usize, state: Vec<CacheLine>, projections: &Projections) -> Option<Self> {
        let mut distances = [0; MOST_PROBES];
        for (distance, probe) in distances.iter_mut().zip(&projections.probes) {
            *distance = projections.distances(probe, &state)[0]?;
        }
        Some(Self { target, path: Vec::new(), state, distances, word: 0 })
    }

    /// The maximum of the projections.
    pub fn bound(&self) -> usize {
        self.distances.into_iter().max().map_or(0, usize::from)
    }
}

/// What stays the same throughout a round, for one start.
#[derive(Clone, Copy)]
pub(crate) struct Course<'a> {
    pub tables: &'a GoalTables,
    pub automaton: &'a Automaton,
    pub check: &'a dyn PathCheck,
    /// Of the solutions that it looks for.
    pub length: usize,
}

/// Its buffers, which serve one walk after another.
pub(crate) struct Walker {
    /// The children that it has made.
    pub visited: u64,
    /// How often the other heuristics were asked, and how often they pruned.
    asked: u64,
    pruned: u64,
    levels: Vec<WalkLevel>,
    look_ups: LookUps,
    batch: usize,
    _lease: Lease,
}

struct WalkTask<'a> {
    walker: &'a mut Walker,
    course: Course<'a>,
    projections: &'a Projections,
    root: &'a Branch,
    depth: usize,
    has_bound: bool,
    /// Is shown each state at that depth. A break from it, or from `worked`, ends the walk.
    found: &'a mut dyn FnMut(Branch) -> ControlFlow<()>,
    worked: &'a mut dyn FnMut(u64) -> ControlFlow<()>,
    unreported_work: u64,
}

impl Walker {
    /// For solutions of up to `length` moves.
    pub fn new(length: usize, tables: &GoalTables, budget: &Arc<Budget>) -> Result<Self, Limit> {
        let state_and_inverse = 2 * tables.lines() * size_of::<CacheLine>();
        let on_every_level =
            (length + 1) * (state_and_inverse + size_of::<WalkNode>() + 2 * size_of::<u32>());
        let room = budget.memory() / MEMORY_SHARE / (budget.threads() * on_every_level) as u64;
        let batch = room.clamp(*BATCHES.start() as u64, *BATCHES.end() as u64) as usize;
        let mut lease = Lease::new(budget);
        lease.grow(((batch + tables.generators.len()) * on_every_level) as u64)?;
        Ok(Self {
            visited: 0,
            asked: 0,
            pruned: 0,
            levels: Vec::new(),
            look_ups: LookUps::default(),
            batch,
            _lease: lease,
        })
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
        let projections = course.tables.projections(root.target);
        let goal = projections.in_lines(&projections.goal.puzzle.start);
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
        let projections = course.tables.projections(root.target);
        let has_bound = course.check.has_bound();
        gather::run(
            projections.simd,
            projections.lines,
            WalkTask {
                walker: self,
                course,
                projections,
                root,
                depth,
                has_bound,
                found,
                worked,
                unreported_work: 0,
            },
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
        let Branch { state, distances, word, .. } = self.root;
        let node =
            WalkNode { distances: *distances, tracked: ProbeSet::MAX, word: *word, ..WalkNode::default() };
        let Projections { inverses, goal, .. } = self.projections;
        levels[0] = WalkLevel {
            states: state.clone(),
            inverses: inverses.as_ref().map_or_else(Vec::new, |_| inverse_of(state, goal.puzzle.start.len())),
            nodes: vec![node],
            admitted: vec![0],
            ..WalkLevel::default()
        };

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
        let (projections, Course { tables, automaton, check, .. }) = (self.projections, self.course);
        let has_guards = tables.has_guards;
        let batch = self.walker.batch;
        let room = batch + tables.generators.len();
        let missed_by = projections.inverses.as_ref().map_or(&[][..], |inverses| &inverses.missed_by);
        // Where an inverse is as far as the moves that are left, the next move must change that.
        let left = self.course.length - self.root.path.len() - level;
        let is_tight = projections.probes.first().is_some_and(|probe| left <= probe.farthest());
        let barring = if is_tight { ProbeSet::MAX } else { 0 };
        let mut count = 0;
        while count < batch {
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
            let WalkNode { distances, far_inverse, likeliest, word, .. } = above.nodes[parent as usize];
            let nodes = &mut below.nodes[..];
            for &Transition { step, next } in automaton.after(word) {
                if legal.as_ref().is_some_and(|legal| !legal[step as usize]) {
                    continue;
                }
                let far_inverse = missed_by.get(step as usize).map_or(0, |probes| far_inverse & probes);
                nodes[count] =
                    WalkNode { distances, tracked: 0, far_inverse, likeliest, step, parent, word: next };
                count += usize::from(far_inverse & barring == 0);
            }
        }
        let [above, below] = &mut self.walker.levels[level..level + 2] else { unreachable!("there are two") };
        below.states.resize(room * lines, CacheLine::zeroed());
        let (steps, parents) = (&projections.steps[..], &above.states[..]);
        for (node, child) in below.nodes[..count].iter().zip(below.states.chunks_exact_mut(lines)) {
            apply(
                state_at(steps, node.step.into(), lines),
                state_at(parents, node.parent, lines),
                child,
                gather,
            );
        }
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
        let Walker { levels, look_ups, .. } = &mut *self.walker;
        Pruning {
            projections: self.projections,
            levels: &mut levels[..=level],
            look_ups,
            left: self.course.length - self.root.path.len() - level,
            // A branch that is to be walked later needs all its distances.
            needs_distances: self.depth < self.course.length,
            gather,
            lines,
        }
        .run();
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
        let lines = self.projections.lines;
        Branch {
            target: self.root.target,
            path,
            state: levels[level].states[index * lines..][..lines].to_vec(),
            distances,
            word,
        }
    }
}
