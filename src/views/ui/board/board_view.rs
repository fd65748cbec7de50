//! The board as a widget: pan, zoom, the wheel, and what the pointer does in terms of cells.

use egui::{
    Color32, Event, Key, Modifiers, Painter, PointerButton, Pos2, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui,
    Vec2,
};

use super::camera::{Camera, Placement};
use crate::rules::board::{Cell, Size};
use crate::views::ui::controls::widgets::{announce, region};
use crate::views::ui::input::keys::hotkey;
use crate::views::ui::input::touch::{FINGER, Touch};
use crate::views::ui::input::wheel::{Scroll, Wheel};
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::{BAD, INK};

const ZOOM_A_NOTCH: f32 = 1.15;
/// In points.
const LIFT: f32 = 52.0;
/// How near the edge of the view a carried piece scrolls it, and how fast at most.
const EDGE_POINTS: f32 = 36.0;
const EDGE_POINTS_A_SECOND: f32 = 700.0;

#[derive(Default)]
pub struct BoardView {
    pub camera: Camera,
    pressed_at: Option<Pos2>,
    wheel: Wheel,
    may_scroll: bool,
    /// When a swipe on a trackpad last panned the view, while that swipe lasts.
    swiped_at: Option<f64>,
}

/// The pointer and the board in one frame.
pub struct BoardInput {
    pub response: Response,
    pub placement: Placement,
    /// The part of the screen that no panel covers.
    pub room: Rect,
    pub pointer: Option<Pos2>,
    /// The cell under the pointer, unless a panel is in between.
    pub hovered: Option<Cell>,
    /// Where the latest press was, which a click or a drag is about even if the pointer has wobbled since.
    pub pressed: Option<Cell>,
    pub pressed_at: Option<Pos2>,
    scroll: Scroll,
}

impl BoardView {
    /// Claims the whole of `ui` for a board that fits in `room`. Panels that are added later lie over it.
    pub fn interact(&mut self, ui: &Ui, size: Size, room: Rect) -> BoardInput {
        let response = region(ui, ui.max_rect(), "Board", Role::Canvas, Sense::CLICK | Sense::DRAG);
        let (pointer, origin, pinch) =
            ui.input(|input| (input.pointer.latest_pos(), input.pointer.press_origin(), pinch(input)));
        let tapped_at = ui.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.any_pressed()));
        self.pressed_at = origin.or(tapped_at).or(self.pressed_at);
        let over_board = pointer.filter(|&point| {
            response.rect.contains(point)
                && (response.hovered() || ui.ctx().dragged_id().is_some() || ui.ctx().drag_stopped_id().is_some())
        });

        if response.dragged_by(PointerButton::Middle) {
            self.camera.pan(size, room, response.drag_delta());
        }
        let fingers = ui
            .input(|input| input.multi_touch())
            // Two fingers on one point give no ratio.
            .filter(|fingers| over_board.is_some() && fingers.zoom_delta.is_normal());
        if let Some(fingers) = fingers {
            self.camera.pan(size, room, fingers.translation_delta);
            self.camera.zoom(size, room, fingers.center_pos, fingers.zoom_delta);
        }
        if let Some(anchor) = over_board.filter(|_| pinch != 1.0) {
            self.camera.zoom(size, room, anchor, pinch);
        }
        for (key, factor) in [(Key::Plus, 1.3), (Key::Equals, 1.3), (Key::Minus, 1.0 / 1.3)] {
            if hotkey(ui, Modifiers::NONE, key) {
                self.camera.zoom(size, room, room.center(), factor);
            }
        }
        let mut scroll = over_board.map(|_| ui.input(|input| Scroll::of(input, false))).unwrap_or_default();
        // A swipe that has begun to pan goes on panning, whatever pieces it brings under the pointer.
        let now = ui.input(|input| input.time);
        self.swiped_at.take_if(|&mut last| ui.input(|input| Scroll::has_stroke_ended(input, last)));
        if self.swiped_at.is_some() && scroll.travel != Vec2::ZERO {
            self.camera.pan(size, room, std::mem::take(&mut scroll).travel);
            self.swiped_at = Some(now);
        }
        let placement = self.camera.placement(size, room);
        announce(ui, placement.rect, &format!("Table of {size} cells"));
        BoardInput {
            placement,
            room,
            pointer,
            pressed_at: self.pressed_at,
            hovered: over_board.filter(|_| fingers.is_none()).and_then(|point| placement.cell_at(point)),
            pressed: self.pressed_at.and_then(|point| placement.cell_at(point)),
            scroll,
            response,
        }
    }

    /// Takes this frame's scrolling as whole steps clockwise, with a number that stays the same through one spin.
    pub fn take_turns(&mut self, ui: &Ui, input: &mut BoardInput) -> (i32, u64) {
        let scroll = std::mem::take(&mut input.scroll);
        ui.input(|input| self.wheel.turns(scroll, input))
    }

    /// Pans no further than it takes to bring a cell into view.
    pub fn reveal(&mut self, input: &BoardInput, at: Cell) {
        let centre = input.placement.centre(at);
        let inside = input.room.shrink2(Vec2::splat(input.placement.cell() / 2.0).min(input.room.size() / 2.0));
        self.camera.pan(input.placement.size, input.room, centre.max(inside.min).min(inside.max) - centre);
    }

    /// For a frame in which a piece may be carried. A finger carries it above itself, where it can be seen.
    pub fn carry(&mut self, ui: &Ui, input: &mut BoardInput, is_carrying: bool) {
        if is_carrying && Touch::of(ui.ctx()).is_in_use {
            // The piece stays in the top row until the finger itself has left the table.
            let top = input.placement.rect.top().max(input.room.top());
            input.pointer = input.pointer.map(|finger| {
                let lifted = finger - LIFT * Vec2::Y;
                if finger.y > top - FINGER / 2.0 { Pos2::new(lifted.x, lifted.y.max(top + 1.0)) } else { lifted }
            });
            let in_view = input.pointer.filter(|&point| input.response.rect.contains(point));
            input.hovered = in_view.and_then(|point| input.placement.cell_at(point));
        }
        self.scroll_at_edges(ui, input, is_carrying);
    }

    /// Brings in more of the board while something is carried to the edge of the view. A drag that comes from outside
    /// must first get clear of the edges.
    pub fn scroll_at_edges(&mut self, ui: &Ui, input: &mut BoardInput, is_carrying: bool) {
        let (calm, board) = (input.room.shrink(EDGE_POINTS), input.placement.rect);
        let Some(pointer) = input.pointer.filter(|_| is_carrying) else {
            self.may_scroll = false;
            return;
        };
        self.may_scroll |= calm.contains(pointer) || input.pressed_at.is_some_and(|at| input.room.contains(at));
        let urge = ((pointer.max(calm.min).min(calm.max) - pointer) / EDGE_POINTS).clamp(-Vec2::ONE, Vec2::ONE);
        let hidden = [(input.room.max - board.max).min(Vec2::ZERO), (input.room.min - board.min).max(Vec2::ZERO)];
        let step =
            (urge * EDGE_POINTS_A_SECOND * ui.input(|input| input.stable_dt.min(0.1))).clamp(hidden[0], hidden[1]);
        if self.may_scroll && step != Vec2::ZERO {
            self.camera.pan(input.placement.size, input.room, step);
            input.placement = self.camera.placement(input.placement.size, input.room);
            // While the view moves, the piece waits at its edge.
            input.hovered = input.placement.cell_at(pointer.max(input.room.min).min(input.room.max - Vec2::ONE));
        }
    }

    /// Spends on the camera what no piece has used: a wheel zooms, a trackpad pans, and so does a drag if `may_pan`.
    pub fn finish(&mut self, input: &mut BoardInput, may_pan: bool) {
        let (size, room) = (input.placement.size, input.room);
        if input.scroll.is_a_swipe {
            self.camera.pan(size, room, input.scroll.travel);
            self.swiped_at = Some(input.response.ctx.input(|input| input.time));
        } else if let Some(anchor) = input.pointer
            && input.scroll.notches() != 0.0
        {
            self.camera.zoom(size, room, anchor, ZOOM_A_NOTCH.powf(input.scroll.notches()));
        }
        if may_pan && input.response.dragged_by(PointerButton::Primary) {
            self.camera.pan(size, room, input.response.drag_delta());
        }
        input.placement = self.camera.placement(size, room);
    }
}

fn pinch(input: &egui::InputState) -> f32 {
    let gestures = input.events.iter().map(|event| if let Event::Zoom(factor) = event { *factor } else { 1.0 });
    gestures.product::<f32>() * ZOOM_A_NOTCH.powf(Scroll::of(input, true).notches())
}

pub fn mark_cell(painter: &Painter, placement: &Placement, at: Cell, color: Color32) {
    painter.rect_stroke(placement.square(at), placement.cell() * 0.12, Stroke::new(1.5, color), StrokeKind::Inside);
}

pub fn mark_refused(painter: &Painter, placement: &Placement, at: Cell) {
    mark_cell(painter, placement, at, BAD);
    let corner = placement.square(at).left_top();
    painter.circle_filled(corner, 10.0, BAD);
    Sign::Cross.paint(painter, corner, 7.0, INK);
}
