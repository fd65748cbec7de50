//! Tells whether the camera is on the move, from where the board lies in each frame.
//!
//! A moving camera has the table and every piece painted anew in each frame, which is when a smaller scene saves the
//! most and shows the least. It is the only time at which the automatic render scale applies.

use egui::Rect;

/// A pinch or a drag reports less often than a fast display draws, so a pause of up to this many seconds is no stop.
const LONGEST_PAUSE: f64 = 0.15;

#[derive(Default)]
pub struct CameraWatch {
    /// Where the board lay in the last frame.
    board: Option<Rect>,
    /// The time at which it last lay elsewhere than in the frame before, in seconds.
    last_change: Option<f64>,
    /// Whether it moved in the last frame. At a low frame rate that may be longer ago than the longest pause.
    has_just_changed: bool,
    is_moving: bool,
}

impl CameraWatch {
    pub fn is_moving(&self) -> bool {
        self.is_moving
    }

    /// Takes in where the board lies in the frame at `now`, in seconds.
    pub fn note(&mut self, board: Rect, now: f64) {
        let has_changed = self.board.replace(board).is_some_and(|before| before != board);
        let changed_lately = self.last_change.is_some_and(|then| now < then + LONGEST_PAUSE);
        if has_changed {
            // One jump, as to another level, is no movement. It takes a second change soon after.
            self.is_moving = changed_lately || self.has_just_changed;
            self.last_change = Some(now);
        } else if !changed_lately {
            self.is_moving = false;
        }
        self.has_just_changed = has_changed;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether the camera moves in each frame, as `m` or `.`, where each digit of `places` says where the board lies.
    fn watch(places: &str, period: f64) -> String {
        let mut watch = CameraWatch::default();
        let frame = |(number, place): (u32, u8)| {
            watch.note(Rect::from_x_y_ranges(f32::from(place)..=999.0, 0.0..=1.0), f64::from(number) * period);
            if watch.is_moving() { 'm' } else { '.' }
        };
        (0..).zip(places.bytes()).map(frame).collect()
    }

    #[test]
    fn a_jump_is_no_movement_a_short_pause_is_no_stop_and_a_stop_is_seen_at_any_rate() {
        assert_eq!(watch("0011111222", 0.06), "..........");
        assert_eq!(watch("0112233333", 0.06), "...mmmmm..");
        assert_eq!(watch("0012333", 1.0), "...mm..");
    }
}
