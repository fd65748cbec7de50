//! The panels around the canvas. Each reads the editor's state, and puts what the designer asks for into a `Form`.
//!
//! `menu_bar` shows the `menus` at the top, and the `palette` lies at the left or the bottom. `details` holds the tabs
//! `inspector`, `settings` and `truth_table`, and the `proof`, which is made of `findings` and includes any `repair`.
//! A level with a table of steps has `step_table` in place of the truth table. The Workshop adds the `machine_bar`, and
//! has the `machine_tabs` in place of the table and the proof.

mod details;
mod findings;
mod inspector;
pub mod machine_bar;
pub mod machine_tabs;
mod menu_bar;
mod menus;
pub mod palette;
mod proof;
mod repair;
mod settings;
mod step_table;
mod task_settings;
mod truth_table;

pub use details::{Details, Verdicts};
pub use menu_bar::MenuBar;
