//! The canvas in one frame: it takes the pointer, has the previewed board traced, and paints on it.

use std::sync::Arc;

use egui::{Id, Painter, Ui};

use super::cursor::BuildCursor;
use super::gestures::Gestures;
use super::marks::{self, StoredLight};
use super::status_line::{StatusLine, about_a_loose_beam};
use super::verdict_marks::{Judged, mark_wrong_outputs};
use crate::games::edit::{Command, EditRefusal, Editing, Preview, PreviewCache, WorkshopCommand};
use crate::rules::board::{Board, Cell, Size};
use crate::rules::optics::Dir;
use crate::rules::trace::{CaseOutcome, Reading, TableVerdict};
use crate::views::render::Scene;
use crate::views::ui::board::board_view::{BoardInput, BoardView, Passage};
use crate::views::ui::board::cell_marks::mark_refused;
use crate::views::ui::board::lettering::{Lettering, TILE_HEIGHT};
use crate::views::ui::board::machine_marks::{mark_beam, mark_loop};
use crate::views::ui::board::traced_board::TracedBoard;
use crate::views::ui::board::{pin_tags, status};
use crate::views::ui::style::theme::MARGIN;

pub struct Canvas {
    view: BoardView,
    gestures: Gestures,
    cursor: BuildCursor,
    traced: TracedBoard,
    lettering: Lettering,
    stored_light: StoredLight,
    status_line: StatusLine,
    previews: PreviewCache,
    /// How the board in the last frame did against the table of steps, if the level has one.
    verdict_of_the_steps: Option<Arc<TableVerdict>>,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            view: BoardView::default(),
            gestures: Gestures::default(),
            cursor: BuildCursor::default(),
            traced: TracedBoard::new(&Board::new(Size::new(1, 1), Vec::new())),
            lettering: Lettering::all_revealed(),
            stored_light: StoredLight::default(),
            status_line: StatusLine::default(),
            previews: PreviewCache::default(),
            verdict_of_the_steps: None,
        }
    }
}

impl Canvas {
    /// Forgets the camera and any gesture, for when another level has been opened.
    pub fn reset(&mut self) {
        self.view = BoardView::default();
        self.gestures = Gestures::default();
    }

    /// A calm camera jumps into a chip, where it would otherwise glide.
    pub fn set_calm(&mut self, is_calm: bool) {
        self.view.is_calm = is_calm;
    }

    pub fn verdict_of_the_steps(&self) -> Option<&TableVerdict> {
        self.verdict_of_the_steps.as_deref()
    }

    pub fn fit(&mut self) {
        self.view.camera.fit();
    }

    pub fn is_dragging(&self) -> bool {
        self.gestures.is_dragging() || self.cursor.is_drawing()
    }

    fn is_drawing_a_beam(&self) -> bool {
        self.gestures.is_drawing_a_beam() || self.cursor.is_drawing()
    }

    /// Takes the keys that build without a pointer. It must come before the editor's shortcuts.
    pub fn read_cursor_keys(&mut self, ui: &Ui, editing: &Editing) {
        self.cursor.read_keys(ui, editing);
    }

    /// Ends the drag under way without making its edit.
    pub fn call_off(&mut self) {
        self.gestures.call_off();
        self.cursor.call_off();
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
    pub fn outcome(&self) -> Option<CaseOutcome> {
        self.traced.current().map(Reading::outcome)
    }

    /// Fills `ui` with the word at the top, the board, and the status line at the bottom.
    pub fn show(&mut self, ui: &Ui, reading: Option<&Arc<Reading>>, editing: &mut Editing) -> Scene {
        self.show_judged(ui, reading, editing, None)
    }

    /// The same, with what the judge of a build level has to show.
    pub fn show_judged(
        &mut self,
        ui: &Ui,
        reading: Option<&Arc<Reading>>,
        editing: &mut Editing,
        judged: Option<Judged>,
    ) -> Scene {
        let window = ui.max_rect().shrink(MARGIN / 2.0);
        let has_no_word =
            editing.is_in_the_workshop() && editing.shown().board.fixed.iter().all(|piece| piece.letter.is_none());
        let word_height = if has_no_word {
            0.0
        } else if window.height() < 420.0 {
            30.0
        } else {
            TILE_HEIGHT
        };
        let (word_room, rest) = window.split_top_bottom_at_y(window.top() + word_height);
        let (room, status_room) = rest.split_top_bottom_at_y(rest.bottom() - status::height(ui.ctx()));

        self.view.follow_path(editing.path());
        let mut input = self.view.interact(ui, editing.shown().board.size, room.shrink(MARGIN / 2.0));
        self.cursor.steer(&mut self.view, &mut input, editing);
        let pending = self.gestures.update(ui, &mut self.view, &mut input, editing);
        let pending = self.cursor.act(pending, editing);
        if judged.is_some() {
            self.cursor.speak(ui, &input, editing);
        }
        // Pointing asks about a piece or a beam only while a click would place nothing.
        let is_asking = editing.brush().kind.is_none() && !self.is_dragging() && pending.is_none();
        let is_over_a_gap = input.hovered.is_some_and(|at| self.traced.layout().index_at(at).is_none());
        let point = if is_asking && is_over_a_gap { input.pointer } else { None };
        editing.apply(Command::Workshop(WorkshopCommand::PointAt(point.map(|it| input.placement.to_board(it).into()))));

        let preview = editing.preview(pending, &mut self.previews);
        match &preview.picture {
            Some(picture) => self.traced.set_picture(&preview.board, picture.clone()),
            None => self.traced.set_to_round(&preview.board, editing.stepping().round()),
        }
        if let Some(reading) = reading {
            self.traced.receive(reading);
        }

        // The picture of one step passes no verdict, and a machine in the Workshop has nothing to win.
        let is_won = match preview.picture {
            Some(_) if judged.is_some() => judged.as_ref().is_some_and(|judged| judged.is_won),
            Some(_) => preview.verdict.as_ref().is_some_and(|verdict| verdict.is_met()),
            None => preview.board.steps.is_empty() && self.traced.latest().is_some_and(|reading| reading.verdict.won),
        };
        let celebration = ui.ctx().animate_bool_with_time(Id::unique("editor celebration"), is_won, 0.5);
        self.lettering.update(&preview.board, self.traced.latest(), is_won, 1.0);
        self.lettering.paint_on_board(ui.painter(), &input.placement);
        self.paint_marks(ui.painter(), &input, editing, &preview);
        if let Some(judged) = judged.as_ref().filter(|_| editing.path().is_empty() && !self.is_dragging()) {
            mark_wrong_outputs(ui.painter(), &input.placement, &preview.board, &judged.wrong);
        }
        self.lettering.paint_word(ui.painter(), word_room, celebration);

        let pointer = if is_asking { Some(&input) } else { None };
        let (refusal, verdict) = (preview.refusal.as_ref(), judged.and_then(|judged| judged.message));
        let message = self.status_line.message(ui.ctx(), editing, &self.traced, refusal, pointer, verdict);
        let lacks_an_end = self.is_drawing_a_beam() && !preview.is_pending && refusal.is_none();
        status::show(ui, status_room, Some(if lacks_an_end { about_a_loose_beam() } else { message }));

        let scene = self.traced.scene(&preview.level, editing.case(), &input.placement);
        // The path changes last, so that all of this frame is of one board.
        if !self.is_dragging() {
            match self.view.passage(&input, &preview.board) {
                Some(Passage::Into(chip)) => editing.apply(Command::Workshop(WorkshopCommand::Enter(chip))),
                Some(Passage::Out) => {
                    editing.apply(Command::Workshop(WorkshopCommand::LeaveTo(editing.path().len().saturating_sub(1))))
                }
                None => {}
            }
        }
        self.verdict_of_the_steps = preview.verdict;
        Scene { ghosts: preview.ghosts, celebration: 0.6 * celebration, ..scene }
    }

    fn paint_marks(&mut self, painter: &Painter, input: &BoardInput, editing: &Editing, preview: &Preview) {
        let placement = &input.placement;
        marks::paint_kept_free(painter, placement, editing.repair().kept_cells());
        if let Some(beam) = editing.pointed_beam() {
            mark_beam(painter, placement, &beam.ray, &beam.sources);
        }
        marks::paint(painter, placement, &preview.board, &preview.selected, &preview.ghosts);
        // What the proof says of the walls holds only for the level as it is.
        if !preview.is_pending {
            marks::paint_idle(painter, placement, editing.proof().report().idle.iter());
        }
        if editing.ghosts().is_some() {
            self.stored_light.paint(painter, placement, &preview.level, editing.case());
            marks::paint_hidden(painter, placement, preview.level.solution.iter().flatten(), &preview.ghosts);
        }
        if let Some(trouble) = editing.run().and_then(|run| run.trouble())
            && !preview.is_pending
        {
            mark_loop(painter, placement, &trouble.cells_on(editing.path()));
        }
        if editing.is_in_the_workshop() {
            pin_tags::paint(painter, placement, &preview.board, input.pointer, self.is_drawing_a_beam());
        }
        self.gestures.paint(painter, input, editing, &preview.level);
        self.cursor.paint(painter, input, preview.is_pending);
        if let Some(EditRefusal::At(_, at)) = preview.refusal
            && let Some(at) = at.or(input.hovered)
        {
            mark_refused(painter, placement, at);
        }
    }
}
