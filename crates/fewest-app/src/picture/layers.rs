//! A search of states that are known only by their labels, with a row for each layer.

use fewest_puzzles::look::{Dot, Face, Paint};
use fewest_puzzles::text::network::{NODE_HEIGHT, node_width};
use fewest_puzzles::text::{Message, message};

use super::scene::{Anchor, Font, Ink};
use super::{chart, network, svg};

const ROW_HEIGHT: f32 = 2.2 * NODE_HEIGHT;
const NODE_GAP: f32 = 10.0;
/// Left of the nodes, for the number of each row.
const GUTTER: f32 = 36.0;

/// A state in its layer.
pub struct LayerNode {
    /// Its label, and its part in the search.
    pub face: Face,
    /// From 0.
    pub row: usize,
    /// The numbers of its successors in the next row.
    pub leads_to: Vec<u32>,
}

/// The `nodes` of each row in their order, with the moves from one row to the next.
pub fn layers_svg(nodes: &[LayerNode], title: &str) -> String {
    let rows = nodes.iter().map(|node| node.row + 1).max().unwrap_or(0);
    let pitch = |node: &LayerNode| node_width(&node.face.label) + NODE_GAP;
    let mut widths = vec![0.0; rows];
    for node in nodes {
        widths[node.row] += pitch(node);
    }
    let widest = widths.iter().copied().fold(0.0, f32::max);
    let middle_of = |row: usize| row as f32 * ROW_HEIGHT + NODE_HEIGHT / 2.0;

    let mut lefts: Vec<_> = widths.iter().map(|width| GUTTER + (widest - width) / 2.0).collect();
    let mut dots = Vec::new();
    for node in nodes {
        let place = [lefts[node.row] + pitch(node) / 2.0, middle_of(node.row)];
        lefts[node.row] += pitch(node);
        dots.push(Dot {
            face: node.face.clone(),
            place: place.map(|along| along as u32),
            leads_to: node.leads_to.clone(),
        });
    }

    let mut scene = network::draw(&dots);
    // A row of the goal's end alone is at no known distance from the start.
    let is_from_start = |row: usize| {
        nodes.iter().any(|node| node.row == row && matches!(node.face.paint, Paint::Empty | Paint::Walker))
    };
    for row in (0..rows).filter(|&row| is_from_start(row)) {
        let place = [GUTTER, middle_of(row) + network::MARGIN];
        scene.write(place, &row.to_string(), Font::Small, Anchor::End, Ink::Faint);
    }
    if nodes.iter().any(|node| matches!(node.face.paint, Paint::Tile(_))) {
        scene = scene.captioned(&message!("picture-from-goal"));
    }
    svg::write(&scene.framed(&Message::verbatim(title)))
}

/// For more states than can be drawn: a bar for each of the `layers`.
pub fn chart_svg(layers: &[u64], title: &str) -> String {
    svg::write(&chart::draw(layers, layers.len()).framed(&Message::verbatim(title)))
}
