//! Which hint is on show. The level's written hints come first, and after them the solver's advice, from a job.

use std::sync::Arc;

use super::advice::{Advice, PATIENCE, advise};
use crate::platform::{Job, JobContext, Platform, Worker};
use crate::reasoning::solve::Effort;
use crate::rules::board::Board;
use crate::rules::level::Level;

/// Looks for the next move from the player's board.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct AdviceJob(Arc<Level>, Board);

impl Job for AdviceJob {
    type Answer = Option<Advice>;

    fn run(self, context: &JobContext, _: &dyn Fn(Self::Answer)) -> Self::Answer {
        advise(&self.0, &self.1, &Effort::of_job(context, PATIENCE))
    }
}

enum OnShow {
    Nothing,
    /// The level's written hint with this index.
    Written(usize),
    Searching,
    Advice(Advice),
    /// The search has found no way to win.
    NoWay,
}

pub struct Hints {
    level: Arc<Level>,
    on_show: OnShow,
    /// How many of the written hints have been shown in this attempt.
    read: usize,
    /// The index of the written hint that comes next. Once it is past the last, advice comes next.
    next: usize,
    worker: Worker<AdviceJob>,
}

impl Hints {
    /// If some written hints have been `read`, it shows the last of them and goes on from there.
    pub(super) fn new(platform: &Platform, level: Arc<Level>, read: usize) -> Self {
        let read = read.min(level.hints.len());
        let on_show = read.checked_sub(1).map_or(OnShow::Nothing, OnShow::Written);
        Self { level, on_show, read, next: read, worker: platform.worker() }
    }

    pub(super) fn ask(&mut self, board: &Board) {
        if self.next < self.level.hints.len() {
            self.on_show = OnShow::Written(self.next);
            self.next += 1;
            self.read = self.read.max(self.next);
        } else if !self.is_searching() {
            self.worker.start(AdviceJob(self.level.clone(), board.clone()));
            self.on_show = OnShow::Searching;
        }
    }

    /// Shows the search's answer, if it has come.
    pub(super) fn take_the_answer(&mut self) {
        if self.is_searching()
            && let Some(answer) = self.worker.take()
        {
            self.on_show = answer.map_or(OnShow::NoWay, OnShow::Advice);
        }
    }

    /// Takes down a hint that was about the board before it changed, unless it is advice that is still to be obeyed.
    pub(super) fn follow_a_change(&mut self, board: &Board) {
        let still_holds = match &self.on_show {
            OnShow::Nothing | OnShow::Written(_) => true,
            OnShow::Advice(advice) => advice.applies_to(board),
            OnShow::Searching | OnShow::NoWay => false,
        };
        if !still_holds {
            self.take_down();
        }
    }

    fn take_down(&mut self) {
        self.worker.cancel();
        self.on_show = OnShow::Nothing;
    }

    /// Takes the hint down, and makes the first written hint the next.
    pub(super) fn put_away(&mut self) {
        self.take_down();
        self.next = 0;
    }

    /// Also forgets what has been read, so that a new attempt cannot read it for nothing.
    pub(super) fn forget(&mut self) {
        self.put_away();
        self.read = 0;
    }

    /// How many of the level's written hints have been shown in this attempt.
    pub fn read_count(&self) -> usize {
        self.read
    }

    /// Whether a hint is on show, or on its way.
    pub fn is_on_show(&self) -> bool {
        !matches!(self.on_show, OnShow::Nothing)
    }

    pub fn is_searching(&self) -> bool {
        matches!(self.on_show, OnShow::Searching)
    }

    pub fn advice(&self) -> Option<&Advice> {
        if let OnShow::Advice(advice) = &self.on_show { Some(advice) } else { None }
    }

    /// The level's story and the hints that have been read, as paragraphs. None before the first of those hints.
    pub fn read_so_far(&self) -> Option<String> {
        if self.read == 0 {
            return None;
        }
        let hints = (1..).zip(&self.level.hints[..self.read]).map(|(number, hint)| format!("Hint {number}: {hint}"));
        Some(self.level.story.iter().cloned().chain(hints).collect::<Vec<_>>().join("\n\n"))
    }

    /// What the status line says of the hint on show.
    pub fn words(&self) -> Option<String> {
        let is_searched = !self.level.board.is_machine();
        match self.on_show {
            OnShow::Nothing => None,
            OnShow::Written(index) => {
                let count = self.level.hints.len();
                let more = if index + 1 == count { " Ask again to be shown a move." } else { "" };
                Some(format!("Hint {} of {count}: {}{more}", index + 1, self.level.hints[index]))
            }
            OnShow::Searching => Some("Looking for your next move…".into()),
            OnShow::Advice(_) if !is_searched => {
                Some("The hint on the board follows the designer's solution. A way of your own may work too.".into())
            }
            OnShow::NoWay if !is_searched => {
                Some("The game cannot search for machines, and this level has no stored solution that wins.".into())
            }
            OnShow::Advice(_) => Some("The hint is marked on the board.".into()),
            OnShow::NoWay => Some("No way to win was found from here.".into()),
        }
    }
}
