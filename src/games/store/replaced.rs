//! A version of a save that had to give way to another, kept so that the player can get it back.

use std::io;

use serde::{Deserialize, Serialize};

use super::Home;
use super::save_file::{Saved, text_of};
use crate::rules::level::digest;

/// The folder of saves that holds them.
pub const REPLACED: &str = "replaced";

/// What brought the two versions together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    Window,
    Import,
    Restore,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replaced {
    /// The name of the save that it is a version of, such as `boards/first-light`.
    pub save: String,
    pub cause: Cause,
    /// The user's date and time when it gave way, such as `2027-06-21 12:00:00`.
    pub time: String,
    /// The text of the save's file.
    pub text: String,
}

impl Saved for Replaced {
    /// Two of one name hold the same version, and differ only in when and why it gave way.
    fn is_contained_in(&self, _: &Self) -> bool {
        true
    }
}

impl Replaced {
    pub(super) fn new<T: Saved>(home: &Home, save: &str, version: &T, cause: Cause) -> io::Result<Self> {
        let time = home.0.clock.date_and_time().strftime("%Y-%m-%d %H:%M:%S").to_string();
        Ok(Self { save: save.into(), cause, time, text: text_of(version)? })
    }

    /// The name that it is saved under follows from what it holds, so a version is never kept twice.
    pub fn name(&self) -> String {
        format!("{REPLACED}/{}", digest(self.save.bytes().chain(self.text.bytes())))
    }
}
