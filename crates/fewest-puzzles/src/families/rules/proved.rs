//! What has been proved of some rules, in the terms that a search asks for.

use fewest::{Gaps, Group};
use fewest_rules::{Facts, Rules};

use super::board::Sliding;
use crate::Count;
use crate::text::{Message, message, quoted};

/// The sweep gains nothing on the orders of fewer pieces than this.
const FEWEST_PASSENGERS: usize = 3;

/// A start is tested against at most this many goals.
const MOST_TESTED_GOALS: usize = 64;

/// The default is nothing.
#[derive(Default)]
pub(super) struct Proved {
    pub facts: Facts,
    /// If every move is one permutation of the cells.
    pub generators: Option<Vec<Vec<u16>>>,
    /// That of those generators, if it is small enough to work out.
    group: Option<Group>,
    /// Empty unless the sweep suits them.
    pub passengers: Vec<Vec<u8>>,
    pub sliding: Option<Sliding>,
    /// For those generators.
    pub gaps: Option<Gaps>,
    pub size: Option<f64>,
}

impl Proved {
    pub fn of(rules: &Rules) -> Self {
        let facts = rules.analyse();
        let Some(pieces) = &facts.pieces else {
            return Self { facts, size: Some(rules.size()), ..Self::default() };
        };
        let generators = pieces.generators(rules.move_count() as usize).filter(|_| rules.only_copies());
        let group = generators.clone().and_then(|generators| Group::generate(pieces.slots(), generators));
        let order = group
            .as_ref()
            .map_or(f64::INFINITY, |group| Count { states: group.order(), is_exact: true }.approximate());
        let mut passengers = pieces.passengers();
        if passengers.iter().all(|set| set.len() < FEWEST_PASSENGERS) {
            passengers.clear();
        }
        let only_goal = facts.goals.as_deref().filter(|goals| goals.len() == rules.words());
        let sliding = only_goal.and_then(|goal| Sliding::new(pieces.board()?, goal));
        // Each start may have states of its own.
        let size = pieces.size().min(order * rules.starts().count() as f64);
        let gaps = generators.as_ref().zip(facts.goals.as_ref()).and_then(|(generators, goals)| {
            let goals: Vec<_> = goals.chunks(rules.words()).map(|goal| pieces.colours(goal)).collect();
            Gaps::new(generators, &goals, size)
        });
        Self { generators, group, passengers, sliding, gaps, size: Some(size), facts }
    }

    /// Why a start that the facts cover can reach no goal, if a law shows that.
    pub fn obstacle(&self, start: &[u64], rules: &Rules) -> Option<Message> {
        if let Some(sliding) = &self.sliding {
            return sliding.obstacle(start);
        }
        let (group, pieces) = (self.group.as_ref()?, self.facts.pieces.as_ref()?);
        let goals = self.facts.goals.as_ref()?.chunks(rules.words());
        // Where all pieces differ, only one permutation leads to a goal.
        if !pieces.are_distinct() || !(1..=MOST_TESTED_GOALS).contains(&goals.len()) {
            return None;
        }
        let mut places = vec![0; pieces.count() + 1];
        (0..).zip(pieces.colours(start)).for_each(|(cell, colour)| places[colour as usize] = cell);
        let source = |(cell, colour): (u16, u16)| if colour == 0 { cell } else { places[colour as usize] };
        let mut needed = goals.map(|goal| (0..).zip(pieces.colours(goal)).map(source).collect::<Vec<_>>());
        needed.all(|needed| !group.contains(&needed)).then(|| message!("unsolvable-outside-group"))
    }

    /// For `show`: a heading, and what was found under it.
    pub fn findings(&self, rules: &Rules) -> Vec<(&'static str, String)> {
        let facts = &self.facts;
        if let Some(walk) = &facts.walk {
            let (grid, cells) = (&walk.grid, &walk.grid.open);
            return vec![(
                "grid",
                format!("{} × {}, with {} steps", cells.rows(), cells.cols(), grid.steps().len()),
            )];
        }
        let mut findings = Vec::new();
        if rules.has_clock() {
            findings.push(("clock", "later is never better, so a solve meets each state once".to_owned()));
        }
        findings.extend(facts.pieces.as_ref().map(|pieces| {
            let count = pieces.count();
            (
                "moves",
                match (&self.sliding, pieces.patterns()) {
                    (Some(sliding), _) => {
                        format!("slide {count} pieces into a blank, on a board of {}", sliding.shape())
                    }
                    (None, 1) => format!("permute {count} pieces"),
                    (None, patterns) => {
                        format!("carry {count} pieces among {patterns} patterns of the other values")
                    }
                },
            )
        }));
        if facts.is_undone_by_moves() {
            findings.push(("backward", "each move is undone by one".to_owned()));
        } else if facts.has_predecessors() {
            findings.push(("backward", "each move can be followed back".to_owned()));
        } else if let Some(id) = facts.not_followed_back {
            findings.push(("backward", format!("not found for the move {}", quoted(rules.move_name(id)))));
        }
        findings.extend(
            facts.goals.as_ref().map(|goals| ("goals", format!("{} listed", goals.len() / rules.words()))),
        );
        if self.sliding.is_some() {
            findings.push(("bound", "the pieces' distances from home, and additive tables".to_owned()));
        } else if self.gaps.is_some() {
            findings.push((
                "bound",
                "the neighbours that the goal does not have, of which a move parts few".to_owned(),
            ));
        } else if let Some(gap) = &facts.gap {
            findings.push((
                "bound",
                format!("a sum that the goal fixes, which a move brings at most {} nearer", gap.stride),
            ));
        }
        findings
    }
}
