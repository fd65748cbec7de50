//! The truth table of a machine: its pages, and its file.

use std::path::Path;

use super::super::Driver;
use super::Editor;
use crate::platform::Memory;
use crate::rules::level::Level;
use crate::rules::verify::Schematic;

fn adder(bits: u8) -> Level {
    let mut schematic = Schematic::default();
    let (a, b) = (schematic.input("a", bits), schematic.input("b", bits));
    let sum = schematic.sum(&a, &b);
    schematic.output("sum", &sum);
    Level::new("Adder", schematic.board())
}

fn table_of(level: &Level) -> Driver<Editor> {
    let machine = Memory::default();
    machine.put("/adder.toml", level.to_toml());
    let mut editor = Driver::editing(&machine, Some(Path::new("/adder.toml")));
    editor.click_on("View");
    editor.click_on("Truth table of the machine…");
    assert!(editor.says("Working it out…"));
    editor.wait_for("a 0, b 1, sum 1");
    editor
}

#[test]
fn a_table_is_paged_through_and_saved_whole() {
    let mut editor = table_of(&adder(5));
    assert!(editor.says("1,024 rows") && !editor.says("It can remember"));
    editor.click_on("Later");
    editor.wait_for("a 8, b 2, sum 10");
    editor.click_on("Last");
    editor.wait_for("a 31, b 31, sum 62");
    editor.fill("Go to", "32");
    assert!(editor.says("32 does not fit the input"));

    editor.click_on("Save as CSV…");
    editor.click_on("Export it");
    editor.wait_until(|editor| editor.1.contents().0.contains_key(Path::new("/adder.csv")));
    let rows = (0..32).flat_map(|a| (0..32).map(move |b| format!("{a},{b},{}\n", a + b)));
    assert!(
        editor.1.contents().0[Path::new("/adder.csv")] == format!("a,b,sum\n{}", rows.collect::<String>()).into_bytes()
    );
}

#[test]
fn any_row_of_a_table_too_long_to_save_can_be_reached() {
    let mut editor = table_of(&adder(40));
    assert!(editor.says("2^80 rows") && editor.says("could have at most 1,048,576 rows"));
    editor.fill("Go to", "1000000000000, 234");
    editor.wait_for("a 1000000000000, b 234, sum 1000000000234");
}

#[test]
fn the_table_follows_a_file_that_changes_under_it() {
    let mut editor = table_of(&adder(2));
    editor.1.put("/adder.toml", adder(3).to_toml());
    editor.1.step_clock(std::time::Duration::from_secs(5));
    editor.wait_for("a 0, b 7, sum 7");
}
