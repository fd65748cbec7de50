//! The program as its users meet it: its commands, and the real window.

#![cfg(test)]

mod build_levels;
mod commands;
mod data;
mod engine;
mod equal;
mod machines;
mod packs;
mod pictures;
mod proofs;
mod publishing;
mod stream;
mod verilog;
#[cfg(unix)]
mod your_tracer;

// These drive windows through X11.
#[cfg(target_os = "linux")]
mod desk;
#[cfg(target_os = "linux")]
mod desktops;
#[cfg(target_os = "linux")]
mod drivers;
#[cfg(target_os = "linux")]
mod window;
#[cfg(target_os = "linux")]
mod wine;

use std::path::PathBuf;
use std::process::Command;

fn project_file(path: &str) -> String {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(path).display().to_string()
}

fn solstice(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_solstice"));
    command.args(args).env("SOLSTICE_HOME", PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("home"));
    command
}

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Ran {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    #[track_caller]
    fn json(&self) -> serde_json::Value {
        assert_eq!(self.status, 0, "{}", self.err);
        serde_json::from_str(&self.out).unwrap()
    }

    #[track_caller]
    fn assert_refused(&self, words: &str) {
        assert_eq!((self.status, self.out.as_str()), (2, ""), "{}", self.err);
        assert!(self.err.contains(words) && !self.err.contains("panicked"), "{}", self.err);
    }
}

/// Runs a command with `input` on its standard input.
fn run_on(args: &[&str], input: &[u8]) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("input");
    std::fs::write(&path, input).unwrap();
    Ran::of(solstice(args).stdin(std::fs::File::open(path).unwrap()))
}

fn run(args: &[&str]) -> Ran {
    Ran::of(&mut solstice(args))
}

/// A level file that lasts as long as the value.
fn level_file(text: &str) -> (tempfile::TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.toml");
    std::fs::write(&path, text).unwrap();
    (folder, path.display().to_string())
}
