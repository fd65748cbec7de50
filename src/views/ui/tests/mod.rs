//! UI flows through egui_kittest, with the CPU tracer answering one frame late, as the GPU does.

mod bombe;
mod building;
mod building_programs;
mod editor;
mod editor_files;
mod editor_proof;
mod editor_shelf;
mod engine;
mod expectations;
mod game;
mod guidance;
mod inspection;
mod layout;
mod machines;
mod monkey;
mod packs;
mod phone;
mod play;
mod publishing;
mod solutions;
mod statistics;
mod systems;
mod touch;
mod truth_table;
mod workshop_panels;

use std::sync::Arc;

use egui::{Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, TouchPhase, Vec2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable as _;

use super::board::camera::Placement;
use super::style::theme;
use super::{Game, Screen};
use crate::games::flow::Destination;
use crate::platform::{ClipboardRequest, Memory, Platform};
use crate::rules::board::{Cell, Size};
use crate::rules::trace::{CpuTracer, Reading};
use crate::views::render::Scene;

pub struct Rig<T> {
    app: T,
    scene: Option<Scene>,
    reading: Option<Arc<Reading>>,
}

/// The machine outlives the game, and the platform is the game's view of it.
pub struct Driver<T: 'static>(pub Harness<'static, Rig<T>>, pub Memory, Platform);

impl<T: Screen + 'static> Driver<T> {
    pub fn new(app: T, machine: (&Memory, Platform)) -> Self {
        Self::sized(app, machine, vec2(1280.0, 760.0), 1.0)
    }

    pub fn sized(app: T, (machine, platform): (&Memory, Platform), size: Vec2, pixels_per_point: f32) -> Self {
        let frame = |ui: &mut egui::Ui, rig: &mut Rig<T>| {
            // The harness keeps a margin, which a window does not.
            let window = &mut ui.new_child(egui::UiBuilder::new().max_rect(ui.ctx().content_rect()));
            let scene = rig.app.show(window, rig.reading.as_ref());
            if !rig
                .reading
                .as_ref()
                .is_some_and(|last| last.layout.revision == scene.layout.revision && last.case == scene.case)
            {
                rig.reading = Some(Arc::new(CpuTracer::default().reading(&scene.layout, scene.case)));
            }
            rig.scene = Some(scene);
        };
        let builder = Harness::builder().with_size(size).with_pixels_per_point(pixels_per_point).with_step_dt(0.02);
        let rig = Rig { app, scene: None, reading: None };
        let mut driver =
            Self(builder.with_context_setup(theme::install).build_ui_state(frame, rig), machine.clone(), platform);
        driver.settle();
        driver
    }

    pub fn app(&self) -> &T {
        &self.0.state().app
    }

    pub fn scene(&self) -> &Scene {
        self.0.state().scene.as_ref().unwrap()
    }

    pub fn settle(&mut self) {
        self.0.run_steps(3);
    }

    /// Long enough for one page to fade into the next.
    pub fn travel(&mut self) {
        self.0.run_steps(26);
    }

    /// Lets the jobs that have been asked for run, and expects something to have come of them.
    #[track_caller]
    pub fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..2 {
            self.settle();
            self.1.run_jobs();
        }
        self.settle();
        assert!(is_done(self), "waited in vain");
    }

    /// What was last put on the clipboard.
    #[track_caller]
    pub fn copied(&self) -> String {
        let Some(ClipboardRequest::Copy(text)) = self.2.clipboard.take_requests().pop() else { panic!("no copy") };
        text
    }

    /// Where one of the board's own cells is on the screen.
    pub fn cell(&self, x: u16, y: u16) -> Pos2 {
        let Scene { rect, orientation, ref layout, .. } = *self.scene();
        Placement { size: layout.size, rect, orientation }.centre(Cell::new(x, y))
    }

    /// The board's size as it appears on the screen, where it may be turned.
    pub fn shown_size(&self) -> Size {
        self.scene().orientation.shown_size(self.scene().layout.size)
    }

    #[track_caller]
    pub fn widget(&self, label: &str) -> Pos2 {
        self.0.get_by_label(label).rect().center()
    }

    pub fn says(&self, words: &str) -> bool {
        self.0.query_all_by_label_contains(words).next().is_some()
    }

    /// Runs exactly one frame with `event`.
    pub fn send(&mut self, event: Event) {
        self.0.input_mut().events.push(event);
        self.0.step();
    }

    pub fn point(&mut self, at: Pos2) {
        self.send(Event::PointerMoved(at));
    }

    pub fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        self.point(pos);
        self.send(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
    }

    pub fn click_with(&mut self, at: Pos2, button: PointerButton) {
        self.button(at, button, true);
        self.button(at, button, false);
        self.settle();
    }

    pub fn click(&mut self, at: Pos2) {
        self.click_with(at, PointerButton::Primary);
    }

    pub fn click_cell(&mut self, x: u16, y: u16) {
        self.click(self.cell(x, y));
    }

    #[track_caller]
    pub fn click_on(&mut self, label: &str) {
        self.click(self.widget(label));
    }

    pub fn carry(&mut self, from: Pos2, to: Pos2) {
        self.button(from, PointerButton::Primary, true);
        self.point(from.lerp(to, 0.5));
        self.point(to);
    }

    pub fn release(&mut self, at: Pos2) {
        self.button(at, PointerButton::Primary, false);
        self.settle();
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.carry(from, to);
        self.release(to);
    }

    pub fn scroll(&mut self, unit: MouseWheelUnit, y: f32) {
        let (phase, source) = (TouchPhase::Move, MouseWheelSource::Unknown);
        self.send(Event::MouseWheel { unit, delta: vec2(0.0, y), phase, source, modifiers: Modifiers::NONE });
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }
}

impl Driver<Game> {
    pub fn opening(opening: Destination) -> Self {
        Self::on(&Memory::default(), opening, vec2(1280.0, 760.0), 1.0)
    }

    pub fn playing(level: crate::rules::level::Level) -> Self {
        Self::opening(Destination::Own(level.into()))
    }

    pub fn on(machine: &Memory, opening: Destination, size: Vec2, pixels_per_point: f32) -> Self {
        let platform = machine.platform();
        Self::sized(Game::new(platform.clone(), opening).unwrap(), (machine, platform), size, pixels_per_point)
    }

    /// Quits, lets `meanwhile` at the machine, and starts again.
    pub fn restart(self, opening: Destination, meanwhile: impl FnOnce(&Memory)) -> Self {
        let Self(harness, machine, _) = self;
        drop(harness);
        meanwhile(&machine);
        Self::on(&machine, opening, vec2(1280.0, 760.0), 1.0)
    }

    /// Each placed piece as (x, y, degrees).
    pub fn placed(&self) -> Vec<(u16, u16, u32)> {
        let placed = &self.app().play().board().placed;
        placed.iter().map(|piece| (piece.at.x, piece.at.y, piece.angle.degrees())).collect()
    }

    pub fn place(&mut self, tool: &str, x: u16, y: u16) {
        self.drag(self.widget(tool), self.cell(x, y));
    }

    pub fn is_won(&self) -> bool {
        self.app().play().is_won()
    }

    pub fn go(&mut self, button: &str) {
        self.click_on(button);
        self.travel();
    }

    pub fn take_cues(&mut self) -> Vec<crate::games::audio::Cue> {
        self.0.state_mut().app.take_sound().1
    }
}
