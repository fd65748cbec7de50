//! The panels of the Workshop, which the editor places round its canvas.
//!
//! Each reads a running machine, its front panel or the library of chips, and returns what the user asks for. None changes
//! anything itself. [`Panels`] holds only what is half typed, and which row has its options open.

mod chips;
mod inputs;
mod keyboard;
mod outputs;
mod program;
mod rows;
mod signals;
mod timeline;
mod transport;

use std::sync::Arc;

use egui::Ui;

use crate::games::workshop::{ChipLibrary, PanelCommand, Run};
use crate::rules::board::Chip;
use crate::rules::level::Panel;
use chips::ChipList;
pub use chips::ChipRequest;
use keyboard::Keyboard;
use program::ProgramTab;
pub use program::show_paper;
use signals::SignalList;
pub use timeline::timeline;
pub use transport::transport;

#[derive(Default)]
pub struct Panels {
    keyboard: Keyboard,
    signals: SignalList,
    chips: ChipList,
    pub program: ProgramTab,
}

impl Panels {
    /// Takes the keys that are bound to inputs, and those of the transport. It must come before the editor's shortcuts.
    pub fn read_keys(&mut self, ui: &Ui, run: &Run, panel: &Panel, commands: &mut Vec<PanelCommand>) {
        self.keyboard.read(ui, run, panel, commands);
    }

    /// The machine's inputs and outputs, one to a row.
    pub fn signals(&mut self, ui: &mut Ui, run: &Run, panel: &Panel, commands: &mut Vec<PanelCommand>) {
        self.signals.show(ui, run, panel, &mut self.keyboard.choosing_for, commands);
    }

    /// Applies a number whose field has gone from view while it was typed in. It must come after [`Self::signals`], in
    /// every frame.
    pub fn finish_hidden_numbers(&mut self, ui: &Ui, run: Option<&Run>, commands: &mut Vec<PanelCommand>) {
        self.signals.number_field.finish_hidden(ui, run.map_or(&[], Run::inputs), commands);
    }

    /// Whether the library should be read again, since the list of chips has just come into view.
    pub fn wants_the_library_read(&mut self, ui: &Ui) -> bool {
        self.chips.comes_into_view(ui)
    }

    /// The chips of the library, and the `others`: this machine's, and those won in the Engine. `brush` is the chip that
    /// a click on the board would place, and `deleted` the name of the one whose deletion can still be undone.
    pub fn chips(
        &mut self,
        ui: &mut Ui,
        library: &ChipLibrary,
        others: [&[Arc<Chip>]; 2],
        brush: Option<&Arc<Chip>>,
        deleted: Option<&str>,
    ) -> Option<ChipRequest> {
        self.chips.show(ui, library, others, brush, deleted)
    }
}
