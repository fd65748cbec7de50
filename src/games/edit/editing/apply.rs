//! Carries out a command.
//!
//! Each command changes what it is about, and nothing else. One last step, `catch_up`, then brings all that depends on
//! the level into line with it. So no command can forget the proof, the recovery copy or the question of unsaved work.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::beams::BeamOrigins;
use super::brush::Brush;
use super::command::{Command, FileCommand, WorkshopCommand};
use super::state::{Editing, Workspace};
use crate::games::edit::change::arrange::turning_step;
use crate::games::edit::change::clipboard::clip_text;
use crate::games::edit::change::edit::{Attribute, Edit, Setting};
use crate::games::edit::change::parts::{EditRefusal, piece_covering, pieces_of};
use crate::games::edit::change::truth_table::{all_combinations, cases_as_traced, names_for_the_rest};
use crate::games::edit::change::word::word_cells;
use crate::games::edit::files::document::Exit;
use crate::games::edit::files::notice::Notice;
use crate::games::edit::files::question::{Question, Reply};
use crate::games::play::Play;
use crate::reasoning::solve::is_searched;
use crate::rules::board::{Case, Cell, Piece};
use crate::rules::level::is_share_code;
use crate::rules::optics::Kind;
use crate::rules::text::counted;
use crate::rules::trace::Layout;

impl Editing {
    /// Whether `command` can do anything now. A menu greys out those that cannot, and `apply` ignores them.
    pub fn allows(&self, command: &Command) -> bool {
        // Once the question of unsaved work is settled, nothing more may be edited.
        if self.document.exit().is_some() {
            return false;
        }
        let has_a_task = self.level().task.is_some();
        match command {
            _ if self.session().is_for_a_player() && !self.is_for_players_too(command) => false,
            Command::Undo => self.session().history().can_undo() || self.has_floating(),
            Command::Redo => self.session().history().can_redo(),
            Command::Cut | Command::Copy | Command::Duplicate | Command::Delete | Command::Transform(_) => {
                !self.selection().is_empty()
            }
            Command::TogglePlayers => !self.selection().is_empty() && (has_a_task || !self.is_in_the_workshop()),
            Command::StartTrial if has_a_task => true,
            Command::SetInTheWorkshop(_) => !has_a_task,
            Command::TakeBrush(kind) => *kind != Some(Kind::Chip),
            Command::Repair(_) => is_searched(&self.level().board),
            Command::Workshop(command) => self.allows_in_the_workshop(command),
            // These are about a puzzle, its player and its cases.
            Command::StartTrial | Command::StepRound { .. } | Command::StepCase(_) => !self.is_in_the_workshop(),
            Command::File(FileCommand::Revert) => self.document.has_a_file(),
            _ => true,
        }
    }

    /// The player of a build level has no file, no library, and only the kit to place.
    fn is_for_players_too(&self, command: &Command) -> bool {
        let is_in_the_kit = |piece: &Piece| self.level().task.as_ref().is_some_and(|task| task.kit.allows(piece));
        match command {
            Command::File(_) | Command::Pack(_) | Command::StartTrial | Command::TogglePlayers => false,
            Command::Workshop(WorkshopCommand::AskToMakeChip | WorkshopCommand::Library(_)) => false,
            Command::TakeBrush(Some(_))
            | Command::PickUp(_)
            | Command::Paste(_)
            | Command::Workshop(
                WorkshopCommand::TakeTool(_) | WorkshopCommand::TakeChip(_) | WorkshopCommand::TakeBeamTool(_),
            ) if self.session().is_only_for_programs() => false,
            Command::Paste(text) => !is_share_code(text),
            Command::TakeBrush(Some(kind)) => is_in_the_kit(&Piece::new(*kind, Cell::default())),
            Command::PickUp(cell) => piece_covering(self.shown(), *cell).is_some_and(|(piece, _)| is_in_the_kit(piece)),
            _ => true,
        }
    }

    pub fn apply(&mut self, command: Command) {
        if self.allows(&command) {
            self.carry_out(command);
            self.catch_up();
        }
    }

    /// Asks to quit, and says whether nothing stands in the way. If something does, there is now a question about it.
    pub fn may_close(&mut self) -> bool {
        self.apply(Command::File(FileCommand::Leave(Exit::Quit)));
        self.document.exit().is_some()
    }

    fn carry_out(&mut self, command: Command) {
        match command {
            Command::Poll { is_dragging } => self.poll(is_dragging),

            Command::Edit(edits) => self.edit_all(edits),
            Command::Revise { edit, gesture } => {
                let outcome = self.document.session.revise(edit, gesture);
                self.report(outcome);
            }
            Command::Draw { edit, gesture } => self.draw(edit, gesture),
            // To the designer, the paste that still floats is the last thing that they did.
            Command::Undo | Command::Cancel if self.has_floating() => self.workspace.floating = None,
            Command::Undo => self.document.session.undo(),
            Command::Redo => self.document.session.redo(),
            Command::OrderAlongLight => self.order_along_light(),
            Command::NameTheRest => self.edit_all(names_for_the_rest(self.level())),
            Command::ListAllCombinations => self.set_cases(all_combinations(self.level())),
            Command::FillCases => self.set_cases(cases_as_traced(self.level())),

            Command::Select(cells) => self.document.session.select(cells),
            Command::ToggleSelected(cell) => {
                if let Some((piece, _)) = piece_covering(self.shown(), cell) {
                    let toggled = self.selection() ^ &BTreeSet::from([piece.at]);
                    self.document.session.select(toggled);
                }
            }
            Command::SelectAll => {
                let all = pieces_of(self.shown()).map(|(piece, _)| piece.at).collect();
                self.document.session.select(all);
            }
            Command::Delete => self.edit(Edit::Erase(self.selection().clone())),
            Command::Transform(how) => self.edit(Edit::Transform(self.selection().clone(), how)),
            Command::TogglePlayers => self.toggle_players(),
            Command::Cut => {
                self.platform.clipboard.copy(self.document.session.remember_cut());
                self.edit(Edit::Erase(self.selection().clone()));
            }
            Command::Copy => {
                self.platform.clipboard.copy(clip_text(self.shown(), self.selection()));
                self.tell(Notice::note(format!("Copied {}.", counted(self.selection().len(), "piece"))));
            }
            Command::Duplicate => self.float(&clip_text(self.shown(), self.selection())),
            Command::AskToPaste => self.platform.clipboard.ask_for_paste(),
            Command::Paste(text) if is_share_code(&text) => self.document.open_code(&text),
            Command::Paste(text) => self.float(&text),
            Command::DropFloating => self.workspace.floating = None,

            Command::TakeBrush(kind) => self.take_brush(kind),
            Command::ToggleBrushColor(color) => {
                let brush = &mut self.workspace.brush;
                brush.color = if brush.color == Some(color) { None } else { Some(color) };
            }
            Command::TurnBrush { from, steps } => {
                if let Some(kind) = self.brush().kind {
                    let step = turning_step(&Piece::new(kind, Cell::default()), self.level());
                    self.workspace.brush.angle = Some(from.turned(steps * step));
                }
            }
            Command::PickUp(cell) => {
                if let Some((piece, _)) = piece_covering(self.shown(), cell) {
                    self.workspace.brush = Brush::like(piece);
                }
            }

            Command::ShowCase(case) => self.workspace.case = case,
            Command::StepCase(by) => {
                let count = self.row_count() as i32;
                self.workspace.case = (self.case() as i32 + by).rem_euclid(count) as usize;
            }
            Command::StepRound { by, outcome } => {
                self.workspace.stepping.step(by, outcome);
                self.workspace.notice = None;
            }
            Command::ShowGhosts(ghosts) => {
                self.workspace.ghosts = ghosts;
                self.document.session.select(BTreeSet::new());
            }
            Command::RevealStoredSolution => {
                self.workspace.floating = None;
                self.reveal_stored_solution();
            }
            Command::Repair(aim) => self.repair.start(self.document.session.level(), aim),
            Command::ReviseRepair(wish) => self.repair.heed(self.document.session.level(), wish),
            Command::DismissRepair => self.repair.dismiss(),
            Command::ProveFurther => self.proof.start(self.document.session.level()),
            Command::DismissNotice => self.workspace.notice = None,
            Command::Cancel if self.brush().kind.is_some() || self.brush().beam_tool.is_some() => self.take_brush(None),
            Command::Cancel if self.selection().is_empty() && !self.path().is_empty() => {
                self.leave_to(self.path().len() - 1)
            }
            Command::Cancel => {
                self.workspace.stepping.stop();
                self.workspace.ghosts = None;
                self.workspace.notice = None;
                self.repair.dismiss();
                self.document.session.select(BTreeSet::new());
            }

            Command::StartTrial if self.level().task.is_some() => self.workspace.is_trying_the_task = true,
            Command::StartTrial => {
                self.workspace.trial = Some(Play::new(&self.platform, Arc::new(self.level().clone())))
            }
            Command::EndTrial => {
                self.workspace.trial = None;
                self.workspace.is_trying_the_task = false;
            }

            Command::SetInTheWorkshop(is_in) => self.edit(Edit::Set(Setting::InTheWorkshop(is_in))),

            Command::File(FileCommand::Reply(Reply::Accept))
                if matches!(self.document.question, Some(Question::ChipName(_))) =>
            {
                self.make_chip()
            }
            Command::Workshop(command) => self.carry_out_in_the_workshop(command),
            Command::File(command) => self.carry_out_on_the_file(command),
            Command::Pack(command) => self.carry_out_on_the_pack(command),
        }
    }

    fn poll(&mut self, is_dragging: bool) {
        self.document.take_background_replies();
        if !is_dragging {
            self.document.follow_the_file();
        }
        if let Some(open) = &mut self.document.pack {
            open.checks.keep_up();
        }
    }

    /// Brings everything that depends on the level up to date with it.
    fn catch_up(&mut self) {
        if self.document.take_replacement() {
            self.workspace = Workspace::default();
            self.levels_opened += 1;
            self.repair.forget_the_wishes();
            self.start_the_machine();
        }
        // No command may reach a piece that cannot be seen, and the next one could act on the selection.
        if !self.selection().is_disjoint(&self.hidden_cells()) {
            self.reveal_stored_solution();
        }
        let level = self.document.session.level();
        if level.panel.is_some() {
            // A machine is no puzzle, so there is nothing to prove of it.
            self.proof.stop();
            self.workspace.ghosts = None;
            self.workspace.stepping.stop();
        } else if self.proof.follow(level) {
            // Ghosts that have been adopted as the solution are real pieces now.
            self.workspace.ghosts.take_if(|ghosts| level.solution.as_ref() == Some(&ghosts.placement));
        }
        self.repair.follow(level);
        self.workspace.case = self.workspace.case.min(self.row_count() - 1);
        self.follow_the_machine();
        if let Some(notice) = self.document.keep_up() {
            self.tell(notice);
        }
    }

    /// How many rows the level's table has, whether those are steps or cases.
    fn row_count(&self) -> usize {
        let board = &self.level().board;
        if board.steps.is_empty() { board.cases.len() } else { board.steps.len() }
    }

    pub(in crate::games::edit) fn tell(&mut self, notice: Notice) {
        self.workspace.notice = Some(Notice { text: self.document.without_internal_paths(&notice.text), ..notice });
        self.notices_given += 1;
    }

    /// Tells the designer an edit's notes, or why it was refused.
    fn report(&mut self, outcome: Result<Vec<String>, EditRefusal>) {
        match outcome {
            Ok(notes) if notes.is_empty() => self.workspace.notice = None,
            Ok(notes) => self.tell(Notice::note(notes.join(" "))),
            Err(refusal) => self.tell(Notice::refusal(refusal.sentence())),
        }
    }

    fn edit(&mut self, edit: Edit) {
        self.edit_all(vec![edit]);
    }

    /// Makes the edits as one undo step. A refusal leaves the rest unmade.
    pub(super) fn edit_all(&mut self, edits: Vec<Edit>) {
        // These gestures count down from the top, where a screen's, which count up or are hashes, do not meet them.
        self.last_batch -= 1;
        let (session, gesture) = (&mut self.document.session, Some(self.last_batch));
        let notes: Result<Vec<_>, _> = edits.into_iter().map(|edit| session.edit(edit, gesture)).collect();
        self.report(notes.map(|notes| notes.concat()));
    }

    fn draw(&mut self, edit: Edit, gesture: Option<u64>) {
        let spared = edit.clone().sparing(&self.hidden_cells());
        let has_met_a_hidden_tool = spared != edit;
        let outcome = self.document.session.edit(spared, gesture);
        // Pieces that did not fit go on floating, so that the designer can try elsewhere.
        if outcome.is_ok() && matches!(edit, Edit::Paste(..)) {
            self.workspace.floating = None;
        }
        self.report(outcome);
        if has_met_a_hidden_tool {
            self.reveal_stored_solution();
        }
    }

    fn reveal_stored_solution(&mut self) {
        self.workspace.ghosts = None;
        self.tell(Notice::note("A tool of the stored solution stands there, so that is shown again."));
    }

    fn set_cases(&mut self, cases: Result<Vec<Case>, String>) {
        match cases {
            Ok(cases) => self.edit(Edit::Set(Setting::Cases(cases))),
            Err(why) => self.tell(Notice::refusal(why)),
        }
    }

    fn toggle_players(&mut self) {
        let tools = || self.session().selected().filter(|(piece, _)| piece.can_be_a_tool());
        let are_all_the_players = tools().next().is_some() && tools().all(|(_, is_players)| is_players);
        self.edit(Edit::Change(self.selection().clone(), Attribute::IsPlayers(!are_all_the_players)));
    }

    pub(super) fn take_brush(&mut self, kind: Option<Kind>) {
        self.workspace.brush = Brush { kind, ..self.brush().emptied() };
        // A player has no swatches, so the colour of a filter must not pass to the next piece.
        if self.session().is_for_a_player() {
            self.workspace.brush.color = None;
        }
        self.workspace.floating = None;
    }

    /// Has the pieces in `text` follow the pointer.
    fn float(&mut self, text: &str) {
        match self.session().clip_of(text) {
            Ok(clip) => {
                self.workspace.floating = Some(clip);
                self.workspace.notice = None;
            }
            Err(error) => self.tell(Notice::refusal(format!("Neither pieces nor a share code: {error}."))),
        }
    }

    /// The letters stay in their order, so the word is still the word, and now reads along the light.
    fn order_along_light(&mut self) {
        let layout = Arc::new(Layout::new(&self.board_of(self.shown())));
        let mut unlit: BTreeSet<_> = word_cells(self.shown()).into_iter().collect();
        let mut order = Vec::new();
        for case in 0..layout.case_count {
            order.extend(BeamOrigins::new(&layout, case).arrivals().filter(|at| unlit.remove(at)));
        }
        self.edit_all(vec![Edit::Reorder(order), Edit::Spell(self.session().word())]);
    }
}
