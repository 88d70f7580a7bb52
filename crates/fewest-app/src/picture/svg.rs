//! Writes a scene as SVG.

use base64::Engine;

use super::raster::encode_png;
use super::scene::{Anchor, Font, Ink, Scene, Shape};

/// Each shape has its colour, and a class by which a page can override it.
fn paint(ink: Ink) -> String {
    let ([r, g, b], class) = (ink.rgb(), format!("{ink:?}").to_lowercase());
    format!(r##"fill="#{r:02x}{g:02x}{b:02x}" class="{}""##, class.split('(').next().unwrap_or_default())
}

fn round(value: f32) -> f32 {
    (value * 10.0).round() / 10.0
}

fn element(([x, y], shape): &([f32; 2], Shape)) -> String {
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
        Shape::Text { text, font, anchor, ink } => {
            let size = if *font == Font::Small { 13 } else { 19 };
            let anchor = if *anchor == Anchor::Middle { "middle" } else { "end" };
            // XML has no way to write these two.
            let text = html_escape::encode_safe(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
            format!(
                r#"<text x="{x}" y="{y}" dy=".35em" font-size="{size}" text-anchor="{anchor}" {}>{text}</text>"#,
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
    let ([width, height], elements): (_, String) =
        (scene.size.map(round), scene.shapes.iter().map(element).collect());
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" font-family="system-ui, sans-serif"><rect width="100%" height="100%" {}/>{elements}</svg>"#,
        paint(Ink::Paper)
    )
}
