//! The event loop.

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::ViewportCommand;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use super::display::Display;
use super::input::EventQueue;
use super::{Engine, Studio};
use crate::gpu::{Gpu, GpuError};
use crate::ui::{Screen, theme};

/// How often a window that cannot be drawn tries again.
const RETRY: Duration = Duration::from_millis(100);

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error(
        "no window could be opened, since there is no display to open it on. On Linux it needs Wayland, or X11 with \
         `libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1`. `solstice trace FILE` and `solstice render FILE -o \
         OUT.png` work without a display"
    )]
    NoDisplay,
    #[error("the window failed: {0}")]
    Failed(String),
    #[error(transparent)]
    Gpu(#[from] GpuError),
}

/// Shows `screen` in a window until the user closes it.
pub fn open(screen: impl Screen, engine: Engine) -> Result<(), WindowError> {
    let event_loop = EventLoop::new().map_err(|_| WindowError::NoDisplay)?;
    let mut app = App { screen, engine, session: None, failure: None };
    let ran = event_loop.run_app(&mut app).map_err(|error| WindowError::Failed(error.to_string()));
    app.failure.map_or(ran, Err)
}

struct App<S> {
    screen: S,
    engine: Engine,
    session: Option<Session>,
    failure: Option<WindowError>,
}

/// What exists only while the window does.
struct Session {
    studio: Studio,
    egui: egui_winit::State,
    display: Display,
    events: EventQueue,
    title: String,
    is_occluded: bool,
    is_closing: bool,
}

impl Session {
    fn new(event_loop: &ActiveEventLoop, title: String, engine: Engine) -> Result<Self, WindowError> {
        let attributes = Window::default_attributes()
            .with_title(&title)
            // It appears once there is something to draw in it.
            .with_visible(false)
            .with_inner_size(LogicalSize::new(1280, 760))
            .with_min_inner_size(LogicalSize::new(800, 500));
        let window =
            Arc::new(event_loop.create_window(attributes).map_err(|error| WindowError::Failed(error.to_string()))?);
        let descriptor =
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(event_loop.owned_display_handle()));
        let display = Display::new(Gpu::instance(descriptor), window.clone())?;
        let context = egui::Context::default();
        theme::install(&context);
        let largest = display.gpu.device.limits().max_texture_dimension_2d as usize;
        let scale = window.scale_factor() as f32;
        let egui = egui_winit::State::new(context, egui::ViewportId::ROOT, &window, Some(scale), None, Some(largest));
        let studio = Studio::new(&display.gpu, display.format(), engine)?;
        window.set_visible(true);
        window.request_redraw();
        Ok(Self { studio, egui, display, events: EventQueue::default(), title, is_occluded: false, is_closing: false })
    }

    /// Draws a frame if the window can show one, and says whether it did.
    fn redraw(&mut self, screen: &mut impl Screen) -> Result<bool, GpuError> {
        // Acquiring may wait for the display, so it comes before the input is read.
        let Some(target) = (if self.is_occluded { None } else { self.display.acquire()? }) else { return Ok(false) };
        let (window, context) = (&self.display.window, self.egui.egui_ctx().clone());
        let logical: [f32; 2] = window.inner_size().to_logical::<f32>(window.scale_factor()).into();
        context.set_zoom_factor(theme::zoom_for(logical.into()));
        let mut input = self.egui.take_egui_input(window);
        // The first frame only lays the screen out: until then egui does not know what a press would land on.
        if context.cumulative_frame_nr() == 0 {
            self.events.hold(&mut input.events);
        } else {
            self.events.pace(&mut input.events);
        }
        let output = self.studio.frame(&context, input, screen, &target.texture)?;
        self.egui.handle_platform_output(window, output.platform_output);
        for command in output.viewport_output.into_values().flat_map(|viewport| viewport.commands) {
            match command {
                ViewportCommand::Close => self.is_closing = true,
                ViewportCommand::RequestPaste => {
                    self.events.hold(&mut self.egui.clipboard_text().into_iter().map(egui::Event::Paste).collect())
                }
                _ => {}
            }
        }
        self.display.present(target);
        let title = screen.window_title();
        if title != self.title {
            window.set_title(&title);
            self.title = title;
        }
        Ok(true)
    }
}

impl<S> App<S> {
    fn fail(&mut self, event_loop: &ActiveEventLoop, error: WindowError) {
        self.failure.get_or_insert(error);
        event_loop.exit();
    }
}

impl<S: Screen> ApplicationHandler for App<S> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.session.is_none() {
            match Session::new(event_loop, self.screen.window_title(), self.engine) {
                Ok(session) => self.session = Some(session),
                Err(error) => self.fail(event_loop, error),
            }
        }
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        if let (StartCause::ResumeTimeReached { .. }, Some(session)) = (cause, &self.session) {
            event_loop.set_control_flow(ControlFlow::Wait);
            session.display.window.request_redraw();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(session) = &mut self.session else { return };
        // A redraw is always on its way, so egui's wish for one needs no answer.
        let _ = session.egui.on_window_event(&session.display.window, &event);
        match event {
            WindowEvent::CloseRequested if self.screen.may_close() => event_loop.exit(),
            // The screen has a question, which must be seen.
            WindowEvent::CloseRequested => {
                session.display.window.set_minimized(false);
                session.display.window.request_redraw();
            }
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Occluded(is_occluded) => session.is_occluded = is_occluded,
            WindowEvent::RedrawRequested => match session.redraw(&mut self.screen) {
                Ok(_) if session.is_closing => event_loop.exit(),
                Ok(true) => session.display.window.request_redraw(),
                Ok(false) => event_loop.set_control_flow(ControlFlow::WaitUntil(Instant::now() + RETRY)),
                Err(error) => self.fail(event_loop, error.into()),
            },
            _ => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface and the clipboard must go while the display connection is still there.
        self.session = None;
    }
}
