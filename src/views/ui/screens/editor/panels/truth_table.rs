//! The truth table: names for suns and targets, and a row for each case.

use egui::{Button, Color32, Grid, Label as TextLabel, Response, RichText, Sense, Ui, Vec2, WidgetInfo};

use crate::games::edit::{Attribute, Command, Edit, MOST_SUNS_TO_COMBINE, Setting};
use crate::rules::board::{Case, Label, MAX_CASES};
use crate::rules::level::Level;
use crate::rules::trace::Reading;
use crate::views::ui::controls::widgets::{backing, sign_button, with_tooltip};
use crate::views::ui::screens::editor::form::{Form, aside, heading};
use crate::views::ui::screens::play::{brightness, case_names, fate};
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::{DIM, WELL};

const MOST_PIECES_LISTED: usize = 24;

/// `shown` is the case whose light is on the board.
pub fn show(ui: &mut Ui, form: &mut Form, level: &Level, reading: Option<&Reading>, shown: usize) {
    let (names, width) = (case_names(&level.board), ui.available_width());
    if !names.is_empty() {
        table(ui, form, level, &names, reading, shown);
    }
    // What follows keeps to the panel's width, however wide the table is.
    ui.allocate_ui(Vec2::new(width, 0.0), |ui| {
        if names.is_empty() {
            aside(
                ui,
                "A truth table switches suns off, and says which targets must then stay dark. It knows them by name.",
            );
        } else {
            aside(ui, "A gold sign is a sun that shines, or a target that must be lit. Choose it to change it.");
            buttons(ui, form, level, &names);
        }
        naming(ui, form, level);
    });
}

fn table(
    ui: &mut Ui,
    form: &mut Form,
    level: &Level,
    names: &[(bool, &Label)],
    reading: Option<&Reading>,
    shown: usize,
) {
    let cases = &level.board.cases;
    Grid::new("cases").min_col_width(22.0).max_col_width(56.0).spacing([6.0, 2.0]).show(ui, |ui| {
        ui.label("");
        for &(is_sun, name) in names {
            ui.vertical(|ui| {
                ui.add(TextLabel::new(RichText::new(name.chars().take(40).collect::<String>()).strong()).truncate());
                ui.label(RichText::new(if is_sun { "sun" } else { "target" }).size(10.0).color(DIM));
            });
        }
        ui.end_row();
        for (index, case) in cases.iter().enumerate() {
            let number = index + 1;
            if ui
                .add(
                    Button::selectable(index == shown, number.to_string())
                        .min_size(Vec2::splat(ui.spacing().interact_size.y))
                        .wrap_mode(egui::TextWrapMode::Extend),
                )
                .accessible_name(format!("Show case {number}"))
                .clicked()
            {
                form.ask(Command::ShowCase(index));
            }
            for &(is_sun, name) in names {
                let is_bright = !if is_sun { &case.off } else { &case.dark }.contains(name);
                let said = format!("{name} {} in case {number}", if is_sun { "on" } else { "lit" });
                if switch(ui, brightness(is_bright, is_sun), (&said, is_bright)).clicked() {
                    let mut cases = cases.to_vec();
                    let list = if is_sun { &mut cases[index].off } else { &mut cases[index].dark };
                    list.retain(|other| other != name);
                    if is_bright {
                        list.push(name.clone());
                    }
                    form.set(Setting::Cases(cases));
                    form.ask(Command::ShowCase(index));
                }
            }
            let (rect, response) = ui.allocate_exact_size(Vec2::splat(20.0), Sense::hover());
            if let Some((sign, color, said)) = reading.and_then(|reading| reading.verdict.cases.get(index)).map(fate) {
                sign.paint(ui.painter(), rect.center(), 7.0, color);
                response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, format!("Case {number} {said}")));
                with_tooltip(response, format!("This case {said}."));
            }
            let (_, rect) = ui.allocate_space(Vec2::splat(ui.spacing().interact_size.y));
            if sign_button(ui, rect, Sign::Bin, (&format!("Remove case {number}"), ""), true) {
                form.set(Setting::Cases([&cases[..index], &cases[index + 1..]].concat()));
            }
            ui.end_row();
        }
    });
}

/// A cell of the table, which a click changes.
fn switch(ui: &mut Ui, (sign, color): (Sign, Color32), (name, is_on): (&str, bool)) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(ui.spacing().interact_size.y), Sense::click());
    response.widget_info(|| WidgetInfo::selected(egui::Role::CheckBox, true, is_on, name));
    backing(ui, &response, WELL, false);
    sign.paint(ui.painter(), rect.center(), 7.5, color);
    response
}

fn buttons(ui: &mut Ui, form: &mut Form, level: &Level, names: &[(bool, &Label)]) {
    let cases = &level.board.cases;
    let suns = names.iter().filter(|(is_sun, _)| *is_sun).count();
    ui.horizontal_wrapped(|ui| {
        if ui.add_enabled(cases.len() < MAX_CASES, Button::new("Add a case")).clicked() {
            form.set(Setting::Cases([&cases[..], &[Case::default()]].concat()));
        }
        let all = ui.add_enabled((1..=MOST_SUNS_TO_COMBINE).contains(&suns), Button::new("All combinations"));
        if all.on_disabled_hover_text("This takes from one to six names of suns.").clicked() {
            form.ask(Command::ListAllCombinations);
        }
        let fill = ui.add_enabled(suns < names.len(), Button::new("Fill from the machine"));
        let fill = with_tooltip(fill, "A target must stay dark in each row in which your machine leaves it dark.");
        if fill.clicked() {
            form.ask(Command::FillCases);
        }
    });
}

fn naming(ui: &mut Ui, form: &mut Form, level: &Level) {
    heading(ui, "Names");
    let nameable = || level.board.fixed.iter().filter(|piece| piece.kind.takes_name());
    let button = ui.add_enabled(nameable().any(|piece| piece.name.is_none()), Button::new("Name the rest"));
    if with_tooltip(button, "Suns become a, b, c, crystals x, y, z, and all glyphs \"word\".").clicked() {
        form.ask(Command::NameTheRest);
    }
    for piece in nameable().take(MOST_PIECES_LISTED) {
        let label = format!("{} {},{}", piece.letter.as_deref().unwrap_or(piece.kind.name()), piece.at.x, piece.at.y);
        form.text(ui, &label, piece.name.as_deref().unwrap_or_default(), 1, |name| {
            Edit::Change([piece.at].into(), Attribute::Name(name))
        });
    }
    if nameable().nth(MOST_PIECES_LISTED).is_some() {
        aside(ui, "Select the others on the board to name them.");
    }
}
