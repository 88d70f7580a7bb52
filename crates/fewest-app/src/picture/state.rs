//! Draws one state.

use fewest_puzzles::look::{Disc, Face, Jug, Look, Paint};

use super::scene::{Anchor, Font, Ink, Scene};

pub fn draw(look: &Look) -> Scene {
    match look {
        Look::Grid { cols, cells } => board(*cols, cells),
        Look::Jugs { jugs: all } => jugs(all),
        Look::Stacks { stacks: all } => stacks(all),
        Look::Graph { nodes } => super::network::draw(nodes),
        Look::Values { rows } => values(rows),
    }
}

/// Cells fill the scene evenly, so that the page can tell which one a pointer is on.
fn board(cols: usize, cells: &[Face]) -> Scene {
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
    let mut scene = Scene::new(cols as f32 * width, rows as f32 * height);
    let area = |at: usize, inset: f32| {
        [
            (at % cols) as f32 * width + inset,
            (at / cols) as f32 * height + inset,
            width - 2.0 * inset,
            height - 2.0 * inset,
        ]
    };
    let joins = |at: usize, other: usize| {
        matches!(cells[at].paint, Paint::Block(_)) && cells.get(other) == Some(&cells[at])
    };
    let is_covered = |face: &Face| matches!(face.paint, Paint::Tile(_) | Paint::Block(_));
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
            Paint::Tile(colour) | Paint::Block(colour) => {
                let [x, y, w, h] = area(at, gap);
                let (right, down) = ((at + 1) % cols != 0 && joins(at, at + 1), joins(at, at + cols));
                let reaches = [
                    (true, 0.0, 0.0),
                    (right, width, 0.0),
                    (down, 0.0, height),
                    (right && down && joins(at, at + cols + 1), width, height),
                ];
                for (_, wider, taller) in reaches.into_iter().filter(|&(is_joined, ..)| is_joined) {
                    scene.fill([x, y, w + wider, h + taller], 3.0, Ink::Piece(colour));
                }
            }
        }
    }
    for (at, face) in cells
        .iter()
        .enumerate()
        .filter(|&(at, _)| !(0..at).rev().take(cols).any(|earlier| joins(at, earlier)))
    {
        let [x, y, w, h] = area(at, 0.0);
        scene.write([x + w / 2.0, y + h / 2.0], &face.label, font, Anchor::Middle, Ink::Label);
    }
    scene
}

fn jugs(jugs: &[Jug]) -> Scene {
    const TALLEST: f32 = 100.0;
    let largest = jugs.iter().map(|jug| jug.capacity).max().unwrap_or(1).max(1) as f32;
    let label = |jug: &Jug| format!("{}/{}", jug.litres, jug.capacity);
    let widest = |jug: &Jug| {
        Font::Small
            .width(&label(&Jug { litres: jug.capacity, ..jug.clone() }))
            .max(Font::Small.width(&jug.name))
    };
    let pitch = jugs.iter().map(widest).fold(44.0, f32::max) + 10.0;
    let mut scene = Scene::new(jugs.len() as f32 * pitch, TALLEST + 44.0);
    for (index, jug) in jugs.iter().enumerate() {
        let (middle, [full, held]) = (
            (index as f32 + 0.5) * pitch,
            [jug.capacity, jug.litres].map(|litres| litres as f32 / largest * TALLEST),
        );
        scene.fill([middle - 22.0, TALLEST - full, 44.0, full + 3.0], 2.0, Ink::Wall);
        scene.fill([middle - 19.0, TALLEST - full, 38.0, full], 0.0, Ink::Floor);
        scene.fill([middle - 19.0, TALLEST - held, 38.0, held], 0.0, Ink::Water);
        scene.write([middle, TALLEST + 16.0], &label(jug), Font::Small, Anchor::Middle, Ink::Text);
        scene.write([middle, TALLEST + 34.0], &jug.name, Font::Small, Anchor::Middle, Ink::Faint);
    }
    scene
}

fn stacks(stacks: &[Vec<Disc>]) -> Scene {
    let count = stacks.iter().map(Vec::len).sum::<usize>().max(1) as f32;
    let (thickness, pitch) = (if count > 24.0 { 5.0 } else { 18.0 }, (36.0 + 12.0 * count).min(160.0));
    let floor = (count + 0.5) * thickness;
    let mut scene =
        Scene::new(stacks.len() as f32 * pitch, floor + if stacks.len() > 1 { 24.0 } else { 4.0 });
    scene.fill([0.0, floor, scene.size[0], 4.0], 2.0, Ink::Wall);
    for (index, stack) in stacks.iter().enumerate() {
        let middle = (index as f32 + 0.5) * pitch;
        if stacks.len() > 1 {
            scene.fill([middle - 2.0, 0.0, 4.0, floor], 2.0, Ink::Floor);
            scene.write(
                [middle, floor + 15.0],
                &char::from(b'A' + index as u8).to_string(),
                Font::Small,
                Anchor::Middle,
                Ink::Faint,
            );
        }
        for (level, disc) in stack.iter().enumerate() {
            let (width, top) =
                (22.0 + (pitch - 30.0) * disc.size as f32 / count, floor - (level + 1) as f32 * thickness);
            scene.fill([middle - width / 2.0, top, width, thickness - 1.0], 7.0, Ink::Piece(disc.size));
            if disc.is_flipped {
                scene.fill([middle - width / 2.0, top, width, thickness / 6.0], 2.0, Ink::Wall);
            }
            if thickness > 5.0 {
                scene.write(
                    [middle, top + 9.0],
                    &disc.size.to_string(),
                    Font::Small,
                    Anchor::Middle,
                    Ink::Label,
                );
            }
        }
    }
    scene
}

fn values(rows: &[(String, Vec<String>)]) -> Scene {
    const PER_LINE: usize = 12;
    let names = rows.iter().map(|(name, _)| Font::Small.width(name)).fold(0.0, f32::max) + 8.0;
    let pitch = rows
        .iter()
        .flat_map(|(_, values)| values)
        .map(|value| Font::Small.width(value))
        .fold(0.0, f32::max)
        .max(38.0)
        + 12.0;
    let mut scene = Scene::default();
    for (name, values) in rows {
        scene.write([names - 8.0, scene.size[1] + 12.0], name, Font::Small, Anchor::End, Ink::Faint);
        for line in values.chunks(PER_LINE) {
            let top = scene.size[1];
            for (index, value) in line.iter().enumerate() {
                let (left, colour) = (
                    names + index as f32 * pitch,
                    value.bytes().fold(1_u16, |sum, byte| sum.wrapping_add(byte as u16)),
                );
                scene.fill([left, top + 1.0, pitch - 2.0, 22.0], 4.0, Ink::Piece(colour));
                scene.write(
                    [left + pitch / 2.0 - 1.0, top + 12.0],
                    value,
                    Font::Small,
                    Anchor::Middle,
                    Ink::Label,
                );
            }
            scene.size = [scene.size[0].max(names + line.len() as f32 * pitch), top + 24.0];
        }
    }
    scene
}
