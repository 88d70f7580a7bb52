//! Places a tree: a row for each level, and each parent over its children.

use super::layout::{GAP, NODE_HEIGHT};
use super::{Neighbours, Side};

const LEVEL_HEIGHT: f32 = 2.0 * NODE_HEIGHT;

/// `None` unless the graph is a tree under its first node. `sides` has some children, each with its side of its parent.
pub(super) fn places(forward: &Neighbours, widths: &[f32], sides: &[(u32, Side)]) -> Option<Vec<[f32; 2]>> {
    let order: Vec<_> = fewest::reach(0, |&node: &u32| forward.of_node(node).iter().copied()).collect();
    let is_counted = |&[from, to]: &[u32; 2]| from <= to || !forward.of_node(to).contains(&from);
    if order.len() != forward.nodes() || forward.arcs().filter(is_counted).count() + 1 != order.len() {
        return None;
    }
    let mut depths = vec![0; order.len()];
    for &(node, depth) in &order {
        depths[node as usize] = depth;
    }
    let side_of =
        |child: usize| sides.iter().find(|&&(node, _)| node as usize == child).map(|&(_, side)| side);
    let children_of = |node: usize| {
        let mut children: Vec<_> = forward.of_node(node as u32).iter().map(|&child| child as usize).collect();
        children.retain(|&child| depths[child] > depths[node]);
        children.sort_by_key(|&child| side_of(child).map_or(0, |side| side as i8));
        children
    };

    // 1. From the leaves up: how far each subtree reaches to the left and the right of its root, and each child's
    // place from its parent's.
    let mut reaches: Vec<_> = widths.iter().map(|width| [(width + GAP) / 2.0; 2]).collect();
    let mut offsets = vec![0.0; order.len()];
    for node in order.iter().rev().map(|&(node, _)| node as usize) {
        let children = children_of(node);
        let (Some(&first), Some(&last)) = (children.first(), children.last()) else { continue };
        let mut edge = 0.0;
        for &child in &children {
            offsets[child] = edge + reaches[child][0];
            edge = offsets[child] + reaches[child][1];
        }
        let lean =
            side_of(first).filter(|_| first == last).map_or(0.0, |side| f32::from(side as i8) * NODE_HEIGHT);
        let middle = f32::midpoint(offsets[first], offsets[last]) - lean;
        for &child in &children {
            offsets[child] -= middle;
        }
        reaches[node] = [reaches[node][0].max(middle), reaches[node][1].max(edge - middle)];
    }

    // 2. From the root down: the places themselves.
    let mut places = vec![[0.0; 2]; order.len()];
    for node in order.iter().map(|&(node, _)| node as usize) {
        for child in children_of(node) {
            places[child] = [places[node][0] + offsets[child], places[node][1] + LEVEL_HEIGHT];
        }
    }
    Some(places)
}
