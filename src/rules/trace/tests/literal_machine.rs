//! A machine as its rules tell it, with no short cut: every round floods every use, and updates every gate and pin.

use std::sync::Arc;

use crate::rules::optics::{Color, Kind, Port, gate_output, is_lit};
use crate::rules::trace::flood::Flood;
use crate::rules::trace::{
    CaseOutcome, EngineError, Glow, Light, Limits, Machine, MachineState, Status, StepResult, Unfolded,
};

pub struct LiteralMachine {
    unfolded: Arc<Unfolded>,
    inputs: Vec<u64>,
    state: Vec<Color>,
    lights: Vec<Light>,
    flood: Flood,
}

impl LiteralMachine {
    pub fn new(unfolded: Arc<Unfolded>) -> Self {
        let state = MachineState::dark(&unfolded).0;
        Self { inputs: vec![0; unfolded.inputs.len()], state, lights: Vec::new(), flood: Flood::default(), unfolded }
    }

    /// The light of one use when the gates, pins and phosphors emit `outputs`. Its status is filled in later.
    fn flood_use(&mut self, use_index: u32, outputs: &[Color]) -> Light {
        let plan = self.unfolded.plan_of(use_index);
        let first = self.unfolded.uses[use_index as usize].first_node;
        let layout = &plan.layout;
        let mut glows = vec![Glow::default(); layout.elements.len()];
        self.flood.load(layout);
        for source in layout.indices_of(Kind::is_source) {
            let optic = layout.elements[source as usize].optic;
            let color = match plan.inputs.iter().find(|sun| sun.element == source) {
                Some(sun) if use_index == 0 => sun.sun_color(optic.color, self.inputs[sun.signal as usize]),
                None if optic.kind == Kind::Sun => optic.color,
                _ => outputs[(first + source) as usize],
            };
            glows[source as usize].output = color;
            self.flood.emit(layout, source, color);
        }
        let feed = |element: u32, port, color| match port {
            Port::Left => glows[element as usize].left |= color,
            Port::Right => glows[element as usize].right |= color,
        };
        self.flood.spread(layout, usize::MAX, feed, &mut |_| true);
        self.flood.record_arrivals(&mut glows);
        for (element, glow) in layout.elements.iter().zip(&mut glows) {
            glow.lit = element.optic.kind.is_target() && is_lit(element.optic.color, glow.arrivals);
        }
        let outcome =
            CaseOutcome { status: Status::Stable, rounds: 0, ray_count: self.flood.ray_count(), passed: false };
        Light::new(outcome, glows, self.flood.sorted_rays(layout))
    }

    /// The outputs after a round that had the present lights. A phosphor's is its port if `ends_step`.
    fn next_outputs(&self, ends_step: bool) -> Vec<Color> {
        let glows: Vec<Glow> = self.lights.iter().flat_map(|light| light.glows.clone()).collect();
        let mut next = vec![Color::DARK; glows.len()];
        for (use_index, used) in (0..).zip(&self.unfolded.uses) {
            let plan = self.unfolded.plan_of(use_index);
            let node = |element: u32| (used.first_node + element) as usize;
            for (index, element) in (0..).zip(&plan.layout.elements) {
                let glow = glows[node(index)];
                next[node(index)] = match element.optic.kind {
                    Kind::Phosphor if ends_step => glow.left,
                    Kind::Phosphor => glow.output,
                    _ => gate_output(element.optic, glow.left, glow.right),
                };
            }
            if use_index == 0 {
                continue;
            }
            for sun in &plan.inputs {
                let port = glows[(used.first_cell_node + sun.signal) as usize].left;
                let own = plan.layout.elements[sun.element as usize].optic.color;
                next[node(sun.element)] = if sun.bits == 3 || port.is_dark() { port } else { own };
            }
            for target in &plan.outputs {
                let mix = glows[node(target.element)].arrivals.mixed();
                next[(used.first_cell_node + target.signal) as usize] |=
                    if target.bits == 3 || mix.is_dark() { mix } else { Color::WHITE };
            }
        }
        next
    }
}

impl Machine for LiteralMachine {
    fn unfolded(&self) -> &Arc<Unfolded> {
        &self.unfolded
    }

    fn set_input(&mut self, input: usize, number: u64) {
        self.inputs[input] = number;
    }

    fn step(&mut self) -> Result<StepResult, EngineError> {
        let limits = self.unfolded.limits();
        // Entry `k` is the outputs after round `k`.
        let mut history = vec![self.state.clone()];
        let mut rays_in_all = 0;
        let mut rounds = 0_usize;
        let status = loop {
            let uses = 0..self.unfolded.uses.len() as u32;
            self.lights = uses.map(|use_index| self.flood_use(use_index, &history[rounds])).collect();
            rounds += 1;
            history.push(self.next_outputs(false));
            let rays: u32 = self.lights.iter().map(|light| light.outcome.ray_count).sum();
            rays_in_all += rays;
            if rays > limits.rays_in_a_round
                || (limits.rays_in_all != Limits::UNLIMITED && rays_in_all > limits.rays_in_all)
            {
                break Status::Overloaded;
            } else if history[rounds] == history[rounds - 1] {
                break Status::Stable;
            } else if rounds >= 2 && history[rounds] == history[rounds.next_power_of_two() / 2] {
                break Status::Unstable;
            } else if rounds == limits.rounds as usize {
                break limits.out_of_rounds;
            }
        };
        let mut outputs = Vec::new();
        if status == Status::Stable {
            self.state = self.next_outputs(true);
            outputs = vec![0; self.unfolded.outputs.len()];
            for target in &self.unfolded.plans[0].outputs {
                let mix = self.lights[0].glows[target.element as usize].arrivals.mixed();
                outputs[target.signal as usize] |= target.number_of(mix);
            }
        }
        let since_checkpoint = &history[rounds.next_power_of_two() / 2..];
        for (light, used) in self.lights.iter_mut().zip(&self.unfolded.uses) {
            for (node, glow) in (used.first_node as usize..).zip(&mut light.glows) {
                let has_changed = since_checkpoint.iter().any(|outputs| outputs[node] != since_checkpoint[0][node]);
                glow.flickers = has_changed && status == Status::Unstable;
            }
            if status == Status::Overloaded {
                light.glows.fill(Glow::default());
                light.rays.clear();
            }
            let ray_count = light.rays.len() as u32;
            light.outcome = CaseOutcome { status, rounds: rounds as u32, ray_count, passed: status == Status::Stable };
        }
        Ok(StepResult { status, rounds: rounds as u32, outputs })
    }

    fn lights(&mut self, uses: &[u32]) -> Result<Vec<Light>, EngineError> {
        Ok(uses.iter().map(|&use_index| self.lights[use_index as usize].clone()).collect())
    }

    fn state(&mut self) -> Result<MachineState, EngineError> {
        Ok(MachineState(self.state.clone()))
    }

    fn restore(&mut self, state: &MachineState) -> Result<(), EngineError> {
        self.state.clone_from(&state.0);
        Ok(())
    }
}
