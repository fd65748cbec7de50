//! Writes a machine as a module of Verilog, with a wire for each gate of its circuit.

mod names;

use std::fmt::{self, Display, Formatter};

use names::{Identifiers, cited};

use crate::rules::circuit::{Bit, Circuit, NoCircuit, Node};
use crate::rules::text::{counted, listed};
use crate::rules::trace::{CpuMachine, Machine as _, Signal, Unfolded};

/// A refusal names at most so many places of a loop.
const MOST_PLACES: usize = 6;

/// A machine that can be written faithfully. Its text is its [`Display`].
pub struct Verilog {
    circuit: Circuit,
    inputs: Vec<Port>,
    outputs: Vec<Port>,
    /// What each node of the graph is called. A gate that nothing needs has no name, and is left out.
    names: Vec<String>,
}

struct Port {
    signal: Signal,
    identifier: String,
}

impl Port {
    /// A port has all places up to its highest, so that it holds the same number as its signal.
    fn width(&self) -> u8 {
        (u64::BITS - self.signal.mask.leading_zeros()) as u8
    }

    fn bit(&self, place: u8) -> String {
        if self.width() == 1 { self.identifier.clone() } else { format!("{}[{place}]", self.identifier) }
    }
}

impl Verilog {
    /// The error says why not, as a clause.
    pub fn of(machine: &CpuMachine) -> Result<Self, String> {
        let unfolded = machine.unfolded();
        let circuit = Circuit::of(machine).map_err(|cause| refusal(&cause, unfolded))?;
        let mut identifiers = Identifiers::new(&["machine", "clock"]);
        let signals: Vec<&Signal> = unfolded.inputs.iter().chain(&unfolded.outputs).collect();
        let port = |(&signal, identifier): (&&Signal, _)| Port { signal: signal.clone(), identifier };
        let mut inputs: Vec<Port> = signals.iter().zip(identifiers.of_ports(&signals)).map(port).collect();
        let outputs = inputs.split_off(unfolded.inputs.len());

        let mut names = vec![String::new(); circuit.graph.nodes().len()];
        for (port, bits) in inputs.iter().zip(&circuit.inputs) {
            for &(place, bit) in bits {
                names[bit.node()] = port.bit(place);
            }
        }
        for (number, register) in circuit.registers.iter().enumerate() {
            names[register.now.node()] = identifiers.unused(format!("phosphor{number}"));
        }
        let output_bits = circuit.outputs.iter().flatten().map(|&(_, bit)| bit);
        let is_needed =
            circuit.graph.needed_for(output_bits.chain(circuit.registers.iter().map(|register| register.next)));
        let gates =
            (0..names.len()).filter(|&node| is_needed[node] && circuit.graph.nodes()[node].operands().is_some());
        for (number, node) in gates.enumerate() {
            names[node] = identifiers.unused(format!("gate{number}"));
        }
        Ok(Self { circuit, inputs, outputs, names })
    }

    fn expression(&self, bit: Bit) -> String {
        match bit {
            Bit::ZERO => "1'b0".into(),
            Bit::ONE => "1'b1".into(),
            _ => format!("{}{}", if bit.is_inverted() { "~" } else { "" }, self.names[bit.node()]),
        }
    }

    fn write_ports(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut ports = self
            .inputs
            .iter()
            .map(|port| ("input", port))
            .chain(self.outputs.iter().map(|port| ("output", port)))
            .peekable();
        writeln!(f, "module machine (\n  input clock{}", if ports.peek().is_some() { "," } else { "" })?;
        while let Some((direction, port)) = ports.next() {
            let range = if port.width() == 1 { String::new() } else { format!("[{}:0] ", port.width() - 1) };
            write!(f, "  {direction} {range}{}{}", port.identifier, if ports.peek().is_some() { "," } else { "" })?;
            if port.identifier != *port.signal.name {
                write!(f, " // named {}", cited(&port.signal.name))?;
            }
            writeln!(f)?;
        }
        writeln!(f, ");")
    }

    fn write_gates(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (&node, name) in self.circuit.graph.nodes().iter().zip(&self.names).filter(|(_, name)| !name.is_empty()) {
            let (left, operator, right) = match node {
                Node::And(left, right) => (left, '&', right),
                Node::Xor(left, right) => (left, '^', right),
                Node::Zero | Node::Variable => continue,
            };
            writeln!(f, "  wire {name} = {} {operator} {};", self.expression(left), self.expression(right))?;
        }
        Ok(())
    }

    fn write_outputs(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (port, bits) in self.outputs.iter().zip(&self.circuit.outputs) {
            for place in 0..port.width() {
                let bit = bits.iter().find(|&&(own, _)| own == place).map_or(Bit::ZERO, |&(_, bit)| bit);
                writeln!(f, "  assign {} = {};", port.bit(place), self.expression(bit))?;
            }
        }
        Ok(())
    }
}

impl Display for Verilog {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let registers = &self.circuit.registers;
        writeln!(
            f,
            "// A Solstice machine. Set the inputs, read the outputs, and end the step with a rising edge of clock."
        )?;
        // Verilator would otherwise stop at a port such as `switch`, which it has to rename in C++.
        writeln!(f, "/* verilator lint_off SYMRSVDWORD */")?;
        self.write_ports(f)?;
        for register in registers {
            writeln!(f, "  reg {} = 1'b0;", self.expression(register.now))?;
        }
        self.write_gates(f)?;
        self.write_outputs(f)?;
        if !registers.is_empty() {
            writeln!(f, "  always @(posedge clock) begin")?;
            for register in registers {
                writeln!(f, "    {} <= {};", self.expression(register.now), self.expression(register.next))?;
            }
            writeln!(f, "  end")?;
        }
        writeln!(f, "endmodule")
    }
}

fn refusal(cause: &NoCircuit, unfolded: &Unfolded) -> String {
    let NoCircuit::Loop(gates) = cause else {
        return "it has so much light, or such long chains of gates, that a step might be overloaded, which Verilog \
                could not show"
            .into();
    };
    let mut places: Vec<String> = Vec::new();
    for &(use_index, cell) in gates {
        let chips = unfolded.path_to(use_index).into_iter().rev().map(|chip| format!(" in the chip at {chip}"));
        places.push(cell.to_string() + &chips.collect::<String>());
    }
    // Light passes a chip's cell on its way in and on its way out.
    places.dedup();
    if places.len() > MOST_PLACES + 1 {
        let rest = places.split_off(MOST_PLACES);
        places.push(counted(rest.len(), "other place"));
    }
    format!(
        "a loop of gates runs through {}. What it does depends on the rounds of light, which Verilog does not keep; \
         put a phosphor in the loop",
        listed(places, "and")
    )
}
