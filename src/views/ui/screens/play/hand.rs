//! The player's hand: turns presses, drags, the wheel and keys into moves.
//!
//! A gesture under way is a move not yet made. Each frame applies it to a copy of the board, so the light shows
//! exactly what letting go would do, and cancelling has nothing to restore.

use egui::{Context, CursorIcon, Key, Modifiers, Painter, PointerButton, Rect, Stroke, Ui, Vec2};

use super::briefcase::Picked;
use super::cursor::Cursor;
use crate::games::play::{Landing, Play};
use crate::rules::board::{Board, Cell, Move, Piece, Refusal, Tool};
use crate::rules::optics::{Dir, Optic};
use crate::views::render::Icon;
use crate::views::ui::board::board_view::{BoardInput, BoardView, mark_cell, mark_refused};
use crate::views::ui::board::knob::Knob;
use crate::views::ui::input::keys::{arrows, free_hotkey, hotkey, presses};
use crate::views::ui::input::touch::Touch;
use crate::views::ui::style::theme::GOLD;

const REFUSAL_SECONDS: f64 = 2.2;

#[derive(Default)]
enum Grip {
    #[default]
    Empty,
    /// A tool from the briefcase: dragged, or chosen by a click and waiting for another. Until the player turns
    /// it, it finds its own angle.
    New {
        tool: Tool,
        angle: Option<Dir>,
        landing: Landing,
        is_dragged: bool,
    },
    Moving {
        piece: Piece,
        angle: Dir,
    },
    Turning {
        knob: Knob,
        angle: Dir,
    },
    /// The gesture was called off, but the button is still down.
    Cancelled,
}

#[derive(Default)]
pub struct Hand {
    grip: Grip,
    pub selected: Option<Cell>,
    /// What a hint shows. A tool that is dropped on its ghost takes the ghost's angle.
    pub advised: Vec<Piece>,
    cursor: Cursor,
    /// Where the held piece would land.
    landing_on: Option<Cell>,
    /// The held piece, while it is not shown on the board.
    in_the_air: Option<Optic>,
    /// The last refusal, its cell, and the time until which it shows.
    refused: Option<(Refusal, Cell, f64)>,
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
        self.refused.map(|(refusal, ..)| refusal)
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
        self.refused.take_if(|(.., until)| *until < now);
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

        let pending = self.pending_move(input);
        let is_let_go = match self.grip {
            Grip::New { is_dragged: false, .. } => input.response.clicked() || is_confirmed,
            _ => !ui.input(|input| input.pointer.primary_down()),
        };
        (self.landing_on, self.in_the_air) = (None, None);
        if is_let_go {
            // A tool that waits for its cell stays in the hand when that cell is refused.
            let is_refused = pending.is_some_and(|step| play.board().apply(step).is_err());
            if self.is_dragging() || !is_refused {
                self.grip = Grip::Empty;
            }
            pending.into_iter().for_each(|step| self.attempt(play, step, None, now));
        } else if input.response.secondary_clicked() && self.tool().is_some() {
            self.grip = Grip::Empty;
        } else if let Some(preview) = self.preview(pending, play.board(), now) {
            return preview;
        }
        play.board().clone()
    }

    fn take_hold(&mut self, ui: &Ui, input: &BoardInput, picked: Option<Picked>, play: &Play, now: f64) {
        let board = play.board();
        if let Some(Picked { tool, is_dragged }) = picked {
            let puts_down = !is_dragged && self.tool() == Some(tool);
            self.selected = None;
            self.grip = if puts_down || board.remaining(tool) == 0 {
                if is_dragged { Grip::Cancelled } else { Grip::Empty }
            } else {
                Grip::New { tool, angle: None, landing: Landing::new(board, play.case), is_dragged }
            };
        }
        if let Some(at) = input.pressed.filter(|_| input.response.drag_started_by(PointerButton::Primary)) {
            match (&mut self.grip, board.placed_at(at)) {
                (Grip::New { is_dragged, .. }, _) => *is_dragged = true,
                (Grip::Empty, Some(piece)) => self.grip = Grip::Moving { piece: piece.clone(), angle: piece.angle },
                (Grip::Empty, None) => self.explain_if_fixed(board, at, now),
                _ => {}
            }
        }
        let Some(piece) = self.selected.and_then(|at| board.placed_at(at)) else { return };
        if let Grip::Turning { knob, angle } = &mut self.grip {
            if let Some(bearing) = input.pointer.and_then(|pointer| knob.bearing(&input.placement, pointer)) {
                *angle = board.snap.nearest(bearing);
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
            Grip::Empty => Knob::of(context, input, piece, board.placed.iter().map(|other| other.at)),
            _ => None,
        }
    }

    fn explain_if_fixed(&mut self, board: &Board, at: Cell, now: f64) {
        if let Err(refusal @ Refusal::Fixed(kind)) = board.liftable(at)
            && (kind.is_tool() || kind.is_source())
        {
            self.refused = Some((refusal, at, now + REFUSAL_SECONDS));
        }
    }

    /// The placed piece that the keys act on: the one under the pointer, or else the selected one.
    fn subject(&self, input: &BoardInput, board: &Board) -> Option<Piece> {
        [input.hovered, self.selected].into_iter().flatten().find_map(|at| board.placed_at(at)).cloned()
    }

    fn turn(&mut self, ui: &Ui, view: &mut BoardView, input: &mut BoardInput, play: &mut Play, now: f64) {
        let count = |keys: &[(Modifiers, Key)]| {
            keys.iter().map(|&(modifiers, key)| presses(ui, modifiers, key) as i32).sum::<i32>()
        };
        let by_keys = -count(&[(Modifiers::SHIFT, Key::R), (Modifiers::NONE, Key::Q)])
            + count(&[(Modifiers::NONE, Key::R), (Modifiers::NONE, Key::E)]);
        let is_over_piece = input.hovered.is_some_and(|at| play.board().placed_at(at).is_some());
        let (by_wheel, spin) = if is_over_piece || !self.is_empty() { view.take_turns(ui, input) } else { (0, 0) };
        let steps = (by_keys + by_wheel) * play.board().snap.steps();
        match &mut self.grip {
            _ if steps == 0 => {}
            Grip::New { tool, angle, landing, .. } => {
                let found = || input.hovered.map_or(Dir::EAST, |at| landing.angle(*tool, at));
                *angle = Some(angle.unwrap_or_else(found).turned(steps));
            }
            Grip::Moving { angle, .. } => *angle = angle.turned(steps),
            Grip::Turning { .. } | Grip::Cancelled => {}
            Grip::Empty => {
                let Some(piece) = self.subject(input, play.board()) else { return };
                let gesture =
                    (by_keys == 0).then_some(spin << 32 | u64::from(piece.at.x) << 16 | u64::from(piece.at.y));
                self.attempt(
                    play,
                    Move::Adjust { from: piece.at, to: piece.at, angle: piece.angle.turned(steps) },
                    gesture,
                    now,
                );
            }
        }
    }

    /// A click selects a piece and a second turns it. A tap does both at once.
    fn handle_clicks(&mut self, input: &BoardInput, is_finger: bool, play: &mut Play, now: f64) {
        let piece = input.pressed.and_then(|at| play.board().placed_at(at)).cloned();
        let (is_primary, is_secondary) = (input.response.clicked(), input.response.secondary_clicked());
        match piece {
            Some(piece) if is_secondary => self.attempt(play, Move::Take { at: piece.at }, None, now),
            Some(Piece { at, angle, .. }) if is_primary && (is_finger || self.selected == Some(at)) => {
                self.attempt(
                    play,
                    Move::Adjust { from: at, to: at, angle: angle.turned(play.board().snap.steps()) },
                    None,
                    now,
                );
            }
            Some(piece) if is_primary => self.selected = Some(piece.at),
            None if is_primary || is_secondary => {
                self.selected = None;
                input.pressed.into_iter().for_each(|at| self.explain_if_fixed(play.board(), at, now));
            }
            _ => {}
        }
    }

    fn handle_keys(&mut self, ui: &Ui, input: &BoardInput, play: &mut Play, now: f64) {
        if let Some(piece) = self.subject(input, play.board())
            && [Key::Delete, Key::Backspace].into_iter().any(|key| hotkey(ui, Modifiers::NONE, key))
        {
            self.attempt(play, Move::Take { at: piece.at }, None, now);
        }
    }

    /// The arrows move the selected piece, or else the cursor, which then stands in for the pointer. Returns whether
    /// Enter or Space was pressed.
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
        let (dx, dy) = arrows(ui);
        if (dx, dy) != (0, 0) {
            let board = play.board();
            if let Some(&Piece { at, angle, .. }) = self.selected.and_then(|at| board.placed_at(at)) {
                // It hops over whatever is in the way.
                let mut line = (1..).map_while(|n| board.size.cell(i32::from(at.x) + n * dx, i32::from(at.y) + n * dy));
                let to = line.find(|&cell| board.piece_at(cell).is_none()).unwrap_or(at);
                self.attempt(play, Move::Adjust { from: at, to, angle }, None, now);
                self.cursor.at = Some(to);
            } else {
                self.cursor.step(input, (dx, dy));
            }
            self.cursor.at.into_iter().for_each(|at| view.reveal(input, at));
        }
        input.hovered = self.cursor.at.or(input.hovered);
        let is_confirmed = free_hotkey(ui, Key::Space) || free_hotkey(ui, Key::Enter);
        if is_confirmed && self.is_empty() {
            self.cursor.at = self.selected.or(input.hovered);
            self.selected =
                self.cursor.at.filter(|&at| self.selected.is_none() && play.board().placed_at(at).is_some());
        }
        is_confirmed
    }

    /// The cell that the keyboard is at, while that is in use.
    pub fn cursor(&self) -> Option<Cell> {
        self.cursor.at
    }

    /// The move that letting go would make.
    fn pending_move(&self, input: &BoardInput) -> Option<Move> {
        match self.grip {
            Grip::Empty | Grip::Cancelled => None,
            Grip::New { tool, angle, ref landing, is_dragged } => {
                let at = if !is_dragged && input.response.clicked() { input.pressed } else { input.hovered }?;
                let ghost = self.advised.iter().find(|ghost| ghost.at == at && ghost.tool() == tool);
                let angle = angle.or(ghost.map(|ghost| ghost.angle)).unwrap_or_else(|| landing.angle(tool, at));
                Some(Move::Place { tool, at, angle })
            }
            Grip::Moving { ref piece, angle } => {
                Some(input.hovered.map_or(Move::Take { at: piece.at }, |to| Move::Adjust { from: piece.at, to, angle }))
            }
            Grip::Turning { knob, angle } => Some(Move::Adjust { from: knob.at, to: knob.at, angle }),
        }
    }

    fn preview(&mut self, pending: Option<Move>, board: &Board, now: f64) -> Option<Board> {
        self.in_the_air = match &self.grip {
            Grip::New { tool, angle, .. } => Some(tool.icon(*angle)),
            Grip::Moving { piece, angle } => Some(piece.clone().facing(*angle).optic()),
            _ => None,
        };
        let step = pending?;
        let preview = board.apply(step);
        match (&preview, destination(step)) {
            (Ok(_), Some(at)) => (self.landing_on, self.in_the_air) = (Some(at), None),
            (&Err(refusal), Some(at)) => self.refused = Some((refusal, at, now)),
            (_, None) => {}
        }
        preview.ok()
    }

    fn attempt(&mut self, play: &mut Play, step: Move, gesture: Option<u64>, now: f64) {
        match play.make(step, gesture) {
            Ok(()) => (self.selected, self.refused) = (destination(step), None),
            Err(refusal) => self.refused = destination(step).map(|at| (refusal, at, now + REFUSAL_SECONDS)),
        }
    }

    /// The marks on the board: the selection with its knob, the cell under the pointer, and any refusal.
    pub fn paint(&self, painter: &Painter, input: &BoardInput, board: &Board) {
        let placement = &input.placement;
        let frame = |at, color| mark_cell(painter, placement, at, color);
        match (self.landing_on, input.hovered) {
            (Some(at), _) if !matches!(self.grip, Grip::Turning { .. }) => frame(at, GOLD),
            (None, Some(at)) if self.is_empty() && board.placed_at(at).is_some() => {
                painter.ctx().set_cursor_icon(CursorIcon::Grab);
                painter.circle_stroke(placement.centre(at), 0.46 * placement.cell(), Stroke::new(1.5, GOLD));
            }
            _ => {}
        }
        if self.is_dragging() {
            painter.ctx().set_cursor_icon(CursorIcon::Grabbing);
        }
        if let Some(at) = self.cursor.at.filter(|_| self.is_empty() && self.selected.is_none()) {
            Cursor::paint(painter, placement, at);
        }
        let shows_selection = matches!(self.grip, Grip::Empty | Grip::Turning { .. });
        if shows_selection && let Some(piece) = self.selected.and_then(|at| board.placed_at(at)) {
            match self.knob(painter.ctx(), input, board) {
                Some(knob) => knob.paint(painter, placement, piece.angle, board.snap.angles()),
                None => frame(piece.at, GOLD.gamma_multiply(0.6)),
            }
        }
        if let Some((_, at, _)) = self.refused {
            mark_refused(painter, placement, at);
        }
    }

    /// The held piece at the pointer, over everything, when it has no place on the board.
    pub fn paint_carried(&self, ui: &Ui, input: &BoardInput) {
        if let Some((optic, pointer)) = self.in_the_air.zip(input.pointer).filter(|_| self.is_dragging()) {
            let painter =
                ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, ui.make_persistent_id("carried")));
            let rect = Rect::from_center_size(pointer, Vec2::splat(input.placement.cell().clamp(44.0, 80.0)));
            painter.add(Icon { optic, faded: false }.shape(rect));
        }
    }
}

/// The cell that a move leaves a piece in.
fn destination(step: Move) -> Option<Cell> {
    match step {
        Move::Place { at, .. } | Move::Adjust { to: at, .. } => Some(at),
        Move::Take { .. } | Move::Reset => None,
    }
}
