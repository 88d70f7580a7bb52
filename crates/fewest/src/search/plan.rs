//! The only place that picks an engine: from what the puzzle declares, the question, the depth
//! limit and the budget.

use std::fmt;

use crate::puzzle::definition::{Puzzle, Undo};
use crate::puzzle::grid::OnGrid;
use crate::puzzle::views::Rank;
use crate::runtime::budget::Budget;
#[cfg(feature = "disk")]
use crate::runtime::manifest::Format;
use crate::runtime::options::Options;
use crate::runtime::progress::Engine;
use crate::runtime::simd::Simd;

/// A dense engine pays for all states at once, and then repeats the early layers. So it takes over
/// only when the hash table holds one state for this many of its own.
const SWEEP_FROM: f64 = 16_384.0;
const RANKED_FROM: f64 = 1024.0;
/// Under a depth limit, the hash table must also be on course for one state in this many, where the
/// two take about as long.
const SWEEP_BREAK_EVEN: f64 = 256.0;
const RANKED_BREAK_EVEN: f64 = 128.0;
/// Fewer states than this are counted before a dense engine could be set up.
const FEWEST_FOR_DENSE: f64 = 256.0;
/// For each start, a puzzle of this many states is searched plainly even if it has a bound: that
/// takes a few milliseconds, and the starts share the goal's end.
const SMALL_FOR_EACH_START: f64 = 200_000.0;
const MOST_STARTS_COUNTED: usize = 20;

/// The engines that a question would use, and why. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Plan {
    /// For a census, in the order that they take over. For a solution, those that take turns.
    pub engines: Vec<Engine>,
    reason: String,
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)
    }
}

/// How a goal is looked for.
pub(super) enum SolvePlan<'a, S> {
    Grid(&'a dyn OnGrid<S>),
    /// Hash tables, from both ends if the puzzle allows.
    Plain,
    /// That, and engines that use heuristics, by turns.
    Portfolio(Members),
}

/// The heuristics that a portfolio has engines for.
#[derive(Clone, Copy)]
pub(super) struct Members {
    /// A* and IDA* under the puzzle's own bound and its tables.
    pub has_bound: bool,
    /// IDA* under projections, and that bound too.
    pub has_projections: bool,
}

impl<'a, S> SolvePlan<'a, S> {
    /// For one of `searches` that share their tables.
    #[inline]
    pub fn new<P: Puzzle<State = S>>(
        puzzle: &'a P,
        searches: usize,
        has_bound: impl FnOnce() -> bool,
    ) -> Self {
        if let Some(view) = puzzle.on_grid() {
            return Self::Grid(view);
        }
        let small = SMALL_FOR_EACH_START * searches.min(MOST_STARTS_COUNTED) as f64;
        let is_larger = |small: f64| puzzle.size().is_none_or(|size| size > small);
        let members = Members {
            has_bound: has_bound() && is_larger(small),
            has_projections: cfg!(feature = "groups")
                && puzzle.stickers().is_some()
                && is_larger(SMALL_FOR_EACH_START),
        };
        if members.has_bound || members.has_projections { Self::Portfolio(members) } else { Self::Plain }
    }

    pub fn explain<P: Puzzle<State = S>>(&self, puzzle: &P) -> Plan {
        let (plain, words) = match (puzzle.undo(), puzzle.goals()) {
            (Undo::Unknown, _) => {
                (Engine::Hashed, "a hash table from the start, since moves cannot be followed back")
            }
            (_, None) => (Engine::Hashed, "a hash table from the start, since the goals cannot be listed"),
            _ => (
                Engine::BothEnds,
                "hash tables from both ends, since moves can be followed back from the goals",
            ),
        };
        let (engines, reason) = match self {
            Self::Grid(_) => (vec![Engine::Grid], "the grid engine, since states are cells".to_owned()),
            Self::Portfolio(Members { has_bound: true, has_projections }) => {
                let mut engines = vec![Engine::IdaStar, Engine::AStar, plain];
                let has_projections = *has_projections && plain == Engine::BothEnds;
                engines.extend(has_projections.then_some(Engine::Tables));
                let tables =
                    if has_projections || puzzle.bound_tables().is_some() { " with tables" } else { "" };
                (engines, format!("IDA* and A*, since there is a lower bound{tables}; by turns with {words}"))
            }
            Self::Portfolio(_) if plain == Engine::BothEnds => (
                vec![plain, Engine::Tables],
                format!("{words}; by turns with IDA*, under tables that grow with the search"),
            ),
            Self::Plain | Self::Portfolio(_) => (vec![plain], words.to_owned()),
        };
        Plan { engines, reason }
    }
}

pub(super) fn has_bound<P: Puzzle>(puzzle: &P, starts: &[P::State]) -> bool {
    starts.first().is_some_and(|start| puzzle.lower_bound(start).is_some())
}

/// An engine for a census.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Counter {
    Grid,
    Sweep,
    #[cfg(feature = "disk")]
    SweepOnDisk,
    Ranked,
    Hashed,
    #[cfg(feature = "disk")]
    Sorted,
}

impl Counter {
    pub fn engine(self, options: &Options) -> Engine {
        match self {
            Self::Grid => Engine::Grid,
            Self::Ranked => Engine::Ranked,
            Self::Hashed => Engine::Hashed,
            #[cfg(feature = "disk")]
            Self::Sorted => Engine::Sorted,
            Self::Sweep => Engine::Sweep(options.simd.unwrap_or_else(Simd::best)),
            #[cfg(feature = "disk")]
            Self::SweepOnDisk => Self::Sweep.engine(options),
        }
    }
}

/// How a census has grown so far.
#[derive(Clone, Copy)]
pub(super) struct Growth {
    pub layers: u64,
    pub reached: u64,
    /// The sizes of the last layer, and of the one before it.
    pub last_size: u64,
    size_before: u64,
}

impl Growth {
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

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub counter: Counter,
    /// It pays once this many states are reached,
    from: f64,
    /// and if this many are expected within the depth limit.
    break_even: f64,
    /// It cannot do with less memory.
    pub least_bytes: u64,
    /// How many symmetries it divides the states by.
    symmetries: usize,
    /// Whether it had no room beside the engine at work.
    is_postponed: bool,
}

impl Candidate {
    const fn always(counter: Counter) -> Self {
        Self { counter, from: 0.0, break_even: 0.0, least_bytes: 0, symmetries: 1, is_postponed: false }
    }

    fn sweep(size: f64, symmetries: usize) -> Self {
        Self {
            from: (size / SWEEP_FROM).max(FEWEST_FOR_DENSE),
            break_even: size / SWEEP_BREAK_EVEN,
            // Two bits a state; half that, in case the size is too high.
            least_bytes: (size / symmetries as f64 / 8.0) as u64,
            symmetries,
            ..Self::always(Counter::Sweep)
        }
    }

    fn ranked(ranks: u64) -> Self {
        Self {
            from: (ranks as f64 / RANKED_FROM).max(FEWEST_FOR_DENSE),
            break_even: ranks as f64 / RANKED_BREAK_EVEN,
            least_bytes: ranks / 4,
            ..Self::always(Counter::Ranked)
        }
    }
}

/// What a puzzle offers to the engines of a census.
pub(super) struct Offer {
    pub has_grid: bool,
    /// The states to sweep, and the symmetries that divide them.
    pub sweep: Option<(f64, usize)>,
    /// Whether the dense rank is the faster, where it can be used.
    pub is_sweep_second: bool,
    pub ranks: Option<u64>,
    /// For the hash table.
    pub symmetries: usize,
}

impl Offer {
    #[inline]
    pub fn of<P: Puzzle>(puzzle: &P) -> Self {
        Self {
            has_grid: puzzle.on_grid().is_some(),
            sweep: puzzle.pieces().and_then(|_| puzzle.size()).map(|size| (size, 1)),
            is_sweep_second: false,
            ranks: puzzle.ranking().map(Rank::ranks),
            symmetries: 1,
        }
    }
}

/// The engines that a census may still use, fastest first.
pub(super) struct CensusPlan {
    candidates: Vec<Candidate>,
    max_depth: Option<u64>,
}

impl CensusPlan {
    /// For one process's memory.
    pub fn new(offer: &Offer, max_depth: Option<u64>) -> Self {
        let mut candidates = Vec::new();
        if offer.has_grid {
            candidates.push(Candidate::always(Counter::Grid));
        }
        candidates.extend(offer.sweep.map(|(size, symmetries)| Candidate::sweep(size, symmetries)));
        candidates.extend(offer.ranks.map(Candidate::ranked));
        if let (true, [sweep, ranked]) = (offer.is_sweep_second, &mut candidates[..]) {
            sweep.from = ranked.from;
            sweep.break_even = ranked.break_even;
            std::mem::swap(sweep, ranked);
        }
        candidates.push(Candidate { symmetries: offer.symmetries, ..Candidate::always(Counter::Hashed) });
        Self { candidates, max_depth }
    }

    /// The fastest engine that pays by now, if that is not `current`.
    #[inline]
    pub fn better_than(&self, current: Option<Counter>, growth: &Growth) -> Option<Candidate> {
        let mut faster = self.candidates.iter().take_while(|candidate| Some(candidate.counter) != current);
        faster.find(|candidate| self.pays(candidate, growth)).copied()
    }

    fn pays(&self, candidate: &Candidate, growth: &Growth) -> bool {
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
        let best = self.candidates.iter().find(fits).map_or(Candidate::always(Counter::Hashed), |best| *best);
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
        self.candidates.push(Candidate::always(Counter::Sorted));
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
    pub fn resume(&mut self, format: Format, is_complete: bool, growth: &Growth) {
        if let Format::Sweep(_) = format {
            self.keep(&[Counter::Sweep, Counter::SweepOnDisk]);
            for candidate in &mut self.candidates {
                *candidate =
                    Candidate { least_bytes: candidate.least_bytes, ..Candidate::always(candidate.counter) };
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
