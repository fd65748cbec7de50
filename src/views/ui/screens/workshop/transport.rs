//! The transport: the row of buttons that move a machine through time, as a tape deck's do.

use egui::{Align2, Color32, ComboBox, Rect, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use super::rows::side_of_a_button;
use crate::games::workshop::{PanelCommand, Run};
use crate::rules::level::Panel;
use crate::rules::text::grouped;
use crate::views::ui::controls::widgets::{announce, backing, sign_button, squeezed, with_tooltip};
use crate::views::ui::input::actions::Action;
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::{self, BAD, FAINT, GOLD, TEXT, WELL};

/// The rates on offer, in steps a second. No machine reaches the last, so it means as many as there is time for.
const RATES: [u32; 11] = [1, 2, 4, 10, 30, 100, 1000, 10_000, 100_000, 1_000_000, u32::MAX];
/// From this rate up the eye cannot follow the steps, so the rate that is really reached is shown too.
const LEAST_RATE_SHOWN: u32 = 100;

pub fn transport(ui: &mut Ui, run: &Run, panel: &Panel, commands: &mut Vec<PanelCommand>) {
    let size = Vec2::splat(side_of_a_button(ui));
    let can_go_on = run.trouble().is_none();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let button = |ui: &mut Ui, sign, name, action: Action, is_enabled| {
            let (_, rect) = ui.allocate_space(size);
            sign_button(ui, rect, sign, (name, &action.key_name(ui)), is_enabled)
        };
        if button(ui, Sign::Reset, "Reset the machine", Action::ResetMachine, true) {
            commands.push(PanelCommand::Reset);
        }
        if button(ui, Sign::StepBack, "Back a step", Action::StepBack, run.can_go_back()) {
            commands.push(PanelCommand::Back);
        }
        if run_button(ui, size, run.is_running(), can_go_on) {
            commands.push(PanelCommand::SetRunning(!run.is_running()));
        }
        if button(ui, Sign::StepOn, "Next step", Action::StepMachine, can_go_on) {
            commands.push(PanelCommand::Step);
        }
        if let Some(rate) = choose_rate(ui, panel.rate) {
            commands.push(PanelCommand::SetRate(rate));
        }

        // The numbers have a fixed place, so that nothing beside them moves as they grow.
        let (_, room) = ui.allocate_space(vec2(ui.available_width().min(150.0), size.y));
        step_count(ui, room.with_min_x(room.left() + 4.0), run, panel.rate);
    });
}

/// The number of the step on show, and under it the steps a second of a machine that runs fast.
fn step_count(ui: &mut Ui, mut room: Rect, run: &Run, rate: u32) {
    if let Some(reached) = run.rate_reached().filter(|_| rate >= LEAST_RATE_SHOWN) {
        let (upper, lower) = room.split_top_bottom_at_y(room.center().y + 1.0);
        let text = format!("{} steps/s", grouped(reached.round() as u64));
        write_within(ui, lower, (&text, &short_rate(reached)), 11.0, GOLD);
        room = upper.with_min_y(upper.bottom() - 15.0);
    }
    let color = if run.trouble().is_none() { TEXT } else { BAD };
    let number = run.step_number();
    write_within(ui, room, (&format!("Step {}", grouped(number)), &number.to_string()), 13.0, color);
}

/// Writes the text, or its short form where that does not fit.
fn write_within(ui: &mut Ui, room: Rect, (text, short): (&str, &str), size: f32, color: Color32) {
    let mut galley = squeezed(ui.painter(), text, theme::strong(size), color, room.width());
    if galley.elided {
        galley = squeezed(ui.painter(), short, theme::strong(11.0), color, room.width());
    }
    ui.painter().galley(Align2::LEFT_CENTER.align_size_within_rect(galley.size(), room).min, galley, color);
    announce(ui, room, text);
}

/// A rate in few characters, such as `250/s`, `10k/s` or `1.5M/s`.
fn short_rate(rate: f64) -> String {
    if rate >= 1e6 {
        format!("{}M/s", (rate / 1e5).round() / 10.0)
    } else if rate >= 1e4 {
        format!("{:.0}k/s", rate / 1e3)
    } else {
        format!("{rate:.0}/s")
    }
}

/// One button both runs and pauses, so that it keeps the keyboard's focus when it is pressed.
fn run_button(ui: &mut Ui, size: Vec2, is_running: bool, is_enabled: bool) -> bool {
    let (sign, name) = if is_running { (Sign::Pause, "Pause") } else { (Sign::Run, "Run") };
    let (rect, response) = ui.allocate_exact_size(size, if is_enabled { Sense::click() } else { Sense::hover() });
    response.widget_info(|| WidgetInfo::labeled(Role::Button, is_enabled, name));
    backing(ui, &response, WELL, is_running);
    sign.paint(ui.painter(), rect.center(), 8.0, if is_enabled { GOLD } else { FAINT });
    with_tooltip(response, Action::RunOrPause.label(ui, name)).clicked()
}

fn choose_rate(ui: &mut Ui, rate: u32) -> Option<u32> {
    let mut chosen = rate;
    ui.spacing_mut().button_padding.x = 6.0;
    let short_name = if rate == u32::MAX { "Max".into() } else { short_rate(rate.into()) };
    let list = ComboBox::from_id_salt("rate").selected_text(short_name).width(62.0).height(600.0).show_ui(ui, |ui| {
        for rate in RATES {
            let name = match rate {
                1 => "1 step a second".into(),
                u32::MAX => "As fast as it can".into(),
                _ => format!("{} steps a second", grouped(rate.into())),
            };
            ui.selectable_value(&mut chosen, rate, name);
        }
    });
    with_tooltip(list.response.accessible_name("Rate"), "Steps a second");
    if chosen == rate { None } else { Some(chosen) }
}
