//! The loops of a machine and the gates that lead to them, which go round by round as they do in the tracer.
//!
//! They are a small netlist of their own, with a passive gate in place of each sun and phosphor that feeds them.

use std::collections::HashMap;

use super::compile::Slots;
use super::program::{ColorTaps, Program};
use crate::rules::circuit::Circuit;
use crate::rules::optics::Color;
use crate::rules::trace::{CpuMachine, Feed, Limits, Netlist, Rule};

pub struct Loops {
    /// The timed gates come first here, in the order of [`Circuit::timed_gates`].
    netlist: Netlist,
    /// The gate that each of those is in the whole machine.
    originals: Vec<u32>,
    /// The passive gates, each with where the program has its colour.
    sources: Vec<(u32, ColorTaps)>,
    /// The timed gates that shine on the rest of the machine, each with where the program wants its colour.
    outlets: Vec<(u32, ColorTaps)>,
    limits: Limits,
}

impl Loops {
    pub fn new(whole: &Netlist, limits: Limits, circuit: &Circuit, slots: &Slots) -> Self {
        let originals: Vec<u32> = circuit.timed_gates.iter().map(|timed| timed.gate).collect();
        let own_numbers: HashMap<u32, u32> = originals.iter().copied().zip(0..).collect();
        let feeds_within = |gate: u32| {
            let renumbered = |feed: &Feed| Some(Feed { gate: *own_numbers.get(&feed.gate)?, ..*feed });
            whole.feeds_of(gate).iter().filter_map(renumbered)
        };
        let mut netlist = Netlist::default();
        let mut outlets = Vec::new();
        for timed in &circuit.timed_gates {
            if feeds_within(timed.gate).count() < whole.feeds_of(timed.gate).len() {
                outlets.push((netlist.gate_count(), slots.color_taps(timed.channels)));
            }
            netlist.add_gate(whole.rule(timed.gate), false, feeds_within(timed.gate));
        }
        let mut sources = Vec::new();
        for source in circuit.suns.iter().chain(&circuit.phosphors) {
            if feeds_within(source.gate).next().is_some() {
                sources.push((netlist.gate_count(), slots.color_taps(source.channels)));
                netlist.add_gate(Rule::Passive, false, feeds_within(source.gate));
            }
        }
        // Whenever the loops settle within these rounds, the whole machine settles within its own.
        let limits = Limits { rounds: limits.rounds - circuit.rounds_to_follow, ..limits };
        Self { netlist, originals, sources, outlets, limits }
    }

    /// Runs the rounds of one step, and says whether they settle. If not, the state stays as it was.
    pub fn step(&mut self, program: &mut Program) -> bool {
        for &(gate, taps) in &self.sources {
            self.netlist.emit(gate, program.color(taps));
        }
        if !self.netlist.run_wired_step(self.limits) {
            return false;
        }
        for &(gate, taps) in &self.outlets {
            program.set_color(taps, self.netlist.output(gate));
        }
        true
    }

    pub fn take_state(&mut self, saved: impl Fn(u32) -> Color) {
        for (gate, &original) in (0..).zip(&self.originals) {
            self.netlist.restore(gate, saved(original));
        }
    }

    pub fn give_state(&self, tracer: &mut CpuMachine) {
        for (gate, &original) in (0..).zip(&self.originals) {
            tracer.restore_gate(original, self.netlist.saved(gate));
        }
    }
}
