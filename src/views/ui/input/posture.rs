//! The shape of the window, which decides how a screen is laid out.

use egui::{Context, Vec2, vec2};

/// The wide layouts fit this many points, and a desktop's window is no smaller.
pub const SMALLEST_WIDE: Vec2 = vec2(800.0, 500.0);
/// The same for the other two. An upright screen loses half its height to a keyboard.
const SMALLEST_UPRIGHT: Vec2 = vec2(350.0, 360.0);
const SMALLEST_LOW: Vec2 = vec2(640.0, 330.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Posture {
    Wide,
    /// A phone or a tablet that is held upright.
    Upright,
    /// A phone on its side.
    Low,
}

impl Posture {
    pub fn of(context: &Context) -> Self {
        Self::for_size(context.content_rect().size())
    }

    fn for_size(size: Vec2) -> Self {
        // Half a point is allowed for the rounding of a zoom.
        let is_large = (size - SMALLEST_WIDE).min_elem() > -0.5;
        match is_large {
            true if size.x > 0.9 * size.y => Self::Wide,
            false if size.x > 1.3 * size.y => Self::Low,
            _ => Self::Upright,
        }
    }
}

/// How much to enlarge the panels in a window of this many points: they keep their share of a large one, and follow
/// the player's `scale` as far as they still fit.
pub fn zoom_for(window: Vec2, scale: f32) -> f32 {
    let eighths = |zoom: f32| (zoom * 8.0).floor().max(8.0) / 8.0;
    let smallest = match Posture::for_size(window) {
        Posture::Wide => SMALLEST_WIDE,
        Posture::Upright => SMALLEST_UPRIGHT,
        Posture::Low => SMALLEST_LOW,
    };
    (scale * eighths((window / vec2(1280.0, 760.0)).min_elem())).min((window / smallest).min_elem().max(0.5))
}
