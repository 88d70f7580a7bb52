//! Makes the moves of a rules file.
//!
//! One program tries every move on a batch of states. What is left of a move after that, its stages,
//! runs only on the states in which it is still legal.

use crate::program::{Program, Results};

/// So many states are taken through all stages together, or as many as have their results in these bytes.
const STAGED_TOGETHER: usize = 1024;
const STAGED_BYTES: usize = 4 << 20;

/// A stage sees the state so far, and in the words after that the state before the move.
pub(crate) enum Stage {
    /// The value of its one output is its fault.
    Once(Program),
    /// Until nothing changes. It is `fault` if that takes more rounds than `bound`.
    Repeat { body: Vec<Stage>, bound: usize, fault: i32 },
}

pub(crate) struct Mover {
    /// For each move, its fault so far and what it writes first.
    pub first: Program,
    /// By move; none at all if no move has any.
    pub stages: Vec<Vec<Stage>>,
    pub words: usize,
}

/// A move that has passed the first program.
struct Attempt {
    step: u32,
    state: u32,
    fault: i32,
}

struct Attempts {
    all: Vec<Attempt>,
    /// The words of each one's result so far.
    results: Vec<u64>,
    words: usize,
}

impl Mover {
    /// Visits each legal move by state and then in move order: the index of the state, the move, and what
    /// `build` makes of a function for the words of its result.
    #[inline]
    pub fn expand<S: AsRef<[u64]>>(
        &self,
        states: &[S],
        build: impl Builder<S>,
        mut visit: impl FnMut(usize, u32, S),
    ) {
        if !self.stages.is_empty() {
            let mut visit = |index, step, words: &[u64]| {
                visit(index, step, build.state(|word| words.get(word).copied().unwrap_or(0)));
            };
            let states: Vec<_> = states.iter().map(AsRef::as_ref).collect();
            return self.try_all(&states, None, &mut visit);
        }
        self.first.run(
            states.len(),
            |state, word| states[state].as_ref()[word],
            |results| {
                for lane in 0..results.lanes {
                    for step in (0..self.first.outputs()).filter(|&step| results.value(step, lane) == 0) {
                        visit(
                            results.first + lane,
                            step as u32,
                            build.state(|word| results.word(step, lane, word)),
                        );
                    }
                }
            },
        );
    }

    /// The same, where `refuse` gets each illegal move with its fault.
    pub fn try_all(
        &self,
        states: &[&[u64]],
        mut refuse: Option<&mut dyn FnMut(u32, i32)>,
        visit: &mut dyn FnMut(usize, u32, &[u64]),
    ) {
        let mut refuse = |step, fault| {
            if let Some(refuse) = &mut refuse {
                refuse(step, fault);
            }
        };
        let most_attempts = STAGED_BYTES / (size_of::<Attempt>() + self.words * size_of::<u64>());
        let together = (most_attempts / self.first.outputs().max(1)).clamp(1, STAGED_TOGETHER);
        for (first, states) in (0..).step_by(together).zip(states.chunks(together)) {
            let mut visit = |index, step, words: &[u64]| visit(first + index, step, words);
            let mut attempts = Attempts { all: Vec::new(), results: Vec::new(), words: self.words };
            let read = |results: Results<'_>| {
                for step in 0..self.first.outputs() {
                    attempts.add(step, results, &mut refuse);
                    // Only a lone state can have so many, so the order holds.
                    if attempts.all.len() > most_attempts {
                        self.finish(&mut attempts, states, &mut refuse, &mut visit);
                    }
                }
            };
            self.first.run(states.len(), |state, word| states[state][word], read);
            self.finish(&mut attempts, states, &mut refuse, &mut visit);
        }
    }

    /// Takes the attempts through their stages, and hands them on by state and then in move order.
    fn finish(
        &self,
        attempts: &mut Attempts,
        states: &[&[u64]],
        refuse: &mut impl FnMut(u32, i32),
        visit: &mut impl FnMut(usize, u32, &[u64]),
    ) {
        let mut order: Vec<_> = (0..attempts.all.len()).collect();
        order.sort_by_key(|&index| attempts.all[index].step);
        let mut rest = &order[..];
        while let Some(&index) = rest.first() {
            let step = attempts.all[index].step;
            let same;
            (same, rest) = rest.split_at(rest.partition_point(|&index| attempts.all[index].step == step));
            let sequence = self.stages.get(step as usize).map_or(&[][..], Vec::as_slice);
            attempts.go_through(sequence, same.to_vec(), states);
        }
        order.sort_by_key(|&index| attempts.all[index].state);
        for index in order {
            match attempts.all[index] {
                Attempt { step, state, fault: 0 } => visit(state as usize, step, attempts.result(index)),
                Attempt { step, fault, .. } => refuse(step, fault),
            }
        }
        attempts.all.clear();
        attempts.results.clear();
    }
}

/// Makes a state from its words.
pub trait Builder<S>: Copy {
    /// `word` gives the word with an index, and 0 past the last.
    fn state(self, word: impl FnMut(usize) -> u64) -> S;
}

impl Attempts {
    /// Those of one move that have passed the first program.
    #[inline]
    fn add(&mut self, step: usize, results: Results<'_>, refuse: &mut impl FnMut(u32, i32)) {
        for (lane, &fault) in results.values(step).iter().enumerate() {
            if fault != 0 {
                refuse(step as u32, fault);
                continue;
            }
            self.all.push(Attempt { step: step as u32, state: (results.first + lane) as u32, fault });
            self.results.extend((0..self.words).map(|word| results.word(step, lane, word)));
        }
    }

    fn result(&self, index: usize) -> &[u64] {
        &self.results[index * self.words..][..self.words]
    }

    /// Takes the attempts with the `active` indices through some stages, and returns those that pass.
    fn go_through(&mut self, sequence: &[Stage], mut active: Vec<usize>, states: &[&[u64]]) -> Vec<usize> {
        for stage in sequence {
            match stage {
                Stage::Once(program) => self.run(program, &active, states),
                Stage::Repeat { body, bound, fault } => {
                    // One round more shows that nothing changes.
                    let rounds = 0..=*bound;
                    let restless = rounds.into_iter().try_fold(active.clone(), |moving, _| {
                        Some(self.changed_by(body, &moving, states)).filter(|moving| !moving.is_empty())
                    });
                    for index in restless.into_iter().flatten() {
                        self.all[index].fault = *fault;
                    }
                }
            }
            active.retain(|&index| self.all[index].fault == 0);
        }
        active
    }

    fn changed_by(&mut self, body: &[Stage], moving: &[usize], states: &[&[u64]]) -> Vec<usize> {
        let before: Vec<_> = moving.iter().flat_map(|&index| self.result(index)).copied().collect();
        self.go_through(body, moving.to_vec(), states);
        let compared = moving.iter().copied().zip(before.chunks(self.words));
        let changed =
            compared.filter(|&(index, before)| self.all[index].fault == 0 && self.result(index) != before);
        changed.map(|(index, _)| index).collect()
    }

    fn run(&mut self, program: &Program, active: &[usize], states: &[&[u64]]) {
        let words = self.words;
        let results = std::cell::Cell::from_mut(&mut self.results[..]).as_slice_of_cells();
        let mut faults = Vec::with_capacity(active.len());
        let input = |at: usize, word: usize| match word.checked_sub(words) {
            None => results[active[at] * words + word].get(),
            Some(word) => states[self.all[active[at]].state as usize][word],
        };
        program.run(active.len(), input, |batch| {
            faults.extend_from_slice(batch.values(0));
            for (lane, &index) in active[batch.first..][..batch.lanes].iter().enumerate() {
                (0..words).for_each(|word| results[index * words + word].set(batch.word(0, lane, word)));
            }
        });
        for (&index, fault) in active.iter().zip(faults) {
            self.all[index].fault = fault;
        }
    }
}
