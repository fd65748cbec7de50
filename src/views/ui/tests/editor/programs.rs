//! The tab of a program: typing, mistakes, single steps and undo.

use std::path::Path;
use std::sync::Arc;

use egui::{Event, Key, Modifiers};

use super::super::Driver;
use super::{CTRL, Editor};
use crate::games::edit::{Command, Edit, Tone, WorkshopCommand};
use crate::games::workshop::replace_chip;
use crate::platform::Memory;
use crate::rules::board::Cell;
use crate::rules::level::{Level, example};
use crate::rules::program::program_chip;

const FILE: &str = "/machine.toml";

impl Driver<Editor> {
    /// The computer of the calculator, with another program.
    fn with_the_program(text: &str) -> Self {
        let chip = Arc::new(program_chip("calculator".into(), text).unwrap());
        let level = replace_chip(&example("calculator").unwrap().unwrap(), "calculator", chip).unwrap().0;
        let machine = Memory::default();
        machine.put(FILE, level.to_toml());
        Self::editing(&machine, Some(Path::new(FILE)))
    }

    fn write_program(&mut self, text: &str) {
        self.click_on("Program text");
        self.press(CTRL, Key::A);
        self.send(Event::Paste(text.into()));
        self.key(Key::Escape);
    }

    fn program_text(&self) -> &str {
        &self.level().chips["calculator"].program.as_ref().unwrap().text
    }
}

#[test]
fn a_program_is_typed_stepped_mended_and_undone() {
    let mut editor = Driver::with_the_program("halt");
    editor.write_program("load 40\r\n; two more\r\nadd 2\r\nstore [number]\r\nhalt");
    assert!(editor.says("4 words, at line 1"));
    editor.click_on("Next step");
    assert!(editor.says("at line 3") && editor.says("Register A: 40"));
    editor.click_on("Run");
    editor.wait_for("halted on line 5");
    assert!(editor.says("Register number: 42"));

    // A text with mistakes is work too, so it is saved.
    editor.write_program("load 1\nad 2\njump nowhere");
    assert!(editor.says("Line 2: there is no instruction \"ad\"") && editor.says("Line 3: \"nowhere\" is not defined"));
    editor.press(CTRL, Key::S);
    let saved = Level::parse(&editor.level().to_toml(), "").unwrap();
    assert!(saved == *editor.level() && !editor.app().page.editing.session().is_unsaved());

    editor.press(CTRL, Key::Z);
    assert!(editor.says("4 words, at line 1") && editor.says("Register number: 0"));
    editor.press(CTRL, Key::Z);
    assert_eq!(editor.program_text(), "halt");
}

#[test]
fn a_program_chip_keeps_its_text_when_it_is_renamed_and_refuses_other_edits() {
    let mut editor = Driver::with_the_program("halt ; mine");
    let editing = &mut editor.0.state_mut().app.page.editing;
    editing.apply(Command::Workshop(WorkshopCommand::Enter(editing.level().board.fixed[0].at)));
    editing.apply(Command::Edit(vec![Edit::Erase([Cell::new(2, 0)].into())]));
    assert!(editing.notice().is_some_and(|(_, notice)| notice.tone == Tone::Refusal));
    editing.apply(Command::Edit(vec![Edit::RenameChip("mine".into())]));
    assert!(editing.level().to_toml().contains("[chips.mine]\nprogram = \"\"\"halt ; mine\"\"\""));
}

#[test]
fn a_computer_sees_each_of_the_keys_that_are_tapped_within_one_frame() {
    let machine = Memory::default();
    let mut level = example("calculator").unwrap().unwrap();
    level.panel.as_mut().unwrap().rate = 3000;
    machine.put(FILE, level.to_toml());
    let mut editor = Driver::editing(&machine, Some(Path::new(FILE)));
    for key in [Key::Num4, Key::Num2, Key::A, Key::Num7, Key::Enter] {
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE };
        editor.0.input_mut().events.extend([event(true), event(false)]);
    }
    editor.0.run_steps(15);
    assert!(editor.says("Register number: 49"));
}
