//! What the build screen is told of the game around it, and what its panels ask for.

use crate::games::edit::BuildCommand;

/// Where the level stands in the game.
#[derive(Clone, Copy, Default)]
pub struct Surroundings<'a> {
    /// It is shown before the level's title, as in "The bench, 3 of 8".
    pub heading: &'a str,
    pub has_next: bool,
    pub can_skip: bool,
    /// Whether a win gives its chip to later levels.
    pub keeps_the_chip: bool,
    /// Whether the player has asked for less motion.
    pub is_calm: bool,
}

/// Where the player wants to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leave {
    Back,
    Next,
    Skip,
}

/// What a panel asks for, beside the intents that it shares with the editor.
pub enum Request {
    Build(BuildCommand),
    Leave(Leave),
    Help,
}

impl From<BuildCommand> for Request {
    fn from(command: BuildCommand) -> Self {
        Self::Build(command)
    }
}
