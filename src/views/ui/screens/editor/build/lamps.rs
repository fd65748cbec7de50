//! The wanted table of a level that asks for a picture. Each row is a grid of lamps, under its inputs.

use egui::{Color32, Rect, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use crate::games::edit::Building;
use crate::reasoning::judge::Wanted;
use crate::rules::board::TableStep;
use crate::rules::level::Display;
use crate::rules::text::counted;
use crate::rules::trace::Signal;
use crate::views::ui::controls::widgets::{as_shown, backing, squeezed};
use crate::views::ui::screens::editor::form::aside;
use crate::views::ui::style::theme::{self, BAD, DIM, GOLD, RAISED};

/// A longer table is shown as numbers.
const MOST_PICTURES: usize = 12;
/// The room for the lamps of one picture and for the line above them, and the margin round both, in points.
const ROOM: Vec2 = vec2(117.0, 77.0);
const CAPTION: f32 = 17.0;
const MARGIN: f32 = 6.0;

pub struct Pictures<'a> {
    output: &'a Signal,
    columns: u32,
}

impl<'a> Pictures<'a> {
    /// There are pictures if the table asks for one output only, and the level shows that as a grid.
    pub fn of(wanted: &'a Wanted) -> Option<Self> {
        let name = wanted.rows.first()?.outputs.keys().next()?;
        let output = wanted.machine.outputs.iter().find(|output| output.name == *name)?;
        let asks_only_for_it = |row: &TableStep| row.outputs.keys().eq([name]);
        match wanted.displays.get(name) {
            Some(&Display::Grid { columns })
                if wanted.rows.len() <= MOST_PICTURES && wanted.rows.iter().all(asks_only_for_it) =>
            {
                Some(Self { output, columns: columns.into() })
            }
            _ => None,
        }
    }

    /// Returns the row that the player has chosen.
    pub fn show(&self, ui: &mut Ui, building: &Building) -> Option<usize> {
        let (wanted, name) = (building.wanted(), &self.output.name);
        let (mut chosen, mut has_a_wrong_lamp) = (None, false);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(MARGIN);
            for (index, row) in wanted.rows.iter().enumerate() {
                let lamps = row.outputs[name];
                let given = building.given_rows().get(index).and_then(|given| given.get(name));
                let wrong = given.map_or(0, |given| given ^ lamps);
                has_a_wrong_lamp |= wrong != 0;

                let size = ROOM + vec2(0.0, CAPTION) + Vec2::splat(2.0 * MARGIN);
                let (rect, response) = ui.allocate_exact_size(size, Sense::click());
                let (caption, is_on_show) = (caption(wanted, row), building.showing().row() == Some(index));
                let state = given.map(|_| format!(", {} wrong", counted(wrong.count_ones() as usize, "lamp")));
                let spoken = format!("Picture {}: {caption}{}", index + 1, state.unwrap_or_default());
                response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_on_show, &spoken));
                backing(ui, &response, Color32::TRANSPARENT, is_on_show);
                let inner = rect.shrink(MARGIN);
                let words = squeezed(ui.painter(), &caption, theme::plain(12.0), DIM, inner.width());
                ui.painter().galley(inner.center_top() - vec2(words.size().x / 2.0, 0.0), words, DIM);
                self.paint(ui, inner.with_min_y(inner.top() + CAPTION), lamps, wrong);
                if response.clicked() {
                    chosen = Some(index);
                }
            }
        });
        if has_a_wrong_lamp {
            aside(ui, "A red ring marks each lamp that yours has otherwise.");
        }
        chosen
    }

    fn paint(&self, ui: &Ui, room: Rect, lamps: u64, wrong: u64) {
        let bits = u64::BITS - self.output.mask.leading_zeros();
        let cells = vec2(self.columns.min(bits) as f32, bits.div_ceil(self.columns) as f32);
        let pitch = (room.size() / cells).min_elem();
        let corner = room.center() - pitch * cells / 2.0;
        for bit in 0..bits {
            let offset = pitch * vec2((bit % self.columns) as f32, (bit / self.columns) as f32);
            let lamp = Rect::from_min_size(corner + offset, Vec2::splat(pitch)).shrink(0.07 * pitch);
            let fill = if lamps >> bit & 1 == 1 { GOLD } else { RAISED };
            let ring = if wrong >> bit & 1 == 1 { Stroke::new(0.18 * pitch, BAD) } else { Stroke::NONE };
            ui.painter().rect(lamp, 0.2 * pitch, fill, ring, StrokeKind::Inside);
        }
    }
}

/// For example: "keys 2, dial 5".
fn caption(wanted: &Wanted, row: &TableStep) -> String {
    let setting = |input: &Signal| format!("{} {}", as_shown(&input.name), row.inputs.get(&input.name).unwrap_or(&0));
    wanted.machine.inputs.iter().map(setting).collect::<Vec<_>>().join(", ")
}
