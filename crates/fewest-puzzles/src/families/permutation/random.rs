//! Draws a uniformly random solvable position: a random element of the group, applied to a random goal.

use fewest::{BigUint, Group, Orbit};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Transform;
use super::definition::{Position, Spot, apply};
use super::goal::Goal;
use super::model::Model;
use super::stickers::Spread;
use crate::arithmetic::factorial;

/// Goals are sorted into orbits only if that takes no more tests than this.
const MOST_TESTS: usize = 2000;
/// In a full group of up to 10,000 slots, one element in 14 or more has a long prime cycle.
const ELEMENTS_TRIED: usize = 2000;

pub(super) struct Sampler {
    elements: Elements,
    goals: Goals,
}

/// How an element of the group is drawn.
enum Elements {
    /// By its stabiliser chain.
    Chain(Chain),
    /// Any order of the slots of one track, with any twists; or any even order.
    Shuffles { track: Vec<usize>, are_even: bool },
}

/// The group of the stickers, of which each slot has as many in a row as its modulus.
struct Chain {
    /// `None` if there are too many stickers for vectors.
    elements: Option<fewest::Elements>,
    /// The slot and the side of each sticker.
    places: Vec<(u16, u8)>,
}

impl Chain {
    fn new(group: &Group, moduli: &[u8]) -> Self {
        let sides = |(&sides, slot)| (0..sides).map(move |side| (slot, side));
        let places: Vec<_> = moduli.iter().zip(0..).flat_map(sides).collect();
        Self { elements: fewest::Elements::new(group, places.len()), places }
    }

    fn draw_stickers(&self, model: &Model, below: &mut dyn FnMut(usize) -> usize, stickers: &mut Vec<u16>) {
        stickers.resize(self.places.len(), 0);
        match &self.elements {
            Some(elements) => elements.write(below, stickers),
            None => *stickers = model.group().expect("it has a chain").element(below),
        }
    }

    /// The inverse of [`Transform::on_stickers`].
    fn write_on_slots(&self, stickers: &[u16], element: &mut Transform) {
        let is_untwisted = self.places.len() == element.sources.len();
        if is_untwisted {
            return element.sources.copy_from_slice(stickers);
        }
        for (&(slot, _), &source) in self.places.iter().zip(stickers).filter(|((_, side), _)| *side == 0) {
            (element.sources[slot as usize], element.twists[slot as usize]) = self.places[source as usize];
        }
    }
}

enum Goals {
    /// One from each orbit. The orbits are equally large.
    Listed(Vec<Position>),
    /// A position that meets the only goal, and for each track the slots that the goal leaves open. All the
    /// pieces differ, so each orbit has equally many of the ways to fill those.
    Open { position: Position, open_slots: Vec<Vec<usize>> },
}

impl Sampler {
    /// `None` if there is no uniform way.
    pub fn new(model: &Model, starts_at_goal: bool) -> Option<Self> {
        if model.definition.has_guards() {
            return None;
        }
        let elements = match model.group() {
            Some(group) => Elements::Chain(Chain::new(group, &model.definition.moduli)),
            None => Elements::of_large_group(model)?,
        };
        let goals = match &model.ends.goal_states {
            Some(listed) if listed.len() == 1 => Some(Goals::Listed(listed.clone())),
            Some(listed) => {
                let open =
                    Goals::open(model).filter(|_| are_on_the_same_tracks(model, &model.ends.start, listed));
                open.or_else(|| Goals::by_orbit(model, listed, &elements))
            }
            // As in a walk of the layers, the states are then those that the start reaches.
            None => {
                Goals::open(model).or(starts_at_goal.then(|| Goals::Listed(vec![model.ends.start.clone()])))
            }
        };
        Some(Self { elements, goals: goals? })
    }

    /// `below(n)` is a uniformly random number below `n`.
    pub fn draw(&self, model: &Model, below: &mut dyn FnMut(usize) -> usize) -> Position {
        let mut element = Transform::identity(model.definition.slots());
        self.elements.draw(model, below, &mut element, &mut Vec::new());
        apply(&element, &self.goals.draw(model, below))
    }

    /// The goal that every element is applied to, if there is no choice.
    pub fn only_goal(&self) -> Option<&Position> {
        match &self.goals {
            Goals::Listed(goals) if goals.len() == 1 => Some(&goals[0]),
            _ => None,
        }
    }

    /// Fills `rows` with what [`draw`](Self::draw) would make of the row of the only `goal`.
    pub fn draw_rows(
        &self,
        model: &Model,
        below: &mut dyn FnMut(usize) -> usize,
        goal: &[i32],
        rows: &mut [i32],
    ) {
        let moduli = &model.definition.moduli;
        let mut element = Transform::identity(moduli.len());
        let mut stickers = Vec::new();
        for row in rows.chunks_exact_mut(goal.len()) {
            self.elements.draw(model, below, &mut element, &mut stickers);
            element.move_row(moduli, goal, row);
        }
    }
}

/// Whether each track has the same pieces in all the `others` as in `one`.
fn are_on_the_same_tracks(model: &Model, one: &Position, others: &[Position]) -> bool {
    model.tracks.iter().all(|track| {
        let kinds = Model::kinds_on(track, one);
        others.iter().all(|other| Model::kinds_on(track, other) == kinds)
    })
}

/// Shuffles the items that are in these `slots`.
fn shuffle<T>(items: &mut [T], slots: &[usize], below: &mut dyn FnMut(usize) -> usize) {
    for last in 1..slots.len() {
        items.swap(slots[last], slots[below(last + 1)]);
    }
}

impl Elements {
    /// Overwrites an `element` that is the identity, or an earlier one of these. `stickers` is only room to work in.
    fn draw(
        &self,
        model: &Model,
        below: &mut dyn FnMut(usize) -> usize,
        element: &mut Transform,
        stickers: &mut Vec<u16>,
    ) {
        match self {
            Self::Chain(chain) => {
                chain.draw_stickers(model, below, stickers);
                chain.write_on_slots(stickers, element);
            }
            Self::Shuffles { track, are_even } => {
                for &slot in track {
                    element.sources[slot] = slot as u16;
                }
                shuffle(&mut element.sources, track, below);
                for &slot in track {
                    element.twists[slot] = below(model.definition.moduli[slot].into()) as u8;
                }
                if *are_even && element.is_odd_on(track) {
                    element.sources.swap(track[0], track[1]);
                }
            }
        }
    }

    /// For a group that is too large for a chain.
    fn of_large_group(model: &Model) -> Option<Self> {
        let moduli = &model.definition.moduli;
        let can_change = |track: &&Vec<usize>| track.len() > 1 || moduli[track[0]] > 1;
        let [track] = model.tracks.iter().filter(can_change).collect::<Vec<_>>()[..] else { return None };
        let sides = moduli[track[0]];
        let all = factorial(track.len()) * BigUint::from(sides).pow(track.len() as u32);
        let is_full = model.known_states() == Some(&all) || (sides == 1 && has_all_even_orders(model, track));
        is_full.then(|| Self::Shuffles { track: track.clone(), are_even: !model.has_odd_move(track) })
    }
}

/// By Jordan's theorem it has, if some element has a cycle of prime length that takes more than half of the
/// track and leaves out three slots or more.
fn has_all_even_orders(model: &Model, track: &[usize]) -> bool {
    let is_prime = |number: usize| (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor));
    let is_telling =
        |length: usize| 2 * length > track.len() && length + 3 <= track.len() && is_prime(length);
    // Replacing one element by its product with another mixes much faster than a walk does.
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut pool: Vec<_> = model.generators.moves.iter().map(|(_, transform)| transform.clone()).collect();
    let mut element = Transform::identity(model.definition.slots());
    let moduli = &model.definition.moduli;
    (0..ELEMENTS_TRIED + pool.len()).any(|_| {
        let replaced = rng.random_range(0..pool.len() as u32) as usize;
        element = element.then(&pool[replaced], moduli);
        let other = rng.random_range(0..pool.len() as u32) as usize;
        if other != replaced {
            pool[replaced] = pool[replaced].then(&pool[other], moduli);
        }
        is_telling(element.cycle_of(track[0]).count())
    })
}

impl Goals {
    /// If there is one goal, and every piece and every turn that shows at all can be told apart.
    fn open(model: &Model) -> Option<Self> {
        let ([Goal { spots: goal, mask: None }], start) = (&model.ends.goals[..], &model.ends.start) else {
            return None;
        };
        let mut position = start.clone();
        let mut open_slots = Vec::new();
        for track in &model.tracks {
            let mut pieces: Vec<_> = track.iter().map(|&slot| start[slot]).collect();
            let mut labels: Vec<_> = pieces.iter().map(|piece| piece.kind.label).collect();
            labels.sort_unstable();
            labels.dedup();
            let are_turned_alike = pieces.iter().all(|piece| piece.kind.modulus == pieces[0].kind.modulus);
            if labels.len() < track.len() || !are_turned_alike {
                return None;
            }
            let (open, named): (Vec<usize>, Vec<usize>) =
                track.iter().partition(|&&slot| goal[slot].is_label_open);
            for &slot in named.iter().chain(&open) {
                let wanted = goal[slot];
                let index = pieces
                    .iter()
                    .position(|piece| wanted.is_label_open || piece.kind.label == wanted.kind.label)?;
                position[slot] = pieces.swap_remove(index);
            }
            open_slots.push(open);
        }
        Some(Self::Open { position, open_slots })
    }

    fn by_orbit(model: &Model, listed: &[Position], elements: &Elements) -> Option<Self> {
        let first = listed.first()?;
        if matches!(elements, Elements::Shuffles { are_even: false, .. })
            && are_on_the_same_tracks(model, first, listed)
        {
            return Some(Self::Listed(vec![first.clone()]));
        }
        let spread = Spread::new(model, &model.ends.start)?;
        let mut orbits: Vec<(Position, Orbit)> = Vec::new();
        let mut tests = 0;
        'goals: for goal in listed {
            let colours = spread.colours(goal);
            for (_, orbit) in &orbits {
                tests += 1;
                if orbit.contains(&colours).filter(|_| tests <= MOST_TESTS)? {
                    continue 'goals;
                }
            }
            orbits.push((goal.clone(), spread.orbit(model, goal)));
        }
        let (_, first) = orbits.first()?;
        let are_equal = orbits.len() == 1
            || orbits.iter().all(|(_, orbit)| orbit.size().is_some() && orbit.size() == first.size());
        are_equal.then(|| Self::Listed(orbits.into_iter().map(|(goal, _)| goal).collect()))
    }

    fn draw(&self, model: &Model, below: &mut dyn FnMut(usize) -> usize) -> Position {
        match self {
            Self::Listed(goals) if goals.len() == 1 => goals[0].clone(),
            Self::Listed(goals) => goals[below(goals.len())].clone(),
            Self::Open { position, open_slots } => {
                let mut position = position.clone();
                for slots in open_slots {
                    shuffle(&mut position, slots, below);
                }
                for (Spot { kind, twist, .. }, wanted) in position.iter_mut().zip(&model.ends.goals[0].spots)
                {
                    let accepted = (0..kind.modulus).filter(|&twist| wanted.accepts(*kind, twist));
                    let accepted: Vec<_> = accepted.collect();
                    *twist = accepted[below(accepted.len())];
                }
                position
            }
        }
    }
}
