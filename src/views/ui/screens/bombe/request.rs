//! What the parts of the Bombe's screen can ask for. They only read the game, and the screen carries these out.

use crate::games::flow::{BombeCommand, Destination};

/// A card that lies over the Bombe.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Menu {
    Main,
    About,
    Review,
    GivingUp,
}

pub enum Request {
    Perform(BombeCommand),
    OpenMenu(Menu),
    CloseMenu,
    OpenSettings,
    Go(Destination),
}
