//! The rounds of one case, in three ways that end alike: as the rules tell them, by the wires, and, for a board with
//! chips, as the first step of a machine. A layout whose sources are held has just one round.

use std::sync::Arc;

use super::CpuTracer;
use crate::rules::optics::{Color, Kind, is_lit};
use crate::rules::trace::settle::Settling;
use crate::rules::trace::wiring::Reflood;
use crate::rules::trace::{CaseOutcome, CpuMachine, Followed, GateState, Glow, Layout, Status, Unfolded};

/// A machine has wires of its own, and a picture needs none.
const fn can_be_wired(layout: &Layout) -> bool {
    !layout.has_chips() && layout.held.is_none()
}

impl CpuTracer {
    /// Settles one case of the loaded layout, flooding it anew in every round. `watch` sees each gain of each round,
    /// or on a board with chips of the last round only. If it returns false, the trace stops and ends as overloaded.
    pub fn settle(&mut self, layout: &Layout, case: usize, watch: impl FnMut(Followed) -> bool) -> CaseOutcome {
        if let Some(held) = &layout.held {
            self.flood_held(layout, &held.outputs, watch)
        } else if layout.has_chips() {
            self.settle_as_machine(layout, case, watch, |_, _| {})
        } else {
            self.settle_by_floods(layout, case, watch, |_, _| {})
        }
    }

    /// Loads `layout` and settles one case. After each round that is not overloaded by its rays, `after_round` gets
    /// the round's number and each element's state: its ports in that round, and the output that they give it.
    pub fn each_round(
        &mut self,
        layout: &Layout,
        case: usize,
        mut after_round: impl FnMut(u32, &[GateState]),
    ) -> CaseOutcome {
        debug_assert!(layout.held.is_none(), "a picture has no rounds to show");
        self.load(layout);
        if !layout.has_chips() {
            return self.settle_by_floods(layout, case, |_| true, after_round);
        }
        let mut gates = vec![GateState::default(); layout.elements.len()];
        let report = |round, machine: &CpuMachine| {
            for index in layout.indices_of(Kind::has_ports) {
                gates[index as usize] = machine.outermost_gate(index);
            }
            after_round(round, &gates);
        };
        self.settle_as_machine(layout, case, |_| true, report)
    }

    pub(super) fn load_with_wires(&mut self, layout: &Layout) {
        self.load(layout);
        if can_be_wired(layout) {
            let has_ports = |&source: &u32| layout.elements[source as usize].optic.kind.has_ports();
            self.wiring.lay(layout, &mut self.flood.grid, self.sources.iter().copied().filter(has_ports));
        }
    }

    /// Settles one case of a layout that was loaded with its wires, in the quickest way that is open.
    pub(super) fn settle_unwatched(&mut self, layout: &Layout, case: usize) -> CaseOutcome {
        if can_be_wired(layout)
            && self.wiring.has_gates()
            && let Some(outcome) = self.settle_by_wires(layout, case)
        {
            return outcome;
        }
        self.settle(layout, case, |_| true)
    }

    /// This is the rules word for word, and what the other two ways are tested against.
    #[inline]
    fn settle_by_floods(
        &mut self,
        layout: &Layout,
        case: usize,
        mut watch: impl FnMut(Followed) -> bool,
        mut after_round: impl FnMut(u32, &[GateState]),
    ) -> CaseOutcome {
        self.begin_case(layout);
        let mut settling = Settling::new(layout.limits);
        let status = loop {
            self.clear_light();
            self.emit(layout, case, Self::gate_output);
            if !self.spread(layout, settling.rays_allowed() as usize, &mut watch) {
                break Status::Overloaded;
            }
            for &source in &self.sources {
                settling.update(layout.elements[source as usize].optic, &mut self.gates[source as usize]);
            }
            after_round(settling.round, &self.gates);
            if let Some(status) = settling.end_round(self.flood.ray_count()) {
                break status;
            }
        };
        self.end_case(layout, case, status, settling.round)
    }

    /// Floods only from the suns and the unwired gates, and only when one of those has changed. The rays of a round
    /// are then not counted but bounded, so this gives no answer if the bound passes a limit.
    fn settle_by_wires(&mut self, layout: &Layout, case: usize) -> Option<CaseOutcome> {
        self.begin_case(layout);
        self.wiring.reset();
        let mut settling = Settling::new(layout.limits);
        let mut reflood = Reflood::Anew;
        let status = loop {
            // A port's light is what its wires deliver, together with what the flood brings.
            self.wiring.deliver();
            if reflood == Reflood::Anew {
                self.clear_light();
            }
            if reflood != Reflood::No {
                self.emit(layout, case, |tracer, gate| tracer.wiring.unwired_output(gate));
                self.spread(layout, settling.rays_allowed() as usize, &mut |_| true);
                for &gate in &self.sources {
                    self.wiring.take_flood(gate, self.gates[gate as usize].ports);
                }
            }
            // Every wire is dark in the first round, so there the bound is the exact count.
            let wire_rays = if settling.round == 1 { 0 } else { self.wiring.ray_bound };
            let ray_bound = self.flood.ray_count() + wire_rays;
            if ray_bound > settling.rays_allowed() {
                if wire_rays > 0 {
                    return None;
                }
                break Status::Overloaded;
            }
            reflood = self.wiring.update_due_gates(&mut settling);
            if let Some(status) = settling.end_round(ray_bound) {
                break status;
            }
        };
        if status != Status::Overloaded {
            // The flood holds the last round's light of the suns and unwired gates. Adding that of the wired gates
            // makes it whole, and within the limits, since the bound was.
            for &source in &self.sources {
                let gate = &mut self.gates[source as usize];
                gate.output = self.wiring.emitted_in(source, settling.round);
                gate.flickers = self.wiring.flickers(source);
            }
            self.emit(layout, case, Self::gate_output);
            self.spread(layout, usize::MAX, &mut |_| true);
        }
        Some(self.end_case(layout, case, status, settling.round))
    }

    /// Lets the machine run the rounds, and then floods the outermost board from what it emitted in the last.
    #[cold]
    fn settle_as_machine(
        &mut self,
        layout: &Layout,
        case: usize,
        mut watch: impl FnMut(Followed) -> bool,
        after_round: impl FnMut(u32, &CpuMachine),
    ) -> CaseOutcome {
        self.begin_case(layout);
        self.clear_light();
        let unfolded = || Arc::new(Unfolded::of_layout(&Arc::new(layout.clone())));
        let machine = self.machine.get_or_insert_with(|| Box::new(CpuMachine::new(unfolded())));
        let (mut status, rounds) = machine.settle_case(case, after_round);
        if status != Status::Overloaded {
            for &source in &self.sources {
                let gate = &mut self.gates[source as usize];
                gate.output = machine.outermost_emission(source);
                gate.flickers = machine.outermost_gate(source).flickers;
            }
            self.emit(layout, case, Self::gate_output);
            if !self.spread(layout, usize::MAX, &mut watch) {
                status = Status::Overloaded;
            }
        }
        self.end_case(layout, case, status, rounds)
    }

    #[cold]
    fn flood_held(
        &mut self,
        layout: &Layout,
        outputs: &[Color],
        mut watch: impl FnMut(Followed) -> bool,
    ) -> CaseOutcome {
        self.begin_case(layout);
        self.clear_light();
        for &source in &self.sources {
            self.glows[source as usize].output = outputs[source as usize];
            self.flood.emit(layout, source, outputs[source as usize]);
        }
        let allowed = Settling::new(layout.limits).rays_allowed() as usize;
        let status = if self.spread(layout, allowed, &mut watch) { Status::Stable } else { Status::Overloaded };
        self.end_case(layout, 0, status, 1)
    }

    fn begin_case(&mut self, layout: &Layout) {
        self.flood.gains_followed = 0;
        self.gates.clear();
        self.gates.resize(layout.elements.len(), GateState::default());
        self.glows.clear();
        self.glows.resize(layout.elements.len(), Glow::default());
    }

    /// Darkens every ray and every port.
    fn clear_light(&mut self) {
        self.flood.clear();
        for &source in &self.sources {
            self.gates[source as usize].ports = [Color::DARK; 2];
        }
    }

    fn gate_output(&self, gate: u32) -> Color {
        self.gates[gate as usize].output
    }

    /// Offers the flood the light of the suns, and the `output` of each gate.
    #[inline]
    fn emit(&mut self, layout: &Layout, case: usize, output: impl Fn(&Self, u32) -> Color) {
        for turn in 0..self.sources.len() {
            let source = self.sources[turn];
            let element = &layout.elements[source as usize];
            let color = if element.optic.kind == Kind::Sun { element.sunlight_in(case) } else { output(self, source) };
            self.glows[source as usize].output = color;
            self.flood.emit(layout, source, color);
        }
    }

    #[inline]
    fn spread(&mut self, layout: &Layout, allowed: usize, watch: &mut impl FnMut(Followed) -> bool) -> bool {
        let gates = &mut self.gates[..];
        self.flood.spread(layout, allowed, |gate, port, color| gates[gate as usize].feed(port, color), watch)
    }

    /// Completes the glows from the last flood, and judges the case by them.
    fn end_case(&mut self, layout: &Layout, case: usize, status: Status, rounds: u32) -> CaseOutcome {
        for &source in &self.sources {
            let gate = &self.gates[source as usize];
            let glow = &mut self.glows[source as usize];
            [glow.left, glow.right] = gate.ports;
            glow.flickers = gate.flickers && status == Status::Unstable;
        }
        if status == Status::Overloaded {
            self.flood.clear();
            self.glows.fill(Glow::default());
        }
        self.flood.record_arrivals(&mut self.glows);
        let mut passed = status == Status::Stable;
        for &target in &self.targets {
            let element = &layout.elements[target as usize];
            let glow = &mut self.glows[target as usize];
            glow.lit = is_lit(element.optic.color, glow.arrivals);
            passed &= element.is_satisfied(*glow, case);
        }
        CaseOutcome { status, rounds, ray_count: self.flood.ray_count(), passed }
    }
}
