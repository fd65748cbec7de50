//! The board as a widget. It tells a screen what the pointer does in terms of cells, and gives the camera the rest.
//!
//! A frame has three steps. [`BoardView::interact`] takes the gestures that always move the camera, and returns a
//! [`BoardInput`]. The screen then uses what it wants of that, as when the wheel turns a piece. [`BoardView::finish`]
//! gives the camera whatever is left.

use egui::{Event, PointerButton, Pos2, Rect, Response, Role, Sense, Ui, Vec2};

use super::camera::{Camera, Placement};
use super::carrying::{EdgeScroll, above_the_finger};
pub use super::chip_zoom::Passage;
use super::chip_zoom::{ChipZoom, Zoom, into_chip_at};
use crate::rules::board::{Board, Cell, Size};
use crate::views::ui::controls::widgets::{announce, region};
use crate::views::ui::input::actions::Action;
use crate::views::ui::input::touch::Touch;
use crate::views::ui::input::wheel::{Scroll, Wheel};

/// The factors by which one notch of a wheel and one press of a key zoom.
const ZOOM_A_NOTCH: f32 = 1.15;
const ZOOM_A_PRESS: f32 = 1.3;

#[derive(Default)]
pub struct BoardView {
    pub camera: Camera,
    /// Whether the player has asked for less motion, so that the camera jumps where it would glide.
    pub is_calm: bool,
    chip_zoom: ChipZoom,
    /// The player's zoom in this frame.
    zoomed: Option<Zoom>,
    pressed_at: Option<Pos2>,
    wheel: Wheel,
    edge_scroll: EdgeScroll,
    /// While a swipe on a trackpad pans the view, the time in seconds at which it last did so.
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
    /// This frame's scrolling over the board, until something uses it.
    scroll: Scroll,
}

impl BoardView {
    /// Claims the whole of `ui` for a board that fits in `room`. Panels that are added later lie over it.
    pub fn interact(&mut self, ui: &Ui, size: Size, room: Rect) -> BoardInput {
        let response = region(ui, ui.max_rect(), "Board", Role::Canvas, Sense::CLICK | Sense::DRAG);
        let pointer = ui.input(|input| input.pointer.latest_pos());
        self.zoomed = None;
        self.pressed_at = ui.input(latest_press).or(self.pressed_at);
        // egui counts nothing as hovered during a drag, yet a tool that is dragged out of a panel is over the board.
        let is_dragging = ui.ctx().dragged_id().is_some() || ui.ctx().drag_stopped_id().is_some();
        let over_board = pointer.filter(|&point| response.rect.contains(point) && (response.hovered() || is_dragging));

        if response.dragged_by(PointerButton::Middle) {
            self.camera.pan(size, room, response.drag_delta());
        }
        let mut is_pinching = false;
        let mut scroll = Scroll::default();
        if let Some(anchor) = over_board {
            is_pinching = self.follow_pinches(ui, size, room, anchor);
            scroll = ui.input(|input| Scroll::of(input, false));
        }
        for (action, factor) in [(Action::ZoomIn, ZOOM_A_PRESS), (Action::ZoomOut, 1.0 / ZOOM_A_PRESS)] {
            for _ in 0..action.presses(ui) {
                self.zoom(size, room, room.center(), factor);
            }
        }
        self.continue_swipe(ui, size, room, &mut scroll);
        // A glide overrides all of that. So the rest of the spin or pinch that opened a chip does not open the next.
        let seconds = if self.is_calm { f32::INFINITY } else { ui.input(|input| input.stable_dt.min(0.1)) };
        self.chip_zoom.glide(&mut self.camera, size, room, seconds);
        if self.chip_zoom.is_gliding() {
            scroll = Scroll::default();
            ui.ctx().request_repaint();
        }

        let placement = self.camera.placement(size, room);
        // A screen reader is told of columns and rows as they are seen, so the size is that of the turned board too.
        announce(ui, placement.rect, &format!("Table of {} cells", placement.orientation.shown_size(size)));
        BoardInput {
            placement,
            room,
            pointer,
            pressed_at: self.pressed_at,
            hovered: if is_pinching { None } else { over_board.and_then(|point| placement.cell_at(point)) },
            pressed: self.pressed_at.and_then(|point| placement.cell_at(point)),
            scroll,
            response,
        }
    }

    fn zoom(&mut self, size: Size, room: Rect, anchor: Pos2, factor: f32) {
        self.camera.zoom(size, room, anchor, factor);
        self.zoomed = Some(Zoom { anchor, factor });
    }

    /// Follows two fingers on a screen, and a trackpad's pinch about `anchor`. Says whether two fingers are down.
    fn follow_pinches(&mut self, ui: &Ui, size: Size, room: Rect, anchor: Pos2) -> bool {
        // Two fingers on one point give no ratio to zoom by.
        let fingers = ui.input(|input| input.multi_touch()).filter(|fingers| fingers.zoom_delta.is_normal());
        if let Some(fingers) = fingers {
            self.camera.pan(size, room, fingers.translation_delta);
            self.zoom(size, room, fingers.center_pos, fingers.zoom_delta);
        }
        let factor = ui.input(trackpad_zoom);
        if factor != 1.0 {
            self.zoom(size, room, anchor, factor);
        }
        fingers.is_some()
    }

    /// A swipe that has begun to pan goes on panning, whatever pieces it brings under the pointer.
    fn continue_swipe(&mut self, ui: &Ui, size: Size, room: Rect, scroll: &mut Scroll) {
        let Some(swiped_at) = self.swiped_at else { return };
        if ui.input(|input| Scroll::has_swipe_ended(input, swiped_at)) {
            self.swiped_at = None;
        } else if scroll.travel != Vec2::ZERO {
            self.camera.pan(size, room, std::mem::take(scroll).travel);
            self.swiped_at = Some(ui.input(|input| input.time));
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

    /// Is called in each frame in which a piece may be carried. A finger carries it above itself, where it can be seen.
    pub fn carry(&mut self, ui: &Ui, input: &mut BoardInput, is_carrying: bool) {
        if is_carrying && Touch::of(ui.ctx()).is_in_use {
            let top = input.placement.rect.top().max(input.room.top());
            input.pointer = input.pointer.map(|finger| above_the_finger(finger, top));
            let in_view = input.pointer.filter(|&point| input.response.rect.contains(point));
            input.hovered = in_view.and_then(|point| input.placement.cell_at(point));
        }
        self.scroll_at_edges(ui, input, is_carrying);
    }

    /// Brings in more of the board while something is carried to the edge of the view.
    pub fn scroll_at_edges(&mut self, ui: &Ui, input: &mut BoardInput, is_carrying: bool) {
        let (true, Some(pointer)) = (is_carrying, input.pointer) else {
            self.edge_scroll = EdgeScroll::default();
            return;
        };
        let (size, room) = (input.placement.size, input.room);
        self.edge_scroll.follow(room, pointer, input.pressed_at);
        let seconds = ui.input(|input| input.stable_dt.min(0.1));
        let step = self.edge_scroll.step(room, input.placement.rect, pointer, seconds);
        if step != Vec2::ZERO {
            self.camera.pan(size, room, step);
            input.placement = self.camera.placement(size, room);
            // While the view moves, the piece waits at its edge.
            input.hovered = input.placement.cell_at(pointer.max(room.min).min(room.max - Vec2::ONE));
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
            self.zoom(size, room, anchor, ZOOM_A_NOTCH.powf(input.scroll.notches()));
        }
        if may_pan && input.response.dragged_by(PointerButton::Primary) {
            self.camera.pan(size, room, input.response.drag_delta());
        }
        input.placement = self.camera.placement(size, room);
        self.chip_zoom.note(input.placement);
    }

    /// Says which chip's inside is on show, by the cell of each chip that leads there. It comes before
    /// [`Self::interact`], and the camera then glides in or out if the path has changed.
    pub fn follow_path(&mut self, path: &[Cell]) {
        self.chip_zoom.follow_path(path, &mut self.camera);
    }

    /// Whether the player asks to enter a chip of `board` or to leave this one. It comes after [`Self::finish`].
    pub fn passage(&self, input: &BoardInput, board: &Board) -> Option<Passage> {
        if self.chip_zoom.is_gliding() {
            None
        } else if input.response.double_clicked() {
            into_chip_at(board, input.pressed?)
        } else {
            self.chip_zoom.passage(self.zoomed?, &self.camera, board)
        }
    }
}

/// Where a button that is down was pressed. A tap that begins and ends within one frame counts too.
fn latest_press(input: &egui::InputState) -> Option<Pos2> {
    match input.pointer.press_origin() {
        None if input.pointer.any_pressed() => input.pointer.interact_pos(),
        origin => origin,
    }
}

/// The factor by which a trackpad's pinch zooms in this frame. Some systems report it as scrolling with Ctrl held.
fn trackpad_zoom(input: &egui::InputState) -> f32 {
    let gestures = input.events.iter().map(|event| if let Event::Zoom(factor) = event { *factor } else { 1.0 });
    gestures.product::<f32>() * ZOOM_A_NOTCH.powf(Scroll::of(input, true).notches())
}
