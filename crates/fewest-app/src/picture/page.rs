//! A replay in one HTML file that needs nothing else.

use super::scene::Scene;
use super::svg;
use fewest_puzzles::text::{Message, Translator, printable};

pub fn write(title: &Message, frames: &[Scene], chinese: &Translator) -> String {
    let frames: String = frames
        .iter()
        .flat_map(|frame| {
            [
                "<template>".to_owned(),
                svg::write_with_chinese(frame, Some(chinese)),
                "</template>\n".to_owned(),
            ]
        })
        .collect();
    format!(
        include_str!("../../web/replay.html"),
        title = html_escape::encode_safe(&printable(&title.to_string())),
        chinese_title = html_escape::encode_safe(&printable(&chinese.say(title))),
        style = include_str!("../../web/replay.css"),
        script = include_str!("../../web/replay.js"),
        frames = frames,
    )
}
