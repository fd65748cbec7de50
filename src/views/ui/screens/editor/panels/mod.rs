//! The panels around the canvas. Each reads the editor's state, and puts what the designer asks for into a `Form`.
//!
//! `menu_bar` shows the `menus` at the top, and the `palette` lies at the left or the bottom. `details` holds the tabs
//! `inspector`, `settings` and `truth_table`, and the `proof`, which is made of `findings` and includes any `repair`.

mod details;
mod findings;
mod inspector;
mod menu_bar;
mod menus;
pub mod palette;
mod proof;
mod repair;
mod settings;
mod truth_table;

pub use details::Details;
pub use menu_bar::MenuBar;
