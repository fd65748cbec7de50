//! A level taken apart for one edit, and the two ways in which an edit can end: made, or refused.

use std::collections::BTreeSet;

use crate::games::workshop::{ChipFault, DrawError};
use crate::rules::board::{Board, Cell, ChipError, Piece, Refusal, Size};
use crate::rules::level::Level;
use crate::rules::optics::{Dir, Kind};
use crate::rules::text::{capitalised, counted, quoted};

/// A piece as the editor handles it. A level keeps the fixed pieces and the stored solution in two lists, but an edit
/// treats them alike.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EditorPiece {
    pub piece: Piece,
    /// Whether the player places this piece, which makes it part of the stored solution.
    pub is_players: bool,
}

impl EditorPiece {
    pub fn all_of(level: &Level) -> Vec<Self> {
        pieces_of(level).map(|(piece, is_players)| Self { piece: piece.clone(), is_players }).collect()
    }
}

/// The fixed pieces and then the stored solution, each with whether the player places it.
pub fn pieces_of(level: &Level) -> impl Iterator<Item = (&Piece, bool)> + Clone {
    let fixed = level.board.fixed.iter().map(|piece| (piece, false));
    fixed.chain(level.solution.iter().flatten().map(|piece| (piece, true)))
}

/// The board of `level` with its stored solution, if any, in place.
pub fn built_board(level: &Level) -> Board {
    level.solved_board().unwrap_or_else(|| level.board.clone())
}

/// The piece that stands on `cell`, and whether the player places it. Any cell of a chip finds the chip.
pub fn piece_covering(level: &Level, cell: Cell) -> Option<(&Piece, bool)> {
    pieces_of(level).find(|(piece, _)| piece.covers(cell))
}

/// The cells of the fixed pieces, which the player of a build level cannot change.
pub fn locked_cells(level: &Level) -> BTreeSet<Cell> {
    level.board.fixed.iter().flat_map(Piece::cells).collect()
}

/// Whether any part of `piece` lies in `cells`.
pub fn touches(piece: &Piece, cells: &BTreeSet<Cell>) -> bool {
    piece.cells().any(|cell| cells.contains(&cell))
}

/// The smallest rectangle that holds some pieces. All four edges are inclusive.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub left: u16,
    pub top: u16,
    pub right: u16,
    pub bottom: u16,
}

impl Bounds {
    /// With no pieces, this is the top left cell.
    pub fn of<'a>(pieces: impl Iterator<Item = &'a Piece>) -> Self {
        let cells = pieces.flat_map(Piece::cells);
        let singles = cells.map(|Cell { x, y }| Self { left: x, top: y, right: x, bottom: y });
        let union = singles.reduce(|a, b| Self {
            left: a.left.min(b.left),
            top: a.top.min(b.top),
            right: a.right.max(b.right),
            bottom: a.bottom.max(b.bottom),
        });
        union.unwrap_or(Self { left: 0, top: 0, right: 0, bottom: 0 })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditRefusal {
    /// A piece has no room. The cell is where it met an obstacle, unless that was the edge of the board.
    #[error("{0}")]
    At(Refusal, Option<Cell>),
    #[error("a board has from 1 to 1,024 cells a side")]
    Size,
    #[error("a level has at most 64 cases")]
    Cases,
    #[error("a level with a table of steps cannot have cases too")]
    HasSteps,
    #[error("a briefcase holds at most 99 of one tool")]
    Tools,
    #[error("a glyph takes exactly one letter")]
    Letter,
    #[error("another pair of portals has the link {}", quoted(.0))]
    LinkTaken(String),
    #[error("only tools can be the player's")]
    NoTool,
    #[error("a number has 64 bits, so a piece's place and its bits may add up to 64 at most")]
    Place,
    #[error("the machine then {0}")]
    Machine(#[from] ChipError),
    #[error("a piece inside a chip cannot be the player's")]
    PlayersInAChip,
    #[error("the level's own pieces must stay as they are")]
    Locked,
    #[error("you can only look inside this chip. It is changed in the level that gave it")]
    GivenChip,
    #[error("the kit of this level has no {0}")]
    NotInTheKit(String),
    #[error("the level would no longer be whole: {0}")]
    BreaksTheTask(String),
    #[error("these pieces are laid out from a program, so change that on the tab Program")]
    InAProgram,
    #[error("the board is finished, and only the program can be changed here")]
    OnlyTheProgram,
    #[error("a program has at most 65,536 bytes of text")]
    LongProgram,
    #[error("a chip needs a name")]
    NamelessChip,
    #[error(transparent)]
    Chip(#[from] ChipFault),
    #[error(transparent)]
    Beam(#[from] DrawError),
    #[error("the level would be larger than the limit of 16 MiB")]
    TooLarge,
}

impl EditRefusal {
    pub fn sentence(&self) -> String {
        match self {
            Self::At(why, Some(at)) => format!("That does not fit: at {at}, {why}."),
            Self::Chip(_) | Self::Beam(_) => self.to_string(),
            other => format!("{}.", capitalised(&other.to_string())),
        }
    }
}

/// The result of an edit that was not refused.
#[derive(Clone, Debug)]
pub struct Edited {
    pub level: Level,
    /// Sentences that say what else changed, or what the designer should know.
    pub notes: Vec<String>,
    /// Where the pieces that were added or moved now stand. `None` leaves the selection as it is.
    pub landed: Option<BTreeSet<Cell>>,
}

/// A level in the middle of an edit.
pub struct LevelParts {
    /// The level's settings. Its two lists of pieces are out of date until the edit ends.
    pub level: Level,
    pub pieces: Vec<EditorPiece>,
    pub notes: Vec<String>,
    pub landed: Option<BTreeSet<Cell>>,
    /// Whether the briefcase grows and shrinks with the player's pieces. If not, the pieces must fit the briefcase.
    pub briefcase_follows: bool,
    /// The cells of the pieces that the drawing of beams must leave as they are.
    pub locked: BTreeSet<Cell>,
}

impl LevelParts {
    pub fn of(level: &Level) -> Self {
        let pieces = EditorPiece::all_of(level);
        let level = Level { chips: level.all_chips(), ..level.clone() };
        let locked = level.board.fixed.iter().filter(|_| level.task.is_some()).map(|piece| piece.at).collect();
        Self { level, pieces, notes: Vec::new(), landed: None, briefcase_follows: true, locked }
    }

    pub fn size(&self) -> Size {
        self.level.board.size
    }

    pub fn is_in_the_workshop(&self) -> bool {
        self.level.panel.is_some()
    }

    /// The pieces, whoever places them.
    pub fn plain_pieces(&self) -> Vec<Piece> {
        self.pieces.iter().map(|entry| entry.piece.clone()).collect()
    }

    pub fn occupancy(&self) -> Occupancy {
        Occupancy::of(self.size(), self.pieces.iter().map(|entry| &entry.piece))
    }

    /// Removes the pieces that `is_lost` picks. If there are any, a note gives their number, followed by `why`.
    pub fn remove(&mut self, why: &str, mut is_lost: impl FnMut(&EditorPiece) -> bool) {
        let before = self.pieces.len();
        self.pieces.retain(|entry| !is_lost(entry));
        let lost = before - self.pieces.len();
        if lost > 0 {
            self.notes.push(format!("Removed {} {why}.", counted(lost, "piece")));
        }
    }
}

/// The kind of piece on each cell of a board. Every edit that puts a piece somewhere asks this first, so no two pieces
/// can come to overlap.
pub struct Occupancy {
    size: Size,
    kinds: Vec<Option<Kind>>,
}

impl Occupancy {
    pub fn of<'a>(size: Size, pieces: impl Iterator<Item = &'a Piece>) -> Self {
        let mut kinds = vec![None; size.area()];
        for piece in pieces {
            for cell in piece.cells() {
                kinds[size.index(cell)] = Some(piece.kind);
            }
        }
        Self { size, kinds }
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        self.size.contains(cell) && self.kinds[self.size.index(cell)].is_none()
    }

    /// Moves `piece` to `[x, y]` and turns it to `angle`, and takes every cell that it then covers. After a refusal
    /// some of those may be taken already, so the whole edit must be given up.
    pub fn put(&mut self, piece: &mut Piece, [x, y]: [i32; 2], angle: Dir) -> Result<(), EditRefusal> {
        let off_the_board = EditRefusal::At(Refusal::OffBoard, None);
        piece.at = self.size.cell(x, y).ok_or(off_the_board.clone())?;
        if piece.kind.has_angle() {
            piece.angle = angle;
        }
        if !piece.cells().all(|cell| self.size.contains(cell)) {
            return Err(off_the_board);
        }
        for cell in piece.cells() {
            if let Some(other) = self.kinds[self.size.index(cell)].replace(piece.kind) {
                return Err(EditRefusal::At(Refusal::Occupied(other), Some(cell)));
            }
        }
        Ok(())
    }
}
