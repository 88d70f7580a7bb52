//! What the commands ask of a permutation puzzle: names, text and looks.

use fewest::Puzzle;
use fewest_packed::{AnyState, IntoWords};

use super::adjusting::Rotations;
use super::coding::Value;
use super::definition::{self, Role, Shape};
use super::ends::Ends;
use super::model::Model;
use super::random::Sampler;
use super::{Permutation, Transform, positions};
use crate::look::{Disc, Face, Look, Paint};
use crate::row::Row;
use crate::text::{Message, Span, Vocabulary, joined, message};
use crate::{About, Adjusting, Count, Error, Family, OnRows, Result};

impl<R: Row<Item: Value> + IntoWords> Family for Permutation<R> {
    fn about(&self) -> About {
        let Model { definition, generators, .. } = &self.model;
        About {
            title: definition.title.clone().expect("a puzzle has a title once it is loaded"),
            metric: Some(generators.metric),
            goal: self.model.describe_goal().map(Message::verbatim),
        }
    }

    fn left_out(&self) -> Vec<String> {
        let Model { definition, generators, .. } = &self.model;
        let rotations = definition.named.iter().filter(|(_, named)| named.role == Role::Rotation);
        if generators.is_whole && self.model.adjustments.is_none() {
            rotations.map(|(name, _)| name.clone()).collect()
        } else {
            Vec::new()
        }
    }

    fn move_count(&self) -> u32 {
        self.steps.len() as u32
    }

    fn move_name(&self, id: u32) -> String {
        self.model.generators.moves[id as usize].0.clone()
    }

    fn move_label(&self, id: u32) -> Message {
        let name = self.move_name(id);
        match (&self.model.definition.shape, name.strip_prefix("flip").map(str::parse::<usize>)) {
            (Shape::Pancakes, Some(Ok(count))) => message!("move-flip", count),
            _ => Message::name(name),
        }
    }

    fn why_unsolvable(&self, start: &AnyState) -> Option<Message> {
        let reason = self.obstacle_to_every_goal(&start.get())?;
        let Some(rotations) = self.rotations.get_or_init(|| Rotations::new(&self.model)) else {
            return Some(reason);
        };
        Some(rotations.with_mend(&self.model, &self.coding.decode(&start.get::<R>()), reason))
    }

    fn adjustments(&self) -> Option<&dyn Adjusting> {
        if self.model.adjustments.is_some() { Some(self) } else { None }
    }

    fn explain_all_moves(&self) -> Vec<(String, String)> {
        let orbits = &self.model.definition.orbits;
        let explain = |transform: &Transform| {
            let cycles = orbits.iter().map(|orbit| (&orbit.name, transform.cycles(orbit.slots.clone())));
            let moved = cycles.filter(|(_, cycles)| !cycles.is_empty());
            joined(
                moved
                    .map(|(name, cycles)| if orbits.len() > 1 { format!("{name} {cycles}") } else { cycles }),
                "  ",
            )
        };
        self.model
            .generators
            .moves
            .iter()
            .map(|(name, transform)| (name.clone(), explain(transform)))
            .collect()
    }

    fn read_moves(&self, text: Span<'_>) -> Result<Vec<u32>> {
        self.model.generators.read(&self.model.definition, text)
    }

    fn vocabulary(&self) -> Vocabulary {
        self.model.definition.vocabulary()
    }

    fn read_state(&self, text: Span<'_>) -> Result<AnyState> {
        let Model { definition, ends: Ends { start, .. }, tracks, .. } = &self.model;
        let position = self.model.ends.read(definition, text)?;
        let openness = |spot: &definition::Spot| (spot.is_label_open, spot.is_twist_open);
        let fits = position.iter().map(openness).eq(start.iter().map(openness))
            && tracks.iter().all(|track| Model::kinds_on(track, &position) == Model::kinds_on(track, start));
        let state: Option<R> = fits.then(|| self.coding.encode(&position)).flatten();
        state.as_ref().map(AnyState::new).ok_or_else(|| Error::at(text, message!("permutation-other-pieces")))
    }

    fn write_state(&self, state: &AnyState) -> String {
        let state = &state.get::<R>();
        positions::write(&self.model.definition, &self.coding.decode(state))
    }

    fn values(&self, state: &AnyState) -> Vec<i32> {
        let state = &state.get::<R>();
        self.numbers.of(state, &self.coding)
    }

    fn with_values(&self, values: &[i32]) -> Option<AnyState> {
        self.numbers.state::<R>(values, &self.coding).as_ref().map(AnyState::new)
    }

    fn has_own_pieces(&self, state: &AnyState) -> bool {
        self.coding.stock(&state.get::<R>()) == self.own_stock
    }

    fn on_rows(&self) -> Option<&dyn OnRows> {
        let Model { definition, ends, .. } = &self.model;
        let shows_every_twist =
            ends.start.iter().zip(&definition.moduli).all(|(spot, &modulus)| spot.kind.modulus == modulus);
        if self.guards.is_none() && shows_every_twist && self.numbers.is_faithful() {
            Some(self)
        } else {
            None
        }
    }

    fn random_state(&self, below: &mut dyn FnMut(usize) -> usize) -> Option<AnyState> {
        let position = self.sampler()?.draw(&self.model, below);
        self.coding.encode::<R>(&position).as_ref().map(AnyState::new)
    }

    fn look(&self, state: &AnyState) -> Look {
        let state = &state.get::<R>();
        let (definition, position) = (&self.model.definition, self.coding.decode(state));
        let name = |slot: usize| positions::spot_name(definition, position[slot]);
        match &definition.shape {
            Shape::Pancakes => {
                let discs = position
                    .iter()
                    .rev()
                    .map(|spot| Disc { size: spot.kind.label, is_flipped: spot.twist > 0 });
                Look::Stacks { stacks: vec![discs.collect()] }
            }
            Shape::Grid { cols, slots } => {
                // Numbered pieces take the colour of their home row, and named ones their own.
                let colour = |label: u16| match slots.iter().position(|&slot| slot + 1 == label as usize) {
                    Some(home) if definition.label_names.is_empty() && slots.len() > *cols => {
                        (home / cols) as u16
                    }
                    _ => label.saturating_sub(1),
                };
                let face = |&slot: &usize| Face {
                    label: name(slot),
                    paint: Paint::Tile(colour(position[slot].kind.label)),
                };
                Look::grid(*cols, slots.iter().map(face).collect())
            }
            Shape::Values => {
                let rows = definition
                    .orbits
                    .iter()
                    .map(|orbit| (orbit.name.clone(), orbit.slots.clone().map(name).collect()));
                Look::Values { rows: rows.collect() }
            }
        }
    }

    fn count_with_all_moves(&self) -> Option<Count> {
        Some(self.model.count())
    }
}

impl<R: Row<Item: Value>> Permutation<R> {
    fn sampler(&self) -> Option<&Sampler> {
        self.sampler.get_or_init(|| Sampler::new(&self.model, self.is_goal(&self.start))).as_ref()
    }
}

impl<R: Row<Item: Value>> OnRows for Permutation<R> {
    fn write_after(&self, id: u32, before: &[i32], after: &mut [i32]) {
        let (_, transform) = &self.model.generators.moves[id as usize];
        transform.move_row(&self.model.definition.moduli, before, after);
    }

    fn write_random(&self, below: &mut dyn FnMut(usize) -> usize, rows: &mut [i32]) -> bool {
        let Some(sampler) = self.sampler() else { return false };
        let Some(goal) = sampler.only_goal().and_then(|goal| self.coding.encode::<R>(goal)) else {
            return false;
        };
        sampler.draw_rows(&self.model, below, &self.numbers.of(&goal, &self.coding), rows);
        true
    }
}
