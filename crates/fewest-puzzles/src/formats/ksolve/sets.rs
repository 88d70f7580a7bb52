//! Blocks that give numbers for each set: positions, moves and bandages.

use super::syntax::{PUZZLE_KEYWORDS, Statement, Tool, keyword_among};
use crate::families::permutation::Transform;
use crate::families::permutation::definition::{Definition, MAX_LABEL, Orbit, Position, Spot};
use crate::formats::generators_file::read_sources;
use crate::text::{Error, Result, Span, fold, integer, message};

/// How a block counts, and what it is for.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub tool: Tool,
    /// twsearch's newer blocks count from 0, and list a move's orientations by where pieces arrive.
    pub is_newer: bool,
}

/// A set's name in a block, and the numbers that follow it.
pub(super) struct SetPart<'a> {
    pub orbit: usize,
    name: Span<'a>,
    /// Line by line.
    numbers: Vec<Vec<Span<'a>>>,
}

/// ksolve reads words and not lines, so a set's numbers may share its line, or take several.
pub(super) fn parts<'a>(definition: &Definition, body: &[Statement<'a>]) -> Result<Vec<SetPart<'a>>> {
    let mut parts: Vec<SetPart<'a>> = Vec::new();
    for line in body {
        let mut begins_line = true;
        for &word in &line.words {
            let is_name = definition.orbits.iter().any(|orbit| word == orbit.name.as_str());
            let is_number = !is_name && word.starts_with(|c| matches!(fold(c), '0'..='9' | '?' | '-'));
            if let Some(part) = parts.last_mut().filter(|_| is_number) {
                match part.numbers.last_mut() {
                    Some(numbers) if !begins_line => numbers.push(word),
                    _ => part.numbers.push(vec![word]),
                }
            } else {
                let orbit = find_set(definition, word)?;
                if parts.iter().any(|part| part.orbit == orbit) {
                    return Err(
                        Error::at(word, message!("ksolve-set-twice")).help(message!("permutation-keep-one"))
                    );
                }
                parts.push(SetPart { orbit, name: word, numbers: Vec::new() });
            }
            begins_line = false;
        }
    }
    match parts.iter().find(|part| part.numbers.is_empty()) {
        Some(bare) => {
            Err(Error::at(bare.name, message!("ksolve-set-lacks-numbers"))
                .help(message!("ksolve-add-numbers")))
        }
        None => Ok(parts),
    }
}

fn find_set(definition: &Definition, word: Span<'_>) -> Result<usize> {
    definition.orbit_named(word).map_err(|unknown| match keyword_among(&word, &PUZZLE_KEYWORDS) {
        Some(_) => {
            Error::at(word, message!("ksolve-earlier-block-open")).help(message!("ksolve-add-end-before"))
        }
        None => unknown,
    })
}

impl<'a> SetPart<'a> {
    pub fn all(&self) -> impl Iterator<Item = Span<'a>> {
        self.numbers.iter().flatten().copied()
    }

    /// A word for each piece, and then one for each piece's orientation or none at all.
    pub fn pieces_and_twists(&self, orbit: &Orbit) -> Result<(Vec<Span<'a>>, Vec<Span<'a>>)> {
        let size = orbit.slots.len();
        let mut pieces: Vec<_> = self.all().collect();
        if pieces.len() == size || pieces.len() == 2 * size {
            let twists = pieces.split_off(size);
            return Ok((pieces, twists));
        }
        let Some(line) = self.numbers.iter().find(|line| line.len() != size) else {
            return Err(Error::at(self.numbers[2][0], message!("ksolve-set-is-complete"))
                .help(message!("ksolve-remove-line")));
        };
        let cause = message!("ksolve-wrong-length", set = orbit.name, size, found = line.len());
        Err(Error::at(line[0].through(line[line.len() - 1]), cause)
            .help(message!("permutation-number-for-each-piece")))
    }
}

/// ksolve takes any orientation and reduces it. For twsearch a large one is a slip, but for a lone centre.
fn read_twist(word: Span<'_>, orbit: &Orbit, tool: Tool) -> Result<i32> {
    let orientations = i32::from(orbit.orientations);
    let most = match tool {
        Tool::Ksolve => i32::MAX,
        Tool::Twsearch if orbit.slots.len() == 1 => orientations,
        Tool::Twsearch => orientations - 1,
    };
    integer(word, &message!("permutation-an-orientation"), -most..=most)
}

pub(super) fn read_transform(
    definition: &Definition,
    body: &[Statement<'_>],
    style: Style,
) -> Result<Transform> {
    let mut transform = Transform::identity(definition.slots());
    let mut unseen_turns = Vec::new();
    for part in parts(definition, body)? {
        let orbit = &definition.orbits[part.orbit];
        let (pieces, twists) = part.pieces_and_twists(orbit)?;
        let sources = read_sources(&pieces, orbit, usize::from(!style.is_newer))?;
        transform.sources[orbit.slots.clone()].copy_from_slice(&sources);
        for (slot, source) in orbit.slots.clone().zip(sources) {
            let listed_at = if style.is_newer { slot } else { source as usize } - orbit.slots.start;
            let Some(&word) = twists.get(listed_at) else { continue };
            let twist = read_twist(word, orbit, style.tool)?;
            transform.twists[slot] = twist.rem_euclid(orbit.orientations.into()) as u8;
            // This is how ksolve's files say that a move turns a plain centre.
            if twist != 0 && orbit.orientations == 1 {
                unseen_turns.push(slot);
            }
        }
    }
    // A power of the move may bring such a piece back, turned, to any slot of its cycle.
    let mut slots: Vec<_> =
        unseen_turns.into_iter().flat_map(|slot| transform.cycle_of(slot)).map(|slot| slot as u16).collect();
    slots.sort_unstable();
    slots.dedup();
    transform.unseen_turns = slots;
    Ok(transform)
}

fn read_label(word: Span<'_>, style: Style) -> Result<usize> {
    let first = usize::from(!style.is_newer);
    Ok(integer(word, &message!("permutation-a-piece"), first..=MAX_LABEL)? + 1 - first)
}

/// The solved position, in which `?` is an orientation that does not matter.
pub(super) fn read_solved(definition: &Definition, body: &[Statement<'_>], style: Style) -> Result<Position> {
    let mut position = definition.solved.clone();
    for part in parts(definition, body)? {
        let orbit = &definition.orbits[part.orbit];
        let (pieces, twists) = part.pieces_and_twists(orbit)?;
        let spots = &mut position[orbit.slots.clone()];
        for (index, spot) in spots.iter_mut().enumerate() {
            *spot = Spot::new(read_label(pieces[index], style)?, orbit.orientations);
            match twists.get(index) {
                Some(&word) if word == "?" => spot.kind.modulus = 1,
                Some(&word) => {
                    spot.twist =
                        read_twist(word, orbit, style.tool)?.rem_euclid(orbit.orientations.into()) as u8;
                }
                None => {}
            }
        }
        let clashes = |one: &Spot| {
            spots.iter().any(|other| one.kind.label == other.kind.label && one.kind != other.kind)
        };
        if let Some(index) = spots.iter().position(clashes) {
            return Err(Error::at(twists[index], message!("ksolve-marks-differ"))
                .help(message!("ksolve-mark-all-or-none")));
        }
    }
    Ok(position)
}

/// A scramble, in which `?` leaves a slot's piece or orientation open, and may have a number after it.
pub(super) fn read_scramble(
    definition: &Definition,
    body: &[Statement<'_>],
    style: Style,
) -> Result<Position> {
    let mut position = definition.solved.clone();
    if style.tool == Tool::Twsearch {
        // twsearch gives a set that the scramble omits its solved pieces, but no twists.
        for spot in &mut position {
            spot.twist = 0;
        }
    }
    for part in parts(definition, body)? {
        let orbit = &definition.orbits[part.orbit];
        let (pieces, twists) = part.pieces_and_twists(orbit)?;
        let mut unplaced: Vec<_> =
            definition.solved[orbit.slots.clone()].iter().map(|spot| spot.kind).collect();
        for (index, spot) in position[orbit.slots.clone()].iter_mut().enumerate() {
            let (is_label_open, label) = split_open(pieces[index]);
            *spot = Spot { is_label_open, ..Spot::new(0, orbit.orientations) };
            if let Some(word) = label {
                let label = read_label(word, style)?;
                let Some(found) = unplaced.iter().position(|kind| kind.label as usize == label) else {
                    let error = Error::at(word, message!("ksolve-no-further-piece", piece = word));
                    return Err(error.help(message!("ksolve-use-solved-pieces")));
                };
                spot.kind = unplaced.swap_remove(found);
            }
            let (is_twist_open, twist) = twists.get(index).map_or((false, None), |&word| split_open(word));
            spot.is_twist_open = is_twist_open && spot.kind.modulus > 1;
            if let Some(word) = twist {
                spot.twist = read_twist(word, orbit, style.tool)?.rem_euclid(spot.kind.modulus.into()) as u8;
            }
        }
    }
    Ok(position)
}

/// Whether `word` begins with `?`, and its number if it has one.
fn split_open(word: Span<'_>) -> (bool, Option<Span<'_>>) {
    match word.strip_prefix("?") {
        Some(number) => (true, Some(number).filter(|number| !number.is_empty())),
        None => (false, Some(word)),
    }
}

/// A piece of `Solved`, as `Block` and `Illegal` name it.
pub(super) fn read_piece(definition: &Definition, orbit: usize, word: Span<'_>) -> Result<u16> {
    let label = integer(word, &message!("permutation-a-piece"), 1..=MAX_LABEL as u16)?;
    let orbit = &definition.orbits[orbit];
    if !definition.solved[orbit.slots.clone()].iter().any(|spot| spot.kind.label == label) {
        return Err(Error::at(word, message!("ksolve-set-lacks-piece", set = orbit.name, label))
            .help(message!("ksolve-use-solved-number")));
    }
    Ok(label)
}
