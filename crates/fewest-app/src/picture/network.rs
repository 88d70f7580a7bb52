//! Draws nodes and edges.

use fewest_puzzles::look::{Dot, Paint};
use fewest_puzzles::text::network::{NODE_HEIGHT, node_width};

use super::scene::{Anchor, Font, Ink, Scene, Shape};

/// Around the nodes, for what the playground writes beside them.
pub const MARGIN: f32 = 12.0;
/// Half of a line's width, and an arrowhead's length and half of its width.
const LINE: f32 = 0.9;
const HEAD: [f32; 2] = [10.0, 4.5];
/// The numbers of the colours of a goal and of the walker's node.
const GOAL_COLOUR: u16 = 3;
const WALKER_COLOUR: u16 = 0;

pub fn draw(nodes: &[Dot]) -> Scene {
    let width = |node: &Dot| node_width(&node.face.label);
    let centre = |node: &Dot| node.place.map(|along| along as f32 + MARGIN);
    let corner = |node: &Dot, axis: usize| centre(node)[axis] + [width(node), NODE_HEIGHT][axis] / 2.0;
    let extent = |axis: usize| nodes.iter().map(|node| corner(node, axis)).fold(0.0, f32::max) + MARGIN;
    let mut scene = Scene::new(extent(0).ceil(), extent(1).ceil());

    for (number, node) in (0..).zip(nodes) {
        for &other in node.leads_to.iter().filter(|&&other| other != number) {
            let end = &nodes[other as usize];
            let is_one_way = !end.leads_to.contains(&number);
            if is_one_way || number < other {
                edge(&mut scene, [centre(node), centre(end)], is_one_way.then(|| width(end)));
            }
        }
    }
    for node in nodes {
        let ([x, y], width) = (centre(node), width(node));
        let (fill, text) = match node.face.paint {
            Paint::Walker => (Ink::Piece(WALKER_COLOUR), Ink::Label),
            Paint::Goal => (Ink::Piece(GOAL_COLOUR), Ink::Label),
            Paint::Tile(colour) => (Ink::Piece(colour), Ink::Label),
            _ => (Ink::Floor, Ink::Text),
        };
        let area = [x - width / 2.0, y - NODE_HEIGHT / 2.0, width, NODE_HEIGHT];
        scene.fill(area, NODE_HEIGHT, fill);
        scene.parts.push(area);
        scene.write([x, y], &node.face.label, Font::Small, Anchor::Middle, text);
    }
    scene
}

/// With an arrowhead if the width of the node that it points at is given.
fn edge(scene: &mut Scene, [from, to]: [[f32; 2]; 2], pointed_at: Option<f32>) {
    let length = (to[0] - from[0]).hypot(to[1] - from[1]).max(1.0);
    let [right, down] = [0, 1].map(|axis| (to[axis] - from[axis]) / length);
    let mut polygon = |corners: &[[f32; 2]]| {
        let turned =
            corners.iter().map(|[along, aside]| [along * right - aside * down, along * down + aside * right]);
        scene.shapes.push((from, Shape::Polygon { corners: turned.collect(), ink: Ink::Faint }));
    };
    polygon(&[[0.0, -LINE], [length, -LINE], [length, LINE], [0.0, LINE]]);
    if let Some(width) = pointed_at {
        let tip = length - (width / right.abs()).min(NODE_HEIGHT / down.abs()) / 2.0;
        polygon(&[[tip, 0.0], [tip - HEAD[0], HEAD[1]], [tip - HEAD[0], -HEAD[1]]]);
    }
}
