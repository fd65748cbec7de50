//! What a page that has the game in a frame is told of a win.

/// Any page may embed the game, so this holds no word, solution or save.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WinNews {
    pub title: String,
    /// How many levels are won of the pack or campaign that it is in. A single level is one of one.
    pub levels_won: usize,
    pub levels: usize,
}
