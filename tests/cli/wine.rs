//! The program from the Windows archive, in its real window under Wine. `tests/systems` unpacks it.

use std::path::Path;
use std::process::Command;

use crate::desk::{Process, Window, take_the_desk, wait_for, xdotool};

fn under_wine(home: &Path, args: &[&str]) -> Command {
    let mut command = Command::new("wine");
    command.args(args).env("SOLSTICE_HOME", format!("Z:{}", home.display()));
    command
}

fn program() -> String {
    std::env::var("SOLSTICE_EXE").expect("tests/systems says where the program is")
}

#[test]
#[ignore = "tests/systems runs it"]
fn a_level_is_won_quit_and_found_saved() {
    let (_desk, home) = (take_the_desk(), tempfile::tempdir().unwrap());
    let mut window = Window::open(&mut under_wine(home.path(), &[&program()]));
    window.win_the_first_level();
    xdotool(&["key", "alt+F4"]);
    assert_eq!(window.process.status(), Some(0));
    assert!(std::fs::read_to_string(home.path().join("saves/progress.toml")).unwrap().contains("first-light"));

    let window = Window::open(&mut under_wine(home.path(), &[&program()]));
    xdotool(&["key", "Return"]);
    window.wait_for_title("Solstice: Over the hill");
}

#[test]
#[ignore = "tests/systems runs it"]
fn a_start_from_the_desktop_keeps_no_console_and_shows_its_error_in_a_dialog() {
    let (_desk, home) = (take_the_desk(), tempfile::tempdir().unwrap());
    // As for a double click, `start` gives it a console of its own.
    let mut started =
        Process::of(&mut under_wine(home.path(), &["start", "/wait", "/unix", &program(), "play", "none"]));
    let named = |title: &str| xdotool(&["search", "--onlyvisible", "--name", title]);
    let dialog = wait_for("the dialog", || Some(named("^Solstice$")).filter(|id| !id.is_empty()));
    wait_for("the console to close", || named(r"solstice\.exe").is_empty().then_some(()));
    xdotool(&["windowfocus", "--sync", &dialog, "key", "Return"]);
    assert_eq!(started.status(), Some(2));
}
