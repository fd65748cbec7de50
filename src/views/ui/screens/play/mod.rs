//! The screen on which a level is played.
//!
//! It reads a [`Play`] and gives it commands. All that it keeps is about the hand and the picture: a drag in progress,
//! the camera and the animations. A frame takes the input first, then has the board on show traced, and then paints.

mod advice;
mod aim;
mod briefcase;
mod coach;
mod context;
mod cursor;
mod guidance;
mod hand;
pub mod header;
pub mod help;
mod places;
mod reward;
mod status_line;
mod table_layout;
mod truth_table;
mod turning;

use std::sync::Arc;

use egui::{Painter, Role, Sense, Ui};

use crate::games::play::{Command, Play, Stepping, list_the_pieces, narrate, quick_picture_of_step};
use crate::rules::board::{Board, Cell};
use crate::rules::trace::Reading;
use crate::views::render::{Orientation, Scene};
use crate::views::ui::board::board_view::{BoardInput, BoardView};
use crate::views::ui::board::camera::Placement;
use crate::views::ui::board::lettering::Lettering;
use crate::views::ui::board::names;
use crate::views::ui::board::traced_board::TracedBoard;
use crate::views::ui::controls::widgets::{describe, region, speak};
use crate::views::ui::input::actions::{Action, Scope};
use crate::views::ui::style::motion::await_change;
use aim::AimMarks;
use briefcase::Briefcase;
pub use context::{PlayContext, Request};
pub use cursor::Cursor;
use guidance::{Guidance, Situation};
use hand::Hand;
use header::Control;
use places::{Parts, Places};
use truth_table::TruthTable;
pub use truth_table::{brightness, case_names, fate};
use turning::Turning;

/// How long the glow of a win takes to rise. It falls four times as fast.
const WIN_GLOW_SECONDS: f32 = 1.1;

pub struct PlayScreen {
    view: BoardView,
    turning: Turning,
    hand: Hand,
    aim: AimMarks,
    /// The board on show. During a drag it is the board as the drop would leave it.
    traced: TracedBoard,
    /// In a level with a table of steps, the index of the step that `traced` was last made to show.
    pictured_step: Option<usize>,
    lettering: Lettering,
    table: Option<TruthTable>,
    guidance: Guidance,
    /// Rises from 0 to 1 on a win.
    win_glow: f32,
    shows_help: bool,
    /// What a screen reader was last told of the keyboard's cell.
    narration: String,
}

impl PlayScreen {
    pub fn new(play: &Play) -> Self {
        Self {
            view: BoardView::default(),
            turning: Turning::default(),
            hand: Hand::default(),
            aim: AimMarks::default(),
            traced: TracedBoard::new(play.board()),
            pictured_step: None,
            lettering: Lettering::default(),
            table: TruthTable::new(play.board()),
            guidance: Guidance::default(),
            win_glow: 0.0,
            shows_help: false,
            narration: String::new(),
        }
    }

    #[cfg(test)]
    pub fn marked_cells(&self) -> Vec<[u16; 2]> {
        self.aim.cells.keys().map(|at| at.xy()).collect()
    }

    pub fn select(&mut self, at: Option<Cell>) {
        self.hand.selected = at;
    }

    /// Calls off any gesture, as a menu that opens over it must.
    pub fn let_go(&mut self) {
        self.hand.cancel();
    }

    /// Runs one frame, given the tracer's newest reading.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        play: &mut Play,
        reading: Option<&Arc<Reading>>,
        context: &PlayContext,
    ) -> (Scene, Vec<Request>) {
        let places = self.arrange(ui, play, context);
        let mut requests = self.take_the_keys(ui, play, context);

        // The board's marks go under the panels, though they are painted after the panels have taken their input.
        let marks = ui.painter().clone();
        let mut input = self.view.interact(ui, play.board().size, places.board);
        let panels = ui.new_child(
            egui::UiBuilder::new().layer_id(egui::LayerId::new(egui::Order::Middle, ui.make_persistent_id("panels"))),
        );
        let shows_reward = self.shows_a_win(play)
            && context.caption.is_some()
            && self.hand.refusal().is_none()
            && play.stepping().round().is_none();
        let tray_in_sight = places.tray.filter(|tray| !shows_reward || !tray.rect.intersects(places.reward));
        let briefcase = Briefcase::interact(&panels, play.board(), tray_in_sight);
        let picked = briefcase.picked(ui);
        let shown = self.hand.update(ui, &mut self.view, &mut input, picked, places.tray.map(|tray| tray.rect), play);
        self.view.finish(&mut input, self.hand.is_empty());

        self.trace(ui, play, &shown, reading);
        self.animate(ui, play, context.is_calm);

        self.paint_marks(ui, &marks, &input, play, &shown);
        self.narrate_the_cursor(ui, &input);
        briefcase.paint(&panels, &shown, self.hand.tool());
        let mut control = None;
        if let Some(caption) = context.caption {
            header::title(&panels, places.title, play.level(), caption, context.race);
            control = header::buttons(&panels, places.buttons, context.is_a_trial, |it| self.is_enabled(it, play));
        }
        let word = self.lettering.paint_word(panels.painter(), places.word, self.win_glow);
        region(&panels, word, &format!("Word: {}", self.lettering.spelled()), Role::Label, Sense::hover());
        self.show_the_table(&panels, &marks, &places, &input.placement, play);
        if shows_reward {
            requests.extend(reward::show(&panels, places.reward, play.level(), context.reward, context.race.is_none()));
        } else {
            let situation = Situation {
                context,
                places: &places,
                input: &input,
                hand: &self.hand,
                traced: &self.traced,
                wrong_targets: self.table.as_ref().map_or(&[], |table| table.wrong_targets(play.row())),
            };
            requests.extend(self.guidance.show(&panels, play, &situation));
        }
        if self.shows_help {
            help::show(ui.ctx(), places.middle);
        }
        self.hand.paint_carried(ui, &input);

        let scene = self.traced.scene(play.level(), play.case(), &input.placement);
        requests.extend(control.and_then(|control| self.operate(control, play)));
        (Scene { lifted: self.hand.lifted(), celebration: self.win_glow, ..scene }, requests)
    }

    /// Lays the screen out, and has the camera turn a wide board on its end where that helps.
    fn arrange(&mut self, ui: &Ui, play: &Play, context: &PlayContext) -> Places {
        let has_buttons = context.caption.is_some();
        let table = self.table.as_ref().map(|table| table.measures(ui.ctx()));
        let tools = if has_buttons { play.board().tools.iter().len() } else { 0 };
        let parts = Parts { size: play.board().size, tools, table: table.as_ref(), has_buttons };
        let places = Places::new(ui.ctx(), ui.max_rect(), parts);
        let orientation = if context.may_turn_the_board {
            self.turning.orientation(ui.ctx(), play, places.board)
        } else {
            Orientation::AsDrawn
        };
        if orientation != self.view.camera.orientation() && self.hand.is_dragging() {
            // The cell under the pointer is about to be another.
            self.hand.cancel();
        }
        self.view.camera.turn_to(orientation);
        places
    }

    /// Acts on the keys that are not the hand's or the camera's.
    fn take_the_keys(&mut self, ui: &Ui, play: &mut Play, context: &PlayContext) -> Vec<Request> {
        let controls = Scope::Play.take(ui, Control::of);
        let mut requests: Vec<_> = controls.into_iter().filter_map(|control| self.operate(control, play)).collect();
        let may_go_on = play.is_won() && context.reward.is_some() && self.hand.is_empty();
        if may_go_on && Action::GoOn.pressed(ui) {
            requests.push(Request::Onward);
        }
        requests
    }

    fn is_enabled(&self, control: Control, play: &Play) -> bool {
        match control {
            Control::Undo => play.can_undo(),
            Control::Redo => play.can_redo(),
            Control::Reset => !play.board().placed.is_empty(),
            Control::Fit => !self.view.camera.is_fitted(),
            Control::Hint => !play.is_won(),
            _ => true,
        }
    }

    /// Does what a button or a key asks for.
    fn operate(&mut self, control: Control, play: &mut Play) -> Option<Request> {
        let mut command = None;
        match control {
            Control::Undo | Control::Cancel if !self.hand.is_empty() => self.hand.cancel(),
            Control::Redo | Control::Reset if self.hand.is_dragging() => {}
            _ if !self.is_enabled(control, play) => {}
            Control::Undo => command = Some(Command::Undo),
            Control::Redo => command = Some(Command::Redo),
            Control::Reset => command = Some(Command::Clear),
            Control::Fit => self.view.camera.fit(),
            Control::Help => self.shows_help ^= true,
            Control::StepRow(by) => {
                let row = (play.row() as i32 + by).rem_euclid(play.row_count() as i32);
                command = Some(Command::ShowRow(row as usize));
            }
            Control::StepRound(by) => command = Some(Command::StepRound(by)),
            Control::Cancel if self.shows_help => self.shows_help = false,
            Control::Cancel if play.stepping().round().is_some() => command = Some(Command::StopStepping),
            Control::Cancel if play.hints().is_on_show() => command = Some(Command::PutHintAway),
            Control::Cancel | Control::Menu => return Some(Request::Menu),
            Control::Hint => return Some(Request::Hint),
            Control::Patterns => return Some(Request::Patterns),
        }
        if let Some(command) = command {
            play.apply(command);
        }
        None
    }

    /// Has the `shown` board traced, and hands the play what has come back from the tracer and from its jobs.
    fn trace(&mut self, ui: &Ui, play: &mut Play, shown: &Board, reading: Option<&Arc<Reading>>) {
        play.apply(Command::Poll);
        if play.is_waiting() {
            await_change(ui.ctx());
        }
        if shown.steps.is_empty() {
            self.traced.set_to_round(shown, play.stepping().round());
        } else {
            self.picture_the_step(play, shown);
        }
        if let Some(reading) = reading {
            self.traced.receive(reading);
        }
        if let Some(reading) = self.traced.current() {
            play.apply(Command::Observe { board: shown, reading });
        }
        if let Some(table) = &mut self.table {
            match (play.step_report(), self.traced.latest()) {
                (Some(report), _) => table.follow_steps(report, shown),
                // A trace that stops at a round says nothing of whether a case passes, so the table ignores it.
                (None, Some(reading)) if shown.steps.is_empty() && Stepping::of(&reading.layout).round().is_none() => {
                    table.follow_cases(reading);
                }
                _ => {}
            }
        }
    }

    /// Shows the light of the step on show. While a large machine has none to show, it is traced as an ordinary board.
    fn picture_the_step(&mut self, play: &Play, shown: &Board) {
        let picture = if shown == play.board() {
            play.step_report().map(|report| report.picture.clone())
        } else if shown == self.traced.board() && self.pictured_step == Some(play.row()) {
            return;
        } else {
            quick_picture_of_step(shown, play.row())
        };
        self.pictured_step = Some(play.row());
        match picture {
            Some(picture) => self.traced.set_picture(shown, picture),
            None => self.traced.set(shown),
        }
    }

    /// A won board does not look won while a drag shows how it would lose. With a table of steps, no drag is judged.
    fn shows_a_win(&self, play: &Play) -> bool {
        let would_win = play.board().steps.is_empty() && self.traced.latest().is_some_and(|it| it.verdict.won);
        play.is_won() && (self.traced.board() == play.board() || would_win)
    }

    fn animate(&mut self, ui: &Ui, play: &Play, is_calm: bool) {
        let elapsed = if is_calm { WIN_GLOW_SECONDS } else { ui.input(|input| input.stable_dt.min(0.1)) };
        let shows_a_win = self.shows_a_win(play);
        let rate = if shows_a_win { 1.0 } else { -4.0 };
        self.win_glow = (self.win_glow + rate * elapsed / WIN_GLOW_SECONDS).clamp(0.0, 1.0);
        self.lettering.update(self.traced.board(), self.traced.latest(), shows_a_win, elapsed);
    }

    fn paint_marks(&mut self, ui: &Ui, marks: &Painter, input: &BoardInput, play: &Play, shown: &Board) {
        let selected = self.hand.selected.and_then(|at| shown.placed_at(at));
        let is_aiming =
            !self.hand.is_empty() || (!play.is_won() && selected.is_some_and(|piece| piece.kind.has_angle()));
        if is_aiming {
            self.aim.follow(shown, play.case());
        } else {
            self.aim = AimMarks::default();
        }
        self.aim.paint(marks, &input.placement);
        self.lettering.paint_on_board(marks, &input.placement);
        if let Some(table) = &self.table
            && play.stepping().round().is_none()
        {
            table.mark_wrong_targets(ui, marks, &input.placement, play.row());
        }
        if self.table.is_some() || shown.is_machine() {
            names::paint(marks, &input.placement, shown);
        }
        self.hand.paint(marks, input, shown);
    }

    fn narrate_the_cursor(&mut self, ui: &Ui, input: &BoardInput) {
        let (cursor, placement) = (self.hand.cursor(), &input.placement);
        let shown_at = |at| placement.orientation.shown_cell(placement.size, at);
        let shown_dir = |dir| placement.orientation.shown_dir(dir);
        describe(&input.response, || list_the_pieces(self.traced.board(), shown_at, shown_dir));
        speak(ui, "cursor", cursor.map_or(input.room, |at| placement.square(at)), || {
            // The last words stand until the new board's light is known.
            if let Some(reading) = self.traced.current() {
                let words = |at| narrate(self.traced.board(), reading, at, shown_at(at), shown_dir);
                self.narration = cursor.map(words).unwrap_or_default();
            }
            self.narration.clone()
        });
    }

    /// Shows the truth table, if the level has one, and what goes with it on the board.
    fn show_the_table(&mut self, ui: &Ui, marks: &Painter, places: &Places, placement: &Placement, play: &mut Play) {
        let Some((table, rect)) = self.table.as_mut().zip(places.table) else { return };
        if let Some(row) = table.show(ui, rect, play.row(), marks, placement) {
            play.apply(Command::ShowRow(row));
        }
    }
}
