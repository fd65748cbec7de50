//! What lies over the editor and takes its input: the `questions` and errors, and the `pack`. Both list the user's own
//! levels, which `shelf_actions` renames and deletes. The `machine_table` lies over it too.

mod export_options;
mod machine_table;
mod pack;
mod pack_look;
mod pack_opening;
mod questions;
pub mod shelf_actions;

pub use machine_table::MachineTable;
pub use pack::PackDialog;
pub use questions::Questions;
