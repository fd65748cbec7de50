//! The Bombe: breaking a code of six colours, and the machine that deduces beside the player.

mod code;
mod deduce;
mod round;
mod run;
#[cfg(test)]
mod tests;

pub use code::{Code, Grade, HUES, Hue};
pub use deduce::{Clue, Remark, fitting, review};
pub use round::{Rejection, Round};
pub use run::BombeRun;
