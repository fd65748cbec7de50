//! Fits the work of a frame to the display's rate: the scale of the scene, and the steps of a long trace.
//!
//! Both go by the time from one frame to the next, which any adapter gives. That time never shows room to spare, as
//! it cannot fall below the display's period. So more is tried now and then, and less often each time that it fails.

use std::collections::VecDeque;

use crate::games::play::Settings;

/// The time of a frame at 60 a second. No picture is blurred for the sake of a shorter one.
const SMOOTH_ENOUGH: f32 = 1.0 / 60.0;
/// A frame is late when it takes this many times as long as it should.
const LATE: f32 = 1.2;
/// The scale is judged by the median of at least so many seconds and frames.
const SAMPLE_SECONDS: f32 = 0.5;
const SAMPLE_FRAMES: usize = 5;
/// The seconds on time after which a larger scale is tried, at first and at most.
const SHORTEST_BACKOFF: f32 = 4.0;
const LONGEST_BACKOFF: f32 = 256.0;
/// The smallest scale must take frames down to this share of their time, or the scene is not what holds them up.
const WORTH_THE_BLUR: f32 = 0.85;
const MOST_STEPS: u32 = 64;

/// The latest times from one frame to the next, in seconds.
pub struct RecentFrames {
    times: VecDeque<f32>,
    most_kept: usize,
}

impl RecentFrames {
    pub fn keeping(most_kept: usize) -> Self {
        Self { times: VecDeque::with_capacity(most_kept), most_kept }
    }

    pub fn note(&mut self, frame: f32) {
        if self.times.len() == self.most_kept {
            self.times.pop_front();
        }
        self.times.push_back(frame);
    }

    pub fn count(&self) -> usize {
        self.times.len()
    }

    /// The time that so many percent of them keep within. None before the first.
    pub fn percentile(&self, percent: usize) -> Option<f32> {
        let mut sorted = Vec::from(self.times.clone());
        sorted.sort_by(f32::total_cmp);
        sorted.get(sorted.len() * percent / 100).copied()
    }
}

/// The usual time of a frame that has no unusual work: no long trace, and no moving camera.
///
/// On a GPU that keeps up, that is the display's period, or the frame cap's. It is measured and not asked for, since
/// a browser does not tell it, and since it changes unannounced: a phone that saves power halves its rate.
pub struct Cadence(RecentFrames);

impl Default for Cadence {
    fn default() -> Self {
        Self(RecentFrames::keeping(15))
    }
}

impl Cadence {
    pub fn note(&mut self, frame: f32) {
        self.0.note(frame);
    }

    /// The usual time of a frame, in seconds.
    pub fn period(&self) -> f32 {
        self.0.percentile(50).unwrap_or(SMOOTH_ENOUGH)
    }
}

/// The automatic render scale, which holds while the camera moves.
pub struct AutoScale {
    /// The index of the scale in [`Settings::RENDER_SCALES`], whose first entry means automatic and is no scale.
    level: usize,
    /// The time of a frame that all the rest was learned for.
    aim: f32,
    sample: Vec<f32>,
    /// The median frame when the scene was last at full size.
    at_full_size: f32,
    seconds_on_time: f32,
    /// How many seconds of frames on time it takes until a larger scale is tried.
    backoff: f32,
    is_trying_more: bool,
    /// For how much longer it is known that a smaller scene does not help.
    seconds_held_at_full: f32,
}

const FULL: usize = Settings::RENDER_SCALES.len() - 1;
const SMALLEST: usize = 1;

impl Default for AutoScale {
    fn default() -> Self {
        Self {
            level: FULL,
            aim: SMOOTH_ENOUGH,
            sample: Vec::new(),
            at_full_size: 0.0,
            seconds_on_time: 0.0,
            backoff: SHORTEST_BACKOFF,
            is_trying_more: false,
            seconds_held_at_full: 0.0,
        }
    }
}

impl AutoScale {
    pub fn percent(&self) -> u16 {
        Settings::RENDER_SCALES[self.level]
    }

    /// Takes in the time of a frame in which the camera moved, and the period of the others, in seconds.
    pub fn note(&mut self, frame: f32, period: f32) {
        let aim = period.max(SMOOTH_ENOUGH);
        if aim > LATE * self.aim || self.aim > LATE * aim {
            // The display's rate has changed, so what was learned no longer holds.
            *self = Self { aim, ..Self::default() };
        }
        self.sample.push(frame);
        let seconds: f32 = self.sample.iter().sum();
        if self.sample.len() >= SAMPLE_FRAMES && seconds >= SAMPLE_SECONDS {
            self.sample.sort_by(f32::total_cmp);
            self.judge(self.sample[self.sample.len() / 2], seconds);
            self.sample.clear();
        }
    }

    fn judge(&mut self, median: f32, seconds: f32) {
        let was_trying_more = std::mem::take(&mut self.is_trying_more);
        self.seconds_held_at_full -= seconds;
        if self.level == FULL {
            self.at_full_size = median;
        }
        if median <= LATE * self.aim {
            if was_trying_more {
                self.backoff = SHORTEST_BACKOFF;
            }
            self.seconds_on_time += seconds;
            if self.level < FULL && self.seconds_on_time >= self.backoff {
                self.level += 1;
                self.seconds_on_time = 0.0;
                self.is_trying_more = true;
            }
            return;
        }
        self.seconds_on_time = 0.0;
        if was_trying_more {
            self.backoff = (4.0 * self.backoff).min(LONGEST_BACKOFF);
        }
        if self.level == SMALLEST && median > WORTH_THE_BLUR * self.at_full_size {
            // Even the smallest scene is late, so the scene is not the cause, and may as well be sharp.
            self.level = FULL;
            self.seconds_held_at_full = LONGEST_BACKOFF;
        } else if self.seconds_held_at_full <= 0.0 {
            self.level = (self.level - 1).max(SMALLEST);
        }
    }
}

/// How many steps of a long trace a frame takes.
#[derive(Default)]
pub struct StepsPerFrame {
    doublings: u32,
}

impl StepsPerFrame {
    pub fn steps(&self) -> u32 {
        1 << self.doublings
    }

    /// Takes in the time of a frame that went on with a trace, and the period of the others, in seconds.
    pub fn note(&mut self, frame: f32, period: f32) {
        // Where the picture alone is slow, the trace may take as long again.
        let allowed = if period > LATE * SMOOTH_ENOUGH { 2.0 * period } else { LATE * period };
        if frame <= allowed {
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
    fn run(scale: &mut AutoScale, (seconds, period): (f32, f32), work: impl Fn(f32) -> f32) -> Vec<u16> {
        let (mut now, mut percents) = (0.0, Vec::new());
        while now < seconds {
            percents.push(scale.percent());
            let frame = (work(f32::from(scale.percent()) / 100.0) / period).ceil() * period;
            scale.note(frame, period);
            now += frame;
        }
        percents
    }

    fn weak(share: f32) -> f32 {
        0.03 * share * share
    }

    #[test]
    fn the_scale_settles_on_the_largest_that_holds_the_rate_and_comes_back_with_the_speed() {
        let mut scale = AutoScale::default();
        assert_eq!(run(&mut scale, (3.0, PERIOD), weak).last(), Some(&70));
        let later = run(&mut scale, (600.0, PERIOD), weak);
        assert!(later.iter().filter(|&&percent| percent != 70).count() * 100 < later.len());
        assert_eq!(run(&mut scale, (300.0, PERIOD), |_| 0.002).last(), Some(&100));
    }

    #[test]
    fn nothing_is_blurred_to_hold_more_than_60_frames_a_second() {
        for rate in [90.0, 120.0, 144.0, 240.0, 360.0] {
            let percents = run(&mut AutoScale::default(), (20.0, 1.0 / rate), |share| 0.011 * share * share);
            assert!(percents.iter().all(|&percent| percent == 100), "at {rate}");
        }
    }

    #[test]
    fn the_scale_follows_a_display_that_halves_its_rate_and_goes_back() {
        let (mut scale, mut cadence) = (AutoScale::default(), Cadence::default());
        for (period, expected) in [(PERIOD, 70), (2.0 * PERIOD, 100), (PERIOD, 70)] {
            // A quarter of a second of still frames, with one that is held up.
            [period; 14].into_iter().chain([1.0]).for_each(|frame| cadence.note(frame));
            assert_eq!(run(&mut scale, (2.0, cadence.period()), weak).last(), Some(&expected));
        }
    }

    #[test]
    fn neither_a_few_slow_frames_nor_slowness_of_another_cause_blur_the_picture() {
        let mut scale = AutoScale::default();
        for frame in 0..600 {
            scale.note(if frame % 20 == 0 { 0.3 } else { PERIOD }, PERIOD);
            assert_eq!(scale.percent(), 100);
        }
        let held_up = run(&mut scale, (200.0, PERIOD), |_| 0.03);
        assert!(held_up.iter().filter(|&&percent| percent != 100).count() * 50 < held_up.len());
    }

    #[test]
    fn a_trace_takes_as_many_steps_as_fit_in_a_frame() {
        let steps_after_a_while = |picture: f32, step: f32| {
            let mut steps_per_frame = StepsPerFrame::default();
            let frame = |_| {
                let frame = (picture + steps_per_frame.steps() as f32 * step).max(PERIOD);
                steps_per_frame.note(frame, picture.max(PERIOD));
                steps_per_frame.steps()
            };
            (0..20).map(frame).skip(10).min()
        };
        assert_eq!(steps_after_a_while(0.001, 0.0001), Some(MOST_STEPS));
        assert_eq!(steps_after_a_while(0.1, 0.01), Some(8));
        assert_eq!(steps_after_a_while(0.001, 0.1), Some(1));
    }
}
