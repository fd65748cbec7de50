//! How much of a frame a running machine may take, so that the window keeps the rate of its display.

use std::time::Duration;

/// The rest of a frame is for tracing and drawing.
const SHARE_OF_A_FRAME: f64 = 0.5;
/// The seconds of a frame that are assumed until some have been seen. They are few, so that those frames are not late.
const FIRST_GUESS: f64 = 0.002;
/// A window that is slower than this gives its machine no more time for that.
const LONGEST_FRAME: f64 = 1.0 / 60.0;
const FRAMES_IN_A_SAMPLE: usize = 9;

#[derive(Default)]
pub struct Budget {
    sample: Vec<f64>,
    /// The lowest median of any sample, in seconds. A later and higher one may be the machine's own doing, and to give
    /// it more time for that would keep the frames late.
    period: Option<f64>,
}

impl Budget {
    /// Takes in the seconds since the last frame, and gives the time for this one's steps.
    pub fn for_frame_after(&mut self, seconds: f64) -> Duration {
        self.sample.push(seconds);
        if self.sample.len() == FRAMES_IN_A_SAMPLE {
            self.sample.sort_by(f64::total_cmp);
            let median = self.sample[FRAMES_IN_A_SAMPLE / 2].max(FIRST_GUESS);
            self.period = Some(median.min(self.period.unwrap_or(LONGEST_FRAME)));
            self.sample.clear();
        }
        Duration::from_secs_f64(SHARE_OF_A_FRAME * self.period.unwrap_or(FIRST_GUESS))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The last budget and the last frame's time, on a display that shows a frame at the first refresh after its work.
    fn after_frames(budget: &mut Budget, period: f64, other_work: f64) -> (f64, f64) {
        let (mut stepping, mut frame) = (0.0, period);
        for _ in 0..100 {
            stepping = budget.for_frame_after(frame).as_secs_f64();
            frame = ((stepping + other_work) / period).ceil() * period;
        }
        (stepping, frame)
    }

    #[test]
    fn a_machine_gets_half_of_every_frame_at_any_refresh_rate_and_a_slow_spell_does_not_last() {
        for rate in [60.0, 144.0, 240.0, 360.0] {
            let (mut budget, period) = (Budget::default(), 1.0 / rate);
            after_frames(&mut budget, period, 0.001);
            assert!(after_frames(&mut budget, period, 0.05).1 > 0.05);
            let (stepping, frame) = after_frames(&mut budget, period, 0.001);
            assert!((stepping / period - 0.5).abs() < 1e-3 && frame == period, "{rate}: {stepping} of {frame}");
        }
    }

    #[test]
    fn a_slow_window_gives_no_more_than_one_at_sixty_frames_a_second() {
        let (stepping, _) = after_frames(&mut Budget::default(), 1.0 / 60.0, 0.2);
        assert!((stepping - 1.0 / 120.0).abs() < 1e-6, "{stepping}");
    }
}
