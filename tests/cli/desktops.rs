//! The game among the real parts of other Linux desktops. `tests/systems` installs them.

use std::io::{BufRead as _, BufReader, Read as _};
use std::os::unix::fs::{MetadataExt as _, PermissionsExt as _};
use std::os::unix::process::CommandExt as _;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::desk::{Process, Window, take_the_desk, wait_for, xdotool};
use crate::{Ran, level_file, solstice};

/// The first tool wins when it is set down in the middle, where a key puts it unless the pointer is on another cell.
const ONE_KEY_LEVEL: &str = r#"
format = 1
title = "Keys"
size = [5, 5]
snap = 45
tools = { mirror = 1 }
pieces = [
  { kind = "sun", at = [0, 2], angle = 0 },
  { kind = "crystal", at = [2, 0] },
]
"#;
const MIDDLE: (u32, u32) = (640, 385);

/// A desktop of its own, whose servers are all found in one folder.
struct Session(tempfile::TempDir);

impl Session {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn folder(&self) -> &Path {
        self.0.path()
    }

    fn within(&self, mut command: Command) -> Command {
        command.envs(["HOME", "XDG_RUNTIME_DIR", "SOLSTICE_HOME"].map(|name| (name, self.folder())));
        command.env_remove("XDG_CONFIG_HOME");
        command.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}/bus", self.folder().display()));
        command.env("PULSE_SERVER", format!("unix:{}/pulse/native", self.folder().display()));
        command.env("WAYLAND_DISPLAY", "wayland-1").env("SWAYSOCK", self.folder().join("sway"));
        command
    }

    /// The words of `line` are parted by spaces.
    fn command(&self, line: &str) -> Command {
        let words: Vec<&str> = line.split(' ').collect();
        let mut command = Command::new(words[0]);
        command.args(&words[1..]);
        self.within(command)
    }

    fn run(&self, line: &str) -> String {
        Ran::of(&mut self.command(line)).out
    }

    fn wait_until(&self, line: &str, words: &str) {
        wait_for(&format!("`{line}` to say {words}"), || self.run(line).contains(words).then_some(()));
    }

    fn start_sound_server(&self) -> Process {
        let modules = "-L module-native-protocol-unix -L module-null-sink";
        let server =
            Process::of(&mut self.command(&format!("pulseaudio -n --exit-idle-time=-1 --log-level=0 {modules}")));
        self.wait_until("pactl list short sinks", "null");
        server
    }

    fn wait_for_sound_on(&self, sink: &str) {
        let mut record = self.command(&format!("parec --format=s16le --latency-msec=50 --device={sink}.monitor"));
        let mut recorder = Process::of(record.stdout(Stdio::piped()));
        wait_for(&format!("sound on {sink}"), || {
            let mut samples = [0; 1 << 16];
            recorder.0.stdout.as_mut()?.read_exact(&mut samples).ok()?;
            samples.chunks(2).any(|sample| i16::from_le_bytes([sample[0], sample[1]]) > 50).then_some(())
        });
    }
}

#[test]
#[ignore = "tests/systems runs it"]
fn sound_comes_with_a_late_server_returns_after_its_restart_and_follows_the_default_device() {
    let (_desk, session) = (take_the_desk(), Session::new());
    let window = Window::open(&mut session.within(solstice(&[])));
    window.win_the_first_level();
    let server = session.start_sound_server();
    session.wait_for_sound_on("null");
    drop(server);
    let _server = session.start_sound_server();
    session.wait_for_sound_on("null");
    let headphones = session.run("pactl load-module module-null-sink sink_name=headphones");
    session.run("pactl set-default-sink headphones");
    session.wait_for_sound_on("headphones");
    session.run(&format!("pactl unload-module {}", headphones.trim()));
    session.wait_for_sound_on("null");
    window.undo_and_redo_the_win();
}

#[test]
#[ignore = "tests/systems runs it"]
fn a_level_is_won_on_wayland_and_a_hidden_window_stops_drawing_and_sounding() {
    let (_desk, session, (_folder, level)) = (take_the_desk(), Session::new(), level_file(ONE_KEY_LEVEL));
    let _server = session.start_sound_server();
    let mut sway = session.command("sway --config /dev/null");
    sway.envs([("WLR_BACKENDS", "headless"), ("WLR_RENDERER", "pixman"), ("WLR_LIBINPUT_NO_DEVICES", "1")]);
    // Sway will not run as root.
    if session.folder().metadata().unwrap().uid() == 0 {
        std::fs::set_permissions(session.folder(), std::fs::Permissions::from_mode(0o777)).unwrap();
        sway.uid(65534).gid(65534);
    }
    let _sway = Process::of(sway.env_remove("WAYLAND_DISPLAY").env_remove("DISPLAY"));
    session.wait_until("swaymsg -t get_outputs", "HEADLESS");
    let _keyboard = Process::of(&mut session.command("wtype -s 600000"));
    for mode in ["vsync", "mailbox"] {
        std::fs::create_dir_all(session.folder().join("saves")).unwrap();
        let settings = format!("format = 1\npresent_mode = \"{mode}\"\n");
        std::fs::write(session.folder().join("saves/settings.toml"), settings).unwrap();
        let game = Process::of(session.within(solstice(&["play", &level])).env_remove("DISPLAY"));
        session.wait_until("swaymsg -t get_tree", r#""app_id": "solstice""#);
        session.run("wtype -s 500 1 -s 500 -k Return");
        session.wait_until("swaymsg -t get_tree", "Solstice: Keys (won)");
        session.wait_until("pactl list sink-inputs", "Corked: no");

        session.run("swaymsg move scratchpad");
        session.wait_until("pactl list sink-inputs", "Corked: yes");
        let hidden = game.work();
        session.run("swaymsg scratchpad show");
        session.wait_until("pactl list sink-inputs", "Corked: no");
        let shown = game.work();
        assert!(5 * hidden < shown, "{mode}: {hidden} ticks while hidden, and {shown} while shown");
        drop(game);
        wait_for("the window to go", || (!session.run("swaymsg -t get_tree").contains("solstice")).then_some(()));
    }
}

#[test]
#[ignore = "tests/systems runs it"]
fn a_screen_reader_hears_of_the_cell_under_the_keyboard() {
    let (_desk, session, (_folder, level)) = (take_the_desk(), Session::new(), level_file(ONE_KEY_LEVEL));
    let address = format!("unix:path={}/bus", session.folder().display());
    let _bus = Process::of(&mut session.command(&format!("dbus-daemon --session --nofork --address={address}")));
    let ask = "dbus-send --session --print-reply=literal --dest=org.a11y.Bus /org/a11y/bus";
    session.wait_until(&format!("{ask} org.a11y.Bus.GetAddress"), "unix:");
    let readers_bus = session.run(&format!("{ask} org.a11y.Bus.GetAddress"));
    let mut listen = session.command(&format!("dbus-monitor --address {} member=Announcement", readers_bus.trim()));
    let mut listener = Process::of(listen.stdout(Stdio::piped()));
    let (said, heard) = std::sync::mpsc::channel();
    let lines = BufReader::new(listener.0.stdout.take().unwrap()).lines();
    std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| said.send(line)));

    let window = Window::open(&mut session.within(solstice(&["play", &level])));
    window.point(MIDDLE);
    for switch in ["IsEnabled", "ScreenReaderEnabled"] {
        let set = "org.freedesktop.DBus.Properties.Set string:org.a11y.Status";
        session.run(&format!("{ask} {set} string:{switch} variant:boolean:true"));
    }
    wait_for("the cell to be spoken of", || {
        xdotool(&["key", "--delay", "700", "Left", "Right"]);
        heard.try_iter().find(|line| line.contains("Column 2, row 3: empty. Light passes: white heading east."))
    });
}

#[test]
#[ignore = "tests/systems runs it"]
fn digits_work_on_a_french_keyboard_and_shortcuts_on_a_russian_one() {
    let (_desk, session, (_folder, level)) = (take_the_desk(), Session::new(), level_file(ONE_KEY_LEVEL));
    // X11's codes for the keys in the places of 1, Enter, left Ctrl and Z on an American keyboard.
    let (one, enter, ctrl_z) = ("10", "36", "37+52");
    session.run("setxkbmap fr");
    let window = Window::open(&mut session.within(solstice(&["play", &level])));
    window.point(MIDDLE);
    xdotool(&["key", "--delay", "500", one, enter]);
    window.wait_for_title("Solstice: Keys (won)");
    session.run("setxkbmap ru");
    assert!(session.run("setxkbmap -query").contains("ru"));
    xdotool(&["key", ctrl_z]);
    window.wait_for_title("Solstice: Keys");
    session.run("setxkbmap us");
}
