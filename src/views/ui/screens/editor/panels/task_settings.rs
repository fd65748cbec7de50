//! What the designer of a build level sets: its task, its kit and its hints.

use egui::Ui;

use super::settings::hints;
use crate::games::edit::{Command, Edit, Setting};
use crate::rules::board::Tool;
use crate::rules::level::{FITTINGS, KitItem, Level, Task};
use crate::rules::optics::Kind;
use crate::rules::text::{listed, printable};
use crate::views::ui::input::actions::Action;
use crate::views::ui::screens::editor::form::{Form, aside, heading};

/// The kit offers no more of a machine's chips than this.
const MOST_CHIPS_LISTED: usize = 64;

pub fn show(ui: &mut Ui, form: &mut Form, level: &Level, task: &Task) {
    let set = |task: Task| Edit::Set(Setting::Task(Some(Box::new(task))));
    heading(ui, "As a level");
    form.text(ui, "Task", &task.text, 3, |text| set(Task { text, ..task.clone() }));
    form.text(ui, "Gives", task.gives.as_deref().unwrap_or_default(), 1, |name| {
        set(Task { gives: if name.trim().is_empty() { None } else { Some(name.into()) }, ..task.clone() })
    });
    let key = Action::TogglePlayers.key_name(ui.ctx());
    aside(
        ui,
        format!(
            "The player must build a machine that does what yours does. {key} locks the selected parts, or frees them."
        ),
    );
    if !task.records.0.is_empty() {
        let records = task.records.0.iter().map(|(measure, record)| format!("{} {record}", measure.name()));
        aside(ui, format!("The records are {}.", listed(records, "and")));
    }
    ui.horizontal_wrapped(|ui| {
        if ui.button("Try the level").clicked() {
            form.ask(Command::StartTrial);
        }
        if ui.button("Remove the task").clicked() {
            form.set(Setting::Task(None));
        }
    });

    heading(ui, "Kit");
    aside(ui, "It always has mirrors, splitters and shades, and all that your own machine uses.");
    let tools = Tool::all().chain([Tool::new(Kind::Phosphor)]).filter(|tool| !FITTINGS.contains(&tool.kind));
    let chips = level
        .chips
        .keys()
        .take(MOST_CHIPS_LISTED)
        .map(|name| (KitItem::Chip(name.clone()), format!("{} chip", printable(name))));
    ui.horizontal_wrapped(|ui| {
        for (item, name) in tools.map(|tool| (KitItem::Tool(tool), tool.to_string())).chain(chips) {
            let mut is_in = task.kit.0.contains(&item);
            if ui.checkbox(&mut is_in, name).changed() {
                let mut task = task.clone();
                task.kit.0.retain(|other| *other != item);
                task.kit.0.extend(is_in.then_some(item));
                form.edit(set(task));
            }
        }
    });
    hints(ui, form, level);
}
