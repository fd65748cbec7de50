//! The pages of the game, and the way from one to the next.

use std::sync::Arc;

use super::attempt::Attempt;
use super::awaited::AwaitedLevel;
use super::bombe::BombeGame;
use super::destination::{Destination, Draft};
use super::mode::Mode;
use super::series::Series;
use super::state::GameState;
use crate::level::{Level, LevelError, Prelude};

pub enum Page {
    Title,
    Map(Series),
    Level(Box<Attempt>),
    Replay(Arc<Level>),
    /// The wait for a generated level.
    Making,
    /// With the level that it leads to.
    Prelude(Prelude, usize),
    Ending,
    Guide,
    Editor(Draft),
    Bombe(Box<BombeGame>),
}

/// A page as it is shown, with whatever a screen keeps from frame to frame.
pub trait View: Sized {
    fn of(page: Page, state: &GameState) -> Result<Self, LevelError>;
}

pub struct Pages<V> {
    pub open: V,
    /// The page that the field guide was opened from.
    behind: Option<V>,
    awaited: Option<AwaitedLevel>,
}

impl<V: View> Pages<V> {
    pub fn starting_at(destination: Destination, state: &mut GameState) -> Result<Self, LevelError> {
        let (page, mode) = page_at(destination, state);
        let awaited = mode.and_then(|mode| AwaitedLevel::of(mode, state));
        Ok(Self { open: V::of(page, state)?, behind: None, awaited })
    }

    /// Goes to the destination that has been asked for, if any.
    pub fn arrive(&mut self, state: &mut GameState) {
        let Some(destination) = state.destination.take() else { return };
        let keeps_page = destination == Destination::Guide;
        match self.behind.take().filter(|_| destination == Destination::Back) {
            Some(waiting) => self.open = waiting,
            None => match Self::starting_at(destination, state) {
                Ok(next) => self.behind = Some(std::mem::replace(self, next).open).filter(|_| keeps_page),
                Err(error) => state.notices.push(error.to_string()),
            },
        }
        state.overlay = None;
    }

    /// Opens a generated level once it is made.
    pub fn keep_up(&mut self, state: &mut GameState) {
        if let Some(awaited) = &mut self.awaited
            && let Some(level) = awaited.level(state)
            && let Ok(view) = V::of(Page::Level(Box::new(Attempt::new(awaited.mode.clone(), level, state))), state)
        {
            (self.open, self.awaited) = (view, None);
        }
    }
}

fn page_at(destination: Destination, state: &mut GameState) -> (Page, Option<Mode>) {
    let page = match destination {
        Destination::Daily => return (Page::Making, Some(Mode::Daily(state.today()))),
        Destination::Endless => {
            let climb = state.saves.load("endless").unwrap_or_else(|| state.start_a_climb());
            return (Page::Making, Some(Mode::Endless(climb)));
        }
        Destination::Title | Destination::Back => Page::Title,
        Destination::Map => Page::Map(Series::Campaign),
        Destination::Pack(pack) => {
            let series = Series::Pack(pack);
            state.note_where_puzzles_stand(&series);
            Page::Map(series)
        }
        Destination::Level(index) => level_of(Series::Campaign, index, state),
        Destination::PackLevel(pack, index) => level_of(Series::Pack(pack), index, state),
        Destination::Own(level) => Page::Level(Box::new(Attempt::new(Mode::Own(None), level, state))),
        Destination::File(level, file) => Page::Level(Box::new(Attempt::new(Mode::Own(Some(file)), level, state))),
        Destination::Replay(level) => Page::Replay(level),
        Destination::Guide => Page::Guide,
        Destination::Editor(file) => Page::Editor(file),
        Destination::Bombe(seed) => Page::Bombe(Box::new(BombeGame::running(seed, state))),
        Destination::DailyBombe => Page::Bombe(Box::new(BombeGame::daily(state))),
        Destination::Prelude(prelude, level) => Page::Prelude(prelude, level),
        Destination::Ending => Page::Ending,
    };
    (page, None)
}

fn level_of(series: Series, index: usize, state: &mut GameState) -> Page {
    let entry = state.levels(&series)[index].clone();
    state.last_played = Some(entry.id);
    Page::Level(Box::new(Attempt::new(Mode::Series(series, index), entry.level, state)))
}
