//! The line under the board in play. It says the first of these that there is to say: why a move was refused, which
//! round is on show, the hint, what is wrong with the circuit, what the piece under the pointer is, and the story.

use egui::{Rect, Ui};

use crate::games::play::{Command, Play, Stepping};
use crate::rules::board::Refusal;
use crate::rules::text::capitalised;
use crate::views::ui::board::status::{self, Message, WholeText};
use crate::views::ui::board::traced_board::TracedBoard;
use crate::views::ui::controls::widgets::{panel, plain_button, sign_button};
use crate::views::ui::input::actions::Action;
use crate::views::ui::input::touch::at_least_a_finger;
use crate::views::ui::style::signs::Sign;

const ROUNDS_BUTTON_WIDTH: f32 = 64.0;

pub struct StatusLine<'a> {
    pub band: Rect,
    pub traced: &'a TracedBoard,
    pub refusal: Option<Refusal>,
    /// What there is to say of the piece under the pointer.
    pub description: Option<&'a str>,
    pub has_buttons: bool,
}

impl StatusLine<'_> {
    /// Whether it has nothing to say but the story, so that a prompt may take its place.
    pub fn is_idle(&self, play: &Play) -> bool {
        self.refusal.is_none()
            && play.stepping().round().is_none()
            && !play.hints().is_on_show()
            && self.trouble(play).is_none()
            && self.description.is_none()
    }

    /// Returns what one of its buttons asks for.
    pub fn show(&self, ui: &Ui, play: &Play) -> Option<Command<'static>> {
        let round = self.traced.latest().and_then(|reading| play.stepping().sentence(reading.outcome()));
        if let Some(refusal) = self.refusal {
            let text = format!("{}.", capitalised(&refusal.to_string()));
            status::show(ui, self.band, Some(Message { sign: Some(Sign::Cross), text }));
            None
        } else if let Some(text) = round {
            self.show_the_round(ui, text)
        } else if let Some(text) = play.hints().words() {
            self.show_the_hint(ui, play, text)
        } else if let Some(text) = self.trouble(play) {
            self.show_with_rounds(ui, Message { sign: Some(Sign::Warning), text }, None)
        } else if let Some(text) = self.description {
            status::show(ui, self.band, Some(Message { sign: None, text: text.into() }));
            None
        } else {
            self.show_the_story(ui, play)
        }
    }

    fn trouble(&self, play: &Play) -> Option<String> {
        if !play.board().steps.is_empty() {
            // That a bare board fails is no news, so the story comes first.
            let is_wanted = play.is_row_chosen() || !play.board().placed.is_empty() || play.level().story.is_none();
            let fault = play.step_report()?.fault.as_ref()?;
            return if is_wanted && self.description.is_none() { Some(fault.to_string()) } else { None };
        }
        let reading = self.traced.latest()?;
        // For a frame or two after stepping has ended, the latest reading is still that of a trace cut short.
        if Stepping::of(&reading.layout).round().is_none() { status::trouble(reading) } else { None }
    }

    fn has_rounds(&self) -> bool {
        self.has_buttons
            && self.traced.board().steps.is_empty()
            && self.traced.latest().is_some_and(|reading| reading.outcome().rounds > 1)
    }

    fn show_the_round(&self, ui: &Ui, text: String) -> Option<Command<'static>> {
        let buttons = [
            (Sign::Left, "Previous round", Action::PreviousRound, Command::StepRound(-1)),
            (Sign::Right, "Next round", Action::NextRound, Command::StepRound(1)),
            (Sign::Cross, "Stop stepping", Action::Cancel, Command::StopStepping),
        ];
        let side = at_least_a_finger(ui.ctx(), 32.0);
        // The line is as wide as its words, which change from round to round. The buttons stand apart from it, so that
        // they stay under the pointer.
        let middle = Rect::from_center_size(self.band.center(), self.band.size().min(egui::vec2(520.0, f32::MAX)));
        let (words, bar) = middle.split_left_right_at_x(middle.right() - 3.0 * side - 4.0);
        status::show(ui, words.with_max_x(words.right() - 4.0), Some(Message { sign: None, text }));
        panel(ui, bar, "Stepping");
        let mut pressed = None;
        for (index, (sign, name, action, command)) in buttons.into_iter().enumerate() {
            let centre = bar.center() + egui::vec2((index as f32 - 1.0) * side, 0.0);
            let rect = Rect::from_center_size(centre, egui::Vec2::splat(side));
            if sign_button(ui, rect, sign, (name, &action.key_name(ui.ctx())), true) {
                pressed = Some(command);
            }
        }
        pressed
    }

    fn show_the_hint(&self, ui: &Ui, play: &Play, text: String) -> Option<Command<'static>> {
        let message = Message { sign: Some(Sign::Lamp), text };
        let room = status::show_with_more(ui, self.band, message, at_least_a_finger(ui.ctx(), 32.0), hints_read(play));
        let key = Action::Cancel.key_name(ui.ctx());
        let is_pressed = sign_button(ui, room, Sign::Cross, ("Put the hint away", &key), true);
        if is_pressed { Some(Command::PutHintAway) } else { None }
    }

    fn show_the_story(&self, ui: &Ui, play: &Play) -> Option<Command<'static>> {
        let more = hints_read(play);
        let text = match &play.level().story {
            Some(story) => story.clone(),
            None if more.is_some() => "Your hints are kept here.".into(),
            None if self.has_rounds() => "This circuit takes several rounds to settle.".into(),
            None => return None,
        };
        self.show_with_rounds(ui, Message { sign: None, text }, more)
    }

    /// Shows a message, with a button that starts stepping if the circuit has several rounds.
    fn show_with_rounds(&self, ui: &Ui, message: Message, more: Option<WholeText>) -> Option<Command<'static>> {
        let width = if self.has_rounds() { ROUNDS_BUTTON_WIDTH } else { 0.0 };
        let room = status::show_with_more(ui, self.band, message, width, more);
        if self.has_rounds() && plain_button(ui, room, "Rounds") { Some(Command::StepRound(1)) } else { None }
    }
}

/// What *More* leads to once a hint has been read.
fn hints_read(play: &Play) -> Option<WholeText> {
    play.hints().read_so_far().map(|text| WholeText { title: "Story and hints", text })
}
