//! The ways in which a level comes to be played.

use jiff::civil::Date;

use super::destination::Destination;
use super::state::Shell;
use crate::game::{Climb, Order};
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
    pub fn order(self) -> Option<Order> {
        match self {
            Self::Endless(climb) => Some(climb.order()),
            Self::Daily(date) => Some(Order::daily(date)),
            Self::Campaign(_) | Self::Own => None,
        }
    }

    /// What progress calls the level, if it keeps its stars.
    pub fn id(self, shell: &Shell) -> Option<String> {
        match self {
            Self::Campaign(index) => Some(shell.campaign[index].id.into()),
            Self::Daily(date) => Some(format!("daily-{date}")),
            Self::Endless(_) | Self::Own => None,
        }
    }

    pub(super) fn caption(self, level: &Level, shell: &Shell) -> String {
        match self {
            Self::Campaign(index) => {
                format!("{} {}", shell.campaign[index].chapter.title, shell.campaign[index].number)
            }
            Self::Endless(climb) => format!("Endless {}, tier {}", climb.next().levels_won, climb.order().tier),
            Self::Daily(date) => format!("Daily, {date}"),
            Self::Own => level.author.as_ref().map_or("Your level".into(), |author| format!("by {author}")),
        }
    }

    /// The name of the button after a win, and where it leads.
    pub(super) fn onward(self, shell: &Shell) -> (&str, Destination) {
        match self {
            Self::Campaign(index) => match shell.campaign.get(index + 1) {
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
