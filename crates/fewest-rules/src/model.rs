//! The moves of a rules file, each as one condition and one assignment that read the state before it.
//!
//! A move's steps are composed, and a `repeat` becomes a loop in the graph. What moves have in common is then
//! computed once: a flood that each colour begins with, for example.

use foldhash::HashSet;
use indexmap::IndexMap;

use crate::graph::{Carried, FALSE, Graph, GraphNode, Id, Loop};
use crate::operator::Operator;
use crate::simplify::Rewriter;

/// New values for some cells, and the fault that leaves them undefined.
#[derive(Clone)]
pub(crate) struct Change {
    pub fault: Id,
    pub writes: Vec<(usize, Id)>,
}

/// It reads the state so far, and in the cells after those the state before the move.
pub(crate) enum Step {
    Once(Change),
    /// Until nothing changes. It is the fault `unsettled` if that takes more rounds than `bound`.
    Repeat {
        body: Vec<Change>,
        bound: usize,
        unsettled: Id,
    },
}

/// A move as it is written.
pub(crate) struct WrittenMove {
    /// The fault of its `when`.
    pub guard: Id,
    pub first: Change,
    pub steps: Vec<Step>,
}

impl WrittenMove {
    /// Whether it is always legal, and writes nothing but the values of cells.
    pub fn only_copies(&self, graph: &Graph) -> bool {
        let is_copy = |&(_, id): &(usize, Id)| matches!(graph.nodes[id], GraphNode::Cell(_));
        let copies = |change: &Change| change.fault == FALSE && change.writes.iter().all(is_copy);
        let steps_copy = self.steps.iter().all(|step| matches!(step, Step::Once(change) if copies(change)));
        self.guard == FALSE && copies(&self.first) && steps_copy
    }
}

/// A move in one piece.
#[derive(Clone)]
pub(crate) struct Move {
    /// A first part of its fault, which is cheaper to find.
    pub guard: Id,
    pub change: Change,
}

/// The numbers of a state.
#[derive(Clone)]
pub(crate) struct Cells {
    pub nodes: Vec<Id>,
    pub ranges: Vec<[i32; 2]>,
}

impl Cells {
    /// The node for a cell of a second state, such as the one before a move.
    pub fn earlier(&self, cell: usize, graph: &mut Graph) -> Id {
        graph.intern(GraphNode::Cell(self.nodes.len() + cell), self.ranges[cell].map(i64::from))
    }
}

/// All that decides which states lead to which.
pub(crate) struct Model {
    pub graph: Graph,
    pub cells: Cells,
    /// Their faults are truths.
    pub moves: Vec<Move>,
    pub goal: Id,
    pub invariant: Id,
    written: Vec<WrittenMove>,
}

impl Model {
    pub fn new(mut graph: Graph, cells: Cells, written: Vec<WrittenMove>, goal: Id, invariant: Id) -> Self {
        let mut composer = Composer::new(&mut graph, &cells, true);
        let moves = written.iter().map(|each| composer.compose(each)).collect();
        let goal = composer.simplify(goal);
        let invariant = composer.simplify(invariant);
        Self { graph, cells, moves, goal, invariant, written }
    }

    /// The code of each move's fault, in a graph of its own.
    pub fn fault_codes(&self) -> (Graph, Vec<Id>) {
        let mut graph = self.graph.clone();
        let mut composer = Composer::new(&mut graph, &self.cells, false);
        let faults = self.written.iter().map(|each| composer.compose(each).change.fault).collect();
        (graph, faults)
    }
}

/// The cells that a move has written so far, each with its value.
type Written = IndexMap<usize, Id>;

/// Makes [`Move`]s of written ones.
struct Composer<'a> {
    graph: &'a mut Graph,
    cells: &'a Cells,
    forgets_codes: bool,
    /// For what reads the state before the move.
    at_start: Rewriter,
    /// The nodes by which a step reads that state, each with the cell's own.
    earlier: Vec<(Id, Id)>,
}

impl<'a> Composer<'a> {
    /// If it `forgets_codes`, every fault is 1.
    fn new(graph: &'a mut Graph, cells: &'a Cells, forgets_codes: bool) -> Self {
        let earlier = cells.nodes.iter().zip(cells.nodes.len()..);
        let earlier =
            earlier.filter_map(|(&own, cell)| Some((graph.find(GraphNode::Cell(cell))?, own))).collect();
        Self { graph, cells, forgets_codes, at_start: Rewriter::new(forgets_codes, []), earlier }
    }

    fn simplify(&mut self, id: Id) -> Id {
        self.at_start.rewrite(self.graph, id)
    }

    fn compose(&mut self, written: &WrittenMove) -> Move {
        let guard = self.simplify(written.guard);
        let first_fault = self.simplify(written.first.fault);
        let mut fault = self.graph.fold(Operator::Max, guard, first_fault);
        let mut state: Written =
            written.first.writes.iter().map(|&(cell, id)| (cell, self.simplify(id))).collect();
        let is_needed = self.graph.negation(fault);
        for step in &written.steps {
            let own = match step {
                Step::Once(change) => self.apply(change, &mut state),
                Step::Repeat { body, bound, unsettled } => {
                    let unsettled = self.simplify(*unsettled);
                    self.repeat(body, *bound, unsettled, is_needed, &mut state)
                }
            };
            fault = self.first_fault(fault, own);
        }
        let writes = state.into_iter().filter(|&(cell, id)| id != self.cells.nodes[cell]).collect();
        Move { guard, change: Change { fault, writes } }
    }

    fn first_fault(&mut self, earlier: Id, later: Id) -> Id {
        if self.forgets_codes {
            self.graph.fold(Operator::Max, earlier, later)
        } else {
            self.graph.choice(earlier, earlier, later)
        }
    }

    /// A value out of range has made the move illegal, and yet the next step must keep within its proved bounds.
    fn clamp_all(&mut self, state: &mut Written) {
        for (&cell, id) in state {
            *id = self.graph.clamped(*id, self.cells.ranges[cell]);
        }
    }

    /// Returns the fault.
    fn apply(&mut self, change: &Change, state: &mut Written) -> Id {
        self.clamp_all(state);
        let now = state.iter().map(|(&cell, &id)| (self.cells.nodes[cell], id));
        // A cell that has only one value is a constant, which stays what it is.
        let replaced =
            now.chain(self.earlier.iter().copied()).filter(|&(node, _)| self.graph.value(node).is_none());
        let mut rewriter = Rewriter::new(self.forgets_codes, replaced);
        for &(cell, id) in &change.writes {
            state.insert(cell, rewriter.rewrite(self.graph, id));
        }
        rewriter.rewrite(self.graph, change.fault)
    }

    /// Returns the fault. The loop need not come to rest in a state where the move is not `is_needed`.
    fn repeat(
        &mut self,
        body: &[Change],
        bound: usize,
        unsettled: Id,
        is_needed: Id,
        state: &mut Written,
    ) -> Id {
        // 1. The body reads a placeholder for each cell that it writes.
        self.clamp_all(state);
        let mut inside = state.clone();
        let mut placeholders = Written::new();
        for &(cell, _) in body.iter().flat_map(|change| &change.writes) {
            let placeholder =
                self.graph.intern(GraphNode::Carried(cell), self.cells.ranges[cell].map(i64::from));
            placeholders.insert(cell, placeholder);
        }
        placeholders.retain(|_, placeholder| self.graph.value(*placeholder).is_none());
        inside.extend(placeholders.clone());
        let mut round_fault = FALSE;
        for change in body {
            let own = self.apply(change, &mut inside);
            round_fault = self.first_fault(round_fault, own);
        }
        self.clamp_all(&mut inside);

        // 2. The first fault goes round too. From then on the cells stay as they are, so the loop comes to rest.
        let mut fault = None;
        if round_fault != FALSE {
            let highest = if self.forgets_codes { 1 } else { i32::MAX.into() };
            let key = self.cells.nodes.len() + usize::from(self.forgets_codes);
            let placeholder = self.graph.intern(GraphNode::Carried(key), [0, highest]);
            fault =
                Some(Carried { placeholder, first: FALSE, next: self.first_fault(placeholder, round_fault) });
        }
        let mut carried = Vec::new();
        for (&cell, &placeholder) in &placeholders {
            let first = state.get(&cell).copied().unwrap_or(self.cells.nodes[cell]);
            let next = self.graph.choice(fault.map_or(FALSE, |fault| fault.next), placeholder, inside[&cell]);
            carried.push(Carried { placeholder, first, next });
        }
        carried.extend(fault);

        // 3. One round more than the bound shows that nothing changes.
        let mut results = self.graph.add_loop(carried, bound + 1, is_needed);
        let is_moving = results.pop().expect("a loop says that last");
        let fault = fault.and_then(|_| results.pop()).unwrap_or(FALSE);
        state.extend(placeholders.into_keys().zip(results));
        let unsettled = self.graph.choice(is_moving, unsettled, FALSE);
        self.first_fault(fault, unsettled)
    }
}

impl Graph {
    /// Gives the last value of each thing that is carried, and then whether the last round changed any.
    /// An equal loop is used again.
    fn add_loop(&mut self, carried: Vec<Carried>, rounds: usize, is_needed: Id) -> Vec<Id> {
        let bounds: Vec<_> =
            carried.iter().map(|each| self.bounds(each.placeholder)).chain([[0, 1]]).collect();
        let key = (carried, rounds);
        let index = self.loops.get_index_of(&key).unwrap_or_else(|| {
            let outline = self.outline(&key.0);
            self.loops.insert_full(key, outline).0
        });
        self.loops[index].is_needed = self.fold(Operator::Max, self.loops[index].is_needed, is_needed);
        let node = self.intern(GraphNode::Loop(index), [0, 1]);
        let last = |(at, bounds)| self.intern(GraphNode::Last(node, at), bounds);
        bounds.into_iter().enumerate().map(last).collect()
    }

    /// Sorts what a round needs into what depends on the round, and what is computed once before the first.
    fn outline(&self, carried: &[Carried]) -> Loop {
        let mut outline = Loop {
            is_needed: FALSE,
            inputs: carried.iter().map(|each| each.first).collect(),
            body: Vec::new(),
        };
        let mut varying: HashSet<Id> = carried.iter().map(|each| each.placeholder).collect();
        let mut listed = varying.clone();
        for each in carried {
            let enters = |id: Id| !matches!(self.nodes[id], GraphNode::Loop(_)) && listed.insert(id);
            for id in self.walk([each.next], enters) {
                if self.nodes[id].operands().any(|operand| varying.contains(&operand)) {
                    outline
                        .inputs
                        .extend(self.nodes[id].operands().filter(|operand| !varying.contains(operand)));
                    outline.body.push(id);
                    varying.insert(id);
                }
            }
            outline.inputs.extend(Some(each.next).filter(|next| !varying.contains(next)));
        }
        outline
    }
}
