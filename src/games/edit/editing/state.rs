//! What the editor holds, and what a screen may read of it.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::brush::Brush;
use crate::games::edit::change::clipboard::Clip;
use crate::games::edit::change::inside::chips_along;
use crate::games::edit::change::session::EditSession;
use crate::games::edit::files::document::Document;
use crate::games::edit::files::notice::Notice;
use crate::games::edit::proof::ghosts::Ghosts;
use crate::games::edit::proof::live::LiveProof;
use crate::games::edit::proof::repair::LiveRepair;
use crate::games::play::{Play, Stepping};
use crate::games::store::shelf::ShelfChange;
use crate::games::workshop::{BeamInfo, ChipLibrary, Console, Run};
use crate::platform::Platform;
use crate::rules::board::{Cell, Chip, Label};
use crate::rules::level::{Level, LevelError};
use crate::rules::trace::Layout;

/// One level being edited. It changes only by [`Editing::apply`].
pub struct Editing {
    pub(super) platform: Platform,
    pub(super) document: Document,
    pub(super) proof: LiveProof,
    pub(super) repair: LiveRepair,
    pub(super) workspace: Workspace,
    /// How many levels have taken the place of the first.
    pub(super) levels_opened: u64,
    /// How many notices have been given.
    pub(super) notices_given: u64,
    /// The gesture of the latest list of edits, which makes that list one undo step.
    pub(super) last_batch: u64,
    /// The chips that the user has won in the Engine, which the Workshop offers beside the library's.
    pub won_chips: Vec<Arc<Chip>>,
}

/// What the designer has in hand and on show. None of it is saved or undone, and it starts afresh with each level.
#[derive(Default)]
pub(super) struct Workspace {
    pub brush: Brush,
    /// Pasted pieces that follow the pointer until a click puts them down.
    pub floating: Option<Clip>,
    /// The case whose light is on show, or the step if the level has a table of steps. The level always has it.
    pub case: usize,
    pub stepping: Stepping,
    pub ghosts: Option<Ghosts>,
    /// The test play. It has a copy of the level, and so cannot alter it.
    pub trial: Option<Play>,
    /// Whether the designer is trying out a build level, which has a screen of its own.
    pub is_trying_the_task: bool,
    pub notice: Option<Notice>,
    /// There is one exactly while the level has a panel.
    pub machine: Option<LiveMachine>,
}

/// What only the Workshop has: the running machine, what is on show of it, and the chips to build with.
pub(super) struct LiveMachine {
    pub run: Run,
    pub console: Console,
    /// The layout that traces to the light of the step on show, on the board on show.
    pub picture: Option<Arc<Layout>>,
    /// The point of that board that the designer asks about, in cells.
    pub pointer: Option<[f32; 2]>,
    pub pointed_beam: Option<BeamInfo>,
    pub library: ChipLibrary,
    /// The chips that have been deleted from the library, the latest last.
    pub deleted_chips: Vec<(Label, ShelfChange)>,
}

impl Editing {
    /// Opens the level at `path`, or else a blank one. A `path` where there is no file yet is where the first save
    /// goes.
    pub fn new(platform: &Platform, path: Option<&Path>) -> Result<Self, LevelError> {
        Ok(Self::of(platform, Document::new(platform, path)?))
    }

    fn of(platform: &Platform, document: Document) -> Self {
        let mut editing = Self {
            platform: platform.clone(),
            document,
            proof: LiveProof::new(platform),
            repair: LiveRepair::new(platform),
            workspace: Workspace::default(),
            levels_opened: 0,
            notices_given: 0,

            last_batch: u64::MAX,
            won_chips: Vec::new(),
        };
        editing.start_the_machine();
        editing
    }

    /// Opens a level that has no file.
    pub fn of_a_copy(platform: &Platform, level: Level) -> Result<Self, LevelError> {
        let mut document = Document::new(platform, None)?;
        document.session = EditSession::new(level, true);
        Ok(Self::of(platform, document))
    }

    /// Opens a build level for its player, whose machine is the level's solution.
    pub fn for_a_player(platform: &Platform, level: Level) -> Self {
        Self::of(platform, Document::without_a_file(platform, EditSession::for_a_player(level)))
    }

    /// Locks the board, so that the player can only write its programs.
    pub const fn keep_to_programs(&mut self) {
        self.document.session.keep_to_programs();
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn session(&self) -> &EditSession {
        &self.document.session
    }

    pub fn level(&self) -> &Level {
        self.document.session.level()
    }

    /// The board on show, as a level: that of the chip that has been entered, or else the level itself.
    pub fn shown(&self) -> &Level {
        self.document.session.shown()
    }

    /// The cell of each chip that has been entered, from the outermost inwards.
    pub fn path(&self) -> &[Cell] {
        self.document.session.path()
    }

    pub fn entered_chips(&self) -> Vec<&Arc<Chip>> {
        chips_along(self.level(), self.path())
    }

    /// The running machine. There is one exactly in the Workshop.
    pub fn run(&self) -> Option<&Run> {
        self.workspace.machine.as_ref().map(|machine| &machine.run)
    }

    /// What the running machine shows of its programs.
    pub fn console(&self) -> Option<&Console> {
        self.workspace.machine.as_ref().map(|machine| &machine.console)
    }

    pub fn is_in_the_workshop(&self) -> bool {
        self.level().panel.is_some()
    }

    /// The beam that the designer points at in the Workshop.
    pub fn pointed_beam(&self) -> Option<&BeamInfo> {
        self.workspace.machine.as_ref()?.pointed_beam.as_ref()
    }

    /// The user's library of chips, and the name of the chip whose deletion can still be undone. Only the Workshop has
    /// it.
    pub fn library(&self) -> Option<(&ChipLibrary, Option<&str>)> {
        let machine = self.workspace.machine.as_ref()?;
        Some((&machine.library, machine.deleted_chips.last().map(|(name, _)| &**name)))
    }

    pub fn selection(&self) -> &BTreeSet<Cell> {
        self.document.session.selection()
    }

    pub fn proof(&self) -> &LiveProof {
        &self.proof
    }

    pub fn repair(&self) -> &LiveRepair {
        &self.repair
    }

    pub fn brush(&self) -> &Brush {
        &self.workspace.brush
    }

    /// Whether pasted pieces wait to be put down.
    pub fn has_floating(&self) -> bool {
        self.workspace.floating.is_some()
    }

    pub fn case(&self) -> usize {
        self.workspace.case
    }

    pub fn stepping(&self) -> Stepping {
        self.workspace.stepping
    }

    pub fn ghosts(&self) -> Option<&Ghosts> {
        self.workspace.ghosts.as_ref()
    }

    /// The cells of the stored solution while ghosts stand in for it, and otherwise none.
    pub fn hidden_cells(&self) -> BTreeSet<Cell> {
        match (&self.workspace.ghosts, &self.level().solution) {
            (Some(_), Some(solution)) => solution.iter().map(|piece| piece.at).collect(),
            _ => BTreeSet::new(),
        }
    }

    /// The test play, if one is under way. Like the editor, a play changes only by its own commands.
    pub fn trial(&mut self) -> Option<&mut Play> {
        self.workspace.trial.as_mut()
    }

    pub const fn is_trying_the_task(&self) -> bool {
        self.workspace.is_trying_the_task
    }

    /// What the latest command had to say, with a number that tells it from an earlier notice with the same words.
    pub fn notice(&self) -> Option<(u64, &Notice)> {
        self.workspace.notice.as_ref().map(|notice| (self.notices_given, notice))
    }

    /// This grows whenever another level takes the open one's place, so that a screen can reset its camera.
    pub fn levels_opened(&self) -> u64 {
        self.levels_opened
    }

    /// Whether a later poll may find something new. The proof is not counted, since it matters only while it is shown.
    pub fn is_busy(&self) -> bool {
        self.document.is_busy() || self.repair.is_searching()
    }

    /// Whether another program has changed the level's file, if there is one to watch.
    pub fn has_outside_news(&self) -> Option<bool> {
        if !self.document.has_a_file() {
            return None;
        }
        Some(self.document.question.is_none() && self.document.has_file_changed())
    }
}
