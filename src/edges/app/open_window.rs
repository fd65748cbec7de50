//! What exists only while the window does, and one redraw of it.

use std::sync::Arc;
use std::time::Duration;

use egui::ViewportCommand;
use egui_winit::accesskit_winit;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy, OwnedDisplayHandle};
use winit::raw_window_handle::{HasDisplayHandle as _, RawDisplayHandle};
use winit::window::{Fullscreen, Icon, Window};

use super::display::Readiness;
use super::frame_loop::{FrameLoop, NextRedraw};
use super::graphics::{Graphics, GraphicsKeeper};
use super::window_size::WindowSize;
use super::window_types::Message;
use super::{Options, TracerChoice, WindowError, icon};
use crate::gpu::GpuError;
use crate::platform::ClipboardRequest;
use crate::views::ui::input::posture::zoom_for;
use crate::views::ui::style::theme;
use crate::views::ui::{Game, Screen as _};

/// How often a window that cannot be drawn tries again.
const RETRY: Duration = Duration::from_millis(100);
const ICON_SIDE: u32 = 64;
const NO_COMPUTE: &str = "This graphics adapter has no compute shaders that work, so light is traced on the CPU.";

pub struct OpenWindow {
    keeper: GraphicsKeeper,
    egui: egui_winit::State,
    pub window: Arc<Window>,
    /// Fields are dropped in order, and the clipboard above uses this connection until then.
    _connection: OwnedDisplayHandle,
    options: Options,
    frames: FrameLoop,
    title: String,
    is_full_screen: bool,
    is_occluded: bool,
    pub is_closing: bool,
}

impl OpenWindow {
    pub fn new(
        event_loop: &ActiveEventLoop,
        proxy: EventLoopProxy<Message>,
        game: &mut Game,
        options: Options,
    ) -> Result<Self, WindowError> {
        let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let screen = monitor.map(|monitor| monitor.size().to_logical::<f32>(monitor.scale_factor()));
        let WindowSize { at_first, at_least } = WindowSize::on(screen.map(|size| egui::vec2(size.width, size.height)));
        let attributes = Window::default_attributes()
            .with_title(game.window_title())
            .with_window_icon(Icon::from_rgba(icon::pixels(ICON_SIDE), ICON_SIDE, ICON_SIDE).ok())
            // It appears once there is something to draw in it.
            .with_visible(false)
            .with_inner_size(LogicalSize::new(at_first.x, at_first.y))
            .with_min_inner_size(LogicalSize::new(at_least.x, at_least.y));
        // By this name a desktop finds `solstice.desktop`, which on Wayland is the only way to an icon.
        #[cfg(target_os = "linux")]
        let attributes =
            winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, "solstice", "solstice");
        let window =
            Arc::new(event_loop.create_window(attributes).map_err(|error| WindowError::Failed(error.to_string()))?);
        let mut frames = FrameLoop::new(game.platform());
        frames.render_scale = options.render_scale;
        let context = egui::Context::default();
        theme::install(&context);
        let scale = window.scale_factor() as f32;
        let mut egui = egui_winit::State::new(context, egui::ViewportId::ROOT, &window, Some(scale), None, None);
        egui.init_accesskit(event_loop, &window, proxy);
        let mut opened = Self {
            keeper: GraphicsKeeper::new(
                event_loop.owned_display_handle(),
                window.clone(),
                game.platform(),
                options.engine,
            ),
            title: game.window_title(),
            is_full_screen: false,
            is_occluded: false,
            is_closing: false,
            frames,
            egui,
            window,
            _connection: event_loop.owned_display_handle(),
            options,
        };
        opened.open_graphics(game)?;
        opened.note_activity();
        opened.window.set_visible(true);
        opened.window.request_redraw();
        Ok(opened)
    }

    fn open_graphics(&mut self, game: &mut Game) -> Result<(), GpuError> {
        let Some(Graphics { pipeline, display }) = self.keeper.open()? else { return Ok(()) };
        game.offer(display.present_modes());
        if self.options.engine == TracerChoice::Auto && !display.gpu.can_compute {
            game.mention(NO_COMPUTE);
            (self.options.notify)(NO_COMPUTE);
        }
        self.egui.set_max_texture_side(display.gpu.device.limits().max_texture_dimension_2d as usize);
        if self.egui.egui_ctx().cumulative_frame_nr() > 0 {
            pipeline.adopt_fonts(self.egui.egui_ctx());
        }
        Ok(())
    }

    /// Ends a rest, or puts it off.
    pub fn note_activity(&mut self) {
        self.frames.note_activity(self.window.has_focus());
    }

    /// Stops the sound and the timing of frames while the window is not seen.
    pub fn pause(&mut self) {
        self.frames.pause();
    }

    /// What is on show is described only while something reads it.
    pub fn serve_screen_reader(&mut self, wish: accesskit_winit::WindowEvent) {
        match wish {
            accesskit_winit::WindowEvent::InitialTreeRequested => self.egui.egui_ctx().enable_accesskit(),
            accesskit_winit::WindowEvent::ActionRequested(action) => self.egui.on_accesskit_action_request(action),
            accesskit_winit::WindowEvent::AccessibilityDeactivated => self.egui.egui_ctx().disable_accesskit(),
        }
        self.note_activity();
    }

    pub fn note(&mut self, event: &WindowEvent) {
        let earlier = self.egui.egui_input().events.len();
        // Every event ends the rest, so egui's wish for a redraw needs no answer.
        let _ = self.egui.on_window_event(&self.window, event);
        if let WindowEvent::Touch(_) = event {
            // `ui::input::touch` says what a finger does to the pointer.
            let events = &mut self.egui.egui_input_mut().events;
            events.extract_if(earlier.., |event| !matches!(event, egui::Event::Touch { .. })).for_each(drop);
        }
        match *event {
            WindowEvent::RedrawRequested => return,
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            _ => {}
        }
        self.note_activity();
    }

    /// Draws a frame if the window can show one. The game outlives a lost device untouched.
    pub fn redraw(&mut self, game: &mut Game) -> Result<NextRedraw, GpuError> {
        if self.keeper.graphics.is_none() {
            self.open_graphics(game)?;
            self.note_activity();
        }
        self.draw(game).or_else(|error| {
            self.keeper
                .give_up_after(error, self.egui.egui_ctx().cumulative_frame_nr())
                .map(|()| NextRedraw::After(RETRY))
        })
    }

    fn is_hidden(&self) -> bool {
        // Asking takes a round trip to the display server, which a window with the focus is spared.
        let is_put_away = || self.window.is_minimized() == Some(true) || self.window.is_visible() == Some(false);
        // Windows says only by its size that a window is minimised.
        self.is_occluded || self.window.inner_size().height == 0 || (!self.window.has_focus() && is_put_away())
    }

    fn draw(&mut self, game: &mut Game) -> Result<NextRedraw, GpuError> {
        let (is_hidden, settings, window) = (self.is_hidden(), game.settings(), &self.window);
        let (pipeline, display) = match &mut self.keeper.graphics {
            Some(Graphics { pipeline, display }) if !is_hidden => (pipeline, display),
            _ => {
                self.frames.pause();
                return Ok(NextRedraw::After(RETRY));
            }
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
        // On Wayland this holds the next redraw back until the window is shown again. That stops a hidden window, which
        // never has the focus, and would hold any present mode to the display's rate.
        if display.is_paced_by_the_display() || !window.has_focus() {
            window.pre_present_notify();
        }
        display.present(target);
        for request in game.platform().clipboard.take_requests() {
            match request {
                ClipboardRequest::Copy(text) => {
                    game.platform().clipboard.note_outcome(copy(&mut self.egui, window, text))
                }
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
            self.window.set_fullscreen(if is_full_screen { Some(Fullscreen::Borderless(None)) } else { None });
        }
    }
}

/// Puts `text` on the clipboard, and says whether it is there. Windows refuses while another program holds the clipboard.
fn copy(egui: &mut egui_winit::State, window: &Window, text: String) -> bool {
    egui.set_clipboard_text(text.clone());
    // egui-winit does not pass a refusal on, so the text is read back. Wayland gives no answer until a later event.
    let is_wayland =
        window.display_handle().is_ok_and(|handle| matches!(handle.as_raw(), RawDisplayHandle::Wayland(_)));
    is_wayland || egui.clipboard_text().is_some_and(|held| held.lines().eq(text.lines()))
}
