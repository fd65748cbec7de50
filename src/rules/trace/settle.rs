//! Gates from round to round, and when the rounds end. `shaders/common/rounds.wgsl` is the twin.

use super::{Limits, Status};
use crate::rules::optics::{Color, Optic, Port, gate_output};

/// What a gate or combiner remembers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Latch {
    /// The light that the flood has brought to each port.
    pub ports: [Color; 2],
    /// What it emits in the next flood.
    pub output: Color,
    /// Its output after the last round whose number is a power of two.
    remembered: Color,
    /// Whether its output has changed since then.
    pub flickers: bool,
}

impl Latch {
    #[inline]
    pub fn feed(&mut self, port: Port, color: Color) {
        self.ports[port as usize] |= color;
    }
}

/// The progress of one case through its rounds.
#[derive(Clone, Copy, Debug)]
pub struct Settling {
    /// The round that is being flooded, from 1.
    pub round: u32,
    rays_so_far: u32,
    changed: bool,
    /// Whether any gate emits something else than it remembers.
    has_left_memory: bool,
    limits: Limits,
}

impl Settling {
    pub const fn new(limits: Limits) -> Self {
        Self { round: 1, rays_so_far: 0, changed: false, has_left_memory: false, limits }
    }

    /// One ray more than this in the present round overloads the board.
    pub fn rays_allowed(&self) -> u32 {
        self.limits.rays_in_a_round.min(self.limits.rays_in_all - self.rays_so_far)
    }

    /// Whether the gates remember their outputs in this round.
    #[inline]
    pub const fn remembers(&self) -> bool {
        (self.round - 1).is_power_of_two()
    }

    /// Gives one gate its next output, once the flood has ended.
    #[inline]
    pub fn update(&mut self, gate: Optic, latch: &mut Latch) {
        if self.remembers() {
            (latch.remembered, latch.flickers) = (latch.output, false);
        }
        let output = gate_output(gate, latch.ports[0], latch.ports[1]);
        self.changed |= output != latch.output;
        self.has_left_memory |= output != latch.remembered;
        latch.flickers |= output != latch.output;
        latch.output = output;
    }

    /// In place of [`Self::update`], for gates that are kept track of elsewhere.
    pub fn note_updates(&mut self, changed: bool, has_left_memory: bool) {
        (self.changed, self.has_left_memory) = (changed, has_left_memory);
    }

    /// Ends a round of `rays` rays. Without a status, the next round begins.
    pub fn end_round(&mut self, rays: u32) -> Option<Status> {
        if !self.changed {
            Some(Status::Stable)
        } else if self.round >= 2 && !self.has_left_memory {
            Some(Status::Unstable)
        } else if self.round == self.limits.rounds {
            Some(self.limits.out_of_rounds)
        } else {
            (self.round, self.rays_so_far) = (self.round + 1, self.rays_so_far + rays);
            (self.changed, self.has_left_memory) = (false, false);
            None
        }
    }
}
