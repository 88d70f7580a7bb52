//! Reads and writes positions.

use foldhash::{HashMap, HashSet};

use super::algorithm::{self, Base, MoveNames};
use super::definition::{Definition, PieceKind, Position, Shape, Spot, Team, apply};
use crate::text::{Error, Result, Span, folded, integer, items, joined, message, quoted};

/// The number of the first piece in a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Numbering {
    FromZero,
    FromOne,
}

/// The numbering that `text` shows, by having a piece 0 or the largest piece. A list with open
/// slots may show neither.
pub(super) fn numbering(definition: &Definition, text: Span<'_>) -> Option<Numbering> {
    let text = definition.vocabulary().skip_title(text);
    let words = list_words(definition, text).ok().filter(|_| definition.label_names.is_empty())?;
    let has = |label: u16| {
        let label = label.to_string();
        words
            .iter()
            .any(|word| folded(word).trim_start_matches(['-', '+']).split(['+', '~']).next() == Some(&label))
    };
    let largest = definition.solved.iter().map(|spot| spot.kind.label).max()?;
    if has(largest) { Some(Numbering::FromOne) } else { has(0).then_some(Numbering::FromZero) }
}

/// A position in the file's own syntax, a list of pieces, or a move sequence played from `base`.
pub(super) fn read(
    definition: &Definition,
    text: Span<'_>,
    base: &Position,
    usual: Numbering,
) -> Result<Position> {
    if let Some(native) = (definition.read_native)(definition, text) {
        return native;
    }
    let numbering = numbering(definition, text).unwrap_or(usual);
    let text = definition.vocabulary().skip_title(text);
    let is_piece = |word: Span<'_>| {
        let name = folded(word.until("+").until("~").as_str());
        definition.label_names.iter().any(|known| folded(known) == name)
            || folded(&word.until("~")).chars().all(|c| c.is_ascii_digit() || "_?+-".contains(c))
    };
    if !text.words().next().is_some_and(is_piece) {
        return play(definition, text, base);
    }
    // Moves may have the names of pieces too.
    match read_list(definition, text, base, numbering) {
        Err(_) if text.words().all(|word| definition.contains(&word)) => play(definition, text, base),
        Err(error) if text.words().count() != definition.slots() => {
            play(definition, text, base).map_err(|_| error)
        }
        list => list,
    }
}

/// The position after the moves of `text`. None of them may be blocked.
pub(crate) fn play(definition: &Definition, text: Span<'_>, base: &Position) -> Result<Position> {
    let terms = algorithm::parse(text, definition, 0)?;
    if definition.blocks.is_empty() {
        return Ok(apply(&algorithm::evaluate(&terms, definition, 0)?, base));
    }
    let mut position = base.clone();
    algorithm::for_each_turn(&terms, &mut |text, name, exponent| {
        let turn = Base::Name(name.to_owned()).evaluate(definition, 0)?.power(exponent, &definition.moduli);
        if definition.is_blocked(&turn, &position) {
            let error = Error::at(text, message!("permutation-move-blocked", name = quoted(text)));
            return Err(error.help(message!("permutation-block-moves-whole")));
        }
        position = apply(&turn, &position);
        Ok(())
    })?;
    Ok(position)
}

fn list_words<'a>(definition: &Definition, text: Span<'a>) -> Result<Vec<Span<'a>>> {
    let words: Vec<_> = text.words().take(definition.slots() + 1).collect();
    if words.len() == definition.slots() {
        Ok(words)
    } else {
        items(text, definition.slots(), &message!("permutation-noun-piece"))
    }
}

/// `3+1` is piece 3 with twist 1; `-3` is the same for a burnt pancake. `_` is any piece, or after `+` any twist.
/// Pieces that end in `~`, or in `~` and the same letter, may be in any order.
pub(crate) fn read_list(
    definition: &Definition,
    text: Span<'_>,
    base: &Position,
    numbering: Numbering,
) -> Result<Position> {
    require_set_sizes(definition, text)?;
    let words = list_words(definition, text)?;
    let name_of = |kind: &PieceKind| match numbering {
        Numbering::FromZero => (i32::from(kind.label) - 1).to_string(),
        Numbering::FromOne => label_name(definition, kind.label),
    };
    let mut position = Vec::new();
    for orbit in &definition.orbits {
        let words = &words[orbit.slots.clone()];
        let names: Vec<_> = base[orbit.slots.clone()].iter().map(|spot| name_of(&spot.kind)).collect();
        let mut unplaced: HashMap<&str, Vec<PieceKind>> = HashMap::default();
        for (name, spot) in names.iter().zip(&base[orbit.slots.clone()]).rev() {
            unplaced.entry(name).or_default().push(spot.kind);
        }
        for &word in words {
            let Written { name, twist, team } = Written::split(word, orbit.orientations, &unplaced)?;
            if is_open(name) {
                if team.is_some() {
                    return Err(Error::at(word, message!("permutation-team-of-any"))
                        .help(message!("permutation-name-team")));
                }
                let twist = twist.filter(|_| name.len() < word.len() && orbit.orientations > 1);
                let turned = |twist| Spot { twist, is_label_open: true, ..Spot::new(0, orbit.orientations) };
                position.push(twist.map_or_else(Spot::open, turned));
                continue;
            }
            let known =
                if unplaced.contains_key(name.as_str()) { name.as_str().into() } else { folded(&name) };
            let kind = unplaced.get_mut(&*known).and_then(Vec::pop);
            let kind = kind.ok_or_else(|| misplaced(word, &known, &names, words))?;
            let (is_twist_open, twist) = (twist.is_none(), twist.unwrap_or(0) % kind.modulus);
            position.push(Spot { kind, twist, is_twist_open, team, ..Spot::new(0, 1) });
        }
    }
    Ok(position)
}

/// Where a list has a `/` between each two sets, a piece on the wrong side of one is a slip.
fn require_set_sizes(definition: &Definition, text: Span<'_>) -> Result<()> {
    let parts: Vec<_> = text.split(|c| c == '/').collect();
    let is_by_sets = parts.len() == definition.orbits.len()
        && parts.len() > 1
        && matches!(definition.shape, Shape::Values);
    for (part, orbit) in parts.iter().zip(&definition.orbits).filter(|_| is_by_sets) {
        let (size, found) = (orbit.slots.len(), part.words().count());
        // Single digits may run together.
        if found != size && items(*part, size, &message!("permutation-noun-piece")).is_err() {
            let cause = message!("kpuzzle-wrong-length", set = orbit.name, size, found);
            return Err(Error::at(part.trim(), cause).help(message!("permutation-one-for-each-slot")));
        }
    }
    Ok(())
}

fn is_open(word: Span<'_>) -> bool {
    matches!(&*folded(&word), "_" | "?")
}

/// The parts of one word of a list.
struct Written<'a> {
    name: Span<'a>,
    /// `None` for any.
    twist: Option<u8>,
    team: Option<Team>,
}

impl<'a> Written<'a> {
    /// One of the `known` names may have a `~` of its own.
    fn split<T>(word: Span<'a>, orientations: u8, known: &HashMap<&str, T>) -> Result<Self> {
        let (name, twist) = split_twist(word, orientations)?;
        let parts = name.split_once("~").or_else(|| name.split_once("～"));
        let Some((name, letter)) = parts.filter(|_| !known.contains_key(name.as_str())) else {
            return Ok(Self { name, twist, team: None });
        };
        let team = match folded(&letter).as_bytes() {
            [] => b'~',
            [letter] if letter.is_ascii_alphabetic() => letter.to_ascii_lowercase(),
            _ => {
                return Err(Error::at(word, message!("permutation-bad-team"))
                    .help(message!("permutation-write-team")));
            }
        };
        Ok(Self { name, twist, team: Team::new(team) })
    }
}

fn split_twist(word: Span<'_>, orientations: u8) -> Result<(Span<'_>, Option<u8>)> {
    if let Some(name) =
        word.strip_prefix("-").or_else(|| word.strip_prefix("－")).filter(|_| orientations == 2)
    {
        return Ok((name, Some(1)));
    }
    let word = word.trim_start_matches(|c| c == '+');
    match word.split_once("+") {
        Some((name, twist)) if is_open(twist) => Ok((name, None)),
        Some((_, twist)) if twist.contains('~') => {
            Err(Error::at(word, message!("permutation-bad-team")).help(message!("permutation-write-team")))
        }
        Some((name, twist)) => {
            Ok((name, Some(integer(twist, &message!("permutation-a-twist"), 0..=orientations - 1)?)))
        }
        None => Ok((word, Some(0))),
    }
}

/// `word`, one of `given`, asks for a piece `name` that is not left of those with these `names`.
fn misplaced(word: Span<'_>, name: &str, names: &[String], given: &[Span<'_>]) -> Error {
    let cause = match names.iter().filter(|known| *known == name).count() {
        0 => message!("permutation-no-such-piece", piece = quoted(word)),
        1 => message!("permutation-piece-twice", piece = quoted(word)),
        copies => message!("permutation-piece-too-often", piece = quoted(word), copies),
    };
    let given: HashSet<_> = given.iter().map(|word| folded(word.as_str().trim_start_matches('-'))).collect();
    let given: HashSet<_> = given.iter().filter_map(|word| word.split(['+', '~']).next()).collect();
    let help = match names.iter().find(|name| !given.contains(&*folded(name)) && !given.contains("_")) {
        Some(absent) => message!("permutation-piece-missing", piece = quoted(absent)),
        None => message!("permutation-use-pieces", pieces = joined(names.iter().take(40), " ")),
    };
    Error::at(word, cause).help(help)
}

pub(super) fn label_name(definition: &Definition, label: u16) -> String {
    match label.checked_sub(1) {
        Some(index) => {
            definition.label_names.get(index as usize).cloned().unwrap_or_else(|| label.to_string())
        }
        None => "_".to_owned(),
    }
}

pub(super) fn spot_name(definition: &Definition, spot: Spot) -> String {
    let mut name = label_name(definition, if spot.is_label_open { 0 } else { spot.kind.label });
    let is_any = name == "_";
    if let Some(team) = spot.team {
        name.push('~');
        name.extend(Some(char::from(team.get())).filter(|&letter| letter != '~'));
    }
    match (&definition.shape, spot.twist) {
        _ if spot.kind.modulus == 1 || (is_any && spot.is_twist_open) => name,
        _ if spot.is_twist_open => format!("{name}+_"),
        (_, 0) if !is_any => name,
        (Shape::Pancakes, 1) => format!("-{name}"),
        (_, twist) => format!("{name}+{twist}"),
    }
}

pub(super) fn write(definition: &Definition, position: &Position) -> String {
    let row = |spots: &[Spot]| joined(spots.iter().map(|&spot| spot_name(definition, spot)), " ");
    match &definition.shape {
        Shape::Grid { cols, slots } if slots.is_sorted() => joined(position.chunks(*cols).map(row), " / "),
        _ => joined(definition.orbits.iter().map(|orbit| row(&position[orbit.slots.clone()])), " / "),
    }
}

/// How many pieces of each `(orbit, label)` a position has, leaving out the spots that `skip` picks.
pub(super) fn stock(
    definition: &Definition,
    position: &Position,
    skip: fn(&Spot) -> bool,
) -> HashMap<(usize, u16), usize> {
    let mut stock = HashMap::default();
    for (slot, spot) in position.iter().enumerate().filter(|(_, spot)| !skip(spot)) {
        *stock.entry((definition.orbit_of(slot), spot.kind.label)).or_default() += 1;
    }
    stock
}

pub(super) fn legal(definition: &Definition, position: Position) -> Result<Position> {
    if definition.has_guards() && position.iter().any(|spot| spot.kind.label == 0) {
        let error = Error::new(message!("permutation-start-has-unknown-piece"));
        return Err(error.help(message!("permutation-name-open-piece")));
    }
    match definition.illegal_piece(&position) {
        Some((slot, label)) => {
            let orbit = &definition.orbits[definition.orbit_of(slot)];
            let slot = slot - orbit.slots.start + 1;
            Err(Error::new(message!("permutation-illegal-start", label, slot, set = orbit.name)))
        }
        None => Ok(position),
    }
}
