//! Lists the states that meet a condition.
//!
//! It narrows cell after cell, and goes back as soon as the bounds of the condition rule the choice out.

use crate::graph::{Graph, GraphNode, Id};
use crate::operator::Bounds;
use crate::variables::Variables;

/// A wider range is halved, and this one is tried value by value.
const NARROW: u32 = 16;

/// What is to be listed.
pub(crate) struct Listing<'a> {
    pub graph: &'a Graph,
    pub variables: &'a Variables,
    pub condition: Id,
    /// The values to try for each cell.
    pub ranges: &'a [[i32; 2]],
    pub most_states: usize,
    /// Operations, in all the partial choices that are tried.
    pub most_work: usize,
}

/// A range for the free cell with this index, all those before it being chosen.
struct Choice {
    index: usize,
    range: [i32; 2],
}

impl Listing<'_> {
    /// Shows `take` the words of each state in the order of their values, and counts them. `None` if they are too
    /// many, or too hard to list.
    pub fn for_each(&self, take: &mut dyn FnMut(&[u64])) -> Option<usize> {
        let Self { graph, variables, condition, ranges, .. } = *self;
        let order = graph.schedule([condition]);
        let mut bounds = vec![[0; 2]; graph.nodes.len()];
        let mut may_hold = |chosen: &[[i32; 2]]| {
            for &id in &order {
                bounds[id] = match graph.nodes[id] {
                    GraphNode::Cell(cell) => chosen[cell].map(i64::from),
                    _ => graph.bounds_given(id, &bounds),
                };
            }
            bounds[condition] != Bounds::default()
        };
        let mut chosen = ranges.to_vec();
        let mut words = variables.pack(&ranges.iter().map(|range| range[0]).collect::<Vec<_>>());
        // The first cell counts as free in any case, so that there is something to choose.
        let free: Vec<_> =
            (0..ranges.len()).filter(|&cell| cell == 0 || ranges[cell][0] < ranges[cell][1]).collect();
        let mut pending = vec![Choice { index: 0, range: ranges[0] }];
        let (mut count, mut work, mut deepest) = (0, 0, 0);
        while let Some(Choice { index, range: range @ [low, high] }) = pending.pop() {
            for &cell in &free[index..=deepest.max(index)] {
                chosen[cell] = ranges[cell];
            }
            deepest = index;
            chosen[free[index]] = range;
            work += order.len();
            if work > self.most_work {
                return None;
            }
            if !may_hold(&chosen) {
                continue;
            }
            if low < high {
                split(index, range, &mut pending);
                continue;
            }
            let field = variables.fields[free[index]];
            words[field.word] = field.set(words[field.word], low);
            if let Some(&next) = free.get(index + 1) {
                split(index + 1, ranges[next], &mut pending);
            } else if count < self.most_states {
                take(&words);
                count += 1;
            } else {
                return None;
            }
        }
        Some(count)
    }
}

/// Adds the parts of a range, the least last.
fn split(index: usize, [low, high]: [i32; 2], pending: &mut Vec<Choice>) {
    if high.abs_diff(low) < NARROW {
        pending.extend((low..=high).rev().map(|value| Choice { index, range: [value; 2] }));
    } else {
        let middle = low.midpoint(high);
        pending.extend([[middle + 1, high], [low, middle]].map(|range| Choice { index, range }));
    }
}
