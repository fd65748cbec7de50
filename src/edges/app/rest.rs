//! When a window that is left alone stops drawing. Times are seconds on any one clock.

use std::time::Duration;

const IDLE_SECONDS_WITH_FOCUS: f64 = 30.0;
const IDLE_SECONDS_WITHOUT_FOCUS: f64 = 5.0;
/// Motion takes this long to stop, and what work in the background has brought takes this long to settle in.
const EASING: f64 = 2.0;

#[derive(Default)]
pub struct Rest {
    /// When motion begins to slow.
    slows_at: f64,
    last_awaited: Option<f64>,
}

impl Rest {
    /// Puts off the rest. Call it for any input, and for any change to the window.
    pub fn note_activity(&mut self, now: f64, has_focus: bool) {
        self.slows_at = now + if has_focus { IDLE_SECONDS_WITH_FOCUS } else { IDLE_SECONDS_WITHOUT_FOCUS };
    }

    /// How fast things move: 1 as a rule, and 0 at rest.
    pub fn liveliness(&self, now: f64) -> f32 {
        let left = (1.0 - (now - self.slows_at) / EASING).clamp(0.0, 1.0);
        (left * left * (3.0 - 2.0 * left)) as f32
    }

    /// How long after a frame the next is due, if any is before the next input. `awaited` is what that frame asked for.
    pub fn wait(&mut self, now: f64, awaited: Option<Duration>) -> Option<Duration> {
        self.last_awaited = awaited.map(|_| now).or(self.last_awaited);
        let is_settling = awaited.is_none() && self.last_awaited.is_some_and(|last| now < last + EASING);
        if self.liveliness(now) > 0.0 || is_settling { Some(Duration::ZERO) } else { awaited }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const AT_ONCE: Option<Duration> = Some(Duration::ZERO);

    #[test]
    fn motion_eases_to_rest_after_30_seconds_or_after_5_without_the_focus() {
        for (has_focus, idle_seconds) in [(true, 30.0), (false, 5.0)] {
            let mut rest = Rest::default();
            rest.note_activity(100.0, has_focus);
            let at = |seconds: f64| 100.0 + idle_seconds + seconds;
            assert_eq!([0.0, 1.0, 2.0].map(|seconds| rest.liveliness(at(seconds))), [1.0, 0.5, 0.0]);
            assert_eq!([1.9, 2.0].map(|seconds| rest.wait(at(seconds), None)), [AT_ONCE, None]);
            rest.note_activity(500.0, has_focus);
            assert_eq!((rest.liveliness(500.0), rest.wait(500.0, None)), (1.0, AT_ONCE));
        }
    }

    #[test]
    fn a_resting_window_looks_in_on_work_and_shows_what_it_brought() {
        let (mut rest, soon) = (Rest::default(), Some(Duration::from_millis(500)));
        let waits = [(50.0, soon), (50.5, soon), (51.0, None), (53.0, None)].map(|(now, asked)| rest.wait(now, asked));
        assert_eq!(waits, [soon, soon, AT_ONCE, None]);
    }
}
