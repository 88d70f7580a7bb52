//! A permutation puzzle as a file or a built-in describes it, before the user's choices.

use std::ops::Range;

use fewest::BigUint;
use foldhash::HashMap;
use indexmap::IndexMap;

use super::algorithm::{MoveNames, Spelling, ends_word};
use super::transform::Transform;
use crate::arithmetic::gcd;
use crate::text::{Message, Span, Vocabulary, message, quoted};
use crate::{Error, Result};

pub(crate) const MAX_SLOTS: usize = 10_000;
const MAX_MOVES: usize = 100_000;
/// Each move takes a few bytes for every slot.
const MAX_MOVES_TIMES_SLOTS: usize = 50_000_000;
/// The largest number that a file may give a piece.
pub(crate) const MAX_LABEL: usize = 60_000;

/// Reads a position in a file format's own syntax, or gives `None` if the text is not in it.
pub(crate) type ReadNative = fn(&Definition, Span<'_>) -> Option<Result<Position>>;

#[derive(Clone)]
pub(crate) struct Definition {
    /// Without one, it is called after its file.
    pub title: Option<Message>,
    pub orbits: Vec<Orbit>,
    /// The number of orientations in each slot.
    pub moduli: Vec<u8>,
    /// The default start, and the default goal unless `goals` has some.
    pub solved: Position,
    pub goals: Vec<Position>,
    pub named: IndexMap<String, Named>,
    /// What some moves are shown as, by their names in `named`. It may be text that no sequence could hold.
    pub shown_names: HashMap<String, String>,
    pub metric: Metric,
    /// `(slot, label)` pairs that no state may have.
    pub illegal: Vec<(usize, u16)>,
    /// Sets of `(orbit, label)` that move together or not at all.
    pub blocks: Vec<Vec<(usize, u16)>>,
    /// The name of each label, if labels are not just numbers.
    pub label_names: Vec<String>,
    pub shape: Shape,
    /// The number of states, where a formula gives it. It holds for the default moves only.
    pub known_states: Option<BigUint>,
    pub read_native: ReadNative,
    pub spelling: Spelling,
}

/// Slots whose pieces are of one sort.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Orbit {
    pub name: String,
    pub slots: Range<usize>,
    pub orientations: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Named {
    pub transform: Transform,
    pub role: Role,
    /// Whether it is defined as a sequence of other moves.
    pub is_derived: bool,
}

/// Whatever has a name can be written, but only a move is used unless `--moves` says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Move,
    /// A turn of the whole puzzle.
    Rotation,
    /// An abbreviation.
    Alias,
}

/// Which powers of a named move count as one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Metric {
    /// Only the move itself.
    Listed,
    /// The move and its inverse.
    Quarter,
    /// All of them.
    Half,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Values,
    Grid { cols: usize, slots: Vec<usize> },
    Pancakes,
}

pub(crate) type Position = Vec<Spot>;

/// What a position says about one slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot {
    pub kind: PieceKind,
    pub twist: u8,
    /// Whether a goal takes any piece here.
    pub is_label_open: bool,
    /// Whether a goal takes any twist here.
    pub is_twist_open: bool,
    /// As a goal is written: the slots of one orbit and team take their pieces in any order.
    pub team: Option<Team>,
}

/// The letter after a `~`, or a `~` that has none.
pub(crate) type Team = std::num::NonZeroU8;

/// Pieces of one kind in one orbit are identical.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PieceKind {
    /// From 1; 0 for a piece that is not known.
    pub label: u16,
    /// How many of its orientations can be told apart.
    pub modulus: u8,
}

impl Spot {
    pub fn new(label: usize, modulus: u8) -> Self {
        Self {
            kind: PieceKind { label: label as u16, modulus },
            twist: 0,
            is_label_open: false,
            is_twist_open: false,
            team: None,
        }
    }

    /// An unknown piece in a start; anything at all in a goal.
    pub fn open() -> Self {
        Self { is_label_open: true, is_twist_open: true, ..Self::new(0, 1) }
    }

    /// Whether this spot of a goal is met by a piece.
    pub fn accepts(self, kind: PieceKind, twist: u8) -> bool {
        let same_twist = |modulus: u8| twist % modulus == self.twist % modulus;
        (self.is_label_open || kind.label == self.kind.label)
            && (self.is_twist_open || same_twist(gcd(kind.modulus as u32, self.kind.modulus as u32) as u8))
    }
}

impl Definition {
    pub fn new(title: Option<Message>, metric: Metric) -> Self {
        Self {
            title,
            orbits: Vec::new(),
            moduli: Vec::new(),
            solved: Vec::new(),
            goals: Vec::new(),
            named: IndexMap::new(),
            shown_names: HashMap::default(),
            metric,
            illegal: Vec::new(),
            blocks: Vec::new(),
            label_names: Vec::new(),
            shape: Shape::Values,
            known_states: None,
            read_native: |_, _| None,
            spelling: Spelling::RunTogether,
        }
    }

    pub fn slots(&self) -> usize {
        self.moduli.len()
    }

    /// Adds slots that hold pieces 1, 2, … in order.
    pub fn add_orbit(&mut self, name: &str, pieces: usize, orientations: u8) -> Result<()> {
        require_decoded(name)?;
        if self.orbits.iter().any(|orbit| orbit.name == name) {
            return Err(Error::new(message!("permutation-defined-twice", name = quoted(name)))
                .help(message!("permutation-rename-one")));
        }
        let slots = self.slots()..self.slots().saturating_add(pieces);
        if slots.end > MAX_SLOTS || pieces * orientations as usize > 16_000 {
            return Err(Error::new(message!("permutation-too-many-pieces", most = MAX_SLOTS)));
        }
        self.moduli.resize(slots.end, orientations);
        self.solved.extend((1..=pieces).map(|label| Spot::new(label, orientations)));
        self.orbits.push(Orbit { name: name.to_owned(), slots, orientations });
        Ok(())
    }

    pub fn add_named(&mut self, name: &str, transform: Transform, role: Role) -> Result<()> {
        require_decoded(name)?;
        if self.named.len() >= most_moves(self.slots()) {
            return Err(Error::new(past_most_moves(self.slots())));
        }
        if name.is_empty() || name.contains(|c: char| ends_word(c) || c.is_control()) {
            let error = Error::new(message!("permutation-bad-move-name", name = quoted(name)));
            return Err(error.help(message!("permutation-move-name-rule")));
        }
        match self.named.insert(name.to_owned(), Named { transform, role, is_derived: false }) {
            Some(_) => Err(Error::new(message!("permutation-move-defined-twice", name = quoted(name)))
                .help(message!("permutation-rename-one"))),
            None => Ok(()),
        }
    }

    /// A move, a power or a sequence, with each name as it is shown.
    pub fn shown(&self, written: &str) -> String {
        let is_mark = |c: char| !c.is_alphanumeric();
        let shown = |part: &str| {
            let name = part.trim_end_matches(is_mark);
            [self.shown_names.get(name).map_or(name, String::as_str), &part[name.len()..]].concat()
        };
        written.split_inclusive(is_mark).map(shown).collect()
    }

    pub fn orbit_named(&self, name: Span<'_>) -> Result<usize> {
        let names = || self.orbits.iter().map(|orbit| &orbit.name);
        let found = names()
            .position(|known| name == known.as_str())
            .or_else(|| names().position(|known| known.eq_ignore_ascii_case(&name)));
        found.ok_or_else(|| Error::unknown(name, &message!("permutation-noun-set"), names()))
    }

    pub fn orbit_of(&self, slot: usize) -> usize {
        self.orbits.partition_point(|orbit| orbit.slots.end <= slot)
    }

    pub fn vocabulary(&self) -> Vocabulary {
        Vocabulary::of_names(self.named.keys().chain(&self.label_names))
    }

    /// Whether `transform` would carry only a part of some block.
    pub fn is_blocked(&self, transform: &Transform, position: &Position) -> bool {
        let moved: Vec<_> =
            transform.disturbed().map(|slot| (self.orbit_of(slot), position[slot].kind.label)).collect();
        let is_torn = |block: &Vec<_>| {
            let carried = block.iter().filter(|member| moved.contains(member)).count();
            0 < carried && carried < block.len()
        };
        self.blocks.iter().any(is_torn)
    }

    /// A slot of `position`, and the piece in it that `Illegal` forbids there.
    pub fn illegal_piece(&self, position: &Position) -> Option<(usize, u16)> {
        self.illegal.iter().copied().find(|&(slot, label)| position[slot].kind.label == label)
    }

    pub fn has_guards(&self) -> bool {
        !self.illegal.is_empty() || !self.blocks.is_empty()
    }
}

impl MoveNames for Definition {
    fn moduli(&self) -> &[u8] {
        &self.moduli
    }

    fn spelling(&self) -> Spelling {
        self.spelling
    }

    fn all(&self) -> Vec<&str> {
        self.named.keys().map(String::as_str).collect()
    }

    fn contains(&self, name: &str) -> bool {
        self.named.contains_key(name)
    }

    fn transform(&self, name: &str, _: usize) -> Result<Transform> {
        Ok(self.named[name].transform.clone())
    }
}

/// For a puzzle of this many slots.
pub(crate) fn most_moves(slots: usize) -> usize {
    MAX_MOVES.min(MAX_MOVES_TIMES_SLOTS / slots.max(1))
}

pub(crate) fn past_most_moves(slots: usize) -> Message {
    match most_moves(slots) {
        MAX_MOVES => message!("permutation-too-many-moves", most = MAX_MOVES),
        most => message!("permutation-too-many-moves-for-slots", most, slots),
    }
}

pub(super) fn sorted_kinds(spots: &[Spot]) -> Vec<PieceKind> {
    let mut kinds: Vec<_> = spots.iter().map(|spot| spot.kind).collect();
    kinds.sort_unstable();
    kinds
}

pub(crate) fn apply(transform: &Transform, position: &Position) -> Position {
    let moved = transform.sources.iter().zip(&transform.twists).map(|(&from, &twist)| {
        let spot = position[from as usize];
        Spot { twist: ((spot.twist as u16 + twist as u16) % spot.kind.modulus as u16) as u8, ..spot }
    });
    moved.collect()
}

fn require_decoded(name: &str) -> Result<()> {
    if name.contains(char::REPLACEMENT_CHARACTER) {
        return Err(Error::new(message!("permutation-name-not-utf-8", name = quoted(name))));
    }
    Ok(())
}
