//! What the play screen tells the player: the status line, prompts and hints.

use egui::{Rect, Ui, Vec2};

use super::places::Places;
use super::{PlayContext, PlayScreen, advice, coach};
use crate::games::play::{Lesson, PlayEvent};
use crate::rules::board::Cell;
use crate::rules::text::capitalised;
use crate::views::ui::board::bubble::Bubbles;
use crate::views::ui::board::camera::Placement;
use crate::views::ui::board::status::{self, Message, WholeText};
use crate::views::ui::controls::menu::confirm;
use crate::views::ui::controls::widgets::sign_button;
use crate::views::ui::input::touch::at_least_a_finger;
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::BAD;

impl PlayScreen {
    /// Shows the status line, and any prompt or advice. Returns the prompt that has just been read.
    pub(super) fn guide(
        &mut self,
        ui: &Ui,
        around: &PlayContext,
        places: &Places,
        placement: &Placement,
        pointed: Option<Cell>,
    ) -> Option<Lesson> {
        let news = self.news(pointed);
        let mut due = self.lesson_due(around);
        // A prompt that has no other place takes that of the story, but waits for anything more pressing.
        let needs_the_line = due.is_some_and(|(lesson, _)| coach::covers_the_status_line(ui, lesson, places));
        if let Some(news) = news {
            status::show(ui, places.status, Some(news));
        } else if !needs_the_line || self.hints.is_on_show(&self.play) {
            self.show_hint_or_story(ui, places.status);
        } else {
            return self.teach(ui, due, places, placement);
        }
        if needs_the_line {
            due = None;
        }
        self.teach(ui, due, places, placement)
    }

    /// What matters more just now than a hint or the story.
    fn news(&self, pointed: Option<Cell>) -> Option<Message> {
        if let Some(refusal) = self.hand.refusal() {
            return Some(Message { sign: Some(Sign::Cross), text: format!("{}.", capitalised(&refusal.to_string())) });
        }
        if let Some(text) = self.traced.latest().and_then(status::trouble) {
            return Some(Message { sign: Some(Sign::Warning), text });
        }
        Some(Message { sign: None, text: status::about(&self.traced, pointed?)? })
    }

    /// A hint has a button that puts it away. Once one has been read, *More* leads to the story and all those read.
    fn show_hint_or_story(&mut self, ui: &Ui, band: Rect) {
        let is_a_hint = self.hints.is_on_show(&self.play);
        let message = if is_a_hint {
            let words = self.hints.words(&self.play).unwrap_or_else(|| "The hint is marked on the board.".into());
            Some(Message { sign: Some(Sign::Lamp), text: words })
        } else {
            self.play.level.story.clone().map(|text| Message { sign: None, text })
        };
        let more = self.hints.read_so_far(&self.play).map(|text| WholeText { title: "Story and hints", text });
        let message = match (message, &more) {
            (Some(message), _) => message,
            (None, Some(_)) => Message { sign: None, text: "Your hints are kept here.".into() },
            (None, None) => return,
        };
        let width = if is_a_hint { at_least_a_finger(ui.ctx(), 32.0) } else { 0.0 };
        let room = status::show_with_more(ui, band, message, width, more);
        if is_a_hint && sign_button(ui, room, Sign::Cross, ("Put the hint away", "Esc"), true) {
            self.hints.put_away();
        }
    }

    fn lesson_due(&self, around: &PlayContext) -> Option<(Lesson, Option<Cell>)> {
        if !self.hand.is_empty() {
            return None;
        }
        let progress = around.progress?;
        Lesson::due(&(&progress.lessons | &progress.prompts_read), self.play.board(), self.seconds_spent)
    }

    /// Returns the prompt that has just been read.
    fn teach(
        &mut self,
        ui: &Ui,
        due: Option<(Lesson, Option<Cell>)>,
        places: &Places,
        placement: &Placement,
    ) -> Option<Lesson> {
        let (board, is_free) = (self.play.board(), self.hand.is_empty());
        let dark = self.traced.latest().filter(|_| is_free && !board.placed.is_empty()).and_then(coach::dark_target);
        if due.is_none() && dark.is_none() && self.hints.advice().is_none() {
            return None;
        }
        let tray = places.tray.map(|tray| tray.rect);
        let room = places.middle.union(places.status).union(tray.unwrap_or(Rect::NOTHING));
        let mut bubbles = Bubbles::over(room, (self.traced.layout(), self.play.case), placement);
        for panel in [tray, places.table, Some(places.buttons), Some(places.status)].into_iter().flatten() {
            bubbles.keep_clear(panel);
        }
        if let Some(advice) = self.hints.advice() {
            advice::show(ui, &mut bubbles, advice, placement, self.traced.board());
            return None;
        }
        if let Some((at, complaint)) = dark {
            bubbles.show(ui, placement.square(at), Vec2::DOWN, &complaint, BAD);
        }
        let (lesson, _) = due.inspect(|&due| coach::prompt(ui, &mut bubbles, due, places, placement))?;
        self.reading_time.has_passed(ui, lesson).then_some(lesson)
    }

    /// Before a player's very first hint, says what it costs.
    pub(super) fn ask_about_the_hint(&mut self, ui: &Ui, around: &PlayContext) -> Option<PlayEvent> {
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
}
