//! Where the player can ask to go.

use std::path::PathBuf;
use std::sync::Arc;

use crate::level::{Level, Prelude};

#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    Title,
    Map,
    /// By its place in the campaign.
    Level(usize),
    Endless,
    Daily,
    Own(Arc<Level>),
    /// The page that it is opened from waits behind it.
    Guide,
    Back,
    Editor(Draft),
    /// The saved run, or with a seed a run that is not saved.
    Bombe(Option<u64>),
    DailyBombe,
    /// The story before the chapter that starts with this level.
    Prelude(Prelude, usize),
    Ending,
}

/// What the editor opens with.
#[derive(Clone, Debug, PartialEq)]
pub enum Draft {
    Blank,
    /// It need not exist yet.
    File(PathBuf),
    Copy(Arc<Level>),
}

/// What can open over any page.
#[derive(Clone, Debug, PartialEq)]
pub enum Overlay {
    Settings,
    OwnLevels,
}

/// What a file is being chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileErrand {
    Play,
    ExportData,
    ImportData,
}
