//! The Workshop's work on machines: running one, drawing its beams, and making and keeping chips.

mod chips;
mod console;
mod draw;
mod names;
mod nets;
mod panel;
mod renaming;
pub mod run;
#[cfg(test)]
mod tests;

pub use chips::{
    ChipFault, ChipLibrary, adopt_chips, chip_of_board, chip_of_selection, replace_chip, shared_chip, test_bench,
};
pub use console::Console;
pub use draw::{Displacement, DrawError, Drawing, Joining, Rerouting, parallel_beams, route};
pub use names::{number_pieces, unused_name, with_fresh_names};
pub use nets::{Inlet, Net, has_outlet_at, inlet_near, is_fitting, nets_around};
pub use panel::{BadNumber, PanelCommand, display_of, next_number, previous_number, read_number};
pub use renaming::follow_renaming;
pub use run::edited::EditedRun;
pub use run::{BeamInfo, Run, Side, all_shining};
