//! A level being edited: its history, its selection, and whether it is saved.

use std::collections::BTreeSet;

use super::change::Edit;
use super::clipboard::{Clip, Cut};
use super::parts::{EditRefusal, items};
use super::word::{letters, runs_ahead};
use crate::games::play::History;
use crate::games::store::shelf::UNTITLED;
use crate::rules::board::{Board, Cell, Label, Piece, Size, Snap};
use crate::rules::level::{Level, LevelError};

pub fn blank_level() -> Level {
    Level::new(UNTITLED, Board { snap: Snap::Diagonal, ..Board::new(Size::new(12, 8), Vec::new()) })
}

pub struct EditSession {
    history: History<Level>,
    /// The state that losing would cost nothing. None if there is none, as for a recovered draft.
    saved: Option<Level>,
    is_only_copy: bool,
    selection: BTreeSet<Cell>,
    /// The state before the gesture under way, for edits that replace one another.
    gesture_start: Option<(u64, Level)>,
    /// The word as it was last typed. The level holds it too while glyphs are missing, and this brings it back when one
    /// is erased again.
    typed_word: String,
    last_cut: Option<Cut>,
}

impl EditSession {
    pub fn new(level: Level, is_saved: bool) -> Self {
        let saved = is_saved.then(|| level.clone());
        Self {
            typed_word: level.planned_word.clone().unwrap_or_default(),
            history: History::new(level),
            saved,
            is_only_copy: false,
            selection: BTreeSet::new(),
            gesture_start: None,
            last_cut: None,
        }
    }

    pub fn level(&self) -> &Level {
        self.history.present()
    }

    pub fn history(&self) -> &History<Level> {
        &self.history
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_only_copy || self.has_changes()
    }

    /// The level as it was opened or last saved. A recovered draft has none.
    pub fn saved(&self) -> Option<&Level> {
        self.saved.as_ref()
    }

    pub fn has_changes(&self) -> bool {
        self.saved.as_ref() != Some(self.level())
    }

    /// Takes in `level` as its file now has it. That is one step, and can be undone.
    pub fn reload(&mut self, level: Level) {
        self.gesture_start = None;
        self.typed_word = level.planned_word.clone().unwrap_or_default();
        self.history.commit(level, None);
        self.mark_saved();
        self.select(self.selection.clone());
    }

    /// Takes in a title that has been written to the level's file. Any other change stays unsaved.
    pub fn retitle(&mut self, title: &str) {
        self.gesture_start = None;
        self.history.commit(Level { title: title.into(), ..self.level().clone() }, None);
        if let Some(saved) = &mut self.saved {
            saved.title = title.into();
        }
    }

    /// For a level whose file has gone, or no longer reads.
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
        self.apply(edit, &self.level().clone(), gesture)
    }

    /// Like [`Self::edit`], but each edit of a gesture replaces the one before. So nothing is mended away on
    /// account of a value that was only passed through, such as an empty name in the middle of retyping it.
    pub fn revise(&mut self, edit: Edit, gesture: u64) -> Result<Vec<String>, EditRefusal> {
        let start = self
            .gesture_start
            .take()
            .filter(|(known, _)| *known == gesture)
            .map_or_else(|| self.level().clone(), |(_, start)| start);
        let notes = self.apply(edit, &start, Some(gesture));
        self.gesture_start = Some((gesture, start));
        notes
    }

    fn apply(&mut self, edit: Edit, to: &Level, gesture: Option<u64>) -> Result<Vec<String>, EditRefusal> {
        let word = match &edit {
            Edit::Spell(text) => letters(text).collect(),
            _ => self.typed_word.clone(),
        };
        let mut edited = edit.apply(to)?;
        edited.level.planned_word = if runs_ahead(&word, &edited.level) { Some(word.clone()) } else { None };
        self.typed_word = word;
        self.history.commit(edited.level, gesture);
        let selection = edited.landed.unwrap_or_else(|| std::mem::take(&mut self.selection));
        self.select(selection);
        Ok(edited.notes)
    }

    /// Notes that the selection is about to be cut, and returns its text for the clipboard.
    pub fn note_a_cut(&mut self) -> String {
        let cut = Cut::of(self.level(), &self.selection);
        self.last_cut.insert(cut).text().to_owned()
    }

    /// What pasting `text` here would add.
    pub fn clip_of(&self, text: &str) -> Result<Clip, LevelError> {
        let mut clip = Clip::parse(text)?;
        if let Some(cut) = &self.last_cut {
            cut.restore_places(&mut clip, text, self.level());
        }
        Ok(clip)
    }

    pub fn undo(&mut self) {
        self.travel(History::undo);
    }

    pub fn redo(&mut self) {
        self.travel(History::redo);
    }

    fn travel(&mut self, step: fn(&mut History<Level>)) {
        let kinds =
            |session: &Self| session.selected().map(|(piece, _)| (piece.at, piece.kind)).collect::<BTreeSet<_>>();
        let before = kinds(self);
        step(&mut self.history);
        if self.level().word() != self.typed_word {
            self.typed_word = self.level().planned_word.clone().unwrap_or_default();
        }
        self.gesture_start = None;
        self.selection = kinds(self).intersection(&before).map(|&(at, _)| at).collect();
    }

    pub fn selection(&self) -> &BTreeSet<Cell> {
        &self.selection
    }

    /// Selects the pieces in those of the cells that have one.
    pub fn select(&mut self, cells: BTreeSet<Cell>) {
        self.selection = cells;
        self.selection = self.selected().map(|(piece, _)| piece.at).collect();
    }

    /// Each with whether it is the player's.
    pub fn selected(&self) -> impl Iterator<Item = (&Piece, bool)> + Clone {
        let count = if self.selection.is_empty() { 0 } else { usize::MAX };
        items(self.level()).take(count).filter(|(piece, _)| self.selection.contains(&piece.at))
    }

    /// The word as the designer means it: what the glyphs spell, and any letters typed beyond that.
    pub fn word(&self) -> String {
        match &self.level().planned_word {
            Some(planned) if runs_ahead(planned, self.level()) => planned.clone(),
            _ => self.level().word(),
        }
    }

    /// The letter for the next glyph that is placed.
    pub fn next_letter(&self) -> Option<Label> {
        letters(&self.word()[self.level().word().len()..]).next().map(Label::from)
    }
}
