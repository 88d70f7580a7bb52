//! The instructions of a `repeat`.

use super::Assembler;
use crate::graph::{Carried, FALSE, GraphNode, Id};
use crate::operator::Operator;
use crate::program::{Operation, Register, Width};

impl Assembler<'_> {
    pub(super) fn repeat(&mut self, id: Id, index: usize) {
        let graph = self.graph;
        let ((carried, rounds), outline) = graph.loops.get_index(index).expect("a node names its loop");

        // 1. What does not change is converted once.
        for &inner in carried.iter().map(|each| &each.placeholder).chain(&outline.body) {
            self.registers[inner] = None;
        }
        for &inner in &outline.body {
            let (_, width) = self.method(inner).expect("it depends on what is carried");
            for operand in graph.nodes[inner].operands() {
                if self.registers[operand].is_some() {
                    self.operand(operand, width);
                }
            }
        }
        let mut registers = Vec::new();
        for each in carried {
            let register = self.own_copy(each.first, self.width(each.placeholder));
            self.registers[each.placeholder] = Some(register);
            registers.push(register);
        }
        let is_moving = self.own_copy(outline.is_needed, Width::Byte);

        // 2. A round. In an exchange, a value would be overwritten before it is read.
        let skip = self.control(Operation::SkipUnless(0), is_moving);
        for &inner in &outline.body {
            self.compute(inner);
        }
        let next = |(each, register): (&Carried, &Register)| match graph.nodes[each.next] {
            GraphNode::Carried(_) if each.next != each.placeholder => {
                self.own_copy(each.next, register.width)
            }
            _ => self.operand(each.next, register.width),
        };
        let nexts: Vec<_> = carried.iter().zip(&registers).map(next).collect();
        let has_changed = self.own_copy(FALSE, Width::Byte);
        for (&next, &register) in nexts.iter().zip(&registers).filter(|(next, register)| next != register) {
            self.push(Operation::Carry, &[next, has_changed], register);
        }
        self.push(Operation::Binary(Operator::Min), &[is_moving, has_changed], is_moving);
        self.control(Operation::RepeatWhile { first: skip as u32 + 1, rounds: *rounds as u32 }, is_moving);
        self.land(skip);
        registers.push(is_moving);
        self.carried.insert(id, registers);
    }

    /// A register that may be written, with the value of a node.
    fn own_copy(&mut self, id: Id, width: Width) -> Register {
        let source = self.operand(id, width);
        self.push_new(Operation::Copy, &[source], width)
    }
}
