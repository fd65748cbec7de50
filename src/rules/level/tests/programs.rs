//! Program chips: their light, and their text in files.

use std::sync::Arc;

use proptest::prelude::*;

use crate::rules::level::Level;
use crate::rules::program::{assemble, program_or_draft};
use crate::rules::trace::{CpuMachine, Machine as _, Signal, Unfolded};

/// A file with a chip that has `key = """text"""`, and no piece that uses it. The text begins on line 8.
fn file(key: &str, text: &str) -> String {
    format!("format = 2\ntitle = \"t\"\nsize = [1, 1]\npieces = []\n\n[chips.p]\n{key} = \"\"\"\n{text}\"\"\"\n")
}

fn refusal(file: &str) -> String {
    Level::parse(file, "f").unwrap_err().to_string()
}

#[test]
fn a_program_chip_gives_each_of_its_words_and_darkness_past_them() {
    let lines = ["or [x + N]", "jump N if less", "halt", "index a - [N]", "data N"];
    for length in [0, 1, 32, 33, 512] {
        let line = |index: usize| lines[index % 5].replace('N', &((index * 149 + 511) % 512).to_string()) + "\n";
        let text: String = (0..length).map(line).collect();
        let chip = Level::parse(&file("program", &text), "").unwrap().chips["p"].clone();
        // The reader refuses pieces that share a cell or lie off the board.
        let inside = Level::new("t", crate::rules::board::Board::new(chip.size, chip.pieces.clone()));
        let board = Level::parse(&inside.to_toml(), "").unwrap().board;

        let words = assemble(&text).unwrap();
        let mut machine = CpuMachine::new(Arc::new(Unfolded::new(&board)));
        let positions = ["verb", "op", "mode", "n"].map(|name| Signal::position(&machine.unfolded().outputs, name));
        for address in 0..512 {
            assert!(machine.set_input_named("pc", address));
            let outputs = machine.step().unwrap().outputs;
            let given: u64 = positions.iter().zip(0..).map(|(at, digit)| outputs[at.unwrap()] << (3 * digit)).sum();
            let wanted = words.get(address as usize).map_or(0, |(_, word)| word.bits());
            assert_eq!(given, u64::from(wanted), "word {address} of {length}");
        }
    }
}

#[test]
fn a_program_is_written_back_as_its_text() {
    let text = "again: load 'A' ; first\n  jump again\n";
    let level = Level::parse(&file("program", text), "").unwrap();
    assert!(level.to_toml().ends_with(&format!("[chips.p]\nprogram = \"\"\"\n{text}\"\"\"\n")), "{}", level.to_toml());
    assert_eq!(Level::parse(&file("program", text).replace('\n', "\r\n"), "").unwrap(), level);
    assert_ne!(Level::parse(&file("program", &text.replace("first", "second")), "").unwrap(), level);
}

#[test]
fn a_mistake_in_a_program_is_told_with_its_line_of_the_file() {
    let faulty = file("program", "; a note\n\nwait\n5\nhalt\n");
    let told = "f:11: in the program \"p\", line 4: a line begins with an instruction or a name, not with 5";
    assert_eq!([refusal(&faulty), refusal(&faulty.replace('\n', "\r\n"))], [told, told]);
    assert!(refusal(&file("program", "X").replace("\"\"\"\nX\"\"\"", "\"5\"")).starts_with("f:7: "));
    assert!(refusal(&(file("program", "halt") + "size = [1, 1]")).contains("unknown key \"size\""));
    assert!(Level::parse(&file("draft", "5"), "").unwrap().to_toml().contains("draft = "));
}

#[test]
fn the_pieces_of_programs_count_towards_the_limit_of_a_file() {
    let table = format!("program = 'data \"{}\"'\n", "ǿ".repeat(512));
    let chips: String = (0..200).map(|number| format!("[chips.p{number}]\n{table}")).collect();
    assert!(refusal(&(file("program", "") + &chips)).contains("past the limit of 65,536 pieces"));
}

proptest! {
    #![proptest_config(crate::testing::seeded_cases(200))]

    #[test]
    fn any_text_survives_a_file(text in "(halt|[;\"'\\\\\n\r\t\u{0}\u{1b}\u{7f}\u{202e} ]|\\PC){0,20}") {
        let mut level = Level::parse(&file("program", ""), "").unwrap();
        level.chips.insert("p".into(), Arc::new(program_or_draft("p".into(), &text).unwrap()));
        let written = level.to_toml();
        prop_assert!(!written.contains(['\u{1b}', '\u{202e}']), "{written:?}");
        prop_assert_eq!(Level::parse(&written, "").unwrap(), level);
    }
}
