//! The program on a driver that fails, as real ones do.

use std::path::PathBuf;
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use crate::desk::{Window, take_the_desk, wait_for, xdotool};
use crate::{Ran, project_file, solstice};

const LEVEL: &str = "tests/levels/samples/01-first-light.toml";

/// The driver of `stand_ins/driver.rs`, in a folder that is also the user's.
struct Driver(tempfile::TempDir);

impl Driver {
    fn build() -> Self {
        let driver = Self(tempfile::tempdir().unwrap());
        let mut rustc = Command::new("rustc");
        rustc.args([
            "--edition=2024",
            "--crate-type=cdylib",
            "-Dwarnings",
            &project_file("tests/cli/stand_ins/driver.rs"),
        ]);
        let built = Ran::of(rustc.arg("-o").arg(driver.file("driver.so")));
        assert_eq!(built.status, 0, "{}", built.err);
        let about = serde_json::json!({ "library_path": driver.file("driver.so"), "api_version": "1.3.0" });
        let manifest = serde_json::json!({ "file_format_version": "1.0.0", "ICD": about });
        std::fs::write(driver.file("driver.json"), manifest.to_string()).unwrap();
        driver
    }

    fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn solstice(&self, backends: &str, args: &[&str]) -> Command {
        let mut command = solstice(args);
        command.envs([("FAULTS", self.0.path()), ("SOLSTICE_HOME", self.0.path())]);
        command.env("VK_ICD_FILENAMES", self.file("driver.json")).env("WGPU_BACKEND", backends);
        command
    }

    fn order(&self, fault: &str) {
        std::fs::write(self.file(fault), "").unwrap();
    }

    fn lose_the_device_in(&self, call: &str) {
        self.order(&format!("{call}.lose"));
        wait_for(call, || (!self.file(&format!("{call}.lose")).exists()).then_some(()));
    }
}

#[test]
fn a_won_level_outlives_a_device_that_is_lost_in_any_call_and_stays_away_for_a_while() {
    let _desk = take_the_desk();
    let calls = [
        "vkWaitSemaphores",
        "vkQueueSubmit",
        "vkGetSemaphoreCounterValue",
        "vkAcquireNextImageKHR",
        "vkQueuePresentKHR",
    ];
    for call in &calls[..if std::env::var_os("SOLSTICE_TEST_SCALE").is_some() { calls.len() } else { 1 }] {
        let driver = Driver::build();
        let window = Window::open(&mut driver.solstice("vulkan", &["--engine", "gpu"]));
        window.win_the_first_level();
        driver.order("vkCreateDevice.fail");
        driver.lose_the_device_in(call);
        sleep(Duration::from_secs(1));
        std::fs::remove_file(driver.file("vkCreateDevice.fail")).unwrap();
        window.undo_and_redo_the_win();
        assert!(!driver.file("crash.log").exists(), "{call}");
    }
}

#[test]
fn a_command_says_that_its_device_was_lost() {
    let driver = Driver::build();
    driver.order("vkWaitSemaphores.lose");
    let ran = Ran::of(&mut driver.solstice("vulkan", &["trace", &project_file(LEVEL), "--engine", "gpu"]));
    ran.assert_refused("the GPU was lost");
}

#[test]
fn an_adapter_whose_pipelines_do_not_build_gives_way_to_the_next_or_to_the_cpu() {
    let (_desk, driver) = (take_the_desk(), Driver::build());
    driver.order("vkCreateComputePipelines.fail");
    let traced = Ran::of(&mut driver.solstice("vulkan,gl", &["trace", &project_file(LEVEL), "--engine", "gpu"]));
    assert!(traced.out.contains("Gl, software"), "{}{}", traced.out, traced.err);

    let said = std::fs::File::create(driver.file("said")).unwrap();
    let window = Window::open(driver.solstice("vulkan", &[]).stderr(said));
    xdotool(&["key", "Return"]);
    window.wait_for_title("Solstice: First light");
    assert!(std::fs::read_to_string(driver.file("said")).unwrap().contains("light is traced on the CPU"));
}
