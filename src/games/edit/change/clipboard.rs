//! Pieces on the clipboard. They travel as a small level file, so another editor, or a person, can read them.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::parts::{Bounds, EditorPiece, LevelParts, pieces_of, touches};
use crate::rules::board::{Board, Case, Cell, Label, Piece, Size};
use crate::rules::level::{Level, LevelError};
use crate::rules::optics::Kind;
use crate::rules::text::{counted, listed, quoted};

/// Pieces that are ready to be pasted.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    /// The fixed pieces, and then those of the player.
    pub pieces: Vec<EditorPiece>,
    /// The size of the rectangle in which the pieces lie.
    pub size: Size,
    /// The rows of the truth table that they came from, with only their own names in them.
    cases: Vec<Case>,
    /// Where each fixed piece stood in the level's list of pieces, if it is going back to the level that it was cut
    /// from.
    places: Vec<usize>,
}

impl Clip {
    /// Reads a clip, or the text of any level.
    pub fn parse(text: &str) -> Result<Self, LevelError> {
        let level = Level::parse(text, "the clipboard")?;
        let pieces = EditorPiece::all_of(&level);
        Ok(Self { pieces, size: level.board.size, cases: level.board.cases.to_vec(), places: Vec::new() })
    }
}

/// What is remembered of a cut. The order of a level's pieces spells its word and orders the columns of its truth
/// table, so a paste must put them back where they were in that order.
pub struct Cut {
    /// What was put on the clipboard.
    text: String,
    /// The index that each fixed piece of the cut had among the level's fixed pieces.
    places: Vec<usize>,
    /// The fixed pieces that the cut left in the level.
    rest: Vec<Piece>,
}

impl Cut {
    pub fn of(level: &Level, cells: &BTreeSet<Cell>) -> Self {
        let (cells, mut places, mut rest) = (with_partners(level, cells), Vec::new(), Vec::new());
        for (place, piece) in level.board.fixed.iter().enumerate() {
            if cells.contains(&piece.at) { places.push(place) } else { rest.push(piece.clone()) }
        }
        Self { text: clip_text(level, &cells), places, rest }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Gives `clip` its old places, if `text` is this cut's and `level` still has the gaps that it left. Pieces may
    /// have been moved or added meanwhile.
    pub fn restore_places(&self, clip: &mut Clip, text: &str, level: &Level) {
        let is_alike =
            |(then, now): (&Piece, &Piece)| then.kind == now.kind && then.name == now.name && then.letter == now.letter;
        let has_the_gaps =
            level.board.fixed.len() >= self.rest.len() && self.rest.iter().zip(level.board.fixed.iter()).all(is_alike);
        // A system's clipboard may change the line ends.
        if has_the_gaps && text.lines().eq(self.text.lines()) {
            clip.places.clone_from(&self.places);
        }
    }
}

/// The own cell of each piece that touches `cells`, and of the partner of each portal among those.
fn with_partners(level: &Level, cells: &BTreeSet<Cell>) -> BTreeSet<Cell> {
    let pieces = || pieces_of(level).map(|(piece, _)| piece);
    let links: BTreeSet<&Label> =
        pieces().filter(|piece| touches(piece, cells)).filter_map(|piece| piece.link.as_ref()).collect();
    let is_a_partner = |piece: &Piece| piece.link.as_ref().is_some_and(|link| links.contains(link));
    pieces().filter(|piece| touches(piece, cells) || is_a_partner(piece)).map(|piece| piece.at).collect()
}

/// The names by which a truth table knows some pieces.
#[derive(Default)]
struct CopiedNames {
    suns: BTreeSet<Label>,
    targets: BTreeSet<Label>,
}

impl CopiedNames {
    fn of<'a>(pieces: impl Iterator<Item = &'a Piece>) -> Self {
        let mut names = Self::default();
        for piece in pieces {
            let set = if piece.kind == Kind::Sun { &mut names.suns } else { &mut names.targets };
            set.extend(piece.name.clone());
        }
        names
    }

    /// The rows of a truth table with no other names in them. There are none if these names are in no row.
    fn columns_of(&self, cases: &[Case]) -> Option<Vec<Case>> {
        let own_part = |case: &Case| Case {
            off: case.off.iter().filter(|name| self.suns.contains(*name)).cloned().collect(),
            dark: case.dark.iter().filter(|name| self.targets.contains(*name)).cloned().collect(),
        };
        let rows: Vec<Case> = cases.iter().map(own_part).collect();
        if rows.iter().all(|row| *row == Case::default()) { None } else { Some(rows) }
    }
}

/// The text of a level that holds only the pieces in `cells`, with the partner of each portal, moved to the top left
/// corner.
pub fn clip_text(level: &Level, cells: &BTreeSet<Cell>) -> String {
    let cells = with_partners(level, cells);
    // A build level has no briefcase that could go with its solution, so those pieces travel as fixed ones.
    let chosen = pieces_of(level).filter(|(piece, _)| cells.contains(&piece.at));
    let chosen = chosen.map(|(piece, is_players)| (piece, is_players && level.task.is_none()));
    let Bounds { left, top, right, bottom } = Bounds::of(chosen.clone().map(|(piece, _)| piece));
    let owned_by = |players: bool| -> Vec<Piece> {
        let moved =
            |(piece, _): (&Piece, bool)| Piece { at: Cell::new(piece.at.x - left, piece.at.y - top), ..piece.clone() };
        chosen.clone().filter(|&(_, is_players)| is_players == players).map(moved).collect()
    };
    let mut clip =
        Level::new("Copied pieces", Board::new(Size::new(right - left + 1, bottom - top + 1), owned_by(false)));
    clip.solution = Some(owned_by(true)).filter(|pieces| !pieces.is_empty());
    if clip.solution.is_some() {
        clip.board.tools = level.board.tools.clone();
    }
    if let Some(rows) = CopiedNames::of(clip.board.fixed.iter()).columns_of(&level.board.cases) {
        clip.board.cases = Arc::new(rows);
    }
    clip.to_toml()
}

impl LevelParts {
    /// Brings the truth table's columns for the names that `clip` is about to add. A name that the level has already
    /// keeps the column that it has.
    pub(super) fn paste_columns(&mut self, clip: &Clip) {
        if self.is_in_the_workshop() || !self.level.board.steps.is_empty() {
            return;
        }
        let [here, pasted] =
            [&self.pieces, &clip.pieces].map(|pieces| CopiedNames::of(pieces.iter().map(|entry| &entry.piece)));
        let new = CopiedNames { suns: &pasted.suns - &here.suns, targets: &pasted.targets - &here.targets };
        let Some(columns) = new.columns_of(&clip.cases) else { return };
        let cases = Arc::make_mut(&mut self.level.board.cases);
        if *cases == [Case::default()] {
            // The level has no truth table of its own, so it takes the clip's rows.
            *cases = columns;
        } else if cases.len() == columns.len() {
            for (case, column) in cases.iter_mut().zip(columns) {
                case.off.extend(column.off);
                case.dark.extend(column.dark);
            }
        } else {
            let names = listed(new.suns.iter().chain(&new.targets).take(8).map(|name| quoted(name)), "and");
            let (theirs, ours) = (counted(columns.len(), "row"), cases.len());
            self.notes
                .push(format!("Set {names} in the truth table: they came from one of {theirs}, and this has {ours}."));
        }
    }

    /// Moves the pieces of `clip`, which have just been added last, to the places in the list that they were cut from.
    pub(super) fn return_to_places(&mut self, clip: &Clip) {
        let mut pasted = self.pieces.split_off(self.pieces.len() - clip.pieces.len()).into_iter();
        let mut others = std::mem::take(&mut self.pieces).into_iter();
        for &place in &clip.places {
            self.pieces.extend(others.by_ref().take(place - self.pieces.len()));
            self.pieces.extend(pasted.next());
        }
        self.pieces.extend(others.chain(pasted));
    }
}
