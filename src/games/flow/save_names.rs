//! The name of each save, and what a save of a given name holds.

use jiff::civil::Date;

use crate::games::store::REPLACED;
use crate::platform::portable_name;

pub const PROGRESS: &str = "progress";
pub const SETTINGS: &str = "settings";
pub const SITE: &str = "site";
pub const CLIMB: &str = "endless";
pub const CLIMB_LEVEL: &str = "endless-level";
pub const RUN: &str = "bombe";
/// Earlier releases kept only the latest day's level and code, under these names. They are read, and never written.
pub const LATEST_DAILY_LEVEL: &str = "daily-level";
pub const LATEST_DAILY_CODE: &str = "bombe-daily";
pub const BOARDS: &str = "boards";
pub const DAYS: &str = "days";
pub const MACHINES: &str = "machines";
pub const STATISTICS: &str = "statistics";

pub fn name_by_id(id: &str) -> String {
    format!("{BOARDS}/{id}")
}

/// The save of a build level.
pub fn machine_by_id(id: &str) -> String {
    format!("{MACHINES}/{id}")
}

pub fn solutions_beside(board_name: &str) -> String {
    format!("{board_name}.solutions")
}

/// The save of a race holds its hints and no board. It has the form of a board's save.
pub fn race_beside(board_name: &str) -> String {
    format!("{board_name}.race")
}

pub fn statistics_of(id: &str) -> String {
    format!("{STATISTICS}/{id}")
}

pub fn daily_level(day: Date) -> String {
    format!("{DAYS}/{day}.level")
}

pub fn daily_code(day: Date) -> String {
    format!("{DAYS}/{day}.code")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveKind {
    Progress,
    Settings,
    /// The site that links lead to.
    Site,
    Climb,
    /// The generated level of a climb or of a day.
    KeptLevel,
    Run,
    DailyCode,
    Board,
    Solutions,
    /// The work on a build level.
    Machine,
    Statistics,
    Replaced,
}

impl SaveKind {
    /// None for a name that is no save's. A name from a stranger's file is safe to write to if it has a kind.
    pub fn of(name: &str) -> Option<Self> {
        match name.split_once('/') {
            None => match name {
                PROGRESS => Some(Self::Progress),
                SETTINGS => Some(Self::Settings),
                SITE => Some(Self::Site),
                CLIMB => Some(Self::Climb),
                CLIMB_LEVEL | LATEST_DAILY_LEVEL => Some(Self::KeptLevel),
                RUN => Some(Self::Run),
                LATEST_DAILY_CODE => Some(Self::DailyCode),
                _ => None,
            },
            Some((_, file)) if file.is_empty() || portable_name(file) != file => None,
            Some((BOARDS, file)) if file.ends_with(".solutions") => Some(Self::Solutions),
            Some((BOARDS, _)) => Some(Self::Board),
            Some((DAYS, file)) if file.ends_with(".level") => Some(Self::KeptLevel),
            Some((DAYS, file)) if file.ends_with(".code") => Some(Self::DailyCode),
            Some((MACHINES, _)) => Some(Self::Machine),
            Some((STATISTICS, _)) => Some(Self::Statistics),
            Some((REPLACED, _)) => Some(Self::Replaced),
            Some(_) => None,
        }
    }
}
