//! One level being played: the board and its history, the attempt, the hints, the row and round on show, and the win.
//!
//! A *row* is a case of the level's truth table, or a step of its table of steps if it has one of those.
//!
//! A play changes only by [`Play::apply`]. Whoever shows it has the board traced, on either engine, and hands the reading
//! back as a command, which decides the win. Only a table of steps is judged here, since that takes a whole run.
//!
//! A level in the game, a replay, the field guide and the editor's
//! trial are each one of these.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::arrangement::{Arrangement, Misfit, Position, Trail};
use super::attempt::{Attempt, AttemptEvent};
use super::events::{Chimes, PlayEvent, Win};
use super::step_check::{StepCheck, StepReport};
use super::{Hints, History, Lesson, Stepping};
use crate::games::audio::Cue;
use crate::platform::Platform;
use crate::rules::board::{Board, Cell, Move, Piece, Refusal, tools_used};
use crate::rules::level::Level;
use crate::rules::optics::Kind;
use crate::rules::trace::{CaseOutcome, Reading};

#[derive(Clone, Copy, Debug)]
pub enum Command<'a> {
    /// Moves in a row that have the same `gesture` undo as one.
    Make {
        step: Move,
        gesture: Option<u64>,
    },
    /// Puts every tool back.
    Clear,
    Undo,
    Redo,
    /// Replaces the player's tools with a kept solution. If that `is_hinted`, it makes the attempt an aided one.
    LayOut {
        placed: &'a [Piece],
        is_hinted: bool,
    },
    ShowRow(usize),
    /// Shows a later round of the circuit, or an earlier one if the number is negative.
    StepRound(i32),
    StopStepping,
    AskForHint,
    /// Takes in what the jobs have come to, and has a changed board run through its table of steps.
    Poll,
    PutHintAway,
    /// Hands in a reading of `board`. It is ignored unless that is the player's board, and not a preview of a drag.
    Observe {
        board: &'a Board,
        reading: &'a Reading,
    },
    /// Ends the attempt without a win, as dusk does in a race.
    Lose,
}

pub struct Play {
    level: Arc<Level>,
    history: History<Position>,
    attempt: Attempt,
    hints: Hints,
    /// The index of the row whose light is on show.
    row: usize,
    /// Whether the player has chosen the row on show since the board last changed.
    is_row_chosen: bool,
    /// Only a level with a table of steps has this.
    step_check: Option<StepCheck>,
    stepping: Stepping,
    /// How the trace of the board, case and round on show ended. None from a change of any of them until its reading.
    outcome: Option<CaseOutcome>,
    /// Whether the last verdict was a win. It stands through the frame or two that a changed board takes to be judged.
    verdict: Option<bool>,
    /// Whether that verdict is of the present board.
    is_judged: bool,
    chimes: Chimes,
    events: Vec<PlayEvent>,
}

impl Play {
    /// Begins on the level's bare board.
    pub fn new(platform: &Platform, level: Arc<Level>) -> Self {
        let board = level.board.clone();
        Self::on(platform, level, board)
    }

    /// Begins on `board`, which is the level's with some tools already placed.
    pub fn on(platform: &Platform, level: Arc<Level>, board: Board) -> Self {
        Self {
            hints: Hints::new(platform, level.clone(), 0),
            level,
            row: board.brightest_case(),
            step_check: if board.steps.is_empty() { None } else { Some(StepCheck::new(platform)) },
            history: History::new(Position::unaided(board)),
            attempt: Attempt::Unaided,
            is_row_chosen: false,
            stepping: Stepping::default(),
            outcome: None,
            verdict: None,
            is_judged: false,
            chimes: Chimes::default(),
            events: Vec::new(),
        }
    }

    /// Begins on the bare board, from which redo leads through the level's stored solution.
    pub fn replaying(platform: &Platform, level: Arc<Level>) -> Self {
        let trail = Trail::toward_the_solution(&level);
        let mut play = Self::new(platform, level);
        play.history.resume(trail.undo, trail.redo);
        play
    }

    /// Goes on from a save.
    pub fn resumed(platform: &Platform, level: Arc<Level>, saved: &Arrangement) -> Result<Self, Misfit> {
        let trail = saved.trail_on(&level.board);
        let mut play = Self::on(platform, level.clone(), saved.onto(&level.board)?);
        play.history.resume(trail.undo, trail.redo);
        play.hints = Hints::new(platform, level, saved.hints_read());
        play.attempt = saved.attempt();
        // The save of a race holds no board, so an attempt that was over there ends here.
        play.end_the_attempt_if_cleared();
        Ok(play)
    }

    /// What [`Self::resumed`] goes on from.
    pub fn arrangement(&self) -> Arrangement {
        let (undo, redo) = self.history.steps();
        Arrangement::of_a_play(self.board(), self.attempt, self.hints.read_count(), undo, redo)
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    pub fn board(&self) -> &Board {
        &self.history.present().board
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn attempt(&self) -> Attempt {
        self.attempt
    }

    pub fn hints(&self) -> &Hints {
        &self.hints
    }

    pub fn row(&self) -> usize {
        self.row
    }

    pub fn row_count(&self) -> usize {
        self.board().cases.len().max(self.board().steps.len())
    }

    /// The case to trace. A level with a table of steps has only the plain one.
    pub fn case(&self) -> usize {
        if self.step_check.is_some() { 0 } else { self.row }
    }

    /// Whether the player has chosen the row on show since the board last changed.
    pub fn is_row_chosen(&self) -> bool {
        self.is_row_chosen
    }

    /// The row to show when the sun at `at` is clicked. That is a case in which the sun is flipped, and as few others
    /// as can be, or else the next step in which the sun shines differently.
    pub fn row_with_a_sun_flipped(&self, at: Cell) -> Option<usize> {
        let board = self.board();
        let sun = board.piece_at(at).filter(|piece| piece.kind == Kind::Sun)?;
        let name = sun.name.as_ref()?;
        if self.step_check.is_some() {
            let number = |step: usize| board.steps[step].inputs.get(name).copied().unwrap_or(0);
            let bits = |step: usize| (number(step) >> sun.place) & ((1 << sun.bits) - 1);
            return (self.row..board.steps.len()).chain(0..self.row).find(|&step| bits(step) != bits(self.row));
        }
        let off = |case: usize| BTreeSet::from_iter(&board.cases[case].off);
        let now = off(self.row);
        let flipped = (0..board.cases.len()).filter(|&case| off(case).contains(name) != now.contains(name));
        flipped.min_by_key(|&case| off(case).symmetric_difference(&now).count())
    }

    /// What the present board makes of the level's table of steps, once that is known.
    pub fn step_report(&self) -> Option<&Arc<StepReport>> {
        self.step_check.as_ref()?.report_on(self.board())
    }

    /// Whether a job is at work, so that [`Command::Poll`] will soon have news.
    pub fn is_waiting(&self) -> bool {
        self.hints.is_searching() || self.step_check.as_ref().is_some_and(StepCheck::is_busy)
    }

    pub fn stepping(&self) -> Stepping {
        self.stepping
    }

    /// Whether the case on show is known to take more than one round, so that there is something to step through.
    pub fn has_rounds(&self) -> bool {
        self.outcome.is_some_and(|outcome| outcome.rounds > 1)
    }

    pub fn is_won(&self) -> bool {
        self.verdict == Some(true)
    }

    /// What has happened since the last call, in its order.
    pub fn take_events(&mut self) -> Vec<PlayEvent> {
        std::mem::take(&mut self.events)
    }

    /// Carries out a command. If it is a move that the rules refuse, the reason is returned and the board is as it was.
    pub fn apply(&mut self, command: Command) -> Option<Refusal> {
        match command {
            Command::Make { step, gesture } => match self.board().apply(step) {
                Ok(board) => self.commit(board, gesture),
                Err(refusal) => {
                    self.events.push(PlayEvent::Sound(Cue::Refuse));
                    return Some(refusal);
                }
            },
            Command::Clear => self.commit(self.board().with_placed(Vec::new()), None),
            Command::Undo => self.travel(History::undo),
            Command::Redo => self.travel(History::redo),
            Command::LayOut { placed, is_hinted } => self.lay_out(placed, is_hinted),
            Command::ShowRow(row) => self.show_row(row),
            // A step's picture is that of its last round, and has no others.
            Command::StepRound(_) if self.step_check.is_some() => {}
            Command::StepRound(by) => {
                let mut stepping = self.stepping;
                stepping.step(by, self.outcome);
                self.show_round(stepping);
            }
            Command::StopStepping => self.show_round(Stepping::default()),
            Command::AskForHint => self.ask_for_a_hint(),
            Command::Poll => self.poll(),
            Command::PutHintAway => self.hints.put_away(),
            Command::Observe { board, reading } => self.observe(board, reading),
            Command::Lose => self.attempt = self.attempt.after(AttemptEvent::Finish),
        }
        None
    }

    fn commit(&mut self, board: Board, gesture: Option<u64>) {
        let before = self.history.present().clone();
        // The mark is carried over, so that a gesture which ends where it began leaves an equal position, and no step.
        let is_hinted = before.is_hinted && !board.placed.is_empty();
        self.history.commit(Position { board, is_hinted }, gesture);
        self.follow_a_change(&before.board);
    }

    /// Moves through the history by undo or redo.
    fn travel(&mut self, go: fn(&mut History<Position>)) {
        let before = self.board().clone();
        go(&mut self.history);
        if self.history.present().is_hinted {
            self.attempt = self.attempt.after(AttemptEvent::Recall);
        }
        self.follow_a_change(&before);
    }

    fn lay_out(&mut self, placed: &[Piece], is_hinted: bool) {
        if is_hinted && self.board().placed != placed {
            self.attempt = self.attempt.after(AttemptEvent::Recall);
        }
        self.commit(self.board().with_placed(placed.to_vec()), None);
    }

    /// Brings all that depends on the board up to date, if the board is no longer `before`.
    fn follow_a_change(&mut self, before: &Board) {
        let board = &self.history.present().board;
        if board == before {
            return;
        }
        self.events.extend(PlayEvent::of_a_change(before, board));
        self.hints.follow_a_change(board);
        // A board is judged only by a whole trace, so stepping would hold back its win.
        self.stepping.stop();
        self.outcome = None;
        self.is_judged = false;
        self.is_row_chosen = false;
        self.end_the_attempt_if_cleared();
    }

    fn end_the_attempt_if_cleared(&mut self) {
        if !self.board().placed.is_empty() {
            return;
        }
        let ended = std::mem::take(&mut self.attempt);
        self.attempt = ended.after(AttemptEvent::Clear);
        if self.attempt != ended {
            // Undo and redo still lead to the boards of the attempt that has ended, so those must bring its hints back.
            self.history.change_all(|position| position.is_hinted = !position.board.placed.is_empty());
            self.hints.forget();
        }
    }

    fn show_row(&mut self, row: usize) {
        self.is_row_chosen = true;
        if row != self.row && row < self.row_count() {
            self.row = row;
            self.outcome = None;
            self.events.push(PlayEvent::Learned(Lesson::Rows));
        }
    }

    fn show_round(&mut self, stepping: Stepping) {
        if stepping != self.stepping {
            self.stepping = stepping;
            self.outcome = None;
        }
    }

    fn ask_for_a_hint(&mut self) {
        if self.is_won() {
            return;
        }
        self.show_round(Stepping::default());
        self.attempt = self.attempt.after(AttemptEvent::Hint);
        self.hints.ask(&self.history.present().board);
        self.events.push(PlayEvent::Learned(Lesson::Hint));
    }

    fn poll(&mut self) {
        self.hints.take_the_answer();
        if let Some(check) = &mut self.step_check {
            check.poll(&self.history.present().board, self.row);
        }
        if let Some(report) = self.step_report() {
            self.judge(report.fault.is_none());
        }
    }

    fn observe(&mut self, board: &Board, reading: &Reading) {
        let is_awaited = self.outcome.is_none() && Stepping::of(&reading.layout) == self.stepping;
        if !is_awaited || board != self.board() || self.step_check.is_some() {
            return;
        }
        if reading.case == self.row {
            self.outcome = Some(reading.outcome());
        }
        if self.stepping.round().is_none() {
            self.events.extend(self.chimes.follow(reading).into_iter().map(PlayEvent::Sound));
            self.judge(reading.verdict.won);
        }
    }

    /// Takes the verdict on the present board, unless that has had one.
    fn judge(&mut self, is_won: bool) {
        if self.is_judged {
            return;
        }
        // There is no fanfare for a board that opens won, or for a move from one win to another.
        if is_won && self.verdict == Some(false) {
            self.events.push(PlayEvent::Sound(Cue::Win));
        }
        if is_won {
            self.win();
        }
        self.verdict = Some(is_won);
        self.is_judged = true;
    }

    fn win(&mut self) {
        let tools = tools_used(&self.board().placed);
        self.events.push(PlayEvent::Won(Win { tools, is_aided: self.attempt.is_aided() }));
        self.attempt = self.attempt.after(AttemptEvent::Finish);
        self.hints.put_away();
        let case = self.case_that_shows_the_word();
        if case != self.case() {
            self.row = case;
            self.outcome = None;
        }
    }

    /// A case that lights the most glyphs. The case on show is preferred.
    fn case_that_shows_the_word(&self) -> usize {
        let board = self.board();
        let glyphs = board.fixed.iter().filter(|piece| piece.letter.is_some());
        let names: Vec<_> = glyphs.filter_map(|glyph| glyph.name.as_ref()).collect();
        let dark_glyphs = |case: usize| names.iter().filter(|&&name| board.cases[case].dark.contains(name)).count();
        (0..board.cases.len()).min_by_key(|&case| (dark_glyphs(case), case != self.case())).unwrap_or(0)
    }
}

#[cfg(test)]
impl Play {
    /// Traces the board, case and round on show, and hands in the reading, as a screen does.
    pub fn trace(&mut self) {
        let board = self.board().clone();
        let layout = crate::rules::trace::Layout::new(&board).with_limits(self.stepping.limits());
        let reading = crate::rules::trace::CpuTracer::default().reading(&Arc::new(layout), self.case());
        self.apply(Command::Observe { board: &board, reading: &reading });
        self.apply(Command::Poll);
    }

    /// Puts these tools on the board in place of any others, as if by hand, and traces it.
    pub fn build(&mut self, placed: &[Piece]) {
        self.commit(self.board().with_placed(placed.to_vec()), None);
        self.trace();
    }
}
