//! Draws one state.

use fewest_puzzles::look::{Disc, Jug, Look};

use super::scene::{Anchor, Font, Ink, Scene};

/// What a state is drawn for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Showing,
    /// Among many, where it has little room.
    Thumbnail,
    /// With something to press for each tap and drain.
    Filling,
}

pub fn draw(look: &Look) -> Scene {
    draw_for(Purpose::Showing, look)
}

/// Its parts are its cells, nodes or rows; or as the function for its kind says.
pub fn draw_for(purpose: Purpose, look: &Look) -> Scene {
    match look {
        Look::Grid { cols, cells, backdrop } => super::board::draw(*cols, cells, backdrop),
        Look::Jugs { jugs: all } => jugs(all, purpose),
        Look::Stacks { stacks: all } => stacks(all),
        Look::Graph { nodes } => super::network::draw(nodes),
        Look::Banks { banks, parties } => super::banks::draw(banks, parties),
        Look::Values { rows } => values(rows),
    }
}

/// The parts are the jugs, and then a tap and a drain for each.
fn jugs(jugs: &[Jug], purpose: Purpose) -> Scene {
    const LABELS: f32 = 44.0;
    const BUTTON: f32 = 22.0;
    let (tallest, half) = if purpose == Purpose::Thumbnail { (22.0, 11.0) } else { (100.0, 22.0) };
    let largest = jugs.iter().map(|jug| jug.capacity).max().unwrap_or(1).max(1) as f32;
    let label = |jug: &Jug| match purpose {
        Purpose::Thumbnail => jug.litres.to_string(),
        _ => format!("{}/{}", jug.litres, jug.capacity),
    };
    let name = |jug: &Jug| if purpose == Purpose::Thumbnail { String::new() } else { jug.name.clone() };
    let widest = |jug: &Jug| {
        let full = label(&Jug { litres: jug.capacity, ..jug.clone() });
        Font::Small.width(&full).max(Font::Small.width(&name(jug)))
    };
    let pitch = jugs.iter().map(widest).fold(2.0 * half, f32::max) + half / 2.0;
    let below = match purpose {
        Purpose::Showing => LABELS,
        Purpose::Thumbnail => LABELS / 2.0 + 2.0,
        Purpose::Filling => LABELS + BUTTON + 2.0,
    };
    let mut scene = Scene::new(jugs.len() as f32 * pitch, tallest + below);
    let middle = |index: usize| (index as f32 + 0.5) * pitch;
    for (index, jug) in jugs.iter().enumerate() {
        let left = middle(index) - half;
        let [full, held] = [jug.capacity, jug.litres].map(|litres| litres as f32 / largest * tallest);
        scene.fill([left, tallest - full, 2.0 * half, full + 3.0], 2.0, Ink::Wall);
        scene.fill([left + 3.0, tallest - full, 2.0 * half - 6.0, full], 0.0, Ink::Floor);
        scene.fill([left + 3.0, tallest - held, 2.0 * half - 6.0, held], 0.0, Ink::Water);
        scene.write([middle(index), tallest + 16.0], &label(jug), Font::Small, Anchor::Middle, Ink::Text);
        scene.write([middle(index), tallest + 34.0], &name(jug), Font::Small, Anchor::Middle, Ink::Faint);
        scene.parts.push([index as f32 * pitch, 0.0, pitch, tallest + LABELS]);
    }
    for index in (0..jugs.len()).filter(|_| purpose == Purpose::Filling) {
        for (left, sign) in [(middle(index) - BUTTON - 1.0, "+"), (middle(index) + 1.0, "−")] {
            let area = [left, tallest + LABELS, BUTTON, BUTTON];
            scene.fill(area, 5.0, Ink::Piece(1));
            let centre = [left + BUTTON / 2.0, tallest + LABELS + BUTTON / 2.0];
            scene.write(centre, sign, Font::Large, Anchor::Middle, Ink::Label);
            scene.parts.push(area);
        }
    }
    scene
}

/// The parts are the stacks; or if there is just one, its discs from the bottom.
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
            scene.parts.push([index as f32 * pitch, 0.0, pitch, scene.size[1]]);
            scene.fill([middle - 2.0, 0.0, 4.0, floor], 2.0, Ink::Floor);
            scene.write(
                [middle, floor + 15.0],
                &char::from(b'A' + index as u8).to_string(),
                Font::Small,
                Anchor::Middle,
                Ink::Faint,
            );
        }
        let mut uppermost = [0.0; 4];
        for (level, disc) in stack.iter().enumerate() {
            let (width, top) =
                (22.0 + (pitch - 30.0) * disc.size as f32 / count, floor - (level + 1) as f32 * thickness);
            uppermost = [middle - width / 2.0, top, width, thickness - 1.0];
            scene.fill(uppermost, 7.0, Ink::Piece(disc.size));
            if stacks.len() == 1 {
                scene.parts.push([0.0, top, pitch, thickness]);
            }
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
        if stacks.len() > 1 {
            scene.lifted.push(uppermost);
        }
    }
    scene
}

fn values(rows: &[(String, Vec<String>)]) -> Scene {
    const PER_LINE: usize = 12;
    /// A name of wide letters is this much longer than the font's average makes it.
    const WIDE_LETTERS: f32 = 1.25;
    let names = rows.iter().map(|(name, _)| Font::Small.width(name)).fold(0.0, f32::max) * WIDE_LETTERS + 8.0;
    let pitch = rows
        .iter()
        .flat_map(|(_, values)| values)
        .map(|value| Font::Small.width(value))
        .fold(0.0, f32::max)
        .max(38.0)
        + 12.0;
    let mut scene = Scene::default();
    for (name, values) in rows {
        let first_top = scene.size[1];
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
        scene.parts.push([0.0, first_top, scene.size[0], scene.size[1] - first_top]);
    }
    scene
}
