//! Carries out what the menus, keys and panels ask for.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Editor;
use super::action::Action;
use super::form::Intent;
use crate::games::edit::{
    Attribute, Beams, Edit, Exit, Purpose, Question, Replacement, Setting, Transform, blank_level, cases_as_traced,
    clip_text, items, word_cells,
};
use crate::games::flow::share;
use crate::games::play::LevelRequest;
use crate::rules::level::{Level, Solutions, is_share_code};
use crate::rules::text::counted;
use crate::rules::trace::{Layout, Limits, Status};
use crate::views::ui::board::camera::Camera;
use crate::views::ui::screens::play::PlayScreen;
use crate::views::ui::style::signs::Sign;

impl Editor {
    pub(super) fn is_enabled(&self, action: &Action) -> bool {
        let has_selection = !self.document.session.selection().is_empty();
        match action {
            Action::Revert => self.document.has_a_file(),
            Action::Undo => self.document.session.history().can_undo(),
            Action::Redo => self.document.session.history().can_redo(),
            Action::Cut | Action::Copy | Action::Duplicate | Action::Delete | Action::TogglePlayers => has_selection,
            Action::Transform(_) => has_selection,
            _ => true,
        }
    }

    pub(super) fn perform(&mut self, intent: Intent) {
        match intent {
            Intent::Act(Action::Undo | Action::Cancel) if self.canvas.is_busy() => self.canvas.cancel(),
            Intent::Act(_) if self.canvas.is_dragging() => {}
            Intent::Act(Action::Transform(Transform::Turn(steps)))
                if self.canvas.turn_brush(steps, self.document.session.level()) => {}
            Intent::Act(action) if self.is_enabled(&action) => self.act(action),
            Intent::Act(_) => {}
            Intent::Edits(edits) => self.edit_all(edits),
            Intent::Revise(edit, gesture) => {
                let outcome = self.document.session.revise(edit, gesture);
                self.report(outcome);
            }
            Intent::Select(cells) => self.document.session.select(cells),
            Intent::BrushColor(color) => {
                self.canvas.brush.color = Some(color).filter(|&color| self.canvas.brush.color != Some(color))
            }
            Intent::ShowGhosts(ghosts) => {
                self.ghosts = ghosts;
                self.document.session.select(BTreeSet::new());
            }
            Intent::Repair(Some(aim)) => self.repair.start(self.document.session.level(), aim),
            Intent::Repair(None) => self.repair.dismiss(),
            Intent::ProveFurther => self.proof.start(self.document.session.level()),
            Intent::Open(path) => self.document.open(path),
        }
    }

    /// Makes the edits one step.
    fn edit_all(&mut self, edits: Vec<Edit>) {
        self.epoch += 1;
        let gesture = Some(!self.epoch);
        let notes =
            edits.into_iter().map(|edit| self.document.session.edit(edit, gesture)).collect::<Result<Vec<_>, _>>();
        self.report(notes.map(|notes| notes.concat()));
    }

    fn edit(&mut self, edit: Edit) {
        self.edit_all(vec![edit]);
    }

    fn act(&mut self, action: Action) {
        let (level, selection) = (self.document.session.level(), self.document.session.selection().clone());
        match action {
            Action::New => self.document.replace(Replacement::Copy(Box::new(blank_level()))),
            Action::Open => self.document.ask_what_to_open(),
            Action::Save => self.document.save(),
            Action::SaveAs => self.document.ask_for_name(Purpose::Level),
            Action::Revert => self.document.revert(),
            Action::Recover => self.document.look_for_drafts(),
            Action::Download => self.document.download(),
            Action::Export => self.document.ask_for_name(Purpose::Picture { case: self.case }),
            Action::Generate => self.document.question = Some(Question::Generate(LevelRequest { tier: 3, seed: 1 })),
            Action::OpenCode => self.document.question = Some(Question::ShareCode(String::new())),
            Action::Resize => self.document.question = Some(Question::Resize(Default::default())),
            Action::TitleScreen => self.document.replace(Replacement::Nothing(Exit::Address(String::new()))),
            Action::Quit => self.document.replace(Replacement::Nothing(Exit::Quit)),
            Action::CopyCode(solutions) => {
                let solution = level.solution.clone().filter(|_| solutions == Solutions::Kept);
                share(&self.platform, &Level { solution, ..level.clone() }.share_code(), "level");
            }
            Action::Pack => self.document.show_the_pack(),
            Action::FillCases => match cases_as_traced(level) {
                Ok(cases) => self.edit(Edit::Set(Setting::Cases(cases))),
                Err(why) => self.tell(Some(Sign::Cross), why),
            },
            Action::Undo => self.document.session.undo(),
            Action::Redo => self.document.session.redo(),
            Action::Copy => {
                self.platform.clipboard.copy(clip_text(level, &selection));
                self.tell(Some(Sign::Note), format!("Copied {}.", counted(selection.len(), "piece")));
            }
            Action::Cut => {
                self.platform.clipboard.copy(self.document.session.note_a_cut());
                self.edit(Edit::Erase(selection));
            }
            Action::Paste => self.platform.clipboard.ask_for_paste(),
            Action::Pasted(text) if is_share_code(&text) => self.document.open_code(&text),
            Action::Pasted(text) => self.float(&text),
            Action::Duplicate => self.float(&clip_text(level, &selection)),
            Action::Delete => self.edit(Edit::Erase(selection)),
            Action::SelectAll => self.document.session.select(items(level).map(|(piece, _)| piece.at).collect()),
            Action::Transform(how) => self.edit(Edit::Transform(selection, how)),
            Action::TogglePlayers => {
                let mut tools = self.document.session.selected().filter(|(piece, _)| piece.kind.is_tool()).peekable();
                let gives = tools.peek().is_none() || tools.any(|(_, is_players)| !is_players);
                drop(tools);
                self.edit(Edit::Change(selection, Attribute::IsPlayers(gives)));
            }
            Action::OrderAlongLight => self.order_along_light(),
            Action::Play => {
                let play = crate::games::play::Play::new(&self.platform, Arc::new(level.clone()));
                let screen = PlayScreen::new(&play);
                self.playing = Some((play, screen));
            }
            Action::Fit => self.view.camera = Camera::default(),
            Action::Details => self.details.is_switched ^= true,
            Action::Patterns => self.patterns ^= true,
            Action::StepRound(step) => self.step_round(step),
            Action::StepCase(step) => {
                self.case = (self.case as i32 + step).rem_euclid(level.board.cases.len() as i32) as usize
            }
            Action::Brush(kind) => self.canvas.take_brush(kind),
            Action::PickUp => self.canvas.pick_up(level),
            Action::Cancel if self.canvas.brush.kind.is_some() => self.canvas.take_brush(None),
            Action::Cancel => {
                (self.round, self.ghosts, self.notice) = (None, None, None);
                self.repair.dismiss();
                self.document.session.select(BTreeSet::new());
            }
        }
    }

    fn float(&mut self, text: &str) {
        match self.document.session.clip_of(text) {
            Ok(clip) => (self.canvas.floating, self.notice) = (Some(clip), None),
            Err(error) => self.tell(Some(Sign::Cross), format!("Neither pieces nor a share code: {error}.")),
        }
    }

    fn step_round(&mut self, step: i32) {
        let outcome = self.traced.current().map(|reading| reading.outcome());
        let last = outcome
            .filter(|outcome| self.round.is_none() || outcome.status == Status::Stable)
            .map(|outcome| outcome.rounds);
        let round =
            self.round.map_or(if step > 0 { 1 } else { last.unwrap_or(1) }, |round| round.saturating_add_signed(step));
        (self.round, self.notice) = (Some(round.clamp(1, last.unwrap_or(Limits::OF_THE_RULES.rounds))), None);
    }

    /// The letters stay in their order, so the word is still the word, and now reads along the light.
    fn order_along_light(&mut self) {
        let level = self.document.session.level();
        let (layout, word) = (Arc::new(Layout::new(&self.board_on_show(level))), self.document.session.word());
        let mut unlit: BTreeSet<_> = word_cells(level).into_iter().collect();
        let arrivals = (0..layout.case_count).flat_map(|case| Beams::new(&layout, case).arrivals().collect::<Vec<_>>());
        let order = arrivals.filter(|at| unlit.remove(at)).collect();
        self.edit_all(vec![Edit::Reorder(order), Edit::Spell(word)]);
    }
}
