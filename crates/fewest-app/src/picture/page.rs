//! A replay in one HTML file that needs nothing else.

use super::scene::Scene;
use super::svg;

pub fn write(title: &str, frames: &[Scene]) -> String {
    let frames: String = frames
        .iter()
        .flat_map(|frame| ["<template>".to_owned(), svg::write(frame), "</template>\n".to_owned()])
        .collect();
    format!(
        include_str!("../../web/replay.html"),
        title = html_escape::encode_safe(&fewest_puzzles::text::printable(title)),
        style = include_str!("../../web/replay.css"),
        script = include_str!("../../web/replay.js"),
        frames = frames,
    )
}
