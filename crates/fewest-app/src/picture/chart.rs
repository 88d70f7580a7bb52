//! A census as a bar for each layer.

use super::scene::{Anchor, Font, Ink, Scene};
use crate::words::grouped;
use fewest_puzzles::text::message;

const PLOT: [f32; 2] = [720.0, 280.0];
/// The room for each label under the bars, beyond its text.
const LABEL_GAP: f32 = 18.0;
/// With more layers, each bar is the largest of several.
const MOST_BARS: usize = 360;

/// A step of 1, 2 or 5 times a power of ten that cuts `span` into at most `parts`.
fn round_step(span: u64, parts: u64) -> u64 {
    let steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    steps.into_iter().find(|&step| span.div_ceil(step) <= parts).unwrap_or(span)
}

/// The axes fit all of `layers`; only the first `shown` have bars.
pub fn draw(layers: &[u64], shown: usize) -> Scene {
    draw_within(layers, shown, f32::INFINITY)
}

/// The same in no more than `width`, so that a narrow page need not shrink its labels.
pub fn draw_within(layers: &[u64], shown: usize, width: f32) -> Scene {
    let largest = layers.iter().copied().max().unwrap_or(1);
    let step = round_step(largest, 5);
    let top = largest.next_multiple_of(step);
    let left = Font::Small.width(&grouped(top)).ceil() + 10.0;
    let across = (width - left - 10.0).clamp(PLOT[0] / 8.0, PLOT[0]);
    let (mut scene, floor) = (Scene::new(left + across + 10.0, PLOT[1] + 56.0), PLOT[1] + 8.0);
    let height = |size: u64| size as f32 / top as f32 * PLOT[1];
    for size in (0..=top / step).map(|line| line * step) {
        scene.fill([left, (floor - height(size)).round(), across, 1.0], 0.0, Ink::Floor);
        scene.write([left - 8.0, floor - height(size)], &grouped(size), Font::Small, Anchor::End, Ink::Faint);
    }
    let (per_bar, pitch) = (layers.len().div_ceil(MOST_BARS).max(1), across / layers.len().max(1) as f32);
    for (bar, sizes) in layers[..shown].chunks(per_bar).enumerate() {
        let (tall, wide) =
            (height(sizes.iter().copied().max().unwrap_or(0)).max(1.5), pitch * sizes.len() as f32);
        let gap = if wide > 5.0 { wide * 0.08 } else { 0.0 };
        scene.fill(
            [left + (bar * per_bar) as f32 * pitch + gap, floor - tall, wide - 2.0 * gap, tall],
            gap.min(2.0),
            Ink::Water,
        );
    }
    let labels = (across / (Font::Small.width(&grouped(layers.len())) + LABEL_GAP)).max(1.0);
    for depth in (0..layers.len()).step_by(round_step(layers.len() as u64, labels as u64) as usize) {
        scene.write(
            [left + (depth as f32 + 0.5) * pitch, floor + 14.0],
            &grouped(depth),
            Font::Small,
            Anchor::Middle,
            Ink::Faint,
        );
    }
    let states = layers[..shown].iter().sum::<u64>();
    let summary = message!("picture-states-within", states, moves = shown.saturating_sub(1));
    scene.write_caption([scene.size[0] / 2.0, floor + 38.0], &summary, Font::Small, Ink::Text);
    scene
}
