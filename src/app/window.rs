//! The event loop.

use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use super::TracerChoice;
use super::frame_loop::{NextRedraw, next_frame};
use super::open_window::OpenWindow;
use crate::gpu::GpuError;
use crate::ui::{Game, Screen as _};

const BETWEEN_LOOKS: Duration = Duration::from_secs(1);

/// How a window is to work, whatever the settings say.
#[derive(Clone, Copy)]
pub struct Options {
    pub engine: TracerChoice,
    /// In percent.
    pub render_scale: Option<u16>,
    /// Tells the terminal.
    pub notify: fn(&str),
}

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

/// Shows `game` in a window until the user closes it.
pub fn open(game: Game, options: Options) -> Result<(), WindowError> {
    let event_loop = EventLoop::new().map_err(|_| WindowError::NoDisplay)?;
    let mut app = App {
        game,
        options,
        open_window: None,
        failure: None,
        next_frame: Duration::ZERO,
        is_resting: false,
        is_only_watching: false,
    };
    let ran = event_loop.run_app(&mut app).map_err(|error| WindowError::Failed(error.to_string()));
    app.failure.map_or(ran, Err)
}

struct App {
    game: Game,
    options: Options,
    open_window: Option<OpenWindow>,
    failure: Option<WindowError>,
    /// By the platform's clock.
    next_frame: Duration,
    /// Whether no redraw is on its way soon.
    is_resting: bool,
    /// Whether it wakes only to look at a file, and draws only if that has changed.
    is_only_watching: bool,
}

impl App {
    fn fail(&mut self, event_loop: &ActiveEventLoop, error: WindowError) {
        self.failure.get_or_insert(error);
        event_loop.exit();
    }

    fn await_redraw(&mut self, event_loop: &ActiveEventLoop, next: NextRedraw) {
        let frame_cap = self.game.settings().frame_cap;
        self.is_only_watching = next == NextRedraw::WhenStirred;
        self.is_resting = matches!(next, NextRedraw::After(_) | NextRedraw::WhenStirred);
        let due = match next {
            NextRedraw::InStep if frame_cap > 0 => {
                let now = self.game.platform().clock.now();
                self.next_frame = next_frame(self.next_frame, now, frame_cap);
                Some(Instant::now() + (self.next_frame - now))
            }
            NextRedraw::InStep | NextRedraw::AfterInput => {
                self.open_window.iter().for_each(|open_window| open_window.window.request_redraw());
                None
            }
            NextRedraw::After(wait) => Some(Instant::now() + wait),
            NextRedraw::WhenStirred => self.game.has_outside_news().map(|_| Instant::now() + BETWEEN_LOOKS),
        };
        event_loop.set_control_flow(due.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open_window.is_none() {
            match OpenWindow::new(event_loop, &mut self.game, self.options) {
                Ok(open_window) => self.open_window = Some(open_window),
                Err(error) => self.fail(event_loop, error),
            }
        }
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, _: StartCause) {
        // A stream of input can keep the wait from ever ending by its own time.
        let is_due = matches!(event_loop.control_flow(), ControlFlow::WaitUntil(due) if due <= Instant::now());
        if is_due && self.is_only_watching && self.game.has_outside_news() == Some(false) {
            self.await_redraw(event_loop, NextRedraw::WhenStirred);
        } else if let Some(open_window) = self.open_window.as_ref().filter(|_| is_due) {
            event_loop.set_control_flow(ControlFlow::Wait);
            open_window.window.request_redraw();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open_window) = &mut self.open_window else { return };
        open_window.note(&event);
        match event {
            WindowEvent::CloseRequested if self.game.may_close() => event_loop.exit(),
            // The screen has a question, which must be seen.
            WindowEvent::CloseRequested => {
                open_window.window.set_minimized(false);
                open_window.window.request_redraw();
            }
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => match open_window.redraw(&mut self.game) {
                Ok(_) if open_window.is_closing => event_loop.exit(),
                Ok(next) => self.await_redraw(event_loop, next),
                Err(error) => self.fail(event_loop, error.into()),
            },
            _ if std::mem::take(&mut self.is_resting) => open_window.window.request_redraw(),
            _ => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface and the clipboard must go while the display connection is still there.
        self.open_window = None;
    }
}
