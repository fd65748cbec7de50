//! The tab of a program chip: the computer's registers, the text with its present line and its mistakes, and a reminder
//! of the instructions.

mod listing;
mod readout;
mod reminder;

use std::sync::Arc;

use egui::{Label, Response, RichText, ScrollArea, Ui};

use super::rows;
use crate::games::workshop::{Console, Run};
use crate::rules::board::Chip;
use crate::rules::program::{Mistake, assemble};
use crate::rules::text::counted;
use crate::views::ui::controls::widgets::as_shown;
use crate::views::ui::style::theme::{self, BAD, DIM};
use listing::Listing;
pub use readout::show_paper;

/// A panel that is lower than this tells only the first mistake, and hides the readout while the text is typed in.
const LOW_PANEL: f32 = 300.0;
/// In a panel that is lower than this the readout scrolls away with the text, which would otherwise have no room.
const CRAMPED_PANEL: f32 = 210.0;
/// A panel that is not low tells so many mistakes at once.
const MOST_MISTAKES_TOLD: usize = 3;

/// The field of a program's text, and what it holds now.
pub struct ProgramField {
    pub response: Response,
    pub chip: Arc<Chip>,
    pub text: String,
}

#[derive(Default)]
pub struct ProgramTab {
    /// The index of the program that the user has chosen, among several.
    chosen: usize,
    /// The chip that was last on show, with the mistakes in its text.
    checked: Option<(Arc<Chip>, Vec<Mistake>)>,
    /// The line that was last brought into view.
    revealed: Option<usize>,
}

impl ProgramTab {
    /// It takes all of `ui`, and scrolls by itself so that the registers stay in view.
    pub fn show(&mut self, ui: &mut Ui, run: &Run, console: &Console) -> Option<ProgramField> {
        let Some(chip) = self.choose(ui, console.programs()) else {
            rows::note(ui, "There is no program chip on the board.");
            return None;
        };
        let mut text = chip.program.as_ref()?.text.clone();
        let has_changed = self.checked.take_if(|(known, _)| known != chip).is_some();
        let (_, mistakes) =
            self.checked.get_or_insert_with(|| (chip.clone(), assemble(&text).err().unwrap_or_default()));

        let id = ui.make_persistent_id(("program", &chip.name));
        let is_typing = ui.memory(|memory| memory.has_focus(id));
        let [is_low, is_cramped] = [LOW_PANEL, CRAMPED_PANEL].map(|least| ui.available_height() < least);
        let show_readout = |ui: &mut Ui| {
            if !(is_typing && is_low) {
                ui.push_id("readout", |ui| readout::show(ui, run, console));
            }
        };
        if !is_cramped {
            show_readout(ui);
        }
        let is_the_running_one = self.chosen == 0 && run.output("pc").is_some();
        let present_line = console.present_line(run).filter(|_| is_the_running_one);
        let words = counted(chip.words().unwrap_or(0), "word");
        let (status, color) = match present_line {
            _ if !mistakes.is_empty() => (counted(mistakes.len(), "mistake"), BAD),
            Some(line) if console.has_halted(run) => (format!("{words}, halted on line {line}"), DIM),
            Some(line) => (format!("{words}, at line {line}"), DIM),
            None if is_the_running_one => (format!("{words}, and past the end"), DIM),
            None => (words, DIM),
        };
        ui.add(Label::new(RichText::new(status).size(12.5).color(color)).truncate());

        // The mistakes stand at the foot, where they are always in view and do not move the text as they come and go.
        let told: Vec<_> = mistakes.iter().take(if is_low { 1 } else { MOST_MISTAKES_TOLD }).map(sentence).collect();
        let told = ui.painter().layout(told.join("\n"), theme::plain(12.5), BAD, ui.available_width());
        let foot = if mistakes.is_empty() { 0.0 } else { told.size().y + ui.spacing().item_spacing.y };

        // The text follows single steps. It holds still for a running machine, and under the hand of whoever types.
        let has_moved = std::mem::replace(&mut self.revealed, present_line) != present_line;
        let reveals_the_line = has_moved && !run.is_running() && !is_typing;
        let listing = Listing { id, present_line, reveals_the_line, reveals_the_cursor: has_changed, mistakes };
        let scroll = ScrollArea::vertical().id_salt(id).auto_shrink(false).min_scrolled_height(0.0);
        let response = scroll.max_height((ui.available_height() - foot).max(0.0)).show(ui, |ui| {
            if is_cramped {
                show_readout(ui);
            }
            let response = listing.show(ui, &mut text);
            reminder::show(ui);
            response
        });
        if !mistakes.is_empty() {
            ui.label(told);
        }
        Some(ProgramField { response: response.inner, chip: chip.clone(), text })
    }

    fn choose<'a>(&mut self, ui: &mut Ui, programs: &'a [Arc<Chip>]) -> Option<&'a Arc<Chip>> {
        self.chosen = self.chosen.min(programs.len().checked_sub(1)?);
        if programs.len() > 1 {
            let name = |index: usize| as_shown(&programs[index].name);
            let list = egui::ComboBox::from_id_salt("programs").width(ui.available_width()).truncate();
            list.show_index(ui, &mut self.chosen, programs.len(), name).accessible_name("Program chip");
        }
        programs.get(self.chosen)
    }
}

fn sentence(mistake: &Mistake) -> String {
    format!("Line {}: {}.", mistake.line, mistake.cause)
}
