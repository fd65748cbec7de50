//! A graph as a straight list of instructions, which keep their values in as few slots as they can.
//!
//! A slot is large, since it has a bit for every lane. So it is used again once its value has been read for the last
//! time, and the gates are ordered so that this comes soon. A circuit of thousands of gates then fits in the cache.

use super::block::vectors_for;
use crate::rules::circuit::{Bit, Graph, Node};

#[derive(Clone, Copy, Debug)]
pub enum Operation {
    And,
    /// The left and not the right.
    AndNot,
    Or,
    Xor,
}

/// Its three slots are all different.
#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub operation: Operation,
    pub to: u32,
    pub left: u32,
    pub right: u32,
}

/// Where a value is. No instruction inverts, so a slot may hold the opposite of what is meant.
#[derive(Clone, Copy, Debug, Default)]
pub struct Held {
    pub slot: u32,
    pub is_inverted: bool,
}

/// Slot 0 is always 0. The slots of the variables follow it, and no instruction writes to those.
pub struct Program {
    pub instructions: Vec<Instruction>,
    pub slot_count: usize,
    pub variable_count: usize,
    pub results: Vec<Held>,
}

impl Program {
    /// Works out `results`. Every variable that they depend on must be among `variables`.
    pub fn new(graph: &Graph, variables: &[Bit], results: &[Bit]) -> Self {
        let order = depth_first(graph, results);
        // A slot is free when its count comes to 0. The reads of a result or a variable by the caller never end.
        let mut reads_left = vec![0_u32; graph.nodes().len()];
        let operands = order.iter().filter_map(|&node| graph.nodes()[node].operands()).flatten();
        for bit in operands.chain(results.iter().chain(variables).copied()) {
            reads_left[bit.node()] += 1;
        }
        let mut places = vec![Held::default(); graph.nodes().len()];
        for (index, variable) in variables.iter().enumerate() {
            places[variable.node()].slot = Self::slot_of_variable(index) as u32;
        }
        let place_of = |places: &[Held], bit: Bit| {
            let held = places[bit.node()];
            Held { is_inverted: held.is_inverted != bit.is_inverted(), ..held }
        };

        let mut slot_count = Self::slot_of_variable(variables.len());
        let mut free_slots = Vec::new();
        let mut instructions = Vec::new();
        for node in order {
            let Some(operands) = graph.nodes()[node].operands() else { continue };
            let to = free_slots.pop().unwrap_or_else(|| {
                slot_count += 1;
                slot_count as u32 - 1
            });
            let is_xor = matches!(graph.nodes()[node], Node::Xor(..));
            let (instruction, is_inverted) = instruction_for(is_xor, operands.map(|bit| place_of(&places, bit)), to);
            instructions.push(instruction);
            places[node] = Held { slot: to, is_inverted };
            for operand in operands {
                reads_left[operand.node()] -= 1;
                if reads_left[operand.node()] == 0 {
                    free_slots.push(places[operand.node()].slot);
                }
            }
        }
        let results = results.iter().map(|&bit| place_of(&places, bit)).collect();
        Self { instructions, slot_count, variable_count: variables.len(), results }
    }

    pub const fn slot_of_variable(index: usize) -> usize {
        1 + index
    }

    /// About how many nanoseconds one core takes to set the variables, run the instructions and read the results,
    /// in so many lanes.
    pub fn work(&self, lanes: usize) -> u64 {
        let count = (self.variable_count + self.instructions.len() + self.results.len()).max(1);
        // Each takes a nanosecond, and half of one more for each vector.
        (count + count * vectors_for(lanes) / 2) as u64
    }
}

/// The instruction for one gate, and whether it gives the opposite of that gate's value.
fn instruction_for(is_xor: bool, [left, right]: [Held; 2], to: u32) -> (Instruction, bool) {
    let of = |operation, left: Held, right: Held| Instruction { operation, to, left: left.slot, right: right.slot };
    if is_xor {
        return (of(Operation::Xor, left, right), left.is_inverted != right.is_inverted);
    }
    match (left.is_inverted, right.is_inverted) {
        (false, false) => (of(Operation::And, left, right), false),
        (false, true) => (of(Operation::AndNot, left, right), false),
        (true, false) => (of(Operation::AndNot, right, left), false),
        (true, true) => (of(Operation::Or, left, right), true),
    }
}

/// The nodes that `results` depend on, in depth-first order: each comes as soon as its operands have.
fn depth_first(graph: &Graph, results: &[Bit]) -> Vec<usize> {
    let mut order = Vec::new();
    let mut is_listed = vec![false; graph.nodes().len()];
    // A chain of gates can be too long for the call stack.
    let mut waiting: Vec<usize> = results.iter().rev().map(|bit| bit.node()).collect();
    while let Some(&node) = waiting.last() {
        match graph.nodes()[node].operands().into_iter().flatten().find(|operand| !is_listed[operand.node()]) {
            Some(operand) => waiting.push(operand.node()),
            None => {
                waiting.pop();
                if !std::mem::replace(&mut is_listed[node], true) {
                    order.push(node);
                }
            }
        }
    }
    order
}
