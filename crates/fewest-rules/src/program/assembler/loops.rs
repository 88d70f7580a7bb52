//! The instructions of a `repeat`.
//!
//! A round is cut into stretches, each of which computes one value. A stretch is skipped if none of its inputs has
//! changed since the round before, for its result is then still right.

use foldhash::{HashMap, HashSet};

use super::Assembler;
use crate::graph::{Carried, FALSE, Graph, GraphNode, Id};
use crate::operator::Operator;
use crate::program::rounds::CarriedSet;
use crate::program::{Operation, Register, Width};

/// Which of the things that a loop carries each node of its body depends on.
struct Dependencies {
    by_node: HashMap<Id, CarriedSet>,
    of_all: CarriedSet,
}

impl Dependencies {
    fn new(graph: &Graph, carried: &[Carried], body: &[Id]) -> Self {
        let mut by_node = HashMap::default();
        let mut of_all = CarriedSet::NONE;
        for (index, each) in carried.iter().enumerate() {
            let own = CarriedSet::of(index, carried.len());
            by_node.insert(each.placeholder, own);
            of_all = of_all.with(own);
        }
        for &id in body {
            let operands = graph.nodes[id].operands().filter_map(|operand| by_node.get(&operand).copied());
            by_node.insert(id, operands.fold(CarriedSet::NONE, CarriedSet::with));
        }
        Self { by_node, of_all }
    }

    /// Those of a node, unless each round computes it. A round follows only one that has changed something.
    fn if_skippable(&self, id: Id) -> Option<CarriedSet> {
        self.by_node.get(&id).copied().filter(|&inputs| inputs != self.of_all)
    }
}

/// The nodes of the `body` that are read more than once, each after those that it needs.
fn shared_nodes(graph: &Graph, carried: &[Carried], body: &[Id]) -> Vec<Id> {
    let operands = body.iter().flat_map(|&id| graph.nodes[id].operands());
    let mut read = HashSet::default();
    let read_again: HashSet<Id> =
        operands.chain(carried.iter().map(|each| each.next)).filter(|&id| !read.insert(id)).collect();
    body.iter().copied().filter(|id| read_again.contains(id)).collect()
}

impl Assembler<'_> {
    pub(super) fn repeat(&mut self, id: Id, index: usize) {
        let graph = self.graph;
        let ((carried, rounds), outline) = graph.loops.get_index(index).expect("a node names its loop");
        let dependencies = Dependencies::new(graph, carried, &outline.body);

        // 1. What is carried gets its first value.
        self.convert_inputs(carried, &outline.body);
        let mut registers = Vec::new();
        for each in carried {
            let register = self.own_copy(each.first, self.width(each.placeholder));
            self.registers[each.placeholder] = Some(register);
            registers.push(register);
        }
        let is_moving = self.own_copy(outline.is_needed, Width::Byte);

        // 2. A shared value that a round may skip has its register from before the loop, and so keeps it throughout.
        let mut shared = Vec::new();
        for node in shared_nodes(graph, carried, &outline.body) {
            let inputs = dependencies.if_skippable(node);
            let method = self.method(node).expect("it depends on what is carried");
            let kept = inputs.map(|_| self.own_copy(FALSE, self.result_width(node, method)));
            shared.push((node, inputs, kept));
        }

        // 3. A round computes the shared values, and then the next of each thing that is carried.
        let skip = self.control(Operation::SkipUnless(0), is_moving);
        for (node, inputs, kept) in shared {
            self.stretch(inputs, |assembler| assembler.compute_in_round(node, kept));
        }
        let mut nexts = Vec::new();
        for (each, register) in carried.iter().zip(&registers) {
            let inputs = dependencies.if_skippable(each.next);
            let next = self.stretch(inputs, |assembler| assembler.next_value(each, register.width));
            nexts.push((next, inputs.unwrap_or(CarriedSet::ALL)));
        }

        // 4. Only then are those overwritten.
        let has_changed = self.own_copy(FALSE, Width::Byte);
        for (index, (&(next, inputs), &register)) in nexts.iter().zip(&registers).enumerate() {
            if next != register {
                let own = CarriedSet::of(index, carried.len());
                self.push(Operation::Carry { inputs, own }, &[next, has_changed], register);
            }
        }
        self.push(Operation::Binary(Operator::Min), &[is_moving, has_changed], is_moving);
        self.control(Operation::RepeatWhile { first: skip as u32 + 1, rounds: *rounds as u32 }, is_moving);
        self.land(skip);
        registers.push(is_moving);
        self.carried.insert(id, registers);
    }

    /// What does not change from round to round is converted once.
    fn convert_inputs(&mut self, carried: &[Carried], body: &[Id]) {
        for &inner in carried.iter().map(|each| &each.placeholder).chain(body) {
            self.registers[inner] = None;
        }
        for &inner in body {
            let (_, width) = self.method(inner).expect("it depends on what is carried");
            for operand in self.graph.nodes[inner].operands() {
                if self.registers[operand].is_some() {
                    self.operand(operand, width);
                }
            }
        }
    }

    /// Adds some instructions. If their `inputs` are given, they run only when one of those has changed.
    fn stretch<T>(&mut self, inputs: Option<CarriedSet>, add: impl FnOnce(&mut Self) -> T) -> T {
        let Some(inputs) = inputs else { return add(self) };
        let skip = self.code.instructions.len();
        let copies_before = self.copies.len();
        self.push(Operation::SkipUnlessChanged { inputs, target: 0 }, &[], Register::default());
        let result = add(self);
        let target = self.code.instructions.len();
        self.code.instructions[skip].operation =
            Operation::SkipUnlessChanged { inputs, target: target as u32 };
        if target == skip + 1 {
            self.code.instructions.pop();
        }
        self.copies.truncate(copies_before);
        result
    }

    /// Computes a node and those that only it reads. Its value goes to the register that is `kept` for it, if any.
    fn compute_in_round(&mut self, root: Id, kept: Option<Register>) {
        for id in self.graph.walk([root], |id| self.registers[id].is_none()) {
            self.compute(id);
        }
        if let Some(kept) = kept {
            self.code.instructions.last_mut().expect("it has just been computed").result = kept;
            self.registers[root] = Some(kept);
        }
    }

    fn next_value(&mut self, carried: &Carried, width: Width) -> Register {
        self.compute_in_round(carried.next, None);
        // In an exchange, a value would be overwritten before it is read.
        let is_carried = matches!(self.graph.nodes[carried.next], GraphNode::Carried(_));
        if is_carried && carried.next != carried.placeholder {
            self.own_copy(carried.next, width)
        } else {
            self.operand(carried.next, width)
        }
    }

    /// A register that may be written, with the value of a node.
    fn own_copy(&mut self, id: Id, width: Width) -> Register {
        let source = self.operand(id, width);
        self.push_new(Operation::Copy, &[source], width)
    }
}
