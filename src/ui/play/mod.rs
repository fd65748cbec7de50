//! The screen on which a level is played.

mod briefcase;
mod hand;
mod header;
mod help;
mod truth_table;

use std::sync::Arc;

use egui::{Key, Modifiers, Rect, Role, Sense, Ui};

use super::board_view::{BoardView, hotkey, presses};
use super::camera::Camera;
use super::lettering::Lettering;
use super::signs::Sign;
use super::stage::Stage;
use super::status::{self, Message};
use super::theme::MARGIN;
use super::widgets::region;
use crate::board::Move;
use crate::game::Play;
use crate::level::Level;
use crate::render::Scene;
use crate::trace::Reading;
use briefcase::Briefcase;
use hand::Hand;
pub use header::Itinerary;
use header::{Command, Controls};
use truth_table::TruthTable;
pub use truth_table::{case_names, fate};

const GLORY_SECONDS: f32 = 1.1;

pub struct PlayScreen {
    pub play: Play,
    view: BoardView,
    hand: Hand,
    stage: Stage,
    lettering: Lettering,
    table: Option<TruthTable>,
    won: bool,
    ever_won: bool,
    glory: f32,
    shows_help: bool,
    /// Something that went wrong outside the level, and the time until which it shows.
    pub complaint: Option<(String, f64)>,
}

impl PlayScreen {
    pub fn new(level: Arc<Level>) -> Self {
        Self {
            stage: Stage::new(&level.board),
            table: TruthTable::new(&level.board),
            play: Play::new(level),
            view: BoardView::default(),
            hand: Hand::default(),
            lettering: Lettering::default(),
            won: false,
            ever_won: false,
            glory: 0.0,
            shows_help: false,
            complaint: None,
        }
    }

    pub fn is_won(&self) -> bool {
        self.won
    }

    pub fn was_ever_won(&self) -> bool {
        self.ever_won
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        reading: Option<&Arc<Reading>>,
        itinerary: &mut Itinerary,
        patterns: &mut bool,
    ) -> Scene {
        let window = ui.max_rect().shrink(MARGIN);
        let (top, rest) = window.split_top_bottom_at_y(window.top() + header::HEIGHT);
        let (middle, bottom) = rest.split_top_bottom_at_y(rest.bottom() - status::HEIGHT);
        let middle = middle.shrink2(egui::vec2(0.0, MARGIN * 0.6));
        let tray = Briefcase::arrange(self.play.board(), middle);
        let table_rect = self.table.as_ref().map(|table| table.arrange(middle));
        let room = board_room(middle, tray, table_rect, self.play.board().size);

        for command in keyboard_commands(ui) {
            self.obey(command, patterns);
        }
        // The board's marks go under the panels, though they are painted after the panels have had their say.
        let marks = ui.painter().clone();
        let mut input = self.view.interact(ui, self.play.board().size, room);
        let mut panels = ui.new_child(
            egui::UiBuilder::new().layer_id(egui::LayerId::new(egui::Order::Middle, ui.make_persistent_id("panels"))),
        );
        let briefcase = Briefcase::interact(&panels, self.play.board(), tray);
        let picked = briefcase.picked(ui);
        let shown = self.hand.update(ui, &mut self.view, &mut input, picked, tray, &mut self.play);
        self.view.finish(&mut input, self.hand.is_empty());

        self.stage.set(&shown);
        reading.into_iter().for_each(|reading| self.stage.receive(reading));
        self.animate(ui);
        self.lettering.paint_on_board(&marks, &input.placement);
        self.hand.paint(&marks, &input, &shown);
        briefcase.paint(&panels, &shown, self.hand.tool());

        let controls = Controls {
            can_undo: self.play.history.can_undo(),
            can_redo: self.play.history.can_redo(),
            can_reset: !self.play.board().placed.is_empty(),
            can_fit: self.view.camera != Camera::default(),
            patterns: *patterns,
            help: self.shows_help,
        };
        let (word_room, command) = header::show(&panels, top, &self.play.level, itinerary, &controls);
        let word = self.lettering.paint_word(panels.painter(), word_room, self.glory);
        region(&panels, word, &format!("Word: {}", self.lettering.spelled()), Role::Label, Sense::hover());
        if let Some((table, rect)) = self.table.as_ref().zip(table_rect) {
            table.show(&mut panels, rect, self.stage.latest(), &mut self.play.case);
        }
        let pointed = input.hovered.filter(|_| self.hand.is_empty());
        self.complaint.take_if(|(_, until)| *until < ui.input(|input| input.time));
        let complaint = self.complaint.clone().map(|(text, _)| Message { sign: Some(Sign::Cross), text });
        let message =
            complaint.or_else(|| status::in_play(&self.play, &self.stage, self.won, self.hand.refusal(), pointed));
        status::show(&panels, bottom, message, self.won.then_some(itinerary));
        if self.shows_help {
            help::show(ui.ctx(), top);
        }
        self.hand.paint_carried(ui, &input);
        command.into_iter().for_each(|command| self.obey(command, patterns));

        Scene {
            lifted: self.hand.lifted(),
            glory: self.glory,
            ..self.stage.scene(&self.play.level, self.play.case, &input.placement)
        }
    }

    fn obey(&mut self, command: Command, patterns: &mut bool) {
        let cases = self.play.board().cases.len();
        match command {
            Command::Undo | Command::Cancel if self.hand.is_dragging() => self.hand.cancel(),
            Command::Undo => self.play.history.undo(),
            Command::Cancel => (self.shows_help, self.hand) = (false, Hand::default()),
            Command::Redo | Command::Reset if self.hand.is_dragging() => {}
            Command::Redo => self.play.history.redo(),
            Command::Reset => drop(self.play.make(Move::Reset, None)),
            Command::Fit => self.view.camera = Camera::default(),
            Command::Patterns => *patterns ^= true,
            Command::Help => self.shows_help ^= true,
            Command::NextCase => self.play.case = (self.play.case + 1) % cases,
            Command::PreviousCase => self.play.case = (self.play.case + cases - 1) % cases,
        }
    }

    fn animate(&mut self, ui: &Ui) {
        // A win waits until the piece is let go, and stands until the tracer says otherwise.
        if let Some(reading) = self.stage.current() {
            self.won = reading.verdict.won && (self.won || !self.hand.is_dragging());
            self.ever_won |= self.won;
        }
        let elapsed = ui.input(|input| input.stable_dt.min(0.1));
        self.glory = (self.glory + elapsed / GLORY_SECONDS * if self.won { 1.0 } else { -4.0 }).clamp(0.0, 1.0);
        self.lettering.update(self.stage.board(), self.stage.latest(), self.won, elapsed);
    }
}

fn keyboard_commands(ui: &Ui) -> Vec<Command> {
    let (plain, ctrl) = (Modifiers::NONE, Modifiers::COMMAND);
    let bindings = [
        (ctrl | Modifiers::SHIFT, Key::Z, Command::Redo),
        (ctrl, Key::Y, Command::Redo),
        (ctrl, Key::Z, Command::Undo),
        (ctrl, Key::R, Command::Reset),
        (plain, Key::F, Command::Fit),
        (plain, Key::P, Command::Patterns),
        (plain, Key::F1, Command::Help),
        (plain, Key::PageDown, Command::NextCase),
        (plain, Key::PageUp, Command::PreviousCase),
    ];
    let pressed = bindings
        .into_iter()
        .flat_map(|(modifiers, key, command)| std::iter::repeat_n(command, presses(ui, modifiers, key)));
    pressed.chain(hotkey(ui, plain, Key::Escape).then_some(Command::Cancel)).collect()
}

/// What is left for the board between the side panels. It stays in the middle of the window if that costs no size.
fn board_room(middle: Rect, left: Option<Rect>, right: Option<Rect>, size: crate::board::Size) -> Rect {
    let left_inset = left.map_or(0.0, |panel| panel.width() + MARGIN);
    let right_inset = right.map_or(0.0, |panel| panel.width() + MARGIN);
    let between = middle.with_min_x(middle.left() + left_inset).with_max_x(middle.right() - right_inset);
    let table_width = Camera::default().placement(size, between).cell() * (f32::from(size.width) + 1.0);
    let slack = (between.width() - table_width).max(0.0);
    let lopsided = (left_inset - right_inset).clamp(-slack, slack);
    between.with_min_x(between.left() + (-lopsided).max(0.0)).with_max_x(between.right() - lopsided.max(0.0))
}
