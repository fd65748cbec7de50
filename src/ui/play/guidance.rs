//! What the play screen tells the player: the status line, prompts and hints.

use egui::{Ui, Vec2};

use super::places::Places;
use super::{PlayContext, PlayScreen, advice, coach};
use crate::board::Cell;
use crate::game::{Lesson, PlayEvent};
use crate::text::capitalised;
use crate::ui::bubble::Bubbles;
use crate::ui::camera::Placement;
use crate::ui::menu::confirm;
use crate::ui::signs::Sign;
use crate::ui::status::{self, Message};
use crate::ui::theme::BAD;

impl PlayScreen {
    /// The one thing that matters most just now.
    pub(super) fn message(&self, pointed: Option<Cell>) -> Option<Message> {
        let signed = |sign, text| Message { sign: Some(sign), text };
        let plain = |text| Message { sign: None, text };
        (self.hand.refusal().map(|refusal| signed(Sign::Cross, format!("{}.", capitalised(&refusal.to_string())))))
            .or_else(|| self.traced.latest().and_then(status::trouble).map(|trouble| signed(Sign::Warning, trouble)))
            .or_else(|| pointed.and_then(|at| status::about(&self.traced, at)).map(plain))
            .or_else(|| self.hints.words(&self.play).map(|words| signed(Sign::Lamp, words)))
            .or_else(|| self.play.level.story.clone().map(plain))
    }

    /// Returns the prompt that has just been read.
    pub(super) fn teach(
        &mut self,
        ui: &Ui,
        around: &PlayContext,
        places: &Places,
        placement: &Placement,
    ) -> Option<Lesson> {
        let (board, is_free) = (self.play.board(), self.hand.is_empty());
        let known = around.progress.filter(|_| is_free).map(|progress| &progress.lessons | &progress.prompts_read);
        let due = known.and_then(|known| Lesson::due(&known, board, self.seconds_spent));
        let dark = self.traced.latest().filter(|_| is_free && !board.placed.is_empty()).and_then(coach::dark_target);
        if due.is_none() && dark.is_none() && self.hints.advice().is_none() {
            return None;
        }
        let mut bubbles =
            Bubbles::over(places.middle.union(places.status), (self.traced.layout(), self.play.case), placement);
        [places.tray.map(|tray| tray.rect), places.table, Some(places.buttons), Some(places.status)]
            .into_iter()
            .flatten()
            .for_each(|panel| bubbles.keep_clear(panel));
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
