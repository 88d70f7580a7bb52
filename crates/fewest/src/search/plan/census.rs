//! The order in which engines take a census over.

use super::Plan;
use super::cost::{Candidate, Counter};
use crate::runtime::budget::Budget;
#[cfg(feature = "disk")]
use crate::runtime::manifest::Format;

/// How a census has grown so far.
#[derive(Clone, Copy)]
pub(in crate::search) struct Progression {
    pub layers: u64,
    pub reached: u64,
    /// The sizes of the last layer, and of the one before it.
    pub last_size: u64,
    size_before: u64,
}

impl Progression {
    pub const NONE: Self = Self { layers: 0, reached: 0, last_size: 1, size_before: 1 };

    #[inline]
    pub fn add(&mut self, size: u64) {
        self.layers += 1;
        self.reached += size;
        self.size_before = self.last_size;
        self.last_size = size;
    }

    /// The states after `more` layers, if these grow as the last did.
    #[inline]
    fn expected(&self, more: u64) -> f64 {
        let last = self.last_size as f64;
        let ratio = last / self.size_before as f64;
        let layers = if more == 1 {
            ratio
        } else if self.size_before == self.last_size {
            more as f64
        } else {
            ratio * (ratio.powf(more as f64) - 1.0) / (ratio - 1.0)
        };
        self.reached as f64 + last * layers
    }
}

/// The engines that a census may still use, fastest first.
pub(in crate::search) struct CensusPlan {
    candidates: Vec<Candidate>,
    max_depth: Option<u64>,
}

impl CensusPlan {
    /// For one process's memory.
    pub fn new(mut candidates: Vec<Candidate>, max_depth: Option<u64>) -> Self {
        // There are four at most, so each goes to its place in turn. Of equals, the earlier stays first.
        for next in 1..candidates.len() {
            let place = candidates[..next].partition_point(|other| other.cost <= candidates[next].cost);
            candidates[place..=next].rotate_right(1);
        }
        // A dense engine does not take over before a faster one would.
        if let [faster, slower, _hashed] = &mut candidates[..] {
            slower.from = slower.from.max(faster.from);
            slower.break_even = slower.break_even.max(faster.break_even);
        }
        Self { candidates, max_depth }
    }

    /// The fastest engine that pays by now, if that is not `current`.
    #[inline]
    pub fn better_than(&self, current: Option<Counter>, growth: &Progression) -> Option<Candidate> {
        let mut faster = self.candidates.iter().take_while(|candidate| Some(candidate.counter) != current);
        faster.find(|candidate| self.pays(candidate, growth)).copied()
    }

    fn pays(&self, candidate: &Candidate, growth: &Progression) -> bool {
        let is_far_enough = |max: u64| {
            let layers_left = max.saturating_add(1).saturating_sub(growth.layers);
            growth.expected(layers_left) >= candidate.break_even
        };
        !candidate.is_postponed
            && growth.expected(1) > candidate.from
            && self.max_depth.is_none_or(is_far_enough)
    }

    /// Keeps an engine that has no room beside the one at work for when that has ended.
    pub fn postpone(&mut self, counter: Counter) {
        for candidate in self.candidates.iter_mut().filter(|candidate| candidate.counter == counter) {
            candidate.is_postponed = true;
        }
    }

    /// Whether a postponed engine should get the room of the one at work, before `next` does.
    pub fn recalls_before(&mut self, next: Counter) -> bool {
        let mut faster = self.candidates.iter_mut().take_while(|candidate| candidate.counter != next);
        let Some(postponed) = faster.find(|candidate| candidate.is_postponed) else { return false };
        postponed.is_postponed = false;
        true
    }

    /// Drops an engine for which there is no room.
    pub fn rule_out(&mut self, counter: Counter) {
        self.candidates.retain(|candidate| candidate.counter != counter);
        if counter != Counter::Hashed {
            return;
        }
        // What is left need no longer beat the hash table.
        for candidate in &mut self.candidates {
            candidate.from = 0.0;
            candidate.is_postponed = false;
            if matches!(candidate.counter, Counter::Sweep | Counter::Ranked) {
                candidate.break_even = 0.0;
            }
        }
    }

    pub fn explain(&self, budget: &Budget) -> Plan {
        let fits = |candidate: &&Candidate| budget.has_room_for(candidate.least_bytes);
        let best =
            self.candidates.iter().find(fits).map_or(Candidate::at_once(Counter::Hashed, 0.0), |best| *best);
        let name_and_cause = |counter| match counter {
            Counter::Grid => ("the grid engine", "states are cells"),
            Counter::Ranked => ("two bits for each rank", "states can be numbered"),
            Counter::Sweep => ("the sweep", "moves permute pieces"),
            Counter::Hashed => ("a hash table", "no faster engine suits these states"),
            #[cfg(feature = "disk")]
            Counter::SweepOnDisk | Counter::Sorted => unreachable!("only a census in memory is explained"),
        };
        let (name, cause) = name_and_cause(best.counter);
        let name = match best.symmetries {
            1 => name.to_owned(),
            symmetries => format!("{name} under {symmetries} symmetries"),
        };
        let mut counters = vec![best.counter];
        let reason = if best.from > 0.0 {
            counters.insert(0, Counter::Hashed);
            let condition = match self.max_depth {
                Some(depth) => {
                    format!("if depth {depth} is on course for {:.0} states", best.break_even.max(best.from))
                }
                None => format!("from {:.0} states on", best.from),
            };
            format!("a hash table, and {condition} {name}, since {cause}")
        } else if self.candidates[0].counter == best.counter {
            format!("{name}, since {cause}")
        } else {
            format!("{name}, since {} would not fit in memory", name_and_cause(self.candidates[0].counter).0)
        };
        Plan {
            engines: counters.into_iter().map(|counter| counter.engine(&budget.options)).collect(),
            reason,
        }
    }
}

#[cfg(feature = "disk")]
impl CensusPlan {
    /// Adds the engines that go beyond memory, and drops those that `ranks` processes cannot share.
    pub fn beyond_memory(&mut self, has_folder: bool, ranks: usize) {
        if let Some(at) = self.candidates.iter().position(|candidate| candidate.counter == Counter::Sweep) {
            let sweep = &mut self.candidates[at];
            sweep.least_bytes /= ranks as u64;
            if ranks > 1 {
                sweep.from = 0.0;
            }
            let on_disk = Candidate { counter: Counter::SweepOnDisk, least_bytes: 0, ..*sweep };
            if has_folder {
                self.candidates.insert(at + 1, on_disk);
            }
        }
        self.candidates.push(Candidate::at_once(Counter::Sorted, f64::MAX));
        if ranks > 1 {
            self.keep(&[Counter::Sweep, Counter::SweepOnDisk, Counter::Sorted]);
        }
    }

    /// If the census is bound to end in a sweep, the symmetries that will divide its states.
    pub fn final_sweep(&self) -> Option<usize> {
        let sweep = self.candidates.iter().find(|candidate| candidate.counter == Counter::Sweep)?;
        self.max_depth.is_none().then_some(sweep.symmetries)
    }

    /// Keeps the engines that can go on from a checkpoint. A sweep cannot begin from another
    /// engine's states, so it stays only if little work would be done again.
    pub fn resume(&mut self, format: Format, is_complete: bool, growth: &Progression) {
        if let Format::Sweep(_) = format {
            self.keep(&[Counter::Sweep, Counter::SweepOnDisk]);
            for candidate in &mut self.candidates {
                *candidate = Candidate {
                    least_bytes: candidate.least_bytes,
                    ..Candidate::at_once(candidate.counter, candidate.cost)
                };
            }
            return;
        }
        self.candidates.retain(|candidate| match candidate.counter {
            Counter::Sweep | Counter::SweepOnDisk => {
                !is_complete && (format == Format::Hashed || (growth.reached as f64) < candidate.break_even)
            }
            Counter::Sorted => true,
            _ => format != Format::Sorted,
        });
    }

    fn keep(&mut self, counters: &[Counter]) {
        self.candidates.retain(|candidate| counters.contains(&candidate.counter));
    }
}
