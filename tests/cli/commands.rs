use serde_json::json;

use crate::{Ran, level_file, project_file, run, solstice};

const TWO_SUNS: &str = r#"
format = 1
title = "Two \u001b[31msuns"
size = [4, 3]
pieces = [
  { kind = "sun", at = [0, 2], color = "red", name = "a" },
  { kind = "sun", at = [0, 0], angle = 15 },
  { kind = "crystal", at = [3, 2], color = "blue" },
  { kind = "crystal", at = [3, 1] },
]
cases = [{}, { off = ["a"] }]
"#;

/// No backend of this name exists, so wgpu finds no adapter.
fn without_adapter(args: &[&str]) -> Ran {
    Ran::of(solstice(args).env("WGPU_BACKEND", "none"))
}

#[test]
fn trace_prints_the_same_json_from_every_engine() {
    let (_folder, file) = level_file(TWO_SUNS);
    let slanted = json!({"from": [0, 0], "angle": 15, "lane": 0, "color": "white", "to": [3, 1]});
    let straight = json!({"from": [0, 2], "angle": 0, "lane": 0, "color": "red", "to": [3, 2]});
    let case = |rays| json!({"status": "stable", "rounds": 1, "passed": false, "lit": [[3, 1]], "rays": rays});
    for (asked, engine) in [("cpu", "cpu"), ("gpu", "gpu"), ("auto", "gpu"), ("both", "both")] {
        let expected = json!({"engine": engine, "won": false, "cases": [case(json!([slanted, straight])), case(json!([slanted]))]});
        assert_eq!(run(&["trace", &file, "--json", "--engine", asked]).json(), expected);
    }
}

#[test]
fn trace_tells_people_why_each_target_is_dark_and_prints_no_escapes() {
    let (_folder, file) = level_file(TWO_SUNS);
    let expected = r#"Two \u{1b}[31msuns: not won
Case 1 fails: stable after 1 round, 2 rays.
  The crystal at [3, 2] needs blue, gets red.
Case 2 (with "a" off) fails: stable after 1 round, 1 ray.
  The crystal at [3, 2] needs blue, gets no light.
Traced on the CPU.
"#;
    let ran = run(&["trace", &file, "--engine", "cpu"]);
    assert_eq!((ran.status, ran.out.as_str(), ran.err.as_str()), (0, expected, ""));
}

#[test]
fn bad_input_is_status_2_with_its_cause() {
    let (folder, file) = level_file(TWO_SUNS);
    let (_bad_folder, bad) = level_file(&TWO_SUNS.replace("angle = 15", "angle = 16"));
    let png = folder.path().join("out.png").display().to_string();
    for command in ["trace", "play", "edit", "bench", "solve", "share"] {
        run(&[command, &bad]).assert_refused(&format!("{bad}:7: angle 16 is not a multiple of 15"));
    }
    run(&["trace", "no-such-level.toml"]).assert_refused("no-such-level.toml: cannot be read");
    run(&["trace", &file, "--solution"]).assert_refused("stores no `solution`");
    run(&["trace", &file, "--engine", "abacus"]).assert_refused("possible values");
    run(&["render", &file, "-o", &png, "--case", "3"]).assert_refused("there is no case 3");
    run(&["render", &file, "-o", &png, "--size", "9000x100"]).assert_refused("8192");
    run(&["render", &file, "-o", &file]).assert_refused("is the level itself");
    run(&["render", &file, "-o", &format!("{png}/inside.png"), "--size", "64x64"]).assert_refused("cannot write");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn without_an_adapter_auto_falls_back_and_gpu_does_not() {
    let level = project_file("tests/levels/samples/01-first-light.toml");
    let ran = without_adapter(&["trace", &level, "--solution", "--json"]);
    assert_eq!((&ran.json()["engine"], &ran.json()["won"]), (&json!("cpu"), &json!(true)));
    assert!(ran.err.contains("Tracing on the CPU"));
    for args in
        [&["trace", &level, "--engine", "gpu"][..], &["render", &level, "-o", "unwritten.png"], &["verify"], &[]]
    {
        let ran = without_adapter(args);
        ran.assert_refused("mesa-vulkan-drivers");
        assert!(ran.err.contains("--engine cpu"));
    }
    assert_eq!(without_adapter(&["bench", &level, "--json"]).json()["traces"][0]["gpu_ms"], json!(null));
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_the_window_says_what_works() {
    Ran::of(solstice(&[]).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY")).assert_refused("`solstice trace FILE`");
}

#[test]
fn render_writes_a_png_of_the_size_and_case_asked_for() {
    let (folder, level) = (tempfile::tempdir().unwrap(), project_file("tests/levels/every-kind.toml"));
    let brightness = |case: &str| {
        let png = folder.path().join("out.png");
        let ran =
            run(&["render", &level, "-o", png.to_str().unwrap(), "--solution", "--size", "333x200", "--case", case]);
        assert_eq!(ran.status, 0, "{}", ran.err);
        let mut reader = png::Decoder::new(std::io::Cursor::new(std::fs::read(png).unwrap())).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut pixels).unwrap();
        assert_eq!((info.width, info.height), (333, 200));
        pixels.into_iter().map(u64::from).sum::<u64>()
    };
    assert!(brightness("1") > brightness("2") * 21 / 20, "case 2 has its suns off");
}

#[test]
fn verify_finds_no_difference_on_a_sample() {
    let ran = run(&["verify", "--boards", "150", "--seed", "9"]);
    assert!(ran.status == 0 && ran.out.ends_with("No difference on 150 boards from seed 9.\n"), "{}", ran.out);
}

#[test]
#[cfg(target_os = "linux")]
fn the_gl_backend_gives_the_same_light_and_the_same_proof() {
    let on_gl = |args: &[&str]| Ran::of(solstice(args).env("WGPU_BACKEND", "gl"));
    let ran = on_gl(&["verify", "--boards", "60", "--seed", "4"]);
    assert!(ran.status == 0 && ran.out.contains(", Gl"), "{}{}", ran.out, ran.err);
    let level = project_file("tests/levels/samples/01-first-light.toml");
    let proof = on_gl(&["solve", &level, "--engine", "gpu", "--json"]).json();
    assert!(proof["fewest"] == 1 && proof["candidates"]["gpu"].as_u64() > Some(0), "{proof}");
}

/// Lavapipe's memory is the process's own, so a limit on that is a small GPU.
#[test]
#[cfg(target_os = "linux")]
fn running_out_of_gpu_memory_is_a_message() {
    let (folder, level) = (tempfile::tempdir().unwrap(), project_file("tests/levels/every-kind.toml"));
    let png = folder.path().join("out.png");
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", r#"ulimit -d 400000 && exec "$@""#, "sh", env!("CARGO_BIN_EXE_solstice")]);
    limited.args(["render", &level, "--size", "8192x8192", "-o"]).arg(&png);
    limited.envs([("WGPU_BACKEND", "vulkan"), ("VK_LOADER_DRIVERS_SELECT", "*lvp*"), ("LP_NUM_THREADS", "2")]);
    Ran::of(&mut limited).assert_refused("the GPU ran out of memory");
    assert!(!png.exists());
}

#[test]
fn bench_times_both_engines_on_a_file_and_names_the_adapter() {
    let figures = run(&["bench", &project_file("tests/levels/samples/01-first-light.toml"), "--json"]).json();
    let trace = &figures["traces"][0];
    assert!(figures["adapter"].is_string() && figures["traces"].as_array().unwrap().len() == 1);
    assert_eq!((&trace["name"], &trace["rays"]), (&json!("01-first-light"), &json!(6)));
    assert!(trace["cpu_ms"].as_f64().unwrap() > 0.0 && trace["gpu_ms"].as_f64().unwrap() > 0.0);
}

#[test]
fn bench_times_the_steps_and_the_pictures_of_a_machine_in_a_file() {
    let figures = run(&["bench", &project_file("tests/levels/format-2.toml"), "--only", "machines", "--json"]).json();
    assert_eq!((&figures["traces"], &figures["machines"][0]["name"]), (&json!([]), &json!("format-2")));
    for key in ["cpu_steps_a_second", "gpu_steps_a_second", "edit_to_picture_ms", "step_to_picture_ms"] {
        assert!(figures["machines"][0][key].as_f64().unwrap() > 0.0, "{key}");
    }
}

#[test]
fn bench_times_the_compiled_engine_beside_the_tracer() {
    let figures = run(&["bench", &project_file("examples/count-and-add.toml"), "--only", "compiled", "--json"]).json();
    assert_eq!((&figures["machines"], &figures["compiled"][0]["name"]), (&json!([]), &json!("count-and-add")));
    for key in ["gates", "traced_steps_a_second", "compiled_steps_a_second", "edit_to_running_ms"] {
        assert!(figures["compiled"][0][key].as_f64().unwrap() > 0.0, "{key}");
    }
}

#[test]
fn bench_runs_only_the_section_asked_for() {
    let figures = run(&["bench", "--only", "frames", "--json"]).json();
    for section in ["traces", "machines", "compiled", "equal", "proofs", "searches", "latencies"] {
        assert_eq!(figures[section], json!([]));
    }
    let [floor, frame] = ["floor_ms", "median_ms"].map(|key| figures["frames"][0][key].as_f64().unwrap());
    assert!(floor > 0.0 && frame > 0.0);
    let level = project_file("tests/levels/format-1.toml");
    run(&["bench", &level, "--only", "proofs"]).assert_refused("only by `--only traces`");
}

#[test]
fn a_render_scale_that_is_no_such_number_is_refused() {
    for wrong in ["half", "0", "50", "NaN"] {
        Ran::of(solstice(&[]).env("SOLSTICE_RENDER_SCALE", wrong)).assert_refused("a number from 0.25 to 1");
    }
}

#[test]
fn help_and_version_answer() {
    assert_eq!(run(&["--version"]).out, format!("solstice {}\n", env!("CARGO_PKG_VERSION")));
    let help = run(&["--help"]).out;
    for command in
        ["play", "edit", "share", "unshare", "trace", "render", "verify", "solve", "check", "generate", "bench"]
    {
        assert!(help.contains(command) && run(&[command, "--help"]).out.contains("Usage"));
    }
}

#[test]
fn a_share_code_is_made_and_read_on_the_command_line() {
    let file = project_file("tests/levels/format-1.toml");
    let (code, text) = (run(&["share", &file]).out, std::fs::read_to_string(&file).unwrap());
    assert_eq!(run(&["unshare", &code[..30], &code[30..]]).out, text);
    let sample = std::fs::File::open(project_file("tests/levels/share-code-1.txt")).unwrap();
    assert_eq!(Ran::of(solstice(&["unshare"]).stdin(sample)).out, text);
    run(&["unshare", &code[..code.len() - 9]]).assert_refused("damaged or cut short");
}

#[test]
fn the_bench_saves_its_own_boards_as_levels() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run(&["bench", "--save-boards", folder.path().join("new").to_str().unwrap()]).status, 0);
    for (name, rays) in [("serpent", 1023), ("chain", 501)] {
        let file = folder.path().join(format!("new/{name}.toml"));
        let trace = run(&["trace", file.to_str().unwrap(), "--engine", "cpu", "--json"]).json();
        assert!(trace["won"] == true && trace["cases"][0]["rays"].as_array().unwrap().len() == rays, "{name}");
    }
}

#[test]
fn a_command_that_replaces_a_level_keeps_it_and_a_dash_is_standard_output() {
    let sample = project_file("tests/levels/format-1.toml");
    let (code, text) = (run(&["share", &sample]).out, std::fs::read_to_string(&sample).unwrap());
    let commands: [&[&str]; 3] =
        [&["unshare", &code], &["generate", "--tier", "1", "--seed", "1"], &["render", &sample, "--size", "32x32"]];
    for command in commands {
        let (folder, path) = level_file("format = 1 # half written");
        let kept = format!("{path}.kept-1");
        let [first, again] = [(); 2].map(|()| run(&[command, &["-o", &path]].concat()));
        assert!(first.status == 0 && first.err.contains(&kept), "{}", first.err);
        // Drivers write to standard error too.
        assert!(again.status == 0 && !again.err.contains("solstice:"), "{}", again.err);
        assert_eq!(std::fs::read_to_string(kept).unwrap(), "format = 1 # half written");
        let printed = solstice(&[command, &["-o", "-"]].concat()).current_dir(folder.path()).output().unwrap().stdout;
        assert_eq!((printed, folder.path().read_dir().unwrap().count()), (std::fs::read(&path).unwrap(), 2));
    }
    let (_folder, message) = level_file(&format!("Try this: **{}**, have fun", code.trim()));
    assert_eq!(run(&["unshare", &run(&["share", &message]).out]).out, text);
}
