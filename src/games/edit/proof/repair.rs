//! A repair that is sought in the background, and stands for as long as the designer does nothing but accept it.

use std::sync::Arc;

use super::job::editor_effort;
use crate::games::edit::change::edit::{Edit, Setting};
use crate::platform::{Job, JobContext, Platform, Worker};
use crate::reasoning::repair::{Aim, Change, NoRepair, changed, propose};
use crate::rules::level::Level;

pub type Proposal = Result<Vec<Change>, NoRepair>;

#[derive(serde::Serialize, serde::Deserialize)]
pub struct RepairJob(Level, Aim);

impl Job for RepairJob {
    type Answer = Proposal;

    fn run(self, context: &JobContext, _: &dyn Fn(Proposal)) -> Proposal {
        propose(&self.0, self.1, &editor_effort(context))
    }
}

pub struct LiveRepair {
    worker: Worker<RepairJob>,
    /// The level that the repair is for. `None` means that no repair is sought or proposed.
    level: Option<Level>,
    proposal: Option<Proposal>,
}

impl LiveRepair {
    pub fn new(platform: &Platform) -> Self {
        Self { worker: platform.worker(), level: None, proposal: None }
    }

    pub fn start(&mut self, level: &Level, aim: Aim) {
        self.level = Some(level.clone());
        self.proposal = None;
        self.worker.start(RepairJob(level.clone(), aim));
    }

    pub fn dismiss(&mut self) {
        self.level = None;
        self.proposal = None;
        self.worker.cancel();
    }

    pub fn is_searching(&self) -> bool {
        self.level.is_some() && self.proposal.is_none()
    }

    /// The repair that was found, without those of its changes that have been accepted.
    pub fn proposal(&self) -> Option<&Proposal> {
        self.proposal.as_ref()
    }

    pub fn changes(&self) -> &[Change] {
        if let Some(Ok(changes)) = &self.proposal { changes } else { &[] }
    }

    /// Takes in what the job has found. If `level` has changed in any way but by accepting some of the repair, the
    /// repair no longer applies, and is dismissed.
    pub fn follow(&mut self, level: &Level) {
        if let Some(proposal) = self.worker.take() {
            self.proposal = Some(proposal);
        }
        let Some(old) = self.level.as_ref().filter(|old| !old.is_same_but_for_words(level)) else { return };
        let (made, left): (Vec<Change>, Vec<Change>) =
            self.changes().iter().partition(|change| change.is_made_in(level));
        if left.is_empty() || !sorted_by_cell(changed(old, &made)).is_same_but_for_words(&sorted_by_cell(level.clone()))
        {
            return self.dismiss();
        }
        self.level = Some(level.clone());
        self.proposal = Some(Ok(left));
    }
}

/// Changes may be accepted in any order, so two levels are compared with their pieces in a fixed one.
fn sorted_by_cell(mut level: Level) -> Level {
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
