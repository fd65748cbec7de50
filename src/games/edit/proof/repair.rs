//! A repair that is sought in the background, and stands for as long as the designer does nothing but accept it.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::job::editor_effort;
use crate::games::edit::change::edit::{Edit, Setting};
use crate::platform::{Job, JobContext, Platform, Worker};
use crate::reasoning::repair::{Aim, Change, KeepFree, NoRepair, Wishes, changed, propose};
use crate::rules::board::{Cell, Size};
use crate::rules::level::Level;

pub type Proposal = Result<Vec<Change>, NoRepair>;

#[derive(serde::Serialize, serde::Deserialize)]
pub struct RepairJob(Level, Wishes);

impl Job for RepairJob {
    type Answer = Proposal;

    fn run(self, context: &JobContext, _: &dyn Fn(Proposal)) -> Proposal {
        propose(&self.0, &self.1, &editor_effort(context))
    }
}

/// What the designer can ask in place of the repair that is proposed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RepairWish {
    Another,
    /// Goes back to the first proposal.
    StartOver,
    Keep(KeepFree),
    /// Lets repairs use every cell again.
    KeepNothing,
}

pub struct LiveRepair {
    worker: Worker<RepairJob>,
    /// The level that the repair is for. `None` means that no repair is sought or proposed.
    level: Option<Level>,
    proposal: Option<Proposal>,
    /// What is kept free outlasts a repair, and so holds for the next one too.
    wishes: Wishes,
    /// The size of the board on which those wishes were made. On another, their cells may be elsewhere.
    size: Option<Size>,
    /// The cells that the repair under way keeps free.
    kept_cells: BTreeSet<Cell>,
    /// The cells of the proposal that a beam crosses.
    lit_cells: BTreeSet<Cell>,
}

impl LiveRepair {
    pub fn new(platform: &Platform) -> Self {
        Self {
            worker: platform.worker(),
            level: None,
            proposal: None,
            wishes: Aim::Fair.into(),
            size: None,
            kept_cells: BTreeSet::new(),
            lit_cells: BTreeSet::new(),
        }
    }

    pub fn start(&mut self, level: &Level, aim: Aim) {
        if self.size.replace(level.board.size) != Some(level.board.size) {
            self.wishes.kept_free.clear();
        }
        self.wishes.aim = aim;
        self.heed(level, RepairWish::StartOver);
    }

    /// Looks for a repair anew, with one more wish.
    pub fn heed(&mut self, level: &Level, wish: RepairWish) {
        let proposed = self.changes().to_vec();
        match wish {
            RepairWish::Another => self.wishes.declined.push(proposed),
            RepairWish::StartOver => {}
            RepairWish::Keep(place) => self.wishes.kept_free.push(place),
            RepairWish::KeepNothing => self.wishes.kept_free.clear(),
        }
        if wish != RepairWish::Another {
            self.wishes.declined.clear();
        }
        self.kept_cells = self.wishes.kept_free.iter().flat_map(|place| place.cells(level)).collect();
        self.level = Some(level.clone());
        self.proposal = None;
        self.worker.start(RepairJob(level.clone(), self.wishes.clone()));
    }

    pub fn wishes(&self) -> &Wishes {
        &self.wishes
    }

    pub fn kept_cells(&self) -> &BTreeSet<Cell> {
        &self.kept_cells
    }

    /// Whether a beam crosses this cell of the proposal.
    pub fn is_on_a_beam(&self, at: Cell) -> bool {
        self.lit_cells.contains(&at)
    }

    /// For when another level is opened.
    pub fn forget_the_wishes(&mut self) {
        self.size = None;
        self.dismiss();
    }

    pub fn dismiss(&mut self) {
        self.kept_cells.clear();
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
            let cell_of = |change: &Change| if let Change::Add(_, at) = *change { Some(at) } else { None };
            let is_lit = |&at: &Cell| !KeepFree::Beam(at).cells(level).is_empty();
            self.lit_cells = self.changes().iter().filter_map(cell_of).filter(is_lit).collect();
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
        self.wishes.declined.clear();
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
