//! Reads levels in the XSB, SOK and SLC formats.

use foldhash::HashSet;

use super::runs::{character_at, expand};
use super::xml;
use crate::text::{Collection, Line, Span, folded, is_rule, message, quoted};
use crate::{Error, Result};

const LONGEST_SIDE: usize = 100;
const FLOORS: &str = " -_";
const PLAYERS: &str = "@+pP";
/// All that can stand on a floor.
const THINGS: &str = "@+pP$*bB.";

/// A row and a column, from 0.
pub(super) type Square = (usize, usize);

pub(super) struct Level {
    /// What never changes, in the usual characters. Rows may differ in length.
    pub backdrop: Vec<Vec<char>>,
    /// The squares that the player could get to if there were no boxes, in reading order.
    pub floor: Vec<Square>,
    /// Those on the floor.
    pub boxes: Vec<Square>,
    pub player: Square,
}

pub(super) fn split(text: Span<'_>) -> Result<Collection<'_>> {
    if xml::fits(text) {
        return xml::split(text);
    }
    let rules = rules_between_levels(text);
    let collection = Collection::split(text, |line, row| {
        if rules.binary_search(&line.as_ptr()).is_ok() { Line::Note } else { classify(line, row) }
    });
    if collection.levels.is_empty() {
        // A board in other symbols is all notes. Reading one of its rows names a symbol.
        let is_drawn = |line: &Span<'_>| !has_word(line) && !line.chars().all(is_bare);
        let mut drawn = text.lines().map(|line| line.until(";")).filter(is_drawn);
        drawn.try_for_each(|line| squares(line).map(drop))?;
    }
    Ok(collection)
}

/// Where each line of dashes begins that parts two levels. Within one, it is a row of floor.
fn rules_between_levels(text: Span<'_>) -> Vec<*const u8> {
    let lines: Vec<_> = text.raw_lines().collect();
    let is_row = |line: &&Span<'_>| !is_rule(line) && line.contains(['#', '*']) && !has_word(line);
    let is_no_fragment = |rows: Vec<&Span<'_>>| {
        rows.is_empty() || rows.iter().any(|row| row.contains(|c| PLAYERS.contains(c)))
    };
    let parts_levels = |&at: &usize| {
        is_no_fragment(lines[..at].iter().rev().take_while(is_row).collect())
            && is_no_fragment(lines[at + 1..].iter().take_while(is_row).collect())
    };
    (0..lines.len())
        .filter(|&at| is_rule(&lines[at]))
        .filter(parts_levels)
        .map(|at| lines[at].as_ptr())
        .collect()
}

/// Whether it can stand in a row that has nothing but walls and floor.
fn is_bare(c: char) -> bool {
    c == '#' || FLOORS.contains(c) || c.is_ascii_digit() || "()|".contains(c)
}

/// Whether it has three different letters, as prose does and a board does not.
fn is_word(letters: &str) -> bool {
    letters.chars().filter(|&c| !THINGS.contains(c)).collect::<HashSet<_>>().len() > 2
}

fn has_word(line: &str) -> bool {
    line.split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// Whether it begins as the player's row does, whatever its walls and whatever slips it has. To take that for a
/// note would drop a level.
fn has_player(line: &str) -> bool {
    let line = folded(line);
    let first_word = line.split(|c: char| !c.is_alphabetic()).find(|letters| is_word(letters));
    let drawn = &line[..first_word.and_then(|word| line.find(word)).unwrap_or(line.len())];
    let is_walled = drawn.starts_with('#') || drawn.chars().next() == drawn.chars().next_back();
    let is_inside = drawn.find('@').is_some_and(|at| at > 0 && at + 1 < drawn.len());
    is_inside && (is_walled || drawn.contains(['$', '*']))
}

fn classify(line: Span<'_>, row: Option<Span<'_>>) -> Line {
    let line = line.until(";").trim();
    let is_known = |c: char| is_bare(c) || THINGS.contains(c);
    let is_board =
        !line.is_empty() && line.chars().all(is_known) && !line.ends_with(|c: char| c.is_ascii_digit());
    if is_board && line.contains('#') && !line.chars().all(is_bare) {
        let rows: Vec<_> = line.as_str().trim_end_matches('|').split('|').collect();
        let is_closed = [rows[0], rows[rows.len() - 1]].iter().all(|row| row.chars().all(is_bare));
        return if is_closed && line.contains(|c| PLAYERS.contains(c)) { Line::Whole } else { Line::Row };
    }
    // Apart from a level, a line of walls is an ornament. Beside one, a line between walls may hide a slip.
    let inner = line.trim_matches(|c| FLOORS.contains(c));
    let is_between_walls = inner.starts_with('#') && inner.ends_with('#');
    let is_plain = is_board && (inner.is_empty() || inner.contains(['#', '*']));
    if has_player(&inner) || (row.is_some() && (is_between_walls || is_plain)) {
        Line::Row
    } else {
        Line::Note
    }
}

impl Level {
    /// `text` is one level of a collection.
    pub fn read(text: Span<'_>) -> Result<Self> {
        let drawing = squares(text)?;
        let all = || {
            (0..)
                .zip(&drawing)
                .flat_map(|(row, line)| (0..).zip(line).map(move |(col, square)| ((row, col), square)))
        };
        let marked =
            |symbols: &'static str| all().filter(move |(_, square)| symbols.contains(square.as_str()));

        let mut players = marked(PLAYERS);
        let Some((player, _)) = players.next() else {
            return Err(Error::at(text, message!("sokoban-no-player")).help(message!("sokoban-draw-player")));
        };
        if let Some((_, &second)) = players.next() {
            return Err(Error::at(second, message!("sokoban-second-player"))
                .help(message!("sokoban-separate-levels")));
        }
        let floor = enclosure(&drawing, player)?;
        let (boxes, targets) = (marked("$*bB").count(), marked(".*B+P").count());
        if boxes != targets {
            return Err(Error::at(text, message!("sokoban-boxes-unlike-targets", boxes, targets))
                .help(message!("sokoban-target-each-box")));
        }

        let is_floor = |square: &Square| floor.binary_search(square).is_ok();
        let mut backdrop = vec![Vec::new(); drawing.len()];
        for (square, symbol) in all() {
            backdrop[square.0].push(match symbol.as_str() {
                "#" => '#',
                "$" | "b" if !is_floor(&square) => '$',
                "*" | "B" if !is_floor(&square) => '*',
                "." | "*" | "B" | "+" | "P" => '.',
                _ => '_',
            });
        }
        let boxes = marked("$*bB").map(|(square, _)| square).filter(is_floor).collect();
        Ok(Self { backdrop, floor, boxes, player })
    }
}

/// The character of each square. Rows with nothing in them are left out, since they lie outside the walls.
fn squares(text: Span<'_>) -> Result<Vec<Vec<Span<'_>>>> {
    let mut rows = Vec::new();
    let lines = if xml::fits(text) {
        xml::rows(text)?
    } else {
        text.raw_lines().map(|line| line.until(";")).collect()
    };
    for line in lines.into_iter().map(Span::trim_end) {
        for row in expand(line, LONGEST_SIDE * (LONGEST_SIDE + 1))?.split(|&(symbol, _)| symbol == '|') {
            let length =
                row.iter().rposition(|&(symbol, _)| !FLOORS.contains(symbol)).map_or(0, |last| last + 1);
            let is_known = |symbol: char| symbol == '#' || FLOORS.contains(symbol) || THINGS.contains(symbol);
            if let Some(&(symbol, offset)) = row.iter().find(|&&(symbol, _)| !is_known(symbol)) {
                let place = character_at(line, offset);
                let cause = if symbol == '\t' {
                    message!("sokoban-tab")
                } else {
                    message!("sokoban-not-a-square", found = quoted(place))
                };
                return Err(Error::at(place, cause).help(message!("sokoban-legend")));
            }
            if length > 0 {
                rows.push(row[..length].iter().map(|&(_, offset)| character_at(line, offset)).collect());
            }
            if length.max(rows.len()) > LONGEST_SIDE {
                return Err(Error::at(line, message!("sokoban-too-large", most = LONGEST_SIDE)));
            }
        }
    }
    Ok(rows)
}

/// The squares within the walls that surround the player, in reading order.
fn enclosure(drawing: &[Vec<Span<'_>>], player: Square) -> Result<Vec<Square>> {
    let mut floor = std::collections::BTreeSet::from([player]);
    let mut unexpanded = vec![player];
    while let Some((row, col)) = unexpanded.pop() {
        for next in [(row.wrapping_sub(1), col), (row + 1, col), (row, col.wrapping_sub(1)), (row, col + 1)] {
            let Some(symbol) = drawing.get(next.0).and_then(|line| line.get(next.1)) else {
                return Err(Error::at(drawing[row][col], message!("sokoban-open-wall"))
                    .help(message!("sokoban-close-wall")));
            };
            if *symbol != "#" && floor.insert(next) {
                unexpanded.push(next);
            }
        }
    }
    Ok(floor.into_iter().collect())
}
