//! Turns the light of one plan into gates and wires, once for all the uses of that plan.
//!
//! As in `trace/wiring.rs`, a source's light is followed alone and in white, and kept as the ports that it reaches.
//! That file lays wires anew for every trace, so it keeps them short. A machine lays them once and then runs for long,
//! so here each is found by a whole flood, and may loop, or fan out to thousands of ports as an address line does.

use super::netlist::{Feed, Rule};
use crate::rules::optics::{Color, Kind, Optic, Port, gate_output};
use crate::rules::trace::Plan;
use crate::rules::trace::flood::Flood;

/// Any wire may have this many rays.
const FREE_RAYS_PER_WIRE: usize = 64;
/// Longer wires share a budget of so many rays for each element of the plan. Without one, many sources that all shine
/// into the same maze would take quadratic time and memory. A source that finds the budget spent is left unwired.
const SPARE_RAYS_PER_ELEMENT: usize = 32;

/// One gate of a plan.
pub struct PlannedGate {
    pub element: u32,
    pub rule: Rule,
    /// Where its light goes. An unwired source has no such list.
    pub feeds: Option<Vec<PlannedFeed>>,
}

/// Where light from a source of a plan can have an effect.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sink {
    /// The index of one of the plan's gates.
    Gate(u32),
    /// The number of one of the chip's output pins.
    OutputPin(u32),
}

/// A feed as it is in every use of its plan.
#[derive(Clone, Copy)]
pub struct PlannedFeed {
    sink: Sink,
    port: Port,
    channels: Color,
}

/// Where the gates that one use of a plan can feed are in the netlist.
#[derive(Clone, Copy)]
pub struct GateOffsets {
    /// The first of the use's own gates.
    pub first_gate: u32,
    /// The gate of its chip's cell 0, among those of the use that it stands on.
    pub first_cell_gate: u32,
}

/// The cell of a chip is two gates: the one that emits its output, and then the junction that is its back port.
pub const GATES_PER_CELL: u32 = 2;

impl PlannedFeed {
    pub const fn placed(self, offsets: GateOffsets) -> Feed {
        let gate = match self.sink {
            Sink::Gate(gate) => offsets.first_gate + gate,
            Sink::OutputPin(pin) => offsets.first_cell_gate + GATES_PER_CELL * pin,
        };
        Feed { gate, port: self.port, channels: self.channels }
    }
}

/// The gates and wires of one plan.
pub struct PlanWires {
    pub gates: Vec<PlannedGate>,
    /// For each element, the index of its first gate, if it has any.
    gate_of: Vec<Option<u32>>,
    /// For each element that is a named target, what the rays that end on it feed.
    sink_of: Vec<Option<(Sink, Port)>>,
}

impl PlanWires {
    /// The gates of `plan`, with every source still unwired.
    pub fn new(plan: &Plan, is_outermost: bool) -> Self {
        let elements = &plan.layout.elements;
        let mut wires =
            Self { gates: Vec::new(), gate_of: vec![None; elements.len()], sink_of: vec![None; elements.len()] };
        for (index, element) in (0..).zip(elements) {
            if element.optic.kind.is_source() {
                wires.gate_of[index as usize] = Some(wires.gates.len() as u32);
                wires.gates.push(PlannedGate { element: index, rule: rule_of(element.optic), feeds: None });
            }
            if element.optic.kind == Kind::Chip {
                wires.gates.push(PlannedGate { element: index, rule: Rule::Junction, feeds: Some(Vec::new()) });
            }
        }
        if is_outermost {
            for target in &plan.outputs {
                let gate = wires.gates.len() as u32;
                wires.gate_of[target.element as usize] = Some(gate);
                wires.sink_of[target.element as usize] = Some((Sink::Gate(gate), Port::Left));
                wires.gates.push(PlannedGate { element: target.element, rule: Rule::Passive, feeds: Some(Vec::new()) });
            }
            return wires;
        }
        // Inside a chip, the named suns and targets are the inner ends of its pins.
        for sun in &plan.inputs {
            let own = elements[sun.element as usize].optic.color;
            let rule =
                if sun.carries_color() { Rule::Pin } else { Rule::TruthTable([Color::DARK, own, Color::DARK, own]) };
            let gate = wires.gate_of(sun.element);
            wires.gates[gate as usize].rule = rule;
        }
        for target in &plan.outputs {
            let port = if target.carries_color() { Port::Left } else { Port::Right };
            wires.sink_of[target.element as usize] = Some((Sink::OutputPin(target.signal), port));
        }
        wires
    }

    /// The index of the first gate of an element that has one: a source, or a named target of the outermost board.
    pub fn gate_of(&self, element: u32) -> u32 {
        self.gate_of[element as usize].expect("only an element that has a gate is asked for it")
    }

    /// Gives a wire to every source that the budget allows. `flood` must have the plan's layout loaded.
    pub fn lay(&mut self, plan: &Plan, flood: &mut Flood) {
        let mut spare_rays = SPARE_RAYS_PER_ELEMENT * plan.layout.elements.len();
        for gate in 0..self.gates.len() {
            if self.gates[gate].feeds.is_none() {
                let white = [(self.gates[gate].element, Color::WHITE)];
                self.gates[gate].feeds = self.flood_from(plan, flood, white, FREE_RAYS_PER_WIRE + spare_rays);
                // An attempt that fails is paid for too, or every source could waste the whole budget.
                spare_rays = spare_rays.saturating_sub((flood.ray_count() as usize).saturating_sub(FREE_RAYS_PER_WIRE));
            }
        }
    }

    /// Floods the plan from some elements alone, each in its colour, and gives one feed for each port that is reached.
    /// It gives nothing if that takes more than `allowed` rays.
    pub fn flood_from(
        &self,
        plan: &Plan,
        flood: &mut Flood,
        sources: impl IntoIterator<Item = (u32, Color)>,
        allowed: usize,
    ) -> Option<Vec<PlannedFeed>> {
        flood.clear();
        for (source, color) in sources {
            flood.emit(&plan.layout, source, color);
        }
        let mut feeds = Vec::new();
        let feed_port = |element: u32, port, channels| {
            // The back port of a chip's cell is the junction, which is its second gate.
            let is_cell = plan.layout.elements[element as usize].optic.kind == Kind::Chip;
            feeds.push(PlannedFeed { sink: Sink::Gate(self.gate_of(element) + u32::from(is_cell)), port, channels });
        };
        if !flood.spread(&plan.layout, allowed, feed_port, &mut |_| true) {
            return None;
        }
        for (element, channels) in flood.arrivals() {
            if let Some((sink, port)) = self.sink_of[element as usize] {
                feeds.push(PlannedFeed { sink, port, channels });
            }
        }
        // Feeds of the same port become one, so a port never counts more feeds than its board has sources.
        feeds.sort_unstable_by_key(|feed| (feed.sink, feed.port as u8));
        feeds.dedup_by(|later, kept| {
            let is_same_port = later.sink == kept.sink && later.port == kept.port;
            if is_same_port {
                kept.channels |= later.channels;
            }
            is_same_port
        });
        Some(feeds)
    }
}

/// The rule of a source, unless it is a sun that a pin drives.
fn rule_of(source: Optic) -> Rule {
    match source.kind {
        Kind::Sun => Rule::Passive,
        Kind::Combiner => Rule::Combiner,
        Kind::Phosphor => Rule::Phosphor,
        Kind::Chip => Rule::Pin,
        _ => Rule::TruthTable(
            [0, 1, 2, 3].map(|lit| gate_output(source, Color::from_bits(lit & 1), Color::from_bits(lit & 2))),
        ),
    }
}
