//! The sequences of moves that a depth-first search needs to walk.

use foldhash::HashMap;

use super::permutation::{Permutation, identity, moved};

/// Sequences are listed up to the length at which there would be more of them, or of their points.
const MOST_WORDS: usize = 100_000;
const MOST_POINTS: usize = 8 << 20;
/// Where few sequences differ, longer ones would tell little more.
const LONGEST_WORD: usize = 16;

/// A move, and the automaton's state after it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Transition {
    pub step: u16,
    pub next: u32,
}

/// A state stands for the last few moves, and state 0 for none.
pub(crate) struct Automaton {
    transitions: Vec<Vec<Transition>>,
}

impl Automaton {
    /// It allows a move after another if `follows` does.
    pub fn of_pairs(moves: usize, follows: impl Fn(usize, usize) -> bool) -> Self {
        let after = |last: Option<usize>| {
            let steps = (0..moves).filter(|&step| last.is_none_or(|last| follows(last, step)));
            steps.map(|step| Transition { step: step as u16, next: step as u32 + 1 }).collect()
        };
        Self { transitions: [None].into_iter().chain((0..moves).map(Some)).map(after).collect() }
    }

    /// It refuses sequences that do what a shorter one does. With `only_first`, it also refuses those that
    /// do what an earlier one as long does. No part of a shortest solution, or of the first, is such.
    pub fn of_shortest(generators: &[Permutation], only_first: bool) -> Self {
        let points = generators[0].len();
        let most = MOST_WORDS.min(MOST_POINTS / points);
        let mut lengths = HashMap::from_iter([(identity(points), 0)]);
        let mut transitions: Vec<Vec<Transition>> = Vec::new();
        // The sequences of one length: what each does, and the state for all but its first move.
        let mut words = vec![(identity(points), 0)];
        for length in 1..=LONGEST_WORD {
            let is_last =
                length == LONGEST_WORD || (length > 1 && words.len() * generators.len().pow(2) > most);
            let first_longer = transitions.len() + words.len();
            let mut longer = Vec::new();
            for (element, tail) in words {
                let mut allowed = match transitions.get(tail as usize) {
                    Some(after_tail) => after_tail.clone(),
                    None => {
                        (0..generators.len()).map(|step| Transition { step: step as u16, next: 0 }).collect()
                    }
                };
                allowed.retain_mut(|Transition { step, next }| {
                    let element = moved(&element, &generators[*step as usize]);
                    if lengths.get(&element).is_some_and(|&known| only_first || known < length) {
                        return false;
                    }
                    lengths.insert(element.clone(), length);
                    if !is_last {
                        longer.push((element, *next));
                        *next = (first_longer + longer.len() - 1) as u32;
                    }
                    true
                });
                transitions.push(allowed);
            }
            words = longer;
        }
        Self { transitions }.minimal()
    }

    /// Merges the states that allow the same sequences, so that the rest stay in the cache. This is Moore's method.
    fn minimal(self) -> Self {
        let mut classes = vec![0; self.transitions.len()];
        let mut count = 1;
        loop {
            let mut numbers = HashMap::default();
            let mut transitions = Vec::new();
            let mut refined = Vec::new();
            for allowed in &self.transitions {
                let to_class = |&Transition { step, next }| Transition { step, next: classes[next as usize] };
                let allowed: Vec<_> = allowed.iter().map(to_class).collect();
                refined.push(*numbers.entry(allowed).or_insert_with_key(|allowed| {
                    transitions.push(allowed.clone());
                    transitions.len() as u32 - 1
                }));
            }
            if transitions.len() == count {
                return Self { transitions };
            }
            (classes, count) = (refined, transitions.len());
        }
    }

    /// In move order.
    #[inline]
    pub fn after(&self, state: u32) -> &[Transition] {
        &self.transitions[state as usize]
    }
}
