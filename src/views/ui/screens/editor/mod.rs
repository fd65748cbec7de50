//! The level editor on screen. It reads an [`Editing`](crate::games::edit::Editing) and sends it commands. It keeps
//! only what is about the hand and the picture: the camera, the drag under way, the open tab and half-typed text.
//!
//! The Workshop is this same screen, with other tabs and a bar for the running machine.
//!
//! Each entry uses only those above it in this list.
//!
//! - `intent`, `form` and `keyboard`: what a key or a widget asks for, and the widgets that the rest is made of.
//! - `canvas`: the board, with the pointer's gestures and the marks on it. It needs none of the panels.
//! - `panels`: the menus, the palette and the details around the canvas.
//! - `dialogs`: the questions and the pack, which lie over everything.
//! - `build`: the screen of a build level, which has this canvas between panels of its own.
//! - `trial`: the test play, which takes the place of the canvas and the panels.
//! - `screen`: one frame of all these.

mod build;
mod canvas;
mod dialogs;
mod form;
mod intent;
mod keyboard;
mod notices;
mod panels;
mod screen;
mod trial;

pub use build::{BuildScreen, Leave, Surroundings};
pub(super) use dialogs::shelf_actions;
pub use screen::EditorScreen;
