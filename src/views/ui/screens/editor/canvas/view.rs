//! The canvas in one frame: it takes the pointer, has the previewed board traced, and paints on it.

use std::borrow::Cow;
use std::sync::Arc;

use egui::{Id, Painter, Ui};

use super::gestures::Gestures;
use super::marks::{self, StoredLight};
use super::status_line::StatusLine;
use crate::games::edit::{EditRefusal, Editing, Preview};
use crate::rules::board::{Board, Cell, Size};
use crate::rules::optics::Dir;
use crate::rules::trace::{Outcome, Reading};
use crate::views::render::Scene;
use crate::views::ui::board::board_view::{BoardInput, BoardView, mark_refused};
use crate::views::ui::board::camera::Camera;
use crate::views::ui::board::lettering::{Lettering, TILE_HEIGHT};
use crate::views::ui::board::status;
use crate::views::ui::board::traced_board::TracedBoard;
use crate::views::ui::style::theme::MARGIN;

pub struct Canvas {
    view: BoardView,
    gestures: Gestures,
    traced: TracedBoard,
    lettering: Lettering,
    stored_light: StoredLight,
    status_line: StatusLine,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            view: BoardView::default(),
            gestures: Gestures::default(),
            traced: TracedBoard::new(&Board::new(Size::new(1, 1), Vec::new())),
            lettering: Lettering::all_revealed(),
            stored_light: StoredLight::default(),
            status_line: StatusLine::default(),
        }
    }
}

impl Canvas {
    /// Forgets the camera and any gesture, for when another level has been opened.
    pub fn reset(&mut self) {
        self.view = BoardView::default();
        self.gestures = Gestures::default();
    }

    pub fn fit(&mut self) {
        self.view.camera = Camera::default();
    }

    pub fn is_dragging(&self) -> bool {
        self.gestures.is_dragging()
    }

    /// Ends the drag under way without making its edit.
    pub fn call_off(&mut self) {
        self.gestures.call_off();
    }

    pub fn hovered(&self) -> Option<Cell> {
        self.gestures.hovered()
    }

    /// The angle of the brush's ghost, if one that turns is on show.
    pub fn ghost_angle(&self, editing: &Editing) -> Option<Dir> {
        self.gestures.ghost_angle(editing)
    }

    /// The newest reading, which may be a frame or two behind the board.
    pub fn latest_reading(&self) -> Option<&Reading> {
        self.traced.latest()
    }

    /// How the trace of exactly the board on show ended, once that is known.
    pub fn outcome(&self) -> Option<Outcome> {
        self.traced.current().map(Reading::outcome)
    }

    /// Fills `ui` with the word at the top, the board, and the status line at the bottom.
    pub fn show(&mut self, ui: &Ui, reading: Option<&Arc<Reading>>, editing: &mut Editing) -> Scene {
        let window = ui.max_rect().shrink(MARGIN / 2.0);
        let word_height = if window.height() < 420.0 { 30.0 } else { TILE_HEIGHT };
        let (word_room, rest) = window.split_top_bottom_at_y(window.top() + word_height);
        let (room, status_room) = rest.split_top_bottom_at_y(rest.bottom() - status::height(ui.ctx()));

        let mut input = self.view.interact(ui, editing.level().board.size, room.shrink(MARGIN / 2.0));
        let pending = self.gestures.update(ui, &mut self.view, &mut input, editing);
        let preview = editing.preview(pending);
        self.traced.set_until(&preview.board, editing.stepping().limits());
        if let Some(reading) = reading {
            self.traced.receive(reading);
        }

        let is_won = self.traced.latest().is_some_and(|reading| reading.verdict.won);
        let glory = ui.ctx().animate_bool_with_time(Id::unique("editor glory"), is_won, 0.5);
        self.lettering.update(&preview.board, self.traced.latest(), is_won, 1.0);
        self.lettering.paint_on_board(ui.painter(), &input.placement);
        self.paint_marks(ui.painter(), &input, editing, &preview);
        self.lettering.paint_word(ui.painter(), word_room, glory);

        // Pointing asks about a piece or a beam only while a click would select.
        let is_asking = editing.brush().kind.is_none() && !self.is_dragging();
        let pointer = if is_asking { Some(&input) } else { None };
        let message = self.status_line.message(ui.ctx(), editing, &self.traced, preview.refusal.as_ref(), pointer);
        status::show(ui, status_room, Some(message));

        let scene = self.traced.scene(&preview.level, editing.case(), &input.placement);
        Scene { ghosts: preview.ghosts, glory: 0.6 * glory, ..scene }
    }

    fn paint_marks(&mut self, painter: &Painter, input: &BoardInput, editing: &Editing, preview: &Preview) {
        let placement = &input.placement;
        marks::paint(painter, placement, &preview.board, &preview.selected, &preview.ghosts);
        // What the proof says of the walls holds only for the level as it is.
        if matches!(preview.level, Cow::Borrowed(_)) {
            marks::paint_idle(painter, placement, editing.proof().report().idle.iter());
        }
        if editing.ghosts().is_some() {
            self.stored_light.paint(painter, placement, &preview.level, editing.case());
            marks::paint_hidden(painter, placement, preview.level.solution.iter().flatten(), &preview.ghosts);
        }
        self.gestures.paint(painter, input, editing, &preview.level);
        if let Some(EditRefusal::At(_, at)) = preview.refusal
            && let Some(at) = at.or(input.hovered)
        {
            mark_refused(painter, placement, at);
        }
    }
}
