//! What exists only while the window does, and one redraw of it.

use std::sync::Arc;
use std::time::Duration;

use egui::ViewportCommand;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, OwnedDisplayHandle};
use winit::window::{Fullscreen, Icon, Window};

use super::display::{Display, Readiness};
use super::frame_loop::{FrameLoop, NextRedraw};
use super::{FramePipeline, Options, TracerChoice, WindowError, icon};
use crate::gpu::{Gpu, GpuError, Need};
use crate::platform::{ClipboardRequest, Platform, block_on};
use crate::ui::posture::{SMALLEST_WIDE, zoom_for};
use crate::ui::{Game, Screen as _, theme};

/// A device that is lost this often, with no good run of frames between, is given up.
const MOST_LOSSES: u32 = 3;
const GOOD_RUN_OF_FRAMES: u64 = 100;

/// How often a window that cannot be drawn tries again.
const RETRY: Duration = Duration::from_millis(100);
/// For a display that does not give its rate.
const USUAL_MILLIHERTZ: u32 = 60_000;
const ICON_SIDE: u32 = 64;
const NO_COMPUTE: &str = "This graphics adapter has no compute shaders, so light is traced on the CPU.";

/// All that goes with the device.
struct Graphics {
    pipeline: FramePipeline,
    display: Display,
}

impl Graphics {
    fn new(
        connection: OwnedDisplayHandle,
        window: Arc<Window>,
        platform: &Platform,
        engine: TracerChoice,
    ) -> Result<Self, GpuError> {
        let descriptor = wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(connection));
        let need = if engine == TracerChoice::Gpu { Need::Computing } else { Need::Drawing };
        let display = block_on(Display::new(Gpu::instance(descriptor), move || window.clone().into(), need))?;
        Ok(Self { pipeline: FramePipeline::new(&display.gpu, platform, display.format(), engine)?, display })
    }
}

pub struct OpenWindow {
    /// None only while it is being rebuilt.
    graphics: Option<Graphics>,
    egui: egui_winit::State,
    pub window: Arc<Window>,
    connection: OwnedDisplayHandle,
    options: Options,
    platform: Platform,
    frames: FrameLoop,
    title: String,
    is_full_screen: bool,
    is_occluded: bool,
    pub is_closing: bool,
    /// How many times in a row the device was lost, and in which frame last.
    losses: (u32, u64),
}

impl OpenWindow {
    pub fn new(event_loop: &ActiveEventLoop, game: &mut Game, options: Options) -> Result<Self, WindowError> {
        let attributes = Window::default_attributes()
            .with_title(game.window_title())
            .with_window_icon(Icon::from_rgba(icon::pixels(ICON_SIDE), ICON_SIDE, ICON_SIDE).ok())
            // It appears once there is something to draw in it.
            .with_visible(false)
            .with_inner_size(LogicalSize::new(1280, 760))
            .with_min_inner_size(LogicalSize::new(SMALLEST_WIDE.x, SMALLEST_WIDE.y));
        let window =
            Arc::new(event_loop.create_window(attributes).map_err(|error| WindowError::Failed(error.to_string()))?);
        let connection = event_loop.owned_display_handle();
        let graphics = Graphics::new(connection.clone(), window.clone(), game.platform(), options.engine)?;
        game.offer(graphics.display.present_modes());
        if options.engine == TracerChoice::Auto && !graphics.display.gpu.can_compute {
            game.mention(NO_COMPUTE);
            (options.notify)(NO_COMPUTE);
        }
        let mut frames = FrameLoop::new(game.platform(), period_of(&window));
        frames.render_scale = options.render_scale;
        frames.stir(window.has_focus());
        let context = egui::Context::default();
        theme::install(&context);
        let largest = graphics.display.gpu.device.limits().max_texture_dimension_2d as usize;
        let scale = window.scale_factor() as f32;
        let egui = egui_winit::State::new(context, egui::ViewportId::ROOT, &window, Some(scale), None, Some(largest));
        window.set_visible(true);
        window.request_redraw();
        Ok(Self {
            graphics: Some(graphics),
            title: game.window_title(),
            is_full_screen: false,
            is_occluded: false,
            is_closing: false,
            losses: (0, 0),
            platform: game.platform().clone(),
            frames,
            egui,
            window,
            connection,
            options,
        })
    }

    pub fn note(&mut self, event: &WindowEvent) {
        let earlier = self.egui.egui_input().events.len();
        // Every event ends the rest, so egui's wish for a redraw needs no answer.
        let _ = self.egui.on_window_event(&self.window, event);
        if let WindowEvent::Touch(_) = event {
            // `ui::touch` says what a finger does to the pointer.
            let events = &mut self.egui.egui_input_mut().events;
            events.extract_if(earlier.., |event| !matches!(event, egui::Event::Touch { .. })).for_each(drop);
        }
        match *event {
            WindowEvent::RedrawRequested => return,
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            WindowEvent::Moved(_) | WindowEvent::Resized(_) | WindowEvent::Focused(true) => {
                self.frames.period = period_of(&self.window);
            }
            _ => {}
        }
        self.frames.stir(self.window.has_focus());
    }

    /// Draws a frame if the window can show one. The game outlives a lost device untouched.
    pub fn redraw(&mut self, game: &mut Game) -> Result<NextRedraw, GpuError> {
        self.draw(game).or_else(|error| self.recover(error, game).map(|()| NextRedraw::After(RETRY)))
    }

    fn recover(&mut self, error: GpuError, game: &mut Game) -> Result<(), GpuError> {
        // A loss shows first as some other error, and by its own name only after a poll.
        let error = self.graphics.take().and_then(|graphics| graphics.display.gpu.poll().err()).unwrap_or(error);
        let (context, frame) = (self.egui.egui_ctx(), self.egui.egui_ctx().cumulative_frame_nr());
        self.losses = (if frame > self.losses.1 + GOOD_RUN_OF_FRAMES { 1 } else { self.losses.0 + 1 }, frame);
        if !matches!(error, GpuError::Lost(_)) || self.losses.0 > MOST_LOSSES {
            return Err(error);
        }
        let graphics = self.graphics.insert(Graphics::new(
            self.connection.clone(),
            self.window.clone(),
            &self.platform,
            self.options.engine,
        )?);
        game.offer(graphics.display.present_modes());
        if frame > 0 {
            graphics.pipeline.adopt_fonts(context);
        }
        Ok(())
    }

    fn is_hidden(&self) -> bool {
        // Asking takes a round trip to the display server, which a window with the focus is spared.
        let is_put_away = || self.window.is_minimized() == Some(true) || self.window.is_visible() == Some(false);
        self.is_occluded || (!self.window.has_focus() && is_put_away())
    }

    fn draw(&mut self, game: &mut Game) -> Result<NextRedraw, GpuError> {
        let (is_hidden, settings, window) = (self.is_hidden(), game.settings(), &self.window);
        let Some(Graphics { pipeline, display }) = self.graphics.as_mut().filter(|_| !is_hidden) else {
            self.frames.pause();
            return Ok(NextRedraw::After(RETRY));
        };
        // All waiting comes before the input is read, so that the frame shows the newest. The size can change with no
        // event, so it is asked for every time.
        if display.get_ready(window.inner_size().into(), settings.present_mode)? == Readiness::Waited {
            return Ok(NextRedraw::AfterInput);
        }
        let Some(target) = display.take_target() else { return Ok(NextRedraw::After(RETRY)) };
        let context = self.egui.egui_ctx().clone();
        let logical: [f32; 2] = window.inner_size().to_logical::<f32>(window.scale_factor()).into();
        context.set_zoom_factor(zoom_for(logical.into(), f32::from(settings.ui_scale) / 100.0));
        let input = self.egui.take_egui_input(window);
        let (output, next) = self.frames.frame((pipeline, &target.texture), (&context, input), game)?;
        window.pre_present_notify();
        display.present(target);
        for request in self.platform.clipboard.take_requests() {
            match request {
                ClipboardRequest::Copy(text) => self.egui.set_clipboard_text(text),
                ClipboardRequest::Paste => self
                    .frames
                    .events
                    .hold(&mut vec![egui::Event::Paste(self.egui.clipboard_text().unwrap_or_default())]),
            }
        }
        self.egui.handle_platform_output(window, output.platform_output);
        let mut commands = output.viewport_output.into_values().flat_map(|viewport| viewport.commands);
        self.is_closing |= commands.any(|command| command == ViewportCommand::Close);
        self.follow(game);
        Ok(next)
    }

    /// Brings the title and the window's mode up with the game.
    fn follow(&mut self, game: &mut Game) {
        let (title, is_full_screen) = (game.window_title(), game.settings().full_screen);
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
        if std::mem::replace(&mut self.is_full_screen, is_full_screen) != is_full_screen {
            self.window.set_fullscreen(is_full_screen.then_some(Fullscreen::Borderless(None)));
        }
    }
}

fn period_of(window: &Window) -> f32 {
    let rate = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz()).filter(|&rate| rate > 0);
    1000.0 / rate.unwrap_or(USUAL_MILLIHERTZ) as f32
}
