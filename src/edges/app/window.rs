//! The event loop.

use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::WindowId;

use super::frame_loop::{NextRedraw, next_frame};
use super::open_window::OpenWindow;
use super::window_types::{Message, Options, WindowError};
use crate::platform::CrashLog;
use crate::views::ui::{Game, Screen as _};

const BETWEEN_LOOKS: Duration = Duration::from_secs(1);
/// Wayland never says that a window is hidden, but then gives it no redraw.
const UNANSWERED: Duration = Duration::from_secs(1);

/// Shows `game` in a window until the user closes it.
pub fn open(game: Game, options: Options, crash_log: &CrashLog) -> Result<(), WindowError> {
    let event_loop = EventLoop::with_user_event().build().map_err(|_| WindowError::NoDisplay)?;
    let (game, proxy) = (Some(game), event_loop.create_proxy());
    let mut app = App { game, options, proxy, crash_log: Some(crash_log), running: None, failure: None };
    let ran = event_loop.run_app(&mut app).map_err(|error| WindowError::Failed(error.to_string()));
    app.failure.map_or(ran, Err)
}

struct App<'a> {
    /// The game waits here until its window is open.
    game: Option<Game>,
    options: Options,
    proxy: EventLoopProxy<Message>,
    /// The log is watched until the user has been told of a panic in the background.
    crash_log: Option<&'a CrashLog>,
    running: Option<Running>,
    failure: Option<WindowError>,
}

/// What the event loop waits for, besides input.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Awaited {
    /// A redraw that has been asked for.
    Redraw,
    /// The time of the next frame under the cap.
    NextFrame,
    /// The end of a rest, which any input brings forward.
    Waking,
    /// The time to look at a file, and to draw only if that has changed.
    Look,
}

struct Running {
    /// The game is dropped first, so that its work is written whatever becomes of the rest.
    game: Game,
    open_window: OpenWindow,
    /// The time at which the frame cap allows the next frame, by the platform's clock.
    next_frame: Duration,
    awaited: Awaited,
    #[cfg(target_os = "macos")]
    _menu: Option<muda::Menu>,
}

impl Running {
    fn wait(&mut self, event_loop: &ActiveEventLoop, awaited: Awaited, time: Option<Duration>) {
        self.awaited = awaited;
        event_loop.set_control_flow(time.map_or(ControlFlow::Wait, ControlFlow::wait_duration));
    }

    fn ask_for_redraw(&mut self, event_loop: &ActiveEventLoop) {
        self.open_window.window.request_redraw();
        self.wait(event_loop, Awaited::Redraw, Some(UNANSWERED));
    }

    fn wake(&mut self, event_loop: &ActiveEventLoop) {
        if matches!(self.awaited, Awaited::Waking | Awaited::Look) {
            self.ask_for_redraw(event_loop);
        }
    }

    fn await_redraw(&mut self, event_loop: &ActiveEventLoop, next: NextRedraw) {
        let frame_cap = self.game.settings().frame_cap;
        match next {
            NextRedraw::InStep if frame_cap > 0 => {
                let now = self.game.platform().clock.now();
                self.next_frame = next_frame(self.next_frame, now, frame_cap);
                self.wait(event_loop, Awaited::NextFrame, Some(self.next_frame - now));
            }
            NextRedraw::InStep | NextRedraw::AfterInput => self.ask_for_redraw(event_loop),
            NextRedraw::After(time) => self.wait(event_loop, Awaited::Waking, Some(time)),
            NextRedraw::OnActivity => {
                self.wait(event_loop, Awaited::Look, self.game.has_outside_news().map(|_| BETWEEN_LOOKS));
            }
        }
    }

    fn end_the_wait(&mut self, event_loop: &ActiveEventLoop) {
        match self.awaited {
            Awaited::Redraw => {
                self.open_window.pause();
                self.wait(event_loop, Awaited::Redraw, None);
            }
            Awaited::Look if self.game.has_outside_news() == Some(false) => {
                self.await_redraw(event_loop, NextRedraw::OnActivity);
            }
            _ => self.ask_for_redraw(event_loop),
        }
    }

    fn close_or_ask(&mut self, event_loop: &ActiveEventLoop) {
        if self.game.may_close() {
            event_loop.exit();
        } else {
            // The screen has a question, which must be seen.
            self.open_window.window.set_minimized(false);
            self.open_window.note_activity();
            self.ask_for_redraw(event_loop);
        }
    }
}

impl App<'_> {
    fn fail(&mut self, event_loop: &ActiveEventLoop, error: WindowError) {
        self.failure.get_or_insert(error);
        event_loop.exit();
    }
}

impl ApplicationHandler<Message> for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some(mut game) = self.game.take() else { return };
        match OpenWindow::new(event_loop, self.proxy.clone(), &mut game, self.options) {
            Ok(open_window) => {
                self.running = Some(Running {
                    game,
                    open_window,
                    next_frame: Duration::ZERO,
                    awaited: Awaited::Redraw,
                    #[cfg(target_os = "macos")]
                    _menu: super::mac_menu::install(self.proxy.clone()).ok(),
                });
            }
            Err(error) => self.fail(event_loop, error),
        }
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, _: StartCause) {
        // A stream of input can keep the wait from ever ending by its own time.
        let is_due = matches!(event_loop.control_flow(), ControlFlow::WaitUntil(due) if due <= Instant::now());
        if is_due && let Some(running) = &mut self.running {
            running.end_the_wait(event_loop);
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, message: Message) {
        let Some(running) = &mut self.running else { return };
        match message {
            Message::ScreenReader(wish) => running.open_window.serve_screen_reader(wish),
            #[cfg(target_os = "macos")]
            Message::Quit => running.close_or_ask(event_loop),
        }
        running.wake(event_loop);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(running) = &mut self.running else { return };
        running.open_window.note(&event);
        if let Some(whereabouts) = self.crash_log.and_then(CrashLog::whereabouts) {
            running.game.warn(format!("Some work in the background has crashed. {whereabouts}"));
            self.crash_log = None;
        }
        match event {
            WindowEvent::CloseRequested => running.close_or_ask(event_loop),
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => match running.open_window.redraw(&mut running.game) {
                Ok(_) if running.open_window.is_closing => event_loop.exit(),
                Ok(next) => running.await_redraw(event_loop, next),
                Err(error) => self.fail(event_loop, error.into()),
            },
            _ => running.wake(event_loop),
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface and the clipboard must go while the display connection is still there. The game must write its
        // last now, since macOS ends the process straight after this when its user logs out.
        self.running = None;
    }
}
