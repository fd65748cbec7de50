//! `verify --against`: the example tracer, copies of it with a slip each, and programs that misbehave.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::{Ran, project_file, run, solstice};

const EXAMPLE: &str = include_str!("../../examples/tracer.py");

/// Each slip is a name, a part of the example, and what a careless reader of the rules might write in its place.
const SLIPS: [[&str; 3]; 24] = [
    ["offsets round toward zero", "(abs(cross) + 1024) // 2048", "abs(cross) // 2048"],
    ["lanes run to the left", "ray.lane + centre_offset", "centre_offset - ray.lane"],
    ["a graze misses", "abs(offset) <= reach", "abs(offset) < reach"],
    ["a wall at 45° reaches a lane less", "[15, 19, 21, 22, 21, 19]", "[15, 19, 21, 21, 21, 19]"],
    ["a plate at 75° reaches a lane more", "7, 3, 1, 3, 7", "7, 4, 1, 4, 7"],
    ["a disc reaches a lane more", "    return 12\n", "    return 13\n"],
    ["a pit stops light", "        return -1\n", "        return 12\n"],
    ["the outermost lanes are clamped", "piece, offset = hit\n", "piece, offset = hit[0], max(-14, min(14, hit[1]))\n"],
    ["a mirror keeps the lane's sign", "(2 * a + 12 - d) % 24, -offset", "(2 * a + 12 - d) % 24, offset"],
    ["a mirror reflects edge on", "\"mirror\" if facing != 0", "\"mirror\""],
    ["a prism's copy keeps its lane", "Ray(piece, e, 0)", "Ray(piece, e, offset)"],
    ["a prism copies when it points along the ray", "COS[(e - a) % 24] > 0", "COS[(e - a) % 24] >= 0"],
    ["a filter paints", "color & piece.color", "piece.color"],
    ["a bender takes light from the side", "\"bender\" if facing < 0", "\"bender\" if facing <= 0"],
    ["a portal turns the wrong way", "partner.angle + 12 - (d - a)", "partner.angle + 12 + (d - a)"],
    ["the left port is a step too narrow", "3 <= turn <= 9", "3 <= turn < 9"],
    ["a combiner needs only one port", "left | right if a and b else 0", "left | right"],
    ["a ray keeps its first colour", "if color & ~held:", "if color and not held:"],
    ["gates start lit", "outputs = {piece: 0 for", "outputs = {piece: piece.color for"],
    ["the outputs of round 8 are not remembered", "k.bit_count() == 1", "k in (1, 2, 4) or k % 16 == 0"],
    ["rays mix on a target", "arrivals == {target.color}", "reduce(or_, arrivals, 0) == target.color"],
    ["an unstable case passes", "won &= status == \"stable\"", "pass"],
    ["dark means only not lit", "not arrivals[target] if", "target not in lit if"],
    ["a board with no target is won", "won = bool(targets)", "won = True"],
];

/// `verify` on a Python program, in `folder`, with no adapter.
fn verify_command(folder: &Path, options: &[&str], program: &str) -> Command {
    std::fs::write(folder.join("mine.py"), program).unwrap();
    let mut command = solstice(&[&["verify"], options, &["--against", "python3", "mine.py"]].concat());
    command.current_dir(folder).env("WGPU_BACKEND", "none");
    command
}

fn verify(folder: &Path, options: &[&str], program: &str) -> Ran {
    Ran::of(&mut verify_command(folder, options, program))
}

fn example_with(right: &str, wrong: &str) -> String {
    assert_eq!(EXAMPLE.matches(right).count(), 1, "{right}");
    format!("from functools import reduce\nfrom operator import or_\n{}", EXAMPLE.replace(right, wrong))
}

#[test]
fn the_python_example_passes_with_no_gpu() {
    let folder = tempfile::tempdir().unwrap();
    let ran = verify(folder.path(), &[], EXAMPLE);
    assert_eq!((ran.status, ran.err.as_str()), (0, ""), "{}", ran.out);
    assert!(ran.out.ends_with("No difference on 500 boards from seed 1.\n"));
}

#[test]
fn the_manual_s_first_tracer_is_caught_on_a_single_piece() {
    let page = std::fs::read_to_string(project_file("docs/your-tracer.md")).unwrap();
    let program = page.split("```python\n").nth(1).unwrap().split("```").next().unwrap();
    let ran = verify(tempfile::tempdir().unwrap().path(), &[], program);
    assert_eq!(ran.status, 1, "{}", ran.err);
    for line in ran.out.lines().filter(|line| !line.starts_with("Comparing")) {
        assert!(page.contains(line), "the manual does not show: {line}");
    }
}

#[test]
fn five_hundred_boards_catch_each_slip_and_shrink_it_to_a_few_pieces() {
    let mut report = String::new();
    let mut is_good = true;
    for [name, right, wrong] in SLIPS {
        let folder = tempfile::tempdir().unwrap();
        let ran = verify(folder.path(), &["-o", "slip.toml"], &example_with(right, wrong));
        let level = std::fs::read_to_string(folder.path().join("slip.toml")).unwrap_or_default();
        // That slip shows only on an oscillator with a period of six rounds or more, which is a ring of three gates or more
        // with a splitter and a portal pair for each wire.
        let most_pieces = if name.contains("remembered") { 16 } else { 6 };
        is_good &= ran.status == 1 && level.matches("kind =").count() <= most_pieces;
        report += &format!("{name}: status {}. {}\n", ran.status, ran.out.lines().nth(1).unwrap_or(&ran.err));
    }
    println!("{report}");
    assert!(is_good);
}

#[test]
fn other_orders_extra_keys_and_floats_are_understood() {
    let program = example_with(
        r#""rays": listed}"#,
        r#""rays": [r | {"angle": r["angle"] / 1, "x": []} for r in listed[::-1]], "ms": 1}"#,
    );
    let program =
        program.replace("for t in lit]", "for t in lit[::-1]]").replace("flush=True", r#"end="\r\n\n", flush=True"#);
    let ran = verify(tempfile::tempdir().unwrap().path(), &["--boards", "30"], &program);
    assert_eq!(ran.status, 0, "{}{}", ran.out, ran.err);
}

#[test]
fn our_own_stream_is_such_a_tracer_and_its_options_are_its_own() {
    let ours = env!("CARGO_BIN_EXE_solstice");
    let ran = run(&["verify", "--boards", "30", "--against", ours, "trace", "--stream", "--engine", "gpu"]);
    assert_eq!(ran.status, 0, "{}{}", ran.out, ran.err);
}

#[test]
fn a_mismatch_is_a_level_and_a_picture_and_replaces_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| std::fs::read(folder.path().join(name)).unwrap();
    let program = example_with("COLORS[color]", "\"red\"");
    let ran = verify(folder.path(), &[], &program);
    assert!(ran.status == 1 && ran.err.contains("the picture of the difference was not drawn"), "{}", ran.err);
    let level = read("mismatch-1-1.toml");

    for name in ["mismatch-1-1.toml", "mismatch-1-1.2.png"] {
        std::fs::write(folder.path().join(name), b"\x89PNG of mine").unwrap();
    }
    let ran = Ran::of(verify_command(folder.path(), &[], &program).env_remove("WGPU_BACKEND"));
    assert!(ran.out.ends_with("The level: mismatch-1-1.2.toml\nThe picture: mismatch-1-1.2.2.png\n"), "{}", ran.out);
    assert_eq!([read("mismatch-1-1.toml"), read("mismatch-1-1.2.png")], [b"\x89PNG of mine"; 2]);
    assert_eq!(read("mismatch-1-1.2.toml"), level);
    assert!(png::Decoder::new(std::io::Cursor::new(read("mismatch-1-1.2.2.png"))).read_info().is_ok());
}

/// The start of a tracer that has a child, and writes down both their process ids.
const WITH_A_CHILD: &str = "import os, subprocess, sys, time
child = subprocess.Popen(['sleep', '600'])
open('ids.tmp', 'w').write(f'{os.getpid()} {child.pid}')
os.rename('ids.tmp', 'ids')
";

#[track_caller]
fn wait_until(what: &str, is_done: impl Fn() -> bool) {
    for _ in 0..3000 {
        if is_done() {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("{what} has not happened");
}

#[track_caller]
fn assert_none_is_left(folder: &Path) {
    for id in std::fs::read_to_string(folder.join("ids")).unwrap().split(' ') {
        // A killed process stays listed as a zombie until its new parent collects it.
        let state = || Command::new("ps").args(["-o", "stat=", "-p", id]).output().unwrap().stdout;
        wait_until("the end of the tracer and its child", || state().trim_ascii().first().is_none_or(|&s| s == b'Z'));
    }
}

#[test]
fn a_tracer_that_misbehaves_is_named_safely_and_not_left_running() {
    let empty = r#"'{"won": false, "cases": []}'"#;
    let faults = [
        ("time.sleep(600)", "gave no answer within 3 s"),
        ("while True: sys.stderr.write('x' * 9999)", "the tracer said: xxx"),
        ("while True: print(flush=True)", "gave no answer"),
        ("input(); sys.exit('\\x1b[2Jbroken')", r"the tracer said: \u{1b}[2Jbroken"),
        ("sys.exit(7)", "ended without an answer (exit status: 7)"),
        ("sys.stdout.buffer.write(b'\\x1b[31m\\xff hello\\n'); sys.stdout.flush(); time.sleep(600)", r"\u{1b}[31m"),
        ("while True: sys.stdout.write('x' * 99999)", "longer than the limit of 64 MiB"),
        (&format!("while True: print({empty})"), "more lines than it was asked for"),
        (r#"print('{"won": true}', flush=True); time.sleep(600)"#, "missing field `cases`"),
        (r#"print('{"error": "no idea"}', flush=True); time.sleep(600)"#, r#"answered with an error: "no idea""#),
        (&example_with("15 * ray.direction", "15 * ray.direction + 1"), "is not a multiple of 15"),
    ];
    for (program, cause) in faults {
        let folder = tempfile::tempdir().unwrap();
        let timeout = if program.contains("99999") { "60" } else { "3" };
        let ran = verify(folder.path(), &["--timeout", timeout], &format!("{WITH_A_CHILD}{program}"));
        assert!(ran.status == 2 && ran.err.contains(cause), "{program}: {}{}", ran.out, ran.err);
        assert!(!ran.err.contains('\x1b') && ran.err.len() < 4000, "{}", ran.err);
        assert_none_is_left(folder.path());
        assert_eq!(folder.path().read_dir().unwrap().count(), 2, "only the program and the ids are there");
    }
    run(&["verify", "--against", "python3 mine.py"]).assert_refused("there is no shell");
}

#[test]
fn a_tracer_that_passes_or_is_interrupted_is_not_left_running_either() {
    let folder = tempfile::tempdir().unwrap();
    let lingering = format!("{WITH_A_CHILD}{EXAMPLE}\ntime.sleep(600)");
    assert_eq!(verify(folder.path(), &["--boards", "3"], &lingering).status, 0);
    assert_none_is_left(folder.path());

    for (signal, number) in [("-INT", 2), ("-TERM", 15)] {
        let folder = tempfile::tempdir().unwrap();
        let mut command =
            verify_command(folder.path(), &["--timeout", "600"], &format!("{WITH_A_CHILD}time.sleep(600)"));
        let mut running = command.stdout(Stdio::null()).spawn().unwrap();
        wait_until("the tracer's start", || folder.path().join("ids").exists());
        Command::new("sh").args(["-c", &format!("kill {signal} {}", running.id())]).status().unwrap();
        assert_eq!(std::os::unix::process::ExitStatusExt::signal(&running.wait().unwrap()), Some(number));
        assert_none_is_left(folder.path());
    }
}

#[test]
fn a_tracer_that_dies_while_its_mismatch_is_shrunk_still_leaves_the_level() {
    let folder = tempfile::tempdir().unwrap();
    let ran = verify(folder.path(), &[], r#"input(); print('{"won": false, "cases": []}')"#);
    assert!(ran.status == 2 && ran.err.contains("shrinking stopped early"), "{}", ran.err);
    assert!(ran.out.contains("has 0 cases") && folder.path().join("mismatch-1-1.toml").exists());
}

/// A tracer of machines that asks our stream, and runs the Python of `before` on each request and `after` on each answer.
fn relay(before: &str, after: &str) -> String {
    let ours = serde_json::json!(env!("CARGO_BIN_EXE_solstice"));
    format!(
        "import json, subprocess, sys
ours = subprocess.Popen([{ours}, 'trace', '--stream', '--engine', 'cpu'], stdin=-1, stdout=-1, text=True)
for line in sys.stdin:
    request = json.loads(line); {before}
    print(json.dumps(request), file=ours.stdin, flush=True)
    answer = json.loads(ours.stdout.readline()); {after}
    print(json.dumps(answer), flush=True)"
    )
}

#[test]
fn a_tracer_of_machines_is_compared_on_steps_and_shrunk_with_its_inputs() {
    let folder = tempfile::tempdir().unwrap();
    let options = ["--machines", "--boards", "40", "-o", "m.toml"];
    let ran = verify(folder.path(), &options, &relay("pass", "pass"));
    assert_eq!((ran.status, ran.err.as_str()), (0, ""), "{}", ran.out);
    let ran = verify(folder.path(), &options, &relay("pass", "del answer['steps']"));
    assert!(ran.status == 0 && ran.err.contains("no `steps`"), "{}", ran.err);

    let ran = verify(
        folder.path(),
        &options,
        &relay("request['inputs'] = request['inputs'][:1] * len(request['inputs'])", "pass"),
    );
    assert!(ran.status == 1 && ran.out.contains("in step 2, the reference"), "{}{}", ran.out, ran.err);
    let level = std::fs::read_to_string(folder.path().join("m.toml")).unwrap();
    assert!(level.matches("kind =").count() <= 6, "{level}");
    let again = Ran::of(solstice(&["run", "m.toml", "--inputs", "m.csv"]).current_dir(folder.path()));
    assert_eq!((again.status, again.out.lines().count()), (0, 3), "{}", again.err);
}
