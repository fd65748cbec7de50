//! Drives the real window with xdotool. `tests/run` provides the X server.

use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::Ran;

/// In the 1280×760 window of the first level: the briefcase's one slot, and where the beam crosses the glyphs' row.
pub const MIRROR: (u32, u32) = (56, 385);
pub const CROSSING: (u32, u32) = (362, 340);

/// There is one pointer and one keyboard, so one test at a time has them.
pub fn take_the_desk() -> MutexGuard<'static, ()> {
    static DESK: Mutex<()> = Mutex::new(());
    DESK.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A program that ends with the test.
pub struct Process(pub Child);

impl Process {
    pub fn of(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("{command:?} did not start: {error}")))
    }

    pub fn status(&mut self) -> Option<i32> {
        wait_for("the program to end", || self.0.try_wait().unwrap()).code()
    }

    fn cpu_ticks(&self) -> u64 {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.0.id())).unwrap();
        stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    }

    /// The hundredths of a second of CPU time that it takes in the next two seconds.
    pub fn work(&self) -> u64 {
        let before = self.cpu_ticks();
        sleep(Duration::from_secs(2));
        self.cpu_ticks() - before
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

pub struct Window {
    pub process: Process,
    pub id: String,
}

pub fn xdotool(args: &[&str]) -> String {
    Ran::of(Command::new("xdotool").args(args)).out.trim().to_owned()
}

/// Software drawing on a busy machine is slow, so the patience is long.
pub fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(120), "waited in vain for {what}");
        sleep(Duration::from_millis(100));
    }
}

impl Window {
    pub fn open(command: &mut Command) -> Self {
        Self::open_at_scale(command, "1")
    }

    /// `scale` is the display's pixels to a point.
    pub fn open_at_scale(command: &mut Command, scale: &str) -> Self {
        assert!(std::env::var_os("DISPLAY").is_some(), "this test needs an X display; tests/run starts one");
        let process = Process::of(command.env_remove("WAYLAND_DISPLAY").env("WINIT_X11_SCALE_FACTOR", scale));
        let pid = process.0.id().to_string();
        let search = ["search", "--all", "--onlyvisible", "--pid", &pid, "--name", "^Solstice"];
        let id = wait_for("the window", || Some(xdotool(&search)).filter(|id| !id.is_empty()));
        xdotool(&["windowfocus", "--sync", &id]);
        Self { process, id }
    }

    /// From the title screen of a new player.
    pub fn win_the_first_level(&self) {
        xdotool(&["key", "Return"]);
        self.wait_for_title("Solstice: First light");
        self.drag(MIRROR, CROSSING);
        self.wait_for_title("Solstice: First light (won)");
    }

    /// Takes a win back and makes it again, which needs the board, its history and a tracer.
    pub fn undo_and_redo_the_win(&self) {
        xdotool(&["key", "ctrl+z"]);
        self.wait_for_title("Solstice: First light");
        xdotool(&["key", "ctrl+y"]);
        self.wait_for_title("Solstice: First light (won)");
    }

    pub fn point(&self, (x, y): (u32, u32)) {
        xdotool(&["mousemove", "--window", &self.id, &x.to_string(), &y.to_string()]);
    }

    pub fn drag(&self, from: (u32, u32), to: (u32, u32)) {
        self.point(from);
        xdotool(&["mousedown", "1"]);
        self.point(to);
        xdotool(&["mouseup", "1"]);
    }

    pub fn wait_for_title(&self, title: &str) {
        wait_for(title, || (xdotool(&["getwindowname", &self.id]) == title).then_some(()));
    }
}
