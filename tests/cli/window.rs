//! Drives the real window with xdotool. `tests/run` provides the X server.

use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::{Ran, solstice};

/// In the 1280×760 window of the first level: the briefcase's one slot, and where the beam crosses the glyphs' row.
const MIRROR: (u32, u32) = (56, 385);
const CROSSING: (u32, u32) = (362, 340);

/// There is one pointer and one keyboard, so one test at a time has them.
fn take_the_desk() -> MutexGuard<'static, ()> {
    static DESK: Mutex<()> = Mutex::new(());
    DESK.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Window {
    process: Child,
    id: String,
}

fn xdotool(args: &[&str]) -> String {
    Ran::of(Command::new("xdotool").args(args)).out.trim().to_owned()
}

/// Software drawing on a busy machine is slow, so the patience is long.
fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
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
    fn open(command: &mut Command) -> Self {
        assert!(std::env::var_os("DISPLAY").is_some(), "this test needs an X display; tests/run starts one");
        let process = command.env_remove("WAYLAND_DISPLAY").env("WINIT_X11_SCALE_FACTOR", "1").spawn().unwrap();
        let mut window = Self { process, id: String::new() };
        let pid = window.process.id().to_string();
        let search = ["search", "--all", "--onlyvisible", "--pid", &pid, "--name", "Solstice"];
        window.id = wait_for("the window", || Some(xdotool(&search)).filter(|id| !id.is_empty()));
        xdotool(&["windowfocus", "--sync", &window.id]);
        window
    }

    fn point(&self, (x, y): (u32, u32)) {
        xdotool(&["mousemove", "--window", &self.id, &x.to_string(), &y.to_string()]);
    }

    fn drag(&self, from: (u32, u32), to: (u32, u32)) {
        self.point(from);
        xdotool(&["mousedown", "1"]);
        self.point(to);
        xdotool(&["mouseup", "1"]);
    }

    fn cpu_ticks(&self) -> u64 {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.process.id())).unwrap();
        stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    }

    fn wait_for_title(&self, title: &str) {
        wait_for(title, || (xdotool(&["getwindowname", &self.id]) == title).then_some(()));
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[test]
fn the_first_level_is_won_with_real_mouse_events_on_either_engine_and_outlives_a_lost_device() {
    let _desk = take_the_desk();
    for engine in ["gpu", "cpu"] {
        let home = tempfile::tempdir().unwrap();
        let window = Window::open(solstice(&["--engine", engine]).env("SOLSTICE_HOME", home.path()));
        xdotool(&["key", "Return"]);
        window.wait_for_title("Solstice: First light");
        window.drag(MIRROR, CROSSING);
        window.wait_for_title("Solstice: First light (won)");
        // Shift+F3 destroys the device. The board and its history must be there on the new one.
        xdotool(&["key", "F3", "shift+F3", "ctrl+z"]);
        window.wait_for_title("Solstice: First light");
        xdotool(&["key", "ctrl+y"]);
        window.wait_for_title("Solstice: First light (won)");
        xdotool(&["key", "Return"]);
        window.wait_for_title("Solstice: Over the hill");
    }
}

#[test]
fn an_adapter_without_compute_shaders_plays_on_the_cpu_and_says_so() {
    let (_desk, home) = (take_the_desk(), tempfile::tempdir().unwrap());
    let on_old_gl = |args: &[&str]| {
        let mut command = solstice(args);
        command.env("SOLSTICE_HOME", home.path()).env("WGPU_BACKEND", "gl");
        command.env("MESA_GL_VERSION_OVERRIDE", "3.3").env("MESA_GLES_VERSION_OVERRIDE", "3.0");
        command.env("MESA_EXTENSION_OVERRIDE", "-GL_ARB_compute_shader");
        command
    };
    Ran::of(&mut on_old_gl(&["--engine", "gpu"])).assert_refused("compute shaders");
    let said = home.path().join("said");
    let window = Window::open(on_old_gl(&[]).stderr(std::fs::File::create(&said).unwrap()));
    xdotool(&["key", "Return"]);
    window.wait_for_title("Solstice: First light");
    window.drag(MIRROR, CROSSING);
    window.wait_for_title("Solstice: First light (won)");
    assert!(std::fs::read_to_string(said).unwrap().contains("light is traced on the CPU"));
}

#[test]
fn a_window_left_without_the_focus_stops_working_and_wakes_to_a_drag() {
    let (_desk, home) = (take_the_desk(), tempfile::tempdir().unwrap());
    let open = || Window::open(solstice(&[]).env("SOLSTICE_HOME", home.path()));
    let window = open();
    xdotool(&["key", "Return"]);
    window.wait_for_title("Solstice: First light");
    drop(open());
    wait_for("the window to rest", || {
        let before = window.cpu_ticks();
        sleep(Duration::from_secs(2));
        (window.cpu_ticks() == before).then_some(())
    });
    window.drag(MIRROR, CROSSING);
    window.wait_for_title("Solstice: First light (won)");
}

#[test]
fn unsaved_work_in_the_real_editor_survives_a_kill() {
    let (_desk, home) = (take_the_desk(), tempfile::tempdir().unwrap());
    let editor = || Window::open(solstice(&["edit"]).env("SOLSTICE_HOME", home.path()));
    let window = editor();
    xdotool(&["key", "w"]);
    window.drag((300, 300), (620, 300));
    window.wait_for_title("Solstice editor: new level (unsaved)");
    let drafts = || home.path().join("drafts").read_dir().into_iter().flatten().flatten();
    wait_for("the recovery copy", || {
        drafts().find(|entry| entry.path().extension().is_some_and(|ending| ending == "draft"))
    });
    drop(window);

    // The question has no field, so Tab reaches its first button, "Restore it".
    let window = editor();
    wait_for("the draft to be restored", || {
        xdotool(&["key", "--delay", "400", "Tab", "Return"]);
        sleep(Duration::from_secs(2));
        xdotool(&["getwindowname", &window.id]).ends_with("(unsaved)").then_some(())
    });
}
