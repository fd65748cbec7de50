//! The ways in which a level comes to be played.

use jiff::civil::Date;

use super::destination::Destination;
use super::state::GameState;
use crate::game::{Climb, LevelRequest};
use crate::level::Level;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Campaign(usize),
    Endless(Climb),
    Daily(Date),
    Own,
}

impl Mode {
    /// Which level to generate, for a mode that has none of its own.
    pub fn request(self) -> Option<LevelRequest> {
        match self {
            Self::Endless(climb) => Some(climb.request()),
            Self::Daily(date) => Some(LevelRequest::daily(date)),
            Self::Campaign(_) | Self::Own => None,
        }
    }

    /// What progress calls the level, if it keeps its stars.
    pub fn id(self, state: &GameState) -> Option<String> {
        match self {
            Self::Campaign(index) => Some(state.campaign[index].id.into()),
            Self::Daily(date) => Some(format!("daily-{date}")),
            Self::Endless(_) | Self::Own => None,
        }
    }

    pub(super) fn caption(self, level: &Level, state: &GameState) -> String {
        match self {
            Self::Campaign(index) => {
                format!("{} {}", state.campaign[index].chapter.title, state.campaign[index].number)
            }
            Self::Endless(climb) => format!("Endless {}, tier {}", climb.next().levels_won, climb.request().tier),
            Self::Daily(date) => format!("Daily, {date}"),
            Self::Own => level.author.as_ref().map_or("Your level".into(), |author| format!("by {author}")),
        }
    }

    /// The name of the button after a win, and where it leads.
    pub(super) fn onward(self, state: &GameState) -> (&str, Destination) {
        match self {
            Self::Campaign(index) => match state.campaign.get(index + 1) {
                None => ("See the dawn", Destination::Ending),
                Some(next) => match next.chapter.prelude.as_ref().filter(|_| next.number == 1) {
                    Some(prelude) => (&prelude.invitation, Destination::Prelude(prelude.clone(), index + 1)),
                    None => ("Next level", Destination::Level(index + 1)),
                },
            },
            Self::Endless(_) => ("Next level", Destination::Endless),
            Self::Daily(_) | Self::Own => ("To the title", Destination::Title),
        }
    }
}
