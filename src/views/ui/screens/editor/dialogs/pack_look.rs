//! The page of the pack's dialog that sets its sky and its light.

use egui::{Align2, Color32, Mesh, Painter, Rect, Role, Sense, Slider, Stroke, StrokeKind, Ui, vec2};

use crate::games::edit::{PackCommand, PackEdit};
use crate::rules::level::{Chapter, ChapterLevel, Entry, Manifest, Percents};
use crate::views::ui::controls::widgets::{region, with_tooltip};
use crate::views::ui::input::touch::at_least_a_finger;
use crate::views::ui::screens::editor::form::{aside, row};
use crate::views::ui::screens::editor::intent::Intent;
use crate::views::ui::style::theme::{self, EDGE, GOLD, INK};

const PARTS: [&str; 4] = ["Zenith", "Middle", "Horizon", "Light"];
/// The index of the light among the parts.
const LIGHT: usize = 3;
/// Where the sliders start for a pack that has no sky of its own: a clear day.
const CLEAR_SKY: [Percents; 3] = [[16, 42, 80], [42, 66, 92], [80, 88, 94]];

/// The sky's three bands, and then the light.
type Look = [Percents; 4];

#[derive(Default)]
pub struct LookPage {
    /// The index of the part that the sliders set.
    part: usize,
    /// The part's colour while a slider is being dragged. The file is written when that is let go.
    dragged: Option<Percents>,
}

fn look_of(chapter: &Chapter) -> Look {
    let percents = |colour: [f32; 3]| colour.map(|channel| (100.0 * channel).round() as u8);
    let [zenith, middle, horizon] = chapter.sky.map_or(CLEAR_SKY, |sky| sky.map(percents));
    [zenith, middle, horizon, percents(chapter.light)]
}

fn sky_of([zenith, middle, horizon, _]: Look) -> Entry {
    Entry::Sky(Some([zenith, middle, horizon]))
}

impl LookPage {
    pub fn show(&mut self, ui: &mut Ui, manifest: &Manifest, campaign: &[ChapterLevel], intents: &mut Vec<Intent>) {
        let mut set = |entry| intents.push(PackCommand::Edit(PackEdit::Set(entry)).into());
        let mut look = look_of(&Chapter::of(manifest, 0));
        look[self.part] = self.dragged.unwrap_or(look[self.part]);
        let (_, preview) = ui.allocate_space(vec2(ui.available_width(), 84.0));
        paint(ui.painter(), preview, look);
        ui.painter().text(preview.center(), Align2::CENTER_CENTER, "1", theme::strong(16.0), INK);

        aside(ui, "Start from a chapter's look, or mix your own. Each level's hour dims the sky.");
        ui.horizontal_wrapped(|ui| {
            for entry in campaign.iter().filter(|entry| entry.number == 1 && entry.chapter.sky.is_some()) {
                let preset = look_of(&entry.chapter);
                if swatch(ui, &entry.chapter.title, preset, preset == look) {
                    set(sky_of(preset));
                    set(Entry::Light(Some(preset[LIGHT])));
                }
            }
            let is_plain = manifest.sky.is_none() && manifest.light.is_none();
            if ui.add(egui::Button::new("Plain").selected(is_plain)).clicked() {
                set(Entry::Sky(None));
                set(Entry::Light(None));
            }
        });
        ui.horizontal_wrapped(|ui| {
            for (part, name) in PARTS.into_iter().enumerate() {
                if ui.add(egui::Button::new(name).selected(self.part == part)).clicked() {
                    self.part = part;
                }
            }
        });
        let (mut has_changed, mut is_held) = (self.dragged.is_some(), false);
        for (name, percent) in ["Red", "Green", "Blue"].into_iter().zip(&mut look[self.part]) {
            let response = row(ui, name, |ui| {
                ui.spacing_mut().slider_width = (ui.available_width() - 70.0).max(60.0);
                ui.add(Slider::new(percent, 0..=100))
            });
            has_changed |= response.changed();
            is_held |= response.is_pointer_button_down_on();
        }
        self.dragged = if has_changed && is_held { Some(look[self.part]) } else { None };
        if has_changed && !is_held {
            set(if self.part == LIGHT { Entry::Light(Some(look[LIGHT])) } else { sky_of(look) });
        }
    }
}

/// Says whether it was pressed.
fn swatch(ui: &mut Ui, chapter: &str, look: Look, is_chosen: bool) -> bool {
    let (_, rect) = ui.allocate_space(vec2(44.0, at_least_a_finger(ui.ctx(), 30.0)));
    let response = region(ui, rect, &format!("The look of {chapter}"), Role::Button, Sense::click());
    paint(ui.painter(), rect, look);
    if is_chosen || response.hovered() || response.has_focus() {
        ui.painter().rect_stroke(rect, 2, Stroke::new(2.0, GOLD), StrokeKind::Outside);
    }
    with_tooltip(response, chapter).clicked()
}

/// The sky by day, with the pack's light as a level has it on the map.
fn paint(painter: &Painter, rect: Rect, look: Look) {
    let mut sky = Mesh::default();
    for (band, y) in look.into_iter().zip([rect.top(), rect.center().y, rect.bottom()]) {
        let [red, green, blue] = band.map(|percent| (2.55 * f32::from(percent)).round() as u8);
        for x in [rect.left(), rect.right()] {
            sky.colored_vertex(egui::pos2(x, y), Color32::from_rgb(red, green, blue));
        }
    }
    for corner in 0..4 {
        sky.add_triangle(corner, corner + 1, corner + 2);
    }
    painter.add(sky);
    painter.rect_stroke(rect, 0, Stroke::new(1.0, EDGE), StrokeKind::Inside);
    let [red, green, blue] = look[LIGHT].map(|percent| f32::from(percent) / 100.0);
    painter.circle(rect.center(), 0.22 * rect.height(), egui::Rgba::from_rgb(red, green, blue), (1.0, INK));
}
