//! The palette of pieces.

use egui::{Align2, Panel, Rect, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo, vec2};

use crate::games::edit::{Brush, Command};
use crate::rules::board::{Piece, Tool};
use crate::rules::optics::{Color, Kind};
use crate::rules::text::capitalised;
use crate::views::render::Icon;
use crate::views::ui::controls::widgets::{backing, with_tooltip};
use crate::views::ui::input::actions::Action;
use crate::views::ui::input::posture::Posture;
use crate::views::ui::input::touch::Touch;
use crate::views::ui::screens::editor::form::{Form, panel_frame, swatch};
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::{self, DIM, TEXT, WELL};

const SLOT: Vec2 = vec2(52.0, 46.0);
const GAP: f32 = 3.0;
/// The width of the panel at the left, with its margins and room for a scroll bar.
const WIDTH: f32 = 2.0 * SLOT.x + GAP + 19.0;
/// The height of the strip at the bottom of an upright window.
const HEIGHT: f32 = SLOT.y + 18.0;

pub fn show(ui: &mut Ui, form: &mut Form, brush: &Brush) {
    let frame = panel_frame().inner_margin(6);
    if Posture::of(ui.ctx()) == Posture::Upright {
        Panel::bottom("palette strip").frame(frame).resizable(false).exact_size(HEIGHT).show(ui, |ui| {
            ScrollArea::horizontal().show(ui, |ui| ui.horizontal(|ui| rows(ui, form, brush, usize::MAX)));
        });
    } else {
        Panel::left("palette").frame(frame).resizable(false).exact_size(WIDTH).show(ui, |ui| {
            ScrollArea::vertical().show(ui, |ui| rows(ui, form, brush, 2));
        });
    }
}

/// The selecting tool, and then the kinds by their roles. A chip has no slot, since that would not say which chip.
fn brushes() -> Vec<Option<Kind>> {
    let mut kinds = Kind::EVERY;
    kinds.sort_by_key(|kind| kind.facts().role);
    std::iter::once(None).chain(kinds.into_iter().filter(|&kind| kind != Kind::Chip).map(Some)).collect()
}

/// The number of `columns` is fixed. Rows that wrap would be narrowed by a scroll bar, grow taller, and so keep the bar.
fn rows(ui: &mut Ui, form: &mut Form, brush: &Brush, columns: usize) {
    ui.spacing_mut().item_spacing = Vec2::splat(GAP);
    for row in brushes().chunks(columns) {
        ui.horizontal(|ui| row.iter().for_each(|&kind| slot(ui, form, brush, kind)));
    }
    ui.spacing_mut().item_spacing.x = 5.0;
    for row in Color::ALL.chunks(if Touch::of(ui.ctx()).is_roomy { columns } else { 4 }) {
        ui.horizontal(|ui| {
            for &color in row {
                if swatch(ui, color, brush.color == Some(color), &format!("New pieces in {color}")).clicked() {
                    form.ask(Command::ToggleBrushColor(color));
                }
            }
        });
    }
}

fn slot(ui: &mut Ui, form: &mut Form, brush: &Brush, kind: Option<Kind>) {
    let (rect, response) = ui.allocate_exact_size(SLOT, Sense::click());
    let name = kind.map_or("select", Kind::name);
    response.widget_info(|| {
        WidgetInfo::selected(Role::Button, true, brush.kind == kind, format!("{} brush", capitalised(name)))
    });
    backing(ui, &response, WELL, brush.kind == kind);
    let (painter, picture) = (ui.painter(), Rect::from_center_size(rect.center() - vec2(0.0, 6.0), Vec2::splat(30.0)));
    match kind {
        Some(kind) => {
            let color = match brush.color {
                Some(color) if kind.has_color() => color,
                _ => Piece::default_color(kind),
            };
            painter.add(Icon { optic: Tool { color, ..Tool::new(kind) }.icon(None), faded: false }.shape(picture));
        }
        None => Sign::Pointer.paint(painter, picture.center(), 10.0, TEXT),
    }
    painter.text(rect.center_bottom() - vec2(0.0, 1.5), Align2::CENTER_BOTTOM, name, theme::plain(10.0), TEXT);
    if !Touch::of(ui.ctx()).is_in_use {
        let key = Action::Brush(kind).key_name(ui.ctx());
        painter.text(rect.min + vec2(3.5, 2.0), Align2::LEFT_TOP, key, theme::plain(9.0), DIM);
    }
    if with_tooltip(response, kind.map_or("Select, move and turn pieces.", |kind| kind.facts().guide)).clicked() {
        form.ask(Command::TakeBrush(kind));
    }
}
