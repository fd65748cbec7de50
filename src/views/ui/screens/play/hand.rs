//! The player's hand: turns presses, drags, the wheel and keys into moves.
//!
//! A gesture under way is a move not yet made. Each frame applies it to a copy of the board, so the light shows
//! exactly what letting go would do, and cancelling has nothing to restore.

use egui::{Context, CursorIcon, Painter, PointerButton, Rect, Stroke, Ui, Vec2};

use super::briefcase::Picked;
use super::cursor::Cursor;
use crate::games::play::{Command, Landing, Play};
use crate::rules::board::{Board, Cell, Move, Piece, Refusal, Tool};
use crate::rules::optics::{Dir, Optic};
use crate::views::render::Icon;
use crate::views::ui::board::board_view::{BoardInput, BoardView};
use crate::views::ui::board::cell_marks::{mark_piece, mark_refused};
use crate::views::ui::board::knob::Knob;
use crate::views::ui::input::actions::{Action, steering};
use crate::views::ui::input::touch::Touch;
use crate::views::ui::style::theme::GOLD;

/// How long a refusal stays on show.
const REFUSAL_SECONDS: f64 = 2.2;

/// A move that the rules have refused.
#[derive(Clone, Copy)]
struct Refused {
    refusal: Refusal,
    at: Cell,
    /// The time until which it is on show, on egui's clock.
    until: f64,
}

/// What the hand holds.
#[derive(Default)]
enum Grip {
    #[default]
    Empty,
    /// A tool from the briefcase: dragged, or chosen by a click and waiting for another. Until the player turns
    /// it, it finds its own angle.
    New { tool: Tool, angle: Option<Dir>, landing: Landing, is_dragged: bool },
    /// A placed piece that is being dragged, and the angle that the player has turned it to on the way, if any.
    /// `held_by` is the cell by which it was picked up, since a chip has several.
    Moving { piece: Piece, held_by: Cell, angle: Option<Dir> },
    /// The knob of the selected piece.
    Turning { knob: Knob, angle: Dir },
    /// The gesture was called off, but the button is still down.
    Cancelled,
}

#[derive(Default)]
pub struct Hand {
    grip: Grip,
    pub selected: Option<Cell>,
    cursor: Cursor,
    /// Where the held piece would land.
    landing_on: Option<Cell>,
    /// The held piece, while it is not shown on the board.
    in_the_air: Option<Optic>,
    refused: Option<Refused>,
}

impl Hand {
    pub fn is_empty(&self) -> bool {
        matches!(self.grip, Grip::Empty)
    }

    pub fn is_dragging(&self) -> bool {
        matches!(self.grip, Grip::New { is_dragged: true, .. } | Grip::Moving { .. } | Grip::Turning { .. })
    }

    pub fn cancel(&mut self) {
        self.grip = Grip::Cancelled;
    }

    pub fn tool(&self) -> Option<Tool> {
        if let Grip::New { tool, .. } = self.grip { Some(tool) } else { None }
    }

    pub fn lifted(&self) -> Option<Cell> {
        self.landing_on
    }

    pub fn refusal(&self) -> Option<Refusal> {
        self.refused.map(|refused| refused.refusal)
    }

    /// Handles one frame, and returns the board to show. A piece let go over `briefcase` goes back into it.
    pub fn update(
        &mut self,
        ui: &Ui,
        view: &mut BoardView,
        input: &mut BoardInput,
        picked: Option<Picked>,
        briefcase: Option<Rect>,
        play: &mut Play,
    ) -> Board {
        let now = ui.input(|input| input.time);
        self.refused.take_if(|refused| refused.until < now);
        self.selected.take_if(|at| play.board().placed_at(*at).is_none());
        let touch = Touch::of(ui.ctx());
        if touch.is_called_off && self.is_dragging() {
            self.cancel();
        }
        let has_picked = picked.is_some();
        self.take_hold(ui, input, picked, play, now);
        view.carry(ui, input, matches!(self.grip, Grip::New { is_dragged: true, .. } | Grip::Moving { .. }));
        if briefcase.zip(input.pointer).is_some_and(|(rect, pointer)| rect.contains(pointer)) {
            input.hovered = None;
        }
        let is_confirmed = !self.is_dragging() && self.steer(ui, view, input, has_picked, play, now);
        self.turn(ui, view, input, play, now);
        if self.is_empty() {
            self.handle_clicks(input, touch.is_in_use, play, now);
            self.handle_keys(ui, input, play, now);
        }

        let pending = self.pending_move(input, play);
        let is_let_go = match self.grip {
            Grip::New { is_dragged: false, .. } => input.response.clicked() || is_confirmed,
            _ => !ui.input(|input| input.pointer.primary_down()),
        };
        self.landing_on = None;
        self.in_the_air = None;
        if is_let_go {
            // A tool that waits for its cell stays in the hand when that cell is refused.
            let is_refused = pending.is_some_and(|step| play.board().apply(step).is_err());
            if self.is_dragging() || !is_refused {
                self.grip = Grip::Empty;
            }
            if let Some(step) = pending {
                self.make(play, step, None, now);
            }
        } else if input.response.secondary_clicked() && self.tool().is_some() {
            self.grip = Grip::Empty;
        } else if let Some(preview) = self.preview(pending, play.board(), now) {
            return preview;
        }
        play.board().clone()
    }

    fn take_hold(&mut self, ui: &Ui, input: &BoardInput, picked: Option<Picked>, play: &mut Play, now: f64) {
        let board = play.board();
        if let Some(Picked { tool, is_dragged }) = picked {
            let puts_down = !is_dragged && self.tool() == Some(tool);
            self.selected = None;
            self.grip = if puts_down || board.remaining(tool) == 0 {
                if is_dragged { Grip::Cancelled } else { Grip::Empty }
            } else {
                Grip::New { tool, angle: None, landing: Landing::new(board, play.case()), is_dragged }
            };
        }
        if input.response.drag_started_by(PointerButton::Primary)
            && let Some(at) = input.pressed
        {
            match (&mut self.grip, board.placed_at(at)) {
                (Grip::New { is_dragged, .. }, _) => *is_dragged = true,
                (Grip::Empty, Some(piece)) => {
                    self.grip = Grip::Moving { piece: piece.clone(), held_by: at, angle: None }
                }
                (Grip::Empty, None) => self.explain_if_fixed(play, at, now),
                _ => {}
            }
        }
        self.hold_the_knob(ui, input, play.board());
    }

    fn hold_the_knob(&mut self, ui: &Ui, input: &BoardInput, board: &Board) {
        let Some(piece) = self.selected.and_then(|at| board.placed_at(at)) else { return };
        if let Grip::Turning { knob, angle } = &mut self.grip {
            if let Some(bearing) = input.pointer.and_then(|pointer| knob.bearing(&input.placement, pointer)) {
                *angle = board.snap_of(piece.kind).nearest(bearing);
            }
        } else if let Some(knob) = self.knob(ui.ctx(), input, board)
            && knob.is_taken(ui)
        {
            self.grip = Grip::Turning { knob, angle: piece.angle };
        }
    }

    /// The knob of the selected piece, if that turns. It keeps its place on the ring while it is held.
    fn knob(&self, context: &Context, input: &BoardInput, board: &Board) -> Option<Knob> {
        let piece = board.placed_at(self.selected?).filter(|piece| piece.kind.has_angle())?;
        match self.grip {
            Grip::Turning { knob, .. } => Some(knob),
            Grip::Empty => Knob::of(context, input, piece, board.placed.iter().flat_map(Piece::cells)),
            _ => None,
        }
    }

    /// A fixed tool or source looks as if it could be taken, so the player is told why it cannot.
    fn explain_if_fixed(&mut self, play: &mut Play, at: Cell, now: f64) {
        if let Err(Refusal::Fixed(kind)) = play.board().liftable(at)
            && (kind.is_tool() || kind.is_source())
            && let Some(refusal) = play.apply(Command::Make { step: Move::Take { at }, gesture: None })
        {
            self.refused = Some(Refused { refusal, at, until: now + REFUSAL_SECONDS });
        }
    }

    /// The cell of the placed piece that the keys act on: the one under the pointer, or else the selected one.
    fn subject(&self, input: &BoardInput, board: &Board) -> Option<Cell> {
        [input.hovered, self.selected].into_iter().flatten().find(|&at| board.placed_at(at).is_some())
    }

    fn turn(&mut self, ui: &Ui, view: &mut BoardView, input: &mut BoardInput, play: &mut Play, now: f64) {
        let by_keys = Action::TurnClockwise.presses(ui) as i32 - Action::TurnAnticlockwise.presses(ui) as i32;
        let is_over_piece = input.hovered.is_some_and(|at| play.board().placed_at(at).is_some());
        let (by_wheel, spin) = if is_over_piece || !self.is_empty() { view.take_turns(ui, input) } else { (0, 0) };
        let steps = by_keys + by_wheel;
        let turned = |angle: Dir, kind| angle.turned(steps * play.board().snap_of(kind).steps());
        match &mut self.grip {
            _ if steps == 0 => {}
            Grip::New { tool, angle, landing, .. } => {
                let found = || input.hovered.map_or(Dir::EAST, |at| landing.angle(*tool, at));
                *angle = Some(turned(angle.unwrap_or_else(found), tool.kind));
            }
            Grip::Moving { piece, angle, .. } => *angle = Some(turned(angle.unwrap_or(piece.angle), piece.kind)),
            Grip::Turning { .. } | Grip::Cancelled => {}
            Grip::Empty => {
                let Some(at) = self.subject(input, play.board()) else { return };
                // One spin of the wheel over one piece undoes as a whole, and each press of a key by itself.
                let spin_here = spin << 32 | u64::from(at.x) << 16 | u64::from(at.y);
                let gesture = if by_keys == 0 { Some(spin_here) } else { None };
                if let Some(step) = turning(play.board(), at, steps) {
                    self.make(play, step, gesture, now);
                }
            }
        }
    }

    /// A click selects a piece and a second turns it. A tap does both at once. A click on a sun of a truth table flips it.
    fn handle_clicks(&mut self, input: &BoardInput, is_finger: bool, play: &mut Play, now: f64) {
        let piece = input.pressed.and_then(|at| play.board().placed_at(at)).cloned();
        let (is_primary, is_secondary) = (input.response.clicked(), input.response.secondary_clicked());
        match piece {
            Some(piece) if is_secondary => self.make(play, Move::Take { at: piece.at }, None, now),
            Some(piece) if is_primary && (is_finger || self.selected == Some(piece.at)) => {
                if let Some(step) = input.pressed.and_then(|at| turning(play.board(), at, 1)) {
                    self.make(play, step, None, now);
                }
            }
            Some(piece) if is_primary => self.selected = Some(piece.at),
            None if is_primary || is_secondary => {
                self.selected = None;
                let Some(at) = input.pressed else { return };
                match play.row_with_a_sun_flipped(at) {
                    Some(row) if is_primary => drop(play.apply(Command::ShowRow(row))),
                    _ => self.explain_if_fixed(play, at, now),
                }
            }
            _ => {}
        }
    }

    fn handle_keys(&mut self, ui: &Ui, input: &BoardInput, play: &mut Play, now: f64) {
        if let Some(at) = self.subject(input, play.board())
            && Action::Delete.pressed(ui)
        {
            self.make(play, Move::Take { at }, None, now);
        }
    }

    /// The arrows move the selected piece, or else the cursor, which then stands in for the pointer. Returns whether
    /// the key that confirms was pressed.
    fn steer(
        &mut self,
        ui: &Ui,
        view: &mut BoardView,
        input: &mut BoardInput,
        has_picked: bool,
        play: &mut Play,
        now: f64,
    ) -> bool {
        self.cursor.yield_to_pointer(ui);
        if has_picked && self.tool().is_some() && !ui.input(|input| input.pointer.any_released()) {
            self.cursor.seek_free_cell(input, play.board());
        }
        // The arrows go by what the player sees, which may be a turned board.
        let [dx, dy] = input.placement.orientation.board_step(steering(ui).into());
        if [dx, dy] != [0, 0] {
            let board = play.board();
            if let Some(&Piece { at, angle, .. }) = self.selected.and_then(|at| board.placed_at(at)) {
                // It hops over whatever is in the way.
                let mut line = (1..).map_while(|n| board.size.cell(i32::from(at.x) + n * dx, i32::from(at.y) + n * dy));
                let to = line.find(|&to| board.apply(Move::Adjust { from: at, to, angle }).is_ok()).unwrap_or(at);
                self.make(play, Move::Adjust { from: at, to, angle }, None, now);
                self.cursor.at = Some(to);
            } else {
                self.cursor.step(input, [dx, dy]);
            }
            if let Some(at) = self.cursor.at {
                view.reveal(input, at);
            }
        }
        input.hovered = self.cursor.at.or(input.hovered);
        let is_confirmed = Action::Confirm.pressed(ui);
        if is_confirmed && self.is_empty() {
            self.cursor.at = self.selected.or(input.hovered);
            if let Some(row) = self.cursor.at.and_then(|at| play.row_with_a_sun_flipped(at)) {
                play.apply(Command::ShowRow(row));
            }
            self.selected = match self.selected {
                Some(_) => None,
                None => self.cursor.at.and_then(|at| play.board().placed_at(at)).map(|piece| piece.at),
            };
        }
        is_confirmed
    }

    /// The cell that the keyboard is at, while that is in use.
    pub fn cursor(&self) -> Option<Cell> {
        self.cursor.at
    }

    /// The move that letting go would make. Unless the player has turned it, a piece that is held over a hint's ghost
    /// takes the ghost's angle.
    fn pending_move(&self, input: &BoardInput, play: &Play) -> Option<Move> {
        let advised = |tool, at| play.hints().advice().and_then(|advice| advice.angle_at(tool, at));
        match self.grip {
            Grip::Empty | Grip::Cancelled => None,
            Grip::New { tool, angle, ref landing, is_dragged } => {
                let at = if !is_dragged && input.response.clicked() { input.pressed } else { input.hovered }?;
                let angle = angle.or_else(|| advised(tool, at)).unwrap_or_else(|| landing.angle(tool, at));
                Some(Move::Place { tool, at, angle })
            }
            Grip::Moving { ref piece, held_by, angle } => Some(match input.hovered {
                Some(to) => {
                    let angle = angle.or_else(|| advised(piece.tool(), to)).unwrap_or(piece.angle);
                    carrying(piece, held_by, to, angle)
                }
                None => Move::Take { at: piece.at },
            }),
            Grip::Turning { knob, angle } => Some(Move::Adjust { from: knob.at, to: knob.at, angle }),
        }
    }

    /// The board as the pending move would leave it, if the rules allow that move.
    fn preview(&mut self, pending: Option<Move>, board: &Board, now: f64) -> Option<Board> {
        self.in_the_air = match &self.grip {
            Grip::New { tool, angle, .. } => Some(tool.icon(*angle)),
            Grip::Moving { piece, angle, .. } => Some(piece.clone().facing(angle.unwrap_or(piece.angle)).optic()),
            _ => None,
        };
        let step = pending?;
        let preview = board.apply(step);
        match (&preview, destination(step)) {
            (Ok(_), Some(at)) => {
                self.landing_on = Some(at);
                self.in_the_air = None;
            }
            (&Err(refusal), Some(at)) => self.refused = Some(Refused { refusal, at, until: now }),
            (_, None) => {}
        }
        preview.ok()
    }

    /// Makes a move and selects its piece, or shows why it is refused.
    fn make(&mut self, play: &mut Play, step: Move, gesture: Option<u64>, now: f64) {
        if let Some(refusal) = play.apply(Command::Make { step, gesture }) {
            self.refused = destination(step).map(|at| Refused { refusal, at, until: now + REFUSAL_SECONDS });
        } else {
            self.selected = destination(step);
            self.refused = None;
        }
    }

    /// The marks on the board: the selection with its knob, the cell under the pointer, and any refusal.
    pub fn paint(&self, painter: &Painter, input: &BoardInput, board: &Board) {
        let placement = &input.placement;
        let frame = |piece, color| mark_piece(painter, placement, piece, color);
        match (self.landing_on, input.hovered) {
            (Some(at), _) if !matches!(self.grip, Grip::Turning { .. }) => {
                if let Some(piece) = board.placed_at(at) {
                    frame(piece, GOLD);
                }
            }
            (None, Some(at)) if self.is_empty() && board.placed_at(at).is_some() => {
                painter.ctx().set_cursor_icon(CursorIcon::Grab);
                painter.circle_stroke(placement.centre(at), 0.46 * placement.cell(), Stroke::new(1.5, GOLD));
            }
            _ => {}
        }
        if self.is_dragging() {
            painter.ctx().set_cursor_icon(CursorIcon::Grabbing);
        }
        if self.is_empty()
            && self.selected.is_none()
            && let Some(at) = self.cursor.at
        {
            Cursor::paint(painter, placement, at);
        }
        let shows_selection = matches!(self.grip, Grip::Empty | Grip::Turning { .. });
        if shows_selection && let Some(piece) = self.selected.and_then(|at| board.placed_at(at)) {
            match self.knob(painter.ctx(), input, board) {
                Some(knob) => knob.paint(painter, placement, piece.angle, board.snap_of(piece.kind).angles()),
                None => frame(piece, GOLD.gamma_multiply(0.6)),
            }
        }
        if let Some(Refused { at, .. }) = self.refused {
            mark_refused(painter, placement, at);
        }
    }

    /// The held piece at the pointer, over everything, when it has no place on the board.
    pub fn paint_carried(&self, ui: &Ui, input: &BoardInput) {
        if self.is_dragging()
            && let Some((optic, pointer)) = self.in_the_air.zip(input.pointer)
        {
            let painter =
                ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, ui.make_persistent_id("carried")));
            let rect = Rect::from_center_size(pointer, Vec2::splat(input.placement.cell().clamp(44.0, 80.0)));
            // A tool that has no angle yet looks as it does in the briefcase.
            let has_no_angle = matches!(self.grip, Grip::New { angle: None, .. });
            let optic = if has_no_angle { optic } else { input.placement.orientation.shown_optic(optic) };
            painter.add(Icon { optic, faded: false }.shape(rect));
        }
    }
}

/// The move that brings the cell `held_by` of a piece to `to`, with the piece facing `angle`.
fn carrying(piece: &Piece, held_by: Cell, to: Cell, angle: Dir) -> Move {
    // A chip's cells run to the right of where it faces. Facing the other way from `to`, they lead to its first cell.
    let index = piece.cells().position(|cell| cell == held_by).unwrap_or(0);
    let reversed = Piece { at: to, ..piece.clone() }.facing(angle.turned(12));
    Move::Adjust { from: piece.at, to: reversed.cells().nth(index).unwrap_or(to), angle }
}

/// The move that turns the placed piece at `at` about that cell, by so many of its steps clockwise.
fn turning(board: &Board, at: Cell, steps: i32) -> Option<Move> {
    let piece = board.placed_at(at)?;
    Some(carrying(piece, at, at, piece.angle.turned(steps * board.snap_of(piece.kind).steps())))
}

/// The cell that a move leaves a piece in.
fn destination(step: Move) -> Option<Cell> {
    match step {
        Move::Place { at, .. } | Move::Adjust { to: at, .. } => Some(at),
        Move::Take { .. } => None,
    }
}
