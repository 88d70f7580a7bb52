//! Places the nodes of a graph in the plane, with room for their names.

use unicode_width::UnicodeWidthStr;

use super::{Neighbours, levels, spacing, stress};
use crate::look::LETTER_WIDTH;

/// A larger graph is shown by the name of one node.
pub const MOST_DRAWN: usize = 200;
/// In pixels, as all lengths here are.
pub const NODE_HEIGHT: f32 = 26.0;
/// The least space between two nodes.
pub(super) const GAP: f32 = 18.0;
const PADDING: f32 = 12.0;
/// What a page shows without shrinking it.
const WINDOW: [f32; 2] = [720.0, 450.0];
/// An edge's length, beyond the height or the mean width of a node.
const EDGE: f32 = 30.0;
/// The cosines and sines of turns that are tried, about 30 degrees apart.
const TURNS: [[f32; 2]; 6] =
    [[1.0, 0.0], [0.866, 0.5], [0.5, 0.866], [0.0, 1.0], [-0.5, 0.866], [-0.866, 0.5]];

/// Of its parent, for a child in a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is named after itself")]
pub enum Side {
    Left = -1,
    Right = 1,
}

/// That of the node with this name.
pub fn node_width(name: &str) -> f32 {
    (name.width() as f32 * LETTER_WIDTH + PADDING).max(NODE_HEIGHT)
}

/// The centres of nodes that have these `widths`, all of which lie past 0 on both axes. Only arithmetic that is the
/// same on every machine is used.
pub fn places(forward: &Neighbours, widths: &[f32], sides: &[(u32, Side)]) -> Vec<[u32; 2]> {
    // A tree of edges that go both ways has no root of its own, so it need not hang from one.
    let suits =
        |places: &Vec<_>| !sides.is_empty() || !forward.is_symmetric() || shrinkage(places, widths) <= 1.0;
    let places =
        levels::places(forward, widths, sides).filter(suits).unwrap_or_else(|| spread(forward, widths));
    let [corner, _] = bounds(&places, widths);
    places.into_iter().map(|place| [0, 1].map(|axis| (place[axis] - corner[axis]).ceil() as u32)).collect()
}

/// Turned so that it fits the window best.
fn spread(forward: &Neighbours, widths: &[f32]) -> Vec<[f32; 2]> {
    let draft = stress::places(forward, &forward.reversed());
    let [across, down] =
        [widths.iter().sum::<f32>() / widths.len() as f32, NODE_HEIGHT].map(|size| size + EDGE);
    let turned = |[cos, sin]: [f32; 2]| -> Vec<_> {
        draft.iter().map(|[x, y]| [(x * cos - y * sin) * across, (x * sin + y * cos) * down]).collect()
    };
    let best =
        TURNS.map(turned).into_iter().min_by(|a, b| shrinkage(a, widths).total_cmp(&shrinkage(b, widths)));
    let mut places = best.expect("there are turns");
    spacing::space_out(&mut places, widths, forward);
    places
}

/// The top left corner of all nodes, and the bottom right.
fn bounds(places: &[[f32; 2]], widths: &[f32]) -> [[f32; 2]; 2] {
    let edges = |axis: usize, sign: f32| {
        places
            .iter()
            .zip(widths)
            .map(move |(place, &width)| place[axis] + sign * [width, NODE_HEIGHT][axis] / 2.0)
    };
    let least = [0, 1].map(|axis| edges(axis, -1.0).fold(f32::MAX, f32::min));
    let greatest = [0, 1].map(|axis| edges(axis, 1.0).fold(f32::MIN, f32::max));
    [least, greatest]
}

/// How many times too large it is for the window.
fn shrinkage(places: &[[f32; 2]], widths: &[f32]) -> f32 {
    let [least, greatest] = bounds(places, widths);
    [0, 1].map(|axis| (greatest[axis] - least[axis]) / WINDOW[axis]).into_iter().fold(0.0, f32::max)
}
