//! The tray of tools beside the board.

use egui::{Align2, CursorIcon, PointerButton, Rect, Response, Role, Sense, Stroke, Ui, Vec2, vec2};

use crate::rules::board::{Board, Tool};
use crate::rules::optics::Kind;
use crate::rules::text::capitalised;
use crate::views::render::Icon;
use crate::views::ui::controls::widgets::{as_shown, backing, describe, fitted, panel, region, with_tooltip};
use crate::views::ui::input::actions::Action;
use crate::views::ui::input::touch::{FINGER, Touch};
use crate::views::ui::style::theme::{self, DIM, FAINT, GAP, GLASS, GOLD, INK, RAISED, TEXT, WELL};

/// Where the briefcase lies, and how its slots stand in it.
#[derive(Clone, Copy)]
pub struct Tray {
    pub rect: Rect,
    /// The side of one slot, in points.
    slot: f32,
    rows: usize,
}

impl Tray {
    /// A level without tools has no tray.
    fn new(tools: usize, (slot, rows): (f32, usize), room: Rect, align: Align2) -> Option<Self> {
        if tools == 0 {
            return None;
        }
        let columns = tools.div_ceil(rows.max(1));
        let rows = tools.div_ceil(columns);
        let size = vec2(columns as f32, rows as f32) * (slot + GAP) + Vec2::splat(GAP);
        Some(Self { rect: align.align_size_within_rect(size, room), slot, rows })
    }

    /// A tray in as few columns as fit the height of `room`.
    pub fn in_columns(tools: usize, slot: f32, room: Rect, align: Align2) -> Option<Self> {
        Self::new(tools, (slot, ((room.height() - GAP) / (slot + GAP)) as usize), room, align)
    }

    /// A tray along the bottom of `room`. Its slots shrink before it takes another row.
    pub fn in_rows(tools: usize, largest_slot: f32, room: Rect) -> Option<Self> {
        let rows = tools.div_ceil((((room.width() - GAP) / (FINGER + GAP)) as usize).max(1)).max(1);
        let slot = ((room.width() - GAP) / tools.div_ceil(rows) as f32 - GAP).clamp(FINGER, largest_slot);
        Self::new(tools, (slot, rows), room, Align2::CENTER_BOTTOM)
    }
}

/// A tool that the player takes from the briefcase.
pub struct Picked {
    pub tool: Tool,
    pub is_dragged: bool,
}

/// The tray in one frame. It is asked first and painted later, so that its counts include the piece in hand.
pub struct Briefcase {
    slots: Vec<(Tool, Response)>,
}

impl Briefcase {
    pub fn interact(ui: &Ui, board: &Board, tray: Option<Tray>) -> Self {
        let Some(Tray { rect, slot: side, rows }) = tray else { return Self { slots: Vec::new() } };
        panel(ui, rect, "Briefcase");
        let slot = |(index, (tool, _)): (usize, (Tool, usize))| {
            let corner =
                rect.min + Vec2::splat(GAP) + vec2((index / rows) as f32, (index % rows) as f32) * (side + GAP);
            let name = capitalised(&as_shown(&board.tools.name_of(tool)));
            (
                tool,
                region(
                    ui,
                    Rect::from_min_size(corner, Vec2::splat(side)),
                    &name,
                    Role::Button,
                    Sense::click_and_drag(),
                ),
            )
        };
        Self { slots: board.tools.iter().enumerate().map(slot).collect() }
    }

    pub fn picked(&self, ui: &Ui) -> Option<Picked> {
        for (index, (tool, response)) in self.slots.iter().enumerate() {
            let is_dragged = response.drag_started_by(PointerButton::Primary);
            let is_chosen = response.clicked() || (ui.ctx().dragged_id().is_none() && Action::Tool(index).pressed(ui));
            if is_chosen {
                // The arrows and Enter now belong to the tool in hand.
                ui.memory_mut(egui::Memory::stop_text_input);
            }
            if is_chosen || is_dragged {
                return Some(Picked { tool: *tool, is_dragged });
            }
        }
        None
    }

    pub fn paint(self, ui: &Ui, board: &Board, in_hand: Option<Tool>) {
        let painter = ui.painter();
        for (index, (tool, response)) in self.slots.into_iter().enumerate() {
            let (rect, left) = (response.rect, board.remaining(tool));
            describe(&response, || format!("{left} left"));
            backing(ui, &response, WELL, in_hand == Some(tool));
            let picture =
                Rect::from_center_size(rect.center() - vec2(0.0, 0.1 * rect.height()), rect.size() * 2.0 / 3.0);
            painter.add(Icon { optic: tool.icon(None), faded: left == 0 }.shape(picture));
            let short_name = match board.tools.chip(tool) {
                Some(chip) => &*chip.name,
                None if tool.kind == Kind::Filter => tool.color.name(),
                None => tool.kind.name(),
            };
            let name = fitted(
                painter,
                short_name,
                theme::plain((0.18 * rect.height()).clamp(9.0, 12.0)),
                if left == 0 { DIM } else { TEXT },
                rect.width(),
                1,
            );
            painter.galley(
                rect.center_bottom() - vec2(name.size().x / 2.0, name.size().y + 0.05 * rect.height()),
                name,
                TEXT,
            );

            let badge = rect.right_top() + vec2(-11.0, 11.0);
            let (fill, ink) = if left == 0 { (RAISED, DIM) } else { (GOLD, INK) };
            painter.circle(badge, 9.5, fill, Stroke::new(1.5, GLASS));
            painter.text(badge, Align2::CENTER_CENTER, left, theme::strong(12.0), ink);
            if !Touch::of(ui.ctx()).is_in_use {
                let key = Action::Tool(index).key_name(ui.ctx());
                painter.text(rect.min + vec2(6.0, 4.0), Align2::LEFT_TOP, key, theme::plain(10.0), FAINT);
            }
            let cursor = if left == 0 { CursorIcon::Default } else { CursorIcon::Grab };
            let guide = tool.kind.facts().guide;
            let tooltip =
                board.tools.chip(tool).map_or(guide.into(), |chip| format!("{}. {guide}", as_shown(&chip.name)));
            with_tooltip(response.on_hover_cursor(cursor), tooltip);
        }
    }
}
