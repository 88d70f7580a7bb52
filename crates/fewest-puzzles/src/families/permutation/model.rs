//! A permutation puzzle with the user's choices made, and what can be known of it without a search.

use std::sync::OnceLock;

use fewest::{BigUint, Group};
use foldhash::HashMap;

use super::adjustments::Adjustments;
use super::definition::{PieceKind, Position};
use super::ends::Ends;
use super::generators::MoveSet;
use super::{Definition, positions};
use crate::arithmetic::factorial;
use crate::text::{message, quoted};
use crate::{Count, Error, Result, Setup};

pub(super) struct Model {
    pub definition: Definition,
    pub generators: MoveSet,
    pub ends: Ends,
    pub adjustments: Option<Adjustments>,
    /// The sets of slots that pieces can travel among.
    pub tracks: Vec<Vec<usize>>,
    group: OnceLock<Option<Group>>,
}

impl Model {
    pub fn new(definition: Definition, setup: &Setup<'_>) -> Result<Self> {
        let generators = MoveSet::choose(&definition, setup)?;
        let adjustments = setup
            .adjust
            .map(|moves| Adjustments::read(&definition, &generators, moves.span()))
            .transpose()?;
        let ends = Ends::settle(&definition, setup, adjustments.as_ref())?;
        let tracks = tracks(definition.slots(), &generators);
        Ok(Self { definition, generators, ends, adjustments, tracks, group: OnceLock::new() })
    }

    pub fn describe_goal(&self) -> Result<String> {
        let first = &self.ends.goals[0];
        let held = positions::stock(
            &self.definition,
            &first.through_mask(&self.definition, &self.ends.start),
            |_| false,
        );
        let wanted = positions::stock(&self.definition, &first.spots, |spot| spot.is_label_open);
        let lacking = wanted.iter().filter(|&(piece, count)| held.get(piece).is_none_or(|held| held < count));
        match lacking.map(|(&piece, _)| piece).min() {
            Some((orbit, label)) if self.ends.asked_goals == 1 => {
                let piece = quoted(positions::label_name(&self.definition, label));
                let set = &self.definition.orbits[orbit].name;
                let cause = message!("permutation-start-lacks-piece", piece, set);
                Err(Error::new(cause).help(message!("permutation-give-matching-goal")))
            }
            _ => Ok(self.ends.description.clone()),
        }
    }

    /// `None` if it is too large to work out.
    pub fn group(&self) -> Option<&Group> {
        let moduli = &self.definition.moduli;
        let stickers = moduli.iter().map(|&modulus| modulus as usize).sum();
        let moves = self.generators.moves.iter().map(|(_, transform)| transform.on_stickers(moduli));
        self.group.get_or_init(|| Group::generate(stickers, moves)).as_ref()
    }

    pub fn known_states(&self) -> Option<&BigUint> {
        self.definition.known_states.as_ref().filter(|_| self.generators.is_whole)
    }

    /// How many of each kind a position has on a track.
    pub fn kinds_on(track: &[usize], position: &Position) -> HashMap<PieceKind, usize> {
        let mut kinds = HashMap::default();
        for &slot in track {
            *kinds.entry(position[slot].kind).or_default() += 1;
        }
        kinds
    }

    /// Whether every piece and every orientation can be told apart, so that a state is a group element.
    pub fn is_faithful(&self) -> bool {
        self.ends
            .start
            .iter()
            .zip(&self.definition.moduli)
            .all(|(spot, &modulus)| spot.kind.modulus == modulus)
            && self.tracks.iter().all(|track| Self::kinds_on(track, &self.ends.start).len() == track.len())
    }

    pub fn count(&self) -> Count {
        let is_exact = self.is_faithful() && !self.definition.has_guards();
        let order = self.known_states().cloned().or_else(|| self.group().map(Group::order));
        let arrangements = || -> BigUint {
            let on_track = |track: &Vec<usize>| {
                let repeats: BigUint =
                    Self::kinds_on(track, &self.ends.start).into_values().map(factorial).product();
                let twists: BigUint = track.iter().map(|&slot| self.ends.start[slot].kind.modulus).product();
                factorial(track.len()) / repeats * twists
            };
            self.tracks.iter().map(on_track).product()
        };
        match order {
            Some(states) if is_exact => Count { states, is_exact },
            Some(order) => Count { states: order.min(arrangements()), is_exact: false },
            None => Count { states: arrangements(), is_exact: false },
        }
    }

    /// Whether a move is an odd number of swaps on this track.
    pub fn has_odd_move(&self, track: &[usize]) -> bool {
        self.generators.moves.iter().any(|(_, transform)| transform.is_odd_on(track))
    }
}

fn tracks(slots: usize, generators: &MoveSet) -> Vec<Vec<usize>> {
    let (mut tracks, mut is_taken) = (Vec::new(), vec![false; slots]);
    for first in 0..slots {
        let (mut track, mut pending) = (Vec::new(), vec![first]);
        while let Some(slot) = pending.pop() {
            if !std::mem::replace(&mut is_taken[slot], true) {
                track.push(slot);
                let sources = generators.moves.iter().map(|(_, transform)| transform.sources[slot] as usize);
                pending.extend(sources.filter(|&source| !is_taken[source]));
            }
        }
        track.sort_unstable();
        tracks.extend((!track.is_empty()).then_some(track));
    }
    tracks
}
