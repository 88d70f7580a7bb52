//! The file that defines a puzzle.

use super::scrambles::{read_position, split_scrambles};
use super::sets::{self, Style};
use super::syntax::{PUZZLE_KEYWORDS, Statement, Tool, lines, skip_title};
use crate::families::permutation::Derived;
use crate::families::permutation::algorithm::Spelling;
use crate::families::permutation::definition::{Definition, Metric, Role};
use crate::formats::generators_file;
use crate::formats::generators_file::title_of;
use crate::text::{Error, Result, Span, integer, message};
use crate::{AnyPuzzle, Setup};

pub(crate) fn load_twsearch(path: Span<'_>, setup: &Setup<'_>) -> Result<AnyPuzzle> {
    load(path, setup, Tool::Twsearch)
}

pub(crate) fn load_ksolve(path: Span<'_>, setup: &Setup<'_>) -> Result<AnyPuzzle> {
    load(path, setup, Tool::Ksolve)
}

fn load(path: Span<'_>, setup: &Setup<'_>, tool: Tool) -> Result<AnyPuzzle> {
    let scrambles = setup.start.and_then(|start| split_scrambles(start.span())).transpose()?;
    let setup = setup.with_stated_metric(scrambles.and_then(|scrambles| scrambles[0].metric))?;
    generators_file::load(path, &setup, |text| read(text, tool))
}

/// To twsearch, the rotations are `x`, `y`, `z`, and capitals with a `v`. ksolve has none.
fn role_of(name: &str, tool: Tool) -> Role {
    let axis = name.strip_suffix('v').unwrap_or_default();
    let is_rotation = matches!(name.strip_suffix(['2', '\'']).unwrap_or(name), "x" | "y" | "z")
        || (!axis.is_empty() && axis.chars().all(|c| c == '_' || c.is_ascii_uppercase()));
    if is_rotation && tool == Tool::Twsearch { Role::Rotation } else { Role::Move }
}

fn read(text: Span<'_>, tool: Tool) -> Result<Definition> {
    let mut definition = Definition::new(None, Metric::Half);
    definition.spelling = Spelling::SeparateWithDigits;
    definition.read_native = match tool {
        Tool::Twsearch => |definition, text| read_position(definition, text, Tool::Twsearch),
        Tool::Ksolve => |definition, text| read_position(definition, text, Tool::Ksolve),
    };
    let mut lines = lines(skip_title(text));
    let mut has_solved = false;
    let mut derived = Vec::new();
    while let Some(line) = lines.next() {
        let keyword = line.keyword(&PUZZLE_KEYWORDS)?;
        check_order(&line, keyword, has_solved)?;
        match keyword {
            "Name" => definition.title = title_of(line.after(1).as_str()),
            "Set" => read_set(&mut definition, &line)?,
            "Solved" | "StartState" => {
                let style = Style { tool, is_newer: keyword == "StartState" };
                definition.solved = sets::read_solved(&definition, &line.body(1, &mut lines)?.lines, style)?;
                has_solved = true;
            }
            "Move" | "MoveTransformation" => {
                let style = Style { tool, is_newer: keyword == "MoveTransformation" };
                read_move(&mut definition, &line, &line.body(2, &mut lines)?.lines, style)?;
            }
            "MoveAlias" | "MoveSequence" => derived.push(read_derived(&line, keyword, tool)?),
            "Illegal" => read_illegal(&mut definition, &line)?,
            "Block" => read_block(&mut definition, &line.body(1, &mut lines)?.lines)?,
            "Ignore" => check_ignore(&definition, &line.body(1, &mut lines)?.lines)?,
            // ksolve itself passes over these three, which its older versions needed.
            _ => _ = line.body(1, &mut lines)?,
        }
    }
    if definition.blocks.is_empty() {
        for named in definition.named.values_mut() {
            named.transform.unseen_turns.clear();
        }
    }
    definition.add_derived(&derived)?;
    Ok(definition)
}

fn check_order(line: &Statement<'_>, keyword: &str, has_solved: bool) -> Result<()> {
    let is_header = matches!(keyword, "Set" | "Solved" | "StartState");
    if keyword == "Name" || is_header != has_solved {
        return Ok(());
    }
    let cause = if has_solved {
        message!("ksolve-after-solved", keyword)
    } else {
        message!("ksolve-before-solved", keyword)
    };
    Err(Error::at(line.words[0], cause).help(message!("ksolve-order-of-blocks")))
}

fn read_set(definition: &mut Definition, line: &Statement<'_>) -> Result<()> {
    let [name, pieces, orientations] = line.arguments(message!("ksolve-write-set"))?;
    let pieces = integer(pieces, &message!("permutation-number-of-pieces"), 1..=u32::MAX as usize)?;
    let orientations = integer(orientations, &message!("permutation-number-of-orientations"), 1..=u8::MAX)?;
    definition.add_orbit(&name, pieces, orientations).map_err(|error| error.or_at(name))
}

fn read_move(
    definition: &mut Definition,
    line: &Statement<'_>,
    body: &[Statement<'_>],
    style: Style,
) -> Result<()> {
    let Some(&name) = line.words.get(1) else {
        return Err(
            Error::at(line.text, message!("ksolve-move-lacks-name")).help(message!("ksolve-write-move"))
        );
    };
    let transform = sets::read_transform(definition, body, style)?;
    definition.add_named(&name, transform, role_of(&name, style.tool)).map_err(|error| error.or_at(name))
}

fn read_derived<'a>(line: &Statement<'a>, keyword: &str, tool: Tool) -> Result<Derived<'a>> {
    let [_, name, _, ..] = line.words[..] else {
        return Err(Error::at(line.text, message!("ksolve-expected-derived"))
            .help(message!("ksolve-write-derived", keyword)));
    };
    let role = if keyword == "MoveAlias" { Role::Alias } else { role_of(&name, tool) };
    Ok(Derived { name: name.as_str(), sequence: line.after(2), role })
}

fn read_illegal(definition: &mut Definition, line: &Statement<'_>) -> Result<()> {
    let [_, name, slot, ref pieces @ ..] = line.words[..] else {
        return Err(
            Error::at(line.text, message!("ksolve-expected-illegal")).help(message!("ksolve-write-illegal"))
        );
    };
    let orbit = definition.orbit_named(name)?;
    let slots = definition.orbits[orbit].slots.clone();
    let slot = slots.start + integer(slot, &message!("permutation-a-slot"), 1..=slots.len())? - 1;
    for &piece in pieces {
        definition.illegal.push((slot, sets::read_piece(definition, orbit, piece)?));
    }
    Ok(())
}

fn read_block(definition: &mut Definition, body: &[Statement<'_>]) -> Result<()> {
    let mut block = Vec::new();
    for part in sets::parts(definition, body)? {
        for piece in part.all() {
            block.push((part.orbit, sets::read_piece(definition, part.orbit, piece)?));
        }
    }
    definition.blocks.push(block);
    Ok(())
}

/// As in ksolve, `Ignore` leaves nothing open by itself: a scramble does that with `?`.
fn check_ignore(definition: &Definition, body: &[Statement<'_>]) -> Result<()> {
    for part in sets::parts(definition, body)? {
        part.pieces_and_twists(&definition.orbits[part.orbit])?;
        for flag in part.all() {
            integer(flag, &message!("ksolve-a-flag"), 0..=1)?;
        }
    }
    Ok(())
}
