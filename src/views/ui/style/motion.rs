//! Tells a window at rest that it must draw again.
//!
//! egui's own requests for a frame will not do, since a blinking text cursor makes them for ever.

use std::time::Duration;

use egui::{Context, Id};

/// How often a resting window looks whether work in the background has ended.
const LOOK_AGAIN: Duration = Duration::from_millis(500);

fn key() -> Id {
    Id::unique("awaited change")
}

/// Says that something on show will change with no input, so that even a resting window must draw again soon.
pub fn await_change(context: &Context) {
    draw_again_within(context, LOOK_AGAIN);
}

/// Says that something on show changes in every frame, so that even a resting window must draw the next one at once.
pub fn keep_moving(context: &Context) {
    draw_again_within(context, Duration::ZERO);
}

fn draw_again_within(context: &Context, wait: Duration) {
    context.data_mut(|data| {
        let shortest = data.get_temp(key()).map_or(wait, |earlier: Duration| earlier.min(wait));
        data.insert_temp(key(), shortest);
    });
}

/// How soon the frame that has just run wants another, even at rest.
pub fn take_awaited_change(context: &Context) -> Option<Duration> {
    context.data_mut(|data| data.remove_temp(key()))
}
