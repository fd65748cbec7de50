//! The shape of the window, which decides how a screen is laid out.

use egui::{Context, Vec2, vec2};

/// The wide layouts fit this many points, and a desktop's window is no smaller.
pub const SMALLEST_WIDE: Vec2 = vec2(800.0, 500.0);
/// The upright layouts fit this many points. Such a screen loses half its height to a keyboard.
const SMALLEST_UPRIGHT: Vec2 = vec2(350.0, 360.0);
/// The low layouts fit this many points.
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
        if is_large && size.x > 0.9 * size.y {
            Self::Wide
        } else if !is_large && size.x > 1.3 * size.y {
            Self::Low
        } else {
            Self::Upright
        }
    }
}

/// How much to enlarge the panels in a window of this many points: they keep their share of a large one, and follow
/// the player's `scale` as far as they still fit.
pub fn zoom_for(window: Vec2, scale: f32) -> f32 {
    // The zoom goes up in eighths from 1, so that resizing the window does not lay the fonts out anew in every frame.
    let eighths = |zoom: f32| (zoom * 8.0).floor().max(8.0) / 8.0;
    let smallest = match Posture::for_size(window) {
        Posture::Wide => SMALLEST_WIDE,
        Posture::Upright => SMALLEST_UPRIGHT,
        Posture::Low => SMALLEST_LOW,
    };
    let wanted = scale * eighths((window / vec2(1280.0, 760.0)).min_elem());
    let largest_that_fits = (window / smallest).min_elem().max(0.5);
    wanted.min(largest_that_fits)
}
