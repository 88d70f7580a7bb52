//! The same for a puzzle of stickers, whose moves are known. It has a choice of encodings too.

use std::sync::Arc;

use super::{Candidate, Counter, DENSE_STATES_PER_BYTE, HASHED_TIME, ORDERS_BIT_TIME, RANKED_TIME};
use crate::encoding::classes::key::KeyFields;
use crate::encoding::classes::puzzle::images;
use crate::encoding::numbered::elements::Elements;
use crate::encoding::numbered::puzzle::DenseNumbering;
use crate::encoding::numbered::sets::SetNumbering;
use crate::encoding::regrouping::{Regrouping, SweepAxes};
use crate::engine::sweep::matrix::cost::Costs;
use crate::engine::sweep::matrix::proposals::proposals;
use crate::engine::sweep::orders::layout::OrderLayout;
use crate::engine::sweep::stickers::order_model;
use crate::group::analysis::Analysis;
use crate::search::plan::facts::Facts;

/// A census of fewer successors is over before its puzzle could be looked at.
const FEWEST_SUCCESSORS: f64 = 10_000.0;
/// No disk holds a bit for each of more states.
const MOST_DENSE_STATES: f64 = 1e17;

/// To find the least of a successor's images.
const IMAGES_TIME: f64 = 30.0;
/// A state's part of the hash table, besides its key.
const HASHED_BYTES: f64 = 8.0;
/// For each digit of a successor's rank, or else for each pair of stickers in a group's base.
const DIGIT_TIME: f64 = 5.0;
const SIFTING_TIME: f64 = 0.2;
/// For listing a pattern's move, in the sweep along orders.
const ORDERS_LISTING_TIME: f64 = 60.0;
/// One law of parity halves the arrangements; this leaves room for rounding.
const PARITY_SLACK: f64 = 2.5;

/// The encoding, and the engines for it. `None` if the puzzle is best counted as it is written.
pub(in crate::search) fn regrouped(
    analysis: Analysis,
    facts: &Facts,
) -> Option<(Regrouping, Vec<Candidate>)> {
    let costs = Costs::new(&analysis);
    if costs.states * costs.moves < FEWEST_SUCCESSORS {
        return None;
    }
    let symmetries = hashed_symmetries(&analysis);
    let hashed =
        Candidate { symmetries, ..Candidate::at_once(Counter::Hashed, hashed_cost(&analysis, &costs)) };
    let mut regrouping =
        Regrouping { analysis: Arc::new(analysis), numbering: None, axes: SweepAxes::default() };
    let mut candidates = if costs.states <= MOST_DENSE_STATES {
        dense_engines(&mut regrouping, &costs, hashed.cost)
    } else {
        // It would never fit, and stands in the plan only to say so.
        vec![Candidate::sweep(0.0, regrouping.analysis.size, symmetries)]
    };
    let has_own_dense_engine = facts.ranks.is_some() || facts.is_grid;
    if candidates.is_empty() && has_own_dense_engine {
        return None;
    }
    candidates.push(hashed);
    Some((regrouping, candidates))
}

/// Those that cost less than the hash table. What they need goes into `regrouping`.
fn dense_engines(regrouping: &mut Regrouping, costs: &Costs, hashed: f64) -> Vec<Candidate> {
    let analysis = &regrouping.analysis;
    let proposals = proposals(analysis, costs);
    let matrices = proposals.first().map_or(f64::MAX, |proposal| proposal.cost);
    let orders = orders_cost(analysis, costs).unwrap_or(f64::MAX);

    // A proposal may turn out worse than it looks, so a numbering is kept even if it looks slower.
    let mut candidates = Vec::new();
    let mut rival = hashed;
    if let Some((cost, numbering)) = best_numbering(analysis, costs, hashed, orders) {
        candidates.push(Candidate::ranked(cost, numbering.numbers()));
        regrouping.numbering = Some(numbering);
        rival = cost;
    }

    // A sweep that loses to the dense rank is still of use on a disk, and among processes.
    let bar = if orders.min(matrices) < rival { rival } else { hashed };
    regrouping.axes.has_orders = orders < bar;
    if orders < bar.min(matrices) {
        candidates.push(Candidate::sweep(orders, analysis.size, 1));
    } else if matrices < bar {
        candidates.push(Candidate::sweep(matrices, analysis.size, proposals[0].symmetries));
        regrouping.axes.matrices = proposals;
        regrouping.axes.most_cost = bar.min(orders);
    }
    candidates
}

/// With its cost, if that is less than the hash table's.
fn best_numbering(
    analysis: &Analysis,
    costs: &Costs,
    hashed: f64,
    orders: f64,
) -> Option<(f64, DenseNumbering)> {
    let by_sets = SetNumbering::new(&analysis.puzzle);
    let by_sets = by_sets.map(|sets| (DIGIT_TIME * sets.digits() as f64, DenseNumbering::Sets(sets)));
    // A group's chain takes long to build, and orders are never worse than they look.
    let by_elements = if orders < hashed { None } else { Elements::new(&analysis.puzzle) };
    let by_elements = by_elements.map(|elements| {
        (SIFTING_TIME * elements.base_len().pow(2) as f64, DenseNumbering::Elements(Arc::new(elements)))
    });
    let with_cost = |(ranking_time, numbering): (f64, DenseNumbering)| {
        let time = costs.states * costs.moves * (RANKED_TIME + ranking_time);
        let bytes = numbering.numbers() as f64 / DENSE_STATES_PER_BYTE as f64;
        (costs.with_memory(time, bytes), numbering)
    };
    let numberings = by_sets.into_iter().chain(by_elements).map(with_cost);
    numberings.filter(|&(cost, _)| cost < hashed).min_by(|a, b| a.0.total_cmp(&b.0))
}

fn hashed_symmetries(analysis: &Analysis) -> usize {
    analysis.symmetries.all.len().min(images(analysis))
}

fn hashed_cost(analysis: &Analysis, costs: &Costs) -> f64 {
    let time = costs.states
        * costs.moves
        * match hashed_symmetries(analysis) {
            1 => HASHED_TIME,
            symmetries => (HASHED_TIME + IMAGES_TIME) / symmetries as f64,
        };
    let key_bytes = size_of::<u64>() * KeyFields::new(&analysis.puzzle).words().max(2);
    costs.with_memory(time, costs.states / images(analysis) as f64 * (key_bytes as f64 + HASHED_BYTES))
}

/// `None` unless the chunks would be dense: orders know of no law but one of parity.
fn orders_cost(analysis: &Analysis, costs: &Costs) -> Option<f64> {
    let slack = analysis.puzzle.arrangements() / costs.states;
    let (chunk_states, density) =
        OrderLayout::chunk_of(&order_model(analysis).filter(|_| slack < PARITY_SLACK)?);
    let sweeping = costs.states / density * costs.passes * ORDERS_BIT_TIME;
    let listing = costs.states * slack / chunk_states * ORDERS_LISTING_TIME;
    Some(costs.with_memory(
        costs.moves * (sweeping + listing),
        costs.states / density / DENSE_STATES_PER_BYTE as f64,
    ))
}
