//! The ways in which a level comes to be played.

use std::path::PathBuf;

use jiff::civil::Date;

use super::destination::Destination;
use super::series::Series;
use super::state::GameState;
use crate::games::play::{Climb, LevelRequest};
use crate::rules::level::{ChapterLevel, Level, digest};

#[derive(Clone, Debug, PartialEq)]
pub enum Mode {
    /// A level of the campaign, the Engine or a pack, by its index there.
    Series(Series, usize),
    Endless(Climb),
    Daily(Date),
    /// A single level from outside the game, with its file if it came in one.
    Own(Option<PathBuf>),
}

impl Mode {
    /// Which level to generate, for a mode that has none of its own.
    pub fn request(&self) -> Option<LevelRequest> {
        match *self {
            Self::Endless(climb) => Some(climb.request()),
            Self::Daily(date) => Some(LevelRequest::daily(date)),
            Self::Series(..) | Self::Own(_) => None,
        }
    }

    /// Whether the level is none of the game's own, and so has not been proven fair.
    pub fn is_from_outside(&self) -> bool {
        matches!(self, Self::Own(_) | Self::Series(Series::Pack(_), _))
    }

    pub fn daily_id(date: Date) -> String {
        format!("daily-{date}")
    }

    /// The reverse of [`Self::daily_id`].
    pub(super) fn day_of_the_id(id: &str) -> Option<Date> {
        id.strip_prefix("daily-")?.parse().ok()
    }

    /// The level's id in the player's progress, if it keeps its stars.
    pub(super) fn id(&self, level: &Level, state: &GameState) -> Option<String> {
        match self {
            Self::Series(series, index) => Some(state.levels(series)[*index].id.clone()),
            Self::Daily(date) => Some(Self::daily_id(*date)),
            Self::Own(_) => Some(level.puzzle_id()),
            Self::Endless(_) => None,
        }
    }

    /// The id of the level's file in the player's progress, if that file may come to hold another puzzle.
    pub(super) fn place(&self) -> Option<String> {
        match self {
            Self::Series(series, index) => series.place_of(*index),
            Self::Own(file) => file.as_ref().map(|file| digest(file.to_string_lossy().bytes())),
            Self::Endless(_) | Self::Daily(_) => None,
        }
    }

    pub(super) fn caption_in_a_series(entry: &ChapterLevel) -> String {
        format!("{} {}", entry.chapter.title, entry.number)
    }

    pub(super) fn caption(&self, level: &Level, state: &GameState) -> String {
        match self {
            Self::Series(series, index) => Self::caption_in_a_series(&state.levels(series)[*index]),
            Self::Endless(climb) => format!("Endless {}, tier {}", climb.next().levels_won, climb.request().tier),
            Self::Daily(date) => format!("Daily, {date}"),
            Self::Own(_) => level.author.as_ref().map_or("Your level".into(), |author| format!("by {author}")),
        }
    }

    /// The name of the button after a win, and where it leads.
    pub(super) fn onward<'a>(&'a self, state: &'a GameState) -> (&'a str, Destination) {
        match self {
            Self::Series(series, index) => match state.levels(series).get(index + 1) {
                None if *series == Series::Campaign => ("See the dawn", Destination::Ending),
                None => ("To the map", series.map()),
                Some(next) => match &next.chapter.prelude {
                    Some(prelude) if next.number == 1 && *series == Series::Engine => {
                        (&prelude.invitation, Destination::EnginePrelude(index + 1))
                    }
                    Some(prelude) if next.number == 1 => {
                        (&prelude.invitation, Destination::Prelude(prelude.clone(), index + 1))
                    }
                    _ => ("Next level", series.level(index + 1)),
                },
            },
            Self::Endless(_) => ("Next level", Destination::Endless),
            // This button first shows the result, whose card leads on.
            Self::Daily(_) => ("Your result", Destination::Archive),
            Self::Own(_) => ("To the title", Destination::Title),
        }
    }
}
