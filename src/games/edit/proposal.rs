//! A repair that is sought in the background, and stands for as long as the designer does nothing but accept it.

use std::sync::Arc;

use super::change::{Edit, Setting};
use super::proof::patient_effort;
use crate::platform::{Job, JobContext, Platform, Worker};
use crate::reasoning::repair::{Aim, Change, NoRepair, changed, propose};
use crate::rules::level::Level;

pub type Proposal = Result<Vec<Change>, NoRepair>;

#[derive(serde::Serialize, serde::Deserialize)]
pub struct RepairJob(Level, Aim);

impl Job for RepairJob {
    type Answer = Proposal;

    fn run(self, context: &JobContext, _: &dyn Fn(Proposal)) -> Proposal {
        propose(&self.0, self.1, &patient_effort(context))
    }
}

pub struct LiveRepair {
    worker: Worker<RepairJob>,
    /// The level as it was seen last.
    level: Option<Level>,
    proposal: Option<Proposal>,
}

impl LiveRepair {
    pub fn new(platform: &Platform) -> Self {
        Self { worker: platform.worker(), level: None, proposal: None }
    }

    pub fn start(&mut self, level: &Level, aim: Aim) {
        (self.level, self.proposal) = (Some(level.clone()), None);
        self.worker.start(RepairJob(level.clone(), aim));
    }

    pub fn dismiss(&mut self) {
        (self.level, self.proposal) = (None, None);
        self.worker.cancel();
    }

    pub fn is_searching(&self) -> bool {
        self.level.is_some() && self.proposal.is_none()
    }

    /// Without the changes that have been made.
    pub fn proposal(&self) -> Option<&Proposal> {
        self.proposal.as_ref()
    }

    pub fn changes(&self) -> &[Change] {
        if let Some(Ok(changes)) = &self.proposal { changes } else { &[] }
    }

    pub fn follow(&mut self, level: &Level) {
        self.proposal = self.worker.take().or(self.proposal.take());
        let Some(old) = self.level.as_ref().filter(|old| !old.is_same_but_for_words(level)) else { return };
        let (made, left): (Vec<Change>, Vec<Change>) = self.changes().iter().partition(|it| it.is_made_in(level));
        if left.is_empty() || !by_cell(changed(old, &made)).is_same_but_for_words(&by_cell(level.clone())) {
            return self.dismiss();
        }
        (self.level, self.proposal) = (Some(level.clone()), Some(Ok(left)));
    }
}

fn by_cell(mut level: Level) -> Level {
    Arc::make_mut(&mut level.board.fixed).sort_by_key(|piece| piece.at);
    level
}

impl From<Change> for Edit {
    fn from(change: Change) -> Self {
        match change {
            Change::Leave(tool, left) => Self::Set(Setting::Tools(tool, left)),
            Change::Add(kind, at) => Self::Paint(kind, [at].into()),
        }
    }
}
