//! Gets a running machine through the steps of a frame in the time that it has.

use std::time::Duration;

use super::timeline::TIMELINE_STEPS;
use super::{MAX_RECORDED_STEPS, Run};

/// A frame that comes later than this, as after the computer has slept, makes up for only so many seconds.
const MAX_SECONDS_MADE_UP: f64 = 1.0;
/// A frame with no more steps than this is left to the tracer, which runs two of any frame's steps in any case.
const MOST_TRACED_STEPS: u64 = 2;
const TIMELINE: u64 = TIMELINE_STEPS as u64;
const _: () = assert!(MAX_RECORDED_STEPS <= TIMELINE_STEPS, "a step that is recorded must also be noted");

impl Run {
    pub const fn is_running(&self) -> bool {
        self.pace.is_running
    }

    /// A machine whose step does not settle stays paused.
    pub fn set_running(&mut self, is_running: bool) {
        self.pace.is_running = is_running && self.trouble.is_none();
        if !self.pace.is_running {
            self.pace.start_afresh();
        }
    }

    pub fn set_rate(&mut self, steps_a_second: u32) {
        self.pace.rate = steps_a_second.max(1);
    }

    /// Holds each frame to so few steps that whoever reads [`Self::history`] after it misses none.
    pub fn keep_every_step(&mut self, is_on: bool) {
        self.pace.keeps_every_step = is_on;
    }

    /// The steps a second that it has lately run, once it has been running for long enough to tell.
    pub fn rate_reached(&self) -> Option<f64> {
        self.pace.rate_reached.filter(|_| self.is_running())
    }

    /// How long the steps of a frame may take, if it came `seconds` after the last one.
    pub fn time_for_steps_after(&mut self, seconds: f64) -> Duration {
        self.pace.budget.for_frame_after(seconds)
    }

    /// Runs the steps that `seconds` are worth, and says how many. It runs at least one of them, and the rest while
    /// `has_time`. Steps for which there is no time are dropped, so that a slow machine never builds up a debt.
    pub fn advance(&mut self, seconds: f64, mut has_time: impl FnMut() -> bool) -> u64 {
        if !self.is_running() || !seconds.is_finite() {
            return 0;
        }
        let seconds = seconds.clamp(0.0, MAX_SECONDS_MADE_UP);
        let due = self.pace.take_steps_due(seconds);
        let before = self.step;
        if due > MOST_TRACED_STEPS {
            self.run_compiled(due - 1, &mut has_time);
        } else if due == MOST_TRACED_STEPS && has_time() {
            self.step();
        }
        // The frame's last step is traced, since its light is shown. It also runs a step that did not settle again.
        if due > 0 {
            self.step();
        }
        self.pace.count(self.step - before, seconds);
        self.step - before
    }

    /// Runs up to `due` steps, and stops before one that does not settle.
    fn run_compiled(&mut self, due: u64, has_time: &mut impl FnMut() -> bool) {
        let (start, end) = (self.step, self.step + due);
        while self.step < end && has_time() {
            let done = self.step - start;
            if done >= 2 * TIMELINE {
                return self.race(end, has_time);
            }
            // The clock is looked at less often as the machine shows itself to be fast.
            if !self.run_noted((done / 8).clamp(1, end - self.step)) {
                return;
            }
        }
    }

    /// Runs on towards step `end` in large batches, on a machine that has been seen to be fast enough for them. Only
    /// the last steps are noted, since they would push all those before them out of the timeline.
    fn race(&mut self, end: u64, has_time: &mut impl FnMut() -> bool) {
        while end - self.step > 2 * TIMELINE && has_time() {
            if let Err(unsettled) = self.machine.advance(TIMELINE) {
                return self.note_again_up_to(self.step + unsettled.steps_done);
            }
            self.step += TIMELINE;
        }
        let left = end - self.step;
        if !self.run_noted(if left > 2 * TIMELINE { TIMELINE } else { left }) {
            self.note_again_up_to(self.step);
        }
    }

    /// Runs steps and notes each, and says whether all of them settled.
    fn run_noted(&mut self, count: u64) -> bool {
        for _ in 0..count {
            if self.machine.advance(1).is_err() {
                return false;
            }
            self.count_step();
            self.note_step(true);
        }
        true
    }

    /// Goes back, and fills the timeline with the steps that lead up to one that does not settle. They are just those
    /// that the player will want to see.
    fn note_again_up_to(&mut self, last_settled: u64) {
        self.step = last_settled - TIMELINE;
        self.past.rewind(&mut self.machine, self.step + 1);
        self.run_noted(TIMELINE);
    }
}
