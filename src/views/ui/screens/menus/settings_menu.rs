//! The settings: a row each, stepped by its arrows, by Left and Right, or by Enter.

use egui::{Align2, Color32, Rect, RichText, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use crate::games::audio::Cue;
use crate::games::flow::{FilePurpose, GameState, Overlay};
use crate::games::play::{PresentMode, Settings};
use crate::views::ui::controls::menu::{card, items, scrolling};
use crate::views::ui::controls::widgets::backing;
use crate::views::ui::input::actions::{Action, Arrow};
use crate::views::ui::input::focus::add_stop;
use crate::views::ui::input::posture::Posture;
use crate::views::ui::input::touch::{FINGER, Touch, at_least_a_finger};
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::{self, DIM, FAINT, GOLD, TEXT};

const ROW_HEIGHT: f32 = 32.0;
const VALUE_WIDTH: f32 = 196.0;
const BUTTONS: [&str; 5] = ["Done", "Replaced saves", "Export data", "Import data", "Site for links"];

/// Says whether it is to close.
pub fn show(ui: &Ui, state: &mut GameState) -> bool {
    let switch = |on: bool| if on { "On" } else { "Off" }.to_owned();
    let percent = |value: u16| format!("{value}%");
    let cap = |cap: u16| if cap == 0 { "None".to_owned() } else { format!("{cap} a second") };
    let scale = |scale: u16| if scale == 0 { "Automatic".to_owned() } else { percent(scale) };
    let mode = |mode| match mode {
        PresentMode::Vsync => "Vsync".to_owned(),
        PresentMode::Mailbox => "Newest frame".to_owned(),
        PresentMode::Immediate => "At once, may tear".to_owned(),
    };
    let posture = Posture::of(ui.ctx());
    let is_desktop = state.platform.browser.is_none();
    let is_system_calm = state.is_system_calm;
    let motion = |is_reduced: bool| if is_system_calm { "On (system)".to_owned() } else { switch(is_reduced) };
    let before = state.settings;
    let advice = state.home_screen_advice();
    // A site links to itself.
    let is_a_site = state.platform.browser.as_ref().is_some_and(|browser| browser.site.is_some());
    let buttons = &BUTTONS[..BUTTONS.len() - usize::from(is_a_site)];
    let mut pressed = None;
    let columns =
        if posture == Posture::Low || (posture == Posture::Wide && Touch::of(ui.ctx()).is_roomy) { 2 } else { 1 };
    let is_closed = card(ui, "Settings", 440.0 + 340.0 * (columns - 1) as f32, |ui| {
        let settings = &mut state.settings;
        let rows = |columns: &mut [Ui]| {
            let ui = &mut columns[0];
            if is_desktop {
                row(ui, "Full screen", &mut settings.full_screen, &[false, true], switch);
                row(ui, "Present mode", &mut settings.present_mode, &state.present_modes, mode);
            }
            row(ui, "Frame cap", &mut settings.frame_cap, &Settings::FRAME_CAPS, cap);
            row(ui, "Render scale", &mut settings.render_scale, &Settings::RENDER_SCALES, scale);
            row(ui, "UI scale", &mut settings.ui_scale, &Settings::UI_SCALES, percent);
            row(ui, "Bloom", &mut settings.bloom, &Settings::BLOOMS, percent);
            row(ui, "Reduced motion", &mut settings.reduced_motion, &[false, true], motion);
            let ui = &mut columns[columns.len() - 1];
            row(ui, "Beam patterns", &mut settings.beam_patterns, &[false, true], switch);
            row(ui, "Effects", &mut settings.effects_volume, &Settings::VOLUMES, percent);
            row(ui, "Ambience", &mut settings.ambience_volume, &Settings::VOLUMES, percent);
            row(ui, "Mute", &mut settings.muted, &[false, true], switch);
            if posture == Posture::Upright {
                row(ui, "Turn board to fit", &mut settings.turns_the_board, &[false, true], switch);
            }
        };
        scrolling(ui, if columns == 1 { 2 } else { 1 }, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.columns(columns, rows);
            if let Some(advice) = advice {
                ui.label(RichText::new(advice).size(12.0).color(DIM));
            }
        });
        pressed = if columns == 1 {
            let of_the_data = items(ui, &buttons[2..], None).map(|place| place + 2);
            items(ui, &buttons[..2], Some(0)).or(of_the_data)
        } else {
            items(ui, buttons, Some(0))
        };
    });
    if state.settings != before {
        state.cues.push(Cue::Choose);
    }
    match pressed {
        Some(1) => state.overlay = Some(Overlay::ReplacedSaves),
        Some(2) => state.choose_a_file(FilePurpose::ExportData),
        Some(3) => state.choose_a_file(FilePurpose::ImportData),
        Some(4) => state.overlay = Some(Overlay::Site),
        _ => {}
    }
    pressed == Some(0) || is_closed
}

/// One setting. A press on either of its arrows steps that way through the `choices`, and any other press steps on and
/// goes round.
fn row<T: Copy + PartialEq>(ui: &mut Ui, name: &str, value: &mut T, choices: &[T], spell: impl Fn(T) -> String) {
    let size = vec2(ui.available_width(), at_least_a_finger(ui.ctx(), ROW_HEIGHT));
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    add_stop(ui, &response, true);
    backing(ui, &response, Color32::TRANSPARENT, false);

    let room = rect.with_min_x(rect.right() - VALUE_WIDTH.min(0.56 * rect.width()));
    let index = choices.iter().position(|choice| choice == value).unwrap_or(0);
    let mut wanted = if response.clicked() { (index + 1) % choices.len() } else { index };
    for (sign, arrow, centre, neighbour) in [
        (Sign::Left, Arrow::Left, room.left_center() + vec2(20.0, 0.0), index.saturating_sub(1)),
        (
            Sign::Right,
            Arrow::Right,
            room.right_center() - vec2(20.0, 0.0),
            (index + 1).min(choices.len().saturating_sub(1)),
        ),
    ] {
        let button = Rect::from_center_size(centre, Vec2::splat(FINGER));
        let is_clicked =
            response.clicked() && response.interact_pointer_pos().is_some_and(|point| button.contains(point));
        if is_clicked || (response.has_focus() && Action::MoveFocus(arrow).peek(ui) > 0) {
            wanted = neighbour;
        }
        sign.paint(ui.painter(), centre, 7.0, if neighbour == index { FAINT } else { GOLD });
    }
    if wanted != index {
        *value = choices[wanted];
    }
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{name}: {}", spell(*value))));
    ui.painter().text(rect.left_center() + vec2(12.0, 0.0), Align2::LEFT_CENTER, name, theme::plain(14.0), TEXT);
    ui.painter().text(room.center(), Align2::CENTER_CENTER, spell(*value), theme::strong(14.0), TEXT);
}
