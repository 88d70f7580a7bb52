//! A permutation puzzle that a program gives as arrays.

use std::fmt::Write;

use super::own::name_pieces;
use crate::families::permutation::definition::{Metric, Role, Shape};
use crate::families::permutation::{self, Definition, Transform};
use crate::text::{Message, joined, message, quoted};
use crate::{AnyPuzzle, Error, Result, Setup};

/// A permutation puzzle as arrays.
#[derive(Clone, Debug)]
pub struct Generators {
    start: Vec<u32>,
    moves: Vec<Generator>,
}

/// One move of those.
#[derive(Clone, Debug)]
pub struct Generator {
    /// A word by which a sequence names it.
    pub alias: String,
    /// What it is shown as, which may be any text.
    pub name: String,
    /// The array `p` that makes `new[i] = old[p[i]]`.
    pub sources: Vec<usize>,
}

impl Generators {
    /// `start` has the piece in each slot, with equal numbers for identical pieces.
    pub fn new(start: Vec<u32>, moves: Vec<Generator>) -> Result<Self> {
        for Generator { name, sources, .. } in &moves {
            let mut sorted = sources.clone();
            sorted.sort_unstable();
            if !sorted.into_iter().eq(0..start.len()) {
                let last = start.len().saturating_sub(1);
                return Err(Error::new(message!("arrays-no-permutation", name = quoted(name), last)));
            }
        }
        Ok(Self { start, moves })
    }

    /// The same puzzle as a file. Work folders know it by a digest of this, so it must not change.
    pub(crate) fn as_file(&self) -> String {
        let start = joined(&self.start, " ");
        let mut text = format!("version = 1\nkind = \"permutations\"\nstart = \"{start}\"\n[moves]");
        for Generator { alias, sources, .. } in &self.moves {
            write!(text, "\n\"{alias}\" = \"{}\"", cycles(sources)).expect("a string takes any text");
        }
        text
    }
}

/// From the last slot down, each ending with its highest slot.
fn cycles(sources: &[usize]) -> String {
    let mut is_written = vec![false; sources.len()];
    let mut text = String::new();
    for last in (0..sources.len()).rev() {
        let mut cycle = Vec::new();
        let mut slot = last;
        while !std::mem::replace(&mut is_written[slot], true) {
            cycle.push(slot + 1);
            slot = sources[slot];
        }
        if cycle.len() > 1 {
            text.extend(["(", &joined(cycle.iter().rev(), " "), ")"]);
        }
    }
    text
}

pub(crate) fn load(title: &str, generators: &Generators, setup: &Setup<'_>) -> Result<AnyPuzzle> {
    const ORIENTATIONS: u8 = 1;
    let slots = generators.start.len();
    let mut definition = Definition::new(Some(Message::name(title)), Metric::Listed);
    definition.add_orbit("pieces", slots, ORIENTATIONS)?;
    definition.shape = Shape::Grid { cols: slots, slots: (0..slots).collect() };
    let names: Vec<_> = generators.start.iter().map(u32::to_string).collect();
    let pieces: Vec<_> = names.iter().map(|name| (name.as_str(), 0)).collect();
    name_pieces(&mut definition, &pieces, ORIENTATIONS);
    for Generator { alias, name, sources } in &generators.moves {
        definition.add_named(alias, Transform::from_fn(slots, |slot| sources[slot]), Role::Move)?;
        definition.shown_names.insert(alias.clone(), name.clone());
    }
    permutation::load(definition, setup)
}
