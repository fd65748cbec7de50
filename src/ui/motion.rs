//! What moves by itself goes by one clock, which slows and stops as the window comes to rest.

use std::time::Duration;

use egui::{Context, Id};

/// How often a resting window looks whether work in the background has ended.
const LOOK_AGAIN: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, Default)]
pub struct Motion {
    pub seconds: f64,
    /// By how much they grew in this frame.
    pub step: f32,
}

impl Motion {
    /// `liveliness` is 1 as a rule, and 0 at rest.
    pub fn advance(&mut self, elapsed: f32, liveliness: f32) {
        self.step = elapsed * liveliness;
        self.seconds += f64::from(self.step);
    }
}

fn key() -> Id {
    Id::unique("awaited change")
}

/// Says that something on show will change with no input, so that even a resting window must draw again soon.
///
/// egui's own requests will not do, since a blinking text cursor makes them for ever.
pub fn await_change(context: &Context) {
    context.data_mut(|data| data.insert_temp(key(), ()));
}

/// How soon the frame that has just run wants another, even at rest.
pub fn take_awaited_change(context: &Context) -> Option<Duration> {
    context.data_mut(|data| data.remove_temp::<()>(key())).map(|()| LOOK_AGAIN)
}
