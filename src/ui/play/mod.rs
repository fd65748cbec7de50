//! The screen on which a level is played.

mod advice;
mod briefcase;
mod coach;
mod cursor;
mod hand;
pub mod header;
pub mod help;
mod reward;
mod truth_table;

use std::sync::Arc;

use egui::{Key, Modifiers, Rect, Role, Sense, Ui, Vec2};

use super::board_view::{BoardView, are_keys_taken, free_hotkey, hotkey, presses};
use super::bubble::Bubbles;
use super::camera::Camera;
use super::lettering::Lettering;
use super::menu::confirm;
use super::motion::await_change;
use super::names;
use super::signs::Sign;
use super::status::{self, Message};
use super::theme::{BAD, MARGIN};
use super::traced_board::TracedBoard;
use super::widgets::region;
use crate::board::{Board, Cell, Move};
use crate::game::{Achievements, Hints, Lesson, Play, PlayEvent, PlayFeedback, Race, Reward};
use crate::level::Level;
use crate::platform::Platform;
use crate::render::Scene;
use crate::text::capitalised;
use crate::trace::Reading;
use briefcase::Briefcase;
use coach::{PromptAnchors, ReadingTime};
use hand::Hand;
use header::Command;
use truth_table::TruthTable;
pub use truth_table::{brightness, case_names, fate};

const GLORY_SECONDS: f32 = 1.1;

/// What the game around a level adds to it.
#[derive(Default)]
pub struct PlayContext<'a> {
    /// The line under the title. Without one, there is neither title nor buttons, and a win goes unremarked.
    pub caption: Option<&'a str>,
    pub race: Option<Race>,
    pub reward: Option<&'a Reward>,
    /// What the player knows, if they are to be prompted on the rest.
    pub progress: Option<&'a Achievements>,
    pub is_calm: bool,
}

pub struct PlayScreen {
    pub play: Play,
    view: BoardView,
    hand: Hand,
    hints: Hints,
    feedback: PlayFeedback,
    traced: TracedBoard,
    lettering: Lettering,
    table: Option<TruthTable>,
    won: bool,
    glory: f32,
    seconds_spent: f32,
    shows_help: bool,
    wants_a_hint: bool,
    reading_time: ReadingTime,
    /// The cell pointed at, and whether it has been pointed at only since the last hint, which it must not hide.
    pointed: (Option<Cell>, bool),
}

impl PlayScreen {
    /// `board` is the level's, with anything already placed.
    pub fn new(platform: &Platform, level: Arc<Level>, (board, hints_taken): (Board, usize)) -> Self {
        let play = Play::new(level, board);
        Self {
            traced: TracedBoard::new(play.board()),
            table: TruthTable::new(play.board()),
            feedback: PlayFeedback::new(&play),
            play,
            view: BoardView::default(),
            hand: Hand::default(),
            hints: Hints::new(platform, hints_taken),
            lettering: Lettering::default(),
            won: false,
            glory: 0.0,
            seconds_spent: 0.0,
            shows_help: false,
            wants_a_hint: false,
            reading_time: ReadingTime::default(),
            pointed: (None, true),
        }
    }

    pub fn is_won(&self) -> bool {
        self.won
    }

    pub fn hints_taken(&self) -> usize {
        self.hints.taken
    }

    #[cfg(test)]
    pub fn ghosts(&self) -> &[crate::board::Piece] {
        self.hints.ghosts()
    }

    pub fn select(&mut self, at: Option<Cell>) {
        self.hand.selected = at;
    }

    /// As one step that can be undone.
    pub fn put_every_tool_back(&mut self) {
        self.perform(Command::Reset);
    }

    /// Calls off any gesture, as a menu that opens over it must.
    pub fn let_go(&mut self) {
        self.hand.cancel();
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        reading: Option<&Arc<Reading>>,
        around: &PlayContext,
    ) -> (Scene, Vec<PlayEvent>) {
        let window = ui.max_rect().shrink(MARGIN);
        let (top, rest) = window.split_top_bottom_at_y(window.top() + header::HEIGHT);
        let (middle, bottom) = rest.split_top_bottom_at_y(rest.bottom() - status::HEIGHT);
        let middle = middle.shrink2(egui::vec2(0.0, MARGIN * 0.6));
        let tray = Briefcase::arrange(self.play.board(), middle).filter(|_| around.caption.is_some());
        let table_rect = self.table.as_ref().map(|table| table.arrange(middle));
        let room = board_room(middle, tray, table_rect, self.play.board().size);

        take_the_arrows(ui);
        let mut events: Vec<_> =
            keyboard_commands(ui).into_iter().filter_map(|command| self.perform(command)).collect();
        let may_go_on = self.won && around.reward.is_some() && self.hand.is_empty();
        events.extend((may_go_on && free_hotkey(ui, Key::Enter)).then_some(PlayEvent::Onward));
        // The board's marks go under the panels, though they are painted after the panels have had their say.
        let marks = ui.painter().clone();
        let mut input = self.view.interact(ui, self.play.board().size, room);
        let mut panels = ui.new_child(
            egui::UiBuilder::new().layer_id(egui::LayerId::new(egui::Order::Middle, ui.make_persistent_id("panels"))),
        );
        let briefcase = Briefcase::interact(&panels, self.play.board(), tray);
        let picked = briefcase.picked(ui);
        self.hand.advised = self.hints.ghosts().to_vec();
        let shown = self.hand.update(ui, &mut self.view, &mut input, picked, tray, &mut self.play);
        self.view.finish(&mut input, self.hand.is_empty());

        self.pointed = (input.hovered, self.pointed.1 || self.pointed.0 != input.hovered);
        self.traced.set(&shown);
        reading.into_iter().for_each(|reading| self.traced.receive(reading));
        self.animate(ui, around.is_calm);
        self.hints.follow(&self.play, self.won);
        if self.hints.is_searching() {
            await_change(ui.ctx());
        }
        let settled = self.traced.current().filter(|_| self.hand.is_empty());
        events.extend(self.feedback.follow(&self.play, settled, self.hand.is_empty() && self.hand.refusal().is_some()));
        if events.contains(&PlayEvent::Won) {
            self.play.show_the_word();
            self.feedback.expect_case(self.play.case);
        }
        self.lettering.paint_on_board(&marks, &input.placement);
        self.hand.paint(&marks, &input, &shown);
        briefcase.paint(&panels, &shown, self.hand.tool());

        let command = around.caption.and_then(|caption| {
            header::title(&panels, top, &self.play.level, caption, around.race);
            header::buttons(&panels, top, |command| self.is_enabled(command))
        });
        let word = self.lettering.paint_word(panels.painter(), header::word_room(top), self.glory);
        region(&panels, word, &format!("Word: {}", self.lettering.spelled()), Role::Label, Sense::hover());
        if let Some((table, rect)) = self.table.as_ref().zip(table_rect) {
            names::paint(&marks, &input.placement, &shown);
            let pointed = table.show(&mut panels, rect, self.traced.latest(), &mut self.play.case);
            pointed.into_iter().for_each(|column| column.light_up(&marks, &input.placement, &shown));
        }
        if self.won && around.caption.is_some() && self.hand.refusal().is_none() {
            events.extend(reward::show(&panels, bottom, &self.play.level, around.reward).then_some(PlayEvent::Onward));
        } else {
            status::show(
                &panels,
                bottom,
                self.message(input.hovered.filter(|_| self.hand.is_empty() && self.pointed.1)),
            );
            let hint_button = header::button_of(top, Command::Hint);
            let places =
                PromptAnchors { board: &input.placement, briefcase: tray, truth_table: table_rect, hint_button };
            events.extend(self.teach(&panels, around, middle, &places).map(PlayEvent::Read));
        }
        if self.shows_help {
            help::show(ui.ctx(), top);
        }
        self.hand.paint_carried(ui, &input);
        events.extend(command.and_then(|command| self.perform(command)));
        if self.wants_a_hint {
            events.extend(self.ask_about_the_hint(ui, around));
        }

        let scene = self.traced.scene(&self.play.level, self.play.case, &input.placement);
        (Scene { lifted: self.hand.lifted(), glory: self.glory, ..scene }, events)
    }

    /// The one thing that matters most just now.
    fn message(&self, pointed: Option<Cell>) -> Option<Message> {
        let signed = |sign, text| Message { sign: Some(sign), text };
        let plain = |text| Message { sign: None, text };
        (self.hand.refusal().map(|refusal| signed(Sign::Cross, format!("{}.", capitalised(&refusal.to_string())))))
            .or_else(|| self.traced.latest().and_then(status::trouble).map(|trouble| signed(Sign::Warning, trouble)))
            .or_else(|| pointed.and_then(|at| status::about(&self.traced, at)).map(plain))
            .or_else(|| self.hints.words(&self.play).map(|words| signed(Sign::Lamp, words)))
            .or_else(|| self.play.level.story.clone().map(plain))
    }

    /// Returns the prompt that has just been read.
    fn teach(&mut self, ui: &Ui, around: &PlayContext, room: Rect, places: &PromptAnchors) -> Option<Lesson> {
        let (board, is_free) = (self.play.board(), self.hand.is_empty());
        let known = around.progress.filter(|_| is_free).map(|progress| &progress.lessons | &progress.prompts_read);
        let due = known.and_then(|known| Lesson::due(&known, board, self.seconds_spent));
        let dark = self.traced.latest().filter(|_| is_free && !board.placed.is_empty()).and_then(coach::dark_target);
        if due.is_none() && dark.is_none() && self.hints.advice().is_none() {
            return None;
        }
        let mut bubbles = Bubbles::over(room, (self.traced.layout(), self.play.case), places.board);
        [places.briefcase, places.truth_table].into_iter().flatten().for_each(|panel| bubbles.keep_clear(panel));
        if let Some(advice) = self.hints.advice() {
            advice::show(ui, &mut bubbles, advice, places.board, self.traced.board());
            return None;
        }
        if let Some((at, complaint)) = dark {
            bubbles.show(ui, places.board.square(at), Vec2::DOWN, &complaint, BAD);
        }
        let (lesson, _) = due.inspect(|&due| coach::prompt(ui, &mut bubbles, due, places))?;
        self.reading_time.has_passed(ui, lesson).then_some(lesson)
    }

    /// Before a player's very first hint, says what it costs.
    fn ask_about_the_hint(&mut self, ui: &Ui, around: &PlayContext) -> Option<PlayEvent> {
        let is_known = around.progress.is_none_or(|progress| progress.lessons.contains(&Lesson::Hint));
        let cost = "A level's third star is for a win with no hint. You can win it again later for that star.";
        let is_wanted = if is_known { true } else { confirm(ui, "A hint costs a star", cost, "Show the hint")? };
        self.wants_a_hint = false;
        is_wanted.then(|| {
            self.hints.ask(&self.play);
            self.pointed.1 = false;
            PlayEvent::Learned(Lesson::Hint)
        })
    }

    fn is_enabled(&self, command: Command) -> bool {
        match command {
            Command::Undo => self.play.history.can_undo(),
            Command::Redo => self.play.history.can_redo(),
            Command::Reset => !self.play.board().placed.is_empty(),
            Command::Fit => self.view.camera != Camera::default(),
            Command::Hint => !self.won,
            _ => true,
        }
    }

    fn perform(&mut self, command: Command) -> Option<PlayEvent> {
        let cases = self.play.board().cases.len();
        match command {
            Command::Undo | Command::Cancel if !self.hand.is_empty() => self.hand.cancel(),
            Command::Redo | Command::Reset if self.hand.is_dragging() => {}
            _ if !self.is_enabled(command) => {}
            Command::Undo => self.play.history.undo(),
            Command::Redo => self.play.history.redo(),
            Command::Reset => drop(self.play.make(Move::Reset, None)),
            Command::Fit => self.view.camera = Camera::default(),
            Command::Help => self.shows_help ^= true,
            Command::NextCase => self.play.case = (self.play.case + 1) % cases,
            Command::PreviousCase => self.play.case = (self.play.case + cases - 1) % cases,
            Command::Hint => self.wants_a_hint = true,
            Command::Cancel if std::mem::take(&mut self.shows_help) || self.hints.dismiss(&self.play) => {}
            Command::Cancel | Command::Menu => return Some(PlayEvent::Menu),
            Command::Patterns => return Some(PlayEvent::Patterns),
        }
        None
    }

    fn animate(&mut self, ui: &Ui, is_calm: bool) {
        // A win waits until the piece is let go, and stands until the tracer says otherwise.
        if let Some(reading) = self.traced.current() {
            self.won = reading.verdict.won && (self.won || !self.hand.is_dragging());
        }
        let elapsed = ui.input(|input| input.stable_dt.min(0.1));
        self.seconds_spent += ui.input(|input| input.unstable_dt);
        let elapsed = if is_calm { GLORY_SECONDS } else { elapsed };
        self.glory = (self.glory + elapsed / GLORY_SECONDS * if self.won { 1.0 } else { -4.0 }).clamp(0.0, 1.0);
        self.lettering.update(self.traced.board(), self.traced.latest(), self.won, elapsed);
    }
}

/// The arrows always belong to the board, even after Tab has gone to a button.
fn take_the_arrows(ui: &Ui) {
    let arrows = [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown];
    if !are_keys_taken(ui) && ui.input(|input| arrows.into_iter().any(|key| input.key_pressed(key))) {
        ui.memory_mut(|memory| {
            memory.move_focus(egui::FocusDirection::None);
            memory.stop_text_input();
        });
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
        (plain, Key::H, Command::Hint),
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
