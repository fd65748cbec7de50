//! The brush, which is what a click on an empty cell places.

use std::sync::Arc;

use crate::games::edit::change::edit::Edit;
use crate::games::edit::change::parts::built_board;
use crate::games::play::Landing;
use crate::rules::board::{Board, Cell, Chip, Label, Piece, Size, Tool};
use crate::rules::level::Level;
use crate::rules::optics::{Color, Dir, Kind};

/// What the pointer does in the Workshop in place of placing pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BeamTool {
    /// A drag from an output to an inlet draws a beam.
    Draw,
    /// The same, but the inlet keeps the light that it has.
    Merge,
    /// A click on an inlet takes its beam away.
    Erase,
}

/// What the keys that are held ask of a beam that is being drawn.
#[derive(Clone, Copy, Debug, Default)]
pub struct BeamKeys {
    /// It merges with the inlet's light, as with [`BeamTool::Merge`].
    pub merges: bool,
    /// It is one beam, even between the lowest bits of two numbers.
    pub is_single: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Brush {
    /// With no kind, a click selects.
    pub kind: Option<Kind>,
    /// With no angle, each piece gets one that suits its cell.
    pub angle: Option<Dir>,
    /// With no colour, each piece has the usual one of its kind.
    pub color: Option<Color>,
    /// Which chip is placed, if the kind is `Chip`.
    pub chip: Option<Arc<Chip>>,
    /// A brush with a beam tool has no kind.
    pub beam_tool: Option<BeamTool>,
    /// How many suns, crystals or phosphors one click places in the Workshop, as the bits of one number.
    pub bits: u8,
}

impl Default for Brush {
    fn default() -> Self {
        Self { kind: None, angle: None, color: None, chip: None, beam_tool: None, bits: 1 }
    }
}

/// The light of the board that the brush was last over. A tool faces the light that reaches its cell, and this spares
/// a trace in each frame. It changes no result, so a screen may keep it.
#[derive(Default)]
pub struct LandingCache(Option<(Board, usize, Landing)>);

impl LandingCache {
    fn of(&mut self, level: &Level, case: usize) -> &Landing {
        let board = built_board(level);
        self.0.take_if(|(known, known_case, _)| *known != board || *known_case != case);
        &self.0.get_or_insert_with(|| (board.clone(), case, Landing::new(&board, case))).2
    }
}

impl Brush {
    /// The selecting brush, with this one's colour and bits kept for the next kind.
    pub(super) fn emptied(&self) -> Self {
        Self { color: self.color, bits: self.bits, ..Self::default() }
    }

    /// The brush that places more pieces like `piece`.
    pub(super) fn like(piece: &Piece) -> Self {
        let color = if piece.color == Piece::default_color(piece.kind) { None } else { Some(piece.color) };
        Self { kind: Some(piece.kind), angle: Some(piece.angle), color, chip: piece.chip.clone(), ..Self::default() }
    }

    /// The edit that a click on the empty cell `at` would make, while the light of `case` is on show. A glyph takes
    /// `letter`.
    pub(super) fn edit_at(
        &self,
        at: Cell,
        letter: Option<Label>,
        level: &Level,
        case: usize,
        landings: &mut LandingCache,
    ) -> Option<Edit> {
        let kind = self.kind?;
        let is_in_the_workshop = level.panel.is_some();
        let angle = match self.angle {
            Some(angle) => angle,
            // A machine reads from left to right.
            None if is_in_the_workshop && (kind.is_source() || kind.is_target()) => Dir::EAST,
            None if kind.is_tool() => landings.of(level, case).angle(Tool::new(kind), at),
            None => away_from_the_nearest_edge(at, level.board.size),
        };
        let mut piece = Piece { letter, chip: self.chip.clone(), ..Piece::new(kind, at) }.facing(angle);
        if let Some(color) = self.color {
            piece = piece.colored(color);
        }
        // A chip that would run off the board slides back onto it.
        if let Some(last) = piece
            .chip
            .as_ref()
            .map(|chip| chip.length() as u16 - 1)
            .filter(|_| is_in_the_workshop && angle == Dir::EAST)
        {
            piece.at.y = at.y.min(level.board.size.height.saturating_sub(last + 1));
        }
        let is_a_number = is_in_the_workshop && matches!(kind, Kind::Sun | Kind::Crystal | Kind::Phosphor);
        Some(if is_a_number { Edit::PlaceRow(piece, self.bits) } else { Edit::Place(piece) })
    }
}

fn away_from_the_nearest_edge(at: Cell, size: Size) -> Dir {
    // Each edge has its distance in cells, and the direction that leads away from it in steps of 15°.
    let edges = [(at.x, 0), (size.width - 1 - at.x, 12), (at.y, 6), (size.height - 1 - at.y, 18)];
    Dir::new(edges.into_iter().min_by_key(|&(distance, _)| distance).map_or(0, |(_, steps)| steps))
}
