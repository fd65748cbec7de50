//! A level being edited: its history, the board of it that is open, the selection there, and whether it is saved.
//!
//! A machine's panel is saved with the level, but is kept out of the history. Flipping a switch is no edit, so it must
//! neither be undone nor end the chance to redo. Loading the file again starts another panel, and the history knows which
//! panel goes with each of its levels, so that undoing the load brings the earlier one back.

use std::collections::BTreeSet;

use super::clipboard::{Clip, Cut};
use super::edit::Edit;
use super::inside::{apply_inside, chips_along, level_inside};
use super::parts::{EditRefusal, Edited, pieces_of, touches};
use super::task::{apply_as_a_player, follow_the_design};
use super::undo::UndoState;
use super::word::{is_partly_spelled, letters};
use crate::games::play::History;
use crate::games::store::shelf::UNTITLED;
use crate::games::workshop::follow_renaming;
use crate::rules::board::{Board, Cell, Label, Piece, Size, Snap};
use crate::rules::level::{Level, LevelError, Panel};

pub fn blank_level() -> Level {
    Level::new(UNTITLED, Board { snap: Snap::Diagonal, ..Board::new(Size::new(12, 8), Vec::new()) })
}

/// An empty machine for the Workshop, with room for its beams.
pub fn blank_machine() -> Level {
    let board = Board { snap: Snap::Diagonal, ..Board::new(Size::new(32, 30), Vec::new()) };
    Level { panel: Some(Panel::default()), ..Level::new(UNTITLED, board) }
}

/// `level` as the editor opens it. A machine that was written without a panel gets the usual one.
fn as_opened(mut level: Level) -> Level {
    if level.opens_in_the_workshop() || level.task.is_some() {
        level.panel.get_or_insert_default();
    }
    level
}

/// `level` with `panel` in place of its own, if it has one.
fn with_panel(mut level: Level, panel: &Panel) -> Level {
    if let Some(own) = &mut level.panel {
        own.clone_from(panel);
    }
    level
}

pub struct EditSession {
    history: History<UndoState>,
    /// There is a panel for each time that the level was loaded, as that panel was last left.
    panels: Vec<Panel>,
    /// The history's present level, with its panel.
    level: Level,
    /// The cell of each chip that has been entered, from the outermost inwards.
    path: Vec<Cell>,
    /// The board at the end of `path`, unless that is empty.
    inner: Option<Level>,
    /// The level as it was opened or last saved. A recovered draft has none.
    saved: Option<Level>,
    /// Whether the level's file has gone or no longer reads, so that even an unchanged level is unsaved work.
    is_only_copy: bool,
    /// The own cell of each selected piece. For a chip that is its first cell.
    selection: BTreeSet<Cell>,
    /// The gesture whose edits replace one another, and the level and the panel as they were before it began.
    gesture_start: Option<(u64, Level, Panel)>,
    /// The word as it was last typed. The level holds it too while glyphs are missing, and this brings it back when one
    /// is erased again.
    typed_word: String,
    last_cut: Option<Cut>,
    /// Whether a player is building the level's machine, rather than a designer changing the level.
    is_for_a_player: bool,
    /// Whether that player may change nothing but the text of programs.
    is_only_for_programs: bool,
}

impl EditSession {
    pub fn new(level: Level, is_saved: bool) -> Self {
        let level = as_opened(level);
        let saved = if is_saved { Some(level.clone()) } else { None };
        Self {
            typed_word: level.planned_word.clone().unwrap_or_default(),
            history: History::new(UndoState { level: with_panel(level.clone(), &Panel::default()), panel_index: 0 }),
            panels: vec![level.panel.clone().unwrap_or_default()],
            level,
            path: Vec::new(),
            inner: None,
            saved,
            is_only_copy: false,
            selection: BTreeSet::new(),
            gesture_start: None,
            last_cut: None,
            is_for_a_player: false,
            is_only_for_programs: false,
        }
    }

    /// A session in which only the solution of a build level can change. The game saves that, so it is never unsaved.
    pub fn for_a_player(level: Level) -> Self {
        Self { is_for_a_player: true, ..Self::new(level, true) }
    }

    pub const fn is_for_a_player(&self) -> bool {
        self.is_for_a_player
    }

    pub const fn keep_to_programs(&mut self) {
        self.is_only_for_programs = true;
    }

    pub const fn is_only_for_programs(&self) -> bool {
        self.is_only_for_programs
    }

    /// Whether the piece on this cell of the board on show is one that the player cannot move.
    pub fn is_locked(&self, cell: Cell) -> bool {
        self.is_for_a_player && self.shown().board.fixed.iter().any(|piece| piece.covers(cell))
    }

    /// What `edit` would make of the level `to`, on the board on show.
    pub fn try_edit(&self, edit: Edit, to: &Level) -> Result<Edited, EditRefusal> {
        if self.is_only_for_programs && !matches!(edit, Edit::Program(..) | Edit::Set(_)) {
            return Err(EditRefusal::OnlyTheProgram);
        }
        if self.is_for_a_player { apply_as_a_player(edit, to, &self.path) } else { apply_inside(edit, to, &self.path) }
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The board that edits of pieces work on: that of the chip that has been entered, or else the level itself.
    pub fn shown(&self) -> &Level {
        self.inner.as_ref().unwrap_or(&self.level)
    }

    pub fn path(&self) -> &[Cell] {
        &self.path
    }

    /// Opens the board at the end of `path`, with nothing selected.
    pub fn go_to(&mut self, path: Vec<Cell>) {
        self.path = path;
        self.gesture_start = None;
        self.selection.clear();
        self.refresh();
    }

    fn panel_index(&self) -> usize {
        self.history.present().panel_index
    }

    fn panel(&self) -> &Panel {
        &self.panels[self.panel_index()]
    }

    pub fn change_the_panel(&mut self, change: impl FnOnce(&mut Panel)) {
        let index = self.panel_index();
        change(&mut self.panels[index]);
        if let Some(panel) = &mut self.level.panel
            && *panel != self.panels[index]
        {
            panel.clone_from(&self.panels[index]);
            // A gesture that went on from its old start would take this change back.
            self.gesture_start = None;
        }
    }

    fn commit(&mut self, level: Level, panel_index: usize, gesture: Option<u64>) {
        self.history.commit(UndoState { level: with_panel(level, &Panel::default()), panel_index }, gesture);
        self.refresh();
    }

    /// Follows the history's present level. The path ends where its chip is gone, and only the Workshop has one.
    fn refresh(&mut self) {
        self.level = with_panel(self.history.present().level.clone(), self.panel());
        let depth = if self.level.panel.is_some() { chips_along(&self.level, &self.path).len() } else { 0 };
        if depth < self.path.len() {
            self.path.truncate(depth);
            self.selection.clear();
        }
        self.inner = level_inside(&self.level, &self.path);
    }

    pub fn history(&self) -> &History<UndoState> {
        &self.history
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_only_copy || self.has_changes()
    }

    /// The level as it was opened or last saved. A recovered draft has none.
    pub fn saved(&self) -> Option<&Level> {
        self.saved.as_ref()
    }

    /// Setting a machine's inputs is using it, and does not count as a change.
    pub fn has_changes(&self) -> bool {
        !self.is_for_a_player && !self.saved.as_ref().is_some_and(|saved| saved.is_same_but_for_inputs(self.level()))
    }

    /// Takes in `level` as its file now has it. That is one step, and can be undone.
    pub fn reload(&mut self, level: Level) {
        self.gesture_start = None;
        self.typed_word = level.planned_word.clone().unwrap_or_default();
        let level = as_opened(level);
        if level != self.level {
            self.panels.push(level.panel.clone().unwrap_or_default());
            self.commit(level, self.panels.len() - 1, None);
        }
        self.mark_saved();
        self.select(self.selection.clone());
    }

    /// Takes in a title that has been written to the level's file. Any other change stays unsaved.
    pub fn retitle(&mut self, title: &str) {
        self.gesture_start = None;
        self.commit(Level { title: title.into(), ..self.level().clone() }, self.panel_index(), None);
        if let Some(saved) = &mut self.saved {
            saved.title = title.into();
        }
    }

    /// Notes that the level's file has gone, or no longer reads.
    pub fn mark_only_copy(&mut self) {
        self.is_only_copy = true;
    }

    pub fn mark_saved(&mut self) {
        self.is_only_copy = false;
        self.saved = Some(self.level().clone());
    }

    /// Makes an edit, and returns its notes. Edits in a row with the same `gesture` undo as one.
    pub fn edit(&mut self, edit: Edit, gesture: Option<u64>) -> Result<Vec<String>, EditRefusal> {
        self.gesture_start = None;
        self.apply(edit, &self.level().clone(), self.panel().clone(), gesture)
    }

    /// Like [`Self::edit`], but each edit of a gesture replaces the one before. So nothing is mended away on
    /// account of a value that was only passed through, such as an empty name in the middle of retyping it.
    pub fn revise(&mut self, edit: Edit, gesture: u64) -> Result<Vec<String>, EditRefusal> {
        let (start, panel) = match self.gesture_start.take() {
            Some((known, start, panel)) if known == gesture => (start, panel),
            _ => (self.level().clone(), self.panel().clone()),
        };
        let notes = self.apply(edit, &start, panel.clone(), Some(gesture));
        self.gesture_start = Some((gesture, start, panel));
        notes
    }

    /// Makes an edit to the level `to`, whose panel is `panel`.
    fn apply(
        &mut self,
        edit: Edit,
        to: &Level,
        mut panel: Panel,
        gesture: Option<u64>,
    ) -> Result<Vec<String>, EditRefusal> {
        let word = match &edit {
            Edit::Spell(text) if self.path.is_empty() => letters(text).collect(),
            _ => self.typed_word.clone(),
        };
        let mut edited = self.try_edit(edit, to)?;
        if !self.is_for_a_player {
            follow_the_design(to, &mut edited.level)?;
        }
        edited.level.planned_word = if is_partly_spelled(&word, &edited.level) { Some(word.clone()) } else { None };
        self.typed_word = word;
        follow_renaming(&mut panel, &to.board, &edited.level.board);
        let panel_index = self.panel_index();
        self.panels[panel_index] = panel;
        self.commit(edited.level, panel_index, gesture);
        let selection = edited.landed.unwrap_or_else(|| std::mem::take(&mut self.selection));
        self.select(selection);
        Ok(edited.notes)
    }

    /// Notes that the selection is about to be cut, and returns its text for the clipboard.
    pub fn remember_cut(&mut self) -> String {
        let cut = Cut::of(self.shown(), &self.selection);
        self.last_cut.insert(cut).text().to_owned()
    }

    /// What pasting `text` here would add.
    pub fn clip_of(&self, text: &str) -> Result<Clip, LevelError> {
        let mut clip = Clip::parse(text)?;
        if let Some(cut) = &self.last_cut {
            cut.restore_places(&mut clip, text, self.shown());
        }
        Ok(clip)
    }

    pub fn undo(&mut self) {
        self.move_in_history(History::undo);
    }

    pub fn redo(&mut self) {
        self.move_in_history(History::redo);
    }

    /// A piece stays selected if its cell holds the same kind afterwards.
    fn move_in_history(&mut self, step: fn(&mut History<UndoState>)) {
        let kinds =
            |session: &Self| session.selected().map(|(piece, _)| (piece.at, piece.kind)).collect::<BTreeSet<_>>();
        let before = kinds(self);
        let panel_index = self.panel_index();
        step(&mut self.history);
        if self.panel_index() == panel_index {
            follow_renaming(&mut self.panels[panel_index], &self.level.board, &self.history.present().level.board);
        }
        self.refresh();
        if self.level().word() != self.typed_word {
            self.typed_word = self.level().planned_word.clone().unwrap_or_default();
        }
        self.gesture_start = None;
        self.selection = kinds(self).intersection(&before).map(|&(at, _)| at).collect();
    }

    pub fn selection(&self) -> &BTreeSet<Cell> {
        &self.selection
    }

    /// Selects the pieces that touch `cells`.
    pub fn select(&mut self, cells: BTreeSet<Cell>) {
        self.selection = if cells.is_empty() {
            cells
        } else {
            let movable = pieces_of(self.shown()).filter(|&(_, is_players)| is_players || !self.is_for_a_player);
            movable.filter(|(piece, _)| touches(piece, &cells)).map(|(piece, _)| piece.at).collect()
        };
    }

    /// The selected pieces, each with whether the player places it.
    pub fn selected(&self) -> impl Iterator<Item = (&Piece, bool)> + Clone {
        // With nothing selected there is no need to look through a large level.
        let count = if self.selection.is_empty() { 0 } else { usize::MAX };
        pieces_of(self.shown()).take(count).filter(|(piece, _)| self.selection.contains(&piece.at))
    }

    /// The word as the designer means it: what the glyphs spell, and any letters typed beyond that.
    pub fn word(&self) -> String {
        match &self.shown().planned_word {
            Some(planned) if is_partly_spelled(planned, self.shown()) => planned.clone(),
            _ => self.shown().word(),
        }
    }

    /// The letter for the next glyph that is placed.
    pub fn next_letter(&self) -> Option<Label> {
        letters(&self.word()[self.shown().word().len()..]).next().map(Label::from)
    }
}
