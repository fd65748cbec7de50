//! The screen of each page.

use std::sync::Arc;

use egui::Ui;

use super::field_guide::FieldGuide;
use super::interlude::{Interlude, Passage};
use super::level_screen::LevelScreen;
use super::map::Map;
use super::title::Title;
use crate::flow::{Page, Shell, View};
use crate::level::LevelError;
use crate::render::Scene;
use crate::text::printable;
use crate::trace::Reading;
use crate::ui::bombe::BombeScreen;
use crate::ui::{Editor, Screen as _};

pub enum PageView {
    Title(Box<Title>),
    Map(Map),
    Level(Box<LevelScreen>),
    Interlude(Interlude),
    Guide(Box<FieldGuide>),
    Editor(Box<Editor>),
    Bombe(Box<BombeScreen>),
}

impl View for PageView {
    fn of(page: Page, shell: &Shell) -> Result<Self, LevelError> {
        Ok(match page {
            Page::Title => Self::Title(Box::default()),
            Page::Map => Self::Map(Map::new(shell)),
            Page::Level(attempt) => Self::Level(Box::new(LevelScreen::new(*attempt, shell))),
            Page::Making => Self::Interlude(Interlude::new(Passage::Making)),
            Page::Prelude(prelude, level) => Self::Interlude(Interlude::new(Passage::Prelude(prelude, level))),
            Page::Ending => Self::Interlude(Interlude::new(Passage::Ending)),
            Page::Guide => Self::Guide(Box::new(FieldGuide::open_at(0, shell))),
            Page::Editor(file) => Self::Editor(Box::new(Editor::new(&shell.platform, file.as_deref())?)),
            Page::Bombe(game) => Self::Bombe(Box::new(BombeScreen::new(*game))),
        })
    }
}

impl PageView {
    pub fn show(&mut self, ui: &mut Ui, reading: Option<&Arc<Reading>>, shell: &mut Shell) -> Scene {
        match self {
            Self::Title(title) => title.show(ui, reading, shell),
            Self::Map(map) => map.show(ui, shell),
            Self::Level(level) => level.show(ui, reading, shell),
            Self::Interlude(interlude) => interlude.show(ui, shell),
            Self::Guide(guide) => guide.show(ui, reading, shell),
            Self::Bombe(bombe) => bombe.show(ui, shell),
            Self::Editor(editor) => {
                editor.patterns = shell.settings.beam_patterns;
                let scene = editor.show(ui, reading);
                shell.cues.append(&mut editor.cues);
                shell.settings.beam_patterns = editor.patterns;
                if editor.has_left() {
                    // No fade: nothing more may be edited once the question of unsaved work is settled.
                    *self = Self::Title(Box::default());
                }
                scene
            }
        }
    }

    pub fn window_title(&self) -> String {
        match self {
            Self::Title(_) | Self::Interlude(_) => "Solstice".into(),
            Self::Map(_) => "Solstice: the longest day".into(),
            Self::Guide(_) => "Solstice: field guide".into(),
            Self::Bombe(_) => "Solstice: the Bombe".into(),
            Self::Editor(editor) => editor.window_title(),
            Self::Level(level) => {
                let title: String = level.screen.play.level.title.chars().take(80).collect();
                format!("Solstice: {}{}", printable(&title), if level.screen.is_won() { " (won)" } else { "" })
            }
        }
    }
}
