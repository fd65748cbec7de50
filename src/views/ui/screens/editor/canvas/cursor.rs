//! Building by keyboard. A cursor stands in for the pointer, and Enter for a click and for both ends of a drag.

use egui::{Painter, Ui};

use crate::games::edit::{BeamKeys, BeamTool, Command, Edit, Editing, Transform, WorkshopCommand, piece_covering};
use crate::games::workshop::has_outlet_at;
use crate::rules::board::Cell;
use crate::rules::text::quoted;
use crate::views::ui::board::board_view::{BoardInput, BoardView};
use crate::views::ui::board::machine_marks::paint_route;
use crate::views::ui::controls::widgets::speak;
use crate::views::ui::input::actions::{Action, Scope};
use crate::views::ui::screens::play::Cursor;
use crate::views::ui::style::theme::GOLD;

#[derive(Default)]
pub struct BuildCursor {
    cursor: Cursor,
    /// The output at which a beam has been begun.
    beam_from: Option<Cell>,
    /// This frame's presses, and whether Shift is held.
    presses: Vec<Action>,
    is_shifted: bool,
    /// How many chips were entered in the last frame.
    depth: usize,
}

impl BuildCursor {
    pub fn is_drawing(&self) -> bool {
        self.beam_from.is_some()
    }

    pub fn call_off(&mut self) {
        self.beam_from = None;
    }

    /// It must come before the editor's shortcuts. Until the cursor is on show, Enter is left to run the machine, and
    /// the arrows to move what the pointer has selected.
    pub fn read_keys(&mut self, ui: &Ui, editing: &Editing) {
        self.cursor.yield_to_pointer(ui);
        let is_on_show = self.cursor.at.is_some();
        let is_selecting = editing.brush().kind.is_none() && editing.brush().beam_tool.is_none();
        let steers = is_on_show || !is_selecting || editing.selection().is_empty();
        self.is_shifted = ui.input(|input| input.modifiers.shift);
        self.presses = Scope::Play.take(ui, |action| match action {
            Action::Steer(_) if steers => Some(action),
            Action::Confirm if is_on_show => Some(action),
            _ => None,
        });
    }

    /// Moves the cursor, and has `input` point at it.
    pub fn steer(&mut self, view: &mut BoardView, input: &mut BoardInput, editing: &mut Editing) {
        if std::mem::replace(&mut self.depth, editing.path().len()) != self.depth {
            self.cursor.at = None;
        }
        for &press in &self.presses {
            let Action::Steer(arrow) = press else { continue };
            let is_carrying = self.is_shifted && !editing.selection().is_empty() && !self.is_drawing();
            if is_carrying {
                let before = editing.selection().clone();
                editing.apply(Command::Transform(Transform::Shift(arrow.step())));
                if *editing.selection() == before {
                    continue;
                }
            }
            self.cursor.step(input, arrow.step());
            if let Some(at) = self.cursor.at {
                view.reveal(input, at);
                if !is_carrying {
                    editing.apply(Command::Select([at].into()));
                }
            }
        }
        match self.cursor.at {
            Some(at) => {
                input.hovered = Some(at);
                input.pointer = Some(input.placement.centre(at));
            }
            None => self.beam_from = None,
        }
    }

    /// Tells a screen reader where the cursor is, and what stands there.
    pub fn speak(&self, ui: &Ui, input: &BoardInput, editing: &Editing) {
        speak(ui, "cursor", self.cursor.at.map_or(input.room, |at| input.placement.square(at)), || {
            let Some(at) = self.cursor.at else { return String::new() };
            let what = piece_covering(editing.shown(), at).map_or("empty".into(), |(piece, _)| {
                let name = piece.name.as_ref().or(piece.chip.as_ref().map(|chip| &chip.name));
                name.map_or(piece.kind.to_string(), |name| format!("{} {}", piece.kind, quoted(name)))
            });
            format!("Column {}, row {}: {what}.", at.x + 1, at.y + 1)
        });
    }

    /// `click` is the edit that a click at the cursor would make. Returns the edit that Enter would make.
    pub fn act(&mut self, click: Option<Edit>, editing: &mut Editing) -> Option<Edit> {
        let is_confirmed = std::mem::take(&mut self.presses).contains(&Action::Confirm);
        let Some(at) = self.cursor.at else { return click };
        let centre = at.xy().map(|side| f32::from(side) + 0.5);
        let pending = match self.beam_from {
            Some(from) if from == at => None,
            Some(from) => editing.edit_of_a_beam(from, centre, BeamKeys { merges: self.is_shifted, is_single: false }),
            None => click,
        };
        if !is_confirmed {
            return pending;
        }
        let has_outlet = piece_covering(editing.shown(), at).is_some_and(|(piece, _)| has_outlet_at(piece, at));
        let is_a_chip = editing.allows(&Command::Workshop(WorkshopCommand::Enter(at)));
        match (pending, self.beam_from.take()) {
            (Some(edit), _) => editing.apply(Command::Draw { edit, gesture: None }),
            (None, None) if has_outlet && editing.brush().beam_tool != Some(BeamTool::Erase) => {
                self.beam_from = Some(at)
            }
            (None, Some(from)) if from != at => self.beam_from = Some(from),
            (None, _) if is_a_chip => editing.apply(Command::Workshop(WorkshopCommand::Enter(at))),
            (None, _) => editing.apply(Command::Workshop(WorkshopCommand::Flip(at))),
        }
        None
    }

    /// `has_a_way` is whether the beam that has been begun is already on show, with its mirrors.
    pub fn paint(&self, painter: &Painter, input: &BoardInput, has_a_way: bool) {
        let Some(at) = self.cursor.at else { return };
        if let Some(from) = self.beam_from.filter(|_| !has_a_way) {
            paint_route(painter, &input.placement, &[from, at], GOLD);
        }
        Cursor::paint(painter, &input.placement, at);
    }
}
