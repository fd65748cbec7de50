//! The pages of the game, and the way from one to the next.

use std::sync::Arc;

use super::awaited::AwaitedLevel;
use super::bombe::BombeGame;
use super::destination::{Destination, EditorSource};
use super::editor::EditorPage;
use super::mode::Mode;
use super::open_build::OpenBuild;
use super::open_level::OpenLevel;
use super::save_names::CLIMB;
use super::series::Series;
use super::state::GameState;
use crate::rules::level::{Level, LevelError, Prelude};

pub enum Page {
    Title,
    Year,
    Map(Series),
    Level(Box<OpenLevel>),
    Build(Box<OpenBuild>),
    Replay(Arc<Level>),
    /// The wait for a generated level.
    Making,
    /// The story before a chapter, and the level that it leads to.
    Prelude(Prelude, Series, usize),
    Ending,
    EngineEnding,
    Archive,
    Guide,
    Editor(Box<EditorPage>),
    Bombe(Box<BombeGame>),
}

/// A page as it is shown, with whatever a screen keeps from frame to frame.
pub trait View: Sized {
    fn of(page: Page, state: &GameState) -> Result<Self, LevelError>;
}

impl Page {
    fn saves_on_show(&self, state: &GameState) -> Vec<String> {
        match self {
            Self::Level(level) => level.saves_on_show(),
            Self::Build(build) => build.saves_on_show(state),
            Self::Bombe(game) => game.save_name.iter().cloned().collect(),
            _ => Vec::new(),
        }
    }
}

/// What a page was made from.
struct PageSource {
    destination: Destination,
    /// The names of the saves that it shows.
    saves: Vec<String>,
}

pub struct Pages<V> {
    pub open: V,
    source: PageSource,
    /// The page that the field guide was opened from.
    behind: Option<(V, PageSource)>,
    awaited: Option<AwaitedLevel>,
}

impl<V: View> Pages<V> {
    pub fn starting_at(destination: Destination, state: &mut GameState) -> Result<Self, LevelError> {
        let destination = destination.pinned_to(state.today());
        if let Destination::DailyOf(day) | Destination::DailyBombeOf(day) = destination {
            state.last_day = Some(day);
        }
        let (page, mode) = page_at(destination.clone(), state)?;
        let source = PageSource { destination, saves: page.saves_on_show(state) };
        let awaited = mode.and_then(|mode| AwaitedLevel::of(mode, state));
        Ok(Self { open: V::of(page, state)?, source, behind: None, awaited })
    }

    /// Goes to the destination that has been asked for, if any.
    pub fn arrive(&mut self, state: &mut GameState) {
        let Some(destination) = state.destination.take() else { return };
        let keeps_page = destination == Destination::Guide;
        match self.behind.take() {
            Some(waiting) if destination == Destination::Back => {
                (self.open, self.source) = waiting;
                state.may_be_behind = true;
            }
            _ => match Self::starting_at(destination, state) {
                Ok(next) => {
                    let left = std::mem::replace(self, next);
                    if keeps_page {
                        self.behind = Some((left.open, left.source));
                    }
                }
                Err(error) => state.notices.push(error.to_string()),
            },
        }
        state.overlay = None;
    }

    /// Opens the page anew if what it shows has been saved from elsewhere, and opens a generated level once it is made.
    pub fn keep_up(&mut self, state: &mut GameState) {
        if std::mem::take(&mut state.may_be_behind)
            && self.source.saves.iter().any(|name| state.saves.has_changed(name))
            && let Ok(anew) = Self::starting_at(self.source.destination.clone(), state)
        {
            *self = anew;
        }
        if let Some(awaited) = &mut self.awaited
            && let Some(level) = awaited.level(state)
        {
            let page = Page::Level(Box::new(OpenLevel::new(awaited.mode.clone(), level, state)));
            self.source.saves = page.saves_on_show(state);
            if let Ok(view) = V::of(page, state) {
                (self.open, self.awaited) = (view, None);
                // The climb may have gone on elsewhere while its level was being made.
                state.may_be_behind = true;
            }
        }
    }
}

/// The page at a destination. If that is the wait for a generated level, the level's mode comes with it.
fn page_at(destination: Destination, state: &mut GameState) -> Result<(Page, Option<Mode>), LevelError> {
    let page = match destination {
        Destination::Daily | Destination::DailyBombe => return page_at(destination.pinned_to(state.today()), state),
        Destination::DailyOf(day) => return Ok((Page::Making, Some(Mode::Daily(day)))),
        Destination::Archive => Page::Archive,
        Destination::Endless => {
            let climb = state.saves.load(CLIMB).unwrap_or_else(|| state.start_a_climb());
            return Ok((Page::Making, Some(Mode::Endless(climb))));
        }
        Destination::Title | Destination::Back => Page::Title,
        Destination::Map => Page::Map(Series::Campaign),
        Destination::Year => state.load_the_engine().map(|_| Page::Year)?,
        Destination::Engine => state.load_the_engine().map(|_| Page::Map(Series::Engine))?,
        Destination::EngineLevel(index) => {
            state.load_the_engine()?;
            level_of(Series::Engine, index, state)?
        }
        Destination::EnginePrelude(index) => match &state.load_the_engine()?.levels[index].chapter.prelude {
            Some(prelude) => Page::Prelude(prelude.clone(), Series::Engine, index),
            None => return page_at(Destination::EngineLevel(index), state),
        },
        Destination::Pack(pack) => {
            state.arrive_at_the_pack(&pack);
            let series = Series::Pack(pack);
            state.note_where_puzzles_stand(&series);
            Page::Map(series)
        }
        Destination::Level(index) => level_of(Series::Campaign, index, state)?,
        Destination::PackLevel(pack, index) => level_of(Series::Pack(pack), index, state)?,
        Destination::Own(level) => played(Mode::Own(None), level, state)?,
        Destination::File(level, file) => played(Mode::Own(Some(file)), level, state)?,
        Destination::Replay(level) => Page::Replay(level),
        Destination::Guide => Page::Guide,
        Destination::Editor(draft) => {
            let mut page = EditorPage::open(draft.clone(), &state.platform)?;
            page.editing.won_chips = state.won_chips()?;
            if matches!(draft, EditorSource::Copy(_) | EditorSource::File(_)) {
                state.offer_a_shared_chip(page.editing.level());
            }
            Page::Editor(Box::new(page))
        }
        Destination::Bombe(seed) => Page::Bombe(Box::new(BombeGame::running(seed, state))),
        Destination::DailyBombeOf(day) => Page::Bombe(Box::new(BombeGame::daily(day, state))),
        Destination::Prelude(prelude, level) => Page::Prelude(prelude, Series::Campaign, level),
        Destination::PackPrelude(pack) => match pack.manifest.prelude.clone() {
            Some(prelude) => Page::Prelude(prelude, Series::Pack(pack), 0),
            None => return page_at(Destination::PackLevel(pack, 0), state),
        },
        Destination::Ending => Page::Ending,
        Destination::EngineEnding => state.load_the_engine().map(|_| Page::EngineEnding)?,
    };
    Ok((page, None))
}

fn level_of(series: Series, index: usize, state: &mut GameState) -> Result<Page, LevelError> {
    let entry = state.levels(&series)[index].clone();
    state.last_played = Some(entry.id);
    played(Mode::Series(series, index), entry.level, state)
}

/// The page on which a level is played, which depends on whether it is a puzzle or asks for a machine.
fn played(mode: Mode, level: Arc<Level>, state: &mut GameState) -> Result<Page, LevelError> {
    if level.task.is_some() {
        Ok(Page::Build(Box::new(OpenBuild::new(mode, &level, state)?)))
    } else {
        Ok(Page::Level(Box::new(OpenLevel::new(mode, level, state))))
    }
}
