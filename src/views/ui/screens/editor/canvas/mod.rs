//! The editor's board. `view` draws it, `gestures` turns the pointer into commands with the help of `aiming`,
//! `marks` writes on it, and `status_line` says what matters under it.
//! A build level adds the keyboard's `cursor` and the `verdict_marks`.

mod aiming;
mod cursor;
mod gestures;
mod marks;
mod status_line;
mod verdict_marks;
mod view;

pub use gestures::CarriedFromThePalette;
pub use verdict_marks::Judged;
pub use view::Canvas;
