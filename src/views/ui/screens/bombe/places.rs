//! Where each part of the Bombe lies, in a window of any shape.

use egui::{Align2, Context, Rect, vec2};

use super::{console, machine};
use crate::games::bombe::Round;
use crate::views::ui::board::camera::{Camera, Placement};
use crate::views::ui::board::status;
use crate::views::ui::input::posture::Posture;
use crate::views::ui::input::touch::{FINGER, Touch};
use crate::views::ui::screens::play::header;
use crate::views::ui::style::theme::{GAP, MARGIN};

/// The height of the signal's band, as a share of the window's height.
const SIGNAL_HEIGHT: f32 = 0.14;

pub struct Places {
    pub top: Rect,
    pub table: Placement,
    /// The band in which the hidden code hangs over the horizon.
    pub signal: Rect,
    /// The console has a place of its own only where the table is too small for fingers.
    pub console: Option<Rect>,
    pub status: Rect,
}

impl Places {
    pub fn new(context: &Context, window: Rect, round: &Round) -> Self {
        let status_height = status::height(context);
        if !Touch::of(context).is_roomy {
            let window = window.shrink(MARGIN);
            let (top, rest) = window.split_top_bottom_at_y(window.top() + header::HEIGHT);
            let (rest, status) = rest.split_top_bottom_at_y(rest.bottom() - status_height);
            let (room, signal) = rest.split_top_bottom_at_y(rest.bottom() - SIGNAL_HEIGHT * window.height());
            let room = room.shrink2(vec2(0.08 * room.width(), MARGIN));
            let table = Camera::default().placement(machine::size(round, 2, true), room);
            return Self { top, table, signal, console: None, status };
        }
        let window = window.shrink(GAP);
        let (top, rest) = window.split_top_bottom_at_y(window.top() + FINGER + 4.0);
        let is_upright = Posture::of(context) == Posture::Upright;
        let corner = if is_upright { Align2::CENTER_BOTTOM } else { Align2::RIGHT_BOTTOM };
        let console = corner.align_size_within_rect(console::SIZE, rest);
        let rest =
            if is_upright { rest.with_max_y(console.top() - GAP) } else { rest.with_max_x(console.left() - GAP) };
        let (mut room, mut status) = rest.split_top_bottom_at_y(rest.bottom() - status_height);
        let foot = if is_upright { room.bottom() } else { console.top() - GAP };
        let signal = console.with_min_y(foot - 44.0).with_max_y(foot);
        room.max.y -= if is_upright { 56.0 } else { 0.0 };
        if round.is_over() {
            // The result takes the console's place, but not that of its last row: a double tap on Submit must not
            // land on the button that leads on.
            let foot = console.bottom() - console::ROW;
            let place = if is_upright { status } else { console };
            let top = if is_upright { status.top() } else { foot - status::TWO_ROWS - 0.5 };
            status = place.with_min_y(top).with_max_y(top + status::TWO_ROWS + 0.5);
        }
        // The guesses stand in one column or in two, whichever gives larger cells.
        let [one, two] = [1, 2].map(|columns| {
            Camera::default().placement(machine::size(round, columns, false), room.shrink2(vec2(0.0, GAP)))
        });
        Self { top, table: if one.cell() > two.cell() { one } else { two }, signal, console: Some(console), status }
    }
}
