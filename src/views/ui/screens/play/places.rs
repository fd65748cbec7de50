//! Where each part of the play screen lies, in a window of any shape.

use egui::{Align2, Context, Rect, Vec2, vec2};

use super::briefcase::Tray;
use super::header;
use super::table_layout::Measures;
use crate::rules::board::Size;
use crate::views::ui::board::camera::Camera;
use crate::views::ui::board::status;
use crate::views::ui::input::posture::Posture;
use crate::views::ui::input::touch::{FINGER, at_least_a_finger};
use crate::views::ui::style::theme::{GAP, MARGIN};

const BAR_HEIGHT: f32 = FINGER + 4.0;
const SIDE_COLUMN: f32 = 3.0 * FINGER + 16.0;

pub struct Places {
    pub title: Rect,
    pub word: Rect,
    pub buttons: Rect,
    pub tray: Option<Tray>,
    pub table: Option<Rect>,
    pub board: Rect,
    pub status: Rect,
    /// The status line, with any further room that a win may take.
    pub reward: Rect,
    /// All between the top and the status line.
    pub middle: Rect,
}

/// What there is to find room for.
#[derive(Clone, Copy)]
pub struct Parts<'a> {
    pub size: Size,
    pub tools: usize,
    pub table: Option<&'a Measures>,
    pub has_buttons: bool,
}

/// Cuts `points` off the bottom of `room`, with a gap.
fn from_the_bottom(room: &mut Rect, points: f32) -> Rect {
    let (rest, cut) = room.split_top_bottom_at_y(room.bottom() - points);
    *room = rest.with_max_y(rest.bottom() - if points > 0.0 { GAP } else { 0.0 });
    cut
}

impl Places {
    pub fn new(context: &Context, window: Rect, parts: Parts) -> Self {
        let line = status::height(context);
        match Posture::of(context) {
            Posture::Wide => Self::wide(window.shrink(MARGIN), parts, line, at_least_a_finger(context, 0.0)),
            Posture::Upright => Self::upright(window.shrink(GAP), parts, line),
            Posture::Low => Self::low(window.shrink(GAP), parts, line),
        }
    }

    fn wide(window: Rect, parts: Parts, line: f32, least_side: f32) -> Self {
        let (top, rest) = window.split_top_bottom_at_y(window.top() + header::HEIGHT);
        let (middle, status) = rest.split_top_bottom_at_y(rest.bottom() - line);
        let middle = middle.shrink2(vec2(0.0, MARGIN * 0.6));
        let tray = Tray::in_columns(parts.tools, 78.0, middle, Align2::LEFT_CENTER);
        let table = parts.table.map(|table| {
            let size = table.size(middle.size() * vec2(0.3, 1.0));
            Align2::RIGHT_CENTER.align_size_within_rect(size, middle)
        });
        let side = least_side.max(36.0);
        let buttons = Align2::RIGHT_CENTER.align_size_within_rect(vec2(6.0 * side + 12.0, side + 12.0), top);
        Self {
            title: header::plate_in(top),
            word: top.shrink2(vec2(buttons.width().max(header::PLATE_WIDTH) + MARGIN, 0.0)),
            board: between(middle, tray.map(|tray| tray.rect), table, parts.size),
            reward: status,
            buttons,
            tray,
            table,
            status,
            middle,
        }
    }

    /// All that is touched lies at the bottom, under the thumbs.
    fn upright(window: Rect, parts: Parts, line: f32) -> Self {
        let (top, mut room) = window.split_top_bottom_at_y(window.top() + BAR_HEIGHT);
        let title = top.with_max_x(top.left() + (0.42 * top.width()).min(header::PLATE_WIDTH));
        let word = if parts.has_buttons { top.with_min_x(title.right() + GAP) } else { top };
        let buttons = from_the_bottom(&mut room, if parts.has_buttons { BAR_HEIGHT } else { 0.0 });
        let tray = Tray::in_rows(parts.tools, if window.height() < 720.0 { 56.0 } else { 66.0 }, room);
        let under_the_line = from_the_bottom(&mut room, tray.map_or(0.0, |tray| tray.rect.height()));
        let status = from_the_bottom(&mut room, line);
        let reward = status.union(under_the_line);
        let middle = room.with_min_y(room.top() + GAP);
        let mut board = middle;
        let table = parts.table.map(|table| {
            let size = table.size(board.size() * vec2(1.0, 0.35));
            Align2::CENTER_CENTER.align_size_within_rect(size, from_the_bottom(&mut board, size.y))
        });
        Self {
            buttons: Rect::from_center_size(buttons.center(), buttons.size().min(Vec2::splat(480.0))),
            reward: reward.with_min_y(reward.top().min(reward.bottom() - status::TWO_ROWS)),
            title,
            word,
            tray,
            table,
            board,
            status,
            middle,
        }
    }

    /// The board has the whole height but for the status line, between two columns.
    fn low(window: Rect, parts: Parts, line: f32) -> Self {
        let corner = |align: Align2, height| align.align_size_within_rect(vec2(SIDE_COLUMN, height), window);
        let title = corner(Align2::LEFT_TOP, if parts.has_buttons { BAR_HEIGHT } else { 0.0 });
        let word = Rect::from_min_size(title.left_bottom() + vec2(0.0, GAP), vec2(SIDE_COLUMN, 40.0));
        let under_the_word = window.with_min_y(word.bottom() + GAP);
        let slot = if parts.tools > 6 { FINGER } else { 65.0 };
        let tray = Tray::in_columns(parts.tools, slot, under_the_word, Align2::LEFT_BOTTOM);
        let buttons = corner(Align2::RIGHT_BOTTOM, if parts.has_buttons { 2.0 * FINGER + 4.0 } else { 0.0 });
        let table = parts.table.map(|table| {
            // What it takes beyond the side column is lost to the board.
            let width = table.snug_width().max(SIDE_COLUMN).min(0.33 * window.width());
            let most = vec2(width, buttons.top().min(window.bottom() - line) - GAP - window.top());
            Align2::RIGHT_TOP.align_size_within_rect(table.size(most), window)
        });
        let left = tray.map_or(0.0, |tray| tray.rect.width()).max(SIDE_COLUMN);
        let right = table.map_or(0.0, |table| table.width()).max(SIDE_COLUMN);
        let mut board = window.with_min_x(window.left() + left + GAP).with_max_x(window.right() - right - GAP);
        // The status line reaches under the truth table and over to the briefcase, where those leave it room.
        let status_left = tray.map_or(window.left(), |tray| tray.rect.right() + GAP);
        let status = from_the_bottom(&mut board, line).with_min_x(status_left).with_max_x(buttons.left() - GAP);
        let reward = status.with_min_x(status.left().min(status.right() - 574.0).max(window.left()));
        Self { title, word, buttons, tray, table, board, status, reward, middle: window.with_max_y(board.bottom()) }
    }
}

/// What is left for the board between the side panels. It stays in the middle of the window if that costs no size.
fn between(middle: Rect, left: Option<Rect>, right: Option<Rect>, size: Size) -> Rect {
    let left_inset = left.map_or(0.0, |panel| panel.width() + MARGIN);
    let right_inset = right.map_or(0.0, |panel| panel.width() + MARGIN);
    let between = middle.with_min_x(middle.left() + left_inset).with_max_x(middle.right() - right_inset);
    let table_width = Camera::default().placement(size, between).cell() * (f32::from(size.width) + 1.0);
    let slack = (between.width() - table_width).max(0.0);
    let lopsided = (left_inset - right_inset).clamp(-slack, slack);
    between.with_min_x(between.left() + (-lopsided).max(0.0)).with_max_x(between.right() - lopsided.max(0.0))
}
