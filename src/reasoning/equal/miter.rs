//! Joins two circuits into one, whose single output is set when any of theirs differ. The field calls that a miter.
//!
//! Both circuits go into one graph, so whatever they build alike is there only once, and cancels.

use std::collections::BTreeMap;

use super::bounds::Bounds;
use super::pairing::Pairing;
use crate::reasoning::wide::Program;
use crate::rules::circuit::{Bit, Circuit, Graph, Node};

/// One bit of one of [`Pairing::inputs`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct InputBit {
    pub input: usize,
    pub place: u32,
}

pub struct Miter {
    /// Its variables are the `input_bits` and then the registers. Its results are whether the machines differ, and
    /// then the registers' next values.
    pub program: Program,
    /// The bits that can matter, in the order in which they count, from the fastest.
    pub input_bits: Vec<InputBit>,
    /// Whether an output of either machine depends on a phosphor.
    pub has_memory: bool,
}

impl Miter {
    pub fn new(wanted: &Circuit, given: &Circuit, pairing: &Pairing, bounds: &Bounds) -> Self {
        let mut joint = Joint::default();
        let in_order = |count: usize| (0..count).collect::<Vec<_>>();
        let wanted_outputs = joint.add(wanted, &in_order(wanted.inputs.len()), &in_order(wanted.outputs.len()));
        let given_outputs = joint.add(given, &pairing.given_inputs, &pairing.given_outputs);
        let Joint { mut graph, inputs, mut registers } = joint;

        let is_read = graph.needed_for(wanted_outputs.values().chain(given_outputs.values()).copied());
        let has_memory = registers.iter().any(|(now, _)| is_read[now.node()]);
        if !has_memory {
            registers.clear();
        }

        // A bit of an output for which a machine has no target is 0.
        let mut pairs: BTreeMap<_, _> = wanted_outputs.into_iter().map(|(key, bit)| (key, [bit, Bit::ZERO])).collect();
        for (key, bit) in given_outputs {
            pairs.entry(key).or_insert([Bit::ZERO; 2])[1] = bit;
        }
        let mut differs = Bit::ZERO;
        for [wanted, given] in pairs.into_values() {
            let here = graph.xor(wanted, given);
            differs = graph.or(differs, here);
        }
        let mut numbers = vec![[Bit::ZERO; 64]; pairing.inputs.len()];
        for (bit, &variable) in &inputs {
            numbers[bit.input][bit.place as usize] = variable;
        }
        let counts = bounds.as_logic(&mut graph, &numbers);
        differs = graph.and(differs, counts);

        let results: Vec<Bit> = [differs].into_iter().chain(registers.iter().map(|&(_, next)| next)).collect();
        let is_read = graph.needed_for(results.iter().copied());
        let mut input_bits: Vec<InputBit> = inputs.keys().filter(|bit| is_read[inputs[bit].node()]).copied().collect();
        // The last input counts fastest, as in a truth table. `run` refuses a bit for which a machine has no sun, so
        // such bits count slowest, and are set only if no other input shows a difference.
        input_bits.sort_by_key(|bit| {
            let is_shared = pairing.shared_masks[bit.input] >> bit.place & 1 == 1;
            (!is_shared, std::cmp::Reverse(bit.input), bit.place)
        });
        let variables: Vec<Bit> =
            input_bits.iter().map(|bit| inputs[bit]).chain(registers.iter().map(|&(now, _)| now)).collect();
        Self { program: Program::new(&graph, &variables, &results), input_bits, has_memory }
    }

    pub fn register_count(&self) -> usize {
        self.program.results.len() - 1
    }

    /// The numbers of `input_count` inputs when they have counted up to `number`.
    pub fn row_of(&self, number: u64, input_count: usize) -> Vec<u64> {
        let mut row = vec![0; input_count];
        for (index, bit) in self.input_bits.iter().enumerate() {
            row[bit.input] |= (number >> index & 1) << bit.place;
        }
        row
    }
}

/// The circuits share their inputs, and each has its own registers.
#[derive(Default)]
struct Joint {
    graph: Graph,
    inputs: BTreeMap<InputBit, Bit>,
    /// The present and the next value of each.
    registers: Vec<(Bit, Bit)>,
}

impl Joint {
    /// `inputs` and `outputs` say where each of the pairing's signals is in this circuit. Returns the bits of the
    /// outputs, by the pairing's output and the place.
    fn add(&mut self, circuit: &Circuit, inputs: &[usize], outputs: &[usize]) -> BTreeMap<(usize, u32), Bit> {
        let graph = &mut self.graph;
        let mut copies = vec![Bit::ZERO; circuit.graph.nodes().len()];
        let copy_of = |copies: &[Bit], bit: Bit| copies[bit.node()].inverted_if(bit.is_inverted());
        for (input, &own) in inputs.iter().enumerate() {
            for &(place, bit) in &circuit.inputs[own] {
                let shared = self.inputs.entry(InputBit { input, place: place.into() });
                copies[bit.node()] = *shared.or_insert_with(|| graph.variable());
            }
        }
        for register in &circuit.registers {
            copies[register.now.node()] = graph.variable();
        }
        for (index, &node) in circuit.graph.nodes().iter().enumerate() {
            match node {
                Node::And(left, right) => copies[index] = graph.and(copy_of(&copies, left), copy_of(&copies, right)),
                Node::Xor(left, right) => copies[index] = graph.xor(copy_of(&copies, left), copy_of(&copies, right)),
                Node::Zero | Node::Variable => {}
            }
        }
        for register in &circuit.registers {
            self.registers.push((copy_of(&copies, register.now), copy_of(&copies, register.next)));
        }
        let mut output_bits = BTreeMap::new();
        for (output, &own) in outputs.iter().enumerate() {
            for &(place, bit) in &circuit.outputs[own] {
                output_bits.insert((output, place.into()), copy_of(&copies, bit));
            }
        }
        output_bits
    }
}
