//! `verilog`. The ignored tests need Icarus, Verilator and Yosys, which `tests/long verilog` installs.

use std::fmt::Write as _;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::{Ran, level_file, run, run_on};

/// Each name is an input, whose opposite is the output of the same name.
fn inverters(names: &[&str]) -> String {
    let row = |(y, name): (usize, &&str)| {
        let name = Value::from(*name);
        format!(
            "{{ kind = 'sun', at = [0, {y}], name = {name} }}, {{ kind = 'not', at = [1, {y}] }}, \
             {{ kind = 'crystal', at = [2, {y}], name = {name} }},\n"
        )
    };
    let pieces: String = names.iter().enumerate().map(row).collect();
    format!("format = 1\ntitle = 'Names'\nsize = [3, {}]\npieces = [\n{pieces}]", names.len())
}

const AWKWARD_NAMES: [&str; 25] = [
    "a b",
    "a_b",
    "a-b",
    "wire",
    "logic",
    "clock",
    "machine",
    "gate0",
    "2nd",
    "größe",
    "光",
    "x); endmodule // ",
    "*/ `define X \\",
    "line\nbreak",
    "switch",
    "eval",
    "name",
    "process",
    "a__b",
    "_",
    "$finish",
    "verilator lint_on",
    "synopsys translate_off",
    "(* keep",
    "NAN",
];

fn verilog_of(text: &str) -> Ran {
    let (_folder, file) = level_file(text);
    run(&["verilog", &file])
}

/// The direction, the width and the identifier of each port but the clock.
fn ports_of(verilog: &str) -> Vec<(&str, usize, &str)> {
    let declarations = verilog.lines().skip_while(|line| !line.starts_with("  input clock")).skip(1);
    let ports = declarations.take_while(|&line| line != ");").map(|line| {
        match line.split([',', '/']).next().unwrap().split_whitespace().collect::<Vec<_>>()[..] {
            [direction, name] => (direction, 1, name),
            [direction, range, name] => (direction, 1 + range[1..range.len() - 3].parse::<usize>().unwrap(), name),
            _ => panic!("{line}"),
        }
    });
    ports.collect()
}

#[test]
fn a_machine_becomes_a_module_with_a_port_for_each_name() {
    let ran = verilog_of(
        "format = 2\ntitle = 'Late'\nsize = [4, 3]\npieces = [
          { kind = 'sun', at = [0, 0], angle = 90, name = 'n', place = 2 }, { kind = 'nand', at = [0, 1] },
          { kind = 'sun', at = [0, 2], angle = 270, name = 'on' }, { kind = 'phosphor', at = [1, 1] },
          { kind = 'crystal', at = [3, 1], name = 'late', place = 1 }]",
    );
    let module = "module machine (
  input clock,
  input [2:0] n,
  input on,
  output [1:0] late
);
  reg phosphor0 = 1'b0;
  wire gate0 = n[2] & on;
  assign late[0] = 1'b0;
  assign late[1] = phosphor0;
  always @(posedge clock) begin
    phosphor0 <= ~gate0;
  end
endmodule
";
    assert!(ran.out.ends_with(module), "{}{}", ran.out, ran.err);
}

#[test]
fn names_stay_distinct_identifiers_whatever_they_hold() {
    let ran = verilog_of(&inverters(&AWKWARD_NAMES));
    let mut names: Vec<&str> = ports_of(&ran.out).into_iter().map(|(_, _, name)| name).collect();
    assert_eq!(names[..9], ["a_b_1", "a_b", "a_b_2", "wire_1", "logic_1", "clock_1", "machine_1", "gate0", "_2nd"]);
    assert!(names.iter().all(|name| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')));
    names.sort_unstable();
    names.dedup();
    assert_eq!(names.len(), 2 * AWKWARD_NAMES.len());
    assert!(ran.out.contains("a_b_1, // named \"a b\"\n") && !ran.out.contains('`'), "{}", ran.out);
}

#[test]
fn the_machines_own_file_is_not_written_over() {
    let (_folder, file) = level_file(&inverters(&["a"]));
    run(&["verilog", &file, "-o", &file]).assert_refused("is the level itself");
    assert_eq!(std::fs::read_to_string(file).unwrap(), inverters(&["a"]));
}

#[test]
fn a_loop_is_refused_by_its_place() {
    let ran = verilog_of(
        "format = 2\ntitle = 'Ring'\nsize = [5, 3]\npieces = [{ kind = 'chip', chip = 'ring', at = [3, 2] }]
         [chips.ring]\nsize = [3, 3]\npieces = [
          { kind = 'sun', at = [0, 0], angle = 90, name = 'go' }, { kind = 'nand', at = [0, 1] },
          { kind = 'portal', at = [2, 1], angle = 180, link = 'p' }, { kind = 'portal', at = [0, 2], angle = 270, link = 'p' }]",
    );
    ran.assert_refused("a loop of gates runs through [0, 1] in the chip at [3, 2]");
}

#[track_caller]
fn tool(folder: &Path, program: &str, args: &[&str]) -> String {
    let ran = Ran::of(Command::new(program).args(args).current_dir(folder));
    assert_eq!((ran.status, ran.err.as_str()), (0, ""), "{program}: {}", ran.out);
    ran.out
}

/// What Icarus prints for a module when each row sets its inputs in order, as `run` prints its rows.
fn run_in_icarus(verilog: &str, rows: &[Vec<u64>]) -> String {
    let ports = ports_of(verilog);
    let mut bench = String::from("module bench;\nreg clock = 0;\n");
    let (mut connections, mut outputs) = (String::new(), Vec::new());
    for (index, &(direction, width, _)) in ports.iter().enumerate() {
        writeln!(bench, "{} [{}:0] p{index};", if direction == "input" { "reg" } else { "wire" }, width - 1).unwrap();
        write!(connections, ", p{index}").unwrap();
        if direction == "output" {
            outputs.push(format!(", p{index}"));
        }
    }
    writeln!(bench, "machine it(clock{connections});\ninitial begin").unwrap();
    for row in rows {
        for (index, number) in row.iter().enumerate() {
            writeln!(bench, "p{index} = 64'd{number};").unwrap();
        }
        let format = vec!["%0d"; outputs.len()].join(",");
        writeln!(bench, "#1 $display(\"{format}\"{}); clock = 1; #1 clock = 0;", outputs.concat()).unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("bench.v"), format!("{verilog}{bench}end\nendmodule\n")).unwrap();
    tool(folder.path(), "iverilog", &["-o", "bench", "bench.v"]);
    tool(folder.path(), "vvp", &["-n", "bench"])
}

#[test]
#[ignore = "it needs Icarus"]
fn icarus_gives_the_numbers_of_run_on_random_machines() {
    let (mut compared, mut with_memory) = (0, 0);
    for line in run(&["boards", "--machines", "--count", "1000"]).out.lines() {
        let machine: Value = serde_json::from_str(line).unwrap();
        let (_folder, file) = level_file(machine["level"].as_str().unwrap());
        let written = run(&["verilog", &file]);
        if written.status != 0 {
            written.assert_refused("a loop of gates runs through");
            continue;
        }
        // An output may have had to take another identifier, but these inputs keep their names.
        let ports = ports_of(&written.out);
        let names: Vec<&str> = ports.iter().filter(|port| port.0 == "input").map(|port| port.2).collect();
        let row_of = |step: &Value| names.iter().map(|name| step[name].as_u64().unwrap()).collect();
        let rows: Vec<Vec<u64>> = machine["inputs"].as_array().unwrap().iter().map(row_of).collect();
        let mut csv = names.join(",") + "\n";
        for row in &rows {
            writeln!(csv, "{}", row.iter().map(u64::to_string).collect::<Vec<_>>().join(",")).unwrap();
        }
        let ours = run_on(&["run", &file, "--inputs", "-", "--engine", "cpu"], csv.as_bytes());
        assert_eq!(ours.status, 0, "{}: {}", machine["name"], ours.err);
        assert_eq!(run_in_icarus(&written.out, &rows), ours.out.split_once('\n').unwrap().1, "{}", machine["name"]);
        compared += 1;
        with_memory += usize::from(written.out.contains("posedge"));
    }
    assert!(compared > 400 && with_memory > 100, "{compared} {with_memory}");
}

#[test]
#[ignore = "it needs Icarus, Verilator and Yosys"]
fn every_tool_takes_awkward_names() {
    let verilog = verilog_of(&inverters(&AWKWARD_NAMES)).out;
    let row: Vec<u64> = (0..AWKWARD_NAMES.len()).map(|index| u64::from(index % 3 == 0)).collect();
    let opposite: Vec<String> = row.iter().map(|bit| (1 - bit).to_string()).collect();
    assert_eq!(run_in_icarus(&verilog, &[row]).trim(), opposite.join(","));

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("machine.v"), verilog).unwrap();
    tool(folder.path(), "iverilog", &["-g2012", "machine.v"]);
    tool(folder.path(), "verilator", &["--cc", "--build", "machine.v"]);
    tool(folder.path(), "yosys", &["-q", "-p", "read_verilog -sv machine.v; synth -top machine; check -assert"]);
}
