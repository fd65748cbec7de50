//! The palette of pieces.

use egui::{Align2, Button, DragValue, Panel, Rect, Role, ScrollArea, Sense, Shape, Ui, Vec2, WidgetInfo, vec2};

use crate::games::edit::{BeamTool, Command, Editing, WorkshopCommand};
use crate::rules::board::{Piece, Tool};
use crate::rules::optics::{Color, Kind};
use crate::rules::text::{capitalised, counted};
use crate::views::render::Icon;
use crate::views::ui::controls::widgets::{backing, with_tooltip};
use crate::views::ui::input::actions::Action;
use crate::views::ui::input::posture::Posture;
use crate::views::ui::input::touch::Touch;
use crate::views::ui::screens::editor::form::{Form, panel_frame, swatch};
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::{self, BAD, DIM, GOLD, TEXT, WELL};

pub const SLOT: Vec2 = vec2(52.0, 46.0);
pub const GAP: f32 = 3.0;
/// The width of the panel at the left, with its margins and room for a scroll bar.
const WIDTH: f32 = 2.0 * SLOT.x + GAP + 19.0;
/// The height of the strip at the bottom of an upright window.
const HEIGHT: f32 = SLOT.y + 18.0;

pub fn show(ui: &mut Ui, form: &mut Form, editing: &Editing) {
    frame(ui, |ui, columns| rows(ui, form, editing, columns));
}

/// The palette's panel. `rows` fills it, and is told how many slots to put in a row.
pub fn frame(ui: &mut Ui, rows: impl FnOnce(&mut Ui, usize)) {
    let frame = panel_frame().inner_margin(6);
    if Posture::of(ui.ctx()) == Posture::Upright {
        Panel::bottom("palette strip").frame(frame).resizable(false).exact_size(HEIGHT).show(ui, |ui| {
            // A row starts out this high. One that had to grow would push the rows after it down, off the window.
            ui.spacing_mut().interact_size.y = SLOT.y;
            ScrollArea::horizontal().show(ui, |ui| ui.horizontal(|ui| rows(ui, usize::MAX)));
        });
    } else {
        Panel::left("palette").frame(frame).resizable(false).exact_size(WIDTH).show(ui, |ui| {
            ScrollArea::vertical().show(ui, |ui| rows(ui, 2));
        });
    }
}

/// What one slot of the palette holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    Select,
    Beam(BeamTool),
    Piece(Kind),
}

/// The slots in their order. The Workshop puts the parts of a circuit first. A chip has no slot, since that would not say
/// which chip.
fn slots(is_in_the_workshop: bool) -> Vec<Slot> {
    let mut kinds: Vec<Kind> = Kind::ALL.into_iter().filter(|&kind| kind != Kind::Chip).collect();
    kinds.sort_by_key(|kind| kind.facts().role);
    let mut slots = vec![Slot::Select];
    if is_in_the_workshop {
        kinds.sort_by_key(|&kind| match kind {
            Kind::Sun | Kind::Crystal | Kind::Phosphor => 0,
            _ if kind.is_gate() => 1,
            _ => 2,
        });
        slots.extend([BeamTool::Draw, BeamTool::Merge, BeamTool::Erase].map(Slot::Beam));
    }
    slots.into_iter().chain(kinds.into_iter().map(Slot::Piece)).collect()
}

/// The number of `columns` is fixed. Rows that wrap would be narrowed by a scroll bar, grow taller, and so keep the bar.
fn rows(ui: &mut Ui, form: &mut Form, editing: &Editing, columns: usize) {
    /// The slots for the tools and for the three kinds that a number is made of.
    const SLOTS_BEFORE_THE_BITS: usize = 7;
    let brush = editing.brush();
    ui.spacing_mut().item_spacing = Vec2::splat(GAP);
    let slots = slots(editing.is_in_the_workshop());
    let show_slots = |ui: &mut Ui, form: &mut Form, slots: &[Slot]| {
        for row in slots.chunks(columns) {
            ui.horizontal(|ui| row.iter().for_each(|&held| slot(ui, form, editing, held)));
        }
    };
    let (first, rest) = slots.split_at(if editing.is_in_the_workshop() { SLOTS_BEFORE_THE_BITS } else { 0 });
    show_slots(ui, form, first);
    if editing.is_in_the_workshop() {
        bits(ui, form, brush.bits, columns);
    }
    show_slots(ui, form, rest);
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

/// Chooses how many suns, crystals or phosphors one click places.
fn bits(ui: &mut Ui, form: &mut Form, chosen: u8, columns: usize) {
    let is_roomy = Touch::of(ui.ctx()).is_roomy;
    let side = if is_roomy { SLOT.y } else { (2.0 * SLOT.x - 2.0 * GAP) / 4.0 };
    let mut bits = chosen;
    for row in [1, 2, 4, 8].chunks(if is_roomy { columns } else { 4 }) {
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 2.0;
            for &count in row {
                let button = ui.add_sized(Vec2::splat(side), Button::selectable(chosen == count, count.to_string()));
                if button.accessible_name(format!("Numbers of {}", counted(count, "bit"))).clicked() {
                    bits = count;
                }
            }
        });
    }
    let field = DragValue::new(&mut bits).range(1..=64).speed(0.1).suffix(if chosen == 1 { " bit" } else { " bits" });
    let field = ui.add_sized([2.0 * SLOT.x + GAP, side], field).accessible_name("Bits of a new number");
    with_tooltip(field, "One click places so many suns, crystals or phosphors, as the bits of one number.");
    if bits != chosen {
        form.ask(WorkshopCommand::SetBrushBits(bits));
    }
}

pub fn slot(ui: &mut Ui, form: &mut Form, editing: &Editing, held: Slot) {
    let (name, guide, action) = match held {
        Slot::Select => ("select", "Select, move and turn pieces.", Some(Action::Brush(None))),
        Slot::Beam(BeamTool::Draw) => {
            ("beam", "Drag from an output to a port, and the mirrors are laid for you.", Some(Action::DrawBeam))
        }
        Slot::Beam(BeamTool::Merge) => {
            ("merge", "Drag a further beam to a port, and their light mixes. Holding Shift does the same.", None)
        }
        Slot::Beam(BeamTool::Erase) => ("cut beam", "Choose a port or a crystal to take its beam away.", None),
        Slot::Piece(kind) => (kind.name(), kind.facts().guide, Some(Action::Brush(Some(kind)))),
    };
    let brush = editing.brush();
    let is_chosen = held == brush.beam_tool.map(Slot::Beam).or(brush.kind.map(Slot::Piece)).unwrap_or(Slot::Select);
    let (rect, response) = ui.allocate_exact_size(SLOT, Sense::click());
    response
        .widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, format!("{} brush", capitalised(name))));
    backing(ui, &response, WELL, is_chosen);

    let (painter, picture) = (ui.painter(), Rect::from_center_size(rect.center() - vec2(0.0, 6.0), Vec2::splat(30.0)));
    match held {
        Slot::Select => Sign::Pointer.paint(painter, picture.center(), 10.0, TEXT),
        Slot::Beam(tool) => {
            let corners =
                [[0.1, 0.75], [0.5, 0.75], [0.5, 0.3], [0.9, 0.3]].map(|at| picture.lerp_inside(Vec2::from(at)));
            let color = if tool == BeamTool::Erase { DIM } else { GOLD };
            painter.add(Shape::line(corners.to_vec(), (2.0, color)));
            painter.circle_filled(corners[0], 3.0, color);
            painter.circle_filled(corners[3], 3.0, color);
            if tool == BeamTool::Merge {
                let second = picture.lerp_inside(vec2(0.1, 0.3));
                painter.line_segment([second, corners[2]], (2.0, color));
                painter.circle_filled(second, 3.0, color);
            } else if tool == BeamTool::Erase {
                Sign::Cross.paint(painter, picture.center(), 8.0, BAD);
            }
        }
        Slot::Piece(kind) => {
            let color = match brush.color {
                Some(color) if kind.has_color() => color,
                _ => Piece::default_color(kind),
            };
            painter.add(Icon { optic: Tool { color, ..Tool::new(kind) }.icon(None), faded: false }.shape(picture));
        }
    }
    painter.text(rect.center_bottom() - vec2(0.0, 1.5), Align2::CENTER_BOTTOM, name, theme::plain(10.0), TEXT);
    if let Some(action) = action
        && !Touch::of(ui.ctx()).is_in_use
    {
        painter.text(rect.min + vec2(3.5, 2.0), Align2::LEFT_TOP, action.key_name(ui.ctx()), theme::plain(9.0), DIM);
    }
    if with_tooltip(response, guide).clicked() {
        form.ask(match held {
            Slot::Select => Command::TakeBrush(None),
            Slot::Beam(tool) => Command::Workshop(WorkshopCommand::TakeBeamTool(tool)),
            Slot::Piece(kind) => Command::TakeBrush(Some(kind)),
        });
    }
}
