//! What a key, a menu or a widget asks for.
//!
//! Nearly everything is a command for the editor's state. The rest is about the screen, or needs something that only
//! the screen knows, such as the cell under the pointer.

use std::sync::Arc;

use crate::games::edit::{
    BeamTool, Command, Exit, FileCommand, FilePurpose, PackCommand, PictureKind, PictureRenderer, Scope, Transform,
    WorkshopCommand,
};
use crate::games::workshop::PanelCommand;
use crate::rules::board::Chip;
use crate::rules::level::Solutions;
use crate::views::ui::input::actions::Action;
use crate::views::ui::pictures::job::Export;

#[derive(Clone)]
pub enum Intent {
    Command(Command),
    /// Turns the brush's ghost if one is on show, and otherwise the selected pieces.
    Turn(i32),
    /// Takes the piece under the pointer as the brush.
    PickUp,
    StepRound(i32),
    Fit,
    ToggleDetails,
    TogglePatterns,
    /// Copies a code or a link for the open level.
    ShareLevel(Solutions),
    /// Copies a code or a link for the open pack.
    SharePack(Solutions),
    /// Copies a code or a link for a chip.
    ShareChip(Arc<Chip>),
}

impl Intent {
    pub fn picture(kind: PictureKind) -> Self {
        FileCommand::AskToExport(FilePurpose::Picture { kind, case: 0, renderer: PictureRenderer::of::<Export>() })
            .into()
    }

    pub fn publish(scope: Scope, solutions: Solutions) -> Self {
        FileCommand::AskToExport(FilePurpose::Page { scope, solutions, renderer: PictureRenderer::of::<Export>() })
            .into()
    }

    /// What an action of the table means in the editor. The canvas reads the key for panning itself, and the
    /// Workshop's panels those that run the machine.
    pub fn of(action: Action) -> Option<Self> {
        Some(match action {
            Action::New => FileCommand::New.into(),
            Action::Open => FileCommand::AskWhatToOpen.into(),
            Action::Save => FileCommand::Save.into(),
            Action::SaveAs => FileCommand::AskForName.into(),
            Action::Generate => FileCommand::AskToGenerate.into(),
            Action::Export => Self::picture(PictureKind::Puzzle),
            Action::CopyCode => Self::ShareLevel(Solutions::Kept),
            Action::OpenCode => FileCommand::AskForShareCode.into(),
            Action::Pack => PackCommand::Show.into(),
            Action::TitleScreen => FileCommand::Leave(Exit::Address(String::new())).into(),
            Action::Quit => FileCommand::Leave(Exit::Quit).into(),

            Action::Undo => Command::Undo.into(),
            Action::Redo => Command::Redo.into(),
            Action::Cut => Command::Cut.into(),
            Action::Copy => Command::Copy.into(),
            Action::Paste => Command::AskToPaste.into(),
            Action::Duplicate => Command::Duplicate.into(),
            Action::Delete => Command::Delete.into(),
            Action::SelectAll => Command::SelectAll.into(),
            Action::Brush(kind) => Command::TakeBrush(kind).into(),
            Action::DrawBeam => WorkshopCommand::TakeBeamTool(BeamTool::Draw).into(),
            Action::MakeChip => WorkshopCommand::AskToMakeChip.into(),
            Action::PickUp => Self::PickUp,

            Action::Nudge(arrow) => Command::Transform(Transform::Shift(arrow.step())).into(),
            Action::TurnEachClockwise => Self::Turn(1),
            Action::TurnEachAnticlockwise => Self::Turn(-1),
            Action::RotateGroup => Command::Transform(Transform::Rotate).into(),
            Action::FlipLeftRight => Command::Transform(Transform::FlipLeftRight).into(),
            Action::FlipTopBottom => Command::Transform(Transform::FlipTopBottom).into(),
            Action::TogglePlayers => Command::TogglePlayers.into(),

            Action::ToggleTrial => Command::StartTrial.into(),
            Action::Fit => Self::Fit,
            Action::NextRound => Self::StepRound(1),
            Action::PreviousRound => Self::StepRound(-1),
            Action::NextCase => Command::StepCase(1).into(),
            Action::PreviousCase => Command::StepCase(-1).into(),
            Action::Cancel => Command::Cancel.into(),
            _ => return None,
        })
    }
}

impl From<Command> for Intent {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}

impl From<FileCommand> for Intent {
    fn from(command: FileCommand) -> Self {
        Self::Command(Command::File(command))
    }
}

impl From<PackCommand> for Intent {
    fn from(command: PackCommand) -> Self {
        Self::Command(Command::Pack(command))
    }
}

impl From<WorkshopCommand> for Intent {
    fn from(command: WorkshopCommand) -> Self {
        Self::Command(Command::Workshop(command))
    }
}

impl From<PanelCommand> for Intent {
    fn from(command: PanelCommand) -> Self {
        WorkshopCommand::Panel(command).into()
    }
}
