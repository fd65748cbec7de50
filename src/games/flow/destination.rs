//! Where the player can ask to go.

use std::path::PathBuf;
use std::sync::Arc;

use jiff::civil::Date;

use crate::rules::level::{Level, Pack, Parcel, Prelude};

#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    Title,
    /// Every chapter at a glance, and the way into the Engine.
    Year,
    Map,
    /// A level of the campaign, by its index.
    Level(usize),
    /// The Engine's map.
    Engine,
    EngineLevel(usize),
    /// The story before the Engine's chapter that starts with this level.
    EnginePrelude(usize),
    EngineEnding,
    Endless,
    /// The Daily of whichever day it is when the player goes there.
    Daily,
    DailyOf(Date),
    /// The Daily and the daily code of past days.
    Archive,
    /// A level from a share code or a link.
    Own(Arc<Level>),
    /// A level from a file, whose puzzle may have changed since it was last played.
    File(Arc<Level>, PathBuf),
    /// A pack's map.
    Pack(Arc<Pack>),
    PackLevel(Arc<Pack>, usize),
    /// The story before a pack's first level.
    PackPrelude(Arc<Pack>),
    /// A level whose solution is another player's.
    Replay(Arc<Level>),
    /// The field guide. The page that it is opened from waits behind it.
    Guide,
    /// The page that waits behind the field guide.
    Back,
    Editor(EditorSource),
    /// The saved run, or with a seed a run that is not saved.
    Bombe(Option<u64>),
    /// The Bombe's code of whichever day it is when the player goes there.
    DailyBombe,
    DailyBombeOf(Date),
    /// The story before the chapter that starts with this level.
    Prelude(Prelude, usize),
    Ending,
}

impl Destination {
    /// The same place, named so that it stays the same after midnight.
    pub fn pinned_to(self, today: Date) -> Self {
        match self {
            Self::Daily => Self::DailyOf(today),
            Self::DailyBombe => Self::DailyBombeOf(today),
            other => other,
        }
    }

    /// Where to open a level, solution or pack that has arrived, from `file` if it came in one.
    pub fn of(parcel: Parcel, file: Option<PathBuf>) -> Result<Self, String> {
        match (parcel, file) {
            (Parcel::Level(level), file) if level.opens_in_the_workshop() => {
                Ok(Self::Editor(file.map_or_else(|| EditorSource::Copy(level.into()), EditorSource::File)))
            }
            (Parcel::Level(level), None) => Ok(Self::Own(level.into())),
            (Parcel::Level(level), Some(file)) => Ok(Self::File(level.into(), file)),
            (Parcel::Solution(level), _) => Ok(Self::Replay(level.into())),
            (Parcel::Pack(pack), _) if !pack.levels.is_empty() => Ok(Self::Pack(pack.into())),
            (Parcel::Pack(pack), file) => {
                let place = file.map_or_else(|| "the pack".into(), |file| file.display().to_string());
                Err(match pack.faults().next() {
                    Some(fault) => format!("{place} holds no level that can be read: {fault}"),
                    None => format!("{place} holds no level"),
                })
            }
        }
    }
}

/// What the editor opens with.
#[derive(Clone, Debug, PartialEq)]
pub enum EditorSource {
    Blank,
    /// A blank machine, in the Workshop.
    Workshop,
    /// A level's file, which need not exist yet.
    File(PathBuf),
    /// One of the user's own levels or packs, by its path within their folder of levels.
    Saved(String),
    Copy(Arc<Level>),
    /// A pack. If it has no folder yet, it is first given one.
    Pack(Arc<Pack>),
}

/// What can open over any page.
#[derive(Clone, Debug, PartialEq)]
pub enum Overlay {
    Settings,
    OwnLevels,
    ReplacedSaves,
    Site,
    Statistics,
}

/// What a file is being chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilePurpose {
    Play,
    ExportData,
    ImportData,
    ExportStatistics,
}
