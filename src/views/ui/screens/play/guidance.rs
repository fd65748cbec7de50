//! What the play screen tells the player: the status line, and the bubbles that point at things on the screen.

use egui::{Rect, Ui, Vec2};

use super::advice;
use super::coach::{self, ReadingTime};
use super::context::{PlayContext, Request};
use super::hand::Hand;
use super::places::Places;
use super::status_line::StatusLine;
use crate::games::play::{Lesson, Play, Prompt, WrongTarget};
use crate::rules::board::Cell;
use crate::rules::text::capitalised;
use crate::rules::trace::Complaint;
use crate::views::ui::board::board_view::BoardInput;
use crate::views::ui::board::bubble::Bubbles;
use crate::views::ui::board::status;
use crate::views::ui::board::traced_board::TracedBoard;
use crate::views::ui::style::theme::{BAD, GOLD, TEXT};

/// The rest of the screen in this frame.
pub struct Situation<'a> {
    pub context: &'a PlayContext<'a>,
    pub places: &'a Places,
    pub input: &'a BoardInput,
    pub hand: &'a Hand,
    pub traced: &'a TracedBoard,
    /// The wrong targets of the case on show, in a level with a truth table.
    pub wrong_targets: &'a [WrongTarget],
}

#[derive(Default)]
pub struct Guidance {
    /// How long the level has been on show unsolved.
    seconds_spent: f32,
    reading_time: ReadingTime,
}

impl Guidance {
    pub fn show(&mut self, ui: &Ui, play: &mut Play, situation: &Situation) -> Option<Request> {
        let Situation { context, places, input, hand, traced, .. } = *situation;
        self.seconds_spent += ui.input(|input| input.unstable_dt);
        let pointed = if hand.is_empty() { input.hovered } else { None };
        let description = pointed.and_then(|at| status::about(traced, at));
        let line = StatusLine {
            band: places.status,
            traced,
            refusal: hand.refusal(),
            description: description.as_deref(),
            has_buttons: context.caption.is_some(),
        };

        let mut prompt = self.prompt_due(play, situation);
        // A prompt that has no other place takes that of the story, but gives way to anything more pressing.
        let needs_the_line = prompt.is_some_and(|prompt| coach::covers_the_status_line(ui, prompt.lesson, places));
        let mut command = None;
        if !needs_the_line || !line.is_idle(play) {
            command = line.show(ui, play);
            if needs_the_line {
                prompt = None;
            }
        }
        // A written hint keeps the line, so what would be said there of a piece is said beside the piece.
        let is_line_taken = play.hints().is_on_show() && play.hints().advice().is_none();
        let displaced = if is_line_taken { pointed.zip(description) } else { None };
        let request = self.show_bubbles(ui, play, situation, prompt, displaced);
        if let Some(command) = command {
            play.apply(command);
        }
        request
    }

    fn prompt_due(&self, play: &Play, situation: &Situation) -> Option<Prompt> {
        let progress = situation.context.progress?;
        if !situation.hand.is_empty() || play.is_won() {
            return None;
        }
        Lesson::due(&(&progress.lessons | &progress.prompts_read), play.board(), self.seconds_spent)
    }

    fn show_bubbles(
        &mut self,
        ui: &Ui,
        play: &Play,
        situation: &Situation,
        prompt: Option<Prompt>,
        description: Option<(Cell, String)>,
    ) -> Option<Request> {
        let Situation { places, input, traced, .. } = *situation;
        let placement = &input.placement;
        let advice = play.hints().advice();
        let remark = match (description, self.complaint(play, situation)) {
            (Some((at, text)), _) => Some((at, text, TEXT)),
            (None, Some((at, complaint))) => Some((at, capitalised(&complaint.to_string()), BAD)),
            (None, None) => None,
        };
        let goal = if remark.is_none() { goal(play, situation) } else { None };
        if prompt.is_none() && remark.is_none() && goal.is_none() && advice.is_none() {
            return None;
        }

        let tray = places.tray.map(|tray| tray.rect);
        let room = places.middle.union(places.status).union(tray.unwrap_or(Rect::NOTHING));
        let mut bubbles = Bubbles::over(room, (traced.layout(), play.case()), placement);
        for panel in
            [places.title, places.word, places.buttons, places.status].into_iter().chain(tray).chain(places.table)
        {
            bubbles.keep_clear(panel);
        }
        if let Some(advice) = advice {
            advice::show(ui, &mut bubbles, advice, placement, traced.board());
            return None;
        }
        if let Some((at, text, color)) = remark {
            bubbles.show(ui, placement.square(at), Vec2::DOWN, &text, color);
        }
        if let Some(prompt) = prompt {
            coach::show_prompt(ui, &mut bubbles, prompt, places, placement);
        }
        // The goal has the middle of the board to stand in, so it chooses its place last.
        if let Some((at, text)) = goal {
            bubbles.show(ui, placement.square(at), Vec2::DOWN, text, GOLD);
        }
        let lesson = prompt?.lesson;
        if self.reading_time.has_passed(ui, lesson) { Some(Request::PromptRead(lesson)) } else { None }
    }

    /// A target that fails, and why. One that gets no light at all is the usual state of a board that is being built,
    /// so it is spoken of only when the player has chosen its case, or has no tool left to place.
    fn complaint(&self, play: &Play, situation: &Situation) -> Option<(Cell, Complaint)> {
        let board = play.board();
        // A table of steps asks for numbers, and the status line says which of those is wrong.
        if !situation.hand.is_empty() || play.stepping().round().is_some() || !board.steps.is_empty() {
            return None;
        }
        if !board.placed.is_empty()
            && let Some(found) = situation.traced.latest().and_then(coach::wrongly_lit_target)
        {
            return Some(found);
        }
        let is_used_up = board.tools.iter().all(|(tool, _)| board.remaining(tool) == 0);
        let target = situation.wrong_targets.first()?;
        if is_used_up || play.is_row_chosen() { Some((target.at, target.complaint)) } else { None }
    }
}

/// A player who has never won is told the goal beside a target, until they take up a tool.
fn goal(play: &Play, situation: &Situation) -> Option<(Cell, &'static str)> {
    let has_never_won = situation.context.progress?.stars.is_empty();
    if !has_never_won || !situation.hand.is_empty() || !play.board().placed.is_empty() {
        return None;
    }
    // The target nearest the middle leaves the bubble the most room on a small screen.
    let size = play.board().size;
    let middle = Cell::new(size.width / 2, size.height / 2);
    let targets = play.board().fixed.iter().filter(|piece| piece.kind.is_target());
    let target = targets.min_by_key(|target| target.at.distance_squared(middle))?;
    Some((target.at, coach::goal(play.board(), target.kind)))
}
