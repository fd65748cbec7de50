//! The level's own settings.

use egui::{ComboBox, DragValue, Slider, Ui};

use super::action::Action;
use super::form::{Form, Intent, aside, heading, row, small_button};
use crate::games::edit::{Edit, Setting};
use crate::rules::board::{MAX_OF_ONE_TOOL, Snap, Tool};
use crate::rules::level::{Hour, Level};
use crate::rules::optics::Kind;
use crate::rules::text::capitalised;
use crate::views::ui::board::traced_board::hour_of;

pub fn show(ui: &mut Ui, form: &mut Form, level: &Level) {
    form.text(ui, "Title", &level.title, 1, |text| Edit::Set(Setting::Title(text)));
    form.text(ui, "Author", level.author.as_deref().unwrap_or_default(), 1, |text| Edit::Set(Setting::Author(text)));
    form.text(ui, "Story", level.story.as_deref().unwrap_or_default(), 2, |text| Edit::Set(Setting::Story(text)));

    let mut minutes = f64::from((hour_of(level).in_hours() * 60.0).round());
    let response = row(ui, "Hour", |ui| {
        ui.spacing_mut().slider_width = 140.0;
        let slider = Slider::new(&mut minutes, 0.0..=1439.0)
            .clamping(egui::SliderClamping::Edits)
            .integer()
            .drag_value_speed(5.0);
        let parse = |text: &str| Hour::parse(text).map(|hour| f64::from((hour.in_hours() * 60.0).round()));
        ui.add(slider.custom_formatter(|minutes, _| Hour::new(0, minutes as u16).to_string()).custom_parser(parse))
    });
    form.revise(&response, || Edit::Set(Setting::Hour(Hour::new(0, minutes as u16))));
    row(ui, "Snap", |ui| {
        for snap in Snap::ALL {
            if ui.selectable_label(level.board.snap == snap, format!("{}°", snap.degrees())).clicked() {
                form.set(Setting::Snap(snap));
            }
        }
        ui.allocate_response(egui::Vec2::ZERO, egui::Sense::hover())
    });
    row(ui, "Size", |ui| {
        let size = ui.label(level.board.size.to_string());
        form.intents.extend(ui.button("Resize…").clicked().then_some(Intent::Act(Action::Resize)));
        size
    });
    briefcase(ui, form, level);
    teaches(ui, form, level);
    hints(ui, form, level);
}

fn briefcase(ui: &mut Ui, form: &mut Form, level: &Level) {
    heading(ui, "Briefcase");
    let solved = level.solved_board().unwrap_or_else(|| level.board.clone());
    for (tool, held) in level.board.tools.iter() {
        ui.push_id(tool, |ui| {
            ui.horizontal(|ui| {
                let mut count = held;
                let response = ui
                    .add(DragValue::new(&mut count).range(0..=MAX_OF_ONE_TOOL).speed(0.05).update_while_editing(false));
                form.revise(&response, || Edit::Set(Setting::Tools(tool, count)));
                for (sign, name, count) in [("−", "One fewer", held - 1), ("+", "One more", held + 1)] {
                    if ui.button(sign).accessible_name(format!("{name} {tool}")).clicked() {
                        form.set(Setting::Tools(tool, count));
                    }
                }
                response.labelled_by(ui.label(capitalised(&tool.to_string())).id);
                if level.solution.is_some() && solved.remaining(tool) > 0 {
                    aside(ui, format!("{} spare", solved.remaining(tool)));
                }
            });
        });
    }
    let adding = ComboBox::from_id_salt("add a tool").selected_text("Add a tool").height(320.0).show_ui(ui, |ui| {
        for tool in Tool::all() {
            if ui.selectable_label(false, capitalised(&tool.to_string())).clicked() {
                form.set(Setting::Tools(tool, level.board.tools.count(tool) + 1));
            }
        }
    });
    adding.response.accessible_name("Add a tool");
}

fn teaches(ui: &mut Ui, form: &mut Form, level: &Level) {
    heading(ui, "Teaches");
    let mut is_present = [false; Kind::ALL.len()];
    let kinds =
        level.board.tools.iter().map(|(tool, _)| tool.kind).chain(level.board.fixed.iter().map(|piece| piece.kind));
    kinds.chain(level.teaches.iter().copied()).for_each(|kind| is_present[kind as usize] = true);
    aside(ui, "The proof checks that the level cannot be won without these.");
    ui.horizontal_wrapped(|ui| {
        for kind in Kind::ALL.into_iter().filter(|&kind| kind.is_tool() && is_present[kind as usize]) {
            let mut is_taught = level.teaches.contains(&kind);
            if ui.checkbox(&mut is_taught, kind.name()).changed() {
                let others = level.teaches.iter().copied().filter(|&other| other != kind);
                form.set(Setting::Teaches(others.chain(is_taught.then_some(kind)).collect()));
            }
        }
    });
}

fn hints(ui: &mut Ui, form: &mut Form, level: &Level) {
    const MOST_LISTED: usize = 20;
    heading(ui, "Hints");
    // The empty field at the end is the next hint.
    for index in 0..=level.hints.len().min(MOST_LISTED) {
        let edit = |text: String| {
            let mut hints = level.hints.clone();
            hints.splice(index..level.hints.len().min(index + 1), [text]);
            while hints.pop_if(|last| last.is_empty()).is_some() {}
            Edit::Set(Setting::Hints(hints))
        };
        form.text(ui, &format!("Hint {}", index + 1), level.hints.get(index).map_or("", String::as_str), 2, edit);
        if index < level.hints.len() && ui.add(small_button(ui, format!("Remove hint {}", index + 1))).clicked() {
            form.set(Setting::Hints([&level.hints[..index], &level.hints[index + 1..]].concat()));
        }
    }
}
