//! The pane at the left of a picture: a title and an author, and under them whatever else there is to say.
//!
//! A picture is often seen small, so everything here is larger than it is in the game.

use egui::{Align2, Color32, FontId, Painter, Rect, Stroke, Vec2, vec2};

use crate::rules::board::{Board, Tool};
use crate::rules::optics::Kind;
use crate::views::render::Icon;
use crate::views::ui::controls::widgets::{fitted, glass, squeezed};
use crate::views::ui::style::theme::{self, DIM, EDGE, GLASS, GOLD, INK, RAISED, TEXT, WELL};

/// Sizes are in points.
pub const WIDTH: f32 = 340.0;
const MOST_HEIGHT: f32 = 900.0;
const PADDING: f32 = 22.0;
const SPACING: f32 = 12.0;
const TITLE_SIZES: [f32; 3] = [46.0, 38.0, 30.0];
const SMALLEST_SLOT: f32 = 46.0;

/// It is filled from the top down.
pub struct Caption<'a> {
    painter: &'a Painter,
    /// The room that is left.
    rest: Rect,
}

impl<'a> Caption<'a> {
    pub fn new(painter: &'a Painter, column: Rect, title: &str, author: Option<&str>) -> Self {
        let pane = Rect::from_center_size(column.center(), vec2(WIDTH, column.height().min(MOST_HEIGHT)));
        glass(painter, pane, EDGE);
        let inside = pane.shrink(PADDING);
        let mark = painter.text(inside.left_bottom(), Align2::LEFT_BOTTOM, "S O L S T I C E", theme::strong(19.0), DIM);
        let mut caption = Self { painter, rest: inside.with_max_y(mark.top() - SPACING) };

        // The title is as large as it can be with no word broken.
        let fits = |&size: &f32| {
            let is_whole = |word: &str| !fitted(painter, word, theme::strong(size), GOLD, inside.width(), 1).elided;
            title.split_whitespace().take(20).all(is_whole)
                && !fitted(painter, title, theme::strong(size), GOLD, inside.width(), 3).elided
        };
        caption.write(title, theme::strong(TITLE_SIZES.into_iter().find(fits).unwrap_or(26.0)), GOLD, 4);
        if let Some(author) = author {
            caption.write(&format!("by {author}"), theme::plain(24.0), DIM, 1);
        }
        caption
    }

    /// Takes a band of the room that is left.
    pub fn take(&mut self, height: f32) -> Rect {
        let band = self.rest.with_max_y(self.rest.top() + height);
        self.rest.min.y = band.bottom() + SPACING;
        band
    }

    /// Writes up to so many rows of text, as far as there is room.
    pub fn write(&mut self, text: &str, font: FontId, color: Color32, rows: usize) {
        let rows = rows.min((self.rest.height() / (1.25 * font.size)) as usize);
        if rows > 0 {
            let galley = fitted(self.painter, text, font, color, self.rest.width(), rows);
            self.painter.galley(self.take(galley.size().y).min, galley, color);
        }
    }

    /// Writes a name at the left and its reading at the right, if there is room.
    pub fn write_reading(&mut self, name: &str, reading: impl ToString, color: Color32) {
        if self.rest.height() < 28.0 {
            return;
        }
        let line = self.take(22.0);
        let reading = self.painter.text(line.right_top(), Align2::RIGHT_TOP, reading, theme::strong(24.0), color);
        let name = fitted(self.painter, name, theme::plain(24.0), color, line.width() - reading.width() - SPACING, 1);
        self.painter.galley(line.min, name, color);
    }

    /// Paints the tools that `board` has left, in slots as large as fit, and returns where each lies.
    pub fn show_the_briefcase(&mut self, board: &Board) -> Vec<(Tool, Rect)> {
        let (room, gap) = (self.rest, 8.0);
        let pitch_of = |columns: usize| (room.width() + gap) / columns as f32;
        let fits = |&columns: &usize| {
            board.tools.iter().len().div_ceil(columns) as f32 * pitch_of(columns) <= room.height() + gap
        };
        let most_columns = (room.width() / SMALLEST_SLOT) as usize;
        let columns = (2..most_columns).find(fits).unwrap_or(most_columns);
        let pitch = pitch_of(columns);
        let slot = |(index, (tool, _)): (usize, (Tool, usize))| {
            let corner = room.min + vec2((index % columns) as f32, (index / columns) as f32) * pitch;
            (tool, Rect::from_min_size(corner, Vec2::splat(pitch - gap)))
        };
        let is_in_the_room = |(_, rect): &(Tool, Rect)| rect.bottom() <= room.bottom() + 1.0;
        let slots: Vec<_> = board.tools.iter().enumerate().map(slot).filter(is_in_the_room).collect();
        for &(tool, rect) in &slots {
            paint_slot(self.painter, rect, tool, board);
        }
        if let Some((_, last)) = slots.last() {
            self.take(last.bottom() - room.top());
        }
        slots
    }
}

fn paint_slot(painter: &Painter, rect: Rect, tool: Tool, board: &Board) {
    let (side, left) = (rect.width(), board.remaining(tool));
    painter.rect_filled(rect, 10, WELL);
    let picture = Rect::from_center_size(rect.center() - vec2(0.0, 0.09 * side), rect.size() * 2.0 / 3.0);
    painter.add(Icon { optic: tool.icon(None), faded: left == 0 }.shape(picture));
    let name = match board.tools.chip(tool) {
        Some(chip) => &*chip.name,
        None if tool.kind == Kind::Filter => tool.color.name(),
        None => tool.kind.name(),
    };
    let name = squeezed(painter, name, theme::plain((0.19 * side).min(21.0)), if left == 0 { DIM } else { TEXT }, side);
    painter.galley(rect.center_bottom() - vec2(name.size().x / 2.0, name.size().y + 0.04 * side), name, TEXT);
    let radius = (0.16 * side).min(18.0);
    let badge = rect.right_top() + vec2(-1.15, 1.15) * radius;
    let (fill, ink) = if left == 0 { (RAISED, DIM) } else { (GOLD, INK) };
    painter.circle(badge, radius, fill, Stroke::new(2.0, GLASS));
    painter.text(badge, Align2::CENTER_CENTER, left, theme::strong(1.3 * radius), ink);
}
