//! The whole game on screen: the open page, what lies over it, and the fade from one page to the next.

mod demos;
mod field_guide;
mod interlude;
mod level_screen;
mod library;
mod map;
mod marquee;
mod page_view;
mod pause;
mod settings_menu;
mod title;
mod toast;

use std::sync::Arc;

use egui::{Event, Key, Ui};

use super::{Screen, focus, menu};
use crate::audio::{Cue, Mix};
use crate::flow::{Destination, Overlay, Pages, Shell};
use crate::game::{PresentMode, Settings};
use crate::level::{Level, LevelError};
use crate::platform::Platform;
use crate::render::Scene;
use crate::text::printable;
use crate::trace::Reading;
use library::Library;
use page_view::PageView;
use toast::Toast;

/// How fast the sky closes on a page's hour, per second.
const SKY_RATE: f32 = 5.0;
const FADE_OUT_SECONDS: f32 = 0.14;
const FADE_IN_SECONDS: f32 = 0.3;

pub struct Game {
    shell: Shell,
    pages: Pages<PageView>,
    library: Option<Library>,
    veil: f32,
    sky_hour: Option<f32>,
    toast: Option<Toast>,
    /// How fast things move by themselves: 1 as a rule, and 0 in a window at rest.
    pub liveliness: f32,
}

impl Game {
    pub fn new(platform: Platform, opening: Destination) -> Result<Self, LevelError> {
        let mut shell = Shell::new(platform)?;
        let pages = Pages::starting_at(opening, &mut shell)?;
        Ok(Self { shell, pages, library: None, veil: 0.0, sky_hour: None, toast: None, liveliness: 1.0 })
    }

    pub fn platform(&self) -> &Platform {
        &self.shell.platform
    }

    /// The level in the editor, if that is open.
    pub fn edited_level(&self) -> Option<&Level> {
        if let PageView::Editor(editor) = &self.pages.open { Some(editor.document.session.level()) } else { None }
    }

    pub fn settings(&self) -> Settings {
        self.shell.settings
    }

    pub fn offer(&mut self, present_modes: Vec<PresentMode>) {
        self.shell.present_modes = present_modes;
    }

    pub fn mention(&mut self, text: &str) {
        self.toast = Some(Toast::new(text));
    }

    /// The volumes, and what has sounded since the last call.
    pub fn take_sound(&mut self) -> (Mix, Vec<Cue>) {
        let Settings { effects_volume, ambience_volume, muted, .. } = self.shell.settings;
        let [effects, ambience] = [effects_volume, ambience_volume].map(|percent| f32::from(percent) / 100.0);
        (if muted { Mix::default() } else { Mix { effects, ambience } }, std::mem::take(&mut self.shell.cues))
    }

    /// Fades out toward any destination, changes the page, and fades in. Any press skips the wait.
    fn travel(&mut self, ui: &Ui, elapsed: f32) {
        let is_press = |event: &Event| {
            matches!(event, Event::Key { pressed: true, .. } | Event::PointerButton { pressed: true, .. })
        };
        let is_hurried = self.shell.settings.reduced_motion || ui.input(|input| input.events.iter().any(is_press));
        let seconds = if self.shell.destination.is_some() { FADE_OUT_SECONDS } else { -FADE_IN_SECONDS };
        self.veil = (self.veil + elapsed / seconds).clamp(0.0, 1.0);
        if self.shell.destination.is_some() && (is_hurried || self.veil == 1.0) {
            self.pages.arrive(&mut self.shell);
            ui.memory_mut(egui::Memory::stop_text_input);
        }
        if is_hurried {
            self.veil = 0.0;
        }
    }

    fn show_overlay(&mut self, ui: &Ui) {
        self.library.take_if(|_| self.shell.overlay != Some(Overlay::Library));
        let shell = &mut self.shell;
        if let Some(notice) = shell.notices.first() {
            let mut is_read = false;
            is_read |= menu::card(ui, "Something went wrong", 460.0, |ui| {
                ui.label(printable(notice).chars().take(600).collect::<String>());
                is_read = menu::item(ui, "Go on", true);
            });
            shell.notices.drain(..usize::from(is_read));
            return;
        }
        let is_closed = match shell.overlay {
            Some(Overlay::Settings) => {
                settings_menu::show(ui, &mut shell.settings, &shell.present_modes, &mut shell.cues)
            }
            Some(Overlay::Library) => self.library.get_or_insert_with(|| Library::new(shell)).show(ui, shell),
            None => false,
        };
        shell.overlay.take_if(|_| is_closed);
    }
}

/// A key that confirms acts once however long it is held, or it would run on through the pages that follow.
fn ignore_held_keys(ui: &Ui) {
    let is_held =
        |event: &Event| matches!(event, Event::Key { key: Key::Enter | Key::Space | Key::Escape, repeat: true, .. });
    ui.input_mut(|input| input.events.retain(|event| !is_held(event)));
}

impl Screen for Game {
    fn show(&mut self, ui: &mut Ui, reading: Option<&Arc<Reading>>) -> Scene {
        let elapsed = ui.input(|input| input.stable_dt.min(0.1));
        self.shell.motion.advance(elapsed, self.liveliness);
        if !matches!(self.pages.open, PageView::Editor(_)) {
            ignore_held_keys(ui);
            library::take_pasted_or_dropped(ui, &mut self.shell);
        }
        self.travel(ui, elapsed);
        self.pages.keep_up(&mut self.shell);
        let scene = self.pages.open.show(ui, reading, &mut self.shell);
        self.shell.keep_up();
        self.show_overlay(ui);
        self.toast.take_if(|toast| toast.show(ui, elapsed));
        focus::steer(ui);

        let settings = self.shell.settings;
        let hour = self.sky_hour.get_or_insert(scene.hour);
        let closing = if settings.reduced_motion { 1.0 } else { 1.0 - (-SKY_RATE * elapsed).exp() };
        *hour += ((scene.hour - *hour + 12.0).rem_euclid(24.0) - 12.0) * closing;
        Scene {
            hour: *hour,
            seconds: if settings.reduced_motion { 0.0 } else { self.shell.motion.seconds },
            patterns: settings.beam_patterns,
            bloom: f32::from(settings.bloom) / 100.0,
            veil: self.veil,
            ..scene
        }
    }

    fn window_title(&self) -> String {
        self.pages.open.window_title()
    }

    fn may_close(&mut self) -> bool {
        if let PageView::Editor(editor) = &mut self.pages.open { editor.may_close() } else { true }
    }
}

#[cfg(test)]
impl Game {
    pub fn is_playing(&self) -> bool {
        matches!(self.pages.open, PageView::Level(_))
    }

    pub fn screen(&self) -> &super::play::PlayScreen {
        let PageView::Level(level) = &self.pages.open else { panic!("no level is being played") };
        &level.screen
    }

    pub fn run(&self) -> &crate::bombe::Run {
        let PageView::Bombe(bombe) = &self.pages.open else { panic!("the Bombe is not on show") };
        bombe.game.run()
    }
}
