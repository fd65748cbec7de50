//! The screen of each page.

use std::sync::Arc;

use egui::Ui;

use crate::games::flow::{EditorPage, GameState, Page, View};
use crate::rules::level::LevelError;
use crate::rules::text::printable;
use crate::rules::trace::Reading;
use crate::views::render::Scene;
use crate::views::ui::screens::archive::Archive;
use crate::views::ui::screens::bombe::BombeScreen;
use crate::views::ui::screens::build_page::BuildPage;
use crate::views::ui::screens::editor::{BuildScreen, EditorScreen};
use crate::views::ui::screens::field_guide::FieldGuide;
use crate::views::ui::screens::level_screen::LevelScreen;
use crate::views::ui::screens::map::{CAMPAIGN_TITLE, Map};
use crate::views::ui::screens::replay_screen::ReplayScreen;
use crate::views::ui::screens::story_screen::{Story, StoryScreen};
use crate::views::ui::screens::title::Title;
use crate::views::ui::screens::year::Year;

pub enum PageView {
    Title(Box<Title>),
    Year(Box<Year>),
    Map(Box<Map>),
    Level(Box<LevelScreen>),
    Build(Box<BuildPage>),
    Replay(Box<ReplayScreen>),
    StoryScreen(StoryScreen),
    Archive(Box<Archive>),
    Guide(Box<FieldGuide>),
    Editor(Box<EditorPage>, Box<EditorScreen>),
    Bombe(Box<BombeScreen>),
}

impl View for PageView {
    fn of(page: Page, state: &GameState) -> Result<Self, LevelError> {
        Ok(match page {
            Page::Title => Self::Title(Box::default()),
            Page::Year => Self::Year(Box::new(Year::new(state))),
            Page::Map(series) => Self::Map(Box::new(Map::new(series, state))),
            Page::Replay(level) => Self::Replay(Box::new(ReplayScreen::new(level, state))),
            Page::Level(level) => Self::Level(Box::new(LevelScreen::new(*level))),
            Page::Build(build) => Self::Build(Box::new(BuildPage::new(*build))),
            Page::Making => Self::StoryScreen(StoryScreen::new(Story::Making)),
            Page::Prelude(prelude, series, level) => {
                Self::StoryScreen(StoryScreen::new(Story::Prelude(prelude, series, level)))
            }
            Page::Ending => Self::StoryScreen(StoryScreen::new(Story::Ending)),
            Page::EngineEnding => Self::StoryScreen(StoryScreen::new(Story::EngineEnding)),
            Page::Archive => Self::Archive(Box::new(Archive::new(state))),
            Page::Guide => Self::Guide(Box::new(FieldGuide::open_at(0, state))),
            Page::Editor(page) => Self::Editor(page, Box::default()),
            Page::Bombe(game) => Self::Bombe(Box::new(BombeScreen::new(*game))),
        })
    }
}

impl PageView {
    pub fn show(&mut self, ui: &mut Ui, reading: Option<&Arc<Reading>>, state: &mut GameState) -> Scene {
        match self {
            Self::Title(title) => title.show(ui, reading, state),
            Self::Year(year) => year.show(ui, state),
            Self::Map(map) => map.show(ui, state),
            Self::Level(level) => level.show(ui, reading, state),
            Self::Build(build) => build.show(ui, reading, state),
            Self::StoryScreen(story_screen) => story_screen.show(ui, state),
            Self::Replay(replay) => replay.show(ui, reading, state),
            Self::Archive(archive) => archive.show(ui, state),
            Self::Guide(guide) => guide.show(ui, reading, state),
            Self::Bombe(bombe) => bombe.show(ui, state),
            Self::Editor(page, screen) => {
                let scene = screen.show(ui, reading, &mut page.editing, state);
                if page.keep_up_with(state) {
                    // No fade: nothing more may be edited once the question of unsaved work is settled.
                    *self = Self::Title(Box::default());
                }
                scene
            }
        }
    }

    pub fn window_title(&self) -> String {
        match self {
            Self::Title(_) | Self::StoryScreen(_) => "Solstice".into(),
            Self::Year(_) => titled(CAMPAIGN_TITLE, ""),
            Self::Map(map) => titled(map.title(), ""),
            Self::Replay(replay) => titled(&replay.play.level().title, " (a replay)"),
            Self::Archive(_) => "Solstice: past days".into(),
            Self::Guide(_) => "Solstice: field guide".into(),
            Self::Bombe(_) => "Solstice: the Bombe".into(),
            Self::Editor(page, _) => EditorScreen::window_title(&page.editing),
            Self::Build(build) => BuildScreen::window_title(&build.open.building),
            Self::Level(level) => {
                titled(&level.open.level().title, if level.open.play.is_won() { " (won)" } else { "" })
            }
        }
    }
}

fn titled(title: &str, state: &str) -> String {
    format!("Solstice: {}{state}", printable(&title.chars().take(80).collect::<String>()))
}
