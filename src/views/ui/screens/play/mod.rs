//! The screen on which a level is played.

mod advice;
mod aim;
mod briefcase;
mod coach;
mod commands;
mod cursor;
mod guidance;
mod hand;
pub mod header;
pub mod help;
mod places;
mod reward;
mod table_layout;
mod trail;
mod truth_table;

use std::sync::Arc;

use egui::{Key, Role, Sense, Ui};

use crate::games::play::{
    Achievements, Hints, Play, PlayEvent, PlayFeedback, Race, Reward, narrate, reads_the_same_turned,
};
use crate::platform::Platform;
use crate::rules::board::{Board, Cell, Size};
use crate::rules::level::Level;
use crate::rules::trace::Reading;
use crate::views::render::Scene;
use crate::views::ui::board::board_view::BoardView;
use crate::views::ui::board::camera::Camera;
use crate::views::ui::board::lettering::Lettering;
use crate::views::ui::board::names;
use crate::views::ui::board::traced_board::TracedBoard;
use crate::views::ui::controls::widgets::{region, speak};
use crate::views::ui::input::keys::free_hotkey;
use crate::views::ui::input::posture::Posture;
use crate::views::ui::style::motion::await_change;
use aim::AimMarks;
use briefcase::Briefcase;
use coach::ReadingTime;
use commands::{keyboard_commands, take_the_arrows};
use hand::Hand;
use header::Command;
use places::{Parts, Places};
use truth_table::TruthTable;
pub use truth_table::{brightness, case_names, fate};

const GLORY_SECONDS: f32 = 1.1;
const WORTH_TURNING: f32 = 1.15;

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
    pub may_turn_the_board: bool,
    /// Whether the last button leads back to the editor, and not to a menu.
    pub is_a_trial: bool,
}

pub struct PlayScreen {
    /// As it is on show, which may be turned.
    pub play: Play,
    /// The level's own board, if that on show is turned a quarter clockwise from it.
    unturned: Option<Board>,
    /// Whether the level's words hold on a turned board, and how many hints had been read when that was worked out.
    words_allow_turning: Option<(bool, usize)>,
    view: BoardView,
    hand: Hand,
    aim: AimMarks,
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
    /// What a screen reader was last told of the keyboard's cell.
    narration: String,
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
            words_allow_turning: None,
            play,
            unturned: None,
            view: BoardView::default(),
            hand: Hand::default(),
            aim: AimMarks::default(),
            hints: Hints::new(platform, hints_taken),
            lettering: Lettering::default(),
            won: false,
            glory: 0.0,
            seconds_spent: 0.0,
            shows_help: false,
            wants_a_hint: false,
            reading_time: ReadingTime::default(),
            narration: String::new(),
            pointed: (None, true),
        }
    }

    /// Lays the screen out, and turns a wide board on its end where that makes its cells much larger.
    fn arrange(&mut self, ui: &Ui, around: &PlayContext) -> Places {
        let (board, has_buttons) = (self.unturned.as_ref().unwrap_or(self.play.board()), around.caption.is_some());
        let (size, tools) = (board.size, if has_buttons { board.tools.iter().len() } else { 0 });
        let table = self.table.as_ref().map(|table| table.measures(ui.ctx()));
        let places = Places::new(ui.ctx(), ui.max_rect(), Parts { size, tools, table: table.as_ref(), has_buttons });
        let [flat, on_end] = [size, Size::new(size.height, size.width)]
            .map(|size| Camera::default().placement(size, places.board).cell());
        let is_upright = around.may_turn_the_board && Posture::of(ui.ctx()) == Posture::Upright;
        let turns =
            is_upright && size.width > size.height && on_end > WORTH_TURNING * flat && self.words_allow_turning();
        if turns != self.unturned.is_some() {
            self.unturned = turns.then(|| self.play.level.board.clone());
            let selected = self.play.board().placed.iter().position(|piece| Some(piece.at) == self.hand.selected);
            self.play.turn(if turns { 1 } else { 3 });
            self.hints.forget_the_advice();
            (self.view, self.hand, self.feedback) =
                (BoardView::default(), Hand::default(), PlayFeedback::new(&self.play));
            self.traced = TracedBoard::new(self.play.board());
            self.hand.selected = selected.map(|index| self.play.board().placed[index].at);
        }
        places
    }

    fn words_allow_turning(&mut self) -> bool {
        let read = self.hints.read;
        self.words_allow_turning.take_if(|(_, read_then)| *read_then != read);
        self.words_allow_turning.get_or_insert_with(|| (reads_the_same_turned(&self.play.level, read), read)).0
    }

    pub fn is_won(&self) -> bool {
        self.won
    }

    pub fn hints_taken(&self) -> usize {
        self.hints.taken
    }

    #[cfg(test)]
    pub fn ghosts(&self) -> &[crate::rules::board::Piece] {
        self.hints.ghosts()
    }

    #[cfg(test)]
    pub fn marked_cells(&self) -> Vec<[u16; 2]> {
        self.aim.cells.keys().map(|at| at.xy()).collect()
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
        let places = self.arrange(ui, around);
        let (tray, room) = (places.tray.map(|tray| tray.rect), places.board);

        take_the_arrows(ui);
        let mut events: Vec<_> =
            keyboard_commands(ui).into_iter().filter_map(|command| self.perform(command)).collect();
        let may_go_on = self.won && around.reward.is_some() && self.hand.is_empty();
        events.extend((may_go_on && free_hotkey(ui, Key::Enter)).then_some(PlayEvent::Onward));
        // The board's marks go under the panels, though they are painted after the panels have had their say.
        let marks = ui.painter().clone();
        let mut input = self.view.interact(ui, self.play.board().size, room);
        let panels = ui.new_child(
            egui::UiBuilder::new().layer_id(egui::LayerId::new(egui::Order::Middle, ui.make_persistent_id("panels"))),
        );
        let shows_reward = self.won && around.caption.is_some() && self.hand.refusal().is_none();
        let in_sight = places.tray.filter(|tray| !shows_reward || !tray.rect.intersects(places.reward));
        let briefcase = Briefcase::interact(&panels, self.play.board(), in_sight);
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
        let is_turning = self.hand.selected.and_then(|at| shown.placed_at(at)).is_some_and(|it| it.kind.has_angle());
        self.aim.follow((!self.hand.is_empty() || (is_turning && !self.won)).then_some(&shown), self.play.case);
        self.aim.paint(&marks, &input.placement);
        self.lettering.paint_on_board(&marks, &input.placement);
        self.hand.paint(&marks, &input, &shown);
        let at = self.hand.cursor();
        // The last words stand until the new board's light is known.
        speak(ui, "cursor", at.map_or(room, |at| input.placement.square(at)), || {
            if let Some(reading) = self.traced.current() {
                self.narration = at.map(|at| narrate(&shown, reading, at)).unwrap_or_default();
            }
            self.narration.clone()
        });
        briefcase.paint(&panels, &shown, self.hand.tool());

        let command = around.caption.and_then(|caption| {
            header::title(&panels, places.title, &self.play.level, caption, around.race);
            header::buttons(&panels, places.buttons, around.is_a_trial, |command| self.is_enabled(command))
        });
        let word = self.lettering.paint_word(panels.painter(), places.word, self.glory);
        region(&panels, word, &format!("Word: {}", self.lettering.spelled()), Role::Label, Sense::hover());
        if let Some((table, rect)) = self.table.as_mut().zip(places.table) {
            names::paint(&marks, &input.placement, &shown);
            let pointed = table.show(&panels, rect, self.traced.latest(), &mut self.play.case);
            pointed.into_iter().for_each(|column| column.light_up(&marks, &input.placement, &shown));
        }
        if shows_reward {
            events.extend(reward::show(&panels, places.reward, &self.play.level, around.reward, around.race.is_none()));
        } else {
            let pointed = input.hovered.filter(|_| self.hand.is_empty() && self.pointed.1);
            events.extend(self.guide(&panels, around, &places, &input.placement, pointed).map(PlayEvent::Read));
        }
        if self.shows_help {
            help::show(ui.ctx(), places.middle);
        }
        self.hand.paint_carried(ui, &input);
        events.extend(command.and_then(|command| self.perform(command)));
        if self.wants_a_hint {
            events.extend(self.ask_about_the_hint(ui, around));
        }

        let scene = self.traced.scene(&self.play.level, self.play.case, &input.placement);
        (Scene { lifted: self.hand.lifted(), glory: self.glory, ..scene }, events)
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
