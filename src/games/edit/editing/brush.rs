//! The brush, which is what a click on an empty cell places.

use std::sync::Arc;

use crate::games::play::Landing;
use crate::rules::board::{Board, Cell, Chip, Label, Piece, Size, Snap, Tool};
use crate::rules::level::Level;
use crate::rules::optics::{Color, Dir, Kind};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Brush {
    /// With no kind, a click selects.
    pub kind: Option<Kind>,
    /// With no angle, each piece gets one that suits its cell.
    pub angle: Option<Dir>,
    /// With no colour, each piece has the usual one of its kind.
    pub color: Option<Color>,
    /// Which chip is placed, if the kind is `Chip`.
    pub chip: Option<Arc<Chip>>,
}

/// The light of the board that the brush was last over. A tool faces the light that reaches its cell, and this spares
/// a trace in each frame. It changes no result, so a screen may keep it.
#[derive(Default)]
pub struct LandingCache(Option<(Board, usize, Landing)>);

impl LandingCache {
    fn of(&mut self, level: &Level, case: usize) -> &Landing {
        let board = level.solved_board().unwrap_or_else(|| level.board.clone());
        self.0.take_if(|(known, known_case, _)| *known != board || *known_case != case);
        &self.0.get_or_insert_with(|| (board.clone(), case, Landing::new(&board, case))).2
    }
}

impl Brush {
    /// The brush that places more pieces like `piece`.
    pub fn like(piece: &Piece) -> Self {
        let color = if piece.color == Piece::default_color(piece.kind) { None } else { Some(piece.color) };
        Self { kind: Some(piece.kind), angle: Some(piece.angle), color, chip: piece.chip.clone() }
    }

    /// How far one notch of the wheel turns it, in steps of 15°.
    pub(super) fn turning_step(&self, snap: Snap) -> i32 {
        if self.chip.is_some() { Snap::Square.steps() } else { snap.steps().min(Snap::Diagonal.steps()) }
    }

    /// The piece that it would place at `at`, while the light of `case` is on show. A glyph takes `letter`.
    pub(super) fn piece(
        &self,
        at: Cell,
        letter: Option<Label>,
        level: &Level,
        case: usize,
        landings: &mut LandingCache,
    ) -> Option<Piece> {
        let kind = self.kind?;
        let angle = match self.angle {
            Some(angle) => angle,
            None if kind.is_tool() => landings.of(level, case).angle(Tool::new(kind), at),
            None => away_from_the_nearest_edge(at, level.board.size),
        };
        let piece = Piece { letter, chip: self.chip.clone(), ..Piece::new(kind, at) }.facing(angle);
        Some(match self.color {
            Some(color) => piece.colored(color),
            None => piece,
        })
    }
}

fn away_from_the_nearest_edge(at: Cell, size: Size) -> Dir {
    // Each edge has its distance in cells, and the direction that leads away from it in steps of 15°.
    let edges = [(at.x, 0), (size.width - 1 - at.x, 12), (at.y, 6), (size.height - 1 - at.y, 18)];
    Dir::new(edges.into_iter().min_by_key(|&(distance, _)| distance).map_or(0, |(_, steps)| steps))
}
