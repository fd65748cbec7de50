//! The tray of tools beside the board.

use egui::{Align2, CursorIcon, Modifiers, PointerButton, Rect, Response, Role, Sense, Stroke, Ui, Vec2, vec2};

use crate::board::{Board, Tool};
use crate::optics::Kind;
use crate::render::Icon;
use crate::text::capitalised;
use crate::ui::board_view::{DIGITS, hotkey};
use crate::ui::theme::{self, DIM, FAINT, GLASS, GOLD, INK, RAISED, TEXT, WELL};
use crate::ui::widgets::{backing, fitted, panel, region};

const SLOT: Vec2 = vec2(78.0, 78.0);
const GAP: f32 = 6.0;

pub struct Picked {
    pub tool: Tool,
    pub is_dragged: bool,
}

/// The tray in one frame. It is asked first and painted later, so that its counts include the piece in hand.
pub struct Briefcase {
    slots: Vec<(Tool, Response)>,
}

impl Briefcase {
    /// Its place at the left of `room`, in as many columns as it needs; none for a level without tools.
    pub fn arrange(board: &Board, room: Rect) -> Option<Rect> {
        let (count, pitch) = (board.tools.iter().len() as f32, SLOT + Vec2::splat(GAP));
        let columns = (count / ((room.height() - GAP) / pitch.y).floor().max(1.0)).ceil();
        let size = vec2(columns, (count / columns).ceil()) * pitch + Vec2::splat(GAP);
        (count > 0.0).then(|| Align2::LEFT_CENTER.align_size_within_rect(size, room))
    }

    pub fn interact(ui: &Ui, board: &Board, rect: Option<Rect>) -> Self {
        let Some(tray) = rect else { return Self { slots: Vec::new() } };
        panel(ui, tray, "Briefcase");
        let pitch = SLOT + Vec2::splat(GAP);
        let rows = (tray.height() / pitch.y) as usize;
        let slot = |(index, (tool, _)): (usize, (Tool, usize))| {
            let corner = tray.min + Vec2::splat(GAP) + vec2((index / rows) as f32, (index % rows) as f32) * pitch;
            let name = capitalised(&tool.to_string());
            (tool, region(ui, Rect::from_min_size(corner, SLOT), &name, Role::Button, Sense::click_and_drag()))
        };
        Self { slots: board.tools.iter().enumerate().map(slot).collect() }
    }

    pub fn picked(&self, ui: &Ui) -> Option<Picked> {
        self.slots.iter().enumerate().find_map(|(index, (tool, response))| {
            let is_dragged = response.drag_started_by(PointerButton::Primary);
            let by_key = DIGITS
                .get(index)
                .is_some_and(|&key| ui.ctx().dragged_id().is_none() && hotkey(ui, Modifiers::NONE, key));
            if by_key || response.clicked() {
                // The arrows and Enter now belong to the tool in hand.
                ui.memory_mut(egui::Memory::stop_text_input);
            }
            (is_dragged || by_key || response.clicked()).then_some(Picked { tool: *tool, is_dragged })
        })
    }

    pub fn paint(self, ui: &Ui, board: &Board, in_hand: Option<Tool>) {
        let painter = ui.painter();
        for (index, (tool, response)) in self.slots.into_iter().enumerate() {
            let (rect, left) = (response.rect, board.remaining(tool));
            backing(ui, &response, WELL, in_hand == Some(tool));
            let picture = Rect::from_center_size(rect.center() - vec2(0.0, 8.0), Vec2::splat(52.0));
            painter.add(Icon { optic: tool.icon(None), faded: left == 0 }.shape(picture));
            let short_name = if tool.kind == Kind::Filter { tool.color.name() } else { tool.kind.name() };
            let name =
                fitted(painter, short_name, theme::plain(12.0), if left == 0 { DIM } else { TEXT }, rect.width(), 1);
            painter.galley(rect.center_bottom() - vec2(name.size().x / 2.0, 19.0), name, TEXT);

            let badge = rect.right_top() + vec2(-11.0, 11.0);
            let (fill, ink) = if left == 0 { (RAISED, DIM) } else { (GOLD, INK) };
            painter.circle(badge, 9.5, fill, Stroke::new(1.5, GLASS));
            painter.text(badge, Align2::CENTER_CENTER, left, theme::strong(12.0), ink);
            if index < DIGITS.len() {
                painter.text(rect.min + vec2(6.0, 4.0), Align2::LEFT_TOP, index + 1, theme::plain(10.0), FAINT);
            }
            let cursor = if left == 0 { CursorIcon::Default } else { CursorIcon::Grab };
            response.on_hover_cursor(cursor).on_hover_text(tool.kind.facts().guide);
        }
    }
}
