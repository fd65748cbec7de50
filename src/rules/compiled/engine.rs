//! A compiled machine with its values: the program, the loops beside it, and where its numbers and colours are kept.
//!
//! The registers are clocked at the start of the next step, and not at the end of their own. So between two steps the
//! variables are still those of the last one, and the tracer can be given that step to show.

use super::compile::compile;
use super::loops::Loops;
use super::program::{ColorTaps, Program, Tap};
use crate::rules::circuit::{Bit, Circuit, Holder, PlacedBit};
use crate::rules::trace::{CpuMachine, Machine};

/// The taps of a number's bits, each after its place.
type NumberTaps = Vec<(u8, Tap)>;

pub struct Engine {
    program: Program,
    inputs: Vec<NumberTaps>,
    outputs: Vec<NumberTaps>,
    /// The numbers that the program's inputs have at present.
    input_numbers: Vec<u64>,
    phosphors: Vec<(Holder, ColorTaps)>,
    timed_gates: Vec<Holder>,
    loops: Option<Loops>,
    /// The program's variables before the step under way, in case its loops do not settle.
    variables_before: Vec<u8>,
    /// Whether it has run a step since it took the tracer's state.
    pub is_ahead: bool,
}

impl Engine {
    /// There is none for a machine that only the tracer can run.
    pub fn new(tracer: &CpuMachine) -> Option<Self> {
        let mut circuit = Circuit::around_loops(tracer).ok()?;
        let output_bits: Vec<Bit> = circuit.outputs.iter().flatten().map(|&(_, bit)| bit).collect();
        let (program, slots) = compile(std::mem::take(&mut circuit.graph), &circuit.registers, &output_bits)?;
        let taps = |bits: &Vec<PlacedBit>| bits.iter().map(|&(place, bit)| (place, slots.tap(bit))).collect();
        let (netlist, limits) = (tracer.netlist()?, tracer.unfolded().limits());
        Some(Self {
            program,
            inputs: circuit.inputs.iter().map(taps).collect(),
            outputs: circuit.outputs.iter().map(taps).collect(),
            input_numbers: vec![0; circuit.inputs.len()],
            phosphors: circuit.phosphors.iter().map(|&holder| (holder, slots.color_taps(holder.channels))).collect(),
            loops: (!circuit.timed_gates.is_empty()).then(|| Loops::new(netlist, limits, &circuit, &slots)),
            timed_gates: circuit.timed_gates,
            variables_before: vec![0; slots.end_of_variables],
            is_ahead: false,
        })
    }

    /// Goes on from the tracer's state, and says whether it can. A state from before an edit may have a colour that
    /// the machine could not have made by itself, and for which the program has no bits.
    pub fn take_state(&mut self, tracer: &CpuMachine) -> bool {
        let mut holders = self.phosphors.iter().map(|(holder, _)| holder).chain(&self.timed_gates);
        if !holders.all(|holder| holder.can_hold(tracer.saved_in_gate(holder.gate))) {
            return false;
        }
        for &(holder, taps) in &self.phosphors {
            self.program.set_color(taps, tracer.saved_in_gate(holder.gate));
        }
        if let Some(loops) = &mut self.loops {
            loops.take_state(|gate| tracer.saved_in_gate(gate));
        }
        true
    }

    /// Has the tracer run the last step again, which leaves it just as if it had run them all.
    ///
    /// It is given the phosphors and the inputs of that step, and the timed gates as the step left them. Those are at
    /// rest, and every other gate follows from them whatever it held before.
    pub fn give_state(&mut self, tracer: &mut CpuMachine) {
        for &(holder, taps) in &self.phosphors {
            tracer.restore_gate(holder.gate, self.program.color(taps));
        }
        if let Some(loops) = &self.loops {
            loops.give_state(tracer);
        }
        for (input, taps) in self.inputs.iter().enumerate() {
            tracer.set_input(input, self.number(taps));
        }
        tracer.run_step();
        self.is_ahead = false;
    }

    /// Runs up to `count` steps with these inputs, and gives how many. It stops before a step whose loops do not
    /// settle, or come close to the limit on rounds.
    pub fn advance(&mut self, inputs: &[u64], count: u64) -> u64 {
        for done in 0..count {
            let variable_count = self.variables_before.len();
            if self.loops.is_some() {
                self.variables_before.copy_from_slice(self.program.first_values(variable_count));
            }
            if self.is_ahead {
                self.program.clock();
            }
            if done == 0 {
                self.set_inputs(inputs);
            }
            if let Some(loops) = &mut self.loops
                && !loops.step(&mut self.program)
            {
                self.program.first_values(variable_count).copy_from_slice(&self.variables_before);
                self.input_numbers = self.inputs.iter().map(|taps| self.number(taps)).collect();
                return done;
            }
            self.program.settle();
            self.is_ahead = true;
        }
        count
    }

    /// The outputs of the last step.
    pub fn outputs(&self) -> impl Iterator<Item = u64> {
        self.outputs.iter().map(|taps| self.number(taps))
    }

    fn set_inputs(&mut self, numbers: &[u64]) {
        for ((taps, present), &number) in self.inputs.iter().zip(&mut self.input_numbers).zip(numbers) {
            if std::mem::replace(present, number) != number {
                for &(place, tap) in taps {
                    self.program.set(tap, number >> place & 1 == 1);
                }
            }
        }
    }

    fn number(&self, taps: &NumberTaps) -> u64 {
        taps.iter().fold(0, |number, &(place, tap)| number | u64::from(self.program.get(tap)) << place)
    }
}
