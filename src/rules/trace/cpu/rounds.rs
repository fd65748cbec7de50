//! The rounds of one case, in two ways that end alike: as the rules tell them, and by the wires.

use super::{CpuTracer, Followed};
use crate::rules::optics::{Color, Kind};
use crate::rules::trace::wiring::Reflood;
use crate::rules::trace::{Glow, Latch, Layout, Outcome, Settling, Status};

impl CpuTracer {
    /// Settles one case of the loaded layout, flooding it anew in every round. `watch` sees each gain of each. If it
    /// returns false, the trace stops there and ends as overloaded.
    pub fn settle(&mut self, layout: &Layout, case: usize, mut watch: impl FnMut(Followed) -> bool) -> Outcome {
        let mut settling = self.begin_case(layout);
        let status = loop {
            self.darken_with_ports();
            self.seed(layout, case, Self::latched);
            if !self.flood(layout, settling.rays_allowed() as usize, &mut watch) {
                break Status::Overloaded;
            }
            for &source in &self.sources {
                settling.update(layout.elements[source as usize].optic, &mut self.latches[source as usize]);
            }
            if let Some(status) = settling.end_round(self.flights.len() as u32) {
                break status;
            }
        };
        self.end_case(layout, case, status, settling.round)
    }

    pub(super) fn load_with_wires(&mut self, layout: &Layout) {
        self.load(layout);
        let gates =
            self.sources.iter().copied().filter(|&source| layout.elements[source as usize].optic.kind.has_ports());
        self.wiring.lay(layout, &mut self.grid, gates);
    }

    pub(super) fn settle_unwatched(&mut self, layout: &Layout, case: usize) -> Outcome {
        let by_wires = self.wiring.has_gates().then(|| self.settle_by_wires(layout, case)).flatten();
        by_wires.unwrap_or_else(|| self.settle(layout, case, |_| true))
    }

    /// Floods only from the suns and the tangled gates, and only when one of those has changed. The rays of a round
    /// are then not counted but bounded, so it gives no answer if that bound passes a limit.
    fn settle_by_wires(&mut self, layout: &Layout, case: usize) -> Option<Outcome> {
        let mut settling = self.begin_case(layout);
        self.wiring.reset();
        let mut reflood = Reflood::Anew;
        let status = loop {
            self.wiring.deliver();
            if reflood == Reflood::Anew {
                self.darken_with_ports();
            }
            if reflood != Reflood::No {
                self.seed(layout, case, |tracer, gate| tracer.wiring.flooding(gate));
                self.flood(layout, settling.rays_allowed() as usize, &mut |_| true);
                self.sources.iter().for_each(|&gate| self.wiring.take_flood(gate, self.latches[gate as usize].ports));
            }
            // Every wire is dark in the first round.
            let wire_rays = if settling.round == 1 { 0 } else { self.wiring.rays };
            let most_rays = self.flights.len() as u32 + wire_rays;
            if most_rays > settling.rays_allowed() {
                break (wire_rays == 0).then_some(Status::Overloaded)?;
            }
            reflood = self.wiring.update_due_gates(&mut settling);
            if let Some(status) = settling.end_round(most_rays) {
                break status;
            }
        };
        if status != Status::Overloaded {
            for &source in &self.sources {
                let latch = &mut self.latches[source as usize];
                (latch.output, latch.flickers) = self.wiring.ending(source, settling.round);
            }
            self.seed(layout, case, Self::latched);
            self.flood(layout, usize::MAX, &mut |_| true);
        }
        Some(self.end_case(layout, case, status, settling.round))
    }

    fn begin_case(&mut self, layout: &Layout) -> Settling {
        self.followed = 0;
        self.latches.clear();
        self.latches.resize(layout.elements.len(), Latch::default());
        self.glows.clear();
        self.glows.resize(layout.elements.len(), Glow::default());
        Settling::new(layout.limits)
    }

    fn darken_with_ports(&mut self) {
        self.darken();
        self.sources.iter().for_each(|&source| self.latches[source as usize].ports = [Color::DARK; 2]);
    }

    fn latched(&self, gate: u32) -> Color {
        self.latches[gate as usize].output
    }

    /// Offers the light of the suns, and the `output` of each gate.
    #[inline]
    fn seed(&mut self, layout: &Layout, case: usize, output: impl Fn(&Self, u32) -> Color) {
        for turn in 0..self.sources.len() {
            let source = self.sources[turn];
            let element = &layout.elements[source as usize];
            let color = match element.optic.kind {
                Kind::Sun if element.is_named_by(case) => Color::DARK,
                Kind::Sun => element.optic.color,
                _ => output(self, source),
            };
            self.glows[source as usize].output = color;
            self.offer(source, element.optic.emit(color), None);
        }
    }

    fn end_case(&mut self, layout: &Layout, case: usize, status: Status, rounds: u32) -> Outcome {
        for &source in &self.sources {
            let glow = &mut self.glows[source as usize];
            [glow.left, glow.right] = self.latches[source as usize].ports;
        }
        if status == Status::Overloaded {
            self.darken();
            self.glows.fill(Glow::default());
        }
        let passed = self.judge(layout, case, status);
        Outcome { status, rounds, ray_count: self.flights.len() as u32, passed }
    }
}
