//! Mazes drawn one pixel to a cell. Light is open; gaps in the top row are the starts, and gaps in
//! the bottom row the goals.

use std::io::Cursor;

use fewest::grid::Grid;
use png::{Decoder, DecodingError, Transformations};

use crate::text::message;
use crate::{Error, Result};

const MAX_SIDE: u32 = 40_000;
/// An interlaced picture has to be held whole, at up to four bytes a pixel.
const MAX_INTERLACED_PIXELS: u64 = 64 << 20;
/// No deflate stream is smaller than its contents by more than this.
const BEST_COMPRESSION: u64 = 1032;

pub(crate) fn read(name: &str, bytes: &[u8], needs_start: bool) -> Result<Grid> {
    let damaged = |cause: DecodingError| {
        Error::new(message!("png-unreadable", name, cause = cause.to_string()))
            .help(message!("png-save-again"))
    };
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let header = decoder.read_header_info().map_err(damaged)?;
    let (cols, rows, is_interlaced) = (header.width, header.height, header.interlaced);
    let pixels = rows as u64 * cols as u64;
    if rows.max(cols) > MAX_SIDE {
        return Err(Error::new(message!("png-too-large", name, cols, rows, most = MAX_SIDE))
            .help(message!("png-one-pixel-a-cell")));
    }
    if is_interlaced && pixels > MAX_INTERLACED_PIXELS {
        let cause = message!("png-interlaced-too-large", name, cols, rows, most = MAX_INTERLACED_PIXELS);
        return Err(Error::new(cause).help(message!("png-save-uninterlaced")));
    }
    if pixels / 8 > bytes.len() as u64 * BEST_COMPRESSION {
        return Err(Error::new(message!("png-too-short", name, cols, rows)).help(message!("png-save-again")));
    }

    let mut reader = decoder.read_info().map_err(damaged)?;
    let (samples, mut grid) = (reader.output_color_type().0.samples(), Grid::new(rows, cols));
    let mut add_row = |row: u32, line: &[u8]| {
        let pack = |eight: &[u8]| {
            eight.chunks(samples).rev().fold(0, |bits, pixel| bits << 1 | u8::from(is_light(pixel)))
        };
        let bitmap: Vec<_> = line.chunks(8 * samples).map(pack).collect();
        grid.open.insert_row(row, &bitmap);
        for (edge, marks) in [(0, &mut grid.starts), (rows - 1, &mut grid.goals)] {
            if row == edge {
                marks.insert_row(row, &bitmap);
            }
        }
    };
    if is_interlaced {
        let mut picture = vec![0; pixels as usize * samples];
        reader.next_frame(&mut picture).map_err(damaged)?;
        (0..).zip(picture.chunks(cols as usize * samples)).for_each(|(row, line)| add_row(row, line));
    } else {
        for row in 0..rows {
            let line = reader
                .next_row()
                .map_err(damaged)?
                .ok_or_else(|| Error::new(message!("png-rows-missing", name, cols, rows)))?;
            add_row(row, line.data());
        }
    }
    if needs_start && grid.starts.is_empty() {
        let error = Error::new(message!("png-no-start", name));
        return Err(error.help(message!("png-give-start")));
    }
    Ok(grid)
}

/// As it looks on white paper.
fn is_light(pixel: &[u8]) -> bool {
    let luma = |r: u8, g: u8, b: u8| (3 * r as u32 + 6 * g as u32 + b as u32) / 10;
    let (grey, alpha) = match *pixel {
        [grey] => return grey >= 128,
        [grey, alpha] => (grey as u32, alpha),
        [r, g, b] => (luma(r, g, b), u8::MAX),
        [r, g, b, alpha, ..] => (luma(r, g, b), alpha),
        [] => return false,
    };
    (255 - grey) * (alpha as u32) < 128 * 255
}
