//! The pointer on the editor's board. As in play, a gesture under way is an edit not yet made, shown on a copy.

use std::collections::BTreeSet;

use egui::{Event, Key, Painter, PointerButton, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2};

use crate::games::edit::{Attribute, Clip, Edit, EditRefusal, EditSession, Transform, cells_between, items};
use crate::games::play::Landing;
use crate::rules::board::{Board, Cell, Piece, Size, Snap, Tool};
use crate::rules::level::Level;
use crate::rules::optics::{Color, Dir, Kind};
use crate::views::ui::board::board_view::{BoardInput, BoardView, mark_refused};
use crate::views::ui::board::camera::Placement;
use crate::views::ui::board::knob::Knob;
use crate::views::ui::input::keys::are_keys_taken;
use crate::views::ui::input::touch::Touch;
use crate::views::ui::style::theme::GOLD;

/// What a click places. Without an angle or a colour, the piece finds its own.
#[derive(Clone, Copy, Default)]
pub struct Brush {
    /// None selects.
    pub kind: Option<Kind>,
    pub angle: Option<Dir>,
    pub color: Option<Color>,
}

#[derive(Default)]
enum Gesture {
    #[default]
    None,
    /// Paints `kind`, or without one erases.
    Stroke {
        kind: Option<Kind>,
        cells: BTreeSet<Cell>,
        last: [i32; 2],
    },
    Moving {
        from: Cell,
    },
    /// From a point on the board, in cells.
    Boxing {
        from: Vec2,
        kept: BTreeSet<Cell>,
    },
    Turning(Knob),
    /// Called off, with the button still down.
    Cancelled,
}

/// An edit to make, with the gesture that it is part of.
type Finished = Option<(Edit, Option<u64>)>;

#[derive(Default)]
pub struct Canvas {
    pub brush: Brush,
    /// Pasted pieces that follow the pointer until a click puts them down.
    pub floating: Option<Clip>,
    gesture: Gesture,
    hovered: Option<Cell>,
    /// The angle of the brush's ghost in the last frame.
    ghost_angle: Option<Dir>,
    landing: Option<(Board, usize, Landing)>,
}

/// The cell under a point, which may lie just off the board.
fn near_cell(placement: &Placement, point: Pos2) -> [i32; 2] {
    let (at, size) = (placement.to_board(point).floor(), placement.size);
    [(at.x as i32).clamp(-1, size.width.into()), (at.y as i32).clamp(-1, size.height.into())]
}

fn piece_at(level: &Level, at: Cell) -> Option<(&Piece, bool)> {
    items(level).find(|(piece, _)| piece.at == at)
}

/// The one selected piece, if it can be turned by a knob.
fn turnable<'a>(level: &'a Level, selection: &BTreeSet<Cell>) -> Option<(&'a Piece, bool)> {
    selection
        .first()
        .filter(|_| selection.len() == 1)
        .and_then(|&at| piece_at(level, at))
        .filter(|(piece, _)| piece.kind.has_angle())
}

impl Canvas {
    pub fn is_dragging(&self) -> bool {
        !matches!(self.gesture, Gesture::None | Gesture::Cancelled)
    }

    /// The knob of the one selected piece. It keeps its place on the ring while it is held.
    fn knob(
        &self,
        context: &egui::Context,
        input: &BoardInput,
        level: &Level,
        selection: &BTreeSet<Cell>,
    ) -> Option<Knob> {
        // A finger has no wheel to turn what it has just placed, so it gets the knob with a brush in hand too.
        let is_offered = self.brush.kind.is_none() || Touch::of(context).is_in_use;
        match self.gesture {
            Gesture::Turning(knob) => Some(knob),
            Gesture::None if is_offered && self.floating.is_none() => {
                let (piece, _) = turnable(level, selection)?;
                Knob::of(context, input, piece, items(level).map(|(other, _)| other.at))
            }
            _ => None,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.is_dragging() || self.floating.is_some()
    }

    pub fn cancel(&mut self) {
        (self.gesture, self.floating) = (Gesture::Cancelled, None);
    }

    pub fn take_brush(&mut self, kind: Option<Kind>) {
        (self.brush.kind, self.brush.angle, self.floating) = (kind, None, None);
    }

    pub fn pick_up(&mut self, level: &Level) {
        let Some((piece, _)) = self.hovered.and_then(|at| piece_at(level, at)) else { return };
        let color = Some(piece.color).filter(|&color| color != Piece::default_color(piece.kind));
        self.brush = Brush { kind: Some(piece.kind), angle: Some(piece.angle), color };
    }

    /// Turns the brush's ghost by steps of the level's snap, if one that turns is on show.
    pub fn turn_brush(&mut self, steps: i32, level: &Level) -> bool {
        let turned = self.ghost_angle.map(|angle| angle.turned(steps * level.board.snap.steps().min(3)));
        (self.brush.angle, self.ghost_angle) = (turned.or(self.brush.angle), turned);
        turned.is_some()
    }

    pub fn hint(&self, shows_ghosts: bool, is_finger: bool) -> String {
        match self.brush.kind {
            _ if is_finger && self.floating.is_some() => "Tap to put the pieces down.".into(),
            _ if is_finger && shows_ghosts => {
                "The see-through pieces are the solver's, and the small ones the stored solution.".into()
            }
            Some(kind) if is_finger && kind.is_terrain() => format!("Drag to paint {kind}s."),
            Some(kind) if is_finger => format!("Tap to place the {kind}. Tap a piece to select it."),
            None if is_finger => "Choose a piece, or tap or drag to select. Two fingers pan and zoom.".into(),
            _ if self.floating.is_some() => "Click to put the pieces down. Esc cancels.".into(),
            _ if shows_ghosts => {
                "The see-through pieces are the solver's, and the small ones the stored solution. Esc ends.".into()
            }
            Some(kind) if kind.is_terrain() => format!("Drag to paint {kind}s. The right button erases."),
            Some(kind) if kind.has_angle() => {
                format!("Click to place the {kind}. The wheel turns it, and the right button erases.")
            }
            Some(kind) => format!("Click to place the {kind}. The right button erases."),
            None => "Choose a piece at the left, or click and drag to select. Space and a drag pans.".into(),
        }
    }

    /// Handles one frame. Returns the edit that is finished, and the one that is only to be shown.
    pub fn update(
        &mut self,
        ui: &Ui,
        view: &mut BoardView,
        input: &mut BoardInput,
        session: &mut EditSession,
        case: usize,
    ) -> (Finished, Option<Edit>) {
        let pans = !are_keys_taken(ui) && ui.input(|input| input.key_down(Key::Space)) && !self.is_dragging();
        self.hovered = input.hovered;
        let wheeled = self.wheel(ui, view, input, session);
        if Touch::of(ui.ctx()).is_called_off {
            self.gesture = Gesture::Cancelled;
        }
        match self.gesture {
            Gesture::Stroke { .. } | Gesture::Boxing { .. } => view.scroll_at_edges(ui, input, true),
            _ => view.carry(ui, input, matches!(self.gesture, Gesture::Moving { .. })),
        }
        view.finish(input, pans);
        self.ghost_angle = None;
        if wheeled.is_some() || pans {
            return (wheeled, None);
        }
        if matches!(self.gesture, Gesture::None) {
            self.begin(ui, input, session);
        }
        if matches!(self.gesture, Gesture::None) {
            return self.point_and_click(ui, input, session, case);
        }
        let edit = self.carry_on(ui, input, session);
        if ui.input(|input| input.pointer.primary_down() || input.pointer.secondary_down()) {
            return (None, edit);
        }
        self.gesture = Gesture::None;
        (edit.map(|edit| (edit, None)), None)
    }

    fn wheel(&mut self, ui: &Ui, view: &mut BoardView, input: &mut BoardInput, session: &EditSession) -> Finished {
        let pointed =
            input.hovered.and_then(|at| piece_at(session.level(), at)).filter(|(piece, _)| piece.kind.has_angle());
        if self.is_busy() || (pointed.is_none() && self.ghost_angle.is_none()) {
            return None;
        }
        let (steps, spin) = view.take_turns(ui, input);
        if steps == 0 || (pointed.is_none() && self.turn_brush(steps, session.level())) {
            return None;
        }
        let at = pointed?.0.at;
        let cells = if session.selection().contains(&at) { session.selection().clone() } else { [at].into() };
        Some((
            Edit::Transform(cells, Transform::Turn(steps)),
            Some(spin << 32 | u64::from(at.x) << 16 | u64::from(at.y)),
        ))
    }

    fn begin(&mut self, ui: &Ui, input: &BoardInput, session: &mut EditSession) {
        let (response, Some(origin)) = (&input.response, input.pressed_at) else { return };
        let holds = |button| {
            response.clicked_by(button)
                || (response.is_pointer_button_down_on() && ui.input(|input| input.pointer.button_down(button)))
        };
        let stroke = |kind| Gesture::Stroke {
            kind,
            cells: input.pressed.into_iter().collect(),
            last: near_cell(&input.placement, origin),
        };
        if let Some(knob) = self.knob(ui.ctx(), input, session.level(), session.selection())
            && knob.is_taken(ui)
        {
            self.gesture = Gesture::Turning(knob);
        } else if holds(PointerButton::Secondary) {
            self.gesture = if self.floating.take().is_some() { Gesture::Cancelled } else { stroke(None) };
        } else if self.floating.is_some() {
        } else if holds(PointerButton::Primary) && self.brush.kind.is_some_and(Kind::is_terrain) {
            self.gesture = stroke(self.brush.kind);
        } else if response.drag_started_by(PointerButton::Primary) {
            let adds = ui.input(|input| input.modifiers.shift);
            match input.pressed.filter(|&at| !adds && piece_at(session.level(), at).is_some()) {
                Some(from) => {
                    if !session.selection().contains(&from) {
                        session.select([from].into());
                    }
                    self.gesture = Gesture::Moving { from };
                }
                None if self.brush.kind.is_none() => {
                    let kept = if adds { session.selection().clone() } else { BTreeSet::new() };
                    self.gesture = Gesture::Boxing { from: input.placement.to_board(origin), kept };
                }
                None => {}
            }
        }
    }

    /// Follows the pointer, and returns the edit that letting go would make.
    fn carry_on(&mut self, ui: &Ui, input: &BoardInput, session: &mut EditSession) -> Option<Edit> {
        let (placement, pointer) = (&input.placement, input.pointer);
        match &mut self.gesture {
            Gesture::None | Gesture::Cancelled => None,
            Gesture::Stroke { kind, cells, last } => {
                // Every position of this frame counts, so that a fast curve is not cut short.
                let moves = |event: &Event| if let Event::PointerMoved(point) = event { Some(*point) } else { None };
                let points: Vec<Pos2> = ui.input(|input| {
                    input
                        .events
                        .iter()
                        .rev()
                        .take_while(|event| !matches!(event, Event::PointerButton { pressed: true, .. }))
                        .filter_map(moves)
                        .collect()
                });
                for to in points.into_iter().rev().map(|point| near_cell(placement, point)) {
                    cells.extend(
                        cells_between(std::mem::replace(last, to), to).filter_map(|[x, y]| placement.size.cell(x, y)),
                    );
                }
                Some(kind.map_or_else(|| Edit::Erase(cells.clone()), |kind| Edit::Paint(kind, cells.clone())))
            }
            Gesture::Moving { from } => {
                let [x, y] = near_cell(placement, pointer?);
                Some(Edit::Transform(
                    session.selection().clone(),
                    Transform::Shift([x - i32::from(from.x), y - i32::from(from.y)]),
                ))
            }
            Gesture::Boxing { from, kept } => {
                let area = Rect::from_two_pos(placement.to_screen(*from), pointer?).expand(0.3 * placement.cell());
                let inside =
                    items(session.level()).map(|(piece, _)| piece.at).filter(|&at| area.contains(placement.centre(at)));
                session.select(inside.chain(kept.iter().copied()).collect());
                None
            }
            Gesture::Turning(knob) => {
                let (level, at, bearing) = (session.level(), knob.at, knob.bearing(placement, pointer?)?);
                let snap = if piece_at(level, at)?.1 { level.board.snap } else { Snap::Fine };
                Some(Edit::Change([at].into(), Attribute::Angle(snap.nearest(bearing))))
            }
        }
    }

    fn point_and_click(
        &mut self,
        ui: &Ui,
        input: &BoardInput,
        session: &mut EditSession,
        case: usize,
    ) -> (Finished, Option<Edit>) {
        let is_clicked = input.response.clicked();
        let is_let_go = is_clicked || input.response.drag_stopped_by(PointerButton::Primary);
        let at = if is_clicked { input.pressed } else { input.hovered };
        let edit = match (&self.floating, self.brush.kind) {
            (Some(clip), _) => at.map(|at| {
                // It hangs by its middle, but stays on the board if it can.
                let (board, size) = (input.placement.size, clip.size);
                let corner = |at: u16, side: u16, room: u16| {
                    i32::from(at.saturating_sub((side - 1) / 2).min(room.saturating_sub(side)))
                };
                Edit::Paste(
                    clip.clone(),
                    [corner(at.x, size.width, board.width), corner(at.y, size.height, board.height)],
                )
            }),
            (None, Some(kind)) => at
                .filter(|&at| piece_at(session.level(), at).is_none())
                .map(|at| Edit::Place(self.brush_piece(kind, at, session, case))),
            (None, None) => None,
        };
        if is_let_go && edit.is_some() {
            self.floating.take_if(|_| edit.clone().is_some_and(|edit| edit.apply(session.level()).is_ok()));
            return (edit.map(|edit| (edit, None)), None);
        }
        if is_clicked {
            let clicked: BTreeSet<Cell> = at.into_iter().collect();
            session.select(if ui.input(|input| input.modifiers.shift) {
                session.selection() ^ &clicked
            } else {
                clicked
            });
        }
        (None, edit)
    }

    fn brush_piece(&mut self, kind: Kind, at: Cell, session: &EditSession, case: usize) -> Piece {
        let level = session.level();
        let board = level.solved_board().unwrap_or_else(|| level.board.clone());
        let angle = self.brush.angle.unwrap_or_else(|| {
            if !kind.is_tool() {
                return facing_inward(at, board.size);
            }
            let case = case.min(board.cases.len() - 1);
            self.landing.take_if(|(known, known_case, _)| (&*known, *known_case) != (&board, case));
            let (.., landing) = self.landing.get_or_insert_with(|| (board.clone(), case, Landing::new(&board, case)));
            landing.angle(Tool::new(kind), at)
        });
        self.ghost_angle = kind.has_angle().then_some(angle);
        let piece = Piece { letter: session.next_letter(), ..Piece::new(kind, at) }.facing(angle);
        self.brush.color.map_or(piece.clone(), |color| piece.colored(color))
    }

    /// The marks of the gesture itself: the box, the handle, and where an edit is refused.
    pub fn paint(
        &self,
        painter: &Painter,
        input: &BoardInput,
        level: &Level,
        selection: &BTreeSet<Cell>,
        refusal: Option<&EditRefusal>,
    ) {
        let placement = &input.placement;
        if let (Gesture::Boxing { from, .. }, Some(pointer)) = (&self.gesture, input.pointer) {
            let area = Rect::from_two_pos(placement.to_screen(*from), pointer);
            painter.rect(area, 2, GOLD.gamma_multiply(0.1), Stroke::new(1.0, GOLD), StrokeKind::Inside);
        }
        if let Some(knob) = self.knob(painter.ctx(), input, level, selection)
            && let Some((piece, is_players)) = turnable(level, selection)
        {
            let stops = if is_players { level.board.snap } else { Snap::Fine }.angles();
            knob.paint(painter, placement, piece.angle, stops);
        }
        if let Some(EditRefusal::At(_, at)) = refusal {
            at.or(input.hovered).into_iter().for_each(|at| mark_refused(painter, placement, at));
        }
    }
}

/// Away from the nearest edge.
fn facing_inward(at: Cell, size: Size) -> Dir {
    let to_edges = [(at.x, 0), (size.width - 1 - at.x, 12), (at.y, 6), (size.height - 1 - at.y, 18)];
    Dir::new(to_edges.into_iter().min_by_key(|&(distance, _)| distance).map_or(0, |(_, steps)| steps))
}
