//! The engines that look for a goal.

use super::Plan;
use super::facts::Facts;
use crate::puzzle::definition::Undo;
use crate::runtime::progress::Engine;

/// For each start, a puzzle of this many states is searched plainly even if it has a heuristic: that
/// takes a few milliseconds, and the starts share the goal's end.
const SMALL_FOR_EACH_START: f64 = 200_000.0;
const MOST_STARTS_COUNTED: usize = 20;
/// Under projections, each start of one question is searched by itself. More than this get the plain search alone.
pub(in crate::search) const MOST_STARTS: usize = 256;

/// How a goal is looked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::search) enum SolvePlan {
    Grid,
    /// Hash tables, from both ends if the puzzle allows.
    Plain,
    /// That, and engines that use heuristics, by turns.
    Portfolio(Members),
}

/// The heuristics that a portfolio has engines for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::search) struct Members {
    /// A* under the puzzle's own bound and its tables.
    pub has_bound: bool,
    /// IDA* under those too.
    pub has_pruning_bound: bool,
    /// IDA* under projections, and that bound too.
    pub has_projections: bool,
}

impl SolvePlan {
    /// For one of `searches` that share their tables.
    #[inline]
    pub fn new(facts: &Facts, has_bound: bool, searches: usize) -> Self {
        if facts.is_grid {
            return Self::Grid;
        }
        let is_large_for =
            |starts: usize| facts.size.is_none_or(|size| size > SMALL_FOR_EACH_START * starts as f64);
        let has_bound = has_bound && is_large_for(searches.min(MOST_STARTS_COUNTED));
        let members = Members {
            has_bound,
            has_pruning_bound: has_bound && facts.bound_prunes && !facts.has_slow_moves,
            // Projections are shared by all starts too.
            has_projections: facts.has_stickers && is_large_for(1),
        };
        if members.has_bound || members.has_projections { Self::Portfolio(members) } else { Self::Plain }
    }

    pub fn explain(self, undo: Undo, lists_goals: bool, has_bound_tables: bool) -> Plan {
        let (plain, words) = match undo {
            Undo::Unknown => {
                (Engine::Hashed, "a hash table from the start, since moves cannot be followed back")
            }
            _ if !lists_goals => {
                (Engine::Hashed, "a hash table from the start, since the goals cannot be listed")
            }
            _ => (
                Engine::BothEnds,
                "hash tables from both ends, since moves can be followed back from the goals",
            ),
        };
        let Self::Portfolio(members) = self else {
            return match self {
                Self::Grid => Plan {
                    engines: vec![Engine::Grid],
                    reason: "the grid engine, since states are cells".to_owned(),
                },
                _ => Plan { engines: vec![plain], reason: words.to_owned() },
            };
        };
        let has_projections = members.has_projections && lists_goals;
        let mut engines = Vec::from_iter(members.has_pruning_bound.then_some(Engine::IdaStar));
        engines.extend(members.has_bound.then_some(Engine::AStar));
        engines.push(plain);
        engines.extend(has_projections.then_some(Engine::Tables));
        let reason = if members.has_bound {
            let tables = if has_projections || has_bound_tables { " with tables" } else { "" };
            let searches = if members.has_pruning_bound { "IDA* and A*" } else { "A*" };
            format!("{searches}, since there is a lower bound{tables}; by turns with {words}")
        } else if has_projections {
            format!("{words}; by turns with IDA*, under tables that grow with the search")
        } else {
            words.to_owned()
        };
        Plan { engines, reason }
    }
}
