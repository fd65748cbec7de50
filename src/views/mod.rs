//! What the user sees: the picture of the board, and the screens over it.

pub mod render;
pub mod ui;
