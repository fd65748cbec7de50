//! Scrolling, and how it becomes steps of a piece's turn.
//!
//! A wheel's notch is a step, and so is a flick of a trackpad, however far it coasts.

use egui::{Event, InputState, MouseWheelSource, MouseWheelUnit, Vec2};

/// A trackpad's scroll that counts as one notch of a wheel.
const POINTS_A_NOTCH: f32 = 40.0;
/// A swipe that is ever this fast is a flick.
const FLICK_POINTS_A_SECOND: f32 = 600.0;
/// A pause this long ends a swipe, which is one movement of the fingers on a trackpad.
const SWIPE_PAUSE_SECONDS: f32 = 0.12;
/// A pause this long ends a spin, which is a series of steps that is undone as one.
const SPIN_PAUSE_SECONDS: f32 = 0.6;

/// One frame's scrolling. Up is positive.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Scroll {
    lines: f32,
    points: f32,
    /// Points that come after the fingers have left. Only the desktop of macOS tells them from the others.
    coasted: f32,
    /// The whole movement in points, sideways as well.
    pub travel: Vec2,
    /// Whether it comes from fingers on a trackpad, and not from a wheel.
    pub is_a_swipe: bool,
}

impl Scroll {
    /// Adds up this frame's scrolling that was done with Ctrl held, or that which was done without it.
    pub fn of(input: &InputState, with_command: bool) -> Self {
        let mut scroll = Self::default();
        for event in &input.events {
            let Event::MouseWheel { unit, delta, source, modifiers, .. } = *event else { continue };
            if modifiers.command != with_command {
                continue;
            }
            if source == MouseWheelSource::Momentum {
                scroll.coasted += delta.y;
            } else if unit == MouseWheelUnit::Point {
                scroll.points += delta.y;
            } else {
                scroll.lines += delta.y;
            }
            scroll.travel += if unit == MouseWheelUnit::Point { delta } else { delta * POINTS_A_NOTCH };
            // On Windows and X11 a trackpad reports lines too. A wheel, even a finely stepped one, is told from it by
            // moving straight up or down, in eighths of a notch.
            let could_be_a_wheel =
                source == MouseWheelSource::Wheel || (delta.x == 0.0 && (delta.y * 8.0).fract() == 0.0);
            scroll.is_a_swipe |= unit == MouseWheelUnit::Point || !could_be_a_wheel;
        }
        scroll
    }

    /// Whether so long has passed since `last_scrolled` that the fingers must have left the trackpad.
    pub fn has_swipe_ended(input: &InputState, last_scrolled: f64) -> bool {
        // A slow frame is no pause.
        (input.time - last_scrolled) as f32 - input.unstable_dt > SWIPE_PAUSE_SECONDS
    }

    pub fn notches(self) -> f32 {
        self.lines + (self.points + self.coasted) / POINTS_A_NOTCH
    }
}

#[derive(Default)]
struct Swipe {
    is_upward: bool,
    is_a_flick: bool,
    has_stepped: bool,
}

#[derive(Default)]
pub struct Wheel {
    /// Scrolling that has not yet added up to a whole notch.
    part_notch: f32,
    /// The time of the last scroll, in seconds.
    last_scrolled: f64,
    swipe: Swipe,
    /// The number of the spin that is under way.
    spin: u64,
}

impl Wheel {
    /// Whole steps clockwise, with a number that stays the same through one spin.
    pub fn turns(&mut self, scroll: Scroll, input: &InputState) -> (i32, u64) {
        if scroll.notches() == 0.0 {
            return (0, self.spin);
        }
        let has_swipe_ended = Scroll::has_swipe_ended(input, self.last_scrolled);
        let pause = (input.time - std::mem::replace(&mut self.last_scrolled, input.time)) as f32;
        if pause > SPIN_PAUSE_SECONDS {
            self.part_notch = 0.0;
            self.spin += 1;
        }
        let is_upward = scroll.notches() > 0.0;
        if has_swipe_ended || is_upward != self.swipe.is_upward {
            self.swipe = Swipe { is_upward, ..Swipe::default() };
        }
        let seconds = pause.min(input.unstable_dt.max(0.05)).max(1.0 / 60.0);
        self.swipe.is_a_flick |= scroll.points.abs() / seconds > FLICK_POINTS_A_SECOND || scroll.coasted != 0.0;
        if !self.swipe.is_a_flick || scroll.lines != 0.0 {
            self.part_notch -= scroll.notches();
        } else if self.swipe.has_stepped {
            // A flick is one step, however far it goes on.
            self.part_notch = 0.0;
        } else {
            self.part_notch = -scroll.notches().signum();
        }
        // The factor lets fractions that should add up to a notch do so in spite of their rounding.
        let whole = (self.part_notch * 1.001).trunc();
        self.part_notch -= whole;
        self.swipe.has_stepped |= whole != 0.0;
        (whole as i32, self.spin)
    }
}
