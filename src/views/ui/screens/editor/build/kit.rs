//! The palette of a build level: the tools for beams, the level's kit, and the fittings.

use std::sync::Arc;

use egui::{Align2, Rect, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use crate::games::edit::{BeamTool, Building, Command, Editing, WorkshopCommand};
use crate::rules::board::{Chip, Pin, Tool};
use crate::rules::level::{FITTINGS, KitItem};
use crate::rules::optics::Kind;
use crate::rules::text::{capitalised, listed, printable};
use crate::views::render::Icon;
use crate::views::ui::controls::widgets::{as_shown, backing, fitted, squeezed, with_tooltip};
use crate::views::ui::input::actions::Action;
use crate::views::ui::input::touch::Touch;
use crate::views::ui::screens::editor::canvas::CarriedFromThePalette;
use crate::views::ui::screens::editor::form::Form;
use crate::views::ui::screens::editor::panels::palette::{self, GAP, SLOT, Slot};
use crate::views::ui::style::theme::{self, DIM, GOLD, TEXT, WELL};

/// A longer kit is cut off here. Pasting still reaches the rest.
const MOST_ITEMS: usize = 200;

/// One thing that the player may place.
#[derive(Clone)]
pub enum Part {
    Tool(Tool),
    Chip(Arc<Chip>),
}

impl Part {
    /// The kit in its order, and then the fittings.
    pub fn all_of(building: &Building) -> Vec<Self> {
        let (chips, task) = (&building.editing().level().chips, building.task());
        // A level's own tables are program chips too, so the player's is known by its name at the start.
        let at_the_start = task.start.iter().filter_map(|piece| piece.chip.as_ref());
        let as_edited = at_the_start.map(|chip| chips.get(&chip.name).unwrap_or(chip));
        let program = as_edited.chain(chips.values()).find(|chip| chip.program.is_some());
        let part = |item: &KitItem| match item {
            KitItem::Tool(tool) if FITTINGS.contains(&tool.kind) => None,
            KitItem::Tool(tool) => Some(Self::Tool(*tool)),
            KitItem::Chip(name) => chips.get(name).cloned().map(Self::Chip),
            KitItem::Program => program.cloned().map(Self::Chip),
        };
        let fittings = FITTINGS.map(|kind| Self::Tool(Tool::new(kind)));
        task.kit.0.iter().take(MOST_ITEMS).filter_map(part).chain(fittings).collect()
    }

    pub fn take(&self) -> WorkshopCommand {
        match self {
            Self::Tool(tool) => WorkshopCommand::TakeTool(*tool),
            Self::Chip(chip) => WorkshopCommand::TakeChip(chip.clone()),
        }
    }

    fn is_in_hand(&self, editing: &Editing) -> bool {
        let brush = editing.brush();
        match self {
            Self::Tool(tool) => {
                brush.kind == Some(tool.kind) && (tool.kind != Kind::Filter || brush.color == Some(tool.color))
            }
            Self::Chip(chip) => brush.kind == Some(Kind::Chip) && brush.chip.as_ref() == Some(chip),
        }
    }

    /// Its name on its slot, its name for a screen reader, and what it does.
    fn words(&self) -> (String, String, String) {
        match self {
            Self::Tool(tool) => {
                let short = if tool.kind == Kind::Filter { tool.color.name() } else { tool.kind.name() };
                (short.into(), format!("{} brush", capitalised(&tool.to_string())), tool.kind.facts().guide.into())
            }
            Self::Chip(chip) => {
                let name = as_shown(&chip.name);
                let guide = format!(
                    "The chip {name} takes {}, and gives {}.",
                    pin_names(&chip.inputs),
                    pin_names(&chip.outputs)
                );
                // The palette may hold a tool of the same name, such as the gate that the chip was made of.
                let is_taken = Kind::ALL.iter().map(|kind| kind.name()).chain(["select", "merge"]).any(|it| it == name);
                let short = if is_taken { format!("{name} chip") } else { name.clone() };
                (short, format!("Chip {name}"), printable(&guide))
            }
        }
    }
}

fn pin_names(pins: &[Pin]) -> String {
    let mut names: Vec<&str> = pins.iter().map(|pin| &*pin.name).collect();
    names.dedup();
    if names.is_empty() {
        "nothing".into()
    } else {
        listed(names.iter().take(12).map(|name| format!("\"{name}\"")), "and")
    }
}

pub fn show(ui: &mut Ui, form: &mut Form, building: &Building) {
    let (editing, parts) = (building.editing(), Part::all_of(building));
    let tools = [Slot::Beam(BeamTool::Draw), Slot::Select, Slot::Beam(BeamTool::Merge), Slot::Beam(BeamTool::Erase)];
    let (kit, fittings) = parts.split_at(parts.len() - FITTINGS.len());
    palette::frame(ui, |ui, columns| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        let mut number = 0;
        let mut show_parts = |ui: &mut Ui, form: &mut Form, parts: &[Part]| {
            for row in parts.chunks(columns) {
                ui.horizontal(|ui| {
                    for part in row {
                        slot(ui, form, editing, part, number);
                        number += 1;
                    }
                });
            }
        };
        let show_tools = |ui: &mut Ui, form: &mut Form, tools: &[Slot]| {
            for row in tools.chunks(columns) {
                ui.horizontal(|ui| row.iter().for_each(|&tool| palette::slot(ui, form, editing, tool)));
            }
        };
        // A strip shows only its first few slots, and the kit must be among them.
        let (first, later) = tools.split_at(if columns == usize::MAX { 2 } else { tools.len() });
        show_tools(ui, form, first);
        ui.separator();
        show_parts(ui, form, kit);
        ui.separator();
        show_tools(ui, form, later);
        show_parts(ui, form, fittings);
    });
}

fn slot(ui: &mut Ui, form: &mut Form, editing: &Editing, part: &Part, number: usize) {
    let (short, name, guide) = part.words();
    let (is_chosen, is_touched) = (part.is_in_hand(editing), Touch::of(ui.ctx()).is_in_use);
    // A finger's drag scrolls the palette.
    let (rect, response) =
        ui.allocate_exact_size(SLOT, if is_touched { Sense::click() } else { Sense::click_and_drag() });
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, &name));
    backing(ui, &response, WELL, is_chosen);
    let painter = ui.painter();
    match part {
        Part::Tool(tool) => {
            let picture = Rect::from_center_size(rect.center() - vec2(0.0, 6.0), Vec2::splat(30.0));
            painter.add(Icon { optic: tool.icon(None), faded: false }.shape(picture));
            painter.text(rect.center_bottom() - vec2(0.0, 1.5), Align2::CENTER_BOTTOM, short, theme::plain(10.0), TEXT);
        }
        Part::Chip(chip) => paint_chip(ui, rect, chip, &short),
    }
    if !is_touched {
        let key = Action::Tool(number).key_name(ui.ctx());
        painter.text(rect.min + vec2(3.5, 2.0), Align2::LEFT_TOP, key, theme::plain(9.0), DIM);
    }
    response.dnd_set_drag_payload(CarriedFromThePalette);
    if response.drag_started() || with_tooltip(response, guide).clicked() {
        form.ask(Command::Workshop(part.take()));
    }
}

/// A small body with a leg for each of its first pins, over its name.
fn paint_chip(ui: &Ui, slot: Rect, chip: &Chip, name: &str) {
    let (painter, room) = (ui.painter(), slot.width() - 2.0);
    let on_one_line = squeezed(painter, name, theme::plain(10.0), TEXT, room);
    let lines = match name.rsplit_once(' ') {
        Some((first, last)) if fitted(painter, name, theme::plain(10.0), TEXT, room, 1).elided => {
            vec![
                squeezed(painter, last, theme::plain(10.0), TEXT, room),
                squeezed(painter, first, theme::plain(10.0), TEXT, room),
            ]
        }
        _ => vec![on_one_line],
    };
    let mut bottom = slot.bottom() - 1.5;
    for line in lines {
        painter.galley(egui::pos2(slot.center().x - line.size().x / 2.0, bottom - line.size().y), line, TEXT);
        bottom -= 10.5;
    }
    let body = Rect::from_x_y_ranges(slot.center().x - 7.0..=slot.center().x + 7.0, slot.top() + 5.0..=bottom - 4.0);
    painter.rect(body, 3, theme::RAISED, Stroke::new(1.2, GOLD), StrokeKind::Inside);
    for (pins, x, outward) in [(&chip.inputs, body.left(), -4.0), (&chip.outputs, body.right(), 4.0)] {
        let count = pins.len().min(4);
        for pin in 0..count {
            let start = egui::pos2(x, body.top() + body.height() * (pin as f32 + 0.5) / count as f32);
            painter.line_segment([start, start + vec2(outward, 0.0)], Stroke::new(1.5, GOLD));
        }
    }
}
