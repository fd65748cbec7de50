//! The row of an output, which shows its number as a lamp, in digits, as a letter or as a grid of pixels.

use egui::{Align2, Color32, DragValue, Rect, Role, Sense, Stroke, Ui, Vec2, WidgetInfo, vec2};

use crate::games::workshop::PanelCommand;
use crate::rules::level::Display;
use crate::rules::optics::Color;
use crate::rules::text::letter_of;
use crate::rules::trace::Signal;
use crate::views::render::screen_color;
use crate::views::ui::controls::widgets::{as_shown, squeezed, with_tooltip};
use crate::views::ui::style::theme::{self, BAD, FAINT, GOLD, RAISED, WELL};

/// The side of a grid's pixel, and the height of a whole grid, are at most so many points.
const LARGEST_PIXEL: f32 = 22.0;
const HIGHEST_GRID: f32 = 200.0;

/// The width that an output's face would like, in points.
pub fn width(output: &Signal, display: Display) -> f32 {
    let digits = if display == Display::Number { output.mask.to_string().len() } else { 1 };
    (20.0 + 11.0 * digits as f32).max(72.0)
}

/// Shows an output on its `face`, and its grid under that. It has no `number` while the step does not settle.
pub fn show(ui: &mut Ui, face: Rect, output: &Signal, number: Option<u64>, display: Display) {
    let reading = match (number, display) {
        (None, _) => {
            paint_readout(ui, face, "?", BAD);
            "not settled".into()
        }
        (Some(number), Display::Lamp) => {
            paint_lamp(ui, face, number, output.mask);
            if number == 0 { "dark".into() } else { "lit".into() }
        }
        (Some(number), Display::Number) => {
            paint_readout(ui, face, &number.to_string(), GOLD);
            number.to_string()
        }
        (Some(number), Display::Letter) => match letter_of(number) {
            Some(letter) => {
                paint_readout(ui, face, &letter.to_string(), GOLD);
                letter.to_string()
            }
            None => {
                paint_readout(ui, face, "·", FAINT);
                "no letter".into()
            }
        },
        (Some(number), Display::Grid { .. }) => format!("{} pixels lit", number.count_ones()),
    };
    let response = ui.interact(face, ui.make_persistent_id("reading"), Sense::hover());
    let spoken = format!("Output {}: {reading}", as_shown(&output.name));
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &spoken));
    if let Some(number) = number {
        with_tooltip(response, format!("{number} = 0x{number:X} = 0b{number:b}"));
    }
    if let Display::Grid { columns } = display {
        grid(ui, number.unwrap_or(0), output.mask, columns);
    }
}

fn paint_readout(ui: &Ui, face: Rect, text: &str, color: Color32) {
    let window = Rect::from_center_size(face.center(), vec2(face.width() - 8.0, face.height().min(34.0)));
    ui.painter().rect_filled(window, 6, ui.visuals().extreme_bg_color);
    let galley = squeezed(ui.painter(), text, theme::strong(17.0), color, window.width() - 6.0);
    ui.painter().galley(window.center() - galley.size() / 2.0, galley, color);
}

/// A lamp of three bits shines in the colour that its number is. Any other is gold while its number is not 0.
fn paint_lamp(ui: &Ui, face: Rect, number: u64, mask: u64) {
    let centre = face.center();
    if number == 0 {
        ui.painter().circle(centre, 9.0, WELL, Stroke::new(1.5, FAINT));
        return;
    }
    let color = if mask == 0b111 { screen_color(Color::from_bits(number as u32)) } else { GOLD };
    ui.painter().circle_filled(centre, 13.5, color.gamma_multiply(0.22));
    ui.painter().circle_filled(centre, 9.5, color);
}

/// One pixel for each bit up to the highest of `mask`. Bit 0 is at the top left, and the rows are read like text.
fn grid(ui: &mut Ui, number: u64, mask: u64, columns: u8) {
    let bits = u64::BITS - mask.leading_zeros();
    let columns = u32::from(columns.max(1));
    let cells = vec2(columns.min(bits) as f32, bits.div_ceil(columns) as f32);
    let pitch = (vec2(ui.available_width(), HIGHEST_GRID) / cells).min_elem().min(LARGEST_PIXEL);
    let (_, band) = ui.allocate_space(vec2(ui.available_width(), pitch * cells.y));
    let corner = Align2::CENTER_TOP.align_size_within_rect(pitch * cells, band).min;
    for bit in 0..bits {
        let offset = pitch * vec2((bit % columns) as f32, (bit / columns) as f32);
        let pixel = Rect::from_min_size(corner + offset, Vec2::splat(pitch)).shrink(0.06 * pitch);
        ui.painter().rect_filled(pixel, 0.12 * pitch, if number >> bit & 1 == 1 { GOLD } else { RAISED });
    }
}

/// The buttons that choose how an output is shown.
pub fn options(ui: &mut Ui, output: &Signal, display: Display, commands: &mut Vec<PanelCommand>) {
    let bits = (u64::BITS - output.mask.leading_zeros()) as u8;
    // A new grid is as nearly square as it can be.
    let square = Display::Grid { columns: f32::from(bits).sqrt().ceil() as u8 };
    let grid = if matches!(display, Display::Grid { .. }) { display } else { square };
    let mut chosen = display;
    ui.horizontal_wrapped(|ui| {
        let choices =
            [(Display::Lamp, "Lamp"), (Display::Number, "Number"), (Display::Letter, "Letter"), (grid, "Grid")];
        for (choice, name) in choices {
            ui.selectable_value(&mut chosen, choice, name);
        }
    });
    if let Display::Grid { columns } = &mut chosen {
        ui.horizontal(|ui| {
            let label = ui.label("Columns");
            ui.add(DragValue::new(columns).range(1..=64).speed(0.1)).labelled_by(label.id);
        });
    }
    if chosen != display {
        commands.push(PanelCommand::SetDisplay(output.name.clone(), chosen));
    }
}
