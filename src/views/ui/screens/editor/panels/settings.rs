//! The level's own settings.

use egui::{ComboBox, DragValue, Slider, Ui};

use crate::games::edit::{Edit, FileCommand, Setting};
use crate::rules::board::{MAX_OF_ONE_TOOL, Snap, Tool};
use crate::rules::level::{Hour, Level};
use crate::rules::optics::Kind;
use crate::rules::text::{capitalised, printable};
use crate::views::ui::board::traced_board::hour_of;
use crate::views::ui::screens::editor::form::{Form, aside, heading, row, small_button};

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
        if ui.button("Resize…").clicked() {
            form.ask(FileCommand::AskToResize);
        }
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
        let tool_name = printable(&level.board.tools.name_of(tool));
        ui.push_id(tool, |ui| {
            ui.horizontal(|ui| {
                let mut count = held;
                let response = ui
                    .add(DragValue::new(&mut count).range(0..=MAX_OF_ONE_TOOL).speed(0.05).update_while_editing(false));
                form.revise(&response, || Edit::Set(Setting::Tools(tool, count)));
                for (sign, name, count) in [("−", "One fewer", held - 1), ("+", "One more", held + 1)] {
                    if ui.button(sign).accessible_name(format!("{name} {tool_name}")).clicked() {
                        form.set(Setting::Tools(tool, count));
                    }
                }
                response.labelled_by(ui.label(capitalised(&tool_name)).id);
                if level.solution.is_some() && solved.remaining(tool) > 0 {
                    aside(ui, format!("{} spare", solved.remaining(tool)));
                }
            });
        });
    }
    let adding = ComboBox::from_id_salt("add a tool").selected_text("Add a tool").height(320.0).show_ui(ui, |ui| {
        let built_in = Tool::all().chain([Tool::new(Kind::Phosphor)]).map(|tool| (tool, tool.to_string()));
        let chips = level.chips.values().map(|chip| (Tool::chip(chip), format!("{} chip", printable(&chip.name))));
        for (tool, name) in built_in.chain(chips) {
            if ui.selectable_label(false, capitalised(&name)).clicked() {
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
    for kind in kinds.chain(level.teaches.iter().copied()) {
        is_present[kind as usize] = true;
    }
    aside(ui, "The proof checks that the level cannot be won without these.");
    ui.horizontal_wrapped(|ui| {
        for kind in Kind::ALL.into_iter().filter(|&kind| kind.is_tool() && is_present[kind as usize]) {
            let mut is_taught = level.teaches.contains(&kind);
            if ui.checkbox(&mut is_taught, kind.name()).changed() {
                let mut taught = level.teaches.clone();
                taught.retain(|&other| other != kind);
                if is_taught {
                    taught.push(kind);
                }
                form.set(Setting::Teaches(taught));
            }
        }
    });
}

pub fn hints(ui: &mut Ui, form: &mut Form, level: &Level) {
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
