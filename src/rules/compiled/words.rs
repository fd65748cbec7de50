//! Finds the registers that are written only now and then, so that a step can pass them by.
//!
//! A cell of memory is built as "if enabled then the new value, else my own". Its gates work in every step, as the data
//! that they ignore goes by. Here they are taken away, and the cells of one enable become a word that is copied to only
//! while that enable is set.

use std::collections::BTreeMap;

use crate::rules::circuit::{Bit, Graph, Node, Register};

/// A register's own value is looked for at most so many gates before its port.
const DEPTH: u32 = 4;

/// Registers that take their `next` in the steps in which `enable` is set, and otherwise keep what they hold.
pub struct Word {
    pub enable: Bit,
    pub registers: Vec<Register>,
}

/// Every register, in one word or another. Those that have no enable are in the word whose enable is always set.
pub fn find_words(graph: &mut Graph, registers: &[Register]) -> Vec<Word> {
    let mut by_enable: BTreeMap<Bit, Vec<Register>> = BTreeMap::new();
    for &register in registers {
        by_enable.entry(enable_of(graph, register)).or_default().push(register);
    }
    let mut words = Vec::new();
    let mut always_written = Vec::new();
    for (enable, mut registers) in by_enable {
        // To test an enable for the sake of one register costs more than its gates do.
        if enable == Bit::ONE || registers.len() == 1 {
            always_written.append(&mut registers);
            continue;
        }
        for register in &mut registers {
            register.next = assuming(graph, register.next, enable, DEPTH);
        }
        words.push(Word { enable, registers });
    }
    words.push(Word { enable: Bit::ONE, registers: always_written });
    words
}

/// A bit without which the register keeps its value.
fn enable_of(graph: &mut Graph, register: Register) -> Bit {
    let mut candidates = Vec::new();
    gather_side_inputs(graph, register.next, register.now, DEPTH, &mut candidates);
    let mut candidates = candidates.into_iter().flat_map(|bit| [bit, !bit]);
    candidates.find(|&enable| assuming(graph, register.next, !enable, DEPTH) == register.now).unwrap_or(Bit::ONE)
}

/// Says whether `own` is at most `depth` gates before `bit`, and lists the other operands of the gates on the way.
fn gather_side_inputs(graph: &Graph, bit: Bit, own: Bit, depth: u32, found: &mut Vec<Bit>) -> bool {
    let Some([a, b]) = graph.nodes()[bit.node()].operands().filter(|_| depth > 0) else {
        return bit.node() == own.node();
    };
    let mut is_reached = false;
    for (operand, other) in [(a, b), (b, a)] {
        if gather_side_inputs(graph, operand, own, depth - 1, found) {
            found.push(other);
            is_reached = true;
        }
    }
    is_reached
}

/// A bit that equals `bit` whenever `fact` is set. The last `depth` gates before it are simplified with that knowledge.
fn assuming(graph: &mut Graph, bit: Bit, fact: Bit, depth: u32) -> Bit {
    if bit.node() == fact.node() {
        return Bit::constant(bit == fact);
    }
    let node = graph.nodes()[bit.node()];
    let Some(operands) = node.operands().filter(|_| depth > 0) else { return bit };
    let [a, b] = operands.map(|operand| assuming(graph, operand, fact, depth - 1));
    if [a, b] == operands {
        return bit;
    }
    let simpler = if matches!(node, Node::And(..)) { graph.and(a, b) } else { graph.xor(a, b) };
    simpler.inverted_if(bit.is_inverted())
}
