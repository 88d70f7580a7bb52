//! `KPuzzle` JSON, as cubing.js and twips use it, and its pattern files.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::generators_file::read_sources;
use crate::families::permutation::algorithm::Spelling;
use crate::families::permutation::definition::{MAX_LABEL, Metric, Orbit, Position, Role, Spot};
use crate::families::permutation::{Definition, Derived, Transform};
use crate::formats::generators_file::title_of;
use crate::text::{Span, integer, message, quoted};
use crate::{AnyPuzzle, Error, Result, Setup};

type KPuzzleObject<'a> = IndexMap<String, Span<'a>>;

/// Fields that cannot change an answer.
const REMARKS: [&str; 5] = ["$schema", "$comment", "comment", "description", "experimentalPuzzleDescription"];

fn parse<'a, T: Deserialize<'a>>(json: Span<'a>) -> Result<T> {
    serde_json::from_str(json.as_str()).map_err(|error| {
        let line = json.split(|c| c == '\n').nth(error.line().saturating_sub(1)).unwrap_or(json);
        let at = line.floor_char_boundary(error.column().saturating_sub(1));
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        Error::at(line.slice(at..at), message!("kpuzzle-not-json", cause))
    })
}

fn object(json: Span<'_>) -> Result<KPuzzleObject<'_>> {
    let fields: IndexMap<String, &RawValue> = parse(json)?;
    Ok(fields.into_iter().map(|(key, value)| (key, json.locate(value.get()))).collect())
}

fn array(json: Span<'_>) -> Result<Vec<Span<'_>>> {
    let items: Vec<&RawValue> = parse(json)?;
    Ok(items.into_iter().map(|item| json.locate(item.get())).collect())
}

/// The fields of an object, which may have no others.
fn fields<'a, const N: usize>(json: Span<'a>, names: [&str; N]) -> Result<[Option<Span<'a>>; N]> {
    let object = object(json)?;
    match object.iter().find(|(key, _)| !names.iter().chain(&REMARKS).any(|known| known == key)) {
        Some((key, value)) => {
            Err(Error::at(*value, message!("kpuzzle-field-not-implemented", field = quoted(key)))
                .suggesting(key, names))
        }
        None => Ok(names.map(|name| object.get(name).copied())),
    }
}

fn required<'a>(field: Option<Span<'a>>, name: &str, object: Span<'_>) -> Result<Span<'a>> {
    field.ok_or_else(|| {
        Error::at(object.trim_start(), message!("kpuzzle-field-missing", name)).help(message!("add-it"))
    })
}

/// One item for each piece of `orbit`.
fn each_piece<'a>(json: Span<'a>, orbit: &Orbit) -> Result<Vec<Span<'a>>> {
    let items = array(json)?;
    if items.len() != orbit.slots.len() {
        let cause =
            message!("kpuzzle-wrong-length", set = orbit.name, size = orbit.slots.len(), found = items.len());
        return Err(Error::at(json, cause).help(message!("permutation-number-for-each-piece")));
    }
    Ok(items)
}

/// An orientation for each piece, or else zeros. cubing.js reduces them, so its files hold `-1`.
fn twists(json: Option<Span<'_>>, orbit: &Orbit) -> Result<Vec<u8>> {
    let Some(json) = json else { return Ok(vec![0; orbit.slots.len()]) };
    let reduced = |item| {
        Ok(integer(item, &message!("permutation-an-orientation"), i32::MIN..=i32::MAX)?
            .rem_euclid(orbit.orientations.into()) as u8)
    };
    each_piece(json, orbit)?.into_iter().map(reduced).collect()
}

/// How many orientations of each piece can be told apart. 0 stands for all.
fn moduli(json: Option<Span<'_>>, orbit: &Orbit) -> Result<Vec<u8>> {
    let full = orbit.orientations;
    let Some(json) = json else { return Ok(vec![full; orbit.slots.len()]) };
    let modulus = |item| match integer(item, &message!("kpuzzle-a-modulus"), 0..=full)? {
        0 => Ok(full),
        modulus if full.is_multiple_of(modulus) => Ok(modulus),
        modulus => Err(Error::at(item, message!("kpuzzle-modulus-not-divisor", modulus, full))
            .help(message!("kpuzzle-use-divisor"))),
    };
    each_piece(json, orbit)?.into_iter().map(modulus).collect()
}

/// cubing.js passes over an orbit that the puzzle does not have. So does this, unless one that it has
/// is missing, which shows a misspelt name.
fn by_orbit<'a, 'd>(definition: &'d Definition, json: Span<'a>) -> Result<Vec<(&'d Orbit, Span<'a>)>> {
    let mut found = Vec::new();
    let mut first_unknown = None;
    for (name, value) in object(json)? {
        match definition.orbit_named(value.standing_for(&name)) {
            Ok(orbit) => found.push((&definition.orbits[orbit], value)),
            Err(error) => _ = first_unknown.get_or_insert(error),
        }
    }
    match first_unknown {
        Some(error) if found.len() < definition.orbits.len() => Err(error),
        _ => Ok(found),
    }
}

fn read_pattern(definition: &Definition, json: Span<'_>) -> Result<Position> {
    let mut position = definition.solved.clone();
    for (orbit, json) in by_orbit(definition, json)? {
        let [pieces, orientation, orientation_mod] =
            fields(json, ["pieces", "orientation", "orientationMod"])?;
        let pieces = each_piece(required(pieces, "pieces", json)?, orbit)?;
        let twists = twists(orientation, orbit)?;
        let moduli = moduli(orientation_mod, orbit)?;
        for (index, spot) in position[orbit.slots.clone()].iter_mut().enumerate() {
            let label = integer(pieces[index], &message!("permutation-a-piece"), 0..=MAX_LABEL)? + 1;
            *spot = Spot { twist: twists[index] % moduli[index], ..Spot::new(label, moduli[index]) };
        }
    }
    Ok(position)
}

fn read_transform(definition: &Definition, json: Span<'_>) -> Result<Transform> {
    let mut transform = Transform::identity(definition.slots());
    for (orbit, json) in by_orbit(definition, json)? {
        let [permutation, delta] = fields(json, ["permutation", "orientationDelta"])?;
        let sources = each_piece(required(permutation, "permutation", json)?, orbit)?;
        transform.sources[orbit.slots.clone()].copy_from_slice(&read_sources(&sources, orbit, 0)?);
        transform.twists[orbit.slots.clone()].copy_from_slice(&twists(delta, orbit)?);
    }
    Ok(transform)
}

/// In cubing.js, the rotations are `x`, `y`, `z` and the names that end in `v`.
fn role_of(name: &str) -> Role {
    let family = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '\'');
    let is_rotation = matches!(family, "x" | "y" | "z") || (family.len() > 1 && family.ends_with('v'));
    if is_rotation { Role::Rotation } else { Role::Move }
}

pub(crate) fn load(path: Span<'_>, setup: &Setup<'_>) -> Result<AnyPuzzle> {
    super::generators_file::load(path, setup, read)
}

fn read(json: Span<'_>) -> Result<Definition> {
    let [name, orbits, pattern, moves, derived] =
        fields(json, ["name", "orbits", "defaultPattern", "moves", "derivedMoves"])?;
    let mut definition = Definition::new(title_of(&name.map_or(Ok(String::new()), parse)?), Metric::Half);
    definition.spelling = Spelling::Separate;
    definition.read_native =
        |definition, text| text.trim_start().starts_with('{').then(|| read_pattern(definition, text));
    for orbit in array(required(orbits, "orbits", json)?)? {
        let [name, pieces, orientations] = fields(orbit, ["orbitName", "numPieces", "numOrientations"])?;
        let pieces = integer(
            required(pieces, "numPieces", orbit)?,
            &message!("permutation-number-of-pieces"),
            1..=u32::MAX as usize,
        )?;
        let orientations = integer(
            required(orientations, "numOrientations", orbit)?,
            &message!("permutation-number-of-orientations"),
            1..=u8::MAX,
        )?;
        let name: String = parse(required(name, "orbitName", orbit)?)?;
        definition.add_orbit(&name, pieces, orientations).map_err(|error| error.or_at(orbit))?;
    }
    definition.solved = read_pattern(&definition, required(pattern, "defaultPattern", json)?)?;
    for (name, json) in object(required(moves, "moves", json)?)? {
        let transform = read_transform(&definition, json)?;
        definition.add_named(&name, transform, role_of(&name)).map_err(|error| error.or_at(json))?;
    }

    let mut algorithms = derived.map(object).transpose()?.unwrap_or_default();
    // cubing.js looks for a derived move only if there is no move of that name.
    algorithms.retain(|name, _| !definition.named.contains_key(name));
    let sequences = algorithms.values().map(|&json| parse(json)).collect::<Result<Vec<String>>>()?;
    let derived = algorithms.iter().zip(&sequences).map(|((name, json), sequence)| Derived {
        name,
        sequence: json.standing_for(sequence),
        role: role_of(name),
    });
    definition.add_derived(&derived.collect::<Vec<_>>())?;
    Ok(definition)
}
