//! What a hand does on the board to make each move, judged only by how the move changes the state's look.
//!
//! Gestures name the parts of a drawing, as `picture::state` numbers them.

mod grid;
mod tubes;

use std::cmp::Ordering;
use std::hash::Hash;

use fewest_puzzles::look::{Disc, Jug, Look, Paint, Party};
use foldhash::HashMap;
use serde::Serialize;

/// No more than this many are picked out for one crossing.
const MOST_PASSENGERS: u32 = 6;

#[derive(Default, Serialize)]
pub struct Gestures {
    /// From one part to another. Pressing the one and then the other does as well.
    pub drags: Vec<[usize; 2]>,
    /// Parts to press in turn.
    pub presses: Vec<Vec<usize>>,
}

impl Gestures {
    fn drag(from: usize, to: usize) -> Self {
        Self { drags: vec![[from, to]], presses: Vec::new() }
    }

    fn press(parts: impl IntoIterator<Item = usize>) -> Self {
        Self { drags: Vec::new(), presses: parts.into_iter().map(|part| vec![part]).collect() }
    }
}

/// What the page explains the gestures by.
pub fn kind(look: &Look, results: &[Look]) -> &'static str {
    match look {
        Look::Grid { .. } if tubes::fit(look, results) => "tubes",
        Look::Grid { .. } => "grid",
        Look::Jugs { .. } => "jugs",
        Look::Stacks { stacks } if stacks.len() == 1 => "pile",
        Look::Stacks { .. } => "pegs",
        Look::Graph { .. } => "graph",
        Look::Banks { .. } => "banks",
        Look::Values { .. } => "values",
    }
}

/// A walk is made by pressing where it ends, and a single step by dragging too.
pub fn of_walk(look: &Look, result: &Look, is_single_step: bool) -> Gestures {
    let [Some(from), Some(to)] = [look, result].map(Look::walker) else { return Gestures::default() };
    Gestures { drags: is_single_step.then_some([from, to]).into_iter().collect(), ..Gestures::press([to]) }
}

/// For each move, whose result is in `results`. No two get the same gesture. Of a move that `begins_with_walk`, only
/// what is pushed can be taken hold of.
pub fn find(look: &Look, results: &[Look], begins_with_walk: &[bool]) -> Vec<Gestures> {
    let changes: Vec<_> = results.iter().map(|result| changed(look, result)).collect();
    let mut all = match look {
        Look::Grid { cols, cells, .. } => tubes::find(look, *cols, results, &changes)
            .unwrap_or_else(|| grid::find(*cols, cells, results, &changes, begins_with_walk)),
        Look::Banks { parties, .. } => {
            let is_boat =
                |&party: &usize| parties[party].is_single && changes.iter().all(|own| own.contains(&party));
            let boat = (0..parties.len()).find(is_boat);
            results.iter().map(|result| crossing(parties, result, boat)).collect()
        }
        _ => results.iter().zip(&changes).map(|(result, changes)| of_one(look, result, changes)).collect(),
    };
    let sizes: Vec<_> = changes.iter().map(Vec::len).collect();
    keep_unambiguous(all.iter_mut().map(|own| &mut own.drags).collect(), &sizes);
    // A press says too little to choose by size, but in a row of values it is all there is.
    let sizes = if matches!(look, Look::Values { .. }) { sizes } else { vec![0; sizes.len()] };
    keep_unambiguous(all.iter_mut().map(|own| &mut own.presses).collect(), &sizes);
    all
}

fn differing<T: PartialEq>(before: &[T], after: &[T]) -> Vec<usize> {
    (0..before.len()).filter(|&index| after.get(index) != Some(&before[index])).collect()
}

/// The cells, jugs, stacks, nodes, parties or rows that differ.
fn changed(before: &Look, after: &Look) -> Vec<usize> {
    match (before, after) {
        (Look::Grid { cells: before, .. }, Look::Grid { cells: after, .. }) => differing(before, after),
        (Look::Jugs { jugs: before }, Look::Jugs { jugs: after }) => differing(before, after),
        (Look::Stacks { stacks: before }, Look::Stacks { stacks: after }) => differing(before, after),
        (Look::Graph { nodes: before }, Look::Graph { nodes: after }) => differing(before, after),
        (Look::Banks { parties: before, .. }, Look::Banks { parties: after, .. }) => differing(before, after),
        (Look::Values { rows: before }, Look::Values { rows: after }) => differing(before, after),
        _ => Vec::new(),
    }
}

/// A gesture that fits several moves goes to the one that changes least, or on a tie to none.
fn keep_unambiguous<G: Clone + Eq + Hash>(lists: Vec<&mut Vec<G>>, sizes: &[usize]) {
    let mut owners = HashMap::<G, (usize, Option<usize>)>::default();
    for (number, (list, &size)) in lists.iter().zip(sizes).enumerate() {
        for gesture in list.iter() {
            let owner = owners.entry(gesture.clone()).or_insert((size, Some(number)));
            match size.cmp(&owner.0) {
                Ordering::Less => *owner = (size, Some(number)),
                Ordering::Equal if owner.1 != Some(number) => owner.1 = None,
                _ => {}
            }
        }
    }
    for (number, list) in lists.into_iter().enumerate() {
        list.retain(|gesture| owners[gesture].1 == Some(number));
    }
}

fn of_one(before: &Look, after: &Look, changes: &[usize]) -> Gestures {
    match (before, after) {
        (Look::Jugs { jugs: before }, Look::Jugs { jugs: after }) => pouring(before, after, changes),
        (Look::Stacks { stacks: before }, Look::Stacks { stacks: after }) => stacking(before, after, changes),
        (_, Look::Graph { nodes }) => {
            let (to, from): (Vec<usize>, Vec<usize>) =
                changes.iter().partition(|&&node| nodes[node].face.paint == Paint::Walker);
            Gestures {
                drags: from.into_iter().zip(to.clone()).map(Into::into).collect(),
                ..Gestures::press(to)
            }
        }
        _ => Gestures::press(changes.iter().copied()),
    }
}

fn pouring(before: &[Jug], after: &[Jug], changes: &[usize]) -> Gestures {
    let loses = |jug: usize| after[jug].litres < before[jug].litres;
    match *changes {
        [jug] => Gestures::press([before.len() + 2 * jug + usize::from(loses(jug))]),
        [from, to] | [to, from] if loses(from) => Gestures::drag(from, to),
        _ => Gestures::default(),
    }
}

fn stacking(before: &[Vec<Disc>], after: &[Vec<Disc>], changes: &[usize]) -> Gestures {
    match *changes {
        [0] if before.len() == 1 => Gestures::press(differing(&before[0], &after[0]).into_iter().take(1)),
        [from, to] | [to, from] if after[from].len() < before[from].len() => Gestures::drag(from, to),
        _ => Gestures::default(),
    }
}

/// The passengers are picked out, and then the other bank. The `boat` goes along without being picked.
fn crossing(before: &[Party], result: &Look, boat: Option<usize>) -> Gestures {
    let Look::Banks { parties: after, .. } = result else { return Gestures::default() };
    let leaving =
        |party: usize, bank: usize| before[party].counts[bank].saturating_sub(after[party].counts[bank]);
    let total = |bank: usize| (0..before.len()).map(|party| leaving(party, bank)).sum::<u32>();
    let bank = usize::from(total(1) > total(0));
    if total(bank) > MOST_PASSENGERS {
        return Gestures::default();
    }
    let picks = |party: usize| std::iter::repeat_n(2 * party + bank, leaving(party, bank) as usize);
    let mut picked: Vec<_> = (0..before.len()).filter(|&party| Some(party) != boat).flat_map(picks).collect();
    if picked.is_empty() {
        picked.extend(boat.into_iter().flat_map(picks));
    }
    // The other bank itself comes after the parties, and anyone on it stands for it.
    let landings = (0..=before.len()).rev().map(|row| 2 * row + 1 - bank);
    if let [only] = picked[..] {
        let is_enough = before.iter().all(|party| party.is_single);
        let drags = landings.map(|landing| [only, landing]).collect();
        return Gestures { drags, ..Gestures::press(is_enough.then_some(only)) };
    }
    let orders = [picked.clone(), picked.into_iter().rev().collect()];
    let presses = landings.flat_map(|landing| orders.clone().map(|order| [order, vec![landing]].concat()));
    Gestures { drags: Vec::new(), presses: presses.collect() }
}
