//! Puts the nodes that a program needs in order, and gives each a width and a register of its own.

mod loops;

use std::cell::LazyCell;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::{Code, Instruction, Operation, Output, Register, Width};
use crate::graph::{Graph, GraphNode, Id, TRUE};
use crate::operator::Operator;

/// So many outputs in a row that have one first condition are skipped together, as the moves of a `for` often are.
const WORTH_ONE_GUARD: usize = 4;

/// The nodes that are new for each condition of an output, and then for each of its values.
type Needed = Vec<Vec<Id>>;

/// Which outputs need a node. Only what one needs alone may be skipped with it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Users {
    None,
    Only(usize),
    Several,
}

struct Assembler<'a> {
    graph: &'a Graph,
    code: Code,
    register_count: u32,
    /// By node, once it is computed.
    registers: Vec<Option<Register>>,
    constants: HashMap<(i32, Width), Register>,
    /// Copies at other widths, by the number of the original. They are forgotten where one may have been skipped.
    copies: IndexMap<(u32, Width), Register, RandomState>,
    /// By the node of a loop, the registers of what it carries.
    carried: HashMap<Id, Vec<Register>>,
}

/// The code, and how many registers it has.
pub(super) fn assemble(graph: &Graph, outputs: &[Output]) -> (Code, usize) {
    let mut assembler = Assembler {
        graph,
        code: Code::default(),
        register_count: 0,
        registers: vec![None; graph.nodes.len()],
        constants: HashMap::default(),
        copies: IndexMap::default(),
        carried: HashMap::default(),
    };
    let runs = || outputs.chunk_by(|a, b| a.conditions.first() == b.conditions.first());
    let users_among_runs = LazyCell::new(|| users(graph, runs()));
    let users = users(graph, outputs.chunks(1));
    let mut is_listed = vec![false; graph.nodes.len()];
    for run in runs() {
        let mut needs = |&root: &Id| graph.walk([root], |id| !std::mem::replace(&mut is_listed[id], true));
        let mut needed: Vec<Needed> = run
            .iter()
            .map(|output| output.conditions.iter().chain(&output.values).map(&mut needs).collect())
            .collect();
        let guard = run[0].conditions.first().filter(|&&id| id != TRUE && run.len() >= WORTH_ONE_GUARD);
        let skip = guard.map(|&guard| assembler.common_guard(guard, &mut needed, &users_among_runs));
        for (output, needed) in run.iter().zip(&needed) {
            assembler.output(output, needed, &users);
        }
        if let Some(skip) = skip {
            assembler.land(skip);
        }
    }
    (assembler.code, assembler.register_count as usize)
}

/// By node, which of some groups of outputs need it.
fn users<'a>(graph: &Graph, groups: impl Iterator<Item = &'a [Output]>) -> Vec<Users> {
    let mut users = vec![Users::None; graph.nodes.len()];
    for (index, group) in groups.enumerate() {
        let roots = group.iter().flat_map(|output| output.conditions.iter().chain(&output.values));
        graph.walk(roots.copied(), |id| {
            let before = users[id];
            let is_own = before == Users::None || before == Users::Only(index);
            users[id] = if is_own { Users::Only(index) } else { Users::Several };
            users[id] != before
        });
    }
    users
}

impl Assembler<'_> {
    /// Begins a run of outputs with the skip over them all, and returns its index. What comes before that is taken
    /// from what they have `needed`: the guard, and all that a later run needs too.
    fn common_guard(&mut self, guard: Id, needed: &mut [Needed], users_among_runs: &[Users]) -> usize {
        for id in std::mem::take(&mut needed[0][0]) {
            self.compute(id);
        }
        for nodes in needed.iter_mut().flatten() {
            for id in nodes.extract_if(.., |id| users_among_runs[*id] == Users::Several) {
                self.compute(id);
            }
        }
        let condition = self.operand(guard, Width::Byte);
        self.control(Operation::SkipUnless(0), condition)
    }

    fn output(&mut self, output: &Output, needed: &Needed, users: &[Users]) {
        for &id in needed.iter().flatten().filter(|&&id| users[id] == Users::Several) {
            self.compute(id);
        }
        let mut skips = Vec::new();
        let mut condition = Register::default();
        for (at, nodes) in needed.iter().enumerate() {
            for &id in nodes.iter().filter(|&&id| users[id] != Users::Several) {
                self.compute(id);
            }
            let Some(&id) = output.conditions.get(at) else { continue };
            condition = self.operand(id, Width::Byte);
            let has_more = needed[at + 1..].iter().any(|nodes| !nodes.is_empty());
            if id != TRUE && has_more {
                skips.push(self.control(Operation::SkipUnless(0), condition));
            }
        }
        let values = output.values.iter().map(|&id| self.operand(id, Width::Full)).collect();
        self.control(Operation::Emit(self.code.values.len() as u32), condition);
        self.code.values.push(values);
        for skip in skips {
            self.land(skip);
        }
    }

    /// Adds an instruction that has no result, and returns its index.
    fn control(&mut self, operation: Operation, condition: Register) -> usize {
        self.push(operation, &[condition], Register::default());
        self.code.instructions.len() - 1
    }

    /// Lets the skip with this index end here.
    fn land(&mut self, skip: usize) {
        self.code.instructions[skip].operation = Operation::SkipUnless(self.code.instructions.len() as u32);
        self.copies = IndexMap::default();
    }

    fn push(&mut self, operation: Operation, given: &[Register], result: Register) {
        let mut operands = [Register::default(); 3];
        operands[..given.len()].copy_from_slice(given);
        self.code.instructions.push(Instruction { operation, operands, result });
    }

    fn register(&mut self, width: Width) -> Register {
        self.register_count += 1;
        Register { place: self.register_count - 1, width }
    }

    fn push_new(&mut self, operation: Operation, operands: &[Register], width: Width) -> Register {
        let result = self.register(width);
        self.push(operation, operands, result);
        result
    }

    fn width(&self, id: Id) -> Width {
        Width::holding(self.graph.bounds(id))
    }

    /// A register with the value of a node that has been computed.
    fn operand(&mut self, id: Id, width: Width) -> Register {
        if let GraphNode::Constant(value) | GraphNode::Code(value) = self.graph.nodes[id] {
            if let Some(&known) = self.constants.get(&(value, width)) {
                return known;
            }
            let register = self.register(width);
            self.constants.insert((value, width), register);
            self.code.constants.push((register, value));
            return register;
        }
        let own = self.registers[id].expect("operands come first");
        if own.width == width {
            return own;
        }
        if let Some(&copy) = self.copies.get(&(own.place, width)) {
            return copy;
        }
        let copy = self.push_new(Operation::Copy, &[own], width);
        self.copies.insert((own.place, width), copy);
        copy
    }

    /// How a node that has operands is computed, and how wide those must be.
    fn method(&self, id: Id) -> Option<(Operation, Width)> {
        let node = self.graph.nodes[id];
        let widest = node.operands().map(|operand| self.width(operand)).fold(self.width(id), Width::max);
        Some(match node {
            GraphNode::Binary(Operator::Remainder, a, b) if self.wraps_once(a, b) => {
                (Operation::Wrap, widest)
            }
            GraphNode::Binary(operator, ..) if super::lanes::has_narrow_lanes(operator) => {
                (Operation::Binary(operator), widest)
            }
            GraphNode::Binary(operator, ..) => (Operation::Binary(operator), Width::Full),
            GraphNode::Select(..) => (Operation::Select, widest),
            GraphNode::Joined(low, high, shift) => {
                let operands = self.width(low).max(self.width(high));
                (Operation::Join(shift), operands.min(self.width(id)))
            }
            GraphNode::Lookup(table, index) => (Operation::Lookup(table as u32), self.width(index)),
            _ => return None,
        })
    }

    /// For a node that is computed by this method.
    fn result_width(&self, id: Id, (operation, operands): (Operation, Width)) -> Width {
        if matches!(operation, Operation::Lookup(_) | Operation::Join(_)) { self.width(id) } else { operands }
    }

    fn wraps_once(&self, dividend: Id, divisor: Id) -> bool {
        let [low, high] = self.graph.bounds(dividend);
        let [least, _] = self.graph.bounds(divisor);
        least > 0 && low >= -least && high < 2 * least
    }

    fn compute(&mut self, id: Id) {
        let node = self.graph.nodes[id];
        self.registers[id] = Some(match (node, self.method(id)) {
            (_, Some((operation, width))) => {
                let mut operands = [Register::default(); 3];
                for (register, operand) in operands.iter_mut().zip(node.operands()) {
                    *register = self.operand(operand, width);
                }
                self.push_new(operation, &operands, self.result_width(id, (operation, width)))
            }
            (GraphNode::Cell(cell), _) => self.push_new(Operation::Load(cell as u32), &[], self.width(id)),
            (GraphNode::Last(of_loop, index), _) => self.carried[&of_loop][index],
            (GraphNode::Loop(index), _) => return self.repeat(id, index),
            _ => return,
        });
    }
}
