//! The `.map` files of the Moving AI benchmarks.

use fewest::grid::{Cells, Grid};

use crate::text::{Error, Legend, MAX_SIDE, Reader, Result, Span, Vocabulary, message};

/// Out of bounds, trees, and water, which cannot be entered from land.
const WALLS: &str = "@TOW";
/// Ground and swamp, which are open as `.` is.
const OPEN: [char; 2] = ['G', 'S'];
const KEYS: [&str; 4] = ["type", "height", "width", "map"];

pub(super) fn has_header(text: Span<'_>) -> bool {
    let first_word = |line: Span<'_>| line.words().next().map(|word| word.to_lowercase());
    let keys: Vec<_> = text.lines().take(KEYS.len() + 1).filter_map(first_word).collect();
    ["height", "width"].iter().all(|key| keys.iter().any(|found| found == key))
}

/// Such a map has no start or goal of its own.
pub(super) fn read(text: Span<'_>, walls: Option<&str>) -> Result<Grid> {
    let mut reader = Reader::new(Vocabulary::of_names(KEYS).skip_title(text));
    let (mut height, mut width) = (None, None);
    loop {
        let key = reader.word().ok_or_else(|| reader.missing(&message!("maze-map-keyword")))?;
        match key.to_lowercase().as_str() {
            // The type says which steps a benchmark allows; here --diagonal does.
            "type" => _ = reader.word(),
            "height" => height = Some(reader.number(&message!("maze-height"), 1..=MAX_SIDE)?.0),
            "width" => width = Some(reader.number(&message!("maze-width"), 1..=MAX_SIDE)?.0),
            "map" => break,
            _ => return Err(Error::unknown(key, &message!("maze-map-key"), KEYS)),
        }
    }
    let size = height.zip(width).ok_or_else(|| {
        Error::at(text, message!("maze-map-before-size")).help(message!("maze-move-map-down"))
    })?;
    let open = match walls {
        Some(walls) => Legend { floor: None, ..Legend::new(walls, []) }.read(&mut reader, Some(size))?.open,
        None => {
            Legend { advice: Some(|| message!("maze-other-walls")), ..Legend::new(WALLS, OPEN) }
                .read(&mut reader, Some(size))?
                .open
        }
    };
    reader.finish(&message!("maze-last-row"))?;
    let none = || Cells::new(size.0, size.1);
    Ok(Grid { open, starts: none(), goals: none(), diagonal: false, cuts_corners: false })
}
