//! Turns the gates and wires of a machine into a graph of Boolean logic.

use super::graph::{Bit, Graph};
use super::order::{Feeders, Order};
use super::palette::{self, Palette};
use crate::rules::board::Cell;
use crate::rules::optics::{Color, Port};
use crate::rules::trace::{CpuMachine, Machine, Netlist, Rule, Terminal};

const CHANNELS: [Color; 3] = [Color::RED, Color::GREEN, Color::BLUE];

/// Light as logic: whether it has red, green and blue.
type Channels = [Bit; 3];

/// One bit of an input or an output, after its place in that number.
pub type PlacedBit = (u8, Bit);

/// One bit that a phosphor keeps from step to step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register {
    /// The variable that it holds during a step. In a machine that starts dark, it starts as 0.
    pub now: Bit,
    /// What it holds in the step after.
    pub next: Bit,
}

/// A gate of the netlist whose colour the graph takes as given: a sun, a phosphor, or a gate that keeps its rounds.
#[derive(Clone, Copy, Debug)]
pub struct Holder {
    pub gate: u32,
    /// Its red, green and blue. Each is a variable or a constant, and channels that never differ share their variable.
    pub channels: Channels,
    palette: Palette,
}

impl Holder {
    /// Whether its variables can stand for this colour.
    pub const fn can_hold(&self, color: Color) -> bool {
        self.palette.has(color)
    }
}

/// Why a machine's steps cannot be worked out by logic alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoCircuit {
    /// These gates and pins form a loop with no phosphor on it. Each is given as its use and its cell there.
    Loop(Vec<(u32, Cell)>),
    /// A step could pass a limit on rays or rounds, or the beams are too long to be kept as wires.
    TooMuchLight,
}

#[derive(Clone, Debug)]
pub struct Circuit {
    pub graph: Graph,
    /// The bits of each of the machine's inputs, from the lowest place up. Each is a variable.
    pub inputs: Vec<Vec<PlacedBit>>,
    /// The bits of each of the machine's outputs, from the lowest place up.
    pub outputs: Vec<Vec<PlacedBit>>,
    pub registers: Vec<Register>,
    /// The suns that no pin drives.
    pub suns: Vec<Holder>,
    pub phosphors: Vec<Holder>,
    /// The gates on loops and those that lead to them. Only [`Self::around_loops`] gives any.
    pub timed_gates: Vec<Holder>,
    /// The rest of the machine comes to rest within so many rounds of the timed gates.
    pub rounds_to_follow: u32,
}

impl Circuit {
    /// The whole of a machine that has no loop of gates. Every step of such a machine settles.
    pub fn of(machine: &CpuMachine) -> Result<Self, NoCircuit> {
        let circuit = Self::around_loops(machine)?;
        let Some(netlist) = machine.netlist().filter(|_| !circuit.timed_gates.is_empty()) else { return Ok(circuit) };
        let gates = Order::new(netlist, &Feeders::new(netlist)).a_loop(netlist);
        Err(NoCircuit::Loop(gates.into_iter().map(|gate| machine.place_of(gate)).collect()))
    }

    /// All of a machine but its loops and what leads to them, whose outputs are left as variables.
    pub fn around_loops(machine: &CpuMachine) -> Result<Self, NoCircuit> {
        let netlist = machine.netlist().ok_or(NoCircuit::TooMuchLight)?;
        let feeders = Feeders::new(netlist);
        let order = Order::new(netlist, &feeders);
        // After the last change it takes one more round to see that nothing changes.
        if order.depth + 1 > machine.unfolded().limits().rounds {
            return Err(NoCircuit::TooMuchLight);
        }
        let palettes = palettes(machine, netlist, &feeders);
        // The suns that always shine keep the light that they are given here.
        let light = (0..netlist.gate_count()).map(|gate| shining(netlist.output(gate), Bit::ONE)).collect();
        let mut logic = Logic { graph: Graph::default(), feeders, light, arriving: Vec::new() };

        let inputs = logic.add_inputs(machine);
        let with_rule = |rule| (0..netlist.gate_count()).filter(move |&gate| netlist.rule(gate) == rule);
        // The targets that carry the outputs are passive too, but they feed nothing.
        let suns = with_rule(Rule::Passive).filter(|&gate| !netlist.feeds_of(gate).is_empty());
        let suns =
            suns.map(|gate| Holder { gate, channels: logic.light[gate as usize], palette: palettes[gate as usize] });
        let suns = suns.collect();
        let mut add_holder = |gate: u32| logic.add_holder(gate, palettes[gate as usize]);
        let phosphors: Vec<Holder> = with_rule(Rule::Phosphor).map(&mut add_holder).collect();
        let timed_gates = order.timed.iter().copied().map(add_holder).collect();
        for &gate in &order.untimed {
            logic.light[gate as usize] = logic.output_of(gate, netlist.rule(gate));
        }
        let outputs = logic.add_outputs(machine);
        let registers = phosphors.iter().flat_map(|phosphor| logic.registers_of(phosphor)).collect();
        Ok(Self {
            graph: logic.graph,
            inputs,
            outputs,
            registers,
            suns,
            phosphors,
            timed_gates,
            rounds_to_follow: order.depth,
        })
    }
}

/// The colours that each gate can emit, whatever the inputs, from the state that the machine is in now.
fn palettes(machine: &CpuMachine, netlist: &Netlist, feeders: &Feeders) -> Vec<Palette> {
    let at_first = |gate| {
        let is_sun = netlist.rule(gate) == Rule::Passive;
        Palette::dark_or([if is_sun { netlist.output(gate) } else { netlist.saved(gate) }])
    };
    let mut palettes: Vec<Palette> = (0..netlist.gate_count()).map(at_first).collect();
    for (sun, gate, own) in machine.input_suns() {
        palettes[gate as usize] = if sun.carries_color() { Palette::EVERY_COLOR } else { Palette::dark_or([own]) };
    }
    palette::spread(netlist, feeders, &mut palettes);
    palettes
}

/// Light of one colour, which shines while `is_on` is set.
fn shining(color: Color, is_on: Bit) -> Channels {
    CHANNELS.map(|channel| if (color & channel).is_dark() { Bit::ZERO } else { is_on })
}

/// A graph that is being built, gate by gate.
struct Logic {
    graph: Graph,
    feeders: Feeders,
    /// What each gate emits, once it has been added.
    light: Vec<Channels>,
    /// Room for the bits that arrive at one port.
    arriving: Vec<Bit>,
}

impl Logic {
    fn add_inputs(&mut self, machine: &CpuMachine) -> Vec<Vec<PlacedBit>> {
        let mut inputs: Vec<Vec<PlacedBit>> = Vec::new();
        for signal in &machine.unfolded().inputs {
            let places = (0..64).filter(|place| signal.mask >> place & 1 == 1);
            inputs.push(places.map(|place| (place, self.graph.variable())).collect());
        }
        for (sun, gate, own) in machine.input_suns() {
            let bits = &inputs[sun.signal as usize];
            let lowest = bits.partition_point(|&(place, _)| place < sun.place);
            self.light[gate as usize] = if sun.carries_color() {
                [0, 1, 2].map(|up| bits[lowest + up].1)
            } else {
                shining(own, bits[lowest].1)
            };
        }
        inputs
    }

    fn add_holder(&mut self, gate: u32, palette: Palette) -> Holder {
        let mut channels = [Bit::ZERO; 3];
        for (index, &channel) in CHANNELS.iter().enumerate() {
            let has = |color: Color, channel: Color| !(color & channel).is_dark();
            if palette.colors().any(|color| has(color, channel)) {
                let never_differs =
                    |&other: &Color| palette.colors().all(|color| has(color, other) == has(color, channel));
                let twin = CHANNELS[..index].iter().position(never_differs);
                channels[index] = twin.map_or_else(|| self.graph.variable(), |twin| channels[twin]);
            }
        }
        self.light[gate as usize] = channels;
        Holder { gate, channels, palette }
    }

    /// The mix of all the light at one port.
    fn port(&mut self, gate: u32, port: Port) -> Channels {
        [0, 1, 2].map(|index| {
            self.arriving.clear();
            for &(feeder, feed) in self.feeders.of(gate) {
                let bit = self.light[feeder as usize][index];
                if feed.port == port && !(feed.channels & CHANNELS[index]).is_dark() && bit != Bit::ZERO {
                    self.arriving.push(bit);
                }
            }
            self.graph.any(&self.arriving)
        })
    }

    fn is_lit(&mut self, light: Channels) -> Bit {
        self.graph.any(&light)
    }

    fn output_of(&mut self, gate: u32, rule: Rule) -> Channels {
        let [left, right] = [Port::Left, Port::Right].map(|port| self.port(gate, port));
        match rule {
            Rule::TruthTable(rows) => {
                let (left, right) = (self.is_lit(left), self.is_lit(right));
                CHANNELS.map(|channel| self.graph.table(rows.map(|row| !(row & channel).is_dark()), left, right))
            }
            Rule::Combiner => {
                let opens =
                    |lit: u32| rule.output(Color::from_bits(lit & 1), Color::from_bits(lit & 2)) != Some(Color::DARK);
                let (left_is_lit, right_is_lit) = (self.is_lit(left), self.is_lit(right));
                // A channel that is at one port lights that port, so only the other decides whether it passes.
                let passes_left = self.graph.table([0, 1, 2, 3].map(opens), Bit::ONE, right_is_lit);
                let passes_right = self.graph.table([0, 1, 2, 3].map(opens), left_is_lit, Bit::ONE);
                [0, 1, 2].map(|index| {
                    let from_left = self.graph.and(left[index], passes_left);
                    let from_right = self.graph.and(right[index], passes_right);
                    self.graph.or(from_left, from_right)
                })
            }
            Rule::Pin => {
                let is_white = self.is_lit(right);
                left.map(|channel| self.graph.or(channel, is_white))
            }
            Rule::Junction => left,
            Rule::Phosphor | Rule::Passive => self.light[gate as usize],
        }
    }

    fn add_outputs(&mut self, machine: &CpuMachine) -> Vec<Vec<PlacedBit>> {
        let mut outputs: Vec<Vec<PlacedBit>> = vec![Vec::new(); machine.unfolded().outputs.len()];
        for (target, gate) in machine.output_targets() {
            for (place, bit) in (target.place..).zip(self.bits_of(target, gate)) {
                let bits = &mut outputs[target.signal as usize];
                match bits.binary_search_by_key(&place, |&(place, _)| place) {
                    Ok(index) => bits[index].1 = self.graph.or(bits[index].1, bit),
                    Err(index) => bits.insert(index, (place, bit)),
                }
            }
        }
        outputs
    }

    fn bits_of(&mut self, target: Terminal, gate: u32) -> Vec<Bit> {
        let mix = self.port(gate, Port::Left);
        if target.carries_color() { mix.to_vec() } else { vec![self.is_lit(mix)] }
    }

    fn registers_of(&mut self, phosphor: &Holder) -> Vec<Register> {
        let next = self.port(phosphor.gate, Port::Left);
        let now = phosphor.channels;
        let is_own_variable = |&index: &usize| now[index] != Bit::ZERO && !now[..index].contains(&now[index]);
        (0..3).filter(is_own_variable).map(|index| Register { now: now[index], next: next[index] }).collect()
    }
}
