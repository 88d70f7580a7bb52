//! A projection's table, and the ways to look a state up in it.
#![allow(clippy::inline_always, reason = "it must be compiled for its caller's instruction set")]

use std::sync::Arc;

use super::distances::DistanceCodes;
use super::index::{AXIS_LANES, Index, hash_on};
use crate::engine::sweep::matrix::cost::{Costs, Needs};
use crate::engine::sweep::matrix::layout::{LayoutUse, MatrixLayout};
use crate::engine::sweep::matrix::proposals::proposals;
use crate::group::analysis::Analysis;
use crate::group::permutation::{inverse, moved};
use crate::group::projection::Projection;
use crate::group::regrouped::Regrouped;
use crate::group::symmetry::Symmetry;
use crate::runtime::budget::{Budget, Lease};
use crate::runtime::gather::{CacheLine, Gather, Lanes, lines_of, portable, state_at};
use crate::runtime::limit::Limit;

/// A layout that would cost this many times as much as its best proposal promised is not worth it.
const WORST_SURPRISE: f64 = 8.0;
/// So many look-ups are made together. A core can wait for their memory while it works on the next few.
const GROUP: usize = 8;

/// All that decides what a table holds.
#[derive(Clone)]
pub(super) struct Design {
    pub projection: Projection,
    /// About how many states that has.
    pub states: f64,
    /// The memory that the layout is chosen for.
    pub bytes: u64,
}

/// A design with its layout, before any distance is known.
pub(super) struct Draft {
    pub design: Design,
    pub layout: MatrixLayout,
    projected: Arc<Analysis>,
}

pub(super) struct PatternDatabase {
    pub design: Design,
    projected: Arc<Analysis>,
    index: Index,
    pub distances: DistanceCodes,
    /// By a state's distance and the code of a neighbour, that neighbour's distance.
    onward: [[u8; 4]; 256],
    _lease: Lease,
}

/// A table, as seen through one symmetry of the whole puzzle.
pub(crate) struct Probe {
    pub(super) table: Arc<PatternDatabase>,
    /// What it sees.
    pub(super) projection: Projection,
    pattern_sources: Vec<Lanes>,
    /// By the state's colours.
    looks: Vec<CacheLine>,
    /// For each frame, its points and then its colours, in terms of the state's.
    frames: Vec<CacheLine>,
}

/// The entries of some states. The buffer serves one batch after another.
#[derive(Default)]
pub(crate) struct LookUps {
    pub entries: Vec<u64>,
}

impl Draft {
    /// `None` if the sweep has no good layout for it, or the best `is_too_dear` to be worth a closer look.
    pub fn new(
        design: Design,
        puzzle: &Regrouped,
        used: LayoutUse,
        is_too_dear: &dyn Fn(Needs) -> bool,
        budget: &Arc<Budget>,
    ) -> Result<Option<Self>, Limit> {
        // With every move's inverse, distances from the goal are distances to it, and neighbours differ by
        // one at most. That can only shorten them.
        let inverses = puzzle.generators.iter().map(|generator| inverse(generator));
        let generators: Vec<_> = puzzle.generators.iter().cloned().chain(inverses).collect();
        let goal = moved(&design.projection.0, &puzzle.start);
        let Some(projected) = Analysis::new(&generators, &goal, Some(design.states)).map(Arc::new) else {
            return Ok(None);
        };
        let costs =
            Costs { free_bytes: design.bytes as f64, most_slots: AXIS_LANES, ..Costs::new(&projected) };
        let proposals = proposals(&projected, &costs);
        let Some(best) = proposals.first().filter(|best| !is_too_dear(best.needs)) else { return Ok(None) };
        let most = best.cost * WORST_SURPRISE;
        let layout = MatrixLayout::new(&projected, &proposals, &costs, most, used, budget)?;
        Ok(layout.map(|layout| Self { design, layout, projected }))
    }

    /// `fill` gets the layout, so that it can drop that before it takes the table's memory.
    pub fn finish(
        self,
        budget: &Arc<Budget>,
        fill: impl FnOnce(MatrixLayout) -> Result<Option<DistanceCodes>, Limit>,
    ) -> Result<Option<PatternDatabase>, Limit> {
        let Self { design, layout, projected } = self;
        let mut lease = Lease::new(budget);
        let Some(index) = Index::new(&layout, &mut lease)? else { return Ok(None) };
        let Some(distances) = fill(layout)? else { return Ok(None) };
        let onward = std::array::from_fn(|distance| {
            let near = (distance as u8).saturating_sub(1)..=(distance as u8).saturating_add(1);
            std::array::from_fn(|code| {
                near.clone().find(|&near| distances.code_at(near) == code).unwrap_or(u8::MAX)
            })
        });
        Ok(Some(PatternDatabase { design, projected, index, distances, onward, _lease: lease }))
    }
}

impl PatternDatabase {
    pub fn bytes(&self) -> u64 {
        self.distances.planes.len() as u64
    }
}

impl Probe {
    pub(super) fn new(
        table: &Arc<PatternDatabase>,
        view: &Symmetry,
        puzzle: &Regrouped,
        lines: usize,
    ) -> Self {
        let projected = &table.projected.puzzle;
        let mut own_colours = vec![0; puzzle.colours()];
        for (point, &colour) in projected.start.iter().enumerate() {
            own_colours[puzzle.start[projected.written_point(point)] as usize] = colour as usize;
        }
        // The table's state is `colours[state[source(i)]]`.
        let colours = moved(&own_colours, &view.colours);
        let source = |point: u8| view.points[projected.written_point(point as usize)] as u8;

        let Index { pattern_slots, looks, frames, .. } = &table.index;
        let frames = frames.iter().flat_map(|[points, renamed]| {
            let points = lines_of(points[..projected.start.len()].iter().copied().map(source), lines);
            [points, lines_of(colours.iter().map(|&colour| renamed[colour]), lines)].concat()
        });
        Self {
            table: Arc::clone(table),
            projection: table.design.projection.through(view),
            pattern_sources: pattern_slots.iter().map(|slots| slots.map(source)).collect(),
            looks: lines_of(colours.iter().map(|&colour| looks[colour]), lines),
            frames: frames.collect(),
        }
    }

    /// Finds the entries of some states, and asks for their memory. A state that cannot reach the goal
    /// gets the entry of any other.
    ///
    /// One look-up is a long chain of loads. Each link is made for a group of states before the next, so
    /// that the processor overlaps them.
    #[inline(always)]
    pub fn look_up(
        &self,
        states: &[CacheLine],
        indices: &[u32],
        look_ups: &mut LookUps,
        (gather, lines): (impl Gather, usize),
    ) {
        let index = &self.table.index;
        let (looks, frames, sources) = (&self.looks[..lines], &self.frames[..], &index.sources[..]);
        let pattern_of = index.pattern_finder();
        let entry_of = index.entry_finder();
        let planes = self.table.distances.planes();
        look_ups.entries.resize(indices.len().next_multiple_of(GROUP).max(look_ups.entries.len()), 0);

        for (indices, entries) in indices.chunks(GROUP).zip(look_ups.entries.as_chunks_mut::<GROUP>().0) {
            let mut group = [state_at(states, indices[0], lines); GROUP];
            for (state, &index) in group.iter_mut().zip(indices) {
                *state = state_at(states, index, lines);
            }

            // 1. Hash the looks of the pattern's slots.
            let mut picked = [Lanes::default(); GROUP];
            let mut hashes = [0; GROUP];
            for &sources in &self.pattern_sources {
                for (picked, state) in picked.iter_mut().zip(group) {
                    *picked = gather(looks, gather(state, sources));
                }
                for (hash, picked) in hashes.iter_mut().zip(&picked) {
                    *hash = hash_on(*hash, picked);
                }
            }

            // 2. Find the pattern.
            let mut patterns = [(0, 0); GROUP];
            for (pattern, hash) in patterns.iter_mut().zip(hashes) {
                *pattern = pattern_of(hash);
            }

            // 3. Bring the state into the pattern's frame, and pick the colours of its row and its column.
            for ((picked, state), (pattern, frame)) in picked.iter_mut().zip(group).zip(patterns) {
                let (points, colours) = frames[2 * frame as usize * lines..][..2 * lines].split_at(lines);
                *picked = gather(colours, gather(state, gather(points, sources[pattern as usize])));
            }

            // 4. Number them, and ask for their memory.
            for ((entry, picked), (pattern, _)) in entries.iter_mut().zip(&picked).zip(patterns) {
                *entry = entry_of(pattern, picked);
                planes.prefetch(*entry);
            }
        }
    }

    /// From an entry, and the distance of a neighbour, to the entry's distance.
    #[inline(always)]
    pub fn distance_finder(&self) -> impl Fn(u64, u8) -> u8 {
        let (planes, onward) = (self.table.distances.planes(), &self.table.onward);
        move |entry, neighbour| onward[neighbour as usize][planes.code(entry)]
    }

    /// Whether an entry lies past the last layer of the table. That needs no neighbour.
    #[inline(always)]
    pub fn farthest_finder(&self) -> impl Fn(u64) -> bool {
        let planes = self.table.distances.planes();
        move |entry| planes.is_unreached(entry)
    }

    /// The greatest distance that it can tell.
    pub fn farthest(&self) -> usize {
        let DistanceCodes { depth, is_complete, .. } = self.table.distances;
        usize::from(depth) + usize::from(!is_complete)
    }

    /// The distance of one state, from that of a neighbour.
    pub fn distance(&self, state: &[CacheLine], neighbour: u8) -> u8 {
        let mut look_ups = LookUps::default();
        self.look_up(state, &[0], &mut look_ups, (portable, state.len()));
        self.distance_finder()(look_ups.entries[0], neighbour)
    }

    /// Whether it sees nothing amiss in a state.
    pub(super) fn sees_goal(&self, state: &[CacheLine], goal: &[u16]) -> bool {
        let look = |colour: usize| self.projection.0[colour];
        let state: &[u8] = bytemuck::cast_slice(state);
        state.iter().zip(goal).all(|(&colour, &wanted)| look(colour as usize) == look(wanted as usize))
    }
}
