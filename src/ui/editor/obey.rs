//! Carries out what the menus, keys and panels ask for.

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::{Context, ViewportCommand};

use super::Editor;
use super::action::Action;
use super::dialogs::Dialog;
use super::files::{Purpose, Replacement};
use super::form::Intent;
use crate::edit::{Attribute, Beams, Edit, Transform, blank_level, clip_text, items, parse_clip, word_cells};
use crate::level::is_share_code;
use crate::text::counted;
use crate::trace::{Layout, Limits, Status};
use crate::ui::camera::Camera;
use crate::ui::play::PlayScreen;
use crate::ui::signs::Sign;

impl Editor {
    pub(super) fn is_enabled(&self, action: &Action) -> bool {
        let has_selection = !self.session.selection().is_empty();
        match action {
            Action::Undo => self.session.history().can_undo(),
            Action::Redo => self.session.history().can_redo(),
            Action::Cut | Action::Copy | Action::Duplicate | Action::Delete | Action::TogglePlayers => has_selection,
            Action::Transform(_) => has_selection,
            _ => true,
        }
    }

    pub(super) fn obey(&mut self, context: &Context, intent: Intent) {
        match intent {
            Intent::Act(Action::Undo | Action::Cancel) if self.canvas.is_busy() => self.canvas.cancel(),
            Intent::Act(_) if self.canvas.is_dragging() => {}
            Intent::Act(Action::Transform(Transform::Turn(steps)))
                if self.canvas.turn_brush(steps, self.session.level()) => {}
            Intent::Act(action) if self.is_enabled(&action) => self.act(context, action),
            Intent::Act(_) => {}
            Intent::Edits(edits) => self.edit_all(edits),
            Intent::Revise(edit, gesture) => {
                let outcome = self.session.revise(edit, gesture);
                self.report(outcome);
            }
            Intent::Select(at) => self.session.select([at].into()),
            Intent::BrushColor(color) => {
                self.canvas.brush.color = Some(color).filter(|&color| self.canvas.brush.color != Some(color))
            }
            Intent::ShowGhosts(ghosts) => self.ghosts = ghosts,
            Intent::Open(path) => self.files.open(path),
        }
    }

    /// Makes the edits one step.
    fn edit_all(&mut self, edits: Vec<Edit>) {
        self.epoch += 1;
        let gesture = Some(!self.epoch);
        let notes = edits.into_iter().map(|edit| self.session.edit(edit, gesture)).collect::<Result<Vec<_>, _>>();
        self.report(notes.map(|notes| notes.concat()));
    }

    fn edit(&mut self, edit: Edit) {
        self.edit_all(vec![edit]);
    }

    fn act(&mut self, context: &Context, action: Action) {
        let (level, selection) = (self.session.level(), self.session.selection().clone());
        match action {
            Action::New => self.files.replace(Replacement::Copy(Box::new(blank_level()))),
            Action::Open => self.files.dialog = Some(Dialog::open(&self.files.home)),
            Action::Save => self.files.save(&mut self.session),
            Action::SaveAs => self.files.ask_for_name(Purpose::Level),
            Action::Export => self.files.ask_for_name(Purpose::Picture { case: self.case }),
            Action::Generate => self.files.dialog = Some(Dialog::Generate { tier: 3, seed: 1, job: None }),
            Action::OpenCode => self.files.dialog = Some(Dialog::ShareCode(String::new())),
            Action::Resize => self.files.dialog = Some(Dialog::Resize(Default::default())),
            Action::TitleScreen => self.files.replace(Replacement::TitleScreen),
            Action::Quit => self.files.replace(Replacement::Quit),
            Action::CopyCode => {
                context.copy_text(level.share_code());
                self.tell(Some(Sign::Note), "The share code is on the clipboard.".into());
            }
            Action::Undo => self.session.undo(),
            Action::Redo => self.session.redo(),
            Action::Copy => {
                context.copy_text(clip_text(level, &selection));
                self.tell(Some(Sign::Note), format!("Copied {}.", counted(selection.len(), "piece")));
            }
            Action::Cut => {
                context.copy_text(clip_text(level, &selection));
                self.edit(Edit::Erase(selection));
            }
            Action::Paste => context.send_viewport_cmd(ViewportCommand::RequestPaste),
            Action::Pasted(text) if is_share_code(&text) => self.files.open_code(&text),
            Action::Pasted(text) => self.float(&text),
            Action::Duplicate => self.float(&clip_text(level, &selection)),
            Action::Delete => self.edit(Edit::Erase(selection)),
            Action::SelectAll => self.session.select(items(level).map(|(piece, _)| piece.at).collect()),
            Action::Transform(how) => self.edit(Edit::Transform(selection, how)),
            Action::TogglePlayers => {
                let mut tools = self.session.selected().filter(|(piece, _)| piece.kind.is_tool()).peekable();
                let gives = tools.peek().is_none() || tools.any(|(_, is_players)| !is_players);
                drop(tools);
                self.edit(Edit::Change(selection, Attribute::IsPlayers(gives)));
            }
            Action::OrderAlongLight => self.order_along_light(),
            Action::Play => self.playing = Some(PlayScreen::new(Arc::new(level.clone()), level.board.clone(), 0)),
            Action::Fit => self.view.camera = Camera::default(),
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
                self.session.select(BTreeSet::new());
            }
        }
    }

    fn float(&mut self, clip: &str) {
        match parse_clip(clip) {
            Ok((items, size)) => (self.canvas.floating, self.notice) = (Some((items, size)), None),
            Err(error) => self.tell(Some(Sign::Cross), format!("Neither pieces nor a share code: {error}.")),
        }
    }

    fn step_round(&mut self, step: i32) {
        let outcome = self.stage.current().map(|reading| reading.outcome());
        let last = outcome
            .filter(|outcome| self.round.is_none() || outcome.status == Status::Stable)
            .map(|outcome| outcome.rounds);
        let round =
            self.round.map_or(if step > 0 { 1 } else { last.unwrap_or(1) }, |round| round.saturating_add_signed(step));
        (self.round, self.notice) = (Some(round.clamp(1, last.unwrap_or(Limits::OF_THE_RULES.rounds))), None);
    }

    /// The letters stay in their order, so the word is still the word, and now reads along the light.
    fn order_along_light(&mut self) {
        let level = self.session.level();
        let (layout, word) = (Arc::new(Layout::new(&self.board_on_show(level))), self.session.word());
        let mut unlit: BTreeSet<_> = word_cells(level).into_iter().collect();
        let arrivals = (0..layout.case_count).flat_map(|case| Beams::new(&layout, case).arrivals().collect::<Vec<_>>());
        let order = arrivals.filter(|at| unlit.remove(at)).collect();
        self.edit_all(vec![Edit::Reorder(order), Edit::Spell(word)]);
    }
}
