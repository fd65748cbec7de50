//! Tells a window at rest that it must draw again.

use std::time::Duration;

use egui::{Context, Id};

/// How often a resting window looks whether work in the background has ended.
const LOOK_AGAIN: Duration = Duration::from_millis(500);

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
