//! Draws a grid of cells.

use fewest_puzzles::look::{Backdrop, Face, Paint};

use super::scene::{Anchor, Font, Ink, Scene, Shape};

/// The space on each side of a row's number.
const BESIDE_NUMBER: f32 = 5.0;
/// Of a cell's height: the frame around a goal that a piece stands on.
const FRAME: f32 = 0.09;

pub fn draw(cols: usize, cells: &[Face], backdrop: &Backdrop) -> Scene {
    let rows = cells.len() / cols;
    let widest = |font: Font| cells.iter().map(|face| font.width(&face.label)).fold(0.0, f32::max);
    let (font, height) = match rows.max(cols) {
        ..=9 if widest(Font::Large) <= 26.0 => {
            (Font::Large, if widest(Font::Large) > 0.0 { 36.0 } else { 26.0 })
        }
        30.. if widest(Font::Small) == 0.0 => (Font::Small, 10.0),
        _ => (Font::Small, 26.0),
    };
    let (width, gap) = ((widest(font) + 10.0).ceil().max(height), if height > 10.0 { 1.0 } else { 0.5 });
    let numbers = backdrop.row_numbers(rows);
    let margin = numbers
        .iter()
        .map(|number| Font::Small.width(number) + 2.0 * BESIDE_NUMBER)
        .fold(0.0, f32::max)
        .ceil();
    let mut scene = Scene::new(margin + cols as f32 * width, rows as f32 * height);
    for (row, number) in numbers.iter().enumerate() {
        let place = [margin - BESIDE_NUMBER, (row as f32 + 0.5) * height];
        scene.write(place, number, Font::Small, Anchor::End, Ink::Faint);
    }
    let area = |at: usize, inset: f32| {
        [
            margin + (at % cols) as f32 * width + inset,
            (at / cols) as f32 * height + inset,
            width - 2.0 * inset,
            height - 2.0 * inset,
        ]
    };
    let joins = |at: usize, other: usize| cells[at].paint.is_block() && cells.get(other) == Some(&cells[at]);
    let is_covered = |face: &Face| face.paint.is_block() || matches!(face.paint, Paint::Tile(_));
    for (at, face) in cells.iter().enumerate().filter(|(_, face)| !is_covered(face)) {
        scene.fill(area(at, gap), 3.0 * gap, if face.paint == Paint::Wall { Ink::Wall } else { Ink::Floor });
    }
    for (at, face) in cells.iter().enumerate() {
        match face.paint {
            Paint::Empty | Paint::Wall => {}
            Paint::Goal => {
                scene.fill(area(at, height * 0.2), 2.0, Ink::Goal);
                scene.fill(area(at, height * 0.34), 1.0, Ink::Floor);
            }
            Paint::Walker => scene.fill(area(at, height * 0.16), height, Ink::Walker),
            Paint::Stone => scene.fill(area(at, height * 0.12), height * 0.26, Ink::Wall),
            Paint::Tile(_) | Paint::Block(_) | Paint::RedCar => {
                let ink = match face.paint {
                    Paint::Tile(colour) | Paint::Block(colour) => Ink::Piece(colour),
                    _ => Ink::Red,
                };
                let [x, y, w, h] = area(at, gap);
                let (right, down) = ((at + 1) % cols != 0 && joins(at, at + 1), joins(at, at + cols));
                let reaches = [
                    (true, 0.0, 0.0),
                    (right, width, 0.0),
                    (down, 0.0, height),
                    (right && down && joins(at, at + cols + 1), width, height),
                ];
                for (_, wider, taller) in reaches.into_iter().filter(|&(is_joined, ..)| is_joined) {
                    scene.fill([x, y, w + wider, h + taller], 3.0, ink);
                }
            }
        }
    }
    for &at in backdrop.goals.iter().filter(|&&at| cells[at].paint != Paint::Goal) {
        add_frame(&mut scene, area(at, gap), height * FRAME);
    }
    for (at, face) in cells
        .iter()
        .enumerate()
        .filter(|&(at, _)| !(0..at).rev().take(cols).any(|earlier| joins(at, earlier)))
    {
        let [x, y, w, h] = area(at, 0.0);
        scene.write([x + w / 2.0, y + h / 2.0], &face.label, font, Anchor::Middle, Ink::Label);
    }
    scene.parts = (0..cells.len()).map(|at| area(at, 0.0)).collect();
    if let Some(at) = cells.iter().position(|face| face.paint == Paint::RedCar) {
        add_exit(&mut scene, area(at, 0.0)[1], height);
    }
    scene
}

fn add_frame(scene: &mut Scene, [left, top, width, height]: [f32; 4], thickness: f32) {
    for edge in [top, top + height - thickness] {
        scene.fill([left, edge, width, thickness], 1.0, Ink::Goal);
    }
    for edge in [left, left + width - thickness] {
        scene.fill([edge, top, thickness, height], 1.0, Ink::Goal);
    }
}

/// A wall along the right edge, with an arrow through a gap of this `top` and `height`.
fn add_exit(scene: &mut Scene, top: f32, height: f32) {
    const WALL: f32 = 4.0;
    const ARROW: f32 = 16.0;
    let [left, bottom] = scene.size;
    scene.fill([left + 1.0, 0.0, WALL, top], 1.0, Ink::Wall);
    scene.fill([left + 1.0, top + height, WALL, bottom - top - height], 1.0, Ink::Wall);
    let corners = vec![[0.0, -height / 3.0], [ARROW, 0.0], [0.0, height / 3.0]];
    scene.shapes.push(([left + WALL, top + height / 2.0], Shape::Polygon { corners, ink: Ink::Red }));
    scene.size[0] += WALL + ARROW;
}
