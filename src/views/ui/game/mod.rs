//! The whole game on screen: the open page, what lies over it, and the fade from one page to the next.

mod chip_offer;
mod page_view;
mod toast;

use std::sync::Arc;

use egui::{Event, Ui};

use super::Screen;
use super::board::status;
use super::controls::menu;
use super::input::{focus, keys};
use super::screens::menus::own_levels::{self, OwnLevels};
use super::screens::menus::replaced_menu::ReplacedMenu;
use super::screens::menus::settings_menu;
use super::screens::menus::site_menu::SiteMenu;
use super::screens::menus::statistics_menu::StatisticsMenu;
use super::style::motion::await_change;
use crate::games::audio::{Cue, Mix};
use crate::games::flow::{Destination, GameState, Overlay, Pages};
use crate::games::play::{PresentMode, Settings};
use crate::platform::Platform;
use crate::rules::level::{Level, LevelError};
use crate::rules::text::printable;
use crate::rules::trace::Reading;
use crate::views::render::{Scene, Tint};
use page_view::PageView;
use toast::Toast;

/// How fast the sky closes on a page's hour, per second.
const SKY_RATE: f32 = 5.0;
const FADE_OUT_SECONDS: f32 = 0.14;
const FADE_IN_SECONDS: f32 = 0.3;

pub struct Game {
    state: GameState,
    pages: Pages<PageView>,
    own_levels: Option<OwnLevels>,
    replaced_menu: Option<ReplacedMenu>,
    site_menu: Option<SiteMenu>,
    statistics_menu: Option<StatisticsMenu>,
    had_the_focus: bool,
    /// How far the page has faded into the sky, from 0 to 1.
    veil: f32,
    /// The hour and tint of the sky on show, which ease toward those of the page.
    sky: Option<(f32, Tint)>,
    toast: Option<Toast>,
    /// How fast things move by themselves: 1 as a rule, and 0 in a window at rest.
    pub liveliness: f32,
}

impl Game {
    pub fn new(platform: Platform, opening: Destination) -> Result<Self, LevelError> {
        let mut state = GameState::new(platform)?;
        let pages = Pages::starting_at(opening, &mut state)?;
        Ok(Self {
            state,
            pages,
            own_levels: None,
            replaced_menu: None,
            site_menu: None,
            statistics_menu: None,
            had_the_focus: true,
            veil: 0.0,
            sky: None,
            toast: None,
            liveliness: 1.0,
        })
    }

    /// The game's state, for what only a browser tells the game and asks of it.
    #[cfg(any(web, test))]
    pub fn state(&mut self) -> &mut GameState {
        &mut self.state
    }

    /// Opens the page at an address at once, with no fade.
    #[cfg(any(web, test))]
    pub fn start_at_address(&mut self, address: &str) {
        self.state.go_to_address(address);
        self.pages.arrive(&mut self.state);
    }

    /// Whether the level that is being played is won, if one is.
    #[cfg(web)]
    pub fn has_won(&self) -> Option<bool> {
        match &self.pages.open {
            PageView::Level(level) => Some(level.open.play.is_won()),
            PageView::Build(build) => {
                Some(matches!(build.open.building.standing(), crate::games::edit::Standing::Won(..)))
            }
            _ => None,
        }
    }

    pub fn platform(&self) -> &Platform {
        &self.state.platform
    }

    /// The level in the editor, if that is open.
    pub fn edited_level(&self) -> Option<&Level> {
        if let PageView::Editor(page, _) = &self.pages.open { Some(page.editing.level()) } else { None }
    }

    /// Whether closing the page now would lose work that no file or recovery copy holds.
    #[cfg(any(web, test))]
    pub fn would_lose_work(&self) -> bool {
        matches!(&self.pages.open, PageView::Editor(page, _) if page.editing.document().would_lose_work())
    }

    pub fn settings(&self) -> Settings {
        self.state.settings
    }

    pub fn offer(&mut self, present_modes: Vec<PresentMode>) {
        self.state.present_modes = present_modes;
    }

    pub fn mention(&mut self, text: &str) {
        self.toast = Some(Toast::new(text));
    }

    /// Shows a notice that stays until it is read, where a mention fades by itself.
    #[cfg(desktop)]
    pub fn warn(&mut self, text: String) {
        self.state.notices.push(text);
    }

    /// The volumes, and what has sounded since the last call.
    pub fn take_sound(&mut self) -> (Mix, Vec<Cue>) {
        let Settings { effects_volume, ambience_volume, muted, .. } = self.state.settings;
        let [effects, ambience] = [effects_volume, ambience_volume].map(|percent| f32::from(percent) / 100.0);
        (if muted { Mix::default() } else { Mix { effects, ambience } }, std::mem::take(&mut self.state.cues))
    }

    /// Fades out toward any destination, changes the page, and fades in. Any press skips the wait.
    fn travel(&mut self, ui: &Ui, elapsed: f32) {
        let is_press = |event: &Event| {
            matches!(event, Event::Key { pressed: true, .. } | Event::PointerButton { pressed: true, .. })
        };
        let is_hurried = self.state.is_calm() || ui.input(|input| input.events.iter().any(is_press));
        let seconds = if self.state.destination.is_some() { FADE_OUT_SECONDS } else { -FADE_IN_SECONDS };
        self.veil = (self.veil + elapsed / seconds).clamp(0.0, 1.0);
        if self.state.destination.is_some() && (is_hurried || self.veil == 1.0) {
            self.pages.arrive(&mut self.state);
            ui.memory_mut(egui::Memory::stop_text_input);
        }
        if is_hurried {
            self.veil = 0.0;
        }
    }

    fn show_overlay(&mut self, ui: &Ui) {
        if self.state.overlay != Some(Overlay::OwnLevels) {
            self.own_levels = None;
        }
        if self.state.overlay != Some(Overlay::ReplacedSaves) {
            self.replaced_menu = None;
        }
        if self.state.overlay != Some(Overlay::Site) {
            self.site_menu = None;
        }
        if self.state.overlay != Some(Overlay::Statistics) {
            self.statistics_menu = None;
        }
        let state = &mut self.state;
        if let Some(notice) = state.notices.first() {
            let words: String = printable(&state.without_internal_paths(notice)).chars().take(600).collect();
            if menu::tell(ui, "Something went wrong", 460.0, &words) {
                state.notices.remove(0);
            }
            return;
        }
        if let Some(report) = &state.import_report {
            if menu::tell(ui, "Your data is imported", 460.0, report) {
                state.import_report = None;
            }
            return;
        }
        if let Some(chip) = &state.offered_chip {
            if let Some(is_wanted) = chip_offer::show(ui, chip) {
                state.answer_the_offer_of_a_chip(is_wanted);
            }
            return;
        }
        let is_closed = match state.overlay {
            Some(Overlay::Settings) => settings_menu::show(ui, state),
            Some(Overlay::OwnLevels) => self.own_levels.get_or_insert_with(|| OwnLevels::new(state)).show(ui, state),
            Some(Overlay::ReplacedSaves) => {
                self.replaced_menu.get_or_insert_with(|| ReplacedMenu::new(state)).show(ui, state)
            }
            Some(Overlay::Site) => self.site_menu.get_or_insert_with(|| SiteMenu::new(state)).show(ui, state),
            Some(Overlay::Statistics) => {
                self.statistics_menu.get_or_insert_with(|| StatisticsMenu::new(state)).show(ui, state)
            }
            None => false,
        };
        if is_closed {
            state.overlay = None;
        }
    }
}

impl Screen for Game {
    fn show(&mut self, ui: &mut Ui, reading: Option<&Arc<Reading>>) -> Scene {
        let elapsed = ui.input(|input| input.stable_dt.min(0.1));
        keys::set_in_a_browser(ui.ctx(), self.state.platform.browser.is_some());
        self.state.motion.advance(elapsed, self.liveliness);
        if !matches!(self.pages.open, PageView::Editor(..) | PageView::Build(_)) {
            keys::ignore_held_keys(ui);
            // What is pasted into the field of that card is no level.
            if self.site_menu.is_none() {
                own_levels::take_pasted_or_dropped(ui, &mut self.state);
            }
        }
        // The player may be coming from another window of the game.
        let has_the_focus = ui.input(|input| input.focused);
        if has_the_focus && !self.had_the_focus {
            self.state.take_up_other_saves();
        }
        self.had_the_focus = has_the_focus;
        if let PageView::Editor(page, _) = &mut self.pages.open {
            page.ask_before_leaving(&mut self.state);
        }
        self.travel(ui, elapsed);
        self.pages.keep_up(&mut self.state);
        let scene = self.pages.open.show(ui, reading, &mut self.state);
        self.state.keep_up();
        if self.state.use_the_chosen_file() {
            await_change(ui.ctx());
        }
        if let Some(remark) = self.state.remark.take() {
            self.toast = Some(Toast::new(&remark));
        }
        status::show_whole_text(ui);
        self.show_overlay(ui);
        self.toast.take_if(|toast| toast.show(ui, elapsed));
        focus::steer(ui);

        let settings = self.state.settings;
        let (hour, tint) = self.sky.get_or_insert((scene.hour, scene.tint));
        let closing = if self.state.is_calm() { 1.0 } else { 1.0 - (-SKY_RATE * elapsed).exp() };
        *hour += ((scene.hour - *hour + 12.0).rem_euclid(24.0) - 12.0) * closing;
        *tint = tint.toward(scene.tint, closing);
        Scene {
            hour: *hour,
            tint: *tint,
            seconds: if self.state.is_calm() { 0.0 } else { self.state.motion.seconds },
            patterns: settings.beam_patterns,
            bloom: f32::from(settings.bloom) / 100.0,
            veil: self.veil,
            ..scene
        }
    }

    fn window_title(&self) -> String {
        self.pages.open.window_title()
    }

    fn has_outside_news(&self) -> Option<bool> {
        if let PageView::Editor(page, _) = &self.pages.open { page.editing.has_outside_news() } else { None }
    }

    fn may_close(&mut self) -> bool {
        if let PageView::Editor(page, _) = &mut self.pages.open { page.editing.may_close() } else { true }
    }
}

#[cfg(test)]
impl Game {
    pub fn is_playing(&self) -> bool {
        matches!(self.pages.open, PageView::Level(_))
    }

    pub fn play(&self) -> &crate::games::play::Play {
        match &self.pages.open {
            PageView::Level(level) => &level.open.play,
            PageView::Replay(replay) => &replay.play,
            _ => panic!("no level is being played"),
        }
    }

    pub fn lay_out_the_solution(&mut self) {
        let PageView::Level(level) = &mut self.pages.open else { panic!("no level is being played") };
        let solution = level.open.level().solution.clone().unwrap_or_default();
        level.open.play.build(&solution);
    }

    pub fn screen(&self) -> &super::screens::play::PlayScreen {
        match &self.pages.open {
            PageView::Level(level) => &level.screen,
            PageView::Replay(replay) => &replay.screen,
            _ => panic!("no level is being played"),
        }
    }

    pub fn run(&self) -> &crate::games::bombe::BombeRun {
        let PageView::Bombe(bombe) = &self.pages.open else { panic!("the Bombe is not on show") };
        bombe.game.run()
    }
}
