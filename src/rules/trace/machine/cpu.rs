//! The CPU's machine. It lays each plan's wires once, joins all the uses into one netlist, and runs the steps on that.
//!
//! A step keeps no rays. What the sources of a use emit decides all of its light, so that is flooded only when it is
//! asked for. During a step, a use is flooded only if one of its unwired sources has changed.

use std::sync::Arc;

use super::netlist::{Feed, Netlist, Rule};
use super::wires::{GATES_PER_CELL, GateOffsets, PlanWires};
use super::{EngineError, Machine, MachineState, StepResult, Unfolded};
use crate::rules::board::Cell;
use crate::rules::optics::{Color, Kind, Port, is_lit};
use crate::rules::trace::flood::Flood;
use crate::rules::trace::settle::Settling;
use crate::rules::trace::{CaseOutcome, GateState, Glow, Layout, Light, Limits, Status, Terminal};

/// One flood that serves every plan in turn, so that the size of a chip's board costs memory only once.
#[derive(Default)]
struct SharedFlood {
    flood: Flood,
    loaded_plan: Option<u32>,
}

impl SharedFlood {
    /// The flood, with `plan` loaded and no light on it.
    fn of_plan(&mut self, unfolded: &Unfolded, plan: u32) -> &mut Flood {
        if self.loaded_plan != Some(plan) {
            self.flood.load(&unfolded.plans[plan as usize].layout);
            self.loaded_plan = Some(plan);
        }
        self.flood.clear();
        &mut self.flood
    }
}

/// What the unwired sources of one use light at present.
#[derive(Clone, Default)]
struct UnwiredLight {
    /// The netlist counts each of these as a lit feed.
    feeds: Vec<Feed>,
    ray_count: u32,
}

pub struct CpuMachine {
    unfolded: Arc<Unfolded>,
    /// The gates and wires of each plan.
    wires: Vec<PlanWires>,
    /// Where each use is in the netlist.
    use_offsets: Vec<GateOffsets>,
    netlist: Netlist,
    flood: SharedFlood,
    /// The light of the unwired sources of each use.
    unwired_light: Vec<UnwiredLight>,
    /// The sum of the ray counts in `unwired_light`.
    unwired_rays: u32,
    /// The uses whose entry in `unwired_light` is out of date.
    stale_uses: Vec<u32>,
    inputs: Vec<u64>,
    /// How the last step ended, and in which round.
    ending: (Status, u32),
}

impl CpuMachine {
    pub fn new(unfolded: Arc<Unfolded>) -> Self {
        let mut flood = SharedFlood::default();
        // Wires do not count rays, so they are laid only if the rays cannot pass a limit. Otherwise every source stays
        // unwired, and the floods count every ray of the machine exactly.
        let is_wired = cannot_pass_ray_limits(&unfolded, &mut flood);
        let mut wires = Vec::with_capacity(unfolded.plans.len());
        for (number, plan) in (0..).zip(&unfolded.plans) {
            let mut plan_wires = PlanWires::new(plan, number == 0);
            if is_wired {
                plan_wires.lay(plan, flood.of_plan(&unfolded, number));
            }
            wires.push(plan_wires);
        }
        let mut machine = Self {
            use_offsets: number_gates(&unfolded, &wires),
            wires,
            netlist: Netlist::default(),
            flood,
            unwired_light: vec![UnwiredLight::default(); unfolded.uses.len()],
            unwired_rays: 0,
            stale_uses: Vec::new(),
            inputs: vec![0; unfolded.inputs.len()],
            ending: (Status::Stable, 0),
            unfolded,
        };
        for use_index in 0..machine.use_offsets.len() {
            machine.add_gates_of(use_index);
        }
        machine.light_constant_suns();
        machine
    }

    /// Adds the gates of one use to the netlist, after those of all earlier uses.
    fn add_gates_of(&mut self, use_index: usize) {
        let used = self.unfolded.uses[use_index];
        let offsets = self.use_offsets[use_index];
        debug_assert_eq!(offsets.first_gate, self.netlist.gate_count());
        // Each inner sun of a chip that stands here is fed by the junction of the cell that has its pin.
        let mut pin_feeds: Vec<(u32, Feed)> = Vec::new();
        for (child, socket) in (used.first_child..).zip(&self.unfolded.plans[used.plan as usize].sockets) {
            for sun in &self.unfolded.plans[socket.plan as usize].inputs {
                let junction = self.use_offsets[child as usize].first_cell_gate + GATES_PER_CELL * sun.signal + 1;
                let feed = Feed { gate: self.gate_of(child, sun.element), port: Port::Left, channels: Color::WHITE };
                pin_feeds.push((junction, feed));
            }
        }
        pin_feeds.sort_by_key(|&(junction, _)| junction);
        let mut pin_feeds = pin_feeds.into_iter().peekable();
        for (index, gate) in (offsets.first_gate..).zip(&self.wires[used.plan as usize].gates) {
            let of_light = gate.feeds.iter().flatten().map(|feed| feed.placed(offsets));
            let of_pins = std::iter::from_fn(|| pin_feeds.next_if(|&(junction, _)| junction == index));
            self.netlist.add_gate(gate.rule, gate.feeds.is_none(), of_light.chain(of_pins.map(|(_, feed)| feed)));
        }
    }

    /// Lights every sun that no pin drives. Inputs and cases later switch those of the outermost board.
    fn light_constant_suns(&mut self) {
        for (used, offsets) in self.unfolded.uses.iter().zip(&self.use_offsets) {
            let elements = &self.unfolded.plans[used.plan as usize].layout.elements;
            for (index, gate) in (offsets.first_gate..).zip(&self.wires[used.plan as usize].gates) {
                let optic = elements[gate.element as usize].optic;
                if gate.rule == Rule::Passive && optic.kind == Kind::Sun {
                    self.netlist.emit(index, optic.color);
                }
            }
        }
    }

    /// The index in the netlist of the first gate of one element of one use.
    fn gate_of(&self, use_index: u32, element: u32) -> u32 {
        let plan = self.unfolded.uses[use_index as usize].plan;
        self.use_offsets[use_index as usize].first_gate + self.wires[plan as usize].gate_of(element)
    }

    /// This is [`Machine::step`], which on the CPU cannot fail.
    pub fn run_step(&mut self) -> StepResult {
        let outermost = &self.unfolded.plans[0];
        for sun in &outermost.inputs {
            let own = outermost.layout.elements[sun.element as usize].optic.color;
            self.netlist.emit(self.gate_of(0, sun.element), sun.sun_color(own, self.inputs[sun.signal as usize]));
        }
        let (status, rounds) = self.settle(|_, _| {});
        let mut outputs = Vec::new();
        if status == Status::Stable {
            outputs.resize(self.unfolded.outputs.len(), 0);
            for target in &self.unfolded.plans[0].outputs {
                let mix = self.netlist.port(self.gate_of(0, target.element), Port::Left);
                outputs[target.signal as usize] |= target.number_of(mix);
            }
        }
        StepResult { status, rounds, outputs }
    }

    /// This is [`Machine::state`], which on the CPU cannot fail.
    pub fn saved_state(&self) -> MachineState {
        let mut state = MachineState::dark(&self.unfolded);
        for (node, gate) in self.source_nodes() {
            state.0[node] = self.netlist.saved(gate);
        }
        state
    }

    /// This is [`Machine::restore`], for a state that is known to fit.
    pub fn start_from(&mut self, state: &MachineState) {
        for (node, gate) in self.source_nodes().collect::<Vec<_>>() {
            self.netlist.restore(gate, state.0[node]);
        }
    }

    /// What each element of a use emitted in the last round of the last step. An overloaded step shows no light.
    pub fn emissions(&self, use_index: u32) -> Vec<Color> {
        let layout = self.unfolded.layout_of(use_index);
        let mut outputs = vec![Color::DARK; layout.elements.len()];
        if self.ending.0 != Status::Overloaded {
            for source in layout.indices_of(Kind::is_source) {
                outputs[source as usize] = self.netlist.output(self.gate_of(use_index, source));
            }
        }
        outputs
    }

    /// A layout that either tracer turns into the light of the last step in one use.
    pub fn picture(&self, use_index: u32) -> Layout {
        self.unfolded.layout_of(use_index).holding(self.emissions(use_index))
    }

    /// The gates and pins of the loops that kept the last step from settling, each as its use and its cell there.
    pub fn restless_loops(&self) -> Vec<(u32, Cell)> {
        // A step that had too many rays was cut short, so its gates may have been about to rest.
        let (status, rounds) = self.ending;
        if status == Status::Unstable || (status == Status::Overloaded && rounds == self.unfolded.limits().rounds) {
            self.netlist.looping_gates().into_iter().map(|gate| self.place_of(gate)).collect()
        } else {
            Vec::new()
        }
    }

    /// Runs a first step with the suns as `case` has them, and gives its status and rounds. `after_round` is called
    /// with the number of each round that is not overloaded by its rays.
    pub fn settle_case(&mut self, case: usize, after_round: impl FnMut(u32, &Self)) -> (Status, u32) {
        for gate in 0..self.netlist.gate_count() {
            self.netlist.restore(gate, Color::DARK);
        }
        let layout = self.unfolded.layout();
        for sun in layout.indices_of(|kind| kind == Kind::Sun) {
            self.netlist.emit(self.gate_of(0, sun), layout.elements[sun as usize].sunlight_in(case));
        }
        self.settle(after_round)
    }

    /// What a source of the outermost board emitted in the latest round.
    pub fn outermost_emission(&self, source: u32) -> Color {
        self.netlist.output(self.gate_of(0, source))
    }

    /// The ports of a source of the outermost board in the latest round, and its output after that round.
    pub fn outermost_gate(&self, source: u32) -> GateState {
        let gate = self.gate_of(0, source);
        let is_cell = self.unfolded.layout().elements[source as usize].optic.kind == Kind::Chip;
        let mut state = GateState::default();
        state.ports = [Port::Left, Port::Right].map(|port| self.netlist.port(gate + u32::from(is_cell), port));
        state.output = self.netlist.next_output(gate);
        state.flickers = self.netlist.flickers(gate);
        state
    }

    /// Runs the rounds of one step, from the saved state and with the suns as they are.
    fn settle(&mut self, mut after_round: impl FnMut(u32, &Self)) -> (Status, u32) {
        self.netlist.begin_step();
        let mut settling = Settling::new(self.unfolded.limits());
        let status = loop {
            if !self.flood_stale_uses(settling.rays_allowed()) {
                break Status::Overloaded;
            }
            self.netlist.update_due_gates(&mut settling);
            after_round(settling.round, self);
            // The last round's changes are never emitted, so the netlist is left with the light of that round.
            if let Some(status) = settling.end_round(self.unwired_rays) {
                break status;
            }
            self.netlist.emit_changes();
        };
        if status == Status::Stable {
            self.netlist.save_step();
        }
        self.ending = (status, settling.round);
        self.ending
    }

    /// Floods again each use in which an unwired source has changed, and says whether the unwired light of the whole
    /// machine stays within `allowed` rays.
    fn flood_stale_uses(&mut self, allowed: u32) -> bool {
        for gate in self.netlist.changed_unwired.drain(..) {
            self.stale_uses.push(use_of_gate(&self.use_offsets, gate));
        }
        // In the order of their plans, each plan is loaded at most once.
        self.stale_uses.sort_unstable_by_key(|&use_index| (self.unfolded.uses[use_index as usize].plan, use_index));
        self.stale_uses.dedup();
        // All the old light goes before any of the new comes, so the count never passes a limit that the round keeps.
        for &use_index in &self.stale_uses {
            let old = std::mem::take(&mut self.unwired_light[use_index as usize]);
            self.unwired_rays -= old.ray_count;
            for feed in old.feeds {
                self.netlist.change_feed(feed, Color::WHITE, Color::DARK);
            }
        }
        while let Some(&use_index) = self.stale_uses.last() {
            let Some(light) = self.flood_unwired(use_index, allowed.saturating_sub(self.unwired_rays)) else {
                return false;
            };
            self.unwired_rays += light.ray_count;
            for &feed in &light.feeds {
                self.netlist.change_feed(feed, Color::DARK, Color::WHITE);
            }
            self.unwired_light[use_index as usize] = light;
            self.stale_uses.pop();
        }
        self.unwired_rays <= allowed
    }

    /// What the unwired sources of a use light, unless that is more than `allowed` rays.
    fn flood_unwired(&mut self, use_index: u32, allowed: u32) -> Option<UnwiredLight> {
        let plan = self.unfolded.uses[use_index as usize].plan;
        let offsets = self.use_offsets[use_index as usize];
        let wires = &self.wires[plan as usize];
        let unwired = (offsets.first_gate..).zip(&wires.gates).filter(|(_, gate)| gate.feeds.is_none());
        let sources = unwired.map(|(index, gate)| (gate.element, self.netlist.output(index)));
        let flood = self.flood.of_plan(&self.unfolded, plan);
        let feeds = wires.flood_from(self.unfolded.plan_of(use_index), flood, sources, allowed as usize)?;
        let feeds = feeds.into_iter().map(|feed| feed.placed(offsets)).collect();
        Some(UnwiredLight { feeds, ray_count: flood.ray_count() })
    }

    /// Floods one use from what its sources emitted in the last round of the last step.
    fn light_of(&mut self, use_index: u32) -> Light {
        let (status, rounds) = self.ending;
        let used = self.unfolded.uses[use_index as usize];
        let layout = self.unfolded.layout_of(use_index);
        let mut glows = vec![Glow::default(); layout.elements.len()];
        let flood = self.flood.of_plan(&self.unfolded, used.plan);
        if status != Status::Overloaded {
            for source in layout.indices_of(Kind::is_source) {
                let gate =
                    self.use_offsets[use_index as usize].first_gate + self.wires[used.plan as usize].gate_of(source);
                let glow = &mut glows[source as usize];
                glow.output = self.netlist.output(gate);
                glow.flickers = status == Status::Unstable && self.netlist.flickers(gate);
                flood.emit(layout, source, glow.output);
            }
            let feed_port = |element: u32, port, color| match port {
                Port::Left => glows[element as usize].left |= color,
                Port::Right => glows[element as usize].right |= color,
            };
            flood.spread(layout, usize::MAX, feed_port, &mut |_| true);
            flood.record_arrivals(&mut glows);
            for target in layout.indices_of(Kind::is_target) {
                let glow = &mut glows[target as usize];
                glow.lit = is_lit(layout.elements[target as usize].optic.color, glow.arrivals);
            }
        }
        let outcome = CaseOutcome { status, rounds, ray_count: flood.ray_count(), passed: status == Status::Stable };
        Light::new(outcome, glows, flood.sorted_rays(layout))
    }

    /// Each node that is a source, with its gate in the netlist.
    fn source_nodes(&self) -> impl Iterator<Item = (usize, u32)> {
        (0..).zip(&self.unfolded.uses).flat_map(move |(use_index, used)| {
            let sources = self.unfolded.layout_of(use_index).indices_of(Kind::is_source);
            sources.map(move |source| ((used.first_node + source) as usize, self.gate_of(use_index, source)))
        })
    }

    /// The machine as gates and wires, if every source has a wire, so that no step floods anything.
    pub fn netlist(&self) -> Option<&Netlist> {
        let is_fully_wired = self.wires.iter().flat_map(|wires| &wires.gates).all(|gate| gate.feeds.is_some());
        is_fully_wired.then_some(&self.netlist)
    }

    /// Each sun that carries an input, with its gate in the netlist and its own colour.
    pub fn input_suns(&self) -> impl Iterator<Item = (Terminal, u32, Color)> {
        let outermost = &self.unfolded.plans[0];
        let own_color = |sun: Terminal| outermost.layout.elements[sun.element as usize].optic.color;
        outermost.inputs.iter().map(move |&sun| (sun, self.gate_of(0, sun.element), own_color(sun)))
    }

    /// Each target that carries an output, with its gate in the netlist.
    pub fn output_targets(&self) -> impl Iterator<Item = (Terminal, u32)> {
        self.unfolded.plans[0].outputs.iter().map(|&target| (target, self.gate_of(0, target.element)))
    }

    /// The use that a gate of the netlist belongs to, and its cell there.
    pub fn place_of(&self, gate: u32) -> (u32, Cell) {
        let use_index = use_of_gate(&self.use_offsets, gate);
        let plan = self.unfolded.uses[use_index as usize].plan;
        let gate = &self.wires[plan as usize].gates[(gate - self.use_offsets[use_index as usize].first_gate) as usize];
        (use_index, self.unfolded.layout_of(use_index).elements[gate.element as usize].at)
    }

    /// The part of the state that one gate of the netlist has.
    pub fn saved_in_gate(&self, gate: u32) -> Color {
        self.netlist.saved(gate)
    }

    /// Sets that part, for the next step to start from.
    pub fn restore_gate(&mut self, gate: u32, color: Color) {
        self.netlist.restore(gate, color);
    }
}

impl Machine for CpuMachine {
    fn unfolded(&self) -> &Arc<Unfolded> {
        &self.unfolded
    }

    fn set_input(&mut self, input: usize, number: u64) {
        self.inputs[input] = number;
    }

    fn step(&mut self) -> Result<StepResult, EngineError> {
        Ok(self.run_step())
    }

    fn lights(&mut self, uses: &[u32]) -> Result<Vec<Light>, EngineError> {
        // They are flooded in the order of their plans, so that each plan is loaded once.
        let mut order: Vec<usize> = (0..uses.len()).collect();
        order.sort_by_key(|&turn| self.unfolded.uses[uses[turn] as usize].plan);
        let mut lights: Vec<(usize, Light)> = order.into_iter().map(|turn| (turn, self.light_of(uses[turn]))).collect();
        lights.sort_unstable_by_key(|&(turn, _)| turn);
        Ok(lights.into_iter().map(|(_, light)| light).collect())
    }

    fn state(&mut self) -> Result<MachineState, EngineError> {
        Ok(self.saved_state())
    }

    fn restore(&mut self, state: &MachineState) -> Result<(), EngineError> {
        state.check_fits(&self.unfolded)?;
        self.start_from(state);
        Ok(())
    }
}

fn use_of_gate(use_offsets: &[GateOffsets], gate: u32) -> u32 {
    use_offsets.partition_point(|offsets| offsets.first_gate <= gate) as u32 - 1
}

/// Numbers the gates of all uses in a row.
fn number_gates(unfolded: &Unfolded, wires: &[PlanWires]) -> Vec<GateOffsets> {
    let mut use_offsets = vec![GateOffsets { first_gate: 0, first_cell_gate: 0 }];
    let mut first_gate = wires[0].gates.len() as u32;
    for used in &unfolded.uses[1..] {
        // A parent comes before its children, so it has been placed already.
        let parent = unfolded.uses[used.parent as usize];
        let first_cell = wires[parent.plan as usize].gate_of(used.first_cell_node - parent.first_node);
        use_offsets.push(GateOffsets {
            first_gate,
            first_cell_gate: use_offsets[used.parent as usize].first_gate + first_cell,
        });
        first_gate += wires[used.plan as usize].gates.len() as u32;
    }
    use_offsets
}

/// Whether no step can be overloaded by its rays, whatever the state and the inputs.
///
/// More light from a source never darkens a ray within a round. So no round has more rays than there are when every
/// source shines white, and that is counted here once for each plan.
fn cannot_pass_ray_limits(unfolded: &Unfolded, flood: &mut SharedFlood) -> bool {
    let limits = unfolded.limits();
    let mut rays_left = limits.rays_in_a_round;
    if limits.rays_in_all != Limits::UNLIMITED {
        rays_left = rays_left.min(limits.rays_in_all / limits.rounds.max(1));
    }
    let mut use_counts = vec![0; unfolded.plans.len()];
    for used in &unfolded.uses {
        use_counts[used.plan as usize] += 1;
    }
    for ((number, plan), use_count) in (0..).zip(&unfolded.plans).zip(use_counts) {
        let flood = flood.of_plan(unfolded, number);
        for source in plan.layout.indices_of(Kind::is_source) {
            flood.emit(&plan.layout, source, Color::WHITE);
        }
        if !flood.spread(&plan.layout, (rays_left / use_count) as usize, |_, _, _| {}, &mut |_| true) {
            return false;
        }
        rays_left -= flood.ray_count() * use_count;
    }
    true
}
