//! The pointer on the editor's board.
//!
//! A drag under way is an edit that has not been made. It is only previewed, and letting go makes it. So a drag that is
//! called off, or that ends where the pieces do not fit, leaves no trace in the level.

use std::collections::BTreeSet;

use egui::{Context, DragAndDrop, Event, Painter, PointerButton, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2};

use super::aiming::Aim;
use crate::games::edit::{
    Attribute, BeamKeys, BeamTool, Command, Edit, Editing, LandingCache, Tone, Transform, WorkshopCommand,
    cells_between, piece_covering, pieces_of,
};
use crate::games::workshop::{has_outlet_at, is_fitting};
use crate::rules::board::{Cell, Piece, Snap};
use crate::rules::level::Level;
use crate::rules::optics::{Dir, Kind};
use crate::views::ui::board::board_view::{BoardInput, BoardView};
use crate::views::ui::board::camera::Placement;
use crate::views::ui::board::knob::Knob;
use crate::views::ui::board::machine_marks::paint_route;
use crate::views::ui::input::actions::Action;
use crate::views::ui::input::touch::Touch;
use crate::views::ui::style::theme::GOLD;

enum Drag {
    /// Paints `kind`, or without one erases. `last` is the cell at which the stroke ends so far.
    Stroke {
        kind: Option<Kind>,
        cells: BTreeSet<Cell>,
        last: [i32; 2],
    },
    /// Carries the selection, which was taken by the cell `from`.
    Move {
        from: Cell,
    },
    /// Selects by a box. `from` is its first corner, measured in cells, and `kept` what was selected before it.
    Select {
        from: Vec2,
        kept: BTreeSet<Cell>,
    },
    Turn(Knob),
    /// Draws a beam from the output in this cell. Until the pointer `has_left` that, it may be a click that has slipped.
    Beam {
        from: Cell,
        has_left: bool,
    },
    /// Draws a beam backwards, from the port or the locked target in this cell to an output.
    BeamTo {
        to: Cell,
    },
}

/// What a slot of the palette hands to egui while it is dragged. Letting go over the board is then a click there.
pub struct CarriedFromThePalette;

#[derive(Default)]
pub struct Gestures {
    drag: Option<Drag>,
    /// Whether a drag was called off while its button is still down. No other begins until that is let go.
    is_called_off: bool,
    hovered: Option<Cell>,
    /// The angle of the brush's ghost in the last frame, if one that turns was on show.
    ghost_angle: Option<Dir>,
    landings: LandingCache,
}

impl Gestures {
    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub fn is_drawing_a_beam(&self) -> bool {
        matches!(self.drag, Some(Drag::Beam { .. } | Drag::BeamTo { .. }))
    }

    pub fn hovered(&self) -> Option<Cell> {
        self.hovered
    }

    /// The angle of the brush's ghost, if one that turns is on show. The brush may have been turned since it was drawn.
    pub fn ghost_angle(&self, editing: &Editing) -> Option<Dir> {
        self.ghost_angle.map(|drawn| editing.brush().angle.unwrap_or(drawn))
    }

    pub fn call_off(&mut self) {
        self.drag = None;
        self.is_called_off = true;
    }

    /// Handles one frame. Returns the edit that letting go or clicking would make.
    pub fn update(
        &mut self,
        ui: &Ui,
        view: &mut BoardView,
        input: &mut BoardInput,
        editing: &mut Editing,
    ) -> Option<Edit> {
        self.hovered = input.hovered;
        let is_pressed = ui.input(|input| input.pointer.any_pressed());
        if is_pressed && input.hovered.is_some_and(|at| editing.hidden_cells().contains(&at)) {
            editing.apply(Command::RevealStoredSolution);
            self.call_off();
        }
        let is_panning = Action::Pan.is_held(ui) && !self.is_dragging();
        self.turn_by_the_wheel(ui, view, input, editing);
        if Touch::of(ui.ctx()).is_called_off {
            self.call_off();
        }
        match self.drag {
            Some(Drag::Stroke { .. } | Drag::Select { .. } | Drag::Beam { .. } | Drag::BeamTo { .. }) => {
                view.scroll_at_edges(ui, input, true)
            }
            _ => view.carry(ui, input, matches!(self.drag, Some(Drag::Move { .. }))),
        }
        view.finish(input, is_panning);
        self.ghost_angle = None;
        if is_panning {
            return None;
        }

        if self.drag.is_none() && !self.is_called_off {
            self.begin_a_drag(ui, input, editing);
        }
        if self.drag.is_none() && !self.is_called_off {
            return self.point_and_click(ui, input, editing);
        }
        let edit = self.follow_the_drag(ui, input, editing);
        if ui.input(|input| input.pointer.primary_down() || input.pointer.secondary_down()) {
            return edit;
        }
        self.drag = None;
        self.is_called_off = false;
        editing.apply(Command::Draw { edit: edit?, gesture: None });
        None
    }

    /// The wheel turns the piece under the pointer, or else the brush's ghost. With neither it is left to the camera.
    fn turn_by_the_wheel(&self, ui: &Ui, view: &mut BoardView, input: &mut BoardInput, editing: &mut Editing) {
        let pointed = input.hovered.and_then(|at| piece_covering(editing.shown(), at));
        // In the Workshop the wheel zooms into a chip, and that same spin must not turn what then comes under the pointer.
        // The player of a build level zooms far more often than they turn a gate or a chip.
        let is_left_alone =
            |kind: Kind| editing.session().is_for_a_player() && (kind == Kind::Chip || kind.is_source());
        let may_turn = |piece: &Piece| {
            let is_chosen = piece.chip.is_none() && editing.selection().contains(&piece.at);
            !editing.is_in_the_workshop() || (is_chosen && !is_left_alone(piece.kind))
        };
        let pointed = pointed.filter(|(piece, _)| piece.kind.has_angle() && may_turn(piece)).map(|(piece, _)| piece.at);
        let ghost_angle = self.ghost_angle(editing).filter(|_| !editing.brush().kind.is_some_and(is_left_alone));
        if self.is_dragging() || editing.has_floating() || (pointed.is_none() && ghost_angle.is_none()) {
            return;
        }
        let (steps, spin) = view.take_turns(ui, input);
        if steps == 0 {
            return;
        }
        if let Some(at) = pointed {
            let cells = if editing.selection().contains(&at) { editing.selection().clone() } else { [at].into() };
            // One spin of the wheel over one piece is one undo step.
            let gesture = Some(spin << 32 | u64::from(at.x) << 16 | u64::from(at.y));
            editing.apply(Command::Draw { edit: Edit::Transform(cells, Transform::Turn(steps)), gesture });
        } else if let Some(from) = ghost_angle {
            editing.apply(Command::TurnBrush { from, steps });
        }
    }

    fn begin_a_drag(&mut self, ui: &Ui, input: &BoardInput, editing: &mut Editing) {
        let (response, Some(origin)) = (&input.response, input.pressed_at) else { return };
        let holds = |button| {
            response.clicked_by(button)
                || (response.is_pointer_button_down_on() && ui.input(|input| input.pointer.button_down(button)))
        };
        let stroke = |kind| Drag::Stroke {
            kind,
            cells: input.pressed.into_iter().collect(),
            last: nearest_cell(&input.placement, origin),
        };
        let brush = editing.brush().kind;
        if editing.has_floating() {
            if holds(PointerButton::Secondary) {
                editing.apply(Command::DropFloating);
                self.call_off();
            }
        } else if let Some(knob) = self.knob(ui.ctx(), input, editing, editing.shown())
            && knob.is_taken(ui)
        {
            self.drag = Some(Drag::Turn(knob));
        } else if holds(PointerButton::Secondary) {
            self.drag = Some(stroke(None));
        } else if holds(PointerButton::Primary) && brush.is_some_and(Kind::is_terrain) {
            self.drag = Some(stroke(brush));
        } else if response.drag_started_by(PointerButton::Primary) {
            let adds = ui.input(|input| input.modifiers.shift);
            let held = Aim::new(ui.ctx(), &input.placement, editing.shown()).start(origin);
            if let Some(from) = held.filter(|&cell| editing.draws_a_beam_from(cell)) {
                self.drag = Some(Drag::Beam { from, has_left: false });
            } else if let Some(to) = input.pressed.filter(|&cell| editing.draws_a_beam_to(cell)) {
                self.drag = Some(Drag::BeamTo { to });
            } else if !adds
                && let Some(from) = input.pressed
                && let Some((piece, _)) = piece_covering(editing.shown(), from)
            {
                if !editing.selection().contains(&piece.at) {
                    editing.apply(Command::Select([from].into()));
                }
                self.drag = Some(Drag::Move { from });
            } else if brush.is_none() {
                let kept = if adds { editing.selection().clone() } else { BTreeSet::new() };
                self.drag = Some(Drag::Select { from: input.placement.to_board(origin), kept });
            }
        }
    }

    /// Follows the pointer, and returns the edit that letting go would make.
    fn follow_the_drag(&mut self, ui: &Ui, input: &BoardInput, editing: &mut Editing) -> Option<Edit> {
        let (placement, pointer) = (&input.placement, input.pointer);
        let held = ui.input(|input| input.modifiers);
        let keys = BeamKeys { merges: held.shift, is_single: held.command };
        let aim = Aim::new(ui.ctx(), placement, editing.shown());
        // A drag that ends on an output with no port, such as a sun, can only mean a beam the other way.
        let backwards = |to: Cell, from: Cell| {
            piece_covering(editing.shown(), from)
                .filter(|(piece, _)| has_outlet_at(piece, from) && !piece.covers(to))?;
            editing.edit_of_a_beam(from, to.xy().map(|side| f32::from(side) + 0.5), keys)
        };
        match self.drag.as_mut()? {
            Drag::Stroke { kind, cells, last } => {
                for point in path_since_the_press(ui) {
                    let next = nearest_cell(placement, point);
                    cells.extend(cells_between(*last, next).filter_map(|[x, y]| placement.size.cell(x, y)));
                    *last = next;
                }
                Some(match *kind {
                    Some(kind) => Edit::Paint(kind, cells.clone()),
                    None => Edit::Erase(cells.clone()),
                })
            }
            Drag::Move { from } => {
                let [x, y] = nearest_cell(placement, pointer?);
                let shift = Transform::Shift([x - i32::from(from.x), y - i32::from(from.y)]);
                Some(Edit::Transform(editing.selection().clone(), shift))
            }
            Drag::Select { from, kept } => {
                let area = Rect::from_two_pos(placement.to_screen(*from), pointer?).expand(0.3 * placement.cell());
                let covered = pieces_of(editing.shown()).flat_map(|(piece, _)| piece.cells());
                let inside = covered.filter(|&at| area.contains(placement.centre(at)));
                let cells = inside.chain(kept.iter().copied()).collect();
                editing.apply(Command::Select(cells));
                None
            }
            Drag::Beam { from, has_left } => {
                *has_left |= input.hovered != Some(*from);
                let end = aim.end(*from, pointer.filter(|_| *has_left)?);
                editing.edit_of_a_beam(*from, end, keys).or_else(|| backwards(*from, input.hovered?))
            }
            Drag::BeamTo { to } => backwards(*to, aim.start(pointer?)?),
            Drag::Turn(knob) => {
                let bearing = knob.bearing(placement, pointer?)?;
                let (_, snap) = turnable(editing.shown(), editing.selection())?;
                Some(Edit::Change([knob.at].into(), Attribute::Angle(snap.nearest(bearing))))
            }
        }
    }

    /// With no drag under way, a click places, or else selects and flips a sun. Returns the edit that a click would
    /// make here.
    fn point_and_click(&mut self, ui: &Ui, input: &BoardInput, editing: &mut Editing) -> Option<Edit> {
        let is_clicked = input.response.clicked();
        let at = if is_clicked { input.pressed } else { input.hovered };
        let point = if is_clicked { input.pressed_at } else { input.pointer };
        let point = point.map(|point| input.placement.to_board(point).into());
        let Some(edit) = at.zip(point).and_then(|(at, point)| editing.edit_of_a_click(at, point, &mut self.landings))
        else {
            match (is_clicked, ui.input(|input| input.modifiers.shift), at) {
                (true, false, None) => editing.apply(Command::Select(BTreeSet::new())),
                (true, false, Some(at)) => {
                    editing.apply(Command::Select([at].into()));
                    editing.apply(Command::Workshop(WorkshopCommand::Flip(at)));
                }
                (true, true, Some(at)) => editing.apply(Command::ToggleSelected(at)),
                _ => {}
            }
            return None;
        };
        let is_dropped = ui.input(|input| input.pointer.any_released())
            && DragAndDrop::take_payload::<CarriedFromThePalette>(ui.ctx()).is_some();
        if is_clicked || is_dropped || input.response.drag_stopped_by(PointerButton::Primary) {
            let is_a_part = matches!(&edit, Edit::Place(piece) | Edit::PlaceRow(piece, _) if !is_fitting(piece));
            editing.apply(Command::Draw { edit, gesture: None });
            // A player joins a part next, and the ghost of another would only stand in the light.
            let is_placed = is_a_part && editing.notice().is_none_or(|(_, notice)| notice.tone != Tone::Refusal);
            if is_placed && editing.session().is_for_a_player() && !ui.input(|input| input.modifiers.shift) {
                editing.apply(Command::Workshop(WorkshopCommand::TakeBeamTool(BeamTool::Draw)));
            }
            return None;
        }
        if let Edit::Place(piece) | Edit::PlaceRow(piece, _) = &edit
            && piece.kind.has_angle()
        {
            self.ghost_angle = Some(piece.angle);
        }
        Some(edit)
    }

    /// The knob of the one selected piece of `level`. It keeps its place on the ring while it is held.
    fn knob(&self, context: &Context, input: &BoardInput, editing: &Editing, level: &Level) -> Option<Knob> {
        // A finger has no wheel to turn what it has just placed, so it gets the knob with a brush in hand too.
        let is_selecting = editing.brush().kind.is_none() && editing.brush().beam_tool.is_none();
        // In the Workshop it would take the drags that start beams.
        let is_offered = is_selecting || (Touch::of(context).is_in_use && !editing.is_in_the_workshop());
        match self.drag {
            Some(Drag::Turn(knob)) => Some(knob),
            None if is_offered && !self.is_called_off && !editing.has_floating() => {
                let (piece, _) = turnable(level, editing.selection())?;
                Knob::of(context, input, piece, pieces_of(level).flat_map(|(other, _)| other.cells()))
            }
            _ => None,
        }
    }

    /// Paints the selection's box, the knob, and the line of a beam that has no way yet.
    /// `level` is the one on show, which includes the pending edit.
    pub fn paint(&self, painter: &Painter, input: &BoardInput, editing: &Editing, level: &Level) {
        let placement = &input.placement;
        if let (Some(Drag::Select { from, .. }), Some(pointer)) = (&self.drag, input.pointer) {
            let area = Rect::from_two_pos(placement.to_screen(*from), pointer);
            painter.rect(area, 2, GOLD.gamma_multiply(0.1), Stroke::new(1.0, GOLD), StrokeKind::Inside);
        }
        if let (Some(Drag::Beam { from, .. } | Drag::BeamTo { to: from }), Some(to)) = (&self.drag, input.hovered)
            && level == editing.shown()
        {
            paint_route(painter, placement, &[*from, to], GOLD);
        }
        if let Some(knob) = self.knob(painter.ctx(), input, editing, level)
            && let Some((piece, snap)) = turnable(level, editing.selection())
        {
            knob.paint(painter, placement, piece.angle, snap.angles());
        }
    }
}

/// The cell under a point. A point off the board gives the nearest cell of the ring just outside it.
fn nearest_cell(placement: &Placement, point: Pos2) -> [i32; 2] {
    let (at, size) = (placement.to_board(point).floor(), placement.size);
    [(at.x as i32).clamp(-1, size.width.into()), (at.y as i32).clamp(-1, size.height.into())]
}

/// Every position that the pointer has had in this frame, after any press. A stroke needs them all, or a fast curve
/// would be cut short.
fn path_since_the_press(ui: &Ui) -> Vec<Pos2> {
    let mut path = Vec::new();
    ui.input(|input| {
        for event in &input.events {
            match event {
                Event::PointerButton { pressed: true, .. } => path.clear(),
                Event::PointerMoved(point) => path.push(*point),
                _ => {}
            }
        }
    });
    path
}

/// The selected piece and the step in which a knob turns it, if exactly one is selected and it has an angle.
fn turnable<'a>(level: &'a Level, selection: &BTreeSet<Cell>) -> Option<(&'a Piece, Snap)> {
    if selection.len() != 1 {
        return None;
    }
    match piece_covering(level, *selection.first()?)? {
        (piece, _) if !piece.kind.has_angle() => None,
        (piece, _) if piece.kind == Kind::Chip || (level.panel.is_some() && piece.kind.is_source()) => {
            Some((piece, Snap::Square))
        }
        (piece, true) => Some((piece, level.board.snap)),
        (piece, false) => Some((piece, Snap::Fine)),
    }
}
