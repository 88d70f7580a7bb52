//! Writes a scene as SVG.

use base64::Engine;

use super::raster::encode_png;
use super::scene::{Anchor, Font, Ink, Scene, Shape, caption_text};
use fewest_puzzles::text::Translator;

/// Each shape has its colour, and a class by which a page can override it.
fn paint(ink: Ink) -> String {
    let ([r, g, b], class) = (ink.rgb(), format!("{ink:?}").to_lowercase());
    format!(r##"fill="#{r:02x}{g:02x}{b:02x}" class="{}""##, class.split('(').next().unwrap_or_default())
}

fn round(value: f32) -> f32 {
    (value * 10.0).round() / 10.0
}

/// XML has no way to write the last two characters of Unicode's first plane.
fn escaped(text: &str) -> String {
    html_escape::encode_safe(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

fn element(([x, y], shape): &([f32; 2], Shape), chinese: Option<&Translator>) -> String {
    let (x, y) = (round(*x), round(*y));
    match shape {
        Shape::Box { size, radius, ink } => {
            let [width, height] = size.map(round);
            format!(
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{}" {}/>"#,
                round(*radius),
                paint(*ink)
            )
        }
        Shape::Polygon { corners, ink } => {
            let corners =
                corners.iter().map(|[right, down]| format!("{},{}", round(x + right), round(y + down)));
            format!(r#"<polygon points="{}" {}/>"#, fewest_puzzles::text::joined(corners, " "), paint(*ink))
        }
        Shape::Text { text, font, anchor, ink, caption } => {
            let size = if *font == Font::Small { 13 } else { 19 };
            let anchor = if *anchor == Anchor::Middle { "middle" } else { "end" };
            let translate = |chinese: &Translator| match caption {
                Some(caption) => caption_text(caption, chinese),
                None => chinese.label(text),
            };
            let translation = chinese.map(translate).filter(|translation| translation != text);
            let translation = translation
                .map(|translation| format!(r#" data-zh="{}""#, escaped(&translation)))
                .unwrap_or_default();
            let role = if chinese.is_some() && caption.is_some() { " data-caption" } else { "" };
            let text = escaped(text);
            format!(
                r#"<text x="{x}" y="{y}" dy=".35em" font-size="{size}" text-anchor="{anchor}" {}{translation}{role}>{text}</text>"#,
                paint(*ink)
            )
        }
        Shape::Pixels { cols, pixels, zoom } => {
            let data = base64::engine::general_purpose::STANDARD.encode(encode_png(*cols, pixels));
            let (width, height) = (cols * zoom, pixels.len() / cols * zoom);
            format!(
                r#"<image x="{x}" y="{y}" width="{width}" height="{height}" image-rendering="pixelated" href="data:image/png;base64,{data}"/>"#
            )
        }
    }
}

pub fn write(scene: &Scene) -> String {
    write_with_chinese(scene, None)
}

/// Each text that has a translation carries it, for a page to swap in; and each caption says that it is one.
pub fn write_with_chinese(scene: &Scene, chinese: Option<&Translator>) -> String {
    let ([width, height], elements): (_, String) =
        (scene.size.map(round), scene.shapes.iter().map(|shape| element(shape, chinese)).collect());
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" font-family="system-ui, sans-serif"><rect width="100%" height="100%" {}/>{elements}</svg>"#,
        paint(Ink::Paper)
    )
}
