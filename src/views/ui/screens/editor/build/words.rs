//! A level's words, in which a name between backticks stands out.

use egui::text::LayoutJob;
use egui::{Color32, Label, TextFormat, Ui};

use crate::rules::text::printable;
use crate::views::ui::style::theme::{self, GOLD};

/// No more of a text than this is laid out, which keeps a frame quick.
const MOST_CHARS: usize = 4000;

pub fn paragraph(ui: &mut Ui, text: &str, size: f32, color: Color32) {
    let text: String = text.trim().chars().take(MOST_CHARS).collect();
    let text = text.lines().map(printable).collect::<Vec<_>>().join("\n");
    let mut job = LayoutJob::default();
    for (index, part) in text.split('`').enumerate() {
        let (font, color) = if index % 2 == 1 { (theme::strong(size), GOLD) } else { (theme::plain(size), color) };
        job.append(part, 0.0, TextFormat::simple(font, color));
    }
    ui.add(Label::new(job).wrap());
}

/// For a line that has only one style, where the names stand in quotes instead.
pub fn plain(text: &str) -> String {
    text.replace('`', "\"")
}
