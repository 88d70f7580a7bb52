//! States as their keys, which are the same on every machine. So a seed picks the same states everywhere.

use fewest::{Limit, Options, Undo};
use fewest_packed::{AnySearch, AnyState};

use super::dice::ScrambleDice;
use super::picking::Picker;
use crate::AnyPuzzle;
use crate::distances::{DEAD_END, by_distance};

pub(super) type SeededKey = Vec<u8>;

/// The legal moves and their results.
pub(super) fn moves(search: &dyn AnySearch, key: &[u8]) -> Vec<(u32, SeededKey)> {
    search.moves(&search.with_key(key)).iter().map(|(id, next)| (*id, search.key(next))).collect()
}

/// A uniformly random solvable state, if that takes no search.
pub(super) fn random(puzzle: &AnyPuzzle, dice: &mut ScrambleDice) -> Option<SeededKey> {
    let state = puzzle.random_state(&mut |count| dice.below(count))?;
    puzzle.search().has_all_moves().then(|| puzzle.search().key(&state))
}

pub(super) fn most_states(puzzle: &AnyPuzzle) -> Option<f64> {
    puzzle.search().size().or_else(|| Some(puzzle.count()?.approximate()))
}

/// The goals, if the layers around them are the solvable states.
fn goals_to_spread_from(search: &dyn AnySearch) -> Option<Vec<AnyState>> {
    search.goals().filter(|_| search.undo() == Undo::ByMove)
}

/// Whether [`solvable_layers`] would meet no more than `most` states.
pub(super) fn are_at_most(most: usize, search: &dyn AnySearch, options: &Options) -> Result<bool, Limit> {
    Ok(search.map_up_to(goals_to_spread_from(search).as_deref(), most, options)?.is_some())
}

/// Shows `picker` the solvable states by their distance from a goal, as far as `options` allow. If moves cannot
/// be undone one for one, or the goals not listed, those are the ones that the starts reach.
pub(super) fn solvable_layers(
    search: &dyn AnySearch,
    options: &Options,
    picker: &mut Picker,
) -> Result<(), Limit> {
    let key = |words: &[u64]| search.key(&AnyState::from(words));
    if let Some(goals) = goals_to_spread_from(search) {
        let mut layers = search.layers(Some(&goals), options);
        while let Some(size) = layers.advance()? {
            if picker.wants(layers.depth(), size) {
                layers.visit(&mut |words| picker.take(&key(words)))?;
            }
        }
        return Ok(());
    }
    let mut whole = options.clone();
    whole.max_depth = None;
    let map = search.map(&whole)?;
    for layer in by_distance(map.distances_to_goal()?).chunk_by(|a, b| a.0 == b.0) {
        let (distance, _) = layer[0];
        if distance != DEAD_END && picker.wants(distance.into(), layer.len() as u64) {
            layer.iter().try_for_each(|&(_, index)| picker.take(&key(map.words(index as usize))))?;
        }
    }
    Ok(())
}
