//! The pages of the game, and how each is opened.

use std::sync::Arc;

use egui::Ui;

use super::field_guide::FieldGuide;
use super::interlude::{Interlude, Passage};
use super::map::Map;
use super::outing::{Mode, Outing};
use super::title::Title;
use crate::level::LevelError;
use crate::render::Scene;
use crate::text::printable;
use crate::trace::Reading;
use crate::ui::bombe::BombeScreen;
use crate::ui::shell::{Destination, Shell};
use crate::ui::{Editor, Screen as _};

pub enum Page {
    Title(Box<Title>),
    Map(Map),
    Outing(Box<Outing>),
    Interlude(Interlude),
    Guide(Box<FieldGuide>),
    Editor(Box<Editor>),
    Bombe(Box<BombeScreen>),
}

impl Page {
    pub fn at(destination: Destination, shell: &mut Shell) -> Result<Self, LevelError> {
        let awaiting = |mode| Self::Interlude(Interlude::new(Passage::Making(mode)));
        Ok(match destination {
            Destination::Title | Destination::Back => Self::Title(Box::default()),
            Destination::Map => Self::Map(Map::new(shell)),
            Destination::Level(index) => {
                shell.last_played = Some(index);
                Self::playing(Mode::Campaign(index), shell.campaign[index].level.clone(), shell)
            }
            Destination::Own(level) => Self::playing(Mode::Own, level, shell),
            Destination::Daily => awaiting(Mode::Daily((shell.now)().date())),
            Destination::Endless => {
                awaiting(Mode::Endless(shell.saves.load("endless").unwrap_or_else(|| shell.start_a_climb())))
            }
            Destination::Guide => Self::Guide(Box::default()),
            Destination::Editor => Self::editing(Editor::new(shell.home.clone(), None)?, shell),
            Destination::Bombe(seed) => Self::Bombe(Box::new(BombeScreen::running(seed, shell))),
            Destination::DailyBombe => Self::Bombe(Box::new(BombeScreen::daily(shell))),
            Destination::Prelude(prelude, index) => Self::Interlude(Interlude::new(Passage::Prelude(prelude, index))),
            Destination::Ending => Self::Interlude(Interlude::new(Passage::Ending)),
        })
    }

    fn playing(mode: Mode, level: Arc<crate::level::Level>, shell: &mut Shell) -> Self {
        Self::Outing(Box::new(Outing::new(mode, level, shell)))
    }

    pub fn editing(mut editor: Editor, shell: &Shell) -> Self {
        editor.patterns = shell.settings.beam_patterns;
        Self::Editor(Box::new(editor))
    }

    pub fn show(&mut self, ui: &mut Ui, reading: Option<&Arc<Reading>>, shell: &mut Shell) -> Scene {
        if let Self::Interlude(Interlude { passage: Passage::Making(mode), .. }) = *self
            && let Some(level) = mode.order().and_then(|order| shell.forge.level(order))
        {
            *self = Self::playing(mode, level, shell);
        }
        match self {
            Self::Title(title) => title.show(ui, reading, shell),
            Self::Map(map) => map.show(ui, shell),
            Self::Outing(outing) => outing.show(ui, reading, shell),
            Self::Interlude(interlude) => interlude.show(ui, shell),
            Self::Guide(guide) => guide.show(ui, reading, shell),
            Self::Bombe(bombe) => bombe.show(ui, shell),
            Self::Editor(editor) => {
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
            Self::Outing(outing) => {
                let title: String = outing.screen.play.level.title.chars().take(80).collect();
                format!("Solstice: {}{}", printable(&title), if outing.screen.is_won() { " (won)" } else { "" })
            }
        }
    }
}
