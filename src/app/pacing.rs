//! Fits the work of a frame to the display's rate: the scale of the scene, and the steps of a long trace.
//!
//! Both go by the time from one frame to the next, which any adapter gives. That time never shows room to spare, as
//! it cannot fall below the display's period. So more is tried now and then, and less often each time that it fails.

use crate::game::Settings;

/// A frame is late when it takes so many periods.
const LATE: f32 = 1.2;
/// The scale is judged by the median of at least so many seconds and frames.
const SAMPLE_SECONDS: f32 = 0.5;
const SAMPLE_FRAMES: usize = 5;
/// The seconds on time after which a larger scale is tried, at first and at most.
const PATIENCE: [f32; 2] = [4.0, 256.0];
/// The smallest scale must take frames down to this share of their time, or the scene is not what holds them up.
const WORTH_THE_BLUR: f32 = 0.85;
const MOST_STEPS: u32 = 64;

/// The automatic render scale.
pub struct AutoScale {
    /// Among [`Settings::RENDER_SCALES`], whose first stands for this.
    level: usize,
    sample: Vec<f32>,
    /// The median frame when the scene was last at full size.
    at_full_size: f32,
    seconds_on_time: f32,
    patience: f32,
    is_trying_more: bool,
    /// For how much longer it is known that a smaller scene does not help.
    seconds_resigned: f32,
}

const FULL: usize = Settings::RENDER_SCALES.len() - 1;
const SMALLEST: usize = 1;

impl Default for AutoScale {
    fn default() -> Self {
        Self {
            level: FULL,
            sample: Vec::new(),
            at_full_size: 0.0,
            seconds_on_time: 0.0,
            patience: PATIENCE[0],
            is_trying_more: false,
            seconds_resigned: 0.0,
        }
    }
}

impl AutoScale {
    pub fn percent(&self) -> u16 {
        Settings::RENDER_SCALES[self.level]
    }

    /// Takes in a frame's time and the display's period, in seconds.
    pub fn note(&mut self, frame: f32, period: f32) {
        self.sample.push(frame);
        let seconds: f32 = self.sample.iter().sum();
        if self.sample.len() >= SAMPLE_FRAMES && seconds >= SAMPLE_SECONDS {
            self.sample.sort_by(f32::total_cmp);
            self.judge(self.sample[self.sample.len() / 2], period, seconds);
            self.sample.clear();
        }
    }

    fn judge(&mut self, median: f32, period: f32, seconds: f32) {
        let was_trying_more = std::mem::take(&mut self.is_trying_more);
        self.seconds_resigned -= seconds;
        if self.level == FULL {
            self.at_full_size = median;
        }
        if median <= LATE * period {
            self.patience = if was_trying_more { PATIENCE[0] } else { self.patience };
            self.seconds_on_time += seconds;
            if self.level < FULL && self.seconds_on_time >= self.patience {
                (self.level, self.seconds_on_time, self.is_trying_more) = (self.level + 1, 0.0, true);
            }
            return;
        }
        self.seconds_on_time = 0.0;
        if was_trying_more {
            self.patience = (4.0 * self.patience).min(PATIENCE[1]);
        }
        if self.level == SMALLEST && median > WORTH_THE_BLUR * self.at_full_size {
            (self.level, self.seconds_resigned) = (FULL, PATIENCE[1]);
        } else if self.seconds_resigned <= 0.0 {
            self.level = (self.level - 1).max(SMALLEST);
        }
    }
}

/// How many steps of a long trace a frame takes.
#[derive(Default)]
pub struct StepsPerFrame {
    doublings: u32,
    /// The last frame that traced nothing.
    untraced: f32,
}

impl StepsPerFrame {
    pub fn steps(&self) -> u32 {
        1 << self.doublings
    }

    /// Where the picture alone is late, the trace may take as long again.
    pub fn note(&mut self, frame: f32, period: f32, was_tracing: bool) {
        if !was_tracing {
            *self = Self { doublings: 0, untraced: frame };
        } else if frame <= if self.untraced > LATE * period { 2.0 * self.untraced } else { LATE * period } {
            self.doublings = (self.doublings + 1).min(MOST_STEPS.ilog2());
        } else {
            self.doublings = self.doublings.saturating_sub(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PERIOD: f32 = 1.0 / 60.0;

    /// The scale of each frame over `seconds`, on a display that shows a frame at the first refresh after its work.
    fn run(scale: &mut AutoScale, seconds: f32, work: impl Fn(f32) -> f32) -> Vec<u16> {
        let (mut now, mut percents) = (0.0, Vec::new());
        while now < seconds {
            percents.push(scale.percent());
            let frame = (work(f32::from(scale.percent()) / 100.0) / PERIOD).ceil() * PERIOD;
            scale.note(frame, PERIOD);
            now += frame;
        }
        percents
    }

    #[test]
    fn the_scale_settles_on_the_largest_that_holds_the_rate_and_comes_back_with_the_speed() {
        let mut scale = AutoScale::default();
        let weak = |share: f32| 0.03 * share * share;
        assert_eq!(run(&mut scale, 3.0, weak).last(), Some(&70));
        let later = run(&mut scale, 600.0, weak);
        assert!(later.iter().filter(|&&percent| percent != 70).count() * 100 < later.len());
        assert_eq!(run(&mut scale, 300.0, |_| 0.002).last(), Some(&100));
    }

    #[test]
    fn neither_a_few_slow_frames_nor_slowness_of_another_cause_blur_the_picture() {
        let mut scale = AutoScale::default();
        for frame in 0..600 {
            scale.note(if frame % 20 == 0 { 0.3 } else { PERIOD }, PERIOD);
            assert_eq!(scale.percent(), 100);
        }
        let held_up = run(&mut scale, 200.0, |_| 0.03);
        assert!(held_up.iter().filter(|&&percent| percent != 100).count() * 50 < held_up.len());
    }

    #[test]
    fn a_trace_takes_as_many_steps_as_fit_in_a_frame() {
        let steps_after_a_while = |picture: f32, step: f32| {
            let mut steps_per_frame = StepsPerFrame::default();
            steps_per_frame.note(picture.max(PERIOD), PERIOD, false);
            let frame = |_| {
                steps_per_frame.note((picture + steps_per_frame.steps() as f32 * step).max(PERIOD), PERIOD, true);
                steps_per_frame.steps()
            };
            (0..20).map(frame).skip(10).min()
        };
        assert_eq!(steps_after_a_while(0.001, 0.0001), Some(MOST_STEPS));
        assert_eq!(steps_after_a_while(0.1, 0.01), Some(8));
        assert_eq!(steps_after_a_while(0.001, 0.1), Some(1));
    }
}
