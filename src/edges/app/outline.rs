//! The AccessKit tree as one text, for a page to mirror. `web/src/outline.ts` reads it.
//!
//! Each node is a record of fields, in the order of reading: its depth, id, ARIA role, name, value, description, flags
//! and bounds. The records and fields are parted by ASCII's own separators, which no field may hold.

use egui::accesskit::{Action, Node, NodeId, Role, Toggled, TreeUpdate};

const BETWEEN_RECORDS: char = '\u{1e}';
const BETWEEN_FIELDS: char = '\u{1f}';

/// `zoom` is how many of the page's pixels make a point. If the topmost dialog `is_modal`, nothing else can be worked,
/// so the outline has only that and what is being said.
pub fn outline(tree: &TreeUpdate, zoom: f32, is_modal: bool) -> String {
    let nodes = tree.nodes.iter().map(|(id, node)| (*id, node)).collect();
    let mut writer = Writer { nodes, focus: tree.focus, zoom, text: String::new() };
    let root = egui::accesskit_root_id().accesskit_id();
    let dialog = if is_modal { writer.last_dialog_under(root) } else { None };
    writer.write(dialog.unwrap_or(root), 0);
    if dialog.is_some() {
        writer.write_the_loose_labels_of_the_dialog(root);
        writer.write_the_alerts_under(root);
    }
    writer.text
}

struct Writer<'a> {
    nodes: std::collections::HashMap<NodeId, &'a Node>,
    focus: NodeId,
    zoom: f32,
    text: String,
}

impl Writer<'_> {
    /// Dialogs are shown from the bottom up. One within another, such as a picker, is a part of that.
    fn last_dialog_under(&self, id: NodeId) -> Option<NodeId> {
        let node = self.nodes.get(&id)?;
        if node.role() == Role::Dialog {
            return Some(id);
        }
        node.children().iter().rev().find_map(|&child| self.last_dialog_under(child))
    }

    /// egui puts a label that is no widget under the root, wherever it is shown. Those that follow the dialog there
    /// were made while that was being shown, and so are its own.
    fn write_the_loose_labels_of_the_dialog(&mut self, root: NodeId) {
        let Some(&node) = self.nodes.get(&root) else { return };
        let Some(place) = node.children().iter().rposition(|&id| self.last_dialog_under(id).is_some()) else { return };
        for &id in &node.children()[place + 1..] {
            if self.nodes.get(&id).is_some_and(|node| node.role() == Role::Label) {
                self.write(id, 1);
            }
        }
    }

    fn write_the_alerts_under(&mut self, id: NodeId) {
        let Some(&node) = self.nodes.get(&id) else { return };
        if node.role() == Role::Alert {
            return self.write(id, 0);
        }
        for &child in node.children() {
            self.write_the_alerts_under(child);
        }
    }

    /// A node that has nothing to say is left out, and its children take its place.
    fn write(&mut self, id: NodeId, mut depth: usize) {
        let Some(&node) = self.nodes.get(&id) else { return };
        let name = self.name_of(node);
        if let Some(role) = aria_role(node, &name) {
            let value = match (node.value(), node.numeric_value()) {
                _ if role == "text" => String::new(),
                (None, Some(number)) | (Some(""), Some(number)) => number.to_string(),
                (value, _) => value.unwrap_or_default().into(),
            };
            let (depth_text, id_text, flags) = (depth.to_string(), id.0.to_string(), self.flags_of(id, node));
            let description = node.description().unwrap_or_default();
            for field in [&depth_text, &id_text, role, &name, &value, description, &flags, &self.bounds_of(node)] {
                self.text.extend(field.chars().filter(|c| ![BETWEEN_FIELDS, BETWEEN_RECORDS].contains(c)));
                self.text.push(BETWEEN_FIELDS);
            }
            self.text.push(BETWEEN_RECORDS);
            depth += 1;
        }
        for &child in node.children() {
            self.write(child, depth);
        }
    }

    fn name_of(&self, node: &Node) -> String {
        let own = if node.role() == Role::Label { node.value() } else { node.label() };
        let labels = node.labelled_by().iter().filter_map(|id| self.nodes.get(id));
        let words: Vec<&str> =
            own.into_iter().chain(labels.filter_map(|label| label.value().or(label.label()))).collect();
        words.join(" ")
    }

    fn flags_of(&self, id: NodeId, node: &Node) -> String {
        let is_a_dead_button = node.role() == Role::Button && !node.supports_action(Action::Click);
        let flags = [
            ("focused", id == self.focus),
            ("focusable", node.supports_action(Action::Focus)),
            ("disabled", node.is_disabled() || is_a_dead_button),
            ("on", node.toggled() == Some(Toggled::True)),
            ("off", node.toggled() == Some(Toggled::False)),
            ("multiline", node.role() == Role::MultilineTextInput),
            ("live", node.live().is_some()),
        ];
        flags.into_iter().filter(|&(_, holds)| holds).map(|(flag, _)| flag).collect::<Vec<_>>().join(" ")
    }

    fn bounds_of(&self, node: &Node) -> String {
        let bounds = node.bounds().unwrap_or_default();
        let [x, y, width, height] = [bounds.x0, bounds.y0, bounds.width(), bounds.height()]
            .map(|length| (length * f64::from(self.zoom)).round() as i32);
        format!("{x} {y} {width} {height}")
    }
}

/// The role that a page gives a node, where "text" is for plain words. None if it is not worth a place of its own.
fn aria_role(node: &Node, name: &str) -> Option<&'static str> {
    Some(match node.role() {
        Role::Dialog => "dialog",
        Role::Alert => "alert",
        Role::TextInput | Role::MultilineTextInput => "textbox",
        Role::SpinButton => "spinbutton",
        Role::Slider => "slider",
        // The runs of a text repeat what their widget says.
        Role::TextRun | Role::ScrollBar | Role::Window => return None,
        _ if name.is_empty() => return None,
        Role::Button | Role::ColorWell | Role::ComboBox | Role::DisclosureTriangle | Role::Link => "button",
        Role::CheckBox => "checkbox",
        Role::RadioButton => "radio",
        // In an application a screen reader passes the arrows on, which a board needs.
        Role::Canvas => "application",
        Role::Pane | Role::GenericContainer | Role::Menu | Role::ListBox => "group",
        _ => "text",
    })
}

#[cfg(test)]
mod tests {
    use egui::{Context, RawInput, Ui};

    use super::*;

    /// Each record as its depth, role, name, value and flags.
    fn records(mut show: impl FnMut(&mut Ui)) -> Vec<String> {
        let context = Context::default();
        crate::views::ui::style::theme::install(&context);
        context.enable_accesskit();
        // A dialog is measured in its first frame, and is known to be the topmost in the next.
        let mut text = String::new();
        for _ in 0..4 {
            let mut output = context.run_ui(RawInput::default(), &mut show);
            output.textures_delta.clear();
            let is_modal = context.memory(|memory| memory.top_modal_layer().is_some());
            text = outline(output.platform_output.accesskit_update.as_ref().unwrap(), 1.0, is_modal);
        }
        let brief = |record: &str| {
            let fields: Vec<&str> = record.split(BETWEEN_FIELDS).collect();
            [0, 2, 3, 4, 6].map(|place| fields[place]).join("|")
        };
        text.split_terminator(BETWEEN_RECORDS).map(brief).collect()
    }

    #[test]
    fn controls_come_in_their_order_with_their_labels_and_no_text_can_forge_a_record() {
        let shown = records(|ui| {
            let label = ui.label("Ti\u{1e}t\u{1f}le");
            ui.text_edit_singleline(&mut "Dawn".to_owned()).labelled_by(label.id);
            ui.checkbox(&mut true, "Mute");
        });
        assert_eq!(shown, ["0|text|Title||", "0|textbox|Title|Dawn|focusable", "0|checkbox|Mute||focusable on"]);
    }

    #[test]
    fn a_dialog_hides_the_page_under_it() {
        let shown = records(|ui| {
            drop(ui.button("Play"));
            egui::Modal::new(egui::Id::unique("pause")).show(ui.ctx(), |ui| {
                ui.label("Paused");
                ui.button("Resume").request_focus();
            });
        });
        assert_eq!(shown, ["0|dialog|||", "1|text|Paused||", "1|button|Resume||focused focusable"]);
    }
}
