//! Gates from round to round, and when the rounds end. `shaders/trace/settle.wgsl` is the twin.
//!
//! The outputs after a round decide those after the next, so outputs that come back without resting never will rest.
//! Brent's cycle detection finds that with one saved copy of them, the checkpoint. It is taken again after each round
//! whose number is a power of two, so the time between checkpoints grows until any cycle fits in it.

use super::{Limits, Status};
use crate::rules::optics::{Color, Optic, Port, gate_output};

/// What a trace keeps of one element that has ports.
#[derive(Clone, Copy, Debug, Default)]
pub struct GateState {
    /// The light that the flood has brought to its left and its right port.
    pub ports: [Color; 2],
    /// What it emits in the next flood.
    pub output: Color,
    /// Its output at the last checkpoint.
    checkpoint: Color,
    /// Whether its output has changed since the last checkpoint.
    pub flickers: bool,
}

impl GateState {
    #[inline]
    pub fn feed(&mut self, port: Port, color: Color) {
        self.ports[port as usize] |= color;
    }
}

/// The progress of one case, or one step, through its rounds.
#[derive(Clone, Copy, Debug)]
pub struct Settling {
    /// The number of the round that is being flooded, from 1.
    pub round: u32,
    /// The sum of the rays of the earlier rounds. It stays 0 where that sum has no limit.
    rays_so_far: u32,
    /// Whether this round has changed any output.
    changed: bool,
    /// Whether any output after this round is not what it was at the checkpoint.
    differs_from_checkpoint: bool,
    limits: Limits,
}

impl Settling {
    pub const fn new(limits: Limits) -> Self {
        Self { round: 1, rays_so_far: 0, changed: false, differs_from_checkpoint: false, limits }
    }

    /// One ray more than this in the present round overloads the board.
    pub fn rays_allowed(&self) -> u32 {
        self.limits.rays_in_a_round.min(self.limits.rays_in_all - self.rays_so_far)
    }

    /// Whether the outputs with which this round began are the new checkpoint.
    #[inline]
    pub const fn is_checkpoint_round(&self) -> bool {
        (self.round - 1).is_power_of_two()
    }

    /// Gives one gate its next output, once the flood has ended.
    #[inline]
    pub fn update(&mut self, gate: Optic, state: &mut GateState) {
        if self.is_checkpoint_round() {
            state.checkpoint = state.output;
            state.flickers = false;
        }
        let output = gate_output(gate, state.ports[0], state.ports[1]);
        self.changed |= output != state.output;
        self.differs_from_checkpoint |= output != state.checkpoint;
        state.flickers |= output != state.output;
        state.output = output;
    }

    /// Takes the place of [`Self::update`] for a caller that updates all the gates itself.
    pub fn note_updates(&mut self, changed: bool, differs_from_checkpoint: bool) {
        self.changed = changed;
        self.differs_from_checkpoint = differs_from_checkpoint;
    }

    /// Ends a round of `rays` rays. Without a status, the next round begins.
    pub fn end_round(&mut self, rays: u32) -> Option<Status> {
        debug_assert!(rays <= self.rays_allowed(), "an overloaded round is not ended");
        if !self.changed {
            return Some(Status::Stable);
        }
        // The first checkpoint is of the outputs after round 1, so round 2 is the first that can return to one.
        if self.round >= 2 && !self.differs_from_checkpoint {
            return Some(Status::Unstable);
        }
        if self.round == self.limits.rounds {
            return Some(self.limits.out_of_rounds);
        }
        self.round += 1;
        if self.limits.rays_in_all != Limits::UNLIMITED {
            self.rays_so_far += rays;
        }
        self.note_updates(false, false);
        None
    }
}
