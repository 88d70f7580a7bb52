//! Draws the two banks of a river.

use fewest_puzzles::look::Party;

use super::scene::{Anchor, Font, Ink, Scene};

const RIVER: f32 = 26.0;
const ROW: f32 = 26.0;
const MARGIN: f32 = 4.0;
/// What a bank is wider than its longest name, with room for a count.
const PADDING: f32 = 38.0;

/// The parts are each party on the first bank and on the second, of no size where it is absent; and then the banks.
pub fn draw(banks: &[String; 2], parties: &[Party]) -> Scene {
    let names = banks.iter().chain(parties.iter().map(|party| &party.name));
    let width = names.map(|name| Font::Small.width(name)).fold(0.0, f32::max) + PADDING;
    let height = (parties.len() + 1) as f32 * ROW + MARGIN;
    let lefts = [0.0, width + RIVER];
    let areas = lefts.map(|left| [left, 0.0, width, height]);

    let mut scene = Scene::new(2.0 * width + RIVER, height);
    scene.fill([width, 0.0, RIVER, height], 0.0, Ink::Water);
    for (name, area) in banks.iter().zip(areas) {
        scene.fill(area, 0.0, Ink::Floor);
        scene.write([area[0] + width / 2.0, ROW / 2.0], name, Font::Small, Anchor::Middle, Ink::Faint);
    }
    for (row, party) in (1_u16..).zip(parties) {
        for (bank, left) in lefts.into_iter().enumerate() {
            let Some(label) = party.label(bank) else {
                scene.parts.push([0.0; 4]);
                continue;
            };
            let area = [left + MARGIN, f32::from(row) * ROW, width - 2.0 * MARGIN, ROW - MARGIN];
            scene.fill(area, 5.0, Ink::Piece(row));
            let centre = [left + width / 2.0, area[1] + area[3] / 2.0];
            scene.write(centre, &label, Font::Small, Anchor::Middle, Ink::Label);
            scene.parts.push(area);
        }
    }
    scene.parts.extend(areas);
    scene
}
