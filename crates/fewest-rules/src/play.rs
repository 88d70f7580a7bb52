//! Plays compiled rules. A state is a slice of words, which may go on with zeros.

use fewest::BigUint;
use fewest_text::Message;
use fewest_text::look::{Look, Paint};
use fewest_text::{Error, Result, Span, Vocabulary, joined, message, notation, words};

use crate::Rules;
use crate::audit::MoveAudit;
use crate::constants::direction_label;
use crate::draw::Draw;
use crate::mover::Successors;
use crate::neighbours::{NEIGHBOUR, NeighbourMoves};
use crate::program::States;

/// What stands for any neighbour in the name of a move.
const ANY_NODE: &str = "NODE";

impl Rules {
    /// Makes its programs now, and not when they are first needed.
    pub fn prepare(&self) {
        std::sync::LazyLock::force(&self.programs);
    }

    /// How many words a state has.
    #[inline]
    pub fn words(&self) -> usize {
        self.variables.words()
    }

    /// How many of their bits are in use, from the lowest.
    pub fn bits(&self) -> u32 {
        self.variables.fields.last().map_or(0, |last| u64::BITS * last.word as u32 + last.end())
    }

    /// The product of the ranges of all variables.
    pub fn most_states(&self) -> BigUint {
        let ranges = self.variables.ranges();
        ranges.map(|[least, greatest]| BigUint::from(u64::from(greatest.abs_diff(least)) + 1)).product()
    }

    /// The same as a float, which may be infinite.
    pub fn size(&self) -> f64 {
        self.variables.ranges().map(|[least, greatest]| f64::from(greatest.abs_diff(least)) + 1.0).product()
    }

    /// Where a search begins.
    pub fn starts(&self) -> impl Iterator<Item = &[u64]> {
        self.starts.chunks(self.words())
    }

    /// Visits each legal move, by state and then in move order: the index of the state, the move and its result.
    #[inline]
    pub fn expand(&self, states: States<'_, '_>, mut visit: impl FnMut(usize, u32, &[u64])) {
        self.expand_in_bulk(states, &mut |successors| {
            for (index, id, next) in successors.iter() {
                visit(index, id, next);
            }
        });
    }

    /// The same, some hundreds at a time.
    pub fn expand_in_bulk(&self, states: States<'_, '_>, take: &mut dyn FnMut(Successors<'_>)) {
        match &self.neighbour_moves {
            Some(moves) => moves.expand_in_bulk(&self.programs.mover, states, take),
            None => self.programs.mover.expand_in_bulk(states, take),
        }
    }

    /// Shows `take` the words of some hundreds of results at a time, in any order. It may change them.
    pub fn expand_unordered(&self, states: States<'_, '_>, take: &mut dyn FnMut(&mut [u64])) {
        if self.neighbour_moves.is_none() {
            return self.programs.mover.expand_unordered(states, take);
        }
        self.expand_in_bulk(states, &mut |successors| {
            take(&mut successors.iter().flat_map(|(.., next)| next).copied().collect::<Vec<_>>());
        });
    }

    /// The index of the first of some states that ends a solution.
    pub fn first_goal(&self, states: States<'_, '_>) -> Option<usize> {
        self.programs.goal.first_meeting(states)
    }

    /// Whether a state ends a solution.
    pub fn is_goal(&self, state: &[u64]) -> bool {
        self.programs.goal.holds(state)
    }

    /// Whether states that differ only in the order of some things count as one.
    pub fn has_interchangeable_things(&self) -> bool {
        self.things.are_several()
    }

    /// Puts those things in order, which makes such states equal.
    #[inline]
    pub fn sort_things(&self, state: &mut [u64]) {
        self.things.sort(state);
    }

    /// The goal as it was written, if there is one.
    pub fn goal_text(&self) -> Option<&str> {
        self.goal_text.as_deref()
    }

    /// Whether it is played on a map, of which a file may have several.
    pub fn has_map(&self) -> bool {
        self.has_map
    }

    /// How many moves can be legal. Those that never are have the numbers after them.
    pub fn move_count(&self) -> u32 {
        self.neighbour_moves.as_ref().map_or(self.move_names.len() as u32, NeighbourMoves::count)
    }

    /// What a move is called.
    pub fn move_name(&self, id: u32) -> String {
        if let Some(index) = id.checked_sub(self.move_count()) {
            return self.impossible[index as usize].name.replace(NEIGHBOUR, ANY_NODE);
        }
        match self.neighbour_moves.as_ref().map_or((id as usize, None), |moves| moves.split(id)) {
            (written, Some(node)) => self.move_names[written].replace(NEIGHBOUR, &node.to_string()),
            (written, None) => self.move_names[written].clone(),
        }
    }

    /// The names of the moves, where one stands for all that differ only in the neighbour that they go to.
    pub fn move_patterns(&self) -> impl Iterator<Item = String> {
        self.move_names.iter().map(|name| name.replace(NEIGHBOUR, ANY_NODE))
    }

    /// The same for people, in their language.
    pub fn move_label(&self, id: u32) -> Message {
        let name = self.move_name(id);
        if self.directions.contains(&name) {
            direction_label(&name).overridable()
        } else {
            Message::name(name)
        }
    }

    /// Reads a sequence of moves, which may name one that is never legal.
    pub fn read_moves(&self, text: Span<'_>) -> Result<Vec<u32>> {
        let move_names: Vec<_> = (0..self.move_count()).map(|id| self.move_name(id)).collect();
        notation::read_moves(text, &move_names).or_else(|unknown| {
            let phrase = |name: &str| joined(words(name), " ");
            let taken: foldhash::HashSet<_> = move_names.iter().map(|name| phrase(name)).collect();
            let others = self.impossible.iter().map(|each| {
                if taken.contains(&phrase(&each.name)) { String::new() } else { each.name.clone() }
            });
            let names: Vec<_> = move_names.iter().cloned().chain(others).collect();
            notation::read_moves(text, &names).map_err(|_| unknown)
        })
    }

    /// The condition that forbids a move in a state, if one does.
    pub fn why_illegal(&self, state: &[u64], id: u32) -> Option<String> {
        let fault = match (id.checked_sub(self.move_count()), &self.neighbour_moves) {
            (Some(index), _) => self.impossible[index as usize].fault,
            (None, None) => self.programs.fault_finder().values(state)[id as usize],
            (None, Some(moves)) => {
                let Some(choice) = moves.choice_for(state, id) else {
                    return Some("no edge leads there".to_owned());
                };
                self.programs.fault_finder().values(&choice)[moves.split(id).0]
            }
        };
        (fault != 0).then(|| self.faults.reason(fault).to_owned())
    }

    /// Finds the moves that are never legal in the states that it is shown. A graph's would be most of them.
    pub fn audit(&self) -> Option<MoveAudit<'_>> {
        self.neighbour_moves.is_none().then(|| MoveAudit::new(self))
    }

    /// What states are written with.
    pub fn vocabulary(&self) -> Vocabulary {
        self.variables.vocabulary()
    }

    /// Reads a state.
    pub fn read_state(&self, text: Span<'_>) -> Result<Vec<u64>> {
        if self.has_input && !text.contains('=') {
            return Err(Error::at(text, message!("rules-problem-state-form")));
        }
        let state = self.variables.read(text)?;
        if self.invariant.holds(&state) {
            Ok(state)
        } else {
            Err(Error::at(text, message!("rules-state-breaks-invariant")))
        }
    }

    /// A state on one line.
    pub fn write_state(&self, state: &[u64]) -> String {
        self.variables.write(state)
    }

    /// The values of the variables.
    pub fn values(&self, state: &[u64]) -> Vec<i32> {
        self.variables.fields.iter().map(|field| field.get(state[field.word])).collect()
    }

    /// The same into a `row` of that length.
    pub fn write_values(&self, state: &[u64], row: &mut [i32]) {
        for (value, field) in row.iter_mut().zip(&self.variables.fields) {
            *value = field.get(state[field.word]);
        }
    }

    /// The state that has these values, if one does.
    pub fn with_values(&self, values: &[i32]) -> Option<Vec<u64>> {
        let is_in_range = |([least, greatest], value): ([i32; 2], &i32)| (least..=greatest).contains(value);
        let fits = values.len() == self.variables.fields.len()
            && self.variables.ranges().zip(values).all(is_in_range);
        fits.then(|| self.variables.pack(values)).filter(|state| self.invariant.holds(state))
    }

    /// How a state is drawn.
    pub fn look(&self, state: &[u64]) -> Look {
        self.look_of_network(state).unwrap_or_else(|| self.draw.look(&self.variables, state))
    }

    /// If a state is just a node of one graph, and the file draws nothing else.
    fn look_of_network(&self, state: &[u64]) -> Option<Look> {
        let (Draw::Values, [field]) = (&self.draw, &self.variables.fields[..]) else { return None };
        let mut hubs = self.neighbour_moves.as_ref()?.hubs();
        let hub = hubs.next().filter(|_| hubs.next().is_none())?;
        if self.variables.ranges().next()? != hub.network.nodes {
            return None;
        }
        hub.network.look(|node| match node {
            _ if node == field.get(state[0]) => Paint::Walker,
            _ if self.is_goal(&[field.set(0, node)]) => Paint::Goal,
            _ => Paint::Empty,
        })
    }
}
