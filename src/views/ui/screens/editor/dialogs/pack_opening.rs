//! The page of the pack's dialog that says what comes before it: another pack or a chapter, and a prelude.

use egui::{ComboBox, TextEdit, Ui};

use crate::games::edit::{PackCommand, PackEdit};
use crate::games::flow::GameState;
use crate::rules::level::{Entry, Hour, Pack, Prelude};
use crate::rules::text::quoted;
use crate::views::ui::controls::widgets::as_shown;
use crate::views::ui::screens::editor::form::{aside, field_margin, keep_cursor_within, row};
use crate::views::ui::screens::editor::intent::Intent;

const NOTHING: &str = "Nothing: it is open to all";

/// A labelled field for some of a pack's words. Says whether they have changed.
pub fn field(ui: &mut Ui, label: &str, owner: &str, text: &mut String, is_multiline: bool) -> bool {
    let field = if is_multiline { TextEdit::multiline(text).desired_rows(1) } else { TextEdit::singleline(text) };
    let field = field.margin(field_margin(ui)).desired_width(f32::INFINITY);
    let response = row(ui, label, |ui| ui.add(field)).accessible_name(format!("{label} of the {owner}"));
    keep_cursor_within(ui, response.id, text);
    response.changed()
}

#[derive(Default)]
pub struct OpeningPage {
    /// The id and the title of each pack or chapter to choose from, once they have been read.
    choices: Option<Vec<(String, String)>>,
    /// A prelude that has just been switched off, so that switching it on again brings its words back.
    removed_prelude: Option<Prelude>,
}

impl OpeningPage {
    pub fn show(&mut self, ui: &mut Ui, pack: &Pack, state: &GameState, intents: &mut Vec<Intent>) {
        let entries = [self.what_it_opens_after(ui, pack, state), self.prelude(ui, pack)];
        intents.extend(entries.into_iter().flatten().map(|entry| PackCommand::Edit(PackEdit::Set(entry)).into()));
    }

    /// Returns the change that the designer has made, if any.
    fn what_it_opens_after(&mut self, ui: &mut Ui, pack: &Pack, state: &GameState) -> Option<Entry> {
        let choices = self.choices.get_or_insert_with(|| state.choices_to_open_after(pack));
        let before = pack.manifest.opens_after.clone().unwrap_or_default();
        let chosen = match choices.iter().find(|(id, _)| *id == before) {
            Some((_, title)) => as_shown(title),
            None if before.is_empty() => NOTHING.into(),
            None => "A pack that is not here".into(),
        };
        let mut after = before.clone();
        row(ui, "After", |ui| {
            let list = ComboBox::from_id_salt("opens after").selected_text(chosen).truncate().height(320.0);
            let list = list.width(ui.available_width()).show_ui(ui, |ui| {
                ui.selectable_value(&mut after, String::new(), NOTHING);
                for (id, title) in choices.iter() {
                    ui.selectable_value(&mut after, id.clone(), as_shown(title));
                }
            });
            list.response
        });
        field(ui, "Id", "earlier pack", &mut after, false);
        let own_id = quoted(&as_shown(pack.id()));
        aside(ui, format!("A pack opens once the last level of the earlier one is won. This pack's id is {own_id}."));
        if after == before { None } else { Some(Entry::OpensAfter(after)) }
    }

    /// Returns the change that the designer has made, if any.
    fn prelude(&mut self, ui: &mut Ui, pack: &Pack) -> Option<Entry> {
        let mut has_a_prelude = pack.manifest.prelude.is_some();
        if ui.checkbox(&mut has_a_prelude, "A prelude before the first level").changed() {
            let restored = std::mem::replace(&mut self.removed_prelude, pack.manifest.prelude.clone());
            let prelude = if has_a_prelude { restored.or_else(|| Some(blank_prelude(pack))) } else { None };
            return Some(Entry::Prelude(prelude));
        }
        let mut prelude = pack.manifest.prelude.clone()?;
        let mut credit = prelude.credit.take().unwrap_or_default();
        let mut has_changed = false;
        for (label, text) in [
            ("Title", &mut prelude.title),
            ("Text", &mut prelude.text),
            ("Credit", &mut credit),
            ("Way in", &mut prelude.invitation),
            ("Way on", &mut prelude.onward),
        ] {
            has_changed |= field(ui, label, "prelude", text, label == "Text");
        }
        let mut hours = prelude.hour.in_hours() as u16;
        if row(ui, "Hour", |ui| ui.add(egui::Slider::new(&mut hours, 0..=23))).changed() {
            prelude.hour = Hour::new(hours, 0);
            has_changed = true;
        }
        aside(ui, "The way in and the way on are the buttons that lead to the prelude, and on from it.");
        prelude.credit = Some(credit).filter(|credit| !credit.is_empty());
        if has_changed { Some(Entry::Prelude(Some(prelude))) } else { None }
    }
}

fn blank_prelude(pack: &Pack) -> Prelude {
    Prelude {
        invitation: "Begin".into(),
        onward: "Go on".into(),
        title: pack.manifest.title.clone(),
        text: String::new(),
        credit: None,
        hour: Hour::new(6, 0),
    }
}
