//! Everything that can be asked of the editor.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::brush::BeamTool;
use crate::games::edit::change::arrange::Transform;
use crate::games::edit::change::edit::Edit;
use crate::games::edit::files::document::Exit;
use crate::games::edit::files::question::{Field, FilePurpose, Reply};
use crate::games::edit::files::tabulation::TableCommand;
use crate::games::edit::pack::open_pack::PackEdit;
use crate::games::edit::proof::ghosts::Ghosts;
use crate::games::edit::proof::repair::RepairWish;
use crate::games::store::shelf::ShelfChange;
use crate::games::workshop::PanelCommand;
use crate::reasoning::repair::Aim;
use crate::rules::board::{Cell, Chip, Numbers, Tool};
use crate::rules::level::{Level, Pack, Solutions};
use crate::rules::optics::{Color, Dir, Kind};
use crate::rules::trace::CaseOutcome;

/// A *gesture* is a number that the screen keeps the same through one drag, one spin of the wheel or one spell of
/// typing. Edits in a row that have the same gesture undo as one.
#[derive(Clone)]
pub enum Command {
    /// Takes in what has happened in the background: the answers of jobs and dialogs, and changes to the level's file.
    /// The file is left for later during a drag, whose pieces must not change under it. A screen sends this each frame.
    Poll {
        is_dragging: bool,
    },

    /// Makes the edits as one step.
    Edit(Vec<Edit>),
    /// Makes an edit in place of the last one of the same gesture, as when a field is retyped.
    Revise {
        edit: Edit,
        gesture: u64,
    },
    /// Makes an edit that was drawn on the board. It spares the stored tools that ghosts hide, and shows them again.
    Draw {
        edit: Edit,
        gesture: Option<u64>,
    },
    Undo,
    Redo,
    /// Has each glyph take its letter in the order in which light reaches the glyphs.
    OrderAlongLight,
    NameTheRest,
    ListAllCombinations,
    /// Has each case ask of the targets just what the designer's machine does.
    FillCases,

    /// Selects the pieces that touch these cells.
    Select(BTreeSet<Cell>),
    /// Adds the piece on this cell to the selection, or takes it out.
    ToggleSelected(Cell),
    SelectAll,
    Delete,
    Transform(Transform),
    /// Gives the selected tools to the player, or fixes them if they are all the player's.
    TogglePlayers,
    Cut,
    Copy,
    Duplicate,
    /// Asks the system for its clipboard, whose text is to come back as [`Self::Paste`].
    AskToPaste,
    /// Opens a share code, or has the pieces in the text float until a click puts them down.
    Paste(String),
    DropFloating,

    /// With no kind, a click selects. This cannot take a chip, since it does not say which.
    TakeBrush(Option<Kind>),
    /// Gives the brush this colour, or takes the colour away if it has it.
    ToggleBrushColor(Color),
    /// Turns the brush clockwise by so many steps, from the angle at which its ghost is shown.
    TurnBrush {
        from: Dir,
        steps: i32,
    },
    /// Takes a piece like the one on this cell as the brush.
    PickUp(Cell),

    ShowCase(usize),
    StepCase(i32),
    /// `outcome` is that of the trace of the board on show, if it has arrived.
    StepRound {
        by: i32,
        outcome: Option<CaseOutcome>,
    },
    /// Shows a win of the solver's in place of the stored solution, or with `None` the stored solution again.
    ShowGhosts(Option<Ghosts>),
    /// Shows the stored solution again, because the designer has reached for one of its hidden tools.
    RevealStoredSolution,
    Repair(Aim),
    /// Asks for another repair than the one that is proposed.
    ReviseRepair(RepairWish),
    DismissRepair,
    /// Goes on with a proof that ran out of time.
    ProveFurther,
    DismissNotice,
    /// Ends the first of these that applies: a floating paste; the brush; the selection and all that is on show;
    /// or else the visit to a chip.
    Cancel,

    StartTrial,
    EndTrial,
    /// Makes the level a machine of the Workshop, or a puzzle again.
    SetInTheWorkshop(bool),

    File(FileCommand),
    Pack(PackCommand),
    Workshop(WorkshopCommand),
}

/// What concerns the level's file, and the questions about it.
#[derive(Clone)]
pub enum FileCommand {
    /// Opens a blank level, or in the Workshop a blank machine.
    New,
    /// Opens a level or a pack.
    Open(PathBuf),
    Save,
    Revert,
    Download,
    Leave(Exit),
    /// Offers the drafts that other editors have left.
    FindUnsavedWork,

    AskWhatToOpen,
    AskForName,
    AskForShareCode,
    AskToGenerate,
    AskToResize,
    /// Asks where to put a page or a picture. A picture is of the case on show, whichever this names.
    AskToExport(FilePurpose),
    /// Changes what the open question of a name is for.
    ChangePurpose(FilePurpose),
    SetPageAddress(String),
    Table(TableCommand),
    /// Changes the field of the open question.
    Fill(Field),
    Reply(Reply),

    ShowError(String),
    /// Puts the oldest error away.
    DismissError,
    /// Follows a level or a pack that has been renamed or deleted, or brought back.
    FollowShelfChange(ShelfChange),
}

#[derive(Clone)]
pub enum PackCommand {
    Show,
    Hide,
    New,
    Open(Arc<Pack>),
    /// Closes the pack, so that another can be chosen.
    Close,
    Edit(PackEdit),
    AddTheOpenLevel,
    Check(Arc<Level>),
    CheckAll,
    StopChecking,
    /// Asks where to put the pack as one file.
    AskToExport(Solutions),
}

/// What concerns the running machine. These are ignored outside the Workshop.
#[derive(Clone)]
pub enum WorkshopCommand {
    /// Runs the steps that so many seconds are worth. A screen sends this each frame.
    Advance {
        seconds: f64,
    },
    /// What this changes of the panel is saved with the machine, but has no undo.
    Panel(PanelCommand),
    /// Switches the named sun on this cell of the outermost board.
    Flip(Cell),
    /// Runs the machine from dark with these inputs in its steps, holds the last for so many steps more, and pauses.
    Replay {
        steps: Vec<Numbers>,
        held: u32,
    },

    /// Asks about the beam at a point of the board on show, which is measured in cells.
    PointAt(Option<[f32; 2]>),
    TakeBeamTool(BeamTool),
    /// Sets how many bits the numbers have that the brush places.
    SetBrushBits(u8),
    /// Takes a chip as the brush.
    TakeChip(Arc<Chip>),
    /// Takes a tool as the brush, in its own colour.
    TakeTool(Tool),

    /// Opens the board of the chip on this cell.
    Enter(Cell),
    /// Goes out of chips until only so many are entered.
    LeaveTo(usize),
    /// Asks for the name of a new chip, to be made of the selection or else of the board on show.
    AskToMakeChip,
    /// Makes the machine the standard of a build level.
    MakeLevel,
    /// Makes the machine a puzzle, whose table of steps is what the machine has done since its reset.
    MakePuzzle,
    Library(LibraryCommand),
    /// Reads the library again, since it may have been changed from elsewhere.
    ReadLibraryAgain,
}

/// What concerns the user's library of chips.
#[derive(Clone)]
pub enum LibraryCommand {
    /// Puts a chip in, under another name if a different chip has its own.
    Keep(Arc<Chip>),
    /// Puts a chip in, in place of any other of its name.
    Replace(Arc<Chip>),
    Rename(PathBuf, String),
    Delete(PathBuf),
    UndoDeletion,
}
