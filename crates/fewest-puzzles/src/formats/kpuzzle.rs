//! `KPuzzle` JSON, as cubing.js and twips use it, and its pattern files.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::families::permutation::definition::{Metric, Orbit, Position, Spot, is_rotation};
use crate::families::permutation::{Definition, Derived, Transform};
use crate::text::Span;
use crate::text::{counted, integer, quoted};
use crate::{AnyPuzzle, Error, Result, Setup};

type Object<'a> = IndexMap<String, Span<'a>>;

fn parse<'a, T: Deserialize<'a>>(json: Span<'a>) -> Result<T> {
    serde_json::from_str(json.as_str()).map_err(|error| {
        let line = json.split(|c| c == '\n').nth(error.line().saturating_sub(1)).unwrap_or(json);
        let at = line.floor_char_boundary(error.column().saturating_sub(1));
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        Error::at(line.slice(at..at), format!("this is not KPuzzle JSON: {cause}"))
    })
}

fn object(json: Span<'_>) -> Result<Object<'_>> {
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
    match object.iter().find(|(key, _)| !names.contains(&key.as_str())) {
        Some((key, value)) => {
            Err(Error::at(*value, format!("fewest does not implement the field {}", quoted(key)))
                .suggesting(key, names))
        }
        None => Ok(names.map(|name| object.get(name).copied())),
    }
}

fn required<'a>(field: Option<Span<'a>>, name: &str, object: Span<'_>) -> Result<Span<'a>> {
    field.ok_or_else(|| Error::at(object.trim_start(), format!("this object has no `{name}`")).help("add it"))
}

/// One number for each piece of `orbit`, each with its text; zeros if the field is absent.
fn numbers<'a>(
    json: Option<Span<'a>>,
    orbit: &Orbit,
    what: &str,
    most: usize,
) -> Result<Vec<(usize, Option<Span<'a>>)>> {
    let Some(json) = json else { return Ok(vec![(0, None); orbit.slots.len()]) };
    let items = array(json)?;
    if items.len() != orbit.slots.len() {
        let cause = format!(
            "{} has {}, but this list has {}",
            orbit.name,
            counted(orbit.slots.len(), "piece"),
            items.len()
        );
        return Err(Error::at(json, cause).help("give one number for each piece"));
    }
    items.into_iter().map(|item| Ok((integer(item, what, 0..=most)?, Some(item)))).collect()
}

fn by_orbit<'a, 'd>(definition: &'d Definition, json: Span<'a>) -> Result<Vec<(&'d Orbit, Span<'a>)>> {
    let entry = |(name, value): (String, Span<'a>)| {
        Ok((&definition.orbits[definition.orbit_named(value.standing_for(&name))?], value))
    };
    object(json)?.into_iter().map(entry).collect()
}

fn read_pattern(definition: &Definition, json: Span<'_>) -> Result<Position> {
    let mut position = definition.solved.clone();
    for (orbit, json) in by_orbit(definition, json)? {
        let [pieces, twists, moduli] = fields(json, ["pieces", "orientation", "orientationMod"])?;
        let full = orbit.orientations as usize;
        let pieces = numbers(Some(required(pieces, "pieces", json)?), orbit, "a piece", 60_000)?;
        let (twists, moduli) =
            (numbers(twists, orbit, "an orientation", full - 1)?, numbers(moduli, orbit, "a modulus", full)?);
        for (at, slot) in orbit.slots.clone().enumerate() {
            let modulus = if moduli[at].0 == 0 { full } else { moduli[at].0 };
            if !full.is_multiple_of(modulus) {
                return Err(Error::at(
                    moduli[at].1.unwrap_or(json),
                    format!("{modulus} does not divide the {full} orientations"),
                )
                .help("use 0, or a divisor"));
            }
            position[slot] =
                Spot { twist: (twists[at].0 % modulus) as u8, ..Spot::new(pieces[at].0 + 1, modulus as u8) };
        }
    }
    Ok(position)
}

fn read_transform(definition: &Definition, json: Span<'_>) -> Result<Transform> {
    let mut transform = Transform::identity(definition.slots());
    for (orbit, json) in by_orbit(definition, json)? {
        let [sources, twists] = fields(json, ["permutation", "orientationDelta"])?;
        let sources =
            numbers(Some(required(sources, "permutation", json)?), orbit, "a slot", orbit.slots.len() - 1)?;
        let twists = numbers(twists, orbit, "an orientation", orbit.orientations as usize - 1)?;
        let mut is_used = vec![false; sources.len()];
        for (slot, ((from, text), (twist, _))) in orbit.slots.clone().zip(sources.into_iter().zip(twists)) {
            if std::mem::replace(&mut is_used[from], true) {
                let error = Error::at(
                    text.unwrap_or(json),
                    format!("this move is no permutation: {from} appears twice"),
                );
                return Err(error.help(format!("use each of 0 to {} once", orbit.slots.len() - 1)));
            }
            (transform.sources[slot], transform.twists[slot]) =
                ((orbit.slots.start + from) as u16, twist as u8);
        }
    }
    Ok(transform)
}

pub(crate) fn load(path: Span<'_>, setup: &Setup<'_>) -> Result<Box<dyn AnyPuzzle>> {
    super::generators_file::load(path, setup, read)
}

fn read(json: Span<'_>) -> Result<Definition> {
    let [_, name, orbits, pattern, moves, derived] =
        fields(json, ["$schema", "name", "orbits", "defaultPattern", "moves", "derivedMoves"])?;
    let mut definition = Definition::new(name.map_or(Ok(String::new()), parse)?, Metric::Half);
    definition.read_native =
        |definition, text| text.trim_start().starts_with('{').then(|| read_pattern(definition, text));
    for orbit in array(required(orbits, "orbits", json)?)? {
        let [name, pieces, orientations] = fields(orbit, ["orbitName", "numPieces", "numOrientations"])?;
        let pieces =
            integer(required(pieces, "numPieces", orbit)?, "the number of pieces", 1..=u32::MAX as usize)?;
        let orientations = integer(
            required(orientations, "numOrientations", orbit)?,
            "the number of orientations",
            1..=u8::MAX,
        )?;
        let name: String = parse(required(name, "orbitName", orbit)?)?;
        definition.add_orbit(&name, pieces, orientations).map_err(|error| error.or_at(orbit))?;
    }
    definition.solved = read_pattern(&definition, required(pattern, "defaultPattern", json)?)?;
    for (name, json) in object(required(moves, "moves", json)?)? {
        let transform = read_transform(&definition, json)?;
        definition.add_named(&name, transform, !is_rotation(&name)).map_err(|error| error.or_at(json))?;
    }

    let algorithms: Object<'_> = derived.map(object).transpose()?.unwrap_or_default();
    let sequences = algorithms.values().map(|&json| parse(json)).collect::<Result<Vec<String>>>()?;
    let derived = algorithms.iter().zip(&sequences).map(|((name, json), sequence)| Derived {
        name,
        sequence: json.standing_for(sequence),
        is_move: !is_rotation(name),
    });
    definition.add_derived(&derived.collect::<Vec<_>>())?;
    Ok(definition)
}
