//! Draws a scene into pixels, for PNG and GIF.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

use super::scene::{Anchor, Font, Ink, Rgb, Scene, Shape};

/// A scene with a longer side is drawn smaller, and without its text.
const LONGEST_SIDE: f32 = 6000.0;
const LONGEST_MOVING_SIDE: f32 = 1200.0;

struct Canvas {
    cols: usize,
    pixels: Vec<Rgb>,
}

impl Canvas {
    fn of(scene: &Scene, longest: f32) -> Self {
        let scale = (longest / scene.size[0].max(scene.size[1])).min(1.0);
        let [cols, rows] = scene.size.map(|side| ((side * scale).ceil() as usize).max(1));
        let mut canvas = Self { cols, pixels: vec![Ink::Paper.rgb(); cols * rows] };
        for (place, shape) in &scene.shapes {
            let place @ [x, y] = place.map(|at| at * scale);
            match shape {
                Shape::Box { size, radius, ink } => {
                    canvas.fill(place, size.map(|side| side * scale), radius * scale, ink.rgb());
                }
                Shape::Polygon { corners, ink } => {
                    let corners: Vec<_> =
                        corners.iter().map(|[right, down]| [x + right * scale, y + down * scale]).collect();
                    canvas.fill_polygon(&corners, ink.rgb());
                }
                Shape::Text { text, font, anchor, ink, .. } if scale >= 1.0 => {
                    canvas.write(place, text, *font, *anchor, ink.rgb());
                }
                Shape::Text { .. } => {}
                Shape::Pixels { cols, pixels, zoom } => {
                    let zoom = *zoom as f32 * scale;
                    let [width, height] =
                        [*cols, pixels.len() / cols].map(|count| (count as f32 * zoom) as usize);
                    for (row, col) in (0..height).flat_map(|row| (0..width).map(move |col| (row, col))) {
                        let colour =
                            pixels[(row as f32 / zoom) as usize * cols + (col as f32 / zoom) as usize];
                        canvas.blend(x as usize + col, y as usize + row, colour, 1.0);
                    }
                }
            }
        }
        canvas
    }

    fn blend(&mut self, col: usize, row: usize, colour: Rgb, cover: f32) {
        if let Some(pixel) = self.pixels.get_mut(row * self.cols + col).filter(|_| col < self.cols) {
            *pixel = std::array::from_fn(|channel| {
                (pixel[channel] as f32 * (1.0 - cover) + colour[channel] as f32 * cover + 0.5) as u8
            });
        }
    }

    /// A rounded box, with its edge smoothed by each pixel's distance from it.
    fn fill(&mut self, corner: [f32; 2], size: [f32; 2], radius: f32, colour: Rgb) {
        let [cols, rows] =
            [0, 1].map(|axis| corner[axis] as usize..(corner[axis] + size[axis]).ceil() as usize);
        let beyond = |axis: usize, at: usize| {
            (at as f32 + 0.5 - corner[axis] - size[axis] / 2.0).abs() - size[axis] / 2.0 + radius
        };
        for (row, col) in rows.flat_map(|row| cols.clone().map(move |col| (row, col))) {
            let (dx, dy) = (beyond(0, col), beyond(1, row));
            let distance = if dx > 0.0 && dy > 0.0 { dx.hypot(dy) } else { dx.max(dy) } - radius;
            self.blend(col, row, colour, (0.5 - distance).clamp(0.0, 1.0));
        }
    }

    /// It is convex, so a pixel is as far outside as it is beyond the worst side.
    fn fill_polygon(&mut self, corners: &[[f32; 2]], colour: Rgb) {
        let [cols, rows] = [0, 1].map(|axis| {
            let along = || corners.iter().map(|corner| corner[axis]);
            along().fold(f32::MAX, f32::min) as usize..along().fold(0.0, f32::max).ceil() as usize
        });
        let sides: Vec<_> = corners
            .iter()
            .zip(corners.iter().cycle().skip(1))
            .map(|(&[x, y], &[next_x, next_y])| {
                let length = (next_x - x).hypot(next_y - y);
                ([x, y], [(next_y - y) / length, (x - next_x) / length])
            })
            .collect();
        for (row, col) in rows.flat_map(|row| cols.clone().map(move |col| (row, col))) {
            let beyond = |&([x, y], outward): &([f32; 2], [f32; 2])| {
                (col as f32 + 0.5 - x) * outward[0] + (row as f32 + 0.5 - y) * outward[1]
            };
            let distance = sides.iter().map(beyond).fold(f32::MIN, f32::max);
            if distance < 0.5 {
                self.blend(col, row, colour, (0.5 - distance).min(1.0));
            }
        }
    }

    fn write(&mut self, [x, y]: [f32; 2], text: &str, font: Font, anchor: Anchor, colour: Rgb) {
        let height = if font == Font::Small { RasterHeight::Size16 } else { RasterHeight::Size24 };
        let pitch = get_raster_width(FontWeight::Regular, height);
        let left = (x - (text.chars().count() * pitch * anchor as usize) as f32 / 2.0).round() as usize;
        let top = (y - height.val() as f32 / 2.0).round() as usize;
        let glyph = |c: char| get_raster(c, FontWeight::Regular, height);
        for (index, glyph) in text.chars().filter_map(|c| glyph(c).or_else(|| glyph('?'))).enumerate() {
            for (row, line) in glyph.rows().enumerate() {
                for (col, &cover) in line.iter().enumerate() {
                    self.blend(left + index * pitch + col, top + row, colour, cover as f32 / 255.0);
                }
            }
        }
    }
}

pub fn encode_png(cols: usize, pixels: &[Rgb]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, cols as u32, (pixels.len() / cols) as u32);
    encoder.set_color(png::ColorType::Rgb);
    let written = encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(pixels.as_flattened()).and_then(|()| writer.finish()));
    written.expect("writing to memory cannot fail");
    bytes
}

/// It is drawn smaller if `memory` is short.
pub fn png(scene: &Scene, memory: Option<u64>) -> Vec<u8> {
    /// On the canvas, and in the encoder.
    const BYTES_PER_PIXEL: u64 = 8;
    let [width, height] = scene.size;
    let pixels = memory.map_or(f32::MAX, |bytes| (bytes / BYTES_PER_PIXEL) as f32);
    let fitting = (pixels / (width * height)).sqrt() * width.max(height);
    let Canvas { cols, pixels } = Canvas::of(scene, fitting.clamp(LONGEST_MOVING_SIDE, LONGEST_SIDE));
    encode_png(cols, &pixels)
}

/// The scenes must have one size.
pub fn gif(scenes: &[Scene]) -> Vec<u8> {
    let mut shown = Vec::new();
    let mut frames = scenes.iter().enumerate().map(|(index, scene)| {
        let Canvas { cols, pixels } = Canvas::of(scene, LONGEST_MOVING_SIDE);
        // What has not changed is left clear, which takes almost no room.
        let change = |(at, &pixel @ [red, green, blue]): (usize, &Rgb)| {
            if shown.get(at) == Some(&pixel) { [0; 4] } else { [red, green, blue, u8::MAX] }
        };
        let mut changes: Vec<_> = pixels.iter().enumerate().flat_map(change).collect();
        let mut frame =
            gif::Frame::from_rgba_speed(cols as u16, (pixels.len() / cols) as u16, &mut changes, 10);
        (frame.dispose, shown) = (gif::DisposalMethod::Keep, pixels);
        let is_wave = scene.shapes.iter().any(|(_, shape)| matches!(shape, Shape::Pixels { .. }));
        frame.delay = if index + 1 == scenes.len() {
            250
        } else if is_wave {
            8
        } else {
            (2000 / scenes.len()).clamp(15, 70) as u16
        };
        frame
    });
    let mut encode = || {
        let first = frames.next().unwrap_or_default();
        let mut encoder = gif::Encoder::new(Vec::new(), first.width, first.height, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        std::iter::once(first).chain(&mut frames).try_for_each(|frame| encoder.write_frame(&frame))?;
        encoder.into_inner()
    };
    encode().expect("writing to memory cannot fail")
}
