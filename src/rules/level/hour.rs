//! The time of day that sets a level's sky.

use std::fmt;

use super::value::{Fault, Value};
use crate::rules::text::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub struct Hour {
    minutes: u16,
}

impl Hour {
    pub const NOON: Self = Self::new(12, 0);

    pub const fn new(hours: u16, minutes: u16) -> Self {
        Self { minutes: (hours * 60 + minutes) % (24 * 60) }
    }

    /// Reads "7:05", "18:30" or "18:30:00". "24:00" is midnight.
    pub fn parse(text: &str) -> Option<Self> {
        let (hours, rest) = text.trim().split_once(':')?;
        let minutes = rest.strip_suffix(":00").unwrap_or(rest);
        if minutes.len() != 2 {
            return None;
        }
        let (hours, minutes): (u16, u16) = (hours.parse().ok()?, minutes.parse().ok()?);
        if minutes < 60 && (hours, minutes) <= (24, 0) { Some(Self::new(hours, minutes)) } else { None }
    }

    /// The time of day in words, since digits beside a puzzle read as a timer.
    pub const fn part_of_day(self) -> &'static str {
        match self.minutes / 60 {
            4..=6 => "dawn",
            7..=10 => "morning",
            11..=13 => "midday",
            14..=17 => "afternoon",
            18..=19 => "evening",
            20..=21 => "dusk",
            _ => "night",
        }
    }

    pub fn in_hours(self) -> f32 {
        f32::from(self.minutes) / 60.0
    }
}

impl fmt::Display for Hour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.minutes / 60, self.minutes % 60)
    }
}

pub fn hour(value: Value) -> Result<Hour, Fault> {
    let text = value.time()?;
    Hour::parse(&text)
        .ok_or_else(|| value.fault(format!("`hour` needs a time such as \"18:30\", not {}", quoted(&text))))
}
