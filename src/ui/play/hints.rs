//! Hints, step by step: the level's own words, and then the solver's advice, shown on the board.

use std::sync::Arc;
use std::thread::JoinHandle;

use egui::{Stroke, Ui, Vec2};

use crate::board::{Board, Piece};
use crate::game::{Advice, Play, advise, hint_effort};
use crate::optics::Kind;
use crate::render::Icon;
use crate::solve::Progress;
use crate::ui::board_view::mark_cell;
use crate::ui::bubble;
use crate::ui::camera::Placement;
use crate::ui::motion::await_change;
use crate::ui::signs::Sign;
use crate::ui::status::Message;
use crate::ui::theme::GOLD;

struct Search {
    board: Board,
    progress: Arc<Progress>,
    thread: JoinHandle<Option<Advice>>,
}

#[derive(Default)]
pub struct Hints {
    pub taken: usize,
    /// How many have been asked for since they were last put away. They then start over, to be read again.
    step: usize,
    search: Option<Search>,
    advice: Option<Advice>,
    /// The board for which the search found nothing.
    stumped_by: Option<Board>,
}

impl Hints {
    pub fn after(taken: usize) -> Self {
        Self { taken, ..Self::default() }
    }

    pub fn ask(&mut self, play: &Play) {
        self.taken = self.taken.saturating_add(1);
        self.step += 1;
        if self.step > play.level.hints.len() && self.search.is_none() {
            let effort = hint_effort();
            let (level, board, progress) = (play.level.clone(), play.board().clone(), effort.progress.clone());
            let thread = std::thread::spawn(move || advise(&level, &board, &effort));
            (self.search, self.advice) = (Some(Search { board: play.board().clone(), progress, thread }), None);
        }
    }

    /// Takes in the search's answer, and drops what no longer holds for the player's board.
    pub fn follow(&mut self, ui: &Ui, play: &Play, is_won: bool) {
        if let Some(stale) = self.search.take_if(|search| search.board != *play.board()) {
            stale.progress.cancel();
        }
        if let Some(search) = self.search.take_if(|search| search.thread.is_finished()) {
            self.advice = search.thread.join().ok().flatten();
            self.stumped_by = self.advice.is_none().then_some(search.board);
        }
        if self.search.is_some() {
            await_change(ui.ctx());
        }
        self.stumped_by.take_if(|board| board != play.board());
        self.advice.take_if(|advice| is_won || !advice.applies_to(play.board()));
    }

    /// Puts away the advice, or else the words. Says whether there was either.
    pub fn dismiss(&mut self, play: &Play) -> bool {
        let has_words = !play.level.hints.is_empty();
        self.advice.take().is_some() || (self.search.is_none() && std::mem::take(&mut self.step) > 0 && has_words)
    }

    /// The pieces that the advice would have the player place.
    pub fn ghosts(&self) -> &[Piece] {
        if let Some(Advice::Place(pieces)) = &self.advice { pieces } else { &[] }
    }

    pub fn message(&self, play: &Play) -> Option<Message> {
        let (words, number) = (&play.level.hints, self.step.min(play.level.hints.len()));
        let text = match (&self.search, &self.stumped_by) {
            (Some(_), _) => "Looking for your next move…".into(),
            (None, Some(_)) => "No way to win was found from here.".into(),
            (None, None) => {
                let more = if self.step == words.len() { " Ask again to be shown a move." } else { "" };
                format!("Hint {number} of {}: {}{more}", words.len(), words.get(number.checked_sub(1)?)?)
            }
        };
        Some(Message { sign: Some(Sign::Lamp), text })
    }

    /// Says whether there is any advice to show.
    pub fn show(&self, ui: &Ui, placement: &Placement, board: &Board) -> bool {
        let stands = |piece: &Piece| board.placed_at(piece.at).is_some_and(|placed| placed.tool() == piece.tool());
        let turn = |piece: &Piece| format!("Turn this {} to face the dot.", piece.kind);
        let (pieces, text): (&[Piece], _) = match &self.advice {
            None => return false,
            Some(Advice::Place(ends)) if ends[0].kind == Kind::Portal => {
                (ends, "Set the two portals like this.".into())
            }
            Some(Advice::Place(tool)) if stands(&tool[0]) => (tool, turn(&tool[0])),
            Some(Advice::Place(tool)) => (tool, format!("Put the {} here, like this.", tool[0].tool())),
            Some(Advice::Turn(piece)) => (std::slice::from_ref(piece), turn(piece)),
            Some(Advice::Remove(piece)) => (std::slice::from_ref(piece), format!("This {} has to go.", piece.tool())),
        };
        for piece in pieces {
            let square = placement.square(piece.at);
            mark_cell(ui.painter(), placement, piece.at, GOLD);
            if board.placed_at(piece.at).is_none() && ui.max_rect().contains_rect(square) {
                ui.painter().add(Icon { optic: piece.optic(), faded: true }.shape(square));
            }
            if piece.kind.has_angle() && !matches!(self.advice, Some(Advice::Remove(_))) {
                let toward =
                    |cells: f32| square.center() + Vec2::angled(piece.angle.radians()) * cells * placement.cell();
                ui.painter().line_segment([toward(0.2), toward(0.85)], Stroke::new(1.5, GOLD));
                ui.painter().circle_filled(toward(0.85), 4.0, GOLD);
            }
        }
        bubble::show(ui, placement.square(pieces[0].at).expand(0.4 * placement.cell()), Vec2::UP, &text, GOLD);
        true
    }
}
