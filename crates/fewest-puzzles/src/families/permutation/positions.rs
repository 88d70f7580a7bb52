//! Reads and writes positions, and settles a puzzle's start and goals.

use foldhash::HashMap;

use super::Definition;
use super::algorithm::{self, Names};
use super::definition::{Kind, Position, Shape, Spot, apply};
use crate::text::Span;
use crate::text::{integer, items, joined, quoted};
use crate::{Error, Result, Setup};

/// A position in the file's own syntax, a list of pieces, or a move sequence played from `base`.
pub(super) fn read(definition: &Definition, text: Span<'_>, base: &Position) -> Result<Position> {
    if let Some(native) = (definition.read_native)(definition, text) {
        return native;
    }

    let text = definition.vocabulary().skip_title(text);
    let as_moves = algorithm::evaluate(text, definition, 0).map(|transform| apply(&transform, base));
    let Some(first) = text.words().next() else { return as_moves };
    let is_piece = |word: Span<'_>| {
        definition.label_names.iter().any(|name| Some(name.as_str()) == Some(word.until("+").as_str()))
    };
    let is_list = is_piece(first) || first.chars().all(|c| c.is_ascii_digit() || "_?+-".contains(c));
    let is_all_moves = as_moves.is_ok() && text.words().all(|word| definition.contains(&word));
    match is_list.then(|| read_list(definition, text, base)) {
        Some(list) if list.is_ok() || !is_all_moves => list,
        _ => as_moves,
    }
}

/// `3+1` is piece 3 with twist 1; `-3` is the same for a burnt pancake; `_` is any piece.
pub(crate) fn read_list(definition: &Definition, text: Span<'_>, base: &Position) -> Result<Position> {
    let mut given: Vec<_> = text.words().collect();
    if given.len() != definition.slots() {
        given = items(text, definition.slots(), "piece")?;
    }
    let mut position = Vec::new();
    for orbit in &definition.orbits {
        let mut unplaced: Vec<_> = base[orbit.slots.clone()].iter().map(|spot| spot.kind).collect();
        for &word in &given[orbit.slots.clone()] {
            if matches!(word.as_str(), "_" | "?") {
                position.push(Spot::open());
                continue;
            }
            let (name, twist) = match (word.strip_prefix("-"), word.split_once("+")) {
                (Some(name), _) if orbit.orientations == 2 => (name, 1),
                (_, Some((name, twist))) if !name.is_empty() => {
                    (name, integer(twist, "a twist", 0..=orbit.orientations - 1)?)
                }
                _ => (word.trim_start_matches(|c| c == '+'), 0),
            };
            let is_named = |kind: &Kind| label_name(definition, kind.label) == name.as_str();
            let Some(found) = unplaced.iter().position(is_named) else {
                return Err(misplaced(
                    definition,
                    word,
                    &base[orbit.slots.clone()],
                    &given[orbit.slots.clone()],
                    is_named,
                ));
            };
            let kind = unplaced.swap_remove(found);
            position.push(Spot { kind, twist: twist % kind.modulus, ..Spot::new(0, 1) });
        }
    }
    Ok(position)
}

fn misplaced(
    definition: &Definition,
    word: Span<'_>,
    spots: &[Spot],
    given: &[Span<'_>],
    is_named: impl Fn(&Kind) -> bool,
) -> Error {
    let names = || spots.iter().map(|spot| label_name(definition, spot.kind.label));
    let is_given = |name: &String| {
        given.iter().any(|word| word.as_str().trim_start_matches('-').split('+').next() == Some(name))
    };
    let cause = match spots.iter().filter(|spot| is_named(&spot.kind)).count() {
        0 => format!("there is no piece {}", quoted(word)),
        1 => format!("piece {} appears twice", quoted(word)),
        copies => format!("piece {} appears more than {copies} times", quoted(word)),
    };
    match names().find(|name| !is_given(name)) {
        Some(absent) => Error::at(word, cause).help(format!("piece {} is missing", quoted(&absent))),
        None => Error::at(word, cause).help(format!("use the pieces {}", joined(names().take(40), " "))),
    }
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
    let name = label_name(definition, if spot.is_label_open { 0 } else { spot.kind.label });
    match (&definition.shape, spot.twist) {
        _ if spot.twist == 0 || spot.is_twist_open || name == "_" => name,
        (Shape::Pancakes, _) => format!("-{name}"),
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

/// The position that move sequences are played from, the start, and the goals.
/// Slots that the start leaves unknown, the puzzle's own goals leave open.
pub(super) fn settle(
    definition: &Definition,
    setup: &Setup<'_>,
) -> Result<(Position, Position, Vec<Position>)> {
    let given_goal = setup.read_goal(|text| read(definition, text, &definition.solved))?;
    let kinds = |position: &Position| {
        let mut kinds: Vec<_> =
            position.iter().enumerate().map(|(slot, spot)| (definition.orbit_of(slot), spot.kind)).collect();
        kinds.sort_unstable();
        kinds
    };
    // A goal may tell fewer pieces apart than the puzzle does; then it is the puzzle that is meant.
    let is_own_puzzle = |goal: &&Position| {
        goal.iter().all(|spot| !spot.is_label_open && !spot.is_twist_open)
            && kinds(goal) != kinds(&definition.solved)
    };
    let base = given_goal.as_ref().filter(is_own_puzzle).unwrap_or(&definition.solved).clone();
    let start = setup.read_start(|text| {
        read(definition, text, &base)
            .and_then(|start| legal(definition, start).map_err(|error| error.or_at(text)))
    })?;
    let start = start.map_or_else(|| legal(definition, base.clone()), Ok)?;

    let own_goals = || {
        if definition.goals.is_empty() { vec![definition.solved.clone()] } else { definition.goals.clone() }
    };
    let is_given = given_goal.is_some();
    let mut goals = given_goal.map_or_else(own_goals, |goal| vec![goal]);
    for orbit in &definition.orbits {
        let spots = &start[orbit.slots.clone()];
        let are_alike = spots.iter().all(|spot| spot.kind.label == spots[0].kind.label);
        for goal in &mut goals {
            for (wanted, spot) in goal[orbit.slots.clone()].iter_mut().zip(spots) {
                if !(is_given && spot.is_label_open) {
                    wanted.is_label_open |= spot.is_label_open || are_alike;
                    wanted.is_twist_open |= spot.is_twist_open;
                }
            }
        }
    }
    Ok((base, start, goals))
}

pub(super) fn legal(definition: &Definition, position: Position) -> Result<Position> {
    if definition.has_guards() && position.iter().any(|spot| spot.kind.label == 0) {
        let error = Error::new("a puzzle with `Block` or `Illegal` needs to know every piece of a start");
        return Err(error.help("write `?3` for piece 3 in a slot that the goal leaves open"));
    }
    match definition.illegal.iter().find(|&&(slot, label)| position[slot].kind.label == label) {
        Some(&(slot, label)) => {
            let orbit = &definition.orbits[definition.orbit_of(slot)];
            let place = format!("slot {} of {}", slot - orbit.slots.start + 1, orbit.name);
            Err(Error::new(format!("the start is illegal: piece {label} may not be in {place}")))
        }
        None => Ok(position),
    }
}

/// Makes alike whatever no goal tells apart.
pub(super) fn merge_open_pieces(definition: &Definition, start: &mut Position, goals: &[Position]) {
    for orbit in &definition.orbits {
        let wanted = || goals.iter().flat_map(|goal| &goal[orbit.slots.clone()]);
        for spot in &mut start[orbit.slots.clone()] {
            let label = spot.kind.label;
            if !wanted().any(|wanted| !wanted.is_label_open && wanted.kind.label == label) {
                spot.kind.label = 0;
            }
            if wanted()
                .all(|wanted| wanted.is_twist_open || !(wanted.is_label_open || wanted.kind.label == label))
            {
                (spot.kind.modulus, spot.twist) = (1, 0);
            }
        }
    }
}
