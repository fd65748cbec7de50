//! Play and editing in the real window.

use std::thread::sleep;
use std::time::Duration;

use crate::desk::{CROSSING, MIRROR, Window, take_the_desk, wait_for, xdotool};
use crate::{Ran, solstice};

#[test]
fn the_first_level_is_won_with_real_mouse_events_on_the_cpu_and_outlives_a_destroyed_device() {
    let (_desk, home) = (take_the_desk(), tempfile::tempdir().unwrap());
    let window = Window::open(solstice(&["--engine", "cpu"]).env("SOLSTICE_HOME", home.path()));
    window.win_the_first_level();
    xdotool(&["key", "F3", "shift+F3"]);
    window.undo_and_redo_the_win();
    xdotool(&["key", "Return"]);
    window.wait_for_title("Solstice: Over the hill");
}

#[test]
fn the_window_fits_a_screen_that_is_small_for_its_scale_and_logs_when_asked() {
    let (_desk, home) = (take_the_desk(), tempfile::tempdir().unwrap());
    let said = home.path().join("said");
    let mut command = solstice(&[]);
    command.env("SOLSTICE_HOME", home.path()).env("RUST_LOG", "wgpu_hal=debug");
    let window = Window::open_at_scale(command.stderr(std::fs::File::create(&said).unwrap()), "2");
    let sides = |text: &str| text.split([' ', 'x']).map(|side| side.parse().unwrap()).collect::<Vec<u32>>();
    let screen = sides(&xdotool(&["getdisplaygeometry"]));
    let size = sides(xdotool(&["getwindowgeometry", &window.id]).rsplit(' ').next().unwrap());
    assert!(size[0] < screen[0] && size[1] + 150 < screen[1], "{size:?} on {screen:?}");
    assert!(std::fs::read_to_string(said).unwrap().contains("DEBUG wgpu_hal"));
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
    window.win_the_first_level();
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
    wait_for("the window to rest", || (window.process.work() == 0).then_some(()));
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

#[test]
fn a_panic_leaves_the_unsaved_work_and_a_log_and_says_where() {
    let (_desk, home) = (take_the_desk(), tempfile::tempdir().unwrap());
    let said = std::fs::File::create(home.path().join("said")).unwrap();
    let mut window = Window::open(solstice(&["edit"]).env("SOLSTICE_HOME", home.path()).stderr(said));
    xdotool(&["key", "w"]);
    window.drag((300, 300), (620, 300));
    xdotool(&["key", "F3", "ctrl+F3"]);
    assert_eq!(window.process.status(), Some(101));

    let (log, drafts) = (home.path().join("crash.log"), home.path().join("drafts"));
    let said = std::fs::read_to_string(home.path().join("said")).unwrap();
    assert!([&log, &drafts].iter().all(|path| said.contains(path.to_str().unwrap())), "{said}");
    let log = std::fs::read_to_string(log).unwrap();
    assert!(log.contains("rehearsal of a crash") && log.contains("solstice::edges::app::"), "{log}");
    let kept = drafts.read_dir().unwrap().map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap());
    assert!(kept.collect::<String>().matches("wall").count() > 3);
}
