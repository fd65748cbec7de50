//! What passes between the play screen and the page that shows it.

use crate::games::play::{Achievements, Lesson, Race, Reward};

/// What the page around a play adds to it.
#[derive(Default)]
pub struct PlayContext<'a> {
    /// The line under the title. Without one there is neither title nor buttons, and nothing is said of a win.
    pub caption: Option<&'a str>,
    pub race: Option<Race>,
    pub reward: Option<&'a Reward>,
    /// What the player knows already, if they are to be prompted on the rest.
    pub progress: Option<&'a Achievements>,
    /// Whether motion is to be reduced.
    pub is_calm: bool,
    pub may_turn_the_board: bool,
    /// Whether the last button leads back to the editor, and not to a menu.
    pub is_a_trial: bool,
}

/// What the play screen leaves to the page around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Menu,
    /// The page may have a question to ask before it gives the hint.
    Hint,
    /// Go on from a win.
    Onward,
    /// Open the list of kept solutions.
    Solutions,
    /// Keep the won board as a chip.
    MakeChip,
    /// Switch the beams' patterns on or off.
    Patterns,
    /// Note that this lesson's prompt has been on show for long enough to be read.
    PromptRead(Lesson),
}
