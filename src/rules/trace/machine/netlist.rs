//! A whole machine as gates and wires, and an event-driven simulation of its rounds and steps.
//!
//! It knows nothing of geometry. Every source of light and every pin is a gate here, with a [`Rule`]. Each port counts
//! the lit feeds that bring it each channel, so that one of them can go dark without a look at the others.
//!
//! A gate is due when its ports have changed since it was last updated, and only gates that are due are looked at.
//! Everything else that a step must undo or keep is also held in lists of the gates concerned. So a step costs as much
//! as it changes, however large the machine is.

use std::collections::{BTreeMap, BTreeSet};

use crate::rules::optics::{Color, Dir, Kind, Optic, Port, gate_output};
use crate::rules::trace::settle::Settling;
use crate::rules::trace::{Limits, Status};

/// How a gate of the netlist comes by its output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// One round later it emits one of these: for no port lit, only the left, only the right, and both. This is a
    /// logic gate, or a chip's inner sun of one bit.
    TruthTable([Color; 4]),
    /// It is a combiner.
    Combiner,
    /// One round later it emits the mix at its left port, or white if its right port is lit. This is a chip's inner
    /// sun of three bits, or a chip's cell: inner targets of three bits feed its left port, and the others its right.
    Pin,
    /// In the next step it emits what its left port had at the end of this one.
    Phosphor,
    /// It passes on the light at its left port within the round. This is the back port of a chip's cell, which joins
    /// all that feeds the port to all the inner suns of that pin, without a feed from each to each.
    Junction,
    /// Only the caller changes its output. This is a sun that no pin drives, or a named target of the outermost board,
    /// which is there so that its left port can be read.
    Passive,
}

impl Rule {
    /// Whether the output is part of the machine's state.
    const fn has_state(self) -> bool {
        !matches!(self, Self::Junction | Self::Passive)
    }

    /// What the light at its ports makes of a gate's output within a step. It does nothing to a phosphor or a sun.
    #[inline]
    pub fn output(self, left: Color, right: Color) -> Option<Color> {
        match self {
            Self::TruthTable(rows) => Some(rows[usize::from(!left.is_dark()) + 2 * usize::from(!right.is_dark())]),
            Self::Combiner => {
                Some(gate_output(Optic { kind: Kind::Combiner, angle: Dir::EAST, color: Color::DARK }, left, right))
            }
            Self::Pin if !right.is_dark() => Some(Color::WHITE),
            Self::Pin | Self::Junction => Some(left),
            Self::Phosphor | Self::Passive => None,
        }
    }
}

/// One end of a wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Feed {
    pub gate: u32,
    pub port: Port,
    /// The channels that get there when the wire is white.
    pub channels: Color,
}

/// A port's count for one channel has this many bits, which is far more than the sources on a board need.
const COUNT_BITS: u32 = 21;

/// A count of 1 for each channel of `color`.
#[inline]
const fn counts_of(color: Color) -> u64 {
    let bits = color.bits() as u64;
    (bits & 1) | (bits & 2) << (COUNT_BITS - 1) | (bits & 4) << (2 * COUNT_BITS - 2)
}

#[derive(Clone, Copy)]
struct Gate {
    /// For the left port and the right, how many lit feeds bring red, green and blue.
    counts: [u64; 2],
    rule: Rule,
    /// What it emits in the present round.
    output: Color,
    /// What it emits in the first round of the next step, which is its part of the machine's state.
    saved: Color,
    /// Its output at the last checkpoint. This is kept only while it is in [`Netlist::flickering`].
    checkpoint: Color,
    /// Whether its light is flooded by the caller, and so has no feeds here.
    is_unwired: bool,
    is_due: bool,
    is_touched: bool,
    flickers: bool,
}

impl Gate {
    #[inline]
    fn port(&self, port: Port) -> Color {
        let count = |channel: u32| self.counts[port as usize] >> (COUNT_BITS * channel) & ((1 << COUNT_BITS) - 1);
        let has = |channel: u32| u32::from(count(channel) != 0) << channel;
        Color::from_bits(has(0) | has(1) | has(2))
    }

    #[inline]
    fn next_output(&self) -> Color {
        self.rule.output(self.port(Port::Left), self.port(Port::Right)).unwrap_or(self.output)
    }
}

/// Each list of gates here has a flag of the same name in [`Gate`], so that no gate is listed twice.
#[derive(Default)]
pub struct Netlist {
    gates: Vec<Gate>,
    /// The feeds of the first gate, then those of the second, and so on.
    feeds: Vec<Feed>,
    /// Where each gate's feeds end in `feeds`, after a first entry of 0.
    feed_ends: Vec<u32>,
    due: Vec<u32>,
    /// The junctions that are due are listed apart, since they are updated first.
    due_junctions: Vec<u32>,
    /// The gates whose output may not be the saved one, and the phosphors whose port may not be.
    touched: Vec<u32>,
    /// The gates that have changed since the last checkpoint.
    flickering: Vec<u32>,
    /// How many of the flickering gates are not as they were at the checkpoint.
    differing_count: u32,
    /// The outputs that the present round has decided, and that the next will emit.
    changes: Vec<(u32, Color)>,
    /// The unwired gates that have changed. The caller floods from them, and empties this list.
    pub changed_unwired: Vec<u32>,
}

impl Netlist {
    /// Adds a gate, which starts dark. Its feeds may end at gates that are still to be added.
    pub fn add_gate(&mut self, rule: Rule, is_unwired: bool, feeds: impl Iterator<Item = Feed>) {
        let index = self.gates.len() as u32;
        self.gates.push(Gate {
            counts: [0; 2],
            rule,
            output: Color::DARK,
            saved: Color::DARK,
            checkpoint: Color::DARK,
            is_unwired,
            // A passive gate is never updated. Marking it as due already keeps it off the list for good.
            is_due: rule == Rule::Passive,
            is_touched: false,
            flickers: false,
        });
        if self.feed_ends.is_empty() {
            self.feed_ends.push(0);
        }
        self.feeds.extend(feeds);
        self.feed_ends.push(self.feeds.len() as u32);
        self.restore(index, Color::DARK);
    }

    pub fn gate_count(&self) -> u32 {
        self.gates.len() as u32
    }

    pub fn rule(&self, gate: u32) -> Rule {
        self.gates[gate as usize].rule
    }

    /// Where a gate's light goes.
    pub fn feeds_of(&self, gate: u32) -> &[Feed] {
        &self.feeds[self.feed_ends[gate as usize] as usize..self.feed_ends[gate as usize + 1] as usize]
    }

    /// What a gate emits in the present round.
    pub fn output(&self, gate: u32) -> Color {
        self.gates[gate as usize].output
    }

    /// What a gate's ports make of its output for the next round.
    pub fn next_output(&self, gate: u32) -> Color {
        self.gates[gate as usize].next_output()
    }

    pub fn port(&self, gate: u32, port: Port) -> Color {
        self.gates[gate as usize].port(port)
    }

    /// Whether a gate has changed since the last checkpoint.
    pub fn flickers(&self, gate: u32) -> bool {
        self.gates[gate as usize].flickers
    }

    /// A gate's part of the machine's state.
    pub fn saved(&self, gate: u32) -> Color {
        self.gates[gate as usize].saved
    }

    /// Sets a gate's part of the machine's state, if it has one.
    pub fn restore(&mut self, gate: u32, color: Color) {
        if self.gates[gate as usize].rule.has_state() {
            self.gates[gate as usize].saved = color;
            self.touch(gate);
        }
    }

    /// Makes a gate emit `color` from now on, and tells the ports at the ends of its wire.
    #[inline]
    pub fn emit(&mut self, index: u32, color: Color) {
        let gate = &mut self.gates[index as usize];
        let before = std::mem::replace(&mut gate.output, color);
        if before == color {
            return;
        }
        if gate.is_unwired {
            self.changed_unwired.push(index);
        }
        for feed in self.feed_ends[index as usize]..self.feed_ends[index as usize + 1] {
            self.change_feed(self.feeds[feed as usize], before, color);
        }
    }

    /// Tells the port at `feed` that its wire has gone from one colour to another.
    #[inline]
    pub fn change_feed(&mut self, feed: Feed, before: Color, after: Color) {
        let counts = &mut self.gates[feed.gate as usize].counts[feed.port as usize];
        *counts = *counts + counts_of(after & feed.channels) - counts_of(before & feed.channels);
        self.make_due(feed.gate);
    }

    #[inline]
    fn make_due(&mut self, index: u32) {
        let gate = &mut self.gates[index as usize];
        if !gate.is_due {
            gate.is_due = true;
            let list = if matches!(gate.rule, Rule::Junction) { &mut self.due_junctions } else { &mut self.due };
            list.push(index);
        }
    }

    #[inline]
    fn touch(&mut self, index: u32) {
        let gate = &mut self.gates[index as usize];
        if !gate.is_touched {
            gate.is_touched = true;
            self.touched.push(index);
        }
    }

    /// Makes every gate emit its saved colour. After a stable step that lights the phosphors, and after any other it
    /// undoes the step. It is put off until now so that the last step's light can be seen between the two.
    pub fn begin_step(&mut self) {
        self.changes.clear();
        self.take_checkpoint();
        while let Some(gate) = self.touched.pop() {
            self.gates[gate as usize].is_touched = false;
            self.emit(gate, self.saved(gate));
            // The saved colour need not be what the gate's ports ask for.
            self.make_due(gate);
        }
    }

    /// A gate that does not flicker is as it was at the checkpoint, so to take one is to empty that list.
    fn take_checkpoint(&mut self) {
        for gate in self.flickering.drain(..) {
            self.gates[gate as usize].flickers = false;
        }
        self.differing_count = 0;
    }

    /// Decides the next output of each gate that is due. None is emitted yet, so all see the light of the same round.
    pub fn update_due_gates(&mut self, settling: &mut Settling) {
        if settling.is_checkpoint_round() {
            self.take_checkpoint();
        }
        // A junction feeds only inner suns, never another junction, so their order does not matter.
        while let Some(junction) = self.due_junctions.pop() {
            self.gates[junction as usize].is_due = false;
            self.emit(junction, self.next_output(junction));
        }
        while let Some(index) = self.due.pop() {
            let gate = &mut self.gates[index as usize];
            gate.is_due = false;
            let next = gate.next_output();
            if next == gate.output {
                if matches!(gate.rule, Rule::Phosphor) {
                    self.touch(index);
                }
                continue;
            }
            // This is its first change since the checkpoint, so its present output is the one that it had then.
            if !gate.flickers {
                gate.flickers = true;
                gate.checkpoint = gate.output;
                self.flickering.push(index);
            }
            self.differing_count += u32::from(gate.output == gate.checkpoint);
            self.differing_count -= u32::from(next == gate.checkpoint);
            self.changes.push((index, next));
            self.touch(index);
        }
        settling.note_updates(!self.changes.is_empty(), self.differing_count > 0);
    }

    /// The flickering gates that lie on a loop, or between two. Those that a loop merely shines on are left out.
    pub fn looping_gates(&self) -> BTreeSet<u32> {
        let fed_by = |gate: u32| self.feeds_of(gate).iter().map(|feed| feed.gate);
        // A loop may pass through the back port of a chip, which is never marked as flickering itself.
        let mut gates: BTreeSet<u32> = self.flickering.iter().copied().collect();
        let reached = self.flickering.iter().flat_map(|&gate| fed_by(gate));
        gates.extend(reached.filter(|&gate| self.gates[gate as usize].rule == Rule::Junction));
        let mut feeders: BTreeMap<u32, Vec<u32>> = BTreeMap::new();
        let mut feed_counts: BTreeMap<u32, usize> = BTreeMap::new();
        for &gate in &gates {
            // What an unwired gate feeds is not known here, so it gets a feed that is never taken away.
            let count = feed_counts.entry(gate).or_insert(usize::from(self.gates[gate as usize].is_unwired));
            for fed in fed_by(gate).filter(|fed| gates.contains(fed)) {
                *count += 1;
                feeders.entry(fed).or_default().push(gate);
            }
        }
        // A gate that feeds none of the others is on no loop. Taking it away may leave its feeders so too.
        let mut dead_ends: Vec<u32> = gates.iter().copied().filter(|gate| feed_counts[gate] == 0).collect();
        while let Some(gate) = dead_ends.pop() {
            gates.remove(&gate);
            for feeder in feeders.remove(&gate).unwrap_or_default() {
                let count = feed_counts.entry(feeder).or_default();
                *count -= 1;
                if *count == 0 {
                    dead_ends.push(feeder);
                }
            }
        }
        gates
    }

    /// Begins the next round, by emitting what the last one decided.
    pub fn emit_changes(&mut self) {
        while let Some((gate, color)) = self.changes.pop() {
            self.emit(gate, color);
        }
    }

    /// Runs one step of a netlist in which every gate is wired, and says whether it settles.
    pub fn run_wired_step(&mut self, limits: Limits) -> bool {
        self.begin_step();
        let mut settling = Settling::new(limits);
        loop {
            self.update_due_gates(&mut settling);
            match settling.end_round(0) {
                None => self.emit_changes(),
                Some(Status::Stable) => break,
                Some(_) => return false,
            }
        }
        self.save_step();
        true
    }

    /// Keeps what a stable step ended on as the machine's state: each gate's output, and each phosphor's port.
    pub fn save_step(&mut self) {
        debug_assert!(self.changes.is_empty() && self.due.is_empty(), "only a stable step is saved");
        self.touched.retain(|&index| {
            let gate = &mut self.gates[index as usize];
            gate.saved = if matches!(gate.rule, Rule::Phosphor) { gate.port(Port::Left) } else { gate.output };
            gate.is_touched = gate.saved != gate.output;
            gate.is_touched
        });
    }
}
