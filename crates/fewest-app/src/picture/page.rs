//! A replay in one HTML file that needs nothing else.

use super::scene::Scene;
use super::svg;
use crate::language::Translator;

pub fn write(title: &str, frames: &[Scene], chinese: &Translator) -> String {
    let frames: String = frames
        .iter()
        .flat_map(|frame| {
            ["<template>".to_owned(), svg::write_with_chinese(frame, chinese), "</template>\n".to_owned()]
        })
        .collect();
    format!(
        include_str!("../../web/replay.html"),
        title = html_escape::encode_safe(&fewest_puzzles::text::printable(title)),
        chinese_title = html_escape::encode_safe(&fewest_puzzles::text::printable(&chinese.name(title))),
        style = include_str!("../../web/replay.css"),
        script = include_str!("../../web/replay.js"),
        frames = frames,
    )
}
