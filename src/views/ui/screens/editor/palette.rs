//! The palette of pieces.

use egui::{Align2, Key, Rect, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use super::action::{Action, brushes};
use super::canvas::Brush;
use super::form::{Form, Intent, swatch};
use crate::rules::board::{Piece, Tool};
use crate::rules::optics::{Color, Kind};
use crate::rules::text::capitalised;
use crate::views::render::Icon;
use crate::views::ui::controls::widgets::backing;
use crate::views::ui::input::touch::Touch;
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::{self, DIM, TEXT, WELL};

const SLOT: Vec2 = vec2(52.0, 46.0);
const GAP: f32 = 3.0;
/// With the margins, and room for a scroll bar.
pub const WIDTH: f32 = 2.0 * SLOT.x + GAP + 19.0;
pub const HEIGHT: f32 = SLOT.y + 18.0;

/// In rows of so many `columns`. Wrapped ones would be narrowed by a scroll bar, grow taller, and so keep the bar.
pub fn show(ui: &mut Ui, form: &mut Form, brush: &Brush, columns: usize) {
    ui.spacing_mut().item_spacing = Vec2::splat(GAP);
    for row in brushes().chunks(columns) {
        ui.horizontal(|ui| row.iter().for_each(|&(kind, key)| slot(ui, form, brush, kind, key)));
    }
    ui.spacing_mut().item_spacing.x = 5.0;
    for row in Color::ALL.chunks(if Touch::of(ui.ctx()).is_roomy { columns } else { 4 }) {
        ui.horizontal(|ui| {
            for &color in row {
                if swatch(ui, color, brush.color == Some(color), &format!("New pieces in {color}")).clicked() {
                    form.intents.push(Intent::BrushColor(color));
                }
            }
        });
    }
}

fn slot(ui: &mut Ui, form: &mut Form, brush: &Brush, kind: Option<Kind>, key: Key) {
    let (rect, response) = ui.allocate_exact_size(SLOT, Sense::click());
    let name = kind.map_or("select", Kind::name);
    response.widget_info(|| {
        WidgetInfo::selected(Role::Button, true, brush.kind == kind, format!("{} brush", capitalised(name)))
    });
    backing(ui, &response, WELL, brush.kind == kind);
    let (painter, picture) = (ui.painter(), Rect::from_center_size(rect.center() - vec2(0.0, 6.0), Vec2::splat(30.0)));
    match kind {
        Some(kind) => {
            let color = brush.color.filter(|_| kind.has_color()).unwrap_or(Piece::default_color(kind));
            painter.add(Icon { optic: Tool { color, ..Tool::new(kind) }.icon(None), faded: false }.shape(picture));
        }
        None => Sign::Pointer.paint(painter, picture.center(), 10.0, TEXT),
    }
    painter.text(rect.center_bottom() - vec2(0.0, 1.5), Align2::CENTER_BOTTOM, name, theme::plain(10.0), TEXT);
    if !Touch::of(ui.ctx()).is_in_use {
        painter.text(rect.min + vec2(3.5, 2.0), Align2::LEFT_TOP, key.name(), theme::plain(9.0), DIM);
    }
    if response.on_hover_text(kind.map_or("Select, move and turn pieces.", |kind| kind.facts().guide)).clicked() {
        form.intents.push(Intent::Act(Action::Brush(kind)));
    }
}
