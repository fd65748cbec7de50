//! What a build level in play holds, and how its verdict follows the player's work.

use super::joins::unjoined_outputs;
use super::showing::Showing;
use crate::games::audio::Cue;
use crate::games::edit::change::edit::{Edit, Setting};
use crate::games::edit::change::parts::built_board;
use crate::games::edit::editing::brush::BeamTool;
use crate::games::edit::editing::command::{Command, WorkshopCommand};
use crate::games::edit::editing::state::Editing;
use crate::games::edit::files::notice::Notice;
use crate::games::workshop::PanelCommand;
use crate::platform::{Platform, Worker};
use crate::reasoning::equal::PROGRESS_STEPS;
use crate::reasoning::judge::{Certainty, Failure, JudgeRequest, Judgement, Verdict, Wanted};
use crate::rules::board::{Label, Numbers, Piece, chips_used_by};
use crate::rules::level::{KitItem, Level, Scores, Task};

#[derive(Clone)]
pub enum BuildCommand {
    Edit(Command),
    /// Sets the machine to this row of the wanted table.
    ShowRow(usize),
    /// Sets the machine to this step of the run that fails.
    ShowStepOfTheFailure(usize),
    /// Sets the machine to where it goes wrong.
    ShowTheFailure,
    NextHint,
    /// Puts the board back as the level began. It can be undone.
    StartAgain,
    StopJudging,
    JudgeAgain,
}

/// How the player's machine stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing<'a> {
    /// The judge has done this share of its work.
    Judging(f32),
    /// The player has stopped the judge.
    Unjudged,
    /// A program has a mistake in its text, so there is nothing to judge.
    Draft,
    /// Nothing has been placed, so there is no fault to speak of.
    Bare,
    /// The machine is half built: no beam leads to this output yet.
    Unjoined(&'a Label),
    Wrong(&'a Failure),
    Won(&'a Scores, Certainty),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Win {
    /// The winning machine, as [`Level::read_work`] reads it.
    pub work: String,
    pub scores: Scores,
}

pub struct Building {
    editing: Editing,
    /// The level as it is stored. The player's machine is held against its solution.
    standard: Level,
    task: Task,
    wanted: Wanted,
    worker: Worker<JudgeRequest>,
    /// The pieces that the judgement is about, or will be.
    judged: Vec<Piece>,
    judgement: Option<Judgement>,
    /// The outputs to which the machine that was last judged has no beam yet.
    unjoined: Vec<Label>,
    showing: Showing,
    /// The best score in each measure, over all of the player's wins.
    best: Option<Scores>,
    hints_shown: usize,
    has_changed: bool,
    win: Option<Win>,
    has_new_stars: bool,
    cues: Vec<Cue>,
}

impl Building {
    /// `level` has the player's own chips, and `standard` is the same level with the stored ones. `work` is what
    /// [`Self::take_changed_work`] last gave.
    pub fn new(level: Level, standard: Level, work: Option<&str>, best: Option<Scores>, platform: &Platform) -> Self {
        let task = level.task.clone().unwrap_or_default();
        let (placed, trouble) = match work.map(|text| level.read_work(text)) {
            Some(Ok(placed)) => (placed, None),
            Some(Err(error)) => (task.start.clone(), Some(error.cause)),
            None => (task.start.clone(), None),
        };
        let mut editing = Editing::for_a_player(platform, as_built(level, placed.clone()));
        if asks_only_for_a_program(&standard) {
            editing.keep_to_programs();
        }
        editing.apply(Command::Workshop(WorkshopCommand::TakeBeamTool(BeamTool::Draw)));
        if let Some(cause) = trouble {
            editing.tell(Notice::warning(format!("Your earlier machine does not fit this level: {cause}.")));
        }
        let wanted = Wanted::of(&standard);
        let mut building = Self {
            editing,
            showing: Showing::new(&wanted),
            wanted,
            standard,
            task,
            worker: platform.worker(),
            judged: placed,
            judgement: None,
            unjoined: Vec::new(),
            best,
            hints_shown: 0,
            has_changed: false,
            win: None,
            has_new_stars: false,
            cues: Vec::new(),
        };
        if building.wanted.shape.has_memory() {
            building.apply(BuildCommand::ShowRow(0));
        }
        building.judge();
        building
    }

    pub fn editing(&self) -> &Editing {
        &self.editing
    }

    /// The canvas sends its own commands. The next [`Self::update`] takes in what they have done.
    pub fn editing_mut(&mut self) -> &mut Editing {
        &mut self.editing
    }

    /// The level as it is stored.
    pub fn level(&self) -> &Level {
        &self.standard
    }

    pub fn task(&self) -> &Task {
        &self.task
    }

    pub fn wanted(&self) -> &Wanted {
        &self.wanted
    }

    /// What the machine gives in the first rows of the wanted table, as far as that is known.
    pub fn given_rows(&self) -> &[Numbers] {
        self.judgement.as_ref().map_or(&[], |judgement| &judgement.rows)
    }

    /// Whether `output` has all the beams that it needs, rightly or wrongly.
    pub fn is_joined(&self, output: &Label) -> bool {
        self.standing() != Standing::Bare && !self.unjoined.contains(output)
    }

    pub fn best(&self) -> Option<&Scores> {
        self.best.as_ref()
    }

    /// It is 0 until the level is won.
    pub fn stars(&self) -> u8 {
        self.best.as_ref().map_or(0, |best| best.stars(&self.task.records))
    }

    pub fn hints_shown(&self) -> &[String] {
        &self.standard.hints[..self.hints_shown]
    }

    pub fn standing(&self) -> Standing<'_> {
        match self.judgement.as_ref().map(|judgement| &judgement.verdict) {
            _ if self.has_a_draft() => Standing::Draft,
            None => Standing::Judging(self.worker.progress().steps() as f32 / PROGRESS_STEPS as f32),
            Some(Verdict::Cancelled) => Standing::Unjudged,
            Some(Verdict::Won { scores, certainty }) => Standing::Won(scores, *certainty),
            Some(Verdict::Failed(_)) if self.judged.is_empty() => Standing::Bare,
            Some(Verdict::Failed(failure)) => match self.unjoined.first() {
                Some(output) => Standing::Unjoined(output),
                None => Standing::Wrong(failure),
            },
        }
    }

    fn has_a_draft(&self) -> bool {
        self.judged.iter().filter_map(|piece| piece.chip.as_ref()?.program.as_ref()).any(|program| program.is_draft)
    }

    /// Whether a machine that will finish by itself is still at work.
    pub fn is_running_a_program(&self) -> bool {
        self.has_a_program() && self.editing.run().is_some_and(|run| run.is_running())
    }

    fn has_a_program(&self) -> bool {
        self.task.finish.is_some() && self.editing.console().is_some_and(|console| !console.programs().is_empty())
    }

    /// What the computer has typed up to the step on show, if it can type.
    pub fn typed(&self) -> Option<String> {
        self.editing.console()?.typed(self.editing.run()?)
    }

    fn failure(&self) -> Option<&Failure> {
        match &self.judgement.as_ref()?.verdict {
            Verdict::Failed(failure) => Some(failure),
            _ => None,
        }
    }

    pub fn showing(&self) -> &Showing {
        &self.showing
    }

    /// The player's work, if it has changed since this was last asked.
    pub fn take_changed_work(&mut self) -> Option<String> {
        if std::mem::take(&mut self.has_changed) { Some(self.editing.level().work_text(&self.judged)) } else { None }
    }

    /// The latest machine that has been judged to win, once.
    pub fn take_win(&mut self) -> Option<Win> {
        self.win.take()
    }

    /// Whether a win has brought a star since this was last asked.
    pub fn take_new_stars(&mut self) -> bool {
        std::mem::take(&mut self.has_new_stars)
    }

    pub fn take_cues(&mut self) -> Vec<Cue> {
        std::mem::take(&mut self.cues)
    }

    pub fn apply(&mut self, command: BuildCommand) {
        match command {
            BuildCommand::Edit(Command::Workshop(WorkshopCommand::Panel(PanelCommand::Step)))
                if self.showing.step_on(&mut self.editing) => {}
            BuildCommand::Edit(command) => self.editing.apply(command),
            BuildCommand::ShowRow(row) => self.showing.show_row(&self.wanted, row, &mut self.editing),
            BuildCommand::ShowStepOfTheFailure(step) => self.show_the_failure(Some(step)),
            BuildCommand::ShowTheFailure => self.show_the_failure(None),
            BuildCommand::NextHint => self.hints_shown = self.standard.hints.len().min(self.hints_shown + 1),
            BuildCommand::StartAgain => {
                self.editing.apply(Command::Workshop(WorkshopCommand::LeaveTo(0)));
                self.editing.apply(Command::Edit(vec![Edit::Set(Setting::Solution(self.task.start.clone()))]));
            }
            BuildCommand::StopJudging if self.judgement.is_none() => {
                self.worker.cancel();
                self.judgement = Some(Judgement { rows: Vec::new(), verdict: Verdict::Cancelled });
            }
            BuildCommand::StopJudging => {}
            BuildCommand::JudgeAgain => self.judge(),
        }
        self.update();
    }

    /// Takes in any edit and any answer of the judge. It is called in each frame.
    pub fn update(&mut self) {
        let placed = self.editing.level().solution.as_deref().unwrap_or_default();
        if placed != self.judged {
            if !differ_only_in_programs(placed, &self.judged) {
                self.cues.push(if placed.len() < self.judged.len() { Cue::Take } else { Cue::Place });
            }
            self.judged = placed.to_vec();
            self.has_changed = true;
            self.judge();
        } else if let Some(judgement) = self.worker.take() {
            self.take_in(judgement);
        }
        self.showing.follow(&self.wanted, &self.editing);
    }

    fn judge(&mut self) {
        self.worker.cancel();
        self.judgement = None;
        self.showing.start_again(&mut self.editing);
        if self.has_a_draft() {
            return;
        }
        let request = JudgeRequest { standard: self.standard.clone(), board: built_board(self.editing.level()) };
        match request.answer_at_once() {
            Some(judgement) => self.take_in(judgement),
            None => self.worker.start(request),
        }
    }

    fn take_in(&mut self, judgement: Judgement) {
        self.showing.follow(&self.wanted, &self.editing);
        self.unjoined.clear();
        match &judgement.verdict {
            Verdict::Won { scores, .. } => {
                let stars = self.stars();
                self.best = Some(self.best.take().unwrap_or_default().best_with(scores));
                self.win = Some(Win { work: self.editing.level().work_text(&self.judged), scores: scores.clone() });
                if self.stars() > stars {
                    self.has_new_stars = true;
                    self.cues.push(Cue::Win);
                    // The judge has run the program unseen. The player has earned the sight of it.
                    if self.has_a_program() {
                        self.showing.show_row(&self.wanted, 0, &mut self.editing);
                        self.editing.apply(Command::Workshop(WorkshopCommand::Panel(PanelCommand::SetRunning(true))));
                    }
                }
            }
            Verdict::Failed(failure) => {
                self.unjoined = unjoined_outputs(&built_board(self.editing.level()), &self.wanted, failure);
                // Suns that jumped about while the machine is half built would only distract.
                if self.unjoined.is_empty() && !self.judged.is_empty() {
                    self.showing.bring_up(&self.wanted, failure, &mut self.editing);
                }
            }
            Verdict::Cancelled => {}
        }
        self.judgement = Some(judgement);
    }

    fn show_the_failure(&mut self, step: Option<usize>) {
        if let Some(failure) = self.failure().cloned() {
            self.showing.show_failure(&self.wanted, &failure, step, &mut self.editing);
        }
    }
}

/// `level` as its player edits it, with their own pieces for its solution, and nothing that would give that away.
fn as_built(level: Level, placed: Vec<Piece>) -> Level {
    let mut chips = level.given_chips();
    chips.extend(chips_used_by(&placed));
    let task = level.task.map(|task| Task { start: Vec::new(), rivals: Vec::new(), ..task });
    Level { solution: Some(placed), panel: Some(level.panel.unwrap_or_default()), task, chips, ..level }
}

/// Whether the kit has nothing but a program, and the stored solution is the start with other text in its chips.
fn asks_only_for_a_program(level: &Level) -> bool {
    let Some((task, solution)) = level.task.as_ref().zip(level.solution.as_ref()) else { return false };
    task.kit.0 == [KitItem::Program] && differ_only_in_programs(&task.start, solution)
}

/// Whether the same pieces stand in the same places, whatever their programs say.
fn differ_only_in_programs(one: &[Piece], other: &[Piece]) -> bool {
    let without_its_program =
        |piece: &Piece| Piece { chip: piece.chip.clone().filter(|chip| chip.program.is_none()), ..piece.clone() };
    one.iter().map(without_its_program).eq(other.iter().map(without_its_program))
}
