//! All that a program can say, in a few lines.

use egui::text::{LayoutJob, TextFormat};
use egui::{Label, Ui};

use crate::rules::program::{DEVICES, MNEMONICS};
use crate::views::ui::screens::workshop::rows;
use crate::views::ui::style::theme::{self, DIM, TEXT};

const VALUES: [(&str, &str); 4] = [
    ("5", "that number; also 0b101 or 'A'"),
    ("[5]", "what address 5 holds; 0 to 63 are memory"),
    ("x + 5", "5 more than X"),
    ("[x + 5]", "what that address holds"),
];

const LINES: [(&str, &str); 4] = [
    ("again:", "a label, which names the next word"),
    ("jump again if less", "jumps only after that verdict; also equal and greater, or not less and so on"),
    ("total = 5", "a constant"),
    ("; a note", "a comment"),
];

pub fn show(ui: &mut Ui) {
    ui.spacing_mut().item_spacing.y = 3.0;
    section(ui, "Instructions", MNEMONICS.iter().map(|mnemonic| (mnemonic.example, mnemonic.meaning)));
    section(ui, "In place of 5", VALUES);
    section(ui, "Names and conditions", LINES);
    section(ui, "Devices, as in load [dial]", DEVICES.map(|(name, _, meaning)| (name, meaning)));
}

fn section(ui: &mut Ui, heading: &str, entries: impl IntoIterator<Item = (&'static str, &'static str)>) {
    rows::heading(ui, heading);
    for (example, meaning) in entries {
        let mut job = LayoutJob::default();
        job.append(example, 0.0, TextFormat::simple(theme::strong(12.5), TEXT));
        job.append(&format!("  {meaning}"), 0.0, TextFormat::simple(theme::plain(12.5), DIM));
        ui.add(Label::new(job).wrap());
    }
}
