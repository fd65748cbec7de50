//! The editor's board. `view` draws it, `gestures` turns the pointer into commands, `marks` writes on it, and
//! `status_line` says what matters under it.

mod gestures;
mod marks;
mod status_line;
mod view;

pub use view::Canvas;
