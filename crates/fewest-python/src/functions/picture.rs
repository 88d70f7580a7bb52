//! The states of a small search, by layers.

use fewest_app::picture::{LayerNode, chart_svg, layers_svg};
use fewest_puzzles::look::{Face, Paint};
use pyo3::prelude::*;

use super::explored::{Direction, Explored, START};

/// Of a search that has met more states, only the solution is drawn, if that has no more.
const MOST_DRAWN: usize = 150;
/// The number of the colour of the goal's end.
const BACKWARD_COLOUR: u16 = 1;

/// Python holds it as a dict, and gives it back with a label for its state.
#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct Node<S> {
    state: S,
    row: usize,
    role: u8,
    /// Its successors in the next row, by their indices among the nodes.
    leads_to: Vec<u32>,
}

struct Placed {
    state: u32,
    row: usize,
    role: Role,
}

/// A node's role is the index of its paint.
#[derive(Clone, Copy)]
enum Role {
    FromStart,
    FromGoal,
    OnSolution,
    Goal,
}

const PAINTS: [Paint; 4] = [Paint::Empty, Paint::Tile(BACKWARD_COLOUR), Paint::Walker, Paint::Goal];

impl Explored {
    /// None if there are too many. `solution` has its states, or is empty.
    pub fn nodes(&self, py: Python<'_>, solution: &[u32]) -> Vec<Node<Py<PyAny>>> {
        let placed = if self.count() <= MOST_DRAWN {
            self.rows(solution.len().checked_sub(1))
        } else if solution.len() <= MOST_DRAWN {
            solution
                .iter()
                .enumerate()
                .map(|(row, &state)| Placed { state, row, role: Role::OnSolution })
                .collect()
        } else {
            Vec::new()
        };
        let goal = solution.last().copied().or(self.goal);
        let node = |from: &Placed| {
            let role = if goal == Some(from.state) {
                Role::Goal
            } else if solution.contains(&from.state) {
                Role::OnSolution
            } else {
                from.role
            };
            let is_next = |to: &Placed| to.row == from.row + 1 && self.has_seen_move(from.state, to.state);
            Node {
                state: self.object(py, from.state).clone().unbind(),
                row: from.row,
                role: role as u8,
                leads_to: (0..).zip(&placed).filter(|(_, to)| is_next(to)).map(|(index, _)| index).collect(),
            }
        };
        placed.iter().map(node).collect()
    }

    fn has_seen_move(&self, from: u32, to: u32) -> bool {
        self.edges(Direction::Forward).targets_of(from).contains(&to)
            || self.edges(Direction::Backward).targets_of(to).contains(&from)
    }

    /// Each state with its row. Those that only the goal's end has met stand above the goal, as far as they are from it.
    fn rows(&self, length: Option<usize>) -> Vec<Placed> {
        let spread = |origin: u32, direction: Direction| -> Vec<_> {
            let edges = self.edges(direction);
            fewest::reach(origin, |&state| edges.targets_of(state).iter().copied()).collect()
        };
        let mut from_start = spread(START, Direction::Forward);
        let goal = self.goal.filter(|&goal| self.edges(Direction::Backward).is_expanded(goal));
        let mut to_goal = goal.map(|goal| spread(goal, Direction::Backward)).unwrap_or_default();

        // Where the ends have met, each reaches the other's states, and those go with the nearer.
        let distance_in = |end: &[(u32, usize)], wanted: u32| {
            end.iter().find(|&&(state, _)| state == wanted).map_or(usize::MAX, |&(_, distance)| distance)
        };
        from_start.retain(|&(state, distance)| distance <= distance_in(&to_goal, state));
        to_goal.retain(|&(state, _)| distance_in(&from_start, state) == usize::MAX);

        let depth_of = |end: &[(u32, usize)]| end.last().map_or(0, |&(_, depth)| depth);
        // Ends that have not met have an empty row between them.
        let goal_row = length.unwrap_or(depth_of(&from_start) + 2 + depth_of(&to_goal));
        let forward = from_start.iter().map(|&(state, distance)| Placed {
            state,
            row: distance,
            role: Role::FromStart,
        });
        let backward = to_goal.iter().map(|&(state, distance)| Placed {
            state,
            row: goal_row.saturating_sub(distance),
            role: Role::FromGoal,
        });
        forward.chain(backward).collect()
    }
}

#[pyfunction]
pub fn draw_layers(nodes: Vec<Node<String>>, title: &str) -> String {
    let node = |Node { state: label, row, role, leads_to }| LayerNode {
        face: Face { label, paint: PAINTS[role as usize] },
        row,
        leads_to,
    };
    layers_svg(&nodes.into_iter().map(node).collect::<Vec<_>>(), title)
}

#[pyfunction]
pub fn draw_chart(layers: Vec<u64>, title: &str) -> String {
    chart_svg(&layers, title)
}
