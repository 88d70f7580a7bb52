//! Lists every state with its distance.

use fewest::{Limit, Options, Puzzle, Search};

use crate::any::{AnyState, DistanceVisitor, Distances};

/// A wide layer is handed on in parts of this many states.
const PART: usize = 1 << 12;

pub(crate) fn list<P: Puzzle<State: 'static>>(
    puzzle: &P,
    question: Distances,
    options: &Options,
    visit: DistanceVisitor<'_>,
) -> Result<(), Limit> {
    let search = Search::new(puzzle).options(options);
    let mut goes_on = |distance, states: Vec<P::State>| visit(distance, AnyState::list(states)).is_continue();
    match question {
        Distances::InOrder => {
            for (distance, layer) in (0..).zip(search.layers()) {
                if !layer?.chunks(PART).all(|part| goes_on(Some(distance), part.to_vec())) {
                    break;
                }
            }
        }
        Distances::ByLayer => {
            let mut wave = search.wave();
            let mut is_wanted = true;
            while is_wanted && wave.advance()?.is_some() {
                let mut part = Vec::new();
                wave.for_each(|state| {
                    part.push(state);
                    if part.len() == PART {
                        is_wanted &= goes_on(Some(wave.depth()), std::mem::take(&mut part));
                    }
                });
                is_wanted &= goes_on(Some(wave.depth()), part);
            }
        }
        Distances::ToGoal => {
            // A depth limit counts from the goal, so it must not cut the map short.
            let mut whole = options.clone();
            let most = whole.max_depth.take();
            let map = search.options(&whole).map()?;
            let distances = map.distances_to_goal()?;
            let mut order: Vec<_> = (0..distances.len() as u32).collect();
            order.sort_unstable_by_key(|&index| (distances[index as usize].unwrap_or(u32::MAX), index));
            let layers = order.chunk_by(|&a, &b| distances[a as usize] == distances[b as usize]);
            for part in layers.flat_map(|layer| layer.chunks(PART)) {
                let distance = distances[part[0] as usize].map(u64::from);
                if most.is_some_and(|most| distance.is_none_or(|distance| distance > most)) {
                    return Err(Limit::Depth);
                }
                if !goes_on(
                    distance,
                    part.iter().map(|&index| map.states()[index as usize].clone()).collect(),
                ) {
                    break;
                }
            }
        }
    }
    Ok(())
}
